"""Says why a word gets the suggestion that it does, and what a retraining has changed."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from heapq import nlargest
from typing import cast

from hualun.core.explain import examples, what_if
from hualun.core.explain.answer import Answer, explain
from hualun.core.explain.examples import NearExample
from hualun.core.explain.retraining import ChangedSuggestion, Retraining, changed_suggestions
from hualun.core.explain.what_if import Effect, Variation
from hualun.core.formats.text import tagged
from hualun.core.learning.contract import Job, SenseModel
from hualun.core.progress import report
from hualun.core.segmenting import Cutter, suggest_words
from hualun.core.suggest.suggester import Suggester
from hualun.core.tags import TagPair
from hualun.core.turns import Turn
from hualun.db.api.learning.models import Models
from hualun.db.api.turns import Turns
from hualun.db.learning.runs import Run, RunStore
from hualun.db.store.examples import shortlist
from hualun.db.store.store import Store

EXAMPLES = 12
COMPARED_WORDS = 20_000
_SHORTLIST = 60
"""So many uses of a sense are read by the model to find the nearest."""
_SIMILAR_WORDS = 30
_TURNS_AT_ONCE = 100


class Inspector:
    """`project.inspector`: explains suggestions. None of its calls changes the project."""

    def __init__(
        self,
        store: Store,
        turns: Turns,
        models: Models,
        suggester: Callable[[], Suggester],
        segmenter: Callable[[], Cutter],
    ) -> None:
        self._store, self._turns, self._models = store, turns, models
        self._suggester, self._segmenter = suggester, segmenter
        self._runs = RunStore(store)

    def read(self, text: str) -> Turn:
        """A turn to inspect that is not in the project, from raw or tagged text."""
        typed = tagged.read_turn(text, known_pos={tag.name for tag in self._store.lexicon.tags.of("pos")})
        [turn] = suggest_words([typed], self._segmenter())
        return turn

    def explain(
        self,
        turn: Turn,
        word: int,
        sense: TagPair | None = None,
        rival: TagPair | None = None,
        suggester: Suggester | None = None,
    ) -> Answer:
        """Why the word gets one sense and not another: by default its suggestion, and not the runner-up.

        If the word has other tags than its suggestion, those are the rival.
        """
        run = self._models.chosen("senses")
        by_fused = run is not None and run.family == "paper"
        return explain(suggester or self._suggester(), turn, word, sense, rival, by_fused)

    def examples(
        self, turn: Turn, word: int, sense: TagPair, count: int = EXAMPLES, suggester: Suggester | None = None
    ) -> list[NearExample]:
        """The nearest confirmed uses of the word in this sense, and then of other words with these tags."""
        wanted, own = max(count, _SHORTLIST), self._store.lexicon.find(turn.form(word), *sense)
        with self._store.reading():
            places = shortlist(self._store.connection, [own.id], turn, word, wanted) if own else []
            if len(places) < count:
                similar = self._similar_senses(turn.form(word), sense)
                places += shortlist(self._store.connection, similar, turn, word, wanted - len(places))
            turns = {each.id: each for each in self._turns.many({place.turn for place in places})}
        report(0.5)
        candidates = [NearExample(turns[place.turn], place.word) for place in places]
        return examples.nearest(suggester or self._suggester(), turn, word, candidates)[:count]

    def what_if(
        self,
        answer: Answer,
        variations: Sequence[Variation] | None = None,
        suggester: Suggester | None = None,
    ) -> list[Effect]:
        """What each variation would do, the largest effect first. By default, near neighbours are varied."""
        suggester = suggester or self._suggester()
        if variations is None:
            variations = what_if.likely_variations(answer, suggester)
        return what_if.effects(answer, suggester, variations)

    def history(self, job: Job = "senses") -> list[Run]:
        """The runs that have held-out scores, oldest first, with automatic ones since replaced."""
        return [run for run in self._runs.history(job) if run.scores]

    def last_retraining(self, dialog: int | None = None, words: int = COMPARED_WORDS) -> Retraining | None:
        """The suggestions that the sense model in use makes differently from the one before, if any.

        About so many unconfirmed `words` are compared, starting with those of the `dialog`.
        """
        after = self._models.chosen("senses")
        if not after or not (before := self._runs.before(after)):
            return None
        new = self._suggester()
        old = copy(new)
        old.model = cast(SenseModel, self._models.load_updated(before).model)
        changes: list[ChangedSuggestion] = []
        compared = 0
        for turns in self._unconfirmed_turns(dialog):
            if compared >= words:
                return Retraining(before.size, after.size, changes, compared, complete=False)
            report(compared / words)
            changes += changed_suggestions(old, new, turns)
            compared += sum(len(new.lexicon.token_rules.unconfirmed(turn)) for turn in turns)
        return Retraining(before.size, after.size, changes, compared, complete=True)

    def _unconfirmed_turns(self, first_dialog: int | None) -> Iterator[list[Turn]]:
        first = self._turns.ids(first_dialog, "unconfirmed") if first_dialog else []
        ids = list(dict.fromkeys([*first, *self._turns.ids(None, "unconfirmed")]))
        for start in range(0, len(ids), _TURNS_AT_ONCE):
            yield self._turns.many(ids[start : start + _TURNS_AT_ONCE])

    def _similar_senses(self, form: str, pair: TagPair) -> list[int]:
        """Other words' senses with these tags: those spelt most like this word, and then the most used."""
        uses, characters = self._store.counters.uses, set(form)
        senses = (
            sense
            for sense in self._store.lexicon.by_id.values()
            if sense.pos == pair.pos and sense.sem == pair.sem and sense.form != form and uses.get(sense.id)
        )
        best = nlargest(_SIMILAR_WORDS, senses, lambda s: (len(characters.intersection(s.form)), uses[s.id]))
        return [sense.id for sense in best]
