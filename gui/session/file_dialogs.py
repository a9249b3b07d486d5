"""Saves a table or a picture under a name that the user chooses."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint, QRect, QSettings, QSize, QStandardPaths, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QFileDialog, QWidget

from hualun.core.errors import HualunError
from hualun.core.formats import files
from hualun.core.formats.tables import table_files
from hualun.core.i18n import tr
from hualun.gui.session.session import Session

PROJECTS = {".hualun": "Hualun"}
TABLES = {".xlsx": "Excel", ".csv": "CSV", ".tsv": "TSV"}
_SHARPNESS = 2


def last_folder() -> Path:
    """Where the user last opened or saved something."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return next(
        filter(Path.is_dir, map(Path, (QSettings().value("folder") or documents, Path.home()))), Path()
    )


def ask_save_path(parent: QWidget, name: str, kinds: Mapping[str, str], replace: bool = True) -> Path | None:
    """`kinds` maps each extension to its name. Without `replace`, the caller refuses a name that is taken."""
    filters = {f"{title} (*{suffix})": suffix for suffix, title in kinds.items()}
    box = QFileDialog(
        parent, tr("Save as"), str(last_folder() / f"{name}{next(iter(kinds))}"), ";;".join(filters)
    )
    box.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    box.setOption(QFileDialog.Option.DontConfirmOverwrite, not replace)
    box.setDefaultSuffix(next(iter(kinds)))
    box.filterSelected.connect(lambda kind: box.setDefaultSuffix(filters[kind]))
    path, suffix = Path(box.selectedFiles()[0]) if box.exec() else None, box.defaultSuffix()
    box.deleteLater()
    if path and path.suffix.lower() not in kinds:
        # The box takes the end of v1.2 for an extension, and so has not asked about the full name.
        path = path.with_name(f"{path.name}.{suffix}")
        if path.exists():
            raise HualunError(tr("{path} exists already. To replace it, give its full name.", path=path))
    return path and _noted([path])[0]


def ask_beside(
    session: Session, parent: QWidget, name: str, kinds: Mapping[str, str], replace: bool = True
) -> Path | None:
    """Offers a name that starts with the project's."""
    return ask_save_path(parent, f"{session.project.path.stem}-{name}", kinds, replace)


def ask_paths(parent: QWidget, title: str, kinds: str = "") -> list[Path]:
    return _noted(
        [Path(name) for name in QFileDialog.getOpenFileNames(parent, title, str(last_folder()), kinds)[0]]
    )


def ask_projects(parent: QWidget, title: str) -> list[Path]:
    return ask_paths(parent, title, "Hualun (*.hualun);;(*)")


def _noted(paths: list[Path]) -> list[Path]:
    if paths:
        QSettings().setValue("folder", str(paths[0].parent))
    return paths


def save_table(session: Session, parent: QWidget, name: str, rows: Iterable[Sequence[object]]) -> None:
    if path := ask_beside(session, parent, name, {".csv": "CSV"}):
        _write(session, path, table_files.write_text(rows))


def save_picture(
    session: Session, parent: QWidget, name: str, size: QSize, paint: Callable[[QPainter], object]
) -> None:
    from PySide6.QtSvg import QSvgGenerator

    if not (path := ask_beside(session, parent, name, {".svg": "SVG", ".png": "PNG"})):
        return
    data = QBuffer()
    if path.suffix.lower() == ".png":
        image = QImage(size * _SHARPNESS, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(_SHARPNESS)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            paint(painter)
        image.save(data, "PNG")  # type: ignore[call-overload]
    else:
        svg = QSvgGenerator()
        svg.setOutputDevice(data)
        svg.setResolution(parent.logicalDpiX())
        svg.setSize(size)
        svg.setViewBox(QRect(QPoint(), size))
        svg.setTitle(name)
        with QPainter(svg) as painter:
            paint(painter)
    _write(session, path, bytes(data.data().data()))


def _write(session: Session, path: Path, data: bytes) -> None:
    files.write_file(path, data)
    session.say(tr("Wrote {path}.", path=path))
