"""Reads columns with a word a line and no header: taggers' output, older CoNLL, vertical text and BIO."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from hualun.core.errors import HualunError, InputError
from hualun.core.formats.document import Document, raw_turn, split_lines, top_lines
from hualun.core.formats.layer_columns import add_column
from hualun.core.formats.taggers.structure import Setting, Structure, TurnWriter
from hualun.core.formats.text.text_style import has_tag
from hualun.core.formats.text.tokens import NO_TAG, token
from hualun.core.formats.unchecked import uncheck_tags
from hualun.core.i18n import tr
from hualun.core.progress import tracked
from hualun.core.trees import is_punctuation
from hualun.core.turns import Turn, spell_out

_ELEMENT = re.compile(r"<(/?)([A-Za-z][\w:.-]*)((?:\s[^<>]*)?)/?>|<[?!].*>")
_ATTRIBUTE = re.compile(r"""([\w:]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s/]+))""")
_TAG = re.compile(r"[A-Za-z][\w$+:-]{0,24}|[.,:$#`'()]{1,2}|-[LR]RB-", re.ASCII)
_POSITION = re.compile(r"O|[BIMES](?:[-_].+)?")
_SENTENCE_ENDS = {"。", "！", "？", ".", "!", "?"}
_LONGEST_WORD = 12
_MOST = 0.9


class _Sentence(NamedTuple):
    setting: Setting
    lines: list[int]
    rows: list[list[str]]


class _Columns(NamedTuple):
    """The indices of the columns that are read."""

    word: int
    pos: int | None
    position: int | None
    """Of tags such as B-np, which say where a word or character stands in a longer unit."""
    width: int


def recognises(text: str) -> bool:
    top = text[:20_000]
    sentences = list(_sentences(top))
    rows = [row for sentence in sentences for row in sentence.rows]
    if len(rows) < 2 or not (columns := _columns(rows)):
        return False
    forms = [row[columns.word] for row in rows if len(row) > columns.word]
    if sum(len(form) <= _LONGEST_WORD or form.isascii() for form in forms) < _MOST * len(rows):
        return False
    if re.search(r"^<s[ >]", top, re.MULTILINE | re.IGNORECASE):
        return True
    marks = sum(map(is_punctuation, forms))
    parted = (len(sentences) > 1 or text[-4:].replace("\r", "").endswith("\n\n")) and len(rows) >= 2 * len(
        sentences
    )
    if columns.pos is None and columns.position is None:
        return columns.width == columns.word + 1 and parted and (columns.word > 0 or 20 * marks > len(rows))
    # A list of words with their tags is a lexicon. Running text has sentences.
    return parted or columns.position is not None or (columns.word > 0 and columns.width > 3) or marks > 0


def read(text: str, document: Document) -> None:
    sentences = list(_sentences(text))
    if not (columns := _columns(list(islice((row for each in sentences for row in each.rows), 5000)))):
        raise HualunError(tr("its lines do not have the same columns, with a word in the first or second"))
    if len(sentences) == 1:
        sentences = list(_cut_at_full_stops(sentences[0], columns.word))
    rows = [row for sentence in sentences for row in sentence.rows if len(row) == columns.width]
    characters = columns.pos is None and sum(len(row[columns.word]) == 1 for row in rows) >= _MOST * len(rows)
    positions = {row[columns.position][:1] for row in rows} if columns.position is not None else set()
    writer, spans = TurnWriter(document), []
    for setting, lines, rows in tracked(sentences):
        with document.line():
            for line, row in zip(lines, rows, strict=True):
                if len(row) != columns.width or not row[columns.word]:
                    raise InputError(
                        tr(
                            "this line has {n} columns, and the others {width}",
                            n=len(row),
                            width=columns.width,
                        ),
                        line,
                    )
            turn, ranges = _turn(rows, columns, characters and bool(positions), "O" in positions)
            if (place := writer.add(turn, setting, lines[0])) and ranges is not None:
                spans.append((*place, ranges, lines[0]))
    add_column(document, "entity" if characters else "chunk", spans, "span")
    if columns.pos is not None and "EOS" in top_lines(text):  # as MeCab and its kin end a sentence
        uncheck_tags(document)
    if unread := [str(at + 1) for at in range(columns.word, columns.width) if at not in columns[:3]]:
        document.remarks.append(tr("these columns were not read: {columns}", columns=", ".join(unread)))


def _sentences(text: str) -> Iterator[_Sentence]:
    structure, marked_up = Structure(), text[:1000].lstrip().startswith("<")
    by_element = marked_up and bool(re.search("</s>", text[:20_000], re.IGNORECASE))
    tabbed = "\t" in text[:20_000].strip()
    sentence = _Sentence(structure.setting, [], [])
    for number, line in enumerate(map(str.strip, split_lines(text)), 1):
        if marked_up and (element := _ELEMENT.fullmatch(line)):
            name, found = (element[2] or "").lower(), _ATTRIBUTE.findall(element[3] or "")
            attributes = {key.lower(): html.unescape("".join(values)) for key, *values in found}
            ends = structure.close(name) if element[1] else structure.open(name, attributes)
        elif not line or line == "EOS" or line.startswith("-DOCSTART-"):
            ends = not by_element
        else:
            ends, row = False, [cell.strip() for cell in line.split("\t")] if tabbed else line.split()
            if sentence.rows or not line.startswith("# "):
                sentence.lines.append(number)
                sentence.rows.append(list(map(html.unescape, row)) if marked_up and "&" in line else row)
        if ends:
            if sentence.rows:
                yield sentence
            sentence = _Sentence(structure.setting, [], [])
    if sentence.rows:
        yield sentence


def _columns(rows: Sequence[Sequence[str]]) -> _Columns | None:
    """Tells the columns by what is in them, if nearly all rows have as many."""
    width = sorted(map(len, rows))[len(rows) // 2] if rows else 0
    cells = list(zip(*(row for row in rows if len(row) == width), strict=True))
    if not cells or len(cells[0]) < min(_MOST * len(rows), len(rows) - 1):
        return None

    def mostly(pattern: re.Pattern[str], column: Sequence[str]) -> bool:
        return sum(bool(pattern.fullmatch(cell)) for cell in column) >= _MOST * len(column)

    word = int(width > 1 and cells[0][0] in ("0", "1") and mostly(re.compile(r"\d+"), cells[0]))
    if sum(" " in form or has_tag(form) for form in cells[word]) > (1 - _MOST) * len(rows):
        return None
    later = range(word + 1, width)
    position = next(
        (at for at in later if mostly(_POSITION, cells[at]) and any(c[:1] == "B" for c in cells[at])), None
    )
    tags = [
        at
        for at in later
        if at != position and mostly(_TAG, cells[at]) and _is_tag_set(cells[at], cells[word])
    ]
    if not any(map(str.isalpha, cells[word])):
        return None
    return _Columns(word, next(iter(tags), None), position, width)


def _is_tag_set(cells: Sequence[str], forms: Sequence[str]) -> bool:
    """Whether a column holds tags, rather than lemmas, readings or glosses, which vary as the words do."""
    copies = sum(cell.lower() == form.lower() for cell, form in zip(cells, forms, strict=True))
    return 2 * copies < len(cells) and len(set(cells)) <= 20 + len(set(forms)) / 4


def _cut_at_full_stops(whole: _Sentence, word: int) -> Iterator[_Sentence]:
    """The sentences of a file that marks none."""
    ends = [at for at, row in enumerate(whole.rows, 1) if not _SENTENCE_ENDS.isdisjoint(row[word : word + 1])]
    for start, end in pairwise(sorted({0, *ends, len(whole.rows)})):
        yield _Sentence(whole.setting, whole.lines[start:end], whole.rows[start:end])


def _turn(
    rows: Sequence[Sequence[str]], columns: _Columns, characters: bool, has_outside: bool
) -> tuple[Turn, list[list[object]] | None]:
    """A sentence, and the spans that its positions mark. Among characters with no O, they mark words."""
    forms = [row[columns.word] for row in rows]
    tags = ["" if columns.pos is None or row[columns.pos] == NO_TAG else row[columns.pos] for row in rows]
    turn = spell_out(map(token, forms, tags))
    if columns.position is None:
        return turn, None
    units = _units([row[columns.position] for row in rows])
    if characters and not has_outside:
        return spell_out(token("".join(forms[start:end]), label) for start, end, label in units), None
    starts, ends = [word.start for word in turn.words], [word.end for word in turn.words]
    if characters:
        turn, ends = raw_turn("".join(forms)), list(accumulate(map(len, forms)))
        starts = [0, *ends]
    return turn, [[starts[first], ends[after - 1], label or "span"] for first, after, label in units]


def _units(positions: Sequence[str]) -> list[tuple[int, int, str]]:
    """The first row, the row after the last, and the label of each unit."""
    units: list[tuple[int, int, str]] = []
    for at, position in enumerate(positions):
        if position.startswith(("I", "M", "E")) and units and units[-1][1:] == (at, position[2:]):
            units[-1] = (units[-1][0], at + 1, position[2:])
        elif position != "O":
            units.append((at, at + 1, position[2:]))
    return units
