"""A password stays out of sight, and off the network unless it is encrypted."""

import os
import sys
from dataclasses import replace
from subprocess import PIPE, Popen

import pytest
from click.testing import CliRunner

from hualun.cli.main import hualun
from hualun.core.errors import HualunError
from hualun.db import PasswordError, Project, locate


@pytest.fixture(autouse=True)
def _no_libpq_variables(monkeypatch):
    for name in {"PGHOST", "PGHOSTADDR", "PGSERVICE", "PGSSLMODE", "PGCHANNELBINDING"} & os.environ.keys():
        monkeypatch.delenv(name)


@pytest.mark.parametrize(
    "url", ["postgresql://孙:s3c@ret@lab/语料", "postgres://lab/语料?user=孙&password=s3c%40ret"]
)
def test_an_address_keeps_its_password_but_never_shows_it(url):
    address = locate(url)
    assert (str(address), address.password) == ("postgresql://孙@lab/语料", "s3c@ret")
    assert "s3c" not in repr(address)
    assert locate(str(address)) == address


@pytest.mark.parametrize(
    "arguments",
    [
        ["stats", "postgresql://li:s3c/ret@127.0.0.1/x"],
        ["postgresql://li:s3cret@127.0.0.1/x"],
        ["stats", "a.hualun", "postgresql://li:s3cret@127.0.0.1/x"],
        ["export", "a.hualun", "postgresql://li:s3cret@127.0.0.1/x"],
    ],
)
def test_a_misplaced_or_malformed_url_is_not_quoted(arguments):
    result = CliRunner().invoke(hualun, arguments)
    assert (bool(result.exit_code), "postgresql://" in result.output, "s3c" in result.output) == (
        True,
        True,
        False,
    )


@pytest.mark.parametrize(
    ("place", "mode"),
    [
        ("lab/x", "require"),
        ("localhost/x", None),
        ("/x?host=lab", "require"),
        ("lab/x?sslmode=prefer", "prefer"),
    ],
)
def test_another_computer_needs_encryption_by_default(place, mode):
    assert locate(f"postgresql://{place}").parameters().get("sslmode") == mode


def test_a_server_without_encryption_gets_no_password(address):
    # `hostaddr` keeps the connection on loopback, and the name is never looked up.
    with pytest.raises(HualunError, match="no password was sent"):
        Project(replace(address, host="lab", options=(("hostaddr", "127.0.0.1"),)), "Li")


def test_another_computer_must_prove_who_it_is(address, cluster):
    def opens(*options, host="lab"):
        there = replace(address, host=host, options=(("hostaddr", "127.0.0.1"), *options))
        Project(there, "Li").close()

    with cluster.encrypting() as certificate:
        opens()
        verifying = ("sslmode", "verify-full"), ("sslrootcert", str(certificate))
        opens(*verifying)
        with pytest.raises(HualunError, match="does not match"):
            opens(*verifying, host="other")
        with cluster.accepting("password"), pytest.raises(HualunError, match="did not prove"):
            opens()


def test_a_terminal_asks_for_the_password_and_does_not_show_it(address, cluster):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    url = str(replace(address, user="Li"))
    command = [sys.executable, "-m", "hualun.cli", "users", url]
    with Popen(command, stdin=theirs, stderr=theirs, stdout=PIPE, start_new_session=True) as asking:
        os.close(theirs)
        shown = b""
        while not shown.endswith(b"Password for %s: " % url.encode()):
            shown += os.read(ours, 1000)
        os.write(ours, f"{cluster.password}\n".encode())
        assert os.read(ours, 1000).strip() == b""
        assert b"Zhao" in asking.stdout.read()
    os.close(ours)


@pytest.mark.parametrize("password", ["", "s3cret"])
def test_a_missing_or_wrong_password_is_told_apart(address, password):
    with pytest.raises(PasswordError) as raised:
        Project(address.with_password(password), "Li")
    assert "s3cret" not in str(raised.value)


@pytest.mark.parametrize(
    "url", ["postgresql://li:s3cret@localhost/p", "postgresql://localhost/p?password=s3cret"]
)
def test_a_url_given_for_a_file_is_not_quoted_with_its_password(url, tmp_path):
    with Project.create(tmp_path / "p.hualun") as project:
        for call in (project.team.plan, project.import_file):
            with pytest.raises(HualunError, match="postgresql") as refusal:
                call(url)
            assert "s3cret" not in str(refusal.value)
