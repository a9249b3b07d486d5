import json
import math

import pytest
from click.testing import CliRunner
from sqlalchemy import func, select

from hualun.cli.main import hualun
from hualun.core.errors import HualunError
from hualun.core.explain.what_if import Variation
from hualun.core.learning.contract import finish
from hualun.core.tags import TagPair
from hualun.core.turns import Place
from hualun.db import Learner, Project, schema

NOUN, MODAL = TagPair("n"), TagPair("vu")
TEXT = "".join(
    f"{who}/r 开/v 会/n {when}/t\n{who}/r 会/vu {verb}/v 吧/y\n"
    for who in "我你他她"
    for when, verb in zip(["今天", "明天", "后天", "下午", "晚上"], "去来走写说", strict=True)
)


@pytest.fixture
def project(tmp_path):
    with Project.create(tmp_path / "p.hualun") as project:
        project.dialogs.new("confirmed", TEXT)
        yield project


@pytest.fixture
def trained(project):
    finish(project.models.train("senses"))
    return project


def answer_for(project, text, form="会", **options):
    turn = project.inspector.read(text)
    return project.inspector.explain(turn, turn.forms.index(form), **options)


def explain(project, *arguments):
    return CliRunner().invoke(hualun, ["explain", str(project.path), *arguments])


@pytest.mark.parametrize("family", [None, "default", "paper", "pretrained"])
@pytest.mark.parametrize("reference", [False, True])
def test_shares_add_up_to_the_difference_between_what_is_offered(project, encoder, family, reference):
    if reference:
        with Project.create(project.path.with_name("reference.hualun")) as other:
            other.dialogs.new("", TEXT + "他/r 会/v 去/v 吧/y\n" * 9)
            finish(other.models.train("senses"))
    project.reference.choose(other.path if reference else None)
    if family:
        finish(project.models.train("senses", family))
    turn = project.inspector.read("嗯，我 们 3 点 开会，他会去吧")
    for word in project.lexicon.token_rules.unconfirmed(turn):
        answer = project.inspector.explain(turn, word)
        assert sum(share.value for share in answer.shares) == pytest.approx(answer.difference, abs=0.002)
        if family != "paper" and answer.rival and answer.rival.probability > 1e-9:
            assert answer.difference == pytest.approx(
                math.log(answer.sense.probability / answer.rival.probability)
            )
        assert not any(
            share for form, share in zip(turn.forms, answer.word_shares, strict=True) if form == "，"
        )
        assert reference or "reference" not in {share.source for share in answer.shares}


def test_the_neighbour_that_decides_is_named_across_a_comma(trained):
    answer = answer_for(trained, "，他开，会明天")
    assert (answer.sense.pair, answer.rival.pair) == (NOUN, MODAL)
    assert answer.word_shares[answer.turn.forms.index("开")] > 0.3
    turned = answer_for(trained, "，他开，会明天", sense=MODAL, rival=NOUN)
    assert turned.difference == pytest.approx(-answer.difference)
    assert turned.verdict == answer.verdict


def test_a_confirmed_sense_that_the_model_would_not_choose_is_the_rival(trained):
    answer = answer_for(trained, "他/r 开/v 会/y 明天/t")
    assert (answer.sense.pair, answer.rival.pair) == (NOUN, ("y", ""))
    with pytest.raises(HualunError, match="zz is not among"):
        answer_for(trained, "他开会", rival=TagPair("zz"))


def test_examples_are_confirmed_nearest_first_and_never_the_word_itself(trained):
    trained.dialogs.new("raw", "他开会明天")
    own = next(turn for turn in trained.turns.many(trained.turns.ids()) if turn.text == "他开会明天")
    examples = trained.inspector.examples(own, 2, NOUN, count=30)
    assert len(examples) == 19
    assert Place(own.id, 2) not in [example.place for example in examples]
    assert examples[0].turn.text.endswith("开会明天")
    assert all(example.turn.words[example.word].confirmed for example in examples)


def test_a_wrong_tag_is_the_first_example_of_the_suggestion_that_it_misleads(trained):
    trained.dialogs.new("slip", "大家/r 散/v 会/vu 了/y")
    turn = trained.inspector.read("大家/r 散/v 会/n 了/y")
    assert trained.inspector.examples(turn, 2, MODAL)[0].turn.text == "大家散会了"


def test_a_tag_that_the_model_doubts_comes_before_nearer_examples(project):
    project.dialogs.new("slip", TEXT + "她/r 开/v 会/vu 晚上/t")
    finish(project.models.train("senses"))
    first, second, *_ = project.inspector.examples(project.inspector.read("你/r 会/vu 看/v"), 1, MODAL)
    assert (first.turn.text, first.doubtful, second.doubtful) == ("她开会晚上", True, False)


