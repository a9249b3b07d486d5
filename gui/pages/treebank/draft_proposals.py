"""Keeps with the project which of a draft's brackets the parser proposed, and which the user removed."""

from hualun.core.suggest.parsing import Proposal
from hualun.core.turns import Turn
from hualun.db import Project

_SETTING = "draft proposals"


def save(project: Project, turn: Turn, proposal: Proposal | None) -> None:
    """Notes the proposal that the turn's stored tree stands for, or that there is none."""
    drafts = dict(project.settings.get(_SETTING, {}))
    before = drafts.pop(str(turn.id), None)
    if proposal and turn.phrases:
        drafts[str(turn.id)] = {
            "tree": _outline(project, turn),
            "chances": [proposal.chances.get((phrase.start, phrase.end)) for phrase in turn.phrases],
            "removed": [_characters(turn, *span) for span in sorted(proposal.removed)],
        }
    if drafts.get(str(turn.id)) != before:
        project.settings.set(_SETTING, drafts)


def load(project: Project, turn: Turn) -> Proposal | None:
    """The proposal that was noted for this very tree."""
    draft = project.settings.get(_SETTING, {}).get(str(turn.id))
    if not draft or draft["tree"] != _outline(project, turn):
        return None
    pairs = zip(turn.phrases, draft["chances"], strict=True)
    chances = {(phrase.start, phrase.end): chance for phrase, chance in pairs if chance is not None}
    starts = {word.start: index for index, word in enumerate(turn.words)}
    ends = {word.end: index for index, word in enumerate(turn.words, 1)}
    removed = (
        (starts[start], ends[end]) for start, end in draft["removed"] if start in starts and end in ends
    )
    return Proposal(turn.phrases, chances, frozenset(removed))


def _outline(project: Project, turn: Turn) -> list[list[int]]:
    """The tree by characters and label ids, which cutting words anew and renaming labels leave alone."""
    return [[*_characters(turn, p.start, p.end), project.tags.id("phrase", p.label)] for p in turn.phrases]


def _characters(turn: Turn, start: int, end: int) -> list[int]:
    return [turn.words[start].start, turn.words[end - 1].end]
