from hualun.core.progress import watching
from hualun.core.turns import Place
from hualun.db import Project


def test_new_senses_confirmed_during_the_search_do_not_disturb_it(tmp_path):
    with Project.create(tmp_path / "p.hualun") as project:
        project.dialogs.new("一", "明天/t 行/a 吗/y\n" * 12 + "明天/t 行/v 吗/y")
        last = Place(project.turns.ids()[-1])
        with watching(lambda _: project.words.confirm([last], f"new{project.revision}")):
            found = project.review.suspects()
    assert "行/v" in [str(suspect.found) for suspect in found]
