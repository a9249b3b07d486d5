"""What would be suggested for a word if a neighbour, or its tag, were different. Nothing is stored."""

from collections.abc import Sequence
from typing import NamedTuple

from hualun.core.editing import turn_edits
from hualun.core.errors import HualunError
from hualun.core.explain.answer import Answer, options_of
from hualun.core.explain.context import Context
from hualun.core.i18n import tr
from hualun.core.progress import tracked
from hualun.core.suggest.suggester import Option, Suggester
from hualun.core.tags import TagPair, TagSets, pair_name
from hualun.core.turns import Status, Turn

_REACH = 3
_OTHER_SENSES = 3


class Variation(NamedTuple):
    """A change to one word: another form, other tags or both. With neither, the word is left out."""

    word: int
    form: str = ""
    tags: TagPair | None = None

    @property
    def leaves_out(self) -> bool:
        return not self.form and not self.tags

    def title(self, turn: Turn) -> str:
        old = turn.form(self.word)
        if self.leaves_out:
            return tr("without {word}", word=old)
        new = "/".join(filter(None, (self.form, self.tags and pair_name(*self.tags))))
        if self.form:
            return tr("{new} in place of {word}", new=new, word=old)
        return tr("{word} tagged {sense}", word=old, sense=new)

    def applied(self, turn: Turn, word: int, tags: TagSets) -> tuple[Turn, int]:
        """The changed turn, and where in it the word under inspection is."""
        if self.word == word or not 0 <= self.word < len(turn.words):
            raise HualunError(tr("Choose another word of the turn to change."))
        if self.tags and not _tags_exist(self.tags, tags):
            raise HualunError(tr("{sense} is not in the tag sets.", sense=pair_name(*self.tags)))
        turn = turn._replace(phrases=(), complete=False)
        if self.form or not self.tags:
            turn = turn_edits.respell(turn, self.word, self.form)
        words = list(turn.words)
        if self.tags:
            pos, sem = self.tags
            words[self.word] = words[self.word]._replace(pos=pos, sem=sem, status=Status.CONFIRMED)
        elif self.form:
            words[self.word] = turn_edits.untagged(words[self.word])
        else:
            del words[self.word]
            word -= self.word < word
        return turn._replace(words=tuple(words)), word


class Effect(NamedTuple):
    """What a variation does to the word under inspection."""

    variation: Variation
    best: Option
    """What would be suggested."""
    probability: float
    """What the chance of the answer's sense would be."""


def likely_variations(answer: Answer, suggester: Suggester) -> list[Variation]:
    """Each near neighbour left out, and with each of its other senses."""
    turn, lexicon, variations = answer.turn, suggester.lexicon, []
    for word in Context.of(turn, answer.word, lexicon, _REACH).indices:
        if word != answer.word:
            listed = sorted(lexicon.listed(turn.form(word)), key=lambda s: -suggester.uses.get(s.id, 0))
            others = [sense.pair for sense in listed if sense.pair != turn.words[word].pair]
            senses = others[:_OTHER_SENSES] if len(listed) > 1 else []
            variations += [Variation(word), *(Variation(word, tags=pair) for pair in senses)]
    return variations


def effects(answer: Answer, suggester: Suggester, variations: Sequence[Variation]) -> list[Effect]:
    """The effect of each variation alone, the largest first."""
    found = []
    for variation in tracked(variations):
        options = options_of(suggester, *variation.applied(answer.turn, answer.word, suggester.lexicon.tags))
        chance = sum(option.probability for option in options if option.pair == answer.sense.pair)
        found.append(Effect(variation, options[0], chance))
    return sorted(found, key=lambda effect: -abs(effect.probability - answer.sense.probability))


def _tags_exist(pair: TagPair, tags: TagSets) -> bool:
    return bool((not pair.pos or tags.find("pos", pair.pos)) and (not pair.sem or tags.find("sem", pair.sem)))
