"""Which family a project uses: with and without the encoder, and after the user has chosen."""

import pytest

from hualun.core.learning.contract import finish
from hualun.core.learning.encoder import installation
from hualun.core.progress import watching
from hualun.db import Learner, Project
from hualun.db.learning import read_ahead

CHINESE = "我/r 明天/t 去/v 吧/y\n" * 5


@pytest.fixture
def project(tmp_path, encoder_home):
    with Project.create(tmp_path / "p.hualun") as made:
        made.dialogs.new("一", CHINESE)
        yield made


def learnt(project):
    """The segmenter's family, once nothing more is due."""
    learner, done = Learner(project), []
    while job := learner.due(paused=True):
        assert job not in done
        learner.retraining(job)()()
        done.append(job)
    return project.models.chosen("words").family


def test_a_project_follows_the_encoder_from_computer_to_computer(project, bert_folder):
    assert learnt(project) == "default"
    installation.install(bert_folder)
    assert learnt(project) == "pretrained"

    installation.remove()
    with Project(project.path) as elsewhere:
        assert elsewhere.models.families.in_effect(elsewhere.models.chosen("words")) == "default"
        assert elsewhere.models.segmenter()(["我明天去吧"]) == [[1, 3, 4, 5]]
        assert Learner(elsewhere).due(paused=True) is None
    project.dialogs.new("二", CHINESE)
    assert learnt(project) == "default"

    installation.install(bert_folder)
    assert learnt(project) == "pretrained"


def use_the_first_run(models):
    models.use(next(run for run in reversed(models.runs()) if run.job == "words"))


@pytest.mark.parametrize(
    "choose",
    [
        lambda models: models.families.select("default"),
        lambda models: finish(models.train("words", "default")),
        use_the_first_run,
    ],
    ids=["in the form", "by training", "by using a run"],
)
def test_a_choice_of_default_stands_until_pretrained_is_chosen(project, bert_folder, choose):
    learnt(project)
    installation.install(bert_folder)
    choose(project.models)
    project.dialogs.new("二", CHINESE)
    assert learnt(project) == "default"
    project.models.families.select("pretrained")
    assert learnt(project) == "pretrained"


def test_training_default_while_there_was_no_encoder_is_no_choice_against_it(project, bert_folder):
    finish(project.models.train("words", "default"))
    installation.install(bert_folder)
    assert finish(project.models.train("words")).family == "pretrained"


@pytest.mark.parametrize(
    ("text", "family"),
    [
        ("I/r saw/v 北京/n today/t", "default"),
        ("OK/e 𠮷/n 有冇/v 13/m ，/w", "pretrained"),
        ("1/m", "default"),
    ],
)
def test_only_a_chinese_project_takes_up_the_encoder(tmp_path, encoder, text, family):
    with Project.create(tmp_path / "other.hualun") as project:
        project.dialogs.new("", text)
        assert project.models.families.selected == family


def test_reading_ahead_starts_at_a_turn_survives_a_cancel_and_stops_at_the_caches_size(
    project, encoder, monkeypatch
):
    project.models.families.select("default")
    assert project.models.read_ahead(0) is None
    texts = [f"第{number}句" for number in range(10, 50)]
    project.dialogs.new("二", "\n".join(texts))
    project.models.families.select("pretrained")
    monkeypatch.setattr(read_ahead, "_TURNS_AT_ONCE", 10)
    monkeypatch.setattr(read_ahead, "MOST_CHARACTERS", 80)
    ahead = project.models.read_ahead(project.turns.ids()[-30])

    def cancel_once_started(_):
        if texts[10] in encoder.cache:
            raise InterruptedError

    with pytest.raises(InterruptedError), watching(cancel_once_started):
        ahead.run()
    assert not ahead.finished
    ahead.run()
    assert ahead.finished
    assert [text for text in texts if text in encoder.cache] == texts[10:31]


@pytest.mark.parametrize(("family", "guesses"), [("default", False), ("pretrained", True)])
def test_a_pretrained_model_takes_new_words_over_from_rjieba_sooner(project, bert_folder, family, guesses):
    installation.install(bert_folder)
    project.dialogs.new("二", " ".join(f"{word}/n" for word in "甲乙丙丁戊己庚辛壬癸"))
    project.dialogs.new("三", "咖啡")
    finish(project.models.train("senses", family))
    [[suggestion]] = project.suggester(family).suggest(project.turns.many(project.turns.ids()[-1:]))
    assert (suggestion.best.fused is not None) == guesses
