"""CoNLL-U, which goes out as it came in but for what was edited.

A turn's extra holds its comments, after a line with its text's checksum. A word's extra holds its row
and any range or empty node beside it, each after the number of its sentence.

The conllu library drops free and repeated comments and gives no line numbers, so lines are kept as text.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, pairwise
from zlib import crc32

from conllu.parser import parse_pair_value

from hualun.core.errors import InputError
from hualun.core.formats.corpora import conllu_rows
from hualun.core.formats.corpora.conllu_rows import FORM, ID, MISC, UPOS, XPOS, ConlluRow, misc_of, with_misc
from hualun.core.formats.document import (
    DECIDED,
    Document,
    ExportContents,
    check_length,
    exported_words,
    split_lines,
    turn_with_words,
)
from hualun.core.formats.text.tokens import token
from hualun.core.i18n import tr
from hualun.core.progress import stage, tracked
from hualun.core.turns import Dialog, Status, Token, Turn, Word, joint

NumberedLine = tuple[int, str]

_ROW = re.compile(r"^ *1(?:-\d+)?(?:\t[^\t\n]*){9}", re.MULTILINE)
_OTHER_ID = re.compile(r"\d{1,6}[-.]\d{1,6}")
_STATUS_OR_TIME_KEY = re.compile("Segmented=|Unchecked=|Align")
_ALIASES = {"speaker_id": "speaker", "newdoc id": "newdoc", "newdoc_id": "newdoc"}


def recognises(text: str) -> bool:
    return bool(_ROW.search(text[:20_000].replace("\r", "\n")))


def read(text: str, document: Document) -> None:
    documents: list[list[list[NumberedLine]]] = []
    for sentence in _sentences(text):
        if not documents or any("newdoc" in line and _comment(line)[0] == "newdoc" for _, line in sentence):
            documents.append([])
        documents[-1].append(sentence)
    for index, sentences in enumerate(documents):
        with stage(index / len(documents), (index + 1) / len(documents)):
            _read_dialog(sentences, document)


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


def _read_dialog(sentences: Sequence[list[NumberedLine]], document: Document) -> None:
    rows = [line.split("\t") for sentence in sentences[:500] for _, line in sentence if line[0] != "#"]
    universal, specific = (sum(row[at] != "_" for row in rows if len(row) > XPOS) for at in (UPOS, XPOS))
    column = document.options.pos_column or ("xpos" if specific * 2 >= universal else "upos")
    title = dict(_comment(line) for _, line in sentences[0] if line[0] == "#").get("newdoc")
    document.start_dialog(title or "", extra=f"conllu {column}" + ("" if title else " untitled"))
    for key, sentence in enumerate(tracked(sentences)):
        with document.line():
            document.add_turn(_turn(sentence, key, XPOS if column == "xpos" else UPOS), sentence[0][0])


def _comment(line: str) -> tuple[str, str]:
    key, value = parse_pair_value(line[1:])
    key = " ".join(key.split())
    return _ALIASES.get(key, key), value or ""


def _turn(sentence: Sequence[NumberedLine], key: int, column: int) -> Turn:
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
    about = dict(map(_comment, reversed(comments)))
    turn = turn_with_words(about.get("text", ""), tokens) or turn_with_words(_spelled(rows), tokens)
    assert turn
    words = tuple(
        Word(word.start, word.end, word.pos, word.sem, word.status, start_ms=start, end_ms=end, extra=extra)
        for word, (start, end), extra in zip(turn.words, map(_times, rows), extras, strict=True)
    )
    return Turn(
        turn.text,
        words,
        about.get("speaker", ""),
        number=about.get("sent_id", ""),
        note=about.get("note", ""),
        start_ms=_number(about.get("start_ms")),
        end_ms=_number(about.get("end_ms")),
        extra="\n".join([_checksum(turn), *comments]),
    )


@lru_cache(maxsize=1 << 17)
def _token(form: str, pos: str, misc: str) -> Token | None:
    about = misc_of(misc)
    pos, sem = "" if pos == "_" else pos, about.get("Sem", "")
    if not form.strip() or any(character.isspace() for character in pos + sem):
        return None
    if about.get("Segmented") == "No" and not pos and not sem:
        return Token(form, status=Status.SUGGESTED)
    return token(form, pos, sem, unchecked=about.get("Unchecked") == "Yes")


def _times(row: ConlluRow) -> tuple[int | None, int | None]:
    if "Align" not in row[MISC]:
        return None, None
    misc = misc_of(row[MISC])
    return _number(misc.get("AlignBegin")), _number(misc.get("AlignEnd"))


def _number(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) < 16 else None


def _spelled(rows: Sequence[ConlluRow]) -> str:
    """The text of a sentence that has none, or whose words are not spelled as in it."""
    marked = any("SpaceAfter=No" in row[MISC] for row in rows)
    pieces = []
    for row, following in pairwise(rows):
        gap = ("" if "SpaceAfter=No" in row[MISC] else " ") if marked else joint(row[FORM], following[FORM])
        pieces += [row[FORM], gap]
    return "".join([*pieces, rows[-1][FORM]]).strip()


def _checksum(turn: Turn) -> str:
    return f"={crc32(turn.text.encode())}"


def write(contents: ExportContents) -> bytes:
    dialogs = [dialog for dialog in contents.dialogs if dialog.turns]
    numbers = _SentenceIds(turn for dialog in dialogs for turn in dialog.turns)
    placed_turns = [(dialog, at, turn) for dialog in dialogs for at, turn in enumerate(dialog.turns)]
    blocks = []
    for dialog, at, turn in tracked(placed_turns):
        words = exported_words(turn, contents.unchecked)
        rows = conllu_rows.as_imported(turn.text, words) if turn.extra.startswith(_checksum(turn)) else None
        about = {
            "newdoc": None if at else _newdoc(dialog, dialog is dialogs[0]),
            "sent_id": turn.number or None,
        }
        if rows is None:
            rows, text = conllu_rows.renumbered(turn.text, words)
            about |= {"sent_id": numbers.unique(turn), "text": text}
        about |= {"speaker": turn.speaker or None, "note": " ".join(turn.note.split()) or None}
        about |= {name: str(ms) for name in ("start_ms", "end_ms") if (ms := getattr(turn, name)) is not None}
        _tag(rows, words, UPOS if dialog.extra.startswith("conllu upos") else XPOS)
        blocks.append("\n".join([*_comments(turn, about), *map("\t".join, rows), "\n"]))
    return "".join(blocks).encode()


class _SentenceIds:
    """Gives each new or edited sentence an id of its own."""

    def __init__(self, turns: Iterator[Turn]) -> None:
        taken = {turn.number for turn in turns}
        self._fresh = (number for number in map(str, count(1)) if number not in taken)
        self._given: set[str] = {""}

    def unique(self, turn: Turn) -> str:
        number = next(self._fresh) if turn.number in self._given else turn.number
        self._given.add(number)
        return number


def _newdoc(dialog: Dialog, first: bool) -> str | None:
    """The value of the dialog's `newdoc` comment. A file that named no document is not given a name."""
    if dialog.extra.startswith("conllu") and dialog.extra.endswith("untitled"):
        if "newdoc" in dialog.turns[0].extra:
            return ""
        if first:
            return None
    return dialog.title


