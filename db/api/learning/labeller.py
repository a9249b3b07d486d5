"""Suggests labels for turns, and spans, in a project's own layers."""

from collections.abc import Collection, Sequence

from hualun.core import layers
from hualun.core.learning.contract import Family
from hualun.core.learning.layers.examples import TurnInDialog, in_dialogs
from hualun.core.progress import in_batches
from hualun.core.suggest.layer_suggestions import (
    LabelChance,
    LayerSuggester,
    LayerSuggestion,
    WeightedModel,
    blended,
    with_suggestions,
)
from hualun.core.tags import Layer, LayerDefinition
from hualun.core.turns import Turn
from hualun.db.api.learning.borrowed import BorrowedModels
from hualun.db.api.learning.models import Models
from hualun.db.learning.layer_data import with_neighbours
from hualun.db.store.store import Store

TurnSuggestions = dict[Layer, LayerSuggestion]


class Labeller:
    """`project.labeller`. It stores no suggestion: `project.layers` confirms one."""

    def __init__(self, store: Store, models: Models, borrowed: BorrowedModels) -> None:
        self._store, self._models, self._borrowed = store, models, borrowed

    @property
    def hidden(self) -> frozenset[Layer]:
        """The layers that the window does not show, and that are not learnt unasked."""
        definitions = self._store.lexicon.tags.layers.values()
        return frozenset(each.name for each in definitions if self._models.layers.is_hidden(each))

    def set_hidden(self, layer: Layer, hidden: bool) -> None:
        self._models.layers.set_hidden(self._store.lexicon.tags.definition(layer), hidden)

    def suggest(
        self,
        turns: Sequence[Turn],
        layers: Collection[Layer] | None = None,
        in_context: Sequence[TurnInDialog] | None = None,
    ) -> list[TurnSuggestions]:
        """For each of the project's turns, a suggestion in those of the layers that have a model.

        The layers are by default those that are shown. A caller that has the same turns `in_context`
        saves the reading of their neighbours.
        """
        if not (suggesters := self._suggesters(layers)):
            return [{} for _ in turns]
        if in_context:
            return _suggested(in_context, suggesters)
        batches = (with_neighbours(self._store.connection, batch) for batch in in_batches(turns))
        return [each for batch in batches for each in _suggested(batch, suggesters)]

    def suggest_new(self, turns: Sequence[Turn], family: Family | None = None) -> list[TurnSuggestions]:
        """The same in every layer, for turns that are not in the project. See `in_dialogs`."""
        every = [each.name for each in self._models.layers.labelled(hidden_too=True)]
        return _suggested(in_dialogs(turns), self._suggesters(every, family))

    def span_labels(self, turn: Turn, layer: Layer, start: int, end: int) -> tuple[LabelChance, ...]:
        """Ranks the labels for a range of the turn's text."""
        layers.check_range(turn, start, end)
        for suggester in self._suggesters([layer]):
            if suggester.definition.kind == "span":
                return suggester.span_labels(with_neighbours(self._store.connection, [turn])[0], start, end)
        return ()

    def filled(self, turns: Sequence[Turn]) -> list[Turn]:
        """The turns with suggestions as unchecked values, in each shown layer in which they have nothing."""
        tags = self._store.lexicon.tags
        return [with_suggestions(*pair, tags) for pair in zip(turns, self.suggest(turns), strict=True)]

    def _suggesters(
        self, names: Collection[Layer] | None, family: Family | None = None
    ) -> list[LayerSuggester]:
        tags = self._store.lexicon.tags
        definitions = self._models.layers.labelled() if names is None else map(tags.definition, names)
        return [
            LayerSuggester(definition, tags, sources)
            for definition in definitions
            if definition.labelled
            and (sources := blended(self._own(definition, family), self._borrowed.layer_model(definition)))
        ]

    def _own(self, definition: LayerDefinition, family: Family | None) -> WeightedModel | None:
        if not (model := self._models.layer_models(family).get(definition.id)):
            return None
        labels = {tag.id: tag.id for tag in self._store.lexicon.tags.of(definition.name)}
        known = {label: label for label in model.labels if label in labels}
        return WeightedModel(model, known) if known else None


def _suggested(turns: Sequence[TurnInDialog], suggesters: Sequence[LayerSuggester]) -> list[TurnSuggestions]:
    by_layer = {suggester.definition.name: suggester.suggest(turns) for suggester in suggesters}
    return [{layer: found[index] for layer, found in by_layer.items()} for index in range(len(turns))]
