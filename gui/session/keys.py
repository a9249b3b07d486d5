"""Second keys for those that a system or a Chinese input method takes before the window sees them.

Keys have Qt's names: on a Mac, Ctrl is ⌘ and Meta is the Control key.
"""

import sys
from collections.abc import Iterable

MAC_STAND_INS = {
    "Ctrl+Tab": "Meta+Tab",  # switches between programs
    "Ctrl+Shift+Tab": "Meta+Shift+Tab",
    "Ctrl+Shift+Backtab": "Meta+Shift+Backtab",
    "Ctrl+H": "Ctrl+Shift+H",  # hides the program; Control+H deletes a character
    "Ctrl+M": "Meta+M",  # minimises the window
}
_INPUT_METHOD_STAND_INS = {
    "Ctrl+Shift+F": "Ctrl+Shift+L",  # Simplified or Traditional, in most input methods
    "Ctrl+Shift+E": "Ctrl+Shift+X",  # emoji in IBus, English in Sogou
    "Ctrl+Shift+B": "Ctrl+Shift+G",  # symbols in Microsoft Pinyin
    "Ctrl+Shift+M": "Ctrl+Shift+T",  # Sogou's menu
    "Ctrl+Shift+K": "Ctrl+Shift+Y",  # Sogou's soft keyboard
}
_SPARES = {"F4": "Shift+F4"}
"""For keys that are seldom taken, and so stay the ones shown. Rime takes F4, in text fields only."""


def with_stand_ins(keys: Iterable[str], platform: str = sys.platform) -> list[str]:
    """All the keys of a command that declares `keys`. The first is the one to show."""
    stand_ins = _INPUT_METHOD_STAND_INS | (MAC_STAND_INS if platform == "darwin" else {})
    return [each for key in keys for each in (stand_ins.get(key), key, _SPARES.get(key)) if each]
