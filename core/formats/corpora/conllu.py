"""Reads CoNLL-U, keeping all that it needs to go out as it came in.

A turn's extra holds its comments, after a line with its text's checksum. A word's extra holds its row
and any range or empty node beside it, each after the number of its sentence.

The conllu library drops free and repeated comments and gives no line numbers, so lines are kept as text.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from hualun.core.errors import InputError
from hualun.core.formats.corpora import conllu_comments, conllu_trees
from hualun.core.formats.corpora.conllu_comments import Sentence
from hualun.core.formats.corpora.conllu_layers import LayerReader
from hualun.core.formats.corpora.conllu_rows import FORM, ID, MISC, UPOS, XPOS, ConlluRow, misc_of
from hualun.core.formats.document import Document, check_length, split_lines, turn_with_words
from hualun.core.formats.text.tokens import token
from hualun.core.i18n import tr
from hualun.core.progress import stage, tracked
from hualun.core.turns import Dialog, Status, Token, Turn, Word, joint

NumberedLine = tuple[int, str]

_ROW = re.compile(r"^ *1(?:-\d+)?(?:\t[^\t\n]*){9}", re.MULTILINE)
_OTHER_ID = re.compile(r"\d{1,6}[-.]\d{1,6}")


class ConlluSource(NamedTuple):
    """How a dialog stood in its file. It is kept in the dialog's extra."""

    column: str = "xpos"
    untitled: bool = False
    irregular: bool = False
    """Whether the file broke UD's rules across sentences, as by repeating an id."""
    copied_deps: bool = False
    """Whether its DEPS only repeated its basic trees."""
    comment_keys: Sequence[str] = ()
    misc_keys: Sequence[str] = ()
    """Both are the keys that became layers."""
    declared: Sequence[str] = ()

    @staticmethod
    def of(dialog: Dialog) -> "ConlluSource | None":
        head, _, details = dialog.extra.partition("\n")
        if not head.startswith("conllu"):
            return None
        source = ConlluSource("upos" if "upos" in head else "xpos", head.endswith("untitled"))
        with suppress(ValueError, TypeError):
            source = source._replace(**json.loads(details))
        return source

    @property
    def extra(self) -> str:
        head = f"conllu {self.column}" + (" untitled" if self.untitled else "")
        details = {name: value for name in self._fields[2:] if (value := getattr(self, name))}
        return f"{head}\n{json.dumps(details, ensure_ascii=False)}" if details else head


class _Block(NamedTuple):
    """A sentence's lines, and the values of its comments."""

    lines: list[NumberedLine]
    about: Mapping[str, str]


def recognises(text: str) -> bool:
    return bool(_ROW.search(text[:20_000].replace("\r", "\n")))


def read(text: str, document: Document) -> None:
    blocks = [
        _Block(lines, dict(conllu_comments.parse(line) for _, line in reversed(lines) if line[0] == "#"))
        for lines in _sentences(text)
    ]
    miscs = {line.rpartition("\t")[2] for line in _row_lines(blocks)}
    layers = LayerReader(document, (block.about for block in blocks), miscs)
    source = ConlluSource(
        irregular=conllu_comments.mend_file([_outline(block.lines) for block in blocks]),
        copied_deps=conllu_trees.deps_are_copies(line.split("\t") for line in _row_lines(blocks)),
        comment_keys=layers.comment_keys,
        misc_keys=layers.misc_keys,
        declared=list(layers.declared),
    )
    starts = [at for at, block in enumerate(blocks) if not at or "newdoc" in block.about]
    for start, end in pairwise([*starts, len(blocks)]):
        with stage(start / len(blocks), end / len(blocks)):
            _read_dialog(blocks[start:end], document, source, layers)
    layers.cells.finish()


def _row_lines(blocks: Sequence[_Block]) -> Iterator[str]:
    return (line for block in blocks for _, line in block.lines if line[0] != "#")


def _outline(lines: Sequence[NumberedLine]) -> Sentence:
    """As much of a sentence as the rules across sentences bear on: its comments and its last rows."""
    rows = (line.split("\t") for _, line in lines[-5:] if line[0] != "#")
    return Sentence([line for _, line in lines if line[0] == "#"], [row for row in rows if len(row) == 10])


def _sentences(text: str) -> Iterator[list[NumberedLine]]:
    """Each sentence's lines. One ends where the next starts, so a missing or stray blank line is harmless."""
    sentence: list[NumberedLine] = []
    has_rows = False
    for number, line in enumerate(split_lines(text), 1):
        if not line or line.isspace():
            continue
        comment = (line := line.lstrip()).startswith("#")
        if has_rows and (comment or (line[0] in "01" and _starts_anew(line, sentence[-1][1]))):
            yield sentence
            sentence, has_rows = [], False
        sentence.append((number, line))
        has_rows = not comment
    if sentence:
        yield sentence


