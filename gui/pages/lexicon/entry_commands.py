"""Commands that edit the lexicon's senses and entries."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial

from hualun.core.errors import HualunError
from hualun.core.i18n import count_of, tr
from hualun.core.lexicon import Sense
from hualun.core.tags import pair_name
from hualun.db import Project
from hualun.gui.pages.shared.concordance import Concordance
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets.change_preview import example, preview, with_example
from hualun.gui.widgets.picker import Choice, menu
from hualun.gui.widgets.tables import Table
from hualun.gui.widgets.tag_questions import sense_question

_WIDTHS = 300, 240, 0


class SenseColumn(IntEnum):
    """The columns of the table of senses."""

    WORD = 0
    PINYIN = 1
    POS = 2
    CLASS = 3
    GLOSS = 4
    NOTE = 5
    USES = 6


class EntryCommands:
    """The commands of the Lexicon menu. Any that changes transcripts shows a count and an example first."""

    def __init__(
        self, session: Session, table: Table[int], uses: Concordance, select: Callable[[Sense], None]
    ) -> None:
        self._session, self._project = session, session.project
        self._table, self._uses, self._select = table, uses, select

    @command("Add an entry…", "Ctrl+N", hint="new word", needs="annotator")
    def add_entry(self) -> None:
        self._session.prompts.ask_text(tr("The new word"), self._ask_tags_of)

    @command("Add a sense to this entry…", "Ctrl+I", "Ins", hint="new sense", needs="annotator")
    def add_sense(self) -> None:
        self._ask_tags_of(self._sense.form)

    @command("Edit the cell…", "F2", hint="edit", needs="annotator")
    def edit_cell(self) -> None:
        """Edits the gloss where the cell has nothing else to edit, or the keys are not in the table."""
        sense = self._sense
        column = self._table.currentIndex().column() if self._table.hasFocus() else SenseColumn.GLOSS
        if column in (SenseColumn.POS, SenseColumn.CLASS):
            retag = partial(self._retag, sense)
            self._session.prompts.ask(sense_question(self._project.lexicon, sense.form, [sense.pair], retag))
        elif column == SenseColumn.PINYIN:
            self._describe(sense, "pinyin", tr("Pinyin"), sense.reading)
        elif column == SenseColumn.NOTE:
            self._describe(sense, "note", tr("Note"), sense.note)
        else:
            self._describe(sense, "gloss", tr("Gloss"), sense.gloss)

    @command("Respell the entry, or merge it into another…", "Ctrl+R", hint="respell", needs="annotator")
    def respell(self) -> None:
        sense = self._sense
        title = tr("Respell {form}, in the lexicon and wherever it is tagged", form=sense.form)
        self._session.prompts.ask_text(
            title, lambda new: self._preview_respelling(sense, new.strip()), sense.form
        )

    @command("Merge the sense into another…", "Ctrl+J", hint="merge", needs="annotator")
    def merge(self) -> None:
        sense = self._sense

        def merge(other: Sense) -> None:
            self._edit(lambda project: project.senses.merge(sense.id, other.id), partial(self._select, other))

        if not (choices := [Choice(str(s), partial(merge, s), s.gloss) for s in self._others(sense)]):
            raise HualunError(tr("{form} has no other sense.", form=sense.form))
        uses = count_of(self._project.words.count_uses(sense.id), "use")
        title = tr("Merge {sense} and its {count} into", sense=sense, count=uses)
        self._session.prompts.ask(menu(with_example(title, self._example(sense)), choices, _WIDTHS))

    @command("Move the selected uses to another sense…", "Ctrl+M", hint="move uses", needs="annotator")
    def move_uses(self) -> None:
        sense, places = self._sense, self._uses.selected
        if not places:
            raise HualunError(tr("Select some uses first."))

        def move(pos: str, sem: str) -> None:
            self._session.tasks.edit(
                tr("Retagging"), len(places), lambda p: p.words.confirm(places, pos, sem)
            )

        likely = [other.pair for other in self._others(sense)]
        title = tr("Move {count} of {sense} to", count=count_of(len(places), "use"), sense=sense)
        title = with_example(title, example(self._project, places[0]))
        self._session.prompts.ask(
            sense_question(self._project.lexicon, sense.form, likely, move)._replace(title=title)
        )

    @command("Delete the sense…", "Del", hint="delete", needs="annotator")
    def delete(self) -> None:
        sense = self._sense

        def delete(heir: int | None) -> None:
            self._edit(lambda project: project.senses.delete(sense.id, heir))

        if not (used := self._project.words.count_uses(sense.id)):
            delete(None)
            self._session.say(tr("Deleted {title}. Undo takes that back.", title=sense))
            return
        choices = [
            Choice(tr("They become {sense}", sense=other), partial(delete, other.id), other.gloss)
            for other in self._others(sense)
        ]
        choices.append(Choice(tr("They become unconfirmed"), partial(delete, None)))
        title = tr("Delete {sense}. Where do its {count} go?", sense=sense, count=count_of(used, "use"))
        self._session.prompts.ask(menu(with_example(title, self._example(sense)), choices, _WIDTHS))

    @command("Delete the entry…", "Ctrl+Del", needs="annotator")
    def delete_entry(self) -> None:
        form = self._sense.form
        outcome = tr(
            "Delete it, and unconfirm {count}",
            count=count_of(self._project.senses.count_entry_uses(form), "use"),
        )
        delete = partial(self._edit, lambda project: project.senses.delete_entry(form))
        title = tr("Delete every sense of {form}?", form=form)
        self._session.prompts.ask(
            preview(title, example(self._project, self._project.senses.entry_example(form)), outcome, delete)
        )

    @property
    def _sense(self) -> Sense:
        if not self._table.current:
            raise HualunError(tr("No sense is selected."))
        return self._project.senses.get(self._table.current)

    def _others(self, sense: Sense) -> list[Sense]:
        return [other for other in self._project.lexicon.listed(sense.form) if other.id != sense.id]

    def _example(self, sense: Sense) -> str:
        return example(self._project, next(iter(self._project.words.uses(sense.id, 1)), None))

    def _edit(self, call: Callable[[Project], object], done: Callable[[], object] = lambda: None) -> None:
        size = self._project.senses.count_entry_uses(self._sense.form)
        self._session.tasks.edit(tr("Editing the lexicon"), size, call, lambda _: done())

    def _preview_respelling(self, sense: Sense, new: str) -> None:
        def select_respelled() -> None:
            if moved := self._project.lexicon.find(new, sense.pos, sense.sem):
                self._select(moved)

        def respell() -> None:
            self._edit(lambda project: project.senses.respell(sense.form, new), select_respelled)

        plan = self._project.senses.plan_respelling(sense.form, new)
        if not plan.words and not plan.merges:
            respell()
            return
        title = tr("Respell {old} as {new}", old=sense.form, new=new)
        if plan.merges:
            title += "\n" + tr("The lexicon has {form} already, so the two entries merge.", form=new)
        counts = {"words": count_of(plan.words, "word"), "turns": count_of(plan.turns, "turn")}
        outcome = tr("Change the text of {words} in {turns}", **counts)
        respelled = example(self._project, self._project.senses.entry_example(sense.form), new)
        self._session.prompts.ask(preview(title, respelled, outcome, respell))

    def _ask_tags_of(self, form: str) -> None:
        if not (form := form.strip()):
            raise HualunError(tr("An entry needs a word."))

        def add(pos: str, sem: str) -> None:
            self._select(sense := self._project.senses.add(Sense(form, pos, sem)))
            self._table.go_to(self._table.row, SenseColumn.GLOSS)
            self._session.say(tr("{sense} is added. F2 gives it a gloss.", sense=sense))

        self._session.prompts.ask(sense_question(self._project.lexicon, form, [], add))

    def _describe(self, sense: Sense, field: str, title: str, text: str) -> None:
        def store(new: str) -> None:
            self._project.senses.edit(sense._replace(**{field: new.strip()}))  # type: ignore[arg-type]

        self._session.prompts.ask_text(f"{title}: {sense}", store, text)

    def _retag(self, sense: Sense, pos: str, sem: str) -> None:
        retag = partial(self._project.senses.edit, sense._replace(pos=pos, sem=sem))
        uses = self._project.words.count_uses(sense.id)
        # The same tags change nothing, and those of another sense are refused.
        if not uses or self._project.lexicon.find(sense.form, pos, sem):
            retag()
            return
        title = f"{sense} → {pair_name(pos, sem)}"
        outcome = tr("Retag {count}", count=count_of(uses, "word"))
        self._session.prompts.ask(preview(title, self._example(sense), outcome, retag))
