"""Reads a cell that may hold several tags."""

import re
from collections.abc import Collection

from hualun.core.formats.document import check_tags

_QUOTED_LIST = re.compile(r"""\[\s*(?:(['"])[^'"]+\1\s*,?\s*)*\]""")
_BETWEEN = re.compile(r"(?<=[^\s,;，；、])\s*[,;，；、]\s*(?=[^\s,;，；、])")
_CODE = re.compile(r"\S*[\d+]\S*|\S{1,3}|[^a-z]+")


def tags_in_cell(cell: str, known: Collection[str], line: int) -> list[str]:
    """The tags in `M1 A1.1`, `n;v` or `['T1', 'N3']`. A slash joins the parts of one tag, as in USAS.

    A space parts only codes and known tags, so that `proper noun` is an error and not two tags.
    """
    if cell in ("", "_"):
        return []
    if cell in known:
        return [cell]
    if _QUOTED_LIST.fullmatch(cell):
        cell = ",".join(re.findall(r"""['"]([^'"]+)['"]""", cell))
    tags: list[str] = []
    for part in _BETWEEN.split(cell):
        pieces = part.split()
        tags += pieces if all(piece in known or _CODE.fullmatch(piece) for piece in pieces) else [part]
    check_tags(tags, line)
    return list(dict.fromkeys(tags))
