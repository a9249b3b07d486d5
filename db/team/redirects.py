"""Takes the project's words and phrases from a tag or sense that a hand-out merged away, and back again."""

from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy import Column, Connection, bindparam, select

from hualun.core.tags import DEFINITIONS, LAYERS
from hualun.core.team.merge.lineage import Use
from hualun.core.team.merge.merging import Merge
from hualun.core.team.sides import Side
from hualun.db import schema
from hualun.db.store import annotations, writing
from hualun.db.store.store import Store


def find_retired(connection: Connection, merge: Merge) -> dict[int, list[Use]]:
    """The tags and senses that the hand-out drops, each with the uses that only the project has.

    The hand-out cannot give those back if it undoes the merge, so the project has to remember them.
    """
    retired: dict[int, list[Use]] = {}
    kept = merge.merged.entries().keys()
    for key in merge.base.entries().keys() - merge.ancestor.entries().keys():
        own, retired[key] = merge.ours.heirs.get(key, key), []
        if own not in kept and merge.vocabulary.follow(str(own)):
            column = _referring_column(merge.base, key)
            found = select(*(column.table.c[name] for name in Use._fields)).where(column == own)
            uses = map(Use._make, connection.execute(found))
            retired[key] = [use for use in uses if not _has_use(merge.base, key, use)]
    return retired


def redirect_uses(store: Store, merge: Merge) -> None:
    """Takes every word, phrase and annotation from what is gone to its heir, as the editors do."""
    word, follow = schema.word, merge.vocabulary.follow
    for key in merge.ours.senses.keys() - merge.merged.senses.keys():
        if heir := follow(str(key)):
            store.connection.execute(word.update().where(word.c.sense == key), {"sense": int(heir)})
        else:
            writing.untag(store, [key])
    for key in merge.ours.tags.keys() - merge.merged.tags.keys():
        successor, layer = int(follow(str(key)) or 0) or None, merge.ours.tags[key].layer
        if layer in LAYERS:
            writing.relabel(store, key, successor)
        elif layer == DEFINITIONS:
            annotations.delete_layer(store, key)
        else:
            annotations.relabel(store, key, successor)


def restore_uses(connection: Connection, merge: Merge, retired: Mapping[int, Iterable[Use]]) -> None:
    """Gives the tags and senses that come back the uses that they lost, unless those have changed since."""
    for key in retired.keys() & merge.merged.entries().keys() - merge.ours.entries().keys():
        heir = merge.vocabulary.follow(str(merge.ours.heirs.get(key, "")))
        uses = [{f"old_{name}": value for name, value in use._asdict().items()} for use in retired[key]]
        if not heir or not uses:
            continue
        column = _referring_column(merge.merged, key)
        unchanged = [column.table.c[name] == bindparam(f"old_{name}") for name in Use._fields]
        if sense := merge.merged.senses.get(key):
            unchanged.append(schema.word.c.form == sense.form)
        update = column.table.update().where(column == int(heir), *unchanged)
        connection.execute(update.values({column: key}), uses)


def _referring_column(side: Side, key: int) -> Column[Any]:
    if key in side.senses:
        return schema.word.c.sense
    return schema.phrase.c.label if side.tags[key].layer in LAYERS else schema.annotation.c.label


def _has_use(side: Side, key: int, use: Use) -> bool:
    if not (turn := side.turns.get(use.turn)):
        return False
    spans = [(word.start, word.end) for word in turn.words if word.pos == str(key)]
    spans += [(phrase.start, phrase.end) for phrase in turn.phrases if phrase.label == str(key)]
    spans += [(each.start, each.end) for each in turn.annotations if each.label == str(key)]
    return (use.start, use.end) in spans
