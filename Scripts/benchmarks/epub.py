"""25 real EPUBs, beside recoll for speed and calibre for their words."""

import re
import statistics
import subprocess
import unicodedata
from pathlib import Path

from .common import Bench, check, duration
from .texts import epub_text

LONGEST_OPENING: float = 0.050
LEAST_SHARE_OF_WORDS: float = 0.995
# In scripts that have no spaces, each character counts as a word.
UNSPACED: str = "\u3040-\u30ff\u3400-\u9fff"


def run(bench: Bench) -> None:
    corpus, library, recoll = bench.epubs(), bench.folder / "epub-library", bench.fresh("recoll")
    (recoll / "recoll.conf").write_text(f"topdirs = {corpus}\nnoaspell = 1\n")
    bench.heading("The EPUB corpus")
    ours, _ = bench.compare(
        "Import and index EPUBs", bench.shelf(library, "import", corpus), ["recollindex", "-c", recoll, "-z"], 2, 5,
        before=lambda: bench.fresh(library.name),
    )
    check("25 books" in ours, "Shelf imports 25 books")
    found = bench.run(["recollq", "-c", recoll, "-b", "cxxtestgen"]).output
    check("cxxtest-guide.epub" in found, "recoll has read the EPUBs")
    books = [item for section in bench.ask(library, "books", "--by", "title")["sections"] for item in section["items"]]
    longest = max(books, key=lambda book: int(book["pages"]))
    time_opening(bench, library, longest["id"], longest["pages"])
    compare_words(bench, library, {book["id"]: Path(book["path"]) for book in books})


def time_opening(bench: Bench, library: Path, book: int, page_count: int) -> None:
    pages = range(1, page_count + 1, max(1, page_count // 30))
    times = [bench.run(bench.shelf(library, "--json", "read", str(book), str(page))).seconds for page in pages]
    usual, longest = duration(statistics.median(times)), duration(max(times))
    print(f"Opening the longest at {len(times)} pages: {usual}, and {longest} at most")
    bench.require(max(times) < LONGEST_OPENING, "opening an EPUB")


def words(text: str) -> list[str]:
    return re.findall(f"[{UNSPACED}]|[^\\W_{UNSPACED}]+", unicodedata.normalize("NFKC", text))


def count_missing(theirs: list[str], ours: list[str], folder: Path) -> int:
    """Those of their words that are outside a longest sequence which both have."""
    for name, text in (("theirs", theirs), ("ours", ours)):
        (folder / name).write_text("".join(word + "\n" for word in text))
    changes = subprocess.run(["diff", "--minimal", "theirs", "ours"], cwd=folder, capture_output=True, text=True).stdout
    return sum(line.startswith("<") for line in changes.splitlines())


def compare_words(bench: Bench, library: Path, books: dict[int, Path]) -> None:
    folder = bench.folder / "epub-texts"
    folder.mkdir(exist_ok=True)
    counts: dict[str, tuple[int, int]] = {}
    for book, path in books.items():
        theirs = words(epub_text(bench, path))
        ours = words("\n".join(page["text"] for page in bench.ask(library, "read", str(book), "1-")["pages"]))
        counts[path.name] = (len(theirs) - count_missing(theirs, ours, folder), len(theirs))
    held, total = (sum(count[side] for count in counts.values()) for side in (0, 1))
    worst = min(counts, key=lambda name: counts[name][0] / counts[name][1])
    print(
        f"Of ebook-convert's {total:,} words, Shelf's pages hold {held / total:.2%} in the same order; "
        f"{counts[worst][0] / counts[worst][1]:.2%} in {worst}"
    )
    bench.require(held >= LEAST_SHARE_OF_WORDS * total, "the words of EPUBs")
