"""35 real manuals, beside recoll and poppler's own tools."""

import random
import re
import struct
import subprocess
from pathlib import Path

from .common import Bench, check

SAMPLED_WORDS: int = 200


def run(bench: Bench) -> None:
    corpus, library, recoll = bench.corpus(), bench.folder / "corpus-library", bench.fresh("recoll")
    (recoll / "recoll.conf").write_text(f"topdirs = {corpus}\nnoaspell = 1\n")
    bench.heading("The corpus")
    importing = bench.shelf(library, "import", corpus)
    ours, _ = bench.compare(
        "Import and index", importing, ["recollindex", "-c", recoll, "-z"], 2, 3,
        before=lambda: bench.fresh(library.name),
    )
    check("35 books" in ours and "7,461 pages" in ours, "Shelf indexes 35 books of 7,461 pages")
    ours, _ = bench.compare("Import again, nothing changed", importing, ["recollindex", "-c", recoll], 1, 5)
    check("35 unchanged" in ours, "a second import changes nothing")

    for word in ("eigenvalue", "file"):
        ours, theirs = bench.compare(
            f"Search for “{word}”", bench.shelf(library, "search", word),
            ["recollq", "-c", recoll, "-A", "-p", "10", word], 40, 41,
        )
        check(word in ours and ", p. " in ours and "fullrefman.pdf" in theirs, f"both find “{word}” on pages")

    manual, page = corpus / "fullrefman.pdf", ["-f", "1200", "-l", "1200"]
    ours, theirs = bench.compare(
        "One page as text", bench.shelf(library, "read", "fullrefman", "1200"), ["pdftotext", *page, manual, "-"],
        10, 31,
    )
    check(len(set(words(theirs)) - set(words(ours))) <= 2, "both give the same words")
    pictures = bench.fresh("pictures")
    bench.compare(
        "One page as PNG",
        bench.shelf(library, "render", "fullrefman", "1200", "--force", "--output", pictures / "ours.png"),
        ["pdftoppm", "-png", "-r", "150", *page, "-singlefile", manual, pictures / "theirs"], 4.5, 31,
    )
    check(picture_size(pictures / "ours.png") == picture_size(pictures / "theirs.png"), "both pictures are one size")
    find_random_words(bench, library)


def words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]{3,}", text)


def picture_size(path: Path) -> tuple[int, ...]:
    return struct.unpack(">II", path.read_bytes()[16:24])


def find_random_words(bench: Bench, library: Path) -> None:
    """Draw a page, then one of pdftotext's words on it, and see whether a search of that book gives the page."""
    books = [item for section in bench.ask(library, "books", "--by", "title")["sections"] for item in section["items"]]
    pages = [(book, str(number)) for book in books for number in range(1, book["pages"] + 1)]
    rng = random.Random(1)
    outcomes: list[bool] = []
    while len(outcomes) < SAMPLED_WORDS:
        book, page = rng.choice(pages)
        text = subprocess.check_output(["pdftotext", "-f", page, "-l", page, book["path"], "-"], text=True)
        if candidates := words(text):
            found = bench.ask(library, "search", f"id:{book['id']}", "--limit", "3000", rng.choice(candidates))
            outcomes.append(any(hit["page"] == int(page) for hit in found["hits"]))
    print(f"Random words found on their page: {sum(outcomes)} of {SAMPLED_WORDS}")
    bench.require(sum(outcomes) >= 0.99 * SAMPLED_WORDS, "random words")
