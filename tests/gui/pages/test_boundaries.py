"""Splits and merges everywhere, by the keys."""

import pytest

RAW = "# 一\nA: 我有一个问题\nB: 还差一个\n# 二\nA: 他有一个想法\n"


@pytest.fixture
def user(open_window, new_project):
    return open_window(new_project(RAW, "# 三\nA: 一个/m 人/n\n"))


def whole(user):
    turns = user.project.turns
    return [turn.forms.count("一个") for turn in turns.many(turns.ids())]


def search(user, query):
    user.press("Ctrl+4", "Ctrl+F")
    user.answer(query)
    user.wait()


def test_hits_are_split_after_a_preview_and_undone_as_one(user):
    search(user, "一个")
    user.press("Ctrl+J")
    user.press("Left", "Space", "Return")
    assert whole(user) == [1, 1, 1, 1]
    user.press("Return")
    assert whole(user) == [0, 0, 0, 1]
    user.press("Ctrl+Z")
    assert whole(user) == [1, 1, 1, 1]


def test_only_ticked_hits_are_merged(user):
    search(user, "有一个")
    user.press("Space", "Ctrl+J", "Return", "Return")
    assert whole(user) == [0, 1, 1, 1]


def split_the_first(user):
    user.page.grid.open(next(iter(user.project.dialogs.titles())))
    user.page.grid.move_to(0, user.page.grid.current.forms.index("一个"))
    user.press("/")


def test_a_split_is_repeated_everywhere_and_in_confirmed_words_only_if_asked(user):
    split_the_first(user)
    user.press("Ctrl+Shift+A", "Return", "Return")
    assert whole(user) == [0, 0, 0, 1]
    user.press("Ctrl+Shift+A", "Return", "Return")
    assert whole(user) == [0, 0, 0, 0]


def test_a_dialog_catches_up_when_it_is_opened_and_undo_takes_the_last_edit(user):
    user.project.dialogs.delete(list(user.project.dialogs.titles())[2])  # which confirms 一个 as a word
    split_the_first(user)
    user.page.grid.open(list(user.project.dialogs.titles())[1])
    assert whole(user)[2] == 0
    user.press("Ctrl+Z")
    assert whole(user)[0] == 1
