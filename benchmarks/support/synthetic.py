"""Makes a seeded corpus of any size, as tagged text or as a project, and times that."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import chain, pairwise, product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.support.common import timed
from hualun.core.formats.document import Document
from hualun.core.formats.text.tagged import read
from hualun.core.turns import Dialog, Phrase, Status, Turn
from hualun.db import Project

POS = "n v a d r p u m q t c y e f s b z l i j k o h g x w".split()  # noqa: SIM905
CLASSES = [f"class{number}" for number in range(37)]
TURNS_A_DIALOG = 40
SLIPS = 0.005
"""The share of words whose POS is drawn at random, as annotators' slips for Review to find."""
COMMON = bytes(chain.from_iterable(product(range(0xB0, 0xD7), range(0xA1, 0xFF)))).decode("gb2312")
"""Common characters. A text of rare ones would be refused as garbled."""


def vocabulary(words: int, seed: int = 0) -> list[tuple[str, list[tuple[str, str]]]]:
    """Each entry with its senses, the most frequent first. By Heaps' law, 50,000 at a million words."""
    random = np.random.default_rng(seed)
    size = max(1, min(words, round(50_000 * (words / 10**6) ** 0.7)))
    characters = iter(random.choice(len(COMMON), size * 40, p=_zipf(len(COMMON), 30)).tolist())
    forms: dict[str, None] = {}
    while len(forms) < size:
        length = 1 if len(forms) < 30 else (1, 2, 2, 2, 2, 2, 3, 4)[random.integers(8)]
        forms["".join(COMMON[next(characters)] for _ in range(length))] = None
    pos = random.choice(len(POS), (size, 3), p=_zipf(len(POS), 1)).tolist()
    sem = random.choice(len(CLASSES), (size, 3), p=_zipf(len(CLASSES), 3)).tolist()
    # Frequent words are the likelier to be ambiguous.
    counts = 1 + random.binomial(2, 0.04 + 0.25 / (1 + np.arange(size) / 300))
    return [
        (form, list(dict.fromkeys((POS[pos[n][k]], CLASSES[sem[n][k]]) for k in range(counts[n]))))
        for n, form in enumerate(forms)
    ]


def lines(words: int, titles: bool = True, unconfirmed: float = 0, seed: int = 0) -> Iterator[str]:
    """Tagged text. A share of the turns, `unconfirmed`, has words and no tags."""
    random, entries = np.random.default_rng(seed + 1), vocabulary(words, seed)
    drawn = random.choice(len(entries), words - len(entries), p=_zipf(len(entries), 2.7))
    ranks = random.permutation(np.concatenate([drawn, np.arange(len(entries))]))
    # The word before mostly decides the sense, so that a model has something to learn.
    choices = np.where(random.random(words) < 0.8, np.roll(ranks, 1) % 5, 0) // 2
    choices = np.where(choices == 2, ranks % 3, choices)
    tokens = [[f"{form}/{pos}/{sem}" for pos, sem in senses] for form, senses in entries]
    tagged = [
        tokens[rank][choice % len(tokens[rank])]
        for rank, choice in zip(ranks.tolist(), choices.tolist(), strict=True)
    ]
    for place in np.flatnonzero(random.random(words) < SLIPS).tolist():
        form, _, sem = tagged[place].split("/")
        tagged[place] = f"{form}/{random.choice(POS)}/{sem}"
    for number, (start, end) in enumerate(_turn_ranges(words, random)):
        if titles and not number % TURNS_A_DIALOG:
            yield f"# {number // TURNS_A_DIALOG + 1:05}"
        written = tagged[start:end]
        if random.random() < unconfirmed:
            written = [token.partition("/")[0] for token in written]
        yield f"{'AB'[number % 2]}: {' '.join(written)}"


def write(path: Path, words: int, titles: bool = True, unconfirmed: float = 0, seed: int = 0) -> Path:
    """Without titles, the file is one dialog."""
    path.write_text("\n".join(lines(words, titles, unconfirmed, seed)) + "\n", "utf-8")
    return path


def write_unseen(path: Path, corpus_words: int, words: int, raw: bool = False) -> Path:
    """Untagged turns in the language of a corpus of that size. It lacks about 3% of their words."""
    random = np.random.default_rng(words + 3)
    known, new = ([form for form, _ in vocabulary(corpus_words, seed)] for seed in (0, 1))
    forms = [known[rank] for rank in random.choice(len(known), words, p=_zipf(len(known), 2.7)).tolist()]
    for place in np.flatnonzero(random.random(words) < 0.03).tolist():
        forms[place] = new[random.integers(len(new))]
    turns = (("" if raw else " ").join(forms[start:end]) for start, end in _turn_ranges(words, random))
    path.write_text(
        "".join(f"{'AB'[n % 2]}: {turn}{'。' if raw else ''}\n" for n, turn in enumerate(turns)), "utf-8"
    )
    return path


