def listed(user):
    return [user.page.dialogs.titles[key] for key in user.page.dialogs.listed()]


def test_dialogs_are_filtered_by_fields_and_labels(user):
    project, button = user.project, user.page.dialogs.by_layer
    assert not button.isVisible()
    first, second = project.dialogs.titles()
    project.layers.add("gender", "speaker")
    project.layers.add("act", "label")
    project.layers.set_field(first, "gender", "F&M", "A")
    project.layers.set_field(second, "gender", "M", "A")
    project.layers.set(project.turns.ids(second)[0], "act", "ask")
    user.press("Shift+F3")
    user.answer("gender")
    user.answer("F&")
    assert (listed(user), user.page.grid.dialog, button.text()) == (["一"], first, "gender: F&&M")
    assert user.window.session.position.scopes()["The dialogs in the filtered list"] == [first]

    user.press("Shift+F3")
    user.answer("act")
    user.press("Return")
    assert listed(user) == []
    project.layers.set(project.turns.ids(first)[1], "act", "ask")
    project.tagsets.edit(project.tags.find("act", "ask")._replace(name="query"))
    assert (listed(user), button.text()) == (["一"], "gender: F&&M · act: query")

    user.press("Shift+F3", "Return")
    assert listed(user) == ["一", "二"]
    project.layers.delete("act")
    assert not button.in_use


def test_a_dialog_is_unfinished_until_the_layers_that_show_are_confirmed_too(user):
    project, dialogs = user.project, user.page.dialogs
    first, _ = project.dialogs.titles()
    assert dialogs.progress.is_finished(first)
    project.layers.add("act", "label")
    *others, last = project.turns.ids(first)
    for turn in others:
        project.layers.set(turn, "act", "ask")
    dialogs.order.setFocus()
    user.press("Down")
    assert (listed(user), dialogs.table.cells(0)) == (["一", "二"], ("一", "100%"))
    project.layers.set(last, "act", "tell")
    assert dialogs.progress.is_finished(first)
    project.undo()
    assert not dialogs.progress.is_finished(first)
