"""A large import takes a quicker way in, and must leave the project as the ordinary way does."""

import pytest

from benchmarks.support import synthetic
from hualun.core import progress
from hualun.core.turns import Place
from hualun.db.history import notices
from hualun.db.store import word_rows


@pytest.fixture
def newspaper(tmp_path, monkeypatch):
    monkeypatch.setattr(word_rows, "MANY", 100)
    monkeypatch.setattr(word_rows, "_WORDS_A_BATCH", 700)
    monkeypatch.setattr(notices, "_MANY_TURNS", 10)
    return synthetic.newspaper(tmp_path / "news.txt", 3000)


def test_a_large_import_is_counted_undone_and_redone(project, newspaper):
    before, words = project.dialogs.many(), project.counts.words
    [dialog] = project.import_file(newspaper).dialogs
    after = project.dialogs.many()
    written = [item.strip("[").removesuffix("]nt") for item in newspaper.read_text("utf-8").split()]
    stored = [
        f"{form}/{word.pos}"
        for turn in project.dialogs.get(dialog).turns
        for form, word in zip(turn.forms, turn.words, strict=True)
    ]
    assert stored == [item for item in written if not item.startswith("1998")]
    assert project.dialogs.counts(dialog).confirmed == 3000
    assert not project.check()
    project.undo()
    assert (project.dialogs.many(), project.counts.words) == (before, words)
    assert not project.check()
    project.redo()
    assert project.dialogs.many() == after
    assert not project.check()


def test_after_a_cancelled_import_new_words_can_still_be_undone(project, newspaper):
    def cancel(done):
        if done > 0.7:
            raise KeyboardInterrupt

    [turn] = project.turns.ids(project.dialogs.new("短", "明天下午/_"))
    before = project.dialogs.many()
    with pytest.raises(KeyboardInterrupt), progress.watching(cancel):
        project.import_file(newspaper)
    project.words.split(Place(turn, 0), 2)
    project.undo()
    assert project.dialogs.many() == before
    assert not project.check()


def test_the_words_of_many_files_go_in_together(project, newspaper, tmp_path, monkeypatch):
    monkeypatch.setattr(word_rows, "_BATCHES_QUEUED", 2)
    (folder := tmp_path / "lines").mkdir()
    lines = newspaper.read_text("utf-8").splitlines()
    for number, line in enumerate(lines):
        (folder / f"{number}.txt").write_text(line, "utf-8")
    before = project.dialogs.many()
    dialogs = [dialog for outcome in project.import_files([folder]) for dialog in outcome.dialogs]
    assert [project.dialogs.counts(key).confirmed for key in dialogs] == [len(x.split()) - 1 for x in lines]
    assert not project.check()
    project.undo()
    assert project.dialogs.many() == before
