"""The other pages load in a pause, a module at a time."""

import sys

from hualun.gui.app.preloading import Preloader


def test_loading_waits_for_a_pause_and_then_reaches_the_last_page(qtbot, qapp, monkeypatch):
    last, answers = "hualun.gui.pages.treebank.page", [False]
    monkeypatch.delitem(sys.modules, last, raising=False)
    preloader = Preloader(qapp, lambda: answers[-1])
    preloader.setInterval(0)
    for paused in (False, True):
        answers.append(paused)
        preloader.start()
        qtbot.waitUntil(lambda: not preloader.isActive(), timeout=60_000)
        assert (last in sys.modules) == paused