def newspaper(path: Path, words: int, seed: int = 0) -> Path:
    """Tagged text in People's Daily style: a paragraph a line, with ids, punctuation and groups."""
    random = np.random.default_rng(seed + 3)
    items = (item.rpartition("/")[0] for line in lines(words, False, 0, seed) for item in line.split()[1:])
    marks = random.choice(["", "，/w", "。/w", "、/w"], words, p=[0.86, 0.08, 0.04, 0.02]).tolist()
    tokens = [mark or item for mark, item in zip(marks, items, strict=True)]
    ends = np.cumsum(random.integers(5, 110, words // 5 + 1))
    paragraphs = []
    for number, (start, end) in enumerate(pairwise([0, *ends[ends < words].tolist(), words])):
        paragraph = tokens[start:end]
        if len(paragraph) > 3 and random.random() < 0.4:
            first = random.integers(len(paragraph) - 2)
            paragraph[first] = f"[{paragraph[first]}"
            paragraph[first + 2] += "]nt"
        line_id = f"19980101-{number // 10_000 % 100:02}-{number // 10 % 1000:03}-{number % 10:03}/m"
        paragraphs.append("  ".join([line_id, *paragraph, "\n"]))
    path.write_text("".join(paragraphs), "utf-8")
    return path


def dialogs(
    words: int, titles: bool = True, unconfirmed: float = 0, trees: float = 0, seed: int = 0
) -> list[Dialog]:
    """A share of the turns, `trees`, has a complete tree."""
    read("\n".join(lines(words, titles, 0, seed)), document := Document("synthetic"))
    random = np.random.default_rng(seed + 2)

    def varied(turn: Turn) -> Turn:
        if random.random() < unconfirmed:
            bare = (word._replace(pos="", sem="", status=Status.SEGMENTED) for word in turn.words)
            turn = turn._replace(words=tuple(bare))
        return _bracketed(turn) if random.random() < trees else turn

    return [dialog._replace(turns=[varied(turn) for turn in dialog.turns]) for dialog in document.dialogs]


def project(
    path: Path, words: int, titles: bool = True, unconfirmed: float = 0, trees: float = 0, seed: int = 0
) -> Path:
    """Makes the project and closes it."""
    with Project.create(path) as made:
        made.dialogs.add(dialogs(words, titles, unconfirmed, trees, seed))
    return path


def _turn_ranges(words: int, random: np.random.Generator) -> Iterator[tuple[int, int]]:
    """Turns of ten words on average."""
    ends = np.cumsum(1 + random.negative_binomial(2, 2 / 11, words))
    return pairwise([0, *ends[ends < words].tolist(), words])


def _zipf(size: int, shift: float) -> np.ndarray:
    weights = 1 / (np.arange(size) + shift) ** 1.05
    return weights / weights.sum()


def _bracketed(turn: Turn) -> Turn:
    """A clause of phrases, each of which starts at a word of one character."""
    starts = [n for n, word in enumerate(turn.words) if not n or word.end - word.start == 1]
    spans = [(start, end) for start, end in pairwise([*starts, len(turn.words)]) if end - start > 1]
    phrases = (Phrase(start, end, ("np", "vp", "pp")[ord(turn.form(start)[0]) % 3]) for start, end in spans)
    return turn._replace(phrases=(Phrase(0, len(turn.words), "dj"), *phrases), complete=True)


def main(arguments: list[str]) -> None:
    parser = ArgumentParser(prog="synthetic", description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="a .txt or a .hualun to keep")
    parser.add_argument("--words", type=int, default=10_000)
    parser.add_argument("--no-titles", action="store_true")
    parser.add_argument("--unconfirmed", type=float, default=0, metavar="SHARE")
    parser.add_argument("--trees", type=float, default=0, metavar="SHARE", help="in a project only")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args(arguments)
    shape = given.words, not given.no_titles, given.unconfirmed
    with TemporaryDirectory() as folder:
        path = given.file or Path(folder, "synthetic.txt")
        if path.suffix == ".hualun":
            _, seconds = timed(lambda: project(path, *shape, given.trees, given.seed))
        else:
            _, seconds = timed(lambda: write(path, *shape, given.seed))
        print(json.dumps({"words": given.words, "bytes": path.stat().st_size, "seconds": round(seconds, 2)}))


if __name__ == "__main__":
    main(sys.argv[1:])
