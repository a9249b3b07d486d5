"""Colours and fonts, light and dark."""

from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files
from pathlib import Path

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

# Named, or Qt would pick a Japanese face for Han characters.
_CHINESE_FACES = ["Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei UI", "Source Han Sans SC"]


@dataclass(frozen=True)
class Colours:
    """The colours of one theme, by what they are for."""

    window: QColor
    paper: QColor
    line: QColor
    ink: QColor
    muted: QColor
    accent: QColor
    selected: QColor
    band: QColor
    good: QColor
    doubt: QColor
    doubt_fill: QColor
    new: QColor
    new_fill: QColor
    error: QColor
    idle: QColor
    """The selected row of a table that does not have the keys."""
    hairline: QColor
    track: QColor


LIGHT = Colours(
    window=QColor("#f3f4f6"),
    paper=QColor("#ffffff"),
    line=QColor("#dcdfe5"),
    ink=QColor("#1c2129"),
    muted=QColor("#667080"),
    accent=QColor("#2563c9"),
    selected=QColor("#dce8fb"),
    band=QColor("#f5f8fd"),
    good=QColor("#1d7a55"),
    doubt=QColor("#a15c00"),
    doubt_fill=QColor("#fdf0d5"),
    new=QColor("#7b3fc4"),
    new_fill=QColor("#f1e9fc"),
    error=QColor("#c22f2f"),
    idle=QColor("#e8edf6"),
    hairline=QColor("#eceef2"),
    track=QColor("#b9c0cc"),
)
DARK = Colours(
    window=QColor("#191c22"),
    paper=QColor("#20242c"),
    line=QColor("#343a46"),
    ink=QColor("#e7eaf0"),
    muted=QColor("#98a2b3"),
    accent=QColor("#74a7f7"),
    selected=QColor("#2f4a75"),
    band=QColor("#272e3a"),
    good=QColor("#5fcb9c"),
    doubt=QColor("#f0b654"),
    doubt_fill=QColor("#41351d"),
    new=QColor("#c7a1f7"),
    new_fill=QColor("#372c4b"),
    error=QColor("#ff8585"),
    idle=QColor("#323e54"),
    hairline=QColor("#2b303a"),
    track=QColor("#677185"),
)
_in_use, _size = LIGHT, 9.5

