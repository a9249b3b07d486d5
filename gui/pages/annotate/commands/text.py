"""Commands that change words and turns, and leave notes on them."""

from collections.abc import Callable
from functools import partial

from hualun.core.editing.annotation_edits import displaced_labels
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.turns import Place
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.pages.shared.recutting import Recutter
from hualun.gui.session.commands import command
from hualun.gui.widgets.drawing import utf16_length
from hualun.gui.widgets.picker import Choice, Question


class BoundaryCommands:
    """The commands that re-cut words."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._session, self._words = grid, grid.session, grid.project.words
        self._recutter = Recutter(grid.session)

    @command("Split the word", "/", hint="split", needs="annotator")
    def split_word(self) -> None:
        place, form = self._grid.here, self._grid.current.forms[self._grid.word]
        if len(form) <= 2:
            self._words.split(place, 1)
            return
        cuts = [
            Choice(
                f"{form[max(at - 12, 0) : at]} | {form[at : at + 12]}",
                partial(self._words.split, place, at),
                right_text=str(at),
            )
            for at in range(1, len(form))
        ]
        question = Question(
            tr("Split where?"), lambda typed: [cut for cut in cuts if cut.right_text.startswith(typed)]
        )
        self._session.prompts.ask(
            question._replace(near=self._grid.cursor_rect(), widths=(300, 0, 40), take_last_choice=True)
        )

    @command("Merge with the next word", "Ctrl+J", hint="merge", needs="annotator")
    def merge_words(self) -> None:
        self._words.merge(self._grid.here)

    @command("Take a character from the next word", "Alt+Right", needs="annotator")
    def widen(self) -> None:
        self._words.move_boundary(self._grid.here, 1)

    @command("Give a character to the next word", "Alt+Left", needs="annotator")
    def narrow(self) -> None:
        self._words.move_boundary(self._grid.here, -1)

    @command("Split or merge everywhere…", "Ctrl+Shift+A", needs="annotator")
    def recut_everywhere(self) -> None:
        self._recutter.ask_for_word(self._grid.current.turn, self._grid.word, self._grid.cursor_rect())

    @command("Confirm the turn's word boundaries only", "Ctrl+Shift+W", needs="annotator")
    def confirm_boundaries(self) -> None:
        self._grid.project.boundaries.confirm(self._grid.here.turn)


class TurnCommands:
    """The commands that edit, add and remove turns."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._session, self._turns = grid, grid.session, grid.project.turns

    @command("Edit the turn's text…", "F2", hint="edit text", needs="annotator")
    def edit_text(self) -> None:
        turn = self._grid.current.turn
        _ask(
            self._grid,
            tr("Edit the text. Words that you leave alone keep their tags."),
            partial(self._turns.set_text, turn.id),
            turn.text,
        )
        word = turn.words[self._grid.word]
        # Qt counts UTF-16 units.
        start, end = (utf16_length(turn.text[:edge]) for edge in (word.start, word.end))
        self._session.prompts.picker.field.setSelection(start, end - start)

    @command("Change the speaker…", "Shift+F2", needs="annotator")
    def change_speaker(self) -> None:
        turn = self._grid.current.turn
        _ask(self._grid, tr("Speaker"), partial(self._turns.set_speaker, turn.id), turn.speaker)

    @command("Split the turn before this word", "Ctrl+/", needs="annotator")
    def split_turn(self) -> None:
        self._grid.open(self._grid.dialog, Place(self._turns.split(self._grid.here)))

    @command("Merge with the next turn", "Ctrl+Shift+J", needs="annotator")
    def merge_turns(self) -> None:
        grid = self._grid
        first, second = grid.current.turn, grid.turn_layout(min(grid.row + 1, len(grid.ids) - 1)).turn
        self._turns.merge(first.id)
        speaker, losses = grid.current.turn.speaker, []
        if first.speaker != second.speaker:
            names = {"first": first.speaker or "?", "second": second.speaker or "?", "speaker": speaker}
            losses.append(tr("The turns of {first} and {second} are now one turn of {speaker}.", **names))
        if labels := ", ".join(each.label for each in displaced_labels(first, second)):
            losses.append(tr("The second turn's label, {labels}, is now in the note.", labels=labels))
        if first.complete or second.complete:
            losses.append(tr("The tree was complete, and is now a draft. Undo takes that back."))
        self._session.say(" ".join(losses))

    @command("Insert a turn below…", "Ctrl+I", "Ins", needs="annotator")
    def insert_below(self) -> None:
        self._insert(self._grid.row + 1)

    @command("Insert a turn above…", "Ctrl+Shift+I", needs="annotator")
    def insert_above(self) -> None:
        self._insert(self._grid.row)

    @command("Delete the turn", "Ctrl+Del", needs="annotator")
    def delete_turn(self) -> None:
        self._turns.delete(self._grid.here.turn)
        self._session.say(tr("The turn is deleted. Undo brings it back."))

    def _insert(self, row: int) -> None:
        grid, dialog = self._grid, self._grid.dialog
        if not dialog:
            raise HualunError(tr("Start a dialog first."))
        row = min(row, len(grid.ids))
        after = grid.ids[row - 1] if row else None
        # Two people take turns, so the likely speaker is the one before last.
        speaker = grid.turn_layout(row - 2).turn.speaker if row > 1 else ""

        def insert(line: str) -> None:
            grid.open(dialog, Place(self._turns.insert(dialog, after, line)))

        self._session.prompts.ask(
            Question(
                tr("New turn, as A: text"),
                answer=insert,
                text=f"{speaker}: " if speaker else "",
                select=False,
                near=grid.cursor_rect(),
            )
        )


class NoteCommands:
    """The commands that leave notes and flags."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._words, self._turns = grid, grid.project.words, grid.project.turns

    @command("Note on the word…", "Ctrl+M", needs="annotator")
    def note_word(self) -> None:
        layout, word = self._grid.current, self._grid.word
        _ask(
            self._grid,
            tr("Note on {form}", form=layout.forms[word]),
            partial(self._words.set_note, self._grid.here),
            layout.turn.words[word].note,
        )

    @command("Note on the turn…", "Ctrl+Shift+M", needs="annotator")
    def note_turn(self) -> None:
        turn = self._grid.current.turn
        _ask(self._grid, tr("Note on the turn"), partial(self._turns.set_note, turn.id), turn.note)

    @command("Flag the word to come back to", "Ctrl+B", needs="annotator")
    def flag_word(self) -> None:
        self._words.set_flag(self._grid.here, not self._grid.current.turn.words[self._grid.word].flagged)

    @command("Flag the turn to come back to", "Ctrl+Shift+B", needs="annotator")
    def flag_turn(self) -> None:
        turn = self._grid.current.turn
        self._turns.set_flag(turn.id, not turn.flagged)


def _ask(grid: Grid, title: str, answer: Callable[[str], object], text: str) -> None:
    grid.session.prompts.ask(Question(title, answer=answer, text=text, near=grid.cursor_rect()))
