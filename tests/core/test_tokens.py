import random

import pytest

from hualun.core.corpus import Corpus
from hualun.core.lexicon import Lexicon, Sense
from hualun.core.presets import tags
from hualun.core.suggest.shape_senses import senses_by_shape
from hualun.core.suggest.token_cutter import with_token_rules
from hualun.core.tags import TagSets
from hualun.core.tokens import MarkKind, TokenRules, mark_kind, shape
from hualun.core.turns import Place, Status, Token, spell_out

WHOLE = {
    "number": "1,288 3.5 10 50% 1/2 １２ 12,000.50",
    "clock": "19:00 3：30 10:15:30",
    "date": "2024-01-15",
    "phone": "138-0000-0000 13800000000 010-12345678 +86-138-0000-0000",
    "code": "B302 3G COVID-19 Ｂ３０２ v2.0",
    "latin": "ＯＫ Wi-Fi don't café",
    "address": "li@example.org https://example.org/a?b=1",
    "emoji": "👨‍👩‍👧 👍🏽 🇨🇳 1️⃣ ❤️",
}
PUNCTUATION = ["，", "……", "——", "...", "？！", "(0.8)", "（0.8）", "(.)", "[", "]", "⌈", "～", "“"]
SOUNDS = ["<笑>", "<noise>", "<long pause>", "((咳嗽两声))", "（笑）", "[LAUGHTER]"]


def every_character(texts):
    return [list(range(1, len(text) + 1)) for text in texts]


def nowhere(texts):
    return [[len(text)] for text in texts]


def pieces(text, cutter=every_character, listed=(), words=True):
    [ends] = with_token_rules(cutter, TokenRules(listed), words)([text])
    return [text[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def lexicon(*senses):
    meeting = TagSets(tag._replace(id=key) for key, tag in enumerate(tags("meeting"), 1))
    return Lexicon(meeting, [Sense(*sense.split(), id=key) for key, sense in enumerate(senses, 1)])


@pytest.mark.parametrize("name", WHOLE)
def test_shapes_stay_whole(name):
    for form in WHOLE[name].split():
        assert (shape(form), mark_kind(form)) == (name, MarkKind.NONE), form
        assert pieces(f"是{form}吗") == ["是", form, "吗"]


@pytest.mark.parametrize("listed", [(), ("，", "<cough>")])
def test_each_mark_is_one_token(listed):
    assert {mark_kind(form) for form in PUNCTUATION} == {MarkKind.PUNCTUATION}
    assert {mark_kind(form) for form in SOUNDS} == {MarkKind.SOUND}
    for form in PUNCTUATION + SOUNDS:
        for cutter in (every_character, nowhere):
            assert pieces(f"好{form}吧", cutter, listed) == ["好", form, "吧"]


def test_overlapped_words_are_no_mark():
    assert pieces("[稍等]", nowhere) == ["[", "稍等", "]"]


def test_a_model_reads_only_the_marks_that_the_project_tags():
    read = []

    def cutter(texts):
        read.append(texts)
        return nowhere(texts)

    pieces("喂，你好 是<noise>吗", cutter, ["<laugh>"])
    pieces("喂，你好 是<noise>吗", cutter, ["。"])
    assert read == [["喂", "你好", "是<noise>吗"], ["喂，你好", "是", "吗"]]


def test_listed_words_with_spaces_or_signs_stay_whole():
    listed = ["New York", "New York Times", "马克·吐温", "C++", "1.3万"]
    assert pieces("去New York看马克·吐温", listed=listed) == ["去", "New York", "看", "马克·吐温"]
    assert pieces("New York Times和C++", listed=listed) == ["New York Times", "和", "C++"]
    assert pieces("New Yorker", listed=listed) == ["New", " ", "Yorker"]
    assert pieces("21.3万", listed=listed) == ["21.3", "万"]


def test_a_project_keeps_its_own_conventions():
    assert pieces("好……", listed=["…"]) == ["好", "…", "…"]
    assert pieces("哈利·波特", nowhere, ["，", "马克·吐温"]) == ["哈利·波特"]
    assert pieces("我、你", nowhere, ["，"], words=False) == ["我、你"]


def test_pieces_tile_any_text():
    rng = random.Random(0)
    parts = [*PUNCTUATION, *SOUNDS, *" \t我们a1.,-+<>()#", "New York", "\u200d", "👍"]
    for _ in range(500):
        text = "".join(rng.choices(parts, k=rng.randrange(12)))
        found = pieces(text, rng.choice([every_character, nowhere]), rng.choice([(), ("，", "New York")]))
        assert "".join(found) == text
        assert all(piece and (piece.isspace() or piece == piece.strip()) for piece in found), text


def test_a_kind_of_mark_needs_tags_once_the_lexicon_lists_one():
    senses = lexicon("<noise> x fill")
    assert [senses.token_rules.needs_no_tag(form) for form in ("。", "<笑>", "好")] == [True, False, False]
    senses.replace([1], [Sense("，", "x", id=2)])
    assert [senses.token_rules.needs_no_tag(form) for form in ("。", "<笑>")] == [False, True]


def test_bare_marks_are_left_out_and_put_back():
    turn = spell_out([Token("“"), Token("好", "a", "", Status.CONFIRMED), Token("，"), Token("吧")])
    rules, marks = TokenRules(), spell_out([Token("……")])
    assert (rules.unconfirmed(turn), rules.unconfirmed(marks)) == ([3], [])
    forms = rules.skipping_bare([marks, turn], lambda turns: [each.forms for each in turns], "_")
    assert forms == [["_"], ["_", "好", "_", "吧"]]
    corpus = Corpus.of([marks, turn._replace(id=7)], lambda *_: (1, 0)).without_untagged_marks()
    assert corpus.turns() == [["好", "吧"]]
    assert corpus.take(corpus.turns_with(corpus.confirmed)).place(1) == Place(7, 3)


def test_numbers_are_suggested_by_their_shape():
    assert senses_by_shape("10", lexicon()) == [("m", "number")]
    assert senses_by_shape("3:30", lexicon("三 m number")) == [("t", "clock")]
    assert senses_by_shape("10", lexicon("三 q unit")) == [("q", "unit")]
    assert senses_by_shape("3:30", lexicon("19:00 m clock", "5 m number")) == [("m", "clock")]
    assert senses_by_shape("<笑>", lexicon("<noise> x fill")) == [("x", "fill")]
    assert senses_by_shape("明天", lexicon()) == senses_by_shape("10", Lexicon(TagSets())) == []
