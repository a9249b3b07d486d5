"""From a parser's charts to the trees that are proposed, round the brackets that the annotator decides."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Labels
from hualun.core.editing.tree_edits import Phrases, is_tree
from hualun.core.learning.contract import Chart, TreeModel
from hualun.core.suggest.suggester import Suggester
from hualun.core.tags import TagSets
from hualun.core.trees import Span, spans_cross
from hualun.core.turns import Phrase, Turn

DOUBT = 0.8
"""A bracket that is less likely to be right than this is marked."""


class Proposal(NamedTuple):
    """A whole tree, of which the annotator has decided some brackets and the parser the others."""

    phrases: Phrases
    chances: Mapping[Span, float]
    """For each of the parser's brackets, the chance that it is right."""
    removed: frozenset[Span] = frozenset()
    """Where the annotator wants no bracket."""
    added: frozenset[Span] = frozenset()
    """The parser's brackets that the last edit brought."""
    dropped: Phrases = ()
    """The parser's phrases that the last edit took away, other than the one edited."""

    @property
    def kept(self) -> Phrases:
        """The annotator's own phrases."""
        return tuple(phrase for phrase in self.phrases if _span(phrase) not in self.chances)

    def is_proposed(self, phrase: Phrase) -> bool:
        return _span(phrase) in self.chances

    def is_doubtful(self, phrase: Phrase) -> bool:
        return self.chances.get(_span(phrase), 1) < DOUBT

    def is_new(self, phrase: Phrase) -> bool:
        return _span(phrase) in self.added

    def with_changes_since(self, before: "Proposal", removed: Collection[Span] = ()) -> "Proposal":
        """Marks what the parser has added and dropped. The `removed` spans were the annotator's doing."""
        old, now = _by_span(before.phrases), _by_span(self.phrases)
        gone = {span for span in old if span not in now and span not in removed}
        return self._replace(
            added=frozenset(span for span in self.chances if now[span] != old.get(span)),
            dropped=tuple(phrase for phrase in before.phrases if _span(phrase) in gone),
        )


class TreeProposer:
    """Proposes trees for one turn. It answers alike however the model is retrained meanwhile."""

    def __init__(self, chart: Chart, length: int) -> None:
        self._chart, self._length = chart, length

    def propose(self, tags: TagSets, kept: Sequence[Phrase] = (), removed: Collection[Span] = ()) -> Proposal:
        """The likeliest tree that has the `kept` phrases, and no bracket on the `removed` spans."""
        phrases, chances = list(kept), {}
        for start, end, labels, chance in self._chart.brackets(set(map(_span, kept)), removed):
            if not _exist(labels, tags):  # A label has been merged or deleted since the training.
                others = self._chart.labels(start, end)
                labels, chance = next((other for other in others if _exist(other, tags)), ()), 0
            if labels:
                phrases += [Phrase(start, end, tags.name(label), role) for label, role in labels]
                chances[start, end] = chance
        phrases.sort(key=lambda phrase: (phrase.start, -phrase.end))
        if not is_tree(phrases, self._length):  # Together they nest too deep.
            return Proposal(tuple(kept), {}, frozenset(removed))
        return Proposal(tuple(phrases), chances, frozenset(removed))

    def revise(
        self, tags: TagSets, before: Proposal, edited: Phrases, touched: Phrase | None = None
    ) -> Proposal:
        """Keeps what an edit of the proposal changed or `touched`, and proposes the rest again."""
        old, new = _by_span(before.phrases), _by_span(edited)
        decided = {span for span in new if new[span] != old.get(span)} | (
            {_span(touched)} if touched else set()
        )
        kept = [phrase for phrase in edited if _span(phrase) in decided or not before.is_proposed(phrase)]
        # A bracket that only made way for a new one may come back if that one goes.
        removed = {span for span in old if span not in new and not any(spans_cross(span, d) for d in decided)}
        after = self.propose(tags, kept, (before.removed | removed) - decided)
        return after.with_changes_since(before, removed)

    def likely_labels(self, tags: TagSets, start: int, end: int) -> Counter[str]:
        """For a phrase on this span, each label's chance in thousandths."""
        votes: Counter[str] = Counter()
        for labels, chance in self._chart.labels(start, end).items():
            for label, _ in labels:
                votes[tags.name(label)] += round(1000 * chance)
        return votes


class ProposedTree(NamedTuple):
    """A turn's proposed tree, with the POS that each word was read with."""

    phrases: Phrases
    chances: Mapping[Span, float]
    pos: Sequence[str]


class TreeSuggester:
    """Proposes trees over turns' words. A word whose POS is not confirmed is read with the suggested one."""

    def __init__(self, model: TreeModel, suggester: Suggester) -> None:
        self._model, self._suggester, self._lexicon = model, suggester, suggester.lexicon

    def propose(self, turns: Sequence[Turn]) -> list[ProposedTree]:
        """A tree for each turn, round the phrases that it has. Nothing is stored."""
        pos = [[pair.pos for pair in best] for best in self._suggester.best(turns)]
        proposers = self.proposers(turns, pos)
        proposals = (
            each.propose(self._lexicon.tags, turn.phrases)
            for turn, each in zip(turns, proposers, strict=True)
        )
        return [
            ProposedTree(proposal.phrases, proposal.chances, tags)
            for proposal, tags in zip(proposals, pos, strict=True)
        ]

    def proposers(self, turns: Sequence[Turn], pos: Sequence[Sequence[str]]) -> list[TreeProposer]:
        """One for each turn, given each word's POS."""
        ids = [self._lexicon.tags.id("pos", name) for names in pos for name in names]
        corpus = replace(self._suggester.corpus(turns), pos=np.array(ids, np.int64))
        charts = self._model.charts(corpus, self._lexicon.listing)
        return [TreeProposer(chart, len(turn.words)) for turn, chart in zip(turns, charts, strict=True)]


def _span(phrase: Phrase) -> Span:
    return phrase.start, phrase.end


def _by_span(phrases: Sequence[Phrase]) -> dict[Span, list[Phrase]]:
    found = defaultdict(list)
    for phrase in phrases:
        found[_span(phrase)].append(phrase)
    return dict(found)


def _exist(labels: Labels, tags: TagSets) -> bool:
    return all(tags.name(label) for label, _ in labels)
