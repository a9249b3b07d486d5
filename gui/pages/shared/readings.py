"""Pinyin for the window, which never waits for the dictionary to load."""

from collections.abc import Callable

from hualun.core import pinyin
from hualun.core.lexicon import Sense
from hualun.gui.session.session import Session


class Readings:
    """Gives senses' pinyin, once the dictionary has loaded on another thread."""

    def __init__(self, session: Session, loaded: Callable[[], object]) -> None:
        """`loaded` is called if a pinyin that was left blank can now be shown."""
        self._worker, self._loaded = session.tasks.worker(quiet=True), loaded
        # Parsing it holds the interpreter for several frames, which is best over before the first key.
        session.chores.do(self._load)

    def of(self, sense: Sense) -> str:
        if sense.pinyin or pinyin.dictionary_is_loaded():
            return sense.reading
        self._load()
        return ""

    def _load(self) -> None:
        if not (self._worker.busy or pinyin.dictionary_is_loaded()):
            self._worker.compute(pinyin.load_dictionary, lambda _: self._loaded())
