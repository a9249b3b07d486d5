"""Stands in for a file's backups. A server is backed up by whoever runs it, as docs/team.md tells."""

from collections.abc import Sequence

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.db.sqlite.copies import Backup


class ServerBackups:
    """`project.backups` on a server: there are none, and none is ever due."""

    def list(self) -> Sequence[Backup]:
        return []

    def due(self) -> bool:
        return False

    def take_if_due(self) -> None:
        return None

    def before_change(self) -> None:
        return None

    def take(self) -> Backup:
        raise HualunError(tr("A project on a server is backed up there, or by saving a copy."))
