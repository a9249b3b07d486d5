"""Decides what stands under the words: the cursor's turn is held, and the others follow the model."""

from collections.abc import Sequence
from functools import partial

from hualun.core.suggest.suggester import OPTIONS, Suggestion
from hualun.core.turns import Turn
from hualun.db import Change
from hualun.gui.pages.annotate.suggestions.held_turn import HeldTurn
from hualun.gui.pages.annotate.suggestions.sections import SECTION, by_section, made_so_far, suggestions_for
from hualun.gui.pages.annotate.suggestions.shown_tags import ShownTags, shown_in
from hualun.gui.session.session import Session

_RANKINGS_KEPT = 300
_FEW_TURNS = 8
"""More turns than this are only being searched, and get no more than their best senses."""


class SuggestionsOnScreen:
    """The suggestions of one grid."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.held: HeldTurn | None = None
        self._ranked: dict[int, tuple[Turn, Sequence[Suggestion]]] = {}
        self._read_ahead: tuple[Turn, Sequence[ShownTags]] | None = None
        """The turn after the cursor's as it first showed, against which its changes are marked."""

    def hold(self, turn: Turn, on_screen: Sequence[ShownTags] = ()) -> HeldTurn:
        """Holds this turn, with what is on screen, unless it is held already."""
        if not self.held or self.held.turn.id != turn.id:
            self.held = HeldTurn(turn, on_screen, self._session.project.lexicon, self.ranked)
        return self.held

    def read_ahead(self, turn: Turn, shown: Sequence[ShownTags]) -> None:
        """Notes what the turn after the cursor's shows, which the user may be reading."""
        if not self._read_ahead or self._read_ahead[0] != turn:
            self._read_ahead = turn, shown

    def let_go(self) -> None:
        """Forgets what the user has read, so that every turn follows the model again."""
        self.held = self._read_ahead = None

    def forget_rankings(self) -> None:
        self._ranked.clear()

    def rank(self, turns: Sequence[Turn]) -> bool:
        """Ranks those of the turns whose rankings are not kept, and says whether there were any."""
        if len(self._ranked) > _RANKINGS_KEPT:
            self._ranked.clear()
        if missing := [turn for turn in turns if not self._is_ranked(turn)]:
            found = self._suggest(missing, OPTIONS)
            self._ranked |= {turn.id: (turn, found[turn.id]) for turn in missing}
        return bool(missing)

    def ranked(self, turn: Turn) -> Sequence[Suggestion]:
        """A turn's suggestions with all their options, which are kept for a while."""
        self.rank([turn])
        return self._ranked[turn.id][1]

    def unheld(self, turns: Sequence[Turn]) -> list[Sequence[ShownTags]]:
        """What the model now puts under these turns' words."""
        rules = self._session.project.lexicon.token_rules
        asked = [turn for turn in turns if not rules.is_finished(turn)]
        if len(asked) > _FEW_TURNS:
            suggestions = self._suggest(asked, guesses=0)
        else:
            self.rank(asked)
            suggestions = {turn.id: self._ranked[turn.id][1] for turn in asked}
        found = [shown_in(turn, suggestions.get(turn.id), rules) for turn in turns]
        for n, turn in enumerate(turns):
            if self._read_ahead and self._read_ahead[0] == turn:
                read = made_so_far(self._read_ahead[1])
                found[n] = by_section(len(turn.words), partial(_with_changes_marked, found[n], read))
        return found

    def follow(self, change: Change) -> None:
        """Takes in an edit."""
        widely = change.tags or change.everything
        if widely or not self._session.suggestions.suggester.model:
            self.forget_rankings()
        elif change.forms:
            self._ranked = {
                key: (turn, ranking)
                for key, (turn, ranking) in self._ranked.items()
                if not has_any(turn, change.forms)
            }
        if held := self.held:
            if widely or held.turn.id in change.turns:
                held.follow_turn(self._session.turn_cache.find(held.turn.id) or held.turn)
            if widely or change.forms:
                held.follow_lexicon(lambda form: widely or form in change.forms)

    def _is_ranked(self, turn: Turn) -> bool:
        return turn.id in self._ranked and self._ranked[turn.id][0] == turn

    def _suggest(self, turns: Sequence[Turn], guesses: int) -> dict[int, Sequence[Suggestion]]:
        """By the turn's id. The short turns are ranked together, and the long ones as they are looked at."""
        suggester = self._session.suggestions.suggester
        short = [turn for turn in turns if len(turn.words) <= SECTION]
        found = dict(zip((turn.id for turn in short), suggester.suggest(short, guesses), strict=True))
        return {turn.id: found.get(turn.id) or suggestions_for(turn, suggester, guesses) for turn in turns}


def has_any(turn: Turn, forms: frozenset[str]) -> bool:
    """Whether one of the forms is a word of the turn. The text rules most turns out much sooner."""
    possible = len(forms) > SECTION or any(form in turn.text for form in forms)
    return possible and not forms.isdisjoint(turn.forms)


def _with_changes_marked(
    shown: Sequence[ShownTags], read: dict[int, ShownTags], section: range
) -> list[ShownTags]:
    return [shown[n].after(read[n]) if n in read else shown[n] for n in section]
