"""Feeds, tables, playlists, lyrics and bibliographies: docs/formats.md and docs/citations.md."""

from .content import GB, MB, Content, Hole, filling, nested, numbered, times
from .formats import database
from .trial import Trial, counting, importing, running, within

STATION: str = "#EXTINF:-1,Station №\nhttp://radio.example/№\n"
TABLE: str = "title,author\n"
FEED: str = '[{"title":"Tides","authors":"Ana Vell"'
EXPORT: str = '{"format":"shelf","version":1,"items":['
CSL: str = '[{"id":"a","type":"book","title":"Tides","author":[{"family":"Vell"}],"issued":{"date-parts":[[1999]]}'
XSPF: str = '<playlist xmlns="http://xspf.org/ns/0/"><trackList>'
XSPF_END: str = "</trackList></playlist>"
TRACK: str = "<track><location>http://radio.example/№</location></track>"
ENTRY: str = "@book{a, title={Tides}"
SONG: str = "[ti:Ebb]\n[ar:Ana Vell]\n"
LINE: Content = times(4 * MB + 1, "a")
TAGS: str = ",".join(f"t{number}" for number in range(1000))
# How a file of each format begins, one of its entries, and how it ends.
FORMATS: dict[str, tuple[str, str, str]] = {
    "list.m3u": ("#EXTM3U\n", STATION, ""),
    "list.pls": ("[playlist]\n", "File1№=http://radio.example/№\n", ""),
    "list.xspf": (XSPF, TRACK, XSPF_END),
    "pyradio.csv": ("", "Station №,http://radio.example/№\n", ""),
    "table.csv": (TABLE, "Book №,Ana Vell\n", ""),
    "feed.json": ("[", '{"title":"Book №","authors":"Ana Vell"},', '{"title":"Last"}]'),
    "export.json": (EXPORT, '{"kind":"book","title":"Book №"},', '{"kind":"book","title":"Last"}]}'),
    "works.csljson": (CSL + "}", ',{"id":"k№","type":"book","title":"Book №"}', "]"),
    "works.bib": ("", "@book{k№, title={Book №}}\n", ""),
}


def entries(name: str, count: int) -> Content:
    start, entry, end = FORMATS[name]
    return [start, numbered(count, entry), end]


def xspf(*inside: Content) -> Content:
    return [XSPF, numbered(1, TRACK), inside, XSPF_END]


def chain(count: int) -> Content:
    """The first inherits from `count` others, and only the last has a publisher."""
    links = [f"@xdata{{x{number}, xdata={{x{number + 1}}}}}\n" for number in range(1, count)]
    return [ENTRY, ", xdata={x1}}\n", links, f"@xdata{{x{count}, publisher={{Far Press}}}}\n"]


