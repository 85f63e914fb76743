"""How long a key in `browse` takes to show its result, among 10,000 books, 100,000 books and 100,000 songs."""

import json
import re
import statistics
import time
from collections import defaultdict
from pathlib import Path

from .common import Bench, check
from .queue import SONGS, stock
from .shell import Terminal

TARGET: float = 30
NO_TARGET: set[str] = {
    "Open (one run)", "Sections by author (no key waits)", "Albums appear (one run)", "Play all (no key waits)",
    "Skip (no key waits)", "Peak memory, MiB",
}
ROUNDS: int = 7
# Ends each screen.
WHOLE: str = r"\x1b\[\?2026l"


class Keys:
    """Presses keys as a person would, with a pause before each, and keeps their times."""

    def __init__(self, terminal: Terminal) -> None:
        self.terminal: Terminal = terminal
        self.times: dict[str, list[float]] = defaultdict(list)

    def press(self, keys: str, shown: str, name: str = "") -> None:
        """Wait for a whole screen that has the text `shown`."""
        time.sleep(0.15)
        seconds, _ = self.terminal.watch(keys, re.escape(shown) + ".*?" + WHOLE)
        if name:
            self.times[name].append(seconds * 1000)


def beginning(books: list[dict[str, str]], start: str) -> int:
    """How many books have a word that begins so."""
    word = re.compile(rf"\b{start}", re.IGNORECASE)
    return sum(bool(word.search(f"{book['title']} {book['authors']} {book['tags']}")) for book in books)


def walk(keys: Keys, books: list[dict[str, str]]) -> None:
    total = f"{len(books):,}"
    keys.press("j", f" 2 of {total}", "Down a row")
    keys.press("\x1b[6~", f" 25 of {total}", "Down a screen")
    keys.press("G", f" {total} of {total}", "To the end")
    keys.press("g", f" 1 of {total}")
    keys.press("a", f"{total} marked", "Mark all")
    keys.press("a", f" 1 of {total}")
    keys.press(" ", "1 marked", "Mark")
    keys.press("f", "★", "Favour")
    keys.press("u", "Undone: fav", "Undo")
    keys.press("r4", "Rate: 4")
    keys.press("\r", "4/5", "Rate")
    keys.press("tnew", "Tag: new")
    keys.press("\r", ", new", "Tag")
    keys.press("x", f"of {len(books) - 1:,}", "Remove")
    keys.press("u", f"of {total}", "Undo")
    keys.press("uu", "Undone: edit")
    keys.press("]", " Newest first  ", "To the newest")
    keys.press("]", " Unread  ", "To the unread")
    keys.press("]", " tag000  ", "To a tag")
    keys.press("hg", f" 1 of {total}")
    keys.press("b", "  Authors ", "Sections by author (no key waits)")
    keys.press("bb", "  Tags ")
    keys.press("l", f" 1 of {total}")
    keys.press("/", "cancels")
    for start in ("r", "ra", "rab"):
        keys.press(start[-1], f"/{start}", "Show a typed letter")
        keys.press("\x7f", "")
        keys.press(start[-1], f" 1 of {beginning(books, start):,} ", f"Filter: letter {len(start)} of a word")
    tagged = sum("tag042" in book["tags"] for book in books)
    keys.press("\x15tag:tag04", "Nothing matches")
    keys.press("2", f" 1 of {tagged:,} ", "Filter: a tag")
    keys.press("\x03", f" 1 of {total}")


def measure(bench: Bench, count: int) -> dict[str, float]:
    source: Path = bench.catalogue(count)
    library: Path = bench.fresh("browse")
    check(bench.ask(library, "import", source / "calibre")["added"] == count, f"{count:,} books are added")
    # The first change of a day also makes its backup.
    bench.ask(library, "fav", "1")
    bench.ask(library, "undo")
    books = json.loads((source / "books.json").read_text())
    keys = Keys(Terminal(bench, library))
    keys.press("browse\r", f" 1 of {count:,}", "Open (one run)")
    for _ in range(ROUNDS):
        walk(keys, books)
    figures = {name: statistics.median(times) for name, times in keys.times.items()}
    return figures | {"Peak memory, MiB": keys.terminal.close()}


def walk_music(keys: Keys) -> None:
    total = f"{SONGS:,}"
    keys.press("\r", f"song 1 of {total}", "Play all (no key waits)")
    keys.press(".", f"song 2 of {total}", "Skip (no key waits)")
    keys.press("j", f" 2 of {total} ", "Down a row")
    keys.press("w", " Queue  ", "To the queue")
    keys.press("G", f" {total} of {total} ", "To the queue's end")
    keys.press("x", f" {SONGS - 1:,} of {SONGS - 1:,} ", "Take a row off the queue")
    keys.press("w", " All  ", "Back from the queue")
    keys.press("hG", " Album 9999 · ")
    keys.press("k", " Album 9998 · ", "To another album")
    keys.press("lf", "★", "Favour")
    keys.press("[", " Album 9997 · ", "To another album, after a change")
    keys.press("u", "Undone: fav", "Undo")
    keys.press("/4", "/4")
    keys.press("2", "/42", "Show a typed letter")
    keys.press("\x03", "q quit")
    keys.press("hg", " All  ")
    keys.press("lg", f" 1 of {total} ")


def measure_music(bench: Bench) -> dict[str, float]:
    library: Path = bench.fresh("browse-music")
    stock(bench, library)
    bench.ask(library, "fav", "1")
    bench.ask(library, "undo")
    keys = Keys(Terminal(bench, library))
    opened, first = keys.terminal.watch("browse\r", f" 1 of {SONGS:,}.*?{WHOLE}")
    later = 0.0 if " Albums " in first else keys.terminal.watch("", f" Albums .*?{WHOLE}")[0]
    for _ in range(ROUNDS):
        walk_music(keys)
    figures = {"Open (one run)": opened * 1000, "Albums appear (one run)": (opened + later) * 1000}
    figures |= {name: statistics.median(times) for name, times in keys.times.items()}
    return figures | {"Peak memory, MiB": keys.terminal.close()}


def run(bench: Bench) -> None:
    small, large = (measure(bench, count) for count in (10_000, 100_000))
    print(f"\n{'A key in browse, ms':<34}{'10,000':>10}{'100,000':>10}{'growth':>8}")
    for name in small:
        print(f"{name:<34}{small[name]:>10.1f}{large[name]:>10.1f}{large[name] / small[name]:>7.1f}x")
        bench.require(large[name] < TARGET or name in NO_TARGET, name)
    print(f"\n{'100,000 songs on 10,000 albums':<34}{'ms':>10}")
    for name, figure in measure_music(bench).items():
        print(f"{name:<34}{figure:>10.1f}")
        bench.require(figure < TARGET or name in NO_TARGET, f"{name}, among songs")
