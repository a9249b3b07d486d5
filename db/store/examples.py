"""Finds the confirmed uses of some senses that are worth comparing with a word."""

from collections.abc import Sequence

from sqlalchemy import Connection, case, select

from hualun.core.turns import Place, Status, Turn
from hualun.db.schema import word as table

_MOST_USES = 30_000
"""A sense with more uses has enough near ones among the first of them."""
_SAME_NEIGHBOUR = {-2: 1, -1: 4, 1: 4, 2: 1}


def shortlist(
    connection: Connection, senses: Sequence[int], turn: Turn, word: int, count: int
) -> list[Place]:
    """Those that share most neighbours with this word, which is not itself among them."""
    uses = (
        select(table.c.turn, table.c.position)
        .where(table.c.sense.in_(senses), table.c.status == Status.CONFIRMED)
        .limit(_MOST_USES)
        .subquery()
    )
    shared = []
    for offset, weight in _SAME_NEIGHBOUR.items():
        beside = table.c.turn == uses.c.turn, table.c.position == uses.c.position + offset
        form = select(table.c.form).where(*beside).scalar_subquery()
        in_turn = 0 <= word + offset < len(turn.words)
        shared.append(
            case((form == turn.form(word + offset) if in_turn else form.is_(None), weight), else_=0)
        )
    query = (
        select(uses)
        .where((uses.c.turn != turn.id) | (uses.c.position != word))
        .order_by(sum(shared[1:], shared[0]).desc(), uses.c.turn.desc(), uses.c.position)
        .limit(count)
    )
    return [Place(row.turn, row.position) for row in connection.execute(query)]
