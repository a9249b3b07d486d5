"""The words of a CHAT main line by TalkBank's grammar, with their POS from %mor and times from %wor.

Rustling, the parser behind PyLangAcq, leaves signs such as ∬ and overlap numbers in words, so it is not used.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from hualun.core.formats.document import check_length

BULLET = re.compile(r"[\x15•](?:%\w+:\"[^\"\x15]*\"_)?(\d{1,12})_(\d{1,12})-?[\x15•]")
"""A start and an end in the recording, in milliseconds."""
NO_SPEECH = "((0))"
"""CHAT's 0, an action without speech, as a mark that needs no tag."""

_LINKS = re.compile(rf"{BULLET.pattern}|\x15[^\x15]*\x15")
_ITEM = re.compile(
    r"""(?P<code>\[[^\[\]]*\])
    | (?P<terminator>\+(?:[/"!]*\.*[.?]))
    | (?P<linker>\+[<"^,+≈≋](?!\w))
    | (?P<pause>\([\d:.]+\)|(?<!\S)\#[\d_]*(?!\S))
    | (?P<open>[<‹“〔]) | (?P<close>[>›”〕])
    | (?P<satellite>[„‡])
    | (?P<punctuation>[,;?!，；？！。、]|\.+)
    | (?P<word>(?:(?!\([\d:.]+\)|\+[/"!]*\.*[.?])[^\s\[\]<>‹›“”〔〕„‡,;?!，；？！。、.]
        # A full stop belongs to a word only as in O.T. or 3.5, and not at the end of the utterance.
        | (?<=[A-Za-z0-9])\.(?!\s*(?:\[\+[^\[\]]*\]\s*)*$))+)""",
    re.VERBOSE,
)
_SIGNS = re.compile(
    r"↫[^↫]*↫"  # a stuttered part
    r"|[⌈⌉⌊⌋][1-9]?"  # overlap, with its number
    r"|[⁇§⁎°↫∆∇∬∮▁▔◉☺♋Ϋ]"  # tempo, loudness and voice
    r"|[⁑↑↓↻≠∙∾⤆⤇Ἡ]"  # pitch and articulation
    r"|[←→↖↗↘↙⇗⇘≈≋∞≡]"  # intonation and latching
    r"|[\x00-\x08]"  # underlining and italics
)
_INSIDE_WORD = re.compile(r"[@$].*|[()^ˈˌ+~={}\\*&]|(?<!\d):|:(?!\d)|^[‘’]|[‘’]$")
"""Form markers, the brackets round an unsaid part, stress, the joints of compounds, and lengthening."""
_EVENT = re.compile(r"&=(.+)|&\{n=(.+)\}")
_INTERPOSED = re.compile(r"&\*([^:]+):(.+)")
_REPEATS = re.compile(r"\[x ?(\d{1,2})\]")
_RETRACES = ("[/]", "[//]", "[///]", "[/-]", "[/?]", "[e]")
_UNCLEAR = ("xxx", "yyy", "www")
_PUNCTUATION_POS = ("cm", "end", "beg", "bq", "eq", "punct")


@dataclass
class SpokenWord:
    """A word of a main line, without its CHAT signs."""

    form: str
    analyses: int = 1
    """How many items of %mor belong to it: none to a filler or a retraced word."""
    fragment: bool = False
    """Whether it is a fragment, a nonword, an event or unclear, which %wor may leave out."""
    pos: str = ""
    start_ms: int | None = None
    end_ms: int | None = None

    @property
    def punctuation(self) -> bool:
        return not any(character.isalnum() for character in self.form)


class MainLine(NamedTuple):
    """What is said in an utterance."""

    words: list[SpokenWord]
    interposed: list[tuple[str, SpokenWord]]
    """Other speakers' words in the middle of it, each with its speaker."""


def without_links(text: str) -> str:
    """The text without its bullets, which link it to a recording or a picture."""
    return _LINKS.sub(" ", text).strip()


