"""The reference's parser and layer models, which a project borrows while it has little of its own."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, cast

from hualun.core.errors import HualunError
from hualun.core.learning.contract import Family, Job, TreeModel
from hualun.core.suggest.borrowed_parser import OWN_TREES, BorrowedParser
from hualun.core.suggest.reference import counterparts
from hualun.core.tags import LayerDefinition, TagSets
from hualun.db.api.learning.models import Models
from hualun.db.api.learning.reference import ProjectReference
from hualun.db.store.store import Store

if TYPE_CHECKING:
    from hualun.core.learning.layers.model import LayerModels
    from hualun.core.suggest.layer_suggestions import WeightedModel
    from hualun.db.learning.reference_models import Lent

_Key = tuple[str | None, Job, Family]
"""The reference, the job and the family."""


class BorrowedModels:
    """`project.borrowed`. A model is trained when it is first wanted; in a window, through `preparing`."""

    def __init__(self, store: Store, models: Models, reference: ProjectReference) -> None:
        self._store, self._models, self._reference = store, models, reference
        self._lent: dict[_Key, Lent | None] = {}

    def parser(self) -> TreeModel | None:
        if not self._wants_parser() or not (lent := self._get("trees")) or not lent.model:
            return None
        if self._store.counters.total.trees >= lent.size:
            return None
        theirs = lent.reference.lexicon
        to_ours = counterparts(theirs.tags, self._store.lexicon.tags)
        return BorrowedParser(cast(TreeModel, lent.model), theirs.listing, to_ours)

    def layer_model(self, definition: LayerDefinition) -> "WeightedModel | None":
        from hualun.core.suggest.layer_suggestions import WeightedModel

        if (
            not (match := self._counterpart(definition))
            or not (lent := self._get("layers"))
            or not lent.model
        ):
            return None
        if not (model := cast("LayerModels", lent.model).by_layer.get(match.id)):
            return None
        theirs, ours = lent.reference.lexicon.tags, self._store.lexicon.tags
        # Under the project's name for the layer, labels are matched as all tags are.
        renamed = TagSets(
            [definition.tag, *(tag._replace(layer=definition.name) for tag in theirs.of(match.name))]
        )
        to_ours = counterparts(renamed, ours)
        labels = {label: to_ours[label] for label in model.labels if to_ours.get(label)}
        return WeightedModel(model, labels) if labels else None

    def wanted(self) -> list[Job]:
        """The jobs whose models the window would use. It shows no hidden layer."""
        wanted: dict[Job, bool] = {
            "layers": any(map(self._counterpart, self._models.layers.labelled())),
            "trees": self._wants_parser(),
        }
        return [job for job in wanted if wanted[job]]

    def awaits(self, job: Job) -> bool:
        """Whether a job's model is wanted and not ready yet."""
        return job in self.wanted() and self._key(job) not in self._lent

    def preparing(self) -> Callable[[], Callable[[], None]] | None:
        """If a wanted model is not ready, a call for any thread. What that gives puts the result to use."""
        for job in self.wanted():
            if self._key(job) not in self._lent:
                return self._preparation(job)
        return None

    def follow(self, other: "BorrowedModels") -> None:
        """Takes over what another opening of the project has loaded."""
        self._lent = other._lent.copy()

    def _wants_parser(self) -> bool:
        if self._store.counters.total.trees >= OWN_TREES or not (theirs := self._reference.tags()):
            return False
        if (own := self._models.chosen("trees")) and not own.automatic:
            return False
        to_ours = counterparts(theirs, self._store.lexicon.tags)
        labels = [to_ours[tag.id] for tag in theirs.of("phrase")]
        return 2 * sum(map(bool, labels)) > len(labels)

    def _counterpart(self, definition: LayerDefinition) -> LayerDefinition | None:
        """The reference's layer of the same kind and name, or else title."""
        if not (theirs := self._reference.tags()):
            return None
        match = counterparts(TagSets([definition.tag]), theirs)[definition.id]
        return next((d for d in theirs.layers.values() if (d.id, d.kind) == (match, definition.kind)), None)

    def _get(self, job: Job) -> "Lent | None":
        if self._key(job) not in self._lent and self._reference.waits:
            self._preparation(job)()()
        return self._lent.get(self._key(job))

    def _key(self, job: Job) -> _Key:
        return self._reference.source, job, self._reference.family()

    def _preparation(self, job: Job) -> Callable[[], Callable[[], None]]:
        from hualun.db.learning.reference_models import lend

        key, path, family = self._key(job), self._reference.file(), self._reference.family()

        def prepare() -> Callable[[], None]:
            lent = None
            # A reference that has gone is told of by `ProjectReference.problem`.
            with suppress(HualunError):
                lent = lend(path, job, family)
            return partial(self._lent.update, {key: lent})

        return prepare
