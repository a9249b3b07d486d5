"""Reads and sets what turns and dialogs hold in the layers that a project defines."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.tags import DEFINITIONS, LAYERS, Layer, LayerDefinition, LayerKind
from hualun.core.turns import Annotation, Dialog, Field, Stamp, Status, Turn

RESERVED_NAMES = frozenset(
    {*LAYERS, DEFINITIONS, "word", "speaker", "dialog", "state", "annotator", "flag", "note", "text", "turn"}
    | {"tag", "class", "status", "who", "mark", "turn_note", "previous", "sense", "s"}
    | {"unique_speaker", "unique_dialog", "speaker_name"}
)
"""The names that queries and files use for what every project has."""


def is_layer_name(name: str) -> bool:
    return name.isidentifier() and name.lower() not in RESERVED_NAMES


def check_layer_name(name: str) -> None:
    if name.lower() in RESERVED_NAMES:
        raise HualunError(tr("“{name}” cannot name a layer: Hualun uses that name itself.", name=name))
    if not is_layer_name(name):
        raise HualunError(
            tr("“{name}” cannot name a layer: use letters, digits and _, and start with a letter.", name=name)
        )


def layer_name(heading: str) -> Layer:
    """A name for the layer that a column, key or tier becomes."""
    if not (name := heading).isidentifier():
        name = "_".join("".join(c if f"_{c}".isidentifier() else " " for c in heading).split())
    if not name.isidentifier():
        return f"_{name}"
    return name if is_layer_name(name) else f"{name}_"


def label_name(text: str) -> str:
    """A file's text as a label, which holds no spaces."""
    return re.sub(r"\s+", "_", text.strip())


def on_turn(turn: Turn, layer: Layer) -> Annotation | None:
    """The turn's label or text in this layer. In a span layer, the mark that it has been checked."""
    return next((each for each in turn.annotations if each.layer == layer and not each.end), None)


def value(turn: Turn, layer: Layer) -> str:
    found = on_turn(turn, layer)
    return found.label or found.text if found else ""


def spans(turn: Turn, layer: Layer | None = None) -> list[Annotation]:
    """The turn's spans in one layer, or in all."""
    return [each for each in turn.annotations if each.is_span and layer in (None, each.layer)]


def word_texts(turn: Turn, layer: Layer) -> list[str]:
    """Each word's text in a word layer."""
    texts = {each.start: each.text for each in turn.annotations if each.layer == layer and each.on_word}
    return [texts.get(word.start, "") for word in turn.words]


def is_checked(turn: Turn, layer: Layer) -> bool:
    """Whether the turn is confirmed in a label, text or span layer. It may then have no span at all."""
    own = [each for each in turn.annotations if each.layer == layer]
    return any(not each.end for each in own) and all(each.confirmed for each in own)


def field(dialog: Dialog, layer: Layer, speaker: str = "") -> str:
    return next((f.value for f in dialog.fields if (f.layer, f.speaker) == (layer, speaker)), "")


def in_order(annotations: Iterable[Annotation]) -> tuple[Annotation, ...]:
    """The annotations by layer, and then in the order that they open."""
    return tuple(sorted(annotations, key=lambda a: (a.layer, bool(a.end), a.start, -a.end, a.label, a.text)))


def with_annotations(turn: Turn, annotations: Iterable[Annotation]) -> Turn:
    return turn._replace(annotations=in_order(annotations))


def with_layer(turn: Turn, layer: Layer, annotations: Iterable[Annotation] = ()) -> Turn:
    """The turn with these annotations in one layer. Those that it has already keep their stamps."""
    known = {each._replace(stamp=None): each for each in turn.annotations if each.layer == layer}
    new = {known.get(each._replace(stamp=None), each) for each in annotations}
    return with_annotations(turn, [*(each for each in turn.annotations if each.layer != layer), *new])


def with_value(
    turn: Turn, definition: LayerDefinition, value: str, stamp: Stamp | None = None, confirmed: bool = True
) -> Turn:
    """The turn with this label or text. The empty value takes it away."""
    label, text = (value, "") if definition.labelled else ("", value)
    annotation = Annotation(definition.name, label, text, confirmed=confirmed, stamp=stamp)
    return with_layer(turn, definition.name, [annotation] if value else [])


