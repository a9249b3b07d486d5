"""The tags that stand under a word, and how far they can be trusted."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from hualun.core.i18n import mark, tr
from hualun.core.suggest.suggester import Suggestion
from hualun.core.tags import TagPair
from hualun.core.tokens import TokenRules
from hualun.core.turns import Stamp, Status, Turn, Word
from hualun.gui.pages.annotate.suggestions.sections import by_section
from hualun.gui.widgets.drawing import time_text

WordState = Literal["confirmed", "suggested", "doubtful", "new", "unchecked", "hidden", "bare"]
STATES: dict[WordState, str] = {
    "suggested": mark("Suggested"),
    "doubtful": mark("Doubtful"),
    "new": mark("New to the lexicon"),
    "unchecked": mark("Unchecked: another program's tags"),
    "hidden": mark("Unconfirmed"),
    "bare": mark("Needs no tag"),
}


class ShownTags(NamedTuple):
    """What stands under a word."""

    pos: str
    sem: str
    state: WordState
    changed: bool = False
    """Whether it has replaced a suggestion that the user may have read."""
    sure: bool = False
    """Whether a new word's tags are so likely that Tab need not stop at it."""

    @staticmethod
    def of(word: Word, suggestion: Suggestion | None, bare: bool = False) -> "ShownTags":
        """With no suggestion, as in blind mode, an unconfirmed word shows nothing. Nor does a bare mark."""
        if word.confirmed:
            return ShownTags(word.pos, word.sem, "confirmed")
        if bare:
            return ShownTags("", "", "bare")
        if not suggestion or not (best := suggestion.best):
            return ShownTags("", "", "hidden")
        if word.status == Status.UNCHECKED:
            return ShownTags(word.pos, word.sem, "unchecked")
        if suggestion.new:
            return ShownTags(best.pos, best.sem, "new", sure=not suggestion.doubtful)
        return ShownTags(best.pos, best.sem, "doubtful" if suggestion.doubtful else "suggested")

    @property
    def pair(self) -> TagPair:
        return TagPair(self.pos, self.sem)

    @property
    def description(self) -> str:
        """The state of an unconfirmed word, in words."""
        state = tr(STATES[self.state])
        return tr("{state} (just changed)", state=state) if self.changed else state

    def after(self, earlier: "ShownTags") -> "ShownTags":
        """This, marked if it replaces another suggestion."""
        suggestions = {self.state, earlier.state}.isdisjoint(("confirmed", "hidden", "bare"))
        return self._replace(changed=True) if suggestions and self.pair != earlier.pair else self

    @property
    def waiting(self) -> bool:
        """Whether the word is yet to be confirmed."""
        return self.state not in ("confirmed", "bare")

    @property
    def needs_a_look(self) -> bool:
        return self.waiting and self.state != "suggested" and not self.sure


def describe(word: Word, shown: ShownTags) -> str:
    """Who confirmed a word and when, or else the state of its suggestion."""
    return describe_confirmation(word.stamp) if word.confirmed else shown.description


def describe_confirmation(stamp: Stamp | None) -> str:
    if not stamp:
        return tr("Confirmed by import")
    return tr("Confirmed by {who}, {when}", who=stamp.who, when=time_text(stamp.when))


def shown_in(turn: Turn, suggestions: Sequence[Suggestion] | None, rules: TokenRules) -> Sequence[ShownTags]:
    """What stands under a turn's words. With no suggestions, only confirmed tags do."""

    def show(section: range) -> list[ShownTags]:
        return [
            ShownTags.of(turn.words[n], suggestions[n] if suggestions else None, rules.is_bare(turn, n))
            for n in section
        ]

    return by_section(len(turn.words), show)
