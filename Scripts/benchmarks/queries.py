"""The searches and listings that are timed, each with a check of its answer against what the library was made from."""

import re
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, Callable

from .stock import Book, Facts

LIMIT: int = 20
# pdftotext and Shelf part a few words differently, and only Shelf finds a phrase across a page break.
TOLERANCE: float = 0.03
ONE_BOOK: str = "fullrefman-copy0.pdf"


def name_of(item: Any) -> str:
    return Path(item["path"]).name


@dataclass
class Search:
    name: str
    query: str  # {book} stands for the id of ONE_BOOK
    holds: Callable[[str], object]  # of a page that is a hit
    among: Callable[[Book], object] = lambda book: True
    is_near: bool = False  # no page has every word, so `holds` is asked of the near hits

    @property
    def line(self) -> str:
        return f"search {self.query}"

    def first(self, reply: Any) -> str:
        """What the first screen must show."""
        title: str = (reply["hits"] + reply.get("near", []))[0]["item"]["title"]
        return f"@1 .*{re.escape(title[:10])}"

    def fault(self, reply: Any, facts: Facts) -> str | None:
        hits = reply.get("near", []) if self.is_near else reply["hits"]
        books = {name for name, book in facts.books.items() if self.among(book)}
        count = 0 if self.is_near else sum(bool(self.holds(page)) for name in books for page in facts.pages[name])
        if abs(reply["total"] - count) > TOLERANCE * count:
            return f"{reply['total']:,} hits, not about {count:,}"
        if not hits or (not self.is_near and len(hits) != min(LIMIT, reply["total"])):
            return f"{len(hits)} {'near hits' if self.is_near else 'hits'} are shown"
        places = [(name_of(hit["item"]), hit["page"]) for hit in hits]
        for name, page in places:
            if name not in books or (page and not self.holds(facts.pages[name][page - 1])):
                return f"{name}, p. {page} does not match"
        if "--sort page" in self.query:
            runs = [[page or 0 for _, page in run] for _, run in groupby(places, key=lambda place: place[0])]
            if len(runs) != len(dict(places)) or any(run != sorted(run) for run in runs):
                return "not in reading order"
        return None


@dataclass
class Listing:
    query: str
    among: Callable[[Book], object] = lambda book: True
    key: Callable[[Book], Any] | None = None  # of the order within a section

    @property
    def name(self) -> str:
        return self.query

    @property
    def line(self) -> str:
        return f"books {self.query}"

    def first(self, reply: Any) -> str:
        """What the first screen must show."""
        item = reply["sections"][0]["items"][0]
        return rf"\b{item['id']} +{re.escape(item['title'][:10])}"

    def fault(self, reply: Any, facts: Facts) -> str | None:
        sections = [[name_of(item) for item in section["items"]] for section in reply["sections"]]
        listed = {name for section in sections for name in section}
        wanted = {name for name, book in facts.books.items() if self.among(book)}
        if listed != wanted or not listed:
            return f"{len(wanted - listed):,} books lacking, {len(listed - wanted):,} too many"
        if "--by none" in self.query and [len(section) for section in sections] != [len(wanted)]:
            return "not one section"
        if "--sort author" in self.query:
            for section in reply["sections"]:
                runs = [name for name, _ in groupby(item["authors"][0] for item in section["items"] if item["authors"])]
                if len(runs) != len(set(runs)):
                    return "an author's books are apart"
        if self.key is not None:
            for section in sections:
                keys = [self.key(facts.books[name]) for name in section]
                known = sorted((key for key in keys if key is not None), reverse="--reverse" in self.query)
                if keys[:len(known)] != known:
                    return "out of order"
        return None


def has(*phrases: str) -> Callable[[str], bool]:
    return lambda page: all(f" {phrase} " in page for phrase in phrases)


def has_some(least: int, beginnings: str) -> Callable[[str], bool]:
    return lambda page: sum(f" {beginning}" in page for beginning in beginnings.split()) >= least


