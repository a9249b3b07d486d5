"""Merges after edits drawn by chance."""

import os
from contextlib import suppress
from random import Random

import pytest

from hualun.core.errors import HualunError
from hualun.core.team.merge.conflicts import OURS, THEIRS
from hualun.core.turns import Place
from hualun.db.api import team
from hualun.db.store import provisional
from hualun.db.team import sides
from tests.db.edits import EDITS
from tests.db.layer_edits import EDITS_WITH_LAYERS, add_layers
from tests.db.sample import dump

pytestmark = pytest.mark.slow_on_server

SEEDS = range(int(os.environ.get("HUALUN_SEEDS", 6)))
FEWER_SEEDS = SEEDS[::2]


@pytest.fixture(autouse=True)
def layers_in_half_the_runs(project, seed, monkeypatch):
    if seed % 4 > 1:
        add_layers(project)
        monkeypatch.setitem(globals(), "EDITS", EDITS_WITH_LAYERS)


def edit(project, random, times):
    for _ in range(times):
        with suppress(HualunError):
            if random.random() < 0.25:
                undo_or_redo(project, random)
            else:
                random.choice(EDITS)(project, random)


def undo_or_redo(project, random):
    move = random.choice([project.undo, project.undo, project.redo])
    for _ in range(random.choice([1, 1, 2, 20])):
        move()


def state(project):
    """An entry that was deleted and made anew keeps the project's id and stamp."""
    return (
        sorted(tag._replace(id=0) for tag in project.tags.by_id.values()),
        sorted(sense._replace(unchecked=False, added=None, id=0) for sense in project.lexicon.by_id.values()),
        [project.dialogs.get(key) for key in project.dialogs.titles()],
    )


def merged(project, other, **options):
    before, revision = dump(project), project.revision
    done = project.team.merge(project.team.plan(other.path), **options)
    assert project.check() == []
    if project.revision != revision:
        after = dump(project)
        project.undo()
        assert dump(project) == before
        project.redo()
        assert dump(project) == after
    return done


@pytest.mark.parametrize("seed", SEEDS)
def test_an_untouched_project_comes_to_the_state_of_its_handout(project, hand_out, seed):
    # Otherwise the project would drop a label with its last use, and the hand-out would not.
    with project._store.edit("Keep the labels"):
        provisional.keep(project._store.connection, project.tags.by_id)
    random, other = Random(seed), hand_out()
    for _ in range(4):
        edit(other, random, 5)
        plan = project.team.plan(other.path)
        deleted = project.dialogs.titles().keys() - other.dialogs.titles().keys()
        assert [conflict.kind for conflict in plan.conflicts] == ["dialog"] * len(deleted)
        merged(project, other, prefer=THEIRS)
        assert state(project) == state(other)


@pytest.mark.parametrize("seed", SEEDS)
def test_open_conflicts_return_and_settled_ones_do_not(project, hand_out, seed):
    random = Random(seed)
    other = hand_out(tags=seed % 3 > 0)
    for _ in range(2):
        edit(other, random, 8)
        for chosen in random.choices(EDITS, k=8):
            with suppress(HualunError):
                chosen(project, random)
        left = merged(project, other).conflicts
        again = project.team.plan(other.path)
        assert again.incoming == {}
        assert bool(again.conflicts) == bool(left)
        merged(
            project,
            other,
            choices={c.key: random.choice([OURS, THEIRS]) for c in again.conflicts},
            prefer=OURS,
        )
        revision, last = project.revision, merged(project, other)
        assert (last.incoming, last.conflicts, project.revision) == ({}, [], revision)


def records_of(handout):
    return sides.read_side(handout._store.connection).records()


