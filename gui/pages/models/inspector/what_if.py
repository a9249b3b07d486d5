"""What the word would get if a neighbour, or its tag, were different."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal

from hualun.core.errors import HualunError
from hualun.core.explain.answer import Answer, percent
from hualun.core.explain.what_if import Effect, Variation
from hualun.core.i18n import tr
from hualun.core.learning.explanation import Share
from hualun.core.tags import TagPair, pair_name
from hualun.gui.session.session import Session
from hualun.gui.widgets.picker import Choice, menu
from hualun.gui.widgets.tables import Column, Table
from hualun.gui.widgets.tag_questions import sense_question

_REACH = 20
"""So many words on either side can be chosen to change."""


class WhatIfTable(Table[Effect]):
    """Variations of the turn, with what each does. Choosing one tries it in the whole inspector."""

    tried = Signal(object)
    """Carries the Variation."""

    def __init__(self, session: Session) -> None:
        super().__init__(tr("What if"), [], self._line)
        self._session = session
        self._answer: Answer | None = None
        self.chosen.connect(lambda: self.tried.emit(self.current.variation) if self.current else None)

    def show_effects(self, answer: Answer, effects: Sequence[Effect]) -> None:
        self._answer, self.empty = answer, tr("The word has no neighbours.")
        self.set_columns(
            [
                Column(tr("What if")),
                Column(tr("Chance of {sense}", sense=pair_name(*answer.sense.pair)), 190),
                Column(tr("Suggested instead"), 150, "strong"),
            ]
        )
        self.show_items(effects)

    def clear(self) -> None:
        self.empty = ""
        self.show_items(())

    def ask_for_word(self, answer: Answer) -> None:
        def ask(word: int) -> None:
            title = tr("In place of {word} (nothing leaves it out)", word=answer.turn.form(word))
            self._session.prompts.ask_text(title, lambda form: self.tried.emit(Variation(word, form.strip())))

        self._ask_which(answer, ask)

    def ask_for_tag(self, answer: Answer) -> None:
        def ask(word: int) -> None:
            def chosen(pos: str, sem: str) -> None:
                self.tried.emit(Variation(word, tags=TagPair(pos, sem)))

            lexicon, form = self._session.project.lexicon, answer.turn.form(word)
            listed = [sense.pair for sense in lexicon.listed(form)]
            self._session.prompts.ask(sense_question(lexicon, form, listed, chosen))

        self._ask_which(answer, ask)

    def _ask_which(self, answer: Answer, then: Callable[[int], None]) -> None:
        """Asks for a neighbour, with those that matter most first."""
        near = range(max(answer.word - _REACH, 0), min(answer.word + _REACH + 1, len(answer.turn.words)))
        words = sorted(set(near) - {answer.word}, key=lambda n: (-abs(answer.word_shares[n]), n))
        if not words:
            raise HualunError(tr("The word has no neighbours."))
        choices = [
            Choice(answer.turn.form(n), partial(then, n), answer.title(Share("neighbour", 0, n)))
            for n in words
        ]
        self._session.prompts.ask(menu(tr("Which word is to change?"), choices, (130, 290, 0)))

    def _line(self, effect: Effect) -> Sequence[str]:
        assert self._answer
        sense = self._answer.sense
        chances = f"{percent(sense.probability)} → {percent(effect.probability)}"
        flipped = pair_name(*effect.best.pair) if effect.best.pair != sense.pair else ""
        return effect.variation.title(self._answer.turn), chances, flipped
