"""The strip that offers the encoder, and shows its installation."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QProgressBar, QWidget

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.learning.encoder import download, installation
from hualun.core.learning.encoder.manifest import Manifest, is_installed
from hualun.gui.session import file_dialogs
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.session.worker import Worker
from hualun.gui.widgets import controls
from hualun.gui.widgets.picker import Choice, menu

ANSWERED = "encoder offer answered"
"""The preference that keeps the offer from being made again."""
_KEY = "Shift+F9"


class EncoderOffer(QWidget):
    """Shows in a Chinese project until the user has answered once. It never takes the focus."""

    def __init__(self, session: Session, refocus: Callable[[], object]) -> None:
        """`refocus` gives the focus back to the page, when a button that has it goes."""
        super().__init__()
        self._session, self._refocus = session, refocus
        self._words = -1
        self._failed = self._downloading = False
        self.worker = Worker(self)
        self.text, self._bar = controls.label(wrap=True), QProgressBar(textVisible=False)
        self._bar.setFixedWidth(220)
        self.download = controls.button(tr("Download"), session.guarded(self._install), primary=True)
        self.other_ways = controls.button(tr("Other ways…"), session.guarded(self.ask))
        self.decline = controls.button(tr("No thanks"), session.guarded(self._decline))
        self.cancel = controls.button(tr("Cancel"), self.worker.interrupt)
        key = controls.label(tr("{key} to answer", key=_KEY), "muted")
        self._answers = controls.row(key, self.download, self.other_ways, self.decline)
        self._running = controls.row(self._bar, self.cancel, spacing=12)
        strip = controls.row(self.text, self._answers, self._running, margin=8, grow=self.text, paper=True)
        controls.set_content(self, controls.column(controls.rule(), strip))
        self.worker.progressed.connect(self._show_progress)
        self.worker.failed.connect(self._fail)
        self.worker.ended.connect(self._end)
        session.events.changed.connect(self._offer_if_due)
        session.events.encoder_wanted.connect(self.ask)
        self.hide()
        self._offer_if_due()

    @command("Install the encoder…", _KEY)
    def ask(self) -> None:
        if self.worker.busy:
            choices = [Choice(tr("Cancel"), self.worker.interrupt)]
            self._session.prompts.ask(menu(tr("Installing the encoder…"), choices))
            return
        choices = [
            Choice(tr("Download it: {size} MB", size=download.megabytes()), self._install),
            Choice(tr("Download it from a mirror…"), self._ask_mirror),
            Choice(tr("Take it from a folder…"), self._ask_folder),
            Choice(tr("No thanks"), self._decline),
        ]
        title = (
            tr("The encoder is installed. Install it again?") if is_installed() else tr("Install the encoder")
        )
        self._session.prompts.ask(menu(title, choices))

    def _offer_if_due(self) -> None:
        project = self._session.project
        if self._words == project.counts.words or not self.isHidden():
            return
        self._words = project.counts.words
        if not (QSettings().contains(ANSWERED) or is_installed()) and project.models.families.is_chinese():
            self._offer()

    def _offer(self) -> None:
        text = tr(
            "A pretrained Chinese encoder makes suggestions better. It is a download of {size} MB from "
            "{server}, and runs on this computer: your texts stay here.",
            size=download.megabytes(),
            server=download.endpoint().split("://")[-1],
        )
        self._show(text)

    def _show(self, text: str) -> None:
        self.text.setText(text)
        self._answers.setVisible(not self.worker.busy)
        self._running.setVisible(self.worker.busy)
        self.show()

    def _decline(self) -> None:
        QSettings().setValue(ANSWERED, True)
        if not self.isHidden():
            self._session.say(tr("You can get it later, with File → Install the encoder."))
        self._hide()

    def _hide(self) -> None:
        self._give_up_focus()
        self.hide()

    def _give_up_focus(self) -> None:
        if (focus := self.window().focusWidget()) and self.isAncestorOf(focus):
            self._refocus()

    def _ask_mirror(self) -> None:
        self._session.prompts.ask_text(
            tr("The mirror's address"), lambda address: self._install(None, address), download.endpoint()
        )

    def _ask_folder(self) -> None:
        title = tr("The folder with config.json, vocab.txt and model.safetensors")
        if folder := QFileDialog.getExistingDirectory(self, title, str(file_dialogs.last_folder())):
            self._install(Path(folder))

    def _install(self, folder: Path | None = None, mirror: str = "") -> None:
        QSettings().setValue(ANSWERED, True)
        self._give_up_focus()
        self._failed, self._downloading = False, not folder
        self.worker.compute(partial(installation.install, folder, mirror), self._adopt)
        self._show_progress()

    def _show_progress(self) -> None:
        size, fraction = download.megabytes(), self.worker.fraction
        self._bar.setValue(round(100 * fraction))
        if self._downloading and fraction < installation.DOWNLOADING:
            done = round(size * fraction / installation.DOWNLOADING)
            self._show(tr("Downloading the encoder: {done} of {size} MB", done=done, size=size))
        else:
            self._show(tr("Installing the encoder…"))

    def _adopt(self, manifest: Manifest) -> None:
        self._session.encoding.restart()
        self._session.reference.start()
        self._session.training.reconsider()
        self._session.suggestions.renew()
        self._session.say(tr("The encoder is installed. Chinese projects use it from now on."))

    def _fail(self, error: Exception) -> None:
        """The cause stays in the strip, beside the ways to go on."""
        if not isinstance(error, HualunError):
            raise error
        self._failed = True
        self._show(str(error))

    def _end(self) -> None:
        if not self._failed:
            self._hide()
