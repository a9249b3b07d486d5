"""The one mapping from a table's columns, or JSON's keys, to the parts of a transcript."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, pairwise
from typing import Any, NamedTuple

from hualun.core.errors import HualunError
from hualun.core.formats.document import COLUMN_ROLES, HAN, Document, ImportOptions, MappedColumn
from hualun.core.formats.layer_columns import guess_kind
from hualun.core.formats.tables import times
from hualun.core.formats.tables.table_files import Headings, plain_heading
from hualun.core.i18n import tr
from hualun.core.tags import LayerKind
from hualun.core.turns import NOT_TEXT

HEADINGS = Headings(
    text="utterance transcript transcription sentence content speech message msg utt"
    " 文本 内容 话语 转写 转写文本 句子 原文 语料"
    " 发言内容 说话内容 对话内容 內容 話語 轉寫 語料 發言內容 說話內容 對話內容",
    speaker="speakerid speakername speakerlabel spk spkid who participant role sender"
    " 说话人 说话者 讲话人 发言人 发言者 发音人 话者 角色"
    " 說話人 說話者 講話人 發言人 發言者 發音人 話者",
    dialog="dialogue dialogid dialogueid conversation conversationid convid session sessionid title"
    " docid documentid 对话编号 会话 标题 對話編號 會話 標題",
    dialog_index="dialogindex",
    number="no sentenceid sentid sentenceno turnid utteranceid uttid 序号 编号 句号 句子编号 序號 編號",
    start="starttime begin begintime onset startms starts startsec tmin 开始 开始时间 起始时间 開始 開始時間",
    end="endtime stop offset endms ends endsec tmax 结束 结束时间 终止时间 終止時間 結束 結束時間",
    duration="dur durationms 时长 時長",
    note="notes comment comments 备注 注释 備註",
    tagged="标注 標註",
    unchecked_words="uncheckedwords",
    unchecked_layers="uncheckedlayers",
    word="token form words tokens 词 词语 单词 词形 詞 詞語",
    pos="xpos postag postags partofspeech upos tag tags 词性 词类 詞性 詞類",
    sem="usas usastags semantictag semantictags semtag semantic semanticclass semclass class"
    " 语义 语义类 义类 語義 語義類",
    last_word="lastword sentencebreak sentenceend endofsentence eos 句末",
    # Record ids, and what Whisper notes of its own work, are nobody's annotation.
    keep="id meta metadata seek temperature avglogprob compressionratio nospeechprob",
)
_LOOSE_HEADINGS = Headings(
    start="from time timestamp 时间 時間", end="to", speaker="name user author 姓名", number="turn sent"
)
"""These count only where no surer heading has the role, and the values look right."""
FIELD_HEADINGS = Headings(
    speaker="gender sex age dialect accent occupation education 性别 年龄 方言 籍贯 职业 学历 性別 年齡",
    dialog="date setting location place topic 日期 场景 地点 话题 主题 場景 地點",
)
"""These usually describe a speaker or a dialog."""
_RANKS = {heading: rank for rank, heading in enumerate(HEADINGS)}
_TIMES = ("start", "end", "duration")
_OF_WORDS = ("word", "pos", "sem", "last_word")
_ID = re.compile(r"[A-Za-z_.-]*\d[\w.-]*", re.ASCII)
_SAMPLED_ROWS = 200


class MappedRow(NamedTuple):
    """A row of a table, or a JSON object. It is empty if it only parts the rows round it."""

    line: int
    cells: Mapping[str, Any]
    """The filled ones, by heading."""


class Records(NamedTuple):
    """A sheet or a JSON file, as rows with named cells."""

    headings: Sequence[str]
    rows: Sequence[MappedRow]
    title: str = ""
    kinds: Mapping[str, LayerKind] = {}
    """The kinds of layer that the file itself gives some columns."""

    def sample(self, heading: str) -> list[Any]:
        """The first filled cells of a column."""
        return list(islice((row.cells[heading] for row in self.rows if heading in row.cells), _SAMPLED_ROWS))


class ColumnMap(NamedTuple):
    """What each column holds."""

    roles: Mapping[str, str]
    """The heading of the column that has each role."""
    kept: Sequence[str]
    """The columns that go out again, but are not shown."""
    layers: Sequence[str]

    def cell(self, row: MappedRow, role: str) -> Any:
        return row.cells.get(self.roles[role]) if role in self.roles else None


def is_known_heading(heading: str) -> bool:
    """Whether a column of this name might be taken for something other than a plain layer."""
    return any(names.of(heading) for names in (HEADINGS, _LOOSE_HEADINGS, FIELD_HEADINGS))


def map_columns(records: Records, document: Document) -> ColumnMap:
    """The user's choices, and guesses for the rest. Leaves them in the document, for the preview."""
    chosen = _chosen_roles(records.headings, document.options)
    free = [
        heading
        for heading in records.headings
        if heading not in chosen
        and heading not in records.kinds
        and heading not in document.options.layer_kinds
    ]
    roles = guess_roles(records, free, {role: heading for heading, role in chosen.items() if role != "keep"})
    role_of = {heading: role for role, heading in roles.items()} | chosen
    for heading in free:
        if heading not in role_of and _is_clutter(heading, records.sample(heading), roles):
            role_of[heading] = "keep"
    for heading in records.headings:
        if values := records.sample(heading):
            example = as_text(next(filter(None, values), values[0]))[:80]
            document.columns.setdefault(heading, MappedColumn(role_of.get(heading, ""), example))
    if roles.keys().isdisjoint(("text", "word")):
        problem = tr(
            "none of {names} is clearly the text; choose in the preview or with --column NAME=text",
            names=", ".join(records.headings[:20]),
        )
        raise HualunError(problem)
    guesses = [
        f"{name}={role}" for role, name in roles.items() if name in free and not name.lower().startswith(role)
    ]
    remark = tr("columns were read as {roles}", roles=", ".join(guesses))
    if guesses and remark not in document.remarks:
        document.remarks.append(remark)
    kept = [heading for heading, role in role_of.items() if role == "keep"]
    return ColumnMap(roles, kept, [heading for heading in records.headings if heading not in role_of])


