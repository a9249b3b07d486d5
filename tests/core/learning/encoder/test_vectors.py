"""The encoder's vectors: that they are BERT's, depend on their own text alone, and are cached."""

import os
import sqlite3
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest
from scipy.special import erf, softmax

from hualun.core.errors import HualunError
from hualun.core.learning.contract import finish
from hualun.core.learning.encoder import cache, installation, vectors
from hualun.core.learning.encoder.folders import cache_folder
from hualun.core.learning.encoder.runtime import Runtime
from hualun.core.learning.encoder.tokens import Tokeniser
from hualun.core.progress import report, watching
from tests import tiny_bert


def encoded(*texts):
    return finish(vectors.encode(texts)).codes


def random_texts(count, longest):
    rng = np.random.default_rng(0)
    return ["".join(map(chr, rng.integers(0x4E00, 0x9000, rng.integers(1, longest)))) for _ in range(count)]


@pytest.fixture
def runs(monkeypatch):
    """The texts that reach the network."""
    texts, encode = [], Runtime.encode
    monkeypatch.setattr(Runtime, "encode", lambda self, batch: texts.extend(batch) or encode(self, batch))
    return texts


def reference_bert(text):
    """The last layer of the tiny BERT, in 32 bits and by the book."""
    weights = tiny_bert.random_weights()

    def dense(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(axis=1, keepdims=True)) / x.std(axis=1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    ids = [tiny_bert.VOCABULARY.index(token) for token in ("[CLS]", *text, "[SEP]")]
    word, position, segment = (
        weights[f"embeddings.{n}_embeddings.weight"] for n in ("word", "position", "token_type")
    )
    x = norm(word[ids] + position[: len(ids)] + segment[0], "embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(tiny_bert.DEPTH)):
        parts = (dense(x, f"{layer}.attention.self.{part}") for part in ("query", "key", "value"))
        heads = zip(*(np.hsplit(part, tiny_bert.HEADS) for part in parts), strict=True)
        mixed = np.hstack([softmax(q @ k.T / np.sqrt(q.shape[1]), axis=1) @ v for q, k, v in heads])
        x = norm(x + dense(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        hidden = dense(x, f"{layer}.intermediate.dense")
        x = norm(
            x + dense(hidden * (1 + erf(hidden / np.sqrt(2))) / 2, f"{layer}.output.dense"), f"{layer}.output"
        )
    return x[1:-1]


def test_the_graph_computes_bert(encoder):
    text = "我们明天下午见面，好吗？"
    [batch] = encoder.runtime().encode([text])
    assert np.abs(batch[text] - reference_bert(text)).max() < 0.08
    assert np.abs(finish(vectors.encode([text])).characters() - batch[text]).max() <= vectors.STEP / 2


def test_a_texts_vectors_do_not_depend_on_the_other_texts(encoder):
    texts = [*random_texts(120, 8), *random_texts(4, 300)]
    together = {
        text: found for batch in encoder.runtime().encode(list(set(texts))) for text, found in batch.items()
    }
    for text in texts:
        *_, alone = encoder.runtime().encode([text])
        assert np.array_equal(alone[text], together[text])


@pytest.mark.parametrize("length", [64, 65, 96, 97, 500])
def test_each_character_of_a_long_text_gets_its_own_vector(encoder, length):
    text = "".join(chr(0x4E00 + 7 * n) for n in range(length))
    found, alone = encoded(text).astype(float), encoded(*text).astype(float)
    nearest = ((found[:, None] - alone) ** 2).sum(axis=2).argmin(axis=1)
    assert (nearest == np.arange(length)).mean() > 0.95


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("OK吗", [("ok", 2), ("吗", 1)]),
        ("２０２４é", [("20", 2), ("##24", 2), ("e", 1)]),
        ("“𠮷”", [("「", 1), ("[UNK]", 1), ("」", 1)]),
        ("İ½ \n\u0301", [("i", 1), ("1", 1), *[("[UNK]", 1)] * 3]),
    ],
)
def test_tokens_cover_each_character_once(text, expected):
    tokens = Tokeniser(tiny_bert.VOCABULARY).tokens(text)
    assert [(tiny_bert.VOCABULARY[token.id], token.length) for token in tokens] == expected


def test_a_words_vector_is_the_mean_of_its_characters(encoder):
    found = finish(vectors.encode(["我们好", "", "研究生", "我们好"]))
    characters = found.characters()
    means = [part.mean(axis=0) for part in np.split(characters, [2, 3, 6])]
    assert np.allclose(found.words(np.array([2, 1, 3, 3])), means)
    assert np.array_equal(characters[:3], characters[6:])


def test_a_text_is_encoded_once_and_only_its_owner_can_read_the_cache(encoder, runs):
    first = encoded("明天见", "好", "明天见")
    assert np.array_equal(encoded("明天见", "好", "明天见"), first)
    assert runs == ["明天见", "好"]
    files = list(cache_folder().iterdir())
    assert not any("明天见".encode() in file.read_bytes() for file in files)
    if os.name == "posix":
        assert {path.stat().st_mode & 0o077 for path in [cache_folder(), *files]} == {0}


def test_cached_vectors_cannot_be_read_without_their_text(encoder):
    encoded("明天见")
    with closing(sqlite3.connect(cache_folder() / "vectors.sqlite")) as connection:
        [(stored,)] = connection.execute("SELECT codes FROM vectors")
    with pytest.raises(zlib.error):
        zlib.decompress(stored)
    assert encoder.cache.get("明天见").shape == (3, encoder.manifest.width)


def test_a_full_cache_drops_its_oldest_texts(encoder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 100_000)
    texts = random_texts(600, 30)
    for start in range(0, len(texts), 100):
        encoded(*texts[start : start + 100])
    assert (texts[0] in encoder.cache, texts[-1] in encoder.cache) == (False, True)
    encoder.cache.close()
    assert (cache_folder() / "vectors.sqlite").stat().st_size < 120_000


def spoil_rows(file):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE vectors SET codes = substr(codes, 3)")


@pytest.mark.parametrize(
    "spoil", [lambda file: file.write_bytes(b"junk" * 999), lambda file: file.unlink(), spoil_rows]
)
def test_a_damaged_cache_is_rebuilt(encoder, runs, spoil):
    right = encoded("明天见")
    encoder.cache.close()
    spoil(cache_folder() / "vectors.sqlite")
    assert np.array_equal(encoded("明天见"), right)
    assert np.array_equal(encoded("明天见"), right)
    assert len(runs) == 2


def test_a_thread_that_may_not_wait_gets_its_vectors_later_even_without_a_cache(encoder, runs):
    cache_folder().write_text("a file is in the way")
    asked, name = [], encoder.manifest.id
    vectors.never_wait(asked.extend)
    try:
        assert vectors.vectors_for(["好", "行"], name) is None
        assert (asked, runs) == (["好", "行"], [])
        with ThreadPoolExecutor() as other_thread:
            waited = other_thread.submit(vectors.vectors_for, ["好"], name).result()
            other_thread.submit(encoder.prepare, asked).result()
        assert np.array_equal(vectors.vectors_for(["好"], name).codes, waited.codes)
    finally:
        vectors.wait_again(asked.extend)
    assert vectors.vectors_for(["吗"], name)


def test_waiting_for_vectors_can_be_cancelled_and_leaves_the_callers_progress_alone(encoder):
    reports = []
    with watching(reports.append):
        report(0.3)
        vectors.vectors_for(["好", "明天"], encoder.manifest.id)
    assert reports == [0.3] * 3


def test_another_encoders_vectors_are_never_given(encoder, tmp_path):
    before = encoded("好")
    installation.install(tiny_bert.save(tmp_path, seed=1))
    assert vectors.vectors_for(["好"], encoder.manifest.id) is None
    assert not np.array_equal(encoded("好"), before)
    installation.remove()
    assert not list(cache_folder().iterdir())
    with pytest.raises(HualunError, match="hualun encoder install"):
        encoded("好")


def test_a_grown_corpus_is_sampled_nearly_as_before():
    texts = random_texts(1100, 20)
    before, after = (set(vectors.sampled_turns(part, 2000)) for part in (texts[:1000], texts))
    assert 2000 <= sum(len(texts[index]) for index in after) < 2020
    assert len(after - before) < len(after) / 5
    assert vectors.sampled_turns(texts[:3]).tolist() == [0, 1, 2]
