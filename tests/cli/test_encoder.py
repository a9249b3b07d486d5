from hualun.db import Project
from tests.cli.test_learning import TEXT, run


def test_install_train_segment_and_remove(tmp_path, mirror):
    with Project.create(path := tmp_path / "p.hualun") as project:
        project.dialogs.new("", TEXT * 12)
    refused = run("train", path, "--only", "words", "--model", "pretrained")
    assert (refused.exit_code, mirror.requests) == (1, [])
    assert "hualun encoder install" in refused.stderr
    assert "not installed" in run("encoder", "status").stdout

    installed = run("encoder", "install")
    assert f"MB from {mirror.address}" in installed.stderr
    assert installed.stdout.startswith("Installed google-bert/bert-base-chinese")
    assert "already installed" in run("encoder", "install").stdout
    assert len(mirror.requests) == 3

    run("train", path, "--only", "words")
    with Project(path) as project:
        assert project.models.chosen("words").family == "pretrained"
    assert run("segment", path, "-", input="明天行吗\n").stdout == "明天 行 吗\n"
    run("encoder", "remove", "--cache-only")
    assert "bert-base-chinese" in run("encoder", "status").stdout
    run("encoder", "remove")
    assert "not installed" in run("encoder", "status").stdout
    assert run("segment", path, "-", input="明天行吗\n").stdout == "明天 行 吗\n"


def test_install_from_a_folder_downloads_nothing(mirror, bert_folder, tmp_path):
    refused = run("encoder", "install", "--from", tmp_path)
    assert (refused.exit_code, "lacks config.json" in refused.stderr) == (1, True)
    assert run("encoder", "install", "--from", bert_folder).exit_code == 0
    assert mirror.requests == []
