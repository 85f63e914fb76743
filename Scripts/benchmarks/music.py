"""Importing 10,000 tagged tracks beside `beet import -A`, and importing them again with nothing changed."""

import json
import statistics
from pathlib import Path

from .common import Bench, check, duration

TRACKS: int = 10_000
TRACKS_ON_AN_ALBUM: int = 10
ALBUMS_OF_AN_ARTIST: int = 4
FRAMES: int = 100
RATIO: float = 8
UNCHANGED: float = 0.5
REPEATS: int = 7


def seven_bit(size: int) -> bytes:
    return bytes(size >> shift & 0x7F for shift in (21, 14, 7, 0))


def track(number: int, fields: dict[str, str]) -> bytes:
    """An MP3 of silence with an ID3v2.4 tag. The spare room of each frame holds the number, so no two sound alike."""
    bodies = {name: b"\3" + (b"eng\0" if name == "USLT" else b"") + text.encode() for name, text in fields.items()}
    tag = b"".join(name.encode() + seven_bit(len(body)) + b"\0\0" + body for name, body in bodies.items())
    frame = b"\xff\xfb\x90\0" + bytes(409) + number.to_bytes(4, "big")
    return b"ID3\4\0\0" + seven_bit(len(tag)) + tag + frame * FRAMES


def write_tracks(folder: Path) -> None:
    for number in range(TRACKS):
        album, place = divmod(number, TRACKS_ON_AN_ALBUM)
        artist = f"Harbour Band {album // ALBUMS_OF_AN_ARTIST}"
        fields = {
            "TIT2": f"Shanty {number}", "TPE1": artist, "TPE2": artist, "TALB": f"Low Water {album}",
            "TRCK": f"{place + 1}/{TRACKS_ON_AN_ALBUM}", "TDRC": str(1960 + album % 60), "TCON": "Folk",
        }
        if number % 3 == 0:
            fields["USLT"] = "\n".join(f"The tide came late on day {number}, in verse {verse}" for verse in range(20))
        path = folder / artist / fields["TALB"] / f"{place + 1:02} {fields['TIT2']}.mp3"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(track(number, fields))


def run(bench: Bench) -> None:
    music, library, peer = (bench.fresh(name) for name in ("music", "music-library", "music-beets"))
    write_tracks(music)
    ours = bench.shelf(library, "--json", "import", music)
    beet: list[str | Path] = ["beet", "-l", peer / "library.db", "-d", music]
    bench.heading("Music")

    def afresh() -> None:
        bench.fresh(library.name)
        bench.fresh(peer.name)

    # beets too leaves the files where they are, and writes nothing to them.
    reply, _ = bench.compare(
        f"import {TRACKS:,} tracks", ours, [*beet, "import", "-A", "-C", "-W", music], RATIO, 1, afresh
    )
    check(json.loads(reply)["added"] == TRACKS, f"Shelf adds {TRACKS:,} songs")
    check(len(bench.run([*beet, "ls"]).output.splitlines()) == TRACKS, f"beets adds {TRACKS:,} tracks")
    check(len(bench.ask(library, "albums")["albums"]) == TRACKS // TRACKS_ON_AN_ALBUM, "each album is listed once")
    runs = [bench.run(ours) for _ in range(REPEATS)]
    check(json.loads(runs[-1].output)["unchanged"] == TRACKS, f"{TRACKS:,} songs are unchanged")
    again = statistics.median(each.seconds for each in runs)
    print(f"{'again, nothing changed':<34}{duration(again):>10}  target {duration(UNCHANGED)}")
    bench.require(again < UNCHANGED, "import unchanged tracks")
