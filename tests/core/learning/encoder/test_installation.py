"""Downloading, resuming and converting the encoder, and refusing what is not one."""

import json
import shutil

import numpy as np
import pytest
from filelock import FileLock
from safetensors.numpy import save_file

from hualun.core.errors import HualunError
from hualun.core.learning.contract import finish
from hualun.core.learning.encoder import download, installation, vectors
from hualun.core.learning.encoder.folders import model_folder
from hualun.core.learning.encoder.manifest import GRAPH, is_installed
from hualun.core.progress import watching
from tests import tiny_bert


class Cancelled(Exception):
    pass


def cancel_at(share):
    def watch(done):
        if done > share:
            raise Cancelled

    with pytest.raises(Cancelled), watching(watch):
        installation.install()


def test_a_download_gives_the_same_encoder_as_a_folder_and_leaves_no_weights_behind(mirror, bert_folder):
    reports = []
    with watching(reports.append):
        downloaded = installation.install()
    assert reports == sorted(reports)
    assert [name for name, _ in mirror.requests] == ["config.json", "vocab.txt", "model.safetensors"]
    assert not list(model_folder().rglob("*.safetensors"))
    assert installation.has_pinned()
    assert installation.install(bert_folder) == downloaded


@pytest.mark.parametrize("resumes", [True, False])
def test_a_cancelled_download_goes_on_where_it_stopped(mirror, resumes):
    mirror.flowing.clear()
    cancel_at(0.4)
    mirror.flowing.set()
    assert not is_installed()
    mirror.requests, mirror.resumes = [], resumes
    installation.install()
    [(name, start)] = mirror.requests
    assert (name, is_installed()) == ("model.safetensors", True)
    assert start > len(mirror.files[name]) / 3


def test_a_cancel_during_the_conversion_costs_no_download(mirror):
    cancel_at(0.975)
    assert not is_installed()
    mirror.requests = []
    installation.install()
    assert (mirror.requests, is_installed()) == ([], True)


def test_a_broken_connection_is_named_and_resumed(mirror):
    mirror.breaks_off = True
    with pytest.raises(HualunError, match=f"could not be downloaded from {mirror.address}.*resume"):
        installation.install()
    mirror.breaks_off = False
    installation.install()
    assert mirror.requests[-1][1] == len(mirror.files["model.safetensors"]) // 2


@pytest.mark.parametrize(
    "change", [lambda data: data[::-1], lambda data: data * 2, lambda _: b"<html>Log in"]
)
def test_a_file_that_is_not_the_pinned_one_is_refused_and_deleted(mirror, change):
    right = mirror.files["model.safetensors"]
    mirror.files["model.safetensors"] = change(right)
    with pytest.raises(HualunError, match=r"wrong copy of model\.safetensors"):
        installation.install()
    assert not is_installed()
    mirror.files["model.safetensors"] = right
    installation.install()
    assert mirror.requests[-1] == ("model.safetensors", 0)


def test_a_mirror_without_the_model_is_named(mirror):
    mirror.files.clear()
    with pytest.raises(HualunError, match=f"{mirror.address}: 404"):
        installation.install()


@pytest.mark.parametrize(
    ("variable", "given", "address"),
    [
        ("", "", "https://huggingface.co"),
        ("a.example/", "", "https://a.example"),
        ("a", " http://b ", "http://b"),
    ],
)
def test_the_server_is_the_one_asked_for(monkeypatch, variable, given, address):
    monkeypatch.setenv("HF_ENDPOINT", variable)
    assert download.endpoint(given) == address


def configured(**changes):
    def change(folder):
        config = folder / "config.json"
        config.write_text(json.dumps(json.loads(config.read_text()) | changes))

    return change


def weighted(change):
    return lambda folder: save_file(change(tiny_bert.random_weights()), folder / "model.safetensors")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (shutil.rmtree, "lacks config.json, vocab.txt, model.safetensors"),
        (lambda f: (f / "model.safetensors").rename(f / "pytorch_model.bin"), "other formats are not read"),
        (lambda f: (f / "model.safetensors").write_text("version https://git-lfs"), "it is incomplete"),
        (lambda f: (f / "config.json").write_text("[]"), "does not describe a BERT"),
        (lambda f: (f / "vocab.txt").write_text("我\n", "utf-8"), "not this BERT's vocabulary"),
        (configured(model_type="roberta"), "does not describe a BERT"),
        (configured(num_attention_heads=0), "does not describe a BERT"),
        (configured(intermediate_size=7), "does not fit config.json"),
        (weighted(lambda weights: dict(list(weights.items())[1:])), "word_embeddings.weight is missing"),
        (weighted(lambda weights: {name: w * np.nan for name, w in weights.items()}), "does not fit"),
    ],
)
def test_an_unusable_folder_is_refused_and_the_installed_encoder_stays(
    encoder, bert_folder, tmp_path, spoil, message
):
    spoil(folder := shutil.copytree(bert_folder, tmp_path / "模型"))
    with pytest.raises(HualunError, match=message):
        installation.install(folder)
    assert vectors.installed().manifest == encoder.manifest
    assert finish(vectors.encode(["好"])).codes.any()


def test_older_names_and_windows_line_ends_give_the_same_vectors(encoder, bert_folder, tmp_path):
    before = finish(vectors.encode(["我们ok"])).codes
    folder = shutil.copytree(bert_folder, tmp_path / "old")
    renamed = {
        name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): values
        for name, values in tiny_bert.random_weights().items()
    }
    save_file(renamed, folder / "model.safetensors")
    (folder / "vocab.txt").write_text("\r\n".join(tiny_bert.VOCABULARY), "utf-8-sig", newline="")
    assert installation.install(folder).id != encoder.manifest.id
    assert np.array_equal(finish(vectors.encode(["我们ok"])).codes, before)


def test_two_installations_do_not_mix(encoder, bert_folder):
    with FileLock(model_folder() / "lock"), pytest.raises(HualunError, match="Another program"):
        installation.install(bert_folder)


def test_a_damaged_encoder_says_what_to_do_and_installing_mends_it(mirror):
    installation.install()
    (model_folder() / GRAPH).write_bytes(b"junk")
    with pytest.raises(HualunError, match=r"damaged.*hualun encoder install"):
        finish(vectors.encode(["好"]))
    assert not installation.has_pinned()
    installation.install()
    assert finish(vectors.encode(["好"])).codes.any()
