import wave

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from hualun.core.formats.files import read_file
from hualun.core.learning.contract import finish
from hualun.core.progress import report
from hualun.core.turns import Status
from hualun.db.api.importing import Importer
from hualun.gui.menus.import_export import ImportExportMenu
from tests.gui import stored
from tests.gui.conftest import CONFIRMED

TIERS = '0 2 <exists> 2 "IntervalTier" "甲" 0 2 1 0 2 "明天行不行" "IntervalTier" "乙" 0 2 1 0.5 1.5 "后天见"'
GRID = "\n".join(['File type = "ooTextFile"', 'Object class = "TextGrid"', "", *TIERS.split(), ""])


@pytest.fixture
def drop(user, tmp_path):
    def dropped(**files):
        (folder := tmp_path / "转写").mkdir(exist_ok=True)
        for name, content in files.items():
            (folder / name.replace("_", ".")).write_bytes(
                content.encode("gb18030") if isinstance(content, str) else content
            )
        (data := QMimeData()).setUrls([QUrl.fromLocalFile(folder)])
        button, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, button, keys))
        user.wait()
        return user.box

    return dropped


def start(user):
    user.box.go.setFocus()
    user.press("Return")
    user.wait()


def test_a_dropped_folder_gives_a_report_for_each_file_and_one_undo_step(user, drop):
    box = drop(a_txt="A: 后天/t 见/v", b_txt="", c_txt=bytes(range(256)), d_txt="B: 好/a 的/u")
    assert box.panel.summary.text().startswith("Tagged text")
    assert box.panel.turns.items == [("A", "后天/t  见/v")]
    start(user)
    assert [f"{name}.txt" in box.report.toPlainText() for name in "abcd"] == [True] * 4
    assert stored.lines(user)[6:] == ["后天/t 见/v", "好/a 的/u"]
    user.press("Return")
    assert user.page.heading.text() == "a"
    user.press("Ctrl+Z")
    assert len(stored.lines(user)) == 6


def test_with_nothing_to_report_the_box_closes_on_the_new_dialog(user, drop):
    drop(a_txt="A: 后天见\nB: 好的")
    start(user)
    assert (user.box, user.page.heading.text()) == (None, "a")
    assert user.message == "Imported: 1 dialog, 2 turns."


def test_a_new_tag_is_mapped_and_the_tags_are_taken_as_unchecked(user, drop):
    box = drop(a_txt="A: 后天/NT 去/v")
    assert box.panel.tags.items == [("pos", "NT")]
    box.panel.tags.setFocus()
    user.press("Return")
    user.answer("t")
    user.press("Alt+U")
    user.wait_until(box.unchecked.isChecked)
    start(user)
    assert [(word.pos, word.confirmed) for word in stored.turns(user)[6].words] == [
        ("t", False),
        ("v", False),
    ]


def test_bad_lines_are_listed_and_imported_around_only_by_choice(user, drop):
    box = drop(a_txt="[dj 我/r 去/v]\n[dj 你/r 来/v\n[dj 他/r 走/v]\n")
    assert [line for line, _ in box.panel.problems.items] == ["2"]
    start(user)
    assert len(stored.lines(user)) == 6
    user.press("Alt+S")
    user.wait_until(box.skip.isChecked)
    start(user)
    assert stored.lines(user)[6:] == ["我/r 去/v", "他/r 走/v"]


def test_the_user_chooses_which_tiers_are_speakers(user, drop):
    box = drop(a_TextGrid=GRID)
    box.panel.tiers.setFocus()
    user.press("Space")
    start(user)
    assert [(turn.speaker, turn.start_ms) for turn in stored.turns(user)[6:]] == [("乙", 500)]


def test_a_second_import_does_not_double_the_corpus(user, drop):
    for _ in range(2):
        box = drop(a_txt="A: 后天/t 见/v")
        offered = box.again.isVisible()
        start(user)
        user.press("Esc")
    assert offered
    assert len(stored.lines(user)) == 7


