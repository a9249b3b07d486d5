"""A reference: another project's lexicon and models, which suggest until a project has its own."""

from collections import ChainMap
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise

import numpy as np

from hualun.core.corpus import Corpus, Floats, Ints
from hualun.core.i18n import tr
from hualun.core.learning.contract import CutModel, Ranking, SenseModel
from hualun.core.learning.explanation import Explanation
from hualun.core.lexicon import Lexicon, Sense
from hualun.core.segmenting import Cutter, lexicon_cutter
from hualun.core.suggest.blending import ranking_by_use
from hualun.core.suggest.tag_matching import common_pairs
from hualun.core.tags import TagIds, TagPair, TagSets

WORDS_PER_USE = 8000
"""The project's model earns the say of one confirmed use of a word with every so many confirmed words."""
MOST_USES = 6
"""However often the reference has used a word, that counts for no more uses than this."""
CONTRADICTION = 0.75
"""The project's least share in a word that it has only ever tagged as the reference never does."""


@dataclass(frozen=True)
class Reference:
    """What a project suggests from besides its own work. Never changed, so any thread may use it."""

    name: str
    """That of its project, or empty for the starter."""
    lexicon: Lexicon
    uses: Mapping[int, int]
    tagger: SenseModel | None = None
    segmenter: CutModel | None = None

    @property
    def notice(self) -> str:
        """What to tell the user of a suggestion that rests on this."""
        if self.name:
            return tr("Suggested from the reference {name}.", name=self.name)
        return tr("Suggested from the starter, which is model-labelled.")

    @cached_property
    def size(self) -> int:
        """How many confirmed words it has."""
        return sum(self.uses.values())

    def cutter(self, own: Cutter, lexicon: Lexicon, confirmed: int) -> Cutter:
        """Joins its segmenter to a project's own, which has learnt from so many `confirmed` words."""
        # The project's tag ids mean nothing to the reference's model, which takes them for no tag.
        listing = ChainMap(self.lexicon.listing, lexicon.listing)
        model = self.segmenter

        def cut(texts: Sequence[str]) -> list[list[int]]:
            theirs = model.cut(texts, listing) if model else lexicon_cutter(listing)(texts)
            ours = own(texts)
            prefer_ours = confirmed >= self.size
            return [
                _reconciled(*cuts, lexicon.listing, listing, prefer_ours)
                for cuts in zip(texts, ours, theirs, strict=True)
            ]

        return cut


def _reconciled(
    text: str,
    ours: list[int],
    theirs: list[int],
    own: Container[str],
    known: Container[str],
    prefer_ours: bool,
) -> list[int]:
    """Where two segmenters differ, the project's wins if it has only words that the project has confirmed."""
    if ours == theirs:
        return ours
    ends, our_ends, their_ends = [], set(ours), set(theirs)
    for start, end in pairwise([0, *sorted(our_ends & their_ends)]):
        our_cut, their_cut = (
            [at for at in range(start + 1, end + 1) if at in side] for side in (our_ends, their_ends)
        )
        our_words, their_words = (
            [text[a:b] for a, b in pairwise([start, *cut])] for cut in (our_cut, their_cut)
        )
        confirmed = all(word in own for word in our_words) and not all(word in own for word in their_words)
        # 上 and 海 are words too, so single characters say nothing against a word that the reference lists.
        spelt_out = max(map(len, our_words)) == 1 and all(word in known for word in their_words)
        ends += our_cut if prefer_ours or (confirmed and not spelt_out) else their_cut
    return ends


def counterparts(tags: TagSets, others: TagSets) -> dict[int, int]:
    """For each tag, the id of the other sets' tag of the same name, or else of the same title."""
    by_title = {(tag.layer, tag.title): tag.id for tag in others.by_id.values() if tag.title}
    return {
        tag.id: others.id(tag.layer, tag.name) or by_title.get((tag.layer, tag.title), 0)
        for tag in tags.by_id.values()
    }


