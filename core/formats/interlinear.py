"""Numbered interlinear examples for a paper: words, pinyin, glosses and a translation."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from html import escape
from itertools import zip_longest
from typing import Literal, NamedTuple
from unicodedata import category, east_asian_width

import regex

from hualun.core import layers
from hualun.core.i18n import tr
from hualun.core.lexicon import Lexicon, Sense
from hualun.core.pinyin import pinyin_of
from hualun.core.tags import TagSets, pair_name
from hualun.core.tokens import mark_kind
from hualun.core.turns import Status, Turn

ExampleStyle = Literal["text", "word", "latex"]
Glossing = Literal["gloss", "tags"]
SUFFIXES: dict[str, ExampleStyle] = {".html": "word", ".tex": "latex", ".txt": "text"}
_LAYER_NAMES = {
    "pinyin": ("pinyin", "拼音"),
    "gloss": ("gloss", "释义"),
    "translation": ("translation", "english", "en", "翻译", "译文", "英文"),
}
_LINE = 70
"""In half-width characters, about what a page has room for."""
_GAP = 2
_UNCHECKED = "(?)"
_LATEX = str.maketrans(
    {sign: "\\" + sign for sign in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "`": r"\textasciigrave{}",
    }
)


class GlossedWord(NamedTuple):
    lines: tuple[str, str, str]
    """Its characters, its pinyin and its gloss."""
    bold: bool


class GlossedTurn(NamedTuple):
    words: list[GlossedWord]
    translation: str
    source: str


def citation(title: str, number: int, speaker: str) -> str:
    return ", ".join(filter(None, [title, tr("turn {n}", n=number), speaker]))


def glossed(
    turn: Turn, lexicon: Lexicon, glossing: Glossing, hits: Collection[tuple[int, int]], source: str
) -> GlossedTurn:
    """The words that a hit's range touches are bold. A word's own pinyin or gloss goes before its sense's."""
    tags, words, turn = lexicon.tags, [], _with_doubt_shown(turn)
    own_pinyin, own_glosses = (
        layers.word_texts(turn, _layer(tags, role, "word")) for role in ("pinyin", "gloss")
    )
    for word, form, pinyin, gloss in zip(turn.words, turn.forms, own_pinyin, own_glosses, strict=True):
        sense = next((s for s in lexicon.entries.get(form, {}).values() if s.pair == word.pair), None)
        pinyin = pinyin or (_first(sense.pinyin) if sense else "") or _dictionary_pinyin(form, word.pos)
        if glossing == "tags" or not gloss:
            gloss = _short_gloss(sense) if sense and glossing != "tags" else ""
            if glossing == "tags" or not (gloss or mark_kind(form)):
                gloss = pair_name(word.pos, word.sem)
            if gloss and word.status == Status.UNCHECKED:
                gloss += _UNCHECKED
        bold = any(start < word.end and word.start < end for start, end in hits)
        words.append(GlossedWord((_clean(form), _clean(pinyin), _clean(gloss)), bold))
    translation = layers.value(turn, _layer(tags, "translation", "text"))
    return GlossedTurn(words, _clean(translation), _clean(source))


def write(examples: Sequence[GlossedTurn], style: ExampleStyle, first: int = 1) -> str:
    """LaTeX numbers its examples itself."""
    if style == "latex":
        return "\\begin{exe}\n" + "".join(map(_latex, examples)) + "\\end{exe}\n"
    one: Callable[[int, GlossedTurn], str] = _html if style == "word" else _text
    body = "\n".join(one(number, example) for number, example in enumerate(examples, first))
    return (
        f'<html><head><meta charset="utf-8"></head><body>\n{body}</body></html>\n'
        if style == "word"
        else body
    )


def _layer(tags: TagSets, role: str, kind: str) -> str:
    """The name of the project's layer for this role, or else an empty one."""
    names = (name for name, layer in tags.layers.items() if layer.kind == kind)
    return next((name for name in names if name.lower() in _LAYER_NAMES[role]), "")


def _first(description: str) -> str:
    """Of several readings or glosses."""
    return re.split("[;；]", description)[0]


