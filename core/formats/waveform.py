"""The outline of a recording, read a piece at a time so that its length does not matter."""

from pathlib import Path

import numpy as np

from hualun.core.corpus import Floats
from hualun.core.errors import HualunError
from hualun.core.i18n import tr

PEAK_MS = 4
TILE_MS = 20_000
"""How much is read at once."""


def read_tile(path: Path, index: int) -> Floats:
    """The loudest sample of every `PEAK_MS` in one tile, from 0 to 1. Past the recording's end it is 0."""
    import soundfile

    peaks = np.zeros(TILE_MS // PEAK_MS, np.float32)
    try:
        with soundfile.SoundFile(path) as sound:
            per_ms = sound.samplerate / 1000
            sound.seek(min(round(index * TILE_MS * per_ms), sound.frames))
            samples = np.abs(sound.read(round(TILE_MS * per_ms), "float32", always_2d=True)).max(axis=1)
    except soundfile.SoundFileError as error:
        raise HualunError(tr("Waveforms are drawn for WAV, FLAC, Ogg and MP3 files.")) from error
    starts = (np.arange(len(peaks)) * PEAK_MS * per_ms).astype(np.int64)
    if len(starts := starts[starts < len(samples)]):
        peaks[: len(starts)] = np.maximum.reduceat(samples, starts)
    return peaks


def tiles_of(start: float, end: float) -> range:
    """The tiles that hold a stretch of the recording, given in milliseconds."""
    return range(max(int(start // TILE_MS), 0), int(end // TILE_MS) + 1)


def outline(tiles: dict[int, Floats], start: float, end: float, columns: int) -> Floats:
    """The peak of each of so many columns over a stretch. A tile that has not been read is silent."""
    wanted, silence = tiles_of(start, end), np.zeros(TILE_MS // PEAK_MS, np.float32)
    peaks = np.concatenate([tiles.get(index, silence) for index in wanted])
    edges = (np.linspace(start, end, columns + 1) - wanted.start * TILE_MS) // PEAK_MS
    found: Floats = np.maximum.reduceat(peaks, edges.clip(0, len(peaks) - 1).astype(np.int64))[:-1]
    return found
