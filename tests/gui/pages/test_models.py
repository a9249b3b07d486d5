import csv
import threading
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtGui import QImage

from hualun.core.learning.contract import Progress
from hualun.db import Project
from hualun.db.api.learning.models import Models
from tests.gui import stored
from tests.gui.conftest import CONFIRMED, TO_DO


@pytest.fixture
def held_training(monkeypatch):
    """Keeps each run going until the test lets it end, so that no test depends on how fast it is."""
    go_on, fit = threading.Event(), Models.fit

    def held(*arguments):
        while not go_on.wait(0.005):
            yield Progress(1, 0.5)
        return (yield from fit(*arguments))

    monkeypatch.setattr(Models, "fit", staticmethod(held))
    return go_on


def suggestions(user):
    """What the model in use makes of the turn under the cursor, whatever the grid still shows."""
    return user.project.suggester().suggest([user.page.grid.current.turn])[0]


def test_the_main_job_import_train_correct_while_training_and_reopen(
    open_window, new_project, choose_files, held_training, tmp_path
):
    user = open_window(new_project())
    choose_files(tmp_path / "对话.txt").write_bytes(
        (CONFIRMED + TO_DO).replace("\n", "\r\n").encode("gb18030")
    )
    user.press("Ctrl+Shift+O")
    user.wait()
    user.press("Return")
    user.wait()
    user.press("Return", "F5", "Alt+Down", "Tab")
    assert user.window.status.training.isVisible()
    user.press("2")
    place = user.page.place()
    held_training.set()
    user.wait()
    assert user.project.models.tagger()
    assert user.page.place() == place
    assert user.page.activations.layers
    user.window.close()

    again = open_window(Project(user.project.path))
    assert stored.lines(again)[3] == "我 明天 行/v/go 吗"
    assert again.page.place() == place
    assert again.project.models.tagger()


def test_a_stopped_or_failed_run_leaves_the_last_model(trained, held_training, monkeypatch):
    runs = trained.project.models.runs()
    trained.press("F5", "Shift+F5")
    trained.wait()
    monkeypatch.setattr("hualun.core.learning.jobs.training_turns", lambda job, corpus: [])
    held_training.set()
    trained.press("F5")
    trained.wait()
    assert "nothing to train" in trained.message
    assert trained.project.models.runs() == runs
    assert trained.project.models.chosen("senses") == runs[-1]


def test_closing_while_training_is_clean(trained, held_training):
    trained.press("Return", "F5")
    trained.window.close()
    assert [path.name for path in trained.project.path.parent.iterdir() if path.is_file()] == [
        "starter.hualun"
    ]


def test_learning_as_you_work_follows_confirmations_and_keeps_one_run(open_window, new_project):
    user = open_window(new_project("# 一\n" + "他 说 行 啊\n" * 3 + "她 不 行 啊\n" * 8))
    user.window.session.training.automatic = True
    for tags in ["r v a y"] + ["r d v y"] * 5:
        user.press("Home")
        for tag in tags.split():
            user.answer(tag)
        user.press(*["Down"] * 2 * ("a" in tags))
        user.wait()
    assert suggestions(user)[2].best.pos == "v"
    assert user.page.grid.turn_layout(1).shown[2].pos == "a"
    assert [run.automatic for run in user.project.models.runs() if run.job == "senses"] == [True]


def test_the_model_still_suggests_after_a_tag_is_renamed(trained):
    before = trained.page.grid.current.shown[0]
    trained.project.tagsets.edit(trained.project.tags.find("pos", before.pos)._replace(name="NEW"))
    assert trained.page.grid.current.shown[0] == before._replace(pos="NEW")


def test_activations_name_their_units_on_hover(trained):
    trained.wait()
    panel = trained.page.activations
    row = next(n for n, layer in enumerate(panel.layers) if layer.layer == "output")
    where, value = panel.describe(panel.cell(0, row).center())
    assert where == f"{panel.forms[0]} · POS output"
    assert trained.project.tags.find("pos", value.split()[0])


def test_the_most_uncertain_turn_is_one_choice_away(trained):
    trained.press("Ctrl+U")
    trained.wait()
    expected = [float(choice.right_text) for choice in trained.window.session.prompts.picker.list.items]
    assert expected == sorted(expected, reverse=True)
    text = trained.offered[0]
    trained.press("Return")
    assert trained.page.grid.current.turn.text == text


