import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from hualun.cli.main import hualun
from hualun.core.errors import HualunError
from hualun.core.team.compare.agreement import cohen, fleiss
from hualun.core.turns import Phrase
from hualun.db import Project
from hualun.db.api import team
from tests.db.sample import TREE, dump, place, tagged, turn


def test_cohens_kappa_for_the_textbook_grant_readers():
    assert cohen({("y", "y"): 20, ("y", "n"): 5, ("n", "y"): 10, ("n", "n"): 15}) == (50, 70, 0.4)
    assert cohen({("y", "y"): 25, ("y", "n"): 35, ("n", "y"): 5, ("n", "n"): 35}).kappa == pytest.approx(
        0.2593, abs=1e-4
    )


def test_fleiss_kappa_for_the_textbook_fourteen_raters():
    votes = [
        *([0, 0, 0, 0, 14], [0, 2, 6, 4, 2], [0, 0, 3, 5, 6], [0, 3, 9, 2, 0], [2, 2, 8, 1, 1]),
        *([7, 7, 0, 0, 0], [3, 2, 6, 3, 0], [2, 5, 3, 2, 2], [6, 5, 2, 1, 0], [0, 2, 2, 3, 7]),
    ]
    score = fleiss(Counter(tuple(Counter(dict(enumerate(row))).elements()) for row in votes))
    assert score == (10, pytest.approx(37.8, abs=0.01), pytest.approx(0.210, abs=0.0005))


@pytest.mark.parametrize("kappa", [cohen, fleiss])
def test_kappa_is_undefined_without_items_or_with_one_category(kappa):
    assert (kappa({}), kappa({("n", "n"): 3})) == ((0, None, None), (3, 100, None))


@pytest.fixture
def files(tmp_path):
    """Imported separately, so they share no ids."""
    texts = {
        "ann": "# x\nA: 研究生/n/who 命/n/it 很/d 难/a/hard\nB: 行/a/agree 吗/y\nA: 好/a",
        "bo": "# other\nA: 别的/r\n# y\nA: 研究/v/do 生命/n/it 很/d 难/a/hard\nB: 行/v/go 吗/y/ask\nA: 好",
    }
    for name, text in texts.items():
        with Project.create(tmp_path / name) as made:
            made.dialogs.new("", text)
    return [tmp_path / name for name in texts]


def test_copies_are_aligned_by_text_and_only_confirmed_words_cut_alike_count(files):
    comparison = team.compare(files)
    [pair] = comparison.pairs
    assert (comparison.turns, comparison.left_out) == (3, [0, 1])
    assert pair.scores["pos"] == (4, 75, pytest.approx(2 / 3))
    assert (pair.scores["sem"][:2], pair.scores["sense"].items) == ((2, 50), 3)
    assert (pair.words.f1, pair.brackets.f1) == (pytest.approx(4 / 6), None)
    assert [(d.kind, *(v.text for v in d.versions)) for d in comparison.disagreements] == [
        ("segmentation", "研究生/n/who 命/n/it", "研究/v/do 生命/n/it"),
        ("tags", "行/a/agree", "行/v/go"),
    ]


def test_adjudication_starts_from_what_is_agreed_and_leaves_the_files_alone(files, opened, tmp_path):
    before = [path.read_bytes() for path in files]
    team.start_adjudication(team.compare(files), tmp_path / "gold")
    gold = opened(tmp_path / "gold", "Li")
    assert [tagged(gold, n) for n in range(3)] == ["研究生 命 很/d 难/a/hard", "行 吗/y/ask", "好"]
    with ThreadPoolExecutor() as pool:
        cut, tags = pool.submit(gold.team.compare, gold.team.compared).result().disagreements
    start = dump(gold)
    gold.team.settle(cut, 1)
    assert (gold.team.is_settled(cut), gold.team.is_settled(tags)) == (True, False)
    assert tagged(gold, 0) == "研究/v/do 生命/n/it 很/d 难/a/hard"
    assert gold.team.settled(gold.team.compare(files).disagreements) == {cut.key}
    gold.undo()
    assert (dump(gold), gold.check(), [path.read_bytes() for path in files]) == (start, [], before)


def test_nothing_is_settled_into_an_annotators_own_file(files, opened):
    own = opened(files[0], "Ann")
    with pytest.raises(HualunError, match="adjudication project"):
        own.team.settle(own.team.compare(files).disagreements[0], 1)


def test_three_annotators_with_trees_and_a_renamed_tag(project, hand_out):
    others = [hand_out(), hand_out("Zhao"), hand_out("Sun", tags=False)]
    others[1].tagsets.edit(others[1].tags.find("pos", "t")._replace(name="TIME"))
    others[1].trees.set(turn(project, 2).id, tree := (*TREE[:1], Phrase(0, 3, "np")))
    others[2].words.confirm([place(project, 0, 0)], "n")
    comparison = project.team.compare([other.path for other in others])
    assert (comparison.pairs[0].scores["pos"], comparison.pairs[0].brackets.f1) == ((16, 100, 1), 0.4)
    assert comparison.scores["pos"] == (1, pytest.approx(100 / 3), -0.5)
    tags, brackets = comparison.disagreements
    assert (tags.kind, [version.offered for version in brackets.versions]) == ("tags", [True, True, False])
    with pytest.raises(HualunError, match="confirmed nothing"):
        project.team.settle(brackets, 2)
    project.team.settle(brackets, 1)
    assert (turn(project, 2).phrases, turn(project, 2).tree_stamp.who) == (tree, "Zhao")


def run(*arguments):
    return CliRunner().invoke(hualun, list(map(str, arguments)))


def test_the_compare_command(files):
    assert json.loads(run("compare", *files, "--json").stdout)["cohen"][0]["pos"]["percent"] == 75
    printed = run("compare", *files, "--list").stdout
    assert all(
        text in printed for text in ("0.667", "Brackets: F1 undefined", "bo: 行/v/go", "Left out of bo")
    )
    assert "two or more" in run("compare", files[0], files[0]).stderr


@pytest.mark.file_only
def test_the_merge_command_fails_while_a_conflict_is_open(project, opened, tmp_path):
    path = tmp_path / "h.hualun"
    assert "No dialog is titled 无" in run("handout", project.path, path, "--dialog", "无").stderr
    assert run("handout", project.path, path, "--dialog", "再约", "--no-tags").exit_code == 0
    other = opened(path, "Wang")
    other.words.confirm([place(other, 0, 1)], "a", "agree")
    result = run("merge", project.path, path)
    assert (result.exit_code, "handout (Wang): 行/a/agree" in result.stdout) == (1, True)
    assert run("merge", project.path, path, "--prefer", "handout").exit_code == 0
    project.refresh()
    assert tagged(project, 3) == "你/r/person 行/a/agree 吗/y/ask"
