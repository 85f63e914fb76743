"""What is typed or piped: queries, fields, notes and the full screens."""

from dataclasses import replace

from ..shell import Terminal
from .content import GB, MB, Content, Hole, numbered, times
from .formats import epub
from .trial import Act, Outcome, Scene, Trial, of_process, running, within

BOOK: Content = epub("<p>", numbered(8000, "солёный№ "), "</p>")


def typing(*script: Content, before: Content = "") -> Act:
    """Lines on standard input, in a library of one book."""
    files: dict[str, Content] = {"book.epub": BOOK, "script": script, "before": ["import book.epub\n", before]}
    return running("< script", files=files, before=["< before"])


def words(count: int) -> str:
    return " ".join(f"солёный{number}" for number in range(count))


def chain(count: int) -> Content:
    return ["list save l0 tides\n", [f"list save l{number + 1} list:l{number}\n" for number in range(count)]]


def on_screen(before: Content, line: str, first: str, keys: str, last: str, then: str = "") -> Act:
    """`line` shows `first`, and then `keys` are timed until `last` shows."""
    def act(scene: Scene) -> Outcome:
        scene.write("book.epub", BOOK)
        scene.write("before", ["import book.epub\n", before])
        scene.prepare("< before")
        terminal = Terminal(scene.bench, scene.library)
        try:
            terminal.press(line + "\r", first)
            outcome = of_process(terminal.process.pid, lambda: terminal.watch(keys, last)[1])
        finally:
            terminal.close()
        return replace(outcome, output=scene.measure(then).output) if then else outcome

    return act


def pasted(text: str) -> str:
    return f"\x1b[200~{text}\x1b[201~"


TRIALS: list[Trial] = [
    Trial("A line of input: 4 MB", "larger than 4 MB", typing("books ", Hole(GB))),
    within("A line of input: 4 MB", "No books", typing("books ", times(4 * MB - 99, "a"), "\n")),
    Trial("Query: 1,000 terms", "more than 1,000 terms", typing("search", numbered(400_000, " w№"), "\n")),
    Trial("Query: 1,000 words", "more than 1,000 words", typing('search "', numbered(400_000, " w№"), '"\n')),
    within("Query: 1,000 terms", "Tides", typing(f"search {words(1000)}\n")),
    Trial("Query: 128 mixtures of kana", "Nothing", typing("search", numbered(4, " " + "そこ" * 100), "\n")),
    Trial("Lists that name lists: 16", "more than 16 lists", typing(chain(17), "books list:l17\n")),
    Trial("edit: a title of 2,000 characters", "longer than 2,000", typing("edit 1 --title ", times(3 * MB, "a"))),
    Trial("edit: a key of 100 letters", "up to 100 letters", typing("edit 1 --set ", times(3 * MB, "a"), "=b")),
    Trial("tag: 1,000 tags", "more than 1,000 tags", typing("tag 1 --add ", numbered(400_000, "t№,"))),
    Trial("add song: lyrics of 1 MB", "larger than 1 MB",
          typing("add song --title Ebb --artist Vell --lyrics ", times(3 * MB, "a"))),
    Trial("highlight: a passage of 50,000 characters", "50,000 characters",
          typing(f'highlight 1 --text "{words(5000)}"')),
    within("highlight: a passage of 50,000 characters", "солёный0", typing(f'highlight 1 --text "{words(4200)}"')),
    Trial("highlight: a note of 50,000 characters", "50,000 characters",
          typing("highlight 1 --text Before --note ", times(3 * MB, "a"))),
    Trial("sleep: 24 hours", "24 hours", typing("sleep 1441")),
    Trial("The clipboard: 64,000 bytes", "limit is 64,000", on_screen(
        f'highlight 1 --text "{words(4000)}"\n', "read 1 2", "солёный", "y", "(?i)limit|copied|could not")),
    Trial("A line on a full screen: 4,000 characters", '"remark":"ж{3993}"', on_screen(
        "", "browse", "Tides", "s" + pasted("remark=" + "ж" * 100_000) + "\rq", "shelf> ", then="show 1 --json")),
]
