"""Installs and removes the encoder. Installing reports its progress, and can be cancelled."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.learning.encoder import download
from hualun.core.learning.encoder.folders import cache_folder, model_folder
from hualun.core.learning.encoder.manifest import GRAPH, MANIFEST, RECIPE, VOCABULARY, Manifest
from hualun.core.learning.encoder.vectors import installed
from hualun.core.progress import report, stage

LAYERS = (3, 5, 7)
"""A vector is the mean of these layers. Higher ones cost time, and tell no more about tags or boundaries."""
DOWNLOADING = 0.97
"""The share of the progress that the download takes."""


def install(source: Path | None = None, mirror: str = "") -> Manifest:
    """Makes the encoder from a folder that holds a BERT, or else from the pinned one, which it downloads."""
    folder = model_folder()
    partial_download = folder / "download"
    with _changing(folder):
        if source:
            manifest = _convert(source, folder)
        else:
            with stage(0, DOWNLOADING):
                download.download(partial_download, download.endpoint(mirror))
            with stage(DOWNLOADING, 1):
                manifest = _convert(partial_download, folder)
            shutil.rmtree(partial_download)
    return manifest


def has_pinned() -> bool:
    """Whether the pinned encoder is installed, and loads."""
    encoder = installed()
    if not encoder or encoder.manifest.name != download.REPOSITORY:
        return False
    try:
        encoder.runtime()
    except HualunError:
        return False
    return True


def remove() -> None:
    """Deletes the encoder, any unfinished download, and the cache."""
    clear_cache()
    folder = model_folder()
    with _changing(folder):
        for name in (MANIFEST, GRAPH, VOCABULARY):
            (folder / name).unlink(missing_ok=True)
        shutil.rmtree(folder / "download", ignore_errors=True)


def clear_cache() -> None:
    if encoder := installed():
        encoder.cache.close()
    for file in cache_folder().glob("vectors.sqlite*"):
        file.unlink()


def cache_megabytes() -> int:
    return round(sum(file.stat().st_size for file in cache_folder().glob("vectors.sqlite*")) / 1e6)


@contextmanager
def _changing(folder: Path) -> Iterator[None]:
    """Keeps other programs from changing the folder meanwhile."""
    from filelock import FileLock, Timeout

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock", blocking=False):
            yield
    except Timeout as error:
        raise HualunError(
            tr("Another program is installing the encoder. Wait until it has finished.")
        ) from error
    except OSError as error:
        problem = tr(
            "{file} cannot be used: {cause}.", file=error.filename or folder, cause=error.strerror or error
        )
        raise HualunError(problem) from error


def _convert(source: Path, folder: Path) -> Manifest:
    from hualun.core.learning.encoder.checkpoint import WEIGHTS, Checkpoint
    from hualun.core.learning.encoder.graph import BertGraph

    bert = Checkpoint(source)
    report(0)
    weights = download.sha256(source / WEIGHTS)
    pinned = any(weights == file.sha256 for file in download.FILES)
    manifest = Manifest(
        sha256(f"{RECIPE} {weights} {bert.vocabulary}".encode()).hexdigest()[:16],
        download.REPOSITORY if pinned else source.resolve().name,
        bert.width,
        bert.positions,
    )
    # An encoder that is there already stays whole until the new one has been written.
    unfinished = folder / f"{GRAPH}.unfinished"
    try:
        with unfinished.open("wb") as file, stage(0.3, 1):
            layers = sorted({min(layer, bert.depth) for layer in LAYERS})
            BertGraph(file, bert.weight, bert.heads, bert.epsilon).write(layers)
        (folder / MANIFEST).unlink(missing_ok=True)
        unfinished.replace(folder / GRAPH)
    finally:
        unfinished.unlink(missing_ok=True)
    (folder / VOCABULARY).write_text(bert.vocabulary, encoding="utf-8")
    manifest.write(folder)
    return manifest
