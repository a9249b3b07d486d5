"""Follows the elements that part a corpus in XML or vertical text into texts, speeches and sentences."""

from collections.abc import Mapping
from typing import NamedTuple

from hualun.core.editing.turn_edits import one_line
from hualun.core.formats.document import Document, check_tags
from hualun.core.turns import Turn

_TEXTS = {"text", "doc", "document", "file", "dialog", "dialogue", "conversation"}
_TURNS = {"s", "sent", "sentence", "u", "utterance", "turn", "sp", "p", "para", "head", "l"}


class Setting(NamedTuple):
    """Where a sentence stands."""

    text: int = 0
    """Counts the texts, two of which may have one title."""
    title: str = ""
    speaker: str = ""
    number: str = ""


class Structure:
    """Knows the setting of the words that come next."""

    def __init__(self) -> None:
        self.setting = Setting()
        self._speech = ""
        """The element that names the speaker."""

    def open(self, name: str, attributes: Mapping[str, str]) -> bool:
        """Enters an element, and tells whether it starts a new turn. Names are in lower case."""
        if name in _TEXTS:
            self.setting = Setting(
                self.setting.text + 1, first_of(attributes, "title", "name", "id", "xml:id")
            )
        elif name in _TURNS:
            self.setting = self.setting._replace(number=first_of(attributes, "n", "id", "xml:id"))
            if speaker := first_of(attributes, "who", "speaker").removeprefix("#"):
                self.setting, self._speech = self.setting._replace(speaker=speaker), name
        return name in _TEXTS or name in _TURNS

    def close(self, name: str) -> bool:
        """Leaves an element, and tells whether it ends a turn."""
        if name == self._speech:
            self.setting = self.setting._replace(speaker="")
        if name in _TURNS:
            self.setting = self.setting._replace(number="")
        return name in _TEXTS or name in _TURNS


def first_of(attributes: Mapping[str, str], *names: str) -> str:
    return next((one_line(attributes[name]) for name in names if attributes.get(name)), "")


class TurnWriter:
    """Adds sentences to a document, with a new dialog for each text."""

    def __init__(self, document: Document) -> None:
        self._document, self._text = document, -1

    def add(self, turn: Turn, setting: Setting, line: int) -> tuple[int, int] | None:
        """Gives the indices of the dialog and the turn, unless the turn was set aside as bad."""
        if setting.text != self._text:
            self._text = setting.text
            self._document.start_dialog(setting.title)
        with self._document.line():
            check_tags({word.pos for word in turn.words}, line)
            self._document.add_turn(turn._replace(speaker=setting.speaker, number=setting.number), line)
            return self._document.last_turn
        return None
