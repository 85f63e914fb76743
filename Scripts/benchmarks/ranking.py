"""Whether `search` puts the right page first: for questions, for titles, and for half-remembered sentences.

While working on the ranking, `python3 -m benchmarks.ranking` in Scripts runs it alone and can keep its libraries.
"""

import argparse
import os
import random
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import cranfield, questions
from .common import Bench, check
from .questions import Place, Question
from .texts import epub_text, pdf_pages

CRANFIELD_AIM: float = 0.41
TRANSLATION: re.Pattern[str] = re.compile(r"\.(?!en\.)[a-z]{2}(-[a-z]{2})?\.")  # in a file's name
ROWS: tuple[str, ...] = ("cranfield", "pdf-titles", "pdf-sentences", "epub-titles", "epub-sentences")
HITS_SHOWN: int = 10


@dataclass
class Measure:
    name: str
    within: int
    target: float
    aim: float


MEASURES: dict[str, Measure] = {
    "titles": Measure("A title, first", 1, 0.90, 0.97),
    "sentences": Measure("Six words, in three", 3, 0.85, 0.95),
}


def print_row(name: str, cases: object, figure: str, target: str, aim: str) -> None:
    print(f"{name:<34}{cases!s:>10}{figure:>10}{target:>8}{aim:>8}".rstrip(), flush=True)


def score_cranfield(bench: Bench) -> None:
    name, public = "Cranfield, nDCG@10 beside FTS5", os.environ.get("SHELF_PUBLIC_FILES")
    if not public or not Path(public, "cranfield").is_dir():
        print(f"{name:<34}skipped: it needs the folder `cranfield` in SHELF_PUBLIC_FILES")
        return
    scores = cranfield.score(bench, Path(public, "cranfield"))
    print_row(name, scores.questions, f"{scores.shelf:.3f}", f"{scores.baseline:.3f}", f"{CRANFIELD_AIM:.3f}")
    bench.require(scores.shelf >= scores.baseline, "Cranfield")


def make_questions(bench: Bench, library: Path, kind: str, rng: random.Random, count: int) -> list[Question]:
    listed = [item for section in bench.ask(library, "books", "--by", "title")["sections"] for item in section["items"]]
    books = {Path(book["path"]): book["id"] for book in sorted(listed, key=lambda book: str(book["path"]))}
    if kind == "titles":
        replies = bench.ask_each(library, [f"toc {book}" for book in books.values()])
        contents = {path.name: reply.get("entries", []) for path, reply in zip(books, replies)}
        return questions.titles(contents, rng, count)
    texts: list[str] = []
    pages: dict[Place, str] = {}
    for path, book in books.items():
        if path.suffix == ".pdf":
            source = own = pdf_pages(bench, path)
        else:  # An EPUB has no pages but those that Shelf gives it.
            source = [epub_text(bench, path)]
            own = [page["text"] for page in bench.ask(library, "read", str(book), "1-")["pages"]]
        pages |= {(path.name, number): text for number, text in enumerate(own, 1)}
        if not TRANSLATION.search(path.name):
            texts += source
    return questions.sentences(texts, pages, rng, count)


def place(hit: Any) -> Place:
    return Path(hit["item"]["path"]).name, hit["page"] or 0


def describe_miss(question: Question, reply: Any, rank: int | None) -> str:
    wanted = ", ".join(f"{name} p. {page}" for name, page in sorted(question.places)[:5])
    lines = [
        f"search {question.query}",
        f"  from    {question.source}",
        f"  wanted  {wanted} ({f'at {rank}' if rank else f'not in the first {HITS_SHOWN}'})",
    ]
    got = [(key, hit) for key in ("hits", "near") for hit in reply.get(key, [])]
    for key, hit in got[:3]:
        name, page = place(hit)
        lines.append(f"  {key:<8}{name} p. {page} › {hit.get('section')}: {hit['snippet']}")
    if not got:
        lines.append(f"  got     {reply.get('error', 'nothing')}")
    return "\n".join(lines) + "\n\n"


def share_found(bench: Bench, library: Path, asked: list[Question], within: int, log: Path) -> float:
    replies = bench.ask_each(library, [f"search --limit {HITS_SHOWN} {question.query}" for question in asked])
    misses: list[str] = []
    for question, reply in zip(asked, replies):
        hits = reply.get("hits", []) + reply.get("near", [])
        rank = next((rank for rank, hit in enumerate(hits, 1) if place(hit) in question.places), None)
        if rank is None or rank > within:
            misses.append(describe_miss(question, reply, rank))
    log.write_text("".join(misses))
    return 1 - len(misses) / len(asked)


def score(bench: Bench, rows: list[str], libraries: dict[str, Path], seed: int = 1, count: int = 600) -> None:
    """A library that is there already is used as it is."""
    print()
    print_row("Ranking", "cases", "Shelf", "target", "aim")
    if "cranfield" in rows:
        score_cranfield(bench)
    for row in (row for row in rows if row != "cranfield"):
        collection, kind = row.split("-")
        library, measure, has_target = libraries[collection], MEASURES[kind], collection == "pdf"
        if not (library / "library.sqlite").exists():
            bench.ask(library, "import", bench.corpus() if collection == "pdf" else bench.epubs())
        asked = make_questions(bench, library, kind, random.Random(seed), count)
        check(len(asked) >= min(count, 300), f"the books give enough {kind}")
        share = share_found(bench, library, asked, measure.within, bench.folder / f"misses-{row}.txt")
        name = f"{measure.name} ({collection.upper()}s)"
        target, aim = (f"{value:.0%}" if has_target else "" for value in (measure.target, measure.aim))
        print_row(name, len(asked), f"{share:.1%}", target, aim)
        bench.require(share >= measure.target or not has_target, name)
    print(f"The misses are in {bench.folder}/misses-*.txt")


def run(bench: Bench) -> None:
    score(bench, list(ROWS), {collection: bench.fresh(f"ranking-{collection}") for collection in ("pdf", "epub")})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shelf", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--pdf-library", type=Path, help="imported once and kept")
    parser.add_argument("--epub-library", type=Path, help="imported once and kept")
    parser.add_argument("--seed", type=int, default=1, help="another gives questions that nothing was tuned to")
    parser.add_argument("--cases", type=int, default=600)
    options = parser.parse_args()
    bench = Bench(options.shelf.resolve(), options.folder.resolve())
    kept = {"pdf": options.pdf_library, "epub": options.epub_library}
    libraries = {collection: path or bench.fresh(f"ranking-{collection}") for collection, path in kept.items()}
    score(bench, options.rows, libraries, options.seed, options.cases)


if __name__ == "__main__":
    main()
