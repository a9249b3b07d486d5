"""The effort benchmark's control: the same window and keys, with no model and no reference."""

from collections.abc import Sequence

from hualun.core.suggest.suggester import OPTIONS, Option, Suggester, Suggestion
from hualun.core.suggest.tag_matching import common_pairs
from hualun.core.turns import Turn
from hualun.db import Project


class MostFrequent(Suggester):
    """Offers a word's senses by how often each has been confirmed, and then the tags of the most entries."""

    def suggest(self, turns: Sequence[Turn], guesses: int = OPTIONS) -> list[list[Suggestion]]:
        common = common_pairs(self.lexicon)

        def suggestion(form: str) -> Suggestion:
            uses = {sense.pair: self.uses.get(sense.id, 0) for sense in self.lexicon.listed(form)}
            total = sum(uses.values()) or 1
            ranked = [*sorted(uses, key=uses.get, reverse=True), *(p for p in common if p not in uses)]
            # A guess has a token chance, or the window would hide it as hopeless.
            options = (Option(*pair, pair in uses, uses.get(pair, total / 100) / total) for pair in ranked)
            return Suggestion(list(options)[: max(OPTIONS, len(uses))])

        def suggest_all(spoken: Sequence[Turn]) -> list[list[Suggestion]]:
            return [list(map(suggestion, turn.forms)) for turn in spoken]

        return self.lexicon.token_rules.skipping_bare(turns, suggest_all, Suggestion([]))


class ControlProject(Project):
    """Never trains, so its words are cut by rjieba and the words confirmed so far."""

    def __init__(self, *arguments) -> None:
        super().__init__(*arguments)
        self.settings.set("learn as you work", False)
        self.reference.choose(None)

    def suggester(self, family=None, alpha=None) -> Suggester:
        return MostFrequent(self.lexicon, self.uses, None)
