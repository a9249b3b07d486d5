from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from tests.gui import stored


def cursor(user):
    return user.page.grid.row, user.page.grid.word


def test_enter_confirms_the_suggestion_in_the_annotators_name_and_moves_on(user):
    user.press("Return")
    assert stored.lines(user)[3] == "我/r/person 明天 行 吗"
    assert stored.turns(user)[3].words[0].stamp.who == "ann"
    assert cursor(user) == (0, 1)


def test_moving_confirms_nothing(user):
    before = stored.turns(user)
    user.press("Right", "Down", "Tab", "Shift+Tab", "Space", "F3", "End", "PgDown", "Ctrl+Home", "Alt+Up")
    assert stored.turns(user) == before


def test_tab_goes_to_doubtful_and_new_words(user):
    visited = []
    for _ in range(4):
        user.press("Tab")
        visited.append(cursor(user))
    assert visited == [(0, 2), (1, 0), (1, 1), (1, 2)]
    user.press("Ctrl+Home", "F3")
    assert cursor(user) == (1, 1)


def test_a_digit_chooses_and_one_key_confirms_the_rest_of_the_turn(user):
    user.press("Tab", "2", "Ctrl+Return")
    assert stored.lines(user)[3] == "我/r/person 明天/t/date 行/v/go 吗/y/ask"
    assert cursor(user) == (1, 0)


def test_a_choice_at_a_turns_end_does_not_leave_its_unconfirmed_words_behind(user):
    user.press("End", "1")
    assert cursor(user) == (0, 3)


def test_typing_finds_a_tag_and_adds_the_sense_without_leaving_the_line(user):
    user.press("F3")
    user.answer("pers")
    user.answer("n/thing")
    assert stored.lines(user)[4] == "行 研究生/r/person 命/n/thing"
    assert list(stored.senses(user, "命")) == ["n/thing"]
    assert user.page.grid.hasFocus()


def test_the_last_of_400_tags_can_be_chosen(open_window, new_project):
    user = open_window(new_project(" ".join(f"字/T{n:03}" for n in range(400)), "# 二\n新 词 语"))
    user.answer("T399")
    assert stored.lines(user)[1] == "新/T399 词 语"


def test_keys_belong_to_an_input_method_while_it_composes(user):
    assert not user.page.grid.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    user.press("Ctrl+M")
    QApplication.sendEvent(QApplication.focusWidget(), QInputMethodEvent("zai", []))
    user.press("1", "Return", "Esc")
    assert user.window.session.prompts.picker.isVisible()
    user.answer("再听")
    assert stored.turns(user)[3].words[0].note == "再听"


def test_a_choice_is_applied_to_other_uses_with_the_count_shown(user):
    user.press("Tab", "Ctrl+A")
    assert user.offered == ["2 unconfirmed uses in this dialog", "2 unconfirmed uses in the project"]
    user.press("Return")
    assert [line.count("行/a/agree") for line in stored.lines(user)] == [1, 1, 0, 1, 1, 0]


def test_confirming_a_dialog_counts_what_is_off_screen_and_is_one_step(open_window, new_project):
    user = open_window(new_project("好/a 的/u", "# 二\n" + "好 的\n" * 100))
    user.press("Ctrl+Shift+Return")
    assert user.offered[1] == "Confirm all 200 words"
    user.press("Return")
    assert set(stored.lines(user)) == {"好/a 的/u"}
    user.press("Ctrl+Z")
    assert stored.lines(user).count("好 的") == 100


def test_a_large_confirmation_runs_on_a_thread_and_is_undone_by_one_key(open_window, new_project):
    user = open_window(new_project("好/a 的/u", "# 二\n" + "好 的 好 的\n" * 1000))
    user.press("Ctrl+Shift+Return", "Return")
    user.wait()
    assert user.project.counts.confirmed == 4002
    user.press("Ctrl+Z")
    user.wait()
    assert stored.lines(user).count("好 的 好 的") == 1000


def test_unconfirming(user):
    user.press("Alt+Up", "Backspace")
    assert stored.lines(user)[0] == "明天 行/a/agree 吗/y/ask"
    user.press("Ctrl+Backspace")
    assert stored.lines(user)[0] == "明天 行 吗"


def test_blind_mode_hides_suggestions_and_confirms_none(user):
    user.press("F9")
    assert {shown.state for shown in user.page.grid.current.shown} == {"hidden"}
    user.press("Ctrl+Return")
    assert stored.lines(user)[3] == "我/r/person 明天/t/date 行 吗/y/ask"
    assert cursor(user) == (0, 2)


def test_undo_survives_a_restart_and_shows_its_place(user, open_window):
    user.press("Tab", "Ctrl+A", "Return", "Alt+Up")
    user.window.close()
    again = open_window(type(user.project)(user.project.path, "ann"))
    again.press("Ctrl+Z")
    assert stored.lines(again)[3:5] == ["我 明天 行 吗", "行 研究生 命"]
    assert cursor(again) == (0, 2)
    again.press("Ctrl+Y")
    assert stored.lines(again)[4] == "行/a/agree 研究生 命"


def test_the_history_jumps_to_an_edit(user):
    user.press("Right", "Return", "Ctrl+End", "Return", "Alt+Up", "Ctrl+H")
    user.answer("明天")
    assert user.page.grid.current.forms[user.page.grid.word] == "明天"
    assert user.page.heading.text() == "二"


def test_a_question_does_not_outlive_the_words_that_it_was_about(user):
    user.press("Ctrl+J", "Right")
    user.type("n")
    user.window.menus()["&Edit"][0].trigger()
    user.look()
    assert not user.window.session.prompts.picker.isVisible()
    assert user.page.grid.hasFocus()
    assert stored.lines(user)[3] == "我 明天 行 吗"


def test_enter_twice_confirms_nothing_unseen_in_blind_mode(user):
    user.press("F9", "Right", "Right", "Return", "Return")
    assert stored.lines(user)[3] == "我 明天 行 吗"
