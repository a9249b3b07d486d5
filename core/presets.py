"""The tag sets and the starter project that come with Hualun."""

import csv
from importlib.resources import files
from itertools import starmap
from typing import Any
from zlib import crc32

from hualun.core import layers
from hualun.core.formats.document import Document, ImportOptions
from hualun.core.formats.files import read_text
from hualun.core.i18n import mark
from hualun.core.lexicon import Sense
from hualun.core.tags import CLAUSE_LABELS, Layer, LayerDefinition, Tag, TagPair
from hualun.core.turns import Dialog, Turn

STARTER_NOTICE = mark(
    "The starter dialogs, lexicon and trees are a model-written, model-labelled stand-in for the papers'"
    " unpublished data. Scores on them do not reproduce the papers'."
)
STARTER = "starter"
"""Names the starter where a reference is chosen."""
PRESETS: dict[str, dict[Layer, str]] = {
    "meeting": {"pos": "spoken-pos", "sem": "meeting-classes", "phrase": "phrases"},
    "treebank": {"pos": "treebank-pos", "phrase": "phrases"},
}
_ACT = LayerDefinition(
    "act",
    "label",
    "对话行为",
    "dialog act",
    mark(
        "What the turn does. If it does several things, label the one that the next turn has to answer: a"
        " suggestion or a question comes before an acceptance or a rejection, and those before all else."
    ),
)
_TIME = LayerDefinition(
    "time",
    "span",
    "时间表达",
    "time expression",
    mark(
        "Mark whole words, and leave out prepositions, 以前, 以后 and 左右. Each end of a range and each"
        " repeat is a span of its own. Questions (几点) and vague words (一会儿, 现在) are not marked."
    ),
)
_LABEL_FILES = {_ACT: "dialog-acts", _TIME: "time-expressions"}
PRESET_LAYERS = {"meeting": (_ACT, _TIME)}


def tags(preset: str) -> list[Tag]:
    return [
        Tag(layer, clause=layer == "phrase" and row["name"] in CLAUSE_LABELS, id=0, locked=True, **row)
        for layer, name in PRESETS[preset].items()
        for row in _rows(name)
    ]


def layer_with_labels(definition: LayerDefinition) -> list[Tag]:
    """The tag that defines a ready-made layer, and then its labels."""
    return [definition.tag, *(Tag(definition.name, **row) for row in _rows(_LABEL_FILES[definition]))]


def layer_tags(preset: str) -> list[Tag]:
    return [tag for definition in PRESET_LAYERS.get(preset, ()) for tag in layer_with_labels(definition)]


def is_ready_made(definition: LayerDefinition) -> bool:
    return any(definition.guidelines == each.guidelines for each in _LABEL_FILES)


def starter() -> Document:
    document = _document("raw.txt", "tagged")
    document.dialogs[:0] = annotated_dialogs()
    document.senses = starter_senses()
    return document


def annotated_dialogs() -> list[Dialog]:
    """The tagged dialogs with their trees and layers. A tree's number is its turn's place in its dialog."""
    document = _document("dialogs.txt", "tagged")
    turns = {dialog.title: list(dialog.turns) for dialog in document.dialogs}
    for trees in _document("trees.txt", "brackets").dialogs:
        own = turns[trees.title]
        for tree in trees.turns:
            index = int(tree.number) - 1
            own[index] = own[index]._replace(phrases=tree.phrases, complete=True)
    labels = dict(line.split(maxsplit=1) for line in _resource("starter/layers.txt").splitlines())
    for title, own in turns.items():
        own[:] = starmap(_with_layers, zip(own, labels[title.split()[0]].split("|"), strict=True))
    return [dialog._replace(turns=turns[dialog.title]) for dialog in document.dialogs]


def starter_dialogs() -> list[Dialog]:
    """The tagged dialogs, without their trees."""
    return _document("dialogs.txt", "tagged").dialogs


def starter_senses() -> list[Sense]:
    return _document("lexicon.csv", "lexicon").senses


def vocabulary() -> list[Sense]:
    """Common words that the starter lacks. Each line of the file has a POS/class and then its words."""
    lines = (line.split() for line in _resource("starter/vocabulary.txt").splitlines() if line[0] != "#")
    return [Sense(form, *TagPair(*tags.split("/"))) for tags, *forms in lines for form in forms]


def starter_digest() -> int:
    """A number that changes whenever what the starter teaches does."""
    data = "dialogs.txt", "lexicon.csv", "vocabulary.txt", "trees.txt", "layers.txt"
    tag_sets = *PRESETS["meeting"].values(), *_LABEL_FILES.values()
    names = [*(f"starter/{name}" for name in data), *(f"tagsets/{name}.csv" for name in tag_sets)]
    return crc32("".join(map(_resource, names)).encode())


def _with_layers(turn: Turn, labels: str) -> Turn:
    """Takes the turn's act, and then its time expressions in order, as text/label."""
    act, *expressions = labels.split()
    spans, end = [], 0
    for text, label in (expression.split("/") for expression in expressions):
        start = turn.text.index(text, end)
        spans.append((start, end := start + len(text), label))
    return layers.with_spans(layers.with_value(turn, _ACT, act), _TIME.name, spans)


def _rows(tag_set: str) -> list[dict[str, Any]]:
    return list(csv.DictReader(_resource(f"tagsets/{tag_set}.csv").splitlines()))


def _document(name: str, format: str) -> Document:
    read_text(_resource(f"starter/{name}"), document := Document(options=ImportOptions(format)))
    return document


def _resource(name: str) -> str:
    return files("hualun.resources").joinpath(name).read_text("utf-8")
