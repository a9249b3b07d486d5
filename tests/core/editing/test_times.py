import pytest

from hualun.core.editing.times import clock_text, with_times, word_times
from hualun.core.errors import HualunError
from hualun.core.turns import Turn, Word


def timed(*times):
    words = (Word(n, n + 1, start_ms=start, end_ms=end) for n, (start, end) in enumerate(times))
    return Turn("我去吧"[: len(times)], tuple(words))


def test_words_times_are_cut_to_fit_the_turn():
    turn = with_times(timed((0, 100), (100, 200), (200, 300)), 150, 280)
    assert [(word.start_ms, word.end_ms) for word in turn.words] == [(None, None), (150, 200), (200, 280)]


@pytest.mark.parametrize(("start", "end"), [(5, 5), (9, 2), (-1, None)])
def test_impossible_times_are_refused(start, end):
    with pytest.raises(HualunError):
        with_times(timed((0, 100)), start, end)


def test_a_word_without_times_is_placed_by_its_characters():
    turn = timed(*[(None, None)] * 3)._replace(start_ms=1000, end_ms=4000)
    assert [word_times(turn, n) for n in range(3)] == [(1000, 2150), (1850, 3150), (2850, 4000)]


def test_clock_text():
    assert [clock_text(62_540), clock_text(3_602_500)] == ["1:02.5", "1:00:02.5"]
