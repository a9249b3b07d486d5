"""From format 1, which Hualun 0.1.0 wrote, to format 2."""

from alembic.operations import Operations

from hualun.db import schema
from hualun.db.migrations import old_handouts
from hualun.db.migrations.operations import add_table


def upgrade(op: Operations) -> None:
    add_table(op, schema.seal)
    add_table(op, schema.quick_update)
    add_table(op, schema.provisional)
    add_table(op, schema.revision_log)
    # Notices only serve programs that have the file open, and none has.
    op.execute(schema.notice.delete())
    old_handouts.upgrade(op.get_bind())
