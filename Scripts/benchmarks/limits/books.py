"""Books that Shelf cuts into pages: docs/books.md."""

from typing import Callable

from .content import GB, KB, MB, Content, Hole, filling, nested, numbered, png, times, whole, zipped
from .formats import PARAGRAPH, epub, epub_files, fb2, mobi, pdf, xhtml
from .trial import Trial, counting, importing, within

TOO_MUCH: Content = filling(129 * MB, PARAGRAPH)
NEARLY: Content = filling(127 * MB, PARAGRAPH)
PROSE: str = "The tide comes in over the salt pans. " * 12 + "\n\n"
ADDED: str = r"Added 1 book\. Indexed"
SHORT: str = "<p>The tide comes in over the <i>salt</i> pans at Low Quay.</p>\n"
LINK: str = '<li><a href="0.xhtml">Entry №</a>'
# Each format that holds HTML, and a file of it around some.
HOLDERS: dict[str, Callable[..., Content]] = {"epub": epub, "html": xhtml, "mobi": mobi}
WITH_FB2: dict[str, Callable[..., Content]] = HOLDERS | {"fb2": fb2}
# The name of a limit on HTML, its words, and what is past it.
MARKUP: list[tuple[str, str, Content]] = [
    ("1,000 levels", "more than 1,000 levels", nested(500_000, "<div>", "Deep.", "</div>")),
    ("a tag of 4 MB", "larger than 4 MB", ["<p", numbered(200, f' a№="{"a" * 40_000}"'), ">Salt.</p>"]),
    ("256 attributes", "more than 256 attributes", ["<p", numbered(300_000, ' a№=""'), ">Salt.</p>"]),
    ("10,000 names", "more than 10,000 different names", numbered(200_000, '<p a№="">Salt.</p>')),
]


def crowded(files: dict[str, Content]) -> Content:
    return lambda: zipped(files | {f"{number}.png": "" for number in range(50_000)})


def navigation(kind: str, *entries: Content) -> Content:
    return zipped(epub_files(navigation=[f'<nav epub:type="{kind}"><ol>', entries, "</ol></nav>"]))


def described(*metadata: Content) -> Content:
    return zipped(epub_files(metadata=[metadata, "<dc:title>Tides</dc:title>"]))


def with_entities(declarations: Content, text: Content) -> Content:
    return zipped(epub_files(xhtml(text, prologue=["<!DOCTYPE html [", declarations, "]>"])))


STARTS: dict[str, Content] = {"pdf": pdf(), "epub": epub(), "djvu": b"AT&TFORM\0\0\0\4DJVU", "cbz": zipped({"1": ""})}

