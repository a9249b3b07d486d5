"""Layers in the Annotate page, by keyboard and by mouse."""

from random import Random

import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtTest import QTest

from hualun.core import layers
from hualun.core.suggest.layer_suggestions import LabelChance, LayerSuggestion, SpanChance
from hualun.core.tags import Tag
from hualun.core.turns import Field, Place
from hualun.gui.pages.annotate.layers.pointing import spot_at
from hualun.gui.pages.annotate.margins.turn_times import SpeechOverlap, times_text
from tests.gui.app.test_random_use import SEEDS

LEFT = Qt.MouseButton.LeftButton
RANDOM_KEYS = [
    *("Ctrl+Down", "Ctrl+Up", "Esc", "Right", "Right", "Left", "Down", "Up", "Tab", "Space", "Alt+Up"),
    *("Return", "1", "2", ".", "Backspace", "=", ";", "[", "'", "\\", "Shift+F7", "F9", "Ctrl+Z"),
    *("Shift+Right [", "Shift+Left", "Alt+Shift+Right", "Ctrl+Shift+Right [", "Ctrl+Shift+Left"),
    *("Ctrl+J", "/", "Ctrl+/", "Ctrl+Shift+J", "Ctrl+Del", "F2"),
]


def turn(user, row):
    return user.project.turns.get(user.page.grid.ids[row])


def values(user, layer):
    return [layers.value(turn(user, row), layer) for row in range(3)]


def spans(user, row=0):
    stored = turn(user, row)
    return [(stored.text[s.start : s.end], s.label, s.text) for s in layers.spans(stored)]


def in_view(user, row, point):
    return point.toPoint() + QPoint(0, sum(user.page.grid.turn_layout(above).height for above in range(row)))


def click(user, row, point):
    QTest.mouseClick(user.page.grid.viewport(), LEFT, pos=in_view(user, row, point))
    user.look()


def drag(user, row, start, end):
    viewport = user.page.grid.viewport()
    QTest.mousePress(viewport, LEFT, pos=in_view(user, row, start))
    QTest.mouseMove(viewport, in_view(user, row, end))
    QTest.mouseRelease(viewport, LEFT, pos=in_view(user, row, end))
    user.look()


def click_choice(user, text):
    table = user.window.session.prompts.picker.list
    row = next(n for n, offered in enumerate(user.offered) if offered.endswith(text))
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.model().index(row, 0)).center())
    user.look()


def click_chip(user, chips, index):
    QTest.mouseClick(chips, LEFT, pos=chips.areas[index].center().toPoint())
    user.look()


def character(user, row, offset):
    layout = user.page.grid.turn_layout(row)
    return layout.characters_area(next(layout.stretches(offset, offset + 1))).center()


def bracket(user, row=0):
    return next(user.page.grid.turn_layout(row).brackets_over(0))[1]


@pytest.fixture
def labelling(user):
    """With an act layer and a time layer."""
    acts = [Tag("", "ask", definition="Wants an answer."), "agree", "tell"]
    user.project.layers.add("act", "label", acts, guidelines="What the turn does.")
    user.project.layers.add("time", "span", ["date", "clock"])
    user.look()
    return user


@pytest.fixture
def suggest(labelling, monkeypatch):
    """Puts in place a model that gives every turn one act, and finds 明天."""

    def set_model(act, chance=0.9):
        def suggestions(turn):
            at = turn.text.find("明天")
            found = (SpanChance(at, at + 2, "date", 0.9),) if at >= 0 else ()
            sure = 0.5 if "去" in turn.text else chance
            return {"act": LayerSuggestion((LabelChance(act, sure),), ()), "time": LayerSuggestion((), found)}

        labeller = type(labelling.project.labeller)
        monkeypatch.setattr(labeller, "suggest", lambda _, turns, *__: list(map(suggestions, turns)))
        labelling.window.session.suggestions.renew()
        labelling.look()

    set_model("tell")
    labelling.press("Down", "Up")
    return set_model


def test_a_project_without_layers_shows_nothing_of_them(user):
    bar = user.page.layer_bar
    assert not (bar.isVisible())
    assert not (bar.button.isVisible())
    assert not (user.page.grid.current.badges)
    user.press(";")
    assert "Lexicon page" in user.message


