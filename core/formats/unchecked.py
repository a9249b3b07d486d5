"""Keeps suggested tags from coming in as confirmed, in formats that have no mark for one word's tags."""

import re

from hualun.core.formats.document import Document
from hualun.core.i18n import tr
from hualun.core.turns import Dialog, Status, Turn, Word

NOTICE = "# Hualun: some tags are suggestions. Delete this line once you have checked them."
"""The first line of such an export."""
_NOTICE_LINE = re.compile(r"#\s?Hualun:\s?some\stags\sare\ssuggestions[^\r\n]*")


def without_notice(text: str) -> str:
    """The text with an empty line for the notice, so that line numbers stay true."""
    return _NOTICE_LINE.sub("", text)


def uncheck_tags(document: Document) -> None:
    """Takes the tags that were read as a program's, and says so in the report."""
    document.dialogs = [_with_status(each, Status.CONFIRMED, Status.UNCHECKED) for each in document.dialogs]
    document.remarks.append(tr("a program suggested its tags, so they are unchecked"))


def has_unchecked_tags(dialog: Dialog) -> bool:
    return Status.UNCHECKED in {word.status for turn in dialog.turns for word in turn.words}


def as_confirmed(dialog: Dialog) -> Dialog:
    """The dialog for a writer that leaves unchecked tags out."""
    return _with_status(dialog, Status.UNCHECKED, Status.CONFIRMED)


def _with_status(dialog: Dialog, old: Status, new: Status) -> Dialog:
    def changed_word(word: Word) -> Word:
        return word._replace(status=new) if word.status == old else word

    def changed_turn(turn: Turn) -> Turn:
        return turn._replace(words=tuple(map(changed_word, turn.words)))

    return dialog._replace(turns=list(map(changed_turn, dialog.turns)))