def test_runs_are_trained_with_the_settings_named_compared_switched_and_deleted(trained):
    models = trained.project.models
    trained.press("Ctrl+6", "Ctrl+M", "F6", "Ctrl+A")
    trained.answer("12")
    trained.press("F5")
    trained.wait()
    assert (models.chosen("senses").family, models.chosen("senses").settings.hidden) == ("paper", 12)
    trained.press("F6", "Ctrl+End", "F2")
    trained.answer("first")
    trained.press("Return", "Shift+Up")
    assert models.chosen("senses").name == "first"
    trained.wait_until(lambda: len(trained.page.plot.curves) == 4)
    trained.press("Ctrl+End", "Del", "Return")
    assert models.chosen("senses").family == "paper"


def test_the_chunk_inspector_shows_the_text_and_the_word_of_the_sense_inspector(trained):
    trained.press("Ctrl+G", "F2")
    trained.answer("明天行吗")
    trained.press("Right", "Ctrl+Tab")
    assert trained.page.pieces.text().replace(" | ", "") == "明天行吗"
    assert trained.page.strings.items[0].text == "行"
    assert len(trained.page.outputs.items) == 3


def test_an_experiment_is_saved_as_a_table_and_as_pictures(trained, choose_files, tmp_path):
    trained.press("Ctrl+6", "Ctrl+Shift+Tab", "Ctrl+Shift+Tab", *["Down"] * 4, "Ctrl+M", "Return")
    trained.wait()
    table = choose_files(tmp_path / "alpha.csv")
    trained.press("Ctrl+S")
    rows = list(csv.reader(table.read_text("utf-8-sig").splitlines()))
    assert (rows[0], rows[1][0], rows[-1][0]) == (["α", "closed", "open"], "0.20", "0.80")
    for name in ("alpha.svg", "alpha.png"):
        choose_files(tmp_path / name)
        trained.press("Ctrl+Shift+S")
    assert "closed" in "".join(ElementTree.parse(tmp_path / "alpha.svg").getroot().itertext())
    picture, shown = QImage(str(tmp_path / "alpha.png")), trained.page.plot.grab().toImage()
    assert picture.width() == 2 * trained.page.plot.width()
    assert ink_margins(picture) == pytest.approx(ink_margins(shown), abs=0.005)


def ink_margins(image):
    """The shares of a picture that are blank above, below, left and right of all that is drawn."""
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
    pixels = np.array(grey.constBits(), np.int16).reshape(grey.height(), -1)[:, : grey.width()]
    ink = abs(pixels - pixels[2, 2]) > 40
    return [line.argmax() / len(line) for axis in (1, 0) for line in (ink.any(axis), ink.any(axis)[::-1])]


def test_a_cell_of_the_confusion_matrix_leads_to_its_words(trained):
    trained.press("Ctrl+6", "Ctrl+Shift+Tab", "Ctrl+R")
    trained.wait()
    matrix = trained.page.matrix
    right = trained.project.tags.name(matrix.pair[0])
    assert len(trained.page.uses.items) == int(matrix.currentIndex().data())
    trained.press("Return", "Return")
    grid = trained.page.grid
    assert grid.current.turn.words[grid.word].pos == right


def test_an_undone_mistake_is_unlearnt(trained):
    trained.window.session.training._learner.due = lambda _: None
    trained.window.session.training.automatic = True
    trained.press("Right", "Right", "Right")
    before = suggestions(trained)
    trained.type("x/fill")
    trained.press("Return")
    trained.wait()
    assert trained.project.models.chosen("senses").updated
    trained.press("Ctrl+Z")
    trained.wait()
    assert suggestions(trained) == before


def test_quick_updates_are_saved_while_the_window_is_open(trained):
    training = trained.window.session.training
    training._learner.due = lambda _: None
    training._saving.setInterval(0)
    training.automatic = True
    trained.press("Right", "Right", "Right", "Return")
    with Project(trained.project.path) as other:

        def saved():
            other.models.refresh()
            return other.models.in_use("senses").run.updated == trained.project.revision

        trained.wait_until(saved)


def test_a_model_of_three_words_does_not_overrule_the_dictionary(open_window, new_project):
    user = open_window(new_project("好/a 的/u 我/r", "# 二\n咱们 明天 出差"))
    user.project.tagsets.add_preset("meeting")
    user.press("F5")
    user.wait()
    assert [suggestion.best.pos for suggestion in suggestions(user)] == ["r", "t", "v"]


def test_training_takes_a_setting_that_is_still_being_typed_and_the_inspector_follows(trained):
    trained.press("Ctrl+G")
    before = trained.page.answer
    trained.press("Ctrl+Shift+Tab", "F6", "Ctrl+A")
    trained.type("17")
    trained.press("F5")
    trained.wait()
    assert trained.project.models.chosen("senses").settings.hidden == 17
    trained.press("Ctrl+Tab")
    assert trained.page.answer.difference != before.difference
