"""Turns the rankings of a model and a reference into what an annotator is offered."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import compress, islice, pairwise
from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Corpus
from hualun.core.learning.contract import Activation, SenseModel
from hualun.core.lexicon import Lexicon
from hualun.core.suggest.blending import Blend, blend, ranking_by_use
from hualun.core.suggest.dictionary_tags import dictionary_pos
from hualun.core.suggest.reference import Reference, ReferenceView
from hualun.core.suggest.shape_senses import senses_by_shape
from hualun.core.suggest.tag_matching import common_pairs
from hualun.core.tags import TagPair
from hualun.core.turns import Status, Turn, Word

DOUBT = 0.8
"""A suggestion that is less likely than this is doubtful."""
NEW_WORD_DOUBT = 0.9
"""The same for a new word, since guesses are surer than they should be while a project is small."""
OPTIONS = 9
"""Guesses fill a word's options up to this many, one for each digit key."""
_SHAPE_CHANCE = 0.9
"""The probability given to the sense that a new number's shape calls for."""


class Option(NamedTuple):
    """A sense that a word might have. The three outputs are None where no model spoke."""

    pos: str
    sem: str
    listed: bool
    probability: float = 0.0
    pos_output: float | None = None
    sem_output: float | None = None
    fused: float | None = None
    borrowed: bool = False
    """Whether the reference lists it, and the project's lexicon does not yet."""
    reference_part: float = 0.0
    """How much of the probability is the reference's."""
    gloss: str = ""
    pinyin: str = ""
    """Both are the reference's, for a borrowed sense."""

    @property
    def pair(self) -> TagPair:
        return TagPair(self.pos, self.sem)

    @property
    def known(self) -> bool:
        """Whether the project's lexicon or the reference's lists it."""
        return self.listed or self.borrowed

    @property
    def from_reference(self) -> bool:
        """Whether it rests on the reference more than on the project's own work."""
        return self.reference_part > self.probability / 2


class Suggestion(NamedTuple):
    """What is offered for one word."""

    options: Sequence[Option]
    """The best first. A mark that needs no tag has none."""

    @property
    def best(self) -> Option | None:
        return self.options[0] if self.options else None

    @property
    def new(self) -> bool:
        """Whether neither the project nor its reference has an entry for the word."""
        return bool(self.options) and not any(option.known for option in self.options)

    @property
    def doubtful(self) -> bool:
        return bool(self.options) and self.options[0].probability < (NEW_WORD_DOUBT if self.new else DOUBT)


