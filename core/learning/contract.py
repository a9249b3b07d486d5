"""What every model offers. The project file and the window know models only by these types."""

from collections.abc import Callable, Collection, Generator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, Self, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from hualun.core.corpus import Corpus, Flags, Floats, Ints, Labels, Listing
from hualun.core.errors import HualunError
from hualun.core.learning.explanation import Explanation
from hualun.core.one_core import one_core
from hualun.core.progress import report
from hualun.core.tags import TagIds

Job = Literal["senses", "chunks", "words", "trees", "layers"]
Family = Literal["default", "pretrained", "paper"]
Arrays = dict[str, NDArray[Any]]
"""A saved model: numbers and strings, never objects."""


@dataclass(frozen=True)
class Settings:
    """How one model is trained. Each model has its own defaults, and ignores what it has no use for."""

    hidden: int = 0
    """Hidden units of the POS or character network; 0 lets the size follow the data."""
    sem_hidden: int = 0
    left: int = 2
    right: int = 2
    rate: float = 0.1
    momentum: float = 0.9
    epochs: int = 100
    """At most; training stops sooner when held-out data stops improving."""
    held_out: float = 0.1
    """The share of turns that decides when to stop."""
    seed: int = 0


class Progress(NamedTuple):
    """One step of a training. Yielded every few hundredths of a second, so that a run can be stopped."""

    epoch: int
    done: float
    """An estimate, from 0 to 1."""
    loss: float | None = None
    """The epoch's mean training loss, given once when it ends."""
    held_out_loss: float | None = None


PREPARING = Progress(0, 0)
"""Reported before the first epoch."""

T = TypeVar("T")
Work = Generator[Progress, None, T]
"""A training, or a piece of one. Any other long call is a plain function that uses `core.progress`."""


class CurvePoint(NamedTuple):
    """The losses at the end of one epoch."""

    epoch: int
    loss: float
    held_out_loss: float | None


class LossCurve:
    """The epoch that a training has reached, and its losses so far. Another thread may read it meanwhile."""

    def __init__(self) -> None:
        self.epoch = 0
        self.points: list[CurvePoint] = []

    def note(self, step: Progress) -> Progress:
        """Records a step, and hands it on."""
        self.epoch = step.epoch or self.epoch
        if step.loss is not None:
            held_out = step.held_out_loss
            self.points.append(CurvePoint(step.epoch, float(step.loss), held_out and float(held_out)))
        return step


StepWatcher = Callable[[Progress], object]


def watched(work: Work[T], watch: Callable[[Progress], Progress]) -> Work[T]:
    """The same work, with each step passed through `watch`."""
    while True:
        try:
            progress = next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result
        yield watch(progress)


def staged(work: Work[T], start: float, end: float) -> Work[T]:
    """The same work, counted as this stretch of a longer one."""
    return watched(work, lambda step: step._replace(done=start + step.done * (end - start)))


def without_curve(work: Work[T]) -> Work[T]:
    """The same work, for a network whose epochs and losses are not those to show."""
    return watched(work, lambda step: Progress(0, step.done))


@overload
def finish(work: Work[T], on_step: StepWatcher | None = None) -> T: ...
@overload
def finish(work: T) -> T: ...
def finish(work: Any, on_step: StepWatcher | None = None) -> Any:
    """Runs a training to its end on one core, reporting each step. A finished result is returned as it is."""
    if not isinstance(work, Generator):
        return work
    with one_core():
        while True:
            try:
                step = next(work)
            except StopIteration as stop:
                return stop.value
            if on_step:
                on_step(step)
            report(step.done)


@dataclass(frozen=True)
class Ranking:
    """Each word's candidate senses: all that are listed and some guesses, in order of probability.

    For `paper`, or when an alpha is asked for, the listed ones lead, in order of fused score.
    Words are numbered through all the turns given; word i owns the candidates starts[i]:starts[i + 1].
    Its first one is the model's choice. A word that the lexicon lacks has only unlisted guesses.
    """

    starts: Ints
    pos: Ints
    sem: Ints
    listed: Flags
    pos_output: Floats
    sem_output: Floats
    fused: Floats
    probability: Floats
    """The calibrated chance that the candidate is the right sense."""

    @property
    def choices(self) -> Ints:
        """A row for each word: the POS and the semantic class of its first candidate."""
        return np.stack([self.pos, self.sem], axis=1)[self.starts[:-1]]


