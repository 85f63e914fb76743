"""`serve` with 100,000 books: OPDS beside calibre-server, and a crowd during an import. All on loopback.

SERVER_SECONDS shortens the crowd's minute, and the other runs with it.
"""

import base64
import http.client
import json
import os
import random
import re
import shutil
import socket
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator
from xml.etree import ElementTree

from .common import Bench, Command, check, duration

COUNT: int = 100_000
PAGE: int = 30
CLIENTS: int = 50
IMPORTED: int = 50_000
PAGES: int = 20
# The mean time that a client leaves between an answer and its next request, in seconds.
PAUSE: float = 0.25
# With their shares of the requests.
WORKS: dict[str, int] = {"OPDS": 4, "The web page": 4, "Changes": 1, "Page turns": 1}
PASSWORD: str = "tide and rope"
BASIC: str = "Basic " + base64.b64encode(f"bench:{PASSWORD}".encode()).decode()
ATOM: str = "{http://www.w3.org/2005/Atom}"
SECONDS: int = int(os.environ.get("SERVER_SECONDS", "60"))


@dataclass
class Server:
    process: subprocess.Popen[bytes]
    port: int

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=600)

    def titles(self, address: str) -> list[str]:
        status, body = ask(self.connect(), "GET", address)
        check(status == 200, f"{address} is answered, and not with {status}")
        return [entry.findtext(ATOM + "title", "") for entry in ElementTree.fromstring(body).iter(ATOM + "entry")]

    def rate(self, address: str) -> float:
        """Requests a second, from one client or from eight, whichever suits the server."""
        return max(self.rate_with(connections, address) for connections in (1, 8))

    def rate_with(self, connections: int, address: str) -> float:
        report = subprocess.run(
            [
                "wrk", "--threads", "1", "--connections", str(connections), "--duration", str(max(3, SECONDS // 6)),
                "--timeout", "60", "--header", f"Authorization: {BASIC}", f"http://127.0.0.1:{self.port}{address}",
            ],
            capture_output=True, text=True, check=True,
        ).stdout
        check("Non-2xx" not in report and "Socket errors" not in report, f"every request is answered: {report}")
        self.titles(address)  # What wrk has left waiting must not slow the next run.
        return float(re.findall(r"Requests/sec: *([\d.]+)", report)[0])

    def peak_mebibytes(self) -> float:
        return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[0]) / 1024


@dataclass
class Client:
    """It reads, and one request in five turns a page or changes a book that no other client changes."""

    number: int
    times: dict[str, list[float]] = field(default_factory=lambda: {work: [] for work in WORKS})
    errors: list[str] = field(default_factory=list)
    favourites: set[int] = field(default_factory=set)
    ratings: dict[int, int] = field(default_factory=dict)
    tagged: set[int] = field(default_factory=set)
    page: int = 0

    @property
    def reading(self) -> int:
        """The id of the book whose pages it turns."""
        return COUNT + 1 + self.number

    def run(self, server: Server, words: list[str], end: float) -> None:
        chance = random.Random(self.number)
        connection = server.connect()
        while time.monotonic() < end:
            time.sleep(chance.uniform(0, 2 * PAUSE))
            book = self.number + 1 + CLIENTS * chance.randrange(20)
            work = chance.choices(list(WORKS), list(WORKS.values()))[0]
            if work == "Changes":
                request = self.change(book, chance)
            elif work == "Page turns":
                self.page = chance.randint(1, PAGES)
                request = "PUT", f"/api/books/{self.reading}/place", json.dumps({"page": self.page, "offset": 0})
            else:
                request = "GET", chance.choice(self.addresses(work, book, chance.choice(words), chance)), ""
            self.times[work].append(self.timed(connection, *request))

    def addresses(self, work: str, book: int, word: str, chance: random.Random) -> list[str]:
        tag = f"tag{chance.randrange(500):03}"
        if work == "OPDS":
            newest = f"/opds/newest?page={chance.randint(1, 20)}"
            return [newest, f"/opds/search?q={word}", f"/opds/tags/books?name={tag}", "/opds/favourites"]
        return [
            "/api/home", "/api/books?limit=60", f"/api/books?limit=60&q=tag:{tag}", f"/api/search?q={word}",
            f"/api/items/{book}", f"/api/books/{self.reading}/pages/{chance.randint(1, PAGES)}",
        ]

    def change(self, book: int, chance: random.Random) -> tuple[str, str, str]:
        choice = chance.randrange(3)
        if choice == 0:
            self.favourites ^= {book}
            return "PUT", f"/api/items/{book}/favourite", json.dumps({"favourite": book in self.favourites})
        if choice == 1:
            self.ratings[book] = chance.randint(1, 5)
            return "PUT", f"/api/items/{book}/rating", json.dumps({"rating": self.ratings[book]})
        self.tagged ^= {book}
        return "PATCH", f"/api/items/{book}/tags", json.dumps({"add" if book in self.tagged else "remove": ["crowd"]})

    def timed(self, connection: http.client.HTTPConnection, method: str, address: str, body: str = "") -> float:
        start = time.perf_counter()
        try:
            status, answer = ask(connection, method, address, body)
            if status not in (200, 202):
                self.errors.append(f"{address}: {status} {answer[:200]!r}")
        except (OSError, http.client.HTTPException) as error:
            self.errors.append(f"{address}: {error!r}")
            connection.close()
        return time.perf_counter() - start


def run(bench: Bench) -> None:
    source = bench.catalogue(COUNT)
    books = json.loads((source / "books.json").read_text())
    library = bench.fresh("served")
    bench.ask(library, "import", source / "calibre")
    bench.ask(library, "import", write_books(bench.fresh("served-books")))
    bench.ask(library, "config", "serve-password", PASSWORD)
    port = free_port()
    with serving(bench, bench.shelf(library, "serve", "--port", str(port)), port) as shelf:
        beside_calibre(bench, shelf, source, books)
        words = [book["title"].split()[0] for book in books[:1000]]
        crowd(bench, shelf, library, words)


def write_books(folder: Path) -> Path:
    """One for each client to read. Their titles come after all of the catalogue's."""
    for number in range(CLIENTS):
        lines = (f"<p>Entry {line} of journal {number}: {'fair wind, ' * 30}</p>" for line in range(PAGES * 15))
        (folder / f"{number:02}.fb2").write_text(
            f"<FictionBook><description><title-info><book-title>Zzz {number}</book-title></title-info></description>"
            f"<body><section>{''.join(lines)}</section></body></FictionBook>"
        )
    return folder


def beside_calibre(bench: Bench, shelf: Server, source: Path, books: list[dict[str, str]]) -> None:
    """calibre-server asks for no password here, which is in its favour."""
    copy = shutil.copytree(source / "calibre", bench.fresh("served-calibre") / "calibre")
    port = free_port()
    command: Command = [
        "calibre-server", "--listen-on", "127.0.0.1", "--port", str(port), "--disable-use-bonjour",
        "--disable-fallback-to-detected-interface", "--max-opds-items", str(PAGE), copy,
    ]
    word, found = rare_word(books)
    by_title = "/opds/navcatalog/" + b"Otitle".hex()
    rows = [
        ("An OPDS page", "/opds/titles", by_title, sorted((book["title"] for book in books), key=str.lower)[:PAGE]),
        ("An OPDS search", f"/opds/search?q={word}", f"/opds/search/{word}", found),
    ]
    print(f"\n{'Serving 100,000 books':<34}{'Shelf':>10}{'calibre':>10}{'ratio':>9}{'target':>8}")
    with serving(bench, command, port) as calibre:
        for work, ours, theirs, expected in rows:
            check(shelf.titles(ours) == expected, f"Shelf gives the right {len(expected)} books for {ours}")
            check(sorted(calibre.titles(theirs)) == sorted(expected), f"calibre gives the same for {theirs}")
            mine, other = shelf.rate(ours), calibre.rate(theirs)
            check(other > 0, "calibre answers within the run")
            print(f"{work + ', a second':<34}{mine:>10.0f}{other:>10.1f}{mine / other:>8.1f}x{10:>7}x", flush=True)
            bench.require(mine >= 10 * other, work)
        mine, other = shelf.peak_mebibytes(), calibre.peak_mebibytes()
    print(f"{'Peak memory, MiB':<34}{mine:>10.0f}{other:>10.0f}{other / mine:>8.1f}x{5:>7}x", flush=True)
    bench.require(other >= 5 * mine, "the server's memory")


def rare_word(books: list[dict[str, str]]) -> tuple[str, list[str]]:
    """One whose books nearly fill a page, and their titles. It is inside no other word, where calibre would find it."""
    texts = [" ".join(book.values()).lower().replace(",", "") for book in books]
    counts = Counter(word for text in texts for word in set(text.split()))
    for word in sorted(word for word, count in counts.items() if PAGE - 5 <= count <= PAGE):
        if sum(word in other for other in counts) == 1:
            return word, sorted((book["title"] for book, text in zip(books, texts) if word in text), key=str.lower)
    raise LookupError("no word is in about a page of books")


def crowd(bench: Bench, server: Server, library: Path, words: list[str]) -> None:
    clients = [Client(number) for number in range(CLIENTS)]
    table, imports = bench.fresh("served-import") / "books.csv", 0
    end = time.monotonic() + SECONDS
    with ThreadPoolExecutor(CLIENTS) as pool:
        runs = [pool.submit(client.run, server, words, end) for client in clients]
        while time.monotonic() < end:
            lines = (f"Log {imports} {row},Writer {imports} {row // 5},batch{imports}\n" for row in range(IMPORTED))
            table = table.with_name(f"books-{imports}.csv")
            table.write_text("title,authors,tags\n" + "".join(lines))
            check(bench.ask(library, "import", table)["added"] == IMPORTED, "each import adds all its books")
            imports += 1
        for one in runs:
            one.result()
    errors = [error for client in clients for error in client.errors]
    check(not errors, f"no request fails: {errors[:3]}")
    stored = {item["id"] for section in bench.ask(library, "favs")["sections"] for item in section["items"]}
    check(stored == {book for client in clients for book in client.favourites}, "no favourite is lost")
    tagged = bench.ask(library, "books", "tag:crowd", "--by", "title")["sections"]
    stored = {item["id"] for section in tagged for item in section["items"]}
    check(stored == {book for client in clients for book in client.tagged}, "no tag is lost")
    for client in clients:
        for book, rating in client.ratings.items():
            check(bench.ask(library, "show", str(book))["details"]["rating"] == str(rating), "no rating is lost")
        place = json.loads(ask(server.connect(), "GET", f"/api/books/{client.reading}/place")[1])["place"]
        check((place or {}).get("page", 0) == client.page, "no place is lost")

    rows = {work: [seconds for client in clients for seconds in client.times[work]] for work in WORKS}
    everything = rows["All"] = [seconds for times in rows.values() for seconds in times]
    title = f"{CLIENTS} clients for {SECONDS} s, while {imports * IMPORTED:,} books are imported"
    print(f"\n{title}\n{'':<34}{'requests':>10}{'median':>10}{'99%':>10}{'longest':>10}{'target':>10}")
    for work, times in rows.items():
        figures = "".join(f"{duration(percentile(times, share)):>10}" for share in (0.5, 0.99, 1) if times)
        print(f"{work:<34}{len(times):>10}{figures}" + (f"{'200 ms':>10}" if work == "All" else ""), flush=True)
    print(f"{'Peak memory by now, MiB':<34}{server.peak_mebibytes():>10.0f}", flush=True)
    bench.require(percentile(everything, 0.99) < 0.2, "the 99th percentile during an import")


def percentile(times: list[float], share: float) -> float:
    return sorted(times)[min(len(times) - 1, int(len(times) * share))]


def ask(connection: http.client.HTTPConnection, method: str, address: str, body: str = "") -> tuple[int, bytes]:
    connection.request(method, address, body.encode() or None, {"Authorization": BASIC})
    answer = connection.getresponse()
    return answer.status, answer.read()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def serving(bench: Bench, command: Command, port: int) -> Iterator[Server]:
    process = subprocess.Popen(
        command, env=bench.environment, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    try:
        deadline = time.monotonic() + 300
        while not is_listening(port):
            check(process.poll() is None and time.monotonic() < deadline, f"{command[0]} starts")
            time.sleep(0.1)
        yield Server(process, port)
    finally:
        process.kill()
        process.wait()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
