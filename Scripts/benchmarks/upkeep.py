"""Keeping 100,000 books and songs in order: bulk edits, duplicates, sections, names and renaming.

While working on their speed, `python3 -m benchmarks.upkeep` in Scripts runs it alone and keeps its libraries.
"""

import argparse
import csv
import json
import random
import re
import statistics
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

from .common import Bench, check, duration

SIZES: tuple[int, int] = (10_000, 100_000)
REPEATS: int = 3
MOST_GROWTH: float = 15
STATUSES: list[str] = ["unread", "unread", "reading", "finished", "abandoned"]


@dataclass
class Row:
    """In `words`, IDS stands for the first tenth of the ids."""

    words: list[str]
    target: float  # seconds, in the large library
    is_done: Callable[["Stock", str], bool]  # given what the command printed
    changes: bool = False
    kind: str = "books"

    @property
    def name(self) -> str:
        return " ".join(self.words) + (", songs" if self.kind == "songs" else "")


@dataclass
class Stock:
    bench: Bench
    library: Path
    size: int

    def count(self, *query: str) -> int:
        sections = self.bench.ask(self.library, "books", "--by", "none", *query)["sections"]
        return sum(len(section["items"]) for section in sections)


def vocabulary(rng: random.Random) -> list[str]:
    syllables = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
    return list(dict.fromkeys("".join(rng.choices(syllables, k=rng.randint(2, 4))) for _ in range(30_000)))


def isbn(number: int) -> str:
    digits = f"978{number:09}"
    return digits + str(-sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(digits)) % 10)


