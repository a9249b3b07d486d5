"""Puts what users read into their language. English is the source; the window installs a translator."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def translate_with(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def in_chinese() -> bool:
    """Whether texts are being translated. Chinese is the only catalogue."""
    return _translate is not str


def tr(text: str, /, **values: object) -> str:
    """Translates, and then fills the named slots."""
    return _translate(text).format(**values) if values else _translate(text)


def mark(text: str) -> str:
    """Marks a constant for translation, which `tr` does where it is used."""
    return text


def count_of(number: int, noun: str, plural: str = "") -> str:
    source = f"{{n:,}} {plural or noun + 's'}"
    text = _translate(source)
    return f"1 {noun}" if number == 1 and text == source else text.format(n=number)
