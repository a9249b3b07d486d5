"""Puts the sense inspector together: the answer first, then its evidence."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedWidget, QWidget

from hualun.core.errors import HualunError
from hualun.core.explain.answer import Answer, percent
from hualun.core.explain.examples import NearExample
from hualun.core.explain.what_if import Effect, Variation
from hualun.core.i18n import tr
from hualun.core.suggest.suggester import Suggester
from hualun.core.tags import TagPair, pair_name
from hualun.core.turns import Place, Turn
from hualun.db import Project
from hualun.gui.pages.models.inspector.examples import Examples
from hualun.gui.pages.models.inspector.layers import LayersPane
from hualun.gui.pages.models.inspector.shares import ShareTable
from hualun.gui.pages.models.inspector.turn_strip import TurnStrip
from hualun.gui.pages.models.inspector.what_if import WhatIfTable
from hualun.gui.pages.models.subject import Subject, SubjectPage
from hualun.gui.pages.shared.sense_options import OptionTable
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls
from hualun.gui.widgets.picker import Choice, menu

_REST_MS = 120


class InspectedEvidence(NamedTuple):
    """What takes a search: the examples of both senses, and the effects of varying the neighbours."""

    examples: Sequence[Sequence[NearExample]]
    effects: Sequence[Effect]


class InspectorPage(SubjectPage):
    """The Sense inspector tab."""

    def __init__(self, session: Session, subject: Subject) -> None:
        super().__init__(session, subject, column=106)
        self.answer: Answer | None = None
        self._rival: TagPair | None = None
        """The one that the user has chosen for this word."""
        self._trial: list[Variation] = []
        """The variations being tried, each made on the result of the last."""
        self._trial_title = ""
        self._inspected: object = None
        self._worker = session.tasks.worker()
        self._best: tuple[object, list[TagPair]] | None = None
        # The search waits until the cursor rests.
        self.resting = QTimer(self, singleShot=True, interval=_REST_MS)
        self.resting.timeout.connect(self._search)

        self.strip, self.shares, self.what_if = TurnStrip(), ShareTable(), WhatIfTable(session)
        self.options, self.layers = OptionTable(session, ""), LayersPane(session, self.activations)
        self.examples = Examples(session)
        self.verdict, self.reason = controls.label(role="title"), controls.label(role="muted", wrap=True)
        self._back = controls.button(tr("Back to the real turn"), self.end_trial)
        self._lay_out()
        self.menus = {
            tr("&Inspector"): [*session.bind(self, self), *session.bind(self.examples, self.examples)]
        }
        self.strip.picked.connect(self._pick)
        self.layers.picked.connect(self._pick)
        self.strip.typed.connect(self._compare_by_digit)
        self.options.clicked.connect(lambda index: self._compare_with(index.row()))
        self.what_if.tried.connect(lambda variation: session.attempt(lambda: self._try(variation)))

    def _lay_out(self) -> None:
        self.setFocusProxy(self.strip)
        sentences = controls.column(*map(controls.shrinkable, (self.verdict, self.reason)), spacing=2)
        head = controls.row(sentences, self._back, margin=8, grow=sentences)
        answer = controls.column(
            head, self.shares, controls.rule(), self.options, grow=self.options, paper=True
        )

        buttons = (
            controls.button(tr("Try another word…"), self.session.guarded(self.try_word)),
            controls.button(tr("Try another tag…"), self.session.guarded(self.try_tag)),
        )
        harmless = controls.shrinkable(controls.label(tr("A trial never changes the corpus."), "muted"))
        panes: dict[str, QWidget] = {
            tr("Nearest examples"): self.examples,
            tr("What if"): controls.panel(controls.row(harmless, *buttons, grow=harmless), self.what_if),
            tr("Activations"): self.layers,
        }
        self._tabs, self._panes = controls.tabs(panes, "inner"), QStackedWidget()
        for pane in panes.values():
            self._panes.addWidget(pane)
        self._tabs.currentChanged.connect(self._show_tab)
        evidence = controls.column(self._tabs, controls.rule(), self._panes, grow=self._panes, paper=True)
        below = controls.split("inspector answer", {answer: 560, evidence: 800}, evidence)
        body = controls.column(self.strip, controls.rule(), below, grow=below, paper=True)
        controls.set_content(self, controls.panel(self.field, body))

    def place(self) -> Place | None:
        chosen = self.examples.focused
        return chosen.table.current.place if chosen and chosen.table.current else super().place()

    def _best_senses(self, suggester: Suggester, turn: Turn) -> list[TagPair]:
        """They are kept, since moving along the turn changes none of them."""
        if not self._best or self._best[0] != (suggester, turn):
            self._best = (suggester, turn), suggester.best([turn])[0]
        return self._best[1]

    def inspect(self) -> None:
        inspected = self.subject.turn, self.subject.word
        if inspected != self._inspected:
            self._inspected, self._rival, self._trial = inspected, None, []
            self._clear_evidence()
        # Whatever is being searched for is about what showed before.
        self._worker.stop()
        self.resting.stop()
        self._back.setVisible(bool(self._trial))
        if not self.subject.turn or self.blind:
            self._show_answer(None, "")
            self.strip.show_notice(tr("Suggestions are hidden in blind mode.") if self.blind else self.notice)
            return
        turn, word = self._tried_turn()
        try:
            self._show_answer(self._explain(turn, word), "")
        except HualunError as error:
            self._show_answer(None, str(error))
        best = self._best_senses(self.session.suggestions.suggester, turn)
        tags = [
            "" if not any(pair) else pair_name(*pair) if each.confirmed else f"{pair_name(*pair)}?"
            for each, pair in zip(turn.words, best, strict=True)
        ]
        self.strip.show_words(
            turn.forms, tags, self.answer.word_shares if self.answer else [0] * len(tags), word
        )

    @command("Type a text to inspect", "F2", hint="type a text")
    def type_text(self) -> None:
        controls.focus_and_select(self.field)

    @command("Compare with another sense", typed="1–9", hint="compare with")
    def choose_rival(self) -> None:
        choices = [
            Choice(pair_name(*option.pair), partial(self._compare_with, row), percent(option.probability))
            for row, (_, option) in enumerate(self.options.items)
            if option.pair != self._answer.sense.pair
        ]
        self.session.prompts.ask(menu(tr("Compare with another sense"), choices, (200, 80, 0)))

    @command("Try another word beside it…", "F3", hint="try a word")
    def try_word(self) -> None:
        self.what_if.ask_for_word(self._answer)

    @command("Try another tag beside it…", "F4", hint="try a tag")
    def try_tag(self) -> None:
        self.what_if.ask_for_tag(self._answer)

    @command("Back to the real turn", "Backspace")
    def end_trial(self) -> None:
        self._trial = []
        self._clear_evidence()
        self.inspect()

    @command("To the next list", "F6", hint="next list")
    def next_list(self) -> None:
        lists: list[QWidget] = [*(each.table for each in self.examples.lists), self.what_if, self.activations]
        order = [self.strip, *(widget for widget in lists if widget.isVisible())]
        at = next((n for n, widget in enumerate(order) if widget.hasFocus()), -1)
        order[(at + 1) % len(order)].setFocus()

    @command("Show the examples, the trials or the activations", "F7", hint="next view")
    def next_tab(self) -> None:
        self._tabs.setCurrentIndex((self._tabs.currentIndex() + 1) % self._tabs.count())
        self.strip.setFocus()

    @command("More weight to the POS network", "Alt+Right")
    def raise_alpha(self) -> None:
        self.layers.alpha.slider.setValue(self.layers.alpha.slider.value() + 5)

    @command("More weight to the semantic network", "Alt+Left")
    def lower_alpha(self) -> None:
        self.layers.alpha.slider.setValue(self.layers.alpha.slider.value() - 5)

    @property
    def _answer(self) -> Answer:
        if not self.answer:
            raise HualunError(tr("No word is being inspected."))
        return self.answer

    def _tried_turn(self) -> tuple[Turn, int]:
        assert self.subject.turn
        turn, word = self.subject.turn, self.subject.word
        for variation in self._trial:
            turn, word = variation.applied(turn, word, self.project.tags)
        return turn, word

    def _explain(self, turn: Turn, word: int) -> Answer:
        explain = partial(
            self.project.inspector.explain, turn, word, suggester=self.session.suggestions.suggester
        )
        answer = explain()
        if any(option.pair == self._rival for option in answer.options):
            return explain(rival=self._rival)
        return answer

    def _pick(self, word: int) -> None:
        """Moving on ends a trial, in which words may have been left out."""
        for variation in reversed(self._trial):
            word += variation.leaves_out and variation.word <= word
        self.subject.word = word
        self.inspect()

    def _compare_by_digit(self, text: str) -> None:
        if text in "123456789":
            self._compare_with(int(text) - 1)

    def _compare_with(self, row: int) -> None:
        if row < len(self.options.items):
            _, option = self.options.items[row]
            self._rival = option.pair
            self._clear_evidence()
            self.inspect()

    def _try(self, variation: Variation) -> None:
        turn, word = self._tried_turn()
        variation.applied(turn, word, self.project.tags)  # refuses what cannot be tried
        self._trial.append(variation)
        self._trial_title = variation.title(turn)
        self._clear_evidence()
        self.inspect()

    def _show_answer(self, answer: Answer | None, problem: str) -> None:
        self.answer = answer
        self.verdict.setText(answer.verdict if answer else "")
        self.reason.setText(" ".join(self._remarks(answer)) if answer else problem)
        controls.set_role(self.reason, "notice" if self._trial else "muted")
        self.shares.show_answer(answer)
        rival = answer.rival.pair if answer and answer.rival else None
        self.options.show_options(answer.form if answer else "", answer.options if answer else (), rival)
        self.examples.show_senses(answer)
        self._show_layers()
        if answer:
            self.resting.start()
        else:
            self._clear_evidence()

    def _remarks(self, answer: Answer) -> Iterator[str]:
        if self._trial and self.subject.turn:
            real = self._explain(self.subject.turn, self.subject.word).sense
            yield tr(
                "Trial: {change}. In the real turn it is {sense} ({chance}).",
                change=self._trial_title,
                sense=pair_name(*real.pair),
                chance=percent(real.probability),
            )
        else:
            yield answer.main_reason
        if (word := answer.turn.words[answer.word]).confirmed:
            yield tr("Confirmed as {sense}.", sense=pair_name(*word.pair))

    def _show_tab(self, index: int) -> None:
        self._panes.setCurrentIndex(index)
        self._show_layers()

    def _show_layers(self) -> None:
        if self.layers.isVisible():
            self.layers.show_answer(self.answer)

    def _clear_evidence(self) -> None:
        self.what_if.clear()
        for each in self.examples.lists:
            each.clear()

    def _search(self) -> None:
        answer, suggester = self.answer, self.session.suggestions.suggester
        if not answer or not self.isVisible():
            return
        # In a trial the word may have moved, and is still no example of itself.
        own_place = SubjectPage.place(self)

        def search(own: Project) -> InspectedEvidence:
            twin, inspector = suggester.for_project(own.lexicon, own.uses), own.inspector
            examples = [
                inspector.examples(answer.turn, answer.word, option.pair, suggester=twin) if option else []
                for option in (answer.sense, answer.rival)
            ]
            return InspectedEvidence(examples, inspector.what_if(answer, suggester=twin))

        def take(evidence: InspectedEvidence) -> None:
            self.what_if.show_effects(answer, evidence.effects)
            for each, examples in zip(self.examples.lists, evidence.examples, strict=True):
                each.show_examples([example for example in examples if example.place != own_place])

        self.session.tasks.look_up(self._worker, False, search, take)
