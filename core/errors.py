"""The errors whose messages are meant for users."""

from hualun.core.i18n import tr


class HualunError(Exception):
    """Says what was found and what to do about it."""


class InputError(HualunError):
    """A fault at a place in some text. Lines and columns count from 1."""

    def __init__(self, problem: str, line: int, column: int = 0) -> None:
        super().__init__(tr("line {line}: {problem}", line=line, problem=problem))
        self.problem, self.line, self.column = problem, line, column


class TooLargeWarning(UserWarning):
    """An export is about to write a file that an import would refuse for its size."""
