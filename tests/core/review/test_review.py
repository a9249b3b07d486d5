import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from hualun.cli.main import hualun
from hualun.core.errors import HualunError
from hualun.core.learning import jobs
from hualun.core.learning.contract import finish
from hualun.core.progress import watching
from hualun.core.review import cross_validation
from hualun.core.review.chances import COUNTS_ALONE, USUAL_RATE
from hualun.core.review.votes import votes
from hualun.core.turns import Dialog, Place, Status, Token, spell_out
from hualun.db import Project

TAGS = (
    "A: 明天/t 行/a 吗/y\n" * 3 + "B: 你/r 先/d 行/v\n" * 2 + "A: 那/c 周三/t 明天/t 行/v 吗/y 老/h 王/nr\n"
)


@pytest.fixture
def project(tmp_path):
    with Project.create(tmp_path / "p.hualun", annotator="amy") as project:
        yield project


def queue(project, text=""):
    if text:
        project.dialogs.new("dialog", text)
    return project.review.suspects(unlikely=True)


def told(suspects):
    return [(suspect.kind, str(suspect.found), str(suspect.proposed)) for suspect in suspects]


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2)), max_size=20))
def test_votes_are_those_of_the_other_items(items):
    found = votes(*np.array(items, np.int64).reshape(-1, 2).T)
    counts = Counter(items)
    for (key, value), same, rival, example in zip(items, *found, strict=True):
        assert same == counts[key, value] - 1
        assert rival == max(counts[key, other] for other in range(3) if other != value)
        if rival:
            assert items[example][0] == key
            assert items[example][1] != value
            assert counts[items[example]] == rival


@pytest.mark.parametrize("text", ["", "明天行吗", "行/a", "A: 行/a 吗/y\nB: 行/a\nA: 好/a"])
def test_little_or_nothing_raises_no_doubt(project, text):
    assert queue(project, text) == []


def test_a_tag_that_differs_in_the_same_context_is_fixed_in_one_step(project):
    [suspect] = queue(project, TAGS)
    assert told([suspect]) == [("context", "行/v", "行/a")]
    assert suspect.reason == "Elsewhere in “行 吗” it is a in 3 places, and v in 0."
    assert (suspect.left, suspect.right) == ("那周三明天", "吗老王")
    assert suspect.example == Place(project.turns.ids()[0], 1)
    project.review.fix(suspect)
    word = project.turns.get(suspect.place.turn).words[3]
    assert (word.pos, word.stamp.who) == ("a", "amy")
    assert not project.review.stands(suspect)
    assert queue(project) == []
    with pytest.raises(HualunError, match="since the queue"):
        project.review.fix(suspect)
    assert project.undo().name == "Change 行/v to 行/a"
    assert project.review.stands(suspect)


def test_only_confirmed_work_is_judged_or_heard(project):
    tokens = [
        Token(form, pos, "", Status.UNCHECKED) for form, pos in (("明天", "t"), ("行", "v"), ("吗", "y"))
    ]
    project.dialogs.add([Dialog("unchecked", [spell_out(tokens)] * 9)])
    assert told(queue(project, TAGS)) == [("context", "行/v", "行/a")]


def test_a_sense_told_less_fully_is_no_disagreement(project):
    assert queue(project, "我/r/person 去/v/go\n" * 5 + "我/r/_ 去/v/_") == []


def test_a_missing_sense(project):
    """会 is always tagged vu, so nothing that is known of 会 itself speaks against it."""
    nouns = [f"{verb}/v {noun}/n 了/y" for verb in "开关" for noun in "车门灯窗锁机"]
    modals = [f"{who}/r {modal}/vu {verb}/v" for who, verb in ("我去", "你来") for modal in "能要想会"]
    [suspect] = queue(project, "\n".join([*nouns, *modals, "开/v 会/vu 了/y", "关/v 会/vu 吗/y"]))
    assert suspect.reason.startswith("In 2 places, 会 stands where other words are n.")
    assert told([suspect]) == [("missing", "会/vu", "会/n")]
    project.review.fix(suspect)
    assert [sense.pos for sense in project.lexicon.listed("会")] == ["vu", "n"]


