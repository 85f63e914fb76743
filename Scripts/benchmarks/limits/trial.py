"""A trial, and the scratch folder in which it runs and measures Shelf."""

import copy
import os
import re
import shlex
import subprocess
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Callable, Sequence

from ..common import Bench, check
from .content import Content, write
from .standin import StandIn

PATIENCE: int = 120  # seconds, after which a command counts as crashed
SERVICES: list[str] = ["RADIO", "LRCLIB", "LYRICS_OVH", "ITUNES", "YOUTUBE", "OPEN_LIBRARY", "COVERS", "CROSSREF"]


@dataclass
class Outcome:
    output: str
    seconds: float
    cpu_seconds: float
    mebibytes: float
    status: int  # of the exit

    @property
    def has_crashed(self) -> bool:
        return self.status not in (0, 1, 2) or re.search("crashed the|hung on it", self.output) is not None

    def then(self, other: "Outcome") -> "Outcome":
        """Both outputs, and the worse of each figure."""
        return Outcome(
            f"{self.output}\n{other.output}", max(self.seconds, other.seconds),
            max(self.cpu_seconds, other.cpu_seconds), max(self.mebibytes, other.mebibytes),
            max(self.status, other.status),
        )


class Scene:
    """Commands run in the folder, with their library in it and every service at the stand-in."""

    def __init__(self, bench: Bench, folder: Path, stand_in: StandIn) -> None:
        self.folder: Path = folder
        self.library: Path = folder / "library"
        self.stand_in: StandIn = stand_in
        self.bench: Bench = copy.copy(bench)
        services = {f"SHELF_{name}_URL": stand_in.address for name in SERVICES}
        self.bench.environment = bench.environment | services | {"SHELF_YOUTUBE_KEY": "invented"}

    def write(self, name: str, content: Content) -> Path:
        return write(self.folder / name, content)

    def measure(self, line: str) -> Outcome:
        """`< FILE` is a script on standard input. GNU time counts the workers too, since Shelf waits for them."""
        is_script = line.startswith("< ")
        arguments = [] if is_script else shlex.split(line.replace("STAND-IN", self.stand_in.address))
        usage, output = self.folder / "usage", self.folder / "output"
        command = [
            "/usr/bin/time", "-f", "%U %S %M", "-o", usage, "timeout", "--signal", "KILL", "--foreground",
            str(PATIENCE), *self.bench.shelf(self.library, *arguments),
        ]
        with open(self.folder / line[2:] if is_script else os.devnull, "rb") as source, open(output, "wb") as sink:
            start = time.perf_counter()
            status = subprocess.call(
                [str(part) for part in command], cwd=self.folder, env=self.bench.environment, stdin=source,
                stdout=sink, stderr=sink,
            )
            seconds = time.perf_counter() - start
        user, system, peak = map(float, usage.read_text().split()[-3:])
        return Outcome(output.read_text(errors="replace"), seconds, user + system, peak / 1024, status)

    def prepare(self, line: str) -> None:
        outcome = self.measure(line)
        check(outcome.status == 0, f"{line[:80]!r} works in {self.folder}: {outcome.output[:400]}")


Act = Callable[[Scene], Outcome]


@dataclass
class Trial:
    name: str
    words: str  # a regular expression for what Shelf says, with single spaces for all white space
    act: Act
    is_within: bool = False


def within(name: str, words: str, act: Act) -> Trial:
    """An input that is just allowed. It must be taken, which may take time."""
    return Trial(f"{name} (within)", words, act, is_within=True)


def running(*lines: str, files: dict[str, Content] | None = None, before: Sequence[str] = ()) -> Act:
    def act(scene: Scene) -> Outcome:
        for name, content in (files or {}).items():
            scene.write(name, content)
        for line in before:
            scene.prepare(line)
        outcome = scene.measure(lines[0])
        for line in lines[1:]:
            outcome = outcome.then(scene.measure(line))
        return outcome

    return act


def importing(name: str, *content: Content, then: str = "") -> Act:
    flag = " --documents" if name.startswith("book.") else ""
    return running(f"import {name}{flag}", *([then] if then else []), files={name: content})


def counting(pattern: str, act: Act) -> Act:
    """For a limit that cuts in silence: the output ends with `counted N`, the number of matches in it."""
    def counted(scene: Scene) -> Outcome:
        outcome = act(scene)
        return replace(outcome, output=f"{outcome.output}\ncounted {len(re.findall(pattern, outcome.output)):,}.")

    return counted


def of_process(pid: int, work: Callable[[], str]) -> Outcome:
    """What `work` costs a Shelf that keeps running. The peak is that of the largest of it and its children."""
    def state() -> list[str]:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()

    def ticks() -> int:
        return sum(map(int, state()[11:15]))

    def read(path: Path) -> str:
        try:
            return path.read_text()
        except OSError:  # Its thread or process has ended.
            return ""

    spent, start = ticks(), time.perf_counter()
    output = work()
    seconds = time.perf_counter() - start
    children = " ".join(map(read, Path(f"/proc/{pid}/task").glob("*/children"))).split()
    statuses = "".join(read(Path(f"/proc/{process}/status")) for process in [pid, *children])
    largest = max(map(int, re.findall(r"VmHWM:\s*(\d+)", statuses)), default=0)
    status = 255 if state()[0] == "Z" else 0
    return Outcome(output, seconds, (ticks() - spent) / os.sysconf("SC_CLK_TCK"), largest / 1024, status)
