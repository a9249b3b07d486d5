"""Says what a format cannot hold."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import attrgetter

from hualun.core.formats.catalog import FORMATS
from hualun.core.formats.corpora.conllu_rows import lost_descriptions
from hualun.core.formats.meetings.subtitles import has_times
from hualun.core.formats.text import brackets, tagged
from hualun.core.formats.tiers.tier_source import kept_values
from hualun.core.formats.tiers.tier_writing import has_span, holds_word_times
from hualun.core.i18n import mark, tr
from hualun.core.tags import LAYER_KINDS, LayerKind
from hualun.core.turns import Annotation, Dialog, Status, Token, Turn, Word, spell_out

_SENSES, _SPEAKERS, _TREES = mark("semantic classes"), mark("speakers"), mark("trees")
_NUMBERS, _NOTES, _TIMES = mark("sentence numbers"), mark("notes on turns"), mark("times of turns")
_WORD_TIMES, _RECORDINGS, _SPACING = mark("times of words"), mark("recordings"), mark("turns' spacing")
_IMPORTED, _TITLES = mark("turns' imported columns and comments"), mark("titles")
_KEPT_TIERS = mark("values of imported tiers that are in no layer")
_TIER_FORMATS = ("elan", "textgrid")

_HOLDS = {
    "tagged": {_SENSES, _SPEAKERS, _TITLES},
    "brackets": {_TREES, _TITLES},
    "penn": {_TREES},
    "bio": {_TREES},
    "srt": {_SPEAKERS, _TIMES, _SPACING},
    "vtt": {_SPEAKERS, _TIMES, _SPACING},
    "conllu": {_SENSES, _SPEAKERS, _TITLES, _NUMBERS, _NOTES, _TIMES, _WORD_TIMES, _SPACING},
    **{
        name: {_SENSES, _SPEAKERS, _TITLES, _NUMBERS, _NOTES, _SPACING, _KEPT_TIERS} for name in _TIER_FORMATS
    },
    "doccano": {_SPEAKERS, _TITLES, _NUMBERS, _NOTES, _TIMES, _SPACING},
    "spreadsheet": {_SENSES, _SPEAKERS, _TITLES, _NUMBERS, _NOTES, _TIMES, _SPACING},
}
"""JSON Lines hold everything, and a lexicon table is not meant to hold dialogs."""
LAYERS_HELD: dict[str, set[LayerKind]] = {
    **{name: set(LAYER_KINDS) for name in ("conllu", "spreadsheet", *_TIER_FORMATS)},
    "doccano": set(LAYER_KINDS) - {"word"},
}
"""The kinds of a project's own layers that each of those formats holds."""
_LAYER_VALUES: dict[LayerKind, str] = {
    "label": mark("labels on turns"),
    "text": mark("texts on turns"),
    "span": mark("spans"),
    "word": mark("texts on words"),
    "dialog": mark("fields of dialogs"),
    "speaker": mark("fields of speakers"),
}
_SUBTITLES = ("srt", "vtt")
_OWN_EXTRAS = {"conllu": ("=", "#"), "spreadsheet": ("{",), "doccano": ("{",)}
_OWN_NUMBERS: dict[str, Callable[[str], bool]] = {"tagged": tagged.is_line_id, "brackets": brackets.is_number}


def held_turns(format: str, turns: Sequence[Turn]) -> Sequence[Turn]:
    """The turns of a dialog that a format writes: a treebank needs trees, and subtitles some times."""
    if format in _SUBTITLES:
        return turns if has_times(turns) else []
    return [turn for turn in turns if turn.complete] if _TREES in _HOLDS.get(format, ()) else turns


