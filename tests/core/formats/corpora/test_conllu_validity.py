"""A valid treebank stays valid, by UD's own validator."""

import io
import random
from functools import cache

import pytest
from udtools.validator import Validator

from hualun.core.editing import turn_edits
from hualun.core.formats.corpora import conllu, conllu_writing
from hualun.core.formats.corpora.conllu_trees import UNIVERSAL_TAGS
from hualun.core.formats.document import Document, ExportContents, ImportOptions, raw_turn
from hualun.core.turns import Status
from tests.core.formats.samples import CONLLU

TREEBANK = """\
# newpar
# sent_id = 1
# parallel_id = demo/1/part1
# text = 我们可以在这个房间开会，对吧？
# text_en = We can meet in this room, right?
1 我们 我们 PRON _ _ 7 nsubj _ SpaceAfter=No
2 可以 可以 AUX _ _ 7 aux _ SpaceAfter=No
3 在 在 ADP _ _ 6 case _ SpaceAfter=No
4 这 这 DET _ _ 6 det _ SpaceAfter=No
5 个 个 NOUN _ NounType=Clf 4 clf _ SpaceAfter=No
6 房间 房间 NOUN _ _ 7 obl _ SpaceAfter=No
7 开会 开会 VERB _ _ 0 root _ SpaceAfter=No
8 ， ， PUNCT _ _ 9 punct _ SpaceAfter=No
9 对 对 ADJ _ _ 7 parataxis _ SpaceAfter=No
10 吧 吧 PART _ _ 9 discourse _ SpaceAfter=No
11 ？ ？ PUNCT _ _ 7 punct _ _

# newpar
# sent_id = 2
# parallel_id = demo/1/part2
# text = 他已经约了小王和老李。
# text_en = He has asked Wang and Li.
1 他 他 PRON _ _ 3 nsubj _ SpaceAfter=No
2 已经 已经 ADV _ _ 3 advmod _ SpaceAfter=No
3 约 约 VERB _ _ 0 root _ SpaceAfter=No
4 了 了 AUX _ _ 3 aux _ SpaceAfter=No
5 小王 小王 PROPN _ _ 3 obj _ SpaceAfter=No
6 和 和 CCONJ _ _ 7 cc _ SpaceAfter=No
7 老李 老李 PROPN _ _ 5 conj _ SpaceAfter=No
8 。 。 PUNCT _ _ 3 punct _ SpaceAfter=No

"""
TREEBANK = "\n".join(line if line[:1] == "#" else line.replace(" ", "\t") for line in TREEBANK.split("\n"))


@cache
def validator():
    return Validator(lang="zh", level=5, output=None)


def errors_in(text):
    state = validator().validate_end(validator().validate_file_handle(io.StringIO(text)))
    return [str(each) for each in state.error_tracker if each.is_error()]


def dialogs_of(text, **options):
    conllu.read(text, document := Document("sample", ImportOptions(**options)))
    return document.dialogs


def written(*dialogs):
    return conllu_writing.write(ExportContents(dialogs)).decode()


def edit(turns, chance):
    turn = turns[at := chance.randrange(len(turns))]
    index, kind = chance.randrange(len(turn.words)), chance.randrange(9)
    if kind == 0 and len(turn.form(index)) > 1:
        turns[at] = turn_edits.split_word(turn, index, 1)
    elif kind == 1 and index:
        turns[at] = turn_edits.merge_words(turn, index - 1, index + 1)
    elif kind == 2 and index:
        turns[at : at + 1] = turn_edits.split_turn(turn, index)
    elif kind == 3 and at:
        turns[at - 1 : at + 1] = [turn_edits.merge_turns(turns[at - 1], turn)]
    elif kind == 4:
        start = turn.words[index].start
        text = turn.text[:start] + chance.choice(["", "嗯", "，"]) + turn.text[start + chance.randrange(3) :]
        turns[at] = turn_edits.edit_text(turn, text or "嗯", lambda texts: [[len(t)] for t in texts])
    elif kind == 5:
        turns.insert(at, raw_turn("等一下"))
    elif kind == 6 and len(turns) > 1:
        del turns[at]
    else:
        word = turn.words[index]._replace(
            pos=chance.choice([*sorted(UNIVERSAL_TAGS), "t"]), status=Status.CONFIRMED
        )
        turns[at] = turn._replace(words=(*turn.words[:index], word, *turn.words[index + 1 :]))


def test_the_validator_finds_what_is_wrong():
    assert errors_in(TREEBANK) == errors_in(CONLLU) == []
    assert errors_in(TREEBANK.replace("\tADV\t", "\tVERB\t"))


@pytest.mark.parametrize("column", ["upos", "xpos"])
@pytest.mark.parametrize("text", [TREEBANK, CONLLU], ids=["basic", "enhanced"])
def test_any_edits_leave_it_valid(text, column):
    def tagged(turns):
        return [
            (t.text, [(form, w.pos) for form, w in zip(t.forms, t.words, strict=True) if w.pos])
            for t in turns
        ]

    (dialog,), chance = dialogs_of(text, pos_column=column), random.Random(0)
    for _ in range(60):
        turns = list(dialog.turns)
        for _ in range(chance.randint(1, 8)):
            edit(turns, chance)
        assert errors_in(out := written(dialog._replace(turns=turns))) == [], out
        assert tagged(dialogs_of(out, pos_column=column)[0].turns) == tagged(turns)


def test_merged_sentences_have_one_id_and_both_translations():
    (dialog,) = dialogs_of(TREEBANK)
    out = written(dialog._replace(turns=[turn_edits.merge_turns(*dialog.turns)]))
    assert [line for line in out.split("\n") if line.startswith("#")] == [
        "# newpar",
        "# sent_id = 1",
        "# parallel_id = demo/1/part1",
        "# text = 我们可以在这个房间开会，对吧？他已经约了小王和老李。",
        "# text_en = We can meet in this room, right? He has asked Wang and Li.",
    ]


def test_files_that_are_exported_together_are_valid():
    out = written(*dialogs_of(TREEBANK), *dialogs_of(TREEBANK), *dialogs_of(CONLLU))
    assert errors_in(out) == []
    assert [turn.number for d in dialogs_of(out) for turn in d.turns] == ["1", "2", "1-2", "2-2", "s1", "s2"]


def test_a_file_that_was_invalid_comes_out_as_it_was():
    for text in (TREEBANK * 2, CONLLU[CONLLU.index("#sent_id=s2") :]):
        assert written(*dialogs_of(text)) == text
