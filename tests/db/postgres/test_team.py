"""Several people in one project on a server."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from queue import Queue

import psycopg
import pytest
from click.testing import CliRunner

from benchmarks.support.cluster import Proxy
from hualun.cli.main import hualun
from hualun.core.errors import HualunError
from hualun.core.learning.contract import finish
from hualun.db import (
    ConflictError,
    ForbiddenError,
    Learner,
    OfflineError,
    Presence,
    Project,
    TrainerBusyError,
    compare,
    copy_project,
    migrations,
    schema,
)
from hualun.db.migrations.operations import add_table
from hualun.db.postgres import live, receipts
from hualun.db.postgres.dialect import link_of
from hualun.db.postgres.layout import WRITE_LOCK
from hualun.db.postgres.link import connect
from tests.db.sample import dump, place, tagged


@pytest.fixture
def li(address):
    with Project(address, "Li") as manager:
        yield manager


@pytest.fixture
def zhao(address):
    with Project(address, "Zhao") as annotator:
        yield annotator


@pytest.fixture
def proxy(cluster):
    with closing(Proxy(cluster)) as started:
        yield started


@pytest.fixture
def far(address, proxy):
    with Project(replace(address, port=str(proxy.port)), "Zhao") as annotator:
        yield annotator


def run(*arguments, input=None):
    return CliRunner().invoke(hualun, list(map(str, arguments)), input=input)


def test_the_database_itself_enforces_the_roles(cluster, address):
    with cluster.connect(address.database, "Qian") as reader:
        for table in [*schema.metadata.tables, "preference", "receipt"]:
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                reader.execute(f"DELETE FROM {table}")
    empty = "DELETE FROM phrase; DELETE FROM word; DELETE FROM turn; DELETE FROM dialog"
    with cluster.connect(address.database, "Zhao") as annotator:
        for statement in ("UPDATE tag SET chinese = 'x'", "DELETE FROM assignment", empty):
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                annotator.execute(statement)


def test_refusals_are_plain_and_change_nothing(address, zhao):
    rows, word = dump(zhao), place(zhao, 4)
    with pytest.raises(ForbiddenError, match="NEW is not in the tag sets"):
        zhao.words.confirm([word], "NEW")
    with pytest.raises(ForbiddenError, match="Only a manager"):
        zhao.dialogs.delete(next(iter(zhao.dialogs.titles())))
    with Project(address, "Qian") as reader, pytest.raises(ForbiddenError, match="reader"):
        reader.words.confirm([word], "r")
    assert (dump(zhao), zhao.tags.find("pos", "NEW"), zhao.check()) == (rows, None, [])


def test_an_annotator_corrects_slips_and_undoes_all_their_own(li, zhao):
    li.words.confirm([place(li, 4)], "slip")
    zhao.refresh()
    rows, word = dump(zhao), place(zhao, 4)
    for pos, sem in (("v", "go"), ("r", "person")):
        zhao.turns.get(word.turn)
        zhao.words.confirm([word], pos, sem)
    assert [sense.pos for sense in zhao.lexicon.listed("我")] == ["r"]
    zhao.dialogs.rename(next(iter(zhao.dialogs.titles())), "改")
    zhao.dialogs.new("新", "A: 好")
    for _ in range(4):
        zhao.undo()
    assert dump(zhao) == rows
    with pytest.raises(HualunError, match="is Li's"):
        zhao.undo()


def test_the_later_edit_of_a_turn_is_told_what_changed(li, zhao):
    word = place(zhao, 4, 1)
    li.words.confirm([word], "t", "date")
    with pytest.raises(ConflictError, match="Li has just changed this: “Confirm 明天 as t/date”") as raised:
        zhao.words.confirm([word], "v", "go")
    assert (raised.value.turns, tagged(zhao, 4)) == ({word.turn}, "我 明天/t/date 行")


@pytest.mark.parametrize("tags", [("t", "date"), ("v", "go")], ids=["listed sense", "new sense"])
def test_a_confirmation_takes_few_round_trips_and_a_reading_or_refresh_one(zhao, tags):
    word, link = place(zhao, 4, 1), link_of(zhao._store.connection)
    trips = []
    for act in (lambda: zhao.words.confirm([word], *tags), lambda: zhao.turns.get(word.turn), zhao.refresh):
        before = link.round_trips
        act()
        trips.append(link.round_trips - before)
    assert trips == [3, 1, 1]


def test_edits_and_places_are_heard_of(li, zhao):
    word, [dialog, _] = place(li, 0), li.dialogs.titles()
    zhao.live.watch((events := Queue()).put)
    assert events.get(timeout=20) == "changed"
    li.turns.set_flag(word.turn, True)
    assert (events.get(timeout=20), zhao.refresh()) == ("changed", True)
    li.live.move_to(dialog, word.turn)
    li.live.watch(lambda _: None)
    assert (events.get(timeout=20), zhao.live.others) == ("presence", [Presence("Li", dialog, word.turn)])


@pytest.mark.parametrize("who", ["Zhao", "Qian"])
def test_preferences_are_each_persons_own(address, who, monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_config_path", lambda *_, **__: tmp_path)
    with Project(address, who) as own:
        own.settings.set("blind", True)
    with Project(address, who) as again, Project(address, "Li") as other:
        assert (again.settings.get("blind"), other.settings.get("blind")) == (True, None)


def test_one_trains_at_a_time_and_all_get_the_model(li, zhao):
    with li.models.training():
        assert Learner(zhao).due() is None
        with pytest.raises(TrainerBusyError, match="Li is training"):
            finish(zhao.models.train("senses", "paper"))
    trained = finish(zhao.models.train("senses", "paper"))
    assert (li.refresh(), li.models.chosen("senses").id) == (True, trained.id)


def test_an_edit_is_refused_while_offline_and_work_goes_on(far, proxy):
    word = place(far, 4)

    def at_the_first_write(data, to_server):
        proxy.down |= b"INSERT INTO sense" in data
        return proxy.down

    proxy.cut_when = at_the_first_write
    for _ in range(2):
        with pytest.raises(OfflineError, match="nothing was changed"):
            far.words.confirm([word], "v", "go")
    proxy.down, proxy.cut_when = False, lambda *_: False
    far.words.confirm([word], "v", "go")
    assert (tagged(far, 4), len(far.history()), far.check()) == ("我/v/go 明天 行", 1, [])


@pytest.mark.parametrize("arrives", [True, False])
def test_an_unanswered_commit_is_reported_as_it_ended(far, proxy, arrives):
    word, seen = place(far, 4), []

    def once(data, to_server):
        if to_server and b"INSERT INTO notice" in data:
            seen.append("sent")
        if cuts := seen == ["sent"] and (not arrives or (not to_server and b"COMMIT" in data)):
            seen.append("cut")
        return cuts

    proxy.cut_when = once
    if not arrives:
        with pytest.raises(OfflineError, match="nothing was changed"):
            far.turns.split(word._replace(word=1))
    far.turns.split(word._replace(word=1))
    assert ("cut" in seen, len(far.turns.ids()), len(far.history()), far.check()) == (True, 7, 1, [])


def test_an_unanswered_commit_is_settled_though_the_write_lock_is_never_free(address, monkeypatch):
    monkeypatch.setattr(receipts, "_WAIT_MS", 30_000)
    waiting = "SELECT FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    with (
        connect(address) as asker,
        connect(address) as writer,
        ThreadPoolExecutor(1) as thread,
    ):
        writer.execute(f"SELECT pg_advisory_lock({WRITE_LOCK})")
        answer = thread.submit(receipts.arrived, asker, receipts.Receipt(1, 2))
        while not (answer.done() or writer.execute(waiting).rowcount):
            pass
        writer.execute(f"SELECT pg_advisory_unlock({WRITE_LOCK}), pg_advisory_lock({WRITE_LOCK})")
        assert answer.result() is False


@pytest.mark.parametrize("arrives", [True, False])
def test_a_silent_network_frees_a_window_and_its_last_edit_is_settled_later(far, proxy, arrives, monkeypatch):
    word, sent, events = place(far, 4, 1), [], Queue()

    def heard(event):
        while events.get(timeout=20) != event:
            pass

    def fall_silent(data, to_server):
        sent.append(to_server and b"INSERT INTO notice" in data)
        if any(sent) and (not arrives or (not to_server and b"COMMIT" in data)):
            proxy.silent, live.SILENCE = True, 0.1
        return False

    for name, seconds in (("HEARTBEAT", 0), ("SILENCE", 20), ("_RETRY", 0)):
        monkeypatch.setattr(live, name, seconds)
    far.set_patience(2)
    far.live.watch(events.put)
    heard("changed")
    proxy.cut_when = fall_silent
    with pytest.raises(OfflineError, match="You will be told"):
        far.turns.split(word)
    with pytest.raises(OfflineError, match="nothing was changed"):
        far.turns.split(word)
    proxy.cut_when, proxy.silent, live.SILENCE = lambda *_: False, False, 20
    proxy.cut()
    heard("stored" if arrives else "not stored")
    far.refresh()
    assert (len(far.turns.ids()), len(far.history()), far.check()) == (6 + arrives, arrives, [])


def test_a_copy_goes_both_ways_with_history_and_models(lab, zhao, tmp_path):
    zhao.words.confirm([place(zhao, 4)], "v", "go")
    finish(zhao.models.train("senses", "paper"))
    copy_project(replace(zhao.path, user="Zhao"), file := tmp_path / "copy.hualun")
    copy_project(file, there := lab.new_address())
    for target in (file, there):
        with Project(target) as copy:
            assert (dump(copy), copy.history(), copy.check()) == (dump(zhao), zhao.history(), [])
            assert not compare([target, zhao.path]).disagreements
            assert copy.models.tagger("paper")
        with pytest.raises(HualunError, match="already"):
            copy_project(zhao.path if target == file else file, target)


def test_people_are_added_given_dialogs_and_removed(cluster, sample_file):
    admin = cluster.url("commands")
    assert run("copy", sample_file, admin).exit_code == 0
    added = run("users", admin, "add", "周%", "--json", input=f"{cluster.password}\n")
    assert added.stdout == '{"admin": "manager", "周%": "annotator"}\n'
    assert "no annotator" in run("assign", admin, "nobody", "--count", 1).stderr
    run("assign", admin, "周%", "--count", 1)
    own = cluster.url("commands", "周%25")
    assert run("progress", own).stdout.splitlines()[1].split() == ["周%", "1", "0", "9", "6", "再约"]
    assert "Only a manager" in run("users", own, "remove", "admin").stderr
    run("users", admin, "remove", "周%")
    assert run("stats", own).exit_code == 1
    assert cluster.password not in cluster.log


def test_a_migration_waits_for_a_manager_and_shuts_out_older_programs(lab, sample_file, monkeypatch):
    address = lab.upload(sample_file)
    with lab.cluster.connect(address.database) as admin:
        admin.execute("DROP TABLE ruling, past_ruling")
    with Project(address, "Zhao") as older:
        with monkeypatch.context() as newer:
            newer.setattr(schema, "FORMAT_VERSION", version := schema.FORMAT_VERSION + 1)
            newer.setitem(migrations._UPGRADES, version, lambda op: add_table(op, schema.ruling))
            with pytest.raises(HualunError, match="Ask a manager"):
                Project(address, "Zhao")
            Project(address, "Li").close()
            with Project(address, "Zhao") as upgraded:
                upgraded.turns.set_flag(upgraded.turns.ids()[0], True)
        with pytest.raises(HualunError, match="newer Hualun"):
            older.turns.set_flag(older.turns.ids()[1], True)
    with pytest.raises(HualunError, match="newer Hualun"):
        Project(address, "Li")
