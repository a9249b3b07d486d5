"""Runs the installed graph on onnxruntime."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime

from hualun.core.corpus import Floats
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.learning.encoder.manifest import GRAPH, VOCABULARY
from hualun.core.learning.encoder.tokens import Tokeniser, WordPiece

_BATCH_TOKENS = 512
"""Enough for full speed, and few enough that a batch takes about a tenth of a second."""
_LONGEST_WINDOW = 256
_OVERLAP = 1 / 8
"""The share of a window, at each end, that is only context for the rest."""


class _Window(NamedTuple):
    """The tokens of a text that are read together, and which of them get their vectors from that."""

    text: str
    tokens: Sequence[WordPiece]
    kept: slice


class Runtime:
    """A loaded encoder. It uses one core, and is safe on any thread."""

    def __init__(self, folder: Path, positions: int) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # Plans for each shape of batch would only pile up.
        options.enable_mem_pattern = False
        try:
            self._tokeniser = Tokeniser((folder / VOCABULARY).read_text(encoding="utf-8").split("\n"))
            self._session = onnxruntime.InferenceSession(folder / GRAPH, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors have no narrower class in common.
            problem = tr("The encoder in {folder} is damaged. Run “hualun encoder install”.", folder=folder)
            raise HualunError(problem) from error
        self._longest = min(_LONGEST_WINDOW, positions - 2)

    def encode(self, texts: Sequence[str]) -> Iterator[dict[str, Floats]]:
        """After each batch, the texts that it completes, with a vector for each character.

        The texts must be distinct and not empty. A batch has windows of one length only, since padding
        would make a text's vectors depend on the other texts.
        """
        by_length: dict[int, list[_Window]] = defaultdict(list)
        awaited: dict[str, int] = {}
        for text in texts:
            windows = self._windows(text)
            awaited[text] = len(windows)
            for window in windows:
                by_length[len(window.tokens)].append(window)
        parts: dict[str, list[Floats]] = defaultdict(list)
        for length, windows in by_length.items():
            size = _BATCH_TOKENS // (length + 2)
            for start in range(0, len(windows), size):
                batch, complete = windows[start : start + size], {}
                for window, vectors in zip(batch, self._run(batch), strict=True):
                    lengths = [token.length for token in window.tokens[window.kept]]
                    parts[window.text].append(vectors[window.kept].repeat(lengths, axis=0))
                    if len(parts[window.text]) == awaited[window.text]:
                        complete[window.text] = np.concatenate(parts.pop(window.text))
                yield complete

    def _windows(self, text: str) -> list[_Window]:
        """A text's windows, in order. They are equally long, so they stay in order through the batches."""
        tokens = self._tokeniser.tokens(text)
        if len(tokens) <= self._longest:
            return [_Window(text, tokens, slice(None))]
        margin = int(self._longest * _OVERLAP)
        stride, windows = self._longest - 2 * margin, []
        for start in range(0, len(tokens), stride):
            first = min(max(start - margin, 0), len(tokens) - self._longest)
            kept = slice(start - first, start - first + stride)
            windows.append(_Window(text, tokens[first : first + self._longest], kept))
        return windows

    def _run(self, batch: Sequence[_Window]) -> Floats:
        start, end = self._tokeniser.start, self._tokeniser.end
        ids = np.array([[start, *(token.id for token in window.tokens), end] for window in batch], np.int64)
        vectors: Floats = self._session.run(["vectors"], {"tokens": ids})[0]
        return vectors[:, 1:-1]
