"""Parts the lines of a transcript into titles, speakers and what is said."""

import re
from collections.abc import Collection
from typing import NamedTuple

from hualun.core.formats.document import Document, split_lines
from hualun.core.formats.text.escapes import hide, restore, reveal
from hualun.core.formats.text.text_style import FEW_LINES, is_tagged_line, style_of
from hualun.core.formats.text.titles import title_of
from hualun.core.i18n import tr

NO_SPEAKER = "_"

# 9:30 and http:// hold no speaker, and a sentence is too long to be one. A name with punctuation, or a long
# one before tagged words, needs the colon and space that an export writes.
SPEAKER_HEAD = re.compile(
    r"""\s*(?!\d+[:：]\d)
        (?P<name> [^\s/:：，。？！,?!]{1,40}(?:[ ][A-Za-z0-9.]{1,20}){0,2}(?=[ ]?[:：](?!/))
                | [^\s/:：]{1,12}(?=:[ ])
                | [^\s/:：]+(?=:[ ][^\s/]+/))
        [ ]?[:：]\s*""",
    re.VERBOSE,
)
_USUAL_SPEAKER = re.compile(
    r"""(?: [A-Za-zＡ-Ｚ_甲乙丙丁男女] | (?i:speaker|spk) | 说话人 | 說話人 | 发言人 | 發言人 | 主持人
          | 客服 | 客户 | 客戶 | 老师 | 老師 | 学生 | 學生 | 医生 | 醫生 | 患者 | 记者 | 記者
        )(?:[ _]?\d{1,3} | (?<![A-Z])[ _]?[A-Z])?""",
    re.VERBOSE,
)


class Line(NamedTuple):
    """A line of a transcript: a title, a turn or nothing."""

    number: int
    body: str = ""
    """What is said, with its escapes hidden."""
    speaker: str = ""
    head: str = ""
    """The title line, or the speaker and colon, as written."""
    title: str | None = None


def scan(text: str, document: Document) -> list[Line]:
    """Parts each line's head from its body. A file has speakers if most of its turns start with one."""
    lines = [hide(line) for line in split_lines(text)]
    spoken = [line for line in lines if line.strip() and title_of(line) is None]
    short = len(spoken) <= FEW_LINES
    heads = {line: head for line in spoken if (head := SPEAKER_HEAD.match(line))}
    named = sum(line in heads for line in spoken)
    mostly_named = named * 2 >= len(spoken)
    if not (mostly_named and named > FEW_LINES):
        # With no such habit to go by, each head must show by itself that it is a speaker.
        possible = heads if short or mostly_named or style_of(spoken) == "tagged" else {}
        heads = {line: head for line, head in possible.items() if _is_plain_speaker(head, document)}
        if short and (doubtful := [reveal(possible[line]["name"]) for line in possible if line not in heads]):
            remark = tr("{names} may be no speaker, and stays in the text", names=", ".join(doubtful))
            document.remarks.append(remark)
    scanned = []
    for number, line in enumerate(lines, 1):
        if head := heads.get(line):
            scanned.append(_spoken_line(number, head))
        elif (title := title_of(line)) is not None and (not short or line.split()[0].strip("#") == ""):
            scanned.append(Line(number, head=restore(line), title=title))
        else:
            scanned.append(Line(number, line.strip()))
    return scanned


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
        or bool(_USUAL_SPEAKER.fullmatch(name))
        or is_tagged_line(head.string[head.end() :], document.known_pos)
    )


def _spoken_line(number: int, head: re.Match[str]) -> Line:
    speaker = "" if head["name"] == NO_SPEAKER else reveal(head["name"]).strip()
    return Line(number, head.string[head.end() :].strip(), speaker, restore(head[0]))
