"""This build beside an older Shelf, on the work of the other parts, and the upgrade of what the older one stored."""

import math
import os
import shutil
import sqlite3
import statistics
import sys
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any, Callable

from . import shell
from .common import Bench, check, duration

# Even numbers, so that each side goes first equally often. Six is the fewest that gives a 95% interval.
FEW_ROUNDS: int = 6
MANY_ROUNDS: int = 20
TOLERATED_RATIO: float = 1.05
TOLERATED_SECONDS: float = 0.001
UPGRADE_SECONDS: float = 20
# How many times as fast as release 0.1.0 a calibre library of 100,000 must be imported.
CALIBRE_SPEEDUP: float = 1.5
ITEMS_PER_SCALE: int = 10_000
# Without authors, since a later Shelf finds more of them in the same PDFs.
COUNTS: tuple[str, ...] = ("books", "songs", "tags", "artists", "pages", "indexed_pages")


class Side(Bench):
    """One executable, with libraries of its own and the same sources as the other."""

    def __init__(self, program: Path, name: str, shared: Bench) -> None:
        super().__init__(program, shared.fresh(name))
        self.shared: Bench = shared

    def corpus(self) -> Path:
        return self.shared.corpus()

    def catalogue(self, count: int) -> Path:
        return self.shared.catalogue(count)

    def version(self) -> str:
        return self.run([self.program, "--version"]).output.split()[-1]

    def counts(self, library: Path) -> list[int]:
        reply = self.ask(library, "stats")
        return [reply[name] for name in COUNTS]


def median_interval(values: list[float]) -> tuple[float, float]:
    """Two of the values, which enclose the true median with 95% confidence or more, whatever the distribution."""
    count, left_out = len(values), 0
    while sum(math.comb(count, below) for below in range(left_out + 2)) / 2**count <= 0.025:
        left_out += 1
    return sorted(values)[left_out], sorted(values)[-1 - left_out]


def gist(reply: Any) -> object:
    """As much of a reply as shows that the same work was done."""
    if "sections" in reply:
        return [len(section["items"]) for section in reply["sections"]]
    if "hits" in reply:
        return reply["total"], len(reply["hits"])
    if "pages" in reply:
        return [page["page"] for page in reply["pages"]]
    return len(reply["files"]) if "files" in reply else (reply["added"], reply["updated"], reply["unchanged"])


class Comparison:
    def __init__(self, bench: Bench, baseline: Path) -> None:
        self.bench: Bench = bench
        self.new: Side = Side(bench.program, "side-new", bench)
        self.old: Side = Side(baseline, "side-old", bench)
        self.sides: tuple[Side, Side] = (self.new, self.old)

    def heading(self, title: str) -> None:
        print(f"\n{title:<34}{'this':>10}{'MiB':>6}{'baseline':>10}{'MiB':>6}{'ratio':>7}  95% interval", flush=True)

    def measure(
        self, work: str, rounds: int, once: Callable[[Side], float], peaks: dict[Side, float] | None = None
    ) -> float:
        """Run the two by turns, print a row, and return the median ratio. `once` returns seconds."""
        times: dict[Side, list[float]] = {side: [] for side in self.sides}
        for number in range(rounds):
            for side in self.sides[::-1] if number % 2 else self.sides:
                times[side].append(once(side))
        ratios = [new / old for new, old in zip(times[self.new], times[self.old])]
        low, high = median_interval(ratios)
        medians = {side: statistics.median(times[side]) for side in self.sides}
        is_slower = low > TOLERATED_RATIO and medians[self.new] - medians[self.old] > TOLERATED_SECONDS
        figures = "".join(
            f"{fine_duration(medians[side]):>10}{f'{peaks[side]:.0f}' if peaks else '':>6}" for side in self.sides
        )
        verdict = "  slower" if is_slower else ""
        print(f"{work:<34}{figures}{statistics.median(ratios):>7.2f}  {low:.2f} to {high:.2f}{verdict}", flush=True)
        self.bench.require(not is_slower, f"{work}, beside the baseline")
        return statistics.median(ratios)

    def time_command(self, work: str, rounds: int, library: str, *arguments: str | Path, anew: bool = False) -> float:
        peaks = {side: 0.0 for side in self.sides}

        def once(side: Side) -> float:
            result = side.run(side.shelf(side.fresh(library) if anew else side.folder / library, *arguments))
            peaks[side] = max(peaks[side], result.mebibytes)
            return result.seconds

        return self.measure(work, rounds, once, peaks)

    def require_same(self, work: str, answer: Callable[[Side], object]) -> None:
        new, old = map(answer, self.sides)
        if new != old:
            print(f"{work}: this build answers {new}, and the baseline {old}", flush=True)
        self.bench.require(new == old, f"{work}, whose answers differ")

    def first_import(self, work: str, library: str, source: Path, speedup: float | None = None) -> None:
        ratio = self.time_command(work, FEW_ROUNDS, library, "import", source, anew=True)
        self.require_same(work, lambda side: side.counts(side.folder / library))
        if speedup:
            print(f"{'':<34}{1 / ratio:.2f} times as fast; the target is {speedup:g}", flush=True)
            self.bench.require(1 / ratio >= speedup, f"{work}, {speedup:g} times as fast as the baseline")

    def command(self, work: str, library: str, *arguments: str | Path) -> None:
        """Comparing the answers first also warms the caches."""
        self.require_same(work, lambda side: gist(side.ask(side.folder / library, *arguments)))
        self.time_command(work, MANY_ROUNDS, library, *arguments)


