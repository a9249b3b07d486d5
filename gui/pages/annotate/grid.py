"""A dialog's turns with a cursor on one word. Only what is on screen is read and laid out."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from hualun.core.editing.relocating import words_now
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.suggest.suggester import Option, Suggestion
from hualun.core.suggest.tree_proposals import proposed_chunks
from hualun.core.trees import chunk_spans
from hualun.core.turns import Place, Turn, Word
from hualun.db import Change
from hualun.gui.pages.annotate.held_turn import HeldTurn
from hualun.gui.pages.annotate.turn_layout import LayoutStyle, ShownTags, TurnLayout, shown_for
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls
from hualun.gui.widgets.drawing import paint_notice, time_text, tooltip
from hualun.gui.widgets.overrides import safe_overrides

_SCROLL_STEPS = 1000
"""The scroll bar's steps for each turn, since the heights of turns off screen are not known."""
_BATCH = 8
_LAYOUTS_KEPT = 200


def provenance(word: Word) -> str:
    """Who confirmed a word, and when."""
    if not word.confirmed:
        return ""
    if not word.stamp:
        return tr("Confirmed by import")
    return tr("Confirmed by {who}, {when}", who=word.stamp.who, when=time_text(word.stamp.when))


@safe_overrides
class Grid(QAbstractScrollArea):
    """The scrolling view of one dialog's words. `row` and `word` are its cursor."""

    moved = Signal()
    """The cursor is on another word, or its word has changed."""
    typed = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.project = session, session.project
        self.dialog: int | None = None
        self.ids: list[int] = []
        self.row = self.word = 0
        self.blind = bool(self.project.settings.get("blind", False))
        self.chunks = bool(self.project.settings.get("show chunks", False))
        self._top = self._offset = 0
        self._layouts: dict[int, TurnLayout] = {}
        self._suggested: dict[Turn, Sequence[Suggestion]] = {}
        self._held: HeldTurn | None = None
        self._read_ahead: TurnLayout | None = None
        """The turn after the cursor's as it first showed, against which its changes are marked."""
        self._alpha, self._was_hidden = session.suggestions.alpha, False
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)
        self.setAccessibleName(tr("Words"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().valueChanged.connect(self._follow_bar)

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
        turn = self.current.turn
        if self.blind:
            listed = self.project.lexicon.listed(turn.form(self.word))
            return [Option(sense.pos, sense.sem, listed=True) for sense in listed]
        return self._hold(turn).options(self.word)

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
        if dialog != self.dialog:
            self.dialog, self.ids = dialog, self.project.turns.ids(dialog) if dialog else []
            self.row = self.word = self._top = self._offset = 0
            self.viewport().update()
        self.move_to(*((self._row_of(place.turn), place.word) if place else (0, 0)))

    def move_to(self, row: int, word: int) -> None:
        """Goes as near as it can; a word of -1 is the turn's last."""
        self._repaint(self.row)
        if self.ids:
            self.row = min(max(row, 0), len(self.ids) - 1)
            self._enter_turn()
            count = len(self.current.forms)
            self.word = min(word, count - 1) % count
            self._reveal()
            self._repaint(self.row)
        self._set_bar()
        self.moved.emit()

    def move_to_doubt(self, row: int) -> None:
        """Goes to a turn's first word that needs a look, or else to its start."""
        self.move_to(
            row, next((n for n, word in enumerate(self.turn_layout(row).shown) if word.needs_a_look), 0)
        )

    def refresh(self, change: Change) -> None:
        if change.forms or change.tags or change.everything or not self.session.suggestions.suggester.model:
            self._suggested.clear()
        was = self._layouts.get(self.ids[self.row]) if self.ids else None
        self._update_held(change)
        if change.tags or change.everything:
            self._layouts.clear()
        stale = [
            key
            for key, old in self._layouts.items()
            if key in change.turns or not change.forms.isdisjoint(old.forms)
        ]
        heights = {key: self._layouts.pop(key).height for key in stale}
        if self.dialog and (change.everything or self.dialog in change.reordered_dialogs):
            turn = self.ids[self.row] if self.ids else 0
            self.ids = self.project.turns.ids(self.dialog)
            self.row = self.ids.index(turn) if turn in self.ids else max(min(self.row, len(self.ids) - 1), 0)
            self._top = min(self._top, self.row)
            self.viewport().update()
        for row, _ in self._visible():
            if change.tags or heights.get(self.ids[row], 0) not in (0, self.turn_layout(row).height):
                self.viewport().update()
            elif self.ids[row] in heights:
                self._repaint(row)
        self.move_to(self.row, self._same_word(was.turn) if was and self.ids else self.word)
        now = self.current.turn if self.ids else None
        drafted = was and now and now.id == was.turn.id and was.turn.complete and not now.complete
        if drafted and not change.everything:
            self.session.say(tr("The tree was complete, and is now a draft. Undo takes that back."))

    def _enter_turn(self) -> None:
        """Holds the cursor's turn as it shows, and lets the one that it has left catch up."""
        if self._held and self._held.turn.id != self.ids[self.row]:
            self._layouts.pop(self._held.turn.id, None)
            self._held = None
            self.viewport().update()
        if not self.blind:
            self._hold(self.current.turn)
        if self.row + 1 < len(self.ids):
            following = self.turn_layout(self.row + 1)
            if not self._read_ahead or self._read_ahead.turn != following.turn:
                self._read_ahead = following

    def _hold(self, turn: Turn) -> HeldTurn:
        if not self._held or self._held.turn.id != turn.id:
            layout = self._layouts.get(turn.id)
            on_screen = layout.shown if layout else None
            self._held = HeldTurn(turn, on_screen, self.project.lexicon, self._suggestions)
        return self._held

    def _update_held(self, change: Change) -> None:
        if change.everything and self._was_hidden:
            # The user is back from another page, and reads the turn anew.
            self._held = self._read_ahead = None
            self._was_hidden = False
        if not (held := self._held):
            return
        if change.tags or change.everything or held.turn.id in change.turns:
            held.follow_turn(self.project.turns.find(held.turn.id) or held.turn)
        held.follow_lexicon(lambda form: change.tags or change.everything or form in change.forms)

    def _same_word(self, was: Turn) -> int:
        """Where the cursor's word is after an edit, which may have split or merged those before it."""
        now = self.current.turn
        if now.id != was.id or now.forms == was.forms:
            return self.word
        word = was.words[self.word]
        found = words_now(was.text, word.start, word.end, now)
        return found.start if found else self.word

    def restyle(self) -> None:
        """Lays everything out again, and leaves the cursor and the scroll position alone.

        The cursor's turn keeps its suggestions, unless the user has hidden them or moved α.
        """
        if self.blind or self._alpha != self.session.suggestions.alpha:
            self._alpha, self._held, self._read_ahead = self.session.suggestions.alpha, None, None
        self._layouts.clear()
        self._suggested.clear()
        self.viewport().update()
        self.moved.emit()

    def shown_tags(self, turns: Sequence[Turn]) -> list[Sequence[ShownTags]]:
        """What stands, or would stand, under these turns' words."""
        known = {turn.id: old.shown for turn in turns if (old := self._layouts.get(turn.id))}
        for turn in turns:
            if turn.id not in known and self._is_held(turn):
                held = self._hold(turn)
                held.follow_turn(turn)
                known[turn.id] = held.shown()
        rest = [turn for turn in turns if turn.id not in known]
        found = shown_for(rest, None if self.blind else self.session.suggestions.suggester)
        for turn, shown in zip(rest, found, strict=True):
            if self._read_ahead and self._read_ahead.turn == turn:
                shown = list(map(ShownTags.after, shown, self._read_ahead.shown))
            known[turn.id] = shown
        return [known[turn.id] for turn in turns]

    def _is_held(self, turn: Turn) -> bool:
        return not self.blind and bool(self.ids) and turn.id == self.ids[self.row]

    def _suggestions(self, turn: Turn) -> Sequence[Suggestion]:
        """A turn's suggestions with all their options, which are kept for a while."""
        if turn not in self._suggested:
            if len(self._suggested) > _BATCH:
                self._suggested.clear()
            self._suggested[turn] = self.session.suggestions.suggester.suggest([turn])[0]
        return self._suggested[turn]

    def look_ahead(self) -> None:
        """Gets ready what the next key may need: the next turn's options, and the turns below the screen."""
        if self.row + 1 < len(self.ids) and not self.blind:
            self._suggestions(self.turn_layout(self.row + 1).turn)
        for row, _ in list(self._visible())[-1:]:
            self.turn_layout(min(row + 2, len(self.ids) - 1))

    def turn_layout(self, row: int) -> TurnLayout:
        if self.ids[row] not in self._layouts:
            if len(self._layouts) > _LAYOUTS_KEPT:
                self._layouts.clear()
            style = LayoutStyle(self.viewport().width(), bool(self.project.tags.of("sem")), self.chunks)
            turns = self.project.turns.many(
                [key for key in self.ids[row : row + _BATCH] if key not in self._layouts]
            )
            for turn, shown in zip(turns, self.shown_tags(turns), strict=True):
                self._layouts[turn.id] = TurnLayout(turn, shown, self._chunks_of(turn), style)
        if self.ids[row] not in self._layouts:
            # Another program has deleted the turn, and its notice is yet to come.
            return TurnLayout(
                Turn("…", (Word(0, 1),), id=self.ids[row]), [ShownTags("", "", "hidden")], (), style
            )
        return self._layouts[self.ids[row]]

    def _row_of(self, turn: int) -> int:
        # Most jumps go a little way on, which in a long dialog is much sooner found from the cursor.
        with suppress(ValueError):
            return self.ids.index(turn, self.row)
        return self.ids.index(turn)

    def _chunks_of(self, turn: Turn) -> list[tuple[int, int]]:
        if self.chunks and turn.phrases:
            return chunk_spans(turn.phrases, len(turn.words), self.project.tags.clauses)
        chunker = self.project.models.chunker() if self.chunks and not self.blind else None
        if not chunker:
            return []
        if not self._is_held(turn):
            return proposed_chunks(turn, chunker)
        held = self._hold(turn)
        held.proposed_chunks = held.proposed_chunks or proposed_chunks(turn, chunker)
        return held.proposed_chunks

    def _visible(self) -> Iterator[tuple[int, int]]:
        """Each row on screen, with its top."""
        row, y = self._top, -self._offset
        while row < len(self.ids) and y < self.viewport().height():
            yield row, y
            row, y = row + 1, y + self.turn_layout(row).height

    def _repaint(self, target: int) -> None:
        for row, y in self._visible():
            if row == target:
                self.viewport().update(0, y, self.viewport().width(), self.turn_layout(row).height)

    def _reveal(self) -> None:
        """Scrolls so that the cursor shows, with a line of what follows."""
        cell, height = self.current.cell(self.word), self.viewport().height()
        y = dict(self._visible()).get(self.row)
        lowest = max(height - cell.height() - min(self.current.pitch + 20, height // 4), 10)
        if y is None:
            self._top, self._offset = self.row, 0
            self._scroll_by(round(cell.y() - height / 3))
        elif y + cell.y() < 0:
            self._scroll_by(round(y + cell.y()) - 20)
        elif y + cell.y() > lowest:
            self._scroll_by(round(y + cell.y() - lowest))

    def _scroll_by(self, pixels: int) -> None:
        self._offset += pixels
        while self._offset < 0 and self._top:
            self._top -= 1
            self._offset += self.turn_layout(self._top).height
        while self._top < len(self.ids) - 1 and self._offset >= self.turn_layout(self._top).height:
            self._offset -= self.turn_layout(self._top).height
            self._top += 1
        last = self.turn_layout(self._top)
        self._offset = max(
            min(self._offset, last.height - last.pitch) if self._top == len(self.ids) - 1 else self._offset, 0
        )
        self._set_bar()
        self.viewport().update()

    def _set_bar(self) -> None:
        bar = self.verticalScrollBar()
        bar.blockSignals(True)
        bar.setRange(0, max(len(self.ids) * _SCROLL_STEPS - 1, 0))
        bar.setSingleStep(_SCROLL_STEPS)
        bar.setPageStep(5 * _SCROLL_STEPS)
        if self.ids:
            bar.setValue(
                self._top * _SCROLL_STEPS + self._offset * _SCROLL_STEPS // self.turn_layout(self._top).height
            )
        bar.blockSignals(False)

    def _follow_bar(self, value: int) -> None:
        self._top, part = divmod(value, _SCROLL_STEPS)
        self._offset = 0
        self._scroll_by(part * self.turn_layout(self._top).height // _SCROLL_STEPS)

    def _hit(self, point: QPointF) -> tuple[int, int] | None:
        for row, y in self._visible():
            if y <= point.y() < y + self.turn_layout(row).height:
                return row, self.turn_layout(row).word_at(point - QPointF(0, y))
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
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

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._layouts.clear()
        if self.ids:
            # A page that was hidden is resized before it catches up with the edits made meanwhile.
            self.word, self._offset = min(self.word, len(self.current.forms) - 1), 0
            self._reveal()

    def hideEvent(self, event: QHideEvent) -> None:
        self._was_hidden = not event.spontaneous()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.restyle()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.ids:
            self._scroll_by(-(event.pixelDelta().y() or event.angleDelta().y() * 2 // 3))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if hit := self._hit(event.position()):
            self.move_to(*hit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if text := controls.typed_text(event):
            self.typed.emit(text)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (hit := self._hit(QPointF(event.pos()))):
            row, index = hit
            layout = self.turn_layout(row)
            word = layout.turn.words[index]
            lines = layout.forms[index], provenance(word) or layout.shown[index].description, word.note
            QToolTip.showText(event.globalPos(), tooltip(*lines), self)
            return True
        return super().viewportEvent(event)
