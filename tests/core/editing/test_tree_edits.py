from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hualun.core.editing import tree_edits
from hualun.core.errors import HualunError
from hualun.core.trees import MAX_DEPTH, chunk_spans, walk
from hualun.core.turns import Phrase

LENGTH = 7
TREE = Phrase(0, 5, "dj"), Phrase(0, 2, "np"), Phrase(2, 5, "vp"), Phrase(3, 5, "np")
number = st.integers(0, LENGTH - 1)


@given(st.lists(st.tuples(st.sampled_from(["wrap", "wrap", "unwrap", "start", "end"]), number, number)))
def test_no_edits_make_brackets_cross(edits):
    phrases = ()
    for kind, a, b in edits:
        with suppress(HualunError):
            if kind == "wrap":
                phrases, at = tree_edits.wrap(phrases, new := Phrase(min(a, b), max(a, b) + 1, "np"), b - 1)
                assert phrases[at] == new
            elif phrases and kind == "unwrap":
                phrases = tree_edits.unwrap(phrases, a % len(phrases))
            elif phrases:
                phrases, _ = tree_edits.move_edge(phrases, a % len(phrases), kind, b % 2 * 2 - 1, LENGTH)
        tree_edits.check_tree(phrases, LENGTH)
    assert len(list(walk(phrases, LENGTH))) == LENGTH + 2 * len(phrases)
    assert [n for span in chunk_spans(phrases, LENGTH, ()) for n in range(*span)] == list(range(LENGTH))


def test_a_crossing_phrase_is_refused_by_name():
    with pytest.raises(HualunError, match="cross the np"):
        tree_edits.wrap(TREE, Phrase(1, 3, "vp"))


def test_a_phrase_over_the_same_words_goes_outside_unless_told():
    assert tree_edits.wrap(TREE, Phrase(0, 2, "tp"))[1] == 1
    assert tree_edits.wrap(TREE, Phrase(0, 2, "tp"), inside=1)[1] == 2


def test_an_edge_steps_over_a_whole_phrase_and_stays_inside_its_parent():
    moved, at = tree_edits.move_edge(TREE, 2, "start", -1, 5)
    assert (moved, at) == ((TREE[0], Phrase(0, 5, "vp"), TREE[1], TREE[3]), 1)
    with pytest.raises(HualunError, match="no further"):
        tree_edits.move_edge(TREE, 3, "end", 1, 6)


@pytest.mark.parametrize(
    "phrases",
    [TREE[::-1], [Phrase(0, 6, "dj")], [Phrase(1, 1, "np")], [Phrase(0, 1, "")], [TREE[0]] * (MAX_DEPTH + 1)],
)
def test_a_bad_tree_is_refused(phrases):
    with pytest.raises(HualunError):
        tree_edits.check_tree(phrases, 5)


def test_a_label_has_a_role_unless_the_project_knows_it_whole():
    assert tree_edits.parse_label("np-DZ") == ("np", "DZ")
    assert tree_edits.parse_label("np-DZ", ["np-DZ"]) == ("np-DZ", "")
    assert tree_edits.parse_label("-NONE-") == ("-NONE-", "")
