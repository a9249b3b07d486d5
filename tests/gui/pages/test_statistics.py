import csv


def open_tab(user, number):
    user.press("Ctrl+4", *["Ctrl+Tab"] * number)
    user.wait()


def rows(user, *fields):
    user.wait()
    return [tuple(getattr(row, field) for field in fields) for row in user.page.table.items]


def test_a_frequency_leads_to_its_hits(user):
    open_tab(user, 1)
    assert rows(user, "item", "frequency")[:2] == [("行", 5), ("我", 4)]
    assert user.page.chart.plot.bars[:2] == [("行", 5), ("我", 4)]
    user.press("Down", "Return")
    user.wait()
    assert [hit.match for hit in user.page.results.items] == ["我"] * 4
    user.press("Ctrl+Tab")
    assert user.page.table.row == 1


def test_senses_by_speaker_follow_an_edit_and_are_saved(user, choose_files, tmp_path):
    open_tab(user, 1)
    user.press("Ctrl+F", "Down", "Tab", "Tab", "Down", "F6")
    assert rows(user, "item", "group", "per_thousand")[:2] == [
        ("我/r/person", "A (一)", 200),
        ("我/r/person", "B (一)", 1000 / 3),
    ]
    assert [name for name, _ in user.page.chart.plot.bars] == ["A (一)", "B (一)"]
    user.project.turns.set_speaker(user.project.turns.ids()[1], "A")
    assert rows(user, "item", "group", "frequency")[0] == ("我/r/person", "A (一)", 2)
    table = choose_files(tmp_path / "senses.csv")
    user.press("Ctrl+S")
    user.wait()
    assert list(csv.reader(table.read_text("utf-8-sig").splitlines()))[1] == [
        "我/r/person",
        "A (一)",
        "2",
        "250.0",
    ]
    picture = choose_files(tmp_path / "senses.svg")
    user.command("Save the plot")
    assert "250.00" in picture.read_text("utf-8")


def test_unconfirmed_words_are_counted_only_when_ticked(user):
    user.project.dialogs.new("三", "A: 咖啡")
    open_tab(user, 1)
    assert ("咖啡",) not in rows(user, "item")
    assert "1 more are unconfirmed" in user.page.listing.counted
    user.page.unconfirmed.setFocus()
    user.press("Space")
    assert ("咖啡",) in rows(user, "item")


def test_a_faulty_test_is_explained_in_place(user):
    open_tab(user, 1)
    user.page.where.setFocus()
    user.answer('age="3"')
    assert rows(user, "item") == []
    assert "One of word" in user.page.table.empty
    user.press("Ctrl+S")
    assert user.message == "Nothing has been counted."


def test_collocates_lead_to_their_hits(user):
    open_tab(user, 2)
    user.answer("吗")
    assert rows(user, "item", "frequency") == [("明天", 2), ("行", 2)]
    user.press("Return")
    user.wait()
    assert [hit.match for hit in user.page.results.items] == ["明天"] * 2


def test_keywords_of_a_speaker_and_then_of_a_dialog(user):
    open_tab(user, 3)
    assert rows(user, "item", "frequency", "rest")[0] == ("吗", 2, 0)
    user.press("Ctrl+F", "Down")
    assert user.page.value.currentText() == "A (一)"
    user.press("Down", "Tab", "Down")
    assert user.page.value.currentText() == "二"
    assert rows(user, "item", "frequency", "rest")[-1] == ("行", 2, 3)


def test_sequences_are_of_speakers_until_there_are_acts(user):
    open_tab(user, 4)
    assert rows(user, "previous", "following", "frequency")[0] == ("A (一)", "B (一)", 1)
    user.project.layers.add("act", "label")
    for key, act in zip(user.project.turns.ids(), ["ask", "accept"], strict=False):
        user.project.layers.set(key, "act", act)
    user.press("Ctrl+F", "Up")
    assert rows(user, "previous", "following", "frequency") == [("ask", "accept", 1)]
    assert user.page.chart.plot.cells == {("ask", "accept"): 100}
