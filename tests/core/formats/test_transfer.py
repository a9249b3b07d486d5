import json
import shutil
from pathlib import Path

import pytest

from hualun.core.errors import HualunError
from hualun.core.formats import catalog, files, preparing
from hualun.core.formats.document import ImportOptions
from hualun.core.lexicon import Sense
from hualun.core.progress import watching
from hualun.core.turns import Phrase, Place, Status
from hualun.db import Project
from tests.core.formats.samples import CHAT, CONLLU, DIALOG, LEXICON, TEXTGRID, TREES, turns_in

BAD_TREES = TREES + "6 [np 会/n]]\n7 [np 书/n]\n8 [np 纸/n\n"


def test_a_preview_shows_all_and_changes_nothing(project, saved):
    project.import_file(saved(LEXICON))
    path, revision = saved(BAD_TREES, encoding="gbk"), project.revision
    preview = project.preview(path)
    assert (preview.format, preview.encoding) == ("brackets", "gb18030")
    assert [turn.number for turn in preview.turns] == ["4", "5", "7"]
    assert preview.new_tags == {
        "pos": ["r", "q", "w", "d"],
        "sem": [],
        "phrase": ["zj", "dj", "np", "vp", "mp"],
    }
    assert [problem.line for problem in preview.problems] == [3, 5]
    assert "line 3" in preview.error
    assert not project.preview(path, ImportOptions(skip_bad_lines=True)).error
    assert project.preview(saved(TEXTGRID), ImportOptions(tiers=[])).tiers == {"甲": False, "乙": False}
    assert project.revision == revision


def test_bad_lines_stop_the_file_unless_skipped(project, saved):
    with pytest.raises(HualunError, match=r"sample.txt, line 3: the \] .* Nothing was imported"):
        project.import_file(saved(BAD_TREES))
    assert not project.tags.by_id
    report = project.import_file(saved(BAD_TREES), skip_bad_lines=True).report
    assert (project.counts.trees, [line[:14] for line in report[-2:]]) == (
        3,
        ["skipped line 3", "skipped line 5"],
    )


def test_a_folder_is_one_step_with_a_report_for_each_file(project, saved, tmp_path):
    contents = {
        "1好.txt": DIALOG,
        "2空.txt": "",
        "3图.png": bytes(range(256)),
        "4.cha": CHAT,
        "call.wav": "RIFF",
    }
    for name, content in contents.items():
        saved(content, f"语料/{name}")
    outcomes = project.import_files([tmp_path / "语料", tmp_path / "gone.txt", project.path])
    assert [bool(outcome.error) for outcome in outcomes] == [False, True, True, False, True, True]
    assert project.counts.turns == 6
    assert project.dialogs.recording(outcomes[3].dialogs[0]) == tmp_path / "语料/call.wav"
    project.undo()
    assert not project.dialogs.titles()
    assert not project.tags.by_id


def test_cancelling_leaves_nothing(project, saved):
    def cancel(done):
        if done > 0.5:
            raise KeyboardInterrupt

    with watching(cancel), pytest.raises(KeyboardInterrupt):
        project.import_files([saved(DIALOG, "a.txt"), saved(TREES, "b.txt")])
    assert (project.dialogs.titles(), project.lexicon.by_id, project.history()) == ({}, {}, [])


def test_the_same_content_is_not_added_twice(project, saved):
    project.import_file(saved(TREES, "first.txt"))
    copy = saved(TREES.replace("\n", "\r\n"), "copy.txt", "gbk")
    assert project.preview(copy).repeats == ["first"]
    assert "imported before" in project.import_file(copy, unchecked=True).report[1]
    assert project.counts.turns == 2
    assert "same text" in project.import_file(saved(TREES.replace("去/v", "去/n"))).report[-1]
    assert len(project.import_file(saved(TREES + DIALOG.splitlines()[0] + "\n[np 书/n]")).dialogs) == 1
    assert len(project.import_file(copy, again=True).dialogs) == 1


