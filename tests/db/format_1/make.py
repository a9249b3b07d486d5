"""Makes the files of format 1 in this folder. Run it with Hualun 0.1.0 (commit 074cb97) installed."""

import lzma
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from hualun.core.learning.contract import finish
from hualun.core.turns import Place
from hualun.db import Project, schema

TEXT = """# 约时间
A: 我/r/person 明天/t/date 去/v/go
B: 明天/t/date 行/a/agree 吗/y/ask
A: 你/r/person 行/v/go 吗/y/ask
B: 我 明天 行
A: 你 明天 去
B: 我 去 吗
"""


def make(folder):
    with Project.create(folder / "project.hualun", annotator="Li") as project:
        project.dialogs.new("", TEXT)
        turns = project.turns.ids()
        project.trees.set_text(turns[0], "[dj 我 [vp 明天 去]]")
        finish(project.models.train("senses", "paper", seed=1))
        project.settings.set("position", 3)
        # One hand-out has been merged once and worked on since; the other has never come back.
        for name in ("merged", "out"):
            project.team.hand_out(folder / f"{name}.hualun")
        with Project(folder / "merged.hualun", "Wang") as handout:
            handout.words.confirm([Place(turns[3], 0)], "r", "person")
            handout.words.confirm([Place(turns[3], 2)], "v", "go")
        project.team.merge(project.team.plan(folder / "merged.hualun"))
        with Project(folder / "merged.hualun", "Wang") as handout:
            handout.words.confirm([Place(turns[3], 2)], "a", "agree")
        with Project(folder / "out.hualun", "Zhao") as handout:
            handout.words.confirm([Place(turns[4], 1)], "t", "date")
        project.words.confirm([Place(turns[5], 1)], "v", "go")
        project.turns.set_note(turns[5], "undone")
        project.undo()
    # The log of a crash, which goes on from the project as it is now.
    shutil.copy(folder / "project.hualun", folder / "crashed")
    with Project(folder / "crashed", "Li") as project:
        project.turns.set_note(turns[0], "in the log")
        shutil.copy(folder / "crashed-wal", folder / "project.hualun-wal")


if __name__ == "__main__":
    assert schema.FORMAT_VERSION == 1
    with TemporaryDirectory() as folder:
        make(Path(folder))
        for path in [*Path(folder).glob("*.hualun"), Path(folder, "project.hualun-wal")]:
            packed = Path(__file__).with_name(f"{path.name.replace('.hualun', '')}.xz")
            packed.write_bytes(lzma.compress(path.read_bytes()))
