"""Reads jieba's user dictionaries: a word a line, perhaps with a frequency and a POS."""

import re

from hualun.core.formats.document import HAN, Document, filled_lines, top_lines
from hualun.core.i18n import tr
from hualun.core.lexicon import Sense

UNKNOWN_POS = "x"
"""jieba's own tag for a word that has none."""
_LINE = re.compile(r"(?P<word>.+?)(?:\s+(?P<count>\d+))?(?:\s+(?P<pos>[A-Za-z]{1,8}))?")
_WORD = re.compile(r"[^\s/:：，。？！]{1,20}|[ -.0-9A-z]{1,40}")
_GAP_OR_TAB = re.compile(r"\S[ \t]*(?:\r?\n[ \t]*){2,}\S|\t")


def recognises(text: str) -> bool:
    """Without frequencies it could be a corpus with a word a line, but that has gaps, marks or repeats."""
    entries = []
    for line in top_lines(text):
        if not (entry := _LINE.fullmatch(line)) or not _WORD.fullmatch(entry["word"]):
            return False
        entries.append(entry)
    words, tags = [entry["word"] for entry in entries], [entry["pos"] or "" for entry in entries]
    if 2 * sum(bool(HAN.search(word)) for word in words) <= len(words):
        return False
    if 3 * sum(bool(entry["count"]) for entry in entries) >= len(entries):
        return len(entries) > 1 or bool(entries[0]["count"] and entries[0]["pos"])
    tagged = sum(len(tag) <= 4 and tag.islower() for tag in tags)
    long_words = sum(len(word) > 1 for word in words)
    in_turns = _GAP_OR_TAB.search(text[:5000]) or len(set(words)) < 0.95 * len(words)
    return 2 * tagged > len(entries) > 2 and not in_turns and long_words > 0.75 * len(words)


def read(text: str, document: Document) -> None:
    untagged = 0
    for _, line in filled_lines(text):
        if (entry := _LINE.fullmatch(line)) and (entry["pos"] or entry["word"] not in document.known_senses):
            untagged += not entry["pos"]
            document.senses.append(Sense(entry["word"], entry["pos"] or UNKNOWN_POS))
        elif entry:
            document.remarks.append(
                tr("{word} has no POS, and is in the lexicon already", word=entry["word"])
            )
    if untagged:
        document.remarks.append(tr("new words with no POS got x: {n:,}", n=untagged))
