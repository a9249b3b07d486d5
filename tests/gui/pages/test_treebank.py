from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from hualun.db import Project
from tests.gui import stored

TREE = "[dj [np 我们/r 小组/n] [vp 开/v [np 短/a 会/n]]]"


@pytest.fixture
def user(open_window, new_project):
    user = open_window(new_project(TREE, "# 二\n我明天去北京"))
    user.press("Ctrl+3")
    return user


def test_a_tree_is_built_and_completed_by_keyboard(user):
    user.press("PgDown", "End", "Shift+Left")
    user.answer("vp")
    user.press("Alt+Shift+Left", "Ctrl+A")
    user.answer("dj")
    assert stored.trees(user)[1] == "[dj 我 [vp 明天 去 北京]]"
    assert user.page.chunks.text() == "我 | 明天去北京"
    assert user.page.text.toPlainText() == stored.trees(user)[1]
    user.press("Ctrl+Return")
    assert stored.turns(user)[1].tree_stamp.who == "ann"


def test_a_phrase_is_relabelled_wrapped_and_unwrapped(user):
    user.press("Up")
    user.answer("np-DZ")
    user.press("[")
    user.answer("xp")
    assert stored.trees(user)[0].startswith("[dj [xp [np-DZ 我们/r 小组/n]] [vp")
    user.press("Down", "Del")
    assert stored.trees(user)[0].startswith("[dj [xp 我们/r 小组/n] [vp")
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert stored.trees(user)[0] == TREE


def test_a_selection_grows_rather_than_cross_a_bracket(user):
    user.press("Right", "Shift+Right")
    assert user.page.canvas.selection[:2] == (0, 5)
    user.press("Shift+Left")
    assert user.page.canvas.selection[:2] == (1, 2)


def test_a_phrase_just_made_is_extended_to_the_left(user):
    user.press("PgDown", "End", "Shift+Left")
    user.answer("vp")
    user.press("Shift+Left")
    user.answer("vp")
    user.press("Shift+Home")
    user.answer("dj")
    assert stored.trees(user)[1] == "[dj 我 [vp 明天 [vp 去 北京]]]"


def test_the_mouse_selects_a_phrase_and_drags_its_edge(user):
    canvas = user.page.canvas

    def at(point):
        return (
            canvas.viewport(),
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
            canvas.point_of(point).toPoint(),
        )

    QTest.mouseClick(*at(canvas.figure.node(3).center()))
    y = canvas.figure.words(0, 1).center().y()
    QTest.mousePress(*at(QPointF(canvas.figure.edges[3], y)))
    target = at(QPointF(canvas.figure.edges[4] + 5, y))
    QTest.mouseMove(target[0], target[3])
    QTest.mouseRelease(*target)
    assert stored.trees(user)[0] == TREE.replace("[np 短/a 会/n]", "短/a [np 会/n]")


def test_bracket_text_is_checked_at_its_column_and_cannot_change_words(user):
    user.press("PgDown", "F2", "Ctrl+A")
    user.answer("[dj 我 后天 去 北京]")
    assert user.page.text.problem.text().startswith("Column 7: 明天 should stand here")
    assert user.page.text.extraSelections()[0].cursor.selectedText() == "后"
    assert stored.trees(user)[1] == "我 明天 去 北京"
    user.press("Ctrl+A")
    user.answer("[dj 我 明天 [vp 去 北京]]")
    assert stored.trees(user)[1] == "[dj 我 明天 [vp 去 北京]]"
    assert user.page.canvas.hasFocus()


def test_without_a_parser_one_key_takes_the_chunkers_proposal_as_a_draft(trained):
    trained.project.models.delete(trained.project.models.chosen("trees"))
    trained.press("Ctrl+T")
    proposed = trained.page.canvas.figure.chunking.proposed
    trained.press("Space")
    turn = trained.project.turns.get(trained.page.place().turn)
    assert turn.phrases
    assert not turn.complete
    assert trained.page.canvas.figure.chunking.own == proposed


def test_the_banks_list_words_and_phrases_and_lead_to_their_trees(user):
    user.press("Ctrl+Tab")
    user.wait()
    assert {word.form: word.probabilities for word in user.page.table.items}["开"] == (1, 0, 1)
    user.press("Ctrl+Tab")
    user.wait()
    user.press("Ctrl+F")
    user.answer("vp")
    assert [phrase.text for phrase in user.page.table.items] == ["开短会"]
    user.press("Return")
    assert user.page.canvas.selection.start == 2


def test_a_tree_is_saved_as_svg(user, choose_files, tmp_path):
    path = choose_files(tmp_path / "tree.svg")
    user.press("Ctrl+S")
    assert {"dj", "vp", "小组"} <= {text.strip() for text in ElementTree.parse(path).getroot().itertext()}


def test_the_window_opens_again_on_the_same_tree(user, open_window):
    user.press("PgDown")
    user.window.close()
    again = open_window(Project(user.project.path))
    assert again.page.canvas.turn.text == "我明天去北京"


def test_bracket_text_is_stored_on_closing_and_kept_while_it_has_an_error(user):
    user.press("PgDown", "F2", "Home")
    user.type("[dj ")
    user.press("Tab")
    user.page.canvas.setFocus()
    user.press("PgUp", "PgDown", "F2", "End")
    user.type("]")
    user.window.close()
    assert stored.trees(user)[1] == "[dj 我 明天 去 北京]"


def test_the_selected_label_is_explained(user):
    tag = user.project.tags.find("phrase", "np")
    user.project.tagsets.edit(tag._replace(english="noun phrase", definition="A noun and its modifiers."))
    assert not user.page.canvas.caption
    user.press("Up")
    assert user.page.canvas.caption == "np · noun phrase · A noun and its modifiers."


def test_the_full_stop_completes_a_tree_but_is_text_in_a_field(user):
    user.press("Ctrl+Backspace", "F2")
    user.type(".")
    assert not stored.turns(user)[0].complete
    user.press("Esc")
    user.type(".")
    assert stored.turns(user)[0].complete
