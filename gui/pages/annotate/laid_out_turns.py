"""Reads, ranks and lays out a dialog's turns, only as they come on screen."""

from collections.abc import Sequence

from hualun.core.editing.times import times_of
from hualun.core.suggest.tree_proposals import proposed_chunks
from hualun.core.trees import chunk_spans
from hualun.core.turns import Turn, Word
from hualun.db import Change
from hualun.gui.pages.annotate.margins.turn_times import TURNS_BACK, SpeechOverlap, overlap_of
from hualun.gui.pages.annotate.scroller import TurnScroller
from hualun.gui.pages.annotate.suggestions.layers_on_screen import LayersOnScreen
from hualun.gui.pages.annotate.suggestions.on_screen import SuggestionsOnScreen
from hualun.gui.pages.annotate.suggestions.sections import SECTION
from hualun.gui.pages.annotate.suggestions.shown_tags import ShownTags, shown_for
from hualun.gui.pages.annotate.turn_layout import TurnLayout
from hualun.gui.pages.annotate.word_cell import LayoutStyle
from hualun.gui.session.session import Session
from hualun.gui.widgets import tag_texts

_BATCH = 8
_LAYOUTS_KEPT = 200


class LaidOutTurns(TurnScroller):
    """The layouts of one dialog's turns, with their suggestions. Those of the cursor's `row` are held."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.project = session, session.project
        self.dialog: int | None = None
        self.row = self.word = 0
        self.blind = bool(self.project.settings.get("blind", False))
        self.chunks = bool(self.project.settings.get("show chunks", False))
        self._layouts: dict[int, TurnLayout] = {}
        self._read_with: dict[int, Sequence[int]] = {}
        """The earlier turns that a layout rests on, if it does."""
        self._suggestions = SuggestionsOnScreen(session)
        self.layers = LayersOnScreen(session)

    def turn_layout(self, row: int) -> TurnLayout:
        if self.ids[row] not in self._layouts:
            self._lay_out_from(row)
        if self.ids[row] not in self._layouts:
            # Another program has deleted the turn, and its notice is yet to come.
            gone = Turn("…", (Word(0, 1),), id=self.ids[row])
            layers = self.layers.of([gone], blind=True)[0]
            return TurnLayout(gone, [ShownTags("", "", "hidden")], (), self._style(), layers)
        return self._layouts[self.ids[row]]

    def shown_tags(self, turns: Sequence[Turn]) -> list[Sequence[ShownTags]]:
        """What stands, or would stand, under these turns' words."""
        known = {turn.id: old.shown for turn in turns if (old := self._layouts.get(turn.id))}
        for turn in turns:
            if turn.id not in known and self._is_held(turn):
                held = self._suggestions.hold(turn)
                held.follow_turn(turn)
                known[turn.id] = held.shown()
        rest = [turn for turn in turns if turn.id not in known]
        rules = self.project.lexicon.token_rules
        found = shown_for(rest, None, rules) if self.blind else self._suggestions.unheld(rest)
        known.update(zip((turn.id for turn in rest), found, strict=True))
        return [known[turn.id] for turn in turns]

    def _is_held(self, turn: Turn) -> bool:
        return not self.blind and bool(self.ids) and turn.id == self.ids[self.row]

    def _lay_out_from(self, row: int) -> None:
        """Lays out a turn and the next few."""
        if len(self._layouts) > _LAYOUTS_KEPT:
            self._layouts.clear()
            self._read_with.clear()
        cache, batch = self.session.turn_cache, self._batch_size(self.dialog)
        rows = {key: n for n, key in enumerate(self.ids[row : row + batch], row) if key not in self._layouts}
        cache.read_ahead(rows)
        turns, style = list(filter(None, map(cache.find, rows))), self._style()
        found = zip(turns, self.shown_tags(turns), self.layers.of(turns, self.blind), strict=True)
        for turn, shown, layers in found:
            if any(layer.suggestion for layer in layers):
                self._read_with[turn.id] = self.ids[max(rows[turn.id] - 1, 0) : rows[turn.id]]
            if self._is_held(turn):
                self.layers.hold(turn, layers)
            overlap = self._overlap_of(turn, rows[turn.id])
            self._layouts[turn.id] = TurnLayout(turn, shown, self._chunks_of(turn), style, layers, overlap)

    def _overlap_of(self, turn: Turn, row: int) -> SpeechOverlap | None:
        if times_of(turn).start is None:
            return None
        earlier = self._read_with[turn.id] = self.ids[max(row - TURNS_BACK, 0) : row]
        self.session.turn_cache.read_ahead(earlier)
        return overlap_of(turn, list(filter(None, map(self.session.turn_cache.find, earlier))))

    def _follows_changed_turn(self, key: int, change: Change) -> bool:
        """Whether an edit of earlier turns may change this one's overlap, or the label suggested for it."""
        earlier = self._read_with.get(key)
        return earlier is not None and bool(change.reordered_dialogs or change.turns.intersection(earlier))

    def _batch_size(self, dialog: int | None) -> int:
        """How many turns to work on at once. Several short ones take little longer than one."""
        counts = self.project.dialogs.counts(dialog or 0)
        return _BATCH if counts.words <= counts.turns * SECTION else 1

    def _style(self) -> LayoutStyle:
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
