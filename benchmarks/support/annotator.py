"""A scripted annotator, who knows the right words and tags and enters them by the fewest keys."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence

from benchmarks.support.driving import User
from hualun.core.suggest.suggester import OPTIONS
from hualun.core.tags import TagPair, pair_name
from hualun.core.turns import Turn, Word

CONFIRMING = "confirming turns"


def route(start: int, goal: int, stops: Sequence[int], length: int) -> list[str]:
    """The fewest keys that move the cursor from one word of a turn to another. Tab goes to the `stops`."""
    paths, queue = {start: []}, deque([start])
    while goal not in paths:
        at = queue.popleft()
        moves = {"Right": at + 1, "Left": at - 1, "Home": 0, "End": length - 1}
        moves["Tab"] = min((n for n in stops if n > at), default=-1)
        moves["Shift+Tab"] = max((n for n in stops if n < at), default=-1)
        for key, to in moves.items():
            if 0 <= to < length and to not in paths:
                paths[to] = [*paths[at], key]
                queue.append(to)
    return paths[goal]


def boundary_keys(turn: Turn, index: int, gold: Turn) -> list[str]:
    """The keys for one edit that brings the end of a word, whose start is right, nearer to the right one."""
    word = turn.words[index]
    end = next(right.end for right in gold.words if right.start == word.start)
    if word.end < end:
        return ["Ctrl+J" if turn.words[index + 1].end <= end else "Alt+Right"]
    if word.end == end + 1 and all(right.end != word.end for right in gold.words):
        return ["Alt+Left"]
    length, at = word.end - word.start, str(end - word.start)
    if length == 2:
        return ["/"]
    # In a long word, 1 may also begin 10.
    return ["/", *at, *(["Return"] if int(f"{at}0") < length else [])]


def typings(right: TagPair, offered: Callable[[str], Sequence]) -> Iterator[tuple[str, list[str]]]:
    """The ways to choose a sense by name: some letters of its POS or class, then arrows and Enter."""
    name = pair_name(*right)
    for typed in (text[:length] for text in (name, right.sem) for length in range(1, len(text) + 1)):
        choices = offered(typed)
        if name in (names := [choice.text for choice in choices]):
            # A loose match is never selected unasked, so it takes one more arrow.
            down, up = names.index(name) + choices[0].loose, len(names) - names.index(name)
            yield typed, [*min(["Down"] * down, ["Up"] * up, key=len), "Return"]


class Annotator:
    """Fixes each turn's mistakes from left to right, and confirms it. `spent` has the keys by purpose."""

    def __init__(self, user: User) -> None:
        self.user, self.page, self.spent = user, user.page, Counter[str]()

    def annotate(self, key: int, gold: Turn) -> None:
        """Works on the turn with this id, which the cursor must be in, until it is wholly confirmed."""
        grid, rights = self.page.grid, {word.start: word for word in gold.words}
        for _ in range(100 * len(gold.text)):
            if grid.current.turn.id != key or grid.current.done:
                return
            turn, shown = grid.current.turn, grid.current.shown
            wrong = [
                n
                for n, word in enumerate(turn.words)
                if not is_right(word, shown[n].pair, rights.get(word.start))
            ]
            if not wrong:
                self._press(CONFIRMING, ".")
            elif grid.word != wrong[0]:
                stops = [n for n, tags in enumerate(shown) if tags.needs_a_look]
                self._press("moving", route(grid.word, wrong[0], stops, len(shown))[0])
            elif (right := rights[turn.words[grid.word].start]).end != turn.words[grid.word].end:
                self._press("fixing boundaries", *boundary_keys(turn, grid.word, gold))
            else:
                self._choose(right.pair)
                if self.user.window.session.prompts.picker.isVisible():
                    # The first mark of a kind to be tagged asks whether all such marks shall be.
                    self._press("choosing by name", "Down", "Return")
        raise AssertionError(f"the keys do not finish the turn {gold.text}")

    def _choose(self, right: TagPair) -> None:
        options = [option.pair for option in self.page.senses.options()]
        if right in options[:OPTIONS]:
            self._press("choosing by number", str(options.index(right) + 1))
            return
        ways = list(typings(right, self.page.tagging.question().choices))
        # A tag that begins with a digit or a sign would be taken for a command.
        opening, typed, keys = min(
            (([] if typed[0].isalpha() else ["+"], typed, keys) for typed, keys in ways),
            key=lambda way: sum(map(len, way)),
        )
        self._press("choosing by name", *opening)
        self.user.type(typed)
        self.spent["choosing by name"] += len(typed)
        self._press("choosing by name", *keys)

    def _press(self, purpose: str, *keys: str) -> None:
        self.user.press(*keys)
        self.spent[purpose] += len(keys)


def is_right(word: Word, tags: TagPair, right: Word | None) -> bool:
    """Any tags will do for what the text leaves untagged, since the window may want some for an emoji."""
    return right is not None and word.end == right.end and (tags == right.pair or not right.confirmed)
