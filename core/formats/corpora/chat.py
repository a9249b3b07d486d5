"""TalkBank's CHAT transcripts. Fillers, repeats and repairs are speech, and are kept."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hualun.core.errors import InputError
from hualun.core.formats.corpora import chat_words
from hualun.core.formats.corpora.chat_words import BULLET, NO_SPEECH, SpokenWord, without_links
from hualun.core.formats.document import Document, raw_turn, split_lines
from hualun.core.formats.layer_cells import LayerCells
from hualun.core.formats.text.text_style import style_of
from hualun.core.formats.text.tokens import token
from hualun.core.i18n import tr
from hualun.core.progress import tracked
from hualun.core.tags import LayerKind
from hualun.core.turns import Turn, spell_out

_START = re.compile(r"^[ \t]*@(?:UTF8|Begin|Participants)\b", re.MULTILINE)
_HEAD = re.compile(r"([*%@][^:：\t]*)[:：]?(.*)", re.DOTALL)
_MOR_TIERS = ("%mor", "%xmor", "%umor")
_NOT_LAYERS = (*_MOR_TIERS, "%gra", "%xgra", "%ugra", "%grt", "%trn", "%wor", "%com")
_CODING_TIERS = ("%spa", "%cod")
_LAYER_NAMES = {"%act": "action"}
"""An action, such as a nod, is no dialog act."""
_ID_FIELDS = ("language", "corpus", "code", "age", "sex", "group", "ses", "role", "education", "custom")
_DIALOG_HEADERS = ("@Date", "@Location", "@Situation", "@Activities")
_SPEAKER_HEADER = re.compile(r"@(Birth|Birthplace|L1) of (\S+)")


class _Utterance(NamedTuple):
    """A main line, with the dependent tiers and headers that follow it."""

    number: int
    lines: list[str]
    gem: str
    """The name of the marked passage that it lies in."""


class _Transcript(NamedTuple):
    """What stands between @Begin and @End."""

    headers: list[str]
    utterances: list[_Utterance]


def recognises(text: str) -> bool:
    return bool(_START.search(text[:2000]))


def read(text: str, document: Document) -> None:
    cells = LayerCells(document)
    for transcript in _transcripts(text, document):
        media = _tiers(transcript.headers).get("@Media", "").partition(",")[0].strip(' "')
        document.start_dialog("", media, "\n".join(transcript.headers))
        _read_utterances(transcript, document, cells)
    cells.finish()


def _transcripts(text: str, document: Document) -> list[_Transcript]:
    transcripts = [_Transcript([], [])]
    gems: list[str] = []
    for number, line in _lines(text):
        headers, utterances = transcripts[-1]
        with document.line():
            if line.startswith("*") and re.search("[:：]", line):
                utterances.append(_Utterance(number, [line], gems[-1] if gems else ""))
            elif line.startswith("@Begin") and utterances:
                transcripts.append(_Transcript([line], []))
                gems = []
            elif line.startswith("@") or (line.startswith("%") and utterances):
                (utterances[-1].lines if utterances and line != "@End" else headers).append(line)
                gems = _open_gems(gems, *_parts(line))
            else:
                raise InputError(tr("a CHAT line starts with *SPEAKER:, %tier:, @Header or a tab"), number)
    return transcripts


def _open_gems(gems: list[str], header: str, name: str) -> list[str]:
    """The gems that are open after a header. @Bg opens one and @Eg closes it; @G lasts until the next."""
    if header == "@Bg":
        return [*gems, name]
    if header == "@Eg":
        return [gem for gem in gems if gem != name]
    return [name] if header == "@G" else gems


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines, each with the indented lines that continue them."""
    lines: list[tuple[int, list[str]]] = []
    for number, line in enumerate(split_lines(text), 1):
        if not (bare := line.strip()):
            continue
        if lines and line[0].isspace() and not re.match(r"[*%]\w+:\s|@[A-Z]", bare):
            lines[-1][1].append(bare)
        else:
            lines.append((number, [bare]))
    return ((number, " ".join(parts)) for number, parts in lines)


def _parts(line: str) -> tuple[str, str]:
    """A line's speaker, tier or header, and its content."""
    match = _HEAD.fullmatch(line)
    assert match
    return match[1].strip(), match[2].strip()


