"""Reads, ranks and lays out a dialog's turns, only as they come on screen."""

from collections.abc import Sequence
from itertools import takewhile

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QPainter, QPixmap

from hualun.core.editing.times import times_of
from hualun.core.learning.layers.examples import TurnInDialog
from hualun.core.suggest.tree_proposals import proposed_chunks
from hualun.core.trees import chunk_spans
from hualun.core.turns import Turn, Word
from hualun.db import Change
from hualun.gui.pages.annotate.margins.turn_times import TURNS_BACK, SpeechOverlap, overlap_of
from hualun.gui.pages.annotate.scroller import TurnScroller
from hualun.gui.pages.annotate.suggestions.layers_on_screen import LayersOnScreen
from hualun.gui.pages.annotate.suggestions.on_screen import SuggestionsOnScreen, has_any
from hualun.gui.pages.annotate.suggestions.sections import SECTION
from hualun.gui.pages.annotate.suggestions.shown_layers import ShownLayer
from hualun.gui.pages.annotate.suggestions.shown_tags import ShownTags, shown_in
from hualun.gui.pages.annotate.turn_layout import TurnLayout
from hualun.gui.pages.annotate.word_cell import LayoutStyle
from hualun.gui.session.chores import Steps
from hualun.gui.session.session import Session
from hualun.gui.widgets import tag_texts

_BATCH = 8
_STEP = 6
"""So many turns are ranked in one step of a chore."""
_ROWS_AHEAD, _ROWS_BEHIND = 2, 2
_LAYOUTS_KEPT = 200


def _stretch(ids: Sequence[int], rows: Sequence[int]) -> Sequence[int]:
    """The stretch of ids that holds these rows and their neighbours."""
    return ids[max(min(rows) - 1, 0) : max(rows) + 2] if rows else ()


