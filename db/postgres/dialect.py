"""Has SQLAlchemy speak through a `Link`, and spells the functions of `db/sql.py` for PostgreSQL."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from sqlalchemy import Connection, Engine, QueuePool, create_engine
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.postgresql.psycopg import (
    PGCompiler_psycopg,
    PGDialect_psycopg,
    PGExecutionContext_psycopg,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from hualun.core.errors import HualunError
from hualun.db import sql
from hualun.db.postgres.link import Link, Statement

_ARRAY = "CAST(translate({0}, '[]', '{{}}') AS bigint[])"
_TEMPLATES: dict[type[FunctionElement[Any]], str] = {
    sql.EachId: f"(SELECT n - 1 AS key, value FROM unnest({_ARRAY}) WITH ORDINALITY AS given (value, n))",
    sql.EachPlace: (
        "(SELECT n - 1 AS key, CAST(pair ->> 0 AS bigint) AS turn, CAST(pair ->> 1 AS bigint) AS word"
        " FROM jsonb_array_elements(CAST({0} AS jsonb)) WITH ORDINALITY AS given (pair, n))"
    ),
    sql.TextPosition: "strpos({0}, {1})",
    sql.JsonRow: "CAST(json_build_array({all}) AS text)",
    sql.JsonList: "coalesce(CAST(json_agg({0}{order}) AS text), '[]')",
    sql.Joined: "string_agg(textsend(CAST({0} AS text)), {1}{order})",
}
_ORDER_FROM = {sql.JsonList: 1, sql.Joined: 2}


def _compile(function: FunctionElement[Any], compiler: SQLCompiler, **options: Any) -> str:
    arguments = [compiler.process(argument, **options) for argument in function.clauses]
    order = ", ".join(arguments[_ORDER_FROM.get(type(function), len(arguments)) :])
    return _TEMPLATES[type(function)].format(
        *arguments, all=", ".join(arguments), order=f" ORDER BY {order}" if order else ""
    )


class _Compiler(PGCompiler_psycopg):
    def visit_substr_func(self, function: FunctionElement[Any], **options: Any) -> str:
        """PostgreSQL's takes no integers of 64 bits."""
        text, *bounds = (self.process(argument, **options) for argument in function.clauses)
        return f"substr({text}, {', '.join(f'CAST({bound} AS integer)' for bound in bounds)})"


class _Context(PGExecutionContext_psycopg):
    deferred: Statement | None = None

    @property
    def rowcount(self) -> int:
        """Costs a round trip only when it is asked for."""
        link = link_of(self.root_connection)
        return link.result(self.deferred).rowcount if self.deferred else super().rowcount


class Dialect(PGDialect_psycopg):
    """psycopg's dialect, with its statements handed to the link."""

    supports_statement_cache = True
    statement_compiler = _Compiler
    execution_ctx_cls = _Context
    use_insertmanyvalues = False

    def on_connect(self) -> None:
        """`link.connect` has prepared the connection."""

    def initialize(self, connection: Connection) -> None:
        """Spares the round trips in which SQLAlchemy would ask what the server can do."""
        self.server_version_info, self.default_schema_name = (13,), "hualun"

    def do_execute(self, cursor: Any, statement: str, parameters: Any, context: Any = None) -> None:
        link, parameters = link_of(context.root_connection), parameters or {}
        if context.execution_options.get("expected"):
            link.expect(statement, parameters)
        elif statement.lstrip("( \n").startswith(("SELECT", "WITH")):
            context.cursor = link.query(statement, parameters)
        elif statement.startswith("ROLLBACK TO"):
            # What is still queued is being taken back, so its failure no longer matters.
            with suppress(HualunError):
                link.send()
            link.result(link.defer(statement))
        else:
            context.deferred = link.defer(
                statement, parameters, "spares_expected" in context.execution_options
            )
            if statement.startswith("RELEASE"):  # a part of an edit must fail while it can be taken back
                link.send()

    def do_executemany(self, cursor: Any, statement: str, parameters: Any, context: Any = None) -> None:
        for each in parameters:
            self.do_execute(cursor, statement, each, context)


def link_of(connection: Connection) -> Link:
    return cast(Link, connection.connection.dbapi_connection)


def engine_over(new_link: Callable[[], Link]) -> Engine:
    """An engine that keeps one spare connection, for the next background job."""
    return create_engine(
        "postgresql+hualun://",
        creator=new_link,
        poolclass=QueuePool,
        pool_size=1,
        max_overflow=-1,
        use_native_hstore=False,
    )


registry.register("postgresql.hualun", __name__, Dialect.__name__)
for _function in _TEMPLATES:
    compiles(_function, "postgresql")(_compile)
