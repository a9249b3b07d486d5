from importlib import import_module
from pkgutil import walk_packages

import pytest
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

import hualun.gui
from hualun.gui.widgets.overrides import overrides, safe_overrides


def test_a_fault_in_an_event_handler_is_an_exception_and_no_crash(qtbot):
    @safe_overrides
    class Faulty(QWidget):
        def resizeEvent(self, event):
            {}[0]

    qtbot.addWidget(widget := Faulty())
    with pytest.raises(KeyError):
        widget.show()


def test_every_override_in_the_window_is_sturdy():
    modules = [import_module(found.name) for found in walk_packages(hualun.gui.__path__, "hualun.gui.")]
    classes = {
        c for m in modules for c in vars(m).values() if isinstance(c, type) and c.__module__ == m.__name__
    }
    methods = [
        method for owner in classes if issubclass(owner, QObject) for method in overrides(owner).values()
    ]
    assert len(methods) > 50
    assert {method.__qualname__ for method in methods if not hasattr(method, "__wrapped__")} == set()
