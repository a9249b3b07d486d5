"""Writes turns and senses, with whatever tags and senses they need. Called only inside an edit."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice, repeat

from sqlalchemy import bindparam, select

from hualun.core import progress
from hualun.core.editing.annotation_edits import on_whole_words
from hualun.core.editing.tree_edits import check_tree
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.layers import check_layer_name
from hualun.core.lexicon import Sense
from hualun.core.tags import CLAUSE_LABELS, DEFINITIONS, LAYERS, Layer, Tag, check_tag_name
from hualun.core.turns import MAX_TURN_LENGTH, Stamp, Status, Turn
from hualun.db import schema
from hualun.db.ids import new_ids
from hualun.db.sql import among
from hualun.db.store import annotations, provisional, rows, word_rows
from hualun.db.store.store import Store

_DROP_WORDS = schema.word.delete().where(
    schema.word.c.turn == bindparam("t"), schema.word.c.position >= bindparam("p")
)
_TURN_VALUES = [column.name for column in schema.turn.c if column.name not in ("id", "dialog", "position")]
_WORD_VALUES = [column.name for column in schema.word.c if not column.primary_key]
_TAG_VALUES = [column.name for column in schema.tag.c if not column.primary_key]


def add_tags(store: Store, tags: Iterable[Tag]) -> list[int]:
    """Adds those of the tags that the project lacks, and gives their ids."""
    added = []
    for tag in tags:
        if not store.lexicon.tags.find(tag.layer, tag.name):
            _check_new_tag(store, tag)
            store.cache.add_tag(new := tag._replace(id=new_ids(1)[0]))
            added.append(new)
    rows.insert(store.connection, schema.tag, list(map(rows.tag_row, added)))
    return [tag.id for tag in added]


def _check_new_tag(store: Store, tag: Tag) -> None:
    if tag.layer == DEFINITIONS:
        check_layer_name(tag.name)
    elif tag.layer in LAYERS or store.lexicon.tags.definition(tag.layer).labelled:
        check_tag_name(tag.name)
    else:
        raise HualunError(tr("The layer {name} has no labels.", name=tag.layer))


def rewrite_tags(store: Store, tags: Iterable[Tag]) -> None:
    """Stores changed copies of tags."""
    if changed := [tag for tag in tags if tag != store.lexicon.tags.by_id[tag.id]]:
        values = [(*(getattr(tag, name) for name in _TAG_VALUES), tag.id) for tag in changed]
        rows.update(store.connection, schema.tag, _TAG_VALUES, values)
        store.cache.reread_tags(store.connection)


def _add_named_tags(store: Store, layer: Layer, names: Iterable[str], by_tagging: bool) -> None:
    clauses = CLAUSE_LABELS if layer == "phrase" else ()
    tags = (Tag(layer, name, clause=name in clauses) for name in dict.fromkeys(names) if name)
    added = add_tags(store, tags)
    if by_tagging:
        provisional.mark(store.connection, added)


def put_senses(store: Store, senses: Sequence[Sense], by_tagging: bool = False) -> None:
    """Adds the senses that have no id and rewrites the others. Tags made `by_tagging` are provisional."""
    if not senses:
        return
    _add_named_tags(store, "pos", (sense.pos for sense in senses), by_tagging)
    _add_named_tags(store, "sem", (sense.sem for sense in senses), by_tagging)
    senses = [s if s.id else s._replace(id=key) for s, key in zip(senses, new_ids(len(senses)), strict=True)]
    lexicon, connection = store.lexicon, store.connection
    # A sense whose tags change is written anew, since it may take the pair of another that changes too.
    described, retagged, fresh = [], [], []
    for sense in senses:
        old = lexicon.by_id.get(sense.id)
        if old and old.key == sense.key:
            described.append((*rows.sense_details(sense), sense.id))
        else:
            fresh.append(rows.sense_row(sense, lexicon.tags))
            retagged += [old.id] if old else []
    rows.update(connection, schema.sense, rows.SENSE_DETAILS, described)
    if retagged:
        connection.execute(schema.sense.delete().where(among(schema.sense.c.id, retagged)))
    rows.insert(connection, schema.sense, fresh)
    store.cache.replace_senses([sense.id for sense in senses], senses)


class SenseIds(dict[word_rows.SenseKey, int | None]):
    """The sense of each form, POS, class and status. `save` puts those that were new into the lexicon.

    With a stamp, a person is tagging, and what is new is provisional. Without one it is imported.
    """

    def __init__(self, store: Store, added: Stamp | None) -> None:
        self._store, self._added = store, added
        self._unsaved: dict[tuple[str, str, str], Sense] = {}
        self._ids = chain.from_iterable(map(new_ids, repeat(100)))

    def __missing__(self, key: word_rows.SenseKey) -> int | None:
        form, pos, sem, status = key
        confirmed = status == Status.CONFIRMED
        sense = self._unsaved.get((form, pos, sem)) or self._store.lexicon.find(form, pos, sem)
        if not sense and (pos or sem):
            sense = Sense(form, pos, sem, unchecked=not confirmed, added=self._added, id=next(self._ids))
            self._unsaved[form, pos, sem] = self._store.describe_sense(sense) if self._added else sense
        elif sense and sense.unchecked and confirmed:
            self._unsaved[sense.key] = sense._replace(unchecked=False, added=self._added)
        self[key] = sense.id if sense else None
        return self[key]

    def save(self) -> None:
        store, senses, by_tagging = self._store, list(self._unsaved.values()), self._added is not None
        if by_tagging:
            confirmed = {sense.id for sense in senses if not sense.unchecked}
            were_unchecked = {key for key in confirmed if key in store.lexicon.by_id}
            provisional.mark(store.connection, were_unchecked, imported=True)
            provisional.mark(store.connection, confirmed - were_unchecked)
        put_senses(store, senses, by_tagging)
        self._unsaved.clear()


def add_turns(
    store: Store,
    turns: Sequence[Turn],
    positions: Sequence[float],
    imported: bool,
    queue: word_rows.WordQueue | None = None,
) -> list[int]:
    """Adds turns and gives their ids. The senses and phrase labels of `imported` turns stay for good."""
    ids, connection = new_ids(len(turns)), store.connection
    turns = [_fitted(turn._replace(id=key)) for turn, key in zip(turns, ids, strict=True)]
    _prepare(store, turns, by_tagging=not imported)
    # Words go in before their senses, which spares a look-up for each. A tag added meanwhile would be slow.
    words = list(chain.from_iterable(turn.words for turn in turns))
    _add_named_tags(store, "pos", [word.pos for word in words], by_tagging=not imported)
    _add_named_tags(store, "sem", [word.sem for word in words], by_tagging=not imported)
    placed = zip(turns, positions, strict=True)
    with progress.stage(0, 0.1):
        for batch in progress.in_batches(turns):
            values = [(t.id, t.dialog, at, *rows.turn_values(t)) for t, at in islice(placed, len(batch))]
            rows.insert(connection, schema.turn, values)
            _insert_phrases(store, batch)
            annotations.insert(store, batch)
    senses = SenseIds(store, None if imported else store.stamp())
    if queue and len(words) <= word_rows.MANY:
        queue.add(word_rows.columns_of(turns, senses), len(turns))
    else:
        with progress.stage(0.1, 1):
            word_rows.insert(store, word_rows.in_batches(turns, senses), len(words), len(turns))
    senses.save()
    if imported:
        labels = {phrase.label for turn in turns for phrase in turn.phrases}
        provisional.keep(connection, filter(None, senses.values()))
        provisional.keep(connection, (store.lexicon.tags.id("phrase", label) for label in labels))
    return list(ids)


def put_turns(store: Store, edits: Sequence[tuple[Turn, Turn]]) -> None:
    """Takes turns as they were and as they shall be, and writes only the rows that differ."""
    connection, senses = store.connection, SenseIds(store, store.stamp())
    edits = [(old, _fitted(new)) for old, new in edits]
    _prepare(store, [new for _, new in edits], by_tagging=True)
    turns, changed, dropped, added = [], [], [], []
    for old, new in edits:
        if (values := rows.turn_values(new)) != rows.turn_values(old):
            turns.append((*values, old.id))
        were, are = word_rows.rows_of([old], senses), word_rows.rows_of([new], senses)
        for was, now in zip(were, are, strict=False):
            if was != now:
                turn, position, *contents = now
                changed.append((*contents, turn, position))
        added += are[len(were) :]
        if len(are) < len(were):
            dropped.append({"t": old.id, "p": len(are)})
    senses.save()
    rows.update(connection, schema.turn, _TURN_VALUES, turns)
    rows.update(connection, schema.word, _WORD_VALUES, changed)
    if dropped:
        connection.execute(_DROP_WORDS, dropped)
    rows.insert(connection, schema.word, added)
    if rebracketed := [new for old, new in edits if new.phrases != old.phrases]:
        connection.execute(
            schema.phrase.delete().where(among(schema.phrase.c.turn, (t.id for t in rebracketed)))
        )
        _insert_phrases(store, rebracketed)
    annotations.replace(store, edits)


def delete_turns(store: Store, ids: Sequence[int]) -> None:
    for batch in progress.in_batches(ids):
        for key in (*(table.c.turn for table in schema.TURN_PARTS), schema.turn.c.id):
            store.connection.execute(key.table.delete().where(among(key, batch)))


def untag(store: Store, senses: Iterable[int]) -> None:
    """Takes these senses from their words, which keep only their boundaries."""
    store.connection.execute(
        schema.word.update().where(among(schema.word.c.sense, senses)),
        {"sense": None, "status": Status.SEGMENTED, "who": None, "at": None},
    )


def relabel(store: Store, label: int, heir: int | None) -> None:
    """Gives a label's phrases another. Without one they are unwrapped, and their trees become drafts."""
    connection, phrase, labelled = store.connection, schema.phrase, schema.phrase.c.label == label
    if heir:
        connection.execute(phrase.update().where(labelled), {"label": heir})
        return
    trees = schema.turn.update().where(schema.turn.c.id.in_(select(phrase.c.turn).where(labelled)))
    connection.execute(trees, {"complete": False, "who": None, "at": None})
    connection.execute(phrase.delete().where(labelled))


