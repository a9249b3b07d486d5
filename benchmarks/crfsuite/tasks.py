"""The rows of the comparison: how Hualun and CRFsuite are asked, and how their answers are scored."""

import json
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.crfsuite import control
from benchmarks.crfsuite.control import Lexicon, Record, Tags
from benchmarks.support.common import run_command
from hualun.core import layers, presets
from hualun.core.corpus import Corpus
from hualun.core.formats import files
from hualun.core.formats.document import HAN, Document, ExportContents
from hualun.core.formats.tables import lexicons
from hualun.core.formats.text import brackets, tagged
from hualun.core.formats.text.tokens import item_text
from hualun.core.learning.characters.scores import gold_cuts, score_cuts
from hualun.core.learning.contract import Family, Job
from hualun.core.lexicon import Sense
from hualun.core.tags import CLAUSE_LABELS
from hualun.core.turns import Turn

_STARTER_TRAINING_TURNS = 800


class Result(NamedTuple):
    score: float
    seconds: float


class Task(NamedTuple):
    """One task on one corpus."""

    name: str
    job: Job
    sources: Sequence[Path]
    """The files to import."""
    command: Sequence[str]
    lines: Sequence[str]
    """What the command is given."""
    read: Callable[[str], Any]
    """Gives the answers in the command's output."""
    score: Callable[[Any], float]
    control: Callable[[Path], tuple[Any, float]] | None

    @property
    def is_chinese(self) -> bool:
        return 2 * sum(bool(HAN.search(line)) for line in self.lines) > len(self.lines)

    def by_crfsuite(self, scratch: Path) -> Result | None:
        if not self.control:
            return None
        answers, seconds = self.control(scratch)
        return Result(self.score(answers), seconds)

    def by_hualun(self, family: Family, scratch: Path) -> Result:
        run_command("new", project := scratch / f"{family}.hualun")
        for source in self.sources:
            run_command("import", project, source)
        train = "train", project, "--only", self.job, "--model", family
        if family == "pretrained":
            run_command(*train)  # encodes the text, which is done once however often it is trained on
        seconds = run_command(*train).seconds
        command = [sys.executable, "-m", "hualun.cli", *self.command, project, "-"]
        text = "".join(f"{line}\n" for line in self.lines)
        output = subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True)
        return Result(self.score(self.read(output.stdout)), seconds)


def tasks_of(folder: Path, scratch: Path) -> Iterator[Task]:
    """All that a corpus can test."""
    if (source := folder / "train.jsonl").exists():
        yield from _layer_tasks(source, *(_records(folder / f"{part}.jsonl") for part in ("train", "test")))
        return
    source = folder / "train.txt"
    train, test = (_turns(files.read_file(folder / name)) for name in ("train.txt", "test.txt"))
    if any(turn.complete for turn in train):
        yield from (_cutting("chunks", source, train, test), _parsing(source, test))
        return
    words, lexicon = [word for turn in train for word in turn.words], _lexicon(train + test)
    if any(len(senses) > 1 for senses in lexicon.values()):
        senses = [Sense(form, *tags) for form in lexicon for tags in lexicon[form]]
        listed = scratch / f"{folder.resolve().name}.csv"
        listed.write_bytes(lexicons.write(ExportContents((), senses, suffix=".csv")))
        yield _tagging("senses", [source, listed], train, test, lexicon)
    if lexicon:
        yield _tagging("tagging", [source], train, test, {})
    if sum(turn.text.count(" ") for turn in train) < len(words) / 4:
        yield _cutting("words", source, train, test)


def write_starter(folder: Path) -> Path:
    """The starter's acts and time expressions as a corpus, whose test is its last turns."""
    lines = [
        json.dumps(
            {"dialog": dialog.title, "speaker": turn.speaker, "text": turn.text}
            | {"act": layers.value(turn, "act")}
            | {"time": [[span.start, span.end, span.label] for span in layers.spans(turn, "time")]}
        )
        for dialog in presets.annotated_dialogs()
        for turn in dialog.turns
    ]
    folder.mkdir()
    (folder / "train.jsonl").write_text("\n".join(lines[:_STARTER_TRAINING_TURNS]), "utf-8")
    (folder / "test.jsonl").write_text("\n".join(lines[_STARTER_TRAINING_TURNS:]), "utf-8")
    return folder