@pytest.mark.parametrize(
    ("odd", "usual"),
    [
        ("研究生/n 命/n", "研究/v 生命/n"),
        ("不是/v", "不/d 是/v"),
        ("来/v 得/u 及/v", "来得及/v"),
        ("行不行/v", "行/v 不/d 行/v"),
    ],
)
def test_a_string_cut_differently(project, odd, usual):
    [suspect] = queue(project, f"他/r {usual} 吗/y\n" * 2 + f"他/r {odd} 吗/y")
    assert (suspect.kind, str(suspect.proposed)) == ("cut", usual)
    project.review.fix(suspect)
    first, _, fixed = project.turns.many(project.turns.ids())
    assert [word[:5] for word in fixed.words] == [word[:5] for word in first.words]
    project.undo()
    assert project.review.stands(suspect)


def test_spaces_between_words_are_no_cut(project):
    assert queue(project, "anyone/r can/v\n" * 3 + "any/r one/m can/v") == []


@pytest.mark.parametrize(
    "odd",
    [
        "[dj 我/r [vp 看/v [vp 新/a 书/n]]]",
        "[dj 我/r [vp 看/v 新/a 书/n]]",
        "[dj 我/r [vp [vp 看/v 新/a] 书/n]]",
        "[dj 我/r [vp 看/v [np [ap 新/a] 书/n]]]",
    ],
)
def test_words_bracketed_differently(project, odd):
    suspects = queue(project, "[dj 我/r [vp 看/v [np 新/a 书/n]]]\n" * 2 + odd)
    assert {suspect.kind for suspect in suspects} == {"bracket"}
    for suspect in filter(project.review.stands, suspects):
        project.review.fix(suspect)
    first, _, fixed = project.turns.many(project.turns.ids())
    assert (fixed.phrases, fixed.complete) == (first.phrases, True)


@pytest.mark.parametrize(
    "text",
    ["明天/t 行/a 吗/y\n明天/t 行/v 吗/y", "他/r 不是/v\n他/r 不/d 是/v", "[np 新/a 书/n]\n[vp 新/a 书/n]"],
)
def test_fixing_one_side_of_a_tie_settles_the_other(project, text):
    first, second = queue(project, text)
    project.review.fix(second)
    assert not project.review.stands(first)


EDITS = {
    "text before": lambda project, turn: project.turns.set_text(turn, "行吗那周三明天行吗老王"),
    "text around": lambda project, turn: project.turns.set_text(turn, "嗯周三明天行吗老李啊"),
    "word split": lambda project, turn: project.words.split(Place(turn, 1), 1),
    "other tag": lambda project, turn: project.words.confirm([Place(turn, 0)], "r"),
}
MOVES = {
    "tag renamed": lambda project, _: project.tagsets.edit(project.tags.find("pos", "v")._replace(name="V")),
    "turn split before": lambda project, turn: project.turns.split(Place(turn, 2)),
    "turn split after": lambda project, turn: project.turns.split(Place(turn, 5)),
    "turns merged": lambda project, _: project.turns.merge(project.turns.ids()[-2]),
}


@pytest.mark.parametrize("edit", EDITS)
def test_a_suspect_is_followed_through_edits_elsewhere_in_its_turn(project, edit):
    [suspect] = queue(project, TAGS)
    EDITS[edit](project, suspect.place.turn)
    place = project.review.locate(suspect)
    project.review.fix(suspect)
    turn = project.turns.get(place.turn)
    assert (turn.forms[place.word - 1 : place.word + 1], turn.words[place.word].pos) == (["明天", "行"], "a")