def test_ready_made_layers_stay_hidden_until_they_are_filled(user):
    user.project.tagsets.add_preset("meeting")
    user.press(".")
    assert (turn(user, 0).annotations, user.page.grid.current.badges) == ((), [])
    assert not user.page.dialogs.by_layer.isVisible()
    assert user.page.layer_bar.button.text() == "Layers (2 hidden)…"
    user.project.layers.set(turn(user, 0).id, "act", "suggest")
    user.look()
    assert [layer.definition.name for layer, _ in user.page.grid.current.badges] == ["act"]


def test_turns_are_labelled_with_one_key_each(labelling):
    user = labelling
    user.press("Ctrl+Down")
    assert user.page.layer_panel.isVisible()
    assert not user.page.senses.isVisible()
    user.press("1", "2")
    user.answer("thank")
    assert user.page.heading.text() == "一", "the other dialog's turns are still to label"
    user.page.show_place(Place(user.project.turns.ids()[3]))
    assert values(user, "act") == ["ask", "agree", "thank"]
    assert not any(word.confirmed for word in turn(user, 0).words)
    user.press("Backspace")
    assert values(user, "act") == ["", "agree", "thank"]
    user.press("Ctrl+Z", "Esc", "Return")
    assert values(user, "act")[0] == "ask"
    assert turn(user, 0).words[0].confirmed


def test_a_label_is_changed_without_leaving_the_senses(labelling):
    user = labelling
    user.press(";", "Down")
    assert "Wants an answer." in user.window.session.prompts.picker.help.text()
    assert user.window.session.prompts.picker.guide.text() == "What the turn does."
    user.press("2")
    assert values(user, "act") == ["agree", "", ""]
    assert user.page.grid.row == 0
    user.press(";", "-")
    assert values(user, "act") == ["", "", ""]


def test_labels_that_are_numbers_are_typed(user):
    user.project.layers.add("rating", "label", ["3", "2", "-1"])
    user.press("Ctrl+Down")
    user.answer("3")
    user.press("Up", ";")
    user.answer("-1")
    assert values(user, "rating") == ["-1", "", ""]


def test_confirming_a_turn_takes_what_was_read_in_one_step(labelling, suggest):
    user = labelling
    suggest("ask")
    user.press("Return", ".")
    assert values(user, "act") == ["tell", "", ""]
    assert spans(user) == [("明天", "date", "")]
    user.press(".")
    assert values(user, "act")[1] == "ask"
    assert layers.is_checked(turn(user, 1), "time")
    user.press("Ctrl+Z")
    assert turn(user, 1).annotations == ()
    assert not turn(user, 1).words[0].confirmed


def test_a_hidden_layer_is_never_confirmed(labelling, suggest):
    user = labelling
    user.press("Shift+F7", "1", ".")
    assert values(user, "act") == ["", "", ""]
    assert spans(user) == [("明天", "date", "")]
    user.press("Shift+F7", "2", ".")
    assert turn(user, 1).annotations == ()
    assert not user.page.layer_bar.isVisible()
    assert user.page.layer_bar.button.text() == "Layers (2 hidden)…"
    user.press("Ctrl+Down", "1", "Return")
    assert user.project.layers.values("act") == {"tell": 1}


def test_blind_nothing_is_suggested(labelling, suggest):
    labelling.press("F9", ".")
    assert values(labelling, "act") == ["", "", ""]
    assert spans(labelling) == []


def test_a_renamed_label_is_not_confirmed_by_its_old_name(labelling, suggest):
    project = labelling.project
    project.tagsets.edit(project.tags.find("act", "tell")._replace(name="inform"))
    labelling.press(".")
    assert not project.tags.find("act", "tell")


def test_tab_and_space_find_the_layers_own_work(labelling, suggest):
    user, grid = labelling, labelling.page.grid
    user.press("Ctrl+Down", "Tab")
    assert grid.row == 2
    user.press("Ctrl+Home", "Down", "Return", "Ctrl+Home", "Space")
    assert grid.row == 2
    assert values(user, "act") == ["", "tell", ""]


