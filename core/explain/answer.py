"""Why a word gets one sense and not another, in shares and in words."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from hualun.core.editing import turn_edits
from hualun.core.errors import HualunError
from hualun.core.explain.context import Context
from hualun.core.i18n import mark, tr
from hualun.core.learning.explanation import Explanation, Share, Source
from hualun.core.suggest.suggester import Option, Suggester
from hualun.core.tags import TagPair, pair_name
from hualun.core.turns import Status, Turn

_LEAST_CHANCE = 1e-12
"""Stands for the chance of a guess that has none, whose log could not be taken."""
_ROUNDING = 1e-3
_SOURCES: dict[Source, str] = {
    "prior": mark("how common the senses are"),
    "counts": mark("how {word} has been tagged"),
    "spelling": mark("how {word} is written"),
    "encoder": mark("the encoder's reading"),
    "corrections": mark("recent corrections"),
    "reference": mark("the reference project"),
    "project": mark("this project's own work"),
}
_SOURCES_IN_REFERENCE = _SOURCES | {
    "counts": mark("how {word} is tagged in the reference"),
    "reference": mark("the rest of the reference"),
}
_NEIGHBOURS = {-1: mark("the word before, {word}"), 1: mark("the word after, {word}")}


class Answer(NamedTuple):
    """Why a word of a turn gets `sense` rather than `rival`."""

    turn: Turn
    word: int
    options: Sequence[Option]
    sense: Option
    rival: Option | None
    """None if there is no other sense to choose."""
    difference: float
    """The log of the ratio of their probabilities; for `paper`, the difference of their fused scores."""
    shares: Sequence[Share]
    """They add up to the difference, the largest in size first. Above 0, one speaks for `sense`."""
    word_shares: Sequence[float]
    """For each word of the turn, its part of the difference."""
    by_reference: bool = False
    """Whether the shares are those of the reference's model, since that has most say."""

    @property
    def form(self) -> str:
        return self.turn.form(self.word)

    @property
    def verdict(self) -> str:
        """The two senses and their chances, in a sentence."""
        if not self.rival:
            return tr("{word} is {sense}", word=self.form, sense=_named(self.sense))
        first, second = (self.sense, self.rival) if self.difference >= 0 else (self.rival, self.sense)
        return tr(
            "{word} is {sense} rather than {rival}", word=self.form, sense=_named(first), rival=_named(second)
        )

    @property
    def main_reason(self) -> str:
        """The largest share on the winning side, in a sentence."""
        winning = (share for share in self.shares if (share.value > 0) == (self.difference >= 0))
        if share := next(winning, None):
            reason = tr("What counts most is {source}.", source=self.title(share))
            return f"{reason} {tr('The reference has most say here.')}" if self.by_reference else reason
        if not self.sense.probability:
            return tr("This is a guess from a dictionary and from the commonest tags.")
        if not self.rival:
            return tr("There is no other sense to compare it with.")
        return tr("Nothing that is confirmed tells the two apart yet.")

    def title(self, share: Share) -> str:
        """What a share comes from, for a reader."""
        if share.word is None:
            titles = _SOURCES_IN_REFERENCE if self.by_reference else _SOURCES
            return tr(titles[share.source], word=self.form)
        offset = share.word - self.word
        further = mark("{word}, {n} words before") if offset < 0 else mark("{word}, {n} words after")
        return tr(_NEIGHBOURS.get(offset, further), word=self.turn.form(share.word), n=abs(offset))


def explain(
    suggester: Suggester,
    turn: Turn,
    word: int,
    sense: TagPair | None = None,
    rival: TagPair | None = None,
    by_fused: bool = False,
) -> Answer:
    """By default `sense` is the suggestion, and `rival` the word's own tags or else the runner-up.

    `by_fused` is for the `paper` model, whose shares are of the fused score.
    """
    options = options_of(suggester, turn, word)
    first = _option(options, sense, turn.form(word)) if sense else options[0]
    others = [option for option in options if option.pair != first.pair]
    if rival and rival != first.pair:
        second: Option | None = _option(others, rival, turn.form(word))
    else:
        second = min(others, key=lambda option: option.pair != turn.words[word].pair, default=None)
    if not second or not (first.probability or second.probability):
        return Answer(turn, word, options, first, second, 0, [], [0] * len(turn.words))

    if by_fused and first.fused is not None and second.fused is not None:
        difference = first.fused - second.fused
    else:
        difference = math.log(max(first.probability, _LEAST_CHANCE) / max(second.probability, _LEAST_CHANCE))
    context = Context.of(turn, word, suggester.lexicon)
    borrowed = [] if by_fused else _reference_shares(suggester, context, first, second, difference)
    shares = borrowed or _own_shares(suggester, context, first, second, difference, by_fused)
    whole = Explanation.of(difference, shares, word, len(turn.words))
    return Answer(
        turn, word, options, first, second, difference, whole.shares, whole.words.tolist(), bool(borrowed)
    )