@pytest.mark.parametrize("edit", EDITS | MOVES)
def test_a_dismissal_lasts(project, edit):
    [suspect] = queue(project, TAGS)
    project.review.dismiss(suspect)
    assert not project.review.stands(suspect)
    (EDITS | MOVES)[edit](project, suspect.place.turn)
    project.close()
    with Project(project.path, "amy") as reopened:
        assert [s for s in queue(reopened) if s.found.forms == ("行",)] == []
        reopened.undo()
        assert reopened.undo().name == "Dismiss the doubt about 行/v"
        assert queue(reopened) == [suspect]


def test_a_dismissal_covers_one_word_only(project):
    first, *others = queue(project, "明天/t 行/a 吗/y\n" * 9 + "明天/t 行/v 吗/y 明天/t 行/v 吗/y\n" * 2)
    project.review.dismiss(first)
    assert len(others) == 3
    assert queue(project) == others
    assert project.review.suspects(limit=2, unlikely=True) == others[:2]


def test_a_fix_never_brings_a_renamed_tag_back(project):
    [suspect] = queue(project, TAGS)
    project.tagsets.edit(project.tags.find("pos", "a")._replace(name="A"))
    assert not project.review.stands(suspect)


def test_edits_go_on_while_the_queue_is_made(project):
    [suspect] = queue(project, TAGS)
    searching, edited = Event(), Event()

    def wait_for_the_edit(fraction):
        if fraction >= 0.1:
            searching.set()
            assert edited.wait(30)

    def search():
        with watching(wait_for_the_edit):
            return project.review.suspects()

    with ThreadPoolExecutor(1) as thread:
        found = thread.submit(search)
        assert searching.wait(30)
        project.turns.delete(suspect.place.turn)
        edited.set()
        assert found.result() == []


def test_the_model_judges_each_turn_without_having_trained_on_it(project, monkeypatch):
    # 会 is a noun after 开, and turn 20 has it wrong.
    fillers = (bytes([row, cell]).decode("gb2312") for row in (0xB0, 0xB1) for cell in range(0xA1, 0xFF))
    lines = [
        f"{next(fillers)}/x {('开/v', '我/r')[n % 2]} 会/{('n', 'vu')[n % 2 ^ (n == 20)]} {next(fillers)}/x"
        for n in range(80)
    ]
    project.dialogs.new("dialog", "\n".join(lines))
    snapshot = project.models.snapshot()
    corpus, listing = snapshot.corpus, snapshot.listing
    real, trained_on = jobs.trainer("senses", "default"), []

    def train(corpus, *rest):
        trained_on.extend(corpus.turn_ids.tolist())
        return real.train(corpus, *rest)

    monkeypatch.setattr(jobs, "trainer", lambda *_: real._replace(train=train))
    reports = []
    with watching(reports.append):
        opinions = cross_validation.cross_validate(corpus, listing)
    assert Counter(trained_on) == dict.fromkeys(project.turns.ids(), 4)
    assert reports == sorted(reports)
    assert reports[-1] > 0.8
    assert np.flatnonzero((opinions.rival > opinions.own)[2::4]).tolist() == [20]
    assert opinions.pair[20 * 4 + 2].tolist() == list(project.tags.pair("n", ""))


def test_the_overview(project):
    project.dialogs.new("trees", "[dj 我/r [vp 去/v]]\n[dj 你/r [vp 来/v]]")
    project.dialogs.new("words", "他 去")
    first, second, third = project.turns.ids()
    project.words.confirm([Place(third, 1)], "v", "go")
    project.annotator = "bo"
    project.trees.set_complete(first, False)
    project.trees.set_complete(first, True)
    project.trees.set_complete(second, False)
    annotators, tags = project.review.overview()
    assert [(*one[:3], bool(one.last)) for one in annotators] == [
        ("", 4, 0, False),
        ("amy", 1, 0, True),
        ("bo", 0, 1, True),
    ]
    assert tags == {"pos": [("v", 3), ("r", 2)], "sem": [("go", 1)], "phrase": [("dj", 1), ("vp", 1)]}


