"""Highlights from devices: docs/devices.md."""

import base64
import json

from .content import MB, Content, Hole, nested, numbered, times, zipped
from .formats import PARAGRAPH, epub_files, xhtml
from .trial import Trial, importing, within

HEADING: str = "Tides (Ana Vell)\n- Your Highlight on Location 1№ | Added on Monday, 3 March 2014 10:00:00\n\n"
END: str = "\n==========\n"
SIDECAR: str = "Tides.sdr/metadata.epub.lua"
LUA: str = 'return {["doc_pages"] = 9, ["doc_props"] = {title = "Tides", authors = "Ana Vell"}, ["annotations"] = {\n'
CALIBRE: str = '{"type": "calibre_annotation_collection", "annotations": ['
OPF: str = '<package xmlns="http://www.idpf.org/2007/opf"><metadata><meta name="calibre:annotation" content="{}"/>'
BASE64: str = "encoding=json+base64:\n"


def clippings(count: int) -> Content:
    return numbered(count, f"{HEADING}Passage №.{END}")


def with_bookmarks(content: Content) -> Content:
    return zipped(epub_files(xhtml(times(2000, PARAGRAPH))) | {"META-INF/calibre_bookmarks.txt": [BASE64, content]})


def bookmarks(count: int) -> Content:
    marks = [
        {"type": "bookmark", "title": f"Mark {number}", "pos": f"epubcfi(/2/2/2/{2 * number + 2}/1:0)",
         "pos_type": "epubcfi", "timestamp": "2024-03-01T10:00:00Z"} for number in range(count)
    ]
    return base64.b64encode(json.dumps(marks).encode())


STARTS: dict[str, Content] = {
    "clippings.txt": clippings(1000),
    SIDECAR: [LUA, times(70_000, " ")],
    "calibre.json": [CALIBRE, times(5000, '{"type": "highlight"},')],
    "metadata.opf": [OPF, times(70_000, " ")],
    "calibre_bookmarks.txt": [BASE64, times(70_000, "A")],
}

TRIALS: list[Trial] = [
    *(Trial(f"{name.rpartition('/')[2]}: 64 MB", "larger than 64 MB", importing(name, start, Hole(64 * MB)))
      for name, start in STARTS.items()),
    Trial("Clippings: 200,000 entries", "more than 200,000 entries", importing("clippings.txt", clippings(200_001))),
    within("Clippings: 200,000 entries", "Added 200,000 highlights", importing("clippings.txt", clippings(200_000))),
    Trial("Clippings: 500,000 lines in one", "more than 500,000 lines",
          importing("clippings.txt", clippings(1), numbered(1, HEADING), times(20_000_000, "a\n"), END)),
    Trial("Clippings: a passage of 50,000 characters", "50,000 characters",
          importing("clippings.txt", clippings(1), numbered(1, HEADING), times(MB, "la "), END)),
    Trial("calibre's highlights: 200,000 entries", "more than 200,000 entries", importing(
        "calibre.json", CALIBRE, numbered(200_001, '{"type":"highlight","uuid":"u№","highlighted_text":"Salt №"},'),
        "{}]}")),
    Trial("calibre's bookmarks: 8 MB in an EPUB", "larger than 8 MB",
          importing("book.epub", with_bookmarks(times(9 * MB, "A")))),
    Trial("calibre's bookmarks: 500 looked up", "Added 2,000 bookmarks",
          importing("book.epub", with_bookmarks(bookmarks(2000)))),
    Trial("Sidecar: 64 levels", "more than 64 deep", importing(SIDECAR, LUA, nested(MB, "{", "", "}"), "}}")),
    Trial("Sidecar: 2 million values", "more than 2,000,000 values",
          importing(SIDECAR, LUA, times(2_000_001, "1,"), "}}")),
    within("Sidecar: 2 million values", "Added 1 highlight", importing(
        SIDECAR, LUA, '{text = "Salt.", pos0 = "/body/p.0", pos1 = "/body/p.5", drawer = "lighten"}}, a = {',
        times(1_999_000, "{},"), "}}")),
    Trial("Sidecar: 20 faults", r"Nothing added\. 21 problems", importing(SIDECAR, LUA, times(MB, "[1] = ?,\n"), "}}")),
]
