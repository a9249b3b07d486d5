"""Commands that link a dialog to its recording, play it, and time its turns."""

from pathlib import Path

from PySide6.QtCore import Qt

from hualun.core.editing.times import Times, times_of, word_times
from hualun.core.errors import HualunError
from hualun.core.formats.files import RECORDINGS
from hualun.core.i18n import mark, tr
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.pages.annotate.sound.alignment import REACTION_MS, Alignment
from hualun.gui.pages.annotate.sound.player import Player
from hualun.gui.pages.annotate.sound.recording import Recording
from hualun.gui.pages.annotate.sound.waveform_view import WaveformView
from hualun.gui.session import file_dialogs
from hualun.gui.session.commands import command

SPEEDS = 1.0, 0.75, 0.5
NUDGE_MS = 50
_RUN_UP_MS = 3000
"""How much is heard again before a turn that is to be marked once more."""
_UNTIMED = mark("This turn has no times. Alt+K times the turns while you listen.")


class SoundCommands:
    """The commands on a dialog's recording, with its player and its waveform."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._session, self._project = grid, grid.session, grid.project
        self.player, self.recording = Player(grid), Recording(grid)
        self.view = WaveformView(grid, self.recording, self.player)
        self.alignment: Alignment | None = None
        self.player.failed.connect(self._session.warn)
        self.player.moved.connect(self._end_alignment_in_silence)
        self.view.dragged.connect(lambda times: self._session.attempt(lambda: self._set_times(times)))
        self.view.key_pressed.connect(lambda key: self._session.attempt(lambda: self._align_by_key(key)))

    @command("Play the turn, or stop", "Ctrl+P", "`")
    def play(self) -> None:
        if self.player.playing:
            self.player.stop()
            return
        times = times_of(self._grid.current.turn)
        self._play(Times(self.view.playhead, None) if times.start is None else times)

    @command("Play the word", "Alt+P")
    def play_word(self) -> None:
        if (times := word_times(self._grid.current.turn, self._grid.word)).start is None:
            raise HualunError(tr(_UNTIMED))
        self._play(times)

    @command("Play on from the playhead", "Alt+J")
    def play_on(self) -> None:
        self._play(Times(self.view.playhead, None))

    @command("Loop what is played", "Alt+O")
    def toggle_loop(self) -> None:
        self.player.set_looping(not self.player.looping)

    @command("Play slower, or at full speed again", "Alt+W")
    def cycle_speed(self) -> None:
        self.player.set_speed(SPEEDS[(SPEEDS.index(self.player.speed) + 1) % len(SPEEDS)])

    @command("Start the turn at the playhead", "Ctrl+[", needs="annotator")
    def start_here(self) -> None:
        start, end = self.view.playhead, times_of(self._grid.current.turn).end
        self._set_times(Times(start, end if end and end > start else None))

    @command("End the turn at the playhead", "Ctrl+]", needs="annotator")
    def end_here(self) -> None:
        self._set_times(times_of(self._grid.current.turn)._replace(end=self.view.playhead))

    @command("Start the turn earlier", "Alt+[", needs="annotator")
    def start_earlier(self) -> None:
        self._nudge(start=-NUDGE_MS)

    @command("Start the turn later", "Alt+]", needs="annotator")
    def start_later(self) -> None:
        self._nudge(start=NUDGE_MS)

    @command("End the turn earlier", "Alt+,", needs="annotator")
    def end_earlier(self) -> None:
        self._nudge(end=-NUDGE_MS)

    @command("End the turn later", "Alt+.", needs="annotator")
    def end_later(self) -> None:
        self._nudge(end=NUDGE_MS)

    @command("Time the turns while listening", "Alt+K", needs="annotator")
    def align(self) -> None:
        """Starts an alignment. During one, it marks the next turn, for those who use the mouse."""
        if self.alignment:
            self._align_by_key(Qt.Key.Key_Space)
            return
        start = times_of(self._grid.current.turn).start
        self._play(Times(self.view.playhead if start is None else max(start - _RUN_UP_MS, 0), None))
        if self.player.playing:
            self.alignment = Alignment(self._grid)
            self.view.setFocus()

    @command("Link the dialog to its recording…", needs="annotator")
    def link(self) -> Path | None:
        dialog, patterns = self._grid.current.turn.dialog, " ".join(f"*{suffix}" for suffix in RECORDINGS)
        kinds = f"({patterns});;(*)"
        path = next(iter(file_dialogs.ask_paths(self._grid, tr("The dialog's recording"), kinds)), None)
        if path:
            self._project.dialogs.set_recording(dialog, path)
            self.recording.follow()
        return path

    def _play(self, times: Times) -> None:
        path = self.recording.path
        if path := path if path and path.is_file() else self.link():
            origin = self.recording.origin
            self.player.play(path, (times.start or 0) + origin, times.end and times.end + origin)

    def _set_times(self, times: Times) -> None:
        self._project.turns.set_times(self._grid.current.turn.id, *times)

    def _nudge(self, start: int = 0, end: int = 0) -> None:
        times = times_of(self._grid.current.turn)
        if times.start is None or (end and times.end is None):
            raise HualunError(tr(_UNTIMED))
        self._set_times(Times(max(times.start + start, 0), times.end and times.end + end))

    def _align_by_key(self, key: int) -> None:
        if not (alignment := self.alignment):
            return
        if key == Qt.Key.Key_Space:
            alignment.mark(max(self.view.playhead - round(REACTION_MS * self.player.speed), 0))
        elif key == Qt.Key.Key_Backspace:
            start = alignment.go_back()
            self.player.seek(
                (self.view.playhead if start is None else start) + self.recording.origin - _RUN_UP_MS
            )
        if key == Qt.Key.Key_Escape or alignment.finished:
            self.player.stop()

    def _end_alignment_in_silence(self) -> None:
        if self.alignment and not self.player.playing:
            self.alignment = None
            self._grid.setFocus()
