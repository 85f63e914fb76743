"""Questions with a known answer: a section's title, and a sentence as someone might half remember it."""

import random
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, Iterator

from .texts import words

Place = tuple[str, int]  # a file's name and a page

NUMBERING: re.Pattern[str] = re.compile(r"^(?:(?:Chapter|Appendix|Part) \w{1,3}[.:]|(?:\d+|[A-Z]\.\d*)[.\d]*) ")
# At the top level, `B Invoking R` is an appendix. `A sample session` and `R Basics` are not.
APPENDIX_LETTER: re.Pattern[str] = re.compile(r"^(?:Appendix )?[A-H] (?=[A-Z])")
# People type the signs within `dm-crypt`, `4.1.4` and `c++`, but not those around words.
TYPED_WORD: re.Pattern[str] = re.compile(r"[^\W_]+(?:[-./_'’][^\W_]+)*\+*")
PLAIN_WORD: re.Pattern[str] = re.compile(r"[(“‘\"]?([A-Za-z][a-z]*)[)”’\"]?[,;:.?!]?")
FUNCTION_WORDS: set[str] = set(
    """a about above after again all also although an and another any are as at be because been before being below
    between both but by can cannot could did do does done each either else even every for from had has have having he
    her here his how however if in into is it its itself just may me might more most much must my neither no nor not
    now of off on once one only onto or other others otherwise our out over own per rather same shall she should since
    so some such than that the their them then there therefore these they this those though through thus to too under
    unless until up upon us very via was we were what when where whether which while who whose why will with within
    without would yet you your""".split()
)


@dataclass
class Question:
    query: str
    places: set[Place]  # any of which is right
    source: str


def titles(contents: dict[str, list[Any]], rng: random.Random, count: int) -> list[Question]:
    """Entries of two to six words that stand only once in the contents of all the books."""
    entries: dict[str, list[tuple[str, Any, str]]] = defaultdict(list)
    for name in sorted(contents):
        for entry in contents[name]:
            title = " ".join(entry["title"].split())
            bare = NUMBERING.sub("", title)
            if bare == title and entry["depth"] == 0:
                bare = APPENDIX_LETTER.sub("", title)
            entries[" ".join(words(bare))].append((name, entry, bare))
    questions = []
    for (name, entry, bare), *others in entries.values():
        typed = TYPED_WORD.findall(bare.lower())
        if not others and entry["page"] and len(bare.split()) >= 2 and 2 <= len(typed) <= 6:
            questions.append(Question(" ".join(typed), {(name, entry["page"])}, entry["title"]))
    return rng.sample(questions, min(count, len(questions)))


def plain_words(sentence: str) -> list[str]:
    return [match[1].lower() for token in sentence.split() if (match := PLAIN_WORD.fullmatch(token))]


def content_words(sentence: str) -> list[str]:
    return [word for word in dict.fromkeys(plain_words(sentence)) if len(word) > 2 and word not in FUNCTION_WORDS]


def prose(text: str) -> Iterator[str]:
    """English sentences of 10 to 40 words, of which nine in ten are plain words and not code."""
    # A short line before a capital is a heading or the end of a paragraph.
    for paragraph in re.split(r"\n\s*\n", re.sub(r"(?m)^(.{1,40})\n(?=[A-Z])", "\\1\n\n", text)):
        for sentence in re.split(r"(?<=[.?!]) (?=[A-Z])", " ".join(paragraph.split())):
            length = len(sentence.split())
            if 10 <= length <= 40 and re.fullmatch(r"[A-Z].*[^ .][.?!]", sentence):
                plain = plain_words(sentence)
                if len(plain) >= 0.9 * length and len(FUNCTION_WORDS.intersection(plain)) >= 3:
                    yield sentence


def inflections(base: str) -> set[str]:
    """The regular forms in -s, -ed and -ing, whether or not they are words."""
    if re.search(r"[^aeiou]y$", base):
        return {base[:-1] + "ies", base[:-1] + "ied", base + "ing"}
    plural = base + ("es" if re.search(r"(ss|[xz]|[cs]h)$", base) else "s")
    if base.endswith("e"):
        return {plural, base + "d", base[:-1] + "ing"}
    stem = base + base[-1] if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", base) else base
    return {plural, stem + "ed", stem + "ing"}


def other_forms(vocabulary: set[str]) -> dict[str, set[str]]:
    forms: dict[str, set[str]] = defaultdict(set)
    for base in vocabulary:
        if re.search(r"[aeiouy]", base):
            family = (inflections(base) & vocabulary) | {base}
            for word in family:
                forms[word] |= family - {word}
    return forms


def misremember(sentence: str, forms: dict[str, set[str]], vocabulary: list[str], rng: random.Random) -> list[str]:
    """Six content words in their order, two in another form and one replaced. None if the sentence has too few."""
    content, present = content_words(sentence), set(words(sentence))
    if len(content) < 6:
        return []
    chosen = [content[index] for index in sorted(rng.sample(range(len(content)), 6))]
    changeable = [index for index, word in enumerate(chosen) if forms[word] - present]
    if len(changeable) < 2:
        return []
    changed = rng.sample(changeable, 2)
    for index in changed:
        chosen[index] = rng.choice(sorted(forms[chosen[index]] - present))
    stranger = rng.choice(vocabulary)
    while stranger in present or forms[stranger] & present:
        stranger = rng.choice(vocabulary)
    chosen[rng.choice([index for index in range(6) if index not in changed])] = stranger
    return chosen if len(set(chosen)) == 6 else []


def sentences(texts: list[str], pages: dict[Place, str], rng: random.Random, count: int) -> list[Question]:
    """Draw from the prose of `texts`. A sentence is at home on each of the `pages` that has all of it."""
    found = list(dict.fromkeys(sentence for text in texts for sentence in prose(text)))
    uses = Counter(word for sentence in found for word in content_words(sentence))
    vocabulary = sorted(word for word in uses if uses[word] >= 3)
    forms = other_forms(set(vocabulary))
    spelt = {place: words(text) for place, text in pages.items()}
    sought = [(place, set(page), f" {' '.join(page)} ") for place, page in spelt.items()]
    rng.shuffle(found)
    questions: list[Question] = []
    for sentence in found:
        if len(questions) == count:
            break
        if query := misremember(sentence, forms, vocabulary, rng):
            phrase, rarest = f" {' '.join(words(sentence))} ", min(content_words(sentence), key=uses.__getitem__)
            if places := {place for place, held, text in sought if rarest in held and phrase in text}:
                questions.append(Question(" ".join(query), places, sentence))
    return questions
