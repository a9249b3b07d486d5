import pytest

from hualun.core.errors import HualunError
from hualun.core.search.senses import find_senses
from hualun.core.tags import LAYERS, Tag
from hualun.db import Project

TABLE = "layer,name,parent,chinese\npos,v,verbs,动词\npos,vu,v,能愿动词\npos,vx,vu,\npos,n,,名词\n"


def load(project, text, name="tags.csv", encoding="utf-8"):
    (path := project.dialogs.folder / name).write_bytes(text.encode(encoding))
    return project.import_file(path)


def parents(project):
    return {tag.name: tag.parent for tag in project.tags.of("pos")}


def described(project):
    return [tag._replace(id=0) for tag in project.tags.by_id.values() if tag.layer in LAYERS]


@pytest.fixture
def project(blank):
    load(blank, TABLE)
    load(blank, "A: 得/vu 去/v 会/vx 家/n\n", "d.txt")
    return blank


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ('[pos="v"]', "得去会"),
        ('[pos="verbs"]', "得去会"),
        ('[pos="vu|n"]', "得会家"),
        ('[pos!="vu"]', "去家"),
        ('[pos="(v)"]', "去"),
        ('[pos="ver.*"]', ""),
        ('[pos="vu"]+ [pos="n"]', "会"),
    ],
)
def test_a_query_for_a_parent_finds_its_children(project, query, found):
    assert "".join(hit.form for hit in project.search.find(query)) == found


@pytest.mark.parametrize("typed", ["/vu", "vu", "能愿动词"])
def test_the_lexicon_finds_a_parents_children(project, typed):
    senses = project.lexicon.by_id
    found = find_senses(project.lexicon, list(senses.values()), {}, typed, "all", "tags")
    assert [senses[key].form for key in found] == ["得", "会"]


def test_children_follow_a_rename_a_merge_and_a_deletion(project):
    before, (v, vu, vx, n) = parents(project), project.tags.of("pos")
    for edit, after in [
        (lambda: project.tagsets.edit(vu._replace(name="aux")), {"v": "verbs", "aux": "v", "vx": "aux"}),
        (lambda: project.tagsets.delete(vu.id), {"v": "verbs", "vx": "v"}),
        (lambda: project.tagsets.merge(vu.id, n.id), {"v": "verbs", "vx": "n"}),
        (lambda: project.tagsets.merge(v.id, vx.id), {"vu": "vx", "vx": "verbs"}),
    ]:
        edit()
        assert parents(project) == after | {"n": ""}
        project.undo()
        assert parents(project) == before
    assert project.check() == []


def test_no_edit_makes_a_circle(project):
    before, (v, _, vx, _) = parents(project), project.tags.of("pos")
    for edit in [
        lambda: project.tagsets.set_parent([v.id], "vx"),
        lambda: project.tagsets.set_parent([v.id], "v"),
        lambda: project.tagsets.edit(vx._replace(name="verbs")),
        lambda: project.tagsets.add(Tag("pos", "verbs", parent="vx")),
        lambda: load(project, "layer,name,parent\npos,v,vx\n"),
    ]:
        with pytest.raises(HualunError, match=r"below itself|lead back"):
            edit()
        assert parents(project) == before


def test_a_lock_is_undone_and_binds_no_import(project):
    project.tagsets.lock("pos")
    load(project, "A: 好/a\n", "e.txt")
    assert project.tags.find("pos", "a")
    assert project.tags.locked("pos")
    project.undo()
    project.undo()
    assert not project.tags.locked("pos")


@pytest.mark.parametrize("name", ["tagsets.csv", "tagsets.tsv", "tagsets.xlsx", "all.jsonl"])
def test_the_ready_made_sets_go_out_and_come_back_locked(tmp_path, name):
    with (
        Project.create(tmp_path / "a.hualun", tags="meeting") as a,
        Project.create(tmp_path / "b.hualun") as b,
    ):
        a.export(tmp_path / name)
        b.import_file(tmp_path / name)
        assert described(b) == described(a)
        assert (len(b.tags.of("pos")), len(b.tags.of("sem"))) == (26, 37)
        assert all(map(b.tags.locked, ("pos", "sem", "phrase")))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("我们的标记集\r\n\r\n词性;名称;上级\r\na;形容词;v\r\n;;\r\n", "gb18030"),
        ("Layer\tTAG\tChinese name\tParent\nPOS\ta\t形容词\tv\n", "utf-16"),
    ],
)
def test_a_table_is_read_as_people_save_it(project, text, encoding):
    load(project, text, encoding=encoding)
    assert project.tags.find("pos", "a")._replace(id=0) == Tag("pos", "a", "形容词", parent="v")


def test_a_filled_cell_describes_a_known_tag(project):
    assert load(project, "layer,name,chinese,english\npos,v,,verb\n").report == ["tags described anew: 1"]
    assert project.tags.find("pos", "v").title == "动词 verb"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("name,chinese\na,形\n", "line 2.*must say pos"),
        ("layer,name,parent\npos,a,b\npos,a,c\n", "line 3.*twice"),
        ("layer,name,parent\npos,a,b\npos,b,a\n", "line .*lead back"),
        ("layer,name\npos,a b\n", "line 2.*space"),
    ],
)
def test_a_bad_table_is_refused_whole(project, text, problem):
    with pytest.raises(HualunError, match=problem):
        load(project, text)
    assert len(project.tags.of("pos")) == 4


def test_a_merged_handout_follows_a_renamed_parent_and_makes_no_circle(project, tmp_path):
    project.tagsets.lock("pos")
    project.team.hand_out(path := tmp_path / "h.hualun", list(project.dialogs.titles()))
    v, vu, _, n = project.tags.of("pos")
    with Project(path) as handout:
        assert handout.tags.locked("pos")
        handout.tagsets.add(Tag("pos", "vy", parent="vu"))
        handout.tagsets.set_parent([v.id], "n")
    project.tagsets.edit(vu._replace(name="aux"))
    project.tagsets.set_parent([n.id], "v")
    project.team.merge(project.team.plan(path))
    assert parents(project) == {"v": "", "aux": "v", "vx": "aux", "vy": "aux", "n": "v"}
