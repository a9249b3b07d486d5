import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from hualun.core.turns import Place
from hualun.db import Project
from tests.gui import stored


def annotate(path, who, *tags):
    """Tags the first words of dialog 二."""
    with Project(path, who) as project:
        turn = project.turns.ids(list(project.dialogs.titles())[-1])[0]
        project.words.tag({Place(turn, n): (pos, "") for n, pos in enumerate(tags)})
    return path


@pytest.fixture
def hand_out(user, choose_files, tmp_path):
    def handed(name):
        path = choose_files(tmp_path / f"{name}.hualun")
        user.press("Ctrl+5")
        user.window.pages.page("Review").show_page("Hand-outs")
        user.press("Ctrl+N", "Return", "Down", "Return")
        user.wait()
        return path

    return handed


def test_a_hand_out_comes_back_with_its_author_and_no_conflict_is_settled_silently(user, hand_out):
    annotate(hand_out("bo"), "bo", "r", "n", "v")
    user.press("Ctrl+1", "Right", "Return", "Return", "Ctrl+5", "Ctrl+R")
    user.wait()
    assert [conflict.versions[1].text for conflict in user.page.table.items] == ["明天/n", "行/v"]
    user.press("2", "Ctrl+Return")
    user.wait()
    assert stored.lines(user)[3] == "我/r 明天/n 行/a/agree 吗"
    assert stored.turns(user)[3].words[0].stamp.who == "bo"
    assert [conflict.versions[1].text for conflict in user.page.table.items] == ["行/v"]
    user.press("Ctrl+Z")
    assert stored.lines(user)[3] == "我 明天/t/date 行/a/agree 吗"


def test_disagreements_are_settled_by_one_key_each_and_the_annotators_files_stay(
    user, hand_out, choose_files
):
    paths = (
        annotate(hand_out("bo"), "bo", "r", "t", "v", "y"),
        annotate(hand_out("cy"), "cy", "r", "n", "a", "y"),
    )
    before = [path.read_bytes() for path in paths]
    choose_files(*paths)
    user.press("Ctrl+Tab", "Ctrl+R")
    user.wait()
    assert user.page.scores.items[0][2:] == ["4", "50.0", "Cohen's κ 0.429"]
    assert (
        min(
            user.page.scores.visibleRegion().boundingRect().width(),
            user.page.sides.visibleRegion().boundingRect().height(),
        )
        > 150
    )
    user.press("1", "2")
    assert stored.lines(user)[3] == "我 明天/t 行/a 吗"
    assert user.page.summary.text().endswith("2 disagreements, 2 settled.")
    assert [path.read_bytes() for path in paths] == before


def test_comparing_with_ones_own_project_leads_to_an_adjudication_project(
    user, hand_out, choose_files, tmp_path
):
    annotate(hand_out("bo"), "bo", "n")
    user.press("Ctrl+1", "Return", "Ctrl+5", "Ctrl+Tab", "Ctrl+R")
    user.wait()
    path = choose_files(tmp_path / "gold.hualun")
    user.press("2", "Return")
    user.wait_until(lambda: user.project.path == path)
    user.wait()
    user.press("2")
    assert "我/n 明天 行 吗" in stored.lines(user)


def test_a_fixed_character_and_a_split_turn_are_settled_and_undone(user, hand_out, choose_files):
    paths = [annotate(hand_out(who), who, "r", "t", "v", "y") for who in ("bo", "cy")]
    with Project(paths[1], "cy") as project:
        turn = project.turns.ids(list(project.dialogs.titles())[-1])[0]
        project.turns.set_text(turn, project.turns.get(turn).text.replace("明", "后"))
        project.words.confirm([Place(turn, 1)], "t")
        project.turns.split(Place(turn, 2))
    before = stored.lines(user)
    choose_files(*paths)
    user.press("Ctrl+Tab", "Ctrl+R")
    user.wait()
    assert [each.kind for each in user.page.table.items] == ["turns", "text"]
    assert user.page.scores.items[0][2:4] == ["3", "100.0"]
    user.press("2", "2")
    assert stored.lines(user)[3:5] == ["我 后天/t", "行 吗"]
    user.press("Ctrl+Z", "Ctrl+Z")
    assert stored.lines(user) == before


def test_a_conflict_over_an_act_shows_its_turn(user, hand_out):
    user.project.layers.add("act", "label")
    path, turn = hand_out("bo"), stored.turns(user)[3]
    user.project.layers.set(turn.id, "act", "question")
    with Project(path, "bo") as project:
        project.layers.set(turn.id, "act", "suggest")
    user.press("Ctrl+R")
    user.wait()
    assert user.page.sides.context == f"A: {turn.text}"
    user.press("2", "Ctrl+Return")
    user.wait()
    assert user.message.startswith("Merged: 1 layer value")
    assert "Left open" not in user.message


def test_a_double_click_settles_one_conflict_and_not_the_next(user, hand_out):
    annotate(hand_out("bo"), "bo", "r", "n", "v")
    user.press("Ctrl+1", "Right", "Return", "Return", "Ctrl+5", "Ctrl+R")
    user.wait()
    page = user.page
    right = page.sides.mapTo(user.window, QPoint(page.sides.width() - 30, 60))
    QTest.mouseDClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=right)
    assert [page.state(conflict) for conflict in page.table.items] == ["2", ""]
    user.press("Up")
    assert page.sides.state == "2"


def test_enter_hands_out_the_selected_dialogs_and_not_the_whole_project(hand_out):
    with Project(hand_out("bo")) as handed:
        assert list(handed.dialogs.titles().values()) == ["二"]
