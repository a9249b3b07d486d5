"""Makes the manual's screenshots and its list of keys from the real window: `python -m docs.make`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QSettings

from benchmarks.driving import User, prepare
from hualun.db import Project
from hualun.gui.pages.base import Pages
from hualun.gui.session import preferences
from hualun.gui.session.keys import MAC_STAND_INS, with_stand_ins

DOCS = Path(__file__).parent
INTRODUCTION = """# Keys

Ctrl+K lists the commands of the page in front, and finds one as you type. On a Mac, Ctrl is ⌘ and Alt is ⌥.
In a table, Enter goes to the word or edits the cell.
In a question, typing filters, Enter accepts and Esc cancels.

Chinese input methods take some keys for themselves, such as Ctrl+Shift+F. A command on such a key
has a second one, which is listed with it. macOS takes a few more:

| For | On a Mac, press |
|---|---|
"""


def _key_cell(keys):
    names = (key.replace("Return", "Enter").replace("Meta", "Control") for key in keys)
    return ", ".join(f"<kbd>{name}</kbd>" for name in names if name and "Backtab" not in name)


def _mac_rows():
    for key, stand_in in MAC_STAND_INS.items():
        if taken := _key_cell([key]):
            yield f"| {taken} | {_key_cell([stand_in.replace('Ctrl', '⌘')])} |\n"


def keys_text(user):
    sections, pages = {}, user.window.pages
    for page in user.every_page():
        outer = pages.page(pages.name)
        title = f"{pages.name}: {outer.name}" if isinstance(outer, Pages) else pages.name
        sections.setdefault(
            "On every page", [menu for name, menu in user.window.menus().items() if name not in page.menus]
        )
        sections[title] = page.menus.values()
    lines = [INTRODUCTION + "".join(_mac_rows())]
    for title, menus in sections.items():
        lines += [f"## {title}", "", "| Key | Command |", "|---|---|"]
        for command in (action.command for actions in menus for action in actions):
            keys = [command.typed, *with_stand_ins(command.keys, platform="linux")]
            lines.append(f"| {_key_cell(keys)} | {command.title} |")
        lines.append("")
    return "\n".join(lines)


def screenshots(user):
    def shoot(name):
        user.wait()
        user.window.grab().save(str(DOCS / "images" / f"{name}.png"), quality=0)

    user.wait()
    user.press("Ctrl+Return", "Ctrl+Return")
    shoot("annotate")
    user.press("Ctrl+G")
    user.wait_until(lambda: user.page.examples.of_sense.table.items)
    shoot("inspector")
    user.press("Ctrl+2", "F3")
    shoot("lexicon")
    user.press("Ctrl+3", "PgDown", "PgDown", "Right", "Up")
    shoot("treebank")
    user.press("Ctrl+4")
    user.answer('[pos="t"] []{0,2} @[word="点|号"]')
    shoot("search")
    user.press("Ctrl+5")
    shoot("review")
    QSettings().setValue("colours", "dark")
    preferences.apply_look()
    user.command("language")
    user.answer("zh")
    user.window.resize(1366, 768)
    shoot("chinese")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        prepare(Path(folder))
        (DOCS / "images").mkdir(exist_ok=True)
        empty = User(Project.create(Path(folder, "empty.hualun")))
        (DOCS / "keys.md").write_text(keys_text(empty), "utf-8")
        empty.close()
        starter = User(Project.create(Path(folder, "starter.hualun"), starter=True, annotator="you"))
        screenshots(starter)
        starter.close()
