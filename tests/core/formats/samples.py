"""A small file of each format, and a short way to show what was read."""

DIALOG = "# 订房间\nA: 周五/t/date 有/v/have 房间/n/place 吗/y/ask\nB: 有/v/have 有/v/have\nA: 好/a/agree\n"
TREES = "4 [zj [dj [np 他们/r 部门/n] [vp 订/v [np [mp 两/m 间/q] 房/n]]] 。/w]\n5 [zj [vp 不/d 去/v]]\n"
LEXICON = "word,pos,sem\n会,n,meeting\n会,v,can\n2,m,number\n"
SHEET = "speaker,start,end,text\nA,0.5,1.25,周五有房间吗\nB,1.5,2,有\n"
CONLLU = """\
# newdoc id = 电话
# a free comment
# sent_id = s1
# speaker = A
# text = 咱俩明天去，他不。
1-2 咱俩 _ _ _ _ _ _ _ SpaceAfter=No
1 咱 咱 PRON PN _ 4 nsubj 4:nsubj _
2 俩 俩 NUM CD _ 1 nummod 1:nummod _
2.1 都 _ _ _ _ _ _ 4:advmod CopyOf=-1
3 明天 明天 NOUN NT _ 4 obl 4:obl Odd=a=b|Sem=date|SpaceAfter=No|Bare
4 去 去 VERB VV _ 0 root 0:root SpaceAfter=No
5 ， ， PUNCT PU _ 4 punct 4:punct SpaceAfter=No
6 他 他 PRON PN _ 7 nsubj 7:nsubj SpaceAfter=No
7 不 不 ADV AD Polarity=Neg 4 conj 4:conj SpaceAfter=No
8 。 。 PUNCT PU _ 4 punct 4:punct _

#sent_id=s2
# text = 好的
1 好 好 ADJ VA _ 0 root 0:root SpaceAfter=No
2 的 的 PART SP _ 1 discourse 1:discourse _

"""
CONLLU = "\n".join(line if line[:1] == "#" else line.replace(" ", "\t") for line in CONLLU.split("\n"))
CHAT = """\
@UTF8
@Begin
@Participants:\tMOT Mother, CHI Target_Child
@Media:\tcall, audio
*MOT:\t&-嗯 <我 想> [//] 我们 (.) 去 [/] 去
\t公园 &=laughs . \x15100_2500\x15
%mor:\tpro|wo3-PL v:dir|qu4 n|gong1yuan2 .
%wor:\t我们 \x15800_1000\x15 公园 \x152000_2500\x15 .
%com:\t很高兴
*CHI:\t0 [=! nods] .
*CHI:\txxx 好 , ok@s:eng +...
%mor:\tadj|hao3 cm|cm co|ok +...
@End
"""
JSONL = (
    '{"type":"tag","layer":"pos","name":"a","english":"adjective"}\n{"type":"dialog","title":"一"}\n'
    '{"text":"好吧","speaker":"A","words":[{"start":0,"end":1,"pos":"a"},{"start":1,"end":2}],'
    '"phrases":[{"start":0,"end":2,"label":"ap"}],"complete":true}\n'
)


def textgrid(**tiers):
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", "xmin = 0", "xmax = 9"]
    lines += ["tiers? <exists>", f"size = {len(tiers)}", "item []:"]
    for n, (name, intervals) in enumerate(tiers.items(), 1):
        lines += [f"  item [{n}]:", '    class = "IntervalTier"', f'    name = "{name}"']
        lines += ["    xmin = 0", "    xmax = 9", f"    intervals: size = {len(intervals)}"]
        for k, (start, end, text) in enumerate(intervals, 1):
            lines += [f"    intervals [{k}]:", f"  xmin = {start}", f"  xmax = {end}", f'  text = "{text}"']
    return "\n".join(lines) + "\n"


