"""Projects on the tests' throwaway server, each with the same people."""

from contextlib import contextmanager
from dataclasses import replace
from itertools import count

from benchmarks.support.cluster import ADMIN
from hualun.db import Project, ServerAddress, copy_project

PEOPLE = {"Li": "manager", "Wang": "manager", "Zhao": "annotator", "孙": "annotator", "Qian": "reader"}
_DISCONNECT_OTHERS = (
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE datname = current_database() AND pid <> pg_backend_pid()"
)


class Lab:
    def __init__(self, cluster):
        self.cluster, self._numbers, self._spare = cluster, count(), {}

    def new_address(self, user=ADMIN):
        """The address of a database that does not exist yet."""
        return ServerAddress.parse(self.cluster.url(f"project{next(self._numbers)}", user))

    def upload(self, file):
        """A project with roles of its own, for tests that change who is in it. The address names no user."""
        copy_project(file, address := self.new_address(), history=True)
        with Project(address) as project:
            for name, role in PEOPLE.items():
                project.users.add(name, role, self.cluster.password)
        return replace(address, user="")

    @contextmanager
    def project(self, file):
        """A quick copy of a file that never changes. Open it with `Project(address, "Zhao")`.

        Its database serves the next test too, so leave its people and its tables' definitions alone.
        """
        spare = self._spare.setdefault(file, [])
        address = spare.pop() if spare else self._upload_and_remember(file)
        yield address
        with self.cluster.connect(address.database) as admin:
            admin.execute(_DISCONNECT_OTHERS)
            admin.execute("SET session_replication_role = replica")  # no triggers, no foreign keys
            admin.execute(
                _for_each_table("DELETE FROM hualun.%1$I; INSERT INTO hualun.%1$I TABLE public.%1$I")
            )
        spare.append(address)

    def _upload_and_remember(self, file):
        address = self.upload(file)
        with self.cluster.connect(address.database) as admin:
            admin.execute(_for_each_table("CREATE TABLE public.%1$I AS TABLE hualun.%1$I"))
        return address


def _for_each_table(statements):
    return (
        "DO $$ DECLARE name text; BEGIN FOR name IN SELECT tablename FROM pg_tables"
        " WHERE schemaname = 'hualun'"
        f" LOOP EXECUTE format('{statements}', name); END LOOP; END $$"
    )
