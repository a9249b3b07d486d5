"""Brings an older project up to today's format. Import it only for such a project, since it loads Alembic."""

from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import Connection

from hualun.db import schema
from hualun.db.migrations import format_2

_UPGRADES = {2: format_2.upgrade}
"""By the format that each leads to."""


def upgrade(connection: Connection, version: int) -> None:
    """Runs every migration after this version. The caller commits, and stamps the new version."""
    operations = Operations(MigrationContext.configure(connection))
    for target in range(version + 1, schema.FORMAT_VERSION + 1):
        _UPGRADES[target](operations)
