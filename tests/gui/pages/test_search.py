import csv
import threading

import pytest
from PySide6.QtWidgets import QApplication

from hualun.gui.pages.search import concordance
from tests.gui import stored


def search(user, query):
    user.press("Ctrl+4", "Ctrl+F")
    user.answer(query)
    user.wait()
    return [hit.match for hit in user.page.results.items]


@pytest.mark.parametrize(
    ("query", "hits"),
    [
        ("天行", ["天行"] * 2),
        ("家", ["家"]),
        ('[pos="r"] []', ["我去", "我行"]),
        ('[word="行" & pos!="a" & pos="v"]', ["行"]),
    ],
)
def test_text_and_cql_are_found(user, query, hits):
    assert search(user, query) == hits


def test_a_query_error_is_marked_at_its_column(user):
    search(user, '"𠮷" [wort="行"]')
    assert user.page.field.selectedText() == "w"
    assert user.page.summary.text().startswith("Column 6")


def test_hits_are_sorted_counted_and_exported(user, choose_files, tmp_path):
    user.press("Tab", "Ctrl+Shift+F")
    user.wait()
    assert dict(user.page.counts.items) == {"a/agree": 2, "v/go": 1, "": 2}
    user.press("F3", "F3", "F3")
    assert [hit.right for hit in user.page.results.items] == ["", "吗", "吗", "我去", "研究生命"]
    path = choose_files(tmp_path / "hits.csv")
    user.press("Ctrl+S")
    user.wait()
    assert len(list(csv.reader(path.read_text("utf-8-sig").splitlines()))) == 6


def test_a_hit_is_retagged_in_place_and_the_user_keeps_their_place(open_window, new_project):
    user = open_window(new_project("好/a 的/u\n" * 60))
    search(user, "好")
    user.press(*["Down"] * 46, "Return", "Right", "Backspace", "Ctrl+4")
    assert user.page.results.row == 46
    user.answer("d")
    assert stored.lines(user)[45:48] == ["好/a 的/u", "好/d 的", "好/a 的/u"]
    assert user.page.results.row == 47


def test_ticked_hits_are_retagged_after_a_preview_as_one_step(user):
    before = stored.lines(user)
    search(user, "行")
    user.press("Ctrl+A", "Space", "Ctrl+R")
    user.answer("v/go")
    assert user.offered == ["行  _ → v/go", "行  a/agree → v/go"]
    assert stored.lines(user) == before
    user.press("Return")
    assert [line.count("行/v/go") for line in stored.lines(user)] == [0, 1, 1, 1, 1, 0]
    user.press("Ctrl+Z")
    assert stored.lines(user) == before


def test_a_count_ticks_its_hits_whose_pos_alone_can_be_changed(user):
    search(user, '[pos="a|r"]')
    user.press("F6", "Return", "Ctrl+Shift+R")
    user.answer("t")
    user.press("Return")
    assert stored.lines(user)[1] == "行/t/agree 我/r/person 去/v/go"


def test_a_hit_that_is_gone_leads_nowhere(user):
    search(user, "家")
    user.press("Ctrl+D", "Left", "Ctrl+J", "Ctrl+4", "Ctrl+L")
    assert (user.window.pages.name, user.message) == ("Search", "No word of a dialog is selected here.")


def test_variants_are_found_unless_the_characters_must_be_exact(open_window, new_project):
    user = open_window(new_project("我們/r 去/v\n我们/r 来/v\n"))
    assert search(user, "我们") == ["我們", "我们"]
    user.command("Exact characters")
    user.wait()
    assert [hit.match for hit in user.page.results.items] == ["我们"]


def test_a_hits_turn_number_follows_edits(user):
    [hit] = user.page.results.items if search(user, "家") else ()
    number = user.page.results.model().index(0, 2)
    assert number.data() == "3"
    user.project.turns.insert(hit.dialog, None, "C: 好")
    assert number.data() == "4"


def test_ticked_hits_are_copied_as_examples(user):
    search(user, "明天")
    user.press("Ctrl+A", "Ctrl+Shift+C", "Return")
    user.wait()
    copied = QApplication.clipboard().mimeData()
    assert "<b>明天</b>" in copied.html()
    assert [line[:3] for line in copied.text().splitlines() if line.startswith("(")] == ["(1)", "(2)"]
    user.press("Ctrl+A", "Down", "Ctrl+Shift+C")
    user.answer("latex tags")
    user.wait()
    assert QApplication.clipboard().text().count("\\ex ") == 1
    assert "(二, turn 1, A)" in QApplication.clipboard().text()


def test_a_slow_sort_does_not_bring_back_the_hits_of_an_earlier_query(user, monkeypatch):
    search(user, "行")
    released = threading.Event()
    monkeypatch.setattr(concordance, "QUICK", 0)
    monkeypatch.setattr(concordance, "sorted_hits", lambda hits, _: released.wait(30) and hits)
    user.press("F3", "Ctrl+F", "Backspace", "Return")
    released.set()
    user.wait()
    assert not user.page.results.items


def test_the_starters_glosses_are_short_enough_for_a_paper(trained):
    project = trained.project
    dialog = project.dialogs.new("", "你/r/person 的/u/role 会/n/meet 改/v/plan 了/y/tone 吗/y/ask")
    glosses = project.search.examples(project.turns.ids(dialog)).splitlines()[2]
    assert glosses.split() == ["you", "DE", "meeting", "change", "CRS", "Q"]
