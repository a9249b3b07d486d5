"""The order of files, the titles that their names give, and the names that titles give."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path

from hualun.core.editing.turn_edits import one_line
from hualun.core.formats.files import displayable_name

_UNSAFE = re.compile(r'[\\/:*?"<>|\x00-\x1f]|^[.~]|[. ]$|^(?=(?i:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))')
"""What Windows forbids in a file's name, and what would hide the file."""
_LONGEST_STEM = 60
"""Even at four bytes a character, this leaves room in a name of 255 bytes."""


def natural_order(path: Path) -> list[list[str | int]]:
    """A sort key under which call2 comes before call10, whatever their case."""
    names = (re.split(r"(\d+)", name.casefold()) for name in (*path.parent.parts, path.stem, path.suffix))
    return [[int(piece) if piece.isdecimal() else piece for piece in pieces] for pieces in names]


def title_of(path: Path) -> str:
    return one_line(displayable_name(path.stem))


def titles_for(paths: Sequence[Path], taken: Iterable[str]) -> list[str]:
    """A title of its own for each file. Files of one name are told apart by folder, extension or a number."""
    namesakes = defaultdict(set)
    for path in paths:
        namesakes[path.stem].add(path.absolute())
    titles = {}
    for stem, group in namesakes.items():
        folders = {path.parent for path in group}
        levels = zip(*(folder.parts for folder in folders), strict=False)
        shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
        for path in group:
            name = stem if len(folders) == len(group) else path.name
            titles[path] = one_line(displayable_name("/".join([*path.parent.parts[shared:], name])))
    return list(_numbered((titles[path.absolute()] for path in paths), taken))


def stems_for(titles: Iterable[str]) -> list[str]:
    """For each title, a file name without its extension that any system takes, and no two alike."""
    return list(_numbered((_UNSAFE.sub("_", title[:_LONGEST_STEM]) or "_" for title in titles), ()))


def _numbered(names: Iterable[str], taken: Iterable[str]) -> Iterator[str]:
    last_number = dict.fromkeys(map(str.casefold, taken), 1)
    for name in names:
        free = name
        while free.casefold() in last_number:
            last_number[name.casefold()] += 1
            free = f"{name} ({last_number[name.casefold()]})"
        last_number[free.casefold()] = 1
        yield free