def _tiers(lines: Sequence[str]) -> dict[str, str]:
    """The content of each tier or header. That of a repeated one is joined."""
    tiers: dict[str, str] = {}
    for name, content in map(_parts, lines):
        tiers[name] = f"{tiers[name]}; {content}" if name in tiers else content
    return tiers


def _read_utterances(transcript: _Transcript, document: Document, cells: LayerCells) -> None:
    unaligned: list[int] = []
    raw = (document.options.style or _style(transcript.utterances)) == "raw"
    headers, speakers = _tiers(transcript.headers), _speaker_fields(transcript.headers)
    dialog_fields = {name[1:].lower(): headers[name] for name in _DIALOG_HEADERS if name in headers}

    def add(turn: Turn, line: int) -> None:
        document.add_turn(turn, line)
        for name in list(dialog_fields):
            cells.add(name, "dialog", dialog_fields.pop(name), line)
        for name, value in speakers.pop(turn.speaker, {}).items():
            cells.add(name, "speaker", value, line)

    for number, lines, gem in tracked(transcript.utterances):
        with document.line():
            (head, main), tiers = _parts(lines[0]), _tiers(lines[1:])
            said, interposed = chat_words.parse(main, number)
            mor = next(filter(None, map(tiers.get, _MOR_TIERS)), "")
            if not said or (main.startswith("0") and all(word.punctuation for word in said)):
                said = [SpokenWord(NO_SPEECH)]
            elif mor and not chat_words.add_pos(said, mor):
                unaligned.append(number)
            if "%wor" in tiers:
                chat_words.add_times(said, tiers["%wor"], number)
            times = BULLET.findall(main)
            start, end = (int(times[0][0]), int(times[-1][1])) if times else (None, None)
            turn = _turn(head[1:].strip(), said, raw)._replace(
                note=without_links(tiers.get("%com", "")), start_ms=start, end_ms=end, extra="\n".join(lines)
            )
            add(turn, number)
            _add_layers(tiers, gem, cells, number)
            for speaker, word in interposed:
                add(_turn(speaker, [word], raw), number)
    if unaligned:
        lines_text = ", ".join(map(str, unaligned[:20])) + (" …" if len(unaligned) > 20 else "")
        document.remarks.append(
            tr(
                "%mor does not match the words at these lines, which came in untagged: {lines}",
                lines=lines_text,
            )
        )


def _turn(speaker: str, said: Sequence[SpokenWord], raw: bool) -> Turn:
    turn = spell_out(token(word.form, word.pos) for word in said)
    if raw:
        return raw_turn(turn.text)._replace(speaker=speaker)
    words = (
        word if spoken.start_ms is None else word._replace(start_ms=spoken.start_ms, end_ms=spoken.end_ms)
        for word, spoken in zip(turn.words, said, strict=True)
    )
    return turn._replace(speaker=speaker, words=tuple(words))


def _add_layers(tiers: Mapping[str, str], gem: str, cells: LayerCells, line: int) -> None:
    for name, content in tiers.items():
        if name.startswith("%") and name not in _NOT_LAYERS:
            kind: LayerKind | None = None if name in _CODING_TIERS else "text"
            cells.add(_LAYER_NAMES.get(name, name[1:]), kind, without_links(content), line)
    if gem:
        cells.add("gem", "label", gem, line)


def _speaker_fields(headers: Sequence[str]) -> dict[str, dict[str, str]]:
    """What the headers say of each speaker."""
    speakers: dict[str, dict[str, str]] = {}
    for name, content in map(_parts, headers):
        if name == "@ID":
            fields = dict(zip(_ID_FIELDS, map(str.strip, content.split("|")), strict=False))
            speakers.setdefault(fields.pop("code", ""), {}).update(fields)
        elif about := _SPEAKER_HEADER.fullmatch(name):
            speakers.setdefault(about[2], {})[about[1].lower()] = content
    speakers.pop("", None)
    return speakers


def _style(utterances: Sequence[_Utterance]) -> str:
    """Whether spaces mark words. CHAT asks for that, but some transcribers of Chinese leave them out."""
    if any(line.startswith((*_MOR_TIERS, "%wor")) for each in utterances for line in each.lines):
        return "segmented"
    return style_of([without_links(_parts(each.lines[0])[1]) for each in utterances])
