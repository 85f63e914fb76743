"""A large library in which every book has a file, and a value in most fields."""

import json
import random
import re
import shutil
import sqlite3
import subprocess
import unicodedata
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path

from .common import Bench, check
from .shell import copy_corpus
from .texts import pdf_pages, words

WORDS_IN_A_BOOK: int = 60
# calibre's code for a language, its share of the books, and the manual whose words they are made of.
LANGUAGES: list[tuple[str, int, str]] = [
    ("eng", 80, "octave"),
    ("deu", 8, "debian-reference.de"),
    ("spa", 6, "debian-reference.es"),
    ("fra", 4, "packaging-tutorial.fr"),
    ("rus", 2, "debian-faq.ru"),
]


@dataclass
class Book:
    """What Shelf should know of a book. The defaults are those of a manual, which is added last."""

    title: str
    path: str
    tags: list[str]
    format: str = "pdf"
    pages: int = 1
    added: str = "9999"
    year: int | None = None
    rating: int | None = None
    series: str | None = None
    publisher: str | None = None
    language: str | None = None
    is_missing: bool = False
    is_begun: bool = False


def invent(rng: random.Random, number: int, count: int, title: str, tags: list[str]) -> Book:
    extension = "html" if number % 10 == 0 else "txt"
    return Book(
        title=title,
        path=f"{number // 1000}/book{number}.{extension}",
        tags=[] if rng.random() < 0.02 else tags,
        format=extension,
        added=f"{rng.randint(2015, 2024)}-{rng.randint(1, 12):02}-{rng.randint(2, 27):02}",
        year=rng.randint(1925, 2024) if rng.random() < 0.9 else None,
        rating=rng.randint(1, 5) if rng.random() < 0.6 else None,
        series=f"Saga{rng.randrange(count // 20):04}" if rng.random() < 0.4 else None,
        publisher=f"House{rng.randrange(200):03}" if rng.random() < 0.9 else None,
        language=rng.choices([code for code, _, _ in LANGUAGES], [share for _, share, _ in LANGUAGES])[0],
        is_missing=number % 1000 == 7,
        is_begun=number % 1000 == 8,
    )


def describe(database: sqlite3.Connection, number: int, book: Book) -> None:
    """Put the book's fields in calibre's tables."""
    path = Path(book.path)
    database.execute(
        "UPDATE books SET path = ?, timestamp = ?, pubdate = ? WHERE id = ?",
        [str(path.parent), f"{book.added} 12:00:00+00:00", f"{book.year or 101:04}-06-15 00:00:00+00:00", number],
    )
    database.execute(
        "INSERT INTO data (book, format, uncompressed_size, name) VALUES (?, ?, 0, ?)",
        [number, book.format.upper(), path.stem],
    )
    if not book.tags:
        database.execute("DELETE FROM books_tags_link WHERE book = ?", [number])
    for table, column, link, value in (
        ("series", "name", "series", book.series),
        ("publishers", "name", "publisher", book.publisher),
        ("languages", "lang_code", "lang_code", book.language),
        ("ratings", "rating", "rating", book.rating and book.rating * 2),
    ):
        if value:
            database.execute(f"INSERT OR IGNORE INTO {table} ({column}) VALUES (?)", [value])
            database.execute(
                f"INSERT INTO books_{table}_link (book, {link}) SELECT ?, id FROM {table} WHERE {column} = ?",
                [number, value],
            )


def write_source(bench: Bench, folder: Path, count: int) -> None:
    """The catalogue's calibre library, with more fields and a page of words drawn from a manual for each book."""
    catalogue, corpus = bench.catalogue(count), bench.corpus()
    pools = {code: words(" ".join(pdf_pages(bench, corpus / f"{name}.pdf"))) for code, _, name in LANGUAGES}
    rng = random.Random(1)
    books: list[Book] = []
    shutil.copy(catalogue / "calibre" / "metadata.db", folder)
    with closing(sqlite3.connect(folder / "metadata.db")) as database, database:
        database.create_function("title_sort", 1, str)
        for number, entry in enumerate(json.loads((catalogue / "books.json").read_text()), 1):
            book = invent(rng, number, count, entry["title"], entry["tags"].split(", "))
            describe(database, number, book)
            text = " ".join(rng.choices(pools[book.language or "eng"], k=WORDS_IN_A_BOOK))
            page = '<!DOCTYPE html><html><meta charset="utf-8"><body><p>{}</p><p>{}.</p></body></html>\n'
            (folder / book.path).parent.mkdir(exist_ok=True)
            (folder / book.path).write_text((page if book.format == "html" else "{}\n\n{}.\n").format(book.title, text))
            books.append(book)
    (folder / "books.json").write_text(json.dumps([asdict(book) for book in books]))


def source(bench: Bench, count: int) -> tuple[Path, list[Book]]:
    folder = bench.folder / f"stock-{count}"
    if not (folder / "books.json").exists():
        write_source(bench, bench.fresh(folder.name), count)
    return folder, [Book(**fields) for fields in json.loads((folder / "books.json").read_text())]


def build(bench: Bench, library: Path, scale: int) -> None:
    """Import 10,000 books and the corpus, both times `scale`. Then one book in 1,000 is begun and one is lost."""
    folder, books = source(bench, 10_000 * scale)
    lost = [folder / book.path for book in books if book.is_missing]
    for path in lost:
        if not path.exists():
            path.with_suffix(".away").rename(path)
    copies = copy_corpus(bench, scale, f"stock-copies-{scale}")
    report = bench.ask(library, "import", folder, copies)
    count = len(books) + len(list(copies.iterdir()))
    check(report["added"] == count and not report["problems"], f"{count:,} books are added")
    subprocess.run(
        bench.shelf(library), input="".join(f"read {Path(book.path).name} 1\n" for book in books if book.is_begun),
        env=bench.environment, text=True, capture_output=True, check=True,
    )
    for path in lost:
        path.rename(path.with_suffix(".away"))


@dataclass
class Facts:
    """What a library holds, known without asking Shelf. Both are by the name of the book's file."""

    books: dict[str, Book]
    pages: dict[str, list[str]]  # each as its words without accents, between spaces


def facts(bench: Bench, scale: int) -> Facts:
    def spaced(text: str) -> str:
        unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
        return f" {' '.join(words(unaccented))} "

    folder, books = source(bench, 10_000 * scale)
    known = Facts({}, {})
    for book in books:
        path = folder / book.path
        text = (path if path.exists() else path.with_suffix(".away")).read_text()
        known.books[path.name] = book
        known.pages[path.name] = [spaced(re.sub(r"<[^>]*>", " ", text))]
    for pdf in bench.corpus().glob("*.pdf"):
        pages = [spaced(page) for page in pdf_pages(bench, pdf)]
        for name in (f"{pdf.stem}-copy{copy}.pdf" for copy in range(scale)):
            known.books[name] = Book(title="", path=name, tags=[], pages=len(pages))
            known.pages[name] = pages
    return known
