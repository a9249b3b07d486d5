"""Trains the paper's two sense networks here and in PyTorch, and times the paper model's selection.

Both start from the same weights and get the same batches of the starter project, on one thread.
"""

import json
import sys
from argparse import ArgumentParser
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.support.common import print_table, timed
from hualun.core.learning import evaluation
from hualun.core.learning.contract import finish
from hualun.core.learning.network.layers import Weights
from hualun.core.learning.network.optimisers import Momentum
from hualun.core.learning.network.training import Schedule, batches, copy_of
from hualun.core.learning.senses.inventory import NETWORKS, Inventory
from hualun.core.learning.senses.paper import BATCH, DEFAULTS, PaperModel
from hualun.core.learning.senses.turn_arrays import TurnArrays
from hualun.db import Project

INSTALL = "pip install torch==2.13.0"
SELECTED_WORDS = 200_000


def train_here(start: PaperModel, passage: TurnArrays, epochs: int) -> Weights:
    model = replace(start, weights=copy_of(start.weights))
    optimiser, schedule = Momentum(DEFAULTS.rate, DEFAULTS.momentum), Schedule(epochs, BATCH, anneal=True)
    finish(model.learn(passage, None, optimiser, schedule, np.random.default_rng(0)))
    return model.weights


def train_in_pytorch(start: PaperModel, passage: TurnArrays, epochs: int) -> Weights:
    """No gradient flows through time, so PyTorch's own RNN finds the contexts and autograd sees one step."""
    import torch
    from torch.nn.functional import binary_cross_entropy_with_logits, linear
    from torch.nn.utils.rnn import PackedSequence

    parameters, networks = {}, []
    for side, reading in start.read(passage).items():
        name, (tags, units) = NETWORKS[side], start.weights[f"{NETWORKS[side]}.input"].shape
        rnn, output = torch.nn.RNN(tags, units, bias=True), torch.nn.Linear(units, tags)
        rnn.bias_hh_l0.requires_grad_(False).zero_()
        own = {"input": rnn.weight_ih_l0, "input.bias": rnn.bias_ih_l0, "context": rnn.weight_hh_l0}
        own |= {"output": output.weight, "output.bias": output.bias}
        for part, parameter in own.items():
            parameter.data.copy_(torch.tensor(start.weights[f"{name}.{part}"].squeeze().T))
            parameters[f"{name}.{part}"] = parameter
        targets = np.eye(tags, dtype=np.float32)[start.inventory.column(side, passage.tags[:, side])]
        data = (start.weights[f"{name}.context.start"], reading.inputs, targets)
        networks.append((rnn, output, *map(torch.tensor, data)))

    optimiser = torch.optim.SGD(parameters.values(), DEFAULTS.rate, DEFAULTS.momentum, fused=True)
    rng, seen = np.random.default_rng(0), 0
    for _ in range(epochs):
        for turns in batches(passage.lengths, BATCH, rng):
            sequences = passage.take(turns).sequences
            (places, _), starts = sequences.packing
            order, sizes = places.argsort(), torch.from_numpy(np.diff(starts))
            rows = torch.from_numpy(passage.words_of(turns)[order])
            before = torch.from_numpy(np.append(places, len(places))[sequences.neighbours(-1)][order])
            losses = []
            for rnn, output, first, inputs, targets in networks:
                x = inputs.index_select(0, rows)
                with torch.no_grad():
                    states = rnn(PackedSequence(x, sizes), first.expand(1, len(turns), -1))[0].data
                context = torch.cat([states, first]).index_select(0, before)
                drive = linear(x, rnn.weight_ih_l0, rnn.bias_ih_l0) + linear(context, rnn.weight_hh_l0)
                scores, right = output(drive.tanh()), targets.index_select(0, rows)
                losses.append(binary_cross_entropy_with_logits(scores, right, reduction="sum"))
            optimiser.zero_grad()
            (torch.stack(losses).sum() / len(rows)).backward()
            done = seen / (epochs * len(passage.form))
            optimiser.param_groups[0]["lr"] = DEFAULTS.rate * min(1, 2 * (1 - done))
            optimiser.step()
            seen += len(rows)
    learnt = {name: parameter.detach().numpy().T for name, parameter in parameters.items()}
    return start.weights | {
        name: values.reshape(start.weights[name].shape) for name, values in learnt.items()
    }


def main(arguments: list[str]) -> None:
    parser = ArgumentParser(prog="pytorch", description=__doc__)
    parser.add_argument("--epochs", type=int, default=DEFAULTS.epochs)
    parser.add_argument("--rounds", type=int, default=5, help="the quickest of these counts")
    given = parser.parse_args(arguments)
    with (
        TemporaryDirectory() as folder,
        Project.create(Path(folder, "starter.hualun"), starter=True) as project,
    ):
        setup = project.models.setup("paper")
    training, testing = setup.split("senses")
    start = PaperModel.untrained(Inventory.of(training, setup.listing), DEFAULTS, np.random.default_rng(0))
    passage = TurnArrays.of(training, setup.listing, start.inventory)
    trainers = {"hualun": train_here}
    if find_spec("torch"):
        import torch

        torch.set_num_threads(1)
        trainers["pytorch"] = train_in_pytorch
    else:
        print(f"To compare with PyTorch, run: {Path(sys.executable).parent / INSTALL}")

    seconds = dict.fromkeys(trainers, float("inf"))
    models = {}
    many = testing.take(np.tile(np.arange(len(testing)), SELECTED_WORDS // len(testing.form)))
    with threadpool_limits(1):
        for _ in range(given.rounds):
            for name, trainer in trainers.items():
                weights, taken = timed(partial(trainer, start, passage, given.epochs))
                models[name], seconds[name] = replace(start, weights=weights), min(seconds[name], taken)
        selecting = min(
            timed(lambda: models["hualun"].rank(many, setup.listing))[1] for _ in range(given.rounds)
        )

    rows, record = [["", "training (s)", "open disambiguation (%)", "open accuracy (%)"]], {}
    for name, model in models.items():
        rates = evaluation.fused_rates(
            testing, evaluation.choices(model, testing, setup.listing), setup.listing
        )
        rows.append([name, f"{seconds[name]:.3f}", *(f"{rate:.2f}" for rate in rates)])
        record |= {f"{name}_seconds": seconds[name], f"{name}_accuracy": rates.accuracy or 0}
    print_table(rows)
    print(f"{len(passage.form):,} words, {given.epochs} epochs, batches of about {BATCH} words.")
    if "pytorch" in seconds:
        record["times_as_fast"] = seconds["pytorch"] / seconds["hualun"]
        print(f"Hualun trains {record['times_as_fast']:.1f} times as fast.")
    record["selected_words_a_second"] = len(many.form) / selecting
    print(f"It selects senses for {record['selected_words_a_second']:,.0f} words a second.")
    print(json.dumps({name: round(value, 3) for name, value in record.items()}))
