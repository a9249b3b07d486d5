"""How models get the encoder's vectors: `encode` while training, and `vectors_for` while suggesting.

A text is a turn's words joined without spaces. Its vectors depend on nothing but that text.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

import numpy as np

from hualun.core.corpus import Corpus, Floats, Ints
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.learning.contract import PREPARING, Arrays, Work, finish
from hualun.core.learning.encoder.cache import Codes, VectorCache
from hualun.core.learning.encoder.folders import cache_folder, model_folder
from hualun.core.learning.encoder.manifest import Manifest
from hualun.core.learning.network import saved
from hualun.core.progress import without_progress

if TYPE_CHECKING:
    from hualun.core.learning.encoder.runtime import Runtime

STEP = np.float32(0.25)
"""Values are rounded to this, which costs no accuracy. They have a spread of about 0.6."""
MOST_TRAINING_CHARACTERS = 200_000
"""A model learns from the vectors of at most this much text, which bounds its time and memory."""
_MOST_STEPS = 16
"""Only one of BERT's units goes beyond this, and it is nearly constant."""
_GROUP_CHARACTERS = 30_000
_PREPARED_TEXTS = 300
_LOOKUPS_BETWEEN_REPORTS = 200

Request = Callable[[Sequence[str]], object]


@dataclass(frozen=True)
class Vectors:
    """The vectors of some texts' characters, numbered through all the texts."""

    encoder_id: str
    """A model saves this, and asks for the same encoder's vectors afterwards."""
    codes: Codes

    @property
    def width(self) -> int:
        return int(self.codes.shape[1])

    def characters(self, rows: Ints | slice = slice(None)) -> Floats:
        values: Floats = self.codes[rows] * STEP
        return values

    def words(self, lengths: Ints) -> Floats:
        """The mean over each word's characters, for words of these lengths that tile the texts."""
        starts = lengths.cumsum() - lengths
        sums: Floats = self.codes[starts].astype(np.float32)
        longer = np.arange(len(lengths))
        for place in range(1, lengths.max(initial=0)):
            longer = longer[lengths[longer] > place]
            sums[longer] += self.codes[starts[longer] + place]
        sums *= (STEP / lengths).astype(np.float32)[:, None]
        return sums


class Encoder:
    """The installed encoder with its cache. The graph is loaded when a text first needs it."""

    def __init__(self, manifest: Manifest, folder: Path, cache: Path) -> None:
        self.manifest, self._folder = manifest, folder
        self.cache = VectorCache(cache, manifest.id, manifest.width)
        self._runtime: Runtime | None = None
        self._loading = threading.Lock()
        self._prepared: dict[str, Codes] = {}
        """What the window asked for last. It then has its vectors even if the cache cannot be written."""

    def runtime(self) -> "Runtime":
        from hualun.core.learning.encoder.runtime import Runtime

        with self._loading:
            self._runtime = self._runtime or Runtime(self._folder, self.manifest.positions)
        return self._runtime

    def vectors(self, texts: Sequence[str]) -> Work[Vectors]:
        found = yield from self._codes(texts)
        return self._joined([found[text] for text in texts if text])

    def prepare(self, texts: Sequence[str]) -> None:
        """Sees to it that `ready_vectors` has these texts."""
        older = list(self._prepared.items())[-_PREPARED_TEXTS:]
        self._prepared = dict(older) | finish(self._codes(texts))

    def _codes(self, texts: Sequence[str]) -> Work[dict[str, Codes]]:
        """Reads what the cache has, and encodes the rest."""
        found: dict[str, Codes] = {}
        distinct = list(dict.fromkeys(filter(None, texts)))
        for index, text in enumerate(distinct, 1):
            if (codes := self.cache.get(text)) is not None:
                found[text] = codes
            if not index % _LOOKUPS_BETWEEN_REPORTS:
                yield PREPARING
        missing = [text for text in distinct if text not in found]
        total, done = sum(map(len, missing)), 0
        for batch in self.encode_into_cache(missing):
            found |= batch
            done += sum(map(len, batch))
            yield PREPARING._replace(done=done / total)
        return found

    def ready_vectors(self, texts: Sequence[str]) -> Vectors | None:
        """None if any of the texts is still to be encoded."""
        found, prepared = [], self._prepared
        for text in filter(None, texts):
            if (codes := prepared[text] if text in prepared else self.cache.get(text)) is None:
                return None
            found.append(codes)
        return self._joined(found)

    def encode_into_cache(self, texts: Sequence[str]) -> Iterator[dict[str, Codes]]:
        """Encodes distinct texts that are not empty, and gives each batch's results."""
        for group in in_groups(texts):
            for batch in self.runtime().encode(group):
                rounded = {text: _rounded(vectors) for text, vectors in batch.items()}
                self.cache.add(rounded)
                yield rounded

    def _joined(self, codes: Sequence[Codes]) -> Vectors:
        return Vectors(
            self.manifest.id, np.concatenate([np.empty((0, self.manifest.width), np.int8), *codes])
        )


