"""A tag's names and definition, in the user's language."""

from functools import cache

from PySide6.QtCore import QSettings

from hualun.core import presets
from hualun.core.i18n import in_chinese, tr
from hualun.core.tags import LayerDefinition, Tag, TagPair, TagSets

_SHOW_CHINESE = "chinese tag names"


@cache
def ready_made_definitions() -> frozenset[str]:
    """The definitions that come with Hualun, which the catalogue translates."""
    tags = (tag for name in presets.PRESETS for tag in (*presets.tags(name), *presets.layer_tags(name)))
    return frozenset(tag.definition for tag in tags) - {""}


def definition_of(tag: Tag) -> str:
    """A ready-made definition is translated, and one that a user wrote stays as typed."""
    return tr(tag.definition) if tag.definition in ready_made_definitions() else tag.definition


def title_of(tag: Tag) -> str:
    """The tag's long name in the user's language, or else in the other one."""
    return (tag.chinese or tag.english) if in_chinese() else (tag.english or tag.chinese)


def titles(tags: TagSets, pair: TagPair) -> str:
    """The long names of a POS and a class."""
    found = filter(None, (tags.find("pos", pair.pos), tags.find("sem", pair.sem)))
    return " · ".join(filter(None, map(title_of, found)))


def chinese_names(tags: TagSets, pair: TagPair) -> TagPair:
    """A tag with no Chinese name keeps its own."""
    pos, sem = tags.find("pos", pair.pos), tags.find("sem", pair.sem)
    return TagPair((pos and pos.chinese) or pair.pos, (sem and sem.chinese) or pair.sem)


def layer_name(layer: LayerDefinition) -> str:
    """A layer goes by its Chinese name when tags do."""
    return layer.chinese if layer.chinese and shows_chinese_names() else layer.name


def shows_chinese_names() -> bool:
    """Whether words have their tags' Chinese names under them. Until the user says, in Chinese they do."""
    return bool(QSettings().value(_SHOW_CHINESE, in_chinese(), bool))


def show_chinese_names(shown: bool) -> None:
    QSettings().setValue(_SHOW_CHINESE, shown)
