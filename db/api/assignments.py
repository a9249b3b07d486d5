"""Who is to annotate which dialogs, and how far each has got."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import select

from hualun.core.errors import HualunError
from hualun.core.i18n import count_of, tr
from hualun.db.api.dialogs import Dialogs
from hualun.db.schema import assignment as table
from hualun.db.schema import dialog
from hualun.db.sql import among
from hualun.db.store import rows
from hualun.db.store.store import Store

_ALL = select(table).join(dialog, dialog.c.id == table.c.id).order_by(table.c.id)


class Workload(NamedTuple):
    """The dialogs that are assigned to one person. One is finished when all its words are confirmed."""

    who: str
    dialogs: int
    finished: int
    words: int
    confirmed: int


class Assignments:
    """`project.assignments`: gives dialogs to people. It guides the work, and locks nobody out."""

    def __init__(self, store: Store, dialogs: Dialogs) -> None:
        self._store, self._dialogs = store, dialogs

    def all(self) -> dict[int, str]:
        """Whose each assigned dialog is, by its id, in order."""
        return dict(self._store.connection.execute(_ALL).all())

    def of(self, who: str | None = None) -> list[int]:
        """A person's dialogs in order; by default, the annotator's own."""
        return [key for key, name in self.all().items() if name == (who or self._store.annotator)]

    def unassigned(self) -> list[int]:
        """The unfinished dialogs that nobody has, in order."""
        with self._store.reading():
            taken = self.all()
            return [key for key in self._dialogs.titles() if key not in taken and not self._is_finished(key)]

    def assign(self, dialogs: Iterable[int], who: str | None) -> None:
        """Gives the dialogs to one person, or with None to nobody, as one undo step."""
        store, keys = self._store, list(dict.fromkeys(dialogs))
        store.backend.require("manager", tr("Only a manager can assign dialogs."))
        amount = count_of(len(keys), "dialog")
        if who is None:
            name = tr("Unassign {dialogs}", dialogs=amount)
        else:
            who = store.backend.annotator_named(who)
            name = tr("Assign {dialogs} to {who}", dialogs=amount, who=who)
        with store.edit(name):
            if not self._dialogs.titles().keys() >= set(keys):
                raise HualunError(tr("That dialog is no longer in the project."))
            before = self.all()
            changed = [key for key in keys if before.get(key) != who]
            store.connection.execute(table.delete().where(among(table.c.id, changed)))
            rows.insert(store.connection, table, [(key, who) for key in changed if who])

    def next_dialog(self, after: int | None = None, who: str | None = None) -> int | None:
        """A person's first unfinished dialog or, going round, their next one after this."""
        with self._store.reading():
            unfinished = [key for key in self.of(who) if not self._is_finished(key)]
        return min(unfinished, key=lambda key: (key <= (after or 0), key), default=None)

    def progress(self) -> list[Workload]:
        """Each person who has dialogs, by name."""
        dialogs = defaultdict(list)
        with self._store.reading():
            for key, who in self.all().items():
                dialogs[who].append(key)
        return [self._workload(who, dialogs[who]) for who in sorted(dialogs)]

    def _workload(self, who: str, keys: list[int]) -> Workload:
        counts = [self._dialogs.counts(key) for key in keys]
        words, confirmed = sum(each.words for each in counts), sum(each.confirmed for each in counts)
        return Workload(who, len(keys), sum(map(self._is_finished, keys)), words, confirmed)

    def _is_finished(self, key: int) -> bool:
        counts = self._dialogs.counts(key)
        return counts.confirmed >= counts.words
