"""Requests to `serve`: docs/server.md, docs/api.md and docs/sync.md."""

import hashlib
import json
import socket
from contextlib import ExitStack, suppress
from typing import Callable

from ..server import BASIC, PASSWORD, free_port, serving
from .content import GB, MB, Content, Hole, filling, nested, png, times, whole, zipped
from .formats import PARAGRAPH, epub, pdf
from .media import in_fb2
from .trial import Act, Outcome, Scene, Trial, of_process, running, within

HEADERS: str = (
    f"Host: 127.0.0.1\r\nConnection: close\r\nAuthorization: {BASIC}\r\nContent-Type: application/json\r\n"
    f"x-auth-user: me\r\nx-auth-key: {hashlib.md5(PASSWORD.encode()).hexdigest()}\r\n"
)
BOOK: tuple[str, Content] = ("book.epub", epub(filling(MB // 4, PARAGRAPH)))
RECORD: dict[str, object] = {"document": "a", "progress": "1", "percentage": 0.5, "device": "a", "device_id": "a"}


def exchange(port: int, request: bytes) -> str:
    """The server may answer and hang up before the request is whole."""
    answer = bytearray()
    with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
        with suppress(ConnectionError):
            connection.sendall(request)
        with suppress(ConnectionError, TimeoutError):
            while more := connection.recv(1 << 16):
                answer += more
    return answer.decode(errors="replace")


def served(work: Callable[[int], str], book: tuple[str, Content] = BOOK) -> Act:
    def act(scene: Scene) -> Outcome:
        scene.prepare(f"import {scene.write(*book).name}")
        scene.bench.environment["SHELF_SERVE_PASSWORD"] = PASSWORD
        port = free_port()
        with serving(scene.bench, scene.bench.shelf(scene.library, "serve", "--port", str(port)), port) as server:
            return of_process(server.process.pid, lambda: work(port))

    return act


def request(line: Content, body: Content = "", headers: Content = "") -> bytes:
    """`headers` stands in place of the body's length."""
    data = whole(body)
    return whole([line, " HTTP/1.1\r\n", HEADERS, headers or f"Content-Length: {len(data)}\r\n", "\r\n", data])


def asking(line: Content, body: Content = "", headers: Content = "", book: tuple[str, Content] = BOOK) -> Act:
    return served(lambda port: exchange(port, request(line, body, headers)), book)


def past_idle_connections(port: int) -> str:
    with ExitStack() as stack:
        idle = [stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=5)) for _ in range(300)]
        answer = exchange(port, request("GET /api/holdings"))
        closed = 0
        for connection in idle:
            connection.setblocking(False)
            with suppress(BlockingIOError):
                closed += connection.recv(1) == b""
    return f"{answer} and {len(idle) - closed} stay open"


def highlight(last_page: int) -> str:
    return json.dumps({"stretches": [{"from": {"page": 1, "offset": 0}, "to": {"page": last_page, "offset": 5}}]})


TRIALS: list[Trial] = [
    Trial("serve: an address of 32 KB", "^HTTP/1.1 414", asking(["GET /", times(MB, "a")])),
    Trial("serve: headers of 32 KB", "^HTTP/1.1 431", asking("GET /", headers=times(100_000, "X-Salt: a\r\n"))),
    Trial("serve: a body of 1 MB", "^HTTP/1.1 413.*1 MB", asking("POST /api/songs", times(MB + 1, " "))),
    Trial("serve: a body of 1 MB in chunks", "^(HTTP/1.1 413|$)", asking(
        "POST /api/songs", times(2000, ["10000\r\n", times(1 << 16, " "), "\r\n"]), "Transfer-Encoding: chunked\r\n")),
    Trial("serve: JSON of 64 levels", "^HTTP/1.1 400.*not a JSON object",
          asking("POST /api/songs", nested(500_000, "[", "", "]"))),
    Trial("serve: an upload of 2 GB", "^HTTP/1.1 413.*2 GB",
          asking("POST /api/books?name=a.pdf", headers=f"Content-Length: {2 * GB + 1}\r\n")),
    Trial("serve: 256 connections", r"^HTTP/1.1 200.* 25[56] stay open", served(past_idle_connections)),
    Trial("serve: a query of 1,000 terms", "more than 1,000 terms", asking(["GET /api/search?q=", times(9000, "a+")])),
    Trial("serve: 1,000 entries at once", "^HTTP/1.1 400.*1,?000", asking("GET /api/books?limit=1001")),
    Trial("serve: a search's offset of 100,000", "^HTTP/1.1 400.*100,?000",
          asking("GET /api/search?q=tide&offset=100001")),
    Trial("serve: 20 pages at once", "^HTTP/1.1 400.*20", asking("GET /api/books/1/pages/1?limit=21")),
    Trial("serve: a page 3,200 pixels wide", "^HTTP/1.1 400.*3,?200",
          asking("GET /api/books/1/pages/1/image?width=3201", book=("book.pdf", pdf()))),
    Trial("serve: a highlight of 100 pages", "more than 100 pages",
          asking("POST /api/books/1/highlights", highlight(101))),
    Trial("serve: a highlight of 50,000 characters", "50,000 characters",
          asking("POST /api/books/1/highlights", highlight(99))),
    Trial("serve: a picture of 32 MB in an FB2", "larger than 32 MB",
          asking("GET /api/books/1/pages/1/pictures/0", book=("book.fb2", in_fb2(33 * MB)))),
    within("serve: a comic's cover of 64 megapixels", "^HTTP/1.1 200",
           asking("GET /api/items/1/cover", book=("book.cbz", zipped({"1.png": png(7900, 7900)})))),
    Trial("serve: a certificate of 1 MB", "larger than 1 MB",
          running("serve --port 0 --certificate a.pem --key a.pem", files={"a.pem": Hole(GB)})),
    Trial("sync: progress of 2,000 bytes", "too long",
          asking("PUT /kosync/syncs/progress", json.dumps(RECORD | {"progress": "a" * 2001}))),
    Trial("sync: a field of 200 bytes", "too long",
          asking("PUT /kosync/syncs/progress", json.dumps(RECORD | {"device": "a" * 201}))),
]
