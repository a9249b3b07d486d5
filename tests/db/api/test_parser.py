import shutil
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hualun.core.editing import tree_edits
from hualun.core.errors import HualunError
from hualun.core.formats.text.brackets import tree_text
from hualun.core.learning.contract import finish
from hualun.core.learning.encoder.folders import VARIABLE
from hualun.core.learning.trees.model import Parser
from hualun.core.learning.trees.pieces import LONGEST, Pieces
from hualun.core.turns import Phrase
from hualun.db import Learner, Project
from tests.small_treebank import TREES, train_parser

TAGGED = "老/a 李/n 后天/t 开/v 长/a 会/n 。/w"
RIGHT = "[zj [dj [np-SBJ 老/a 李/n] [tp [np 后天/t]] [vp 开/v [np 长/a 会/n]]] 。/w]"


@pytest.fixture(scope="module")
def treebank(tmp_path_factory):
    with Project.create(tmp_path_factory.mktemp("parser") / "trees.hualun") as project:
        project.dialogs.new("trees", TREES)
        train_parser(project)
    return project.path


@pytest.fixture
def project(treebank, tmp_path):
    with Project(shutil.copy(treebank, tmp_path)) as opened:
        yield opened


def added(project, text):
    project.dialogs.new("new", text)
    return project.turns.get(project.turns.ids()[-1])


def proposed(project, turn):
    return tree_text(turn._replace(phrases=project.parser().propose([turn])[0].phrases))


def test_a_saved_parser_brackets_new_words_with_roles_and_stacked_phrases_and_stores_nothing(project):
    turn = added(project, TAGGED)
    assert proposed(project, turn) == RIGHT
    assert not project.turns.get(turn.id).phrases
    assert project.parser().propose([]) == []


def test_there_is_no_parser_until_one_is_trained(tmp_path):
    with Project.create(tmp_path / "empty.hualun") as empty:
        assert empty.parser() is None
        with pytest.raises(HualunError, match="no tree is complete"):
            finish(empty.models.train("trees"))


@pytest.mark.parametrize("tree", ["[np 好/a]", "[np 我/_ 们/_] 来/_"])
def test_a_single_tree_is_enough_to_train_on_even_without_tags_or_root(tmp_path, tree):
    with Project.create(tmp_path / "one.hualun") as project:
        turn = added(project, tree)
        project.trees.set_complete(turn.id, True)
        train_parser(project)
        assert turn.phrases[0] in project.parser().propose([turn._replace(phrases=())])[0].phrases


def test_the_parser_follows_a_rename_and_never_proposes_a_label_that_is_gone(project):
    turn = added(project, TAGGED)
    project.tagsets.edit(project.tags.find("phrase", "vp")._replace(name="VP"))
    assert proposed(project, turn) == RIGHT.replace("vp", "VP")
    project.tagsets.merge(project.tags.id("phrase", "VP"), project.tags.id("phrase", "dj"))
    labels = [phrase.label for phrase in project.parser().propose([turn])[0].phrases]
    assert len(labels) >= RIGHT.count("[")
    assert all(project.tags.find("phrase", label) for label in labels)
    assert project.models.is_behind(project.models.chosen("trees"))


@pytest.fixture
def unpunctuated(tmp_path):
    with Project.create(tmp_path / "unpunctuated.hualun") as project:
        project.dialogs.new("trees", TREES.replace("[zj ", "").replace(" 。/w]", ""))
        train_parser(project)
        yield project


def test_a_parser_that_knows_no_punctuation_reads_the_words_between(unpunctuated):
    turn = added(unpunctuated, "…/w 老/a 李/n ，/w 开/v 长/a ，/w 会/n 。/w")
    assert (
        proposed(unpunctuated, turn) == "[dj …/w [np-SBJ 老/a 李/n] ，/w [vp 开/v [np 长/a ，/w 会/n]] 。/w]"
    )
    assert proposed(unpunctuated, added(unpunctuated, "？/w ！/w")).count("[")


