import pytest

from hualun.core.errors import HualunError
from hualun.core.formats.dictionaries import cedict, jieba

CEDICT = """\
# CC-CEDICT
行 行 [hang2] /row/line/CL:個|个[ge4]/
行 行 [xing2] /to walk/all right/
女兒 女儿 [nu:3 er2] /daughter/
東西 东西 [dong1 xi5] /thing/
"""


def keys(document):
    return ["/".join(sense.key) for sense in document.senses]


def described(project):
    return {sense.key[:2]: (sense.pinyin, sense.gloss) for sense in project.lexicon.by_id.values()}


@pytest.mark.parametrize(
    ("table", "senses"),
    [
        ("lemma\tsemantic_tags\tpos\n会\tS1.1.3+ X9.1/A7\tnoun\n", ["会/noun/S1.1.3+", "会/noun/X9.1/A7"]),
        ("lemma\tsemantic_tags\n会\t['S1', 'A7']\n", ["会//S1", "会//A7"]),
        ("词,词性\n会,名、动\n", ["会/名/", "会/动/"]),
        ("word,pos,sem\n会,n,meeting; club\n", ["会/n/meeting", "会/n/club"]),
    ],
)
def test_a_cell_may_list_several_tags(read, table, senses):
    assert keys(read(table, "x.tsv")) == senses


def test_several_pos_with_several_classes_are_unclear(read):
    with pytest.raises(HualunError, match="line 2: 会 has several POS and several classes"):
        read("word,pos,sem\n会,n v,S1 A7\n", "x.csv")


def test_cilins_codes_give_the_parents(project, saved):
    project.import_file(saved("Bn 建筑物\nBn03A01= 房间 屋子\nBn03B02@ 客厅\n", encoding="gbk"))
    assert {sense.key for sense in project.lexicon.by_id.values()} == {
        ("房间", "", "Bn03A01"),
        ("屋子", "", "Bn03A01"),
        ("客厅", "", "Bn03B02"),
    }
    parents = {tag.name: tag.parent for tag in project.tags.of("sem")}
    assert [parents[code] for code in ("Bn03B02", "Bn03B", "Bn03", "Bn", "B")] == [
        "Bn03B",
        "Bn03",
        "Bn",
        "B",
        "",
    ]
    assert project.tags.find("sem", "Bn").chinese == "建筑物"


@pytest.mark.parametrize("text", ["单人间 3 n\n退房 v\n大床房\n", "单人间 n\n退房 v\n大床房\n"])
def test_jiebas_user_dictionary(read, text):
    assert keys(read(text)) == ["单人间/n/", "退房/v/", "大床房/x/"]


@pytest.mark.parametrize(
    "text",
    [
        "我 r\n明天 t\n去 v\n",
        "周五 t\n可以 v\n\n那么 c\n再见 v\n",
        "周五见\n好的\n",
        "我 住 302\n房间 是 5\n",
    ],
)
def test_speech_is_no_user_dictionary(text):
    assert not jieba.recognises(text)


def test_a_word_without_a_pos_adds_nothing_to_its_entry(project, saved):
    project.import_file(saved("退房/v 吧/y"))
    project.import_file(saved("单人间 3 n\n退房 2\n", "user.txt"))
    assert [sense.pos for sense in project.lexicon.listed("退房")] == ["v"]


def test_cedict_describes_each_sense_by_its_reading(project, saved):
    project.import_file(saved("word,pos,gloss\n行,n,\n行,v,\n女兒,n,girl\n", "words.csv"))
    report = project.import_file(saved(CEDICT, "cedict.u8")).report
    assert described(project) == {
        ("行", "n"): ("háng", "row; line"),
        ("行", "v"): ("xíng", "to walk; all right"),
        ("女兒", "n"): ("nǚ'ér", "girl"),
        ("东西", "x"): ("dōngxi", "thing"),
    }
    assert "senses described anew: 3" in report


def test_a_whole_dictionary_adds_its_words_only_if_asked(project, saved, monkeypatch):
    monkeypatch.setattr(cedict, "_MOST_NEW_WORDS", 1)
    with pytest.raises(HualunError, match="only describes"):
        project.import_file(path := saved(CEDICT, "cedict.u8"))
    project.import_file(saved("word,pos\n东西,n\n", "words.csv"))
    project.import_file(path)
    assert list(described(project)) == [("东西", "n")]
    project.import_file(path, tag_map={"pos": {"x": "new"}})
    assert ("女儿", "new") in described(project)


def test_toolbox(read):
    text = "\\_sh v3.0\n\\lx 会\n\\ph huì\n\\ps n\n\\ge a\n meeting\n\\ps v\n\\ge can\n"
    text += "\\se 会议\n\\ps n\n\\xv 开会\n"
    document = read(text, "x.dic")
    assert [(s.form, s.pos, s.pinyin, s.gloss) for s in document.senses] == [
        ("会", "n", "huì", "a meeting"),
        ("会", "v", "huì", "can"),
        ("会议", "n", "", ""),
    ]
    assert document.remarks == ["these markers were not read: \\xv"]
