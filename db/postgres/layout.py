"""How a project lies in a database: its tables, undo triggers and grants, all derived from the schema.

A project is the schema `hualun` of a database of its own. Its people are the members of three roles.
"""

import secrets
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, Index, MetaData, Table, Text
from sqlalchemy.schema import AddConstraint, CreateTable

from hualun.db import schema
from hualun.db.backend import ROLES, Role
from hualun.db.postgres.bulk_writes import names
from hualun.db.postgres.errors import FORMAT_CHANGED

WRITE_LOCK = schema.APPLICATION_ID
TRAINING_LOCK = schema.APPLICATION_ID + 1
CHANNEL = "hualun"

_SERVER_TABLES = (
    # `team` starts the names of the project's roles. It is random, since roles outlive their database.
    "project (format bigint NOT NULL, team text NOT NULL)",
    "preference (who text DEFAULT current_user, name text, value json NOT NULL, PRIMARY KEY (who, name))",
    # Each program's last write, which tells it whether a commit arrived when the answer did not.
    "receipt (program bigint PRIMARY KEY, token bigint NOT NULL, at timestamptz NOT NULL DEFAULT now())",
    "dialog_maker (id bigint PRIMARY KEY, who text NOT NULL DEFAULT current_user)",
)
_POLICIES = {
    "preference": ["USING (who = current_user)"],
    "dialog_maker": ["FOR SELECT USING (true)", "FOR INSERT WITH CHECK (who = current_user)"],
    "step": [
        "FOR SELECT USING (true)",
        "FOR INSERT WITH CHECK (who = current_user)",
        "FOR UPDATE USING (who = current_user)",
        # An edit ends the redo of others that it overtakes, and the oldest steps are forgotten.
        "FOR DELETE USING (true)",
    ],
}
PLANNING_FOR_EDITS = (
    "set_config('enable_seqscan', 'off', true), set_config('enable_mergejoin', 'off', true),"
    " set_config('plan_cache_mode', 'force_generic_plan', true)"
)
"""An edit touches few rows of tables that may look empty to the planner, so it always goes by the indexes."""
_BEGIN_WRITING = f"""
CREATE FUNCTION begin_writing(known_format bigint, milliseconds bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM {PLANNING_FOR_EDITS}, set_config('lock_timeout', milliseconds::text, true);
  PERFORM pg_advisory_xact_lock({WRITE_LOCK});
  IF (SELECT format FROM project) <> known_format THEN
    RAISE 'the format has changed' USING ERRCODE = '{FORMAT_CHANGED}';
  END IF;
END $$"""


def role_name(team: str, role: Role) -> str:
    return f"{team}_{role}"


def create_tables(connection: Connection) -> str:
    """Makes the roles and the bare tables, which fill quickly, and gives the team's name."""
    team = f"hualun_{secrets.token_hex(6)}"
    reader, annotator, manager = (role_name(team, role) for role in ROLES)
    _run(
        connection,
        *(f"CREATE ROLE {name}" for name in (reader, annotator, manager)),
        f"GRANT {reader} TO {annotator}",
        f"GRANT {reader}, {annotator} TO {manager} WITH ADMIN OPTION",
        f"GRANT {manager} TO CURRENT_USER",
        f"CREATE SCHEMA hualun AUTHORIZATION {manager}",
        # The managers own everything, so that any of them can migrate it.
        f"SET LOCAL ROLE {manager}",
        *(f"CREATE TABLE {definition}" for definition in _SERVER_TABLES),
        f"INSERT INTO project VALUES ({schema.FORMAT_VERSION}, '{team}')",
    )
    for table in _tables():
        connection.execute(CreateTable(table, include_foreign_key_constraints=[]))
    return team


def finish_tables(connection: Connection) -> None:
    """Adds the indexes and foreign keys to the filled tables."""
    for table in _tables():
        for index in table.indexes:
            index.create(connection)
        for key in table.foreign_key_constraints:
            connection.execute(AddConstraint(key))
    _run(connection, "INSERT INTO dialog_maker (id) SELECT id FROM dialog")


