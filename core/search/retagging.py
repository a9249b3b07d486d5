"""Works out what retagging some hits would change, before anything is changed."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.lexicon import Lexicon, Sense
from hualun.core.search.hits import Hit
from hualun.core.tags import Layer, Tag, check_tag_name


class Retag(NamedTuple):
    hit: Hit
    pos: str
    sem: str


class RetagPlan(NamedTuple):
    """What retagging some hits would change."""

    retags: list[Retag]
    """One for each target word. One that has these tags already is only confirmed."""
    changes: list[tuple[Sense, Sense, int]]
    """From which sense to which, and how many words; the most frequent first."""
    new_senses: list[Sense]
    new_tags: list[Tag]
    passed_over: int
    """Hits with no target, and untagged words that would get a class but no POS."""


def plan(hits: Iterable[Hit], lexicon: Lexicon, pos: str | None = None, sem: str | None = None) -> RetagPlan:
    """Plans the retagging. None keeps each word's own tag. An empty `sem` takes the class away."""
    if pos == "" or pos is sem is None:
        raise HualunError(tr("Choose a POS, a semantic class or both."))
    named: dict[Layer, str | None] = {"pos": pos, "sem": sem}
    new_tags = [
        Tag(layer, name) for layer, name in named.items() if name and not lexicon.tags.find(layer, name)
    ]
    for tag in new_tags:
        check_tag_name(tag.name)
    retags, passed_over = {}, 0
    for hit in hits:
        if hit.targeted and (pos or hit.pos):
            retags[hit.turn, hit.word_start] = Retag(hit, pos or hit.pos, hit.sem if sem is None else sem)
        else:
            passed_over += 1
    counts = Counter((hit.form, hit.pos, hit.sem, *new) for hit, *new in retags.values())
    changes = [
        (Sense(form, old_pos, old_sem), Sense(form, new_pos, new_sem), count)
        for (form, old_pos, old_sem, new_pos, new_sem), count in counts.most_common()
        if (old_pos, old_sem) != (new_pos, new_sem)
    ]
    senses = dict.fromkeys(Sense(form, new_pos, new_sem) for form, _, _, new_pos, new_sem in counts)
    new_senses = [
        sense
        for sense in senses
        if not (known := lexicon.find(sense.form, sense.pos, sense.sem)) or known.unchecked
    ]
    return RetagPlan(list(retags.values()), changes, new_senses, new_tags if retags else [], passed_over)
