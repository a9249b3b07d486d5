"""CRFsuite with the usual features for each task. Each function gives its answers and its training time."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import groupby, pairwise
from math import prod
from pathlib import Path
from typing import Any

from benchmarks.support.common import timed
from hualun.core.learning.characters.scores import GoldCuts
from hualun.core.turns import Turn

# Strings round a character, as offsets from it.
CHARACTER_TEMPLATES = [
    *((offset,) for offset in range(-2, 3)),
    *pairwise(range(-2, 3)),
    (-1, 1),
    (-1, 0, 1),
]
WORD_TEMPLATES = [*((offset,) for offset in range(-2, 3)), (-1, 0), (0, 1)]

Tags = tuple[str, str]
Lexicon = Mapping[str, Sequence[Tags]]
Record = dict[str, Any]
"""A turn as a line of JSON has it."""


def fill(templates: Sequence[Sequence[int]], items: Sequence[str], name: str) -> list[list[str]]:
    """For each item, a feature for each template."""
    padded = ["<", "<", *items, ">", ">"]
    columns = []
    for number, offsets in enumerate(templates):
        rows = zip(*(padded[2 + offset : 2 + offset + len(items)] for offset in offsets), strict=True)
        columns.append([f"{name}{number} {' '.join(row)}" for row in rows])
    return [list(row) for row in zip(*columns, strict=True)]


def character_features(text: str) -> list[list[str]]:
    kinds = [f"{c.isalpha():d}{c.isdigit():d}{c.isascii():d}" for c in text]
    rows = zip(fill(CHARACTER_TEMPLATES, text, "c"), fill([(-1, 0, 1)], kinds, "k"), strict=True)
    return [["1", *strings, *kind] for strings, kind in rows]


def word_features(forms: Sequence[str], lexicon: Lexicon) -> list[list[str]]:
    rows = fill(WORD_TEMPLATES, [form.lower() for form in forms], "w")
    entries = [["/".join(sense) for sense in lexicon.get(form, ())] for form in forms]
    classes = fill([(-1,), (0,), (1,)], ["+".join(entry) for entry in entries], "e")
    for row, form, entry, nearby in zip(rows, forms, entries, classes, strict=True):
        row += ["1", f"size {min(len(form), 5)}", f"look {form.isascii()} {form.istitle()} {form.isdigit()}"]
        row += [f"head{n} {form[:n]}" for n in (1, 2)] + [f"tail{n} {form[-n:]}" for n in (1, 2, 3)]
        row += [*nearby, *(f"listed {sense}" for sense in entry)] if lexicon else []
    return rows


def trained_crf(features: Iterable[list[list[str]]], labels: Iterable[list[str]], path: Path) -> Any:
    from pycrfsuite import Tagger, Trainer

    trainer, tagger = Trainer("lbfgs", {"c2": 0.1, "max_iterations": 100}, verbose=False), Tagger()
    for sequence in zip(features, labels, strict=True):
        trainer.append(*sequence)
    trainer.train(str(path))
    tagger.open(str(path))
    return tagger


def cuts(train: GoldCuts, texts: Sequence[str], scratch: Path) -> tuple[list[list[int]], float]:
    def places(ends: Sequence[int]) -> list[str]:
        pieces = pairwise([0, *ends])
        return [f"{at == start:d}{at == end - 1:d}" for start, end in pieces for at in range(start, end)]

    crf, seconds = timed(
        lambda: trained_crf(map(character_features, train.texts), map(places, train.ends), scratch / "crf")
    )
    found = [crf.tag(character_features(text)) for text in texts]
    return [[*(at for at, p in enumerate(row) if at and p[0] == "1"), len(row)] for row in found], seconds


def tags(
    train: Sequence[Turn], test: Sequence[Turn], lexicon: Lexicon, scratch: Path
) -> tuple[list[Tags], float]:
    """A CRF for POS and one for semantic classes. Their marginals choose among a word's listed senses."""

    def fit() -> list[Any]:
        features = [word_features(turn.forms, lexicon) for turn in train]
        layers = ["pos", "sem"][: 1 + any(word.sem for turn in train for word in turn.words)]
        labels = {layer: [[getattr(w, layer) for w in t.words] for t in train] for layer in layers}
        return [trained_crf(features, labels[layer], scratch / layer) for layer in layers]

    crfs, seconds = timed(fit)
    known = [set(crf.labels()) for crf in crfs]

    def chance(sense: Tags, at: int) -> float:
        layers = zip(crfs, known, sense, strict=False)
        return prod(crf.marginal(tag, at) if tag in labels else 1e-9 for crf, labels, tag in layers)

    found = []
    for turn in test:
        paths = [crf.tag(word_features(turn.forms, lexicon)) for crf in crfs]
        for at, form in enumerate(turn.forms):
            free = paths[0][at], paths[1][at] if paths[1:] else ""
            found.append(max(lexicon.get(form, [free]), key=partial(chance, at=at)))
    return found, seconds


def acts(train: Sequence[Record], test: Sequence[Record], key: str, scratch: Path) -> tuple[list[str], float]:
    """A chain over each dialog's turns, which reads their speakers, characters and character pairs."""

    def dialogs(turns: Sequence[Record]) -> list[list[Record]]:
        return [list(own) for _, own in groupby(turns, lambda turn: turn["dialog"])]

    def turn_features(turn: Record) -> list[str]:
        text = f"<{turn['text']}>"
        return ["1", f"by {turn['speaker']}", *sorted({*text, *map("".join, pairwise(text))})]

    features = (list(map(turn_features, dialog)) for dialog in dialogs(train))
    labels = ([turn[key] for turn in dialog] for dialog in dialogs(train))
    crf, seconds = timed(lambda: trained_crf(features, labels, scratch / "crf"))
    return [act for dialog in dialogs(test) for act in crf.tag(list(map(turn_features, dialog)))], seconds


def spans(
    train: Sequence[Record], test: Sequence[Record], key: str, scratch: Path
) -> tuple[list[Any], float]:
    """A chain over characters, each of which begins a labelled span, is inside one, or is outside."""

    def states(turn: Record) -> list[str]:
        row = ["O"] * len(turn["text"])
        for start, end, label in turn[key]:
            row[start:end] = [f"{'I' if at > start else 'B'}{label}" for at in range(start, end)]
        return row

    def spans_in(turn: Record) -> list[list[Any]]:
        found: list[list[Any]] = []
        for at, state in enumerate(crf.tag(character_features(turn["text"]))):
            if state[0] == "I" and found and found[-1][1:] == [at, state[1:]]:
                found[-1][1] += 1
            elif state != "O":
                found.append([at, at + 1, state[1:]])
        return found

    features = (character_features(turn["text"]) for turn in train)
    crf, seconds = timed(lambda: trained_crf(features, map(states, train), scratch / "crf"))
    return list(map(spans_in, test)), seconds
