"""Orders confirmed words by how near they are to the word under inspection."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Floats
from hualun.core.explain.context import Context
from hualun.core.explain.layers import hidden_states
from hualun.core.suggest.suggester import Suggester
from hualun.core.tags import TagPair
from hualun.core.turns import Place, Turn

_REACH = 100
"""So many words on either side are read, which is all of any but a very long turn."""
_SAME_NEIGHBOUR = {-2: 0.05, -1: 0.2, 1: 0.2, 2: 0.05}
"""By distance, what a shared neighbour adds to the likeness. The hidden state has the rest."""
_POOR_FIT = 0.5
_STATE = 1 - sum(_SAME_NEIGHBOUR.values())


class NearExample(NamedTuple):
    """A confirmed word in its turn."""

    turn: Turn
    word: int
    likeness: float = 0.0
    """From 0 to 1, for the same context."""
    fit: float = 1.0
    """The chance that the model gives its sense. What fits badly has pulled hardest on the model."""

    @property
    def doubtful(self) -> bool:
        return self.fit < _POOR_FIT

    @property
    def place(self) -> Place:
        return Place(self.turn.id, self.word)

    @property
    def form(self) -> str:
        return self.turn.form(self.word)

    @property
    def pair(self) -> TagPair:
        return self.turn.words[self.word].pair


def nearest(
    suggester: Suggester, turn: Turn, word: int, candidates: Sequence[NearExample]
) -> list[NearExample]:
    """The candidates in order of their likely influence: their likeness, and how badly they fit their sense.

    Uses of the same word come first, and then words that share a character with it.
    """
    if not candidates:
        return []
    own = Context.of(turn, word, suggester.lexicon, _REACH)
    others = [Context.of(each.turn, each.word, suggester.lexicon, _REACH) for each in candidates]
    shared = [
        sum(weight for offset, weight in _SAME_NEIGHBOUR.items() if other.form(offset) == own.form(offset))
        for other in others
    ]
    likeness = np.array(shared) + _STATE * _cosines(suggester, own, others).clip(0, 1)
    examples = [
        each._replace(likeness=alike, fit=fit)
        for each, alike, fit in zip(candidates, likeness.tolist(), _fits(suggester, others), strict=True)
    ]
    form = own.form()
    return sorted(
        examples,
        key=lambda each: (each.form != form, set(form).isdisjoint(each.form), each.fit - each.likeness),
    )


def _fits(suggester: Suggester, contexts: Sequence[Context]) -> list[float]:
    """By the project's own model, without the reference."""
    if not suggester.model:
        return [1.0] * len(contexts)
    ranked = Suggester(suggester.lexicon, suggester.uses, suggester.model).suggest(
        [c.turn for c in contexts], 0
    )
    return [
        sum(option.probability for option in words[word].options if option.pair == turn.words[word].pair)
        for words, (turn, word, _) in zip(ranked, contexts, strict=True)
    ]


def _cosines(suggester: Suggester, own: Context, others: Sequence[Context]) -> Floats:
    """Between the hidden states. With no model, 1 for the same word and 0 for another."""
    if not suggester.model:
        return np.array([other.form() == own.form() for other in others], np.float32)
    contexts = [own, *others]
    corpus = suggester.corpus([context.turn for context in contexts])
    words = corpus.starts[:-1] + np.array([context.word for context in contexts], np.int64)
    states = hidden_states(suggester.model.activations(corpus, suggester.lexicon.listing), words)
    cosines: Floats = states[1:] @ states[0]
    return cosines
