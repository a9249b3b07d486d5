import pytest

from hualun.gui.pages.annotate.suggestions.shown_tags import ShownTags
from tests.gui import stored


def listed(user):
    return [str(user.project.lexicon.by_id[key]) for key in user.page.table.items]


def asked(user):
    return user.window.session.prompts.picker.title.text()


@pytest.fixture
def at_xing(user):
    """On the sense 行 a/agree."""
    user.press("Alt+Up", "Right", "Ctrl+L")
    assert str(user.page.sense) == "行 a/agree"
    return user


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("明", ["明天 t/date"]),
        ("mingt", ["明天 t/date"]),
        ("go", ["行 v/go", "去 v/go"]),
        ("/y", ["吗 y/ask"]),
    ],
)
def test_senses_are_found(user, typed, found):
    user.press("Ctrl+2", "Ctrl+F")
    user.type(typed)
    assert listed(user) == found


def test_a_new_entry_is_described_filtered_and_suggested_at_once(user):
    user.press("Ctrl+2", "Ctrl+N")
    user.answer("命")
    user.answer("n/life")
    user.press("F2")
    user.answer("fate")
    sense = stored.senses(user, "命")["n/life"]
    assert (sense.reading, sense.gloss) == ("mìng", "fate")
    user.press("F3")
    assert listed(user) == ["行 a/agree", "行 v/go"]
    for _ in ("unused", "newly added"):
        user.press("F3")
        assert listed(user) == ["命 n/life"]
    user.press("Ctrl+1")
    assert user.page.grid.turn_layout(1).shown[2] == ShownTags("n", "life", "suggested")


def test_a_duplicate_pair_is_refused(at_xing):
    at_xing.press("Ctrl+I")
    at_xing.answer("v/go")
    assert "already has" in at_xing.window.session.prompts.picker.help.text()
    assert len(stored.senses(at_xing, "行")) == 2


def test_chosen_uses_move_to_another_sense(at_xing):
    at_xing.press("F6", "Down", "Ctrl+M", "Return")
    assert stored.lines(at_xing)[:2] == ["明天/t/date 行/a/agree 吗/y/ask", "行/v/go 我/r/person 去/v/go"]


@pytest.mark.parametrize(
    ("keys", "word"), [("Del Return", "行/v/go"), ("Del Down Return", "行"), ("Ctrl+J Return", "行/v/go")]
)
def test_the_uses_of_a_deleted_or_merged_sense_go_where_they_are_sent(at_xing, keys, word):
    at_xing.press(*keys.split())
    assert stored.lines(at_xing)[0] == f"明天/t/date {word} 吗/y/ask"
    assert list(stored.senses(at_xing, "行")) == ["v/go"]


def test_a_sense_is_retagged_and_an_entry_respelled_and_deleted(at_xing):
    at_xing.press("Right", "Right", "Return")
    at_xing.answer("d/agree")
    assert at_xing.offered == ["Retag 2 words"]
    at_xing.press("Return", "Ctrl+R")
    at_xing.answer("成")
    assert at_xing.offered == ["Change the text of 3 words in 3 turns"]
    assert "我[行 → 成]" in asked(at_xing)
    assert stored.lines(at_xing)[0] == "明天/t/date 行/d/agree 吗/y/ask"
    at_xing.press("Return")
    assert stored.lines(at_xing)[0] == "明天/t/date 成/d/agree 吗/y/ask"
    at_xing.press("Ctrl+Del", "Return")
    assert stored.lines(at_xing)[0] == "明天/t/date 成 吗/y/ask"


def test_a_use_jumps_to_its_place(at_xing):
    at_xing.press("F6", "Down", "Return")
    assert at_xing.page.place() == (stored.turns(at_xing)[1].id, 0)


def test_tags_are_renamed_described_merged_added_and_deleted(user):
    user.press("Ctrl+2", "Ctrl+Tab", "F2")
    user.answer("TIME")
    assert user.offered == ["Retag 1 word"]
    user.press("Return", "Right", "Return")
    user.answer("时间词")
    assert user.project.tags.find("pos", "TIME").chinese == "时间词"
    user.press("Down", "Ctrl+J")
    user.answer("v")
    user.press("Return", "F3", "Del", "Down", "Return")
    assert stored.lines(user)[0] == "明天/TIME 行/v/agree 吗/y/ask"
    user.press("F3", "Ctrl+N")
    user.answer("sent")
    user.press("Ctrl+B", "Ctrl+P", "Return")
    assert user.project.tags.clauses == {"sent", "dj", "fj", "zj", "jq"}


@pytest.mark.parametrize("keys", ["F2", "Return F2"])
def test_f2_edits_the_gloss_from_the_find_box_and_on_the_word(user, keys):
    before = stored.turns(user)
    user.press("Ctrl+2", "Ctrl+F")
    user.type("明天")
    user.press(*keys.split())
    user.answer("tomorrow")
    assert stored.senses(user, "明天")["t/date"].gloss == "tomorrow"
    assert stored.turns(user) == before


@pytest.mark.parametrize(
    ("keys", "count"),
    [
        ("Ctrl+J", "2 uses"),
        ("Del", "2 uses"),
        ("Ctrl+Del", "3 uses"),
        ("F6 Ctrl+M", "1 use"),
        ("Ctrl+Tab Down Del", "2 words"),
        ("Ctrl+Tab Down Ctrl+J Down Return", "2 words"),
    ],
)
def test_a_change_to_transcripts_shows_its_count_and_an_example_first(at_xing, keys, count):
    before = stored.turns(at_xing)
    at_xing.press(*keys.split())
    assert count in " ".join([asked(at_xing), *at_xing.offered])
    assert "For example: 明天[行]吗" in asked(at_xing)
    at_xing.press("Esc")
    assert stored.turns(at_xing) == before


def test_deleting_a_phrase_label_counts_the_trees_that_become_drafts(open_window, new_project):
    user = open_window(new_project("[dj 我/r 去/v]"))
    user.press("Ctrl+2", "Ctrl+Tab", "F3", "F3", "Del")
    assert "would become drafts: 1" in asked(user)
