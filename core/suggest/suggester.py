"""Turns a model's ranking into what an annotator is offered."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from hualun.core.corpus import Corpus
from hualun.core.learning.contract import Activation, Ranking, SenseModel
from hualun.core.lexicon import Lexicon
from hualun.core.suggest.tag_matching import common_pairs
from hualun.core.tags import TagPair
from hualun.core.turns import Status, Turn, Word

DOUBT = 0.8
"""A suggestion that is less likely than this is doubtful."""
FEW_WORDS = 50
"""Until so many are confirmed, a model knows less about new words than rjieba's dictionary."""
OPTIONS = 9
"""Guesses fill a word's options up to this many, one for each digit key."""


class Option(NamedTuple):
    """A sense that a word might have. The three outputs are None where no model spoke."""

    pos: str
    sem: str
    listed: bool
    probability: float = 0.0
    pos_output: float | None = None
    sem_output: float | None = None
    fused: float | None = None

    @property
    def pair(self) -> TagPair:
        return TagPair(self.pos, self.sem)


class Suggestion(NamedTuple):
    """What is offered for one word."""

    options: Sequence[Option]
    """The listed senses, best first, and then guesses at unlisted ones."""

    @property
    def best(self) -> Option | None:
        return self.options[0] if self.options else None

    @property
    def new(self) -> bool:
        return not any(option.listed for option in self.options)

    @property
    def doubtful(self) -> bool:
        return self.new or self.options[0].probability < DOUBT


class Suggester:
    """Suggests with a model, or without one by how often each sense has been confirmed."""

    def __init__(
        self, lexicon: Lexicon, uses: Mapping[int, int], model: SenseModel | None, alpha: float | None = None
    ) -> None:
        self.lexicon, self.uses, self.model, self.alpha = lexicon, uses, model, alpha

    def corpus(self, turns: Sequence[Turn]) -> Corpus:
        return Corpus.of(turns, self.lexicon.tags.pair)

    def activations(self, turn: Turn) -> list[Activation]:
        return self.model.activations(self.corpus([turn]), self.lexicon.listing) if self.model else []

    def suggest(self, turns: Sequence[Turn], guesses: int = OPTIONS) -> list[list[Suggestion]]:
        """Each word's options: its listed senses, and up to so many guesses."""
        ranked = self._model_options(turns, guesses)
        return [
            [
                self._suggestion(word, form, next(ranked, []), guesses)
                for word, form in zip(turn.words, turn.forms, strict=True)
            ]
            for turn in turns
        ]

    def best(self, turns: Sequence[Turn]) -> list[list[TagPair]]:
        """Each word's confirmed tags, or else the first option that `suggest` gives it. Much faster."""
        ranking = self._rank(turns, guesses=0)
        choices = iter(self._model_choices(ranking) if ranking else ())

        def tags(turn: Turn, index: int, word: Word) -> TagPair:
            choice = next(choices, None)
            if word.status >= Status.UNCHECKED:
                return TagPair(word.pos, word.sem)
            return choice or next(self._by_use(turn.form(index))).pair

        return [[tags(turn, index, word) for index, word in enumerate(turn.words)] for turn in turns]

    def _rank(self, turns: Sequence[Turn], guesses: int) -> Ranking | None:
        if not self.model or not turns:
            return None
        return self.model.rank(self.corpus(turns), self.lexicon.listing, guesses, self.alpha)

    def _model_choices(self, ranking: Ranking) -> list[TagPair | None]:
        """The model's first choice for each word, or None where frequency is to decide instead."""
        too_early_to_guess = all(total < FEW_WORDS for total in accumulate(self.uses.values()))
        first, names = ranking.starts[:-1], cache(self._tag_names)
        columns = (column[first].tolist() for column in (ranking.pos, ranking.sem, ranking.listed))
        return [
            None if too_early_to_guess and not listed else names(pos, sem)
            for pos, sem, listed in zip(*columns, strict=True)
        ]

    def _model_options(self, turns: Sequence[Turn], guesses: int) -> Iterator[list[Option]]:
        """Each word's options by the model, and none for a word on which its choice is not used."""
        if not (ranking := self._rank(turns, guesses)):
            return
        columns = ranking.pos, ranking.sem, ranking.listed, ranking.probability
        outputs = ranking.pos_output, ranking.sem_output, ranking.fused
        rows = list(zip(*(column.tolist() for column in (*columns, *outputs)), strict=True))
        spans, names = pairwise(ranking.starts.tolist()), cache(self._tag_names)
        for choice, (start, end) in zip(self._model_choices(ranking), spans, strict=True):
            candidates = rows[start:end] if choice else []
            yield [Option(*pair, *rest) for pos, sem, *rest in candidates if (pair := names(pos, sem))]

    def _tag_names(self, pos_id: int, sem_id: int) -> TagPair | None:
        """None if one of the tags has been deleted since the model was trained."""
        pos, sem = self.lexicon.tags.name(pos_id), self.lexicon.tags.name(sem_id)
        deleted = (pos_id and not pos) or (sem_id and not sem)
        return TagPair(pos, sem) if (pos or sem) and not deleted else None

    def _suggestion(self, word: Word, form: str, options: list[Option], guesses: int) -> Suggestion:
        if not options:
            options = list(islice(self._by_use(form), len(self.lexicon.listed(form)) + max(guesses, 1)))
        if word.status == Status.UNCHECKED:
            given = Option(word.pos, word.sem, listed=False)
            options.sort(key=lambda option: option.pair != given.pair)
            if options[0].pair != given.pair:
                options.insert(0, given)
        return Suggestion([option for n, option in enumerate(options) if option.listed or n < OPTIONS])

    def _by_use(self, form: str) -> Iterator[Option]:
        """The listed senses, most used first, and then guesses. There is always at least one."""
        listed = sorted(self.lexicon.listed(form), key=lambda sense: -self.uses.get(sense.id, 0))
        total = sum(self.uses.get(sense.id, 0) + 1 for sense in listed)
        for sense in listed:
            yield Option(sense.pos, sense.sem, True, (self.uses.get(sense.id, 0) + 1) / total)
        guesses = [pair for pair in self._common_pairs if not self.lexicon.find(form, *pair)]
        if not listed:
            likely = _dictionary_pos(form)
            guessed = any(pos == likely for pos, _ in guesses)
            if not guesses or (self.lexicon.tags.find("pos", likely) and not guessed):
                guesses.append(TagPair(likely))
        options = [Option(pos, sem, listed=False) for pos, sem in guesses]
        yield from options if listed else sorted(options, key=lambda option: option.pos != likely)

    @cached_property
    def _common_pairs(self) -> list[TagPair]:
        return common_pairs(self.lexicon)[:100]


def _dictionary_pos(form: str) -> str:
    """rjieba's tag for the word, or for its last part, which is usually its head."""
    import rjieba

    pos: str = rjieba.tag(form)[-1][1]
    return pos
