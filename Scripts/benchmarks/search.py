"""How long a search or a field query takes inside the shell, among books that each have a file.

While working on their speed, `python3 -m benchmarks.search` in Scripts runs it alone and can keep its libraries.
"""

import argparse
import re
import statistics
from dataclasses import dataclass
from pathlib import Path

from . import stock
from .common import Bench
from .queries import LISTINGS, ONE_BOOK, SEARCHES, Listing, Search
from .shell import Terminal

SCALES: tuple[int, int] = (1, 10)
REPEATS: int = 5
TARGET: float = 100
AIM: float = 30


@dataclass
class Figure:
    usual: float  # milliseconds, as the median
    first: float  # before anything that the shell remembers can help
    fault: str | None


def measure(bench: Bench, library: Path, scale: int, rows: list[Search | Listing]) -> list[Figure]:
    """Time every row, and only then check the answers. A library that is there already is used as it is."""
    if not (library / "library.sqlite").exists():
        stock.build(bench, library, scale)
    book = bench.ask(library, "show", ONE_BOOK)["id"]
    lines = [row.line.format(book=book) for row in rows]
    terminal = Terminal(bench, library)
    try:
        runs = [[terminal.enter(line) for _ in range(REPEATS)] for line in lines]
    finally:
        terminal.close()
    facts = stock.facts(bench, scale)
    figures = []
    for row, line, screens in zip(rows, lines, runs):
        reply = bench.ask_each(library, [line])[0]
        fault = reply["error"].splitlines()[0] if "error" in reply else row.fault(reply, facts)
        if not fault and not all(re.search(row.first(reply), screen) for _, screen in screens):
            fault = "the screen lacks the first result"
        times = [seconds * 1000 for seconds, _ in screens]
        figures.append(Figure(statistics.median(times), times[0], fault))
    return figures


def report(bench: Bench, rows: list[Search | Listing], libraries: list[Path]) -> None:
    figures = [measure(bench, library, scale, rows) for library, scale in zip(libraries, SCALES)]
    for command, title in (("search", "Searches, ms"), ("books", "books …, ms")):
        print(f"\n{title:<34}{'1x':>10}{'10x':>10}{'growth':>8}{'first':>8}  target {TARGET:g}, aim {AIM:g}")
        for row, small, large in zip(rows, figures[0], figures[1]):
            if not row.line.startswith(command):
                continue
            fault = large.fault or small.fault
            verdict = "aim" if large.usual < AIM else "target" if large.usual < TARGET else "too slow"
            print(
                f"{row.name:<34}{small.usual:>10.1f}{large.usual:>10.1f}{large.usual / small.usual:>7.1f}x"
                f"{large.first:>8.0f}  {f'wrong: {fault}' if fault else verdict}"
            )
            bench.require(not fault and large.usual < TARGET, row.name)


def run(bench: Bench) -> None:
    report(bench, [*SEARCHES, *LISTINGS], [bench.fresh(f"search-{scale}") for scale in SCALES])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shelf", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--libraries", type=Path, nargs=2, metavar=("SMALL", "LARGE"), help="built once and kept")
    parser.add_argument("--only", default="", metavar="PATTERN", help="the rows whose command matches, such as ^search")
    options = parser.parse_args()
    bench = Bench(options.shelf.resolve(), options.folder.resolve())
    rows: list[Search | Listing] = [*SEARCHES, *LISTINGS]
    libraries = options.libraries or [bench.fresh(f"search-{scale}") for scale in SCALES]
    report(bench, [row for row in rows if re.search(options.only, row.line)], libraries)


if __name__ == "__main__":
    main()
