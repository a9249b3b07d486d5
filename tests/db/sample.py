"""A small project with something of every kind, and ways to look into it."""

import sqlite3
from contextlib import closing

from sqlalchemy import select

from hualun.core.turns import Phrase, Place
from hualun.db import Project, schema
from hualun.db.history import steps

TEXT = """# 约时间
A: 我/r/person 明天/t/date 去/v/go
B: 明天/t/date 行/a/agree 吗/y/ask
A: 研究生/n/person 命/n/thing 很/d/degree 难/a/state
# 再约
A: 你/r/person 行/v/go 吗/y/ask
B: 我 明天 行
A: 𠮷先生/nr/person 明天/t/date 来/v/go
"""
TREE = (Phrase(0, 4, "dj"), Phrase(0, 2, "np"), Phrase(2, 4, "ap", "DZ"))


def make(path):
    with Project.create(path, annotator="Li") as project:
        project.dialogs.new("", TEXT)
        bracketed = project.turns.ids()[2]
        project.trees.set(bracketed, TREE)
        project.trees.set_complete(bracketed, True)
        steps.clear(project._store.connection)
    return path


def dump(project):
    """Every row that edits can change."""
    rows = project._store.connection.execute
    return {table.name: rows(select(table).order_by(*table.primary_key)).all() for table in schema.EDITED}


def turn(project, number):
    return project.turns.get(project.turns.ids()[number])


def place(project, number, word=0):
    return Place(project.turns.ids()[number], word)


def tagged(project, number):
    found = turn(project, number)
    pairs = zip(found.forms, found.words, strict=True)
    return " ".join("/".join(filter(None, (form, word.pos, word.sem))) for form, word in pairs)


def tamper(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"PRAGMA ignore_check_constraints = ON; {script}")
