"""Decides which layers show, and keeps the suggestions of the turn under the cursor still."""

from collections.abc import Mapping, Sequence

from hualun.core.suggest.layer_suggestions import LayerSuggestion
from hualun.core.tags import Layer, LayerDefinition, LayerKind
from hualun.core.turns import Turn
from hualun.gui.pages.annotate.suggestions.shown_layers import ShownLayer
from hualun.gui.session.session import Session


class LayersOnScreen:
    """The layers of one grid."""

    def __init__(self, session: Session) -> None:
        self._session, self._project = session, session.project
        self.active_id = 0
        self._held_turn: tuple[int, str] | None = None
        """The id and text of the turn whose suggestions are held."""
        self._held: dict[int, LayerSuggestion | None] = {}
        """By layer id. None holds a layer that had no suggestion."""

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
        """Keeps these suggestions until the cursor leaves the turn, or its text is edited."""
        if self._held_turn != (turn.id, turn.text):
            self._held_turn, self._held = (turn.id, turn.text), {}
        for layer in on_screen:
            self._held.setdefault(layer.definition.id, layer.suggestion)

    def let_go(self) -> None:
        self._held_turn, self._held = None, {}

    def of(self, turns: Sequence[Turn], blind: bool) -> list[tuple[ShownLayer, ...]]:
        """What these turns show, or would show, in each layer that is not hidden."""
        shown = self.shown()
        # A model may still have to be read from the server.
        suggesting = not blind and self._session.live.online
        found: Sequence[Mapping[Layer, LayerSuggestion]] = [{} for _ in turns]
        if learnt := [layer.name for layer in shown if layer.labelled and suggesting]:
            found = self._project.labeller.suggest(
                turns, learnt, self._session.turn_cache.with_neighbours(turns)
            )
        result = []
        for turn, suggestions in zip(turns, found, strict=True):
            held = self._held if self._held_turn == (turn.id, turn.text) and not blind else {}
            row = []
            for layer in shown:
                suggestion = held.get(layer.id, suggestions.get(layer.name))
                row.append(ShownLayer.of(turn, layer, self._if_valid(layer, suggestion), blind))
            result.append(tuple(row))
        return result

    def _if_valid(self, layer: LayerDefinition, suggestion: LayerSuggestion | None) -> LayerSuggestion | None:
        """A held suggestion is withdrawn once a label of it is renamed or deleted."""
        if not suggestion:
            return None
        labels = [*(each.label for each in suggestion.labels), *(each.label for each in suggestion.spans)]
        return suggestion if all(self._project.tags.find(layer.name, label) for label in labels) else None