def test_spans_overlap_cut_through_words_and_take_values(labelling):
    user = labelling
    text = turn(user, 0).text
    user.press("Right", "Shift+Right")
    user.answer("dat")
    both = text[text.index("明") : text.index("行") + 1]
    assert spans(user) == [(both, "date", "")]
    user.press("Ctrl+Shift+Right", "[", "2")
    assert spans(user) == [(both, "date", ""), ("天", "clock", "")]
    user.press("Ctrl+Up", "=")
    user.answer("<b>12</b>")
    user.press("Ctrl+Shift+Left")
    assert spans(user) == [(both, "date", ""), ("明天", "clock", "<b>12</b>")]
    assert [each.lane for each, _ in user.page.grid.current.brackets_over(0)] == [0, 1]
    user.press("1")
    assert spans(user)[1] == ("明天", "date", "<b>12</b>")
    user.press("Backspace")
    assert spans(user) == [(both, "date", "")]
    user.press("Ctrl+Z")
    assert len(spans(user)) == 2


def test_a_suggested_span_is_removed_and_the_turn_stays_checked(labelling, suggest):
    labelling.press("Ctrl+Up", "Right", "Backspace")
    assert spans(labelling) == []
    assert layers.is_checked(turn(labelling, 0), "time")
    assert not list(labelling.page.grid.current.brackets_over(0))


def test_moving_clears_the_selection(labelling):
    labelling.press("Shift+Right", "Shift+Right", "Shift+Left")
    assert labelling.page.layering.selection.range == (0, turn(labelling, 0).words[1].end)
    labelling.press("Right")
    assert labelling.page.layering.selection.range is None


def test_labels_and_spans_by_mouse(labelling):
    user, grid = labelling, labelling.page.grid
    click(user, 1, grid.turn_layout(1).badges[0][1].center())
    click_choice(user, "agree")
    assert values(user, "act") == ["", "agree", ""]
    click(user, 1, grid.turn_layout(1).badges[1][1].center())
    assert layers.is_checked(turn(user, 1), "time")

    text = turn(user, 2).text
    drag(user, 2, character(user, 2, text.index("家")), character(user, 2, text.index("𠮷")))
    click_choice(user, "clock")
    assert spans(user, 2) == [(text[text.index("𠮷") :], "clock", "")]
    drag(user, 2, bracket(user, 2).center() + QPointF(20, 0), character(user, 2, text.index("𠮷")))
    assert spans(user, 2) == [("𠮷", "clock", "")]
    click(user, 2, bracket(user, 2).center())
    click_choice(user, "Remove the span")
    assert spans(user, 2) == []

    click_chip(user, user.page.layer_bar.layers, 1)
    assert grid.layers.active.name == "act"


def test_a_drag_that_starts_between_characters_does_not_split(labelling):
    user = labelling
    user.press("Down", "Right")
    words, start = turn(user, 1).forms, turn(user, 1).words[1].start
    between = (character(user, 1, start) + character(user, 1, start + 1)) / 2 + QPointF(3, 0)
    drag(user, 1, between, character(user, 1, start + 2))
    user.press("1")
    assert (turn(user, 1).forms, spans(user, 1)) == (words, [("究生", "date", "")])


def test_texts_on_words_and_turns(user):
    user.project.layers.add("gloss", "word")
    user.project.layers.add("english", "text")
    user.press("Ctrl+Down")
    user.answer("1SG")
    user.answer("tomorrow")
    assert layers.word_texts(turn(user, 0), "gloss") == ["1SG", "tomorrow", "", ""]
    user.press("Down", "Down", "Home", "Return", "Return")
    assert layers.word_texts(turn(user, 2), "gloss")[0] == "1SG"
    user.press("Ctrl+Home", "Tab")
    assert user.page.grid.word == 2

    user.press("Ctrl+Down")
    user.answer("Is <i>tomorrow</i> OK?")
    user.press("Esc", "\\")
    user.answer("好")
    assert values(user, "english") == ["Is <i>tomorrow</i> OK?", "好", ""]
    layout = user.page.grid.turn_layout(0)
    assert "&lt;i&gt;" in spot_at(layout, layout.captions[0].area.center()).tip(user.project.tags)

    click(user, 0, layout.style.text_area(layout.cell(1), 0).center())
    click_choice(user, "Leave it empty")
    assert layers.word_texts(turn(user, 0), "gloss") == ["1SG", "", "", ""]


