"""Every command that has a key has one that reaches the window, on each system."""

import pytest

from hualun.gui.session.keys import with_stand_ins

# In Qt's names: on a Mac, Ctrl is ⌘, Alt is ⌥ and Meta is Control.
INPUT_METHODS = {
    *("Ctrl+Space", "Shift+Space", "Ctrl+.", "Ctrl+,", "Ctrl+;", "Ctrl+`", "F4"),
    *(f"Ctrl+Shift+{key}" for key in "BEFKMUZ12345"),
}
ALT_KEYS = {"Alt+Tab", "Alt+Shift+Tab", "Alt+Space", "Alt+Esc", "Alt+F4", "Ctrl+Alt+Del", "Ctrl+Esc"}
ARROWS = "Left", "Right", "Up", "Down"
TAKEN = {
    "win32": ALT_KEYS | {"Ctrl+Shift+Esc", "F10", "F12"},
    "linux": ALT_KEYS
    | {"F10", "Alt+`", "Ctrl+Alt+T", "Ctrl+Alt+L"}
    | {f"{modifier}+F{n}" for modifier in ("Alt", "Ctrl", "Ctrl+Alt") for n in range(1, 13)}
    | {f"Ctrl+Alt+{arrow}" for arrow in ARROWS},
    "darwin": {"Ctrl+Tab", "Ctrl+Shift+Tab", "Ctrl+Shift+Backtab", "Ctrl+H", "Ctrl+Alt+H", "Ctrl+M"}
    | {"Ctrl+Space", "Meta+Space", "Ctrl+`", "Ctrl+Alt+D", "Ctrl+Alt+Esc", "Ctrl+Shift+Q", "Ctrl+Shift+/"}
    | {"Ctrl+F5", "F11", "F12", "Ins"}
    | {f"Meta+{arrow}" for arrow in ARROWS},
}


def test_on_each_system_every_command_keeps_a_key_and_shares_none(user):
    for _ in user.every_page():
        commands = [action.command for menu in user.window.menus().values() for action in menu]
        for platform, taken in TAKEN.items():
            keys = {each: with_stand_ins(each.keys, platform) for each in commands if each.keys}
            assert [each.title for each in keys if set(keys[each]) <= taken | INPUT_METHODS] == [], platform
            assert [each.title for each in keys if keys[each][0] in taken] == [], platform
            together = [key for each in commands for key in with_stand_ins(each.keys, platform)]
            assert sorted(together) == sorted(set(together)), platform


@pytest.mark.parametrize("key", ["Ctrl+Shift+F", "Ctrl+Shift+L"])
def test_a_key_and_its_stand_in_do_the_same(user, key):
    user.press("Right", key)
    assert user.page.field.text() == '[word="明天"]'
