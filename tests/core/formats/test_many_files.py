"""Folders come in with their files in order and told apart, and go out with a file for each dialog."""

import pytest

from hualun.core.errors import HualunError, TooLargeWarning
from hualun.core.formats import files
from tests.core.formats.samples import DIALOG, TREES, turns_in


def test_a_folder_comes_in_natural_order_with_titles_that_differ(project, saved, tmp_path):
    names = ["a/call1.txt", "a/call2.srt.txt", "a/Call10.txt", "b/call1.txt", "b/x.trees", "b/x.txt"]
    for n, name in enumerate(names):
        saved(f"[np 书{n}/n]", f"in/{name}")
    project.import_files([tmp_path / "in"])
    project.import_file(saved("好", "Call10.txt"))
    titles = ["a/call1", "call2.srt", "Call10", "b/call1", "x.trees", "x.txt", "Call10 (2)"]
    assert list(project.dialogs.titles().values()) == titles


def test_a_file_for_each_dialog(project, tmp_path):
    titles = {"a/b": "a_b", "A:B": "A_B (2)", "../上": "_._上", "con": "_con"}
    for title in titles:
        project.dialogs.new(title, f"A: 好{len(title)}")
    project.export_each(tmp_path / "out", "tagged")
    written = {path.stem: files.read_file(path).dialogs[0].title for path in (tmp_path / "out").iterdir()}
    assert written == {stem: title for title, stem in titles.items()}
    with pytest.raises(HualunError, match=r"a_b\.txt.* is there already"):
        project.export_each(tmp_path / "out", "tagged")


def test_a_dialog_of_which_the_format_holds_nothing_gets_no_file(project, saved, tmp_path):
    project.import_files([saved(DIALOG), saved(TREES, "trees.txt")])
    assert project.export_each(tmp_path / "out", "penn")["turns without a complete tree"] == 3
    assert [len(turns_in(files.read_file(path))) for path in (tmp_path / "out").iterdir()] == [2]
    with pytest.raises(HualunError, match="Nothing was written"):
        project.export_each(tmp_path / "none", "srt")
    assert not (tmp_path / "none").exists()


def test_a_warning_comes_before_a_file_that_is_too_large_to_read_back(project, saved, tmp_path, monkeypatch):
    project.import_file(saved(DIALOG))
    monkeypatch.setattr(files, "MAX_BYTES", 10)
    out, existed = tmp_path / "out.txt", []
    project.export(out, warn=lambda _: existed.append(out.exists()))
    assert (existed, out.read_text("utf-8")) == ([False], DIALOG)
    with pytest.warns(TooLargeWarning, match="too large for Hualun to read back"):
        project.export(out)
