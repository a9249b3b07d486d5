"""Tag sets as a table with a tag a row."""

from collections.abc import Mapping, Sequence

from hualun.core.errors import HualunError, InputError
from hualun.core.formats.document import Document, ExportContents, check_tags
from hualun.core.formats.tables import spreadsheets, table_files
from hualun.core.i18n import tr
from hualun.core.tags import CLAUSE_LABELS, LAYERS, Layer, Tag, tag_in_circle

_LAYERS: dict[Layer, str] = {
    "pos": "postag postags partofspeech 词性 词类 词性标记 詞性 詞類",
    "sem": "class classes semantic semanticclass semanticclasses 语义 语义类 义类 語義 語義類",
    "phrase": "phrases phraselabel phraselabels 短语 短语标记 短语标签 短語",
}
_COLUMNS = {
    "layer": "set tagset 层 类别 标记集 標記集",
    "name": "tag code label tagname 标记 标签 代码 符号 標記 標籤 代碼",
    "parent": "group parenttag 上级 父类 上位类 分组 大类 上級 父類",
    "chinese": "chinesename 中文 中文名 中文名称 名称 名稱",
    "english": "englishname 英文 英文名 英文名称",
    "definition": "description 定义 说明 定義 說明",
    "examples": "example 例子 例词 示例 举例 例詞",
    "clause": "小句",
    "locked": "锁定 鎖定",
}
_TEXTS = "parent", "chinese", "english", "definition", "examples"
_HEADINGS = table_files.Headings(**_COLUMNS)
_LAYER_NAMES = table_files.Headings(**{str(layer): names for layer, names in _LAYERS.items()})
_YES, _NO = {"yes", "y", "true", "1", "x", "✓", "√", "是"}, {"no", "n", "false", "0", "否"}


def is_header(cells: Sequence[object]) -> bool:
    """Whether it names a column of tags and another that describes them."""
    columns = set(map(_HEADINGS.of, cells))
    named = "name" in columns or any(map(_LAYER_NAMES.of, cells))
    return named and not columns.isdisjoint(("layer", *_TEXTS))


def is_own_header(cells: Sequence[object]) -> bool:
    """Whether it heads a table of tags, and could not head a transcript."""
    return is_header(cells) and not spreadsheets.is_header(cells)


def recognises(text: str) -> bool:
    return bool(table_files.separator(text, is_own_header))


def read(text: str, document: Document) -> None:
    read_sheets(table_files.text_sheets(text, is_header), document)


def read_sheets(sheets: table_files.Sheets, document: Document) -> None:
    found = {title: rows for title, rows in sheets.items() if table_files.has_header(rows, is_header)}
    if not found:
        raise HualunError(tr("no header row names the columns layer and name"))
    tags: dict[tuple[Layer, str], tuple[Tag, int]] = {}
    ignored: dict[str, object] = {}
    for title, rows in found.items():
        # A column headed “POS” holds the names and tells the layer. So may the title of a sheet or file.
        header = next(cells for _, cells in rows if is_header(cells))
        by_heading = "name" not in map(_HEADINGS.of, header)
        headings = _name_column_by_layer() if by_heading else _HEADINGS
        hints = [*(header if by_heading else ()), title, document.title, *document.title.split("-")]
        layer = next(filter(None, map(_LAYER_NAMES.of, hints)), "")
        for line, cells, others in table_files.records(rows, headings, is_header, document):
            ignored |= others
            with document.line():
                texts = {column: table_files.cell_text(cells.get(column), line) for column in _COLUMNS}
                tag = _tag(texts, layer, line)
                if tags.setdefault((tag.layer, tag.name), (tag, line))[0] != tag:
                    raise InputError(tr("{name} is listed twice, and differently", name=tag.name), line)
    if circular := tag_in_circle(tag for tag, _ in tags.values()):
        _, line = tags[circular.layer, circular.name]
        raise InputError(tr("the parents of {name} lead back to it", name=circular.name), line)
    document.tags += [tag for tag, _ in tags.values()]
    if ignored:
        document.remarks.append(tr("these columns were not read: {columns}", columns=", ".join(ignored)))


def _name_column_by_layer() -> table_files.Headings:
    return table_files.Headings(**_COLUMNS | {"name": " ".join(_LAYER_NAMES)})


def _tag(cells: Mapping[str, str], default_layer: str, line: int) -> Tag:
    named = _LAYER_NAMES.of(cells["layer"]) if cells["layer"] else default_layer
    if not (layer := next((layer for layer in LAYERS if layer == named), None)):
        raise InputError(tr("a column headed layer must say pos, sem or phrase for this tag"), line)
    if not (name := cells["name"]):
        raise InputError(tr("this row names no tag"), line)
    check_tags((name, cells["parent"]), line)
    return Tag(
        layer,
        name,
        chinese=cells["chinese"],
        english=cells["english"],
        definition=cells["definition"],
        examples=cells["examples"],
        clause=layer == "phrase" and _is_yes(cells["clause"], name in CLAUSE_LABELS, line),
        parent=cells["parent"],
        locked=_is_yes(cells["locked"], False, line),
    )


def _is_yes(cell: str, default: bool, line: int) -> bool:
    if cell and cell.lower() not in _YES | _NO:
        raise InputError(tr("“{value}” is neither yes nor no", value=cell), line)
    return cell.lower() in _YES if cell else default


def write(contents: ExportContents) -> bytes:
    rows = [list(_COLUMNS)]
    for layer in LAYERS:
        locked = "yes" if contents.tags.locked(layer) else "no"
        for tag in contents.tags.of(layer):
            clause = ("yes" if tag.clause else "no") if layer == "phrase" else ""
            rows.append([layer, tag.name, *(getattr(tag, field) for field in _TEXTS), clause, locked])
    return table_files.write(rows, contents.suffix)
