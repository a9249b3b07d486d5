import pytest

from hualun.db import Project


@pytest.mark.parametrize(("keys", "history"), [(["Return"], False), (["Down", "Return"], True)])
def test_a_copy_has_the_history_only_if_that_is_chosen(open_window, choose_files, tmp_path, keys, history):
    project = Project.create(tmp_path / "p.hualun")
    project.dialogs.new("", "A: 行/a")
    user, path = open_window(project), choose_files(tmp_path / "copy.hualun")
    user.command("Save a copy")
    user.press(*keys)
    user.wait()
    with Project(path) as copy:
        assert (copy.counts.words, bool(copy.history())) == (1, history)
