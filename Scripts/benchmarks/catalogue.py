"""100,000 books and 100,000 songs, beside calibre and beets."""

import json
import re

from .common import Bench, check, duration

SIZES: tuple[int, int] = (10_000, 100_000)


def run(bench: Bench) -> None:
    import_both_sizes(bench)
    count = SIZES[-1]
    source = bench.catalogue(count)
    books, songs = bench.folder / f"books-{count}", bench.folder / f"songs-{count}"
    calibre = ["calibredb", "list", "--with-library", source / "calibre"]
    tagged = sum("tag042" in book["tags"] for book in json.loads((source / "books.json").read_text()))

    bench.heading("The catalogues")
    ours, theirs = bench.compare(
        "One tag among 100,000 books", bench.shelf(books, "books", "tag:tag042"), [*calibre, "-s", "tags:tag042"], 100, 9
    )
    check(len(ids(ours)) == len(ids(theirs)) == tagged, f"both list {tagged} books")
    ours, theirs = bench.compare("All 100,000 books by title", bench.shelf(books, "books", "--by", "title"), calibre, 15, 5)
    check(len(ids(ours)) == len(ids(theirs)) == count, f"both list {count} books")
    ours, theirs = bench.compare(
        "A word among 100,000 lyrics", bench.shelf(songs, "search", "moonlight", "--limit", "1000"),
        ["beet", "-l", source / "beets.db", "ls", "lyrics:moonlight"], 20, 9,
    )
    check(len(ours.splitlines()) == len(theirs.splitlines()) == count // 1000, "both find the same number of songs")
    ours, theirs = bench.compare(
        "Start on an empty library", bench.shelf(bench.fresh("empty"), "books"), ["beet", "ls"], 20, 51
    )
    check(ours == theirs == "", "both list nothing")


def ids(listing: str) -> set[str]:
    return set(re.findall(r"^ *(\d+) ", listing, re.MULTILINE))


def import_both_sizes(bench: Bench) -> None:
    print(f"\n{'Import':<34}{'10,000':>10}{'MiB':>6}{'100,000':>10}{'MiB':>6}{'growth':>8}")
    for kind, name in (("books", "calibre"), ("songs", "beets.db")):
        runs = []
        for count in SIZES:
            source = bench.catalogue(count) / name
            runs.append(bench.run(bench.shelf(bench.fresh(f"{kind}-{count}"), "import", source)))
            check(f"Added {count:,} {kind}." in runs[-1].output, f"{count} {kind} are added")
        figures = "".join(f"{duration(one.seconds):>10}{one.mebibytes:>6.0f}" for one in runs)
        print(f"{name:<34}{figures}{runs[1].seconds / runs[0].seconds:>7.1f}x", flush=True)
        bench.require(runs[1].seconds < 30 and runs[1].mebibytes < 500, f"import of {name}")
