"""Makes dialogs of the rows of a table or of JSON, as the mapping of their columns says."""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import datetime, time
from itertools import pairwise
from typing import Any, NamedTuple

from hualun.core import layers
from hualun.core.editing.turn_edits import one_line
from hualun.core.errors import HualunError, InputError
from hualun.core.formats.document import Document, check_tags, raw_turn, turn_with_words
from hualun.core.formats.layer_columns import ColumnCell, add_column, guess_kind
from hualun.core.formats.tables import mapping, times, word_rows
from hualun.core.formats.tables.mapping import MappedRow, Records
from hualun.core.formats.tables.table_files import MergedText, TypedTime, cell_text
from hualun.core.formats.text import tagged
from hualun.core.formats.text.escapes import hide
from hualun.core.formats.text.text_lines import Line
from hualun.core.formats.text.tokens import TokenReader
from hualun.core.i18n import tr
from hualun.core.progress import tracked
from hualun.core.tags import LayerKind
from hualun.core.turns import Status, Turn


class _AddedTurn(NamedTuple):
    """A turn of the document, by its indices, with the rows that it was read from."""

    dialog: int
    turn: int
    rows: Sequence[MappedRow]


def read(tables: Sequence[Records], document: Document) -> None:
    """Adds the tables' turns. Columns of the same heading make one layer."""
    cells: dict[str, list[ColumnCell]] = {}
    kinds: dict[str, LayerKind] = {}
    readers = [_TableReader(records, document) for records in tables]
    for reader in readers:
        reader.add_turns()
        for heading in reader.columns.layers:
            found = reader.layer_cells(heading)
            cells.setdefault(heading, []).extend(found)
            if kind := reader.layer_kind(heading, found):
                kinds[heading] = kind
    for heading, found in cells.items():
        add_column(document, heading, found, kinds.get(heading))
    for reader in readers:
        reader.mark_unchecked_layers()
    mapping.remark_on_missing(document)


