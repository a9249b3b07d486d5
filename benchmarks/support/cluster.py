"""A throwaway PostgreSQL server on loopback, for benchmarks and tests, and a proxy to put before it."""

import asyncio
import os
import secrets
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

import psycopg

ADMIN = "admin"
_LOOPBACK = "127.0.0.1"


def programs() -> Path | None:
    """The folder of PostgreSQL's programs, which Debian keeps off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


class Cluster:
    """A server whose users all have the same random `password`."""

    def __init__(self, folder: Path, durable: bool) -> None:
        self._folder, self._programs = folder, programs() or Path()
        self.password, self.port = secrets.token_hex(8), _free_port()
        # The server refuses to run as root.
        self._as: dict[str, Any] = {"user": "nobody"} if os.geteuid() == 0 else {}
        self._settings = [f"listen_addresses={_LOOPBACK}", "unix_socket_directories=", f"fsync={durable}"]
        (folder / "password").write_text(self.password)
        if self._as:
            shutil.chown(folder, "nobody")
        options = f"-D data -U {ADMIN} --pwfile=password -A scram-sha-256 -E UTF8 --no-locale --no-sync"
        subprocess.run(
            [self._programs / "initdb", *options.split()],
            cwd=folder,
            check=True,
            capture_output=True,
            **self._as,
        )
        self.start()

    @property
    def log(self) -> str:
        return (self._folder / "log").read_text(errors="replace")

    def url(self, database: str, user: str = ADMIN, port: int | None = None) -> str:
        return f"postgresql://{user}:{self.password}@{_LOOPBACK}:{port or self.port}/{database}"

    def connect(self, database: str = "postgres", user: str = ADMIN) -> psycopg.Connection[Any]:
        return psycopg.connect(self.url(database, user), autocommit=True, options="-c search_path=hualun")

    @contextmanager
    def encrypting(self) -> Iterator[Path]:
        """Offers TLS with a self-signed certificate for the name `lab`, and gives that."""
        command = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=lab"
            " -keyout server.key -out server.crt"
        )
        subprocess.run(
            command.split(), cwd=self._folder / "data", check=True, capture_output=True, **self._as
        )
        with self._editing("postgresql.auto.conf", lambda text: f"{text}ssl = on\n"):
            yield self._folder / "data" / "server.crt"

    def accepting(self, method: str) -> AbstractContextManager[None]:
        """Checks passwords by another method than SCRAM."""
        return self._editing("pg_hba.conf", lambda text: text.replace("scram-sha-256", method))

    @contextmanager
    def _editing(self, name: str, edit: Callable[[str], str]) -> Iterator[None]:
        """Changes one of the server's files of settings for a while."""
        path = self._folder / "data" / name
        path.write_text(edit(before := path.read_text()))
        try:
            self._reload()
            yield
        finally:
            path.write_text(before)
            self._reload()

    def _reload(self) -> None:
        with self.connect() as admin:
            [(loaded,)] = admin.execute("SELECT pg_conf_load_time()")
            admin.execute("SELECT pg_reload_conf()")
            while admin.execute("SELECT pg_conf_load_time()").fetchone() == (loaded,):
                time.sleep(0.01)

    def start(self) -> None:
        """Returns once the server takes connections."""
        command = [self._programs / "postgres", "-D", "data", "-p", str(self.port)]
        command += [f"--{setting}" for setting in self._settings]
        deadline, self._process = time.monotonic() + 120, None
        while time.monotonic() < deadline:
            # After a kill, it ends at once for as long as a process of the last server is still dying.
            if not self._process or self._process.poll() is not None:
                with (self._folder / "log").open("ab") as log:
                    self._process = subprocess.Popen(command, cwd=self._folder, stderr=log, **self._as)
            with suppress(psycopg.OperationalError), self.connect():
                return
            time.sleep(0.05)
        raise RuntimeError(f"PostgreSQL did not start:\n{self.log}")

    def kill(self) -> None:
        """Kills the server and all its processes with no warning. Linux only."""
        assert self._process
        server = self._process.pid
        os.kill(server, signal.SIGSTOP)
        for pid in [*Path(f"/proc/{server}/task/{server}/children").read_text().split(), server]:
            with suppress(ProcessLookupError):
                os.kill(int(pid), signal.SIGKILL)
        self._process.wait()

    def stop(self) -> None:
        if self._process:
            self._process.send_signal(signal.SIGQUIT)
            self._process.wait()


@contextmanager
def running(durable: bool = True) -> Iterator[Cluster]:
    """Unless it is `durable`, the server never waits for its disk."""
    with TemporaryDirectory(prefix="hualun-postgres-") as folder:
        cluster = Cluster(Path(folder), durable)
        try:
            yield cluster
        finally:
            cluster.stop()


def _free_port() -> int:
    with socket.create_server((_LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])


class Proxy:
    """Passes connections on to a cluster, with `delay` seconds added to each round trip. It can cut them."""

    def __init__(self, cluster: Cluster, delay: float = 0) -> None:
        self._target, self._delay = cluster.port, delay
        self.down = False
        """Whether new connections are turned away."""
        self.silent = False
        """Whether all that is sent vanishes, with no sign to either end."""
        self.cut_when: Callable[[bytes, bool], bool] = lambda data, to_server: False
        """Is shown all that passes. If it says so, the connections are cut and those bytes are lost."""
        self._writers: set[asyncio.StreamWriter] = set()
        self._loop = asyncio.new_event_loop()
        self._server = self._loop.run_until_complete(asyncio.start_server(self._serve, _LOOPBACK, 0))
        self.port: int = self._server.sockets[0].getsockname()[1]
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def cut(self) -> None:
        """Drops every connection."""
        asyncio.run_coroutine_threadsafe(self._cut(), self._loop).result()

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _cut(self) -> None:
        for writer in self._writers:
            writer.transport.abort()
        await asyncio.sleep(0)

    async def _close(self) -> None:
        self.down = True
        self._server.close()
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            await self._cut()
            await asyncio.wait(others, timeout=0.05)

    async def _serve(self, client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        writers = {to_client}
        with suppress(OSError):
            if not self.down:
                server, to_server = await asyncio.open_connection(_LOOPBACK, self._target)
                writers.add(to_server)
                self._writers |= writers
                await asyncio.gather(
                    self._pass(client, to_server, True), self._pass(server, to_client, False)
                )
        self._writers -= writers
        for writer in writers:
            writer.close()

    async def _pass(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, to_server: bool
    ) -> None:
        def write(data: bytes) -> None:
            if not writer.is_closing():
                writer.write(data)

        # All of the delay is on the way there, since each timer is late by up to a millisecond.
        delay = self._delay if to_server else 0
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                if self.cut_when(data, to_server):
                    await self._cut()
                elif self.silent:
                    continue
                elif delay:
                    self._loop.call_later(delay, write, data)
                else:
                    write(data)
        await asyncio.sleep(delay)
        writer.close()