def _tagging(name: str, sources: list[Path], train: list[Turn], test: list[Turn], lexicon: Lexicon) -> Task:
    """With a lexicon, only the ambiguous words are scored."""
    words = [pair for turn in test for pair in zip(turn.forms, turn.words, strict=True)]

    def read(output: str) -> list[Tags]:
        tagged.read(output, document := Document())
        return [word.pair for turn in _turns(document) for word in turn.words]

    def score(found: Sequence[Tags]) -> float:
        right = [
            tags == word.pair
            for (form, word), tags in zip(words, found, strict=True)
            if word.confirmed and (not lexicon or len(lexicon[form]) > 1)
        ]
        return 100 * sum(right) / max(len(right), 1)

    lines = _transcript(" ".join(item_text(form, ()) for form in turn.forms) for turn in test)
    by_crfsuite = partial(control.tags, train, test, lexicon)
    return Task(name, "senses", sources, ["tag", "--segmented"], lines, read, score, by_crfsuite)


def _cutting(job: Job, source: Path, train: list[Turn], test: list[Turn]) -> Task:
    corpora = (Corpus.of(turns, lambda *_: (0, 0), CLAUSE_LABELS) for turns in (train, test))
    taught, (texts, gold) = (gold_cuts(corpus, job) for corpus in corpora)

    def read(output: str) -> list[list[int]]:
        return [list(accumulate(map(len, line.split()[1:]))) for line in output.splitlines()]

    def score(found: list[list[int]]) -> float:
        scores = score_cuts(gold, found, texts, job)
        return scores.f1 if job == "words" else scores.characters

    command, by_crfsuite = ["segment" if job == "words" else "chunk"], partial(control.cuts, taught, texts)
    return Task(job, job, [source], command, _transcript(texts), read, score, by_crfsuite)


def _parsing(source: Path, test: list[Turn]) -> Task:
    def below_root(turn: Turn) -> list[tuple[int, int, str]]:
        return [(p.start, p.end, p.label) for p in turn.phrases if p.end - p.start < len(turn.words)]

    def read(output: str) -> list[Turn]:
        brackets.read(output, document := Document())
        return _turns(document)

    def score(found: list[Turn]) -> float:
        return _f1(map(below_root, test), map(below_root, found))

    items = (zip(turn.forms, turn.words, strict=True) for turn in test)
    lines = [" ".join(item_text(form, [word.pos]) for form, word in turn) for turn in items]
    return Task("trees", "trees", [source], ["parse"], lines, read, score, None)


def _layer_tasks(source: Path, train: list[Record], test: list[Record]) -> Iterator[Task]:
    """A key with strings gives the task `acts`, and one with lists gives `spans`."""
    given = "dialog", "speaker", "text"
    lines = [json.dumps({key: turn[key] for key in given}, ensure_ascii=False) for turn in test]

    def task(key: str) -> Task:
        gold, is_label = [turn[key] for turn in test], isinstance(test[0][key], str)

        def read(output: str) -> list[Any]:
            return [json.loads(line)[key] for line in output.splitlines()]

        def score(found: list[Any]) -> float:
            if is_label:
                return 100 * sum(map(str.__eq__, gold, found)) / len(gold)
            return _f1(*([map(tuple, spans) for spans in side] for side in (gold, found)))

        name, answer = ("acts", control.acts) if is_label else ("spans", control.spans)
        return Task(
            name, "layers", [source], ["label"], lines, read, score, partial(answer, train, test, key)
        )

    return (task(key) for key in test[0] if key not in given)


def _f1(gold: Iterable[Iterable[Hashable]], found: Iterable[Iterable[Hashable]]) -> float:
    """Takes the items of each turn."""
    right, given = Counter[Hashable](), Counter[Hashable]()
    for turn, sides in enumerate(zip(gold, found, strict=True)):
        for counter, items in zip((right, given), sides, strict=True):
            counter.update((turn, item) for item in items)
    return 200 * (right & given).total() / max(right.total() + given.total(), 1)


def _lexicon(turns: Sequence[Turn]) -> Lexicon:
    senses = defaultdict(set)
    for turn in turns:
        for form, word in zip(turn.forms, turn.words, strict=True):
            if word.confirmed:
                senses[form].add(word.pair)
    return {form: sorted(found) for form, found in senses.items()}


def _turns(document: Document) -> list[Turn]:
    return [turn for dialog in document.dialogs for turn in dialog.turns]


def _records(path: Path) -> list[Record]:
    return list(map(json.loads, path.read_text("utf-8").splitlines()))


def _transcript(texts: Iterable[str]) -> list[str]:
    """With a speaker on each line, no colon or # in a text is taken for a speaker or a title."""
    return [f"A: {text}" for text in texts]
