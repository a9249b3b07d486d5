"""Reads turns from a table that has a word a row, or from lists of words and tags in JSON."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from hualun.core.editing.turn_edits import one_line
from hualun.core.errors import InputError
from hualun.core.formats.document import Document, turn_with_words
from hualun.core.formats.tables.mapping import ColumnMap, MappedRow, Records, guess_roles
from hualun.core.formats.tables.table_files import cell_text
from hualun.core.formats.tables.tag_cells import tags_in_cell
from hualun.core.formats.text.tokens import token
from hualun.core.i18n import tr
from hualun.core.turns import Token, Turn, spell_out

_NO = ("", "0", "false", "no", "n", "_", "否")
_SENTENCE_END = re.compile(r"[。！？!?.…]+")


def is_running_text(records: Records) -> bool:
    """Whether the rows are the words of a corpus, in order, rather than the entries of a lexicon."""
    roles = guess_roles(records, records.headings, {})
    if "word" not in roles:
        return False
    if any(isinstance(cell, list) for cell in records.sample(roles["word"])):
        return True
    if "last_word" in roles or "start" in roles or roles["word"].lower() == "token":
        return True
    if any(_groups_words(records, roles[role]) for role in ("number", "text", "speaker") if role in roles):
        return True
    # No lexicon lists the same full stop three times.
    marks = Counter(word for word in map(str, records.sample(roles["word"])) if word in "，。？！,.?!")
    return max(marks.values(), default=0) > 2


def _groups_words(records: Records, heading: str) -> bool:
    """Whether a value stands for a run of rows, by being repeated or by heading empty cells."""
    cells = [row.cells.get(heading) for row in records.rows[:200] if row.cells]
    same = sum(below in (above, None) for above, below in pairwise(cells))
    return any(cell is not None for cell in cells[:2]) and 2 * same >= len(cells)


def grouped(records: Records, columns: ColumnMap) -> Iterator[list[MappedRow]]:
    """The rows of each turn. It ends at a marked word, a new number or speaker, or else an empty row."""
    keys = [role for role in ("dialog", "dialog_index", "speaker", "number", "text") if role in columns.roles]
    if "number" in keys and not _groups_words(records, columns.roles["number"]):
        keys.remove("number")  # it counts the words
    marked = "last_word" in columns.roles or "number" in keys or "text" in keys
    rows = [row for row in records.rows if row.cells or not marked]
    gaps = any(not above.cells and below.cells for above, below in pairwise(rows[1:]))
    by_mark = not (gaps or marked or "speaker" in keys)
    group: list[MappedRow] = []
    above: dict[str, Any] = {}
    for row in rows:
        own = {key: cell for key in keys if (cell := columns.cell(row, key)) is not None}
        if group and (not row.cells or not own.items() <= above.items()):
            yield group
            group = []
        above |= own
        if row.cells:
            group.append(row)
            word = columns.cell(row, "word")
            last = str(columns.cell(row, "last_word") or "").lower() not in _NO
            if last or isinstance(word, list) or (by_mark and _SENTENCE_END.fullmatch(str(word))):
                yield group
                group = []
    if group:
        yield group


class WordReader:
    """Makes a turn of its words' rows."""

    def __init__(self, columns: ColumnMap, document: Document) -> None:
        self._columns, self._known = columns, document.known_pos
        self.with_several_tags = 0

    def turn(self, rows: Sequence[MappedRow]) -> Turn:
        tokens = [self._token(cells, row.line) for row in rows for cells in self._words(row)]
        if not (text := one_line(cell_text(self._columns.cell(rows[0], "text"), rows[0].line))):
            return spell_out(tokens)
        if not (turn := turn_with_words(text, tokens)):
            raise InputError(tr("the words do not spell the text"), rows[0].line)
        return turn

    def _words(self, row: MappedRow) -> list[Mapping[str, Any]]:
        cells = {
            role: cell
            for role in ("word", "pos", "sem")
            if (cell := self._columns.cell(row, role)) is not None
        }
        if not isinstance(forms := cells.get("word"), list):
            return [cells]
        if any(not isinstance(cell, list) or len(cell) != len(forms) for cell in cells.values()):
            raise InputError(tr("the lists of words and tags differ in length"), row.line)
        return [dict(zip(cells, values, strict=True)) for values in zip(*cells.values(), strict=True)]

    def _token(self, cells: Mapping[str, Any], line: int) -> Token:
        if not (form := one_line(cell_text(cells.get("word"), line))):
            raise InputError(tr("this row needs one word in its word column"), line)
        pos, sem = (
            tags_in_cell(cell_text(cells.get(role), line), self._known, line) for role in ("pos", "sem")
        )
        several = len(pos) > 1 or len(sem) > 1
        self.with_several_tags += several
        return token(form, "".join(pos[:1]), "".join(sem[:1]), unchecked=several)
