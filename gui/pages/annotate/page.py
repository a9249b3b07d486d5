"""Puts the Annotate page together."""

from collections.abc import Callable
from itertools import filterfalse

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget

from hualun.core.i18n import tr
from hualun.core.turns import Place, Turn
from hualun.db import Change
from hualun.gui.pages.annotate.activation_strip import ActivationStrip
from hualun.gui.pages.annotate.commands.moving import MoveCommands
from hualun.gui.pages.annotate.commands.senses import SenseCommands
from hualun.gui.pages.annotate.commands.text import BoundaryCommands, NoteCommands, TurnCommands
from hualun.gui.pages.annotate.context_menu import offer_context_menu
from hualun.gui.pages.annotate.dialog_list import DialogList
from hualun.gui.pages.annotate.first_steps import FirstSteps
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.pages.annotate.layers.bar import LayerBar
from hualun.gui.pages.annotate.layers.commands import LayerCommands
from hualun.gui.pages.annotate.layers.keys import LayerKeys
from hualun.gui.pages.annotate.layers.panel import LayerPanel
from hualun.gui.pages.annotate.layers.pointing import LayerPointing
from hualun.gui.pages.annotate.mouse import Mouse
from hualun.gui.pages.annotate.sense_panel import SensePanel
from hualun.gui.pages.annotate.sound.strip import SoundStrip
from hualun.gui.pages.base import Page
from hualun.gui.pages.shared.examples import ExampleCommands
from hualun.gui.session.chores import Steps
from hualun.gui.session.commands import Action, command, declared, offer_on_right_click
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls, tag_texts
from hualun.gui.widgets.overrides import safe_overrides

_MOST_TO_COUNT = 250
"""A dialog's doubtful words are counted if it has at most this many turns, and unconfirmed words."""
_COUNTED_AT_ONCE = 8