@pytest.mark.parametrize("seed", FEWER_SEEDS)
def test_any_copy_merges_against_the_last_state_that_it_shares_with_a_merged_one(
    project, hand_out, copy_of, seed
):
    """Each copy's past is a list of its states, which the test keeps apart from the log in the file."""
    random, first = Random(seed), hand_out()
    pasts, shared = {first: [records_of(first)]}, set()
    for _ in range(12):
        handout = random.choice(list(pasts))
        if random.random() < 0.3:
            pasts[copy := copy_of(handout, "Wang")] = list(pasts[handout])
            handout = copy
        revision = handout.revision
        while handout.revision == revision:
            edit(handout, random, 1)
        pasts[handout].append(records_of(handout))
        if random.random() < 0.5:
            past = pasts[handout]
            base = next((state for state in reversed(past) if id(state) in shared), past[0])
            plan = project.team.plan(handout.path)
            assert plan.merge.base.records() == base
            merged(project, handout, prefer=random.choice([OURS, THEIRS]))
            if past[-1] != base:
                shared.update(map(id, past))
                assert project.team.plan(handout.path).incoming == {}


@pytest.mark.parametrize("seed", FEWER_SEEDS)
def test_no_copy_erases_the_work_of_another_whatever_is_undone(project, hand_out, copy_of, seed):
    """Each copy has a word and an annotator of its own, who can undo only their own steps."""
    random, first = Random(seed), hand_out()
    places = [Place(t.id, n) for t in project.turns.many(project.turns.ids()) for n in range(len(t.words))]
    random.shuffle(places)
    words = {first: places.pop()}
    for number in range(30):
        handout = random.choice(list(words))
        if len(words) < 5 and random.random() < 0.2:
            words[handout := copy_of(handout, f"Copy {number}")] = places.pop()
        handout.words.confirm([words[handout]], "n", f"class{number}")
        with suppress(HualunError):
            while random.random() < 0.4:
                undo_or_redo(handout, random)
        if random.random() < 0.25:
            assert merged(project, handout).conflicts == []
    for handout, place in words.items():
        handout.turns.set_flag(place.turn, True)
        assert merged(project, handout).conflicts == []
    for handout, (turn, word) in words.items():
        assert project.turns.get(turn).words[word] == handout.turns.get(turn).words[word]


@pytest.mark.parametrize("seed", SEEDS)
def test_any_disagreements_can_be_settled_for_one_annotator(hand_out, opened, tmp_path, seed):
    random, others = Random(seed), [hand_out(who) for who in ("Wang", "Zhao", "Sun")]
    for other in others:
        edit(other, random, 10)
    paths = [other.path for other in others]
    team.start_adjudication(team.compare(paths), tmp_path / "gold")
    gold = opened(tmp_path / "gold", "Li")
    for disagreement in gold.team.compare(paths).disagreements:
        if disagreement.place:
            gold.team.settle(disagreement, [version.offered for version in disagreement.versions].index(True))
    assert gold.check() == []
    if gold.dialogs.titles().keys() & others[0].dialogs.titles().keys():
        assert not [d for d in team.compare([gold.path, paths[0]]).disagreements if d.kind != "brackets"]


def rework(project, random, key):
    """Edits one turn, and gives the turns that stand for it afterwards."""
    turn, before = project.turns.get(key), set(project.turns.ids())
    place = Place(key, random.randrange(1, len(turn.words)))
    random.choice(
        [
            lambda: project.words.confirm([place], "n", random.choice("xy")),
            lambda: project.words.merge(place._replace(word=0)),
            lambda: project.turns.set_text(key, f"嗯{turn.text[1:]}"),
            lambda: project.turns.set_speaker(key, "C"),
            lambda: project.turns.split(place),
            lambda: project.turns.insert(turn.dialog, key, f"C: 好/a {key}/m"),
            lambda: project.turns.delete(key),
        ]
    )()
    return project.turns.many([each for each in project.turns.ids() if each == key or each not in before])


@pytest.mark.parametrize("seed", SEEDS)
def test_edits_to_different_turns_all_survive(project, hand_out, seed):
    random, other = Random(seed), hand_out()
    expected = [
        t for key in project.turns.ids() for t in rework(random.choice([project, other]), random, key)
    ]
    assert merged(project, other).conflicts == []
    assert project.turns.many(project.turns.ids()) == expected
