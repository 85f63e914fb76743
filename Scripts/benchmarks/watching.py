"""How long `rescan` takes when nothing has changed, and how long a command waits while the shell takes files in."""

import json
import statistics
import time
from dataclasses import dataclass
from pathlib import Path

from .common import Bench, check
from .shell import Terminal

SCALES: tuple[int, int] = (1, 10)
BOOKS: int = 10_000
FILES: int = 1_000
FILES_IN_A_FOLDER: int = 20
REPEATS: int = 7
TARGET: float = 500
PATIENCE: float = 600


@dataclass
class Figures:
    """In milliseconds."""

    rescan: float
    usual_command: float
    slowest_command: float


def write_files(folder: Path, numbers: range) -> None:
    for number in numbers:
        path = folder / f"shelf{number // FILES_IN_A_FOLDER}" / f"log{number}.txt"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"Harbour Log {number}\n\nThe wind backed at noon on day {number}, and the tide was late.\n")


def waits_while_files_arrive(bench: Bench, library: Path, folder: Path, first: int, total: int) -> list[float]:
    """Change a book again and again, until the shell has added FILES more."""
    write_files(folder, range(first, first + FILES))
    terminal = Terminal(bench, library)
    waits: list[float] = []
    deadline = time.monotonic() + PATIENCE
    try:
        while not waits or bench.ask_each(library, [f"show {total + FILES}"])[0].get("error"):
            check(time.monotonic() < deadline, "the shell takes in the new files")
            waits += [terminal.enter(line)[0] * 1000 for line in ("fav 1", "unfav 1")]
    finally:
        terminal.close()
    return waits


def measure(bench: Bench, scale: int) -> Figures:
    library, folder = bench.fresh(f"watching-{scale}"), bench.fresh(f"watched-{scale}")
    count = FILES * scale
    bench.ask(library, "import", bench.catalogue(BOOKS * scale) / "books.json")
    write_files(folder, range(count))
    check(bench.ask(library, "watch", folder, "--documents")["added"] == count, f"{count:,} files are added")
    runs = [bench.run(bench.shelf(library, "--json", "rescan")) for _ in range(REPEATS)]
    reply = json.loads(runs[-1].output)
    check((reply["added"], reply["updated"], reply["unchanged"]) == (0, 0, count), f"{count:,} files are unchanged")
    waits = waits_while_files_arrive(bench, library, folder, count, bench.ask(library, "stats")["books"])
    return Figures(statistics.median(each.seconds for each in runs) * 1000, statistics.median(waits), max(waits))


def run(bench: Bench) -> None:
    small, large = (measure(bench, scale) for scale in SCALES)
    print(f"\n{'Watched folders, ms':<34}{'1x':>10}{'10x':>10}{'growth':>8}  target {TARGET:g} for rescan")
    for name, before, after in (
        ("rescan, nothing changed", small.rescan, large.rescan),
        ("fav while files arrive, median", small.usual_command, large.usual_command),
        ("fav while files arrive, slowest", small.slowest_command, large.slowest_command),
    ):
        print(f"{name:<34}{before:>10.1f}{after:>10.1f}{after / before:>7.1f}x")
    bench.require(large.rescan < TARGET, "rescan")
