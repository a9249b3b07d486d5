"""Makes the manual's screenshots and its list of keys from the real window: `python -m docs.make`."""

import os
import wave
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PySide6.QtCore import QSettings

from benchmarks.support.driving import User, prepare
from hualun.core.learning.encoder import folders
from hualun.db import Project
from hualun.gui.pages.base import Pages
from hualun.gui.session import preferences
from hualun.gui.session.keys import MAC_STAND_INS, with_stand_ins

DOCS = Path(__file__).parent
INTRODUCTION = """# Keys

Ctrl+K lists the commands of the page in front, and finds one as you type.
If none of them fits, it finds the tabs and commands of the other pages. On a Mac, Ctrl is ⌘ and Alt is ⌥.
In a table, Enter goes to the word or edits the cell.
In a question, typing filters, Enter accepts and Esc cancels.

Chinese input methods take some keys for themselves, such as Ctrl+Shift+F. A command on such a key
has a second one, which is listed with it. macOS takes a few more:

| For | On a Mac, press |
|---|---|
"""
CALL = (
    "小王：喂，李老师，您好！我是小王。",
    "李老师：哎，你好。(0.6) 什么事？",
    "小王：那个，周三下午3:30的会，能不能改到周五？",
    "李老师：周五上午我有课……下午两点行吗？",
    "小王：行，那我们就在B302会议室开会。",
    "李老师：好的，你把PPT先发给我。<笑>",
    "小王：没问题，谢谢您，再见！",
)
"""The model-written call that the pictures show."""
TURN_SECONDS, SAMPLE_RATE = 4, 8000
PATIENCE = 300
"""Seconds to wait for models to be trained."""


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


def _write_subtitles(path):
    def cue(index, line):
        start = index * TURN_SECONDS
        return f"{index + 1}\n00:00:{start:02},400 --> 00:00:{start + TURN_SECONDS - 1:02},800\n{line}\n"

    path.write_text("\n".join(cue(index, line) for index, line in enumerate(CALL)), "utf-8")


def _write_recording(path):
    """Stands in for speech with a burst of noise for each character."""
    random, turns = np.random.default_rng(0), []
    pause = np.zeros(SAMPLE_RATE // 2)
    for line in CALL:
        burst = np.hanning((TURN_SECONDS * SAMPLE_RATE - len(pause) * 3 // 2) // len(line))
        loudness = np.concatenate(
            [pause, *(burst * random.uniform(0.2, 1) * each.isalnum() for each in line)]
        )
        turns.append(np.pad(loudness, (0, TURN_SECONDS * SAMPLE_RATE - len(loudness))))
    loudness = np.concatenate(turns)
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        sound.writeframes((loudness * random.uniform(-20_000, 20_000, len(loudness))).astype("<i2").tobytes())


def call_project(folder):
    """A new project with the call's subtitles and recording, as the guide makes it."""
    subtitles, recording = folder / "改时间.srt", folder / "改时间.wav"
    _write_subtitles(subtitles)
    _write_recording(recording)
    project = Project.create(folder / "calls.hualun", tags="meeting", annotator="you")
    project.import_file(subtitles)
    [dialog] = project.dialogs.titles()
    project.dialogs.set_recording(dialog, recording)
    for layer in ("act", "time"):
        project.labeller.set_hidden(layer, False)
    return project


def shoot(user, name):
    user.wait(PATIENCE)
    user.window.grab().save(str(DOCS / "images" / f"{name}.png"), quality=0)


def shoot_starter(user):
    """The pages that need a corpus."""
    user.wait(PATIENCE)
    user.press("Ctrl+Return", "Ctrl+Return", "Ctrl+G")
    user.wait_until(lambda: user.page.examples.of_sense.table.items)
    shoot(user, "inspector")
    user.press("Ctrl+2", "F3")
    shoot(user, "lexicon")
    user.press("Ctrl+4")
    user.answer('[pos="t"] []{0,2} @[word="点|号"]')
    shoot(user, "search")
    user.press("Ctrl+Tab")
    user.page.unit.setCurrentIndex(user.page.unit.findData("sense"))
    user.page.recount()
    shoot(user, "statistics")
    user.press("Ctrl+5", "F3")
    shoot(user, "review")


def shoot_call(user):
    """Work on a new transcript. It ends in Chinese and in the dark theme."""
    user.wait(PATIENCE)
    user.press("F7", "Ctrl+Return", "Ctrl+Return")
    shoot(user, "annotate")
    user.press("Ctrl+T")
    shoot(user, "treebank")
    user.press("Ctrl+1")
    QSettings().setValue("colours", "dark")
    preferences.apply_look()
    user.command("language")
    user.answer("zh")
    user.window.resize(1366, 768)
    user.wait(PATIENCE)
    user.press("Space")
    shoot(user, "chinese")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ[folders.VARIABLE] = folder  # the pictures show the models that need no download
        prepare(Path(folder))
        (DOCS / "images").mkdir(exist_ok=True)
        empty = User(Project.create(Path(folder, "empty.hualun")))
        (DOCS / "keys.md").write_text(keys_text(empty), "utf-8")
        empty.close()
        starter = User(Project.create(Path(folder, "starter.hualun"), starter=True, annotator="you"))
        shoot_starter(starter)
        starter.close()
        call = User(call_project(Path(folder)))
        shoot_call(call)
        call.close()
