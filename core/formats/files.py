"""Reads a file into a document, whatever its format, and writes bytes to a file safely.

Every program needs this module and few read a file, so the formats are imported where they are used.
"""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile

from hualun.core.errors import HualunError, InputError
from hualun.core.formats.document import BOM, Document, ImportOptions
from hualun.core.i18n import tr
from hualun.core.turns import NOT_TEXT, Dialog

AnyPath = str | os.PathLike[str]
MAX_BYTES = 250_000_000
RECORDINGS = (".wav", ".mp3", ".m4a", ".flac", ".ogg", ".aif", ".aiff", ".mp4", ".mov")
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs"]
_CHAT_TIMES = bytes.maketrans(b"\x15", b" ")
_CHAT_MARKS = bytes.maketrans(b"\x01\x02\x03\x04\x07\x08\x15", b" " * 7)
_ZIP = b"PK\x03\x04"
_GUESSED_WORDS = ("brackets", "penn", "tagger")
"""The formats that the user rules out by saying what spaces mean."""
_HEADERLESS = ("meeting", "columns", "tagger")


@contextmanager
def errors_naming_file(source: Path | str, outcome: str = "") -> Iterator[None]:
    """Puts the file's name before a reader's message."""
    try:
        yield
    except InputError as error:
        message = tr("{source}, {problem}. {outcome}", source=source, problem=error, outcome=outcome)
        raise HualunError(message.rstrip()) from error
    except (HualunError, OSError) as error:
        problem = (getattr(error, "strerror", None) or str(error)).rstrip(".。")
        message = tr("{source}: {problem}. {outcome}", source=source, problem=problem, outcome=outcome)
        raise HualunError(message.rstrip()) from error


def displayable_name(name: str) -> str:
    """A file name as it can be shown. One in another encoding, as from an old archive, holds surrogates."""
    return name.encode(errors="replace").decode()


def read_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        _check_size(os.fstat(file.fileno()).st_size)
        return read_limited(file)


