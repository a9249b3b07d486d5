"""The few SQL functions that each database spells in its own way. A back end compiles them with `@compiles`.

Lists travel as one value in either direction, which is several times as fast as row by row.
"""

import json
from collections.abc import Iterable
from operator import index
from typing import Any

import numpy as np
from sqlalchemy import ColumnElement, Integer, LargeBinary, Text, bindparam, select
from sqlalchemy.sql.functions import FunctionElement

from hualun.core.corpus import Ints

BETWEEN = b"\xff"
"""A separator for `Joined` texts, since UTF-8 never uses this byte."""


class EachId(FunctionElement[Any]):
    """`EachId(json)`: a table of a JSON array's integers as `value`, each with its index from 0 as `key`."""

    name, inherit_cache = "each_id", True


class EachPlace(FunctionElement[Any]):
    """`EachPlace(json)`: a table of a JSON array's pairs as `turn` and `word`, with the index as `key`."""

    name, inherit_cache = "each_place", True


class TextPosition(FunctionElement[int]):
    """`Position(text, part)`: where the part first occurs, from 1, or else 0. Letter case counts."""

    name, type, inherit_cache = "position", Integer(), True


class JsonRow(FunctionElement[str]):
    """`JsonRow(*values)`: the values as the text of a JSON array."""

    name, type, inherit_cache = "json_row", Text(), True


class JsonList(FunctionElement[str]):
    """`JsonList(value, *order)`: aggregates the values into the text of a JSON array, `[]` for no rows.

    The rows come either from a sorted subquery, or from a join that starts at `IDS` or `PLACES`. For a join,
    `order` is that table's `key` and then the primary key of the rows joined to it. No other order works.
    """

    name, type, inherit_cache = "json_list", Text(), True


class Joined(FunctionElement[bytes]):
    """`Joined(value, separator, *order)`: aggregates texts or integers into UTF-8, or NULL for no rows.

    The separator is bytes, and goes before each row but the first. The order is as for `JsonList`.
    """

    name, type, inherit_cache = "joined", LargeBinary(), True


IDS = EachId(bindparam("ids")).table_valued("key", "value")
"""The ids that are bound as `ids`, by `json_array`."""
PLACES = EachPlace(bindparam("places")).table_valued("key", "turn", "word")
"""The words' places that are bound as `places`, by `json_array`."""


def json_array(values: Iterable[Any]) -> str:
    """Ids or places as one value to bind. Their integers may be numpy's."""
    return json.dumps(list(values), default=index)


def among(column: ColumnElement[Any], ids: Iterable[int] | None = None) -> ColumnElement[bool]:
    """IN for any number of ids. If none are given, they are bound later under the name `ids`."""
    bound = bindparam("ids") if ids is None else json_array(ids)
    return column.in_(select(EachId(bound).table_valued("value")))


def contains(text: ColumnElement[Any], part: str) -> ColumnElement[bool]:
    return TextPosition(text, part) > 0


def numbers(joined: bytes | None) -> Ints:
    """The integers of a column that was `Joined` with commas."""
    return np.fromstring(joined or b"", np.int64, sep=",")