def add_rules(connection: Connection, team: str) -> None:
    """Adds the triggers and grants of today's schema."""
    reader, annotator, manager = (role_name(team, role) for role in ROLES)
    _run(connection, _BEGIN_WRITING, *_dialog_triggers(manager))
    for table in schema.EDITED:
        _run(connection, *_undo_triggers(table))
    for name, policies in _POLICIES.items():
        _run(connection, f"ALTER TABLE {name} ENABLE ROW LEVEL SECURITY")
        _run(connection, *(f"CREATE POLICY rule_{n} ON {name} {rule}" for n, rule in enumerate(policies)))
    guarded_logs = [schema.UNDO_LOG[table] for table in schema.MANAGED]
    free = [
        table.name for table in schema.metadata.sorted_tables if table not in (*schema.MANAGED, *guarded_logs)
    ]
    _run(
        connection,
        f"GRANT USAGE ON SCHEMA hualun TO {reader}",
        f"GRANT SELECT ON ALL TABLES IN SCHEMA hualun TO {reader}",
        f"GRANT INSERT, UPDATE, DELETE ON {', '.join(free)}, preference, receipt TO {annotator}",
        f"GRANT INSERT ON dialog_maker TO {annotator}",
        # Anybody's edit may sweep out what no step needs any more.
        f"GRANT DELETE ON {', '.join(table.name for table in guarded_logs)} TO {annotator}",
        f"ANALYZE {', '.join(schema.metadata.tables)}",
    )


def drop_rules(connection: Connection) -> None:
    """Takes away the triggers and policies, so that a migration is free and is not recorded."""
    drops = connection.exec_driver_sql(
        "SELECT 'DROP FUNCTION ' || oid::regprocedure || ' CASCADE' FROM pg_proc"
        " WHERE pronamespace = 'hualun'::regnamespace UNION ALL"
        " SELECT 'DROP POLICY ' || quote_ident(policyname) || ' ON ' || quote_ident(tablename)"
        " FROM pg_policies WHERE schemaname = 'hualun'"
    )
    _run(connection, *drops.scalars().all())


def _tables() -> list[Table]:
    """The schema's tables, with text that sorts by code point and indexes as partial as in a file."""
    copy = MetaData()
    for table in schema.metadata.sorted_tables:
        for column in (made := table.to_metadata(copy)).c:
            if isinstance(column.type, Text):
                column.type = Text(collation="C")
        conditions = {index.name: _condition(index) for index in table.indexes}
        for index in made.indexes:
            index.dialect_options["postgresql"]["where"] = conditions[index.name]
    return copy.sorted_tables


def _condition(index: Index) -> Any:
    return index.dialect_options["sqlite"]["where"]


def _trigger_function(name: str, body: str) -> str:
    return (
        f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {body}; RETURN NULL; END $$"
    )


def _undo_triggers(table: Table) -> Iterator[str]:
    """Fills the undo log as `history.undo_log` describes, a statement at a time."""
    now = "(SELECT revision FROM state)"
    born = f"SELECT id FROM past_turn WHERE revision = {now} AND NOT existed"
    recorded = (
        f"WHERE NOT EXISTS ({born} AND id = touched.turn OFFSET 0)" if table in schema.TURN_PARTS else ""
    )
    for action in ("insert", "update", "delete"):
        existed = action != "insert"
        columns, name = names(table.c if existed else table.primary_key), f"record_{table.name}_{action}"
        yield _trigger_function(
            name,
            f"INSERT INTO {schema.UNDO_LOG[table].name} (revision, existed, {columns})"
            f" SELECT {now}, {existed}, {columns} FROM touched {recorded} ON CONFLICT DO NOTHING",
        )
        yield (
            f"CREATE TRIGGER {name} AFTER {action} ON {table.name}"
            f" REFERENCING {'OLD' if existed else 'NEW'} TABLE AS touched EXECUTE FUNCTION {name}()"
        )


def _dialog_triggers(manager: str) -> Iterator[str]:
    """Only a manager deletes a dialog, except that whoever added it can undo that.

    A grant cannot say so, and undo also replaces a renamed dialog's row, so it is checked at commit.
    """
    yield _trigger_function(
        "note_maker", "INSERT INTO dialog_maker (id) VALUES (NEW.id) ON CONFLICT DO NOTHING"
    )
    yield "CREATE TRIGGER note_maker AFTER INSERT ON dialog FOR EACH ROW EXECUTE FUNCTION note_maker()"
    yield _trigger_function(
        "guard_dialog",
        f"IF NOT (pg_has_role('{manager}', 'USAGE') OR EXISTS (SELECT FROM hualun.dialog WHERE id = OLD.id)"
        " OR EXISTS (SELECT FROM hualun.dialog_maker WHERE id = OLD.id AND who = current_user))"
        " THEN RAISE insufficient_privilege USING MESSAGE = 'only a manager deletes dialogs'; END IF",
    )
    yield (
        "CREATE CONSTRAINT TRIGGER guard_dialog AFTER DELETE OR UPDATE OF id ON dialog"
        " DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION guard_dialog()"
    )


def _run(connection: Connection, *statements: str) -> None:
    for statement in statements:
        connection.exec_driver_sql(statement)