def _short_gloss(sense: Sense) -> str:
    """The first gloss as one word, without asides in brackets or a verb's "to"."""
    words = re.sub(r"(?<=\S)\s*\(.*?\)", "", _first(sense.gloss)).split()
    infinitive = len(words) > 1 and words[0] == "to" and sense.pos.lower().startswith("v")
    return ".".join(words[1:] if infinitive else words)


def _with_doubt_shown(turn: Turn) -> Turn:
    """The turn with a mark on each text that nobody has confirmed."""
    shown = (a if a.confirmed else a._replace(text=a.text + _UNCHECKED) for a in turn.annotations)
    return turn._replace(annotations=tuple(shown))


def _dictionary_pinyin(form: str, pos: str) -> str:
    """Digits and Latin letters stay as they are."""
    return "" if mark_kind(form) else regex.sub(r"\p{Han}+", lambda run: pinyin_of(run[0], pos), form)


def _clean(text: str) -> str:
    """On one line, and without control characters."""
    return " ".join("".join(" " if category(c) == "Cc" else c for c in text).split())


def _width(text: str) -> int:
    return sum(0 if category(c) == "Mn" else 1 + (east_asian_width(c) in "WF") for c in text)


def _column_width(word: GlossedWord) -> int:
    return max(map(_width, word.lines)) + _GAP


def _lines_used(example: GlossedTurn) -> list[int]:
    return [line for line in range(3) if not line or any(word.lines[line] for word in example.words)]


def _wrapped(words: Sequence[GlossedWord]) -> Iterator[list[GlossedWord]]:
    """As many words as fit on a line. Punctuation starts none."""
    row, used = list[GlossedWord](), 0
    for word in words:
        if row and used + _column_width(word) > _LINE and not mark_kind(word.lines[0]):
            yield row
            row, used = [], 0
        row.append(word)
        used += _column_width(word)
    yield row


def _closing(example: GlossedTurn) -> str:
    translation = f"‘{example.translation}’ " if example.translation else ""
    return f"{translation}({example.source})"


def _text(number: int, example: GlossedTurn) -> str:
    lines = [
        "".join(word.lines[line] + " " * (_column_width(word) - _width(word.lines[line])) for word in row)
        for row in _wrapped(example.words)
        for line in _lines_used(example)
    ]
    label = f"({number}) "
    margins = zip_longest([label], [*lines, _closing(example)], fillvalue=" " * len(label))
    return "".join((margin + line).rstrip() + "\n" for margin, line in margins)


def _html(number: int, example: GlossedTurn) -> str:
    """A table without borders for each line of words, which is how a word processor keeps them aligned."""

    def cell(word: GlossedWord, line: int) -> str:
        text = f"<i>{escape(word.lines[line])}</i>" if line == 1 else escape(word.lines[line])
        return f'<td nowrap style="padding:0 7pt 0 0">{f"<b>{text}</b>" if word.bold else text}</td>'

    parts, label = [], f"({number})"
    for row in _wrapped(example.words):
        parts.append('<table border="0" cellspacing="0" cellpadding="0" style="border-collapse:collapse">')
        for line in _lines_used(example):
            margin = f'<td width="48" style="width:36pt">{label}</td>'
            parts.append(f"<tr>{margin}{''.join(cell(word, line) for word in row)}</tr>")
            label = ""
        # Word joins two tables that have no paragraph between them.
        parts.append('</table><p style="margin:0;font-size:3pt">&nbsp;</p>')
    return "\n".join([*parts, f'<p style="margin:0 0 10pt 36pt">{escape(_closing(example))}</p>\n'])


def _latex_text(text: str) -> str:
    # Braces keep -- and '' from becoming one sign.
    return re.sub(r"([-',])(?=\1)", r"\1{}", text.translate(_LATEX))


def _latex(example: GlossedTurn) -> str:
    """For gb4e, or langsci-gb4e."""

    def cell(word: GlossedWord, line: int) -> str:
        text = _latex_text(word.lines[line])
        return rf"\textbf{{{text}}}" if word.bold and text else f"{{{text}}}"

    used = _lines_used(example)
    lines = [" ".join(cell(word, line) for word in example.words) + r" \\" for line in used]
    command = "\\g" + "l" * len(used) + " " if len(used) > 1 else ""
    closing = ("\\glt " if command else "") + _latex_text(_closing(example))
    return f"\\ex {command}" + "\n  ".join([*lines, closing]) + "\n"
