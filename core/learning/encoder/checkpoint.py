"""Reads a BERT as the transformers library saves it. Only safetensors are read: a pickle can run code."""

import json
from pathlib import Path
from typing import Any, cast

import numpy as np
from safetensors import SafetensorError, safe_open

from hualun.core.corpus import Floats
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.learning.encoder.tokens import SPECIAL_TOKENS

CONFIG, VOCABULARY, WEIGHTS = FILE_NAMES = "config.json", "vocab.txt", "model.safetensors"


class Checkpoint:
    """A folder that holds a BERT, checked as it is read."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        if missing := [name for name in FILE_NAMES if not (folder / name).is_file()]:
            problem = tr(
                "{folder} lacks {files}. An encoder is made from config.json, vocab.txt and "
                "model.safetensors; weights in other formats are not read.",
                folder=folder,
                files=", ".join(missing),
            )
            raise HualunError(problem)
        self._read_config()
        self._read_vocabulary()
        try:
            self._tensors = cast(Any, safe_open(folder / WEIGHTS, "numpy"))
        except SafetensorError as error:
            raise self._unusable(WEIGHTS, tr("it is incomplete, or not in that format")) from error
        names = self._tensors.keys()
        self._names = {_current_name(name): name for name in names}

    def weight(self, name: str) -> Floats:
        """A tensor by its name in BertModel."""
        try:
            values: Floats = self._tensors.get_tensor(self._names[name]).astype(np.float32, copy=False)
        except (KeyError, TypeError, SafetensorError) as error:
            raise self._unusable(WEIGHTS, tr("{name} is missing", name=name)) from error
        if values.shape != self._shape(name) or not np.isfinite(values).all():
            raise self._unusable(WEIGHTS, tr("{name} does not fit config.json", name=name))
        return values

    def _read_config(self) -> None:
        try:
            config = json.loads((self._folder / CONFIG).read_bytes())
            self.width, self.depth = int(config["hidden_size"]), int(config["num_hidden_layers"])
            self.heads, self.positions = (
                int(config["num_attention_heads"]),
                int(config["max_position_embeddings"]),
            )
            self._inner, self._tokens = int(config["intermediate_size"]), int(config["vocab_size"])
            self._segments = int(config.get("type_vocab_size", 2))
            self.epsilon = float(config.get("layer_norm_eps", 1e-12))
            is_bert = (
                config.get("model_type", "bert") == "bert"
                and config.get("hidden_act", "gelu") == "gelu"
                and config.get("position_embedding_type", "absolute") == "absolute"
                and min(self.depth, self.heads, self.positions - 2) > 0
                and self.width % self.heads == 0
            )
        except (ValueError, KeyError, TypeError):
            is_bert = False
        if not is_bert:
            raise self._unusable(CONFIG, tr("it does not describe a BERT"))

    def _read_vocabulary(self) -> None:
        self.vocabulary = (self._folder / VOCABULARY).read_text(encoding="utf-8-sig", errors="replace")
        tokens = self.vocabulary.rstrip("\n").split("\n")
        if len(tokens) > self._tokens or not set(SPECIAL_TOKENS) <= set(tokens):
            raise self._unusable(VOCABULARY, tr("it is not this BERT's vocabulary"))

    def _shape(self, name: str) -> tuple[int, ...]:
        layer, part = name.rsplit(".", 1)
        tables = {"word": self._tokens, "position": self.positions, "token_type": self._segments}
        if layer.endswith("_embeddings"):
            return tables[layer.removeprefix("embeddings.").removesuffix("_embeddings")], self.width
        outputs = self._inner if "intermediate" in layer else self.width
        inputs = self._inner if layer.endswith("output.dense") and "attention" not in layer else self.width
        return (outputs,) if part == "bias" or layer.endswith("LayerNorm") else (outputs, inputs)

    def _unusable(self, name: str, cause: str) -> HualunError:
        return HualunError(tr("{file} cannot be used: {cause}.", file=self._folder / name, cause=cause))


def _current_name(name: str) -> str:
    """Older checkpoints, such as the pinned one, name LayerNorm's parameters as TensorFlow did."""
    return name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias")
