"""Decides which layers show, and keeps the suggestions of the turn under the cursor still."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hualun.core.learning.layers.examples import TurnInDialog
from hualun.core.suggest.layer_suggestions import LayerSuggestion
from hualun.core.tags import LayerDefinition, LayerKind
from hualun.core.turns import Turn
from hualun.db import Change
from hualun.gui.pages.annotate.suggestions.shown_layers import ShownLayer
from hualun.gui.session.chores import Steps
from hualun.gui.session.session import Session

_LONGEST_AT_ONCE = 1000
"""In characters. A longer turn gets its suggestions from a worker."""
_SUGGESTIONS_KEPT = 1000


class _Question(NamedTuple):
    """All that a suggestion in a layer rests on, besides the models."""

    layer: int
    text: str
    speaker: str
    before: str
    after: str

    @staticmethod
    def of(layer: LayerDefinition, asked: TurnInDialog) -> "_Question":
        return _Question(layer.id, asked.turn.text, asked.turn.speaker, asked.before, asked.after)


class LayersOnScreen:
    """The layers of one grid."""

    def __init__(self, session: Session, arrived: Callable[[int], object]) -> None:
        """`arrived` is given the id of a long turn once its suggestions are there."""
        self._session, self._project, self._arrived = session, session.project, arrived
        self._worker = session.tasks.worker(quiet=True)
        self.active_id = 0
        self._held_turn: tuple[int, str] | None = None
        """The id and text of the turn whose suggestions are held."""
        self._held: dict[int, LayerSuggestion] = {}
        """By layer id."""
        self._answers: dict[_Question, LayerSuggestion | None] = {}
        self._version = session.suggestions.version("layers")
        self._awaited: set[int] = set()
        """The long turns that have been laid out without their suggestions."""

    def shown(self, *kinds: LayerKind) -> list[LayerDefinition]:
        """The layers of these kinds that are not hidden. By default, all but the fields."""
        if not (defined := self._project.tags.layers.values()):
            return []
        hidden = self._session.suggestions.hidden_layers
        return [
            layer
            for layer in defined
            if layer.name not in hidden and (layer.kind in kinds if kinds else not layer.is_field)
        ]

    @property
    def active(self) -> LayerDefinition | None:
        """The layer that the keys work on. With None they work on senses."""
        if not self.active_id:
            return None
        return next((layer for layer in self.shown() if layer.id == self.active_id), None)

    def hold(self, turn: Turn, on_screen: Sequence[ShownLayer]) -> None:
        """Keeps these suggestions until the cursor leaves the turn, or its text is edited.

        A layer that has none yet gets one when its model is ready, since that replaces nothing.
        """
        if self._held_turn != (turn.id, turn.text):
            self._held_turn, self._held = (turn.id, turn.text), {}
        for layer in on_screen:
            if layer.suggestion:
                self._held.setdefault(layer.definition.id, layer.suggestion)

    def let_go(self) -> None:
        self._held_turn, self._held = None, {}

    def follow(self, change: Change) -> None:
        """Takes in an edit."""
        if change.tags or change.everything:
            self._answers.clear()
            self._worker.stop()

    def follow_models(self) -> bool:
        """Takes in any new models, and says whether there were some."""
        was, self._version = self._version, self._session.suggestions.version("layers")
        if was != self._version:
            self._answers.clear()
        return was != self._version

    def of(self, turns: Sequence[TurnInDialog], blind: bool) -> list[tuple[ShownLayer, ...]]:
        """What these turns show, or would show, in each layer that is not hidden."""
        shown = self.shown()
        if not blind:
            list(self.prepare(turns))
        return [
            tuple(
                ShownLayer.of(asked.turn, layer, None if blind else self._suggestion(layer, asked), blind)
                for layer in shown
            )
            for asked in turns
        ]

    def prepare(self, turns: Sequence[TurnInDialog]) -> Steps:
        """Asks each layer's model about those of the turns that it has not answered for."""
        if len(self._answers) > _SUGGESTIONS_KEPT:
            self._answers.clear()
        # A model may still have to be read from the server.
        for layer in self._learnt() if self._session.live.online else ():
            open_turns = [each for each in turns if _Question.of(layer, each) not in self._answers]
            for each in open_turns:
                if len(each.turn.text) > _LONGEST_AT_ONCE and not self._is_held(layer, each.turn):
                    self._ask_worker(each)
            if short := [each for each in open_turns if len(each.turn.text) <= _LONGEST_AT_ONCE]:
                found = self._project.labeller.suggest([each.turn for each in short], [layer.name], short)
                for each, suggestions in zip(short, found, strict=True):
                    self._answers[_Question.of(layer, each)] = suggestions.get(layer.name)
                yield

    def _learnt(self) -> list[LayerDefinition]:
        return [layer for layer in self.shown() if layer.labelled]

    def _is_held(self, layer: LayerDefinition, turn: Turn) -> bool:
        return self._held_turn == (turn.id, turn.text) and layer.id in self._held

    def _ask_worker(self, asked: TurnInDialog) -> None:
        self._awaited.add(asked.turn.id)
        if self._worker.busy:
            return
        layers = self._learnt()

        def take(found: dict[str, LayerSuggestion]) -> None:
            self._answers |= {_Question.of(layer, asked): found.get(layer.name) for layer in layers}
            # The others ask again as they are laid out.
            awaited, self._awaited = self._awaited, set()
            for key in awaited:
                self._arrived(key)

        names = [layer.name for layer in layers]
        call = self._session.tasks.with_own_project(
            lambda own: own.labeller.suggest([asked.turn], names, [asked])[0]
        )
        self._worker.compute(call, take)

    def _suggestion(self, layer: LayerDefinition, asked: TurnInDialog) -> LayerSuggestion | None:
        """A held suggestion is withdrawn once a label of it is renamed or deleted."""
        if not self._is_held(layer, asked.turn):
            return self._answers.get(_Question.of(layer, asked))
        held = self._held[layer.id]
        labels = {each.label for each in held.labels} | {each.label for each in held.spans}
        return held if all(self._project.tags.find(layer.name, label) for label in labels) else None
