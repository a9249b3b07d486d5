"""Questions that ask for a tag or a sense, with the guidelines beside each choice."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from hualun.core.editing.tree_edits import parse_label
from hualun.core.i18n import mark, tr
from hualun.core.lexicon import Lexicon
from hualun.core.suggest.tag_matching import (
    Closeness,
    common_pairs,
    matching_tags,
    pair_matches,
    unknown_names,
)
from hualun.core.tags import Layer, Tag, TagPair, TagSets, pair_name
from hualun.gui.widgets import tag_texts
from hualun.gui.widgets.picker import Choice, LazyChoices, Question, menu

LAYER_TITLES: dict[Layer, str] = {
    "pos": mark("POS tags"),
    "sem": mark("Semantic classes"),
    "phrase": mark("Phrase labels"),
}
PRESET_TITLES = {
    "meeting": (mark("Meeting tag sets"), mark("26 POS tags and 37 semantic classes")),
    "treebank": (mark("Treebank tag sets"), mark("31 POS tags and the phrase labels")),
}
READY_MADE_GROUPS = {
    *(mark("nominals"), mark("pronouns"), mark("quantity"), mark("verbs"), mark("modifiers")),
    *(mark("function-words"), mark("bound-forms"), mark("formulas"), mark("time"), mark("entities")),
    *(mark("activities"), mark("stance"), mark("description"), mark("discourse"), mark("grammar")),
    *(mark("phrase-level"), mark("clause-level")),
}
"""The groups of the ready-made sets, whose names are translated."""
_SENSE_WIDTHS, _TAG_WIDTHS = (130, 300, 90), (110, 280, 120)
_QUOTES, _NAMES_OF_A_GROUP, _BROWSED_ROWS = 3, 12, 12


def guideline(tag: Tag) -> str:
    """A tag's names, definition and examples in one line."""
    heading = f"{tag.name} {tag.chinese}".strip()
    line = tr("{tag}: {definition}", tag=heading, definition=tag_texts.definition_of(tag) or tag.english)
    return tr("{guideline}  E.g. {examples}", guideline=line, examples=tag.examples) if tag.examples else line


def guideline_if_any(tag: Tag) -> str:
    return guideline(tag) if tag.title or tag.definition or tag.examples else ""


def tags_of(tags: TagSets, pos: str, sem: str) -> list[Tag]:
    return list(filter(None, (tags.find("pos", pos), tags.find("sem", sem))))


def guidelines(tags: TagSets, pos: str, sem: str) -> list[str]:
    return [guideline(tag) for tag in tags_of(tags, pos, sem) if tag.definition or tag.title]


def group_title(tags: TagSets, layer: Layer, name: str) -> str:
    """What heads a parent's children: the tag with its long name, or the group's name."""
    if tag := tags.find(layer, name):
        return f"{name} {tag_texts.title_of(tag)}".strip()
    return tr(name) if name in READY_MADE_GROUPS else name


def sense_question(
    lexicon: Lexicon, form: str, likely: Sequence[TagPair], chosen: Callable[[str, str], object]
) -> Question:
    """Asks for a word's POS and class. Among equal matches, the `likely` ones come first."""
    tags, ranked = lexicon.tags, [*likely, *common_pairs(lexicon)]

    def choice(found: tuple[TagPair, Closeness]) -> Choice:
        pair, match = found
        known, sense = tags_of(tags, *pair), lexicon.find(form, *pair)
        new = unknown_names(tags, pair)
        offered = Choice(
            pair_name(*pair),
            partial(chosen, *pair),
            detail=" · ".join(tag.title for tag in known if tag.title),
            right_text=tr("new tag") if new else "" if sense else tr("new sense"),
            help="\n".join([*(sense.quotes[:_QUOTES] if sense else ()), *guidelines(tags, *pair)]),
            loose=match.loose,
        )
        return _guarded(offered, tags, new)

    def choices(typed: str) -> Sequence[Choice]:
        return LazyChoices(list(pair_matches(tags, typed, ranked).items()), choice)

    def browse() -> Question:
        def take_pos(pos: str) -> Question | None:
            if not tags.of("sem"):
                chosen(pos, "")
                return None
            alone = Choice(tr("{pos} alone", pos=pos), partial(chosen, pos, ""))
            back = Choice(tr("‹ Back"), browse)
            title = tr("Class of {form}/{pos}", form=form, pos=pos)
            return browse_question(title, tags, "sem", partial(chosen, pos), [back, alone])

        return browse_question(tr("POS of {form}", form=form), tags, "pos", take_pos)

    what = tr("POS/class") if tags.of("sem") else tr("POS")
    title = tr("Sense of {form}: type its {what}", form=form, what=what)
    return Question(title, choices, widths=_SENSE_WIDTHS, latin=True, browse=browse)


