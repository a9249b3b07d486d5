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
    op.drop_table("notice")
    add_table(op, schema.notice)
    # Format 1 defined this index with a function that only SQLite has.
    op.drop_index("sense_by_form")
    schema.sense_by_form.create(op.get_bind())
    old_handouts.upgrade(op.get_bind())
