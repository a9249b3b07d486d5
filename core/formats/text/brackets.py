"""Trees as `30 [dj [np 病人/n 的/u 妻子/n] [ap 伤心/a 得/u 很/d]]`, and as Penn's `(NP (NN 书))`."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from hualun.core.editing.tree_edits import label_text, parse_label
from hualun.core.errors import InputError
from hualun.core.formats.document import (
    Document,
    ExportContents,
    check_length,
    check_tags,
    split_lines,
)
from hualun.core.formats.text import penn
from hualun.core.formats.text.escapes import escape, hide, reveal
from hualun.core.formats.text.markup import sentence_ids, without_markup
from hualun.core.formats.text.titles import title_line, title_of
from hualun.core.formats.text.tokens import TokenReader, item_text
from hualun.core.i18n import mark, tr
from hualun.core.progress import stage, tracked
from hualun.core.trees import MAX_DEPTH, walk
from hualun.core.turns import Phrase, Status, Token, Turn, spell_out

_NUMBER = re.compile(r"\s*(\d[\w.-]*)\s*(?=[\[(])", re.ASCII)
# Without spaces, a label or a tag ends where its ASCII letters do.
_ITEM = re.compile(
    r"""(?P<close>\](?!/))
      | \[(?!/)\s*(?P<open>[^\s\[\]/]*(?=[\s\[\]]|$)|[A-Za-z]+(?:-[A-Za-z]+)*(?!/)|)
      | (?P<word>[\[\]]?(?:[^\s\[\]]*?/[A-Za-z]+(?:\d*(?=[^\x00-\x7f][^\s/]*(?:\s+)?/)|(?=\d[\d.]*/[A-Za-z]))
                        |[^\s\[\]]+(?:\s+/[A-Za-z]+(?![^\s\[\]]*/))?))""",
    re.VERBOSE,
)
_PENN_ITEM = re.compile(
    r"\(\s*(?P<pos>[^\s()]+)\s+(?P<word>[^\s()]+)\s*\)|\(\s*(?P<open>[^\s()]*)|(?P<close>\))|\S+"
)
_SQUARE_START = re.compile(r"\[\s*(?:[^\s\[\]/]+[\s\[]|[A-Za-z-]+[^\x00-\x7f])[^\]\[]*(?:(?<!\d)/|/(?!\d))")
# ((laughs)) and ((door opens)) are a transcriber's comments.
_PENN_START = re.compile(
    r"\s*(?:\d\S*\s*)?(?!\(\([a-z]+ [a-z]+\)\))(?:\(\s*(?:[!-'*-~]+\s*)?)+\(\s*[!-'*-~]+\s+[^\s()]+\s*\)"
)
_ROOT = "ROOT"
"""The label of a tree that is only a word in Penn's unlabelled outer brackets."""


class BracketItem(NamedTuple):
    """A piece of bracket text: a number, an opening with its label, a word, a closing or something stray."""

    kind: str
    text: str
    line: int
    column: int
    pos: str = ""


def notation(text: str) -> str | None:
    """The bracket that this text's trees open with, if it is a treebank."""
    lines = without_markup(split_lines(hide(text[:20_000])))
    lines = [line for line in lines if line.strip() and title_of(line) is None]
    # A tree may be wrapped, and a heading may stand above the first.
    starts = [" ".join(lines[first : first + 4]) for first in range(min(len(lines), 3))]
    if any(_PENN_START.match(start) for start in starts):
        return "("
    return "[" if any(_SQUARE_START.search(start) for start in starts) else None


def recognises(text: str) -> bool:
    return notation(text) == "["


def is_penn(text: str) -> bool:
    return notation(text) == "("


def read(text: str, document: Document) -> None:
    is_round = is_penn(text)
    lines = [hide(line) for line in split_lines(text)]
    ids, lines = sentence_ids(lines), without_markup(lines)
    with stage(0, 0.5):
        scanned = [
            list((_scan_penn if is_round else _scan)(line, n)) for n, line in enumerate(tracked(lines), 1)
        ]
    tokens = TokenReader(item.text for items in scanned for item in items if item.kind == "word")
    previous = -1
    with stage(0.5, 1):
        for start, end in tracked(list(pairwise([*_tree_starts(lines, scanned), len(lines)]))):
            if (title := title_of(lines[start])) is not None:
                document.start_dialog(title)
                continue
            number = next((ids[line] for line in range(start + 1, previous + 1, -1) if line in ids), "")
            previous, items = start, [item for items in scanned[start:end] for item in items]
            for tree in _penn_trees(items) if is_round else [items]:
                with document.line():
                    turn = _build(tree, tokens.__getitem__, is_round)
                    if not turn.phrases:
                        raise InputError(tr("this line has no brackets; a title starts with #"), start + 1)
                    tags = {tag for word in turn.words for tag in (word.pos, word.sem)}
                    check_tags(tags | {phrase.label for phrase in turn.phrases}, start + 1)
                    document.add_turn(turn._replace(number=turn.number or number), start + 1)
                number = ""
    if is_round and penn.EMPTY in text:
        document.remarks.append(tr("empty categories (-NONE-) are not text, and were left out"))
    if is_round and any(penn.INDEX.search(i.text) for items in scanned for i in items if i.kind == "open"):
        document.remarks.append(tr("the indices of phrases, as in NP-SBJ-1 and NP=2, were left out"))


def _penn_trees(items: Sequence[BracketItem]) -> Iterator[Sequence[BracketItem]]:
    """Parts the trees that share a line. Brackets that do not pair up stay together, to be reported."""
    depths = list(accumulate((item.kind == "open") - (item.kind == "close") for item in items))
    paired = depths[-1] == 0 == min(depths)
    starts = [
        at
        for at in range(1, len(items))
        if paired and depths[at - 1] == 0 and (items[at - 1].kind, items[at].kind) == ("close", "open")
    ]
    return (items[start:end] for start, end in pairwise([0, *starts, len(items)]))


def read_phrases(turn: Turn, text: str, labels: Collection[str]) -> tuple[Phrase, ...]:
    """The phrases of a bracket text that must have this turn's words."""
    items = [item for n, line in enumerate(split_lines(text), 1) for item in _scan(hide(line), n)]
    tokens = TokenReader(["word/pos"])
    words = [item for item in items if item.kind == "word"]
    for item, word, form in zip(words, turn.words, turn.forms, strict=False):
        token = tokens[item.text]
        if token.form != form:
            raise InputError(
                tr("{word} should stand here; a tree cannot change words", word=form), item.line, item.column
            )
        if token.pos not in ("", word.pos):
            raise InputError(tr("a tree cannot change the tag of {word}", word=form), item.line, item.column)
    if len(words) > len(turn.words):
        surplus = words[len(turn.words)]
        raise InputError(tr("the turn ends before this word"), surplus.line, surplus.column)
    if len(words) < len(turn.words):
        line, column = (items[-1].line, items[-1].column) if items else (1, 1)
        raise InputError(tr("{word} is missing", word=turn.form(len(words))), line, column)
    return _build(items, tokens.__getitem__, False, labels).phrases


def _scan(line: str, number: int) -> Iterator[BracketItem]:
    if title_of(line) is not None:
        return
    if numbered := _NUMBER.match(line):
        yield BracketItem("number", numbered[1], number, 1)
    for match in _ITEM.finditer(line, numbered.end() if numbered and line[numbered.end()] == "[" else 0):
        kind = match.lastgroup or ""
        yield BracketItem(kind, "".join(match[kind].split()), number, match.start() + 1)


def _scan_penn(line: str, number: int) -> Iterator[BracketItem]:
    if title_of(line) is not None:
        return
    if numbered := _NUMBER.match(line):
        yield BracketItem("number", numbered[1], number, 1)
    for match in _PENN_ITEM.finditer(line, numbered.end() if numbered else 0):
        kind = match.lastgroup or "stray"
        if match["pos"] != penn.EMPTY:
            yield BracketItem(
                kind, match[match.lastgroup or 0], number, match.start() + 1, match["pos"] or ""
            )


def _tree_starts(lines: Sequence[str], scanned: Sequence[Sequence[BracketItem]]) -> Iterator[int]:
    """The lines that start a tree or a title. A tree runs on until it closes or the next plainly starts."""
    balances = [sum((i.kind == "open") - (i.kind == "close") for i in items) for items in scanned]
    written = [balance for balance, items in zip(balances, scanned, strict=True) if items]
    line_by_line = written.count(0) * 2 > len(written)
    depth = 0
    for index, (line, items, balance) in enumerate(zip(lines, scanned, balances, strict=True)):
        if title_of(line) is not None:
            depth = 0
            yield index
        elif items:
            flush = not line[0].isspace() and balance >= 0
            first = items[0].kind
            if depth <= 0 or (flush and (first == "number" or (first == "open" and line_by_line))):
                depth = 0
                yield index
            depth += balance


def _build(
    items: Sequence[BracketItem], token: Callable[[str], Token], is_round: bool, labels: Collection[str] = ()
) -> Turn:
    opening, closing = "()" if is_round else "[]"
    words: list[Token] = []
    phrases: list[Phrase] = []
    opened: list[tuple[int, BracketItem]] = []
    for item in items:
        if item.kind == "word":
            check_length(len(words), item.line)
            if is_round:
                word = penn.token(item.text, item.pos)
            elif not (word := token(item.text)).status:
                word = word._replace(status=Status.SEGMENTED)
            if word.form.isspace():
                raise _fault(mark("the word at column {column} is only a space"), item)
            words.append(word)
        elif item.kind == "open":
            if len(opened) == MAX_DEPTH:
                raise _fault(mark("brackets are nested over {limit} deep at column {column}"), item)
            if not item.text and not is_round:
                raise _fault(mark("the [ at column {column} has no label"), item)
            opened.append((len(phrases), item))
            label = penn.INDEX.sub("", item.text) if is_round else item.text
            phrases.append(Phrase(len(words), 0, *map(reveal, parse_label(label, labels))))
        elif item.kind == "close":
            if not opened:
                raise _fault(mark("the {bracket} at column {column} closes nothing"), item, closing)
            index, first = opened.pop()
            if phrases[index].start == len(words) and not is_round:
                raise _fault(mark("the [{text} at column {column} is empty"), first)
            phrases[index] = phrases[index]._replace(end=len(words))
        elif item.kind == "stray":
            raise _fault(mark("{text} at column {column} has no tag"), item)
    if opened:
        raise _fault(
            mark("the {bracket}{text} opened at column {column} is never closed"), opened[-1][1], opening
        )
    labelled = tuple(phrase for phrase in phrases if phrase.label and phrase.start < phrase.end)
    return spell_out(words)._replace(
        phrases=labelled or ((Phrase(0, len(words), _ROOT),) if is_round and words else ()),
        complete=True,
        number=items[0].text if items and items[0].kind == "number" else "",
    )


def _fault(problem: str, item: BracketItem, bracket: str = "") -> InputError:
    text = tr(problem, text=reveal(item.text), column=item.column, bracket=bracket, limit=MAX_DEPTH)
    return InputError(text, item.line, item.column)


def tree_text(turn: Turn, bare: bool = False, tags: Sequence[str] = ()) -> str:
    """A turn as bracket text. An unconfirmed word has `_` for its POS, or with `bare` nothing.

    `tags`, if given, are written as the words' POS instead.
    """
    pieces = []
    for kind, at in walk(turn.phrases, len(turn.words)):
        if kind == "open":
            phrase = turn.phrases[at]
            label = escape(phrase.label).replace("-", "\\-")
            pieces.append(" [" + label_text(phrase._replace(label=label, role=escape(phrase.role))))
        elif kind == "close":
            pieces.append("]")
        else:
            pos = tags[at] if tags else turn.words[at].pos if turn.words[at].confirmed else ""
            form = turn.form(at)
            untagged = bare and not pos and bool(pieces or not is_number(form))
            pieces.append(" " + item_text(form, [] if untagged else [pos]))
    text = "".join(pieces)[1:]
    return f"\\{text}" if text.startswith("#") else text


def is_number(text: str) -> bool:
    """Whether it can stand before a tree."""
    return bool(re.fullmatch(r"\d[\w.-]*", text, re.ASCII))


def write(contents: ExportContents) -> bytes:
    """Writes the complete trees."""
    blocks = []
    for dialog in tracked(contents.dialogs):
        if trees := [tree_line(turn) for turn in dialog.turns if turn.complete]:
            blocks.append("".join(f"{line}\n" for line in (title_line(dialog.title), *trees)))
    return "\n".join(blocks).encode()


def tree_line(turn: Turn, tags: Sequence[str] = ()) -> str:
    """A turn's bracket text, after its number."""
    text = tree_text(turn, tags=tags)
    return f"{turn.number} {text}" if is_number(turn.number) and text[0] == "[" else text