class _TableReader:
    """Reads one sheet, or one JSON file."""

    def __init__(self, records: Records, document: Document) -> None:
        self._records, self._document = records, document
        self.columns = mapping.map_columns(records, document)
        self._by_word = "word" in self.columns.roles
        self._added: list[_AddedTurn] = []
        asked = document.options.format or document.options.columns
        if self._by_word and not asked and not word_rows.is_running_text(records):
            problem = tr(
                "this seems to be a list of words, not speech. A lexicon is a table with the columns word"
                " and pos; for a corpus, name the format"
            )
            raise HualunError(problem)

    def add_turns(self) -> None:
        document, rows = self._document, [row for row in self._records.rows if row.cells]
        groups = (
            list(word_rows.grouped(self._records, self.columns)) if self._by_word else [[r] for r in rows]
        )
        units = self._time_units(rows)
        turns = self._word_turns(groups) if self._by_word else self._text_turns(rows)
        title, index, started = self._records.title, "", None
        for group, turn in zip(tracked(groups), turns, strict=True):
            with document.line():
                # An empty cell continues the dialog above it.
                title = self._text(group[0], "dialog") or title
                index = self._text(group[0], "dialog_index") or index
                if turn:
                    turn = self._with_cells(turn, group, units)
                    if started != (title, index):
                        started = title, index
                        document.start_dialog(one_line(title))
                    document.add_turn(turn, group[0].line)
                    self._added.append(_AddedTurn(*document.last_turn, group))

    def _text(self, row: MappedRow, role: str) -> str:
        return cell_text(self.columns.cell(row, role), row.line)

    def _word_turns(self, groups: Sequence[Sequence[MappedRow]]) -> Iterator[Turn | None]:
        reader = word_rows.WordReader(self.columns, self._document)
        for group in groups:
            turn = None
            with self._document.line():
                turn = reader.turn(group)
            yield turn
        if count := reader.with_several_tags:
            remark = tr("words that list several tags got the first, unchecked: {n:,}", n=count)
            self._document.remarks.append(remark)

    def _text_turns(self, rows: Sequence[MappedRow]) -> Iterator[Turn | None]:
        document, lines, bodies = self._document, [], []
        for row in rows:
            text = body = ""
            with document.line():
                if not isinstance(self.columns.cell(row, "text"), MergedText):
                    text, body = one_line(self._text(row, "text")), hide(self._text(row, "tagged"))
                if not text and not body:
                    document.remarks.append(tr("line {line} has no text, and was passed over", line=row.line))
            lines.append(Line(row.line, text))
            bodies.append(body)
        # Spans count the characters of the text as it stands, so nothing in it is then taken for a tag.
        if "tagged" not in self.columns.roles and not any(map(self._holds_spans, self.columns.layers)):
            yield from tagged.utterances(lines, document)
            return
        tokens = TokenReader(item for body in bodies for item in body.split())
        for row, line, body in zip(rows, lines, bodies, strict=True):
            turn = None
            if body or line.body:
                with document.line():
                    turn = self._tagged_turn(row, line.body, body, tokens) if body else raw_turn(line.body)
            yield turn

    def _holds_spans(self, heading: str) -> bool:
        skipped = self._document.options.layer_kinds.get(heading) == "skip"
        return not skipped and guess_kind(self._records.sample(heading)) == "span"

    def _tagged_turn(self, row: MappedRow, text: str, body: str, tokens: TokenReader) -> Turn:
        if not (turn := turn_with_words(text, map(tokens.__getitem__, body.split()))):
            raise InputError(tr("the tagged words do not spell the text; mend or empty that cell"), row.line)
        check_tags({tag for word in turn.words for tag in (word.pos, word.sem)}, row.line)
        if not (unchecked := set(re.findall(r"\d+", self._text(row, "unchecked_words")))):
            return turn
        words = (
            word._replace(status=Status.UNCHECKED) if word.confirmed and str(number) in unchecked else word
            for number, word in enumerate(turn.words, 1)
        )
        return turn._replace(words=tuple(words))

    def _time_units(self, rows: Sequence[MappedRow]) -> dict[str, int]:
        """The milliseconds in a bare number of each time column."""
        roles, cell = self.columns.roles, self.columns.cell
        headings = {role: roles[role] for role in ("start", "end", "duration") if role in roles}
        if any(isinstance(cell(row, role), TypedTime) for role in headings for row in rows):
            remark = tr("Excel took times such as 1:23 for hours; they were read as minutes and seconds")
            self._document.remarks.append(remark)
        named = [role for role, heading in headings.items() if times.names_milliseconds(heading)]
        if "start" in named or not headings:
            return dict.fromkeys(headings, 1)
        if "end" in roles:
            spans = [(cell(row, "start"), cell(row, "end")) for row in rows]
        elif "duration" in roles and not named:
            spans = [(0, cell(row, "duration")) for row in rows]
        else:
            spans = [(cell(above, "start"), cell(below, "start")) for above, below in pairwise(rows)]
        if times.look_like_milliseconds(spans, 20 if self._by_word else 200):
            self._document.remarks.append(tr("the times were read as milliseconds"))
            return dict.fromkeys(headings, 1)
        return {role: 1 if role in named else 1000 for role in headings}

    def _span(self, row: MappedRow, units: dict[str, int]) -> tuple[int | None, int | None]:
        found = {
            role: times.milliseconds(self.columns.cell(row, role), unit, row.line)
            for role, unit in units.items()
        }
        start, end, duration = found.get("start"), found.get("end"), found.get("duration")
        return start, start + duration if end is None and start is not None and duration is not None else end

    def _with_cells(self, turn: Turn, rows: Sequence[MappedRow], units: dict[str, int]) -> Turn:
        """The turn, with what the rest of its rows say of it."""
        spans = [self._span(row, units) for row in rows]
        if len(set(spans)) > 1 and len(spans) == len(turn.words) and spans[-1] != (None, None):
            words = (w._replace(start_ms=s, end_ms=e) for w, (s, e) in zip(turn.words, spans, strict=True))
            turn = turn._replace(words=tuple(words))
        kept = {
            heading: values[0] if len(values) == 1 else values
            for heading in self.columns.kept
            if (values := [row.cells[heading] for row in rows if heading in row.cells])
        }
        speaker = one_line(self._text(rows[0], "speaker"))
        return turn._replace(
            speaker=speaker,
            number=one_line(self._text(rows[0], "number")),
            note="; ".join(dict.fromkeys(filter(None, (self._text(row, "note") for row in rows)))),
            start_ms=spans[0][0],
            end_ms=next((end for _, end in reversed(spans) if end is not None), None),
            extra=mapping.as_text(json.dumps(kept, ensure_ascii=False, default=str)) if kept else "",
        )

    def layer_cells(self, heading: str) -> list[ColumnCell]:
        of_words = self._varies_within_turns(heading)
        cells = []
        for dialog, turn, rows in self._added:
            values = [_layer_value(row.cells.get(heading)) for row in rows]
            if filled := [value for value in values if value is not None]:
                cells.append(ColumnCell(dialog, turn, values if of_words else filled[0], rows[0].line))
        return cells

    def _varies_within_turns(self, heading: str) -> bool:
        """Whether a column of a table with a word a row describes the words, and not their turn."""
        chosen = self._document.options.layer_kinds.get(heading)
        if not self._by_word or all(len(added.rows) == 1 for added in self._added):
            return False
        if chosen:
            return chosen == "word"
        return any(
            str(row.cells[heading]) != str(added.rows[0].cells.get(heading))
            for added in self._added
            for row in added.rows
            if heading in row.cells
        )

    def layer_kind(self, heading: str, cells: Sequence[ColumnCell]) -> LayerKind | None:
        """What the file shows a column to be, beyond the looks of its values."""
        if kind := self._records.kinds.get(heading):
            return kind
        if self._varies_within_turns(heading):
            return "word"
        if not (owner := mapping.FIELD_HEADINGS.of(heading)):
            return None
        values: dict[tuple[int, str], str] = {}
        for cell in cells:
            turn = self._document.dialogs[cell.dialog].turns[cell.turn]
            speaker = turn.speaker if owner == "speaker" else "all"
            if not speaker or values.setdefault((cell.dialog, speaker), str(cell.value)) != str(cell.value):
                return None
        return "speaker" if owner == "speaker" else "dialog"

    def mark_unchecked_layers(self) -> None:
        dialogs = self._document.dialogs
        marked: dict[int, list[Turn]] = {}
        for dialog, index, rows in self._added if "unchecked_layers" in self.columns.roles else ():
            if names := str(self.columns.cell(rows[0], "unchecked_layers") or "").split():
                turns = marked[dialog] = marked.get(dialog) or list(dialogs[dialog].turns)
                annotations = (
                    each._replace(confirmed=each.layer not in names)
                    for each in turns[index].annotations
                    if each.label or each.text or each.layer not in names
                )
                turns[index] = layers.with_annotations(turns[index], annotations)
        for dialog, turns in marked.items():
            dialogs[dialog] = dialogs[dialog]._replace(turns=turns)


def _layer_value(cell: Any) -> Any:
    """Excel keeps a date as its midnight."""
    return cell.date() if isinstance(cell, datetime) and cell.time() == time() else cell
