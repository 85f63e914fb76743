"""Pictures of pages whose text is known, recognised beside ocrmypdf. OCR_PAGES sets how many; the default is 10."""

import difflib
import os
import re
import subprocess
import unicodedata
import zlib
from pathlib import Path

from .common import Bench, check

MANUAL: str = "R-intro.pdf"
FIRST_PAGE: int = 8
DPI: int = 300


def run(bench: Bench) -> None:
    count = int(os.environ.get("OCR_PAGES", "10"))
    manual, folder, library = bench.corpus() / MANUAL, bench.fresh("ocr"), bench.folder / "ocr-library"
    pages = ["-f", str(FIRST_PAGE), "-l", str(FIRST_PAGE + count - 1)]
    subprocess.run(["pdftoppm", "-gray", "-r", str(DPI), *pages, manual, folder / "page"], check=True)
    scan, sidecar = folder / "scan.pdf", folder / "theirs.txt"
    scan.write_bytes(pdf_of(sorted(folder.glob("page-*.pgm"))))

    def import_afresh() -> None:
        bench.fresh(library.name)
        check(bench.ask(library, "import", scan)["scans"] == [1], "Shelf sees a scan")

    bench.heading("Scans")
    cores = str(len(os.sched_getaffinity(0)))
    bench.compare(
        f"Recognise {count} pages", bench.shelf(library, "ocr", "1"),
        ["ocrmypdf", "--jobs", cores, "--sidecar", sidecar, scan, folder / "theirs.pdf"], 2, 3, before=import_afresh,
    )
    printed = subprocess.run(["pdftotext", "-raw", *pages, manual, "-"], capture_output=True, text=True, check=True)
    truth = words(printed.stdout)
    read = bench.ask(library, "read", "1", "1-")["pages"]
    ours = wrong_words(truth, words("\n".join(f"{page.get('margins', '')}\n{page['text']}" for page in read)))
    theirs = wrong_words(truth, words(sidecar.read_text()))
    print(f"{f'Wrong words of {len(truth):,}':<34}{ours:>10}{'':>6}  {'ocrmypdf':<16}{theirs:>10}")
    check(theirs * 10 < len(truth), "ocrmypdf reads the pages")
    bench.require(ours <= theirs, "Wrong words")


def words(text: str) -> list[str]:
    """Without hyphens inside words, so that it does not matter where lines were broken."""
    joined = re.sub(r"(?<=\w)-\n?(?=\w)", "", unicodedata.normalize("NFKC", text))
    return re.findall(r"[^\W_]+", joined)


def wrong_words(truth: list[str], found: list[str]) -> int:
    """Those that are misread, missing, added or out of order."""
    changes = difflib.SequenceMatcher(None, truth, found, autojunk=False).get_opcodes()
    return sum(max(end - start, last - first) for kind, start, end, first, last in changes if kind != "equal")


def pdf_of(pictures: list[Path]) -> bytes:
    """A page for each PGM file, with no loss and no text."""
    def stream(keys: str, content: bytes) -> bytes:
        return f"<< {keys} /Length {len(content)} >>\nstream\n".encode() + content + b"\nendstream"

    kids = " ".join(f"{3 + 3 * index} 0 R" for index in range(len(pictures)))
    objects = [b"<< /Type /Catalog /Pages 2 0 R >>"]
    objects.append(f"<< /Type /Pages /Kids [{kids}] /Count {len(pictures)} >>".encode())
    for picture in pictures:
        _, size, _, pixels = picture.read_bytes().split(b"\n", 3)
        columns, rows = map(int, size.split())
        width, height, number = columns * 72 / DPI, rows * 72 / DPI, len(objects) + 1
        image = f"/Subtype /Image /Width {columns} /Height {rows} /ColorSpace /DeviceGray /BitsPerComponent 8"
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {width} {height}] /Contents {number + 1} 0 R "
            f"/Resources << /XObject << /Scan {number + 2} 0 R >> >> >>".encode(),
            stream("", f"{width} 0 0 {height} 0 0 cm /Scan Do".encode()),
            stream(f"{image} /Filter /FlateDecode", zlib.compress(pixels)),
        ]
    body, table = b"%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF\n"
    return body + (table + trailer).encode()
