"""Questions put in plain words: the Cranfield collection as one PDF, with an abstract on each page."""

import math
import re
import sqlite3
import textwrap
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from .common import Bench

# The baseline leaves these out. Shelf is given every word.
COMMON: set[str] = set(
    """a an and any are as at be been by can do does for from has have how in is it of on or that the there
    this to was were what when where which with""".split()
)


@dataclass
class Scores:
    questions: int
    shelf: float
    baseline: float


def records(path: Path) -> list[str]:
    """The text (`.W`) of each record (`.I`), in the file's order. Judgements count records from 1."""
    parts = re.split(r"^\.I +\d+\s*$", path.read_text(), flags=re.M)[1:]
    return [" ".join(re.sub(r"^\.[A-Z]\s*$", "", part.partition(".W")[2], flags=re.M).split()) for part in parts]


def gains(path: Path) -> dict[int, dict[int, int]]:
    """Question, then abstract, then gain. Grades run from 1 (best) to 4, and -1 counts as no answer."""
    result: dict[int, dict[int, int]] = {}
    for line in path.read_text().splitlines():
        question, abstract, grade = map(int, line.split())
        result.setdefault(question, {})[abstract] = 0 if grade < 1 else 5 - grade
    return result


def pdf(pages: list[str]) -> bytes:
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for index, text in enumerate(pages):
        lines = (re.sub(r"([()\\])", r"\\\1", line) for line in textwrap.wrap(text, 100, break_on_hyphens=False))
        content = "BT/F 9 Tf 11 TL 50 780 Td " + "".join(f"({line})'" for line in lines) + " ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {5 + 2 * index} 0 R>>",
            f"<</Length {len(content)}>>stream\n{content}\nendstream",
        ]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, source in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{source}\nendobj\n"
    size = len(objects) + 1
    end = f"xref\n0 {size}\n{table}trailer<</Size {size}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + end).encode("latin-1", "replace")


def ndcg(ranking: list[int], judged: dict[int, int]) -> float:
    def discounted(values: list[int]) -> float:
        return sum(value / math.log2(rank + 2) for rank, value in enumerate(values[:10]))

    return discounted([judged.get(page, 0) for page in ranking]) / discounted(sorted(judged.values(), reverse=True))


def by_shelf(bench: Bench, abstracts: list[str], questions: list[list[str]]) -> list[list[int]]:
    folder = bench.fresh("cranfield")
    book, library = folder / "collection.pdf", folder / "library"
    book.write_bytes(pdf(abstracts))
    bench.ask(library, "add", "book", "--title", "Zzyzx", "--file", book)
    bench.ask(library, "index")
    replies = bench.ask_each(library, [f"search --limit 10 {' '.join(question)}" for question in questions])
    return [[hit["page"] for hit in reply.get("hits", []) + reply.get("near", [])] for reply in replies]


def by_fts5(abstracts: list[str], questions: list[list[str]]) -> list[list[int]]:
    """BM25 over Porter stems, with any word matching."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE VIRTUAL TABLE page USING fts5 (text, tokenize = porter)")
        database.executemany("INSERT INTO page (rowid, text) VALUES (?, ?)", enumerate(abstracts, 1))
        matches = (" OR ".join(f'"{word}"' for word in question if word not in COMMON) for question in questions)
        select = "SELECT rowid FROM page WHERE page MATCH ? ORDER BY rank LIMIT 10"
        return [[row[0] for row in database.execute(select, [match])] for match in matches]


def score(bench: Bench, folder: Path) -> Scores:
    """The mean nDCG@10 of Shelf and of the baseline."""
    abstracts, judged = records(folder / "cran.all.1400"), gains(folder / "cranqrel")
    questions = [re.findall(r"[a-z0-9]+", text.lower()) for text in records(folder / "cran.qry")]
    ours, theirs = (
        mean(ndcg(ranking, judged[number]) for number, ranking in enumerate(rankings, 1))
        for rankings in (by_shelf(bench, abstracts, questions), by_fts5(abstracts, questions))
    )
    return Scores(len(questions), ours, theirs)
