"""The project and the files that the scale benchmark works on."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from benchmarks.support import synthetic
from hualun.core.layers import with_annotations
from hualun.core.turns import Annotation, Turn
from hualun.db import Project

Figures = Iterator[tuple[str, float]]
ACTS = [f"act{number}" for number in range(12)]
RAW_DIALOG = "raw"
"""The title of a dialog of raw text that no model has seen."""
_UNCONFIRMED, _TREES, _RAW_DIALOG_WORDS, _SAMPLE_WORDS = 0.1, 0.03, 3000, 10_000


class Queries(NamedTuple):
    word: str
    """Of middling frequency."""
    cql: str
    """Three words in a row."""


@dataclass(frozen=True)
class Material:
    folder: Path

    @property
    def project(self) -> Path:
        return self.folder / "scale.hualun"

    @property
    def tagged(self) -> Path:
        """The project's words as tagged text, to import."""
        return self.folder / "tagged.txt"

    @property
    def unseen(self) -> Path:
        """As many words again, segmented, in turns that no model has seen."""
        return self.folder / "unseen.txt"

    @property
    def sample(self) -> Path:
        """10,000 unseen words as raw text."""
        return self.folder / "sample.txt"

    def make(self, words: int, titles: bool) -> None:
        synthetic.write(self.tagged, words, titles, _UNCONFIRMED)
        synthetic.write_unseen(self.unseen, words, words)
        synthetic.write_unseen(self.sample, words, _SAMPLE_WORDS, raw=True)
        raw = synthetic.write_unseen(self.folder / f"{RAW_DIALOG}.txt", words, _RAW_DIALOG_WORDS, raw=True)
        dialogs, chance = synthetic.dialogs(words, titles, _UNCONFIRMED, _TREES), random.Random(0)
        with Project.create(self.project) as project:
            project.layers.add("act", "label", ACTS)
            project.layers.add("time", "span", ["date"])
            project.dialogs.add(
                [each._replace(turns=[_with_layers(turn, chance) for turn in each.turns]) for each in dialogs]
            )
            project.import_file(raw)

    def queries(self) -> Queries:
        with Project(self.project) as project:
            ranked = sorted(project.lexicon.by_id.values(), key=lambda sense: -project.uses[sense.id])
        cql = f'[pos="{ranked[3].pos}"] [word="{ranked[40].form}"] [sem="{ranked[10].sem}"]'
        return Queries(ranked[200].form, cql)


def _with_layers(turn: Turn, chance: random.Random) -> Turn:
    """A confirmed turn gets an act, which its first word mostly decides, and a span on each time word."""
    if not turn.words[0].confirmed:
        return turn
    act = ACTS[ord(turn.text[0]) % len(ACTS)] if chance.random() < 0.8 else chance.choice(ACTS)
    spans = [Annotation("time", "date", "", word.start, word.end) for word in turn.words if word.pos == "t"]
    return with_annotations(turn, [Annotation("act", act), Annotation("time"), *spans])
