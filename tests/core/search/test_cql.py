"""The parser's errors and limits, and the engine against a matcher that tries every way."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hualun.core.errors import HualunError
from hualun.core.search import finding
from hualun.core.search.cql.parser import parse
from hualun.core.search.query import QueryError
from hualun.core.tags import Tag, TagSets
from hualun.core.turns import Dialog, Phrase, Status, Token, spell_out
from hualun.db import Project


@pytest.mark.parametrize(
    ("query", "column", "problem"),
    [
        ("  ", 1, "Type some"),
        ('[word="𠮷" & lemma="a"]', 13, "One of word, pos"),
        ("[laugh]", 2, "backslash"),
        ('[word="行"', 10, r"ends where \]"),
        ('[word="行]', 7, "never closed"),
        ("[word=行]", 7, "quotation marks"),
        ('[word "行"]', 7, "= or !="),
        ('"行" "?"', 5, "no regular expression"),
        ('"行" 吗', 5, "“吗” stands"),
        ('"行"{3,1}', 4, "smaller number first"),
        ('"行"{,}', 4, "smaller number first"),
        ('"行"%x', 5, "any case"),
        ('"行"? []*', 1, "optional"),
        ('@("行" "吗")', 1, "single word"),
        ('[state="done"]', 8, "unchecked, confirmed"),
        ('<s> "行" within np', 16, "only one"),
        ('"\udc80"', 2, "not a character"),
        ("行" * 2001, 2001, "at most 2,000"),
        ("(" * 900 + "[]", 22, "at most 20 deep"),
        ("[" + "!" * 900, 22, "at most 20 deep"),
        ("([]{30}){30}", 9, "too much"),
        ("[]{" + "9" * 1900 + "}", 3, "too much"),
        ('"((a{999}){999}){999}"', 1, "repeats too much"),
        ('"' + "(" * 25 + "a" + ")+" * 25 + '"', 1, "repeats too much"),
        ('"' + "(" * 900 + '"', 1, "too many groups"),
        ('"(?x)a{9 9 9 9 9 9 9 9}"', 1, "may start only"),
        ('"(?:' + "[ab]." * 300 + '){999}"', 1, "repeats too much"),
        ('"a+"' * 21, 81, "at most 20 regular"),
        ('"(?R)"', 1, "may start only"),
        ('"行" within <doc/>', 13, "no phrase label or span layer “doc”"),
        ('"行" within 3 s', 12, "no phrase label"),
        ('<doc id="1">', 2, "no phrase label"),
        ('"行" within "vp|pp"', 12, "no phrase label"),
        ('<np/> containing "行"', 7, "does not have “containing”"),
        ('"行" cut 5', 5, "does not have “cut”"),
        ('TAB "行" "吗"', 1, "does not have “TAB”"),
        ('~"行"', 1, "does not have “~”"),
        ("/np[]", 1, "does not have “/”"),
        ('ws("行", "obj", ".*")', 1, "does not have “ws”"),
        ('A = [word="行"]', 1, "“A” stands"),
        ('word="行"', 1, "“word” stands"),
        ('@1"行"', 2, "“1” stands"),
        ("<s>", 4, "ends where"),
        ('"行" <np> []', 5, "“<” stands"),
        ('"行"%d', 5, "any case"),
        ('(?greedy) "行"', 3, "standard"),
        ('(meet "行" "吗" 3 1)', 15, "smaller number first"),
        ('(meet "行" "吗")', 14, "a number"),
        ("a:[] a:[]", 6, "taken already"),
        ("a:[]+ b:[] :: a.word=b.word", 5, "cannot be repeated"),
        ("a:([] []) b:[]", 1, "single word"),
        ("a:[] :: a.word=c.word", 16, "label of a word"),
        ("a:[] [word=a.word]", 12, "compared after"),
        ('[previous.pos="n"]', 2, "whole turn"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_errors_point_at_their_column(query, column, problem):
    with pytest.raises(QueryError, match=problem) as caught:
        parse(query, TagSets([Tag("phrase", "np")]))
    assert caught.value.column == column


FORMS, TAGS = ["我", "行", "银行"], ["a", "v", ""]
TURNS = [
    ([(FORMS[(n // 3**k + k * k) % 3], TAGS[(n * k + n // 2) % 3]) for k in range(1 + n % 7)], "AB"[n % 2])
    for n in range(3, 200, 5)
]


def phrases(length):
    return [(0, length - 1), (1, length - 1), (length - 1, length)] if length > 2 else []


@pytest.fixture(scope="module")
def varied(tmp_path_factory):
    turns = [
        spell_out(
            Token(form, pos, "", Status.CONFIRMED if pos else Status.SEGMENTED) for form, pos in words
        )._replace(speaker=speaker, phrases=tuple(Phrase(*span, "np") for span in phrases(len(words))))
        for words, speaker in TURNS
    ]
    with (
        Project.create(tmp_path_factory.mktemp("cql") / "p.hualun") as project,
        pytest.MonkeyPatch.context() as patch,
    ):
        # Small, so that most turns are found through the indexes and in several batches.
        patch.setattr(finding, "_FIRST_BATCH", 40)
        project.dialogs.add([Dialog("all", turns)])
        yield project


# A condition is its text and a test of a word. A pattern is its text and a function that takes the
# words and a set of (position, target) and gives every such pair that it can lead to.
def comparison(attribute, value, negated):
    text = f'{attribute}{"!" * negated}="{value}"'

    def holds(word, denied=False):
        found = bool(re.fullmatch(value, word[attribute]))
        return found if negated == denied else bool(word[attribute]) and not found

    return text, holds


def denial(a):
    return f"!({a[0]})", lambda word, denied=False: a[1](word, not denied)


def junction(a, sign, b):
    def holds(word, denied=False):
        return (all if (sign == "&") != denied else any)(part[1](word, denied) for part in (a, b))

    return f"({a[0]} {sign} {b[0]})", holds


def slot(condition, marked):
    def step(words, states):
        fitting = ((at, target) for at, target in states if at < len(words) and condition[1](words[at]))
        return {(at + 1, at if marked and target is None else target) for at, target in fitting}

    return f"{'@' * marked}[{condition[0]}]", step


def repeat(part, bounds):
    sign, least, most = bounds

    def step(words, states):
        reached = set()
        for count in range(most + 1):
            reached |= states if count >= least else set()
            states = part[1](words, states)
        return reached

    return f"({part[0]}){sign}", step


VALUES = {"word": [*FORMS, ".*行", "我|银.", ".", "我|行"], "pos": [*TAGS, "a|v"], "speaker": ["A"]}
CONDITIONS = st.recursive(
    st.one_of(
        st.builds(comparison, st.just(a), st.sampled_from(v), st.booleans()) for a, v in VALUES.items()
    ),
    lambda inner: st.builds(denial, inner) | st.builds(junction, inner, st.sampled_from("&|"), inner),
    max_leaves=3,
)
BOUNDS = [
    ("?", 0, 1),
    ("*", 0, 8),
    ("+", 1, 8),
    ("{2}", 2, 2),
    ("{0,2}", 0, 2),
    ("{2,}", 2, 9),
    ("{1,3}", 1, 3),
]
PATTERNS = st.recursive(
    st.builds(slot, CONDITIONS | st.just(("", bool)), st.sampled_from([False, False, False, True])),
    lambda inner: (
        st.builds(lambda a, b: (f"{a[0]} {b[0]}", lambda w, s: b[1](w, a[1](w, s))), inner, inner)
        | st.builds(lambda a, b: (f"({a[0]} | {b[0]})", lambda w, s: a[1](w, s) | b[1](w, s)), inner, inner)
        | st.builds(repeat, inner, st.sampled_from(BOUNDS))
    ),
    max_leaves=5,
)


def naive(step, words, scopes, at_start, at_end, strategy):
    found = {
        (start, *way)
        for low, high in scopes
        for start in ([low] if at_start else range(low, high))
        for way in step(words[:high], {(start, None)})
        if way[0] == high or not at_end
    }

    def best(key):
        ranked = sorted(found, key=lambda m: (-m[1] if strategy == "longest" else m[1], (m[2] is None, m[2])))
        return {key(match): match for match in reversed(ranked)}.values()

    if at_start and at_end:
        return best(lambda match: match[:2])
    beats = {
        "standard": lambda a, b: a[0] < b[0] and a[1] == b[1],
        "longest": lambda a, b: a[0] <= b[0] and b[1] <= a[1],
        "shortest": lambda a, b: b[0] <= a[0] and a[1] <= b[1],
        "traditional": lambda a, b: False,
    }[strategy]
    found = best(lambda match: match[0])
    return [b for b in found if not any(a != b and a[2] == b[2] and beats(a, b) for a in found)]


def alike(step):
    """The pattern between two words that are the same."""

    def around(words, states):
        [(start, _)] = states
        ways = step(words, {(start + 1, None)})
        return {
            (at + 1, t) for at, t in ways if at < len(words) and words[at]["word"] == words[start]["word"]
        }

    return around


@settings(max_examples=150)
@given(
    PATTERNS,
    st.sampled_from(["s", "np"]),
    st.sampled_from([(False, False), (False, False), (True, False), (False, True), (True, True)]),
    st.sampled_from(["standard", "longest", "shortest", "traditional"]),
    st.booleans(),
)
def test_the_engine_agrees_with_a_naive_matcher(varied, pattern, scope, edges, strategy, labelled):
    (text, step), (at_start, at_end), constraint = pattern, edges, ""
    if labelled:
        text, step, constraint = f"a:[] {text} b:[]", alike(step), ":: a.word=b.word"
    query = (
        f"(?{strategy}) {f'<{scope}>' * at_start} {text} {f'</{scope}>' * at_end} {constraint} within {scope}"
    )
    try:
        hits = varied.search.find(query)
    except QueryError as error:
        refusal = str(error)
    else:
        refusal = ""
    if refusal:
        assert "too much" in refusal or ("optional" in refusal and step([], {(0, None)}))
        return
    expected = []
    for turn, (pairs, speaker) in zip(varied.turns.many(varied.turns.ids()), TURNS, strict=True):
        words = [{"word": form, "pos": pos, "speaker": speaker} for form, pos in pairs]
        scopes = phrases(len(words)) if scope == "np" else [(0, len(words))]
        for start, end, target in naive(step, words, scopes, at_start, at_end, strategy):
            expected.append((turn.id, turn.words[start].start, turn.words[end - 1].end, target))
    found = [
        (hit.turn, hit.start, hit.end, hit.word if hit.targeted and "@" in text else None) for hit in hits
    ]
    assert sorted(found, key=str) == sorted(expected, key=str)
    assert [hit[:2] for hit in found] == sorted(hit[:2] for hit in found)


PIECES = [
    *"[]()<>/{}\"'“”【】|&!=?*+,@%\\.^ 0９²c行\n",
    "word",
    "pos",
    "state",
    "within",
    "s",
    '"行"',
    "[]",
    "(?",
]


@settings(max_examples=150)
@given(
    PATTERNS,
    st.lists(
        st.tuples(st.integers(0, 80), st.integers(0, 2), st.sampled_from(PIECES) | st.text(max_size=2)),
        max_size=4,
    ),
)
def test_a_garbled_query_gives_hits_or_a_clear_error(varied, pattern, edits):
    query = pattern[0]
    for at, cut, piece in edits:
        at %= len(query) + 1
        query = query[:at] + piece + query[at + cut :]
    with suppress(HualunError):
        assert all(hit.match for hit in varied.search.find(query))
