"""The nearest confirmed examples of two senses, where they can be corrected."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from hualun.core.errors import HualunError
from hualun.core.explain.answer import Answer
from hualun.core.explain.examples import NearExample
from hualun.core.i18n import mark, tr
from hualun.core.tags import TagPair, pair_name
from hualun.gui.pages.shared.concordance import context_columns, in_context
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls
from hualun.gui.widgets.tables import Column, Table
from hualun.gui.widgets.tag_questions import sense_question


def _line(example: NearExample) -> Sequence[str]:
    word = example.turn.words[example.word]
    note = mark("doubtful · {share:.0%} alike") if example.doubtful else mark("{share:.0%} alike")
    return *in_context(example.turn.text, word.start, word.end), tr(note, share=example.likeness)


class ExampleList(QWidget):
    """One sense's examples. Each can be given the other sense, or any."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._other: TagPair | None = None
        columns = [*context_columns(), Column("", 170, "muted", right=True)]
        self.table = Table[NearExample](tr("Examples"), columns, _line)
        self.table.horizontalHeader().hide()
        self.heading = controls.shrinkable(controls.label(role="heading"))
        self._swap = controls.button("", session.guarded(self.give_other_sense))
        self._swap.setEnabled(False)
        head = controls.row(self.heading, self._swap, margin=6, grow=self.heading)
        controls.set_content(self, controls.column(head, self.table, grow=self.table, paper=True))
        self.table.chosen.connect(session.guarded(lambda: session.jump("Annotate", self._example.place)))
        self.table.typed.connect(lambda text: session.attempt(lambda: self.retag(text)))
        self.table.moved.connect(lambda: self._swap.setEnabled(self.table.current is not None))

    def show_senses(self, sense: TagPair | None, other: TagPair | None) -> None:
        self._other = other
        self.setVisible(sense is not None)
        self.heading.setText(tr("Confirmed as {sense}", sense=pair_name(*sense)) if sense else "")
        self._swap.setVisible(other is not None)
        self._swap.setText(
            tr("Change to {sense}", sense=pair_name(*other)).replace("&", "&&") if other else ""
        )

    def show_examples(self, examples: Sequence[NearExample]) -> None:
        """The cursor stays on its example, since each correction makes the list anew."""
        current, places = self.table.current, [example.place for example in examples]
        self.table.empty = tr("No word is confirmed in this sense.")
        self.table.show_items(
            examples, places.index(current.place) if current and current.place in places else None
        )

    def clear(self) -> None:
        self.table.empty = ""
        self.table.show_items(())

    def give_other_sense(self) -> None:
        if not self._other:
            raise HualunError(tr("There is no other sense. Type one."))
        self._confirm(self._example, *self._other)

    def retag(self, typed: str = "") -> None:
        example, likely = self._example, [self._other] if self._other else []
        lexicon = self._session.project.lexicon
        question = sense_question(lexicon, example.form, likely, partial(self._confirm, example))
        self._session.prompts.ask(question._replace(text=typed, select=False))

    @property
    def _example(self) -> NearExample:
        if not (example := self.table.current):
            raise HualunError(tr("No example is selected."))
        return example

    def _confirm(self, example: NearExample, pos: str, sem: str) -> None:
        project = self._session.project
        turn = project.turns.find(example.turn.id)
        if not turn or turn.forms != example.turn.forms:
            raise HualunError(tr("That word is no longer in the project."))
        project.words.confirm([example.place], pos, sem)
        self._session.say(tr("That {word} is now {sense}.", word=example.form, sense=pair_name(pos, sem)))


class Examples(QWidget):
    """The examples of the answer's sense, above those of its rival."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.lists = self.of_sense, self.of_rival = ExampleList(session), ExampleList(session)
        sizes: dict[QWidget, int] = dict.fromkeys(self.lists, 200)
        controls.set_content(self, controls.split("inspector examples", sizes, self.of_sense, vertical=True))

    @property
    def focused(self) -> ExampleList | None:
        focus = QApplication.focusWidget()
        return next((each for each in self.lists if focus and each.isAncestorOf(focus)), None)

    def show_senses(self, answer: Answer | None) -> None:
        sense = answer.sense.pair if answer else None
        rival = answer.rival.pair if answer and answer.rival else None
        self.of_sense.show_senses(sense, rival)
        self.of_rival.show_senses(rival, sense)

    @command("Give the example the other sense", "Space", hint="correct the example", needs="annotator")
    def correct(self) -> None:
        self._chosen.give_other_sense()

    @command("Give the example any sense…", typed="a–z", needs="annotator")
    def retag(self) -> None:
        self._chosen.retag()

    @property
    def _chosen(self) -> ExampleList:
        if not self.focused:
            raise HualunError(tr("No example is selected."))
        return self.focused
