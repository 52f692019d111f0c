"""One training step of NNCP, against PyTorch natively and TensorFlow.js in Chromium.

All use the published method (at two widths, and a learning rate of 1e-4) on the same simulated papers. The peers start
from our weights after one epoch, so the last epochs' losses differ only by the shuffling and the dropout. Our times
include validation, and the peers' do not.
"""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from harness import RELEASE, THREADS, Context, Row, browser, example, run

OBSERVED, PREDICTED, BATCH, DROPOUT, LEARNING_RATE = 6, 9, 256, 0.2, 1e-4
HEADER_BYTES, CHECKSUM_BYTES = 36, 4
ROUNDS = 3
WASM = "wasm32-unknown-unknown"

Result = dict[str, Any]


@dataclass(frozen=True)
class Job:
    scratch: Path
    units: int
    batches: int
    epochs: int
    gpu: bool

    @property
    def counts(self) -> Path:
        return self.scratch / "network-counts.f32"

    @property
    def weights(self) -> Path:
        return self.scratch / "network-weights.f32"

    @property
    def learning(self) -> Path:
        return self.scratch / "network-learning.f32"

    def prepare(self) -> None:
        """Writes the papers, those among them that we do not hold back, and the peers' starting weights."""
        kept = np.flatnonzero(np.arange(2 * self.batches * BATCH) % 10 != 5)[: self.batches * BATCH]
        random, ages = np.random.default_rng(1), np.arange(OBSERVED + PREDICTED)
        means = random.lognormal(0.5, 0.5, (kept[-1] + 1, 1)) * (ages + 1) * np.exp(-ages / 3)
        counts = random.poisson(means).astype("<f4")
        counts.tofile(self.counts)
        counts[kept].tofile(self.learning)
        self.ours(epochs=0, gpu=False)
        self.weights.write_bytes((self.scratch / "network.nncp").read_bytes()[HEADER_BYTES:-CHECKSUM_BYTES])

    def ours(self, epochs: int, gpu: bool) -> Result:
        device = "gpu" if gpu else "cpu"
        result: Result = example("network_step", self.counts, self.units, epochs, device, self.scratch / "network.nncp")
        return result

    def row(self, place: str, peer_name: str, rounds: list[tuple[Result, Result]]) -> Row:
        ours, peer = (statistics.median(result["seconds"] for result in side) for side in zip(*rounds, strict=True))
        steps, (our_last, their_last) = self.batches * self.epochs, rounds[-1]
        work = f"NNCP step, {self.units} units, {place}, {our_last['device']}"
        note = f"loss {our_last['loss']:.3f}, the peer's {their_last['loss']:.3f}"
        return Row(work, f"{BATCH} simulated", ours / steps, peer_name, peer / steps, note)


def floats(file: Path) -> torch.Tensor:
    return torch.from_numpy(np.fromfile(file, "<f4"))


def torch_network(job: Job, device: str) -> torch.nn.ModuleList:
    layers = [torch.nn.RNN(1, job.units, nonlinearity="relu") for _ in range(2)]
    dense = torch.nn.Linear(job.units, 1)
    *saved, dense_weights = torch.split(floats(job.weights), (job.units + 2) * job.units)
    for layer, weights in zip(layers, saved, strict=True):
        rows = weights.view(-1, job.units)
        values = {"weight_ih_l0": rows[:1].T, "bias_ih_l0": rows[1], "weight_hh_l0": rows[2:].T}
        layer.load_state_dict({**values, "bias_hh_l0": torch.zeros(job.units)})
        layer.get_parameter("bias_hh_l0").requires_grad_(False)
    dense.load_state_dict({"weight": dense_weights[None, :-1], "bias": dense_weights[-1:]})
    return torch.nn.ModuleList([*layers, dense]).to(device)


def torch_epochs(job: Job, epochs: int) -> Result:
    device = "cuda" if job.gpu else "cpu"
    network = torch_network(job, device)
    encoder, decoder, dense = network
    optimiser = torch.optim.RMSprop(network.parameters(), LEARNING_RATE, alpha=0.9, eps=1e-7)
    papers = floats(job.learning).view(-1, OBSERVED + PREDICTED, 1).to(device)
    ones = torch.ones(1, BATCH, 1, device=device)
    started = time.perf_counter()
    for _ in range(epochs):
        losses = []
        for batch in torch.split(papers[torch.randperm(len(papers), device=device)], BATCH):
            counts = batch.transpose(0, 1)
            _, state = encoder(counts[:OBSERVED] * torch.dropout(ones, DROPOUT, True))
            states, _ = decoder(counts[OBSERVED - 1 : -1] * torch.dropout(ones, DROPOUT, True), state)
            loss = torch.nn.functional.mse_loss(dense(states).relu(), counts[OBSERVED:])
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            losses.append(loss.detach())
        mean_loss = torch.stack(losses).mean().item()
    return {"seconds": time.perf_counter() - started, "loss": mean_loss}


def native(job: Job) -> Row:
    torch.set_num_threads(THREADS)
    torch_epochs(job, 1)
    rounds = [(job.ours(job.epochs, job.gpu), torch_epochs(job, job.epochs)) for _ in range(ROUNDS)]
    return job.row("native", "PyTorch (CUDA)" if job.gpu else "PyTorch", rounds)


def in_browser(job: Job) -> Row:
    backend = "webgpu" if job.gpu else "wasm"
    rounds = browser("network.mjs", job.scratch, backend, job.units, job.epochs, ROUNDS)
    return job.row("browser", f"TensorFlow.js ({backend})", rounds)


def build(context: Context) -> None:
    cargo = ("cargo", "build", "--release", "--package", "citecast-nncp", "--example", "network_step")
    if context.gpu:
        run(*cargo, "--features", "gpu")
    # Naming the worker reuses the site's build of burn.
    run(*cargo, "--package", "citecast-worker", "--features", "citecast-worker/neural", "--target", WASM)
    module = RELEASE.parent / WASM / "release" / "examples" / "network_step.wasm"
    run("wasm-bindgen", "--target", "web", "--no-typescript", "--out-dir", context.scratch, module)


def compare(context: Context, place: Callable[[Job], Row], *sizes: tuple[int, int, int]) -> Iterator[Row]:
    for size in sizes:
        job = Job(context.scratch, *size, context.gpu)
        job.prepare()
        yield place(job)


def measure(context: Context) -> Iterator[Row]:
    build(context)
    short, long = (512, 16, 2), (32, 64, 4)
    yield from compare(context, native, long, (512, 64, 4) if context.gpu else short)
    yield from compare(context, in_browser, long, short if context.gpu else (512, 4, 2))