def test_the_command(project):
    [suspect] = queue(project, TAGS)
    printed = CliRunner().invoke(hualun, ["review", str(project.path)]).stdout
    assert printed == f"dialog\tcontext\t那周三明天\t行/v\t吗老王\t行/a\t{suspect.reason}\n"
    [record] = json.loads(
        CliRunner().invoke(hualun, ["review", str(project.path), "--json", "--limit", "1"]).stdout
    )
    assert (record["word"], record["start"], record["proposed"]) == (3, 5, "行/a")


def test_only_what_is_more_likely_wrong_than_right_is_shown_unasked(project):
    tie = "他/r 会/vu 来/v\n他/r 会/n 来/v"
    sure, *doubts = queue(project, TAGS + tie)
    assert {suspect.found.forms for suspect in doubts} == {("会",)}
    assert sure.chance > 0.5 > max(suspect.chance for suspect in doubts)
    assert project.review.suspects() == [sure]
    printed = [CliRunner().invoke(hualun, ["review", str(project.path), *more]) for more in ([], ["--all"])]
    assert [len(result.stdout.splitlines()) for result in printed] == [1, 3]


def test_the_same_evidence_weighs_more_in_a_project_with_many_errors():
    careful, careless = (COUNTS_ALONE.error_rate(np.full(errors, 5.0), 10_000) for errors in (3, 300))
    assert careful < USUAL_RATE
    assert careless == pytest.approx(0.03, abs=0.004)
    assert COUNTS_ALONE.chances(np.array(2.5), careful) < 0.5 < COUNTS_ALONE.chances(np.array(2.5), careless)


def test_the_first_suspects_come_before_any_model_is_trained(project, monkeypatch):
    project.dialogs.new("dialog", "明天/t 行/a 吗/y\n" * 80 + "明天/t 行/v 吗/y")
    rounds = project.review.rounds()
    with monkeypatch.context() as patch:
        patch.setattr(jobs, "trainer", None)
        assert told(next(rounds)) == [("context", "行/v", "行/a")]
    assert list(rounds)[-1] == project.review.suspects()


@pytest.mark.parametrize(
    ("in_use", "most_words", "asked"),
    [
        ("paper", 10**5, ["default"]),
        ("pretrained", 10**5, ["pretrained"]),
        ("pretrained", 30, ["default", "pretrained"]),
    ],
)
def test_the_best_model_at_hand_is_asked(project, encoder, monkeypatch, in_use, most_words, asked):
    project.dialogs.new("dialog", "明天/t 行/a 吗/y\n" * 80 + "明天/t 行/v 吗/y")
    finish(project.models.train("senses", in_use))
    real, families = jobs.trainer, []
    monkeypatch.setattr(jobs, "trainer", lambda job, family: families.append(family) or real(job, family))
    monkeypatch.setattr("hualun.core.review.queue.MOST_ENCODED_WORDS", most_words)
    monkeypatch.setattr(cross_validation, "_FOLDS", 2)
    assert [str(suspect.found) for suspect in project.review.suspects()] == ["行/v"]
    assert list(dict.fromkeys(families)) == asked


def test_an_untagged_comma_neither_hides_a_context_nor_shifts_a_place(project):
    project.dialogs.new("dialog", "明天/t 行/a 吗/y\n" * 5 + "我/r 行/v\n" * 2)
    tokens = [
        Token("，"),
        *(Token(form, pos, "", Status.CONFIRMED) for form, pos in (("明天", "t"), ("行", "v"), ("吗", "y"))),
    ]
    project.dialogs.add([Dialog("punctuated", [spell_out([*tokens[:2], Token("，"), *tokens[2:]])])])
    [suspect] = project.review.suspects()
    assert (suspect.place.word, suspect.left) == (3, "，明天，")
