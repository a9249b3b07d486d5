"""What the tiers of ELAN and Praat become, and how they go out again."""

from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from praatio import textgrid as praat

from hualun.core import layers
from hualun.core.formats.document import Document, ExportContents
from hualun.core.formats.tiers import textgrid, textgrid_writing
from hualun.core.formats.tiers.tier_source import time_origin
from hualun.core.turns import Place
from hualun.db import Project
from tests.core.formats import samples
from tests.core.formats.samples import DIALOG, shown, times, turns_in
from tests.core.formats.test_round_trips import dialogs, words_of
from tests.core.formats.tier_samples import eaf, tier

SPEECH = tier("Lin", [(0, 2000, "我们周五见。"), (4000, 5000, "再见")], who="Lin")
REPLY = tier("Ge", [(2500, 3500, "好啊")], who="Ge")
WORDS = [(0, "我们"), (0, "周五"), (0, "见")]
TAGS = [(0, "r"), (1, "t"), (2, "v")]
CODED = eaf(
    SPEECH,
    REPLY,
    tier("Lin-words", WORDS, "parts", "Lin"),
    tier("Lin-word class", TAGS, "same", "Lin-words"),
    tier("Lin-gloss", [(0, "we"), (2, "see you")], "same", "Lin-words"),
    tier("Lin-en", [(0, "See you on Friday"), (1, "Bye")], "same", "Lin"),
    tier("Ge-en", [(0, "All right")], "same", "Ge"),
    tier("Lin (Move)", [(0, "make offer")], "coded", "Lin"),
    tier("Lin-hands", [(2600, 2900, "wave"), (5500, 6000, "point")], who="Lin"),
    tier("topic", [(0, 5000, "the date")]),
    media='<MEDIA_DESCRIPTOR MEDIA_URL="talk.wav" MIME_TYPE="audio/x-wav" TIME_ORIGIN="1500"/>',
)


def values(document):
    return [
        (a.layer, a.label or a.text)
        for turn in turns_in(document)
        for a in turn.annotations
        if a.label or a.text
    ]


def tier_values(text):
    tiers = ElementTree.fromstring(text).iter("TIER")
    return {each.get("TIER_ID"): [value.text for value in each.iter("ANNOTATION_VALUE")] for each in tiers}


def test_dependent_tiers_become_layers_and_the_rest_is_named(read):
    document = read(CODED)
    assert shown(document) == ["Lin: 我们/r 周五/t 见/v 。", "Ge: {好啊}", "Lin: {再见}"]
    assert {each.name: each.kind for each in document.layers} == {
        "gloss": "word",
        "en": "text",
        "Move": "label",
    }
    assert layers.word_texts(turns_in(document)[0], "gloss") == ["we", "", "see you", ""]
    assert [layers.value(turn, "en") for turn in turns_in(document)] == [
        "See you on Friday",
        "All right",
        "Bye",
    ]
    assert document.remarks[0].endswith("Lin-hands (2), topic (1)")
    assert "en" not in [each.name for each in read(CODED, layer_kinds={"en": "skip"}).layers]


def test_every_tier_goes_out_under_its_own_name(project, saved, tmp_path, read):
    project.import_file(saved(CODED, "talk.eaf"))
    out = tmp_path / "out.eaf"
    assert project.export(out) == {}
    expected = tier_values(CODED) | {"dialog": ["talk"]}
    expected["Lin-words"].append("。")
    assert tier_values(out.read_text("utf-8")) == expected
    assert project.export(tmp_path / "out.conllu")["values of imported tiers that are in no layer"] == 3
    again = read(out.read_bytes())
    assert (values(again), again.remarks) == (values(read(CODED)), read(CODED).remarks)
    assert time_origin(again.dialogs[0]) == 1500


def test_other_programs_files_lose_no_value(project, corpora, tmp_path):
    project.import_file(source := corpora / "formats/eaf/test.eaf")
    project.export(out := tmp_path / "out.eaf")
    expected = {
        name: [text.strip() for text in own] for name, own in tier_values(source.read_bytes()).items()
    }
    assert tier_values(out.read_bytes()) == expected | {"dialog": ["test"]}


