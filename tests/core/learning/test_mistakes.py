from dataclasses import replace

import pytest

from hualun.core.learning import experiments
from hualun.core.learning.mistakes import analyse_errors, listing_before
from hualun.core.lexicon import Sense
from hualun.core.turns import Place
from hualun.db import Project
from tests.core.learning.tagging import corpus_of, pair

# Each dialog has one word that no other has, with a tag that no other has.
OWN_WORDS = {"北京": "ns", "三": "m", "漂亮": "a"}


@pytest.fixture
def project(tmp_path):
    with Project.create(tmp_path / "p.hualun") as made:
        yield made


def add_dialogs(project):
    for form, pos in OWN_WORDS.items():
        project.dialogs.new(form, f"我/r 说/v {form}/{pos}\n" * 8)


def test_whole_dialogs_are_left_out_and_their_words_are_new(project):
    add_dialogs(project)
    analysis = analyse_errors(project.models.setup("default"))
    dialogs = {project.turns.get(mistake.place.turn).dialog for mistake in analysis.mistakes}
    assert (len(dialogs), analysis.dialogs, analysis.confusions.total()) == (1, 1, 24)
    assert [(mistake.form in OWN_WORDS, mistake.new_word) for mistake in analysis.mistakes] == [
        (True, True)
    ] * 8
    assert sum(count for (right, chosen), count in analysis.confusions.items() if right != chosen) == 8


def test_the_papers_table_keeps_the_whole_lexicon_and_says_so(project):
    add_dialogs(project)
    table = experiments.senses(project.models.setup("default"))
    assert {name: open_accuracy for name, *_, open_accuracy in table.rows}["fused"] == 100
    assert "the lexicon covers the open test" in table.caption


def test_entries_that_were_there_before_the_dialogs_stay(project):
    project.senses.update(Sense(form, pos) for form, pos in OWN_WORDS.items())
    add_dialogs(project)
    assert analyse_errors(project.models.setup("default")).mistakes == []


def test_a_sense_made_by_tagging_comes_from_its_dialog_and_one_from_a_later_lexicon_does_not(project):
    project.dialogs.new("", "去 北京")
    project.senses.update([Sense("去", "v"), Sense("上海", "ns")])
    turn = int(project.models.snapshot().corpus.turn_ids[0])
    project.words.confirm([Place(turn, 0)], "v", "")
    project.words.confirm([Place(turn, 1)], "ns", "")
    assert [form for form, _ in project.models.setup("default").senses_from_dialogs] == ["北京"]


def test_the_end_of_a_single_dialog_is_left_out(project):
    project.dialogs.new("", "我/r 说/v\n" * 6 + "去/v 北京/ns\n" * 2)
    analysis = analyse_errors(replace(project.models.setup("default"), share=0.75))
    assert (analysis.dialogs, analysis.confusions.total()) == (0, 4)
    assert [mistake.form for mistake in analysis.mistakes].count("北京") == 2


def test_a_plain_sense_is_listed_again_without_the_fuller_one():
    fuller = pair("r/person")
    listing = listing_before(corpus_of("我/r/person"), corpus_of("我/r"), {"我": (fuller,)}, {("我", fuller)})
    assert listing == {"我": (pair("r"),)}
