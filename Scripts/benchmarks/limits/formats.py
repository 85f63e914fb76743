"""The least that makes a file of each format, around the part that a trial makes large."""

import sqlite3
import struct
from contextlib import closing
from typing import Sequence

from ..music import track
from .content import Content, numbered, whole, zipped

PARAGRAPH: str = "<p>" + "The tide comes in over the salt pans. " * 12 + "</p>\n"
CONTAINER: str = '<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>'


def xhtml(*body: Content, prologue: Content = "") -> Content:
    return [prologue, '<html xmlns="http://www.w3.org/1999/xhtml"><body><p>Before.</p>', body, "</body></html>"]


def epub_files(
    chapter: Content = xhtml(), chapters: int = 1, metadata: Content = "<dc:title>Tides</dc:title>",
    navigation: Content = "",
) -> dict[str, Content]:
    package = [
        '<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/" version="3.0">',
        "<metadata>", metadata, "</metadata><manifest>",
        '<item id="nav" href="nav.xhtml" properties="nav" media-type="application/xhtml+xml"/>',
        numbered(chapters, '<item id="c№" href="№.xhtml" media-type="application/xhtml+xml"/>'),
        "</manifest><spine>", numbered(chapters, '<itemref idref="c№"/>'), "</spine></package>",
    ]
    return {
        "mimetype": "application/epub+zip", "META-INF/container.xml": CONTAINER, "book.opf": package,
        "nav.xhtml": ['<html xmlns:epub="http://www.idpf.org/2007/ops"><body>', navigation, "</body></html>"],
        **{f"{number}.xhtml": chapter for number in range(chapters)},
    }


def epub(*body: Content) -> Content:
    return zipped(epub_files(xhtml(*body)))


def fb2(*body: Content, description: Content = "", after: Content = "") -> Content:
    return [
        '<FictionBook xmlns:l="http://www.w3.org/1999/xlink"><description><title-info><book-title>Tides</book-title>',
        description, "</title-info></description><body><section>", body, "</section></body>", after, "</FictionBook>",
    ]


def mobi(*body: Content, pictures: Sequence[Content] = ()) -> Content:
    """MOBI 6, with its text unpacked in records of 4 kB."""
    def make() -> Content:
        text = whole(["<html><body>", body, "</body></html>"])
        records = [text[start:start + 4096] for start in range(0, len(text), 4096)]
        header = struct.pack(">HHIHHI4s5I", 1, 0, len(text), len(records), 4096, 0, b"MOBI", 228, 2, 65001, 1, 6)
        rest = b"\xff" * 40 + struct.pack(">3I", len(records) + 1, 244, 5)
        records.insert(0, (header + rest).ljust(244, b"\0") + b"Tides\0\0\0")
        records += map(whole, pictures)
        table, offset = [], 80 + 8 * len(records)
        for number, record in enumerate(records):
            table.append(struct.pack(">II", offset, number))
            offset += len(record)
        return [b"Tides".ljust(60, b"\0"), b"BOOKMOBI", struct.pack(">8xH", len(records)), table, b"\0\0", records]

    return make


def pdf(more: Sequence[Content] = (), catalogue: str = "", page: Content = "", pages: int = 1) -> Content:
    """The objects of `more` are numbered from 4, and the pages follow them."""
    def make() -> Content:
        kids = " ".join(f"{4 + len(more) + number} 0 R" for number in range(pages))
        text = "BT/F 12 Tf 72 720 Td(The tide comes in over the salt pans.)Tj ET"
        leaf = whole(["<</Type/Page/Parent 2 0 R/Contents 3 0 R", page, ">>"])
        objects = [
            f"<</Type/Catalog/Pages 2 0 R{catalogue}>>",
            f"<</Type/Pages/Kids[{kids}]/Count {pages}/MediaBox[0 0 595 842]"
            "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
            f"<</Length {len(text)}>>stream\n{text}\nendstream", *more, *[leaf] * pages,
        ]
        body, table = bytearray(b"%PDF-1.4\n"), ["0000000000 65535 f \n"]
        for number, source in enumerate(objects, 1):
            table.append(f"{len(body):010} 00000 n \n")
            body += whole([f"{number} 0 obj\n", source, "\nendobj\n"])
        end = f"trailer<</Size {len(table)}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n"
        return [bytes(body), f"xref\n0 {len(table)}\n", table, end]

    return make


def mp3(**frames: Content) -> Content:
    fields: dict[str, Content] = {"TIT2": "Ebb", "TPE1": "Ana Vell", **frames}
    return lambda: track(1, {name: whole(content).decode("utf-8") for name, content in fields.items()})


def database(script: str, *values: Content) -> Content:
    """An SQLite file. The values are for the last statement."""
    def make() -> bytes:
        schema, _, last = script.rpartition(";")
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.executescript(schema)
            connection.execute(last, [whole(value).decode() for value in values])
            connection.commit()
            return connection.serialize()

    return make
