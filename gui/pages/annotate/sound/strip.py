"""The strip under the turns: the waveform and its buttons. It shows only for a dialog with a recording."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from hualun.core.editing.times import clock_text
from hualun.core.i18n import tr
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.pages.annotate.sound.commands import SoundCommands
from hualun.gui.widgets import controls
from hualun.gui.widgets.drawing import scaled
from hualun.gui.widgets.overrides import safe_overrides


@safe_overrides
class SoundStrip(QWidget):
    """The waveform with its buttons. The page binds its `commands`."""

    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self.commands = commands = SoundCommands(grid)
        buttons = self._play, self._word, self._loop, self._speed, self._align = [
            controls.button("", grid.session.guarded(act))
            for act in (
                commands.play,
                commands.play_word,
                commands.toggle_loop,
                commands.cycle_speed,
                commands.align,
            )
        ]
        for button in buttons:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            controls.set_role(button, "small")
        self._word.setText(tr("Play the word"))
        self._note = controls.shrinkable(controls.label(role="muted"))
        commands.view.setFixedHeight(scaled(74))
        bar = controls.row(*buttons, self._note, margin=3, spacing=6, grow=self._note)
        controls.set_content(self, controls.column(controls.rule(), bar, commands.view))
        commands.player.moved.connect(self._show_state)
        commands.recording.switched.connect(self._show_state)
        self._show_state()

    def _show_state(self) -> None:
        player, alignment = self.commands.player, self.commands.alignment
        self.setHidden(not self.commands.recording.path)
        self._play.setText(tr("Stop") if player.playing else tr("Play"))
        self._loop.setText(tr("Loop: on") if player.looping else tr("Loop: off"))
        self._speed.setText(tr("Speed {speed:.0%}", speed=player.speed))
        self._align.setText(tr("Now") if alignment else tr("Time the turns"))
        self._note.setText(alignment.prompt if alignment else clock_text(self.commands.view.playhead))

    def hideEvent(self, event: QHideEvent) -> None:
        self.commands.player.stop()
