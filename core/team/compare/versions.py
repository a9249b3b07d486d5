"""Puts each annotator's side of a disagreement into words.

A disagreement's key is made from these words and stored, so they are translated only afterwards.
"""

from hualun.core.i18n import mark, tr
from hualun.core.team.compare.collation import Collation, Dispute
from hualun.core.team.compare.layers import LayerVersions
from hualun.core.team.differences import Version, annotations_text, authors, turns_text, words_text
from hualun.core.turns import Turn

UNCONFIRMED = mark("(not confirmed)")
_ABSENT, _NOTHING = mark("(not in this file)"), mark("(nothing here)")


def version_of(collation: Collation, dispute: Dispute, file: int, name: str) -> Version:
    """What this file has in the dispute. `name` stands for its author where no confirmation names one."""
    offered = file in dispute.files
    if not (transcript := collation.transcripts.get(file)):
        return Version(name, _NOTHING if offered else _ABSENT, offered=offered)
    if dispute.kind in ("turns", "speaker"):
        lines = (_line(turn) if dispute.kind == "turns" else turn.speaker for turn in transcript.turns)
        return Version(name, " | ".join(lines) or _NOTHING, tuple(transcript.turns))
    words = transcript.word_range(dispute.span)
    first = transcript.turn_index(words.start)
    last = max(first, transcript.turn_index(words.stop - 1))
    turns, spans = tuple(transcript.turns[first : last + 1]), []
    for turn, before in zip(turns, transcript.first_words[first:], strict=False):
        spans.append((max(words.start - before, 0), min(words.stop - before, len(turn.words))))
    if dispute.kind == "brackets":
        stamps = [turn.tree_stamp for turn in turns]
        text = " | ".join(turns_text("brackets", [turn], None) for turn in turns)
    else:
        stamps = [transcript.all_words[index].stamp for index in words]
        text = " | ".join(map(words_text, turns, spans)) or _NOTHING
    return Version(
        authors(stamps) or name, text if offered else UNCONFIRMED, turns, spans[0], offered=offered
    )


def layer_version_of(
    collation: Collation, dispute: Dispute, found: LayerVersions, file: int, name: str
) -> Version:
    version = version_of(collation, dispute, file, name)
    if not version.offered:
        return version
    values = found.values[file]
    text = annotations_text(Turn(collation.letters, annotations=values)) or _NOTHING
    return version._replace(who=authors(each.stamp for each in values) or name, text=text)


def _line(turn: Turn) -> str:
    return f"{turn.speaker}: {turn.text}" if turn.speaker else turn.text


def translated(version: Version) -> Version:
    placeholder = version.text in (_ABSENT, UNCONFIRMED, _NOTHING)
    return version._replace(text=tr(version.text)) if placeholder else version
