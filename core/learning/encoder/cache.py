"""Keeps the encoder's vectors on disk, for all of the user's projects.

Text can be guessed from vectors, so each text's are sealed with that text: once it is deleted, nobody can
read them. The cache can be rebuilt, so no fault in it is an error: what cannot be read is encoded again.
"""

import sqlite3
import weakref
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from hualun.core.learning.sealing import sealed
from hualun.core.priority import without_giving_way

Codes = NDArray[np.int8]
"""Vectors as whole numbers of steps, with a row for each character."""

MOST_BYTES = 590_000_000
_PAGE_BYTES = 1024
"""Small pages waste the least room round short turns."""
_EVICTED_TEXTS = 100
_SECONDS_TO_WAIT = 5


class VectorCache:
    """One encoder's vectors, by text. The oldest make way when it is full. Safe on any thread."""

    def __init__(self, folder: Path, encoder_id: str, width: int) -> None:
        self._file, self._encoder_id, self._width = folder / "vectors.sqlite", encoder_id, width
        self._reader: sqlite3.Connection | None = None
        self._reading = Lock()

    def __contains__(self, text: str) -> bool:
        return self._look_up("SELECT x'' FROM vectors WHERE key = ?", text) is not None

    def get(self, text: str) -> Codes | None:
        if packed := self._look_up("SELECT codes FROM vectors WHERE key = ?", text):
            with suppress(zlib.error, ValueError):
                codes = zlib.decompress(sealed(packed, self._secret(text)))
                return np.frombuffer(codes, np.int8).reshape(len(text), self._width)
        return None

    def add(self, vectors: Mapping[str, Codes]) -> None:
        rows = [
            (self._key(text), sealed(_packed(codes), self._secret(text))) for text, codes in vectors.items()
        ]
        with self._forgiving(), closing(self._connect_to_write()) as connection, connection:
            connection.executemany("REPLACE INTO vectors VALUES (?, ?)", rows)
            while _bytes_in_use(connection) > MOST_BYTES:
                oldest = "SELECT rowid FROM vectors ORDER BY rowid LIMIT ?"
                connection.execute(f"DELETE FROM vectors WHERE rowid IN ({oldest})", [_EVICTED_TEXTS])

    def close(self) -> None:
        with self._reading:
            if self._reader:
                self._reader.close()
            self._reader = None

    def _look_up(self, query: str, text: str) -> bytes | None:
        with self._forgiving(), without_giving_way(), self._reading:
            if not self._reader:
                # With a write-ahead log a reader need not wait for a writer, so the window can be one.
                address = f"{self._file.absolute().as_uri()}?mode=rw"
                self._reader = sqlite3.connect(address, timeout=0.005, uri=True, check_same_thread=False)
                weakref.finalize(self, self._reader.close)
            rows = self._reader.execute(query, [self._key(text)]).fetchall()
            return rows[0][0] if rows else None
        return None

    def _connect_to_write(self) -> sqlite3.Connection:
        self._file.parent.mkdir(0o700, parents=True, exist_ok=True)
        if not self._file.exists():
            self.close()
            self._file.touch(0o600)
        connection = sqlite3.connect(self._file, _SECONDS_TO_WAIT)
        try:
            connection.executescript(f"""
                PRAGMA page_size = {_PAGE_BYTES};
                PRAGMA journal_mode = WAL;
                PRAGMA synchronous = NORMAL;
                CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE, codes BLOB);
            """)
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _key(self, text: str) -> bytes:
        return blake2b(self._secret(text).encode(errors="surrogatepass"), digest_size=16).digest()

    def _secret(self, text: str) -> str:
        return f"{self._encoder_id}:{text}"

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError):
            pass  # The file is missing, busy or read-only, or the disk is full.
        except sqlite3.DatabaseError:
            self.close()
            with suppress(OSError):
                for damaged in self._file.parent.glob(f"{self._file.name}*"):
                    damaged.unlink()


def _packed(codes: Codes) -> bytes:
    """Nothing repeats in vectors, but Huffman's code brings their small numbers to about 3 bits each."""
    packer = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
    return packer.compress(codes.tobytes()) + packer.flush()


def _bytes_in_use(connection: sqlite3.Connection) -> int:
    query = "SELECT page_count - freelist_count FROM pragma_page_count, pragma_freelist_count"
    return int(connection.execute(query).fetchone()[0]) * _PAGE_BYTES
