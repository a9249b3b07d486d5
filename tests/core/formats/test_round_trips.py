"""Export and then import loses nothing that the format holds; damaged files give only clear errors."""

import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hualun.core import layers
from hualun.core.errors import HualunError
from hualun.core.formats import catalog, files, losses
from hualun.core.formats.document import Document, ExportContents, ImportOptions, exported_words, raw_turn
from hualun.core.formats.tables import lexicons, spreadsheets, workbooks
from hualun.core.lexicon import Sense
from hualun.core.tags import LayerDefinition, TagSets
from hualun.core.turns import Dialog, Field, Phrase, Stamp, Status, Token, spell_out
from tests.core.formats.samples import SAMPLES, turns_in

ODD = [
    "<noise>",
    "=1+1",
    "_",
    "[",
    "]",
    "1/2",
    "/",
    "\\",
    "#",
    "A:",
    "?",
    "(",
    "a\u2028b",
    "'",
    '"',
    "|",
    "7",
    "#话题#",
    "他说：",
    "60km",
    "a\ufeffb",
]
forms = st.sampled_from(["我", "明天", "𠮷", "\ufeff", "ok", "New York", *ODD])
pos = st.sampled_from(["n", "v", "Ng", "名", "v:dir", "-LRB-", "$,", "21"])
classes = st.sampled_from(["", "", "date", "a|b", "Bp25", "3", "人"])
UNTAGGED = [Status.SUGGESTED, Status.SEGMENTED]


def untagged_tokens(status):
    return st.builds(Token, forms, st.just(""), st.just(""), st.just(status))


tagged_tokens = st.builds(Token, forms, pos, classes, st.just(Status.CONFIRMED))
tokens = st.one_of(tagged_tokens, *map(untagged_tokens, UNTAGGED))
names = st.sampled_from(
    ["A", "王 老师", "_", "#1", "a:b", "=x", "<&>", "phones", "?", "甲？", "A,B", "他说", "7", "长" * 41]
)


@st.composite
def dialogs(draw):
    # Text that is all raw, all segmented or without speakers is written in plainer ways.
    words = draw(st.sampled_from([tokens, tagged_tokens, *map(untagged_tokens, UNTAGGED)]))
    speakers = draw(st.sampled_from([st.just(""), names, st.one_of(st.just(""), names)]))

    def turn(number):
        turn = spell_out(draw(st.lists(words, min_size=1, max_size=5)))
        size, timed = len(turn.words), draw(st.booleans())
        inner = [Phrase(draw(st.integers(0, size - 1)), size, "np", draw(st.sampled_from(["", "DZ"])))]
        return turn._replace(
            speaker=draw(speakers),
            note=draw(st.sampled_from(["", "再听 = 一遍"])),
            number=draw(st.sampled_from(["", str(number)])),
            phrases=(Phrase(0, size, "dj"), *inner[: draw(st.integers(0, 1))]),
            complete=True,
            start_ms=number * 700 + 50 if timed else None,
            end_ms=number * 700 + 1000 if timed else None,
        )

    titles = draw(st.lists(names, min_size=1, max_size=3))
    return [Dialog(title, [turn(n) for n in range(draw(st.integers(1, 3)))]) for title in titles]


def again(format, contents):
    data, document = catalog.writer(format)(contents), Document()
    if contents.suffix == ".xlsx":
        reader = lexicons if format == "lexicon" else spreadsheets
        reader.read_sheets(workbooks.sheets_of(data), document)
    else:
        files.read_text(files.decode(data, "utf-8")[0], document, contents.suffix)
        assert document.format == format
    return document


def tags_of(definitions):
    return TagSets(definition._replace(id=n).tag for n, definition in enumerate(definitions, 1))


def words_of(turn):
    return [
        (turn.text[word.start : word.end], word.pos, word.sem, word.status) for word in exported_words(turn)
    ]


@pytest.mark.parametrize(
    ("format", "suffix", "fields"),
    [
        ("tagged", ".txt", "speaker"),
        ("conllu", ".conllu", "text speaker note start_ms end_ms"),
        ("elan", ".eaf", "text speaker note start_ms end_ms"),
        ("spreadsheet", ".csv", "text speaker note start_ms end_ms number"),
        ("spreadsheet", ".tsv", "text speaker note start_ms end_ms number"),
        ("spreadsheet", ".xlsx", "text speaker note start_ms end_ms number"),
    ],
)
@settings(max_examples=40)
@given(dialogs())
def test_transcripts(format, suffix, fields, dialogs):
    def held(dialogs):
        return [
            (
                dialog.title,
                [(words_of(t), [getattr(t, field) for field in fields.split()]) for t in dialog.turns],
            )
            for dialog in dialogs
        ]

    assert held(again(format, ExportContents(dialogs, suffix=suffix)).dialogs) == held(dialogs)


@pytest.mark.parametrize("texts", [["[嗯 和/或]"], ["好", "[对 和/或]", "是的"], ["( (ok"]])
def test_raw_text_with_brackets_is_not_read_back_as_trees(texts):
    dialogs = [Dialog("一", list(map(raw_turn, texts)))]
    assert again("tagged", ExportContents(dialogs)).dialogs == dialogs


@settings(max_examples=60)
@given(dialogs())
def test_brackets(dialogs):
    def held(turns):
        return [(turn.forms, [word.pos for word in turn.words], turn.phrases, turn.number) for turn in turns]

    assert held(turns_in(again("brackets", ExportContents(dialogs)))) == held(
        t for d in dialogs for t in d.turns
    )