def test_a_cancelled_import_leaves_nothing(user, drop, monkeypatch):
    add = Importer._add

    def add_and_linger(*arguments):
        add(*arguments)
        while True:
            report(0.5)

    monkeypatch.setattr(Importer, "_add", add_and_linger)
    drop(a_txt="A: 后天/t 见/v")
    user.press("Return", "Esc")
    user.wait()
    assert len(stored.lines(user)) == 6


def test_a_selection_is_exported_with_word_of_what_was_left_out(user, choose_files, tmp_path):
    path = choose_files(tmp_path / "out.txt")
    user.press("Alt+Up", "Ctrl+B", "Ctrl+Shift+E")
    user.answer("tagged")
    assert user.offered == ["The whole project", "The selected dialogs"]
    user.press("Down", "Return")
    user.wait()
    assert path.read_text("utf-8") == CONFIRMED
    assert "Left out" in user.message


def test_choosing_tiers_in_one_file_keeps_the_other_files_speakers(user, drop):
    box = drop(a_TextGrid=GRID, b_TextGrid=GRID.replace("乙", "丙"))
    box.panel.tiers.setFocus()
    user.press("Space")
    start(user)
    assert [turn.speaker for turn in stored.turns(user)[6:]] == ["乙", "丙"]


def test_exported_suggestions_are_those_on_screen_and_unchecked(trained, choose_files, tmp_path):
    session, path = trained.window.session, choose_files(tmp_path / "out.jsonl")
    finish(session.project.models.train("senses", family="paper", seed=1))
    exported = []
    for alpha in (0.0, 1.0):
        session.suggestions.set_alpha(alpha)
        # Guessed boundaries catch up a moment later, and the export must not race with that.
        trained.look()
        trained.wait()
        turns = session.project.turns.many(session.project.turns.ids())
        ImportExportMenu(session, trained.window)._export("jsonl", True, False, None)
        trained.wait()
        words = [word for dialog in read_file(path).dialogs for turn in dialog.turns for word in turn.words]
        exported.append([(word.pos, word.sem) for word in words if word.status == Status.UNCHECKED])
        assert exported[-1] == [
            (suggestion.best.pos, suggestion.best.sem)
            for turn, suggestions in zip(turns, session.suggestions.suggester.suggest(turns), strict=True)
            for word, suggestion in zip(turn.words, suggestions, strict=True)
            if not word.confirmed
        ]
    assert exported[0] != exported[1]


@pytest.mark.parametrize(
    ("typed", "speaker", "text"),
    [
        ("A: 嗯 我觉得 不行", "A", "嗯 我觉得 不行"),
        ("他说：明天再去", "", "他说：明天再去"),
        ("#话题# 很火", "", "#话题# 很火"),
        ("# 很火", "", "# 很火"),
        ("王 老师: 明天再去", "王 老师", "明天再去"),
    ],
)
def test_an_inserted_turn_keeps_its_text_and_confirms_nothing(user, typed, speaker, text):
    user.press("Shift+F2")
    user.answer("王 老师")
    user.press("Ctrl+I")
    user.answer(typed)
    turn = stored.turns(user)[4]
    assert (turn.speaker, turn.text) == (speaker, text)
    assert {word.status for word in turn.words} == {Status.SUGGESTED}


def test_a_recording_that_is_picked_with_its_subtitles_is_linked_and_not_refused(user, tmp_path):
    subtitles, sound = tmp_path / "改期.srt", tmp_path / "改期.wav"
    subtitles.write_text("1\n00:00:00,500 --> 00:00:01,000\n甲：后天见。\n", "utf-8")
    with wave.open(str(sound), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(16000))
    user.window.transfer.offer([subtitles, sound])
    user.wait()
    start(user)
    assert (user.box, user.page.heading.text()) == (None, "改期")
    assert user.page.sound.isVisible()
