"""Offers the backups of a damaged project."""

from pathlib import Path

from PySide6.QtWidgets import QInputDialog, QWidget

from hualun.core.i18n import tr
from hualun.db import DamagedError
from hualun.gui.widgets.drawing import time_text


def offer_backups(error: DamagedError, parent: QWidget | None) -> Path | None:
    """Gives the restored project's path. This is a box, since there may be no window yet."""
    if not error.backups:
        return None
    times = [f"{n}. {time_text(backup.when)}" for n, backup in enumerate(error.backups, 1)]
    question = tr("The project is damaged, and is left as it is.\nOpen a copy of one of its backups?")
    chosen, accepted = QInputDialog.getItem(parent, error.path.name, question, times, editable=False)
    return error.backups[times.index(chosen)].restore() if accepted else None
