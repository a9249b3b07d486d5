"""Copies a whole project, with its history and models, from a server to a file or onto a server."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import JSON, Connection, LargeBinary, Row, Table, func, select, tuple_

from hualun.core.formats.files import errors_naming_file
from hualun.core.i18n import tr
from hualun.core.progress import report, stage
from hualun.db import schema
from hualun.db.backend import Backend, Values, backend_of
from hualun.db.postgres import bulk_writes, preferences, projects
from hualun.db.postgres.address import ServerAddress
from hualun.db.sqlite.backend import SQLiteBackend
from hualun.db.sqlite.copies import drafting
from hualun.db.sqlite.file import create_file
from hualun.db.store.preferences import is_preference

_BATCH = 20_000
_COPIED = [table for table in schema.metadata.sorted_tables if table not in (schema.seal, schema.setting)]


def download(source: Backend, path: Path, overwrite: bool) -> None:
    """The file gets the preferences of whoever makes it."""
    with errors_naming_file(path, tr("No copy was saved.")), drafting(path, overwrite) as draft:
        create_file(draft)
        with closing(SQLiteBackend(draft)) as file:
            with source.reading() as origin, file.engine.connect() as target, file.writing(target):
                target.execute(schema.state.delete())
                _copy_tables(origin, target, file.insert)
                _add_settings(target, _settings(origin))
            file.checkpoint()


def upload(source: Backend, address: ServerAddress) -> None:
    """Whoever makes the copy becomes its manager, and gets the source's preferences."""

    def fill(target: Connection) -> None:
        with source.reading() as origin, source.trusting(), stage(0, 0.7):
            _copy_tables(origin, target, bulk_writes.insert)
            settings = _settings(origin)
        _add_settings(target, {name: settings[name] for name in settings if not is_preference(name)})
        preferences.write(target, {name: settings[name] for name in settings if is_preference(name)})

    projects.create(address, fill)


def _settings(origin: Connection) -> dict[str, Any]:
    return dict(origin.execute(select(schema.setting)).all()) | backend_of(origin).read_preferences(origin)


def _add_settings(target: Connection, settings: Mapping[str, Any]) -> None:
    for name, value in settings.items():
        target.execute(schema.setting.insert(), {"name": name, "value": value})


def _copy_tables(
    origin: Connection, target: Connection, insert: Callable[[Connection, Table, Sequence[Values]], None]
) -> None:
    sizes = origin.execute(
        select(*(select(func.count()).select_from(t).scalar_subquery() for t in _COPIED))
    ).one()
    done = 0
    for table, size in zip(_COPIED, sizes, strict=True):
        for batch in _batches(origin, table) if size else ():
            if _is_plain(table):
                insert(target, table, list(map(tuple, batch)))
            else:
                target.execute(table.insert(), [row._asdict() for row in batch])
            report((done := done + len(batch)) / sum(sizes))


def _is_plain(table: Table) -> bool:
    """Whether its values are all numbers and texts, which are small and need no converting."""
    return not any(isinstance(column.type, JSON | LargeBinary) for column in table.c)


def _batches(origin: Connection, table: Table) -> Iterator[Sequence[Row[Any]]]:
    """The table's rows a few at a time, so that no project is too large for memory."""
    key, size = list(table.primary_key), _BATCH if _is_plain(table) else 4
    first = query = select(table).order_by(*key).limit(size)
    while batch := origin.execute(query).all():
        yield batch
        if len(batch) < size:
            return
        query = first.where(tuple_(*key) > tuple(batch[-1]._mapping[column] for column in key))