def parse(main: str, line: int) -> MainLine:
    said: list[SpokenWord] = []
    interposed: list[tuple[str, SpokenWord]] = []
    opened: list[int] = []
    scope = 0  # where the word or <group> that a [code] bears on starts
    retraced: list[tuple[int, int]] = []
    for item in _ITEM.finditer(_SIGNS.sub("", without_links(main))):
        check_length(len(said), line)
        kind, text = item.lastgroup, item[0]
        if kind == "open":
            opened.append(len(said))
        elif kind == "close":
            scope = opened.pop() if opened else scope
        elif text in _RETRACES:
            retraced.append((scope, len(said)))
        elif text.startswith("[: ") and said and said[-1].analyses:
            said[-1].analyses = len(text[2:-1].split())
        elif repeats := _REPEATS.fullmatch(text):
            said[scope:scope] = [replace(w, analyses=0) for w in said[scope:] * (int(repeats[1]) - 1)]
        elif kind == "terminator":
            said.append(SpokenWord("…" if text == "+..." else text[-1]))
        elif kind in ("punctuation", "satellite"):
            said.append(SpokenWord("," if kind == "satellite" else text))
        elif kind == "word" and (other := _INTERPOSED.fullmatch(text)):
            interposed += [(other[1], word) for word in _word(other[2])]
        elif kind == "word":
            scope = len(said)
            said += _word(text)
    done = 0
    for start, end in sorted(retraced):
        for word in said[max(start, done) : end]:
            word.analyses = 0
        done = max(done, end)
    return MainLine(said, interposed)


def _word(item: str) -> list[SpokenWord]:
    """The item as a word, or nothing if it was not said."""
    if event := _EVENT.fullmatch(item):
        return [SpokenWord(f"<{(event[1] or event[2]).replace(':', '_')}>", 0, fragment=True)]
    omitted = item[0] == "0" and not item[1:2].isdigit() and item[1:2] != "."
    if omitted or item.startswith(("&{", "&}")):
        return []
    form = _INSIDE_WORD.sub("", item.removeprefix("&-"))
    if item[0] == "&" or form in _UNCLEAR:
        return [SpokenWord(form, 0, fragment=not item.startswith("&-"))] if form else []
    return [SpokenWord(form)] if form else []


def add_pos(said: Sequence[SpokenWord], mor: str) -> bool:
    """Gives each word the POS of its item, if the two lines match with or without their punctuation."""
    # In `un#v|do-PAST~pro|it` and `pro|it$v|do`, the word's own POS is v.
    items = (item.partition("~")[0].rpartition("$")[2] for item in mor.split() if not item.startswith("0"))
    tags = [item.partition("|")[0].rpartition("#")[2] if "|" in item else "" for item in items]
    words = [word for word in said if word.analyses]
    spoken = [word for word in words if not word.punctuation]
    spoken_tags = [tag for tag in tags if tag and tag not in _PUNCTUATION_POS]
    # Quotation marks are dropped from the main line, though %mor may have them.
    if sum(word.analyses for word in words) != len(tags) or "bq" in tags:
        words, tags = spoken, spoken_tags
        if sum(word.analyses for word in words) != len(tags):
            return False
    at = 0
    for word in words:
        word.pos, at = tags[at], at + word.analyses
    for word in said:
        if word.punctuation and not word.pos:  # %mor repeats a full stop without naming it
            word.pos = "punct"
    return True


def add_times(said: Sequence[SpokenWord], wor: str, line: int) -> None:
    """Gives the words their times from %wor, which repeats them with or without fragments and retraces."""
    timed: list[SpokenWord] = []
    pieces = BULLET.split(wor)
    for at in range(0, len(pieces), 3):
        words = [word for word in parse(pieces[at], line).words if not word.punctuation]
        if words and at + 2 < len(pieces):
            words[-1].start_ms, words[-1].end_ms = int(pieces[at + 1]), int(pieces[at + 2])
        timed += words
    choices: list[Callable[[SpokenWord], object]] = [lambda w: w.analyses, lambda w: not w.fragment, bool]
    for chosen in choices:  # the fewest kinds of word that account for all of %wor
        words = [word for word in said if chosen(word) and not word.punctuation]
        if len(pairs := _matched(words, timed)) == len(timed):
            break
    for word, source in pairs:
        word.start_ms, word.end_ms = source.start_ms, source.end_ms


def _matched(words: Sequence[SpokenWord], timed: Sequence[SpokenWord]) -> list[tuple[SpokenWord, SpokenWord]]:
    """Pairs each timed word with the next word of its form, if that is near."""
    forms, at, pairs = [word.form for word in words], 0, []
    for source in timed:
        if source.form in forms[at : at + 20]:
            at = forms.index(source.form, at) + 1
            pairs.append((words[at - 1], source))
    return pairs