TEXTGRID = textgrid(甲=[(0, 1.5, "周五行吗"), (1.5, 3, ""), (3, 4, '就说""好""')], 乙=[(1.6, 2.8, "行啊")])
ELAN = """\
<?xml version="1.0" encoding="UTF-8"?>
<ANNOTATION_DOCUMENT FORMAT="3.0" VERSION="3.0">
<HEADER><MEDIA_DESCRIPTOR MEDIA_URL="file:///gone/a%20b.wav" MIME_TYPE="audio/x-wav"/></HEADER>
<TIME_ORDER>
<TIME_SLOT TIME_SLOT_ID="ts1" TIME_VALUE="0"/><TIME_SLOT TIME_SLOT_ID="ts2" TIME_VALUE="900"/>
<TIME_SLOT TIME_SLOT_ID="ts3" TIME_VALUE="1000"/><TIME_SLOT TIME_SLOT_ID="ts4" TIME_VALUE="1800"/>
</TIME_ORDER>
<TIER TIER_ID="ref@B" LINGUISTIC_TYPE_REF="r" PARTICIPANT="乙"><ANNOTATION>
<ALIGNABLE_ANNOTATION ANNOTATION_ID="a1" TIME_SLOT_REF1="ts3" TIME_SLOT_REF2="ts4">
<ANNOTATION_VALUE>002</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION></TIER>
<TIER TIER_ID="tx@B" LINGUISTIC_TYPE_REF="t" PARENT_REF="ref@B" PARTICIPANT="乙"><ANNOTATION>
<REF_ANNOTATION ANNOTATION_ID="a2" ANNOTATION_REF="a1">
<ANNOTATION_VALUE>行啊&lt;noise&gt;</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION></TIER>
<TIER TIER_ID="A" LINGUISTIC_TYPE_REF="r" PARTICIPANT="甲"><ANNOTATION>
<ALIGNABLE_ANNOTATION ANNOTATION_ID="a3" TIME_SLOT_REF1="ts1" TIME_SLOT_REF2="ts2">
<ANNOTATION_VALUE>周五行吗</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION></TIER>
<TIER TIER_ID="A-en" LINGUISTIC_TYPE_REF="t" PARENT_REF="A" PARTICIPANT="甲"><ANNOTATION>
<REF_ANNOTATION ANNOTATION_ID="a4" ANNOTATION_REF="a3">
<ANNOTATION_VALUE>Is Friday fine</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION></TIER>
</ANNOTATION_DOCUMENT>
"""
SAMPLES = {
    "tagged": DIALOG,
    "brackets": TREES,
    "penn": "( (IP (NP (PN 他们))\n  (VP (VV 订房))) )\n(IP (VP (AD 不) (VV 去)))\n",
    "srt": "1\n00:00:00,500 --> 00:00:01,250\n周五有房间吗\n\n2\n00:00:01,500 --> 00:00:02,000\n有\n",
    "vtt": "WEBVTT\n\n00:00.500 --> 00:01.250\n<v A>周五有房间吗\n\n00:01.500 --> 00:02.000\n<v B>有\n",
    "ass": "[Script Info]\n[Events]\nDialogue: 0,0:00:00.50,0:00:01.25,Default,A,0,0,0,,{\\i1}周五有房间吗\n",
    "meeting": "张伟 00:01\n周五有房间吗\n\n李娜 00:03\n有\n",
    "tagger": "周五_t 有_v 房间_n 吗_y\n有_v\n",
    "columns": "<s>\n周五\tt\n有\tv\n</s>\n<s>\n房间\tn\n</s>\n",
    "xml": '<text>\n<s><w pos="t">周五</w><w pos="v">有</w></s>\n</text>\n',
    "conllu": CONLLU,
    "chat": CHAT,
    "elan": ELAN,
    "textgrid": TEXTGRID,
    "spreadsheet": SHEET,
    "jsonl": JSONL,
    "json": '{"name": "订房",\n "turns": [{"spk": 1, "end": 2, "content": "好", "act": "ask"}]}\n',
    "elan-table": "talk\t甲\t00:00:00.500\t00:00:02.000\t有房间吗\n"
    "en\t甲\t00:00:00.500\t00:00:02.000\tAny rooms?\n",
    "cedict": "# CC-CEDICT\n房間 房间 [fang2 jian1] /room/CL:間|间[jian1]/\n",
    "toolbox": "\\_sh v3.0 400 MDF\n\n\\lx 会\n\\ps n\n\\ge meeting\n\\ps v\n\\ge can\n",
    "cilin": "Bn03A01= 房间 屋子\nBn03A02# 客厅 卧室\n",
    "jieba": "单人间 3 n\n退房 20\n",
    "lexicon": LEXICON,
    "tagset": "layer,name,english\npos,n,noun\npos,v,动词\n",
}


def turns_in(document):
    return [turn for dialog in document.dialogs for turn in dialog.turns]


def shown(document):
    """Each turn as `speaker: form/pos/sem ...`, with unsegmented text in braces."""

    def word(form, word):
        return "/".join(filter(None, [form, word.pos, word.sem])) if word.status else f"{{{form}}}"

    return [
        (f"{turn.speaker}: " if turn.speaker else "") + " ".join(map(word, turn.forms, turn.words))
        for turn in turns_in(document)
    ]


def times(document):
    return [(turn.start_ms, turn.end_ms) for turn in turns_in(document)]
