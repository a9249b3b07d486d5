"""Dialect code stays inside its back end, and the back end's SQL functions keep their promises."""

import json
import re
from pathlib import Path

import numpy as np
from sqlalchemy import false, literal, select

from hualun.core.turns import Place
from hualun.db import sql
from hualun.db.schema import turn

DB = Path(__file__).parents[2] / "db"
BACK_ENDS = {"sqlite", "postgres", "migrations"}
PORTABLE_FUNCTIONS = "coalesce|count|length|max|min|replace|substr|sum"
DIALECT_CODE = re.compile(
    r"sqlite3|(?:import|from) psycopg|sqlalchemy\.dialects|PRAGMA|TRIGGER|ON CONFLICT"
    r"|\.connection\.connection\b"
    rf"|driver_connection|func\.(?!(?:{PORTABLE_FUNCTIONS})\b)\w+|exec_driver_sql\((?!.*SAVEPOINT)"
)


def test_no_dialect_code_is_outside_the_back_ends():
    found = {
        (str(path.relative_to(DB)), code)
        for path in DB.rglob("*.py")
        if path.relative_to(DB).parts[0] not in BACK_ENDS
        for code in DIALECT_CODE.findall(path.read_text(encoding="utf-8"))
    }
    assert found == set()


def test_a_join_from_bound_ids_keeps_their_order(project):
    turns = project.turns.many(project.turns.ids()[::-1])
    query = select(
        sql.JsonList(turn.c.text, sql.IDS.c.key), sql.Joined(turn.c.text, sql.BETWEEN, sql.IDS.c.key)
    ).outerjoin_from(sql.IDS, turn, turn.c.id == sql.IDS.c.value)
    ids = sql.json_array(np.array([each.id for each in turns]))
    listed, joined = project._store.connection.execute(query, {"ids": ids}).one()
    texts = [each.text for each in turns]
    assert json.loads(listed) == [text.decode() for text in joined.split(sql.BETWEEN)] == texts


def test_bound_places_keep_all_64_bits(project):
    places = sql.json_array([Place(2**62 + 1, 3), Place(5, 0)])
    found = project._store.connection.execute(select(sql.PLACES).order_by("key"), {"places": places})
    assert found.all() == [(0, 2**62 + 1, 3), (1, 5, 0)]


def test_no_rows_aggregate_to_an_empty_list(project):
    query = select(sql.JsonList(turn.c.id), sql.Joined(turn.c.id, b",")).where(false())
    listed, joined = project._store.connection.execute(query).one()
    assert (json.loads(listed), sql.numbers(joined).tolist()) == ([], [])


def test_contains_minds_letter_case_and_has_no_wildcards(project):
    query = select(*(sql.contains(literal("好OK"), part) for part in ("好O", "ok", "%")))
    assert project._store.connection.execute(query).one() == (True, False, False)


def test_a_statement_is_compiled_once_for_all_projects(project, other):
    query = select(turn.c.id).where(turn.c.text == "好")
    first, second = (each._store.connection.execute(query) for each in (project, other))
    assert first.context.compiled is second.context.compiled
