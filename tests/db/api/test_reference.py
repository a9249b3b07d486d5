import shutil

import pytest

from hualun.core.corpus import Corpus
from hualun.core.errors import HualunError
from hualun.core.learning.contract import finish
from hualun.core.segmenting import cut_texts
from hualun.core.suggest.reference import ReferenceView
from hualun.core.turns import Place
from hualun.db import Project
from hualun.db.learning import reference_models
from tests.small_treebank import TREES

EARLIER = "A: 我/PN/who 去/VV/go 开会/VV/work\nB: 你/PN/who 去/VV/go 西单口/NR/place\n" * 5


@pytest.fixture
def meeting(tmp_path):
    with Project.create(tmp_path / "meeting.hualun", tags="meeting") as project:
        yield project


@pytest.fixture
def earlier(tmp_path):
    with Project.create(tmp_path / "earlier.hualun") as project:
        project.dialogs.new("", EARLIER)
    return project.path


@pytest.fixture
def later(tmp_path, earlier):
    with Project.create(tmp_path / "later.hualun", reference=earlier) as project:
        yield project


def turn_of(project, text):
    return project.turns.get(project.turns.ids(project.dialogs.new("", f"A: {text}"))[0])


def tagged(project, text):
    turn = turn_of(project, text)
    [best] = project.suggester().best([turn])
    assert best == [s.best.pair if s.best else ("", "") for s in project.suggester().suggest([turn])[0]]
    return " ".join(
        "/".join(filter(None, (form, *pair))) for form, pair in zip(turn.forms, best, strict=True)
    )


def test_a_meeting_project_has_the_starters_words_and_senses_from_its_first_turn(meeting):
    assert tagged(meeting, "王老师，我们周三3:30开会，预算是1,288元。") == (
        "王/nr/person 老师/n/person ， 我们/r/person 周三/t/date 3:30/t/clock 开/v/meet 会/n/meet ，"
        " 预算/n/job 是/vl/exist 1,288/m/number 元/q/unit 。"
    )


def test_the_reference_is_in_no_count_search_or_export(meeting, tmp_path):
    tagged(meeting, "明天见")
    stats = meeting.stats()
    assert (stats["words"], stats["confirmed"], stats["entries"], meeting.models.runs()) == (2, 0, 0, [])
    assert not meeting.search.find('[word="周三"]')
    meeting.export(tmp_path / "lexicon.csv", "lexicon")
    assert len((tmp_path / "lexicon.csv").read_text("utf-8").splitlines()) == 1


def test_a_borrowed_sense_joins_the_lexicon_with_its_pinyin_and_gloss(meeting):
    turn = turn_of(meeting, "爱人")
    [[suggestion]] = meeting.suggester().suggest([turn])
    best = suggestion.best
    assert (best.borrowed, best.listed, best.from_reference, best.gloss) == (True, False, True, "spouse")
    assert best.pinyin == "àiren"
    assert not suggestion.new
    meeting.words.confirm([Place(turn.id, 0)], *best.pair)
    [sense] = meeting.lexicon.listed("爱人")
    assert (sense.pinyin, sense.gloss) == ("àiren", "spouse")
    meeting.undo()
    assert not meeting.lexicon.listed("爱人")


def test_the_projects_own_conventions_win(meeting):
    meeting.dialogs.new("", "A: 明天/t/when 开会/v/job\nB: 好/a/agree 的/u/role")
    assert tagged(meeting, "明天开会") == "明天/t/when 开会/v/job"


def test_the_references_share_falls_as_the_project_grows(meeting):
    turn, shares = turn_of(meeting, "明天"), []
    for copies in (0, 2, 50, 2000):
        if copies:
            meeting.dialogs.new("", "A: 明天/t/date 见/v/meet\n" * copies)
        best = meeting.suggester().suggest([turn])[0][0].best
        shares.append(best.reference_part / best.probability)
    assert shares == sorted(shares, reverse=True)
    assert shares[0] == pytest.approx(1)
    assert shares[-1] < 0.05


def test_suggestions_follow_a_renamed_tag_and_leave_out_a_deleted_one(meeting):
    meeting.tagsets.edit(meeting.tags.find("pos", "t")._replace(name="TIME"))
    meeting.tagsets.delete(meeting.tags.find("sem", "person").id)
    [[day, me]] = meeting.suggester().suggest([turn_of(meeting, "明天我")])
    assert day.best.pair == ("TIME", "date")
    assert me.options
    assert all(meeting.tags.find("sem", option.sem) for option in me.options)


@pytest.mark.parametrize("tags", ["meeting", "treebank"])
def test_rjiebas_tags_never_join_a_chosen_set(tmp_path, tags):
    with Project.create(tmp_path / "p.hualun", tags=tags) as project:
        project.reference.choose(None)
        before, turn = len(project.tags.by_id), turn_of(project, "我的meeting很好了")
        project.words.tag(project.words.suggested([turn.id]))
        assert project.counts.confirmed == len(turn.words)
        assert len(project.tags.by_id) == before
        assert project.lexicon.listed("的")[0].pos == "u"
        assert project.lexicon.listed("meeting")[0].pos in ("n", "nx")


def test_a_repeated_answer_keeps_its_sense(tmp_path):
    with Project.create(tmp_path / "p.hualun", tags="meeting") as project:
        for text in ("对对", "对对对", "嗯，对对对，我是。", "对，对，对", "对对对对对我知道"):
            assert tagged(project, text).count("对/a/agree") == text.count("对")
        assert "对/v/job" in tagged(project, "我想对一下账")


