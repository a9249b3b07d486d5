"""The line that gives a dialog its title in the text formats."""

import re

from hualun.core.formats.text.escapes import reveal

_NO_TITLE = re.compile(r"#/|#[^\s#][^#]*#")


def title_of(line: str) -> str | None:
    """The title, if this is a title line. The tagged word `#/w` and the hashtag `#话题#` start none."""
    line = line.strip()
    return reveal(line[1:].strip()) if line[:1] == "#" and not _NO_TITLE.match(line) else None


def title_line(title: str) -> str:
    return "# " + title.replace("\\", "\\\\")
