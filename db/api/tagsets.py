"""Edits the tag sets."""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import func, select

from hualun.core import presets
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.tags import DEFINITIONS, LAYERS, Layer, Tag, check_tag_name, tag_in_circle
from hualun.core.turns import Place
from hualun.db import schema
from hualun.db.api.senses import Senses
from hualun.db.store import annotations, provisional, writing
from hualun.db.store.store import Store

_DESCRIPTION = "chinese", "english", "definition", "examples", "parent", "clause"


class TagSetEditor:
    """`project.tagsets`: adds, edits, merges and deletes tags. Their uses follow."""

    def __init__(self, store: Store, senses: Senses) -> None:
        self._store, self._senses = store, senses

    def get(self, tag_id: int) -> Tag:
        if (tag := self._store.lexicon.tags.by_id.get(tag_id)) and tag.layer != DEFINITIONS:
            return tag
        raise HualunError(tr("That tag is no longer in the project."))

    def uses(self) -> Counter[int]:
        """How many confirmed words, phrases or annotations have each tag."""
        uses = Counter[int]()
        for label in (schema.phrase.c.label, schema.annotation.c.label):
            counts = select(label, func.count()).where(label.is_not(None)).group_by(label)
            uses.update(dict(self._store.connection.execute(counts).all()))
        lexicon, pairs = self._store.lexicon, Counter[tuple[str, str]]()
        for key, count in self._store.counters.uses.items():
            if sense := lexicon.by_id.get(key):
                pairs[sense.pair] += count
        for pair, count in pairs.items():
            uses.update(dict.fromkeys(filter(None, lexicon.tags.pair(*pair)), count))
        return uses

    def example(self, tag_id: int) -> Place | None:
        """A word that has this POS or class, or the first word of a phrase, span or turn with this label."""
        word, sense, phrase = schema.word.c, schema.sense.c, schema.phrase.c
        if (layer := self.get(tag_id).layer) == "phrase":
            uses = select(phrase.turn, phrase.start).where(phrase.label == tag_id)
        elif layer not in LAYERS:
            annotation = schema.annotation.c
            first = select(func.min(word.position)).where(
                word.turn == annotation.turn, word.end > annotation.start
            )
            uses = select(annotation.turn, func.coalesce(first.scalar_subquery(), 0))
            uses = uses.where(annotation.label == tag_id)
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
        with self._store.edit(tr("Add the {kind} {name}", kind=self._kind(tag), name=tag.name)):
            self._check(tag._replace(id=0))
            writing.add_tags(self._store, [tag])
            self._check_parents(tag.layer)

    def add_preset(self, name: str) -> None:
        """Adds the tags and layers of a preset that the project lacks, and groups those that it has.

        A set that then holds only the preset's tags is locked.
        """
        with self._store.edit(tr("Add ready-made tag sets")):
            tags, known = presets.tags(name), self._store.lexicon.tags
            self.update(
                old._replace(parent=old.parent or tag.parent)
                if (old := known.find(tag.layer, tag.name))
                else tag
                for tag in tags
            )
            taken = {layer.lower() for layer in known.layers}
            for definition in presets.PRESET_LAYERS.get(name, ()):
                if definition.name not in taken:
                    writing.add_tags(self._store, presets.layer_with_labels(definition))
            sizes = Counter(tag.layer for tag in tags)
            for layer, size in sizes.items():
                if len(self._store.lexicon.tags.of(layer)) == size:
                    self.lock(layer)

    def update(self, tags: Iterable[Tag]) -> int:
        """Adds a table's tags. For a known tag, a filled cell replaces its own. Gives how many that changed.

        A lock is taken over only by a set that had no tags.
        """
        store, tags = self._store, list(tags)
        with store.edit(tr("Update the tag sets")):
            known, changed = store.lexicon.tags, []
            in_use = {tag.layer for tag in known.by_id.values()}
            for tag in tags:
                if old := known.find(tag.layer, tag.name):
                    new = old._replace(
                        **{key: getattr(tag, key) or getattr(old, key) for key in _DESCRIPTION}
                    )
                    changed += [new] if new != old else []
            writing.add_tags(
                store, (tag._replace(locked=False) if tag.layer in in_use else tag for tag in tags)
            )
            writing.rewrite_tags(store, changed)
            provisional.keep(store.connection, (known.id(tag.layer, tag.name) for tag in tags))
            for layer in {tag.layer for tag in tags}:
                self._check_parents(layer)
        return len(changed)

    def lock(self, layer: Layer, locked: bool = True) -> None:
        """Locks or unlocks a set. The lock binds suggestions and the window, but not imports or scripts."""
        with self._store.edit(tr("Lock a tag set") if locked else tr("Unlock a tag set")):
            if not (tags := self._store.lexicon.tags.of(layer)) and locked:
                raise HualunError(tr("A set with no tags cannot be locked."))
            writing.rewrite_tags(self._store, (tag._replace(locked=bool(locked)) for tag in tags))

    def set_parent(self, tag_ids: Iterable[int], parent: str) -> None:
        """Puts tags under another tag, under a group of that name, or with "" at the top."""
        with self._store.edit(tr("Group tags")):
            tags = [self.get(key)._replace(parent=parent) for key in tag_ids]
            writing.rewrite_tags(self._store, tags)
            provisional.keep(self._store.connection, (tag.id for tag in tags))
            for layer in {tag.layer for tag in tags}:
                self._check_parents(layer)

    def edit(self, tag: Tag) -> None:
        """Stores a changed copy of a tag. A new name reaches every use."""
        old = self.get(tag.id)
        if (tag := tag._replace(layer=old.layer, locked=old.locked, clause=bool(tag.clause))) != old:
            renaming = tr("Rename {old} to {new}", old=old.name, new=tag.name)
            with self._store.edit(tr("Describe {name}", name=old.name) if tag.name == old.name else renaming):
                self._check(tag._replace(id=self.get(tag.id).id))
                children = self._children(old := self.get(tag.id))
                writing.rewrite_tags(
                    self._store, [tag, *(child._replace(parent=tag.name) for child in children)]
                )
                provisional.keep(self._store.connection, [tag.id])
                self._check_parents(tag.layer)

    def merge(self, tag_id: int, into: int) -> None:
        """Gives a tag's uses to another, and deletes it. Senses that become the same are merged too.

        The other tag adopts its children.
        """
        tag, target = self.get(tag_id), self.get(into)
        if tag.layer != target.layer or tag == target:
            raise HualunError(
                tr(
                    "{name} can be merged only into another {kind}.",
                    name=tag.name,
                    kind=self._kind(tag),
                )
            )
        with self._store.edit(tr("Merge {one} into {other}", one=tag.name, other=target.name)):
            self._relabel(self.get(tag_id), into)
            self._remove(self.get(tag_id), self.get(into).name)
            writing.record_successors(self._store, {tag_id: into})

    def delete(self, tag_id: int) -> None:
        """Deletes a tag. Words lose their confirmation with a POS, and only their class with a class.

        Phrases of a deleted label are unwrapped, and their trees become drafts. Children move up a level.
        """
        tag = self.get(tag_id)
        with self._store.edit(tr("Delete the {kind} {name}", kind=self._kind(tag), name=tag.name)):
            self._relabel(self.get(tag_id), None)
            self._remove(self.get(tag_id), "")

    def _kind(self, tag: Tag) -> str:
        return self._store.lexicon.tags.kind_name(tag.layer)

    def _relabel(self, tag: Tag, heir: int | None) -> None:
        if tag.layer == "phrase":
            writing.relabel(self._store, tag.id, heir)
        elif tag.layer not in LAYERS:
            annotations.relabel(self._store, tag.id, heir)

    def _remove(self, tag: Tag, heir: str) -> None:
        self._pass_on_children(tag, heir)
        lexicon, moved = self._store.lexicon, []
        heirs: dict[int, int | None] = {}
        senses = lexicon.by_id.values() if tag.layer in ("pos", "sem") else ()
        for sense in [s for s in senses if getattr(s, tag.layer) == tag.name]:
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

    def _children(self, tag: Tag) -> list[Tag]:
        return self._store.lexicon.tags.groups(tag.layer).get(tag.name, [])

    def _pass_on_children(self, tag: Tag, heir: str) -> None:
        tags = self._store.lexicon.tags
        moved = {child.id: child._replace(parent=heir or tag.parent) for child in self._children(tag)}
        if (successor := tags.find(tag.layer, heir)) and heir in tags.descendants(tag.layer, tag.name):
            moved[successor.id] = successor._replace(parent=tag.parent)
        if tag.locked:  # it may be the last that carries the lock
            moved = {t.id: moved.get(t.id, t)._replace(locked=True) for t in tags.of(tag.layer)}
        writing.rewrite_tags(self._store, moved.values())

    def _check_parents(self, layer: Layer) -> None:
        """Refuses a circle. A tag that has children stays, whether or not any word has it."""
        tags = self._store.lexicon.tags
        parents = list(filter(None, tags.groups(layer)))
        for name in parents:
            check_tag_name(name)
        if circular := tag_in_circle(tags.of(layer)):
            raise HualunError(tr("{name} cannot be below itself.", name=circular.name))
        provisional.keep(self._store.connection, (tags.id(layer, name) for name in parents))

    def _check(self, tag: Tag) -> None:
        check_tag_name(tag.name)
        if tag.layer not in LAYERS:
            self._store.lexicon.tags.definition(tag.layer)
        if self._store.lexicon.tags.id(tag.layer, tag.name) not in (0, tag.id):
            raise HualunError(
                tr("There is already a {kind} named {name}.", kind=self._kind(tag), name=tag.name)
            )
