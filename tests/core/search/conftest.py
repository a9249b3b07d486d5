import pytest

from hualun.core.search import finding
from hualun.db import Project

DIALOG = """\
A: 喂/e/hello 明天/t/date 下午/t/time 行/a/agree 吗/y/ask
B: 行/a/agree 行/a/agree 我/r/person 下午/t/time 去/v/go 银行/n/place
A: 那/c/link 你/r/person 先/d/when 行/v/go OK/e/agree ?/w/mark
"""


@pytest.fixture
def empty(tmp_path):
    with Project.create(tmp_path / "语料.hualun", annotator="amy") as project:
        yield project


@pytest.fixture
def project(empty, monkeypatch):
    monkeypatch.setattr(finding, "_FIRST_BATCH", 8)  # so that these few turns go through the indexes too
    empty.dialogs.new("约时间", DIALOG)
    return empty
