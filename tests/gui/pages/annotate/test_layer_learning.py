from hualun.core import layers
from hualun.db import Project
from hualun.gui.pages.shared.layer_visibility import set_layer_shown
from tests.db.api.test_labeller import import_records, records


def test_a_layer_that_is_shown_is_suggested_from_the_reference_and_then_learnt(open_window, tmp_path, qtbot):
    with Project.create(tmp_path / "earlier.hualun") as earlier:
        import_records(earlier, tmp_path / "turns.jsonl", records())
    project = Project.create(tmp_path / "later.hualun", reference=earlier.path)
    project.layers.add("move", "label", ["accept", "ask"])
    project.labeller.set_hidden("move", True)
    project.dialogs.new("", "A: 咱们周五见面行吗\nB: 对")
    user, turns = open_window(project), project.turns.many(project.turns.ids())
    set_layer_shown(user.window.session, "move", True)
    qtbot.waitUntil(lambda: "move" in project.labeller.suggest(turns)[0], timeout=60_000)
    user.look()
    user.press(";", "Return")
    assert layers.value(project.turns.get(turns[0].id), "move") == "ask"
    qtbot.waitUntil(lambda: project.models.chosen("layers") is not None, timeout=60_000)
    assert project.models.chosen("layers").size == 1
