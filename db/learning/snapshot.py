"""Reads what is confirmed into arrays. Safe on any thread, while the user goes on editing."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from sqlalchemy import Connection, Integer, and_, cast, exists, func, select, true

from hualun.core.corpus import Corpus, Listing, Tree
from hualun.core.lexicon import Lexicon
from hualun.core.tags import TagSets
from hualun.core.turns import Status
from hualun.db.backend import Backend
from hualun.db.schema import sense, state, turn, word
from hualun.db.sql import BETWEEN, Joined, among, numbers
from hualun.db.store import rows

if TYPE_CHECKING:
    from hualun.core.learning.layers.model import LayerData

# Small enough that decoding one never keeps the window's thread waiting for long.
_PART = 1000


def _joined(query: Any) -> Any:
    """Each column as one string, which is several times as fast as row by row, and needs no GIL."""
    return select(
        *(Joined(column, BETWEEN if column.name == "form" else b",") for column in query.subquery().c)
    )


_WORDS = _joined(
    select(
        word.c.form, word.c.turn, func.coalesce(sense.c.pos, 0), func.coalesce(sense.c.sem, 0), word.c.status
    )
    .outerjoin_from(word, sense, and_(sense.c.id == word.c.sense, word.c.status == Status.CONFIRMED))
    .where(among(word.c.turn))
    .order_by(*word.primary_key)
)


class Snapshot(NamedTuple):
    """The training data as of one revision."""

    corpus: Corpus
    listing: Listing
    revision: int
    layers: "LayerData | None" = None
    """Only a snapshot for the job `layers` has this, and it has nothing else."""


def take(backend: Backend, trees: bool = True) -> Snapshot:
    with backend.reading() as connection, backend.trusting():
        revision = connection.scalar(select(state.c.revision)) or 0
        tags = rows.read_tags(connection)
        listing = Lexicon(tags, rows.read_senses(connection, tags)).listing
        return Snapshot(read_corpus(connection, None, tags if trees else None), listing, revision)


def confirmed_turns(connection: Connection) -> list[int]:
    tagged = exists().where(word.c.turn == turn.c.id, word.c.status == Status.CONFIRMED)
    return list(connection.scalars(select(turn.c.id).where(tagged)))


def read_corpus(connection: Connection, only: Sequence[int] | None, tags: TagSets | None = None) -> Corpus:
    """All turns or some, in reading order. Trees are read if their labels' tag sets are given."""
    turns = select(turn.c.id, turn.c.dialog, cast(turn.c.complete, Integer)).order_by(
        turn.c.dialog, turn.c.position
    )
    turns = turns.where(true() if only is None else among(turn.c.id, only))
    in_order, dialogs, complete = map(numbers, connection.execute(_joined(turns)).one())
    ids = np.sort(in_order)
    order = np.asarray(np.searchsorted(ids, in_order))

    index: defaultdict[bytes, int] = defaultdict(count().__next__)
    parts = [np.zeros((5, 0), np.int64)]
    for start in range(0, len(ids), _PART):
        forms, *columns = connection.execute(
            _WORDS, {"ids": json.dumps(ids[start : start + _PART].tolist())}
        ).one()
        coded = np.fromiter(map(index.__getitem__, forms.split(BETWEEN)), np.int64)
        parts.append(np.array([coded, *map(numbers, columns)]))
    form, owner, pos, sem, status = np.concatenate(parts, axis=1)
    lengths = np.unique(owner, return_counts=True)[1]

    trees: list[Tree | None] = [None] * len(ids)
    if tags:
        label_id = partial(tags.id, "phrase")
        bracketed, clauses = order[complete == 1].tolist(), tags.clauses
        for start in range(0, len(bracketed), _PART // 10):
            batch = bracketed[start : start + _PART // 10]
            phrases = rows.read_phrases(connection, tags, ids[batch].tolist())
            for at in batch:
                trees[at] = Tree.of(phrases[int(ids[at])], int(lengths[at]), clauses, label_id)
    segmented = status != Status.SUGGESTED
    return Corpus(
        list(map(bytes.decode, index)),
        form,
        pos,
        sem,
        segmented,
        lengths,
        ids,
        dialogs[np.argsort(order)],
        trees,
    ).take(order)
