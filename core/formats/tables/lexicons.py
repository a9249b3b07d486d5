"""The lexicon as a table with a sense a row."""

from collections.abc import Mapping, Sequence

from hualun.core.errors import HualunError, InputError
from hualun.core.formats.document import Document, ExportContents, check_tags, split_lines, with_examples
from hualun.core.formats.tables import table_files
from hualun.core.i18n import tr
from hualun.core.lexicon import Lexicon, Sense

_COLUMNS = {
    "word": "form entry lemma headword 词 词语 词条 单词 词形 詞 詞語 詞條",
    "pos": "partofspeech postag tag 词性 词类 语法类 詞性 詞類",
    "sem": "semantic semanticclass semclass class 语义 语义类 义类 語義 語義類",
    "pinyin": "拼音 读音 讀音",
    "gloss": "english meaning definition 释义 英文 释义英文 釋義",
    "note": "notes comment 备注 注释 備註",
    "pinned": "pinnedexamples 固定例句",
}
_HEADINGS = table_files.Headings(**_COLUMNS)


def is_header(cells: Sequence[object]) -> bool:
    return {"word", "pos"} <= set(map(_HEADINGS.of, cells))


def recognises(text: str) -> bool:
    return bool(table_files.separator(text, is_header))


def read(text: str, document: Document) -> None:
    read_sheets(table_files.text_sheets(text, is_header), document)


def read_sheets(sheets: table_files.Sheets, document: Document) -> None:
    ignored: dict[str, object] = {}
    if not (found := [rows for rows in sheets.values() if table_files.has_header(rows, is_header)]):
        raise HualunError(tr("no header row names the columns word and pos"))
    for rows in found:
        for line, cells, others in table_files.records(rows, _HEADINGS, is_header, document):
            ignored |= others
            with document.line():
                texts = {column: table_files.cell_text(cells.get(column), line) for column in _COLUMNS}
                document.senses.append(_sense(texts, line))
    if ignored:
        document.remarks.append(tr("these columns were not read: {columns}", columns=", ".join(ignored)))


def _sense(cells: Mapping[str, str], line: int) -> Sense:
    form = cells["word"]
    pos, sem = ("" if tag == "_" else tag for tag in (cells["pos"], cells["sem"]))
    if not form or "\n" in form or "\r" in form:
        raise InputError(tr("this row needs one word in its word column"), line)
    if not pos and not sem:
        raise InputError(tr("{word} has no POS", word=form), line)
    check_tags((pos, sem), line)
    sense = Sense(form, pos, sem, cells["pinyin"], cells["gloss"], cells["note"])
    return with_examples(sense, split_lines(cells["pinned"]), line)


def write(contents: ExportContents) -> bytes:
    """Writes the listed senses, and any that a fuller one has replaced but that has its own description."""
    lexicon = Lexicon(contents.tags, contents.senses)
    listed = {sense for form in lexicon.listing for sense in lexicon.listed(form)}
    rows = [
        (sense.form, sense.pos, sense.sem, sense.reading, sense.gloss, sense.note, "\n".join(sense.quotes))
        for sense in contents.senses
        if sense in listed or (not sense.unchecked and sense.described)
    ]
    return table_files.write([list(_COLUMNS), *rows], contents.suffix)
