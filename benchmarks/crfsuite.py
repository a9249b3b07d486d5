"""Accuracy and training time of the default models beside CRFsuite, on the same corpora.

    ./run bench crfsuite [--model paper] [FOLDER...]

A folder has train.txt and test.txt. Trees give the row `chunks`. Tagged text gives `senses` (ambiguous
words, with a lexicon of both files) and `tagging` (all words, with no lexicon). Text that is written
without spaces gives `words`. Hualun's time is its whole `train` process; CRFsuite's is making its
features and training.
"""

import argparse
import json
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from itertools import accumulate, pairwise
from math import prod
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from benchmarks.support.common import CORPORA, print_table, timed
from hualun.core.corpus import Corpus
from hualun.core.errors import HualunError
from hualun.core.formats import files
from hualun.core.formats.document import Document, ExportContents
from hualun.core.formats.tables import lexicons
from hualun.core.formats.text import tagged
from hualun.core.formats.text.tokens import item_text
from hualun.core.learning.characters.scores import GoldCuts, gold_cuts, score_cuts
from hualun.core.learning.contract import Job
from hualun.core.learning.jobs import FAMILIES
from hualun.core.lexicon import Sense
from hualun.core.tags import CLAUSE_LABELS
from hualun.core.turns import Turn

TASKS = ("senses", "tagging", "words", "chunks")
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


class Result(NamedTuple):
    score: float
    seconds: float


@dataclass(frozen=True)
class Data:
    folder: Path
    train: list[Turn]
    test: list[Turn]

    @staticmethod
    def read(folder: Path) -> "Data":
        documents = (files.read_file(folder / name) for name in ("train.txt", "test.txt"))
        return Data(folder, *([turn for dialog in d.dialogs for turn in dialog.turns] for d in documents))

    def tasks(self) -> list[str]:
        if any(turn.complete for turn in self.train):
            return ["chunks"]
        words = [word for turn in self.train for word in turn.words]
        applies = {
            "senses": any(len(senses) > 1 for senses in self.lexicon().values()),
            "tagging": any(word.confirmed for word in words),
            "words": sum(turn.text.count(" ") for turn in self.train) < len(words) / 4,
        }
        return [task for task in applies if applies[task]]

    def lexicon(self) -> Lexicon:
        senses = defaultdict(set)
        for turn in self.train + self.test:
            for form, word in zip(turn.forms, turn.words, strict=True):
                if word.confirmed:
                    senses[form].add((word.pos, word.sem))
        return {form: sorted(found) for form, found in senses.items()}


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


def crf_cuts(train: GoldCuts, texts: Sequence[str], scratch: Path) -> tuple[list[list[int]], float]:
    def places(ends: Sequence[int]) -> list[str]:
        pieces = pairwise([0, *ends])
        return [f"{at == start:d}{at == end - 1:d}" for start, end in pieces for at in range(start, end)]

    crf, seconds = timed(
        lambda: trained_crf(map(character_features, train.texts), map(places, train.ends), scratch / "crf")
    )
    found = [crf.tag(character_features(text)) for text in texts]
    return [[*(at for at, p in enumerate(row) if at and p[0] == "1"), len(row)] for row in found], seconds


def crf_tags(data: Data, lexicon: Lexicon, scratch: Path) -> tuple[list[Tags], float]:
    """A CRF for POS and one for semantic classes. Their marginals choose among a word's listed senses."""

    def train() -> list[Any]:
        features = [word_features(turn.forms, lexicon) for turn in data.train]
        layers = ["pos", "sem"][: 1 + any(word.sem for turn in data.train for word in turn.words)]
        labels = {layer: [[getattr(w, layer) for w in t.words] for t in data.train] for layer in layers}
        return [trained_crf(features, labels[layer], scratch / layer) for layer in layers]

    crfs, seconds = timed(train)
    known = [set(crf.labels()) for crf in crfs]

    def chance(sense: Tags, at: int) -> float:
        layers = zip(crfs, known, sense, strict=False)
        return prod(crf.marginal(tag, at) if tag in tags else 1e-9 for crf, tags, tag in layers)

    found = []
    for turn in data.test:
        paths = [crf.tag(word_features(turn.forms, lexicon)) for crf in crfs]
        for at, form in enumerate(turn.forms):
            free = paths[0][at], paths[1][at] if paths[1:] else ""
            found.append(max(lexicon.get(form, [free]), key=partial(chance, at=at)))
    return found, seconds


def hualun(*arguments: object, text: str = "") -> str:
    command = [sys.executable, "-m", "hualun.cli", *map(str, arguments)]
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def train_hualun(project: Path, sources: Sequence[Path], job: Job, family: str) -> float:
    hualun("new", project)
    for source in sources:
        hualun("import", project, source)
    return timed(lambda: hualun("train", project, "--only", job, "--model", family))[1]