FLEX = [
    tier("interlinear-text-title-en", [(0, 9000, "A call")]),
    tier("B_paragraph", [(0, 9000, "")], "stretches", "interlinear-text-title-en"),
    tier("B_phrase-txt-cmn", [(0, 2000, "我们周五见")], "inside", "B_paragraph", "B"),
    tier("B_phrase-segnum-en", [(0, "7")], "same", "B_phrase-txt-cmn"),
    tier("B_word-txt-cmn", WORDS, "parts", "B_phrase-txt-cmn"),
    tier("B_word-pos-en", TAGS, "same", "B_word-txt-cmn"),
    tier("B_morph-txt-cmn", [(0, "我"), (0, "-们"), (1, "周五"), (2, "见")], "parts", "B_word-txt-cmn"),
    tier("B_morph-gls-en", [(0, "1"), (1, "PL"), (2, "Friday"), (3, "see")], "same", "B_morph-txt-cmn"),
]
TOOLBOX = [
    tier("ref@B", [(0, 2000, "7")]),
    tier("tx@B", WORDS, "parts", "ref@B"),
    tier("mb@B", [(0, "我"), (0, "-们"), (1, "周五"), (2, "见")], "parts", "tx@B"),
    tier("ge@B", [(0, "1"), (1, "-PL"), (2, "Friday"), (3, "see")], "same", "mb@B"),
    tier("ps@B", [(0, "r"), (1, "-sfx"), (2, "t"), (3, "v")], "same", "mb@B"),
]


@pytest.mark.parametrize(
    ("tiers", "glosses"), [(FLEX, "morph_gls_en"), (TOOLBOX, "ge")], ids=["FLEx", "Toolbox"]
)
def test_interlinear_layouts(read, tiers, glosses):
    document = read(eaf(*tiers))
    assert (shown(document), times(document)) == (["B: 我们/r 周五/t 见/v"], [(0, 2000)])
    (turn,) = turns_in(document)
    assert (turn.number, layers.word_texts(turn, glosses)) == ("7", ["1-PL", "Friday", "see"])


def test_words_between_unaligned_slots_have_no_times(read):
    words = [
        (0, "x", "我们"),
        ("x", "y", "周五"),
        ("y", 2000, "见"),
        (4000, 4400.5, "再"),
        (4400.5, 5000, "见"),
    ]
    document = read(eaf(SPEECH, tier("parts", words, "stretches", "Lin")))
    assert shown(document) == ["Lin: 我们 周五 见 。", "Lin: 再 见"]
    assert [w.end_ms for turn in turns_in(document) for w in turn.words] == [None] * 4 + [4400, 5000]


def test_independent_tiers_are_matched_by_time(read):
    document = read(
        samples.textgrid(
            说话人=[(0, 2, "甲"), (2, 4, "乙")],
            内容层=[(0, 2, "OK，周五见"), (2, 4, "好的")],
            words=[(0, 0.5, "ok"), (0.5, 1, "sp"), (1, 1.6, "周五"), (1.6, 2, "见"), (2, 4, "好的")],
            stress=[(1, 1.6, "strong")],
            focus=[(1, 2, "new")],
            move=[(0.1, 1.9, "offer"), (2, 3.9, "accept")],
        )
    )
    assert shown(document) == ["甲: OK ， 周五 见", "乙: 好的"]
    assert values(document) == [("focus", "new"), ("move", "offer"), ("stress", "strong"), ("move", "accept")]
    assert [(span.start, span.end) for span in layers.spans(turns_in(document)[0])] == [(3, 6)]
    assert document.remarks == ["these tiers now have the times of their turns: move"]


def test_pinyin_under_characters_is_no_speaker(read):
    def spaced(texts):
        return [(n / 5, (n + 1) / 5, text) for n, text in enumerate(texts)]

    document = read(samples.textgrid(t1=spaced("周五见吧"), t2=spaced(["zhou1", "wu3", "jian4", "ba"])))
    assert shown(document) == ["t1: {周五见吧}"]


def test_chronological_textgrids_and_points(read):
    grid = '"Praat chronological TextGrid text file"\n0 3 ! Time\n2\n'
    grid += '"IntervalTier" "甲" 0 3\n"TextTier" "tones" 0 3\n'
    document = read(grid + '! 甲:\n1 0 2\n "说""好"""\n2 0.5 "H*"\n1 2 3 ""\n')
    assert shown(document) == ['甲: {说"好"}']
    assert 'mark = "H*"' in textgrid_writing.write(ExportContents(document.dialogs)).decode()


