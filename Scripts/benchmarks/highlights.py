"""Kindle clippings that were made in PDFs, placed in the EPUBs of the same works; and importing many clippings."""

import json
import random
import re
import shutil
import statistics
import subprocess
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .common import Bench, check, duration
from .epub import words

# A PDF of one corpus, and the EPUB of the other that is the same work.
WORKS: dict[str, str] = {
    "policy.pdf": "policy.epub",
    "developers-reference.pdf": "developers-reference.epub",
    "live-manual.landscape.es.letter.pdf": "live-manual.es.epub",
    "live-manual.portrait.de.a4.pdf": "live-manual.de.epub",
}
PASSAGES: int = 500
LEAST_PLACED: float = 0.95
CLIPPINGS: tuple[int, int] = (1_000, 10_000)
LONGEST_IMPORT: float = 5
WORDS_IN_A_LOCATION: int = 25
# A capital after a stop or at a line's start, up to the next stop. A row of dots, as in a table of contents, ends none.
SENTENCE: re.Pattern[str] = re.compile(
    r"(?:(?<=[.!?:] )|^)[A-ZÄÖÜÁÉ](?:(?!\n\n|\. \.)[^\f])+?[.!?](?=\s(?!\.)|$)", re.M
)


@dataclass
class Passage:
    book: dict[str, Any]
    text: str
    start: int  # among the words of its source


def folded(text: str) -> list[str]:
    return words(text.casefold())


def clipping(passage: Passage, note: str = "") -> str:
    """With a note, that follows as a record of its own."""
    first = 1 + passage.start // WORDS_IN_A_LOCATION
    last = first + len(passage.text.split()) // WORDS_IN_A_LOCATION
    name = passage.book["title"] + (f" ({';'.join(passage.book['authors'])})" if passage.book["authors"] else "")
    records = [(f"Highlight on Location {first}-{last}", passage.text)]
    if note:
        records.append((f"Note on Location {last}", note))
    return "".join(
        f"\ufeff{name}\r\n- Your {kind} | Added on Monday, June 5, 2023 9:04:06 PM\r\n\r\n{text}\r\n==========\r\n"
        for kind, text in records
    )


def sentences(text: str, book: dict[str, Any]) -> list[Passage]:
    found, done, count = [], 0, 0
    for match in SENTENCE.finditer(text):
        count += len(folded(text[done:match.start()]))
        done = match.start()
        if 8 <= len(match[0].split()) <= 60:
            found.append(Passage(book, " ".join(match[0].split()), count))
    return found


class Edition:
    """An EPUB's pages, and where `diff` puts each word of the PDF among them."""

    def __init__(self, bench: Bench, pages: list[str], pdf_text: str) -> None:
        self.pages: list[list[str]] = [folded(page) for page in pages]
        numbers = [number for number, page in enumerate(self.pages, 1) for _ in page]
        for name, text in (("pdf", folded(pdf_text)), ("epub", [word for page in self.pages for word in page])):
            (bench.folder / f"{name}-words").write_text("".join(word + "\n" for word in text))
        signs = subprocess.run(
            ["diff", "--minimal", "--old-line-format=<", "--new-line-format=>", "--unchanged-line-format==",
             "pdf-words", "epub-words"], cwd=bench.folder, capture_output=True, text=True,
        ).stdout
        in_epub = iter(numbers)
        self.page_of_word: list[int | None] = []
        for sign in signs:
            page = None if sign == "<" else next(in_epub)
            if sign != ">":
                self.page_of_word.append(page)

    def right_pages(self, passage: Passage) -> set[int]:
        """Where it begins. For what `diff` cannot follow, such as a footnote, the pages with most of its words."""
        own = folded(passage.text)
        followed = [page for page in self.page_of_word[passage.start:passage.start + len(own)] if page]
        if len(followed) >= 0.7 * len(own):
            return {followed[0]}
        triples = set(zip(own, own[1:], own[2:]))
        shared = [len(triples & set(zip(page, page[1:], page[2:]))) for page in self.pages]
        return {number for number, count in enumerate(shared, 1) if count == max(shared) and count >= len(triples) / 3}


def books_by_file(bench: Bench, library: Path) -> dict[str, dict[str, Any]]:
    sections = bench.ask(library, "books", "--by", "none")["sections"]
    return {Path(book["path"]).name: book for section in sections for book in section["items"] if book["path"]}


def page_texts(bench: Bench, library: Path, book: dict[str, Any]) -> list[str]:
    return [page["text"] for page in bench.ask(library, "read", str(book["id"]), "1-")["pages"]]


