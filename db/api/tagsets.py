"""Edits the tag sets."""

from collections import Counter

from sqlalchemy import func, select

from hualun.core import presets
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.tags import LAYERS, Tag, check_tag_name
from hualun.core.turns import Place
from hualun.db import schema
from hualun.db.api.senses import Senses
from hualun.db.store import provisional, writing
from hualun.db.store.store import Store


class TagSetEditor:
    """`project.tagsets`: adds, edits, merges and deletes tags. Their uses follow."""

    def __init__(self, store: Store, senses: Senses) -> None:
        self._store, self._senses = store, senses

    def get(self, tag_id: int) -> Tag:
        if tag := self._store.lexicon.tags.by_id.get(tag_id):
            return tag
        raise HualunError(tr("That tag is no longer in the project."))

    def uses(self) -> Counter[int]:
        """How many confirmed words, or phrases, have each tag."""
        label = schema.phrase.c.label
        uses = Counter(
            dict(self._store.connection.execute(select(label, func.count()).group_by(label)).all())
        )
        lexicon, pairs = self._store.lexicon, Counter[tuple[str, str]]()
        for key, count in self._store.counters.uses.items():
            if sense := lexicon.by_id.get(key):
                pairs[sense.pair] += count
        for pair, count in pairs.items():
            uses.update(dict.fromkeys(filter(None, lexicon.tags.pair(*pair)), count))
        return uses

    def example(self, tag_id: int) -> Place | None:
        """A word that has this POS or class, or the first word of a phrase with this label."""
        word, sense, phrase = schema.word.c, schema.sense.c, schema.phrase.c
        if self.get(tag_id).layer == "phrase":
            uses = select(phrase.turn, phrase.start).where(phrase.label == tag_id)
        else:
            senses = select(sense.id).where((sense.pos == tag_id) | (sense.sem == tag_id))
            uses = select(word.turn, word.position).where(word.sense.in_(senses))
        found = self._store.connection.execute(uses.limit(1)).first()
        return Place(*found) if found else None

    def count_complete_trees(self, tag_id: int) -> int:
        """How many complete trees use this phrase label, and so become drafts if it is deleted."""
        turn, phrase = schema.turn.c, schema.phrase.c
        labelled = select(phrase.turn).where(phrase.label == tag_id)
        return (
            self._store.connection.scalar(select(func.count()).where(turn.complete, turn.id.in_(labelled)))
            or 0
        )

    def add(self, tag: Tag) -> None:
        with self._store.edit(tr("Add the {kind} {name}", kind=tr(LAYERS[tag.layer]), name=tag.name)):
            self._check(tag._replace(id=0))
            writing.add_tags(self._store, [tag])

    def add_preset(self, name: str) -> None:
        """Adds the tags of a preset that the project lacks."""
        with self._store.edit(tr("Add ready-made tag sets")):
            writing.add_tags(self._store, tags := presets.tags(name))
            known = self._store.lexicon.tags
            provisional.keep(self._store.connection, (known.id(tag.layer, tag.name) for tag in tags))

    def edit(self, tag: Tag) -> None:
        """Stores a changed copy of a tag. A new name reaches every use."""
        old = self.get(tag.id)
        if (tag := tag._replace(layer=old.layer)) != old:
            renaming = tr("Rename {old} to {new}", old=old.name, new=tag.name)
            with self._store.edit(tr("Describe {name}", name=old.name) if tag.name == old.name else renaming):
                self._check(tag._replace(id=self.get(tag.id).id))
                self._store.connection.execute(
                    schema.tag.update().where(schema.tag.c.id == tag.id), tag._asdict()
                )
                provisional.keep(self._store.connection, [tag.id])
                self._store.cache.reread_tags(self._store.connection)

    def merge(self, tag_id: int, into: int) -> None:
        """Gives a tag's uses to another, and deletes it. Senses that become the same are merged too."""
        tag, target = self.get(tag_id), self.get(into)
        if tag.layer != target.layer or tag == target:
            raise HualunError(
                tr(
                    "{name} can be merged only into another {kind}.",
                    name=tag.name,
                    kind=tr(LAYERS[tag.layer]),
                )
            )
        with self._store.edit(tr("Merge {one} into {other}", one=tag.name, other=target.name)):
            if tag.layer == "phrase":
                writing.relabel(self._store, tag_id, into)
            self._remove(self.get(tag_id), self.get(into).name)
            writing.record_successors(self._store, {tag_id: into})

    def delete(self, tag_id: int) -> None:
        """Deletes a tag. Words lose their confirmation with a POS, and only their class with a class.

        Phrases of a deleted label are unwrapped, and their trees become drafts.
        """
        tag = self.get(tag_id)
        with self._store.edit(tr("Delete the {kind} {name}", kind=tr(LAYERS[tag.layer]), name=tag.name)):
            if tag.layer == "phrase":
                writing.relabel(self._store, tag_id, None)
            self._remove(self.get(tag_id), "")

    def _remove(self, tag: Tag, heir: str) -> None:
        lexicon, moved = self._store.lexicon, []
        heirs: dict[int, int | None] = {}
        for sense in [s for s in lexicon.by_id.values() if getattr(s, tag.layer, None) == tag.name]:
            new = sense._replace(pos=heir) if tag.layer == "pos" else sense._replace(sem=heir)
            if not heir and not new.pos:
                heirs[sense.id] = None
            elif existing := lexicon.find(*new.key):
                heirs[sense.id] = existing.id
            else:
                moved.append(new)
        self._senses.delete_many(heirs, described=True)
        writing.put_senses(self._store, moved)
        self._store.connection.execute(schema.tag.delete().where(schema.tag.c.id == tag.id))
        self._store.cache.reread_tags(self._store.connection)

    def _check(self, tag: Tag) -> None:
        check_tag_name(tag.name)
        if self._store.lexicon.tags.id(tag.layer, tag.name) not in (0, tag.id):
            raise HualunError(
                tr("There is already a {kind} named {name}.", kind=tr(LAYERS[tag.layer]), name=tag.name)
            )