def is_well_rated(book: Book) -> bool:
    return (book.rating or 0) >= 4


def is_of_the_nineties(book: Book) -> bool:
    return 1990 <= (book.year or 0) <= 1999


SEARCHES: list[Search] = [
    Search("A rare word", "eigenvalue", has("eigenvalue")),
    Search("A very common word", "the", has("the")),
    Search("Two common words", "function value", has("function", "value")),
    Search("A phrase", '"sparse matrix"', has("sparse matrix")),
    Search("A phrase of common words", '"of the"', has("of the")),
    Search("A prefix", "interp*", has_some(1, "interp")),
    Search("A short prefix", "co*", has_some(1, "co")),
    Search("Other forms only", "factorizing symmetrically", has_some(1, "factor symmetr"), is_near=True),
    Search("A misspelt word", "eigenvlaue", has_some(1, "eigenvalue"), is_near=True),
    Search(
        "A long question", "how do i find the smallest eigenvalues of a huge sparse matrix without waiting",
        has_some(2, "find small eigenvalue huge spars matri wait"), is_near=True,
    ),
    Search(
        "A question of common words", "why does my function return wrong values when files are used by two people",
        has_some(2, "function return wrong valu file use two people"), is_near=True,
    ),
    Search("With a tag", "matrix tag:tag042", has("matrix"), lambda book: "tag042" in book.tags),
    Search("With a rating", "matrix rating:4..", has("matrix"), is_well_rated),
    Search("A common word, with years", "the year:1990..1999", has("the"), is_of_the_nineties),
    Search("A common word, with a format", "the format:pdf", has("the"), lambda book: book.format == "pdf"),
    Search("With a negation", "matrix -sparse", lambda page: " matrix " in page and " sparse " not in page),
    Search("--sort page", "matrix --sort page", has("matrix")),
    Search("--sort page, in one book", "the id:{book} --sort page", has("the"), lambda book: book.path == ONE_BOOK),
]

LISTINGS: list[Listing] = [
    Listing("rating:4..", is_well_rated),
    Listing("year:1990..1999", is_of_the_nineties),
    Listing("series:saga0042", lambda book: book.series == "Saga0042"),
    Listing("publisher:house042", lambda book: book.publisher == "House042"),
    Listing("language:deu", lambda book: book.language == "deu"),
    Listing("added:2020-03..2020-09", lambda book: "2020-03" <= book.added[:7] <= "2020-09"),
    Listing("pages:..200", lambda book: book.pages <= 200),
    Listing("pages:200..", lambda book: book.pages >= 200),
    Listing("format:html", lambda book: book.format == "html"),
    Listing("path:book4242", lambda book: "book4242" in book.path),
    Listing("is:unread", lambda book: not book.is_begun),
    Listing("is:missing", lambda book: book.is_missing),
    Listing("has:series", lambda book: book.series),
    Listing("-has:tag", lambda book: not book.tags),
    Listing("tag:tag042,tag043", lambda book: {"tag042", "tag043"} & set(book.tags)),
    Listing("is:unread rating:4.. --by author", lambda book: not book.is_begun and is_well_rated(book)),
    Listing("--any rating:5 year:1990..1999", lambda book: book.rating == 5 or is_of_the_nineties(book)),
    Listing("--by none"),
    Listing("--by none --sort rating --reverse", key=lambda book: book.rating),
    Listing("--by none --sort year", key=lambda book: book.year),
    Listing("--by none --sort publisher", key=lambda book: book.publisher),
    Listing("--by none --sort series", key=lambda book: book.series),
    Listing("--by none --sort pages --reverse", key=lambda book: book.pages),
    Listing("--by none --sort added --reverse", key=lambda book: book.added),
    Listing("--by none --sort author"),
    Listing("--sort year", key=lambda book: book.year),
    Listing("rating:4.. --by none --sort year", is_well_rated, lambda book: book.year),
]
