"""A team on a throwaway PostgreSQL server: how long edits take, and whether kills lose any."""

import json
import multiprocessing
import sys
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Event, current_thread, main_thread
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np

from benchmarks.support import synthetic
from benchmarks.support.cluster import Cluster, Proxy, programs, running
from benchmarks.support.common import print_table, timed
from hualun.core.turns import Place
from hualun.db import OfflineError, Project, copy_project
from hualun.db.postgres.link import Link

DATABASE = "bench"
DELAY = 0.02
ROWS = "search", "together", "far", "window", "kills"
_MOVES = "Right", "Right", "Down", "End", "Left", "Space", "Home", "PgDown", "Up", "Space", "Down", "PgUp"
_WINDOW_CONFIRMS = 40
_REFRESH_EVERY = 0.4
"""As in the window."""
_NEW_SENSES = 0.1
_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload(["benchmarks.server", "hualun.db.postgres.backend"])


class Confirmation(NamedTuple):
    place: Place
    pos: str
    sem: str


class Move(NamedTuple):
    ms: float
    round_trips: int
    opened_a_dialog: bool
    """Space does that when it has run out of unconfirmed words."""


def _confirmations(project: Project, random: Random) -> Iterator[Confirmation]:
    """The annotator's unconfirmed words in order, each with a listed sense or now and then a new one."""
    pos_tags, classes = ([tag.name for tag in project.tags.of(layer)] for layer in ("pos", "sem"))
    for dialog in project.assignments.of():
        for turn in map(project.turns.get, project.turns.ids(dialog, "unconfirmed")):
            for index, (word, form) in enumerate(zip(turn.words, turn.forms, strict=True)):
                known = [sense.pair for sense in project.lexicon.listed(form)]
                if not known or random.random() < _NEW_SENSES:
                    known = [(random.choice(pos_tags), random.choice(classes))]
                if not word.confirmed:
                    yield Confirmation(Place(turn.id, index), *random.choice(known))


def _lost(project: Project, confirmations: list[Confirmation]) -> int:
    turns = {turn.id: turn for turn in project.turns.many({each.place.turn for each in confirmations})}
    words = ((turns[place.turn].words[place.word], pos, sem) for place, pos, sem in confirmations)
    return sum(not word.confirmed or (word.pos, word.sem) != (pos, sem) for word, pos, sem in words)


def _annotate(url: str, edits: int, pause: float, ready: Any, results: Connection) -> None:
    """Confirms a word after each pause. Meanwhile it takes in the others' edits, as a window does."""
    with Project(url) as project:
        random, news, done = Random(project.annotator), Event(), []
        project.prepare_for_edits()
        project.live.watch(lambda event: news.set() if event == "changed" else None)
        work = _confirmations(project, random)
        ready.wait()
        due, paced = time.monotonic() + random.random() * pause, 0.0
        for _, each in zip(range(edits), work, strict=False):
            project.live.move_to(None, each.place.turn)
            while (now := time.monotonic()) < due:
                if now < paced:
                    time.sleep(min(paced, due) - now)
                elif news.wait(due - now):
                    news.clear()
                    project.refresh()
                    paced = now + _REFRESH_EVERY
            _, seconds = timed(partial(project.words.confirm, [each.place], each.pos, each.sem))
            done.append((each, seconds))
            due += pause * random.uniform(0.5, 1.5)
        ready.wait()
    results.send(done)


def confirm_times(project: Project, urls: list[str], edits: int, pause: float) -> dict[str, float]:
    """Each URL is an annotator, in a process of its own."""
    ready, pipes = _processes.Barrier(len(urls), timeout=120), [_processes.Pipe(False) for _ in urls]
    for url, (_, sending) in zip(urls, pipes, strict=True):
        _processes.Process(target=_annotate, args=(url, edits, pause, ready, sending), daemon=True).start()
        sending.close()
    done = [each for receiving, _ in pipes for each in receiving.recv()]
    median, p95 = np.percentile([1000 * seconds for _, seconds in done], [50, 95]).round(1).tolist()
    return {
        "edits": len(done),
        "median": median,
        "p95": p95,
        "lost": _lost(project, [each for each, _ in done]),
    }


