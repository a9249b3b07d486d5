"""Reads CC-CEDICT as a source of pinyin and glosses. It has no POS, so it mainly describes known senses."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hualun.core.errors import HualunError, InputError
from hualun.core.formats.dictionaries.jieba import UNKNOWN_POS
from hualun.core.formats.document import Document, filled_lines, top_lines
from hualun.core.i18n import tr
from hualun.core.lexicon import Sense
from hualun.core.pinyin import joined_syllables, toneless

_MOST_NEW_WORDS = 1000
"""A word list this short comes in whole. A full dictionary would swamp the lexicon and its suggestions."""
_LINE = re.compile(r"(\S+)\s+(\S+)\s+\[+([^\[\]]*)\]+\s*(?:\{[^{}]*\}\s*)?/(.*)/\s*(?:#[^/]*)?")
_NO_GLOSS = re.compile(r"CL:|(?:Taiwan|also) pr\.")
_SIDE_SENSE = re.compile(r"(?:\w+ )?variant of|surname |see |used in ")


class _Entry(NamedTuple):
    """A line of the dictionary."""

    numbered_pinyin: str
    glosses: list[str]

    @property
    def pinyin(self) -> str:
        from pypinyin.contrib.tone_convert import to_tone

        syllables = self.numbered_pinyin.lower().replace("u:", "v").split()
        return joined_syllables([to_tone(each) if each[-1].isdigit() else each for each in syllables])

    @property
    def is_minor(self) -> bool:
        """Whether it is a name, or only points to another entry."""
        return self.numbered_pinyin[:1].isupper() or all(map(_SIDE_SENSE.match, self.glosses))


def recognises(text: str) -> bool:
    lines = [line for line in top_lines(text) if not line.startswith("#")]
    return bool(lines) and 2 * sum(bool(_LINE.fullmatch(line)) for line in lines) > len(lines)


def read(text: str, document: Document) -> None:
    """Fills in only what a sense lacks."""
    entries, new_words = _entries(text, document)
    adds = len(new_words) <= _MOST_NEW_WORDS or UNKNOWN_POS in document.options.tag_map.get("pos", {})
    known = [sense for form in entries for sense in document.known_senses.get(form, {}).values()]
    senses = [sense for sense in known if not sense.unchecked]
    senses += [Sense(form, UNKNOWN_POS) for form in new_words] if adds else []
    for sense in senses:
        if found := _entries_for(sense, entries[sense.form]):
            gloss = "; ".join(dict.fromkeys(gloss for entry in found for gloss in entry.glosses))
            described = Sense(*sense.key, sense.pinyin or found[0].pinyin, sense.gloss or gloss)
            document.senses.append(described)
    if new_words and adds:
        document.remarks.append(tr("new words with no POS got x: {n:,}", n=len(new_words)))
    elif new_words:
        remark = tr(
            "CC-CEDICT has no POS, so it only describes the lexicon's words; to add the other {n:,}, give"
            " them a POS with --map x=TAG",
            n=len(new_words),
        )
        if not document.senses and not document.problems:
            raise HualunError(remark)
        document.remarks.append(remark)


def _entries(text: str, document: Document) -> tuple[dict[str, list[_Entry]], list[str]]:
    """The entries under both their spellings, and the simplified words that the lexicon lacks."""
    entries: dict[str, list[_Entry]] = {}
    new_words: dict[str, None] = {}
    for number, line in filled_lines(text):
        if line.startswith("#"):
            continue
        with document.line():
            if not (match := _LINE.fullmatch(line)):
                raise InputError(tr("this is not an entry such as 時間 时间 [shi2 jian1] /time/"), number)
            traditional, simplified, pinyin, glosses = match.groups()
            entry = _Entry(pinyin.strip(), [g for g in glosses.split("/") if g and not _NO_GLOSS.match(g)])
            for form in {traditional, simplified}:
                entries.setdefault(form, []).append(entry)
            if document.known_senses.keys().isdisjoint((traditional, simplified)):
                new_words[simplified] = None
    return entries, list(new_words)


def _entries_for(sense: Sense, entries: Sequence[_Entry]) -> Sequence[_Entry]:
    """Those with the sense's reading, so that 行 háng gets no gloss of xíng."""
    entries = [entry for entry in entries if not entry.is_minor] or entries
    if not sense.pinyin and len({entry.pinyin for entry in entries}) == 1:
        return entries
    reading = sense.reading.lower().replace(" ", "")
    exact = [entry for entry in entries if entry.pinyin == reading]
    near = [entry for entry in entries if toneless(entry.pinyin) == toneless(reading)]
    return exact or (near if len({entry.pinyin for entry in near}) == 1 else [])
