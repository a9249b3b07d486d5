"""A project's tag sets, and the definitions of its own layers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, cast

from hualun.core.errors import HualunError
from hualun.core.i18n import mark, tr

Layer = str
"""The name of a layer: one of `LAYERS`, or one that a project defines."""
LAYERS: dict[Layer, str] = {
    "pos": mark("POS tag"),
    "sem": mark("semantic class"),
    "phrase": mark("phrase label"),
}
"""The layers that every project has, each with what its tags are called."""
DEFINITIONS = "layer"
"""Stands for the layer in a tag that defines a layer. So definitions are stored and merged as tags are."""
LayerKind = Literal["label", "text", "span", "word", "dialog", "speaker"]
LAYER_KINDS: dict[LayerKind, str] = {
    "label": mark("A label on each turn"),
    "text": mark("A text on each turn"),
    "span": mark("Labels on ranges of text"),
    "word": mark("A text on each word"),
    "dialog": mark("A field of each dialog"),
    "speaker": mark("A field of each speaker"),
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
    kind: str = ""
    """The `LayerKind`, if this tag defines a layer."""

    @property
    def title(self) -> str:
        return f"{self.chinese} {self.english}".strip()


class LayerDefinition(NamedTuple):
    """A layer that a project defines. Its labels are the tags whose `layer` is its name."""

    name: Layer
    kind: LayerKind
    chinese: str = ""
    english: str = ""
    guidelines: str = ""
    id: int = 0

    @staticmethod
    def of(tag: Tag) -> "LayerDefinition":
        kind = cast(LayerKind, tag.kind)
        return LayerDefinition(tag.name, kind, tag.chinese, tag.english, tag.definition, tag.id)

    @property
    def tag(self) -> Tag:
        """The definition as it is stored."""
        return Tag(
            DEFINITIONS, self.name, self.chinese, self.english, self.guidelines, id=self.id, kind=self.kind
        )

    @property
    def title(self) -> str:
        return self.tag.title

    @property
    def labelled(self) -> bool:
        return self.kind in ("label", "span")

    @property
    def is_field(self) -> bool:
        """Whether its values are a dialog's `fields`, rather than a turn's `annotations`."""
        return self.kind in ("dialog", "speaker")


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
    """The tags of all layers, by id, by name and by parent."""

    def __init__(self, tags: Iterable[Tag] = ()) -> None:
        self.by_id: dict[int, Tag] = {}
        self.layers: dict[Layer, LayerDefinition] = {}
        """The project's own layers, oldest first."""
        self._by_name: dict[Layer, dict[str, Tag]] = defaultdict(dict)
        self._by_parent: dict[Layer, dict[str, list[Tag]]] = defaultdict(dict)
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
        if tag.layer == DEFINITIONS:
            self.layers[tag.name] = LayerDefinition.of(tag)

    def definition(self, layer: Layer) -> LayerDefinition:
        if layer not in self.layers:
            raise HualunError(tr("The project has no layer named {name}.", name=layer))
        return self.layers[layer]

    def kind_name(self, layer: Layer) -> str:
        """What a tag of this layer is called, in the user's language."""
        return tr(LAYERS[layer]) if layer in LAYERS else tr("label of {layer}", layer=layer)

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
