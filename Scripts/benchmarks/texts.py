"""The text of the manuals as other programs give it, so that no question is made from Shelf's own answer."""

import re
import subprocess
from pathlib import Path

from .common import Bench

WORD: re.Pattern[str] = re.compile(r"[^\W_]+")


def words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def pdf_pages(bench: Bench, pdf: Path) -> list[str]:
    text = bench.folder / "pdf-texts" / f"{pdf.stem}.txt"
    if not text.exists():
        text.parent.mkdir(exist_ok=True)
        text.write_bytes(subprocess.check_output(["pdftotext", "-q", pdf, "-"]))
    return text.read_text(errors="replace").split("\f")[:-1]


def epub_text(bench: Bench, epub: Path) -> str:
    text = bench.folder / "epub-texts" / f"{epub.stem}.txt"
    if not text.exists():
        text.parent.mkdir(exist_ok=True)
        bench.run(["ebook-convert", epub, text])
    return text.read_text()
