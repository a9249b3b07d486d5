"""Backslash escapes, as the tagged and bracket formats share them."""

import re

_SPACES = "".join(chr(code) for code in range(0x3001) if chr(code).isspace() and chr(code) not in "\r\n")
_SPECIAL = "\\/[]()#:：_?-" + _SPACES
# After a slash, a backslash may go before any character, to mark what follows as a tag.
_ESCAPE = re.compile(rf"\\([{re.escape(_SPECIAL)}]|(?<=/\\)\S)")
# Decoded text never holds a lone surrogate, so these cannot be mistaken for the user's characters.
HIDDEN_BACKSLASH = "\ud800"
_HIDDEN = {character: chr(code) for code, character in enumerate(_SPECIAL, ord(HIDDEN_BACKSLASH) + 1)}
_REVEALED = str.maketrans({HIDDEN_BACKSLASH: ""} | {hidden: plain for plain, hidden in _HIDDEN.items()})
_IN_WORDS = re.compile(r"[\\/\[\]\s]")


def hide(text: str) -> str:
    """Swaps each escape for two characters that mean nothing to a parser, so columns stay true."""
    if "\\" not in text:
        return text
    return _ESCAPE.sub(lambda match: HIDDEN_BACKSLASH + _HIDDEN.get(match[1], match[1]), text)


def reveal(text: str) -> str:
    """The text that the hidden escapes stand for."""
    return text.translate(_REVEALED) if HIDDEN_BACKSLASH in text else text


def restore(text: str) -> str:
    """The text as it was written, backslashes and all."""
    return reveal(text.replace(HIDDEN_BACKSLASH, "\\" + HIDDEN_BACKSLASH))


def escape(text: str, special: re.Pattern[str] = _IN_WORDS) -> str:
    return special.sub(r"\\\g<0>", text)
