"""A project's settings, which are kept with it but not in its history."""

import json
from contextlib import suppress
from operator import index
from typing import Any

from sqlalchemy import select

from hualun.core.errors import HualunError
from hualun.db.schema import setting
from hualun.db.store.preferences import is_preference
from hualun.db.store.store import Store

_ALL = select(setting)


class ProjectSettings:
    """`project.settings`: named values of any kind that JSON can hold.

    On a server, those that are only preferences, such as the place and blind mode, are each person's own.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._values: dict[str, Any] = {}
        self._unsaved: dict[str, Any] = {}
        self._own = store.backend.read_preferences(store.connection)
        store.expect_at_refresh(_ALL)
        self.refresh()

    def refresh(self) -> bool:
        """Reads the settings again, and says whether another program had changed any."""
        with self._store.trusting():
            stored: dict[str, Any] = dict(self._store.connection.execute(_ALL).all())
        old, self._values = self._values, stored | self._unsaved
        return self._values != old

    def get(self, name: str, default: Any = None) -> Any:
        return self._own.get(name, self._values.get(name, default))

    def set(self, name: str, value: Any) -> None:
        """Stores a value without waiting. What the file cannot take now is saved later, or on closing."""
        # Memory then holds what the file will, and a value that the file could not hold is refused here.
        value = json.loads(json.dumps(value, allow_nan=False, default=index))
        if value == self.get(name):
            return
        if self._store.backend.shared and is_preference(name):
            self._own[name] = value
            self._store.backend.set_preference(name, value)
        else:
            self._values[name] = self._unsaved[name] = value
            # Among many annotators the lock is often taken, but seldom for long.
            timeout = self._store.set_busy_timeout(1 if self._store.backend.shared else 0)
            self.save()
            self._store.set_busy_timeout(timeout)

    def save(self) -> None:
        # Inside an edit or a reading, the rows could be rolled back with it.
        if self._unsaved and not self._store.in_transaction:
            with suppress(HualunError):
                rows = [{"name": name, "value": value} for name, value in self._unsaved.items()]
                with self._store.writing():
                    self._store.connection.execute(
                        setting.delete().where(setting.c.name.in_(list(self._unsaved)))
                    )
                    self._store.connection.execute(setting.insert(), rows)
                self._unsaved.clear()
