import pytest
from pympi.Elan import Eaf

from hualun.core.errors import HualunError
from hualun.core.formats import files
from hualun.core.formats.document import ExportContents
from hualun.core.formats.tiers import elan_writing
from tests.core.formats.samples import CHAT, DIALOG, ELAN, TEXTGRID, shown, textgrid, times, turns_in

WORDS = [(0, 0.2, "sil"), (0.2, 0.5, "明天"), (0.5, 0.8, "见"), (0.8, 2, ""), (2, 2.3, "好的")]
PHONES = [(n / 10, n / 10 + 0.1, phone) for n, phone in enumerate(["m", "ing2", "t", "ian1", "j", "ian4"])]


def test_subtitles_take_the_recording_of_their_name(saved):
    cue = "1\n00:00:00,000 --> 00:00:01,500\n你好\n"
    sound = saved("RIFF", "call.wav")
    paths = saved(cue, "call.srt"), saved(cue, "other.srt"), saved("A: 你好", "call.txt")
    assert [files.read_file(path).dialogs[0].recording for path in paths] == [str(sound), "", ""]


def test_recordings_are_found_beside_their_transcripts(read, saved):
    assert read(TEXTGRID).dialogs[0].recording == ""
    for text, name in [(CHAT, "call.mp3"), (ELAN, "a b.wav"), (TEXTGRID, "sample.wav")]:
        sound = saved(b"RIFF", name)
        assert read(text).dialogs[0].recording == str(sound)


def test_textgrid_tiers_are_speakers(read):
    document = read(TEXTGRID.replace("xmin = 0\n  xmax = 1.5", "xmin = 1e-05\n  xmax = 1.5"))
    assert shown(document) == ["甲: {周五行吗}", "乙: {行啊}", '甲: {就说"好"}']
    assert times(document) == [(0, 1500), (1600, 2800), (3000, 4000)]
    assert shown(read(TEXTGRID, tiers=["乙"])) == ["乙: {行啊}"]


def test_phones_and_translations_are_no_turns(read):
    document = read(textgrid(t1=PHONES, t2=[(0, 1, "see you")], t3=[(0, 1, "明天见")], words=WORDS))
    assert document.tiers == {"t1": False, "t2": False, "t3": True, "words": False}
    assert shown(document) == ["t3: 明天 见"]
    with pytest.raises(HualunError, match=r"no tier of utterances .* t1"):
        read(textgrid(t1=PHONES))


def test_words_alone_are_grouped_at_pauses(read):
    document = read(textgrid(words=WORDS, phones=PHONES))
    assert (shown(document), times(document)) == (["明天 见", "好的"], [(200, 800), (2000, 2300)])


def test_a_tier_may_name_the_speakers(read):
    grid = textgrid(speaker=[(0, 1, "甲"), (1, 2, "乙")], text=[(0, 1, "周五行吗"), (1, 2, "行啊")])
    assert shown(read(grid)) == ["甲: {周五行吗}", "乙: {行啊}"]


def test_elan_finds_speech_under_a_reference_tier(read):
    document = read(ELAN)
    assert shown(document) == ["甲: {周五行吗}", "乙: {行啊<noise>}"]
    assert times(document) == [(0, 900), (1000, 1800)]
    assert [name for name, taken in document.tiers.items() if taken] == ["tx@B", "A"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXTGRID[: TEXTGRID.rindex("intervals [1]")], "cut short"),
        (ELAN[:700], "line 11: the XML is broken"),
        (ELAN.replace('REF2="ts2"', 'REF2="ts9"'), "line 15: .* ts9"),
        (ELAN.replace("?>", '?><!DOCTYPE d [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>'), "DOCTYPE"),
        (ELAN.replace("?>", '?><!DOCTYPE d [<!ENTITY a SYSTEM "sample.txt">]>'), "DOCTYPE"),
        (CHAT.replace("*CHI:\txxx", "CHI xxx"), "line 11: a CHAT line starts"),
    ],
    ids=range(6),
)
def test_damaged_files(read, text, message):
    with pytest.raises(HualunError, match=message):
        read(text)


def test_elan_is_written_with_no_overlap_on_a_tier(read, saved):
    (dialog,) = read(DIALOG).dialogs
    turns = [turn._replace(start_ms=100 * n, end_ms=900) for n, turn in enumerate(dialog.turns)]
    eaf = Eaf(saved(elan_writing.write(ExportContents([dialog._replace(turns=turns, recording="a.wav")]))))
    assert eaf.get_annotation_data_for_tier("utterance@A") == [(0, 900, "周五有房间吗")]
    assert eaf.get_annotation_data_for_tier("utterance@A@2") == [(200, 900, "好")]
    assert [value for _, value, *_ in eaf.tiers["pos@B"][1].values()] == ["v", "v"]
    assert eaf.media_descriptors[0]["RELATIVE_MEDIA_URL"] == "./a.wav"


def test_real_conversations_have_speakers_and_pos(corpora):
    documents = [files.read_file(path) for path in (corpora / "cantonese/chat").glob("*.cha")]
    turns = [turn for document in documents for turn in turns_in(document)]
    assert (len(documents), len(turns)) == (40, 12_286)
    assert not any(document.remarks for document in documents)
    assert all(turn.speaker for turn in turns)
    assert all(
        word.pos
        for turn in turns
        for form, word in zip(turn.forms, turn.words, strict=True)
        if form.isalpha()
    )


@pytest.mark.parametrize(
    ("name", "count", "first"),
    [
        ("chat/zho-conversation.cha", 5, "这一个这礼拜不是动动物."),
        ("chat/chinese-adult-conversation.cha", 2, "好请中二班"),
        ("eaf/test.eaf", 8, "How do you read this?"),
        ("eaf/test2.eaf", 8, "How do you read this?"),
        ("textgrid/SSB00050015.TextGrid", 1, "经广州日报报道后成为了社会热点"),
    ],
)
def test_other_programs_files(corpora, name, count, first):
    turns = turns_in(files.read_file(corpora / "formats" / name))
    assert (len(turns), turns[0].text[: len(first)]) == (count, first)