TRIALS: list[Trial] = [
    *(Trial(f"{kind}: 2 GB", "larger than 2 GB", importing(f"book.{kind}", start, Hole(2 * GB)))
      for kind, start in STARTS.items()),
    Trial("mobi: 512 MB", "larger than 512 MB", importing("book.mobi", mobi(PARAGRAPH), Hole(512 * MB))),
    within("mobi: 512 MB", ADDED, importing("book.mobi", mobi(PARAGRAPH, pictures=[[png(9, 9), Hole(MB)]] * 510))),
    Trial("mobi: 256 MB if it is cut short", "larger than 256 MB", importing(
        "book.mobi", lambda: whole(mobi(PARAGRAPH, pictures=[Hole(MB)] * 260))[:257 * MB])),
    Trial("epub: 50,000 files", "more than 50,000 files", importing("book.epub", crowded(epub_files()))),
    Trial("cbz: 50,000 files", "more than 50,000 files", importing("book.cbz", crowded({"a.png": ""}))),
    Trial("fbz: 50,000 files", "more than 50,000 files", importing("book.fbz", crowded({"a.fb2": fb2(PARAGRAPH)}))),
    within("epub: 50,000 files", ADDED, importing("book.epub", lambda: zipped(epub_files(chapters=49_990)))),
    Trial("epub: 512 MB in a damaged archive", "larger than 512 MB", importing("book.epub", zipped(
        epub_files() | {f"{number}.png": Hole(30 * MB) for number in range(18)}, has_directory=False))),
    Trial("epub: 128 MB of text", "larger than 128 MB", importing("book.epub", epub(TOO_MUCH))),
    Trial("epub: 128 MB of text in 130 chapters", "larger than 128 MB",
          importing("book.epub", zipped(epub_files(xhtml(filling(MB, PARAGRAPH)), chapters=130)))),
    Trial("mobi: 128 MB of text", "larger than 128 MB", importing("book.mobi", mobi(TOO_MUCH))),
    Trial("fb2: 128 MB of text", "larger than 128 MB", importing("book.fb2", fb2(TOO_MUCH))),
    Trial("fbz: 128 MB of text", "larger than 128 MB", importing("book.fbz", zipped({"a.fb2": fb2(TOO_MUCH)}))),
    *(Trial(f"{kind}: 128 MB of text", "larger than 128 MB", importing(f"book.{kind}", TOO_MUCH))
      for kind in ("txt", "md", "html")),
    *(within(f"{kind}: 128 MB of text", ADDED, importing(f"book.{kind}", content)) for kind, content in {
        "epub": epub(NEARLY), "mobi": mobi(NEARLY), "fb2": fb2(NEARLY), "html": xhtml(NEARLY),
        "txt": filling(127 * MB, PROSE), "md": filling(125 * MB, PROSE),
    }.items()),
    within("epub: 128 MB in one paragraph", ADDED,
           importing("book.epub", epub("<p>", filling(127 * MB, PROSE), "</p>"))),
    *(Trial(f"{kind}: 2,000,000 paragraphs", "more than 2,000,000 paragraphs",
            importing(f"book.{kind}", holder(times(2_000_001, "<p>Salt.</p>")))) for kind, holder in WITH_FB2.items()),
    *(within(f"{kind}: 2,000,000 paragraphs", ADDED, importing(f"book.{kind}", holder(times(1_999_000, SHORT))))
      for kind, holder in WITH_FB2.items()),
    Trial("epub: 128 MB in tiny paragraphs", "more than 2,000,000 paragraphs",
          importing("book.epub", epub(filling(127 * MB, "<p>Salt.</p>")))),
    Trial("epub: 12,000,000 tags", "more than 12,000,000 tags",
          importing("book.epub", epub(times(6_000_001, "<i>a</i>")))),
    within("epub: a data: picture of 32 MB", ADDED,
           importing("book.epub", epub('<img src="data:image/png;base64,', times(42 * MB, "A"), '"/>'))),
    *(Trial(f"{kind}: {name}", f"^(?=.*{words}).*{ADDED}", importing(f"book.{kind}", holder(PARAGRAPH, content)))
      for name, words, content in MARKUP for kind, holder in HOLDERS.items()),
    *(within(f"{kind}: 1,000 levels", "Deep", importing(
        f"book.{kind}", holder(nested(990, "<blockquote>", "Deep.", "</blockquote>")), then="read 1 1"))
      for kind, holder in HOLDERS.items()),
    Trial("md: deep quotations", "more than 1,000 levels",
          importing("book.md", "Before.\n\n", times(500_000, "> "), "Deep.")),
    Trial("fb2: 200 levels", "Deep", importing(
        "book.fb2", fb2(nested(200_000, "<cite>", "<p>Deep.</p>", "</cite>")), then="read 1 1")),
    Trial("epub: 1,000,000 elements of metadata", "more than 1,000,000 elements",
          importing("book.epub", described(times(1_000_001, "<meta/>")))),
    within("epub: 1,000,000 elements of metadata", ADDED, importing("book.epub", described(times(999_000, "<meta/>")))),
    Trial("epub: an entity of 1,000 bytes", "&long;", importing(
        "book.epub", with_entities(['<!ENTITY long "', times(1000, "a"), '">'], "<p>&long;</p>"), then="read 1 1")),
    Trial("epub: 5,000 entities", "Salt &e5000;", importing(
        "book.epub", with_entities(numbered(5001, '<!ENTITY e№ "Salt">'), "<p>&e4999; &e5000;</p>"), then="read 1 1")),
    Trial("epub: 4 MB from entities", "&salt;", importing(
        "book.epub", with_entities(['<!ENTITY salt "', times(190, "salt "), '">'], times(100_000, "<p>&salt;</p>")),
        then="read 1 2300")),
    Trial("epub: 100,000 entries of the contents", "first 100,000 entries.*counted 100,000", counting(
        "Entry", importing("book.epub", navigation("toc", numbered(100_001, LINK + "</li>")), then="toc 1 --json"))),
    Trial("epub: 64 levels of the contents", r"counted 64\.", counting("Entry", importing(
        "book.epub", navigation("toc", nested(400, LINK + "<ol>", "", "</ol></li>")), then="toc 1 --json"))),
    Trial("epub: 100,000 printed pages", "Could not.*100001", importing(
        "book.epub", epub(numbered(100_002, '<p><span role="doc-pagebreak" title="№"/>Salt.</p>')),
        then="read 1 --printed 100001")),
    Trial("epub: a title of 300 characters", r"first 300.*counted (299|300)\.", counting("ж", importing(
        "book.epub", described("<dc:title>", times(MB, "ж"), "</dc:title>"), then="books --by none --json"))),
    Trial("epub: 100 authors", r"first 100 of its authors.*counted 100\.", counting(r"Vell\d", importing(
        "book.epub", described(numbered(100_000, "<dc:creator>Ana Vell№</dc:creator>")), then="authors"))),
    Trial("epub: 100 subjects", r"first 100 of its subjects.*counted 100\.", counting(r"sea\d", importing(
        "book.epub", described(numbered(100_000, "<dc:subject>sea№</dc:subject>")), then="tags"))),
    Trial("epub: a description of 20,000 characters", "first 20,000.*counted 20,000", counting("ж", importing(
        "book.epub", described("<dc:description>", times(MB, "ж"), "</dc:description>"), then="show 1 --json"))),
    Trial("epub: a detail of 500 characters", r"first 500.*counted (499|500)\.", counting("ж", importing(
        "book.epub", described("<dc:publisher>", times(MB, "ж"), "</dc:publisher>"), then="show 1 --json"))),
    Trial("txt: 3,000,000 lines", "more than 3,000,000 lines", importing("book.txt", times(3_000_001, "Salt.\n"))),
    within("txt: 3,000,000 lines", ADDED, importing("book.txt", times(2_999_999, "Salt and tin.\n"))),
    Trial("md: front matter of 64 kB", "title: Hidden", importing(
        "book.md", "---\ntitle: Hidden\n", filling(65 * KB, "key: value\n"), "---\n\nSalt.\n", then="read 1 1")),
]