def test_fields_of_dialogs_and_speakers(user):
    project, chips = user.project, user.page.layer_bar.fields
    first, second = project.dialogs.titles()
    project.layers.add("setting", "dialog")
    project.layers.add("gender", "speaker")
    user.press("Ctrl+Shift+D", "Return")
    user.answer("phone")
    user.press("Ctrl+Shift+D")
    user.answer("A · every")
    user.answer("F")
    click_chip(user, chips, 2)
    click_choice(user, "F")
    assert project.layers.fields() == {
        first: (Field("gender", "F", "A"),),
        second: (Field("gender", "F", "A"), Field("gender", "F", "B"), Field("setting", "phone")),
    }
    user.press("Ctrl+Z")
    assert [chip.text for chip in chips.chips] == ["phone", "F", "…"]


def test_overlaps_follow_the_times_of_earlier_turns(user):
    grid = user.page.grid

    def set_times(row, start, end):
        user.project.turns.change("", Place(grid.ids[row]), lambda t: t._replace(start_ms=start, end_ms=end))
        user.look()

    for row, times in enumerate([(0, 5000), (1000, 1500), (4600, 7000)]):
        set_times(row, *times)
    assert [grid.turn_layout(row).overlap for row in range(3)] == [
        None,
        SpeechOverlap("A", 500),
        SpeechOverlap("A", 400),
    ]
    set_times(0, 0, 1000)
    assert [grid.turn_layout(row).overlap for row in range(3)] == [None] * 3
    assert times_text(turn(user, 2)) == ["0:04.6", "–0:07.0"]


@pytest.mark.parametrize("seed", SEEDS)
def test_random_keys_among_layers_paint_truly_and_can_all_be_undone(labelling, suggest, seed):
    user, project, random = labelling, labelling.project, Random(seed)
    project.layers.add("gloss", "word")
    project.layers.add("english", "text")
    project.annotator = "random"
    before, viewport = project.turns.many(project.turns.ids()), user.page.grid.viewport()
    for step in range(60):
        user.press(*(keys := random.choice(RANDOM_KEYS).split()))
        if user.window.session.prompts.picker.isVisible():
            user.press(*random.choice(["Esc", "1 Return", "d Return", "Down Return"]).split())
            user.window.session.prompts.picker.dismiss()
            user.look()
        area = QRect(viewport.mapTo(user.window, QPoint()), viewport.size())
        shown = user.window.screen().grabWindow(user.window.winId()).toImage().copy(area)
        assert shown == viewport.grab().toImage().convertToFormat(shown.format()), (step, keys)
    assert project.check() == []
    while project.next_step():
        project.undo()
    assert project.turns.many(project.turns.ids()) == before


def test_a_turn_entered_before_its_model_was_ready_is_not_marked_as_having_no_spans(labelling, monkeypatch):
    labelling.press("Down", "Up")
    late = {"time": LayerSuggestion((), (SpanChance(2, 4, "date", 0.9),))}
    monkeypatch.setattr(
        type(labelling.project.labeller), "suggest", lambda _, turns, *__: [late] * len(turns)
    )
    labelling.window.session.suggestions.renew()
    labelling.press(".")
    assert not layers.is_checked(turn(labelling, 0), "time")


def test_a_layer_without_a_suggestion_gets_one_under_the_cursor_and_then_keeps_it(labelling, monkeypatch):
    for act in ("tell", "ask"):
        found = {"act": LayerSuggestion((LabelChance(act, 0.9),), ())}
        labeller = type(labelling.project.labeller)
        monkeypatch.setattr(labeller, "suggest", lambda _, turns, *__, found=found: [found] * len(turns))
        labelling.window.session.suggestions.note_model("layers")
        labelling.look()
    labelling.press(".", ".")
    assert [layers.value(turn(labelling, row), "act") for row in (0, 1)] == ["tell", "ask"]


def test_a_long_turn_gets_its_suggestions_from_a_worker(labelling, suggest):
    project = labelling.project
    dialog = project.dialogs.new("", "A: " + "我 明天 行 " * 200)
    labelling.page.show_place(Place(project.turns.ids(dialog)[0]))
    labelling.wait()
    assert [
        value.annotation.label for layer in labelling.page.grid.current.layers for value in layer.values
    ] == [
        "tell",
        "date",
    ]
