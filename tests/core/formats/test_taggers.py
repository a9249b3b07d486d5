"""Other taggers' words and tags: in lines, in columns, in XML, and in Penn's trees."""

import pytest

from hualun.core import layers
from hualun.core.errors import HualunError
from hualun.core.formats import files
from hualun.core.turns import Phrase
from tests.core.formats.samples import TREES, shown, turns_in

TAGGED = ["你/r 明天/t 来/v 吗/y", "来/v ，/w 1/2/m 到/v"]
WORDS = [[item.rpartition("/")[::2] for item in line.split()] for line in TAGGED]


def written(word, between, line="{}\n"):
    return "".join(
        line.format(between.join(word.format(w=w, t=t, n=n) for n, (w, t) in enumerate(words, 1)))
        for words in WORDS
    )


@pytest.mark.parametrize(
    "text",
    [
        written("{w}_{t}", " "),
        written("{w}({t})", "　"),
        written("{w}#{t}", " "),
        written("{w}|{t}", " "),
        written("{w}/{t}", ", ", "[{}]\n"),
        written("{w}\t{t}", "\n", "{}\n\n"),
        written("{w} {t}", "\n", "{}\nEOS\n"),
        written("{w}\t{w}\t{t}", "\n", "{}\n\n"),
        written("{n}\t{w}\t_\t{t}\t{t}\t_\t0\tHED", "\n", "# a comment\n{}\n\n"),
        written("{w}\t{t}", "\n", "<s>\n{}\n</s>\n"),
        written('<w pos="{t}">{w}</w>', " ", "<s>{}</s>\n"),
        written("<W POS={t}>{w}</W>", "\n", "<S>\n{}\n</S>\n"),
        written('<word id="{n}" cont="{w}" pos="{t}"/>', "", "<sent>{}</sent>"),
    ],
)
def test_words_with_tags(read, text):
    assert shown(read(text)) == TAGGED


@pytest.mark.parametrize(
    "text", [written("{w}", "/ "), written("{w}", " / "), written("{w}", "|"), written("{w}", "\n", "{}\n\n")]
)
def test_words_without_tags(read, text):
    assert shown(read(text)) == ["你 明天 来 吗", "来 ， 1/2 到"]


def test_titles_and_speakers_stay_as_in_tagged_text(read):
    document = read("# 一\nA: 你_r 来_v\nB: 来_v a_b_x")
    assert (document.dialogs[0].title, shown(document)) == ("一", ["A: 你/r 来/v", "B: 来/v a_b/x"])


def test_texts_speakers_and_numbers_in_markup(read):
    body = '<text id="一"><u who="#A"><s n="7">{0}</s></u></text><text id="二"><s>{0}</s></text>'
    xml = "<TEI><teiHeader><p>About</p></teiHeader>" + body.format('<w pos="v">来</w><c pos="w">&lt;</c>')
    vertical = body.replace("><", ">\n<").format("\n来\tv\n<g/>\n&lt;\tw\n")
    for document in map(read, (xml, vertical)):
        assert [dialog.title for dialog in document.dialogs] == ["一", "二"]
        assert shown(document) == ["A: 来/v </w", "来/v </w"]
        assert [turn.number for turn in turns_in(document)] == ["7", ""]


def test_columns_without_breaks_are_cut_at_full_stops(read):
    assert shown(read("你\tr\n来\tv\n。\tw\n好\ta\n")) == ["你/r 来/v 。/w", "好/a"]


def test_positions_are_words_or_spans_and_never_tags(read):
    assert shown(read("你 S\n明 B\n天 E\n来 S\n")) == ["你 明天 来"]
    assert shown(read("你 S-r\n明 B-t\n天 E-t\n")) == ["你/r 明天/t"]
    for text, layer, words in [
        ("你 O\n明 B-TIME\n天 I-TIME\n来 O\n", "entity", "{你明天来}"),
        ("你\tr\tO\n明天\tt\tB-TIME\n来\tv\tO\n", "chunk", "你/r 明天/t 来/v"),
    ]:
        document = read(text)
        assert shown(document) == [words]
        spans = layers.spans(turns_in(document)[0], layer)
        assert [(span.start, span.end, span.label) for span in spans] == [(1, 3, "TIME")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            written("{w}\t{t}", "\n", "{}\n\n").replace("来\tv\n吗", "来\n吗"),
            "line 3: this line has 1 columns",
        ),
        ('<s><w pos="r">你</w></s>\n<s><w pos="v">来</w>', "line 2: the file ends inside"),
    ],
)
def test_damage_is_named(read, text, message):
    with pytest.raises(HualunError, match=message):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "<DOC>\n<DOCID>7 (a)</DOCID>\n<DATE>\n2026\n</DATE>\n<S ID=4>\n{0}\n</S>\n<S ID=5>\n{0}\n</S>",
        '<?xml version="1.0"?>\n<!-- two -->\n<电话>\n<s id="4">{0}</s>\n<s id="5">{0}</s>\n</电话>',
    ],
)
@pytest.mark.parametrize("tree", ["( (IP (VV 来) (X <noise>)) )", "[IP 来/VV &lt;noise&gt;/X]"])
def test_trees_inside_markup(read, text, tree):
    document = read(text.format(tree))
    assert shown(document) == ["来/VV <noise>/X"] * 2
    assert [(turn.number, turn.phrases) for turn in turns_in(document)] == [
        (n, (Phrase(0, 2, "IP"),)) for n in "45"
    ]


def test_penns_indices_bracket_names_and_one_word_trees(read):
    document = read("( (IJ 嗯)) (IP (NP-SBJ-1 (PN 我)) (NP=2 (PU -LSB-) (CD 1\\/2)))")
    assert shown(document) == ["嗯/IJ", "我/PN [/PU 1/2/CD"]
    assert [turn.phrases for turn in turns_in(document)] == [
        (Phrase(0, 1, "ROOT"),),
        (Phrase(0, 3, "IP"), Phrase(0, 1, "NP", "SBJ"), Phrase(1, 3, "NP")),
    ]


def test_mrg_is_written_in_penns_notation(project, saved, tmp_path):
    project.import_file(saved(TREES.split("\n")[1] + "\n[np-DZ (/w 书/_ \\\\/w] [vp :)/x]"))
    out = tmp_path / "out.mrg"
    assert project.export(out) == {"titles": 1, "sentence numbers": 1}
    assert out.read_text("utf-8") == (
        "(zj (vp (d 不) (v 去)))\n( (np-DZ (w -LRB-) (_ 书) (w \\\\)) (vp (x :-RRB-)))\n"
    )
    assert shown(files.read_file(out)) == ["不/d 去/v", "(/w 书 \\/w :)/x"]
