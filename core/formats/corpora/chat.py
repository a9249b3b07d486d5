"""TalkBank's CHAT transcripts. Fillers, repeats and repairs are speech, and are kept."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hualun.core.errors import InputError
from hualun.core.formats.document import Document, check_length, raw_turn, split_lines
from hualun.core.formats.text.text_style import style_of
from hualun.core.formats.text.tokens import token
from hualun.core.i18n import tr
from hualun.core.progress import tracked
from hualun.core.turns import Turn, spell_out

_START = re.compile(r"^[ \t]*@(?:UTF8|Begin|Participants)\b", re.MULTILINE)
_HEAD = re.compile(r"([*%@][^:：\t]*)[:：]?(.*)", re.DOTALL)
_BULLET = re.compile(r"[\x15•](?:%\w+:\"[^\"\x15]*\"_)?(\d{1,12})_(\d{1,12})-?[\x15•]")
_ITEM = re.compile(r"\[[^\[\]]*\]|\+[<\"^,+≈≋](?!\S)|[<>]|[^\s\[\]<>,]+|,")
_PAUSE = re.compile(r"\([\d:.]+\)")
# Lengthening, stress, pitch, overlap and the brackets round an unsaid part are no part of a word.
_PROSODY = re.compile(r"[()^ˈˌ↑↓⇗↗→↘⇘≈≋∙°⌈⌉⌊⌋∆∇⁎⁇◉▁▔☺↫\x01\x02]|(?<!\d):|:(?!\d)")
_RETRACES = ("[/]", "[//]", "[///]", "[/-]", "[/?]", "[e]")
_UNCLEAR = ("xxx", "yyy", "www")
_PUNCTUATION_POS = ("cm", "end", "beg", "bq", "eq", "punct")


@dataclass
class _SpokenWord:
    """A word of a main line, without its CHAT signs."""

    form: str
    analyses: int
    """How many items of %mor belong to it: none to a filler or a retraced word."""
    pos: str = ""

    @property
    def punctuation(self) -> bool:
        return not any(character.isalnum() for character in self.form)


def recognises(text: str) -> bool:
    return bool(_START.search(text[:2000]))


def read(text: str, document: Document) -> None:
    transcripts: list[tuple[list[str], list[tuple[int, list[str]]]]] = [([], [])]
    for number, line in _lines(text):
        headers, utterances = transcripts[-1]
        with document.line():
            if line.startswith("*") and _HEAD.fullmatch(line) and re.search("[:：]", line):
                utterances.append((number, [line]))
            elif line.startswith("@Begin") and utterances:
                transcripts.append(([line], []))
            elif line.startswith("@") or (line.startswith("%") and utterances):
                (utterances[-1][1] if utterances and line != "@End" else headers).append(line)
            else:
                raise InputError(tr("a CHAT line starts with *SPEAKER:, %tier:, @Header or a tab"), number)
    for headers, utterances in transcripts:
        media = _tiers(headers).get("@Media", "").partition(",")[0].strip()
        document.start_dialog("", media, "\n".join(headers))
        _read_utterances(utterances, document)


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


def _tiers(lines: Sequence[str]) -> dict[str, str]:
    return {match[1].strip(): match[2].strip() for line in lines if (match := _HEAD.fullmatch(line))}


def _read_utterances(utterances: Sequence[tuple[int, list[str]]], document: Document) -> None:
    unaligned: list[int] = []
    analysed = any(line.startswith(("%mor", "%xmor")) for _, lines in utterances for line in lines)
    style = document.options.style or ("segmented" if analysed else _style(utterances))
    for number, lines in tracked(utterances):
        with document.line():
            tiers = _tiers(lines)
            head, main = next(iter(tiers.items()))
            said = _words(_BULLET.sub(" ", main), number)
            if not said or (main.startswith("0") and all(word.punctuation for word in said)):
                continue  # an action without speech
            if (mor := tiers.get("%mor") or tiers.get("%xmor")) and not _analyse(said, mor):
                unaligned.append(number)
            turn = spell_out(token(word.form, word.pos) for word in said)
            turn = raw_turn(turn.text) if style == "raw" else _timed(turn, tiers.get("%wor", ""))
            times = _BULLET.findall(main)
            start, end = (int(times[0][0]), int(times[-1][1])) if times else (None, None)
            turn = turn._replace(
                speaker=head[1:].strip(), note=tiers.get("%com", ""), start_ms=start, end_ms=end
            )
            document.add_turn(turn._replace(extra="\n".join(lines)), number)
    if unaligned:
        lines_text = ", ".join(map(str, unaligned[:20])) + (" …" if len(unaligned) > 20 else "")
        document.remarks.append(
            tr(
                "%mor does not match the words at these lines, which came in untagged: {lines}",
                lines=lines_text,
            )
        )


def _style(utterances: Sequence[tuple[int, list[str]]]) -> str:
    """Whether spaces mark words. CHAT asks for that, but some transcribers of Chinese leave them out."""
    return style_of([_BULLET.sub("", lines[0]).partition(":")[2] for _, lines in utterances])


def _words(main: str, line: int) -> list[_SpokenWord]:
    said: list[_SpokenWord] = []
    opened: list[int] = []
    scope = 0  # where the word or <group> that a [code] bears on starts
    excluded: list[tuple[int, int]] = []
    for item in _ITEM.findall(main):
        check_length(len(said), line)
        if item == "<":
            opened.append(len(said))
        elif item == ">":
            scope = opened.pop() if opened else scope
        elif item in _RETRACES:
            excluded.append((scope, len(said)))
        elif item.startswith("[: ") and said:
            said[-1].analyses = len(item[2:-1].split())
        elif item[0] != "[":
            scope = len(said)
            said += filter(None, [_word(item)])
    done = 0
    for start, end in sorted(excluded):
        for word in said[max(start, done) : end]:
            word.analyses = 0
        done = max(done, end)
    return said


def _word(item: str) -> _SpokenWord | None:
    if item.startswith("&=") and item[2:]:
        return _SpokenWord(f"<{item[2:]}>", 0)
    omitted = item[0] == "0" and (item == "0" or item[1].isalpha())
    if omitted or item.startswith(("&*", "&{", "&}", "+")) or _PAUSE.fullmatch(item):
        return None
    filler = item[0] == "&"
    form = _PROSODY.sub("", (item.lstrip("&-+~") if filler else item).partition("@")[0])
    return _SpokenWord(form, int(not filler and form not in _UNCLEAR)) if form else None


def _analyse(said: Sequence[_SpokenWord], mor: str) -> bool:
    """Gives each word the POS of its item, if the two lines match with or without their punctuation."""
    # In `un#v|do-PAST~pro|it` and `pro|it$v|do`, the word's own POS is v.
    items = (item.partition("~")[0].rpartition("$")[2] for item in mor.split() if not item.startswith("0"))
    tags = [item.partition("|")[0].rpartition("#")[2] if "|" in item else "" for item in items]
    words = [word for word in said if word.analyses]
    if sum(word.analyses for word in words) != len(tags):
        words = [word for word in words if not word.punctuation]
        tags = [tag for tag in tags if tag and tag not in _PUNCTUATION_POS]
        if sum(word.analyses for word in words) != len(tags):
            return False
    at = 0
    for word in words:
        word.pos, at = tags[at], at + word.analyses
    # %mor repeats a full stop without naming it. Left untagged, it would be offered a word's POS.
    for word in said:
        if word.punctuation and not word.pos:
            word.pos = "punct"
    return True


def _timed(turn: Turn, wor: str) -> Turn:
    """The turn with its words' times from %wor, which repeats the words."""
    if not wor:
        return turn
    words, forms, at, last = list(turn.words), turn.forms, 0, None
    for item in _BULLET.sub(r" \g<0> ", wor).split():
        if times := _BULLET.fullmatch(item):
            if last is not None:
                words[last] = words[last]._replace(start_ms=int(times[1]), end_ms=int(times[2]))
        elif (word := _word(item)) and word.form in forms[at : at + 20]:
            last = forms.index(word.form, at)
            at = last + 1
        else:
            last = None
    return turn._replace(words=tuple(words))
