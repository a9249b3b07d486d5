"""Makes files.tar.xz in this folder. Run it with Hualun 0.1.0 (commit 074cb97) installed.

Each hand-out works on a dialog of its own in `project`.
"""

import shutil
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from hualun.core.turns import Place
from hualun.db import Project, schema

NAMES = ["copied", "continued", "restarted", "parallel", "retagged"]


def tag(path, who, turn, word, pos):
    with Project(path, who) as handout:
        handout.words.confirm([Place(handout.turns.ids()[turn], word)], pos)


def undo(path, who):
    with Project(path, who) as handout:
        handout.undo()


def make(folder):
    with Project.create(folder / "project", annotator="Li") as project:
        dialogs = [project.dialogs.new(name, "A: 我 明天 去\nB: 你 今天 来") for name in NAMES]
        project.dialogs.new("tags", "A: 我/r 明天/t 去/v 书/n 好/a")
        project.dialogs.new("more tags", "A: 很/d 也/adv")
        for name, dialog in zip(NAMES, dialogs, strict=True):
            project.team.hand_out(folder / name, [dialog])
        copied, continued, restarted, parallel, retagged = (folder / name for name in NAMES)

        def merge(path):
            project.team.merge(project.team.plan(path))

        # Copied after one word. The first is merged, and the second has a slip undone.
        tag(copied, "Wang", 0, 0, "r")
        second = shutil.copy(copied, folder / "copied-second")
        tag(copied, "Wang", 0, 1, "t")
        tag(second, "Zhao", 1, 0, "n")
        undo(second, "Zhao")
        tag(second, "Zhao", 0, 2, "v")
        merge(copied)

        # Merged, and worked on further.
        tag(continued, "Wang", 0, 0, "r")
        shutil.copy(continued, folder / "continued-older")
        tag(continued, "Wang", 0, 1, "n")
        merge(continued)
        tag(continued, "Wang", 0, 1, "t")

        # Merged, all undone, and begun again.
        tag(restarted, "Wang", 0, 0, "r")
        merge(restarted)
        undo(restarted, "Wang")
        tag(restarted, "Wang", 1, 0, "r")

        # Sent to two people, of whom one is merged.
        second = shutil.copy(parallel, folder / "parallel-second")
        tag(parallel, "Wang", 0, 0, "r")
        tag(second, "Zhao", 1, 0, "r")
        merge(parallel)

        # A merge of two tags, merged and then undone.
        with Project(retagged, "Wang") as handout:
            handout.tagsets.merge(handout.tags.id("pos", "adv"), handout.tags.id("pos", "d"))
        merge(retagged)
        undo(retagged, "Wang")


if __name__ == "__main__":
    assert schema.FORMAT_VERSION == 1
    with (
        TemporaryDirectory() as folder,
        tarfile.open(Path(__file__).with_name("files.tar.xz"), "w:xz") as tar,
    ):
        make(Path(folder))
        for path in sorted(filter(Path.is_file, Path(folder).iterdir())):
            tar.add(path, path.name)
