"""Which of a project's layers are learnt, and from what."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from sqlalchemy import select

from hualun.core import presets
from hualun.core.corpus import Corpus
from hualun.core.tags import Layer, LayerDefinition
from hualun.db.history.notices import Change
from hualun.db.learning.snapshot import Snapshot
from hualun.db.schema import annotation, state
from hualun.db.settings import ProjectSettings
from hualun.db.store import rows
from hualun.db.store.store import Store

if TYPE_CHECKING:
    from hualun.core.learning.layers.model import LayerModel

_SETTING = "hidden layers"
_SLACK = 0.02


class LayerLearning:
    """`models.layers`. Only layers that are shown are learnt unasked."""

    def __init__(self, store: Store, settings: ProjectSettings) -> None:
        self._store, self._settings = store, settings
        self._sizes: dict[int, int] = {}
        """By layer, its number of confirmed turns when they were last counted."""
        self._edited_turns: set[int] = set()
        """Those whose layers may have changed since."""
        self._filled: dict[int, bool] = {}
        """Whether a layer has any value. Remembered, since on a server each asking is a round trip."""
        store.subscribe(self._note_change)

    def is_hidden(self, definition: LayerDefinition) -> bool:
        """As the user chose. Until then, a ready-made layer is hidden unless they have filled it."""
        chosen = self._settings.get(_SETTING, {}).get(str(definition.id))
        if chosen is not None or not presets.is_ready_made(definition):
            return bool(chosen)
        return bool(self._settings.get("starter")) or not self._is_filled(definition.id)

    def set_hidden(self, definition: LayerDefinition, hidden: bool) -> None:
        self._settings.set(_SETTING, self._settings.get(_SETTING, {}) | {str(definition.id): hidden})

    def labelled(self, hidden_too: bool = False) -> list[LayerDefinition]:
        """The label and span layers that are shown."""
        layers = self._store.lexicon.tags.layers.values()
        return [each for each in layers if each.labelled and (hidden_too or not self.is_hidden(each))]

    def sizes(self) -> dict[int, int]:
        """For each shown layer that has something to learn from, its number of confirmed turns.

        Counting is slow, so a large number may be out by a fiftieth.
        """
        return {each.id: size for each in self.labelled() if (size := self._size(each))}

    def reader(
        self,
        hidden_too: bool,
        models: Mapping[int, "LayerModel"],
        scores: Mapping[Layer, float],
        reuse: bool,
    ) -> Callable[[], Snapshot]:
        """A call for any thread, which reads the shown layers' examples. Other layers keep their `models`.

        With `reuse`, so do those whose examples have not changed.
        """
        from hualun.core.learning.layers.model import LayerData
        from hualun.db.learning import layer_data

        backend, wanted = self._store.backend, {definition.id for definition in self.labelled(hidden_too)}

        def read() -> Snapshot:
            examples, kept, kept_scores = [], {}, dict[Layer, float]()
            with backend.reading() as connection, backend.trusting():
                revision, tags = connection.scalar(select(state.c.revision)) or 0, rows.read_tags(connection)
                for definition in tags.layers.values():
                    model = models.get(definition.id)
                    if definition.id in wanted:
                        found = layer_data.read_examples(connection, tags, definition)
                        if not (reuse and model and model.digest == found.digest):
                            examples += [found] if found.has_labels else []
                            continue
                    if model:
                        kept[definition.id] = model
                        kept_scores |= {name: s for name, s in scores.items() if name == definition.name}
            return Snapshot(Corpus.of([], tags.pair), {}, revision, LayerData(examples, kept, kept_scores))

        return read

    def _is_filled(self, layer: int) -> bool:
        # What an edit under way has written may yet be rolled back.
        known = {} if self._store.in_transaction else self._filled
        if layer not in known:
            values = select(annotation.c.turn).where(annotation.c.layer == layer).limit(1)
            known[layer] = bool(self._store.connection.scalar(values))
        return known[layer]

    def _note_change(self, change: Change) -> None:
        if change.layers or change.tags:
            self._filled.clear()
        if "layers" in change.jobs:
            self._edited_turns |= change.turns
        if (
            change.tags
            or change.everything
            or len(self._edited_turns) > _SLACK * min(self._sizes.values(), default=0)
        ):
            self._sizes, self._edited_turns = {}, set()

    def _size(self, definition: LayerDefinition) -> int:
        from hualun.db.learning import layer_data

        if definition.id not in self._sizes:
            self._sizes[definition.id] = layer_data.count_confirmed(self._store.connection, definition)
        return self._sizes[definition.id]
