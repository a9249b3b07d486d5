"""Hand-outs that Hualun 0.1.0 made and partly merged. format_1/make.py tells what is in each."""

import tarfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from hualun.core.errors import HualunError
from hualun.core.team.merge.conflicts import OURS, THEIRS
from tests.db.sample import place, tagged
from tests.db.team.test_merging import merge


@pytest.fixture
def project(tmp_path, opened):
    with tarfile.open(Path(__file__).parent / "format_1" / "files.tar.xz") as tar:
        for member in tar:
            (tmp_path / member.name).write_bytes(tar.extractfile(member).read())
    return opened(tmp_path / "project", "Li")


@pytest.fixture
def old(tmp_path):
    """A hand-out that is still in format 1."""
    return lambda name: SimpleNamespace(path=tmp_path / name)


def texts(conflicts):
    return [(ours[1], theirs[1]) for _, ours, theirs in conflicts]


def test_a_copy_of_unknown_ancestry_asks_before_it_erases(project, old):
    second = old("copied-second")
    assert texts(merge(project, second)) == texts(merge(project, second)) == [("明天/t", "明天")]
    assert tagged(project, 0) == "我/r 明天/t 去/v"
    assert merge(project, second, OURS) == merge(project, second) == merge(project, old("copied")) == []
    assert tagged(project, 0) == "我/r 明天/t 去/v"


@pytest.mark.parametrize(("choice", "expected"), [(OURS, "我/r 明天 去"), (THEIRS, "我 明天 去")])
def test_what_may_be_an_undo_is_a_conflict(project, old, choice, expected):
    assert texts(merge(project, old("restarted"))) == [("我/r", "我")]
    assert merge(project, old("restarted"), choice) == merge(project, old("restarted")) == []
    assert (tagged(project, 4), tagged(project, 5)) == (expected, "你/r 今天 来")


@pytest.mark.parametrize(("choice", "expected"), [(OURS, "也 d"), (THEIRS, "也 adv")])
def test_what_may_be_an_undone_merge_of_tags_is_a_conflict(project, old, choice, expected):
    other = old("retagged")
    assert texts(merge(project, other)) == texts(merge(project, other)) == [("(merged into d)", "adv")]
    assert merge(project, other, choice) == merge(project, other) == []
    assert list(map(str, project.lexicon.listed("也"))) == [expected]


def test_a_handout_that_was_only_worked_on_further_goes_on_from_its_last_merge(project, old, opened):
    with pytest.raises(HualunError, match="later state"):
        project.team.plan(old("continued-older").path)
    assert (merge(project, old("continued")), tagged(project, 2)) == ([], "我/r 明天/t 去")
    upgraded = opened(old("continued").path, "Wang")
    upgraded.undo()
    assert (merge(project, upgraded), tagged(project, 2)) == ([], "我/r 明天/n 去")


def test_copies_that_share_no_work_merge_without_conflict(project, old):
    assert merge(project, old("parallel-second")) == merge(project, old("parallel")) == []
    assert (tagged(project, 6), tagged(project, 7)) == ("我/r 明天 去", "你/r 今天 来")


def test_copies_made_after_the_upgrade_do_not_erase_each_other(project, old, opened, copy_of):
    first = opened(old("continued").path, "Wang")
    second = copy_of(first, "Zhao")
    first.words.confirm([place(first, 1, 0)], "r")
    second.words.confirm([place(second, 1, 1)], "t")
    assert merge(project, first) == []
    assert texts(merge(project, second)) == [("你/r", "你")]
    assert (tagged(project, 2), tagged(project, 3)) == ("我/r 明天/t 去", "你/r 今天/t 来")


def test_a_merge_made_before_the_upgrade_can_be_undone_and_made_again(project, old):
    for _ in range(2):
        project.undo()
    assert tagged(project, 6) == "我 明天 去"
    project.redo()
    assert project.team.plan(old("parallel").path).incoming == {}
    project.undo()
    assert (merge(project, old("parallel")), tagged(project, 6)) == ([], "我/r 明天 去")
