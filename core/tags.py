"""A project's tag sets."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from hualun.core.errors import HualunError
from hualun.core.i18n import mark, tr

Layer = Literal["pos", "sem", "phrase"]
LAYERS: dict[Layer, str] = {
    "pos": mark("POS tag"),
    "sem": mark("semantic class"),
    "phrase": mark("phrase label"),
}
CLAUSE_LABELS = frozenset({"dj", "fj", "zj", "jq", "IP", "CP", "S"})
"""The labels that are taken for clauses when they first join a project."""


TagIds = tuple[int, int]
"""A sense as models see it: the ids of its POS and its semantic class."""


class TagPair(NamedTuple):
    """The names of a POS and a semantic class. Either may be empty."""

    pos: str
    sem: str = ""


class Tag(NamedTuple):
    layer: Layer
    name: str
    chinese: str = ""
    english: str = ""
    definition: str = ""
    examples: str = ""
    clause: bool = False
    id: int = 0
    parent: str = ""
    """The name of the tag above it. A name that no tag has is a group: a heading, which words cannot have."""
    locked: bool = False
    """A set is locked while any of its tags says so. Thus the lock goes wherever the tags do."""

    @property
    def title(self) -> str:
        return f"{self.chinese} {self.english}".strip()


def check_tag_name(name: str) -> None:
    if not name or any(character.isspace() for character in name):
        raise HualunError(tr("“{name}” cannot name a tag: a name is one word, with no spaces.", name=name))


def pair_name(pos: str, sem: str) -> str:
    return f"{pos or '_'}/{sem}" if sem else pos


def tag_in_circle(tags: Iterable[Tag]) -> Tag | None:
    """A tag whose parents lead back to it, if there is one."""
    unvisited = {(tag.layer, tag.name): tag for tag in tags if tag.parent}
    while unvisited:
        _, tag = unvisited.popitem()
        path = {tag.name}
        while above := unvisited.pop((tag.layer, tag.parent), None):
            tag = above
            path.add(tag.name)
        if tag.parent in path:
            return tag
    return None


class TagSets:
    """The tags of the three layers, by id, by name and by parent."""

    def __init__(self, tags: Iterable[Tag] = ()) -> None:
        self.by_id: dict[int, Tag] = {}
        self._by_name: dict[Layer, dict[str, Tag]] = {layer: {} for layer in LAYERS}
        self._by_parent: dict[Layer, dict[str, list[Tag]]] = {layer: {} for layer in LAYERS}
        self._locked: set[Layer] = set()
        self._orders: dict[Layer, list[str]] = {}
        self._search_texts: dict[Layer, list[tuple[str, Tag]]] = {}
        for tag in tags:
            self.add(tag)

    def add(self, tag: Tag) -> None:
        self.by_id[tag.id] = self._by_name[tag.layer][tag.name] = tag
        self._by_parent[tag.layer].setdefault(tag.parent, []).append(tag)
        self._orders.clear()
        self._search_texts.clear()
        if tag.locked:
            self._locked.add(tag.layer)

    def locked(self, layer: Layer) -> bool:
        """Whether suggestions keep to the set, and the window asks before it adds a tag."""
        return layer in self._locked

    def groups(self, layer: Layer) -> Mapping[str, list[Tag]]:
        """The tags directly under each parent. Those with none are under the empty name."""
        return self._by_parent[layer]

    def children(self, layer: Layer, parent: str) -> list[str]:
        """The names directly under a parent. Under the empty name are the groups and the topmost tags."""
        groups = self._by_parent[layer]
        headings = [] if parent else [name for name in groups if name and not self.find(layer, name)]
        return [*headings, *(tag.name for tag in groups.get(parent, ()))]

    def outline(self, layer: Layer, parent: str = "") -> Iterator[tuple[str, int]]:
        """The names below a parent, each before its children, and with its depth from 0."""
        waiting, seen = [(name, 0) for name in reversed(self.children(layer, parent))], {parent}
        while waiting:
            name, depth = waiting.pop()
            if name not in seen:
                seen.add(name)
                yield name, depth
                if name in self._by_parent[layer]:
                    waiting += [(child, depth + 1) for child in reversed(self.children(layer, name))]

    def in_outline_order(self, layer: Layer) -> list[str]:
        """The names of a layer's tags, group by group."""
        if layer not in self._orders:
            self._orders[layer] = [name for name, _ in self.outline(layer) if self.find(layer, name)]
        return self._orders[layer]

    def containing(self, layer: Layer, text: str) -> list[Tag]:
        """The tags with this text in their name or title, in any letter case."""
        if layer not in self._search_texts:
            self._search_texts[layer] = [(f"{tag.name} {tag.title}".lower(), tag) for tag in self.of(layer)]
        text = text.lower()
        return [tag for searched, tag in self._search_texts[layer] if text in searched]

    def descendants(self, layer: Layer, name: str) -> list[str]:
        """The names of the tags below a tag or a group, at any depth."""
        return [below for below, _ in self.outline(layer, name)] if name else []

    def of(self, layer: Layer) -> list[Tag]:
        return list(self._by_name[layer].values())

    def find(self, layer: Layer, name: str) -> Tag | None:
        return self._by_name[layer].get(name)

    def id(self, layer: Layer, name: str) -> int:
        """0 for a name that the set lacks."""
        tag = self._by_name[layer].get(name)
        return tag.id if tag else 0

    def name(self, tag_id: int | None) -> str:
        """Empty for a tag that is gone."""
        tag = self.by_id.get(tag_id or 0)
        return tag.name if tag else ""

    def pair(self, pos: str, sem: str) -> TagIds:
        return self.id("pos", pos), self.id("sem", sem)

    def names(self, ids: TagIds) -> TagPair:
        return TagPair(*map(self.name, ids))

    @property
    def clauses(self) -> frozenset[str]:
        return frozenset(tag.name for tag in self.of("phrase") if tag.clause)
