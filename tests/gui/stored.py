"""Reads what is on disk, through a connection of its own."""

from hualun.core.formats.text.brackets import tree_text
from hualun.core.tags import pair_name
from hualun.db import Project


def turns(user):
    with Project(user.project.path) as project:
        return project.turns.many(project.turns.ids())


def lines(user):
    return [
        " ".join(
            f"{form}/{pair_name(word.pos, word.sem)}" if word.confirmed else form
            for form, word in zip(turn.forms, turn.words, strict=True)
        )
        for turn in turns(user)
    ]


def trees(user):
    return [tree_text(turn, bare=True) for turn in turns(user)]


def senses(user, form):
    with Project(user.project.path) as project:
        return {pair_name(sense.pos, sense.sem): sense for sense in project.lexicon.listed(form)}
