"""The command's part of the scale benchmark. Each time includes the command's start."""

import json

from benchmarks.scale.material import RAW_DIALOG, Figures, Material
from benchmarks.support.common import run_command
from hualun.core.learning.jobs import JOBS


def training(material: Material) -> Figures:
    runs = {job: run_command("train", material.project, "--only", job) for job in JOBS}
    yield from ((f"train {job}", 1000 * run.seconds) for job, run in runs.items())
    yield "memory, training (MB)", max(run.megabytes for run in runs.values())


def figures(material: Material) -> Figures:
    project, folder, (word, cql) = material.project, material.folder, material.queries()
    lines = material.sample.read_text("utf-8").splitlines()
    records = folder / "sample.jsonl"
    records.write_text("".join(json.dumps({"text": line}) + "\n" for line in lines), "utf-8")
    run_command("new", empty := folder / "by command.hualun")
    commands = {
        "import": ("import", empty, material.tagged),
        "export": ("export", project, folder / "out.txt"),
        "export with layers": ("export", project, folder / "out.jsonl"),
        "stats": ("stats", project),
        "word search": ("search", project, word, "--limit", 50),
        "CQL search": ("search", project, cql, "--limit", 50),
        "examples": ("examples", project, word, "--limit", 20),
        "frequencies": ("frequencies", project, "--limit", 50),
        "explain": ("explain", project, max(lines[:5], key=len)),
        "tag as many unseen words": ("tag", project, material.unseen),
        "tag 10,000 raw words": ("tag", project, material.sample),
        "segment them": ("segment", project, material.sample),
        "chunk them": ("chunk", project, material.sample),
        "parse them": ("parse", project, material.sample),
        "label them": ("label", project, records),
        "hand out a dialog": ("handout", project, folder / "handout.hualun", "--dialog", RAW_DIALOG),
        "merge it": ("merge", project, folder / "handout.hualun"),
    }
    for name, arguments in commands.items():
        yield name, 1000 * run_command(*arguments).seconds