def _edit_until_killed(url: str, seed: int, results: Connection) -> None:
    """Confirms words and adds turns, and reports each as soon as a window would show it as done."""
    with Project(url) as project:
        [dialog, *_], work = project.assignments.of(), list(_confirmations(project, Random(seed)))
        last = project.turns.ids(dialog)[-1]
        for number, each in enumerate(work):
            try:
                project.words.confirm([each.place], each.pos, each.sem)
                results.send(each)
                # Unlike a confirmation, this would show if it were applied twice.
                project.turns.insert(dialog, last, text := f"kill{seed}x{number}")
                results.send(text)
            except OfflineError:
                time.sleep(0.05)


def kills(cluster: Cluster, project: Project, urls: list[str], clients: int, servers: int) -> dict[str, int]:
    """Kills an editing program at random moments. While the server is killed, programs keep working."""
    random, seeds, done = Random(0), count(), []

    def start(url: str) -> tuple[Any, Connection]:
        receiving, sending = _processes.Pipe(False)
        process = _processes.Process(target=_edit_until_killed, args=(url, next(seeds), sending), daemon=True)
        process.start()
        sending.close()
        done.append(receiving.recv())
        return process, receiving

    def collect(receiving: Connection) -> None:
        with suppress(EOFError):
            while receiving.poll():
                done.append(receiving.recv())

    def kill(process: Any, receiving: Connection) -> None:
        process.kill()
        process.join()
        collect(receiving)

    for number in range(clients):
        editing = start(urls[number % len(urls)])
        time.sleep(random.random() * 0.15)
        kill(*editing)
    workers = [start(url) for url in urls[-3:]]
    for _ in range(servers):
        time.sleep(random.random() * 0.3)
        cluster.kill()
        for _, receiving in workers:
            collect(receiving)
        cluster.start()
        # Each goes on by itself.
        done.extend(receiving.recv() for _, receiving in workers)
    for editing in workers:
        kill(*editing)
    project.refresh()
    added = Counter(turn.text for turn in project.turns.many(project.turns.ids(containing="kill")))
    missing = sum(not added[each] for each in done if isinstance(each, str))
    return {
        "edits": len(done),
        "lost": missing + _lost(project, [each for each in done if isinstance(each, Confirmation)]),
        "twice": sum(times > 1 for times in added.values()),
        "faults": len(project.check()),
    }


def window_keys(url: str, folder: Path) -> dict[str, float]:
    """Moves the real window's cursor, counting the round trips that its thread waits for. Then confirms."""
    from benchmarks.support.driving import User, prepare

    def press(key: str) -> float:
        _, seconds = timed(partial(user.press, key))
        user.wait()
        return 1000 * seconds

    def move(key: str) -> Move:
        dialog, before = user.page.grid.dialog, sum(trips)
        return Move(press(key), sum(trips) - before, user.page.grid.dialog != dialog)

    def counted_send(link: Link, send: Any = Link.send) -> None:
        before = link.round_trips
        send(link)
        if current_thread() is main_thread():
            trips.append(link.round_trips - before)

    prepare(folder)
    project = Project(url)
    project.settings.set("learn as you work", False)
    user, trips, confirms = User(project), [], []
    user.wait()
    with patch.object(Link, "send", counted_send):
        moves = list(map(move, _MOVES * 5))
    confirmed = project.counts.confirmed
    for _ in range(_WINDOW_CONFIRMS):
        press("Space")
        confirms.append(press("Return"))
    confirmed = project.counts.confirmed - confirmed
    user.close()
    inside = [each for each in moves if not each.opened_a_dialog]
    return {
        "keys": len(inside),
        "round_trips": sum(each.round_trips for each in inside),
        "move_p95": round(np.percentile([each.ms for each in inside], 95), 1),
        "openings": len(moves) - len(inside),
        "opening_round_trips": sum(each.round_trips for each in moves if each.opened_a_dialog),
        "confirmed": confirmed,
        "confirm_p95": round(np.percentile(confirms, 95), 1),
    }