def test_praat_gets_the_times_of_the_sound(read, saved):
    path = saved(textgrid_writing.write(ExportContents(read(CODED).dialogs)), "out.TextGrid")
    grid = praat.openTextgrid(path, includeEmptyIntervals=False, reportingMode="error")
    assert list(map(tuple, grid.getTier("pos@Lin").entries)) == [(1.5, 3.5, "r t v _")]
    assert list(map(tuple, grid.getTier("utterance@Ge").entries)) == [(4, 5, "好啊")]


@settings(max_examples=40)
@given(dialogs())
def test_a_textgrid_reads_back(dialogs):
    def held(dialogs):
        turns = [(d.title, t) for d in dialogs for t in d.turns]
        return [
            (title, words_of(t), t.text, t.speaker, t.note, t.number, t.start_ms, t.end_ms)
            for title, t in turns
        ]

    textgrid.read(textgrid_writing.write(ExportContents(dialogs)).decode(), document := Document())
    assert held(document.dialogs) == held(dialogs)


@pytest.mark.parametrize("suffix", [".eaf", ".TextGrid"])
def test_times_of_words_go_out_and_come_back(project, saved, tmp_path, read, suffix):
    grid = samples.textgrid(text=[(0, 2, "周五见。")], words=[(0.2, 1, "周五"), (1, 2, "见")])
    project.import_file(saved(grid, "in.TextGrid"))
    project.export(out := tmp_path / f"out{suffix}")
    assert turns_in(read(out.read_bytes())) == turns_in(read(grid))


@pytest.mark.parametrize("suffix", [".eaf", ".TextGrid", ".conllu"])
def test_every_kind_of_layer_goes_out_and_comes_back(project, saved, tmp_path, suffix):
    def held(project):
        found = project.dialogs.many()
        turns = [[a._replace(stamp=None) for a in turn.annotations] for d in found for turn in d.turns]
        return turns, [d.fields for d in found], {each.name: each.kind for each in project.layers.all()}

    project.import_file(saved(DIALOG))
    first, second = project.turns.ids()[:2]
    kinds = {
        "act": "label",
        "words": "text",
        "time": "span",
        "gloss": "word",
        "day": "dialog",
        "age": "speaker",
    }
    for name, kind in kinds.items():
        project.layers.add(name, kind)
    project.layers.set(first, "act", "ask")
    project.layers.set(second, "words", "There is | one")
    project.layers.add_span(first, "time", 0, 2, "date", "next Friday")
    project.layers.set_spans(second, "time", [])
    project.layers.set_word(Place(first, 1), "gloss", "there | is")
    dialog = project.dialogs.many()[0].id
    project.layers.set_field(dialog, "day", "2 March")
    project.layers.set_field(dialog, "age", "34", "B")
    project.export(out := tmp_path / f"out{suffix}")
    with Project.create(tmp_path / "other.hualun", annotator="ge") as other:
        other.import_file(out)
        assert held(other) == held(project)


@pytest.mark.parametrize("suffix", [".eaf", ".TextGrid", ".conllu"])
def test_unchecked_values_go_out_only_when_asked_for_and_stay_unchecked(
    project, saved, tmp_path, read, suffix
):
    project.import_file(saved(CODED, "talk.eaf"), unchecked=True)
    project.export(out := tmp_path / f"out{suffix}")
    assert values(read(out.read_bytes())) == []
    project.export(out, suggestions=True)
    annotations = [each for turn in turns_in(read(out.read_bytes())) for each in turn.annotations]
    assert [each.confirmed for each in annotations] == [False] * 6


def test_codes_drawn_roughly_round_turns_are_no_speaker(read):
    speech = {"说话人1": [(0, 2, "周五有空吗")], "说话人2": [(2, 4, "周五不行")]}
    document = read(samples.textgrid(目的=[(0.1, 2, "询问"), (2.1, 3.9, "拒绝")], **speech))
    assert values(document) == [("目的", "询问"), ("目的", "拒绝")]


def test_tags_may_be_listed_for_a_text_with_spaces(read):
    tiers = tier("A", [(0, 900, "周五 见")]), tier("A-pos", [(0, "t v")], "same", "A")
    assert shown(read(eaf(*tiers), style="segmented")) == ["A: 周五/t 见/v"]


def test_an_aligners_characters_do_not_come_back_as_words(read):
    grid = samples.textgrid(words=[(0, 0.3, "周"), (0.3, 0.6, "五")])
    out = textgrid_writing.write(ExportContents([*read(grid).dialogs, *read(DIALOG).dialogs]))
    assert shown(read(out))[0] == "{周五}"
