"""Times the installed encoder on one core, sizes its cache, and checks its vectors against transformers."""

import os
import sys
import time
from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.support.common import corpus_file, print_table
from hualun.core.errors import HualunError
from hualun.core.learning.contract import finish
from hualun.core.learning.encoder import download, vectors
from hualun.core.learning.encoder.folders import model_folder
from hualun.core.learning.encoder.installation import LAYERS
from hualun.core.learning.encoder.vectors import Encoder

CORPORA = ("wiki", "cantonese", "sinica")
COMPARED_TURNS = 100


def turns_of(corpus: str) -> list[list[str]]:
    lines = corpus_file(f"{corpus}/train.txt").read_text("utf-8").splitlines()
    return [[item.split("/")[0] for item in line.split() if "/" in item] for line in lines]


def cost(corpus: str, installed: Encoder) -> list[str]:
    """Encodes a corpus's distinct turns into an empty cache."""
    turns = {"".join(words): len(words) for words in turns_of(corpus)}
    with TemporaryDirectory() as folder:
        encoder = Encoder(installed.manifest, model_folder(), Path(folder))
        encoder.runtime()
        start = time.process_time()
        characters = len(finish(encoder.vectors(list(turns))).codes)
        seconds = time.process_time() - start
        encoder.cache.close()
        size = sum(file.stat().st_size for file in Path(folder).iterdir())
    return [corpus, f"{characters / seconds:,.0f}", f"{size / sum(turns.values()):.0f}"]


def likeness(encoder: Encoder) -> list[list[str]]:
    """Cosines with the same layers in 32 bits, on turns that transformers too reads a character a token."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    torch.set_num_threads(1)
    tokeniser = AutoTokenizer.from_pretrained(download.REPOSITORY, revision=download.REVISION)
    model = AutoModel.from_pretrained(download.REPOSITORY, revision=download.REVISION, use_safetensors=True)
    texts = dict.fromkeys("".join(words) for words in turns_of("wiki"))
    texts = [text for text in texts if tokeniser.tokenize(text) == list(text)][:COMPARED_TURNS]
    with torch.inference_mode():
        states = [
            model(**tokeniser(text, return_tensors="pt"), output_hidden_states=True).hidden_states
            for text in texts
        ]
    expected = np.concatenate(
        [np.mean([state[n][0, 1:-1].numpy() for n in LAYERS], axis=0) for state in states]
    )
    exact = {text: found for batch in encoder.runtime().encode(texts) for text, found in batch.items()}
    stages = {
        "in 8 bits": np.concatenate([exact[text] for text in texts]),
        "as cached": finish(encoder.vectors(texts)).characters(),
    }
    rows = []
    for name, found in stages.items():
        # All of BERT's vectors share a large constant part, which would flatter the cosine.
        ours, theirs = found - found.mean(axis=0), expected - expected.mean(axis=0)
        cosines = (ours * theirs).sum(axis=1) / np.linalg.norm(ours, axis=1) / np.linalg.norm(theirs, axis=1)
        rows.append([name, f"{len(cosines):,}", f"{cosines.mean():.4f}", f"{cosines.min():.4f}"])
    return rows


def main(arguments: list[str]) -> None:
    ArgumentParser(prog="bench encoder", description=__doc__).parse_args(arguments)
    try:
        encoder = vectors.required()
    except HualunError as error:
        sys.exit(str(error))
    costs = [cost(corpus, encoder) for corpus in CORPORA]
    print_table([["corpus", "characters a CPU second", "cache, MB for a million words"], *costs])
    if not (find_spec("torch") and find_spec("transformers")):
        sys.exit("To check the vectors, install torch and transformers.")
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    print()
    print_table([["against transformers", "characters", "mean cosine", "lowest"], *likeness(encoder)])
