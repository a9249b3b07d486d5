"""A project's tag sets."""

from collections.abc import Iterable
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

    @property
    def title(self) -> str:
        return f"{self.chinese} {self.english}".strip()


def check_tag_name(name: str) -> None:
    if not name or any(character.isspace() for character in name):
        raise HualunError(tr("“{name}” cannot name a tag: a name is one word, with no spaces.", name=name))


def pair_name(pos: str, sem: str) -> str:
    return f"{pos or '_'}/{sem}" if sem else pos


class TagSets:
    def __init__(self, tags: Iterable[Tag] = ()) -> None:
        self.by_id: dict[int, Tag] = {}
        self._by_name: dict[Layer, dict[str, Tag]] = {layer: {} for layer in LAYERS}
        for tag in tags:
            self.add(tag)

    def add(self, tag: Tag) -> None:
        self.by_id[tag.id] = self._by_name[tag.layer][tag.name] = tag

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