def fine_duration(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 0.1 else duration(seconds)


def compare_corpus(comparison: Comparison) -> None:
    corpus, picture = comparison.bench.corpus(), comparison.bench.fresh("pictures") / "page.png"
    comparison.heading("Baseline: the corpus")
    comparison.command("Start on an empty library", "empty", "books")
    comparison.first_import("Import and index", "corpus", corpus)
    comparison.command("Import again, nothing changed", "corpus", "import", corpus)
    for word in ("eigenvalue", "file"):
        comparison.command(f"Search for “{word}”", "corpus", "search", word)
    comparison.command("One page as text", "corpus", "read", "fullrefman", "1200")
    comparison.command("One page as PNG", "corpus", "render", "fullrefman", "1200", "--force", "--output", picture)


def compare_catalogues(comparison: Comparison, count: int) -> None:
    source = comparison.bench.catalogue(count)
    comparison.heading(f"Baseline: {count:,} of each")
    has_target = count >= 100_000 and comparison.old.version() == "0.1.0"
    comparison.first_import("Import from calibre", "books", source / "calibre", CALIBRE_SPEEDUP if has_target else None)
    comparison.first_import("Import from beets", "songs", source / "beets.db")
    comparison.command("One tag among the books", "books", "books", "tag:tag042")
    comparison.command("All books by title", "books", "books", "--by", "title")
    comparison.command("A word among the lyrics", "songs", "search", "moonlight", "--limit", "1000")


def compare_shell(comparison: Comparison, libraries: dict[Side, Path]) -> None:
    terminals: dict[Side, shell.Terminal] = {}
    pages = {side: 1200 for side in comparison.sides}
    opening = ("Open a book", "read fullrefman copy0 1200\r", "p. 1200 of", "q")

    def step(keys: str, awaited: str, back: str, side: Side) -> float:
        seconds = terminals[side].press(keys, awaited)
        terminals[side].press(back, shell.PROMPT)
        return seconds

    def turn(side: Side) -> float:
        pages[side] += 1
        return terminals[side].press("]", f"p. {pages[side]} of")

    with ExitStack() as stack:
        for side, library in libraries.items():
            terminals[side] = shell.Terminal(side, library)
            stack.callback(terminals[side].process.terminate)
        comparison.heading("Baseline: in the shell")
        for name, keys, awaited, back in [*shell.STEPS, opening]:
            comparison.measure(name, MANY_ROUNDS, partial(step, keys, awaited, back))
        for terminal in terminals.values():
            terminal.press(opening[1], opening[2])
        comparison.measure("Turn a page", MANY_ROUNDS, turn)
        print(f"{'Peak memory':<34}" + "".join(f"{terminals[side].close():>16.0f}" for side in comparison.sides))


def format_of(library: Path) -> int:
    with closing(sqlite3.connect(library / "library.sqlite")) as database:
        return int(database.execute("PRAGMA user_version").fetchone()[0])


def time_upgrade(comparison: Comparison, work: str, original: Path) -> float:
    """Return the slowest of three first commands, each on a new copy of the baseline's library."""
    new, counts, runs = comparison.new, comparison.old.counts(original), []
    for _ in range(3):
        copy = shutil.copytree(original, new.fresh("upgraded"), dirs_exist_ok=True)
        os.sync()  # or the upgrade's own fsync would pay for writing the copy
        runs.append(new.run(new.shelf(copy, "stats")))
        check(new.counts(copy) == counts, "an upgraded library holds what it held")
    fastest, middle, slowest = sorted(one.seconds for one in runs)
    print(
        f"{work:<34}{duration(middle):>10}{max(one.mebibytes for one in runs):>6.0f}"
        f"  {duration(fastest)} to {duration(slowest)}, format {format_of(original)} to {format_of(copy)}",
        flush=True,
    )
    return slowest


def time_upgrades(comparison: Comparison, count: int, with_pdfs: Path) -> None:
    library, source = comparison.old.fresh("both"), comparison.old.catalogue(count)
    added = comparison.old.ask(library, "import", source / "calibre", source / "beets.db")["added"]
    check(added == 2 * count, f"the baseline adds {count} books and {count} songs")
    print(f"\n{'Upgrade from the baseline':<34}{'median':>10}{'MiB':>6}  range of 3")
    slowest = time_upgrade(comparison, f"{count:,} books and {count:,} songs", library)
    comparison.bench.require(slowest < UPGRADE_SECONDS, f"an upgrade in under {UPGRADE_SECONDS:g} s")
    time_upgrade(comparison, "The same, with indexed PDFs", with_pdfs)


def run(bench: Bench) -> None:
    baseline = Path(os.environ.get("BASELINE", "")).expanduser().resolve()
    if not (baseline.is_file() and os.access(baseline, os.X_OK)):
        sys.exit("bench: BASELINE must name an older Shelf's executable")
    scale = os.environ.get("BASELINE_SCALE") or "10"
    if not scale.isdecimal() or int(scale) < 1:
        sys.exit("bench: BASELINE_SCALE must be a whole number, 1 or more")
    count = int(scale) * ITEMS_PER_SCALE

    comparison = Comparison(bench, baseline)
    compare_corpus(comparison)
    compare_catalogues(comparison, count)
    libraries = {side: shell.build(side, int(scale)) for side in comparison.sides}
    compare_shell(comparison, libraries)
    time_upgrades(comparison, count, libraries[comparison.old])