class Suggester:
    """Suggests with a model, or without one by how often each sense has been confirmed.

    A reference is mixed in, for each word by how much each side knows of it.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        uses: Mapping[int, int],
        model: SenseModel | None,
        alpha: float | None = None,
        reference: Reference | None = None,
    ) -> None:
        self.lexicon, self.uses, self.model, self.alpha = lexicon, uses, model, alpha
        self.reference = reference

    def for_project(self, lexicon: Lexicon, uses: Mapping[int, int]) -> "Suggester":
        """The same model, α and reference over another thread's copy of the project."""
        return Suggester(lexicon, uses, self.model, self.alpha, self.reference)

    def corpus(self, turns: Sequence[Turn]) -> Corpus:
        return Corpus.of(turns, self.lexicon.tags.pair)

    def activations(self, turn: Turn) -> list[Activation]:
        """The model's layers, with a row for each word. Marks that it does not read have zeros."""
        bare = np.array([self.lexicon.token_rules.is_bare(turn, n) for n in range(len(turn.words))])
        if not self.model or bare.all():
            return []
        spoken = turn._replace(words=tuple(compress(turn.words, ~bare)), phrases=(), complete=False)
        gaps = np.flatnonzero(bare) - np.arange(bare.sum())
        layers = self.model.activations(self.corpus([spoken]), self.lexicon.listing)
        return [layer._replace(values=np.insert(layer.values, gaps, 0, axis=0)) for layer in layers]

    def suggest(self, turns: Sequence[Turn], guesses: int = OPTIONS) -> list[list[Suggestion]]:
        """Each word's options: its listed senses, and up to so many guesses."""
        rules = self.lexicon.token_rules
        return rules.skipping_bare(turns, lambda spoken: self._suggest(spoken, guesses), Suggestion([]))

    def best(self, turns: Sequence[Turn]) -> list[list[TagPair]]:
        """Each word's confirmed tags, or else the first option that `suggest` gives it. Much faster."""
        return self.lexicon.token_rules.skipping_bare(turns, self._best, TagPair(""))

    def _suggest(self, turns: Sequence[Turn], guesses: int) -> list[list[Suggestion]]:
        ranked = self._ranked_options(turns, guesses)
        return [
            [
                self._suggestion(word, form, next(ranked, []), guesses)
                for word, form in zip(turn.words, turn.forms, strict=True)
            ]
            for turn in turns
        ]

    def _best(self, turns: Sequence[Turn]) -> list[list[TagPair]]:
        choices, listing = iter(self._first_choices(turns)), self.lexicon.listing

        def tags(form: str, word: Word) -> TagPair:
            choice = next(choices, None)
            if word.status >= Status.UNCHECKED:
                return word.pair
            if form not in listing and (by_shape := senses_by_shape(form, self.lexicon)):
                return choice if choice and choice in by_shape else by_shape[0]
            return choice or next((option.pair for option in self._by_use(form)), TagPair(""))

        return [list(map(tags, turn.forms, turn.words)) for turn in turns]

    def _first_choices(self, turns: Sequence[Turn]) -> list[TagPair | None]:
        if self.model and not self.reference and self.alpha is None and not self._is_too_early_to_guess():
            pos, sem = self.model.choose(self.corpus(turns), self.lexicon.listing).T.tolist()
            return list(map(cache(self._tag_names), pos, sem))
        blended = self._rank(turns, guesses=0)
        return self._choices(blended) if blended else []

    def _is_too_early_to_guess(self) -> bool:
        needed = self.model.words_before_guessing if self.model and not self.reference else 0
        return sum(islice(self.uses.values(), needed)) < needed

    def _rank(self, turns: Sequence[Turn], guesses: int) -> Blend | None:
        if not turns or not (self.model or self.reference):
            return None
        corpus, listing = self.corpus(turns), self.lexicon.listing
        if not self.reference_view:
            assert self.model
            return Blend.without_reference(self.model.rank(corpus, listing, guesses, self.alpha))
        # Two second choices may add up to a first, so both sides always name as many.
        if self.model:
            own = self.model.rank(corpus, listing, OPTIONS, self.alpha)
        else:
            own = ranking_by_use(corpus, self.lexicon, self.uses)
        theirs, weights = (
            self.reference_view.rank(corpus, OPTIONS, self.alpha),
            self.reference_view.weights(corpus),
        )
        return blend(own, theirs, weights, by_fused=self.alpha is not None)

    def _choices(self, blended: Blend) -> list[TagPair | None]:
        """The first choice for each word, or None where frequency is to decide instead."""
        ranking, names = blended.ranking, cache(self._tag_names)
        too_early_to_guess = self._is_too_early_to_guess()
        pos, sem, listed = ranking.pos.tolist(), ranking.sem.tolist(), ranking.listed.tolist()
        return [
            names(pos[start], sem[start])
            if start < end and (not too_early_to_guess or any(listed[start:end]))
            else None
            for start, end in pairwise(ranking.starts.tolist())
        ]

    def _ranked_options(self, turns: Sequence[Turn], guesses: int) -> Iterator[list[Option]]:
        """Each word's options by the ranking, and none for a word on which its choice is not used."""
        if not (blended := self._rank(turns, guesses)):
            return
        ranking = blended.ranking
        columns = ranking.pos, ranking.sem, ranking.listed, ranking.probability
        details = (
            ranking.pos_output,
            ranking.sem_output,
            ranking.fused,
            blended.borrowed,
            blended.reference_part,
        )
        rows = list(zip(*(column.tolist() for column in (*columns, *details)), strict=True))
        spans, names = pairwise(ranking.starts.tolist()), cache(self._tag_names)
        for choice, (start, end) in zip(self._choices(blended), spans, strict=True):
            candidates = rows[start:end] if choice else []
            yield [Option(*pair, *rest) for pos, sem, *rest in candidates if (pair := names(pos, sem))]

    def _tag_names(self, pos_id: int, sem_id: int) -> TagPair | None:
        """None if one of the tags has been deleted since the model was trained."""
        pos, sem = self.lexicon.tags.name(pos_id), self.lexicon.tags.name(sem_id)
        deleted = (pos_id and not pos) or (sem_id and not sem)
        return TagPair(pos, sem) if (pos or sem) and not deleted else None

    def _suggestion(self, word: Word, form: str, options: list[Option], guesses: int) -> Suggestion:
        chosen = bool(options)
        if not chosen:
            options = list(islice(self._by_use(form), len(self.lexicon.listed(form)) + max(guesses, 1)))
        by_shape = [] if form in self.lexicon.listing else senses_by_shape(form, self.lexicon)
        if by_shape and not (chosen and options[0].pair in by_shape):
            options = _led_by_shape(options, by_shape[0])
        if word.status == Status.UNCHECKED:
            options.sort(key=lambda option: option.pair != word.pair)
            if not options or options[0].pair != word.pair:
                options.insert(0, Option(word.pos, word.sem, listed=False))
        kept = [option for n, option in enumerate(options) if option.known or n < OPTIONS]
        return Suggestion([self._described(form, option) if option.borrowed else option for option in kept])

    def _described(self, form: str, option: Option) -> Option:
        sense = self.reference_view and self.reference_view.sense(form, option.pair)
        return option._replace(gloss=sense.gloss, pinyin=sense.pinyin) if sense else option

    def _by_use(self, form: str) -> Iterator[Option]:
        """The listed senses, most used first, and then guesses."""
        listed = sorted(self.lexicon.listed(form), key=lambda sense: -self.uses.get(sense.id, 0))
        total = sum(self.uses.get(sense.id, 0) + 1 for sense in listed)
        for sense in listed:
            yield Option(sense.pos, sense.sem, True, (self.uses.get(sense.id, 0) + 1) / total)
        guesses = [pair for pair in self.likely_pairs if not self.lexicon.find(form, *pair)]
        if not listed and (likely := dictionary_pos(form, self.lexicon)):
            guesses = [pair for pair in guesses if pair.pos == likely] or [TagPair(likely)]
            guesses += [pair for pair in self.likely_pairs if pair.pos != likely]
        yield from (Option(pos, sem, listed=False) for pos, sem in guesses)

    @cached_property
    def reference_view(self) -> ReferenceView | None:
        return ReferenceView(self.reference, self.lexicon, self.uses) if self.reference else None

    @cached_property
    def likely_pairs(self) -> list[TagPair]:
        """The tag pairs of the most entries, the project's own before the reference's."""
        borrowed = self.reference_view.common_pairs() if self.reference_view else []
        return list(dict.fromkeys([*common_pairs(self.lexicon), *borrowed]))[:100]


def _led_by_shape(options: Sequence[Option], pair: TagPair) -> list[Option]:
    """Puts the sense that the word's shape calls for first, and leaves the others the rest of the chance."""
    rest = 1 - _SHAPE_CHANCE
    others = [
        option._replace(probability=option.probability * rest, reference_part=option.reference_part * rest)
        for option in options
        if option.pair != pair
    ]
    return [Option(*pair, listed=False, probability=_SHAPE_CHANCE), *others]