def test_tags_can_be_mapped_and_left_unchecked(project, saved):
    project.import_file(saved(CONLLU), tag_map={"pos": {"NT": "t"}, "sem": {"date": "day"}}, unchecked=True)
    word = project.turns.get(project.turns.ids()[0]).words[2]
    assert (word.pos, word.sem, word.status) == ("t", "day", Status.UNCHECKED)
    assert not project.tags.find("pos", "NT")
    assert project.export(saved("", "out.conllu")) == {"unchecked tags": 10}


def test_a_recording_moves_with_its_project(tmp_path, saved):
    sound = saved("RIFF", "old/sound/a.wav")
    with Project.create(tmp_path / "old/p.hualun") as project:
        dialog = project.dialogs.new("一", "好")
        project.dialogs.set_recording(dialog, sound)
        project.undo()
        assert project.dialogs.recording(dialog) is None
        project.redo()
        with pytest.raises(HualunError, match="no recording"):
            project.dialogs.set_recording(dialog, tmp_path / "gone.wav")
    shutil.move(tmp_path / "old", tmp_path / "new")
    with Project(tmp_path / "new/p.hualun") as project:
        assert project.dialogs.recording(dialog) == tmp_path / "new/sound/a.wav"


def test_json_lines_carry_a_whole_project(project, saved, tmp_path):
    project.tagsets.add_preset("meeting")
    saved("RIFF", "call.wav")
    project.import_files(saved(text, f"{n}.txt") for n, text in enumerate([CHAT, TREES, TEXTGRID, LEXICON]))
    project.import_file(saved(CONLLU), unchecked=True)
    project.senses.add(Sense("得", "v", "must", "děi", "have to"))
    project.turns.set_flag(first := project.turns.ids()[0], True)
    project.turns.split(Place(first, 2))
    assert project.export(tmp_path / "a.jsonl") == {}
    with Project.create(tmp_path / "q.hualun") as other:
        other.import_file(tmp_path / "a.jsonl")
        other.export(tmp_path / "b.jsonl")
        assert other.stats() == project.stats()
    assert (tmp_path / "a.jsonl").read_bytes() == (tmp_path / "b.jsonl").read_bytes()


def test_a_selection_is_exported_and_losses_are_told(project, saved, tmp_path):
    (dialog,) = project.import_file(saved(DIALOG)).dialogs
    project.import_file(saved(TREES, "trees.txt"))
    out = tmp_path / "out.txt"
    assert project.export(out, dialogs=[dialog]) == {}
    assert out.read_text("utf-8") == DIALOG
    assert project.export(out, turns=project.turns.ids()[-1:]) == {"trees": 1, "sentence numbers": 1}
    assert out.read_text("utf-8") == "# trees\n不/d 去/v\n"
    assert project.export(out, "brackets") == {"turns without a complete tree": 3}


def test_a_failed_export_leaves_the_old_file(project, saved, tmp_path):
    project.dialogs.new("一", "好\x01的")
    old = saved("old", "out/a.eaf")
    for path, format in [(old, None), (old, "chat"), (project.path, "tagged"), (old.parent, "tagged")]:
        with pytest.raises(HualunError, match="Nothing was written"):
            project.export(path, format)
    assert [path.read_text() for path in old.parent.iterdir()] == ["old"]


def test_a_file_over_the_limit_is_refused(project, saved, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 10)
    assert "split it" in project.preview(saved(DIALOG)).error


def test_the_manual_lists_every_format():
    manual = (Path(__file__).parents[3] / "docs/formats.md").read_text("utf-8")
    for format in catalog.FORMATS.values():
        ways = ", ".join(way for way, can in [("read", format.read), ("write", format.write)] if can)
        assert f"| `{format.name}` | {format.title} | {' '.join(format.extensions)} | {ways} |" in manual


