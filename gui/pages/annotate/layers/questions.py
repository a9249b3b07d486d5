"""Questions that ask for a layer's label or text, with the guidelines beside each choice."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from hualun.core.i18n import tr
from hualun.core.suggest.layer_suggestions import LabelChance
from hualun.core.suggest.suggester import OPTIONS
from hualun.core.tags import LAYER_KINDS, LayerDefinition, Tag, TagSets
from hualun.gui.widgets import tag_texts
from hualun.gui.widgets.picker import Choice, Question, menu
from hualun.gui.widgets.tag_questions import guideline_if_any, tag_question

_LONGEST_GUIDELINES = 300
"""In characters. The panel beside the words has all of a layer's guidelines."""


class LayerOption(NamedTuple):
    """A label or a text that is on offer."""

    name: str
    title: str = ""
    chance: float = 0
    guideline: str = ""

    @property
    def percentage(self) -> str:
        return f"{self.chance:.0%}" if self.chance >= 0.01 else "<1%" if self.chance else ""


def _title(tag: Tag) -> str:
    """The long name in the user's language, unless that only repeats the label."""
    return tag.chinese if (title := tag_texts.title_of(tag)) == tag.name else title


def label_options(tags: TagSets, layer: LayerDefinition, ranked: Sequence[LabelChance]) -> list[LayerOption]:
    """All of a layer's labels: the ranked ones first, and the others in the set's order."""
    chances = {each.label: each.chance for each in ranked}
    names = dict.fromkeys([*chances, *tags.in_outline_order(layer.name)])
    return [
        LayerOption(tag.name, _title(tag), chances.get(tag.name, 0), guideline_if_any(tag))
        for name in names
        if (tag := tags.find(layer.name, name))
    ]


def with_guidelines(question: Question, layer: LayerDefinition) -> Question:
    text = tag_texts.definition_of(layer.tag)
    cut = len(text) > _LONGEST_GUIDELINES
    return question._replace(guide=text[:_LONGEST_GUIDELINES] + "…" if cut else text)


def _with_key(key: str, choice: Choice) -> Choice:
    return choice._replace(text=f"{key}   {choice.text}")


def can_be_numbered(names: Iterable[str]) -> bool:
    """Whether digits are free to choose by number, since no name starts with one."""
    return not any(name[:1].isdigit() for name in names)


def _by_digit(choices: Sequence[Choice]) -> tuple[list[Choice], dict[str, Choice]]:
    """The choices with the first ones numbered, and those by their digits."""
    if not can_be_numbered(choice.text for choice in choices):
        return list(choices), {}
    keys = {str(number): choice for number, choice in enumerate(choices[:OPTIONS], 1)}
    return [*(_with_key(key, choice) for key, choice in keys.items()), *choices[OPTIONS:]], keys


def layer_question(
    title: str,
    layers: Sequence[LayerDefinition],
    chosen: Callable[[LayerDefinition], object],
    ticked: Container[str] = (),
) -> Question:
    choices = [
        Choice(
            f"{layer.name}  ✓" if layer.name in ticked else layer.name,
            partial(chosen, layer),
            tag_texts.title_of(layer.tag),
            tr(LAYER_KINDS[layer.kind]),
            tag_texts.definition_of(layer.tag),
        )
        for layer in layers
    ]
    numbered, keys = _by_digit(choices)
    return menu(title, numbered, (150, 190, 190))._replace(keyed=keys)


def label_question(
    title: str,
    tags: TagSets,
    layer: LayerDefinition,
    options: Sequence[LayerOption],
    chosen: Callable[[str], object],
    others: Sequence[tuple[str, Choice]] = (),
) -> Question:
    """Asks for a label, by its number or its name. The `others` come first, each with its key if any."""
    by_name = with_guidelines(tag_question(title, tags, layer.name, chosen, new=True), layer)
    numbered, keys = _by_digit(
        [
            Choice(each.name, partial(chosen, each.name), each.title, each.percentage, each.guideline)
            for each in options
        ]
    )
    initials = {option.name[0] for option in options}
    others = [("" if key in initials else key, choice) for key, choice in others]
    listed = [*(_with_key(key, choice) if key else choice for key, choice in others), *numbered]

    def choices(typed: str) -> Sequence[Choice]:
        return by_name.choices(typed) if typed.strip() and by_name.choices else listed

    return by_name._replace(
        choices=choices,
        keyed=keys | {key: choice for key, choice in others if key},
        widths=(150, 210, 110),
        rows=OPTIONS + len(others),
        browse=by_name.browse if any(tags.groups(layer.name)) else None,
    )


def text_question(title: str, text: str, known: Sequence[str], chosen: Callable[[str], object]) -> Question:
    """Asks for a text. What is typed comes first, and then the known texts that hold it."""

    def choices(typed: str) -> list[Choice]:
        wanted = "" if typed == text else typed.strip().lower()
        texts = [typed.strip(), *(each for each in known if wanted in each.lower())]
        if not (text or typed.strip()) and known:
            del texts[0]
        elif text:
            texts.append("")
        return [Choice(each or tr("Leave it empty"), partial(chosen, each)) for each in dict.fromkeys(texts)]

    return Question(title, choices, text=text, widths=(380, 0, 0))
