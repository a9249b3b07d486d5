from tests.gui import stored


def test_the_page_in_front_answers_without_the_others_being_made(user):
    user.command("Confirm the turn")
    assert stored.turns(user)[3].words[0].confirmed
    assert list(user.window.pages.made) == ["Annotate"]


def test_another_pages_command_is_offered_there_before_it_runs(user):
    user.project.trees.set_text(user.project.turns.ids()[0], "[vp 明天 行 吗]")
    user.command("Clear the tree")
    assert user.window.pages.name == "Treebank"
    assert user.offered == ["Clear the tree"]
    assert stored.turns(user)[0].phrases
    user.press("Return")
    assert not stored.turns(user)[0].phrases


def test_a_tab_is_found_by_its_name(user):
    user.command("hand-outs")
    assert user.window.pages.page("Review").name == "Hand-outs"
    user.press("Ctrl+N")
    assert "The whole project" in user.offered


def test_looking_through_the_other_pages_leaves_the_user_where_they_are(user):
    page, focus, steps = user.page, user.focus, user.project.history()
    user.press("Ctrl+K")
    user.type("no such command")
    assert not user.offered
    user.press("Esc")
    assert (user.page, user.focus, user.project.history()) == (page, focus, steps)
    assert user.window.session.tasks.idle