def measure_placing(bench: Bench, seed: int = 1) -> list[tuple[Passage, int | None, set[int]]]:
    """Returns the passages that are not on their pages, with where they are and where they belong."""
    library, pdfs, epubs = bench.fresh("highlight-library"), bench.corpus(), bench.epubs()
    bench.ask(library, "import", *(epubs / name for name in WORKS.values()))
    books = books_by_file(bench, library)
    editions: dict[int, Edition] = {}
    pool: list[Passage] = []
    for pdf, epub in WORKS.items():
        # A Kindle has no idea of Shelf's pages, and the two manuals of one title need telling apart.
        book = books[epub] = bench.ask(library, "edit", str(books[epub]["id"]), "--title", Path(epub).stem)
        text = bench.run(["pdftotext", pdfs / pdf, "-"]).output
        editions[book["id"]] = Edition(bench, page_texts(bench, library, book), text)
        pool += sentences(text, book)
    shuffled = random.Random(seed).sample(pool, len(pool))
    passages = list({(each.book["id"], " ".join(folded(each.text))): each for each in shuffled}.values())[:PASSAGES]
    file = bench.folder / "My Clippings.txt"
    file.write_text("".join(map(clipping, passages)), newline="")
    bench.ask(library, "import", file)
    notes = bench.ask(library, "notes")["notes"]
    pages = {(note["item"]["id"], " ".join(folded(note["text"]))): note["page"] for note in notes}
    check(len(pages) == PASSAGES, f"all {PASSAGES} highlights are kept")
    results = [
        (each, pages[each.book["id"], " ".join(folded(each.text))], editions[each.book["id"]].right_pages(each))
        for each in passages
    ]
    faults = [(each, page, right) for each, page, right in results if page not in right]
    wrong = sum(page is not None for _, page, _ in faults)
    absent = sum(page is None and not right for _, page, right in faults)
    print(
        f"\nOf {PASSAGES} passages of PDFs, {1 - len(faults) / PASSAGES:.1%} are on the right page of the EPUB and "
        f"{wrong} on a wrong one. {len(faults) - wrong} were not found, of which the EPUB lacks {absent}."
    )
    bench.require(len(faults) <= (1 - LEAST_PLACED) * PASSAGES and wrong == 0, "placing passages")
    return faults


def measure_importing(bench: Bench) -> None:
    """Sentences of the EPUB corpus, of which every tenth has a note, and every twentieth a book that Shelf lacks."""
    start = bench.fresh("clipping-start")
    bench.ask(start, "import", bench.epubs(), bench.catalogue(100_000) / "calibre")
    pool = [
        sentence for book in books_by_file(bench, start).values() if book["pages"] and book["path"].endswith(".epub")
        for sentence in sentences("\n\n".join(page_texts(bench, start, book)), book)
    ]
    print(f"{'Clippings, beside 100,000 books':<34}{'import':>10}{'again':>10}{'notes':>10}{'search':>10}{'MiB':>6}")
    for count in CLIPPINGS:
        drawn = random.Random(1).sample(pool, count)
        for number in range(0, count, 20):
            absent = {"title": f"Invented Title {number // 100}", "authors": ["Nobody, Anna"]}
            drawn[number] = Passage(absent, drawn[number].text, number * 100)
        file = bench.folder / "My Clippings.txt"
        text = "".join(clipping(each, "worth a second look" * (number % 10 == 0)) for number, each in enumerate(drawn))
        file.write_text(text, newline="")
        commands: list[list[str | Path]] = [["import", file], ["import", file], ["notes"], ["search", "second look"]]
        runs = []
        for _ in range(3):
            library = shutil.copytree(start, bench.fresh("clipping-library"), dirs_exist_ok=True)
            runs.append([bench.run(bench.shelf(library, "--json", *command)) for command in commands])
        added, again, listed, found = (json.loads(run.output) for run in runs[-1])
        kept = {note["text"] for note in listed["notes"]}
        # One that lies within another at its location counts as that one's earlier form.
        within = [each.text for each in drawn if unicodedata.normalize("NFC", each.text) not in kept]
        check(all(any(text in other or other in text for other in kept) for text in within), "no passage is lost")
        check(count >= added["notes"] == len(listed["notes"]), "no passage is kept twice")
        check(again["notes"] == 0 and "note" in found["hits"][0], "nothing is added twice, and a note is the first hit")
        check(sum(note["page"] is not None for note in listed["notes"]) > 0.8 * count, "most passages are found")
        times = [statistics.median(run[column].seconds for run in runs) for column in range(4)]
        figures = "".join(f"{duration(seconds):>10}" for seconds in times)
        print(f"{count:<34,}{figures}{runs[-1][0].mebibytes:>6.0f}", flush=True)
        bench.require(times[0] < LONGEST_IMPORT, f"importing {count:,} clippings")


def run(bench: Bench) -> None:
    measure_placing(bench)
    measure_importing(bench)
