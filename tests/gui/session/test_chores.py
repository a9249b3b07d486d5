"""What can wait follows the key's repaint, and workers stand still for a key."""

import sys
from functools import cached_property
from threading import Event, Thread

import pytest

from hualun.core import priority
from hualun.core.lexicon import Sense
from hualun.db import Project


def test_a_key_shows_before_its_chores_and_between_their_steps(user):
    chores, grid, words_seen = user.window.session.chores, user.page.grid, []

    def chore():
        for _ in range(2):
            words_seen.append(grid.word)
            yield

    chores.start(chore)
    user.strike("Right")
    assert (user.page.senses.form.text(), words_seen) == ("明天", [])
    while not words_seen:
        user.idle()
    user.press("Right")
    assert words_seen == [1, 2]


def test_closing_makes_only_the_calls_that_are_owed(user):
    chores, made = user.window.session.chores, []
    chores.do(lambda: made.append("redraw"))
    chores.do(lambda: made.append("save"), even_on_closing=True)
    user.window.close()
    assert made == ["save"]


def test_a_turn_is_cut_afresh_only_when_something_bears_on_it(open_window, new_project, monkeypatch):
    user = open_window(new_project("A: 我去\nB: 研究生命\nA: 他说好\nB: 研究完了\n", "A: 走/v\n"))
    boundaries, asked, ids = user.project.boundaries, [], user.page.grid.ids
    monkeypatch.setattr(boundaries, "catch_up", asked.extend)
    user.press("Right", "Left")
    assert asked == []
    user.project.senses.add(Sense("研究", "v"))
    user.look()
    assert asked == [ids[1], ids[3]]


@pytest.mark.parametrize(
    "keys", ["Return", "Return Ctrl+Z", "/", "Ctrl+J", "End Left Ctrl+J", "End /", "Ctrl+Return"]
)
def test_a_long_turn_shows_as_it_is_stored_after_an_edit(user, keys):
    dialog = user.project.dialogs.new("", "A: " + "明天 我 行 后天 " * 150)
    user.page.grid.open(dialog)
    for key in keys.split():
        user.press(key)
    user.press("Return")
    with Project(user.project.path) as other:
        assert user.window.session.turn_cache.many(user.page.grid.ids) == other.turns.many(user.page.grid.ids)


def test_a_worker_stands_still_during_a_claim_unless_it_holds_a_lock(monkeypatch):
    for patience in ("_LONGEST_CLAIM", "_STANDING"):
        monkeypatch.setattr(priority, patience, 60)
    unlocked, went_on = Event(), Event()

    def work():
        priority.give_way_if_wanted()
        with priority.without_giving_way():
            assert sys.getprofile() is None
            priority.claim()
            unlocked.set()
        went_on.set()

    priority.claim()
    priority.release()
    (thread := Thread(target=work)).start()
    assert unlocked.wait(60)
    assert not went_on.wait(0.05)
    priority.release()
    thread.join()
    assert went_on.is_set()


def test_a_worker_does_not_stand_still_inside_a_cached_property(monkeypatch):
    for patience in ("_LONGEST_CLAIM", "_STANDING"):
        monkeypatch.setattr(priority, patience, 60)
    computed = Event()

    class Batch:
        @cached_property
        def size(self):
            priority.claim()
            computed.set()

    def work():
        priority.give_way_if_wanted()
        return Batch().size

    priority.claim()
    priority.release()
    (thread := Thread(target=work)).start()
    went_on = computed.wait(30)
    priority.release()
    thread.join()
    assert went_on
