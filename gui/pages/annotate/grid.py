"""A dialog's turns with a cursor on one word."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent

from hualun.core.editing.relocating import words_now
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.suggest.suggester import Option
from hualun.core.turns import Place, Turn
from hualun.db import Change
from hualun.gui.pages.annotate.laid_out_turns import LaidOutTurns
from hualun.gui.pages.annotate.suggestions.boundaries import GuessedBoundaries
from hualun.gui.pages.annotate.suggestions.sections import SECTION
from hualun.gui.pages.annotate.turn_layout import TurnLayout
from hualun.gui.pages.shared.sense_options import plausible
from hualun.gui.session.chores import Steps
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls, theme
from hualun.gui.widgets.drawing import paint_notice
from hualun.gui.widgets.overrides import safe_overrides

_CUT_IN_A_STEP = 3
"""So many turns get new boundaries within a frame."""


@safe_overrides
class Grid(LaidOutTurns):
    """The scrolling view of one dialog's words. `row` and `word` are its cursor."""

    moved = Signal()
    """The cursor is on another word, or its word has changed."""
    typed = Signal(str)
    turn_painted = Signal(object, int)
    """Carries the painter, in the turn's coordinates, and the row, for whatever is drawn over it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._alpha, self._was_hidden = session.suggestions.alpha, False
        self._boundaries = GuessedBoundaries(session)
        self._caught_up: object = None
        self._appearance: object = None
        self._model_version = session.suggestions.version("senses")
        self._bare_kinds = self.project.lexicon.token_rules.bare_kinds
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)
        self.setAccessibleName(tr("Words"))

    @property
    def place(self) -> Place | None:
        return Place(self.ids[self.row], self.word) if self.ids else None

    @property
    def here(self) -> Place:
        return Place(self.current.turn.id, self.word)

    @property
    def current(self) -> TurnLayout:
        if not self.ids:
            raise HualunError(tr("There is no turn here yet."))
        return self.turn_layout(self.row)

    def options(self) -> Sequence[Option]:
        """The senses of the word under the cursor, as numbered. Blind, they are in the lexicon's order."""
        layout = self.current
        if self.blind:
            listed = self.project.lexicon.listed(layout.forms[self.word])
            return [Option(sense.pos, sense.sem, listed=True) for sense in listed]
        return plausible(self._suggestions.hold(layout.turn, layout.shown).options(self.word))

    def on_screen(self) -> list[TurnLayout]:
        """The turns that show, and the cursor's even if it is scrolled away."""
        return [self.current, *(self.turn_layout(row) for row, _ in self._visible() if row != self.row)]

    def cursor_rect(self) -> QRect | None:
        """Where the cursor shows, in global coordinates."""
        for row, y in self._visible():
            if row == self.row:
                cell = self.current.cell(self.word).translated(0, y).toRect()
                return cell.translated(self.viewport().mapToGlobal(QPoint()))
        return None

    def open(self, dialog: int | None, place: Place | None = None) -> None:
        """Goes to a place in a dialog, or else to where the dialog was left."""
        ids = self.ids if dialog == self.dialog else self.project.turns.ids(dialog) if dialog else []
        if not place and (left := self.session.position.left_at(dialog)) and left.turn in ids:
            place = left
        if dialog != self.dialog:
            # The turn of a word that was asked for stays as it is, unless that word is its first.
            first = ids.index(place.turn) + bool(place.word) if place else 0
            self.catch_up(ids[first : first + self._batch_size(dialog)])
            self.dialog, self.ids = dialog, ids
            self.row = self.word = self._top = self._offset = 0
            self.viewport().update()
        self.move_to(*((self._row_of(place.turn), place.word) if place else (0, 0)))

    def move_to(self, row: int, word: int, scroll: bool = True) -> None:
        """Goes as near as it can; a word of -1 is the turn's last."""
        if self.ids:
            row = min(max(row, 0), len(self.ids) - 1)
            self.session.turn_cache.keep_near(self.ids, row)
            if row == self.row:
                self._repaint_line(row, self.word)
            else:
                # Before the turn is held, so that whatever changes in it is marked.
                self.fresh_layout(row)
                self.repaint_turn(self.row)
                self.repaint_turn(row)
            self.row = row
            self._enter_turn()
            count = len(self.current.forms)
            self.word = min(word, count - 1) % count
            self._repaint_line(row, self.word)
            # Somebody else's edit does not scroll the user back to the cursor.
            if scroll and not self.session.live.arriving:
                self._reveal(row, self.word)
            self.session.position.move_in(self.current.turn.dialog, self.here)
        self._set_bar()
        self.moved.emit()

    def move_to_start(self, row: int) -> None:
        """Goes to a turn's first word, past any marks that need no tag."""
        shown = self.fresh_layout(row).shown
        self.move_to(row, next((n for n, word in enumerate(shown) if word.state != "bare"), 0))

    def move_to_doubt(self, row: int) -> None:
        """Goes to a turn's first word that needs a look, if one is near, or else to its start."""
        opening = self.fresh_layout(row).shown[:SECTION]
        if doubts := [n for n, word in enumerate(opening) if word.needs_a_look]:
            self.move_to(row, doubts[0])
        else:
            self.move_to_start(row)

    def refresh(self, change: Change) -> None:
        was = self._layouts.get(self.ids[self.row]) if self.ids else None
        if change.everything and self._was_hidden:
            # The user is back from another page, and reads the turn anew.
            self._suggestions.let_go()
            self.layers.let_go()
            self._was_hidden = False
        self._follow_models()
        if self._bare_kinds != (kinds := self.project.lexicon.token_rules.bare_kinds):
            # Once a first comma is tagged, all of them want a tag.
            self._bare_kinds, change = kinds, replace(change, tags=True)
        for part in (self._suggestions, self.layers, self._boundaries):
            part.follow(change)
        before = self._layouts
        self._follow(change)
        if self.dialog and (change.everything or self.dialog in change.reordered_dialogs):
            turn = self.ids[self.row] if self.ids else 0
            self.ids = self.project.turns.ids(self.dialog)
            self.row = self.ids.index(turn) if turn in self.ids else max(min(self.row, len(self.ids) - 1), 0)
            self._top = min(self._top, self.row)
            self.viewport().update()
        self._repaint_changes({} if change.tags else before)
        self.move_to(self.row, self._same_word(was.turn) if was and self.ids else self.word)
        now = self.current.turn if self.ids else None
        drafted = was and now and now.id == was.turn.id and was.turn.complete and not now.complete
        if drafted and not change.everything and not self.session.live.arriving:
            self.session.say(tr("The tree was complete, and is now a draft. Undo takes that back."))

    def _enter_turn(self) -> None:
        """Holds the cursor's turn as it shows, and lets the one that it has left catch up."""
        if (held := self._suggestions.held) and held.turn.id != self.ids[self.row]:
            self._outdated.add(held.turn.id)
            self._suggestions.held = None
            self.layers.let_go()
        self.fresh_layout(self.row)
        if not self.blind:
            self._suggestions.hold(self.current.turn, self.current.shown)
            self.layers.hold(self.current.turn, self.current.layers)
        if self.row + 1 in dict(self._visible()):
            following = self.turn_layout(self.row + 1)
            self._suggestions.read_ahead(following.turn, following.shown)

    def _same_word(self, was: Turn) -> int:
        """Where the cursor's word is after an edit, which may have split or merged those before it."""
        now = self.current.turn
        if now.id != was.id or (now.text, len(now.words)) == (was.text, len(was.words)):
            return self.word
        word = was.words[self.word]
        found = words_now(was.text, word.start, word.end, now)
        return found.start if found else self.word

    def restyle(self) -> None:
        """Lays everything out again, and leaves the cursor and the scroll position alone.

        The cursor's turn keeps its suggestions, unless the user has hidden them or moved α.
        """
        if self.blind or self._alpha != self.session.suggestions.alpha:
            self._alpha = self.session.suggestions.alpha
            self._suggestions.let_go()
        if self.blind:
            self.layers.let_go()
        self._appearance = self._appearance_now()
        before = self._drop_layouts()
        if self.isVisible():
            self._repaint_changes(before)
        self.moved.emit()

    def resuggest(self) -> None:
        """Takes in new models. The turns follow them between keys, and the cursor's stays as it is."""
        new_layer_models = self._follow_models()
        if self._appearance != self._appearance_now():
            self.restyle()
        else:
            held = self.ids[self.row] if self.ids and not (new_layer_models or self.chunks) else None
            self._outdate(*self._layouts.keys() - {held})

    def _follow_models(self) -> bool:
        """Forgets what older models have said, and says whether the layers have new ones."""
        if self._model_version != (version := self.session.suggestions.version("senses")):
            self._model_version = version
            self._suggestions.forget_rankings()
        return self.layers.follow_models()

    def _appearance_now(self) -> object:
        suggestions = self.session.suggestions
        return self._style_now(), theme.colours(), suggestions.alpha, suggestions.hidden_layers

    def catch_up(self, turn_ids: Sequence[int]) -> bool:
        """Lets the unconfirmed boundaries of turns that nobody's cursor is in follow what has been learnt."""
        return self.isVisible() and not self.blind and self._boundaries.catch_up(turn_ids)

    def prepare_next_turn(self) -> Steps:
        """Gets ready what confirming the turn will need."""
        live = self.session.live
        # On a server neither a move nor somebody else's edit is worth a round trip.
        if not live.on_server or self._caught_up != (self.dialog, live.own_edits):
            self._caught_up = self.dialog, live.own_edits
            ahead = range(1, 1 + self._batch_size(self.dialog))
            step = len(ahead) if live.on_server else _CUT_IN_A_STEP
            for first in ahead[::step]:
                if self.catch_up(self.ids[self.row + first : self.row + min(first + step, ahead.stop)]):
                    yield
        yield from self._prepare(range(self.row, min(self.row + 2, len(self.ids))))
        yield from self._prepare_scrolling()
        beside = self.ids[max(self.row - 1, 0) : self.row] + self.ids[self.row + 1 : self.row + 2]
        if not self.blind and self._suggestions.rank(self.session.turn_cache.many(beside)):
            yield

    def _row_of(self, turn: int) -> int:
        # Most jumps go a little way on, which in a long dialog is much sooner found from the cursor.
        with suppress(ValueError):
            return self.ids.index(turn, self.row)
        return self.ids.index(turn)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colours().paper)
            if not self.ids:
                notice = tr("This dialog is empty. Ctrl+I types a turn.")
                if not self.dialog:
                    notice = tr(
                        "Drop transcripts here, import them with Ctrl+Shift+O, or type one with Ctrl+N."
                    )
                paint_notice(painter, QRectF(self.viewport().rect()), notice)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for row, y in self._visible():
                layout = self.turn_layout(row)
                if event.region().intersects(QRect(0, y, self.viewport().width(), layout.height)):
                    painter.resetTransform()
                    painter.translate(0, y)
                    cursor = self.word if row == self.row else None
                    layout.paint(painter, event.rect().top() - y, event.rect().bottom() - y, row + 1, cursor)
                    self.turn_painted.emit(painter, row)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._drop_layouts()
        self._appearance = self._appearance_now()
        if self.ids:
            # A page that was hidden is resized before it catches up with the edits made meanwhile.
            self.word, self._offset = min(self.word, len(self.current.forms) - 1), 0
            self._reveal(self.row, self.word)

    def hideEvent(self, event: QHideEvent) -> None:
        self._was_hidden = not event.spontaneous()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.restyle()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if text := controls.typed_text(event):
            self.typed.emit(text)
