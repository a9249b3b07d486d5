"""After changing a text, run `python -m tests.translations`, fill in zh_CN.ts, and run it again."""

import ast
import re
from string import Formatter

import pytest
from PySide6.QtCore import QTranslator

from tests.translations import CATALOGUE, calls, name_of, sources, translations

# Calls that show their arguments, and the positions of those that they show.
SHOWING = {
    **dict.fromkeys(["HualunError", "InputError", "QueryError", "ClashError", "edit", "say", "worker"], (0,)),
    **dict.fromkeys(["label", "button", "text_field", "search_field", "tabs", "Column", "Plot"], (0,)),
    **dict.fromkeys(["menu", "Question", "ask_text", "show_notice", "addMenu", "addItem", "addTab"], (0,)),
    **dict.fromkeys(["QLabel", "QCheckBox", "QPushButton", "setText", "setToolTip"], (0,)),
    **dict.fromkeys(["setWindowTitle", "setPlaceholderText", "setAccessibleName"], (0,)),
    **dict.fromkeys(["named", "naming"], (1,)),
    "combo": (0, 1),
    "Choice": (0, 2, 3, 4),
    "Table": (0, 3),
    "paint_notice": (2,),
}
SHOWN_KEYWORDS = {"title", "text", "detail", "aside", "help", "empty"}
SQLALCHEMY = {"Column", "Table", "label"}
NO_LANGUAGE = r"Hualun|\[\w+=|postgresql://\S+"
"""The program's name, and the start of a query."""


@pytest.fixture(scope="module")
def chinese():
    return translations()


def differing(chinese, trait):
    return {source: text for source, text in chinese.items() if text and trait(source) != trait(text)}


def literals(node):
    """The strings that an expression passes on as they are written."""
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.JoinedStr(parts) | ast.BoolOp(_, parts) | ast.List(parts) | ast.Tuple(parts):
            return [text for part in parts for text in literals(part)]
        case ast.IfExp(_, one, other) | ast.BinOp(one, _, other):
            return literals(one) + literals(other)
        case ast.Call(ast.Attribute(template, "format")):
            return literals(template)
    return []


def bare_english(call):
    positions = SHOWING.get(name_of(call), ())
    shown = [arg for position, arg in enumerate(call.args) if position in positions]
    shown += [key.value for key in call.keywords if positions and key.arg in SHOWN_KEYWORDS]
    texts = (text for node in shown for text in literals(node))
    return [text for text in texts if re.search("[A-Za-z]{2}", re.sub(NO_LANGUAGE, "", text))]


def test_every_text_is_translated(chinese):
    assert {source for source in sources() if not chinese.get(source)} == set()


def test_no_translation_is_stale(chinese):
    assert chinese.keys() - sources() == set()


def test_only_names_are_left_as_they_are(chinese):
    same = {source for source, text in chinese.items() if text == source}
    assert same == {"CC-CEDICT", "CHAT", "CoNLL-U", "ELAN", "JSON Lines", "Praat TextGrid", "logDice"}


def test_slots_and_their_formats_are_kept(chinese):
    def slots(text):
        return {part[1:] for part in Formatter().parse(text) if part[1] is not None}

    assert differing(chinese, slots) == {}


def test_keys_and_mnemonics_are_kept(chinese):
    def keys(text):
        named = re.findall(r"(?:Ctrl|Alt|Shift)\+[\w+]+|\b(?:F\d+|Enter|Esc)\b|&\w", text, re.ASCII)
        return {key.upper() for key in named}

    assert differing(chinese, keys) == {}


def test_a_command_that_asks_more_keeps_its_dots(chinese):
    assert differing(chinese, lambda text: text.endswith("…")) == {}


def test_the_compiled_catalogue_agrees_with_its_source(chinese):
    compiled = QTranslator()
    assert compiled.load(str(CATALOGUE.with_suffix(".qm")))
    assert {source: compiled.translate("Hualun", source) for source in chinese} == chinese


def test_no_text_is_put_together_before_it_is_translated():
    built = [
        place
        for name, call, place in calls()
        if name in ("tr", "mark", "command")
        and not isinstance(call.args[0], ast.Constant)
        and (isinstance(call.args[0], ast.JoinedStr) or literals(call.args[0]))
    ]
    assert built == []


def test_a_text_is_given_a_value_for_each_slot():
    unfilled = [
        place
        for name, call, place in calls()
        if name == "tr" and isinstance(call.args[0], ast.Constant) and all(key.arg for key in call.keywords)
        if set(re.findall(r"\{([a-z_]+)", call.args[0].value)) - {key.arg for key in call.keywords}
    ]
    assert unfilled == []


def test_nothing_is_shown_in_bare_english():
    found = {
        place: texts
        for name, call, place in calls()
        if not (place.startswith("db") and name in SQLALCHEMY) and (texts := bare_english(call))
    }
    assert found == {}


@pytest.mark.parametrize(
    ("code", "found"),
    [
        ('HualunError(f"No {word} here")', ["No ", " here"]),
        ('widgets.label(tr("Yes") if right else "No", "muted")', ["No"]),
        ('Choice(name, act, detail="new " + kind)', ["new "]),
        ('Table[int]("Turns", [], cells)', ["Turns"]),
        ('store.edit("Add {}".format(name))', ["Add {}"]),
        ('Column(tr("Uses"), 80, "muted")', []),
    ],
)
def test_bare_english_is_recognised(code, found):
    assert bare_english(ast.parse(code, mode="eval").body) == found
