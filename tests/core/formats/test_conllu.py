import re

import conllu as library
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hualun.core.editing import turn_edits
from hualun.core.errors import InputError
from hualun.core.formats.corpora import conllu
from hualun.core.formats.document import Document, ExportContents
from hualun.core.turns import Place, Status
from tests.core.formats.samples import CONLLU, DIALOG, shown


def written(dialog, turns):
    return conllu.write(ExportContents([dialog._replace(turns=turns)])).decode()


def check_valid(text):
    sentences = library.parse(text)
    assert len({sentence.metadata["sent_id"] for sentence in sentences}) == len(sentences)
    for sentence in sentences:
        words = [row for row in sentence if isinstance(row["id"], int)]
        assert [row["id"] for row in words] == list(range(1, len(words) + 1))
        assert "".join(row["form"] for row in words) == sentence.metadata["text"]
        if any(row["head"] is not None for row in words):
            assert [row["deprel"] for row in words if row["head"] == 0] == ["root"]
            for row in words:
                for _ in words:
                    row = words[row["head"] - 1] if row["head"] else row
                assert row["head"] == 0
        ids = {0, *(row["id"] for row in sentence)}
        assert all(head in ids and head != row["id"] for row in sentence for _, head in row["deps"] or ())


def test_the_pos_column_can_be_chosen(read):
    assert shown(read(CONLLU))[0] == "A: 咱/PN 俩/CD 明天/NT/date 去/VV ，/PU 他/PN 不/AD 。/PU"
    assert shown(read(CONLLU, pos_column="upos"))[1] == "好/ADJ 的/PART"


@pytest.mark.parametrize("column", ["xpos", "upos"])
@pytest.mark.parametrize(
    "text",
    [CONLLU, re.sub("#.*\n", "", CONLLU), CONLLU + "# newdoc\n" + CONLLU[-105:].split("好的\n")[1]],
    ids=range(3),
)
def test_out_again_byte_for_byte(project, saved, tmp_path, text, column):
    project.import_file(saved(text, "in.conllu"), pos_column=column)
    assert project.export(tmp_path / "out.conllu") == {}
    assert (tmp_path / "out.conllu").read_bytes() == text.encode()


def test_a_treebank_comes_out_byte_for_byte(project, corpora, tmp_path):
    project.import_file(source := corpora / "formats/conllu/zh_hk-ud-test.conllu")
    project.export(tmp_path / "out.conllu")
    assert (tmp_path / "out.conllu").read_bytes() == source.read_bytes()


def test_a_retag_changes_only_its_cells(project, saved, tmp_path):
    project.import_file(saved(CONLLU, "in.conllu"))

    def retag(turn):
        return turn._replace(
            words=(*turn.words[:2], turn.words[2]._replace(pos="t", sem="day"), *turn.words[3:])
        )

    project.turns.change("Retag", Place(project.turns.ids()[0]), retag)
    project.export(tmp_path / "out.conllu")
    expected = CONLLU.replace("\tNT\t", "\tt\t").replace("Sem=date", "Sem=day")
    assert (tmp_path / "out.conllu").read_text("utf-8") == expected


def test_a_split_word_renumbers_ids_and_heads(read):
    (dialog,) = read(CONLLU).dialogs
    rows = [
        line.split("\t")
        for line in written(dialog, [turn_edits.split_word(dialog.turns[0], 2, 1)]).split("\n")
    ]
    assert [" ".join([*row[:2], *row[6:9]]) for row in rows if len(row) > 1] == [
        "1-2 咱俩 _ _ _",
        "1 咱 5 nsubj 5:nsubj",
        "2 俩 1 nummod 1:nummod",
        "2.1 都 _ _ 5:advmod",
        "3 明 5 obl 5:obl",
        "4 天 3 dep 3:dep",
        "5 去 0 root 0:root",
        "6 ， 5 punct 5:punct",
        "7 他 8 nsubj 8:nsubj",
        "8 不 5 conj 5:conj",
        "9 。 5 punct 5:punct",
    ]


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 9), st.integers(0, 9)), max_size=6))
def test_the_file_stays_valid_through_any_edits(edits):
    conllu.read(CONLLU, document := Document())
    turns = list(document.dialogs[0].turns)
    for kind, which, where in edits:
        turn = turns[at := which % len(turns)]
        index = where % len(turn.words)
        if kind == 0 and len(turn.form(index)) > 1:
            turns[at] = turn_edits.split_word(turn, index, 1)
        elif kind == 1 and index:
            turns[at] = turn_edits.merge_words(turn, index - 1, index + 1)
        elif kind == 2 and index:
            turns[at : at + 1] = turn_edits.split_turn(turn, index)
        elif kind == 3 and at:
            turns[at - 1 : at + 1] = [turn_edits.merge_turns(turns[at - 1], turn)]
        elif kind == 4:
            text = turn.text[:where] + "嗯" * (which % 2) + turn.text[where + 1 :]
            turns[at] = turn_edits.edit_text(turn, text or "嗯", lambda texts: [[len(t)] for t in texts])
    check_valid(text := written(document.dialogs[0], turns))
    conllu.read(text, again := Document())
    assert [turn.text for turn in again.dialogs[0].turns] == [turn.text for turn in turns]


def test_other_dialogs_become_valid_conllu(read):
    check_valid(conllu.write(ExportContents(read(DIALOG).dialogs)).decode())


def test_words_need_not_be_spelled_as_their_token(read):
    rest = "\t_" * 8
    text = f"# text = au lit\n1-2\tau{rest}\n1\tà{rest}\n2\tle{rest}\n3\tlit{rest}\n\n"
    document = read(text, "x.conllu")
    assert shown(document) == ["à le lit"]
    assert document.dialogs[0].turns[0].words[0].status == Status.SEGMENTED
    assert conllu.write(ExportContents(document.dialogs)).decode() == text


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("\tVV\t_", "\tVV", "line 11: .* 10 columns"), ("6\t他", "9\t他", "line 13: .* the id 6")],
)
def test_bad_rows(read, old, new, message):
    with pytest.raises(InputError, match=message):
        read(CONLLU.replace(old, new))