def record_successors(store: Store, heirs: Mapping[int, int]) -> None:
    """Records what merged tags or senses became, so that the other side of a hand-out can follow."""
    store.connection.execute(schema.heir.delete().where(among(schema.heir.c.id, heirs)))
    rows.insert(store.connection, schema.heir, list(heirs.items()))


def _insert_phrases(store: Store, turns: Sequence[Turn]) -> None:
    tags = store.lexicon.tags
    rows.insert(
        store.connection, schema.phrase, [row for turn in turns for row in rows.phrase_rows(turn, tags)]
    )


def _fitted(turn: Turn) -> Turn:
    """The turn with its words' texts on whole words, however those have been cut."""
    return on_whole_words(turn) if turn.annotations else turn


def _prepare(store: Store, turns: Sequence[Turn], by_tagging: bool) -> None:
    """Refuses what could not be read again, and adds the labels that are new."""
    for turn in turns:
        if len(turn.text) > MAX_TURN_LENGTH:
            raise HualunError(tr("A turn can be at most {most:,} characters long.", most=MAX_TURN_LENGTH))
        if not turn.words:
            raise HualunError(tr("A turn needs some text."))
        if turn.words[-1].end > len(turn.text):
            raise ValueError(f"the words of {turn.text[:20]!r} reach past its text")
        check_tree(turn.phrases, len(turn.words))
    _add_named_tags(store, "phrase", (phrase.label for turn in turns for phrase in turn.phrases), by_tagging)
    if annotated := [turn for turn in turns if turn.annotations]:
        annotations.check(annotated, store.lexicon.tags)
        labels = dict.fromkeys((a.layer, a.label) for turn in annotated for a in turn.annotations if a.label)
        add_tags(store, (Tag(layer, label) for layer, label in labels))
