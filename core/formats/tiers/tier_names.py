"""What a tier's name tells: what it holds and whose it is. FLEx's and Toolbox's conventions are known."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal, cast

from hualun.core.editing.turn_edits import one_line
from hualun.core.tags import LAYER_KINDS, LayerKind

TierRole = Literal[
    "utterance",
    "words",
    "speakers",
    "pos",
    "sem",
    "note",
    "number",
    "unchecked",
    "unchecked layers",
    "untimed",
    "dialog",
    "rendering",
    "other",
    "",
]
"""What a tier holds. A rendering is a translation, gloss or romanisation; "" is unknown."""

# The first role that fits wins, so `word-pos` holds POS.
# Toolbox's markers count only in lower case: Ge is a name.
_NAMES: dict[TierRole, str] = {
    "unchecked layers": "unchecked.layers",
    "unchecked": "unchecked",
    "untimed": "untimed",
    "pos": "pos (?-i:ps) parts?.of.speech word.class 词性 詞性",
    "sem": "sem 语义类? 語義類?",
    "note": "notes? comments? (?-i:nt) 备注 備註",
    "number": "ref (?-i:id|ID) segnum number 编号 編號",
    "rendering": "pinyin (?-i:py|PY) jyutping ipa gloss(es)? gls lit (?-i:ge|gl|gn|ft|fte)"
    " translations? transl english 拼音 粤拼 翻译 译文 注释 翻譯 譯文",
    "other": "phones? phonemes? phonetics? phon pho segments? syllables? syll? tones? (?-i:MAU|KAN|mb) mau$"
    " morph(eme)?s? lemmas? markers? gestures? gaze events? noises? languages? topics? dialog paragraph"
    " interlinear acts? codes? coding emotions? prosody silences 音素 声韵母? 音节 声调"
    " 手势 动作 表情 情[绪感] 话题 韵律 噪[音声] 性别 音節 聲調 手勢 動作 話題"
    " laugh(s|ter)? pauses? overlaps? intents? 笑声? 停顿 意图 笑聲 意圖",
    "words": "words? tokens? wor chars? characters? hanzi (?-i:hz|HZ) 分?词 词语 字 汉字 詞 漢字",
    "utterance": "utterances? sentences? phrases? texts? txt? transcripts? transcriptions? trans"
    " default speech orth? orthography lines? content 句子? 文本 内容 转写 话语 內容 轉寫 話語",
}
_LETTER = r"[a-z\u3400-\u9fff]"
_SPEAKERS = re.compile(r"(?:speakers?|roles?|说话人|說話人|发音人|角色)[层層]?", re.IGNORECASE)
_FLEX = re.compile(r"(?:(.+)_)?(?:interlinear-text|paragraph|phrase|word|morph)-[a-z]+-[\w-]+")
_KIND = re.compile(rf"(?:^| \()({'|'.join(LAYER_KINDS)}) layer(?:\)|$)")
KEPT = " (no layer)"
"""Ends the name of a Praat tier that was only kept, and is to be read back as such."""
_SEPARATORS = " -_:()[]"


@cache
def _pattern(role: TierRole) -> re.Pattern[str]:
    """Finds a role's names. Each is slow to compile, and most programs that load this need none."""
    names = "|".join(_NAMES[role].split())
    return re.compile(rf"(?<!{_LETTER})(?:{names})[层層]?(?!{_LETTER})", re.IGNORECASE)


def role_of(name: str) -> TierRole:
    """What a name says that its tier holds. In `tx@Ge`, only what is before the @ counts."""
    name = name.partition("@")[0].strip()
    if _SPEAKERS.fullmatch(name):
        return "speakers"
    if _KIND.search(name):
        return "other"
    return next((role for role in _NAMES if _pattern(role).search(name)), "")


def layer_type(kind: LayerKind) -> str:
    """Names a layer's kind, as an ELAN tier type or in brackets after a Praat tier's name."""
    return f"{kind} layer"


def stated_kind(name_or_type: str) -> LayerKind | None:
    return cast(LayerKind, found[1]) if (found := _KIND.search(name_or_type)) else None


def speaker_in(name: str) -> str:
    """Whose speech a tier of this name holds. `A - words` and `tx@A` are A's; `words` is nobody's."""
    if "@" in name:
        return one_line(re.sub(r"@\d+$", "", name.partition("@")[2]))
    if flex := _FLEX.fullmatch(name):
        return flex[1] or ""
    rest = _pattern("utterance").sub("", _pattern("words").sub("", name))
    return one_line(name if rest == name else rest.strip(_SEPARATORS))


@lru_cache(maxsize=1 << 10)
def _whole(speaker: str) -> re.Pattern[str]:
    return re.compile(rf"^{re.escape(speaker)}(?![^\W_])|(?<![^\W_]){re.escape(speaker)}(?=\)?$)")


def split_name(name: str, speakers: Iterable[str]) -> tuple[str | None, str]:
    """The speaker that a name starts or ends with, if any, and the rest: A and `head` for `A-head`."""
    if "@" in name:
        return speaker_in(name), _KIND.sub("", name.partition("@")[0])
    for speaker in sorted(filter(None, speakers), key=len, reverse=True):
        if speaker in name and (rest := _whole(speaker).sub("", name, count=1)) != name:
            return speaker, rest.strip(_SEPARATORS)
    return None, _KIND.sub("", name)
