"""Quick updates of a sense model, and their saved form: only what differs from the trained model."""

from collections.abc import Callable
from typing import NamedTuple, cast

import numpy as np

from hualun.core.corpus import Corpus
from hualun.core.learning.contract import Arrays, Model, SenseModel
from hualun.core.learning.senses.scoring.usage import KeyTable
from hualun.core.tags import TagIds

Confirmations = dict[int, set[tuple[int, TagIds]]]
"""For each turn, the index and the tags of its confirmed words."""

_TAUGHT = "taught"


class QuickUpdates(NamedTuple):
    """A model after its quick updates, with what is needed to make them anew."""

    trained: SenseModel
    model: SenseModel
    taught: Confirmations

    @staticmethod
    def load(trained: SenseModel, changes: Arrays, load_model: Callable[[Arrays], Model]) -> "QuickUpdates":
        before = trained.arrays()
        after = before | changes
        for name in _tables(changes):
            table = KeyTable.load(before, name).setting(changes[f"{name}.keys"], changes[f"{name}.values"])
            after |= {f"{name}.keys": table.keys, f"{name}.values": table.values}
        taught: Confirmations = {}
        for turn, index, pos, sem in changes[_TAUGHT].tolist():
            taught.setdefault(turn, set()).add((index, (pos, sem)))
        return QuickUpdates(trained, cast(SenseModel, load_model(after)), taught)

    def arrays(self) -> Arrays:
        before, after = self.trained.arrays(), self.model.arrays()
        changes = {name: values for name, values in after.items() if not np.array_equal(values, before[name])}
        for name in _tables(changes):
            old, new = KeyTable.load(before, name), KeyTable.load(after, name)
            differs = old.get(new.keys) != new.values
            changes |= {f"{name}.keys": new.keys[differs], f"{name}.values": new.values[differs]}
        rows = [(turn, index, *pair) for turn, words in self.taught.items() for index, pair in words]
        return changes | {_TAUGHT: np.array(rows, np.int64).reshape(-1, 4)}


def confirmations(corpus: Corpus) -> Confirmations:
    found: Confirmations = {}
    for word in np.flatnonzero(corpus.confirmed).tolist():
        turn, index = corpus.place(word)
        found.setdefault(turn, set()).add((index, (int(corpus.pos[word]), int(corpus.sem[word]))))
    return found


def _tables(arrays: Arrays) -> list[str]:
    """The names of the key tables. They grow with the corpus, so only their changed rows are saved."""
    return [name.removesuffix(".values") for name in arrays if name.endswith(".values")]
