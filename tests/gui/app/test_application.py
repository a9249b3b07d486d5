"""Switching the window from one project to another."""

import gc
import shutil

from hualun.db import Project
from hualun.gui.app.application import Application


def test_a_log_that_was_set_aside_is_mentioned(open_window, new_project, qtbot):
    first = new_project("我/r", name="first")
    (second := new_project("你/r", name="second")).close()
    shutil.copy(f"{first.path}-wal", f"{second.path}-wal")
    application = Application(first)
    old = application.window
    old.switched.emit(Project(second.path))
    qtbot.waitUntil(lambda: application.window is not old)
    shown = application.window.statusBar().message.text()
    application.window.close()
    gc.unfreeze()
    assert shown.endswith("It is kept as second.hualun-wal.old.")
