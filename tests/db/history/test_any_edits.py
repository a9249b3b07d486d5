"""After any edits the project is consistent, and undo and redo are exact."""

import shutil
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from hualun.core.errors import HualunError
from hualun.db import DamagedError, Project
from hualun.db.backend import ClashError
from tests.db.layer_edits import EDITS_WITH_LAYERS as EDITS
from tests.db.layer_edits import add_layers
from tests.db.sample import dump

chance = st.randoms(use_true_random=True)


def attempt(call):
    """A refusal is fine, unless it shows that the edit got as far as a rule of the schema."""
    try:
        return call()
    except (ClashError, DamagedError):
        raise
    except HualunError:
        return None


class Editing(RuleBasedStateMachine):
    """Keeps the state after each step, and a second window that only follows the notices."""

    def __init__(self, sample):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.path = shutil.copy(sample, Path(self.folder.name, "p.hualun"))
        self.project, self.follower = Project(self.path, "Li"), Project(self.path, "Wang")
        add_layers(self.project)
        self.follower.refresh()
        self.states, self.at = [dump(self.project)], 0
        self.shown = {turn.id: turn for turn in self.follower.turns.many(self.follower.turns.ids())}
        self.orders = {key: self.follower.turns.ids(key) for key in self.follower.dialogs.titles()}
        self.follower.subscribe(self.redraw)

    def redraw(self, change):
        follower = self.follower
        for key in {*self.shown, *change.turns}:
            old = self.shown.get(key)
            if key in change.turns or change.tags or change.forms & set(old.forms):
                self.shown.pop(key, None)
                self.shown.update({turn.id: turn for turn in follower.turns.many([key])})
        self.orders.update({key: follower.turns.ids(key) for key in change.reordered_dialogs})

    def apply(self, call):
        revision = self.project.revision
        attempt(call)
        if self.project.revision == revision:
            assert dump(self.project) == self.states[self.at]
        else:
            assert self.project.revision == revision + 1
            self.at += 1
            self.states[self.at :] = [dump(self.project)]

    @rule(random=chance)
    def edit(self, random):
        for edit in random.choices(EDITS, k=3):
            self.apply(lambda edit=edit: edit(self.project, random))

    @rule(random=chance, fail=st.booleans())
    def edit_as_one_step(self, random, fail):
        def group():
            with self.project.edit("Several"):
                for edit in random.choices(EDITS, k=4):
                    attempt(lambda edit=edit: edit(self.project, random))
                if fail:
                    raise HualunError("no")

        self.apply(group)

    @rule(redo=st.booleans())
    def travel(self, redo):
        step = self.project.redo() if redo else self.project.undo()
        assert bool(step) == (self.at < len(self.states) - 1 if redo else self.at > 0)
        self.at += bool(step) * (1 if redo else -1)
        assert dump(self.project) == self.states[self.at]

    @rule()
    def reopen(self):
        self.project.close()
        self.project = Project(self.path, "Li")

    @invariant()
    def is_consistent(self):
        assert self.project.check() == []
        self.follower.refresh()
        ids = self.project.turns.ids()
        assert self.shown == {turn.id: turn for turn in self.project.turns.many(ids)}
        assert [key for dialog in sorted(self.orders) for key in self.orders[dialog]] == ids

    def teardown(self):
        with self.folder, self.follower:
            self.reopen()
            while self.at:
                self.travel(redo=False)
            assert self.project.check() == []
            self.reopen()
            while self.at < len(self.states) - 1:
                self.travel(redo=True)
            assert self.project.check() == self.follower.check() == []
            self.project.close()


def test_undo_and_redo_are_exact_after_any_edits(sample_file):
    few = settings(max_examples=7, stateful_step_count=14)
    run_state_machine_as_test(lambda: Editing(sample_file), settings=few)


@pytest.mark.parametrize("seed", range(3))
def test_two_annotators_who_edit_and_undo_at_will_keep_the_project_consistent(project, other, seed):
    random = Random(seed)
    add_layers(project)
    for count in range(90):
        one = random.choice([project, other])
        act = random.choice([one.undo, one.undo, one.redo, one.refresh, None, None, None])
        with suppress(ClashError):
            attempt(act or (lambda one=one: random.choice(EDITS)(one, random)))
        if not count % 10:
            assert one.check() == []
    assert project.check() == other.check() == []