def test_another_project_lends_its_tag_sets_words_and_senses_and_is_only_read(tmp_path, earlier):
    before = earlier.read_bytes()
    with Project.create(tmp_path / "p.hualun", reference=earlier) as project:
        assert tagged(project, "我去西单口开会") == "我/PN/who 去/VV/go 西单口/NR/place 开会/VV/work"
        assert "earlier" in project.suggester().reference.notice
    assert earlier.read_bytes() == before


def test_models_are_trained_once_and_again_after_an_edit_or_damage(later, earlier, monkeypatch):
    trainings, train, files = [], reference_models._train, []

    def counted(source, family):
        trainings.append(family)
        files.append(source.cache(family).path)
        return train(source, family)

    def reopened():
        with Project(later.path) as project:
            assert project.reference.current().tagger
        return len(trainings)

    monkeypatch.setattr(reference_models, "_train", counted)
    assert (reopened(), reopened()) == (1, 1)
    with Project(earlier) as project:
        project.dialogs.new("", "A: 他/PN/who 来/VV/go")
    assert reopened() == 2
    files[-1].write_bytes(files[-1].read_bytes()[:500])
    assert (reopened(), reopened()) == (3, 3)


def test_cached_models_cannot_be_read_without_the_references_text(later, earlier):
    assert later.reference.current().tagger
    source = reference_models._read_project(earlier)
    assert "西单口" in source.secret
    assert source.cache("default").read().models
    assert not source._replace(secret="").cache("default").read().models
    assert b"senses" not in source.cache("default").path.read_bytes()


def test_without_waiting_the_lexicon_suggests_until_the_models_are_prepared(later):
    later.reference.waits = False
    assert tagged(later, "去西单口") == "去/VV/go 西单口/NR/place"
    assert tagged(later, "吃") in ("吃/VV/go", "吃/VV/work", "吃/PN/who")
    assert not later.reference.current().tagger
    later.reference.preparing()()()
    assert later.reference.current().tagger
    assert not later.reference.preparing()


@pytest.mark.parametrize("left", [None, b"", b"no project"])
def test_a_missing_or_broken_reference_does_no_harm(later, earlier, left):
    earlier.unlink()
    if left is not None:
        earlier.write_bytes(left)
    with Project(later.path) as project:
        turn = turn_of(project, "我去")
        project.words.confirm([Place(turn.id, 0)], "PN", "who")
        assert tagged(project, "我") == "我/PN/who"
        assert "earlier.hualun" in project.reference.problem
    assert earlier.read_bytes() == left if left is not None else not earlier.exists()


def test_a_hand_out_keeps_the_reference_and_finds_it_beside_itself(later, earlier, tmp_path):
    turn_of(later, "我去")
    (away := tmp_path / "away").mkdir()
    later.team.hand_out(away / "out.hualun")
    shutil.move(earlier, away)
    with Project(away / "out.hualun") as handout:
        assert tagged(handout, "去西单口") == "去/VV/go 西单口/NR/place"


def test_a_bad_choice_is_refused_and_changes_nothing(meeting, earlier, tmp_path):
    for source, reason in ((meeting.path, "its own"), (earlier, "POS tags"), (tmp_path / "none", "none")):
        with pytest.raises(HualunError, match=reason):
            meeting.reference.choose(source)
    assert meeting.reference.source == "starter"


def test_the_papers_model_works_alone(meeting):
    meeting.dialogs.new("", "A: 明天/t/date 见/v/meet\n" * 3)
    finish(meeting.models.train("senses", "paper"))
    assert meeting.suggester().reference is None


def test_confirmed_characters_do_not_break_up_a_word_of_the_reference(meeting):
    meeting.dialogs.new("", "A: 上/f/order 海/n/venue\nB: 好/a/agree 的/u/role")
    assert cut_texts(["去上海"], meeting.segmenter()) == [[(0, 1), (1, 3)]]


def test_with_the_encoder_the_reference_is_pretrained(later, encoder):
    assert tagged(later, "我去开会") == "我/PN/who 去/VV/go 开会/VV/work"
    reference = later.reference.current()
    assert all("pretrained" in type(model).__module__ for model in (reference.tagger, reference.segmenter))


def test_a_dozen_like_confirmations_outweigh_the_reference(meeting):
    meeting.dialogs.new("", "A: 会/vu/can\n" * 12)
    view = ReferenceView(meeting.reference.current(), meeting.lexicon, meeting.uses)
    [weight] = view.weights(Corpus.of([turn_of(meeting, "会")], meeting.tags.pair))
    assert weight == pytest.approx(6 / 18, abs=0.01)


def test_a_project_with_few_trees_borrows_the_parser(tmp_path):
    with Project.create(tmp_path / "treebank.hualun") as treebank:
        treebank.dialogs.new("trees", TREES)
    with Project.create(tmp_path / "new.hualun", reference=treebank.path) as project:
        turn = turn_of(project, "我们/r 小组/n 去/v 北京/n")
        assert project.parser() is None
        project.tagsets.update(tag._replace(id=0) for tag in reversed(treebank.tags.of("phrase")))
        [tree] = project.parser().propose([turn])
        assert {("np", 0, 2), ("vp", 2, 4)} <= {(each.label, each.start, each.end) for each in tree.phrases}
        assert project.parser("default") is None
        project.dialogs.new("trees", TREES)
        assert project.borrowed.parser() is None
