import shutil

import pytest

from hualun.core.formats.text.brackets import tree_text
from hualun.core.learning.contract import finish
from hualun.core.suggest import parsing
from hualun.core.turns import Place
from hualun.db import Project
from tests.gui import stored
from tests.small_treebank import TREES, train_parser

TAGGED = "老/a 李/n 开/v 长/a 会/n 。/w"
PROPOSED = "[zj [dj [np-SBJ 老/a 李/n] [vp 开/v [np 长/a 会/n]]] 。/w]"


@pytest.fixture(scope="module")
def treebank(tmp_path_factory):
    with Project.create(tmp_path_factory.mktemp("parser") / "trees.hualun") as project:
        project.settings.set("learn as you work", False)
        project.dialogs.new("to do", f"{TAGGED}\n我/r 来/v 。/w\n{' '.join([TAGGED] * 5)}")
        project.dialogs.new("trees", TREES)
        train_parser(project)
    return project.path


@pytest.fixture
def user(open_window, treebank, tmp_path):
    user = open_window(Project(shutil.copy(treebank, tmp_path), "ann"))
    user.press("Ctrl+3")
    user.page.show_place(Place(user.project.turns.ids()[0]))
    return user


def shown(user):
    return tree_text(user.page.canvas.turn)


def selected(user):
    canvas = user.page.canvas
    return canvas.turn.phrases[canvas.selection.phrase].label


def test_a_whole_tree_is_proposed_unstored_and_one_key_completes_it(user):
    assert shown(user) == user.page.text.toPlainText() == PROPOSED
    assert user.page.state.text().startswith("Proposed")
    user.press("PgDown", "PgUp")
    assert stored.trees(user)[0] == TAGGED
    user.press("Ctrl+Return")
    assert stored.trees(user)[0] == PROPOSED
    assert stored.turns(user)[0].complete
    user.press("Ctrl+Z")
    assert stored.trees(user)[0] == TAGGED


def test_a_bracket_across_proposed_ones_is_kept_and_the_changes_are_marked(user):
    user.press("Right", "Shift+Right")
    user.answer("pp")
    assert "[pp 李/n 开/v]" in stored.trees(user)[0] == shown(user)
    assert selected(user) == "pp"
    proposal = user.page.canvas.figure.proposal
    assert [phrase.label for phrase in proposal.kept] == ["pp"]
    assert {(0, 2), (2, 5)} <= {phrase[:2] for phrase in proposal.dropped}
    assert "dropped" in user.page.state.text()
    user.press("Del")
    assert stored.trees(user)[0] == PROPOSED
    assert user.page.canvas.figure.proposal.added == {(0, 2), (2, 5)}
    user.press("Home", "Tab")
    assert selected(user) == "np"


def test_a_removal_and_a_new_label_outlast_later_edits_leaving_and_undo(user):
    user.press("Up", "Del", "End", "Left", "Up")
    user.answer("tp")
    user.press("PgDown", "PgUp", "Up")
    user.answer("pp")
    spans = {phrase[:2]: phrase.label for phrase in stored.turns(user)[0].phrases}
    assert (0, 2) not in spans
    assert spans[3, 5] == "tp"
    user.press("Ctrl+Z")
    assert [phrase.label for phrase in user.page.canvas.figure.proposal.kept] == ["tp"]
    user.press("Ctrl+Z", "Ctrl+Z")
    assert (shown(user), stored.trees(user)[0]) == (PROPOSED, TAGGED)


def test_a_draft_keeps_its_proposed_and_removed_brackets_over_a_restart(user, open_window):
    user.press("Up", "Del", "End", "Left", "Up")
    user.answer("tp")
    before, path = user.page.canvas.figure.proposal, user.project.path
    assert (bool(before.chances), before.removed) == (True, {(0, 2)})
    user.window.close()
    user = open_window(Project(path, "ann"))
    user.project.tagsets.edit(user.project.tags.find("phrase", "tp")._replace(name="time"))
    user.press("Ctrl+3")
    user.page.show_place(Place(user.project.turns.ids()[0]))
    after = user.page.canvas.figure.proposal
    assert (after.chances, after.removed) == (before.chances, before.removed)
    assert [phrase.label for phrase in after.kept] == ["time"]
    user.press("Ctrl+Return")
    assert not user.project.settings.get("draft proposals")


def test_tab_goes_round_the_doubtful_phrases(user, monkeypatch):
    monkeypatch.setattr(parsing, "DOUBT", 2)
    user.press("PgDown", "PgUp", "Right", "Tab")
    assert selected(user) == "vp"
    user.press("Tab", "Tab")
    assert selected(user) == "zj"
    user.press("Shift+Tab")
    assert user.page.canvas.selection[:2] == (3, 5)
    assert user.page.state.text() == "Proposed · 5 doubtful"


def test_a_new_model_leaves_the_proposal_under_the_cursor_alone(user):
    user.project.dialogs.delete(list(user.project.dialogs.titles())[1])
    user.project.dialogs.new("other", f"[xp {TAGGED}]")
    finish(user.project.models.train("trees"))
    user.window.session.training.model_changed.emit("trees")
    user.wait()
    assert shown(user) == PROPOSED
    user.press("Up")
    user.answer("tp")
    assert shown(user) == PROPOSED.replace("np-SBJ", "tp")
    user.press("PgDown")
    assert shown(user).startswith("[xp")


def test_a_cleared_tree_is_built_by_hand_until_space_proposes_the_rest(user):
    user.press("Ctrl+Del", "Shift+Right")
    user.answer("tp")
    assert stored.trees(user)[0] == "[tp 老/a 李/n] 开/v 长/a 会/n 。/w"
    user.press("Space")
    assert stored.trees(user)[0] == PROPOSED.replace("np-SBJ", "tp")
    assert not stored.turns(user)[0].complete


def test_a_complete_tree_is_edited_with_nothing_proposed(user):
    user.press("Ctrl+Return", "PgUp", "Up", "Del")
    assert stored.trees(user)[0] == "[zj [dj 老/a 李/n [vp 开/v [np 长/a 会/n]]] 。/w]"
    assert not user.page.canvas.figure.proposal.chances


def test_blind_mode_proposes_nothing(user):
    user.project.settings.set("blind", True)
    user.press("Ctrl+1", "Ctrl+3", "Space")
    assert shown(user) == stored.trees(user)[0] == TAGGED
    assert "blind mode" in user.message


def test_a_long_tree_is_fitted_to_the_width(user):
    roomy = user.page.canvas.figure.words(0, 1).width()
    user.press("PgDown", "PgDown")
    canvas = user.page.canvas
    assert roomy * len(canvas.turn.words) > canvas.width() >= canvas.figure.size.width()
    assert not canvas.horizontalScrollBar().maximum()