def left_out(format: str, dialogs: Sequence[Dialog], suggestions: bool = False) -> dict[str, int]:
    """What is lost, with counts. With `suggestions`, unchecked tags are written."""
    if format not in _HOLDS:
        return {}
    every = [turn for dialog in dialogs for turn in dialog.turns]
    turns = [turn for dialog in dialogs for turn in held_turns(format, dialog.turns)]
    subtitles = format in _SUBTITLES
    words = [word for turn in turns for word in turn.words]
    # Few words have any of these, and one pass finds them.
    marked = [w for w in words if w.note or w.flagged or w.start_ms is not None or w.end_ms is not None]
    unchecked = list(map(attrgetter("status"), words)).count(Status.UNCHECKED)
    tiers = format in _TIER_FORMATS
    unmarked = suggestions and FORMATS[format].marks_unchecked != "words"
    own_number, own_extra = _OWN_NUMBERS.get(format, lambda _: False), _OWN_EXTRAS.get(format, ())
    counts: dict[str, Callable[[], int]] = {
        mark("turns without a complete tree"): lambda: 0 if subtitles else len(every) - len(turns),
        mark("turns without times"): lambda: len(every) - len(turns) if subtitles else 0,
        mark("confirmed words"): lambda: _having("confirmed", words) if subtitles else 0,
        mark("empty dialogs"): lambda: 0 if format == "tagged" else sum(not d.turns for d in dialogs),
        mark("confirmed words and their POS"): lambda: (
            sum(w.status > 0 for w in words) if format == "doccano" else 0
        ),
        mark("values of spans"): lambda: _span_values(turns) if format == "doccano" else 0,
        _TREES: lambda: _having("phrases", turns),
        _SENSES: lambda: _having("sem", words),
        _SPEAKERS: lambda: _having("speaker", turns),
        _TITLES: lambda: len(dialogs),
        mark("unchecked tags"): lambda: 0 if suggestions else unchecked,
        mark("marks that tell suggested tags from confirmed ones"): lambda: unchecked if unmarked else 0,
        _NUMBERS: lambda: sum(not own_number(turn.number) for turn in turns if turn.number),
        _NOTES: lambda: _having("note", turns),
        mark("notes on words"): lambda: _having("note", marked),
        mark("flags"): lambda: _having("flagged", turns) + _having("flagged", marked),
        _TIMES: lambda: sum(_timed(turn) and not (tiers and has_span(turn)) for turn in turns),
        _WORD_TIMES: lambda: 0 if tiers and holds_word_times(dialogs) else sum(map(_timed, marked)),
        _KEPT_TIERS: lambda: sum(map(kept_values, dialogs)),
        _RECORDINGS: lambda: 0 if format == "elan" and len(dialogs) == 1 else _having("recording", dialogs),
        _IMPORTED: lambda: sum(not turn.extra.startswith(own_extra) for turn in turns if turn.extra),
        mark("lemmas, features and glosses of respelled words"): lambda: (
            sum(map(lost_descriptions, turns)) if format == "conllu" else 0
        ),
        _SPACING: lambda: sum(map(_spaced, turns)),
        mark("records of who confirmed a word"): lambda: _having("stamp", words),
    }
    found = {what: lost for what, count in counts.items() if what not in _HOLDS[format] and (lost := count())}
    return found | _layer_values_left_out(format, dialogs, turns, suggestions)


def _layer_values_left_out(
    format: str, dialogs: Sequence[Dialog], turns: Sequence[Turn], suggestions: bool
) -> dict[str, int]:
    held, lost = LAYERS_HELD.get(format, set()), Counter[str]()
    for each in (each for turn in turns for each in turn.annotations if each.label or each.text):
        if (kind := _kind_of(each)) not in held:
            lost[_LAYER_VALUES[kind]] += 1
        elif not each.confirmed and not suggestions:
            lost[mark("unchecked values of layers")] += 1
    for field in (field for dialog in dialogs for field in dialog.fields):
        if (kind := "speaker" if field.speaker else "dialog") not in held:
            lost[_LAYER_VALUES[kind]] += 1
    return dict(lost)


def _span_values(turns: Sequence[Turn]) -> int:
    return sum(each.is_span and bool(each.text) for turn in turns for each in turn.annotations)


def _kind_of(annotation: Annotation) -> LayerKind:
    if annotation.end:
        return "span" if annotation.label else "word"
    return "label" if annotation.label else "text"


def _having(field: str, items: Iterable[object]) -> int:
    return sum(map(bool, map(attrgetter(field), items)))


def _timed(item: Turn | Word) -> bool:
    return item.start_ms is not None or item.end_ms is not None


def _spaced(turn: Turn) -> bool:
    """Whether its spaces are other than those that its words imply."""
    if " " not in turn.text or not any(word.status for word in turn.words):
        return False
    return turn.text != spell_out(map(Token, turn.forms)).text


def left_out_text(left_out: Mapping[str, int]) -> str:
    listed = tr(", ").join(f"{tr(what)} ({count:,})" for what, count in left_out.items())
    return tr("Left out: {things}.", things=listed) if listed else ""
