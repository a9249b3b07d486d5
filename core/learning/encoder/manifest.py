"""The files of an installed encoder. The manifest is written last, so it vouches for the rest."""

import json
from pathlib import Path
from typing import NamedTuple

from hualun.core.learning.encoder.folders import model_folder

GRAPH = "encoder.onnx"
VOCABULARY = "vocab.txt"
MANIFEST = "manifest.json"
RECIPE = 1
"""Raise this whenever the same weights would give other vectors, so that caches and models are made anew."""


class Manifest(NamedTuple):
    """What is known of an encoder without loading it."""

    id: str
    """The same on any computer that has the same weights."""
    name: str
    width: int
    positions: int
    recipe: int = RECIPE

    @staticmethod
    def read(folder: Path) -> "Manifest | None":
        """None if no encoder that this version can run is there."""
        try:
            manifest = Manifest(**json.loads((folder / MANIFEST).read_bytes()))
        except (OSError, ValueError, TypeError):
            return None
        return manifest if manifest.recipe == RECIPE else None

    def write(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(json.dumps(self._asdict()), encoding="utf-8")


def is_installed() -> bool:
    return Manifest.read(model_folder()) is not None
