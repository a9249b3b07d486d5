"""The tag sets and the starter project that come with Hualun."""

import csv
from importlib.resources import files
from zlib import crc32

from hualun.core.formats.document import Document, ImportOptions
from hualun.core.formats.files import read_text
from hualun.core.i18n import mark
from hualun.core.lexicon import Sense
from hualun.core.tags import CLAUSE_LABELS, Layer, Tag, TagPair
from hualun.core.turns import Dialog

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


def tags(preset: str) -> list[Tag]:
    return [
        Tag(layer, clause=layer == "phrase" and row["name"] in CLAUSE_LABELS, id=0, locked=True, **row)
        for layer, name in PRESETS[preset].items()
        for row in csv.DictReader(_resource(f"tagsets/{name}.csv").splitlines())
    ]


def starter() -> Document:
    """The starter's contents. A tree is found by its dialog's title, and its number is its turn's place."""
    document = _document("dialogs.txt", "tagged")
    turns = {dialog.title: list(dialog.turns) for dialog in document.dialogs}
    for trees in _document("trees.txt", "brackets").dialogs:
        own = turns[trees.title]
        for tree in trees.turns:
            index = int(tree.number) - 1
            own[index] = own[index]._replace(phrases=tree.phrases, complete=True)
    document.dialogs = [dialog._replace(turns=turns[dialog.title]) for dialog in document.dialogs]
    document.dialogs += _document("raw.txt", "tagged").dialogs
    document.senses = starter_senses()
    return document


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
    names = "starter/dialogs.txt", "starter/lexicon.csv", "starter/vocabulary.txt"
    tag_sets = (f"tagsets/{name}.csv" for name in PRESETS["meeting"].values())
    return crc32("".join(map(_resource, (*names, *tag_sets))).encode())


def _document(name: str, format: str) -> Document:
    read_text(_resource(f"starter/{name}"), document := Document(options=ImportOptions(format)))
    return document


def _resource(name: str) -> str:
    return files("hualun.resources").joinpath(name).read_text("utf-8")