def transcript(lines: Iterable[str]) -> str:
    """With a speaker on each line, no colon or # in a text is taken for a speaker or a title."""
    return "".join(f"A: {line}\n" for line in lines)


def compare_cuts(data: Data, job: Job, family: str, scratch: Path) -> list[Result]:
    corpora = (Corpus.of(turns, lambda *_: (0, 0), CLAUSE_LABELS) for turns in (data.train, data.test))
    train, (texts, gold) = (gold_cuts(corpus, job) for corpus in corpora)
    project = scratch / "bench.hualun"
    seconds = train_hualun(project, [data.folder / "train.txt"], job, family)
    output = hualun("segment" if job == "words" else "chunk", project, "-", text=transcript(texts))
    ours = [list(accumulate(map(len, line.split()[1:]))) for line in output.splitlines()]
    results = []
    for found, time in (ours, seconds), crf_cuts(train, texts, scratch):
        scores = score_cuts(gold, found, texts, job)
        results.append(Result(scores.f1 if job == "words" else scores.characters, time))
    return results


def compare_tags(data: Data, lexicon: Lexicon, family: str, scratch: Path) -> list[Result]:
    project, sources = scratch / "bench.hualun", [data.folder / "train.txt"]
    if lexicon:
        sources.append(scratch / "lexicon.csv")
        senses = [Sense(form, *tags) for form in lexicon for tags in lexicon[form]]
        sources[-1].write_bytes(lexicons.write(ExportContents((), senses, suffix=".csv")))
    seconds = train_hualun(project, sources, "senses", family)
    text = transcript(" ".join(item_text(form, ()) for form in turn.forms) for turn in data.test)
    tagged.read(hualun("tag", project, "-", "--segmented", text=text), output := Document())
    ours = [(word.pos, word.sem) for turn in output.dialogs[0].turns for word in turn.words]
    words = [pair for turn in data.test for pair in zip(turn.forms, turn.words, strict=True)]
    results = []
    for found, time in (ours, seconds), crf_tags(data, lexicon, scratch):
        right = [
            tags == (word.pos, word.sem)
            for (form, word), tags in zip(words, found, strict=True)
            if word.confirmed and (not lexicon or len(lexicon[form]) > 1)
        ]
        results.append(Result(100 * sum(right) / max(len(right), 1), time))
    return results


def compare(data: Data, task: str, family: str) -> list[Result]:
    """Hualun's result and CRFsuite's. The papers have no segmenter, so words are always the default's."""
    with TemporaryDirectory() as scratch:
        if task == "words":
            return compare_cuts(data, "words", "default", Path(scratch))
        if task == "chunks":
            return compare_cuts(data, "chunks", family, Path(scratch))
        return compare_tags(data, data.lexicon() if task == "senses" else {}, family, Path(scratch))


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("./run bench crfsuite", description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    parser.add_argument("--model", choices=FAMILIES, default="default")
    options = parser.parse_args(arguments)
    if not find_spec("pycrfsuite"):
        sys.exit(f"This benchmark needs CRFsuite. Run: {sys.executable} -m pip install python-crfsuite")
    found = [
        path.parent for path in sorted(CORPORA.glob("*/train.txt")) if path.with_name("test.txt").exists()
    ]
    try:
        corpora = [Data.read(folder) for folder in options.folders or found]
    except HualunError as error:
        sys.exit(str(error))
    rows = sorted(
        ((task, data) for data in corpora for task in data.tasks()), key=lambda r: TASKS.index(r[0])
    )
    if not rows:
        sys.exit("Name a folder with a labelled train.txt and test.txt, or set HUALUN_CORPORA to its parent.")
    table = [["", "Hualun %", "seconds", "CRFsuite %", "seconds", "errors", "speed"]]
    records = []
    for task, data in rows:
        name = f"{task}:{data.folder.resolve().name}"
        print(name, file=sys.stderr, flush=True)
        ours, theirs = compare(data, task, options.model)
        # A perfect score counts as a hundredth of a point short, so that there is always a ratio.
        errors = max(100 - ours.score, 0.01) / max(100 - theirs.score, 0.01)
        speed = theirs.seconds / ours.seconds
        table.append(
            [name, *(f"{value:.2f}" for value in (*ours, *theirs)), f"×{errors:.2f}", f"×{speed:.1f}"]
        )
        records.append({"row": name, "hualun": ours, "crfsuite": theirs, "errors": errors, "speed": speed})
    errors = geometric_mean(record["errors"] for record in records)
    time = sum(r["hualun"].seconds for r in records) / sum(r["crfsuite"].seconds for r in records)
    print_table(table)
    print(f"Errors, as a geometric mean: ×{errors:.2f}. Total training time: ×{time:.2f}.")
    print(json.dumps({"rows": records, "errors": errors, "time": time}))
