"""The lexicon as a table with a sense a row."""

from collections.abc import Collection, Mapping, Sequence

from hualun.core.errors import HualunError, InputError
from hualun.core.formats.document import Document, ExportContents, split_lines, with_examples
from hualun.core.formats.tables import spreadsheets, table_files
from hualun.core.formats.tables.tag_cells import tags_in_cell
from hualun.core.i18n import tr
from hualun.core.lexicon import Lexicon, Sense

_COLUMNS = {
    "word": "form entry lemma headword 词 词语 词条 单词 词形 詞 詞語 詞條",
    "pos": "partofspeech postag tag 词性 词类 语法类 詞性 詞類",
    "sem": "semantictag semantictags semtag usas usastags"
    " semantic semanticclass semclass class 语义 语义类 义类 語義 語義類",
    "pinyin": "拼音 读音 讀音",
    "gloss": "english meaning definition 释义 英文 释义英文 釋義",
    "note": "notes comment 备注 注释 備註",
    "pinned": "pinnedexamples 固定例句",
}
_HEADINGS = table_files.Headings(**_COLUMNS)


def is_header(cells: Sequence[object]) -> bool:
    columns = set(map(_HEADINGS.of, cells))
    return "word" in columns and not columns.isdisjoint(("pos", "sem"))


def is_lexicon(rows: Sequence[table_files.TableRow]) -> bool:
    return table_files.has_header(rows, is_header) and not spreadsheets.has_word_rows(rows)


def recognises(text: str) -> bool:
    return is_lexicon(table_files.top_rows(text, is_header))


def read(text: str, document: Document) -> None:
    read_sheets(table_files.text_sheets(text, is_header), document)


def read_sheets(sheets: table_files.Sheets, document: Document) -> None:
    ignored: dict[str, object] = {}
    if not (found := [rows for rows in sheets.values() if table_files.has_header(rows, is_header)]):
        raise HualunError(tr("no header row names the columns word and pos"))
    for rows in found:
        records = list(table_files.records(rows, _HEADINGS, is_header, document))
        # Hualun's own export has one tag a cell, whatever marks its name holds.
        own = list(rows[0][1]) == list(_COLUMNS)
        cells_of_tags = {str(cells.get(column)) for _, cells, _ in records for column in ("pos", "sem")}
        known = {
            *document.known_pos,
            *(c for c in cells_of_tags if c.isalnum() or (own and c.split() == [c])),
        }
        for line, cells, others in records:
            ignored |= others
            with document.line():
                texts = {column: table_files.cell_text(cells.get(column), line) for column in _COLUMNS}
                document.senses += _senses(texts, known, line)
    if ignored:
        document.remarks.append(tr("these columns were not read: {columns}", columns=", ".join(ignored)))


def _senses(cells: Mapping[str, str], known: Collection[str], line: int) -> list[Sense]:
    """A row's senses: one for each tag of a cell that lists several."""
    form = cells["word"]
    pos, sem = (tags_in_cell(cells[column], known, line) for column in ("pos", "sem"))
    if not form or "\n" in form or "\r" in form:
        raise InputError(tr("this row needs one word in its word column"), line)
    if not pos and not sem:
        raise InputError(tr("{word} has no POS", word=form), line)
    if len(pos) > 1 and len(sem) > 1:
        raise InputError(
            tr("{word} has several POS and several classes; give each POS a row", word=form), line
        )
    described = Sense(form, "", "", cells["pinyin"], cells["gloss"], cells["note"])
    described = with_examples(described, split_lines(cells["pinned"]), line)
    return [described._replace(pos=p, sem=s) for p in pos or [""] for s in sem or [""]]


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