def installed() -> Encoder | None:
    """The encoder on this computer, if it has one now."""
    folder = model_folder()
    manifest = Manifest.read(folder)
    return _encoder(manifest, folder, cache_folder()) if manifest else None


_encoder = lru_cache(maxsize=1)(Encoder)
_this_thread = threading.local()


def required() -> Encoder:
    if encoder := installed():
        return encoder
    raise HualunError(tr("The pretrained models need the encoder. Get it with “hualun encoder install”."))


def encode(texts: Sequence[str]) -> Work[Vectors]:
    """The vectors to train on. Refused on a computer without the encoder."""
    return required().vectors(texts)


def vectors_for(texts: Sequence[str], encoder_id: str) -> Vectors | None:
    """The vectors to suggest with, or None if the model must do without and answer as `default` would.

    That is so if this computer lacks that encoder, or if this thread may not wait and some are not ready.
    """
    encoder = installed()
    if not encoder or encoder.manifest.id != encoder_id:
        return None
    if not _requests():
        with without_progress():
            return finish(encoder.vectors(texts))
    vectors = encoder.ready_vectors(texts)
    if not vectors:
        _requests()[-1](texts)
    return vectors


def never_wait(request: Request) -> None:
    """From now on this thread hands `request` the texts that are not ready, to prepare on another."""
    _requests().append(request)


def wait_again(request: Request) -> None:
    """Ends one `never_wait`. Another window may have its own."""
    _requests().remove(request)


def texts_of(corpus: Corpus) -> list[str]:
    return ["".join(words) for words in corpus.turns()]


def word_lengths(corpus: Corpus) -> Ints:
    """Each word's number of characters, for `Vectors.words`."""
    return np.array([len(corpus.forms[index]) for index in corpus.form.tolist()], np.int64)


def sampled_turns(texts: Sequence[str], characters: int = MOST_TRAINING_CHARACTERS) -> Ints:
    """The indices of all texts, or if they have more characters than this of a sample, in order.

    Texts are drawn by their hash, so a retraining draws nearly the same ones and finds them in the cache.
    """
    order = np.argsort([crc32(text.encode()) for text in texts], kind="stable")
    ends = np.array([len(text) for text in texts], np.int64)[order].cumsum()
    return np.sort(order[: ends.searchsorted(characters) + 1])


def training_sample(corpus: Corpus, characters: int = MOST_TRAINING_CHARACTERS) -> Corpus:
    return corpus.take(sampled_turns(texts_of(corpus), characters))


def saved_id(arrays: Arrays) -> str:
    """Which encoder a saved model was trained with. Its array `encoder` says."""
    saved.require("encoder" in arrays and arrays["encoder"].dtype.kind == "U", "encoder")
    return str(arrays["encoder"])


def in_groups(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    """The texts in groups that are large enough to encode at full speed, and whose vectors take 25 MB."""
    start, characters = 0, 0
    for end, text in enumerate(texts, 1):
        characters += len(text)
        if characters >= _GROUP_CHARACTERS or end == len(texts):
            yield texts[start:end]
            start, characters = end, 0


def _requests() -> list[Request]:
    requests: list[Request] = vars(_this_thread).setdefault("requests", [])
    return requests


def _rounded(vectors: Floats) -> Codes:
    codes: Codes = np.rint(vectors / STEP).clip(-_MOST_STEPS, _MOST_STEPS).astype(np.int8)
    return codes
