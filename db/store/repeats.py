"""Tells which of a file's dialogs a project has had before, whole or for the most part."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from sqlalchemy import Connection, select

from hualun.core.formats import preparing
from hualun.core.formats.document import Document
from hualun.core.i18n import tr
from hualun.core.turns import Dialog
from hualun.db import schema

_TELLING = 5
"""A turn of fewer characters, such as 好的, could be in any dialog."""


class Repeats:
    """The dialogs that a project has when an import begins, and those that the import adds."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        heads = connection.execute(select(*schema.dialog.c["id", "title", "digest"])).all()
        self._titles = {head.id: head.title for head in heads}
        self._by_digest: dict[str, str] = {}
        """Titles by digest, and also by that part of it which covers only the text."""
        for head in heads:
            self._note(head.digest, head.title)

    def add(self, dialogs: Sequence[Dialog]) -> None:
        for dialog in dialogs:
            self._note(dialog.digest, dialog.title)

    def titles(self, document: Document) -> list[str]:
        """The titles, in the project, of the document's dialogs that were imported before."""
        titles = (preparing.earlier_import(dialog.digest, self._by_digest) for dialog in document.dialogs)
        return [title for title in titles if title is not None]

    def unrepeated(self, document: Document) -> tuple[list[Dialog], list[str]]:
        """The dialogs to add, and what to say of those whose text the project has had."""
        if document.options.again:
            return document.dialogs, []
        fresh = [d for d in document.dialogs if preparing.earlier_import(d.digest, self._by_digest) is None]
        if not (repeats := self.titles(document)):
            return fresh, self.remarks(fresh)
        remark = tr("imported before, and not added again: {titles}", titles=_some(repeats))
        return fresh if any(dialog.turns for dialog in fresh) else [], [remark, *self.remarks(fresh)]

    def remarks(self, dialogs: Sequence[Dialog]) -> list[str]:
        """Names the project's dialogs of which these are other versions."""
        same, alike = [], []
        for dialog in dialogs:
            if preparing.earlier_import(dialog.digest, self._by_digest) is not None:
                continue
            if title := self._by_digest.get(dialog.digest.partition(" ")[0]):
                same.append(title)
            elif title := self._with_most_turns_of(dialog):
                alike.append(title)
        remarks = []
        if same:
            remarks.append(tr("the same text with other annotation is in: {titles}", titles=_some(same)))
        if alike:
            remarks.append(tr("most of its turns are also in: {titles}", titles=_some(alike)))
        return remarks

    def _note(self, digest: str, title: str) -> None:
        if digest:
            self._by_digest[digest] = self._by_digest[digest.partition(" ")[0]] = title

    def _with_most_turns_of(self, dialog: Dialog) -> str | None:
        if not self._titles:
            return None
        texts = {text for turn in dialog.turns if len(text := "".join(turn.text.split())) >= _TELLING}
        shared = Counter(key for text in texts for key in self._dialogs_by_text.get(text, ()))
        return next(
            (self._titles[key] for key, count in shared.most_common(1) if 2 * count > len(texts)), None
        )

    @cached_property
    def _dialogs_by_text(self) -> dict[str, set[int]]:
        """A few of the dialogs that each turn's text is in. More would only show that it is a set phrase."""
        found: dict[str, set[int]] = {}
        for text, key in self._connection.execute(select(*schema.turn.c["text", "dialog"])):
            if key in self._titles and len(keys := found.setdefault("".join(text.split()), set())) < 5:
                keys.add(key)
        return found


def _some(titles: Sequence[str]) -> str:
    return ", ".join(titles[:5]) + (f" … ({len(titles):,})" if len(titles) > 5 else "")
