"""Annotators who have changed the transcript as well as tagging it."""

import json
import random
from itertools import permutations

import pytest
from click.testing import CliRunner

from hualun.cli.main import hualun
from hualun.core.errors import HualunError
from hualun.core.team.compare import diffing
from hualun.core.turns import Phrase, Place
from hualun.db import Project
from hualun.db.api import team
from tests.db.sample import dump, place, tagged, turn

LINES = ["A: 我/r 明天/t 去/v 北京/ns", "B: 好/a 的/u", "A: 你/r 也/d 来/v 吗/y"]
ORIGINAL = "\n".join(LINES)


def lines(project):
    return [f"{turn(project, n).speaker}: {tagged(project, n)}" for n in range(len(project.turns.ids()))]


def listed(comparison):
    return [(each.kind, *(version.text for version in each.versions)) for each in comparison.disagreements]


@pytest.fixture
def imported(tmp_path):
    def make(**texts):
        for name, text in texts.items():
            with Project.create(tmp_path / name) as made:
                made.dialogs.new("", text)
        return [tmp_path / name for name in texts]

    return make


@pytest.fixture
def adjudicated(tmp_path, opened):
    def start(paths, name="gold"):
        team.start_adjudication(team.compare(paths), tmp_path / name)
        gold = opened(tmp_path / name, "Li")
        return gold, gold.team.compare(paths)

    return start


CHANGES = {
    "character": (ORIGINAL.replace("明天", "后天"), [("text", "明天/t", "后天/t")], 9),
    "word": (ORIGINAL.replace("也/d ", ""), [("text", "也/d", "(nothing here)")], 9),
    "whole turn": (ORIGINAL.replace("好/a 的/u", "行/a"), [("text", "好/a 的/u", "行/a")], 8),
    "split": (
        ORIGINAL.replace(" 去", "\nA: 去"),
        [("turns", "A: 我明天去北京", "A: 我明天 | A: 去北京")],
        10,
    ),
    "merge": (
        ORIGINAL.replace("\nB:", ""),
        [("turns", "A: 我明天去北京 | B: 好的", "A: 我明天去北京好的")],
        10,
    ),
    "insertion": (ORIGINAL.replace("B:", "C: 嗯/e\nB:"), [("turns", "(nothing here)", "C: 嗯")], 10),
    "deletion": ("\n".join(LINES[1:]), [("turns", "A: 我明天去北京", "(nothing here)")], 6),
    "speaker": (ORIGINAL.replace("B:", "C:"), [("speaker", "B", "C")], 10),
}


@pytest.mark.parametrize(("changed", "disagreements", "agreed"), CHANGES.values(), ids=CHANGES)
def test_a_change_is_listed_and_settled_either_way_and_undone(
    imported, adjudicated, changed, disagreements, agreed
):
    gold, comparison = adjudicated(imported(ann=ORIGINAL, bo=changed))
    assert listed(comparison) == disagreements
    assert (comparison.pairs[0].scores["pos"].items, comparison.left_out) == (agreed, [0, 0])
    assert gold.stats()["confirmed"] == agreed
    start, [disagreement] = dump(gold), comparison.disagreements
    for annotator, text in ((0, ORIGINAL), (1, changed), (0, ORIGINAL)):
        gold.team.settle(disagreement, annotator)
        assert (lines(gold), gold.check()) == (text.split("\n"), [])
        assert gold.team.settled(gold.team.compare(gold.team.compared).disagreements) == {disagreement.key}
        assert gold.team.place_of(disagreement).turn in gold.turns.ids()
    while gold.undo():
        pass
    assert dump(gold) == start


def test_tags_are_disputed_beside_a_fixed_character_and_across_a_split(imported, adjudicated):
    changed = ORIGINAL.replace("明天/t 去/v 北京/ns", "后天/t\nA: 去/v 北京/n")
    gold, comparison = adjudicated(imported(ann=ORIGINAL, bo=changed))
    turns, text, tags = comparison.disagreements
    assert (turns.kind, text.kind, listed(comparison)[2]) == ("turns", "text", ("tags", "北京/ns", "北京/n"))
    for disagreement, annotator in ((turns, 0), (tags, 1), (text, 1)):
        gold.team.settle(disagreement, annotator)
    assert lines(gold) == ["A: 我/r 后天/t 去/v 北京/n", *LINES[1:]]
    assert gold.team.place_of(tags) == place(gold, 0, 3)


def test_the_majoritys_text_stands_unconfirmed_in_any_order(imported, adjudicated):
    paths = imported(ann=ORIGINAL.replace("明天", "大后天"), bo=ORIGINAL, cy=ORIGINAL)
    for n, order in enumerate(permutations(paths)):
        gold, comparison = adjudicated(order, f"gold{n}")
        assert lines(gold) == ["A: 我/r 明天 去/v 北京/ns", *LINES[1:]]
        assert sorted(pair.scores["pos"].items for pair in comparison.pairs) == [9, 9, 10]