def _comments(turn: Turn, about: dict[str, str | None]) -> list[str]:
    """The imported comments, brought up to date. None stands for one that must not be there."""
    lines, seen = [], set()
    merged = "\n=" in turn.extra
    for line in turn.extra.split("\n") if turn.extra else ():
        if line.startswith("#"):
            key, was = _comment(line)
            now = about.get(key, None if key in ("start_ms", "end_ms") and _number(was) is not None else was)
            if key in seen:
                lines += [] if merged and key in about else [line]
            elif was == now or (key != "text" and was.split() == (now or "").split()):
                lines += [] if now is None and key == "newdoc" else [line]
            elif now is not None:
                lines.append(_comment_line(key, now))
            seen.add(key)
    added = {
        key: _comment_line(key, now) for key, now in about.items() if now is not None and key not in seen
    }
    return [*([added.pop("newdoc")] if "newdoc" in added else []), *lines, *added.values()]


def _comment_line(key: str, value: str) -> str:
    return f"# {'newdoc id' if key == 'newdoc' else key} = {value}"


@lru_cache(maxsize=1 << 17)
def _with_class(misc: str, sem: str) -> str:
    return with_misc(misc, {"Sem": sem})


def _tag(rows: Sequence[ConlluRow], words: Sequence[Word], column: int) -> None:
    for row, word in zip((row for row in rows if row[ID].isdecimal()), words, strict=True):
        row[column] = word.pos or "_"
        untimed = word.start_ms is None and word.end_ms is None
        if untimed and word.status in DECIDED and not _STATUS_OR_TIME_KEY.search(row[MISC]):
            row[MISC] = _with_class(row[MISC], word.sem)
            continue
        times = {"AlignBegin": word.start_ms, "AlignEnd": word.end_ms}
        was = dict(zip(times, _times(row), strict=True))
        changed = {key: "" if ms is None else str(ms) for key, ms in times.items() if ms != was[key]}
        status = {
            "Segmented": "No" if word.status == Status.SUGGESTED else "",
            "Unchecked": "Yes" if word.status == Status.UNCHECKED else "",
        }
        row[MISC] = with_misc(row[MISC], {"Sem": word.sem, **status, **changed})
