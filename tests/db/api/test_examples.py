import pytest

from hualun.core.errors import HualunError
from hualun.core.lexicon import Sense
from hualun.core.turns import Dialog, Place, Status, Token, spell_out
from hualun.db import Project


@pytest.fixture
def project(tmp_path):
    (path := tmp_path / "d.txt").write_text("A: 我/r 明天/t 去/v\nB: 明天/t 好/a\n", "utf-8")
    with Project.create(tmp_path / "p.hualun") as made:
        made.import_file(path)
        made.senses.pin(place(made))
        yield made


def place(project, turn=0, word=1):
    [dialog] = project.dialogs.titles()
    return Place(project.turns.ids(dialog)[turn], word)


def quotes(project, form="明天", pos="t"):
    return project.lexicon.find(form, pos, "").quotes


def test_a_pin_is_toggled_and_undone(project):
    assert quotes(project) == ["我【明天】去"]
    assert not project.senses.toggle_pin(place(project))
    assert quotes(project) == []
    project.undo()
    assert quotes(project) == ["我【明天】去"]


def test_only_a_confirmed_word_is_pinned(project):
    project.words.unconfirm([place(project, word=0)])
    with pytest.raises(HualunError, match="confirmed"):
        project.senses.pin(place(project, word=0))


@pytest.mark.parametrize("text", ["嗯我明天去", "我明天来"])
def test_an_example_follows_its_text(project, text):
    project.turns.set_text(place(project).turn, text)
    assert quotes(project) == [text.replace("明天", "【明天】")]


def test_a_retagged_word_is_no_example_until_that_is_undone(project):
    project.words.confirm([place(project)], "n")
    assert quotes(project) == quotes(project, pos="n") == []
    project.undo()
    assert quotes(project) == ["我【明天】去"]
    assert project.check() == []


def test_an_example_outlives_a_merge_a_respelling_and_its_dialog(project):
    other = project.senses.add(Sense("明天", "n"))
    project.senses.merge(project.lexicon.find("明天", "t", "").id, other.id)
    project.senses.respell("明天", "明儿")
    project.dialogs.delete(*project.dialogs.titles())
    assert quotes(project, "明儿", "n") == ["我【明儿】去"]


@pytest.mark.parametrize("name", ["lexicon.csv", "lexicon.xlsx", "all.jsonl"])
def test_examples_and_pinyin_go_out_and_come_back(project, tmp_path, name):
    project.senses.pin(place(project, 1, 0))
    project.export(tmp_path / name)
    with Project.create(tmp_path / "b.hualun") as other:
        other.import_file(tmp_path / name)
        assert quotes(other) == ["我【明天】去", "【明天】好"]
        assert other.lexicon.find("明天", "t", "").reading == "míngtiān"


def test_a_merge_takes_both_sides_pins(project, tmp_path):
    project.team.hand_out(path := tmp_path / "h.hualun", list(project.dialogs.titles()))
    with Project(path) as handout:
        handout.senses.pin(place(handout, 1, 0))
    project.senses.toggle_pin(place(project))
    project.team.merge(project.team.plan(path))
    assert quotes(project) == ["【明天】好"]


def test_a_blind_handout_gives_no_answer_away(project, tmp_path):
    project.team.hand_out(path := tmp_path / "h.hualun", list(project.dialogs.titles()), tags=False)
    with Project(path) as handout:
        assert quotes(handout) == []


@pytest.mark.parametrize(
    ("sense", "reading"),
    [
        (Sense("银行", "n"), "yínháng"),
        (Sense("西安", "ns"), "xī'ān"),
        (Sense("得", "vu"), "děi"),
        (Sense("得", "u"), "de"),
        (Sense("谁", "r", pinyin="shéi"), "shéi"),
        (Sense("B302", "n"), ""),
        (Sense("还", "VERB"), "huán"),
        (Sense("長", "a"), "cháng"),
        (Sense("调", "v"), "diào/tiáo"),
        (Sense("行", "X"), "xíng/háng"),
        (Sense("哪儿", "r"), "nǎr"),
        (Sense("女儿", "n"), "nǚ'ér"),
        (Sense("看看", "v"), "kànkan"),
        (Sense("朋友", "n"), "péngyou"),
        (Sense("一定", "d"), "yīdìng"),
        (Sense("馆长", "n"), "guǎnzhǎng"),
        (Sense("群长", "n"), "qúncháng/qúnzhǎng"),
    ],
)
def test_every_sense_has_a_reading(sense, reading):
    assert sense.reading == reading


@pytest.mark.parametrize("tags", [True, False])
def test_an_example_stays_at_home_with_its_dialog(project, tmp_path, tags):
    handed = project.dialogs.new("other", "A: 明天/n 来/v")
    project.team.hand_out(path := tmp_path / "h.hualun", [handed], tags=tags)
    with Project(path) as handout:
        assert quotes(handout) == []
        handout.senses.merge(*(handout.lexicon.find("明天", pos, "").id for pos in "tn"))
    assert project.team.merge(project.team.plan(path)).conflicts == []
    assert quotes(project, pos="n") == ["我【明天】去"]


def test_a_blind_handout_lacks_imported_examples_that_quote_it(project, tmp_path):
    (table := tmp_path / "lexicon.csv").write_text('word,pos,pinned\n好,a,"明天【好】\n很【好】"\n', "utf-8")
    project.import_file(table)
    project.team.hand_out(path := tmp_path / "h.hualun", tags=False)
    with Project(path) as handout:
        assert quotes(handout, "好", "a") == ["很【好】"]


def test_an_example_for_a_paper_shows_what_is_in_doubt(project):
    project.layers.add("translation", "text")
    tokens = [Token("调", "v", "", Status.CONFIRMED), Token("哪儿", "r", "", Status.UNCHECKED)]
    [dialog] = project.dialogs.add([Dialog("新", [spell_out(tokens)])])
    [key] = project.turns.ids(dialog)
    project.layers.set(key, "translation", "Where to?")
    project.layers.unconfirm(key, "translation")
    assert project.search.examples([key]).split()[3:9] == [
        "diào/tiáo",
        "nǎr",
        "v",
        "r(?)",
        "‘Where",
        "to?(?)’",
    ]
