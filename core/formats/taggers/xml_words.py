"""Reads words in XML or SGML, as `<s><w pos="t">明天</w></s>` in TEI and the corpora that follow it."""

import re
from html.parser import HTMLParser

from hualun.core.editing.turn_edits import one_line
from hualun.core.errors import InputError
from hualun.core.formats.document import Document, split_lines
from hualun.core.formats.taggers.structure import Setting, Structure, TurnWriter, first_of
from hualun.core.formats.text.tokens import token
from hualun.core.i18n import tr
from hualun.core.progress import tracked
from hualun.core.turns import Status, Token, spell_out

_WORDS = ("w", "c", "pc", "word", "tok", "token")
_POS = ("pos", "tag", "xpos", "upos", "c5", "ana", "type", "msd")
_FORM = ("cont", "form", "word", "text")
"""Where an empty element has its word."""
_WORD = re.compile(
    rf"<(w|word|tok|token)(?:\s[^<>]*)?>[^<>]+</\1>|<word\s[^<>]*\b(?:{'|'.join(_FORM)})=", re.I
)
_SENTENCE = re.compile(r"<(?:s|sent|sentence|u|utterance|turn|p)[\s>]", re.I)


def recognises(text: str) -> bool:
    top = text[:100_000]
    return top.lstrip().startswith("<") and bool(_WORD.search(top) and _SENTENCE.search(top))


def read(text: str, document: Document) -> None:
    reader = _Reader(document)
    for line in tracked(split_lines(text)):
        reader.feed(f"{line}\n")
    reader.finish()


class _Reader(HTMLParser):
    """HTML's parser takes SGML and any letter case too, knows its line, and expands no custom entities."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._structure, self._writer = document, Structure(), TurnWriter(document)
        self._tokens: list[Token] = []
        self._word: dict[str, str] | None = None
        """The attributes of the word that is open."""
        self._text, self._word_element, self._in_turn = "", "", False
        self._unread: set[str] = set()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if self._word is not None:
            return
        if tag in _WORDS:
            self._take_loose_text()
            self._word, self._word_element = attributes, tag
            self._unread |= attributes.keys() - {*_POS, *_FORM, "id", "xml:id"}
        else:
            setting = self._structure.setting
            if self._structure.open(tag, attributes):
                self._end_turn(setting)
                self._in_turn = True

    def handle_endtag(self, tag: str) -> None:
        setting = self._structure.setting
        if self._word is not None and tag == self._word_element:
            if form := one_line(self._text) or first_of(self._word, *_FORM):
                self._tokens.append(token(form, first_of(self._word, *_POS).removeprefix("#")))
            self._word, self._text = None, ""
        elif self._structure.close(tag):
            self._end_turn(setting)
            self._in_turn = False
        elif self._word is None and not self._tokens:
            self._text = ""  # an element of the header, or a note

    def handle_data(self, data: str) -> None:
        if self._word is not None or self._in_turn:
            self._text += data

    def finish(self) -> None:
        self.close()
        if self._word is not None or self._tokens:
            raise InputError(tr("the file ends inside a sentence; it may be cut short"), self.getpos()[0] - 1)
        if self._unread:
            names = ", ".join(sorted(self._unread))
            self._document.remarks.append(tr("these attributes of words were not read: {names}", names=names))

    def _take_loose_text(self) -> None:
        """Text that stands between the words of a sentence is kept, unsegmented."""
        if text := one_line(self._text):
            self._tokens.append(Token(text, status=Status.SUGGESTED))
        self._text = ""

    def _end_turn(self, setting: Setting) -> None:
        if self._word is not None:
            self._word = None
            with self._document.line():
                raise InputError(tr("a word of this sentence is never closed"), self.getpos()[0])
        elif self._tokens:
            self._take_loose_text()
            self._writer.add(spell_out(self._tokens), setting, self.getpos()[0])
        self._tokens, self._text = [], ""
