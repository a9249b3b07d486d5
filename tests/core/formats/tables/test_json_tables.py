"""Other programs' JSON."""

import json

import pytest

from hualun.core import layers
from hualun.core.errors import HualunError
from hualun.core.turns import Field
from tests.core.formats.samples import shown, times, turns_in

ASK, ANSWER = "周五行吗", "行"


def as_lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def said(speaker="speaker", text="text"):
    return [{speaker: "A", text: ASK}, {speaker: "B", text: ANSWER}]


@pytest.mark.parametrize(
    "value",
    [
        {"text": ASK, "segments": [{"id": 0, "start": 0.5, "end": 2, "text": f" {ASK}", "tokens": [7, 8]}]},
        {"segments": [{"start": 0.5, "end": 2, "text": ASK, "words": [{"word": "周", "start": 0.5}]}]},
        {"text": ASK, "chunks": [{"timestamp": [0.5, 2.0], "text": ASK}]},
        {"transcription": [{"timestamps": {"from": "00:00:00,500", "to": "00:00:02,000"}, "text": ASK}]},
        [{"text": ASK, "sentence_info": [{"text": ASK, "start": 500, "end": 2000}]}],
        {"body": [{"from": 0.5, "to": 2, "content": ASK}]},
        [{"start": 0.5, "duration": 1.5, "text": ASK}],
    ],
    ids=range(7),
)
@pytest.mark.parametrize("indent", [None, 2])
def test_what_speech_recognisers_write(read, value, indent):
    document = read(json.dumps(value, indent=indent), "x.json")
    assert (shown(document), times(document)) == ([f"{{{ASK}}}"], [(500, 2000)])
    assert not document.layers


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(
            [{"name": name, "id": 7, "messages": said("role", "content")} for name in "一二"], indent=1
        ),
        json.dumps({name: {"log": said()} for name in "一二"}),
        json.dumps({name: said() for name in "一二"}),
        json.dumps({"data": [{"dialogue_id": name, "turns": said(text="utterance")} for name in "一二"]}),
        as_lines({"id": name, "conversations": said("from", "value")} for name in "一二"),
        as_lines({"dialog": name, **turn} for name in "一二" for turn in said()),
    ],
    ids=range(6),
)
def test_dialogs_in_json(read, text):
    document = read(text, "x.json")
    assert [(dialog.title, len(dialog.turns)) for dialog in document.dialogs] == [("一", 2), ("二", 2)]
    assert shown(document) == [f"A: {{{ASK}}}", f"B: {{{ANSWER}}}"] * 2


def test_dialogs_as_bare_lists(read):
    document = read(json.dumps([[ASK, ANSWER], [ANSWER]]), "x.json")
    assert [len(dialog.turns) for dialog in document.dialogs] == [2, 1]


def test_a_dialogs_other_keys_are_fields_or_are_named(read):
    document = read(json.dumps({"topic": "订房", "goal": [1], "turns": said()}), "x.json")
    assert document.dialogs[0].fields == (Field("topic", "订房"),)
    assert document.remarks == ["these keys were not read: goal"]


def test_lists_of_words_and_tags(read):
    document = read(as_lines([{"tokens": ["周五", "行"], "pos": ["t", "a"]}] * 2), "x.jsonl")
    assert shown(document) == ["周五/t 行/a"] * 2


@pytest.mark.parametrize(
    "span", [[1, 3, "day"], {"id": 4, "start_offset": 1, "end_offset": 3, "label": "day"}]
)
def test_spans_stay_on_their_characters(read, span):
    (turn,) = turns_in(read(as_lines([{"text": " 周五/t 行/a\n", "entities": [span]}]), "x.jsonl"))
    assert [turn.text[each.start : each.end] for each in layers.spans(turn)] == ["周五"]
    assert turn.text == "周五/t 行/a"


def test_doccanos_file_goes_out_as_it_came_in(project, saved, tmp_path):
    records = [
        {"id": 5, "text": "𠮷说周五", "label": [[2, 4, "day"]], "meta": {"room": 3}, "Comments": []},
        {"id": 6, "text": ANSWER, "label": [], "meta": {}, "Comments": []},
    ]
    project.import_file(saved(as_lines(records), "all.jsonl"))
    assert project.export(tmp_path / "out.jsonl", "doccano") == {}
    written = map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines())
    assert list(written) == [{**record, "dialog": "all"} for record in records]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n "turns": [\n  {"text": "行"}\n  {"text": "好"}\n ]\n}', "line 4: the JSON is broken"),
        ('{"text": "行", "act": "a"}\n{"text": "好"\n', "line 2: this line is not one JSON object"),
        ('{"text": "行", "label": [[0, 9, "x"]]}', "line 1: “label”: A span cannot run"),
        ('{"name": "tool", "version": "1.0"}', "none of name, version is clearly the text"),
        ('{"name": "一个工具", "version": "1.0", "about": "这是用来安排会议的小工具"}', "clearly the text"),
        ('{"text": "\\ud800", "act": "a"}', "is not text"),
    ],
)
def test_bad_json(read, text, message):
    with pytest.raises(HualunError, match=message):
        read(text, "x.json")