def write_books(path: Path, size: int) -> None:
    """As Shelf's own export, whose items stay apart. The last fifth are copies of the first, in two ways."""
    rng = random.Random("upkeep")
    words = vocabulary(rng)
    people = [(words[number].title(), words[-1 - number].title()) for number in range(size // 5)]
    books: list[dict[str, Any]] = []
    for number in range(size):
        book: dict[str, Any] = {
            "id": number + 1, "kind": "book", "added": "2024-01-01T00:00:00Z",
            "title": " ".join(rng.choices(words, k=rng.randint(3, 5))).title(),
            "authors": [" ".join(person) for person in rng.sample(people, rng.randint(1, 3))],
            "tags": [f"tag{tag:03}" for tag in rng.sample(range(500), rng.randint(1, 3))] + [f"tenth{number % 10}"],
            "details": {
                "isbn": isbn(number + 1000), "year": str(rng.randint(1925, 2024)), "rating": str(rng.randint(1, 5)),
                "status": rng.choice(STATUSES),
            },
            "files": [{"path": f"/books/{number}.{rng.choice(['pdf', 'epub'])}"}],
        }
        if 2 * size <= 5 * number < 4 * size:
            book["details"] |= {"series": f"Saga {number // 5}", "series_index": str(number % 5 + 1)}
        if 5 * number >= 4 * size:
            first = books[number - size * 4 // 5]
            if number % 2:
                book["details"]["isbn"] = first["details"]["isbn"]
            else:
                book["title"] = f"THE {first['title'].upper()}: A Novel"
                book["authors"] = [", ".join(reversed(name.split())) for name in first["authors"]]
        books.append(book)
    path.write_text(json.dumps({"format": "shelf", "version": 1, "items": books}))


def write_songs(path: Path, size: int) -> None:
    """Of 150 words each, a few of them very common. The last tenth are the first with a line more."""
    rng = random.Random("upkeep")
    words = vocabulary(rng)
    pool = [word for rank, word in enumerate(words, 1) for _ in range(30_000 // rank)]
    lyrics = ["\n".join(" ".join(rng.choices(pool, k=6)) for _ in range(25)) for _ in range(size - size // 10)]
    lyrics += [text + "\nand we don't go home" for text in lyrics[: size // 10]]
    with open(path, "w", newline="") as file:
        rows = ([f"Song {number}", rng.choice(words).title(), text] for number, text in enumerate(lyrics))
        csv.writer(file).writerows([["title", "artist", "lyrics"], *rows])


def stock(bench: Bench, kind: str, size: int) -> Stock:
    """A library that is there already is used as it is."""
    library = bench.folder / f"upkeep-{kind}-{size}"
    if not (library / "library.sqlite").exists():
        source = bench.folder / ("upkeep.json" if kind == "books" else "upkeep.csv")
        (write_books if kind == "books" else write_songs)(source, size)
        check(bench.ask(library, "import", source)["added"] == size, f"{size} {kind} are added")
        source.unlink()
    # The day's first change makes a backup.
    bench.ask(library, "fav", "1")
    bench.ask(library, "unfav", "1")
    return Stock(bench, library, size)


def has_a_tenth(*query: str) -> Callable[[Stock, str], bool]:
    return lambda stock, _: stock.count(*query) == stock.size // 10


def has_groups(one_in: int) -> Callable[[Stock, str], bool]:
    def is_done(stock: Stock, output: str) -> bool:
        copies = stock.size // one_in
        pairs = {(int(one), int(other)) for one, other in re.findall(r"^ *merge (\d+) (\d+)$", output, re.MULTILINE)}
        return pairs == {(number, number + stock.size - copies) for number in range(1, copies + 1)}

    return is_done


def lists_every_book(stock: Stock, output: str) -> bool:
    return len(set(re.findall(r"^[ ★]+(\d+) ", output, re.MULTILINE))) == stock.size


ROWS: list[Row] = [
    Row(["edit", "IDS", "--set", "rating=2.5"], 0.5, has_a_tenth("rating:2.5"), changes=True),
    Row(["edit", "IDS", "--tag", "sea"], 0.5, has_a_tenth("tag:sea", "sea"), changes=True),
    Row(["edit", "IDS", "--author", "Ines Quay"], 0.5, has_a_tenth("author:quay"), changes=True),
    Row(["tag", "IDS", "--add", "sea"], 0.5, has_a_tenth("tag:sea", "sea"), changes=True),
    Row(["edit", "tag:tenth3", "--all", "--set", "rating=2.5"], 0.5, has_a_tenth("rating:2.5"), changes=True),
    Row(["edit", "tag:tenth3", "--all", "--author", "Ines Quay"], 0.5, has_a_tenth("author:quay"), changes=True),
    Row(["tag", "tag:tenth3", "--all", "--add", "sea"], 0.5, has_a_tenth("tag:sea", "sea"), changes=True),
    Row(["rename", "tag", "tenth3", "sea"], 1, has_a_tenth("tag:sea", "sea"), changes=True),
    Row(["duplicates"], 3, has_groups(one_in=5)),
    Row(["duplicates"], 3, has_groups(one_in=10), kind="songs"),
    *(Row(["books", "--by", order], 3, lists_every_book) for order in ("series", "status", "year", "rating", "format")),
    Row(["authors"], 1, lambda stock, output: len(output.splitlines()) >= stock.size // 5),
    Row(["series"], 1, lambda stock, output: len(output.splitlines()) == stock.size * 2 // 25),
]


def measure(row: Row, stock: Stock) -> float:
    """Each change is undone, so that the library stays as it was imported."""
    ids = [str(number + 1) for number in range(stock.size // 10)]
    words = [part for word in row.words for part in (ids if word == "IDS" else [word])]
    seconds = []
    for turn in range(REPEATS):
        run = stock.bench.run(stock.bench.shelf(stock.library, *words))
        seconds.append(run.seconds)
        check(turn > 0 or row.is_done(stock, run.output), f"`{row.name}` does its work among {stock.size}")
        if row.changes:
            stock.bench.ask(stock.library, "undo")
    return statistics.median(seconds)


def report(bench: Bench, rows: list[Row]) -> None:
    stocks = {kind: [stock(bench, kind, size) for size in SIZES] for kind in {row.kind for row in rows}}
    print(f"\n{'Upkeep; a change is to a tenth':<44}{SIZES[0]:>10,}{SIZES[1]:>10,}{'growth':>8}{'target':>8}")
    for row in rows:
        small, large = (measure(row, one) for one in stocks[row.kind])
        figures = f"{duration(small):>10}{duration(large):>10}{large / small:>7.1f}x"
        print(f"{row.name:<44}{figures}{row.target:>6g} s", flush=True)
        bench.require(large < row.target and large / small < MOST_GROWTH, row.name)


def run(bench: Bench) -> None:
    for kind in ("books", "songs"):
        for size in SIZES:
            bench.fresh(f"upkeep-{kind}-{size}")
    report(bench, ROWS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shelf", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", metavar="PATTERN", help="the rows whose command matches, such as ^edit")
    options = parser.parse_args()
    bench = Bench(options.shelf.resolve(), options.folder.resolve())
    report(bench, [row for row in ROWS if re.search(options.only, row.name)])


if __name__ == "__main__":
    main()
