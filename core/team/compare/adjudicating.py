"""Gathers what all annotators agree on, as the start of an adjudication project."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from hualun.core import layers
from hualun.core.editing import turn_edits
from hualun.core.formats.files import with_recording_from
from hualun.core.lexicon import Sense
from hualun.core.progress import tracked
from hualun.core.tags import DEFINITIONS, Tag, TagSets
from hualun.core.team.compare.collation import Collation
from hualun.core.team.compare.comparing import Comparison
from hualun.core.team.compare.layers import Definitions, field_opinions, opinions
from hualun.core.team.compare.settling import ProjectTurns
from hualun.core.team.compare.transcripts import Transcript, tagged_words, tags_agree
from hualun.core.team.differences import Passage
from hualun.core.team.sides import DialogRecord, Side, with_layer_ids
from hualun.core.turns import Status, Turn

Entry = TypeVar("Entry", Tag, Sense)


def agreed(comparison: Comparison, new_id: Callable[[], int], folder: Path) -> Side:
    """The dialogs that were compared, with what at least two have confirmed and nobody disputes.

    Links to recordings start from `folder`.
    """
    side, lexicons = Side(), [comparison.files[file].lexicon for file in comparison.order]
    all_tags = _tags_of([lexicon.tags for lexicon in lexicons])
    tags = _gather(all_tags, lambda tag: (tag.layer, tag.name), side.tags, new_id)
    side.tags = with_layer_ids(side.tags)
    listed = (sense for lexicon in lexicons for sense in lexicon.by_id.values() if not sense.unchecked)
    senses = _gather(listed, lambda sense: sense.key, side.senses, new_id)
    for key, sense in side.senses.items():
        side.senses[key] = sense._replace(
            pos=tags.get(("pos", sense.pos), ""), sem=tags.get(("sem", sense.sem), "")
        )
    for copies, passages in tracked(comparison.aligned.items()):
        if len(copies.dialogs) < 2:
            continue
        source = Path(comparison.files[copies.reference_file].path)
        dialog, order = with_recording_from(copies.reference, source.parent, folder), []
        for turn in (turn for passage in passages for turn in _agreed_turns(passage, comparison)):
            annotations = (
                a._replace(layer=tags[DEFINITIONS, a.layer], label=a.label and tags[a.layer, a.label])
                for a in turn.annotations
            )
            turn = layers.with_annotations(turn, annotations)
            words = tuple(
                word._replace(pos=senses[form, word.pos, word.sem], sem="") if word.confirmed else word
                for form, word in zip(turn.forms, turn.words, strict=True)
            )
            phrases = tuple(phrase._replace(label=tags["phrase", phrase.label]) for phrase in turn.phrases)
            key = turn.id if turn.id not in side.turns else new_id()
            side.turns[key] = turn._replace(words=words, phrases=phrases, id=key, dialog=dialog.id)
            order.append(key)
        undisputed = (set(each.values()) for each in field_opinions(copies.dialogs, comparison.layers))
        fields = [field for same in undisputed if len(same) == 1 for field in same]
        side.dialogs[dialog.id] = DialogRecord(
            dialog.title,
            dialog.recording,
            dialog.extra,
            dialog.digest,
            tuple(order),
            tuple(sorted(field._replace(layer=tags[DEFINITIONS, field.layer]) for field in fields)),
        )
    return side


def _tags_of(tag_sets: Sequence[TagSets]) -> Iterator[Tag]:
    """All the files' tags. Of layers with one name and different kinds, the first file's is kept."""
    kinds: dict[str, str] = {}
    for tags in tag_sets:
        others = {
            name for name, each in tags.layers.items() if kinds.setdefault(name, each.kind) != each.kind
        }
        yield from (tag for tag in tags.by_id.values() if tag.layer not in others)


def _gather(
    entries: Iterable[Entry],
    name_of: Callable[[Entry], Hashable],
    into: dict[int, Entry],
    new_id: Callable[[], int],
) -> dict[Hashable, str]:
    """Keeps the first entry of each name, and gives their ids by name."""
    ids: dict[Hashable, str] = {}
    for entry in entries:
        if (name := name_of(entry)) not in ids:
            key = new_id() if entry.id in into else entry.id
            into[key], ids[name] = entry._replace(id=key), str(key)
    return ids


def _agreed_turns(passage: Passage, comparison: Comparison) -> list[Turn]:
    """A turn that some annotators lack is kept, so that no text goes before somebody has decided."""
    collation = Collation({file: passage[file] for file in comparison.order if file in passage})
    return _with_agreed_values(_agreed_words_and_trees(collation), collation, comparison.layers)


def _with_agreed_values(turns: list[Turn], collation: Collation, definitions: Definitions) -> list[Turn]:
    """A turn counts as checked for a span layer only if none of the passage's spans there is disputed."""
    found = opinions(collation, definitions)
    disputed = {each.slot.layer for each in found if not each.agreed}
    for each in found:
        values, target = next(iter(each.values.values())), ProjectTurns(turns, collation)
        is_mark = any(not value.label and not value.text for value in values)
        if each.agreed and target.holds(each.slot.span) and not (is_mark and each.slot.layer in disputed):
            turns = target.with_values(each.slot, values)
    return turns


def _agreed_words_and_trees(collation: Collation) -> list[Turn]:
    transcripts, base = collation.transcripts, _provisional_transcript(collation)
    target, words = ProjectTurns(list(map(_unannotated, base.turns)), collation), {}
    for span, single in collation.word_clusters():
        cut = [each.words[span] for each in transcripts.values() if span in each.words]
        if single and len(cut) > 1 and (len(base.turns) == 1 or target.has_word(span, base)):
            if len(given := tagged_words(transcripts, span)) > 1 and tags_agree(given):
                words[span] = max(given.values(), key=lambda word: bool(word.pos) + bool(word.sem))
            else:
                words[span] = turn_edits.untagged(cut[0])
    turns, trees = target.with_words(words, base), collation.trees()
    if len(trees) > 1 and len(set(map(tuple, trees.values()))) == 1:
        target, source = (
            ProjectTurns(turns, collation),
            base if base.complete else transcripts[next(iter(trees))],
        )
        if target.trees_of(source):
            return target.with_trees(source)
    return turns


def _provisional_transcript(collation: Collation) -> Transcript:
    """The one that stands until the disputes are settled: the commonest, or else the fullest."""
    transcripts, texts = collation.transcripts, collation.texts
    breaks = {file: tuple(collation.turn_breaks(each)) for file, each in transcripts.items()}
    speakers = {file: tuple(turn.speaker for turn in each.turns) for file, each in transcripts.items()}
    votes = Counter[Hashable]([*texts.values(), *breaks.values(), *speakers.values()])

    def standing(file: int) -> tuple[object, ...]:
        support = votes[texts[file]], votes[breaks[file]], all(speakers[file]), votes[speakers[file]]
        return support, len(texts[file]), len(breaks[file]), texts[file], breaks[file], speakers[file]

    return transcripts[max(transcripts, key=standing)]


def _unannotated(turn: Turn) -> Turn:
    words = (word._replace(pos="", sem="", status=Status.SUGGESTED, stamp=None) for word in turn.words)
    return turn_edits.with_tree(turn, ())._replace(words=tuple(words), annotations=())
