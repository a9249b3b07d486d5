"""Which words a count takes in, and how a query or a sentence says so."""

from collections.abc import Sequence

from hualun.core.corpus import Flags
from hualun.core.i18n import count_of, tr
from hualun.core.search.cql.lexer import is_cql, lexemes
from hualun.core.search.turn_batch import ColumnSource
from hualun.core.statistics.words import CountedItems, CountedWords, all_of, confirmed_in, equals

_NOT_A_MARK = 'mark="no"'


def condition_of(typed: str) -> str:
    """The condition that is meant by "行", [pos="v"] or pos="v"."""
    if not (typed := typed.strip()):
        return ""
    found = lexemes(typed)
    first, last = found[0], found[-2]
    if first.kind == "string":
        return f"word={typed}"
    return typed[1:-1].strip() if (first.text, last.text) == ("[", "]") else typed


def word_or_condition(typed: str) -> str:
    """Also takes a bare word."""
    word = typed.strip().removeprefix("\\")
    return condition_of(typed) if is_cql(typed) or not word else equals("word", word)


class CorpusPart:
    """What words are counted as, and which of them."""

    def __init__(self, unit: str, where: str = "", marks: bool = False, unconfirmed: bool = False) -> None:
        self.unit, self.marks, self._unconfirmed = unit, marks, unconfirmed
        self.where = self._asked = condition_of(where)
        """The test that all counted words pass. After `read`, it keeps unconfirmed work out too."""

    def read(
        self, source: ColumnSource, units: Sequence[str] = (), conditions: Sequence[str] = ()
    ) -> CountedWords:
        """Reads what this needs, and these other units and conditions."""
        units, conditions = [self.unit, *units], [self._asked, *conditions]
        if not self._unconfirmed:
            self.where = all_of(self._asked, confirmed_in(source.tags, units, conditions))
        return CountedWords(source, units, [self.where, "" if self.marks else _NOT_A_MARK, *conditions])

    def counted_words(self, words: CountedWords, items: CountedItems) -> Flags:
        return items.present & self._chosen(words)

    def word_query(self, condition: str, more: str = "") -> str:
        """A word of a query. One that is spelt out is known to be no mark."""
        no_mark = "" if self.marks or self.unit in ("word", "sense") else _NOT_A_MARK
        return f"[{all_of(condition, no_mark, more, self.where)}]"

    def turn_query(self, *conditions: str) -> str:
        return f"<s> [{all_of(*conditions, self.where)}]+ </s>"

    def describe(self, words: CountedWords, counted: Flags) -> str:
        total, chosen = int(counted.sum()), int(self._chosen(words).sum())
        if self.marks:
            text = tr("Counted {words}, with punctuation and sounds.", words=count_of(total, "word"))
        else:
            text = tr("Counted {words}, without punctuation and sounds.", words=count_of(total, "word"))
        if total != chosen:
            text = tr("{counted} {n:,} more have no such tag yet.", counted=text, n=chosen - total)
        return _with_unconfirmed(text, self._without_marks(words, self._asked) & ~self._chosen(words))

    def describe_turns(self, text: str, words: CountedWords, labelled: Flags) -> str:
        """Adds how many of the labelled turns were left out."""
        asked, chosen = (words.whole_turns(words.passing(test)) for test in (self._asked, self.where))
        return _with_unconfirmed(text, labelled & asked & ~chosen)

    def _chosen(self, words: CountedWords) -> Flags:
        return self._without_marks(words, self.where)

    def _without_marks(self, words: CountedWords, condition: str) -> Flags:
        return words.passing(condition) & words.passing("" if self.marks else _NOT_A_MARK)


def _with_unconfirmed(text: str, left_out: Flags) -> str:
    if not (count := int(left_out.sum())):
        return text
    return tr("{counted} {n:,} more are unconfirmed, and left out.", counted=text, n=count)