def options_of(suggester: Suggester, turn: Turn, word: int) -> Sequence[Option]:
    """A word's options, the suggester's own choice first. There is at least one."""
    if not 0 <= word < len(turn.words):
        raise HualunError(tr("That word is no longer in the project."))
    # Another program's tag would be put first whatever the model thinks.
    words = list(turn.words)
    if words[word].status == Status.UNCHECKED:
        words[word] = turn_edits.untagged(words[word])
    [suggestions] = suggester.suggest([turn._replace(words=tuple(words))])
    if not (options := suggestions[word].options):
        raise HualunError(tr("No sense is suggested for {word}.", word=turn.form(word)))
    return options


def percent(chance: float) -> str:
    """A chance, which is never rounded to certainty."""
    return "<1%" if chance < 0.01 else ">99%" if chance > 0.995 else f"{chance:.0%}"


def _named(option: Option) -> str:
    name = pair_name(*option.pair)
    return f"{name} ({percent(option.probability)})" if option.probability else name


def _option(options: Sequence[Option], pair: TagPair, form: str) -> Option:
    for option in options:
        if option.pair == pair:
            return option
    raise HualunError(
        tr(
            "{sense} is not among the senses offered for {word}: {senses}.",
            sense=pair_name(*pair),
            word=form,
            senses=", ".join(pair_name(*option.pair) for option in options),
        )
    )


def _reference_shares(
    suggester: Suggester, context: Context, sense: Option, rival: Option, difference: float
) -> list[Share]:
    """The shares of the reference's model, and what the project adds. Empty unless that model leads."""
    view, parts = suggester.reference_view, (sense.reference_part, rival.reference_part)
    if not (view and all(parts) and sum(parts) > (sense.probability + rival.probability) / 2):
        return []
    with suppress(HualunError):
        if found := view.explain(suggester.corpus([context.turn]), context.word, sense.pair, rival.pair):
            theirs = math.log(sense.reference_part / rival.reference_part)
            # The two differ where several of the reference's senses are one of the project's.
            rest = Share("reference", theirs - found.difference), Share("project", difference - theirs)
            return [*_in_whole_turn(found, context), *(s for s in rest if abs(s.value) > _ROUNDING)]
    return []


def _own_shares(
    suggester: Suggester, context: Context, sense: Option, rival: Option, difference: float, by_fused: bool
) -> list[Share]:
    """The shares of the project's model, and what overrules it: the reference, a shape, or plain counts."""
    shares, listed = _model_shares(suggester, context, sense, rival), sense.listed or rival.listed
    if abs(rest := difference - sum(share.value for share in shares)) <= _ROUNDING:
        return shares
    if not shares and sense.reference_part and rival.reference_part:
        theirs = 0 if by_fused else math.log(sense.reference_part / rival.reference_part)
        return [Share("reference", theirs), Share("counts" if listed else "reference", rest - theirs)]
    if sense.reference_part or rival.reference_part:
        return [*shares, Share("reference", rest)]
    return [*shares, Share("counts" if listed else "spelling", rest)]


def _model_shares(suggester: Suggester, context: Context, sense: Option, rival: Option) -> list[Share]:
    """Empty where the model has no say, as on a sense that only the reference knows."""
    lexicon = suggester.lexicon
    if suggester.model and (sense.fused is not None or rival.fused is not None):
        with suppress(HualunError):
            pairs = lexicon.tags.pair(*sense.pair), lexicon.tags.pair(*rival.pair)
            corpus = suggester.corpus([context.turn])
            found = suggester.model.explain(corpus, lexicon.listing, context.word, *pairs)
            return _in_whole_turn(found, context)
    return []


def _in_whole_turn(explanation: Explanation, context: Context) -> list[Share]:
    """Its shares, with each neighbour's index counted as in the turn that has its marks."""
    return [
        share if share.word is None else share._replace(word=context.indices[share.word])
        for share in explanation.shares
    ]
