"""A tiny BERT with random weights, saved as the transformers library saves one."""

import json
import string

import numpy as np
from safetensors.numpy import save_file

WIDTH, HEADS, DEPTH, INNER, POSITIONS = 32, 2, 3, 64, 66
VOCABULARY = [
    *("[PAD]", "[UNK]", "[CLS]", "[SEP]", "ok", "20", "##24", "「", "」", "，", "。", "？"),
    *(prefix + symbol for prefix in ("", "##") for symbol in string.ascii_lowercase + string.digits),
    *map(chr, range(ord("一"), ord("龥"))),
]


def random_weights(seed=0):
    rng = np.random.default_rng(seed)
    tables = {"word": len(VOCABULARY), "position": POSITIONS, "token_type": 2}
    weights = {
        f"embeddings.{name}_embeddings.weight": rng.normal(size=(rows, WIDTH))
        for name, rows in tables.items()
    }
    weights["embeddings.word_embeddings.weight"] *= 3
    norms = ["embeddings"]
    for layer in (f"encoder.layer.{number}" for number in range(DEPTH)):
        square = [
            "attention.self.query",
            "attention.self.key",
            "attention.self.value",
            "attention.output.dense",
        ]
        shapes = dict.fromkeys(square, (WIDTH, WIDTH))
        shapes |= {"intermediate.dense": (INNER, WIDTH), "output.dense": (WIDTH, INNER)}
        for name, shape in shapes.items():
            weights[f"{layer}.{name}.weight"] = rng.normal(0, 0.12, shape)
            weights[f"{layer}.{name}.bias"] = rng.normal(0, 0.1, shape[0])
        norms += [f"{layer}.attention.output", f"{layer}.output"]
    for name in norms:
        weights[f"{name}.LayerNorm.weight"] = rng.uniform(0.7, 1, WIDTH)
        weights[f"{name}.LayerNorm.bias"] = rng.normal(0, 0.1, WIDTH)
    return {name: values.astype(np.float32) for name, values in weights.items()}


def save(folder, seed=0):
    config = {
        "model_type": "bert",
        "hidden_size": WIDTH,
        "num_attention_heads": HEADS,
        "num_hidden_layers": DEPTH,
        "intermediate_size": INNER,
        "max_position_embeddings": POSITIONS,
        "vocab_size": len(VOCABULARY),
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "vocab.txt").write_text("".join(f"{token}\n" for token in VOCABULARY), encoding="utf-8")
    save_file(
        {f"bert.{name}": values for name, values in random_weights(seed).items()},
        folder / "model.safetensors",
    )
    return folder
