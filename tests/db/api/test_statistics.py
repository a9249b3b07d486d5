"""What searches and counts read of turns and layers, on each back end."""

import pytest

from hualun.core.turns import Annotation, Dialog, Place, Status, Token, spell_out


def test_layers_fields_and_numbers_are_read(project):
    dialog = project.dialogs.new("新", "甲: 喂/e\n乙: 後天/t 行/a\n甲: 好/a")
    first, second, _ = project.turns.ids(dialog)
    layers = project.layers
    for name, kind in {
        "move": "label",
        "when": "span",
        "says": "word",
        "age": "speaker",
        "en": "text",
    }.items():
        layers.add(name, kind)
    layers.set(first, "move", "greet")
    layers.set(second, "move", "suggest")
    layers.set(second, "en", "Fine")
    layers.add_span(second, "when", 0, 2, "date", "2027-01-04")
    layers.set_word(Place(second, 1), "says", "fine")
    layers.set_field(dialog, "age", "30", speaker="乙")

    for query in (
        "后天",
        '<when value="2027.*"/>',
        '[age="30" & en="Fine" & says="" & previous.move="greet"]',
    ):
        assert [(hit.match, hit.number) for hit in project.search.find(query) if hit.dialog == dialog] == [
            ("後天", 2)
        ]
    counts = project.statistics
    by_age = counts.frequencies("pos", by="age", where='dialog="新"')
    assert [(row.item, row.group) for row in by_age] == [("a", ""), ("a", "30"), ("e", ""), ("t", "30")]
    assert [(row.previous, row.following) for row in counts.sequences("move")] == [("greet", "suggest")]
    assert project.search.examples([second]).endswith("‘Fine’ (新, turn 2, 乙)\n")


@pytest.mark.parametrize(
    ("count", "confirmed", "all"),
    [
        (lambda s, **k: s.frequencies("word", **k), 2, 3),
        (lambda s, **k: s.frequencies("pos", **k), 1, 2),
        (lambda s, **k: s.frequencies("sense", **k), 1, 2),
        (lambda s, **k: s.frequencies("move", **k), 2, 3),
        (lambda s, **k: s.frequencies("says", **k), 1, 2),
        (lambda s, **k: s.frequencies("word", by="move", **k), 2, 3),
        (lambda s, **k: s.sequences("move", **k), 1, 2),
    ],
)
def test_only_confirmed_work_is_counted_unless_asked(project, count, confirmed, all):
    project.layers.add("move", "label", ["ask"])
    project.layers.add("says", "word")

    def made(pos, status, checked, glossed):
        values = [Annotation("move", "ask", confirmed=checked)]
        values += [Annotation("says", "", "OK", 0, 1, status == Status.CONFIRMED)] if glossed else []
        return spell_out([Token("行", pos, "", status)])._replace(annotations=tuple(values))

    turns = [made("a", Status.CONFIRMED, True, True), made("a", Status.UNCHECKED, True, True)]
    project.dialogs.add([Dialog("新", [*turns, made("", Status.SUGGESTED, False, False)])])
    for unconfirmed, expected in ((False, confirmed), (True, all)):
        [row] = listing = count(project.statistics, where='dialog="新"', unconfirmed=unconfirmed)
        assert row.frequency == len(project.search.find(row.query)) == expected
        assert ("more are unconfirmed" in listing.counted) != unconfirmed