def tag_question(
    title: str,
    tags: TagSets,
    layer: Layer,
    chosen: Callable[[str], object],
    new: bool = False,
    but: Tag | None = None,
) -> Question:
    """Asks for one tag of a layer. With `new`, a name that the set lacks may be given too."""

    def choices(typed: str) -> Sequence[Choice]:
        offered = _offered(tags, layer, typed.strip(), new, likely={})
        return LazyChoices(
            [(name, match) for name, match in offered if not but or name != but.name],
            lambda found: _tag_choice(tags, layer, *found, partial(chosen, found[0])),
        )

    browse = partial(browse_question, title, tags, layer, chosen)
    return Question(title, choices, widths=_TAG_WIDTHS, latin=True, browse=browse)


def label_question(
    title: str, tags: TagSets, likely: Mapping[str, int], chosen: Callable[[str, str], object]
) -> Question:
    """Asks for a phrase label, which may be new, and may have a role after a hyphen, as in np-DZ."""

    def choices(typed: str) -> list[Choice]:
        label, role = parse_label(typed.strip(), [tag.name for tag in tags.of("phrase")])
        suffix = f"-{role}" if role else ""
        return [
            _tag_choice(tags, "phrase", name, match, partial(chosen, name, role))._replace(text=name + suffix)
            for name, match in _offered(tags, "phrase", label, new=True, likely=likely)
        ]

    return Question(title, choices, widths=_TAG_WIDTHS, latin=True)


def browse_question(
    title: str,
    tags: TagSets,
    layer: Layer,
    chosen: Callable[[str], object],
    first: Sequence[Choice] = (),
    path: tuple[str, ...] = (),
) -> Question:
    """Lists the tags under the last parent of the `path`. A click on a parent among them opens it."""
    parent, groups = path[-1] if path else "", tags.groups(layer)
    opened = partial(browse_question, title, tags, layer, chosen, first)

    def leaf(name: str) -> Choice:
        return _tag_choice(tags, layer, name, Closeness.NAME, partial(chosen, name))._replace(right_text="")

    def row(item: str | Choice) -> Choice:
        if isinstance(item, Choice):
            return item
        if item not in groups:
            return leaf(item)
        members = " ".join(tag.name for tag in groups[item][:_NAMES_OF_A_GROUP])
        count = f"{len(groups[item]):,} ›"
        return Choice(group_title(tags, layer, item), partial(opened, (*path, item)), members, count)

    top = [Choice(tr("‹ Back"), partial(opened, path[:-1]))] if path else first
    itself = [leaf(parent)] if tags.find(layer, parent) else []
    rows: list[str | Choice] = [*top, *itself, *tags.children(layer, parent)]

    def choices(typed: str) -> Sequence[Choice]:
        if not typed.strip():
            return LazyChoices(rows, row)
        found = list(matching_tags(tags, layer, typed.strip()).items())
        return LazyChoices(found, lambda each: leaf(each[0])._replace(loose=each[1].loose))

    heading = " › ".join([title, *(group_title(tags, layer, name) for name in path)])
    return Question(heading, choices, widths=_SENSE_WIDTHS, preselect=False, latin=True, rows=_BROWSED_ROWS)


def _offered(
    tags: TagSets, layer: Layer, typed: str, new: bool, likely: Mapping[str, int]
) -> list[tuple[str, Closeness]]:
    matches = matching_tags(tags, layer, typed)
    if new and typed:
        matches.setdefault(typed, Closeness.of_new_name(typed, tags.locked(layer)))
    names = sorted(matches, key=lambda name: (matches[name], -likely.get(name, 0)))
    return [(name, matches[name]) for name in names]


def _tag_choice(
    tags: TagSets, layer: Layer, name: str, match: Closeness, act: Callable[[], object]
) -> Choice:
    if not (tag := tags.find(layer, name)):
        return _guarded(Choice(name, act, right_text=tr("new tag")), tags, {layer: name})
    group = group_title(tags, layer, tag.parent)
    return Choice(name, act, tag.title, group, guideline_if_any(tag), loose=match.loose)


def _guarded(choice: Choice, tags: TagSets, new: Mapping[Layer, str]) -> Choice:
    """A choice that adds to a locked set is never selected unasked, and is followed by a second question."""
    if not (names := " ".join(name for layer, name in new.items() if tags.locked(layer))):
        return choice
    problem = tr("The tag set is locked, and has no {name}.", name=names)
    add = Choice(tr("Add {name} to the locked set", name=names), choice.act, loose=True)
    question = menu(problem, [add])
    return choice._replace(act=lambda: question, detail=problem, right_text=tr("new tag…"), loose=True)