@safe_overrides
class AnnotatePage(Page):
    """The list of dialogs, the grid of words, and the panels on the word under the cursor."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.grid = grid = Grid(session)
        self.dialogs, self.senses = DialogList(grid), SensePanel(grid)
        self.activations = ActivationStrip(grid)
        moving = MoveCommands(grid, self.dialogs.listed)
        self.layering = layering = LayerCommands(grid, moving)
        self.layer_bar, self.layer_panel = LayerBar(grid, layering), LayerPanel(grid, layering)
        self._side = QStackedWidget()
        self._side.addWidget(self.senses)
        self._side.addWidget(self.layer_panel)
        self._counted: object = None
        self.heading, self.progress = (
            controls.shrinkable(controls.label(role="title")),
            controls.label(role="muted"),
        )
        self.mode = controls.label(role="notice")
        about = self.heading, self.mode, self.progress, self.layer_bar.button
        head = controls.row(*about, margin=6, spacing=14, grow=self.heading)
        self.sound = SoundStrip(grid)
        middle = controls.column(head, self.layer_bar, grid, self.sound, grow=grid, paper=True)
        work = controls.split("activation strip", {middle: 525, self.activations: 112}, middle, vertical=True)
        controls.set_content(
            self, controls.split("annotate", {self.dialogs: 190, work: 816, self._side: 358}, work)
        )
        self.setFocusProxy(grid)
        self.first_steps = FirstSteps(grid, self.dialogs.new)

        self.tagging = tagging = SenseCommands(grid, moving, self.senses.options)
        senses = session.bind(tagging, grid)
        examples = ExampleCommands(session, self, lambda: [grid.place.turn] if grid.place else [])
        text = {
            tr("Word boundaries"): session.bind(BoundaryCommands(grid), grid),
            tr("Turn"): [*session.bind(TurnCommands(grid), grid), *session.bind(examples, grid)],
            tr("Notes and flags"): session.bind(NoteCommands(grid), grid),
        }
        layers = session.bind(layering, grid)
        on_dialogs = [*session.bind(self.dialogs, self), *session.bind(self.dialogs.assigning, self)]
        offer_on_right_click(self.dialogs.table, on_dialogs)
        showing = dict(zip(dict(declared(type(self))), session.bind(self, self), strict=True))
        self.menus = {
            tr("&Senses"): senses,
            tr("&Move"): session.bind(moving, grid),
            tr("&Text"): [action for group in text.values() for action in group],
            tr("&Layers"): layers,
            tr("&Dialog"): on_dialogs,
            tr("Sou&nd"): session.bind(self.sound.commands, grid),
            tr("S&how"): list(showing.values()),
        }
        self._switches: dict[Action, Callable[[], bool]] = {
            showing["toggle_chunks"]: lambda: grid.chunks,
            showing["toggle_blind"]: lambda: grid.blind,
            showing["toggle_activations"]: lambda: self._shows_activations,
            showing["toggle_chinese_names"]: tag_texts.shows_chinese_names,
        }
        self._tick_switches()
        grid.moved.connect(self._note_move)
        grid.outdated.connect(self._start_details)
        self.context_menu = offer_context_menu(grid, {tr("Senses"): senses, **text}, session.word_jumps)
        self._layer_menu = self.context_menu.addMenu(tr("Layers"))
        self._layer_menu.addActions(layers)
        self._mouse = Mouse(grid, tagging, LayerPointing(grid, layering))
        self._layer_keys = LayerKeys(grid, layering)
        self.senses.add_button(tr("Confirm the word"), tagging.confirm_word)
        self.senses.add_button(tr("Confirm the turn"), tagging.confirm_turn)
        self.senses.add_button(tr("All tags…"), tagging.open_board)
        self.senses.table.clicked.connect(
            lambda index: session.attempt(lambda: tagging.take_option(index.row()))
        )
        if turn := self._first_turn():
            grid.open(turn.dialog, Place(turn.id, session.position.last("word").word))

    def place(self) -> Place | None:
        return self.grid.place

    def show_place(self, place: Place) -> None:
        if turn := self.project.turns.find(place.turn):
            self.grid.open(turn.dialog, place)

    def refresh(self, change: Change) -> None:
        self.grid.refresh(change)
        self.dialogs.refresh(change)
        self.layer_bar.note_change(change)

    def resuggest(self) -> None:
        self.grid.resuggest()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.session.chores.cancel(self._show_details)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._start_details()

    @command("Chunks over the words", "F8")
    def toggle_chunks(self) -> None:
        self.grid.chunks = not self.grid.chunks
        self._set_view_option("show chunks", self.grid.chunks)

    @command("Blind mode: hide suggestions", "F9")
    def toggle_blind(self) -> None:
        self.grid.blind = not self.grid.blind
        self._set_view_option("blind", self.grid.blind)

    @command("Activation panel", "F7")
    def toggle_activations(self) -> None:
        self._set_view_option("show activations", not self._shows_activations)

    @command("Chinese names of tags under the words", "Shift+F8")
    def toggle_chinese_names(self) -> None:
        tag_texts.show_chinese_names(not tag_texts.shows_chinese_names())
        self._restyle()

    @command("Between the words and the dialog list", "F6")
    def swap_focus(self) -> None:
        controls.swap_focus(self.grid, self.dialogs.table)

    @property
    def _shows_activations(self) -> bool:
        return bool(self.project.settings.get("show activations", True))

    def _tick_switches(self) -> None:
        for action, is_on in self._switches.items():
            action.setCheckable(True)
            action.setChecked(is_on())

    def _set_view_option(self, name: str, value: object) -> None:
        self.project.settings.set(name, value)
        self._restyle()

    def _restyle(self) -> None:
        self._tick_switches()
        self.grid.restyle()
        self.grid.move_to(self.grid.row, self.grid.word)

    def _first_turn(self) -> Turn | None:
        """Where the user left off, or else the first work to do, their own before others'."""
        dialogs, turns = self.project.dialogs, self.project.turns
        if turn := turns.find(self.session.position.last("word").turn):
            return turn
        own = set(self.project.assignments.of())
        keys = sorted(
            dialogs.titles(),
            key=lambda key: ((counts := dialogs.counts(key)).confirmed == counts.words, key not in own),
        )
        return next((batch[0] for key in keys for batch in turns.scan(key, "anything")), None)

    def _note_move(self) -> None:
        # One key may edit and then move; the panels follow once, after both.
        self.session.chores.before_repaint(self._follow_cursor)
        self._start_details()

    def _start_details(self) -> None:
        if self.isVisible():
            self.session.chores.start(self._show_details)

    def _follow_cursor(self) -> None:
        grid = self.grid
        self.session.position.move("word", grid.place)
        counts = self.project.dialogs.counts(grid.dialog or 0)
        self.heading.setText(self.dialogs.titles.get(grid.dialog or 0, ""))
        progress = tr("{confirmed:,} of {words:,} confirmed", confirmed=counts.confirmed, words=counts.words)
        self.progress.setText(progress if counts.words else "")
        self.first_steps.setVisible(not grid.dialog and self.project.allows("annotator"))
        self.layer_bar.refresh()
        self._layer_menu.menuAction().setVisible(bool(self.project.tags.layers))
        panel = self.layer_panel if grid.layers.active and grid.place else self.senses
        self._side.setCurrentWidget(panel)
        panel.refresh()

    def _show_details(self) -> Steps:
        """What is not needed to choose a sense, and so follows the key's repaint."""
        self.senses.show_uses()
        yield
        yield from self.grid.prepare_next_turn()
        self.activations.setVisible(self._shows_activations and not self.grid.blind)
        if not self.activations.isHidden():
            self.activations.follow_cursor()
            yield
        yield from self.grid.prepare_screen()
        yield from self._count_doubts()

    def _count_doubts(self) -> Steps:
        grid, counts = self.grid, self.project.dialogs.counts(self.grid.dialog or 0)
        state = grid.dialog, self.project.revision, self.session.suggestions.suggester, grid.blind
        if state == self._counted:
            return
        doubts, is_finished = 0, self.project.lexicon.token_rules.is_finished
        if not grid.blind and max(counts.turns, counts.words - counts.confirmed) <= _MOST_TO_COUNT:
            turns = list(filterfalse(is_finished, self.session.turn_cache.many(grid.ids)))
            for start in range(0, len(turns), _COUNTED_AT_ONCE):
                yield
                batch = grid.shown_tags(turns[start : start + _COUNTED_AT_ONCE])
                doubts += sum(word.needs_a_look for shown in batch for word in shown)
        self._counted = state
        to_look_at = tr("{n} to look at", n=doubts) if doubts else ""
        self.mode.setText(tr("Blind mode") if grid.blind else to_look_at)