_STYLE = """
QToolTip {{ color: {ink}; background: {paper}; border: 1px solid {line}; padding: 4px; }}
QMenuBar, QStatusBar {{ background: {window}; }}
QMenuBar::item {{ padding: 4px 9px; }}
QMenuBar::item:selected, QMenu::item:selected {{ background: {selected}; color: {ink}; }}
QStatusBar {{ border-top: 1px solid {line}; }}
QStatusBar::item {{ border: none; }}
QMenu {{ background: {paper}; border: 1px solid {line}; padding: 4px; }}
QMenu::item {{ padding: 3px 16px 3px 8px; border-radius: 4px; }}
QMenu::indicator {{ margin-left: 4px; }}
QMenu::separator {{ background: {line}; height: 1px; margin: 4px 6px; }}
QSplitter::handle {{ background: {line}; }}
QTabBar::tab {{ color: {muted}; padding: 6px 14px; border: none; border-bottom: 2px solid transparent; }}
QTabBar::tab:hover, QTabBar::tab:focus {{ color: {ink}; }}
QTabBar::tab:selected {{ color: {ink}; border-bottom-color: {accent}; }}
QTabBar[role="inner"]::tab {{ padding: 3px 12px; margin: 5px 0 5px 8px; border: none; border-radius: 5px; }}
QTabBar[role="inner"]::tab:selected {{ background: {selected}; }}
QAbstractScrollArea {{ border: none; background: {paper}; }}
QAbstractItemView {{ outline: none; selection-background-color: {selected}; selection-color: {ink}; }}
QHeaderView::section {{ background: {paper}; color: {muted}; border: none; border-bottom: 1px solid {line};
    padding: 4px 6px; }}
QLineEdit, QPlainTextEdit {{ background: {paper}; border: 1px solid {line}; border-radius: 5px;
    padding: 3px 6px; }}
QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {accent}; }}
QPushButton {{ background: {paper}; border: 1px solid {line}; border-radius: 5px; padding: 4px 12px; }}
QPushButton:hover, QPushButton:focus {{ border-color: {accent}; }}
QPushButton:disabled {{ color: {muted}; background: {window}; }}
QPushButton[role="primary"]:enabled {{ background: {accent}; border-color: {accent}; color: {paper}; }}
QPushButton[role="small"] {{ padding: 1px 8px; font-size: {small}pt; }}
QProgressBar {{ background: {line}; border: none; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 3px; }}
QScrollBar {{ background: {paper}; border: none; }}
QScrollBar:vertical {{ width: 11px; }}
QScrollBar:horizontal {{ height: 11px; }}
QScrollBar::handle {{ background: {line}; border-radius: 3px; margin: 2px;
    min-height: 28px; min-width: 7px; }}
QScrollBar::handle:hover {{ background: {muted}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QComboBox QAbstractItemView {{ border: 1px solid {accent}; }}
QComboBox {{ background: {paper}; border: 1px solid {line}; border-radius: 5px; padding: 3px 6px; }}
QComboBox:hover, QComboBox:focus {{ border-color: {accent}; }}
QComboBox::drop-down {{ border: none; width: 20px; }}
QComboBox::down-arrow {{ image: url("{pictures}/chevron.svg"); width: 10px; height: 10px; }}
QCheckBox::indicator, QMenu::indicator {{ width: 12px; height: 12px; border: 1px solid {muted};
    border-radius: 3px; }}
QCheckBox::indicator:checked, QMenu::indicator:checked {{ background: {accent}; border-color: {accent};
    image: url("{pictures}/{tick}"); }}
QRadioButton::indicator {{ width: 12px; height: 12px; border: 1px solid {muted}; border-radius: 7px; }}
QRadioButton::indicator:checked {{ width: 6px; height: 6px; border: 4px solid {accent}; }}
QCheckBox::indicator:focus, QRadioButton::indicator:focus {{ border-color: {ink}; }}
QSlider {{ min-height: 16px; }}
QSlider::groove:horizontal {{ background: {track}; height: 4px; border-radius: 2px; }}
QSlider::handle:horizontal {{ background: {accent}; width: 12px; margin: -4px 0; border-radius: 6px; }}
QSlider::handle:horizontal:focus {{ background: {ink}; }}
QSlider::handle:horizontal:disabled {{ background: {track}; }}
QLabel[role="small"] {{ color: {muted}; font-size: {small}pt; }}
QLabel[role="muted"] {{ color: {muted}; }}
QLabel[role="error"] {{ color: {error}; }}
QLabel[role="banner"] {{ color: {error}; background: {paper}; padding: 6px 10px; }}
QLabel[role="notice"] {{ color: {doubt}; }}
QLabel[role="heading"] {{ font-weight: 600; }}
QLabel[role="title"] {{ font-size: {large}pt; font-weight: 600; }}
QLabel[role="headword"] {{ font-size: {huge}pt; }}
QLineEdit[role="text"], QPlainTextEdit[role="text"] {{ font-size: {large}pt; }}
QFrame[role="rule"] {{ background: {line}; }}
QFrame[role="paper"] {{ background: {paper}; }}
QFrame[role="picker"] {{ background: {paper}; border: 1px solid {accent}; border-radius: 8px; }}
"""


@cache
def _system_font() -> QFont:
    return QApplication.font()


def apply(dark: bool, zoom: float = 1) -> None:
    global _in_use, _size
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    _in_use = shades = DARK if dark else LIGHT
    palette, role = QPalette(shades.window, shades.window), QPalette.ColorRole
    for colour, roles in (
        (shades.paper, (role.Base, role.Button, role.ToolTipBase)),
        (shades.ink, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText, role.HighlightedText)),
        (shades.muted, (role.PlaceholderText,)),
        (shades.selected, (role.Highlight,)),
        (shades.band, (role.AlternateBase,)),
        (shades.accent, (role.Accent, role.Link)),
    ):
        for each in roles:
            palette.setColor(each, colour)
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, shades.muted)
    base = QFont(_system_font())
    base.setFamilies(list(dict.fromkeys([base.family(), *_CHINESE_FACES])))
    size = _size = max(base.pointSizeF(), 9.5) * zoom
    base.setPointSizeF(size)
    application.setStyle("Fusion")
    application.setFont(base)
    application.setPalette(palette)
    names = {field.name: getattr(shades, field.name).name() for field in fields(shades)}
    names["pictures"] = Path(str(files("hualun.resources"))).as_posix()
    names["tick"] = "tick-dark.svg" if dark else "tick-light.svg"
    application.setStyleSheet(_STYLE.format(small=size * 0.87, large=size * 1.2, huge=size * 1.9, **names))


def colours() -> Colours:
    return _in_use


def text_size() -> float:
    """In points. It follows the user's system and zoom."""
    return _size
