"""Replies of services, and downloads: docs/services.md."""

import gzip

from .content import GB, MB, Content, filling, nested, numbered, times, whole
from .media import HEAVY, VAST
from .standin import Reply
from .trial import Act, Outcome, Scene, Trial, counting, within

ISBN: str = "add book --isbn 9780306406157"
DOI: str = "add book --doi 10.1000/182"
LYRICS: str = "lyrics Ana Vell - Ebb"
BLANKS: Content = ["[", times(33 * MB, " "), "]"]
FEED: str = '[{"title":"Tides","pdf_url":"/file"}]'
PICTURED: str = '[{"title":"Tides","image_url":"/file"}]'
WORK: str = '{"status":"ok","message":{"DOI":"10.1000/182","type":"book","title":["Tides"],"author":['


def answering(
    line: str, body: Content = "", status: int = 200, headers: dict[str, str] | None = None, feed: str = "",
    then: str = "",
) -> Act:
    """Every request gets this reply, but that for a feed, which is imported first."""
    def act(scene: Scene) -> Outcome:
        scene.stand_in.replies = {"/feed.json": Reply(feed.encode()), "/": Reply(whole(body), status, headers or {})}
        if feed:
            scene.prepare("import STAND-IN/feed.json")
        outcome = scene.measure(line)
        return outcome.then(scene.measure(then)) if then else outcome

    return act


TRIALS: list[Trial] = [
    *(Trial(f"{name}: a reply of 32 MB", "more than 32 MB", answering(line, BLANKS)) for name, line in {
        "Radio Browser": "radio search tide", "iTunes": "tracks tide", "YouTube": "youtube tide", "Lyrics": LYRICS,
        "A list from the web": "import STAND-IN/list.json",
    }.items()),
    Trial("Open Library: a reply of 8 MB", "more than 8 MB", answering(ISBN, BLANKS)),
    Trial("Crossref: a reply of 8 MB", "more than 8 MB", answering(DOI, BLANKS)),
    Trial("A reply: 32 MB after inflation", "more than 32 MB", answering(
        "tracks tide", lambda: gzip.compress(b" " * 200 * MB, 1), headers={"Content-Encoding": "gzip"})),
    within("A reply: 32 MB", "Night", answering("radio search tide", [
        "[", filling(31 * MB, '{"name":"Night","stationuuid":"a","url":"http://radio.example/"},'), "{}]"])),
    Trial("A reply: 64 levels", "more than 64 levels", answering("tracks tide", nested(MB, "[", "", "]"))),
    Trial("A reply: 8 million values", "more than 8 million values",
          answering("tracks tide", ["[", times(15 * MB, "0,"), "0]"])),
    Trial("A reply: 256 kB of headers", "malformed reply", answering(
        "tracks tide", '{"results":[]}', headers={f"X-{number}": "a" * 1000 for number in range(270)})),
    Trial("Redirects: 10", "more than 10 times", answering("tracks tide", status=302, headers={"Location": "/again"})),
    Trial("Lyrics from a service: 1 MB", "sent too much.*larger than 1 MB", answering(LYRICS, [
        '{"id":1,"trackName":"Ebb","artistName":"Ana Vell","plainLyrics":"', times(MB, "la "), '","lyrics":"',
        times(MB, "la "), '"}'])),
    Trial("Crossref: 200 authors", r"counted 200\.", counting(r"Vell\d+ +1", answering(
        DOI, [WORK, numbered(100_000, '{"given":"Ana","family":"Vell№"},'), "{}]}}"], then="authors"))),
    Trial("Download: a book of 2 GB", "2 GB",
          answering("fetch 1", "%PDF-1.4\n", headers={"Content-Length": str(2 * GB + 1)}, feed=FEED)),
    Trial("Download: a cover of 32 MB", "32 MB", answering("fetch 1", HEAVY, feed=PICTURED)),
    Trial("Download: a cover of 200 megapixels", "200 megapixels", answering("fetch 1", VAST, feed=PICTURED)),
]
