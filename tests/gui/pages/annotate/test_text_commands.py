import pytest

from tests.gui import stored


def test_words_are_split_merged_and_recut(user):
    user.press("Down", "Right", "Alt+Left")
    assert stored.lines(user)[4] == "行 研究 生命"
    user.press("Ctrl+J")
    assert stored.lines(user)[4] == "行 研究生命"
    user.press("/", "1")
    assert stored.lines(user)[4] == "行 研 究生命"


def test_editing_the_text_keeps_the_other_words_tags(user):
    user.press("Alt+Up", "F2")
    user.answer("后天")
    assert stored.lines(user)[0] == "后天 行/a/agree 吗/y/ask"


def test_the_word_after_a_rare_character_is_selected_exactly(user):
    user.press("Ctrl+End", "F2")
    assert user.window.session.prompts.picker.field.selectedText() == "家"


def test_turns_are_split_merged_inserted_and_deleted(user):
    user.press("Alt+Up", "Right", "Ctrl+/")
    assert stored.lines(user)[:2] == ["明天/t/date", "行/a/agree 吗/y/ask"]
    user.press("Ctrl+Shift+J", "Shift+F2")
    user.answer("乙")
    assert stored.lines(user)[1] == "行/a/agree 吗/y/ask 行/a/agree 我/r/person 去/v/go"
    assert stored.turns(user)[1].speaker == "乙"
    user.press("Ctrl+I")
    user.answer("我明天去")
    assert (stored.turns(user)[2].speaker, stored.lines(user)[2]) == ("A", "我 明天 去")
    user.press("Ctrl+Del")
    assert stored.lines(user)[2] == "我/r/person 行/v/go"


def test_a_refused_answer_keeps_the_question_open(user):
    user.press("F2", "Ctrl+A", "Del", "Return")
    assert "needs some text" in user.window.session.prompts.picker.help.text()
    assert stored.lines(user)[3] == "我 明天 行 吗"


def test_flags_and_notes_are_stored_and_found_again(user):
    user.press("Right", "Ctrl+B", "Ctrl+Shift+M")
    user.answer("<b>=1+1</b>")
    user.press("Alt+Up", "F4")
    turn = stored.turns(user)[3]
    assert (turn.words[1].flagged, turn.note) == (True, "<b>=1+1</b>")
    assert user.page.place() == (turn.id, 1)


def test_a_typed_dialog_is_segmented_and_suggested_in_an_empty_project(open_window, new_project):
    user = open_window(new_project())
    user.press("Return", "Tab", "Ctrl+N")
    user.answer("约时间")
    user.type("A: 我们明天下午见面")
    user.press("Ctrl+Return")
    assert stored.lines(user) == ["我们 明天 下午 见面"]
    assert [shown.pos for shown in user.page.grid.current.shown][:2] == ["r", "t"]
    user.press("Return")
    assert stored.lines(user) == ["我们/r 明天 下午 见面"]


def test_dialogs_are_filtered_renamed_and_deleted(user):
    user.press("Ctrl+F")
    user.answer("研究")
    assert len(user.page.dialogs.listed()) == 1
    user.press("Ctrl+R")
    user.answer("三")
    assert list(user.project.dialogs.titles().values()) == ["一", "三"]
    user.press("Ctrl+Shift+Del")
    assert len(stored.lines(user)) == 3
    user.press("Ctrl+Z")
    assert len(stored.lines(user)) == 6


def test_a_long_turn_wraps_in_a_narrow_window(open_window, new_project):
    user = open_window(new_project("我们明天下午见面好吗" * 50))
    user.window.resize(900, 600)
    user.press("F8", "End")
    grid = user.page.grid
    assert len(grid.current.line_starts) > 10
    assert all(grid.current.cell(n).right() < grid.viewport().width() for n in range(len(grid.current.forms)))
    assert grid.viewport().rect().contains(grid.viewport().mapFromGlobal(grid.cursor_rect().center()))


def test_what_was_typed_is_still_there_after_a_slip(user):
    user.press("Ctrl+M")
    user.type("再听")
    user.press("Ctrl+2", "Ctrl+1", "Ctrl+M")
    user.answer("一遍")
    assert stored.turns(user)[3].words[0].note == "再听一遍"
    user.press("Ctrl+N", "Return")
    user.type("好的")
    user.press("Esc", "Ctrl+N", "Ctrl+Return")
    assert stored.turns(user)[6].text == "好的"


def test_the_selected_dialogs_are_deleted_as_one_step(user):
    user.press("F6", "Shift+Up", "Ctrl+Shift+Del")
    assert stored.lines(user) == []
    user.press("Ctrl+Z")
    assert len(stored.lines(user)) == 6


def test_the_page_comes_back_after_its_turn_was_shortened_and_the_window_resized(user):
    user.press("End", "Ctrl+2")
    user.project.words.merge(user.window.session.position.last("word")._replace(word=0), 4)
    user.window.resize(1100, 700)
    user.press("Ctrl+1")
    assert user.page.grid.current.forms[user.page.grid.word] == "我明天行吗"


def test_merging_the_turns_of_two_speakers_says_so(user):
    user.press("Ctrl+Shift+J")
    assert user.message == "The turns of A and B are now one turn of A."


@pytest.mark.parametrize(
    "keys", ["Right Ctrl+J", "Right Alt+Right", "Right Ctrl+/", "Ctrl+Shift+J", "Ctrl+3 Ctrl+Del"]
)
def test_an_edit_that_makes_a_complete_tree_a_draft_says_so(open_window, new_project, keys):
    user = open_window(new_project("[dj [np 我们/r 小组/n] [vp 开/v 会/n]]\n[dj 好/a]"))
    user.press("Ctrl+J", "Ctrl+Z")
    assert "draft" not in user.message
    user.press(*keys.split())
    assert not stored.turns(user)[0].complete
    assert "is now a draft" in user.message
