import threading

import pytest

from hualun.core.turns import Place
from tests.gui import stored

USUAL = "明天/t 行/a 吗/y\n"


@pytest.fixture
def user(open_window, new_project):
    user = open_window(new_project(USUAL * 12 + "明天/t 行/v 吗/y\n" + "我/r 去/v\n" * 3))
    user.press("Ctrl+5")
    user.wait()
    assert str(user.page.table.current.found) == "行/v"
    return user


def test_one_key_fixes_a_suspect_and_undo_opens_it_again(user):
    assert user.page.reason.text()
    user.press("Return")
    assert stored.lines(user)[12] == USUAL.strip()
    user.press("Ctrl+Z")
    assert user.page.table.stands(user.page.table.current)


def test_one_key_dismisses_a_suspect_for_good(user):
    user.press("Del", "Ctrl+R")
    user.wait()
    assert "行/v" not in [str(suspect.found) for suspect in user.page.table.items]
    assert stored.lines(user)[12] == "明天/t 行/v 吗/y"


def test_a_suspect_is_given_a_third_sense_or_shown_in_its_dialog(user):
    user.answer("y")
    assert stored.lines(user)[12] == "明天/t 行/y 吗/y"
    user.press("Ctrl+Home", "Ctrl+D")
    assert (user.page.grid.row, user.page.grid.word) == (12, 1)


def test_the_overview_counts_ambiguity_tags_and_annotators(user):
    user.press("Return", "Ctrl+Tab")
    user.wait()
    assert user.page.ambiguity.items[1] == ["with 2+ senses", "1 (20.0%)", "13 (28.9%)"]
    assert dict(user.page.plot.bars) == {"t": 13, "a": 13, "y": 13, "r": 3, "v": 3}
    assert {one.name: one.words for one in user.page.annotators.items} == {"": 44, "ann": 1}


def test_weak_doubts_show_when_asked_for(user):
    user.project.dialogs.new("", "他/r 会/vu 来/v\n他/r 会/n 来/v")
    user.press("Ctrl+R")
    user.wait()
    assert [str(suspect.found) for suspect in user.page.table.items] == ["行/v"]
    user.press("F3")
    assert sorted(str(suspect.found) for suspect in user.page.table.items) == ["会/n", "会/vu", "行/v"]


def test_a_later_round_leaves_the_suspect_under_the_cursor(user, monkeypatch):
    [first], read = user.page.table.items, threading.Event()
    stronger = first._replace(place=Place(user.project.turns.ids()[0], 1))

    def rounds(**_):
        yield [first]
        assert read.wait(30)
        yield [stronger]

    monkeypatch.setattr(user.project.review, "rounds", rounds)
    user.press("Ctrl+R")
    user.wait_until(lambda: user.page.table.items)
    read.set()
    user.wait()
    assert (user.page.table.current, user.page.table.items) == (first, [first, stronger])


def test_the_tags_frequencies_are_saved_under_headings(open_window, new_project, choose_files, tmp_path):
    user, path = open_window(new_project("我/r 去/v 你/r")), choose_files(tmp_path / "tags.csv")
    user.press("Ctrl+5", "Ctrl+Tab")
    user.wait()
    user.press("Ctrl+S")
    assert path.read_text("utf-8-sig").splitlines() == ["POS tags,Uses", "r,2", "v,1"]
