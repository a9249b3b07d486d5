"""Holds any segmenter or chunker to the token rules: marks stand alone, and numbers and codes stay whole."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from hualun.core.segmenting import Cutter
from hualun.core.tokens import MARK, UNBROKEN, MarkKind, TokenRules, mark_kind
from hualun.core.trees import Span

_TOKEN = regex.compile(rf"(?P<space>\s+)|(?P<unbroken>{UNBROKEN.pattern})|{MARK.pattern}")
_SIGN = regex.compile(r"[^\p{L}\p{N}]")
_LATIN_OR_DIGITS = regex.compile(r"[\p{Latin}\d]{2}")


class _Ruling(NamedTuple):
    """A span that nothing may cut through."""

    start: int
    end: int
    alone: bool = False
    """Whether it is also cut off from its neighbours."""
    hidden: bool = False
    """Whether the model does not read it."""


def with_token_rules(cutter: Cutter, rules: TokenRules, words: bool = True) -> Cutter:
    """A cutter that takes any text. Each stretch of white space is a piece of its own.

    The given one reads only what lies between white space and bare marks, so marks cannot upset a model that
    was trained without them. It cuts `words`, or else chunks.
    """

    def cut(texts: Sequence[str]) -> list[list[int]]:
        rulings = [list(_rulings(text, rules, words)) for text in texts]
        runs = [list(_runs(len(text), found)) for text, found in zip(texts, rulings, strict=True)]
        read = [text[start:end] for text, spans in zip(texts, runs, strict=True) for start, end in spans]
        pieces = iter(cutter(read) if read else ())
        results = []
        for found, spans in zip(rulings, runs, strict=True):
            ends = {start + end for start, _ in spans for end in next(pieces)}
            for ruling in found:
                ends.difference_update(range(ruling.start + 1, ruling.end))
                if ruling.alone:
                    ends.update((ruling.start, ruling.end))
            results.append(sorted(ends - {0}))
        return results

    return cut


def _rulings(text: str, rules: TokenRules, words: bool) -> Iterator[_Ruling]:
    if text.isalpha() and min(text) > "\u2e80" and max(text) < "\ufb00":
        return  # nothing but Chinese characters
    done = 0
    for start, end in [*_listed_with_signs(text, rules), (len(text), len(text))]:
        for match in _TOKEN.finditer(text, done, start):
            if ruling := _ruling(match, rules, words):
                yield ruling
        if start < end:
            spaced = any(map(str.isspace, text[start:end]))
            yield _Ruling(start, end, alone=words or spaced, hidden=spaced)
        done = end


def _ruling(match: regex.Match[str], rules: TokenRules, words: bool) -> _Ruling | None:
    """None where the lexicon shows that the project has another convention, which its model has learnt."""
    form, (start, end) = match[0], match.span()
    if match["space"] or " " in form or rules.needs_no_tag(form):
        return _Ruling(start, end, alone=True, hidden=True)
    if match["unbroken"]:
        cuts_at_hyphens = match["latin"] and "-" in form and "-" in rules.unusual
        return None if cuts_at_hyphens else _Ruling(start, end, alone=words and bool(match["emoji"]))
    if mark_kind(form) == MarkKind.SOUND:
        return _Ruling(start, end, alone=True)
    if len(form) > 1 and form not in rules.unusual and form[0] in rules.unusual and form[0] == form[-1]:
        return None  # such as …… where … is a word
    return _Ruling(start, end, alone=words and form not in _signs_in_words(rules))


def _runs(length: int, rulings: Sequence[_Ruling]) -> Iterator[Span]:
    """The stretches that the model reads."""
    start = 0
    for ruling in rulings:
        if ruling.hidden:
            if start < ruling.start:
                yield start, ruling.start
            start = ruling.end
    if start < length:
        yield start, length


def _listed_with_signs(text: str, rules: TokenRules) -> Iterator[Span]:
    """Where the text has listed words such as `New York` or `马克·吐温`, the longest first."""
    if not (by_sign := _forms_by_sign(rules)):
        return
    found = [
        (start, start + len(form))
        for sign in _SIGN.finditer(text)
        for pair in (max(sign.start() - 1, 0), sign.start())
        for offset, form in by_sign.get(text[pair : pair + 2], ())
        if (start := pair - offset) >= 0 and text.startswith(form, start)
    ]
    done = 0
    for start, end in sorted(found, key=lambda span: (span[0], -span[1])):
        inside_a_word = any(at and _LATIN_OR_DIGITS.match(text, at - 1) for at in (start, end))
        if start >= done and not inside_a_word:
            yield start, end
            done = end


@lru_cache(4)
def _forms_by_sign(rules: TokenRules) -> dict[str, list[tuple[int, str]]]:
    """Listed words that the rules would cut, by two characters at their first sign, and where those stand."""
    forms: dict[str, list[tuple[int, str]]] = {}
    for form in rules.unusual:
        unshaped = UNBROKEN.sub("", form)
        if len(form) > 1 and _SIGN.search(unshaped) and not mark_kind(form) and (sign := _SIGN.search(form)):
            offset = max(sign.start() - 1, 0)
            forms.setdefault(form[offset : offset + 2], []).append((offset, form))
    return forms


@lru_cache(4)
def _signs_in_words(rules: TokenRules) -> set[str]:
    """The punctuation that listed words hold, and that a model may therefore put into new ones."""
    forms = (form for found in _forms_by_sign(rules).values() for _, form in found)
    return {sign for form in forms for sign in _SIGN.findall(form)}