def test_a_new_word_gets_examples_of_words_spelt_like_it(trained):
    turn = trained.inspector.read("他/r 前天/t")
    assert {example.form for example in trained.inspector.examples(turn, 1, TagPair("t"), 3)} <= {
        "今天",
        "明天",
        "后天",
    }


def test_what_if_is_what_the_changed_text_would_get(trained):
    answer, revision = answer_for(trained, "他开会去吧"), trained.revision
    [effect] = trained.inspector.what_if(answer, [Variation(1)])
    assert effect.best == answer_for(trained, "他会去吧").sense
    [effect] = trained.inspector.what_if(answer, [Variation(3, "明天")])
    assert effect.best == answer_for(trained, "他开会明天吧").sense
    [effect] = trained.inspector.what_if(answer, [Variation(1, tags=TagPair("r"))])
    assert effect.probability != answer.sense.probability
    for refused in (Variation(2), Variation(9), Variation(1, tags=TagPair("zz"))):
        with pytest.raises(HualunError):
            trained.inspector.what_if(answer, [refused])
    assert trained.revision == revision


def test_automatic_runs_leave_a_thinned_history_and_one_model_to_compare_with(project):
    def retrain():
        Learner(project).retraining("senses")()()

    project.dialogs.new("more", TEXT * 3)
    project.dialogs.new("raw", "他会去吧")
    retrain()
    assert project.inspector.last_retraining() is None
    for _ in range(3):
        retrain()
    project.dialogs.new("more", TEXT * 2)
    retrain()
    project.words.confirm(project.words.uses(project.lexicon.find("去", "v", "").id), "t")
    retrain()
    assert [run.size for run in project.inspector.history()] == [640, 960, 960]
    assert len(project.models.runs()) == 1
    assert project._store.connection.scalar(select(func.count()).select_from(schema.weights)) == 2
    project.models.delete(project.models.chosen("senses"))
    assert project.models.tagger() is None


def test_a_retraining_lists_the_suggestions_that_it_changed(trained):
    trained.dialogs.new("raw", "他会去吧")
    trained.dialogs.new("other way", "他/r 会/n 去/v 吧/y\n" * 60)
    finish(trained.models.train("senses"))
    retraining = trained.inspector.last_retraining()
    assert [(each.word, each.before, each.after) for each in retraining.changes] == [(1, MODAL, NOUN)]
    assert retraining.summary == "From 160 words to 400 words learnt, 1 of 4 suggestions changed."
    assert not trained.inspector.last_retraining(words=0).complete
    assert "他[会]去吧" in explain(trained, "--retraining").stdout
    assert json.loads(explain(trained, "--retraining", "--json").stdout)["changes"][0]["now"] == "n"


def test_the_command(trained):
    printed = explain(trained, "他开会明天", "--word", "会", "--if", "开=").stdout
    assert all(part in printed for part in ("会 is n (", "the word before, 开", "他开[会]明天", "without 开"))
    record = json.loads(
        explain(trained, "--turn", str(trained.turns.ids()[0]), "--word", "3", "--json").stdout
    )
    assert (record["word"], record["sense"], record["rival"], len(record["examples"])) == (2, "n", "vu", 6)
    assert sum(share["value"] for share in record["shares"]) == pytest.approx(record["difference"], abs=0.002)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give one of"),
        (["A:"], "needs some text"),
        (["，"], "No sense is suggested"),
        (["--turn", "5"], "no longer"),
        (["会/vu 吧/y 会/vu", "--word", "会"], "1:会 2:吧 3:会"),
        (["他开会", "--word", "会", "--if", "开"], "has no ="),
    ],
)
def test_the_command_says_what_is_wrong(project, arguments, message):
    result = explain(project, *arguments)
    assert result.exit_code
    assert message in result.stderr


@pytest.mark.parametrize("own_text", ["", "我/r 会/vu 去/v\n"])
def test_a_suggestion_that_rests_on_the_reference_is_explained_by_its_model(trained, tmp_path, own_text):
    with Project.create(tmp_path / "young.hualun") as young:
        young.dialogs.new("", f"书/n 能/vu 看/v\n{own_text}")
        young.reference.choose(trained.path)
        answer = answer_for(young, "他开，会明天")
        assert (answer.sense.pair, answer.rival.pair, answer.by_reference) == (NOUN, MODAL, True)
        assert answer.word_shares[answer.turn.forms.index("开")] > 0.3
        assert sum(share.value for share in answer.shares) == pytest.approx(answer.difference, abs=0.003)
        own = [share.value for share in answer.shares if share.source == "project"]
        assert [value < 0 for value in own] == ([True] if own_text else [])
