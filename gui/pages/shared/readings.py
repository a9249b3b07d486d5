"""Pinyin for the window, which never waits for the dictionary to load."""

from collections.abc import Callable

from hualun.core import pinyin
from hualun.core.lexicon import Sense
from hualun.gui.session.session import Session


class Readings:
    """Gives senses' pinyin. The dictionary loads on another thread when it is first needed."""

    def __init__(self, session: Session, loaded: Callable[[], object]) -> None:
        """`loaded` is called if a pinyin that was left blank can now be shown."""
        self._worker, self._loaded = session.tasks.worker(quiet=True), loaded

    def of(self, sense: Sense) -> str:
        if sense.pinyin or pinyin.dictionary_is_loaded():
            return sense.reading
        if not self._worker.busy and not sense.form.isascii():
            self._worker.compute(pinyin.load_dictionary, lambda _: self._loaded())
        return ""
