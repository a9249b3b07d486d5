"""The errors whose messages are meant for users."""

import re

from hualun.core.i18n import tr

_URL_PASSWORD = re.compile(r"(?i)(postgres(?:ql)?:[/\\]+(?:[^\s:@/]*:(?=\S*@)|\S*?password=))\S+")


class HualunError(Exception):
    """Says what was found and what to do about it."""

    def __init__(self, message: str = "") -> None:
        # A server's URL that was given in place of a file's path gets quoted like any path.
        super().__init__(_URL_PASSWORD.sub(r"\1…", message))


class InputError(HualunError):
    """A fault at a place in some text. Lines and columns count from 1."""

    def __init__(self, problem: str, line: int, column: int = 0) -> None:
        super().__init__(tr("line {line}: {problem}", line=line, problem=problem))
        self.problem, self.line, self.column = problem, line, column


class TooLargeWarning(UserWarning):
    """An export is about to write a file that an import would refuse for its size."""
