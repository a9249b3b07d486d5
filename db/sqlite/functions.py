"""How SQLite spells the functions of `db/sql.py`.

Before 3.44 its aggregates take no order. They see a sorted subquery in its order, and SQLite scans the list
at the left of a join outermost, so the order that they are given holds without being written.
"""

from typing import Any

from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from hualun.db import sql

_TEMPLATES: dict[type[FunctionElement[Any]], str] = {
    sql.EachId: "json_each({0})",
    sql.EachPlace: (
        "(SELECT key, json_extract(value, '$[0]') AS turn, json_extract(value, '$[1]') AS word"
        " FROM json_each({0}))"
    ),
    sql.TextPosition: "instr({0}, {1})",
    sql.JsonRow: "json_array({all})",
    sql.JsonList: "json_group_array({0})",
    sql.Joined: "CAST(group_concat({0}, {1}) AS BLOB)",
}


def register() -> None:
    """Teaches SQLAlchemy's SQLite dialect the functions."""
    for function in _TEMPLATES:
        compiles(function, "sqlite")(_compile)


def _compile(function: FunctionElement[Any], compiler: SQLCompiler, **options: Any) -> str:
    arguments = [compiler.process(argument, **options) for argument in function.clauses]
    return _TEMPLATES[type(function)].format(*arguments, all=", ".join(arguments))
