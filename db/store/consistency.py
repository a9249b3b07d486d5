"""Checks that a project's rows make sense, and that what is kept in memory agrees with them."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, case, exists, func, or_, select, union
from sqlalchemy.exc import MultipleResultsFound, NoResultFound

from hualun.core.editing import tree_edits
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.layers import fits
from hualun.core.lexicon import Lexicon
from hualun.core.progress import in_batches
from hualun.core.tags import DEFINITIONS, LAYER_KINDS, LAYERS, TagSets
from hualun.core.turns import MAX_TURN_LENGTH, Status, Turn
from hualun.db import schema
from hualun.db.history.counters import Counters
from hualun.db.schema import annotation, field, phrase, sense, tag, turn, word
from hualun.db.store import rows

VALUE_ERRORS = (ArithmeticError, LookupError, TypeError, ValueError, RecursionError)
"""What turning a senseless row into an object can raise."""


def first_fault(connection: Connection) -> str | None:
    """Reads the whole corpus, and names the first thing in it that Hualun would never have written."""
    try:
        connection.execute(select(schema.state)).one()
        fault = next(_corpus_faults(connection, _stored_lexicon(connection)), None)
    except (*VALUE_ERRORS, NoResultFound, MultipleResultsFound) as error:
        fault = str(error)
    return tr("it holds a value that makes no sense: {error}", error=fault) if fault is not None else None


def inconsistencies(connection: Connection, lexicon: Lexicon, counters: Counters) -> list[str]:
    """What is wrong in the rows, or between them and memory. For developers, and so in English."""
    faults = [
        f"{what}: {key}" for what, query in _rules().items() for key in connection.scalars(query.limit(5))
    ]
    stored = _stored_lexicon(connection)
    faults += [
        f"the lexicon in memory differs from the file in {name}"
        for name in ("by_id", "entries", "listing")
        if getattr(lexicon, name) != getattr(stored, name)
    ]
    if lexicon.tags.by_id != stored.tags.by_id:
        faults.append("the tags in memory differ from the file")
    counted, kept = Counters.count(connection), Counters()
    kept.load(connection)
    for where, other in (("memory", counters), ("the file", kept)):
        if other != counted:
            faults.append(f"the counts in {where} are wrong")
    return [*faults, *_corpus_faults(connection, stored)]


def _stored_lexicon(connection: Connection) -> Lexicon:
    tags = rows.read_tags(connection)
    return Lexicon(tags, rows.read_senses(connection, tags))


def _corpus_faults(connection: Connection, lexicon: Lexicon) -> Iterator[str]:
    for definition in lexicon.tags.layers.values():
        if definition.kind not in LAYER_KINDS:
            yield f"the layer {definition.name} is of no known kind"
    for batch in in_batches(list(connection.scalars(select(turn.c.id)))):
        for key, found in rows.read_turns(connection, lexicon, batch).items():
            yield from (f"turn {key}: {fault}" for fault in _turn_faults(found, lexicon.tags))


@cache
def _rules() -> dict[str, Any]:
    """Each query finds the rows that break a rule."""

    def other_layer(column: ColumnElement[Any], layer: str) -> ColumnElement[bool]:
        return column.in_(select(tag.c.id).where(tag.c.layer != layer))

    tagged, spelled = select(word.c.turn).join(sense), select(word.c.turn).join(turn)
    piece = func.substr(turn.c.text, word.c.start + 1, word.c.end - word.c.start)
    needed = union(select(schema.step.c.revision), select(schema.discarded))
    defining, label = tag.alias(), tag.alias()
    labelled = select(defining.c.name).where(defining.c.kind.in_(["label", "span"]))
    return {
        "a label belongs to no layer that has labels": select(tag.c.id).where(
            tag.c.layer.not_in([*LAYERS, DEFINITIONS]), tag.c.layer.not_in(labelled)
        ),
        "a label of another layer is in turn": select(annotation.c.turn)
        .join(defining, defining.c.id == annotation.c.layer)
        .join(label, label.c.id == annotation.c.label)
        .where(label.c.layer != defining.c.name),
        "a turn has two values in one layer": select(annotation.c.turn)
        .where(annotation.c.end == 0)
        .group_by(annotation.c.turn, annotation.c.layer)
        .having(func.count() > 1),
        "a field is in a layer of another kind in dialog": select(field.c.dialog)
        .join(tag)
        .where(tag.c.kind != case((field.c.speaker == "", "dialog"), else_="speaker")),
        "a word has another word's sense in turn": tagged.where(sense.c.form != word.c.form),
        "a confirmed word has an unchecked sense in turn": tagged.where(
            sense.c.unchecked, word.c.status == Status.CONFIRMED
        ),
        # A database may count a text only up to its first NUL.
        "a word is not what its span holds in turn": spelled.where(
            word.c.form != piece, word.c.end <= func.length(turn.c.text)
        ),
        "an unconfirmed word has a stamp in turn": select(word.c.turn).where(
            schema.unconfirmed, word.c.who.is_not(None)
        ),
        "words are misnumbered in turn": select(word.c.turn)
        .group_by(word.c.turn)
        .having(func.count() != func.max(word.c.position) + 1),
        "a tag of another layer is in sense": select(sense.c.id).where(
            or_(other_layer(sense.c.pos, "pos"), other_layer(sense.c.sem, "sem"))
        ),
        "a tag of another layer labels a phrase in turn": select(phrase.c.turn).where(
            other_layer(phrase.c.label, "phrase")
        ),
        "two turns have one position in dialog": select(turn.c.dialog)
        .group_by(turn.c.dialog, turn.c.position)
        .having(func.count() > 1),
        "a complete tree has no phrases in turn": select(turn.c.id).where(
            turn.c.complete, ~exists().where(phrase.c.turn == turn.c.id)
        ),
        **{
            f"no step owns the rows of {past.name} in revision": select(past.c.revision).where(
                past.c.revision.not_in(needed)
            )
            for past in schema.UNDO_LOG.values()
        },
    }


def _turn_faults(found: Turn, tags: TagSets) -> Iterator[str]:
    if not found.words or len(found.text) > MAX_TURN_LENGTH:
        yield "it has no words, or too much text"
    end = 0
    for each in found.words:
        if not end <= each.start < each.end <= len(found.text):
            yield "its words overlap or leave its text"
        end = each.end
    for value in found.annotations:
        if not fits(value, tags.layers[value.layer].kind, found):
            yield f"the layer {value.layer} cannot hold one of its values"
    if found.complete and any(each.status == Status.SUGGESTED for each in found.words):
        yield "its tree is complete over suggested words"
    try:
        tree_edits.check_tree(found.phrases, len(found.words))
    except HualunError as error:
        yield str(error)