def test_raw_text_keeps_its_remarks_and_brackets_when_it_is_cut_up(project, saved):
    project.senses.update(Sense(form, "n") for form in ("明天", "下午"))
    raw = {"start": 0, "end": 4, "note": "听不清", "flagged": True, "start_ms": 5, "end_ms": 9}
    phrases = [{"start": 0, "end": 2, "label": "dj"}, {"start": 1, "end": 2, "label": "vp"}]
    line = {"text": "明天下午去", "words": [raw, {"start": 4, "end": 5, "pos": "v"}], "phrases": phrases}
    project.import_file(saved(json.dumps(line)))
    [turn] = project.turns.many(project.turns.ids())
    assert turn.forms == ["明天", "下午", "去"]
    details = [(word.note, word.flagged, word.start_ms, word.end_ms) for word in turn.words[:2]]
    assert details == [("听不清", True, 5, None), ("", False, None, 9)]
    assert turn.phrases == (Phrase(0, 3, "dj"), Phrase(2, 3, "vp"))


def test_json_lines_cannot_bring_a_complete_tree_or_a_stamp_on_suggested_words(project, saved):
    word = {"start": 0, "end": 1, "stamp": {"who": "lin", "when": 1}}
    line = {
        "text": "去",
        "words": [word],
        "phrases": [{"start": 0, "end": 1, "label": "vp"}],
        "complete": True,
    }
    project.import_file(saved(json.dumps(line)))
    assert (project.counts.trees, project.check()) == (0, [])


def test_an_export_replaces_neither_a_read_only_file_nor_a_projects_log(project, saved):
    project.import_file(path := saved(DIALOG))
    path.chmod(0o444)
    with pytest.raises(HualunError, match="read-only"):
        project.export(path, "jsonl")
    with pytest.raises(HualunError, match="project file"):
        project.export(f"{project.path}-wal", "jsonl")
    assert (path.read_text("utf-8"), project.check()) == (DIALOG, [])


@pytest.mark.parametrize(
    ("name", "whole", "format"),
    [
        ("flexitime.csv", True, "spreadsheet"),
        ("动词表达.csv", True, "spreadsheet"),
        ("my_Lexicon2.csv", True, "lexicon"),
        ("lex.xlsx", True, "lexicon"),
        ("会议词表.tsv", True, "lexicon"),
        ("lexicon.csv", False, "spreadsheet"),
    ],
)
def test_only_a_whole_word_of_its_name_makes_a_table_the_lexicon(
    project, saved, tmp_path, name, whole, format
):
    dialogs = project.import_file(saved(DIALOG)).dialogs
    project.export(tmp_path / name, dialogs=None if whole else dialogs)
    assert files.read_file(tmp_path / name).format == format


@pytest.mark.parametrize("column", ["note", "end", "translation"])
def test_a_file_that_differs_only_in_its_details_is_no_repeat(project, saved, column):
    for cell, added in [("1", 1), ("2", 1), ("2", 0)]:
        path = saved(f"speaker,text,{column}\nA,周五有房间吗,{cell}\n", "a.csv")
        assert len(project.import_file(path).dialogs) == added


def test_a_dialog_imported_by_the_first_release_is_still_a_repeat(read):
    titles = {"07b82ae9491220865687c102 5f134ea50437cf87dd257930": "old"}
    assert preparing.earlier_import(preparing.digest(turns_in(read(DIALOG))), titles) == "old"


@pytest.mark.parametrize("suffix", [".jsonl", ".conllu", ".eaf", ".csv", ".xlsx", ".txt"])
def test_suggestions_are_exported_as_unchecked_where_the_format_can_say_so(project, saved, tmp_path, suffix):
    project.import_file(saved(DIALOG))
    dialog = project.dialogs.new("二", "A: 周五/t/date 有房间/?")
    left_out = project.export(path := tmp_path / f"out{suffix}", suggestions=True, dialogs=[dialog])
    assert [(word.pos, word.sem, word.status) for word in turns_in(files.read_file(path))[0].words] == [
        ("t", "date", Status.UNCHECKED if suffix == ".txt" else Status.CONFIRMED),
        ("v", "have", Status.UNCHECKED),
        ("n", "place", Status.UNCHECKED),
    ]
    assert left_out == ({"marks that tell suggested tags from confirmed ones": 2} if suffix == ".txt" else {})
