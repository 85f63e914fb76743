"""Running commands, timing them, and printing rows."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Sequence

SCRIPTS: Path = Path(__file__).resolve().parent.parent
Command = Sequence[str | Path]


@dataclass
class Timing:
    seconds: float
    output: str


@dataclass
class Run(Timing):
    mebibytes: float  # of the largest process


def check(condition: bool, claim: str) -> None:
    if not condition:
        sys.exit(f"bench: wrong answer: expected that {claim}")


class Bench:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program: Path = program
        self.folder: Path = folder
        self.misses: list[str] = []
        # The peers are Debian's, and must find Debian's Python and nobody's own settings.
        self.environment: dict[str, str] = {
            "PATH": "/usr/bin:/bin:/usr/sbin",
            "LANG": "C.UTF-8",
            "HOME": str(self.fresh("home")),
            "QT_QPA_PLATFORM": "offscreen",
            "CALIBRE_CONFIG_DIRECTORY": str(self.fresh("calibre-settings")),
            "BEETSDIR": str(self.fresh("beets-settings")),
            "SHELF_MPV_OPTIONS": "--ao=null",
        }

    def fresh(self, name: str) -> Path:
        path = self.folder / name
        shutil.rmtree(path, ignore_errors=True)
        path.mkdir(parents=True)
        return path

    def corpus(self) -> Path:
        subprocess.run([SCRIPTS / "make-corpus", self.folder / "corpus"], check=True, stdout=subprocess.DEVNULL)
        return self.folder / "corpus"

    def epubs(self) -> Path:
        subprocess.run([SCRIPTS / "make-epub-corpus", self.folder / "epubs"], check=True, stdout=subprocess.DEVNULL)
        return self.folder / "epubs"

    def catalogue(self, count: int) -> Path:
        path = self.folder / f"catalogue-{count}"
        if not (path / "songs.csv").exists():
            subprocess.run([SCRIPTS / "make-peer-libraries", path, str(count)], check=True, stdout=subprocess.DEVNULL)
        return path

    def shelf(self, library: Path, *arguments: str | Path) -> Command:
        return [self.program, "--library", library, *arguments]

    def ask(self, library: Path, *arguments: str | Path) -> Any:
        command = self.shelf(library, "--json", *arguments)
        return json.loads(subprocess.run(command, env=self.environment, capture_output=True, check=True).stdout)

    def ask_each(self, library: Path, lines: Sequence[str]) -> list[Any]:
        """One process answers all the lines. One that fails is answered with an `error`."""
        script = "".join(line + "\n" for line in lines).encode()
        done = subprocess.run(self.shelf(library, "--json"), input=script, env=self.environment, capture_output=True)
        replies = [json.loads(line) for line in done.stdout.splitlines()]
        check(len(replies) == len(lines), f"Shelf answers {lines[min(len(replies), len(lines) - 1)]!r} once")
        return replies

    def run(self, command: Command) -> Run:
        """Memory is measured by GNU time, since a child of this process would start out with this one's peak."""
        memory = self.folder / "memory"
        timing = self.time(["/usr/bin/time", "-f", "%M", "-o", memory, *command])
        return Run(timing.seconds, timing.output, int(memory.read_text()) / 1024)

    def time(self, command: Command) -> Timing:
        output = self.folder / "output"
        program = shutil.which(command[0], path=self.environment["PATH"])
        with open(output, "wb") as file:
            start = time.perf_counter()
            subprocess.run(
                command, executable=program, env=self.environment, stdin=subprocess.DEVNULL, stdout=file,
                stderr=subprocess.DEVNULL, check=True,
            )
            seconds = time.perf_counter() - start
        return Timing(seconds, output.read_text(errors="replace"))

    def heading(self, title: str) -> None:
        print(f"\n{title:<34}{'Shelf':>10}{'MiB':>6}  {'beside':<16}{'peer':>10}{'MiB':>6}{'ratio':>8}{'target':>8}")

    def compare(
        self, work: str, ours: Command, theirs: Command, target: float, repeats: int,
        before: Callable[[], object] = lambda: None,
    ) -> tuple[str, str]:
        """Run the two by turns, print their medians, and return what each printed.

        Memory is taken in a first turn that is not timed, since starting GNU time takes a third as long as Shelf does.
        """
        before()
        peaks = [self.run(ours).mebibytes, self.run(theirs).mebibytes]
        # The machine is not idle while the kernel still writes what an earlier comparison left.
        os.sync()
        pairs = []
        for _ in range(repeats):
            before()
            pairs.append((self.time(ours), self.time(theirs)))
        mine, other = (statistics.median(pair[side].seconds for pair in pairs) for side in (0, 1))
        print(
            f"{work:<34}{duration(mine):>10}{peaks[0]:>6.0f}  {str(theirs[0]):<16}{duration(other):>10}"
            f"{peaks[1]:>6.0f}{other / mine:>7.1f}x{target:>7g}x",
            flush=True,
        )
        self.require(other / mine >= target, work)
        my_last, other_last = pairs[-1]
        return my_last.output, other_last.output

    def require(self, is_reached: bool, work: str) -> None:
        if not is_reached:
            self.misses.append(work)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"