def test_a_tree_that_all_agree_on_waits_for_the_text(imported, adjudicated, opened):
    paths = imported(ann=ORIGINAL, bo=ORIGINAL.replace("明天", "后天"))
    tree = (Phrase(0, 4, "dj"), Phrase(1, 4, "vp"), Phrase(1, 2, "tp"))
    for path in paths:
        own = opened(path, path.name)
        own.trees.set(turn(own, 0).id, tree)
        own.trees.set_complete(turn(own, 0).id, True)
    gold, comparison = adjudicated(paths)
    assert (comparison.pairs[0].brackets.f1, turn(gold, 0).phrases, turn(gold, 0).complete) == (
        1,
        tree,
        False,
    )
    [text] = comparison.disagreements
    gold.team.settle(text, 1)
    assert (turn(gold, 0).text, turn(gold, 0).phrases, turn(gold, 0).complete) == ("我后天去北京", tree, True)


def test_hand_outs_are_settled_into_the_project_that_they_came_from(imported, opened, tmp_path):
    project = opened(*imported(source=ORIGINAL), "Li")
    paths = [tmp_path / "wang", tmp_path / "zhao"]
    for path, text in zip(paths, ("对", "行"), strict=True):
        project.team.hand_out(path)
        other = opened(path, path.name)
        other.turns.set_text(turn(other, 1).id, text)
        other.words.confirm([place(other, 1)], "a")
    other.turns.split(place(other, 2, 2))
    text, turns = project.team.compare(paths).disagreements
    project.team.settle(text, 0)
    project.team.settle(turns, 1)
    assert lines(project) == [LINES[0], "B: 对/a", "A: 你/r 也/d", "A: 来/v 吗/y"]
    assert turn(project, 1).words[0].stamp.who == "wang"


def test_the_adjudicators_own_edits_are_kept_or_named(imported, adjudicated):
    gold, comparison = adjudicated(imported(ann=ORIGINAL, bo=ORIGINAL.replace("/ns", "/n")))
    [tags] = comparison.disagreements
    gold.turns.split(Place(tags.place.turn, 2))
    gold.team.settle(tags, 1)
    assert lines(gold)[:2] == ["A: 我/r 明天/t", "A: 去/v 北京/n"]
    gold.turns.set_text(turn(gold, 1).id, "去南京")
    with pytest.raises(HualunError, match="has changed"):
        gold.team.settle(tags, 0)


def test_dialogs_that_one_file_runs_together_and_excerpts(imported):
    first, second = ("\n".join(f"A: {word}/n 第{n}/m" for n in range(30)) for word in ("苹果", "香蕉"))
    whole, parts, excerpt = imported(
        whole=f"{first}\n{second}", parts=f"# 二\n{second}\n# 一\n{first}", one=first
    )
    for other, turns, left_out in ((parts, 60, [0, 0]), (excerpt, 30, [30, 0])):
        comparison = team.compare([whole, other])
        assert (comparison.turns, comparison.left_out, comparison.disagreements) == (turns, left_out, [])


def test_the_command_lists_a_fixed_character(imported):
    paths = imported(ann=ORIGINAL, bo=ORIGINAL.replace("明天", "后天"))
    [record] = json.loads(CliRunner().invoke(hualun, ["compare", *map(str, paths), "--json"]).stdout)[
        "disagreements"
    ]
    assert (record["kind"], record["versions"][1]) == (
        "text",
        {"who": "bo", "text": "后天/t", "span": [1, 2]},
    )


def test_a_long_text_is_diffed_in_short_pieces(monkeypatch):
    rng, pairs = random.Random(0), []
    old = "".join(chr(0x4E00 + rng.randrange(300)) for _ in range(20_000))
    new = "".join("x" if n % 10 == 0 else letter for n, letter in enumerate(old))
    matcher = diffing.SequenceMatcher

    def counting(junk, a, b, autojunk):
        pairs.append(len(a) * len(b))
        return matcher(junk, a, b, autojunk)

    monkeypatch.setattr(diffing, "SequenceMatcher", counting)
    assert sum(block.size for block in diffing.matching_blocks(old, new, 5)) == 18_000
    assert sum(pairs) < 10 * len(old)


@pytest.mark.parametrize(
    "inserted",
    [
        (["C: 嗯/e"], ["D: 对/a"], ["E: 行/a"]),
        (["C: 嗯/e", "D: 对/a"], ["D: 对/a", "E: 行/a"], ["E: 行/a", "C: 喂/e"]),
        (["C: 嗯/e", "E: 行/a"], ["D: 对/a"], ["C: 嗯/e", "D: 对/a", "E: 行/a"]),
        (["B: 好/a"], ["B: 好/a 的/u", "C: 嗯/e"], ["C: 嗯/e", "A: 来/v 吗/y"]),
    ],
)
def test_turns_inserted_side_by_side_come_out_in_each_annotators_order(imported, adjudicated, inserted):
    texts = [[*LINES[:2], *own, LINES[2]] for own in inserted]
    gold, comparison = adjudicated(imported(**dict(zip("abc", map("\n".join, texts), strict=True))))
    # Back again, so that each annotator's turns are put in among those of both the others.
    for annotator in (0, 1, 2, 1, 0, 2, 0):
        for disagreement in comparison.disagreements:
            if disagreement.versions[annotator].offered:
                gold.team.settle(disagreement, annotator)
        assert lines(gold) == texts[annotator]