def read_limited(file: BinaryIO) -> bytes:
    _check_size(len(data := file.read(MAX_BYTES + 1)))
    return data


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise HualunError(tr("the file is over {limit} MB; split it", limit=MAX_BYTES // 10**6))


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """Decodes a file. Gives its text and its encoding."""
    import chardet

    if not encoding:
        # CHAT's marks would pass for binary, and chardet's Big5 lacks the € of Windows.
        sample = data.translate(_CHAT_MARKS if b"@Begin" in data[:2000] else _CHAT_TIMES).replace(
            b"\xa3\xe1", b"\xa4\xe1"
        )
        found = chardet.detect(
            sample, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding="utf-8"
        )
        encoding = found["encoding"]
    if encoding and encoding.lower().startswith("big5") and "\ufffd" not in data.decode("cp950", "replace"):
        encoding = "cp950"
    try:
        text = _without_boms(data.decode(encoding)) if encoding else "\0"
    except LookupError as error:
        raise HualunError(tr("there is no encoding named {encoding}", encoding=encoding)) from error
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            tr("this is not {encoding} text; name the right encoding", encoding=encoding), line
        ) from error
    if not encoding or NOT_TEXT.search(text):
        raise HualunError(tr("this is not a text file"))
    return text, encoding.lower()


def _without_boms(text: str) -> str:
    """Files that were joined have a byte order mark at the start of a line. Inside a line, U+FEFF is text."""
    return re.sub(f"(?<![^\r\n]){BOM}+", "", text) if BOM in text else text


def read_file(path: Path, document: Document | None = None) -> Document:
    """Reads a file. Given a document, follows its options and leaves in it what it found before any error."""
    from hualun.core.formats import unknown

    document = document or Document(path.stem)
    data = read_bytes(path)
    unknown.refuse_binary(data)
    if data.startswith(_ZIP):
        _read_office_file(data, document)
    else:
        text, document.encoding = decode(data, document.options.encoding)
        del data
        read_text(text, document, path.suffix)
    if len(document.dialogs) == 1 and _lacks_recording(only := document.dialogs[0]):
        document.dialogs = [only._replace(recording=f"{path.stem}.*")]
    document.dialogs = [
        dialog._replace(recording=_recording(dialog.recording, path)) if dialog.recording else dialog
        for dialog in document.dialogs
    ]
    if len(document.dialogs) == 1 and os.path.isfile(link := document.dialogs[0].recording):  # noqa: PTH113
        document.remarks.append(tr("The recording {name} is linked.", name=displayable_name(Path(link).name)))
    return document


def read_text(text: str, document: Document, suffix: str = "") -> None:
    from hualun.core.formats import catalog, unchecked

    bare = unchecked.without_notice(text)
    suggested = len(bare) < len(text)
    document.format = document.options.format or _format_of(
        bare.lstrip() if suggested else bare, suffix, document.options
    )
    catalog.reader(document.format)(bare, document)
    if suggested:
        unchecked.uncheck_tags(document)


def _format_of(text: str, suffix: str, options: ImportOptions) -> str:
    """Tells a format by content, and failing that by extension. Plain text must look like a transcript."""
    from hualun.core.formats import catalog, unknown

    styled, tabular = bool(options.style), bool(options.columns) or suffix.lower() == ".csv"
    for name in catalog.by_content(text):
        if not (styled and name in _GUESSED_WORDS) and not (tabular and name in _HEADERLESS):
            return name
    if (named := catalog.by_extension(suffix)) and named != "tagged":
        return named
    if tabular:
        return "spreadsheet"
    if doubt := unknown.doubt(text, styled):
        raise HualunError(doubt)
    return "tagged"


def _read_office_file(data: bytes, document: Document) -> None:
    from hualun.core.formats.meetings import word_files
    from hualun.core.formats.tables import workbooks

    parts = _unpacked_sizes(data)
    if "word/document.xml" in parts:
        if sum(parts.values()) > MAX_BYTES:
            raise HualunError(tr("the file unpacks to over {limit} MB; split it", limit=MAX_BYTES // 10**6))
        text, remarks = word_files.text_of(data)
        document.remarks += remarks
        read_text(text, document)
    elif any(name.startswith("xl/") for name in parts):
        workbooks.read(data, document)
    elif "content.xml" in parts:
        raise HualunError(tr("this is an OpenDocument file; save it as docx or xlsx"))
    elif parts:
        raise HualunError(tr("this is an archive; unpack it first"))
    else:
        raise HualunError(tr("this is not a readable xlsx workbook or Word file; it may be cut short"))


def _unpacked_sizes(data: bytes) -> dict[str, int]:
    """The files in a zip archive, with their sizes. A damaged one has none."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            return {part.filename: part.file_size for part in archive.infolist()}
    except (BadZipFile, NotImplementedError, ValueError):
        return {}


def is_too_large_to_read(data: bytes) -> bool:
    from hualun.core.formats.tables import workbooks

    unpacked = sum(_unpacked_sizes(data).values()) if data.startswith(_ZIP) else 0
    return len(data) > MAX_BYTES or unpacked > workbooks.MAX_UNPACKED_BYTES


def _lacks_recording(dialog: Dialog) -> bool:
    """Whether it has times and names no recording, as subtitles do."""
    return not dialog.recording and any(turn.start_ms is not None for turn in dialog.turns)


def _recording(link: str, source: Path) -> str:
    """Where a link leads from its file. `name.*` is a guess, which holds only if such a sound is there."""
    folder, link = source.absolute().parent, link.replace("\\", "/").replace("\0", "")
    name = link.rpartition("/")[2]
    # Only paths on this computer are followed: of a server's or a site's file, the name alone is kept.
    remote = re.match(r"[A-Za-z]{2,}://|//[^/]|////", link)
    named = folder / (name if remote else re.sub(r"^/+(?=[A-Za-z]:)|^//(?=/)", "", link))
    stem = name.removesuffix(".*")
    for path in (named, folder / name, *(folder / f"{stem}{suffix}" for suffix in RECORDINGS)):
        if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for a name that is too long
            return os.path.normpath(path)
    return "" if name.endswith(".*") else os.path.normpath(named)


def relative_link(target: Path, folder: Path) -> str:
    """A link that holds when both move together. Across Windows drives there is only the absolute one."""
    target, folder = target.resolve(), folder.resolve()
    return Path(os.path.relpath(target, folder) if target.drive == folder.drive else target).as_posix()


def with_recording_from(dialog: Dialog, old_folder: Path, new_folder: Path) -> Dialog:
    """The dialog, with its recording's link starting from another folder."""
    if not dialog.recording:
        return dialog
    return dialog._replace(recording=relative_link(old_folder / dialog.recording, new_folder))


def write_file(path: Path, data: bytes) -> None:
    """Writes by temporary file and rename, so that a failure leaves the old file whole."""
    target = path.resolve()
    with errors_naming_file(path, tr("Nothing was written.")):
        if target.exists() and not target.is_file():
            raise HualunError(tr("this is a folder or a device, not a file"))
        if target.exists() and not target.stat().st_mode & 0o222:  # a rename would not ask
            raise HualunError(tr("this file is read-only"))
        with TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, "draft")
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
