"""Every name that docs/api.md promises to keep exists."""

import re
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from types import SimpleNamespace

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")


def test_each_listed_name_exists(project):
    rows = re.findall(r"^\| `([\w.]+)` \|(.+)\|$", MANUAL, re.MULTILINE)
    assert {"project", "project.words", "hualun.db"} <= dict(rows).keys()
    scope = SimpleNamespace(project=project)
    for part, names in rows:
        owner = import_module(part) if part.startswith("hualun.") else attrgetter(part)(scope)
        assert [name for name in re.findall(r"`(\w+)`", names) if not hasattr(owner, name)] == []