class ReferenceView:
    """A reference in one project's terms. Senses with a tag that the project lacks are left out."""

    def __init__(self, reference: Reference, lexicon: Lexicon, uses: Mapping[int, int]) -> None:
        self._reference, self._lexicon, self._uses = reference, lexicon, uses
        self._to_ours = counterparts(reference.lexicon.tags, lexicon.tags)
        self._to_theirs = {ours: theirs for theirs, ours in self._to_ours.items() if ours}
        self._has_classes = bool(lexicon.tags.of("sem"))

    def sense(self, form: str, pair: TagPair) -> Sense | None:
        """The reference's sense that is this one of the project's."""
        wanted = self._lexicon.tags.pair(*pair)
        listed, tags = self._reference.lexicon.listed(form), self._reference.lexicon.tags
        return next(
            (sense for sense in listed if any(wanted) and self._our_ids(tags.pair(*sense.pair)) == wanted),
            None,
        )

    def common_pairs(self) -> list[TagPair]:
        """The reference's tag pairs that the project can have, those of the most entries first."""
        theirs = self._reference.lexicon
        pairs = (self._our_ids(theirs.tags.pair(*pair)) for pair in common_pairs(theirs))
        return [self._lexicon.tags.names(ids) for ids in pairs if any(ids)]

    def rank(self, corpus: Corpus, guesses: int, alpha: float | None) -> Ranking:
        """The reference's ranking, with the project's tag ids. A sense that it cannot have is (0, 0)."""
        reference = self._reference
        if reference.tagger:
            theirs = self._in_their_tags(corpus)
            ranking = reference.tagger.rank(theirs, reference.lexicon.listing, guesses, alpha)
        else:
            ranking = ranking_by_use(corpus, reference.lexicon, reference.uses)
        ours = map(cache(self._our_ids), zip(ranking.pos.tolist(), ranking.sem.tolist(), strict=True))
        pos, sem = np.array(list(ours), np.int64).reshape(-1, 2).T
        return replace(ranking, pos=pos, sem=sem)

    def explain(self, turn: Corpus, word: int, sense: TagPair, rival: TagPair) -> Explanation | None:
        """Why the reference's model prefers one of a word's senses. None if it has no model."""
        reference, form = self._reference, turn.forms[turn.form[word]]
        if not reference.tagger:
            return None

        def their_ids(pair: TagPair) -> TagIds:
            if listed := self.sense(form, pair):
                return reference.lexicon.tags.pair(*listed.pair)
            pos, sem = (self._to_theirs.get(tag, 0) for tag in self._lexicon.tags.pair(*pair))
            return pos, sem

        theirs, listing = self._in_their_tags(turn), reference.lexicon.listing
        return reference.tagger.explain(theirs, listing, word, their_ids(sense), their_ids(rival))

    def weights(self, corpus: Corpus) -> Floats:
        """The reference's share in each word's suggestion."""
        experience = sum(self._uses.values()) / WORDS_PER_USE
        by_form = [self._weight(form, experience) for form in corpus.forms]
        return np.array(by_form, np.float32)[corpus.form]

    def _in_their_tags(self, corpus: Corpus) -> Corpus:
        return replace(
            corpus, pos=_mapped(corpus.pos, self._to_theirs), sem=_mapped(corpus.sem, self._to_theirs)
        )

    def _weight(self, form: str, experience: float) -> float:
        """Each side counts by its uses of the word, and the project's also by its size."""
        theirs, ours = self._reference.lexicon.listed(form), self._lexicon.listed(form)
        if not theirs:
            return 0 if ours else 1 / (1 + experience * WORDS_PER_USE / max(self._reference.size, 1))
        their_uses = min(sum(self._reference.uses.get(sense.id, 0) + 1 for sense in theirs), MOST_USES)
        our_uses = {sense.pair: max(self._uses.get(sense.id, 0), 1) for sense in ours}
        total = sum(our_uses.values())
        weight = their_uses / (their_uses + experience + total * min(total / 10 + experience, 1))
        unheard_of = sum(count for pair, count in our_uses.items() if not self.sense(form, pair))
        return min(weight, 1 - CONTRADICTION * unheard_of / max(total, 1))

    def _our_ids(self, theirs: TagIds) -> TagIds:
        """(0, 0) for a sense with a tag that the project lacks, unless it has no classes at all."""
        pos, sem = (self._to_ours.get(tag, 0) for tag in theirs)
        lost = (theirs[0] and not pos) or (theirs[1] and not sem and self._has_classes)
        return (0, 0) if lost else (pos, sem)


def _mapped(ids: Ints, mapping: Mapping[int, int]) -> Ints:
    distinct, places = np.unique(ids, return_inverse=True)
    return np.array([mapping.get(key, 0) for key in distinct.tolist()], np.int64)[places]
