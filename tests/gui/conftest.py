import shutil
import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication, QFileDialog

from benchmarks.support.driving import User, prepare
from hualun.core.learning import jobs
from hualun.core.learning.contract import finish
from hualun.db import Project
from hualun.gui.session import preferences

CONFIRMED = """# 一
A: 明天/t/date 行/a/agree 吗/y/ask
B: 行/a/agree 我/r/person 去/v/go
A: 我/r/person 行/v/go
"""
TO_DO = """# 二
A: 我 明天 行 吗
B: 行 研究生 命
A: 我 去 𠮷 家
"""


@pytest.fixture(scope="session")
def prepared(qapp, tmp_path_factory):
    prepare(tmp_path_factory.mktemp("preferences"))


@pytest.fixture
def open_window(prepared, qtbot):
    """Opens windows, and afterwards checks that none has left a thread or a preference behind."""
    users, threads = [], set(threading.enumerate())

    def opened(project, **options):
        users.append(User(project, **options))
        return users[-1]

    yield opened
    for user in users:
        user.close()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    changed = {"zoom", "colours"} & set(QSettings().allKeys())
    QSettings().clear()
    QSettings().setValue("language", "en")
    preferences.apply_language()
    if changed:
        preferences.apply_look()
    assert set(threading.enumerate()) <= threads


@pytest.fixture
def new_project(tmp_path):
    """One that does not learn by itself, so that suggestions are the most frequent senses."""

    def made(*texts, name="p", annotator="ann"):
        project = Project.create(tmp_path / f"{name}.hualun", annotator=annotator)
        project.settings.set("learn as you work", False)
        for text in texts:
            project.dialogs.new("", text)
        return project

    return made


@pytest.fixture
def user(open_window, new_project):
    """At the first word of dialog 二."""
    return open_window(new_project(CONFIRMED, TO_DO))


@pytest.fixture(scope="session")
def trained_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("trained") / "starter.hualun"
    with Project.create(path, starter=True) as project:
        with project.edit("Keep the tests quick"):
            for dialog in list(project.dialogs.titles())[20:150]:
                project.dialogs.delete(dialog)
        project.settings.set("learn as you work", False)
        for family in jobs.FAMILIES:
            for job in jobs.jobs_of(family):
                project.models.set_settings(
                    job, family, replace(project.models.settings(job, family), epochs=5)
                )
        for job in jobs.trainable("default", project.models.snapshot().corpus):
            finish(project.models.train(job))
    return path


@pytest.fixture
def trained(open_window, trained_file, tmp_path):
    """On a part of the starter project, with its models, at the first raw dialog."""
    return open_window(Project(shutil.copy(trained_file, tmp_path), "ann"))


@pytest.fixture
def choose_files(monkeypatch):
    """Stands in for the system's file boxes."""

    def choose(*paths):
        names = list(map(str, paths))
        monkeypatch.setattr(QFileDialog, "exec", lambda _: 1)
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: names)
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (names, ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: names[0])
        return paths[0]

    return choose
