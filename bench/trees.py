"""Boosted trees against LightGBM and XGBoost: binning, one model for each predicted year, and prediction.

All grow 200 trees of at most 31 leaves and depth 6, best leaf first, on 255 bins and the same features. Each bins the
data once. We use the threads for several years at a time, and the peers within each fit.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import lightgbm
import numpy as np
import xgboost
from harness import RELEASE, THREADS, Context, Row, browser, example, interleaved, run, timed
from tasks import PPI_PAPERS, Array, Side, deviance, rmse, task

TREES, YEARS = 200, 4
WASM = "wasm32-unknown-unknown"


def with_lightgbm(training: Side, test: Side, loss: str, threads: int) -> Array:
    settings = {"learning_rate": 0.05, "num_leaves": 31, "max_depth": 6, "min_data_in_leaf": 20, "lambda_l2": 1}
    settings |= {"num_threads": threads, "verbose": -1}
    # By default LightGBM damps every Poisson step; we cap only the large ones.
    poisson = {"objective": "poisson", "poisson_max_delta_step": 1e-6, "max_delta_step": 1}
    data, predicted = lightgbm.Dataset(training.features, training.later[:, 0].copy(), params=settings).construct(), []
    for counts in training.later.T[:YEARS]:
        model = lightgbm.train(settings | (poisson if loss == "poisson" else {}), data.set_label(counts.copy()), TREES)
        predicted.append(model.predict(test.features, num_threads=threads))
    return np.array(predicted)


def with_xgboost(training: Side, test: Side, loss: str, threads: int) -> Array:
    settings = {"eta": 0.05, "max_leaves": 31, "max_depth": 6, "grow_policy": "lossguide", "nthread": threads}
    data, predicted = xgboost.QuantileDMatrix(training.features, max_bin=256, nthread=threads), []
    for counts in training.later.T[:YEARS]:
        data.set_label(counts)
        # It limits a leaf's Hessian, not its rows; at the start, these are equal.
        poisson = {"objective": "count:poisson", "min_child_weight": 20 * float(counts.mean())}
        model = xgboost.train(settings | (poisson if loss == "poisson" else {"min_child_weight": 20}), data, TREES)
        predicted.append(model.inplace_predict(test.features))
    return np.array(predicted)


def compare(folder: Path, name: str, sides: tuple[Side, Side], loss: str, threads: int, in_browser: bool) -> Row:
    training, test = sides
    arrays = {"training": training.features, "targets": training.later.T[:YEARS], "test": test.features}
    for file, array in arrays.items():
        np.ascontiguousarray(array).tofile(folder / f"{file}.f32")
    predictions: dict[str, Array] = {}

    def ours() -> float:
        words = (folder, training.features.shape[1], loss)
        seconds = browser("trees.mjs", *words, threads) if in_browser else example("boost", *words, threads=threads)
        predictions["ours"] = np.fromfile(folder / "predicted.f32", "f4").reshape(-1, len(test.features))
        return float(seconds)

    def peer(name: str, fit: Callable[[Side, Side, str, int], Array]) -> float:
        return timed(lambda: predictions.update({name: fit(training, test, loss, threads)}))

    peers = {"LightGBM": with_lightgbm, "XGBoost": with_xgboost}
    our_time, *times = interleaved(ours, *(partial(peer, *entry) for entry in peers.items()))
    fastest, its_time = min(zip(peers, times, strict=True), key=lambda entry: entry[1])
    measure, error = ("deviance", deviance) if loss == "poisson" else ("RMSE", rmse)
    errors = {name: error(predicted, test.later.T[:YEARS]) for name, predicted in predictions.items()}
    note = f"{measure}: " + ", ".join(f"{name} {error:.3f}" for name, error in errors.items())
    work = f"trees, {loss}, {'browser' if in_browser else 'native'}, {threads} thread{'s' * (threads > 1)}"
    return Row(work, f"{name}, {len(training.features):,} rows", our_time, fastest, its_time, note)


def measure(context: Context) -> Iterator[Row]:
    run("cargo", "build", "--release", "--package", "citecast-trees", "--example", "boost", "--target", WASM)
    module = RELEASE.parent / WASM / "release" / "examples" / "boost.wasm"
    run("wasm-bindgen", "--target", "web", "--no-typescript", "--out-dir", context.scratch, module)
    cases = [
        ("poisson", 1, False),
        ("poisson", THREADS, False),
        ("squared", THREADS, False),
        ("poisson", THREADS, True),
    ]
    for name, files in [*context.real("hepth", "scotus"), context.simulated(PPI_PAPERS)]:
        for case in cases:
            yield compare(context.scratch, name, task(*files), *case)
