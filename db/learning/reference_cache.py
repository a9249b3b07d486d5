"""Keeps a reference's models in the user's cache, sealed so that they are useless without the reference."""

import secrets
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from hualun.core.errors import HualunError
from hualun.core.formats import files
from hualun.core.learning import jobs
from hualun.core.learning.contract import Arrays, Family, Job, Model
from hualun.core.learning.network import saved
from hualun.core.learning.sealing import sealed

_MOST_FILES = 16
_SALT_BYTES = 16


class CachedModels(NamedTuple):
    """Models that were trained together."""

    models: dict[Job, Model]
    stamp: str = ""
    """Tells which contents of the reference they learnt, and which version of Hualun trained them."""
    size: int = 0
    """How many trees or turns they learnt from."""


class CacheFile:
    """The file for one set of models. Only who knows the `secret` can read it."""

    def __init__(self, identity: str, family: Family, secret: str) -> None:
        from platformdirs import user_cache_path

        name = sha256(identity.encode(errors="replace")).hexdigest()[:32]
        self.path = user_cache_path("hualun", appauthor=False) / "references" / f"{name} {family}.models"
        self._family, self._secret = family, secret

    def read(self) -> CachedModels:
        """A file that is missing or unreadable has no models."""
        with suppress(OSError, ValueError, KeyError, HualunError):
            data = self.path.read_bytes()
            arrays = saved.unpacked(self._sealed(data[_SALT_BYTES:], salt=data[:_SALT_BYTES]))
            parts = {job: part for job in jobs.JOBS if (part := saved.part(arrays, job))}
            models = {job: jobs.trainer(job, self._family).load(part) for job, part in parts.items()}
            return CachedModels(models, str(arrays["stamp"]), int(arrays["size"]))
        return CachedModels({})

    def write(self, cached: CachedModels) -> None:
        """Where the cache cannot be written, the models are trained again next time."""
        arrays: Arrays = {"stamp": np.array(cached.stamp), "size": np.array(cached.size)}
        for job, model in cached.models.items():
            arrays |= saved.named(job, model.arrays())
        folder, salt = self.path.parent, secrets.token_bytes(_SALT_BYTES)
        with suppress(OSError, HualunError):
            folder.mkdir(0o700, parents=True, exist_ok=True)
            files.write_file(self.path, salt + self._sealed(saved.packed(arrays), salt))
            for old in sorted(folder.glob("*.models"), key=lambda each: each.stat().st_mtime)[:-_MOST_FILES]:
                old.unlink()

    def _sealed(self, data: bytes, salt: bytes) -> bytes:
        return sealed(data, f"{salt.hex()} {self._secret}")
