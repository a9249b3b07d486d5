import pytest

from hualun.core import layers
from hualun.core.errors import InputError
from hualun.core.formats import preparing
from hualun.core.formats.document import Document, ImportOptions
from hualun.core.formats.layer_columns import add_column, cell_value, guess_kind
from hualun.core.tags import LayerDefinition
from hualun.core.turns import Token, spell_out


def document_with(heading, values, kind=None, **known):
    document = Document("约", **known)
    for line, speaker in enumerate("ABA", 2):
        document.add_turn(spell_out(map(Token, ["明天", "去"]))._replace(speaker=speaker), line)
    add_column(document, heading, [(0, n, value, n + 2) for n, value in enumerate(values)], kind)
    return document


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        (["suggest", "accept", "", None], "label"),
        (["ask for a date", "say no"] * 20, "label"),
        (["I go tomorrow.", "Fine."], "text"),
        ([f"u{n}" for n in range(100)], "text"),
        ([[[0, 2, "date"]], []], "span"),
        (['[[0, 2, "date", "03-02"]]', ""], "span"),
        ([[1, 2, 3], [1, 2, 3]], "text"),
    ],
)
def test_a_columns_kind_is_guessed(values, kind):
    assert guess_kind(values) == kind


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        ("label", ["suggest", None, "accept"]),
        ("text", ["Go.", "Go!", None]),
        ("span", [[[0, 2, "date", "03-02"]], [], None]),
        ("word", [["tomorrow", ""], None, ["", "go"]]),
        ("dialog", ["03-01"] * 3),
        ("speaker", ["30", "41", "30"]),
    ],
)
def test_cells_come_out_as_they_went_in(kind, values):
    document = document_with("x", values, kind)
    [dialog], [definition] = document.dialogs, document.layers
    assert [cell_value(turn, definition, dialog) for turn in dialog.turns] == values


@pytest.mark.parametrize(
    ("kind", "values", "problem"),
    [
        ("span", [[], [[1, 9, "date"]]], "from 1 to 9"),
        ("word", [None, "one"], "1 texts for 2 words"),
        ("dialog", ["03-01", "03-02"], "cannot have both"),
    ],
)
def test_a_bad_cell_names_its_line(kind, values, problem):
    with pytest.raises(InputError, match=problem) as error:
        document_with("x", values, kind)
    assert error.value.line == 3


@pytest.mark.parametrize(
    ("heading", "name"),
    [("Dialog act", "Dialog_act"), ("POS", "POS_"), ("2nd", "_2nd"), ("对话 行为", "对话_行为")],
)
def test_any_heading_names_a_layer(heading, name):
    assert layers.layer_name(heading) == name


@pytest.mark.parametrize(("chosen", "name"), [({}, "act"), ({"Act": "text"}, "Act_2")])
def test_a_column_goes_into_the_projects_layer_unless_it_is_of_another_kind(chosen, name):
    known = {"act": LayerDefinition("act", "label")}
    document = document_with("Act", ["ask"], known_layers=known, options=ImportOptions(layer_kinds=chosen))
    preparing.prepare(document)
    assert layers.value(document.dialogs[0].turns[0], name) == "ask"


def test_the_digest_tells_dialogs_apart_by_their_layers():
    documents = [document_with("x", values) for values in (["a"], ["b"], [])]
    assert len({preparing.digest(document.dialogs[0].turns) for document in documents}) == 3
