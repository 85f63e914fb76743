"""How long a person waits inside the shell, from the key to the screen, at one size and at ten times that."""

import fcntl
import os
import pty
import re
import select
import statistics
import struct
import subprocess
import termios
import time
from pathlib import Path

from .common import Bench, check

PROMPT: str = "shelf> "
PAGER: str = "q to leave"
# What is measured, the keys, what shows that it is done, and the keys that lead back to the prompt.
STEPS: list[tuple[str, str, str, str]] = [
    ("books", "books\r", PAGER, "q"),
    ("books --by title", "books --by title\r", PAGER, "q"),
    ("books --by author", "books --by author\r", PAGER, "q"),
    ("books --by added", "books --by added\r", PAGER, "q"),
    ("books tag:tag042", "books tag:tag042\r", PAGER, "q"),
    ("songs", "songs\r", PAGER, "q"),
    ("songs --by artist", "songs --by artist\r", PAGER, "q"),
    ("tags", "tags\r", PAGER, "q"),
    ("artists", "artists\r", PAGER, "q"),
    ("favs", "favs\r", "No favourites", "\r"),
    ("Tab on a title", "show Wri\t", "Extensions", "\x15\r"),
    ("Tab on a tag", "books tag:tag04\t", "tag049", "\x15\r"),
]
# Whether their hits go to the pager depends on how many lines each takes.
SEARCHES: list[str] = ["search eigenvalue", "search the", "search moonlight"]


class Terminal:
    def __init__(self, bench: Bench, library: Path) -> None:
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 30, 100, 0, 0))
        self.process: subprocess.Popen[bytes] = subprocess.Popen(
            ["setsid", "--ctty", *bench.shelf(library)], stdin=slave, stdout=slave, stderr=slave,
            env=bench.environment | {"TERM": "xterm", "NO_COLOR": "1"},
        )
        os.close(slave)
        self.press("", PROMPT)

    def press(self, keys: str, awaited: str) -> float:
        """Return the seconds until `awaited` is printed."""
        return self.watch(keys, re.escape(awaited))[0]

    def watch(self, keys: str, pattern: str) -> tuple[float, str]:
        """Return the seconds until what is printed matches `pattern`, and all that was printed."""
        while keys and select.select([self.master], [], [], 0.03)[0]:
            os.read(self.master, 1 << 16)
        awaited = re.compile(pattern.encode(), re.DOTALL)
        start, seen = time.perf_counter(), b""
        os.write(self.master, keys.encode())
        while not awaited.search(seen):
            # A clock on the screen never falls silent, so the limit is for the whole wait.
            left = start + 30 - time.perf_counter()
            check(left > 0 and bool(select.select([self.master], [], [], left)[0]), f"{keys!r} shows {pattern!r}")
            seen += os.read(self.master, 1 << 16)
        return time.perf_counter() - start, seen.decode(errors="replace")

    def enter(self, line: str) -> tuple[float, str]:
        """Return the seconds until a command's first screen is whole, and that screen. Leave the pager, if any."""
        seconds, seen = self.watch(line + "\r", f"^[^\n]*\n.*({PROMPT}|{PAGER})")
        if PAGER in seen:
            self.press("q", PROMPT)
        return seconds, seen.partition("\n")[2]

    def close(self) -> float:
        """Return the peak memory in MiB."""
        peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[0]
        self.process.terminate()
        self.process.wait()
        os.close(self.master)
        return int(peak) / 1024


def copy_corpus(bench: Bench, scale: int, name: str) -> Path:
    """A comment makes each copy of a PDF different."""
    copies = bench.fresh(name)
    for pdf in bench.corpus().glob("*.pdf"):
        for copy in range(scale):
            (copies / f"{pdf.stem}-copy{copy}.pdf").write_bytes(pdf.read_bytes() + f"\n% copy {copy}\n".encode())
    return copies


def build(bench: Bench, scale: int) -> Path:
    """10,000 books, 10,000 songs and the corpus, all times `scale`."""
    library, copies = bench.fresh(f"shell-{scale}"), copy_corpus(bench, scale, "copies")
    source = bench.catalogue(10_000 * scale)
    bench.ask(library, "import", source / "calibre", source / "beets.db", copies)
    return library


def measure(bench: Bench, library: Path) -> dict[str, float]:
    terminal = Terminal(bench, library)
    figures: dict[str, float] = {}
    for name, keys, awaited, back in STEPS:
        times = []
        for _ in range(5):
            times.append(terminal.press(keys, awaited))
            terminal.press(back, PROMPT)
        figures[name] = statistics.median(times) * 1000
    for line in SEARCHES:
        runs = [terminal.enter(line) for _ in range(5)]
        check(all("@10" in screen for _, screen in runs), f"`{line}` shows ten hits")
        figures[line] = statistics.median(seconds for seconds, _ in runs) * 1000
    figures["Open a book"] = terminal.press("read fullrefman copy0 1200\r", "p. 1200 of") * 1000
    figures["Turn a page"] = statistics.median(terminal.press("]", f"p. {page} of") for page in range(1201, 1216)) * 1000
    figures["Peak memory, MiB"] = terminal.close()
    return figures


def run(bench: Bench) -> None:
    small, large = (measure(bench, build(bench, scale)) for scale in (1, 10))
    print(f"\n{'In the shell, ms':<34}{'1x':>10}{'10x':>10}{'growth':>8}")
    for name in small:
        print(f"{name:<34}{small[name]:>10.1f}{large[name]:>10.1f}{large[name] / small[name]:>7.1f}x")
        bench.require(large[name] < 100, name)