@settings(max_examples=40)
@given(dialogs(), st.text(st.characters(codec="utf-8", min_codepoint=1)))
def test_json_lines(dialogs, text):
    def filled(turn):
        words = tuple(w._replace(stamp=Stamp(text, 7), note=text, end_ms=0, extra=text) for w in turn.words)
        return turn._replace(words=words, flagged=True, tree_stamp=Stamp("lin", 0), extra=text)

    dialogs = [Dialog(dialog.title, list(map(filled, dialog.turns)), "a.wav", text) for dialog in dialogs]
    assert again("jsonl", ExportContents(dialogs)).dialogs == dialogs


LAYERS = [
    LayerDefinition(name, kind)
    for name, kind in {
        "act": "label",
        "content": "text",
        "时间": "span",
        "gloss": "word",
        "room": "dialog",
        "age": "speaker",
        "mood": "text",
    }.items()
]
values = st.sampled_from(
    ["", "7", "同意", "ask", "a b", "=1+1", '"好"', "[]", "[[0, 1, 2]]", "_", "a,b", "True"]
)


@st.composite
def layered_dialogs(draw):
    def layered(turn):
        for layer in LAYERS:
            value, confirmed = draw(values), draw(st.sampled_from([True, True, False]))
            if layer.kind in ("label", "text"):
                value = layers.label_name(value) if layer.labelled else value
                turn = layers.with_value(turn, layer, value, confirmed=confirmed)
            elif layer.kind == "span" and draw(st.booleans()):
                spans = [(0, end, "day", value) for end in draw(st.sets(st.integers(1, len(turn.text))))]
                turn = layers.with_spans(turn, layer.name, spans, confirmed=confirmed)
            elif layer.kind == "word":
                index = draw(st.integers(0, len(turn.words) - 1))
                turn = layers.with_word_text(turn, layer.name, index, value, confirmed=confirmed)
        return turn

    def with_fields(dialog):
        fields = layers.with_field((), "room", draw(values))
        fields = layers.with_field(
            fields, "age", draw(values) if dialog.turns[0].speaker else "", dialog.turns[0].speaker
        )
        return dialog._replace(turns=list(map(layered, dialog.turns)), fields=fields)

    return list(map(with_fields, draw(dialogs())))


@pytest.mark.parametrize(("format", "suffix"), [("jsonl", ""), *(("spreadsheet", s) for s in catalog.TABLES)])
@settings(max_examples=25)
@given(layered_dialogs())
def test_layers_and_fields(format, suffix, dialogs):
    def held(dialogs):
        return [(dialog.fields, [turn.annotations for turn in dialog.turns]) for dialog in dialogs]

    read = again(format, ExportContents(dialogs, tags=tags_of(LAYERS), suffix=suffix, unchecked=True))
    assert held(read.dialogs) == held(dialogs)
    assert set(read.layers) <= set(LAYERS)


@pytest.mark.parametrize("format", ["tagged", "brackets", "bio"])
def test_formats_without_layers_name_them_as_left_out(format):
    turn = raw_turn("好")._replace(phrases=(Phrase(0, 1, "dj"),), complete=True)
    dialog = Dialog("一", [layers.with_value(turn, LAYERS[0], "agree")], fields=(Field("room", "3"),))
    assert {"labels on turns": 1, "fields of dialogs": 1}.items() <= losses.left_out(format, [dialog]).items()


@pytest.mark.parametrize("suffix", catalog.TABLES)
def test_lexicons(suffix):
    senses = [
        Sense(form, "n", "", "děi", form, "two\nlines", id=n) for n, form in enumerate([*ODD, "a\tb", "pos"])
    ]
    senses += [Sense("行", "v", gloss="to go", id=100), Sense("行", "v", "go", id=101)]
    read = again("lexicon", ExportContents([], senses, suffix=suffix)).senses
    assert read == [sense._replace(id=0, pinyin=sense.reading) for sense in senses]


PIECES = [
    *"[]()/\\<>\"'#:_?-.,;|=*%@&+{}01 \t\n\x15好",
    "\\ ",
    "null",
    "1e999",
    "9" * 5000,
    "\\ud800",
    "[/]",
    "²",
]


def mutated(text, chance):
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randrange(len(text) + 1), chance.randrange(len(text) + 1)
        piece = chance.choice(["", chance.choice(PIECES), text[other : other + chance.randint(1, 30)]])
        text = text[:at] + piece + text[at + chance.choice([0, 0, 1, 5]) :]
    return text


def check_damaged(format, text):
    """Whatever is read is well formed, and can be written in every format."""
    try:
        files.read_text(text, document := Document("x", ImportOptions(format), problems=[]))
    except HualunError:
        return
    tags = tags_of(document.layers)
    written = ExportContents([Dialog("x", turns_in(document))], tags=tags)
    assert turns_in(again("jsonl", written)) == turns_in(document)
    for name in catalog.WRITABLE:
        with suppress(HualunError):
            catalog.writer(name)(ExportContents(document.dialogs, document.senses, tags))


@pytest.mark.parametrize("format", catalog.READABLE)
def test_damaged_files_give_only_clear_errors(format):
    chance = random.Random(0)
    for _ in range(150):
        check_damaged(format, mutated(SAMPLES[format], chance))