def _is_clutter(heading: str, values: Sequence[Any], roles: Mapping[str, str]) -> bool:
    """Whether a column without a role is nobody's annotation, and so is only kept."""
    role = HEADINGS.of(heading)
    time_again = role in _TIMES and role in roles  # ELAN writes each time in several ways
    own_tokens = role == "word" and any(isinstance(value, list) for value in values)  # as Whisper lists
    hollow = bool(values) and all(value in ([], {}) for value in values)
    return role == "keep" or time_again or own_tokens or hollow


def _chosen_roles(headings: Iterable[str], options: ImportOptions) -> dict[str, str]:
    by_name = {name.lower(): role for name, role in options.columns.items()}
    if wrong := [role for role in by_name.values() if role not in COLUMN_ROLES]:
        raise HualunError(
            tr("a column holds one of {roles}, but not {role}", roles=", ".join(COLUMN_ROLES), role=wrong[0])
        )
    chosen = {heading: by_name[heading.lower()] for heading in headings if heading.lower() in by_name}
    for role, other in pairwise(sorted(chosen.values())):
        if role == other != "keep":
            raise HualunError(tr("only one column can hold the {role}", role=role))
    return chosen


def remark_on_missing(document: Document) -> None:
    """Names the columns that the user made a choice for, but that the file does not have."""
    found = {heading.lower() for heading in document.columns}
    missing = [name for name in document.options.columns if name.lower() not in found]
    missing += [name for name in document.options.layer_kinds if name not in document.columns]
    if missing:
        document.remarks.append(tr("the file has no values under {names}", names=", ".join(missing)))


def guess_roles(records: Records, free: Sequence[str], chosen: Mapping[str, str]) -> dict[str, str]:
    """The heading for each role. Of several for one role, the plainest name wins."""
    roles = dict(chosen)
    samples = {heading: records.sample(heading) for heading in free}
    ranked = sorted(free, key=lambda heading: (not samples[heading], _RANKS.get(plain_heading(heading), 0)))
    for heading in ranked:
        role = HEADINGS.of(heading)
        if plain_heading(heading) in ("sentence", "句子") and _are_ids(samples[heading]):
            role = "number"
        if role not in ("", "keep") and _fits(role, samples[heading]):
            roles.setdefault(role, heading)
    for heading in ranked:
        role, values = _LOOSE_HEADINGS.of(heading), samples[heading]
        if plain_heading(heading) == "from" and not times.are_offsets(values):
            role = "speaker"
        if role and values and _fits(role, values) and (role not in _TIMES or times.are_offsets(values)):
            roles.setdefault(role, heading)
    if "text" in roles and "word" in roles and "word" not in chosen and not _spells_text(records, roles):
        del roles["word"]
    if "word" not in roles:
        roles = {role: heading for role, heading in roles.items() if role not in _OF_WORDS or role in chosen}
        unused = {name: values for name, values in samples.items() if name not in roles.values()}
        if "text" not in roles and _shows_speech(roles, unused) and (heading := _wordiest(unused)):
            roles["text"] = heading
    return roles


def _shows_speech(roles: Mapping[str, str], others: Mapping[str, Sequence[Any]]) -> bool:
    """Whether the other columns belong to a transcript. Any list of people or goods has names."""
    has_speaker = plain_heading(roles.get("speaker", "name")) not in ("name", "author", "姓名")
    return has_speaker or "start" in roles or any(guess_kind(values) == "span" for values in others.values())


def _fits(role: str, values: Sequence[Any]) -> bool:
    if role in _TIMES:
        return not any(map(times.is_date, values))
    if role in ("word", "pos", "sem"):
        return not any(isinstance(v, list) and not all(isinstance(item, str) for item in v) for v in values)
    return not any(isinstance(value, list | dict) for value in values)


def _are_ids(values: Sequence[Any]) -> bool:
    return 2 * sum(bool(_ID.fullmatch(str(value))) for value in values) > len(values)


def _spells_text(records: Records, roles: Mapping[str, str]) -> bool:
    """Whether the first text is made up of the first words, rather than only holding a keyword."""
    text, words = records.sample(roles["text"]), records.sample(roles["word"])
    if not text or not words:
        return False
    forms = words[0] if isinstance(words[0], list) else words
    spelled, first = ("".join("".join(map(str, each)).split()) for each in (forms, text[:1]))
    return spelled.startswith(first)


def _wordiest(samples: Mapping[str, Sequence[Any]]) -> str:
    """The column that has far more Chinese than any other, if there is one."""
    sizes = {
        heading: sum(len(HAN.findall(text)) for text in {v for v in values if isinstance(v, str)})
        for heading, values in samples.items()
    }
    best = max(sizes, key=sizes.__getitem__, default="")
    return best if best and sizes[best] > 2 * (sum(sizes.values()) - sizes[best]) else ""


def as_text(value: Any) -> str:
    """Any cell or JSON value as text."""
    text = json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else str(value)
    return NOT_TEXT.sub("\ufffd", text)
