"""Tells whether a transcript's text is raw, segmented or tagged."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Literal

from hualun.core.formats.document import HAN
from hualun.core.formats.text.escapes import HIDDEN_BACKSLASH
from hualun.core.formats.text.tokens import NO_TAG, UNSEGMENTED, TokenReader

TextStyle = Literal["raw", "segmented", "tagged"]

FEW_LINES = 2
"""So few lines show no habit of their writer's, so only what they say outright counts."""
LATIN = re.compile(r"[A-Za-z]")
_SAMPLED_LINES = 2000
_TAG_START = re.compile(r"/[A-Za-z_?]")
_ASCII = "".join(map(chr, range(33, 127)))


def style_of(bodies: Sequence[str]) -> TextStyle:
    """`tagged` if words have tags; otherwise `segmented` or `raw`, as spaces mark words or only pauses."""
    lines = [body.split() for body in _sample(bodies)]
    items = [item for line in lines for item in line]
    if not items:
        return "raw"
    tagged = list(filter(has_tag, items))
    whole_lines = any(len(line) > 1 and all("/" in item[1:-1] for item in line) for line in lines)
    if len(tagged) * 2 >= len(items) or (whole_lines and (tagged or all("/" in item for item in items))):
        return "tagged"
    sizes = [len(HAN.findall(item)) for item in items]
    short = sum(size for size in sizes if size <= 3) >= 0.8 * sum(sizes) and sum(sizes) <= 2.2 * len(items)
    if len(items) < 1.5 * len(lines) or not short:
        return "raw"
    return "tagged" if any(not item.isascii() for item in tagged) else "segmented"


def is_tagged_throughout(bodies: Sequence[str], style: TextStyle, at_least: int = 1) -> bool:
    """Whether tags are the rule in a text of this style, rather than the exception."""
    return style != "raw" and (
        mostly_tagged(sampled_items(bodies), at_least)
        or (style == "tagged" and all("/" in item for body in bodies for item in body.split()))
    )


def sampled_items(bodies: Sequence[str]) -> list[str]:
    """What stands between the spaces, from lines spread over the text."""
    return [item for body in _sample(bodies) for item in body.split()]


def _sample(bodies: Sequence[str]) -> Sequence[str]:
    return bodies[:: max(1, len(bodies) // _SAMPLED_LINES)]


@lru_cache(maxsize=1 << 16)
def has_tag(item: str) -> bool:
    """Whether it ends in a slash and then ASCII, or has a tag that a backslash marks as one."""
    ascii_ending = max(1, len(item.rstrip(_ASCII)))
    return bool(_TAG_START.search(item, ascii_ending)) or _has_marked_tag(item)


def _has_marked_tag(item: str) -> bool:
    return f"/{HIDDEN_BACKSLASH}" in item[1:]


def mostly_tagged(items: Sequence[str], at_least: int) -> bool:
    count = sum(map(has_tag, items))
    return count >= at_least and count * 2 > len(items)


def is_plainly_tagged(item: str, tokens: TokenReader, known_pos: Collection[str]) -> bool:
    """Whether it shows by itself that it has a tag: 明天/t does, but 60km/h, 5元/kg and 和/或 do not."""
    if item[1:].endswith((f"/{NO_TAG}", f"/{UNSEGMENTED}")) or _has_marked_tag(item):
        return True
    token = tokens[item]
    if not token.pos or LATIN.search(token.form):
        return bool(token.sem) and token.pos in known_pos
    return token.pos in known_pos or (has_tag(item) and not any(map(str.isdigit, token.form)))


def is_tagged_line(body: str, known_pos: Collection[str]) -> bool:
    """Whether a line is tagged text on its own evidence, with no other line to go by."""
    items = body.split()
    tokens = TokenReader(items)
    plain = sum(is_plainly_tagged(item, tokens, known_pos) for item in items)
    return (
        plain * 2 > len(items)
        or (mostly_tagged(items, 2) and (plain > 0 or all(map(has_tag, items))))
        or (len(items) > 2 and all(tokens[item].pos for item in items))  # such as 我/代 去/动 了/助
    )