def search_time(project: Project) -> float:
    """The slowest of the searches for the commonest word, a middling and a rare one, with all hits."""
    forms = [project.lexicon.by_id[sense].form for sense, _ in Counter(project.uses).most_common()]
    project.search.find(forms[-1])
    return round(1000 * max(timed(partial(project.search.find, forms[n]))[1] for n in (0, 100, -2)), 1)


def _make_team(cluster: Cluster, project: Project, size: int) -> list[str]:
    names, dialogs = [f"annotator{number}" for number in range(size)], list(project.dialogs.titles())
    for number, name in enumerate(names):
        project.users.add(name, "annotator", cluster.password)
        project.assignments.assign(dialogs[number::size], name)
    return names


def _print(results: dict[str, Any], chosen: Namespace) -> None:
    timing = "{p95} ms (median {median}); {lost} of {edits:,} lost"
    lines = {
        "together": (f"Confirm a word, 95th percentile, {chosen.annotators} annotators", timing),
        "far": (f"Confirm a word alone, with {1000 * DELAY:.0f} ms more a round trip", timing),
        "window": (
            "In the window there: move in a dialog; on to another; confirm",
            "{round_trips} round trips in {keys} keys; {opening_round_trips} in {openings}; {confirm_p95} ms",
        ),
        "search": ("Word search; copy to the server", "{search_ms} ms; {copy_s} s"),
        "kills": (
            f"{chosen.kills} kills of clients and {chosen.kills // 5} of the server",
            "{lost} of {edits:,} lost, {twice} applied twice, {faults} faults",
        ),
    }
    print_table(
        [[title, text.format(**results[row])] for row, (title, text) in lines.items() if row in results]
    )
    print(json.dumps(results))


def main(arguments: list[str]) -> None:
    parser = ArgumentParser(prog="server", description=__doc__)
    parser.add_argument("--only", action="append", choices=ROWS, help="a row to run; may be repeated")
    parser.add_argument("--words", type=int, default=100_000)
    parser.add_argument("--annotators", type=int, default=20)
    parser.add_argument("--seconds", type=int, default=30, help="for how long they edit together")
    parser.add_argument("--kills", type=int, default=50, help="of clients; a fifth as many of the server")
    chosen = parser.parse_args(arguments)
    if not programs():
        sys.exit("This benchmark needs PostgreSQL: Debian's package postgresql.")
    with TemporaryDirectory() as folder, running() as cluster, closing(Proxy(cluster, DELAY)) as proxy:
        file = synthetic.project(Path(folder, "team.hualun"), chosen.words, unconfirmed=0.5)
        copy = round(timed(lambda: copy_project(file, cluster.url(DATABASE)))[1], 1)
        with Project(cluster.url(DATABASE)) as project:
            names = _make_team(cluster, project, chosen.annotators)
            urls, far = (
                [cluster.url(DATABASE, name) for name in names],
                cluster.url(DATABASE, names[0], proxy.port),
            )
            rows = {
                "search": lambda: {"search_ms": search_time(project), "copy_s": copy},
                "together": lambda: confirm_times(project, urls, chosen.seconds, pause=1),
                "far": lambda: confirm_times(project, [far], 3 * chosen.seconds, pause=0.2),
                "window": lambda: window_keys(far, Path(folder)),
                "kills": lambda: kills(cluster, project, urls, chosen.kills, chosen.kills // 5),
            }
            results = {row: rows[row]() for row in ROWS if row in (chosen.only or ROWS)}
    _print(results, chosen)
