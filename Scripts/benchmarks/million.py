"""How every listing, search, `doctor` and the imports grow from 100,000 items to 1,000,000."""

import os
import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from .common import Bench, Run, check, duration

LARGE: int = int(os.environ.get("MILLION_ITEMS", "1000000"))
SIZES: tuple[int, int] = (LARGE // 10, LARGE)
# Ten times the items, with room for sorting and for the processor's caches.
MOST_GROWTH: float = 15
REPEATS: int = 3

# The catalogues have only titles, names and tags, which would leave most listings with one section.
MORE_OF_BOOKS: str = """
    INSERT INTO series (id, name) SELECT id, 'Saga ' || id FROM books WHERE id <= {count} / 20;
    INSERT INTO books_series_link (book, series)
        SELECT id, 1 + id / 5 * 7919 % ({count} / 20) FROM books WHERE id % 5 < 2;
    INSERT INTO ratings (id, rating) VALUES (1, 2), (2, 4), (3, 6), (4, 8), (5, 10);
    INSERT INTO books_ratings_link (book, rating) SELECT id, 1 + id / 3 % 5 FROM books WHERE id % 3 > 0;
    UPDATE books SET series_index = 1 + id % 11, pubdate = (1925 + id % 97) || '-06-15 00:00:00+00:00',
        timestamp = datetime(1500000000 + id * 7919 % 2000 * 86400, 'unixepoch') || '+00:00';
"""
MORE_OF_SONGS: str = "UPDATE items SET album = artist || ' ' || (1 + id % 2), track = 1 + id % 13"


@dataclass
class Catalogue:
    """One size's sources, and the libraries that are made of them."""

    sources: dict[str, Path]
    libraries: dict[str, Path]

    def count(self, kind: str, sql: str) -> int:
        source = self.sources[kind]
        with closing(sqlite3.connect(source / "metadata.db" if kind == "books" else source)) as database:
            return int(database.execute(sql).fetchone()[0])


def rows(output: str) -> int:
    return len(re.findall(r"^ +(?:★ )?\d+ ", output, re.MULTILINE))


def lines(output: str) -> int:
    return output.count("\n")


def json_items(output: str) -> int:
    return output.count('"kind":')


def total(output: str) -> int:
    found = re.search(r'"total":(\d+)', output)
    return int(found[1]) if found else -1


def healthy(output: str) -> int:
    return output.count('"healthy":true')


BOOKS: str = "SELECT count(*) FROM books"
SONGS: str = "SELECT count(*) FROM items"
TAGGED: str = "SELECT book FROM books_tags_link WHERE tag = (SELECT id FROM tags WHERE name = 'tag042')"
FAVOURITES: str = f"SELECT count(*) FROM ({TAGGED})"
ROWS_BY_TAG: str = f"SELECT count(*) + ({FAVOURITES}) FROM books_tags_link"
# The library, the command, how to count its answer, and what the source says that the count should be.
WORK: list[tuple[str, str, Callable[[str], int], str]] = [
    ("books", "books", rows, ROWS_BY_TAG),
    ("books", "books --by author", rows, "SELECT count(*) FROM books_authors_link"),
    *(("books", f"books --by {by}", rows, BOOKS) for by in "title added series status year rating format".split()),
    *(("books", f"books --by none --sort {field}", rows, BOOKS) for field in ("author", "year", "series")),
    ("books", "books tag:tag042", rows, f"{ROWS_BY_TAG} WHERE book IN ({TAGGED})"),
    ("books", "books rating:4.. --by title", rows, "SELECT count(*) FROM books_ratings_link WHERE rating >= 4"),
    ("books", "--json books --by title", json_items, BOOKS),
    ("books", "favs", rows, FAVOURITES),
    ("books", "tags", lines, "SELECT count(DISTINCT tag) FROM books_tags_link"),
    ("books", "authors", lines, "SELECT count(DISTINCT author) FROM books_authors_link"),
    ("books", "series", lines, "SELECT count(DISTINCT series) FROM books_series_link"),
    ("books", "--json search tag042", total, FAVOURITES),
    ("books", "--json search rating:4..", total, "SELECT count(*) FROM books_ratings_link WHERE rating >= 4"),
    ("books", "--json doctor", healthy, "SELECT 1"),
    *(("songs", f"songs --by {by}", rows, SONGS) for by in "title artist album added tag".split()),
    ("songs", "artists", lines, "SELECT count(DISTINCT artist) FROM items"),
    ("songs", "albums", lines, "SELECT count(DISTINCT album) FROM items"),
    ("songs", "--json search moonlight", total, f"{SONGS} WHERE instr(lyrics, 'moonlight')"),
    ("songs", "--json doctor", healthy, "SELECT 1"),
]


def run(bench: Bench) -> None:
    catalogues = [prepare(bench, count) for count in SIZES]
    print(f"\n{'Growth':<42}" + "".join(f"{count:>11,}{'MiB':>6}" for count in SIZES) + f"{'growth':>8}")
    for kind in ("books", "songs"):
        runs = [bench.run(bench.shelf(one.libraries[kind], "import", one.sources[kind])) for one in catalogues]
        for count, done in zip(SIZES, runs):
            check(f"Added {count:,} {kind}." in done.output, f"{count:,} {kind} are added")
        report(bench, f"{kind}: import", runs)
    for one in catalogues:
        bench.run(bench.shelf(one.libraries["books"], "fav", "tag:tag042", "--all"))
    for kind, line, count_in, sql in WORK:
        runs = []
        for one in catalogues:
            command = bench.shelf(one.libraries[kind], *line.split())
            runs.append(min((bench.run(command) for _ in range(REPEATS)), key=lambda done: done.seconds))
            expected = one.count(kind, sql)
            check(count_in(runs[-1].output) == expected, f"`{line}` gives {expected:,}")
        report(bench, f"{kind}: {line}", runs)
    for one in catalogues:
        shutil.rmtree(one.sources["books"].parent)


def prepare(bench: Bench, count: int) -> Catalogue:
    original, folder = bench.catalogue(count), bench.fresh(f"million-{count}")
    shutil.copytree(original / "calibre", folder / "calibre")
    shutil.copy(original / "beets.db", folder)
    for path, script in ((folder / "calibre" / "metadata.db", MORE_OF_BOOKS), (folder / "beets.db", MORE_OF_SONGS)):
        with closing(sqlite3.connect(path)) as database:
            database.create_function("title_sort", 1, str)
            database.executescript(script.format(count=count))
    sources = {"books": folder / "calibre", "songs": folder / "beets.db"}
    return Catalogue(sources, {kind: folder / kind for kind in sources})


def report(bench: Bench, work: str, runs: list[Run]) -> None:
    growth = runs[1].seconds / runs[0].seconds
    figures = "".join(f"{duration(one.seconds):>11}{one.mebibytes:>6.0f}" for one in runs)
    print(f"{work:<42}{figures}{growth:>7.1f}x", flush=True)
    bench.require(growth <= MOST_GROWTH, f"growth of {work}")
