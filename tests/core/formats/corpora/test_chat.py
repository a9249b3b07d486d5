import pytest

from hualun.core import layers
from hualun.core.tokens import mark_kind
from tests.core.formats.samples import CHAT, shown, turns_in


def transcript(*lines):
    return "\n".join(["@UTF8", "@Begin", *(line.replace(": ", ":\t", 1) for line in lines), "@End", ""])


def test_chat_keeps_fillers_and_repeats(read):
    document = read(CHAT)
    assert shown(document) == [
        "MOT: 嗯 我 想 我们/pro 去 去/v:dir 公园/n <laughs> ./punct",
        "CHI: ((0))",
        "CHI: xxx 好/adj ,/cm ok/co …/punct",
    ]
    first = turns_in(document)[0]
    assert (first.start_ms, first.end_ms, first.note) == (100, 2500, "很高兴")
    assert (first.words[3].start_ms, first.words[6].end_ms) == (800, 2500)


def test_chat_guesses_no_tags_from_a_mor_tier_that_does_not_match(read):
    document = read(CHAT.replace("v:dir|qu4 ", ""))
    assert not any(word.pos for word in turns_in(document)[0].words)
    assert document.remarks[0].endswith("untagged: 5")


@pytest.mark.parametrize(
    ("main", "words"),
    [
        ("她 问 “几 点” ?", "她 问 几 点 ?"),
        ("↫明-明↫明天 ∬开会∬ ≠吧 °好° ☺呀☺ ↗", "明天 开会 吧 好 呀"),
        ("‹三 点› 〔见〕.", "三 点 见 ."),
        ("⌈3 周五 ⌉3 ⌊2不 行⌋2 ⌈好⌉ 2 .", "周五 不 行 好 2 ."),
        ("zhou1 \x02\x01wu3\x02\x02 hao3:: 3:30 .", "zhou1 wu3 hao3 3:30 ."),
        ("+< 你 来 +//?", "你 来 ?"),
        ('+" 我 想+/.', "我 想 ."),
        ("妈妈 ‡ 电+脑$n 汪汪@o (be)cause 0的 好 „ 吧 !", "妈妈 , 电脑 汪汪 because 好 , 吧 !"),
        ("[- yue] 去 [x 3] (1.5) O.T. &{l=laughs 好(.) &}l=laughs ok. [+ bch]", "去 去 去 O.T. 好 ok ."),
        (
            "&~咿 &+周 &-呃 &=clears:throat &{n=bang} 好 [= 同意] [*] .",
            "咿 周 呃 <clears_throat> <bang> 好 .",
        ),
    ],
    ids=range(10),
)
def test_no_sign_is_left_in_a_word(read, main, words):
    (turn,) = turns_in(read(transcript(f"*CHI: {main}"), style="segmented"))
    assert turn.forms == words.split()


def test_mor_is_matched_past_quotations_retraces_and_replacements(read):
    main = "*CHI: ‹他 说› [/] 他 说 “甭 [: 不 用] 来”."
    for mor in ("r|他 v|说 d|不 v|用 v|来 .", "r|他 v|说 bq|bq d|不 v|用 v|来 eq|eq ."):
        assert shown(read(transcript(main, f"%mor: {mor}"))) == ["CHI: 他 说 他/r 说/v 甭/d 来/v ./punct"]


def test_an_interposed_word_is_its_own_speakers(read):
    document = read(transcript("*MOT: 周五 &*CHI:对 开会 .", "%mor: t|周五 v|开会 ."))
    assert shown(document) == ["MOT: 周五/t 开会/v ./punct", "CHI: 对"]


@pytest.mark.parametrize(
    ("wor", "starts"),
    [
        ("去 •5_6• .", [None, None, 5]),
        ("去 •3_4• 去 •5_6•", [None, 3, 5]),
        ("去 •1_2• 去 去 •5_6•", [1, None, 5]),
    ],
)
def test_times_go_to_the_words_that_wor_repeats(read, wor, starts):
    (turn,) = turns_in(read(transcript("*CHI: &+去 去 [/] 去 .", f"%wor: {wor}")))
    assert [word.start_ms for word in turn.words[:3]] == starts


def test_dependent_tiers_and_headers_become_layers(read):
    document = read(
        transcript(
            "@ID: zho|home|CHI|3;02.|female|||Target_Child|||",
            "@Date: 02-MAR-2024",
            "@Bg: lunch",
            "*CHI: 0 .",
            "%act: points at the bowl",
            "%com: quiet",
            "%com: tired",
            "@Eg: lunch",
            "*MOT: 吃 吧 .",
            "%eng: go on, eat",
            "%spa: $DIR",
        )
    )
    (dialog,) = document.dialogs
    action, speech = dialog.turns
    assert mark_kind(action.text)
    assert action.note == "quiet; tired"
    assert [(a.layer, a.label or a.text) for a in action.annotations + speech.annotations] == [
        ("action", "points at the bowl"),
        ("gem", "lunch"),
        ("eng", "go on, eat"),
        ("spa", "$DIR"),
    ]
    assert [layers.field(dialog, name, "CHI") for name in ("age", "sex")] == ["3;02.", "female"]
    assert layers.field(dialog, "date") == "02-MAR-2024"
