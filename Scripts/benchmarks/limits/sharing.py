"""The queue and rooms: docs/queue.md and docs/rooms.md. The broker is a mosquitto of the trial's own, on loopback."""

import json
import socket
import time
from contextlib import contextmanager
from typing import Iterator

from ..rooms import KEY, ROOM, Member, packet
from ..server import free_port, serving
from .content import GB, KB, Content, Hole, numbered, times
from .formats import mp3
from .trial import Act, Outcome, Scene, Trial, of_process, running

SONGS: int = 5001


@contextmanager
def broker(scene: Scene) -> Iterator[socket.socket]:
    """Gives a connection to it."""
    port = free_port()
    settings = scene.write("broker.conf", f"listener {port} 127.0.0.1\nallow_anonymous true\nmax_queued_messages 0\n")
    scene.bench.environment["SHELF_BROKER"] = f"mqtt://127.0.0.1:{port}"
    with serving(scene.bench, ["mosquitto", "-c", settings], port):
        with socket.create_connection(("127.0.0.1", port)) as connection:
            connection.sendall(packet(0x10, "trial", start=b"\0\4MQTT\4\2\0\0"))
            connection.recv(4)
            yield connection


def presence(listener: int, size: int) -> bytes:
    topic = f"shelf/room/{KEY}/listener/crowd{listener}".encode()
    body = len(topic).to_bytes(2, "big") + topic + json.dumps({"v": 1, "sent": 1}).encode().ljust(size)
    length, rest = bytearray(), len(body)
    while rest:
        rest, digit = divmod(rest, 128)
        length.append(digit | (128 if rest else 0))
    return b"\x30" + length + body


def hearing(sizes: list[int], awaited: int) -> Act:
    """A DJ gets a message of each size, each from another listener, and says how many listen."""
    def act(scene: Scene) -> Outcome:
        messages = b"".join(presence(listener, size) for listener, size in enumerate(sizes))
        with broker(scene) as connection:
            dj = Member(scene.bench, str(scene.library.relative_to(scene.bench.folder)))

            def work() -> str:
                connection.sendall(messages)
                end = time.monotonic() + 7
                while dj.ask("now")["room"]["listeners"] < awaited and time.monotonic() < end:
                    time.sleep(0.05)
                time.sleep(0.2)  # for any that it should not count
                return f"{dj.ask('now')['room']['listeners']:,} listen"

            try:
                dj.ask(f"dj start {ROOM}")
                return of_process(dj.process.pid, work)
            finally:
                dj.process.communicate()

    return act


def as_dj(line: str, files: dict[str, Content]) -> Act:
    def act(scene: Scene) -> Outcome:
        with broker(scene):
            return running("< script", files=files | {"script": f"dj start {ROOM}\n{line}\n"})(scene)

    return act


def past_a_full_queue(scene: Scene) -> Outcome:
    song = '{"kind":"song","title":"Song №","artist":"Vell","duration":2,"path":"FOLDER/№.mp3"},'
    sound = scene.write("sound.mp3", mp3())
    for number in range(SONGS):
        (scene.folder / f"{number}.mp3").symlink_to(sound)
    scene.write("songs.json", [
        '{"format":"shelf","version":1,"items":[', numbered(SONGS, song.replace("FOLDER", str(scene.folder))),
        '{"kind":"book","title":"Last"}]}'])
    scene.write("script", ["import songs.json\n", times(250_000 // SONGS, "queue add kind:song --all\n")])
    scene.prepare("< script")
    return scene.measure("queue add kind:song --all")


TRIALS: list[Trial] = [
    Trial("Queue: 250,000 songs", "at most 250,000 songs", past_a_full_queue),
    Trial("Room: a name of 100 characters", "1 to 100 characters", running(f"dj start {'a' * 101}")),
    Trial("Room: a file of 64 MB", "64 MB", as_dj("dj add song.mp3", {"song.mp3": [mp3(), Hole(GB)]})),
    Trial("Room: a queue of 5,000 tracks", "at most 5,000 tracks",
          as_dj("dj add music", {f"music/{number}.mp3": "ID3" for number in range(SONGS)})),
    Trial("Room: a message of 32 kB", "^1 listen", hearing([33 * KB] * 100 + [16_000 * KB, 32 * KB], awaited=1)),
    Trial("Room: 10,000 listeners", "^10,000 listen", hearing([0] * 10_100, awaited=10_000)),
]
