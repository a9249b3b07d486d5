"""The chunker and the segmenter that read the encoder."""

from dataclasses import replace

import numpy as np
import pytest

from hualun.core.errors import HualunError
from hualun.core.learning import jobs
from hualun.core.learning.characters.scores import gold_cuts, score_cuts
from hualun.core.learning.contract import finish
from hualun.core.learning.encoder import installation
from tests.core.learning.cutting import corpus_of, listing_of, pieces, starter, train
from tests.tiny_bert import WIDTH


def trees(start, end):
    return starter("trees.txt").take(np.arange(start, end))


@pytest.mark.parametrize(("job", "least"), [("chunks", 75), ("words", 92)])
def test_it_learns_is_saved_and_does_without_the_encoder(encoder, job, least):
    model, scores = train(job, "pretrained", trees(0, 100))
    loaded = jobs.trainer(job, "pretrained").load(model.arrays())
    (texts, gold), listing = gold_cuts(trees(300, 500), job), listing_of(trees(0, 100))
    cuts = model.cut(texts, listing)
    assert len(scores) == 2
    assert score_cuts(gold, cuts, texts, job).characters > least
    assert loaded.cut(texts, listing) == cuts
    assert [loaded.trace(text, listing).ends for text in texts[:20]] == cuts[:20]
    assert "input encoder" in [layer.layer for layer in loaded.trace(texts[0], listing).layers]
    assert loaded.cut(["", "好"], {}) == [[], [1]]

    installation.remove()
    plain = loaded.cut(texts, listing)
    assert plain == jobs.trainer(job, "default").load(model.arrays()).cut(texts, listing) != cuts
    assert score_cuts(gold, plain, texts, job).characters > least
    assert loaded.trace(texts[0], listing).ends == plain[0]


def test_it_learns_what_only_the_vectors_tell(encoder):
    # The last character decides how the first two are cut, from beyond the network's own reach.
    middle = "的/u " * 14
    corpus = corpus_of(f"研究/v {middle} 吗/y\n研/v 究/v {middle} 吧/y\n" * 40)
    texts, gold = gold_cuts(corpus.take(np.arange(2)), "words")
    signs = dict(zip(texts, (4, -4), strict=True))
    encoder.cache.add({text: np.full((len(text), WIDTH), sign, np.int8) for text, sign in signs.items()})
    model = train("words", "pretrained", corpus, {}).model
    assert model.cut(texts, {}) == gold
    assert model.without_vectors.cut(texts, {}) != gold


def test_damage_to_its_own_arrays_is_found_on_loading(encoder):
    arrays = train("words", "pretrained", trees(0, 5), epochs=1).model.arrays()
    own = [name for name in arrays if name.startswith(("pretrained", "encoder"))]
    assert len(own) > 10
    for name in own:
        rest = {other: arrays[other] for other in arrays if other != name}
        for damaged in (rest, rest | {name: np.full(arrays[name].shape, np.nan, np.float32)}):
            with pytest.raises(HualunError, match="damaged"):
                jobs.trainer("words", "pretrained").load(damaged)


def test_progress_only_rises_and_has_one_loss_curve(encoder):
    trainer, steps = jobs.trainer("words", "pretrained"), []
    model, _ = finish(trainer.train(trees(0, 70), {}, replace(trainer.defaults, epochs=2)), steps.append)
    done = [step.done for step in steps]
    assert (done, done[-1]) == (sorted(done), 1)
    assert [step.epoch for step in steps if step.loss] == [1, 2]
    assert "".join(pieces(model, "𠮷先生9:30来")) == "𠮷先生9:30来"
