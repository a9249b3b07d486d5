"""Gathers layers' values while turns are read, for formats whose structure tells each layer's kind."""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from hualun.core.editing.annotation_edits import unchecked
from hualun.core.formats.document import Document
from hualun.core.formats.layer_columns import ColumnCell, add_column, guess_kind, known_layer
from hualun.core.tags import Layer, LayerKind
from hualun.core.turns import Turn

_ON_TURNS = ("label", "text")


class LayerCells:
    """The values of a document's tiers or comments, by heading."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._cells: dict[tuple[str, LayerKind | None], list[ColumnCell]] = defaultdict(list)
        self._unchecked: dict[tuple[int, int], Collection[Layer]] = {}

    def add(self, heading: str, kind: LayerKind | None, value: Any, line: int) -> None:
        """Gives a value to the turn that was added last. Without a kind, it is a label or a text."""
        self._cells[heading, kind].append(ColumnCell(*self._document.last_turn, value, line))

    def mark_unchecked(self, layers: str) -> None:
        """Marks the last turn's values as unchecked in the layers that `unchecked_layers` listed."""
        if layers:
            self._unchecked[self._document.last_turn] = layers.lower().split()

    def finish(self) -> None:
        """Defines the layers in the document, and puts the values on its turns and dialogs."""
        document = self._document
        for heading, stated in [key for key in self._cells if key[1] in _ON_TURNS]:
            self._cells[heading, stated] += self._cells.pop((heading, None), [])
        for (heading, given), cells in self._cells.items():
            kind = given or guessed_kind([cell.value for cell in cells])
            known = known_layer(heading, document.known_layers)
            fits = not known or known.kind == kind or (known.kind in _ON_TURNS and kind in _ON_TURNS)
            # The copy shares the document's lists. Its layer will stand beside the project's of that name.
            add_column(document if fits else replace(document, known_layers={}), heading, cells, kind)
        for index in {dialog for dialog, _ in self._unchecked}:
            dialog = document.dialogs[index]
            turns = [_marked(t, self._unchecked.get((index, at), ())) for at, t in enumerate(dialog.turns)]
            document.dialogs[index] = dialog._replace(turns=turns)


def guessed_kind(values: list[str]) -> LayerKind:
    """A layer's kind as a column's is guessed, except that a phrase stays a text however often it recurs."""
    kind = guess_kind(values)
    return "text" if kind == "label" and any(" " in value for value in values) else kind


def _marked(turn: Turn, layers: Collection[Layer]) -> Turn:
    annotations = (unchecked(each) if each.layer.lower() in layers else each for each in turn.annotations)
    return turn._replace(annotations=tuple(annotations))


def unchecked_layers(turn: Turn) -> str:
    """The names of the layers in which the turn has unchecked values, with spaces between."""
    return " ".join(sorted({each.layer for each in turn.annotations if not each.confirmed}))


def cell_text(value: str | list[Any] | None) -> str:
    """A turn's value in a layer as text. Spans are written as JSON."""
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list) else value or ""
