"""Whatever annotators do to a dialog, comparing and adjudicating keep their promises."""

import random
from contextlib import suppress
from itertools import count, permutations
from pathlib import Path

import pytest

from hualun.core.editing import turn_edits
from hualun.core.errors import HualunError
from hualun.core.team.compare.adjudicating import agreed
from hualun.core.turns import Phrase, Place, Status, Token, spell_out
from hualun.db import Project
from hualun.db.api import team

WORDS = [
    "我",
    "我们",
    "你",
    "明天",
    "后天",
    "去",
    "北京",
    "好",
    "好的",
    "嗯",
    "吗",
    "看看",
    "OK",
    "𠮷",
    "不行",
    "，",
]


def new_turn(rng):
    tokens = [Token(rng.choice(WORDS), "n", "", Status.CONFIRMED) for _ in range(rng.randint(1, 7))]
    return spell_out(tokens)._replace(speaker=rng.choice("AB"))


def edit(project, rng):
    turns = project.turns
    turn = turns.get(rng.choice(turns.ids()))
    at = rng.randrange(len(turn.words))
    place, word = Place(turn.id, at), turn.words[at]
    retyped = (
        turn.text[: word.start] + rng.choice(["", *WORDS]) + turn.text[rng.choice([word.start, word.end]) :]
    )
    edits = [
        lambda: turns.change("", place, lambda old: turn_edits.respell(old, at, rng.choice(WORDS))),
        lambda: turns.set_text(turn.id, retyped),
        lambda: turns.change("", place, lambda old: turn_edits.merge_words(old, at, at + 2)),
        lambda: turns.split(place),
        lambda: turns.merge(turn.id),
        lambda: turns.delete(turn.id),
        lambda: turns.add(new_turn(rng)._replace(dialog=turn.dialog), turn.id),
        lambda: turns.set_speaker(turn.id, "C"),
        lambda: project.words.confirm([place], rng.choice("va")),
        lambda: project.trees.set(turn.id, (Phrase(0, len(turn.words), "dj"), Phrase(at, at + 1, "np"))),
    ]
    with suppress(HualunError):
        rng.choice(edits)()


def annotators(folder, rng, opened):
    """Two or three files, which are hand-outs of one project or were imported separately."""
    turns, separately = [new_turn(rng) for _ in range(12)], rng.random() < 0.5
    paths = [folder / name for name in ["ann", "bo", "cy"][: rng.randint(2, 3)]]
    text = "\n".join(f"{turn.speaker}: " + " ".join(f"{form}/n" for form in turn.forms) for turn in turns)
    for path in paths if separately else [folder / "source"]:
        with Project.create(path) as made:
            made.dialogs.new("", text)
            for copy in () if separately else paths:
                made.team.hand_out(copy)
    projects = [opened(path, path.name) for path in paths]
    for project in projects:
        for _ in range(rng.randint(1, 5)):
            edit(project, rng)
    return projects


def outcome(comparison):
    """All that a comparison says, by the annotators' names."""
    names = comparison.names
    pairs = {
        frozenset((names[pair.first], names[pair.second])): (pair.scores, pair.words.f1, pair.brackets.f1)
        for pair in comparison.pairs
    }
    disputes = [
        (d.key, d.kind, d.title, dict(zip(names, d.versions, strict=True))) for d in comparison.disagreements
    ]
    left_out = dict(zip(names, comparison.left_out, strict=True))
    return (
        comparison.turns,
        left_out,
        comparison.scores,
        pairs,
        disputes,
        agreed(comparison, count(1).__next__, Path()),
    )


def transcript(project):
    return [(turn.speaker, "".join(turn.text.split())) for turn in project.turns.many(project.turns.ids())]


@pytest.mark.parametrize("seed", [*range(11), 138, 167, 170])
def test_no_order_matters_and_siding_with_one_annotator_gives_their_transcript(seed, tmp_path, opened):
    rng = random.Random(seed)
    projects = annotators(tmp_path, rng, opened)
    paths = [project.path for project in projects]
    comparison = team.compare(paths)
    for order in list(permutations(paths))[1:]:
        assert outcome(team.compare(order)) == outcome(comparison)
    team.start_adjudication(comparison, tmp_path / "gold")
    gold = opened(tmp_path / "gold", "Li")
    disagreements = gold.team.compare(paths).disagreements
    for annotator, project in enumerate(projects):
        for disagreement in disagreements:
            if disagreement.versions[annotator].offered:
                gold.team.settle(disagreement, annotator)
        assert (transcript(gold), gold.check()) == (transcript(project), [])
        assert [each.key for each in gold.team.compare(paths).disagreements] == [
            each.key for each in disagreements
        ]
