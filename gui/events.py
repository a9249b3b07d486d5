"""The signals by which the parts of a window hear of each other."""

from PySide6.QtCore import QObject, Signal


class Events(QObject):
    """The signals that any page of one window may listen to."""

    changed = Signal(object)
    """The project has changed. Carries the Change."""
    said = Signal(str, bool)
    """Carries a message for the status bar, and whether it tells of a problem."""
    acting = Signal()
    """A command is about to run, or the window to close: a field stores what has been typed into it."""
    damaged = Signal(object)
    """A project file is damaged. Carries the DamagedError."""
    opening = Signal(object)
    """Carries the path of a project to open in place of this one."""
    jumped = Signal(str, object)
    """Carries the title of a page, and the place to show on it."""
