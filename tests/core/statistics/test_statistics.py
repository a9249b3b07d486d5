"""The counts against NLTK's, and against the concordances that they lead to."""

import csv
import random
from collections import Counter
from math import log2
from pathlib import Path

import pytest
from nltk import ConditionalFreqDist, FreqDist, ngrams
from nltk.collocations import BigramCollocationFinder
from nltk.metrics import BigramAssocMeasures as Nltk

from hualun.core.errors import HualunError
from hualun.core.search import finding
from hualun.core.tags import Tag
from hualun.core.turns import Dialog, Status, Token, spell_out
from hualun.db import Project

MARKS = ["，", '"', "<noise>"]
FORMS = ["我", "行", "行", "哈", "哈", "哈", "明天", "們", "们", "a|b", "\\x", "＼x", "“x”", "=1+1", *MARKS]


def made_up(rng):
    tags = [("n", "a"), ("nr", "a"), ("v", ""), ("", "")]
    pairs = [(rng.choice(FORMS), *rng.choice(tags)) for _ in range(rng.randint(1, 9))]
    tokens = (Token(*pair, Status.CONFIRMED if pair[1] else Status.SEGMENTED) for pair in pairs)
    return spell_out(tokens)._replace(speaker=rng.choice(["A", "B", "C", ""]))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    rng = random.Random(0)
    with (
        Project.create(tmp_path_factory.mktemp("counts") / "p.hualun") as project,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr(finding, "_FIRST_BATCH", 300)  # so that there are several batches
        dialogs = project.dialogs.add(
            [Dialog(t, [made_up(rng) for _ in range(30)]) for t in ("一", '"2"', "三")]
        )
        with project.edit("Annotate"):
            project.tagsets.edit(Tag("pos", "nr", parent="n", id=project.tags.id("pos", "nr")))
            project.layers.add("act", "label")
            project.layers.add("sex", "speaker")
            for key in project.turns.ids():
                project.layers.set(key, "act", rng.choice(["ask", "ask", "accept", "reject", ""]))
            project.layers.set_field(dialogs[0], "sex", "f", speaker="A")
        yield project


@pytest.fixture(scope="module")
def turns(project):
    return project.turns.many(project.turns.ids())


def spoken(turns):
    return [form for turn in turns for form in turn.forms if form not in MARKS]


@pytest.mark.parametrize("n", [1, 2, 3, 5])
@pytest.mark.parametrize("marks", [False, True])
def test_ngrams_stay_in_their_turn_and_stop_at_marks(project, turns, n, marks):
    grams = (gram for turn in turns for gram in ngrams(turn.forms, n) if marks or not set(gram) & set(MARKS))
    expected, listing = FreqDist(map(" ".join, grams)), project.statistics.frequencies(n=n, marks=marks)
    assert {row.item: row.frequency for row in listing} == expected
    assert [row.frequency for row in listing] == sorted(expected.values(), reverse=True)
    size = sum(len(turn.words) for turn in turns) if marks else len(spoken(turns))
    assert listing[0].per_thousand == pytest.approx(1000 * listing[0].frequency / size)


def test_a_groups_rate_is_over_its_own_tagged_words(project, turns):
    expected = ConditionalFreqDist(
        (turn.speaker, word.pos)
        for turn in turns
        for word, form in zip(turn.words, turn.forms, strict=True)
        if word.pos and form not in MARKS
    )
    listing = project.statistics.frequencies("pos", by="speaker_name")
    assert len(listing) == 12
    for row in listing:
        assert row.frequency == expected[row.group][row.item]
        assert row.per_thousand == pytest.approx(1000 * expected[row.group].freq(row.item))
    assert f"Counted {expected.N()} words" in listing.counted
    assert f"{len(spoken(turns)) - expected.N()} more have no such tag" in listing.counted


def test_collocations_of_a_running_text_score_as_nltks_bigrams(tmp_path):
    forms = [*random.Random(1).choices("我你行去好的了", [9, 7, 5, 3, 2, 1, 1], k=600), "完"]
    finder = BigramCollocationFinder.from_words(forms)
    with Project.create(tmp_path / "p.hualun") as project:
        project.dialogs.add([Dialog("one", [spell_out(map(Token, forms))])])
        listing = project.statistics.collocations("行", left=0, right=1, minimum=1)
    assert {row.item for row in listing} == {second for first, second in finder.ngram_fd if first == "行"}
    for row in listing:
        assert row.mi == pytest.approx(finder.score_ngram(Nltk.pmi, "行", row.item))
        assert row.log_dice == pytest.approx(14 + log2(finder.score_ngram(Nltk.dice, "行", row.item)))
        assert abs(row.log_likelihood) == pytest.approx(
            finder.score_ngram(Nltk.likelihood_ratio, "行", row.item)
        )
        assert (row.log_likelihood < 0) == (row.mi < 0)


@pytest.mark.parametrize("sort", ["log_dice", "mi", "log_likelihood", "frequency"])
def test_a_word_in_two_windows_counts_once(project, turns, sort):
    near = Counter(
        form
        for turn in turns
        for at, form in enumerate(turn.forms)
        if form not in MARKS and "哈" in turn.forms[max(at - 3, 0) : at] + turn.forms[at + 1 : at + 2]
    )
    totals, listing = (
        Counter(spoken(turns)),
        project.statistics.collocations("哈", left=1, sort=sort, minimum=1),
    )
    assert {row.item: row.frequency for row in listing} == near
    for row in listing:
        table = row.frequency, (near.total(), totals[row.item]), totals.total()
        assert (row.mi, abs(row.log_likelihood)) == pytest.approx(
            (Nltk.pmi(*table), Nltk.likelihood_ratio(*table))
        )
    scores = [getattr(row, sort) for row in listing]
    assert scores == sorted(scores, reverse=True)


def test_keywords(project, turns):
    part, whole = Counter(spoken(t for t in turns if t.speaker == "A")), Counter(spoken(turns))
    listing = project.statistics.keywords('speaker="A"')
    assert len(listing) == len(whole)
    for row in listing:
        assert (row.frequency, row.rest) == (part[row.item], whole[row.item] - part[row.item])
        g2 = Nltk.likelihood_ratio(row.frequency, (part.total(), whole[row.item]), whole.total())
        assert abs(row.log_likelihood) == pytest.approx(g2)
        assert row.log_ratio == pytest.approx(log2(row.per_thousand / row.rest_per_thousand))
    assert listing[0].log_likelihood > 0 > listing[-1].log_likelihood


def test_sequences_stay_in_their_dialog_and_skip_no_turn(project, turns):
    acts = [(turn.dialog, "".join(each.label for each in turn.annotations)) for turn in turns]
    expected = ConditionalFreqDist(
        (a, b) for (one, a), (other, b) in ngrams(acts, 2) if one == other and a and b
    )
    listing = project.statistics.sequences()
    assert sum(row.frequency for row in listing) == expected.N()
    for row in listing:
        after = expected[row.previous]
        assert (row.frequency, row.percent) == (
            after[row.following],
            pytest.approx(100 * after.freq(row.following)),
        )
        total = sum(counts[row.following] for counts in expected.values())
        g2 = Nltk.likelihood_ratio(row.frequency, (after.N(), total), expected.N())
        assert abs(row.log_likelihood) == pytest.approx(g2)


@pytest.mark.parametrize(
    "count",
    [
        lambda s: s.frequencies(marks=True),
        lambda s: s.frequencies(n=2, by="dialog"),
        lambda s: s.frequencies("sense", by="act"),
        lambda s: s.frequencies("pos", n=2, by="sex"),
        lambda s: s.frequencies("sem", where='[speaker="A" | word="行"]'),
        lambda s: s.frequencies("act", by="speaker", where='word!="我"'),
        lambda s: s.collocations("哈", left=2, right=0),
        lambda s: s.collocations('pos="n" | word="我"', "pos", where='speaker!="A"'),
        lambda s: s.collocations('"们"%v', "sense", marks=True),
        lambda s: s.keywords('sex="f" | speaker="B"', n=2),
        lambda s: s.keywords('pos="n"', n=2),
        lambda s: s.keywords('dialog="一"', "act"),
        lambda s: s.sequences(where='speaker="A|B"'),
        lambda s: s.sequences("speaker"),
    ],
)
def test_each_row_has_as_many_hits_as_it_counted(project, count):
    listing = count(project.statistics)
    assert len(listing)
    for row in listing[:: len(listing) // 16 + 1]:
        assert len(project.search.find(row.query)) == row.frequency, row.query


def test_speakers_and_dialogs_of_one_name_are_counted_apart(tmp_path):
    with Project.create(tmp_path / "p.hualun") as project:
        for title in ("约", "约", "约 (2)"):
            project.dialogs.new(title, "A: 行/a\nB: 行/a 行/a")
        counts = project.statistics
        for by, first, size in (("speaker", "B (约 (2))", 6), ("dialog", "约", 3), ("speaker_name", "B", 2)):
            rows = counts.frequencies(by=by)
            assert (rows[0].group, len(rows)) == (first, size)
            assert [len(project.search.find(row.query)) for row in rows] == [row.frequency for row in rows]
        assert counts.parts("dialog") == ["约", "约 (3)", "约 (2)"]
        assert set(counts.parts("speaker")) == {row.group for row in counts.frequencies(by="speaker")}


def test_an_export_keeps_text_as_text(project, tmp_path):
    project.statistics.export(project.statistics.frequencies(), path := tmp_path / "words.csv")
    headings, *rows = csv.reader(path.read_text("utf-8-sig").splitlines())
    assert headings == ["Words", "Frequency", "Per 1,000"]
    assert "'=1+1" in [row[0] for row in rows]


@pytest.mark.parametrize(
    ("count", "problem"),
    [
        (lambda s: s.frequencies("lemma"), "none of word, sense, pos, sem, act"),
        (lambda s: s.frequencies(by="age"), "none of speaker, speaker_name, dialog, sex, act"),
        (lambda s: s.frequencies(n=6), "1 to 5"),
        (lambda s: s.frequencies("act", n=2), "singly"),
        (lambda s: s.frequencies(where='age="3"'), "One of word"),
        (lambda s: s.frequencies(where="speaker=A"), "quotation marks"),
        (lambda s: s.collocations('"我" "行"'), "& or |"),
        (lambda s: s.collocations(" "), "Give a word"),
        (lambda s: s.collocations("我", left=0, right=0), "window"),
        (lambda s: s.keywords('speaker="Z"'), "This part has nothing"),
        (lambda s: s.keywords('speaker=".*"'), "The rest has nothing"),
        (lambda s: s.sequences("sex"), "none of act, speaker"),
    ],
)
def test_what_cannot_be_counted_is_refused(project, count, problem):
    with pytest.raises(HualunError, match=problem):
        count(project.statistics)


def test_an_empty_project_has_empty_lists(tmp_path):
    with Project.create(tmp_path / "p.hualun") as project:
        counts = project.statistics
        listings = (
            counts.frequencies("sense", n=2, by="dialog"),
            counts.collocations("我"),
            counts.sequences(),
        )
    assert [list(listing) for listing in listings] == [[], [], []]


def test_the_manuals_example_runs(project, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (Path(__file__).parents[3] / "docs" / "statistics.md").read_text("utf-8")
    exec(page.split("```python")[1].split("```")[0], names := {"project": project})
    assert names["near"]
    assert (tmp_path / "keywords.csv").exists()