def _starts_anew(line: str, before: str) -> bool:
    return line.startswith(("1\t", "1 ", "1-", "0.1")) and not before.startswith(("1-", "0."))


def _read_dialog(
    blocks: Sequence[_Block], document: Document, source: ConlluSource, layers: LayerReader
) -> None:
    rows = [line.split("\t") for line in _row_lines(blocks[:500])]
    universal, specific = (sum(row[at] != "_" for row in rows if len(row) > XPOS) for at in (UPOS, XPOS))
    column = document.options.pos_column or ("xpos" if specific * 2 >= universal else "upos")
    title = blocks[0].about.get("newdoc", "")
    document.start_dialog(title, extra=source._replace(column=column, untitled=not title).extra)
    for key, block in enumerate(tracked(blocks)):
        with document.line():
            turn, rows = _turn(block, key, XPOS if column == "xpos" else UPOS)
            document.add_turn(turn, line := block.lines[0][0])
            layers.add(block.about, rows, line)


def _turn(block: _Block, key: int, column: int) -> tuple[Turn, list[ConlluRow]]:
    """A sentence's turn, and the rows of its words."""
    sentence, about = block
    comments = [line for _, line in sentence if line[0] == "#"]
    rows: list[ConlluRow] = []
    tokens: list[Token] = []
    extras: list[str] = []
    waiting = ""
    for number, line in sentence[len(comments) :]:
        if len(row := (line := line.rstrip()).split("\t")) != 10:
            if len(row := line.split()) != 10:
                raise InputError(tr("a word's line needs 10 columns with tabs between"), number)
            line = "\t".join(row)
        extra = f"{key}\t{line}"
        if row[ID] == str(len(rows) + 1):
            if not (found := _token(row[FORM], row[column], row[MISC])):
                raise InputError(tr("this word has no form, or a space in a tag"), number)
            tokens.append(found)
            rows.append(row)
            extras.append(waiting + extra)
            waiting = ""
        elif not _OTHER_ID.fullmatch(row[ID]):
            raise InputError(tr("this word should have the id {id}", id=len(rows) + 1), number)
        elif "." in row[ID] and rows and not waiting:
            extras[-1] += f"\n{extra}"
        else:
            waiting += f"{extra}\n"
    if waiting or not rows:
        raise InputError(tr("words should follow this line"), sentence[-1][0])
    check_length(len(rows), sentence[0][0])
    turn = turn_with_words(about.get("text", ""), tokens) or turn_with_words(_spelled(rows), tokens)
    assert turn
    words = tuple(
        Word(word.start, word.end, word.pos, word.sem, word.status, start_ms=start, end_ms=end, extra=extra)
        for word, (start, end), extra in zip(turn.words, map(word_times, rows), extras, strict=True)
    )
    return Turn(
        turn.text,
        words,
        about.get("speaker", ""),
        number=about.get("sent_id", ""),
        note=about.get("note", ""),
        start_ms=milliseconds(about.get("start_ms")),
        end_ms=milliseconds(about.get("end_ms")),
        extra="\n".join([checksum(turn), *comments]),
    ), rows


@lru_cache(maxsize=1 << 17)
def _token(form: str, pos: str, misc: str) -> Token | None:
    about = misc_of(misc)
    pos = about.get("OwnPos", pos)
    pos, sem = "" if pos == "_" else pos, about.get("Sem", "")
    if not form.strip() or any(character.isspace() for character in pos + sem):
        return None
    if about.get("Segmented") == "No" and not pos and not sem:
        return Token(form, status=Status.SUGGESTED)
    return token(form, pos, sem, unchecked=about.get("Unchecked") == "Yes")


def word_times(row: ConlluRow) -> tuple[int | None, int | None]:
    if "Align" not in row[MISC]:
        return None, None
    misc = misc_of(row[MISC])
    return milliseconds(misc.get("AlignBegin")), milliseconds(misc.get("AlignEnd"))


def milliseconds(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) < 16 else None


def _spelled(rows: Sequence[ConlluRow]) -> str:
    """The text of a sentence that has none, or whose words are not spelled as in it."""
    marked = any("SpaceAfter=No" in row[MISC] for row in rows)
    pieces = []
    for row, following in pairwise(rows):
        gap = ("" if "SpaceAfter=No" in row[MISC] else " ") if marked else joint(row[FORM], following[FORM])
        pieces += [row[FORM], gap]
    return "".join([*pieces, rows[-1][FORM]]).strip()


def checksum(turn: Turn) -> str:
    return f"={crc32(turn.text.encode())}"
