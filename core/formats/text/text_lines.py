"""Parts the lines of a transcript into titles, speakers and what is said."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from hualun.core.formats.document import Document, split_lines
from hualun.core.formats.text.escapes import hide, restore, reveal
from hualun.core.formats.text.text_style import FEW_LINES, is_tagged_line, style_of
from hualun.core.formats.text.titles import title_of
from hualun.core.i18n import tr
from hualun.core.turns import joint

NO_SPEAKER = "_"

# 9:30 and http:// hold no speaker, and a sentence is too long to be one. A name with punctuation, or a long
# one before tagged words, needs the colon and space that an export writes.
SPEAKER_HEAD = re.compile(
    r"""\s*(?![\[(（【]?\d+[:：]\d | [^:：]{1,60}\d:[0-5]\d(?!\d))
        (?P<name> [^\s/:：，。？！,?!]{1,40}(?:[ ][A-Za-z0-9.]{1,20}){0,2}(?=[ ]?[:：](?!/))
                | [^\s/:：]{1,12}(?=:[ ])
                | [^\s/:：]+(?=:[ ][^\s/]+/))
        [ ]?[:：]\s*""",
    re.VERBOSE,
)
_USUAL_SPEAKER = re.compile(
    r"""(?: [A-Za-zＡ-Ｚ_甲乙丙丁男女] | (?i:speaker|spk|interviewe[re]) | 说话人 | 說話人
          | 发言人 | 發言人 | 主持人 | 讲话人 | 講話人 | [问問答] | [访訪][谈談]者 | 受[访訪]者
          | 客服 | 客户 | 客戶 | 老师 | 老師 | 学生 | 學生 | 医生 | 醫生 | 患者 | 记者 | 記者
        )(?:[ _]?\d{1,3} | (?<![A-Z])[ _]?[A-Z])?""",
    re.VERBOSE,
)
_REPORTED_SPEECH = re.compile(r".+[说說道问問讲講是]|.*(?:如下|比如|例如)")
_HEADER_KEY = re.compile(
    r""".{0,4}(?:[时時][间間长長]|日期|地[点點]|主[题題]|[标標][题題]
             |名[称稱]|[关關][键鍵][词詞字]|摘要|[记記][录錄]人?)
      | (?:[参參与與][会會]|出席)(?:人[员員]?|者)? | 消息(?:对象|分组)
      | (?i:date|time|duration|location|title|subject|participants|attendees|keywords|transcript)""",
    re.VERBOSE,
)
_LONGEST_JOINED = 2000
"""A turn that has grown this long takes no further line."""


class Line(NamedTuple):
    """A line of a transcript: a title, a turn or nothing."""

    number: int
    body: str = ""
    """What is said, with its escapes hidden."""
    speaker: str = ""
    head: str = ""
    """The title line, or the speaker and colon, as written."""
    title: str | None = None
    starts_turn: bool = False
    """Whether a speaker, a time stamp or a number shows that it continues no other."""
    tail: str = ""
    """A stamp or speaker that follows what is said, as written."""


def is_usual_speaker(name: str) -> bool:
    return bool(_USUAL_SPEAKER.fullmatch(name))


def is_header_key(name: str) -> bool:
    """Whether it names a fact about a meeting, such as its date or place, rather than a speaker."""
    return bool(_HEADER_KEY.fullmatch(name.strip()))


def speaker_heads(spoken: Sequence[str], document: Document) -> dict[str, re.Match[str]]:
    """The name and colon of each line that starts with a speaker."""
    heads = {line: head for line in spoken if (head := SPEAKER_HEAD.match(line))}
    names = Counter(heads[line]["name"] for line in spoken if line in heads)
    named, short = names.total(), len(spoken) <= FEW_LINES
    if named == len(spoken) and not short:
        return heads
    likely = {name: count for name, count in names.items() if not _REPORTED_SPEECH.fullmatch(name)}
    regular = sum(count for name, count in likely.items() if count > 1 or is_usual_speaker(name))
    people = [name for name in likely if not is_header_key(name)]
    starts_named = not short and spoken[0] in heads
    if named * 2 >= len(spoken) and named > FEW_LINES:
        speakers = {*likely, *(name for name, count in names.items() if count > FEW_LINES)}
    elif (regular > FEW_LINES or starts_named) and named * 10 >= len(spoken) and len(people) > 1:
        # The turns run over several lines.
        speakers = {name for name, count in likely.items() if count > 1 or len(name) <= 3}
    elif heads and (short or named * 2 >= len(spoken) or style_of(spoken) == "tagged"):
        speakers = set()  # with no habit to go by, each head must show by itself that it is a speaker
    else:
        return {
            line: head
            for line, head in heads.items()
            if line == spoken[0] and _is_plain_speaker(head, document)
        }
    found = {
        line: head
        for line, head in heads.items()
        if head["name"] in speakers or _is_plain_speaker(head, document)
    }
    if short and (doubtful := [reveal(heads[line]["name"]) for line in heads if line not in found]):
        document.remarks.append(
            tr("{names} may be no speaker, and stays in the text", names=", ".join(doubtful))
        )
    return found


def scan(text: str, document: Document) -> list[Line]:
    """Parts each line's head from its body."""
    lines = [hide(line) for line in split_lines(text)]
    spoken = [line for line in lines if line.strip() and title_of(line) is None]
    short = len(spoken) <= FEW_LINES
    heads = speaker_heads(spoken, document)
    scanned = []
    for number, line in enumerate(lines, 1):
        if head := heads.get(line):
            scanned.append(_spoken_line(number, head))
        elif (title := title_of(line)) is not None and (not short or line.split()[0].strip("#") == ""):
            scanned.append(Line(number, head=restore(line), title=title))
        else:
            scanned.append(Line(number, line.strip()))
    return scanned


def without_header(lines: Sequence[Line], document: Document) -> list[Line]:
    """The lines from the first turn on, under the first title. The report names those that stood above."""
    starts = (i for i, line in enumerate(lines) if line.starts_turn and not is_header_key(line.speaker))
    first = next(starts, 0)
    if header := [line.number for line in lines[:first] if line.body or line.starts_turn]:
        remark = tr(
            "lines {first} to {last} stand above the first turn, and were left out",
            first=header[0],
            last=header[-1],
        )
        document.remarks.append(remark)
    titles = [line for line in lines[:first] if line.title is not None]
    return [*titles[:1], *lines[first:]]


def joined(lines: Sequence[Line], document: Document) -> list[Line]:
    """Gives the further lines of a turn to its speaker.

    In raw text the next line joins the turn. After an empty line, and in annotated text, it is a new turn.
    """
    raw = (document.options.style or style_of([line.body for line in lines if line.body])) == "raw"
    turns: list[Line] = []
    last_number, open_turn = 0, False
    for line in lines:
        if line.starts_turn or line.title is not None:
            turns.append(line)
            open_turn = line.starts_turn
        elif not line.body:
            continue
        elif not open_turn:
            turns.append(line)
        elif not (body := turns[-1].body) or (
            raw and line.number == last_number + 1 and len(body + line.body) < _LONGEST_JOINED
        ):
            turns[-1] = turns[-1]._replace(body=joined_text(body, line.body))
        else:
            turns.append(line._replace(speaker=turns[-1].speaker))
        last_number = line.number
    return turns


def joined_text(first: str, second: str) -> str:
    """Two lines of raw text as one, with a space only where the script uses one."""
    latin = first and first[-1].isascii() and second[:1].isascii()
    return first + (" " if latin else joint(first, second)) + second


def scan_turn(text: str, document: Document) -> Line:
    """Parts one typed turn, which is never a title."""
    if speaker := _known_speaker(text, document.known_speakers):
        return Line(1, hide(text[len(speaker) + 1 :]).strip(), speaker)
    head = SPEAKER_HEAD.match(line := hide(text))
    return _spoken_line(1, head) if head and _is_plain_speaker(head, document) else Line(1, line)


def _known_speaker(text: str, speakers: Collection[str]) -> str:
    """The speaker whose name and colon start the text, whatever characters the name holds."""
    names = (
        name
        for name in speakers
        if text.startswith((f"{name}:", f"{name}：")) and not re.match(r"\d+[:：]\d", text)
    )
    return max(names, key=len, default="")


def _is_plain_speaker(head: re.Match[str], document: Document) -> bool:
    name = reveal(head["name"])
    return (
        name in document.known_speakers
        or is_usual_speaker(name)
        or is_tagged_line(head.string[head.end() :], document.known_pos)
    )


def _spoken_line(number: int, head: re.Match[str]) -> Line:
    speaker = "" if head["name"] == NO_SPEAKER else reveal(head["name"]).strip()
    return Line(number, head.string[head.end() :].strip(), speaker, restore(head[0]), starts_turn=True)
