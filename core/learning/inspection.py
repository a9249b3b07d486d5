"""Questions put to a sense model about a whole corpus."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Corpus, Floats, Listing
from hualun.core.learning.contract import Activation, SenseModel
from hualun.core.learning.network.training import in_groups
from hualun.core.progress import report
from hualun.core.tags import TagIds
from hualun.core.turns import Place

_WORDS_AT_ONCE = 2000


class ExpectedErrors(NamedTuple):
    """How many wrong suggestions are to be expected among the unconfirmed words, by id."""

    turns: dict[int, float]
    """The most doubtful first."""
    dialogs: dict[int, float]


def expected_errors(model: SenseModel, corpus: Corpus, listing: Listing) -> ExpectedErrors:
    corpus = corpus.take(corpus.turns_with(~corpus.confirmed))
    expected = np.zeros(len(corpus))
    for turns in in_groups(np.arange(len(corpus)), corpus.lengths, _WORDS_AT_ONCE):
        part = corpus.take(turns)
        ranking = model.rank(part, listing)
        wrong = (1 - ranking.probability[ranking.starts[:-1]]) * ~part.confirmed
        expected[turns] = np.add.reduceat(wrong, part.starts[:-1])
        report(turns[-1] / len(corpus))
    order = np.argsort(-expected, kind="stable")
    dialogs, dialog = np.unique(corpus.dialog_ids, return_inverse=True)
    return ExpectedErrors(
        dict(zip(corpus.turn_ids[order].tolist(), expected[order].tolist(), strict=True)),
        dict(zip(dialogs.tolist(), np.bincount(dialog, expected).tolist(), strict=True)),
    )


def own_choice(layers: Sequence[Activation], word: int) -> TagIds:
    """The POS and the class that the two networks would each choose alone."""
    best = {
        layer.network: layer.tags[int(layer.values[word].argmax())]
        for layer in layers
        if layer.layer == "output" and layer.tags
    }
    return best.get("POS", 0), best.get("semantic", 0)


def settled_by_fusion(layers: Sequence[Activation], forms: Sequence[str], listing: Listing) -> set[int]:
    """The words for which the networks' own choices make no sense that the lexicon lists."""

    def listed(own: TagIds, senses: Sequence[TagIds]) -> bool:
        return any(
            all(tag in (chosen, 0) or not chosen for tag, chosen in zip(s, own, strict=True)) for s in senses
        )

    return {
        n
        for n, form in enumerate(forms)
        if form in listing and not listed(own_choice(layers, n), listing[form])
    }


def hidden_states(layers: Sequence[Activation]) -> Floats:
    """Each word's hidden state at unit length, so that a product of two is their cosine."""
    states = np.concatenate([layer.values for layer in layers if layer.layer.startswith("hidden")], axis=1)
    unit: Floats = states / (np.linalg.norm(states, axis=1, keepdims=True) + 1e-9)
    return unit


def similar_contexts(
    model: SenseModel, corpus: Corpus, listing: Listing, state: Floats, count: int = 30
) -> list[tuple[Place, float]]:
    """The words whose hidden state is nearest to this one, each with the cosine."""
    cosines = [np.zeros(0, np.float32)]
    for turns in in_groups(np.arange(len(corpus)), corpus.lengths, _WORDS_AT_ONCE):
        cosines.append(hidden_states(model.activations(corpus.take(turns), listing)) @ state)
        report(turns[-1] / len(corpus))
    cosine = np.concatenate(cosines)
    return [(corpus.place(word), float(cosine[word])) for word in np.argsort(-cosine)[:count].tolist()]
