"""The panel for the word under the cursor: its senses, their guidelines and its other uses."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from hualun.core.i18n import tr
from hualun.core.lexicon import Sense
from hualun.core.suggest.suggester import Option
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.pages.annotate.guide import Guide
from hualun.gui.pages.annotate.suggestions.shown_tags import ShownTags, describe
from hualun.gui.pages.shared.other_uses import OtherUses
from hualun.gui.pages.shared.readings import Readings
from hualun.gui.pages.shared.sense_options import AlphaSlider, OptionTable
from hualun.gui.widgets import controls
from hualun.gui.widgets.overrides import safe_overrides
from hualun.gui.widgets.tag_questions import guidelines

_EXAMPLES = 3


def _likelihood(shown: ShownTags, option: Option | None) -> str:
    if (
        option
        and option.probability
        and shown.state in ("suggested", "doubtful", "new")
        and not shown.changed
    ):
        return tr(", {probability:.0%} likely", probability=option.probability)
    return ""


def _show_if_any(label: QLabel, text: str) -> None:
    label.setText(text)
    label.setVisible(bool(text))


@safe_overrides
class SensePanel(QWidget):
    """The panel beside the grid, which follows its cursor."""

    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self._grid, self._session, self._project = grid, grid.session, grid.project
        self._readings = Readings(grid.session, self._refresh_if_shown)
        self.form, self.pinyin = (
            controls.label(role="headword"),
            controls.shrinkable(controls.label(role="muted")),
        )
        self.form.setMaximumWidth(200)
        self.state = controls.shrinkable(controls.label(role="muted"))
        self.table = OptionTable(grid.session, "")
        self.slider = AlphaSlider(grid.session)
        # The legend makes way for a long guideline.
        self.slider.legend.hide()
        self.guide = Guide(tr("Definition"), self.slider.legend.text())
        self.note = controls.shrinkable(controls.label(role="notice", wrap=True))
        self.source = controls.shrinkable(controls.label(role="small"))
        """Says so when the suggestion rests on the project's reference."""
        self.uses = OtherUses(grid.session)
        self._buttons = controls.row(spacing=6)
        about = controls.column(None, self.pinyin, self.state, None)
        head = controls.column(
            controls.row(self.form, about, spacing=12, grow=about), self._buttons, margin=8, spacing=4
        )
        self._notes = controls.column(self.source, self.note, self.guide, spacing=4, grow=self.guide)
        self._body = controls.column(self.table, self._notes, grow=self._notes)
        foot = controls.row(self.slider, margin=8, grow=self.slider)
        senses = controls.column(head, self._body, foot, grow=self._body, paper=True)
        self._notes.setContentsMargins(8, 8, 8, 0)
        # The senses' height differs from word to word, which is no reason to lay the window out again.
        self._body.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        heading = controls.row(self.uses.heading, margin=6)
        uses = controls.column(heading, self.uses, grow=self.uses, paper=True)
        controls.set_content(
            self, controls.split("sense panel", {senses: 505, uses: 130}, senses, vertical=True)
        )

    def add_button(self, text: str, pressed: Callable[[], object]) -> None:
        """Adds a button under the word, which leaves the keys with the grid."""
        button = controls.button(text, self._session.guarded(pressed))
        controls.set_role(button, "small")
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if layout := self._buttons.layout():
            layout.addWidget(button)

    def options(self) -> Sequence[Option]:
        """The senses that the panel lists, as numbered."""
        return self._grid.options()

    def refresh(self) -> None:
        grid = self._grid
        self._buttons.setEnabled(bool(grid.place) and self._project.allows("annotator"))
        if not grid.place:
            self._clear()
            return
        form, word = grid.current.forms[grid.word], grid.current.turn.words[grid.word]
        shown, options = grid.current.shown[grid.word], self.options()
        option = next((option for option in options if option.pair == shown.pair), None)
        unlisted = Sense(form, *shown.pair)
        if option:
            unlisted = unlisted._replace(gloss=option.gloss, pinyin=option.pinyin)
        sense = self._project.lexicon.find(form, *shown.pair) or unlisted
        reading = "" if shown.state == "bare" else self._readings.of(sense)
        self.form.setText(form)
        _show_if_any(self.pinyin, " · ".join(filter(None, (reading, sense.gloss))))
        self.state.setText(describe(word, shown) + _likelihood(shown, option))

        reference = self._session.suggestions.suggester.reference
        borrowed = shown.waiting and option and option.from_reference
        _show_if_any(self.source, reference.notice if reference and borrowed else "")
        _show_if_any(self.note, tr("Note: {note}", note=word.note[:200]) if word.note else "")
        self.guide.set_text(
            "\n".join([*sense.quotes[:_EXAMPLES], *guidelines(self._project.tags, *shown.pair)])
        )

        self.table.empty = tr("Type a tag's name to give this word a sense.") if shown.waiting else ""
        self.table.show_options(form, options, shown.pair, self._body.height() - self._notes_height())
        self.table.setFixedHeight(self.table.full_height())

    def _notes_height(self) -> int:
        labels = [label.sizeHint().height() + 4 for label in (self.source, self.note) if label.text()]
        return 8 + sum(labels) + self.guide.text_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._session.chores.before_repaint(self._refresh_if_shown)

    def _refresh_if_shown(self) -> None:
        # A hidden page may be behind the project, and refreshes when it is shown.
        if self.isVisible():
            self.refresh()

    def _clear(self) -> None:
        for label in (self.form, self.pinyin, self.state, self.source, self.note):
            label.clear()
        self.guide.set_text("")
        self.table.empty = ""
        self.table.show_items(())
        self.uses.clear()

    def show_uses(self) -> None:
        grid = self._grid
        if grid.place and grid.current.shown[grid.word].state != "bare":
            form, word = grid.current.forms[grid.word], grid.current.turn.words[grid.word]
            self.uses.show_word(form, grid.place, word.confirmed)
        else:
            self.uses.clear()
