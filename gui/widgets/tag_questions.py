"""Questions that ask for a tag or a sense, with the guidelines beside each choice."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from hualun.core.editing.tree_edits import parse_label
from hualun.core.i18n import mark, tr
from hualun.core.lexicon import Lexicon
from hualun.core.suggest.tag_matching import Closeness, common_pairs, matching_tags, pair_matches
from hualun.core.tags import Layer, Tag, TagPair, TagSets, pair_name
from hualun.gui.widgets.picker import Choice, Question

LAYER_TITLES: dict[Layer, str] = {
    "pos": mark("POS tags"),
    "sem": mark("Semantic classes"),
    "phrase": mark("Phrase labels"),
}
PRESET_TITLES = {
    "meeting": (mark("Meeting tag sets"), mark("26 POS tags and 37 semantic classes")),
    "treebank": (mark("Treebank tag sets"), mark("31 POS tags and the phrase labels")),
}


def guideline(tag: Tag) -> str:
    """A tag's names, definition and examples in one line."""
    heading = f"{tag.name} {tag.chinese}".strip()
    return f"{heading}: {tag.definition or tag.english}  {tag.examples}".rstrip()


def tags_of(tags: TagSets, pos: str, sem: str) -> list[Tag]:
    return list(filter(None, (tags.find("pos", pos), tags.find("sem", sem))))


def guidelines(tags: TagSets, pos: str, sem: str) -> list[str]:
    return [guideline(tag) for tag in tags_of(tags, pos, sem) if tag.definition or tag.title]


def sense_question(
    lexicon: Lexicon, form: str, likely: Sequence[TagPair], chosen: Callable[[str, str], object]
) -> Question:
    """Asks for a word's POS and class. Among equal matches, the `likely` ones come first."""
    tags, ranked = lexicon.tags, [*likely, *common_pairs(lexicon)]

    def choice(pos: str, sem: str, match: Closeness) -> Choice:
        known = tags_of(tags, pos, sem)
        if (pos and not tags.find("pos", pos)) or (sem and not tags.find("sem", sem)):
            novelty = tr("new tag")
        else:
            novelty = "" if lexicon.find(form, pos, sem) else tr("new sense")
        return Choice(
            pair_name(pos, sem),
            partial(chosen, pos, sem),
            detail=" · ".join(tag.title for tag in known if tag.title),
            right_text=novelty,
            help="\n".join(guidelines(tags, pos, sem)),
            loose=match.loose,
        )

    def choices(typed: str) -> list[Choice]:
        return [choice(*pair, match) for pair, match in pair_matches(tags, typed, ranked).items()]

    what = tr("POS/class") if tags.of("sem") else tr("POS")
    title = tr("Sense of {form}: type its {what}", form=form, what=what)
    return Question(title, choices, widths=(130, 300, 90), latin=True)


def tag_question(
    title: str,
    tags: TagSets,
    layer: Layer,
    chosen: Callable[[str], object],
    new: bool = False,
    but: Tag | None = None,
) -> Question:
    """Asks for one tag of a layer. With `new`, a name that the set lacks may be given too."""

    def choices(typed: str) -> list[Choice]:
        return [
            _tag_choice(name, tags.find(layer, name), match, partial(chosen, name))
            for name, match in _offered(tags, layer, typed.strip(), new, likely={})
            if not but or name != but.name
        ]

    return Question(title, choices, widths=(110, 300, 80), latin=True)


def label_question(
    title: str, tags: TagSets, likely: Mapping[str, int], chosen: Callable[[str, str], object]
) -> Question:
    """Asks for a phrase label, which may be new, and may have a role after a hyphen, as in np-DZ."""

    def choices(typed: str) -> list[Choice]:
        label, role = parse_label(typed.strip(), [tag.name for tag in tags.of("phrase")])
        suffix = f"-{role}" if role else ""
        return [
            _tag_choice(name + suffix, tags.find("phrase", name), match, partial(chosen, name, role))
            for name, match in _offered(tags, "phrase", label, new=True, likely=likely)
        ]

    return Question(title, choices, widths=(110, 300, 80), latin=True)


def _offered(
    tags: TagSets, layer: Layer, typed: str, new: bool, likely: Mapping[str, int]
) -> list[tuple[str, Closeness]]:
    matches = matching_tags(tags, layer, typed)
    if new and typed:
        matches.setdefault(typed, Closeness.of_new_name(typed))
    names = sorted(matches, key=lambda name: (matches[name], -likely.get(name, 0)))
    return [(name, matches[name]) for name in names]


def _tag_choice(text: str, tag: Tag | None, match: Closeness, act: Callable[[], object]) -> Choice:
    if not tag:
        return Choice(text, act, right_text=tr("new tag"))
    return Choice(text, act, tag.title, help=guideline(tag) if tag.title else "", loose=match.loose)
