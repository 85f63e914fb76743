"""How closely listeners follow a DJ, and how quickly a skip reaches a crowd. All on loopback, with no sound card."""

import hashlib
import json
import resource
import selectors
import socket
import statistics
import subprocess
import time
import wave
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from .common import Bench, check

ROOM: str = "bench"
CROWD: int = 1000
KEY: str = hashlib.sha256(ROOM.encode()).hexdigest()[:24]


class Member:
    """A real Shelf that takes commands on a pipe."""

    def __init__(self, bench: Bench, name: str) -> None:
        self.process: subprocess.Popen[str] = subprocess.Popen(
            bench.shelf(bench.fresh(name), "--json"), env=bench.environment, text=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
        )

    def send(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def answer(self) -> Any:
        assert self.process.stdout is not None
        answer = json.loads(self.process.stdout.readline())
        check("error" not in answer, f"a room command works: {answer}")
        return answer

    def ask(self, line: str) -> Any:
        self.send(line)
        return self.answer()

    def started_at(self) -> float | None:
        """When the track began by this player, on the benchmark's own clock."""
        before = time.monotonic()
        position = self.ask("now")["position"]
        return None if position is None else (before + time.monotonic()) / 2 - position


def packet(kind: int, *strings: str, middle: bytes = b"", start: bytes = b"") -> bytes:
    """MQTT 3.1.1: `start`, then strings with their lengths, then `middle`."""
    body = start + b"".join(len(text).to_bytes(2, "big") + text.encode() for text in strings) + middle
    length = bytes([len(body)]) if len(body) < 128 else bytes([len(body) % 128 | 128, len(body) // 128])
    return bytes([kind]) + length + body


class Crowd:
    """Listeners without players: each has its own connection, follows the state, and says that it is there."""

    def __init__(self, port: int) -> None:
        self.selector: selectors.BaseSelector = selectors.DefaultSelector()
        self.sockets: list[socket.socket] = []
        self.spoken: int = 0
        for number in range(CROWD):
            connection = socket.create_connection(("127.0.0.1", port))
            connection.sendall(packet(0x10, f"crowd{number}", start=b"\0\4MQTT\4\2\0\0"))
            connection.recv(4)
            topics = (f"shelf/rooms/{KEY}", f"shelf/room/{KEY}/clock/crowd{number}")
            connection.sendall(b"".join(packet(0x82, topic, start=b"\0\1", middle=b"\0") for topic in topics))
            self.selector.register(connection, selectors.EVENT_READ)
            self.sockets.append(connection)
        self.started: float = time.monotonic()

    def wait_for(self, text: bytes) -> float:
        """Return the seconds until every listener has received `text`."""
        start, tails = time.monotonic(), {connection: b"" for connection in self.sockets}
        while tails:
            check(time.monotonic() - start < 30, f"every listener receives {text!r}")
            self.speak()
            for key, _ in self.selector.select(0.005):
                connection: Any = key.fileobj
                data = tails.get(connection, b"") + connection.recv(1 << 16)
                if text in data:
                    tails.pop(connection, None)
                elif connection in tails:
                    tails[connection] = data[-len(text):]
        return time.monotonic() - start

    def speak(self) -> None:
        """Each once in two seconds, as real listeners do."""
        while self.spoken < (time.monotonic() - self.started) * CROWD / 2:
            number = self.spoken % CROWD
            presence = json.dumps({"v": 1, "nickname": f"crowd{number}", "sent": time.monotonic()}).encode()
            self.sockets[number].sendall(packet(0x30, f"shelf/room/{KEY}/listener/crowd{number}", middle=presence))
            self.spoken += 1


def write_tracks(folder: Path) -> None:
    for number in range(8):
        with wave.open(str(folder / f"track {number}.wav"), "wb") as file:
            file.setparams((1, 2, 22050, 0, "NONE", ""))
            file.writeframes(bytes([number, 0]) * 22050 * 120)


def run(bench: Bench) -> None:
    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard_limit, 4 * CROWD), hard_limit))
    write_tracks(tracks := bench.fresh("tracks"))
    dj, *listeners = members = [Member(bench, name) for name in ("dj", "first", "second")]
    try:
        address = dj.ask(f"dj start {ROOM}")["address"]
        dj.ask(f'dj add "{tracks}"')
        for listener in listeners:
            listener.ask(f"join {address}")
        gaps: list[float] = []
        end = time.monotonic() + 60
        while time.monotonic() < end:
            lead, *others = (member.started_at() for member in members)
            gaps += [abs(other - lead) * 1000 for other in others if other is not None and lead is not None]
            time.sleep(0.2)
        check(len(gaps) > 400, "both listeners play for most of the minute")
        worst = statistics.quantiles(gaps, n=20)[-1]
        print(f"\nTwo listeners from the DJ over a minute: median {statistics.median(gaps):.0f} ms, 95th percentile {worst:.0f} ms")
        bench.require(worst < 200, "listeners in step")

        crowd = Crowd(urlsplit(address).port or 0)
        crowd.wait_for(f'"listeners":{CROWD + 2}'.encode())
        skips: list[float] = []
        for number in range(2, 7):
            dj.send("dj next")
            skips.append(crowd.wait_for(f'"number":{number},'.encode()))
            dj.answer()
        print(f"A skip reaches {CROWD:,} listeners: median {statistics.median(skips) * 1000:.0f} ms, slowest of 5 {max(skips) * 1000:.0f} ms")
        bench.require(max(skips) < 1, "skip")
    finally:
        for member in members:
            member.process.communicate()
