"""Who has done how much, and how often each tag is used."""

from collections import Counter
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from hualun.core.tags import LAYERS, Layer
from hualun.core.turns import Status
from hualun.db.schema import phrase, sense, turn, word
from hualun.db.store import rows


class Annotator(NamedTuple):
    """How much one person has confirmed."""

    name: str
    """Empty for what was imported."""
    words: int
    trees: int
    last: int | None
    """When they last confirmed something that still stands, in Unix seconds."""


class Overview(NamedTuple):
    """A project's progress. Only confirmed words and complete trees count."""

    annotators: list[Annotator]
    """Whoever confirmed the most words first."""
    tags: dict[Layer, list[tuple[str, int]]]
    """Every tag of each set, the most used first."""


def read(connection: Connection) -> Overview:
    return Overview(_annotators(connection), _tags(connection))


def _annotators(connection: Connection) -> list[Annotator]:
    words: Counter[str] = Counter()
    trees: Counter[str] = Counter()
    last: dict[str, int] = {}
    for counts, table, done in (
        (words, word, word.c.status == Status.CONFIRMED),
        (trees, turn, turn.c.complete),
    ):
        for who, count, at in connection.execute(
            select(table.c.who, func.count(), func.max(table.c.at)).where(done).group_by(table.c.who)
        ):
            name = who or ""
            counts[name] += count
            last[name] = max(at or 0, last.get(name, 0))
    found = (Annotator(name, words[name], trees[name], at or None) for name, at in last.items())
    return sorted(found, key=lambda one: (-one.words, -one.trees))


def _tags(connection: Connection) -> dict[Layer, list[tuple[str, int]]]:
    confirmed = word.c.sense.is_not(None), word.c.status == Status.CONFIRMED
    uses = (
        select(word.c.sense, func.count().label("count")).where(*confirmed).group_by(word.c.sense).subquery()
    )
    pairs = select(sense.c.pos, sense.c.sem, func.sum(uses.c["count"])).join_from(uses, sense)
    counts: Counter[int] = Counter()
    for pos, sem, count in connection.execute(pairs.group_by(sense.c.pos, sense.c.sem)):
        counts.update({pos: int(count), sem: int(count)})
    labels = select(phrase.c.label, func.count()).join(turn).where(turn.c.complete).group_by(phrase.c.label)
    counts.update(dict(connection.execute(labels).all()))
    tags = rows.read_tags(connection)
    return {
        layer: Counter({tag.name: counts[tag.id] for tag in tags.of(layer)}).most_common() for layer in LAYERS
    }