class Activation(NamedTuple):
    """One layer's values, a row for each word or character."""

    network: str
    """One of POS, semantic and character; empty for a layer that both sense networks read."""
    layer: str
    """One of input, context, hidden and output, perhaps followed by more words."""
    values: Floats
    tags: Sequence[int] = ()
    """The tag that each column stands for, where columns do."""


class DamagedModelError(HualunError):
    """A saved model cannot be loaded. It can be trained again."""


class Model(Protocol):
    """A trained model. Never changed once trained, so any thread may use it."""

    def arrays(self) -> Arrays: ...


WORDS_BEFORE_GUESSING = 50
"""For a sense model that learns from the project alone."""


class SenseModel(Model, Protocol):
    """A model that ranks each word's senses."""

    words_before_guessing: ClassVar[int]
    """Until so many are confirmed, the model knows less about new words than rjieba's dictionary."""

    @property
    def alpha(self) -> float: ...

    def rank(self, corpus: Corpus, listing: Listing, guesses: int = 0, alpha: float | None = None) -> Ranking:
        """Ranks every word's senses, with up to `guesses` unlisted ones (at least one for a new word).

        A word's own confirmed tags are never looked at; a model may use those of its neighbours.
        The listing may hold words and tags that the model has never seen.
        """

    def choose(self, corpus: Corpus, listing: Listing) -> Ints:
        """The `choices` of `rank`, which may be found much sooner without the rest of the ranking."""

    def activations(self, corpus: Corpus, listing: Listing) -> list[Activation]:
        """Every layer from input to output, for the words of these turns."""

    def explain(self, turn: Corpus, listing: Listing, word: int, sense: TagIds, rival: TagIds) -> Explanation:
        """Why one of the candidates for a word of this one turn scores above or below another."""

    def update(self, recent: Corpus, rehearsed: Corpus, listing: Listing) -> Self:
        """A copy that has quickly learnt the `recent` turns, while not forgetting a sample of others."""


class WindowString(NamedTuple):
    """A string round a character, and what the network is told about it."""

    text: str
    pos: int
    inputs: Floats


@dataclass(frozen=True)
class CutTrace:
    """Why a text was cut as it was. Everything has a row for each character."""

    windows: Sequence[Sequence[WindowString]]
    layers: Sequence[Activation]
    outputs: Floats
    """Three columns: a piece starts here, neither, a piece ends here."""
    thresholds: Floats
    ends: Sequence[int]


class CutModel(Model, Protocol):
    """A model that cuts text into chunks or words."""

    def cut(self, texts: Sequence[str], listing: Listing) -> list[list[int]]:
        """Where each piece of each text ends. The pieces tile the text, which holds no white space."""

    def trace(self, text: str, listing: Listing) -> CutTrace: ...


class Bracket(NamedTuple):
    """The phrases that a parser proposes over words[start:end]."""

    start: int
    end: int
    labels: Labels
    chance: float
    """That both the span and its labels are right."""


class Chart(Protocol):
    """What a parser makes of one turn. It never changes, and needs the model no more."""

    def brackets(
        self, kept: Collection[tuple[int, int]] = (), removed: Collection[tuple[int, int]] = ()
    ) -> list[Bracket]:
        """The rest of a tree that has brackets on the `kept` spans and none on the `removed`, in order."""

    def labels(self, start: int, end: int) -> dict[Labels, float]:
        """The chance of each labelling of a bracket on this span, best first."""


class TreeModel(Model, Protocol):
    """A model that proposes trees."""

    def charts(self, corpus: Corpus, listing: Listing) -> Sequence[Chart]:
        """One for each turn, from its words and their POS. The corpus's trees are never looked at."""


class Trained(NamedTuple):
    """The result of training."""

    model: Model
    scores: Mapping[str, float]
    """Percentages on the held-out turns, by name, the main one first; empty if there were too few."""


class Trainer(NamedTuple):
    """One job's model in one family."""

    defaults: Settings
    train: Callable[[Any, Listing, Settings], Work[Trained]]
    """Is given a `Corpus` of the turns that have something confirmed for its job, and at least one.

    For `layers` it is given `LayerData`.
    """
    load: Callable[[Arrays], Model]
