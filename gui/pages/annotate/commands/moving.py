"""Commands that move the cursor. None of them confirms anything."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

from PySide6.QtCore import QTimer

from hualun.core.i18n import mark, tr
from hualun.core.tags import LayerDefinition
from hualun.core.turns import Place, Turn
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.pages.annotate.layers.seeking import open_places
from hualun.gui.pages.annotate.suggestions.sections import SECTION
from hualun.gui.pages.annotate.suggestions.shown_tags import ShownTags
from hualun.gui.session.commands import command

Wanted = Callable[[Turn, int, ShownTags], bool]
_SECONDS_AT_A_TIME = 0.025
"""How long a search runs before it lets keys through."""
_TURNS_AT_A_TIME = 16


def _wanted_in(
    turn: Turn, shown: Sequence[ShownTags], words: range, wanted: Wanted
) -> Iterator[tuple[int, Place] | None]:
    """Each wanted word with its dialog, and None after each section of a long turn."""
    for count, word in enumerate(words, 1):
        if wanted(turn, word, shown[word]):
            yield turn.dialog, Place(turn.id, word)
        if count % SECTION == 0:
            yield None


class MoveCommands:
    """The commands of the Move menu."""

    def __init__(self, grid: Grid, dialogs: Callable[[], Sequence[int]]) -> None:
        self._grid, self._project, self._dialogs = grid, grid.project, dialogs

    @command("Next doubtful word", "Tab", hint="next doubtful")
    def next_doubtful(self) -> None:
        self._seek_doubt(backwards=False)

    @command("Previous doubtful word", "Shift+Tab", "Shift+Backtab")
    def previous_doubtful(self) -> None:
        self._seek_doubt(backwards=True)

    @command("Next unconfirmed word", "Space")
    def next_unconfirmed(self) -> None:
        if layer := self._grid.layers.active:
            self._seek_in_layer(layer, doubtful=False)
        else:
            waiting = self._is_waiting
            self._seek(tr("unconfirmed word"), "unconfirmed", lambda turn, word, _: waiting(turn, word))

    @command("Next new word", "F3")
    def next_new(self) -> None:
        listing = self._project.lexicon.listing
        self._seek(
            tr("new word"),
            "unconfirmed",
            lambda turn, word, shown: shown.state != "bare" and turn.form(word) not in listing,
        )

    @command("Next flag", "F4")
    def next_flag(self) -> None:
        self._seek(
            tr("flag"), "flag", lambda turn, word, _: turn.words[word].flagged or (turn.flagged and not word)
        )

    @command("Next word", "Right")
    def right(self) -> None:
        grid = self._grid
        if grid.word + 1 < len(grid.current.forms):
            grid.move_to(grid.row, grid.word + 1)
        elif grid.row + 1 < len(grid.ids):
            grid.move_to(grid.row + 1, 0)

    def after_word(self) -> None:
        """Goes on to the next word, past any marks that need no tag."""
        grid, shown = self._grid, self._grid.current.shown
        if later := next((n for n in range(grid.word + 1, len(shown)) if shown[n].state != "bare"), None):
            grid.move_to(grid.row, later)
        elif grid.row + 1 < len(grid.ids):
            grid.catch_up([grid.ids[grid.row + 1]])
            grid.move_to_start(grid.row + 1)

    def after_choice(self) -> None:
        """Goes on to the turn's next doubtful word. A turn is left only once it is wholly confirmed."""
        grid, layout = self._grid, self._grid.current
        later = range(grid.word + 1, len(layout.forms))
        if waiting := list(islice((n for n in later if self._is_waiting(layout.turn, n)), SECTION)):
            grid.move_to(grid.row, next((n for n in waiting if layout.shown[n].needs_a_look), waiting[0]))
        elif layout.done:
            self.after_turn()

    def after_turn(self) -> None:
        """Goes to the next turn's first doubtful word, or from a dialog's end to the next work."""
        grid = self._grid
        if grid.row + 1 < len(grid.ids):
            grid.catch_up([grid.ids[grid.row + 1]])
            grid.move_to_doubt(grid.row + 1)
        else:
            self.next_unconfirmed()

    @command("Previous word", "Left")
    def left(self) -> None:
        grid = self._grid
        if grid.word:
            grid.move_to(grid.row, grid.word - 1)
        elif grid.row:
            grid.move_to(grid.row - 1, -1)

    @command("Line below", "Down")
    def down(self) -> None:
        self._by_lines(1)

    @command("Line above", "Up")
    def up(self) -> None:
        self._by_lines(-1)

    @command("Page down", "PgDown")
    def page_down(self) -> None:
        self._by_lines(self._lines_per_page())

    @command("Page up", "PgUp")
    def page_up(self) -> None:
        self._by_lines(-self._lines_per_page())

    @command("Start of the turn", "Home")
    def home(self) -> None:
        self._grid.move_to(self._grid.row, 0)

    @command("End of the turn", "End")
    def end(self) -> None:
        self._grid.move_to(self._grid.row, -1)

    @command("Start of the dialog", "Ctrl+Home")
    def top(self) -> None:
        self._grid.move_to(0, 0)

    @command("End of the dialog", "Ctrl+End")
    def bottom(self) -> None:
        self._grid.move_to(len(self._grid.ids), -1)

    def _is_waiting(self, turn: Turn, word: int) -> bool:
        return not (turn.words[word].confirmed or self._project.lexicon.token_rules.is_bare(turn, word))

    def _lines_per_page(self) -> int:
        return max(self._grid.viewport().height() // self._grid.current.pitch - 2, 1)

    def _by_lines(self, lines: int) -> None:
        grid = self._grid
        row, line = grid.row, grid.current.line_of(grid.word) + lines
        while line < 0 and row:
            row -= 1
            line += len(grid.turn_layout(row).line_starts)
        while line >= len(grid.turn_layout(row).line_starts) and row + 1 < len(grid.ids):
            line -= len(grid.turn_layout(row).line_starts)
            row += 1
        grid.move_to(row, grid.turn_layout(row).nearest(line, grid.current.cell(grid.word).center().x()))

    def _seek_doubt(self, backwards: bool) -> None:
        if layer := self._grid.layers.active:
            self._seek_in_layer(layer, doubtful=True, backwards=backwards)
        else:
            self._seek(tr("doubtful word"), "unconfirmed", lambda _, __, shown: shown.needs_a_look, backwards)

    def _seek_in_layer(self, layer: LayerDefinition, doubtful: bool, backwards: bool = False) -> None:
        batches = self._onwards("anything", backwards)
        none_left = (
            mark("Nothing is doubtful in {layer}.") if doubtful else mark("All is confirmed in {layer}.")
        )
        search = open_places(self._grid, layer, batches, doubtful, backwards)
        self._go_to_first(search, tr(none_left, layer=layer.name))

    def _seek(self, what: str, having: str, wanted: Wanted, backwards: bool = False) -> None:
        """Looks on through this dialog, then through the others as listed, and round again."""
        search = self._candidates(having, wanted, backwards)
        self._go_to_first(search, tr("There is no {what} left.", what=what))

    def _go_to_first(self, search: Iterator[tuple[int, Place] | None], none_left: str) -> None:
        grid = self._grid
        start = grid.place, self._project.revision

        def look_on() -> None:
            deadline = time.perf_counter() + _SECONDS_AT_A_TIME
            # A long search goes on between keys, and ends if the user has moved or edited meanwhile.
            while grid.isVisible() and start == (grid.place, self._project.revision):
                if (found := next(search, False)) is False:
                    grid.session.say(none_left)
                    return
                if isinstance(found, tuple):
                    grid.open(*found)
                    return
                if time.perf_counter() > deadline:
                    QTimer.singleShot(0, grid, look_on)
                    return

        look_on()

    def _candidates(self, having: str, wanted: Wanted, backwards: bool) -> Iterator[tuple[int, Place] | None]:
        """Each wanted word with its dialog, and None after each batch of turns."""
        grid, step = self._grid, -1 if backwards else 1
        if grid.ids:
            layout = grid.current
            rest = range(grid.word + step, -1 if backwards else len(layout.forms), step)
            yield from _wanted_in(layout.turn, layout.shown, rest, wanted)
        for turns in self._onwards(having, backwards):
            for turn, shown in zip(turns, grid.shown_tags(turns), strict=True):
                yield from _wanted_in(turn, shown, range(len(shown))[::step], wanted)
            yield None

    def _onwards(self, having: str, backwards: bool) -> Iterator[list[Turn]]:
        for turns in self._batches_onwards(having, backwards):
            yield from (turns[at : at + _TURNS_AT_A_TIME] for at in range(0, len(turns), _TURNS_AT_A_TIME))

    def _batches_onwards(self, having: str, backwards: bool) -> Iterator[list[Turn]]:
        grid, turns = self._grid, self._project.turns
        if grid.dialog and grid.place:
            after = grid.place.turn
            # Most searches end in the next turn or two, which are laid out already.
            near = (
                grid.ids[max(grid.row - 2, 0) : grid.row][::-1]
                if backwards
                else grid.ids[grid.row + 1 : grid.row + 3]
            )
            for turn in grid.session.turn_cache.many(near):
                yield [turn]
                after = turn.id
            for batch in grid.session.turn_cache.nearby_after(after, backwards):
                yield batch
                after = batch[-1].id
            yield from turns.scan(grid.dialog, having, after, backwards)
        listed = list(self._dialogs())[:: -1 if backwards else 1]
        after = listed.index(grid.dialog) + 1 if grid.dialog in listed else 0
        flagged = turns.dialogs_with("flag") if having == "flag" else None
        for dialog in chain(listed[after:], listed[:after]):
            counts = self._project.dialogs.counts(dialog)
            unfinished = having == "anything" or counts.confirmed < counts.words
            if unfinished if flagged is None else dialog in flagged:
                yield from turns.scan(dialog, having, backwards=backwards)