def with_spans(
    turn: Turn,
    layer: Layer,
    ranges: Iterable[Sequence[Any]],
    stamp: Stamp | None = None,
    confirmed: bool = True,
) -> Turn:
    """The turn with just these spans in the layer, each a start, an end, a label and perhaps a value.

    If they are confirmed, the turn is marked as checked for the layer.
    """
    new = [Annotation(layer, stamp=stamp)] if confirmed else []
    for start, end, label, *rest in ranges:
        check_range(turn, start, end)
        new.append(Annotation(layer, label or layer, "".join(rest), start, end, confirmed, stamp))
    return with_layer(turn, layer, new)


def confirmed(turn: Turn, definition: LayerDefinition, stamp: Stamp) -> Turn:
    """The turn with its values in the layer confirmed. In a span layer, it then has no other spans."""
    own = [each for each in turn.annotations if each.layer == definition.name]
    own += [Annotation(definition.name)] if definition.kind == "span" else []
    return with_layer(turn, definition.name, (each._replace(confirmed=True, stamp=stamp) for each in own))


def unconfirmed(turn: Turn, layer: Layer) -> Turn:
    """The turn with its values in the layer unchecked. They stay, since they may have been typed."""
    values = (each for each in turn.annotations if each.layer == layer and (each.label or each.text))
    return with_layer(turn, layer, (each._replace(confirmed=False, stamp=None) for each in values))


def check_range(turn: Turn, start: int, end: int) -> None:
    if not 0 <= start < end <= len(turn.text):
        raise HualunError(
            tr(
                "A span cannot run from {start} to {end} in a turn of {length} characters.",
                start=start,
                end=end,
                length=len(turn.text),
            )
        )


def with_word_text(
    turn: Turn, layer: Layer, index: int, text: str, stamp: Stamp | None = None, confirmed: bool = True
) -> Turn:
    """The turn with this text on a word, whose boundaries are then confirmed."""
    word = turn.words[index]
    kept = [each for each in turn.annotations if each.layer == layer and each.start != word.start]
    if not text:
        return with_layer(turn, layer, kept)
    words = list(turn.words)
    words[index] = word._replace(status=max(word.status, Status.SEGMENTED))
    added = Annotation(layer, "", text, word.start, word.end, confirmed, stamp)
    return with_layer(turn._replace(words=tuple(words)), layer, [*kept, added])


def with_field(fields: Iterable[Field], layer: Layer, value: str, speaker: str = "") -> tuple[Field, ...]:
    """A dialog's fields with this one set. The empty value takes it away."""
    kept = [each for each in fields if (each.layer, each.speaker) != (layer, speaker)]
    return tuple(sorted([*kept, Field(layer, value, speaker)] if value else kept))


def merged_into(turn: Turn, layer: Layer, into: Layer) -> Turn:
    """The turn with one layer's annotations in another, wherever that has none of its own."""

    def place(each: Annotation) -> tuple[int, int, str]:
        return each.start, each.end, each.label if each.is_span else ""

    taken = {place(each) for each in turn.annotations if each.layer == into}
    moved = (a._replace(layer=into) for a in turn.annotations if a.layer == layer and place(a) not in taken)
    return with_annotations(turn, [*(each for each in turn.annotations if each.layer != layer), *moved])


def fields_merged_into(fields: Sequence[Field], layer: Layer, into: Layer) -> tuple[Field, ...]:
    """The same for a dialog's fields."""
    taken = {each.speaker for each in fields if each.layer == into}
    moved = (
        each._replace(layer=into) for each in fields if each.layer == layer and each.speaker not in taken
    )
    return tuple(sorted([*(each for each in fields if each.layer != layer), *moved]))


def fits(annotation: Annotation, kind: LayerKind, turn: Turn) -> bool:
    """Whether a layer of this kind can hold the annotation on this turn."""
    label, text, start, end = annotation.label, annotation.text, annotation.start, annotation.end
    if annotation.stamp and not annotation.confirmed:
        return False
    if start == end == 0:
        shapes = {"label": (True, False), "text": (False, True), "span": (False, False)}
        return shapes.get(kind) == (bool(label), bool(text))
    if kind == "word":
        return bool(text) and not label and any((w.start, w.end) == (start, end) for w in turn.words)
    return kind == "span" and bool(label) and 0 <= start < end <= len(turn.text)
