from hualun.db import Workload
from tests.db.sample import place


def test_assigned_dialogs_are_worked_through_and_assigning_is_undone(project):
    done, second = project.dialogs.titles()
    third = project.dialogs.new("三", "A: 好")
    project.assignments.assign([done, second, third], "Li")
    following = [project.assignments.next_dialog(after) for after in (None, second, third)]
    assert following == [second, third, second]
    project.words.confirm([place(project, 6)], "a")
    assert project.assignments.progress() == [Workload("Li", 3, 2, 20, 17)]
    project.assignments.assign([second], None)
    assert (project.assignments.next_dialog(), project.assignments.unassigned()) == (None, [second])
    project.undo()
    assert project.assignments.of() == [done, second, third]
