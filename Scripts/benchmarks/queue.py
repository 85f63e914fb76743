"""How soon a queue of 100,000 songs sounds, and how quickly it is listed and steered. With no sound card."""

import json
import os
import statistics
import subprocess
import time
import wave
from pathlib import Path

from .common import Bench, check, duration
from .rooms import Member

SONGS: int = 100_000
LONGEST_START: float = 0.5
LONGEST_COMMAND: float = 1.0


def stock(bench: Bench, library: Path) -> None:
    """Each song has a path of its own, and all are links to one file."""
    folder = bench.fresh("queue-music")
    with wave.open(str(folder / "sound.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(b"\x80" * 8000 * 600)
    items = []
    for number in range(SONGS):
        path = folder / f"{number}.wav"
        os.symlink("sound.wav", path)
        items.append({
            "kind": "song", "title": f"Song {number * 7919 % SONGS}", "artist": f"Band {number // 50}",
            "path": str(path), "duration": 600,
            "details": {"album": f"Album {number // 10}", "track": str(number % 10 + 1)},
        })
    archive = folder / "songs.json"
    archive.write_text(json.dumps({"format": "shelf", "version": 1, "items": items}))
    check(bench.ask(library, "import", archive)["added"] == SONGS, "every song is imported")


def time_to_sound(bench: Bench, library: Path, line: str) -> float:
    """From the start of a new process, which must start mpv too, until mpv says that it plays."""
    start = time.perf_counter()
    with subprocess.Popen(
        bench.shelf(library, "--json"), env=bench.environment, text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as shell:
        assert shell.stdout is not None
        while True:
            print(line, file=shell.stdin, flush=True)
            now = json.loads(shell.stdout.readline())
            check(now.get("item") is not None, f"a song is on: {now}")
            if now["state"] == "playing":
                return time.perf_counter() - start
            line = "now"
            time.sleep(0.005)


def run(bench: Bench) -> None:
    player = Member(bench, "queue-library")
    library = bench.folder / "queue-library"
    stock(bench, library)
    print(f"\n{'A queue of 100,000 songs':<44}{'Shelf':>10}{'target':>10}")

    def row(work: str, times: list[float], target: float) -> None:
        print(f"{work:<44}{duration(statistics.median(times)):>10}{duration(target):>10}", flush=True)
        bench.require(statistics.median(times) < target, work)

    for line in ["play kind:song --all", "play kind:song --all --shuffle", "resume"]:
        row(f"{line}, to sound", [time_to_sound(bench, library, line) for _ in range(5)], LONGEST_START)
    player.ask("resume")
    for line in ["skip", "queue", "queue add 1 --next", "shuffle", "queue --json"]:
        runs = [bench.run(bench.shelf(library, *line.split())) for _ in range(5)]
        row(line, [each.seconds for each in runs], LONGEST_COMMAND)
    queue = json.loads(runs[-1].output)["queue"]
    check(len(queue) == SONGS + 5 and queue[5]["current"], "the queue is whole, and five songs were skipped")
    player.process.communicate()