class LaidOutTurns(TurnScroller):
    """The layouts of one dialog's turns, with their suggestions. Those of the cursor's `row` are held.

    A key seldom waits for a model: the turns round the screen are made ready between keys, and a layout
    that a new model or sense has outdated stays on screen until then.
    """

    outdated = Signal()
    """Some layouts are waiting to be made anew."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.project = session, session.project
        self.dialog: int | None = None
        self.row = self.word = 0
        self.blind = bool(self.project.settings.get("blind", False))
        self.chunks = bool(self.project.settings.get("show chunks", False))
        self._layouts: dict[int, TurnLayout] = {}
        self._cursor_layout: TurnLayout | None = None
        """The last one made for the cursor's turn."""
        self._kept_style: LayoutStyle | None = None
        self._outdated: set[int] = set()
        self._suggestions = SuggestionsOnScreen(session)
        self.layers = LayersOnScreen(session, self._outdate)

    def turn_layout(self, row: int) -> TurnLayout:
        if self.ids[row] not in self._layouts:
            self._lay_out(self._lacking_from(row))
        if self.ids[row] not in self._layouts:
            # Another program has deleted the turn, and its notice is yet to come.
            gone = Turn("…", (Word(0, 1),), id=self.ids[row])
            layers = self.layers.of([TurnInDialog(gone)], blind=True)[0]
            return TurnLayout(gone, [ShownTags("", "", "hidden")], (), self._style(), layers)
        return self._layouts[self.ids[row]]

    def shown_tags(self, turns: Sequence[Turn]) -> list[Sequence[ShownTags]]:
        """What stands, or would stand, under these turns' words."""
        known = {turn.id: self._layouts[turn.id].shown for turn in turns if self._is_fresh(turn.id)}
        for turn in turns:
            if turn.id not in known and self._is_held(turn):
                held = self._suggestions.hold(turn)
                held.follow_turn(turn)
                known[turn.id] = held.shown()
        rest = [turn for turn in turns if turn.id not in known]
        rules = self.project.lexicon.token_rules
        if self.blind:
            found = [shown_in(turn, None, rules) for turn in rest]
        else:
            found = self._suggestions.unheld(rest)
        known.update(zip((turn.id for turn in rest), found, strict=True))
        return [known[turn.id] for turn in turns]

    def shown_layers(self, turns: Sequence[Turn]) -> list[tuple[ShownLayer, ...]]:
        """What some turns of any one dialog show, or would show, in the layers."""
        ids = self.ids if turns[0].dialog == self.dialog else self.project.turns.ids(turns[0].dialog)
        ends = [ids.index(turn.id) for turn in (turns[0], turns[-1]) if turn.id in ids]
        return self.layers.of(self.session.turn_cache.with_neighbours(turns, _stretch(ids, ends)), self.blind)

    def fresh_layout(self, row: int) -> TurnLayout:
        """A turn's layout, made anew first if it is outdated."""
        if self.ids[row] in self._outdated:
            self._renew([row])
        return self.turn_layout(row)

    def _is_fresh(self, key: int) -> bool:
        return key in self._layouts and key not in self._outdated

    def _is_held(self, turn: Turn) -> bool:
        return not self.blind and bool(self.ids) and turn.id == self.ids[self.row]

    def _lacking_from(self, first: int) -> list[int]:
        """The run of rows without a layout that starts here, as far as it is worked on at once."""
        rows = range(first, min(first + self._batch_size(self.dialog), len(self.ids)))
        return list(takewhile(lambda row: self.ids[row] not in self._layouts, rows))

    def _outdate(self, *keys: int) -> None:
        self._outdated.update(keys)
        self.outdated.emit()

    def _follow(self, change: Change) -> None:
        """Drops the layouts of the turns that an edit has changed, and outdates those that it bears on."""
        if change.tags or change.everything:
            self._drop_layouts()
        before = self._layouts
        self._layouts = {key: old for key, old in before.items() if key not in change.turns}
        edited = map(before.get, change.turns)
        if change.reordered_dialogs or not all(map(self._only_words_changed, edited)):
            self._outdated.update(self._layouts)
        elif change.forms:
            self._outdated.update(
                key for key, old in self._layouts.items() if has_any(old.turn, change.forms)
            )

    def _only_words_changed(self, old: TurnLayout | None) -> bool:
        """Whether an edit has left the text and times, on which neighbours' labels and overlaps rest."""
        if not old or not (now := self.session.turn_cache.find(old.turn.id)):
            return False
        return (now.text, now.speaker, times_of(now)) == (old.turn.text, old.turn.speaker, times_of(old.turn))

    def prepare_screen(self) -> Steps:
        """Brings the turns on and round the screen up to date, those after the cursor first."""
        if not (visible := [row for row, _ in self._visible()]):
            return
        rows = range(max(visible[0] - _ROWS_BEHIND, 0), min(visible[-1] + _ROWS_AHEAD + 1, len(self.ids)))
        kept = self.ids[rows.start : rows.stop + _STEP]
        for key in self._outdated.difference(kept, [self.ids[self.row]]):
            self._layouts.pop(key, None)
        self._outdated &= self._layouts.keys()
        yield from self._prepare(sorted(rows, key=lambda row: (row < self.row, abs(row - self.row))))
        yield from self._prepare([row for row, key in enumerate(kept, rows.start) if key in self._outdated])

    def _prepare_scrolling(self) -> Steps:
        """Lays out the turns below the screen, once those that are ready there are about to run out."""
        below = max((row for row, _ in self._visible()), default=0) + 1
        rows = range(below, min(below + _STEP, len(self.ids)))
        if any(self.ids[row] not in self._layouts for row in rows[:_ROWS_AHEAD]):
            yield from self._prepare([row for row in rows if self.ids[row] not in self._layouts])

    def _prepare(self, rows: Sequence[int]) -> Steps:
        wanted = [row for row in rows if not self._is_fresh(self.ids[row])]
        size = min(self._batch_size(self.dialog), _STEP)
        for batch in (wanted[start : start + size] for start in range(0, len(wanted), size)):
            if not self.blind:
                in_dialog = self._read(batch).values()
                if self._suggestions.rank([each.turn for each in in_dialog if not self._is_held(each.turn)]):
                    yield
                yield from self.layers.prepare(list(in_dialog))
            visible = dict(self._visible())
            unseen = [row for row in batch if row not in visible and self.ids[row] not in self._layouts]
            self._renew(batch)
            yield
            for row in unseen:
                self._rehearse(self.turn_layout(row))
                yield

    def _rehearse(self, layout: TurnLayout) -> None:
        """Paints a turn out of sight. Shaping new characters is most of the work of a first painting."""
        height, ratio = min(layout.height, 3 * layout.pitch), self.devicePixelRatioF()
        scratch = QPixmap(QSize(layout.style.width, height) * ratio)
        scratch.setDevicePixelRatio(ratio)
        with QPainter(scratch) as painter:
            layout.paint(painter, 0, height, 1, None)

    def _renew(self, rows: Sequence[int]) -> None:
        before = dict(self._layouts)
        self._lay_out(rows)
        self._repaint_changes(before)

    def _read(self, rows: Sequence[int]) -> dict[int, TurnInDialog]:
        """By row, those of the turns that still exist."""
        cache = self.session.turn_cache
        cache.read_ahead(self.ids[row] for row in rows)
        turns = {row: turn for row in rows if (turn := cache.find(self.ids[row]))}
        if not self.layers.shown("label", "span"):
            return {row: TurnInDialog(turn) for row, turn in turns.items()}
        in_dialog = cache.with_neighbours(list(turns.values()), _stretch(self.ids, rows))
        return dict(zip(turns, in_dialog, strict=True))

    def _lay_out(self, rows: Sequence[int]) -> None:
        if len(self._layouts) > _LAYOUTS_KEPT:
            self._layouts.clear()
        for row in rows:
            self._layouts.pop(self.ids[row], None)
            self._outdated.discard(self.ids[row])
        read, style = self._read(rows), self._style()
        turns = [each.turn for each in read.values()]
        found = zip(
            read, turns, self.shown_tags(turns), self.layers.of(list(read.values()), self.blind), strict=True
        )
        for row, turn, shown, layers in found:
            if self._is_held(turn):
                self.layers.hold(turn, layers)
            overlap = self._overlap_of(turn, row)
            earlier = self._cursor_layout if row == self.row else None
            layout = TurnLayout(turn, shown, self._chunks_of(turn), style, layers, overlap, earlier)
            self._layouts[turn.id] = layout
            if row == self.row:
                self._cursor_layout = layout

    def _overlap_of(self, turn: Turn, row: int) -> SpeechOverlap | None:
        if times_of(turn).start is None:
            return None
        earlier = self.ids[max(row - TURNS_BACK, 0) : row]
        self.session.turn_cache.read_ahead(earlier)
        return overlap_of(turn, list(filter(None, map(self.session.turn_cache.find, earlier))))

    def _batch_size(self, dialog: int | None) -> int:
        """How many turns to work on at once. Several short ones take little longer than one."""
        counts = self.project.dialogs.counts(dialog or 0)
        return _BATCH if counts.words <= counts.turns * SECTION else 1

    def _drop_layouts(self) -> dict[int, TurnLayout]:
        """Has everything laid out again, in the style that then holds, and gives the layouts there were."""
        before, self._layouts, self._kept_style = self._layouts, {}, None
        return before

    def _style(self) -> LayoutStyle:
        self._kept_style = self._kept_style or self._style_now()
        return self._kept_style

    def _style_now(self) -> LayoutStyle:
        tags = self.project.tags
        names = tags if tag_texts.shows_chinese_names() else None
        return LayoutStyle(
            self.viewport().width(),
            bool(tags.of("sem")),
            self.chunks,
            names,
            self.project.lexicon.token_rules,
            tuple(layer.name for layer in self.layers.shown("word")),
            active.name if (active := self.layers.active) else "",
        )

    def _chunks_of(self, turn: Turn) -> list[tuple[int, int]]:
        if self.chunks and turn.phrases:
            return chunk_spans(turn.phrases, len(turn.words), self.project.tags.clauses)
        proposing = self.chunks and not self.blind and self.session.live.online
        chunker = self.project.models.chunker() if proposing else None
        if not chunker:
            return []
        if not self._is_held(turn):
            return proposed_chunks(turn, chunker)
        held = self._suggestions.hold(turn)
        held.proposed_chunks = held.proposed_chunks or proposed_chunks(turn, chunker)
        return held.proposed_chunks
