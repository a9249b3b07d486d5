from hualun.core.lexicon import Sense
from hualun.db import Project


def test_a_twin_catches_up_and_its_edits_stay_out_of_the_first_until_that_refreshes(tmp_path):
    with Project.create(tmp_path / "p.hualun") as project:
        project.dialogs.new("一", "行/a 吗/y")
        twin = project.twin()
        project.dialogs.new("二", "行/v 吧/y")
        with twin() as second:
            second.senses.add(Sense("行", "n"))
            second.senses.delete_entry("吗")
            assert second.check() == []
        assert [len(project.lexicon.listed(form)) for form in "行吗"] == [2, 1]
        project.refresh(ahead=second)
        assert [len(project.lexicon.listed(form)) for form in "行吗"] == [3, 0]
        assert project.check() == []
