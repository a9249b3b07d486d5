import re

import conllu as library
import pytest

from hualun.core.editing import turn_edits
from hualun.core.errors import InputError
from hualun.core.formats.corpora import conllu_writing
from hualun.core.formats.document import ExportContents
from hualun.core.turns import Place, Status
from tests.core.formats.samples import CONLLU, DIALOG, shown


def written(dialog, turns):
    return conllu_writing.write(ExportContents([dialog._replace(turns=turns)])).decode()


def check_valid(text):
    sentences = library.parse(text)
    assert len({sentence.metadata["sent_id"] for sentence in sentences}) == len(sentences)
    for sentence in sentences:
        words = [row for row in sentence if isinstance(row["id"], int)]
        assert [row["id"] for row in words] == list(range(1, len(words) + 1))
        assert "".join(row["form"] for row in words) == sentence.metadata["text"]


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


def test_other_dialogs_become_valid_conllu(read):
    check_valid(conllu_writing.write(ExportContents(read(DIALOG).dialogs)).decode())


def test_words_need_not_be_spelled_as_their_token(read):
    rest = "\t_" * 8
    text = f"# text = au lit\n1-2\tau{rest}\n1\tà{rest}\n2\tle{rest}\n3\tlit{rest}\n\n"
    document = read(text, "x.conllu")
    assert shown(document) == ["à le lit"]
    assert document.dialogs[0].turns[0].words[0].status == Status.SEGMENTED
    assert conllu_writing.write(ExportContents(document.dialogs)).decode() == text


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("\tVV\t_", "\tVV", "line 11: .* 10 columns"), ("6\t他", "9\t他", "line 13: .* the id 6")],
)
def test_bad_rows(read, old, new, message):
    with pytest.raises(InputError, match=message):
        read(CONLLU.replace(old, new))


GLOSSED = CONLLU.replace("# text = 好的", "# text = 好的\n# text_en = All right").replace(
    "0:root\t", "0:root\tGloss=ok|"
)


def test_a_treebanks_comments_are_layers_only_when_asked_for(project, saved, tmp_path, read):
    assert (document := read(GLOSSED)).layers == []
    assert document.layer_columns["text_en"] == document.layer_columns["Gloss"] == "skip"
    project.import_file(saved(GLOSSED, "in.conllu"), layer_kinds={"text_en": "text", "Gloss": "word"})
    project.export(out := tmp_path / "out.conllu")
    assert out.read_text("utf-8") == GLOSSED
    project.layers.set(project.turns.ids()[1], "text_en", "Fine")
    project.layers.delete("Gloss")
    project.export(out)
    assert out.read_text("utf-8") == GLOSSED.replace("All right", "Fine").replace("Gloss=ok|", "")


def test_a_comment_goes_into_the_projects_layer_only_if_that_can_hold_it(project, saved, tmp_path):
    project.layers.add("act", "label")
    project.layers.add("time", "span")
    text = CONLLU.replace("# text = 好的", "# act = say yes\n# time = 9:30\n# text = 好的")
    project.import_file(saved(text, "in.conllu"))
    assert [each.name for each in project.layers.all()] == ["act", "time"]
    assert project.layers.values("act") == {"say_yes": 1}
    project.export(out := tmp_path / "out.conllu")
    assert out.read_text("utf-8") == text