TRIALS: list[Trial] = [
    *(Trial(f"{name}: 256 MB", "larger than 256 MB", importing(name, entries(name, 5000), Hole(256 * MB)))
      for name in FORMATS),
    *(Trial(f"{name}: 500,000 entries", "more than 500,000 entries", importing(name, entries(name, 500_001)))
      for name in FORMATS),
    Trial("Playlist of tracks: 500,000 entries", "more than 500,000 entries",
          importing("list.m3u", "#EXTM3U\n", numbered(500_001, "music/№.mp3\n"))),
    within("table.csv: 500,000 entries", "Added 500,000 books", importing("table.csv", entries("table.csv", 500_000))),
    within("feed.json: 256 MB", "Added 25,001 books", importing(
        "feed.json", "[", numbered(25_000, f'{{"title":"Book №","description":"{"salt " * 2100}"}},'), FEED[1:], "}]")),
    Trial("List: 64 MB if not UTF-8", "larger than 64 MB",
          importing("table.csv", TABLE, filling(65 * MB, b"Caf\xe9 au lait,Ana Vell\n"))),
    Trial("List: lines of 8 MB if not UTF-8", "larger than 8 MB",
          importing("table.csv", TABLE, filling(9 * MB, b"Caf\xe9 au lait "), ",Ana Vell\n")),
    Trial("List: 5 million tags", "more than 5,000,000 tags",
          importing("table.csv", "title,author,tags\n", numbered(5001, f'Book №,Ana Vell,"{TAGS}"\n'))),
    Trial("List: 1,000 problems", "more than 1,000 problems.*Added 1 station",
          importing("list.m3u", "#EXTM3U\n", numbered(400_000, "gopher://radio.example/№\n"), numbered(1, STATION))),
    Trial("M3U: a line of 4 MB", "larger than 4 MB", importing("list.m3u", entries("list.m3u", 1), "#", LINE)),
    Trial("PLS: a line of 4 MB", "larger than 4 MB", importing("list.pls", entries("list.pls", 1), "Title1=", LINE)),
    Trial("Table: a row of 4 MB", "larger than 4 MB", importing("table.csv", entries("table.csv", 1), LINE, ",Bo\n")),
    Trial("Table: 1,000 columns", "more than 1,000 columns",
          importing("table.csv", "title,author", numbered(999, ",c№"), "\nTides,Ana Vell\n")),
    Trial("Table: 20 rows above the header", "lacks the columns",
          importing("table.csv", numbered(21, "Remark №\n"), entries("table.csv", 1))),
    Trial("Table: lyrics of 1 MB", "larger than 1 MB",
          importing("table.csv", "title,artist,lyrics\nEbb,Ana Vell,", times(MB, "la "), "\n")),
    Trial("Item: a title of 2,000 characters", "longer than 2,000 characters",
          importing("table.csv", TABLE, times(3 * MB, "a"), ",Ana Vell\n")),
    Trial("Item: a name of 2,000 characters", "longer than 2,000 characters",
          importing("table.csv", TABLE, "Tides,", times(3 * MB, "a"), "\n")),
    Trial("Item: a tag of 2,000 characters", "longer than 2,000 characters",
          importing("feed.json", FEED, ',"tags":"', times(3 * MB, "a"), '"}]')),
    Trial("Item: 1,000 tags", "more than 1,000 tags",
          importing("feed.json", FEED, ',"tags":"', numbered(400_000, "t№,"), '"}]')),
    Trial("Item: 1,000 authors", "more than 1,000 authors",
          importing("table.csv", TABLE, "Tides,", numbered(200_000, "Ana Vell№; "), "\n")),
    Trial("Item: 1,000 mirrors", "mirrors past the first 1,000.*counted 1,000", counting("mirror.example", importing(
        "table.csv", 'title,url,mirrors\nNight,http://radio.example/,"', numbered(99_000, "http://mirror.example/№\n"),
        '"\n', then="show 1 --json"))),
    Trial("Item: an address of 8,192 bytes", "longer than 8,192 bytes",
          importing("list.m3u", "#EXTM3U\nhttp://radio.example/", times(3 * MB, "a"), "\n")),
    Trial("JSON: 64 levels", "more than 64 levels",
          importing("feed.json", FEED, ',"a":', nested(MB, "[", "", "]"), "}]")),
    within("JSON: 64 levels", "Added 1 book", importing("feed.json", FEED, ',"a":', nested(62, "[", "", "]"), "}]")),
    Trial("JSON: 8 million values", "more than 8,000,000 values",
          importing("feed.json", FEED, ',"a":[', times(8_000_000, "0,"), "0]}]")),
    within("JSON: 8 million values", "Added 1 book",
           importing("feed.json", FEED, ',"a":[', times(7_999_000, '"a",'), "0]}]")),
    Trial("Feed: a string of 8 MB", "larger than 8 MB", importing("feed.json", FEED, ',"a":"', LINE, LINE, '"}]')),
    Trial("Feed: authors or tags of 4 MB", "larger than 4 MB", importing("feed.json", FEED, ',"tags":"', LINE, '"}]')),
    Trial("Shelf JSON: a string of 8 MB", "larger than 8 MB",
          importing("export.json", EXPORT, '{"kind":"book","title":"', LINE, LINE, '"}]}')),
    Trial("XML: 64 levels", "more than 64 levels", importing("list.xspf", xspf(nested(MB, "<a>", "", "</a>")))),
    Trial("XML: a tag of 4 MB", "larger than 4 MB", importing("list.xspf", xspf('<a b="', LINE, LINE, '"/>'))),
    Trial("XML: a text of 4 MB", "larger than 4 MB", importing("list.xspf", xspf("<a>", LINE, "</a>"))),
    Trial("XML: 5 million elements", "more than 5,000,000 elements",
          importing("list.xspf", xspf(times(5_000_001, "<a/>")))),
    Trial("XML: 256 attributes", "more than 256 attributes",
          importing("list.xspf", xspf("<a", numbered(300_000, ' a№=""'), "/>"))),
    Trial("XML: 256 namespaces", "more than 256 namespaces",
          importing("list.xspf", xspf(times(3, ["<a", numbered(100, ' xmlns:n№="urn:№"'), ">"]), "</a></a></a>"))),
    Trial("XML: 10,000 names", "more than 10,000 different names",
          importing("list.xspf", xspf(numbered(1_000_000, "<a№/>")))),
    Trial("Folders: 64 levels", "more than 64 folders deep",
          running("import a", files={"a/" * 200 + "list.m3u": entries("list.m3u", 1)})),
    Trial("Lyrics: 1 MB", "larger than 1 MB", importing("song.lrc", SONG, times(9000, "[00:01.00]la\n"), Hole(GB))),
    Trial("Lyrics: 1 MB of repeats", "larger than 1 MB",
          importing("song.lrc", SONG, times(50_000, "[00:01.00]"), times(100_000, "la "))),
    within("Lyrics: 1 MB", "Added 1 song", importing("song.lrc", SONG, filling(MB - 99, "[00:01.00]a\n"))),
    Trial("beets: lyrics of 1 MB", "larger than 1 MB", importing("beets.db", database(
        "CREATE TABLE items (title, artist, lyrics); INSERT INTO items VALUES ('Ebb', 'Ana Vell', ?)", LINE))),
    Trial("BibTeX: an entry of 4 MB", "larger than 4 MB", importing("works.bib", ENTRY, ", note={", LINE, "}}\n")),
    Trial("BibTeX: a value of 4 MB by macros", "grows past 4 MB", importing(
        "works.bib", "@string{m={", times(MB, "a"), "}}\n", ENTRY, ", note=m", times(10_000, " # m"), "}\n")),
    Trial("BibTeX: 64 MB from macros", "larger than 64 MB", importing(
        "works.bib", "@string{m={", times(MB, "a"), "}}\n", numbered(10_000, "@book{k№, title={T №}, note=m}\n"))),
    Trial("BibTeX: 64 MB from cross-references", "larger than 64 MB", importing(
        "works.bib", "@xdata{x, note={", times(MB, "a"), "}}\n", numbered(9000, "@book{k№, title={T №}, xdata={x}}\n"),
    )),
    Trial("BibTeX: 1,000 fields", "more than 1,000 fields",
          importing("works.bib", ENTRY, numbered(200_000, ", f№={a}"), "}\n")),
    Trial("CSL: 1,000 fields", "more than 1,000 fields",
          importing("works.csljson", CSL, numbered(200_000, ',"f№":"a"'), "}]")),
    Trial("BibTeX: 64 levels", "more than 64 deep",
          importing("works.bib", ENTRY, ", note=", nested(MB, "{", "a", "}"), "}\n")),
    Trial("BibTeX: inheriting from 8", "^(?=.*more than 8 others).*Added 1 book.*counted 0",
          counting("Far Press", importing("works.bib", chain(100_000), then="show 1"))),
    within("BibTeX: inheriting from 8", "Far Press", importing("works.bib", chain(8), then="show 1")),
    Trial("BibTeX: 100 attached files", r'past the first 100.*paper99\.pdf"', importing(
        "works.bib", ENTRY, ", file={", numbered(100_000, "paper№.pdf;"), "}}\n", then="show 1 --json")),
    Trial("BibTeX: a key of 200 bytes", r"becomes k{1,200}\.",
          importing("works.bib", "@book{", times(MB, "k"), ", title={Tides}}\n")),
]