@pytest.mark.parametrize("trained", ["project", "unpunctuated"])
def test_any_edits_are_kept_in_a_valid_tree_and_the_changes_are_named(request, trained):
    project = request.getfixturevalue(trained)
    turn = added(project, "我/r ，/w 开/v ，/w 长/a 会/n 。/w")
    proposer = project.parser().proposers([turn], [[word.pos for word in turn.words]])[0]
    spans = st.lists(st.integers(0, 7), min_size=2, max_size=2, unique=True).map(sorted).map(tuple)

    @settings(max_examples=30)
    @given(st.lists(spans, max_size=6))
    def check(edits):
        """A span that has brackets loses them, and any other gets one."""
        now, mine, removed = proposer.propose(project.tags), set(), set()
        for span in edits:
            new, before = Phrase(*span, "pp"), now
            if any(tree_edits.crosses(new, phrase) for phrase in mine):
                continue
            edited = tuple(p for p in now.phrases if p[:2] != span and not tree_edits.crosses(p, new))
            if any(phrase[:2] == span for phrase in now.phrases):
                mine, removed = mine - {new}, removed | {span}
            else:
                mine, removed, edited = mine | {new}, removed - {span}, tree_edits.wrap(edited, new)[0]
            now = proposer.revise(project.tags, now, edited)
            tree_edits.check_tree(now.phrases, 7)
            assert set(now.kept) == mine
            assert not removed & {phrase[:2] for phrase in now.phrases}
            assert now.added == {phrase[:2] for phrase in set(now.phrases) - set(before.phrases)} - {span}
            assert set(now.dropped) == {p for p in set(before.phrases) - set(now.phrases) if p[:2] != span}

    check()


def test_a_long_turn_is_cut_after_sentences_and_parsed_round_a_bracket_that_spans_pieces(project):
    turn = added(project, " ".join([TAGGED] * 60))
    pieces = Pieces.of(project.suggester().corpus([turn]), by_trees=False)
    assert pieces.lengths.max() <= LONGEST
    assert pieces.lengths.sum() == 420
    assert not (pieces.offsets % 7).any()
    kept = Phrase(4, 201, "pp")
    phrases = project.parser().propose([turn._replace(phrases=(kept,))])[0].phrases
    tree_edits.check_tree(phrases, 420)
    assert phrases[0] == Phrase(0, 420, "zj")
    assert kept in phrases
    assert len(phrases) > 100


def test_a_long_tree_is_learnt_in_pieces(tmp_path):
    with Project.create(tmp_path / "long.hualun") as project:
        turn = added(project, f"[fj {' '.join([RIGHT] * 12)}]")
        train_parser(project)
        assert project.parser().propose([turn._replace(phrases=())])[0].phrases == turn.phrases


def test_a_changed_tree_makes_the_parser_due_and_a_worse_one_does_not_replace_it(project):
    for job in ("senses", "chunks", "words"):
        finish(project.models.train(job))
    learner, run = Learner(project), project.models.chosen("trees")
    assert learner.due(paused=True) is None
    added(project, RIGHT)
    assert project.models.is_behind(run)
    project.models.set_settings("trees", "default", replace(run.settings, epochs=1, rate=0.0001))
    learner.retraining("trees")()()
    assert project.models.chosen("trees").id == run.id


def test_the_pretrained_parser_reads_the_vectors_and_still_parses_without_them(
    project, encoder, monkeypatch, tmp_path
):
    turn = added(project, TAGGED)
    assert train_parser(project, "pretrained").family == "pretrained"
    with Project(project.path) as again:
        assert proposed(again, turn) == RIGHT
        chances = again.parser().propose([turn])[0].chances
        monkeypatch.setenv(VARIABLE, str(tmp_path / "nothing"))
        assert proposed(again, turn) == RIGHT
        assert again.parser().propose([turn])[0].chances != chances


def test_a_damaged_parser_is_refused_when_it_is_loaded(project):
    arrays = project.models.tree_model().arrays()
    for name in arrays:
        with pytest.raises(HualunError, match="damaged"):
            Parser.load(arrays | {name: np.zeros((1, 1, 1))})
