"""PDFs, pictures and audio: docs/pdfs.md, docs/scans.md and docs/music.md."""

import base64

from .content import GB, MB, Content, Hole, numbered, png, times, zipped
from .formats import fb2, mp3, pdf
from .trial import Act, Trial, counting, importing, running, within

HEAVY: Content = [png(99, 99), Hole(32 * MB)]
VAST: Content = png(15_000, 15_000)
NOTE: str = "<</Type/Annot/Subtype/Text/Rect[72 700 92 720]/Contents(Note №)>>"
OUTLINES: str = "/Outlines 4 0 R"


def outline(count: int, link: str) -> Content:
    """Each entry is the `Next` or the `First` of the one before."""
    def entry(number: int) -> str:
        following = f"/{link} {number + 6} 0 R" if number + 1 < count else ""
        return f"<</Title(Entry {number})/Dest[0/Fit]{following}>>"

    return lambda: pdf(["<</First 5 0 R/Last 5 0 R>>", *map(entry, range(count))], catalogue=OUTLINES)


def annotated(count: int) -> Content:
    return pdf(page=["/Annots[", numbered(count, NOTE), "]"])


def as_cover(picture: Content) -> Act:
    return running("edit 1 --cover a.png", files={"a.png": picture, "book.pdf": pdf()}, before=["import book.pdf"])


def in_comic(picture: Content, flags: str = "") -> Act:
    return importing("book.cbz", zipped({"1.png": picture}), then=f"render 1 1 {flags} --output page.png")


def in_fb2(size: int) -> Content:
    return fb2('<image l:href="#a"/><p>Salt.</p>', after=[
        '<binary id="a" content-type="image/png">', lambda: base64.encodebytes(bytes(size)), "</binary>"])


TRIALS: list[Trial] = [
    Trial("pdf: an outline of 50,000 entries", "counted 50,000",
          counting("Entry", importing("book.pdf", outline(50_001, "Next"), then="toc 1 --json"))),
    Trial("pdf: an outline of 64 levels", r"counted 64\.",
          counting("Entry", importing("book.pdf", outline(1000, "First"), then="toc 1 --json"))),
    Trial("pdf: 2,000 annotations on a page", "only the first 2,000", importing("book.pdf", annotated(2001))),
    Trial("pdf: 12 MiB of annotations", "were not read, since it has too many", importing("book.pdf", pdf(
        [["(", times(8000, "salt "), ")"]], pages=70,
        page=["/Annots[", numbered(10, "<</Subtype/Text/Rect[72 7№0 92 7№9]/Contents 4 0 R>>"), "]"]))),
    Trial("pdf: drawing 200 megapixels", "200 megapixels", importing(
        "book.pdf", pdf(page="/MediaBox[0 0 7200 7200]"), then="render 1 1 --output page.png")),
    Trial("pdf: drawing 32,767 pixels a side", "32,767 pixels", importing(
        "book.pdf", pdf(page="/MediaBox[0 0 14400 99]"), then="render 1 1 --dpi 300 --output page.png")),
    within("pdf: drawing 200 megapixels", r"page\.png", importing(
        "book.pdf", pdf(page="/MediaBox[0 0 6700 6700]"), then="render 1 1 --output page.png")),
    Trial("Cover: 32 MB", "larger than 32 MB", as_cover(HEAVY)),
    Trial("Cover: 200 megapixels", "more than 200 megapixels", as_cover(VAST)),
    Trial("cbz: a picture of 32 MB", "larger than 32 MB", in_comic(HEAVY)),
    Trial("cbz: a picture of 64 megapixels", "64 megapixels", in_comic(png(8100, 8100))),
    Trial("cbz: drawing 64 megapixels", "64 megapixels", in_comic(png(900, 900), "--dpi 1400")),
    Trial("cbz: a ComicInfo.xml of 4 MB", "larger than 4 MB.*Added 1 book", importing(
        "book.cbz", zipped({"1.png": png(99, 99), "ComicInfo.xml": ["<ComicInfo/>", times(5 * MB, " ")]}))),
    within("cbz: a picture of 64 megapixels", r"page\.png", in_comic(png(7900, 7900))),
    within("cbz: drawing 64 megapixels", r"page\.png", in_comic(png(3950, 3950), "--dpi 300")),
    Trial("Track: lyrics of 1 MB", "^(?=.*larger than 1 MB).*Added 1 song",
          importing("song.mp3", mp3(USLT=times(MB, "la ")))),
    Trial("Track: a .txt of 1 MB beside it", "Added 1 song.*counted 0", counting("Ebb", running(
        "import music", "songs has:lyrics", files={"music/song.mp3": mp3(), "music/song.txt": ["la\n", Hole(GB)]}))),
    Trial("Track: 8 MB of tags", "larger than 8 MB", importing("song.mp3", mp3(TALB=times(9 * MB, "a")))),
    Trial("Track: 20 values of a tag", r"past the first 20.*counted 20\.", counting("Style", importing(
        "song.mp3", mp3(TCON=numbered(5000, "Style №\0")), then="show 1 --json"))),
    Trial("Track: a picture of 32 MB", "Added 1 song.*counted 0", counting("Ebb", importing(
        "song.mp3", mp3(APIC=["image/png\0\3\0", Hole(33 * MB)]), then="songs has:cover"))),
]
