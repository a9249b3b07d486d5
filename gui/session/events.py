"""The signals by which the parts of a window hear of each other."""

from PySide6.QtCore import QObject, Signal


class Events(QObject):
    """The signals that any page of one window may listen to."""

    changed = Signal(object)
    """The project has changed. Carries the Change."""
    message = Signal(str, bool)
    """Carries a message for the status bar, and whether it tells of a problem."""
    about_to_act = Signal()
    """A command is about to run, or the window to close: a field stores what has been typed into it."""
    damaged = Signal(object)
    """A project file is damaged. Carries the DamagedError."""
    open_requested = Signal(object)
    """Carries the path of a project to open in place of this one."""
    encoder_wanted = Signal()
    """The user has asked to install the encoder."""
    jump_requested = Signal(str, object)
    """Carries the title of a page, and the place to show on it."""
