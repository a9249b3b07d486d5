"""The pinned examples of the selected sense."""

from PySide6.QtWidgets import QFrame

from hualun.core.errors import HualunError
from hualun.core.examples import Example
from hualun.core.i18n import tr
from hualun.core.lexicon import Sense
from hualun.gui.pages.shared.concordance import Concordance, context_columns
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls
from hualun.gui.widgets.tables import Table

_ROWS = 4


class PinnedExamples(QFrame):
    """Lists a sense's examples above its uses, and pins and unpins them."""

    def __init__(self, session: Session, uses: Concordance) -> None:
        super().__init__()
        self._session, self._uses, self._sense = session, uses, Sense("", "")
        self.table = Table[Example](
            tr("Pinned examples"), context_columns(), lambda e: (e.before, self._sense.form, e.after)
        )
        self.table.horizontalHeader().hide()
        self.pin_button = controls.button(tr("Pin the use"), session.guarded(self.pin))
        self.unpin_button = controls.button(tr("Unpin"), session.guarded(self.unpin))
        for button in (self.pin_button, self.unpin_button):
            controls.set_role(button, "small")
        self.heading = controls.label(role="heading")
        head = controls.row(self.heading, None, self.pin_button, self.unpin_button, margin=8)
        controls.set_content(self, controls.column(head, self.table, controls.rule()))

    def show_sense(self, sense: Sense | None) -> None:
        self._sense = sense or Sense("", "")
        examples = self._sense.examples
        # With nothing pinned, the heading stands directly above the list of uses.
        self.heading.setText(tr("Pinned examples") if examples else tr("Uses of the sense"))
        self.table.show_items(examples, None)
        self.table.setFixedHeight(min(len(examples), _ROWS) * self.table.row_height())
        self.table.setVisible(bool(examples))
        self.unpin_button.setEnabled(bool(examples))
        self.pin_button.setEnabled(bool(self._uses.items))

    @command("Pin the selected use as an example", "Ctrl+P", hint="pin", needs="annotator")
    def pin(self) -> None:
        if not (place := self._uses.current):
            raise HualunError(tr("Select some uses first."))
        self._session.project.senses.pin(place)

    @command("Unpin the selected example", "Ctrl+U", needs="annotator")
    def unpin(self) -> None:
        if not (example := self.table.current):
            raise HualunError(tr("This sense has no pinned example."))
        self._session.project.senses.unpin(self._sense.id, example)
