"""From format 1, which Hualun 0.1.0 wrote, to format 2."""

from alembic.operations import Operations
from sqlalchemy import select

from hualun.core.tokens import MarkKind, mark_kind
from hualun.db import schema
from hualun.db.history.counters import Counters
from hualun.db.migrations import old_handouts
from hualun.db.migrations.operations import add_column, add_table


def upgrade(op: Operations) -> None:
    add_table(op, schema.seal)
    add_table(op, schema.quick_update)
    add_table(op, schema.provisional)
    add_table(op, schema.revision_log)
    add_table(op, schema.annotation)
    add_table(op, schema.field)
    add_table(op, schema.assignment)
    _note_marks(op)
    for column in (*schema.tag.c["parent", "locked", "kind"], schema.sense.c.examples, schema.state.c.layers):
        add_column(op, column)
    # Notices only serve programs that have the file open, and none has.
    op.drop_table("notice")
    add_table(op, schema.notice)
    # Format 1 defined this index with a function that only SQLite has.
    op.drop_index("sense_by_form")
    schema.sense_by_form.create(op.get_bind())
    old_handouts.upgrade(op.get_bind())


def _note_marks(op: Operations) -> None:
    """Notes which words are marks, in the history too, and counts each dialog's."""
    connection = op.get_bind()
    add_column(op, schema.word.c.mark)
    for table in (schema.word, schema.UNDO_LOG[schema.word]):
        forms = connection.scalars(select(table.c.form).where(table.c.form.is_not(None)).distinct()).all()
        for kind in (MarkKind.PUNCTUATION, MarkKind.SOUND):
            if marks := [form for form in forms if mark_kind(form) == kind]:
                connection.execute(table.update().where(table.c.form.in_(marks)).values(mark=int(kind)))
    schema.open_word.drop(connection)
    schema.open_word.create(connection)
    schema.segmented_word.create(connection)
    schema.dialog_count.drop(connection)
    schema.dialog_count.create(connection)
    if counted := [{"id": key, **vars(counts)} for key, counts in Counters.count(connection).dialogs.items()]:
        connection.execute(schema.dialog_count.insert(), counted)
