def test_a_file_for_each_dialog_and_a_question_before_one_that_is_too_large(user, monkeypatch, tmp_path):
    (folder := tmp_path / "out").mkdir()
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getExistingDirectory", lambda *_: str(folder))
    monkeypatch.setattr("hualun.core.formats.files.MAX_BYTES", 10)
    user.command("Export a file for each dialog…")
    user.answer("tagged")
    user.press("Return")
    user.wait()
    assert (user.offered, list(folder.iterdir())) == (["Write it anyway"], [])
    user.press("Return")
    user.wait()
    assert {path.stem for path in folder.iterdir()} == set(
        user.window.session.project.dialogs.titles().values()
    )
