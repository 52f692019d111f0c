"""AVR and GMM against scikit-learn's nearest neighbours and Gaussian mixtures, on the default back-test."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from harness import THREADS, Context, Row, citecast, interleaved, timed
from sklearn.mixture import GaussianMixture
from sklearn.neighbors import NearestNeighbors
from tasks import PPI_PAPERS, Array, Side, rmse, task

NEIGHBOURS = 20


def neighbours(training: Side, test: Side) -> Array:
    """Within the venue, or among all papers where it has too few."""
    found = np.zeros((len(test.venues), NEIGHBOURS), int)
    venues, sizes = np.unique(training.venues[training.venues >= 0], return_counts=True)
    groups = np.where(np.isin(test.venues, venues[sizes >= NEIGHBOURS]), test.venues, -1)
    for venue in np.unique(groups):
        rows = np.flatnonzero((training.venues == venue) | (venue < 0))
        index = NearestNeighbors(n_neighbors=NEIGHBOURS, n_jobs=THREADS).fit(training.observed[rows])
        found[groups == venue] = rows[index.kneighbors(test.observed[groups == venue], return_distance=False)]
    return found


def avr(training: Side, test: Side) -> Array:
    return np.array(training.later[neighbours(training, test)].mean(axis=1))


def gmm(training: Side, test: Side) -> Array:
    curves, width, predicted = np.hstack([training.observed, training.later]), test.observed.shape[1], []
    with warnings.catch_warnings(action="ignore"):
        for observed, rows in zip(test.observed, neighbours(training, test), strict=True):
            mixture = GaussianMixture(3, covariance_type="diag", reg_covar=1 / 12, random_state=0)
            centres = mixture.fit(curves[rows].astype(float)).means_
            predicted.append(centres[((centres[:, :width] - observed) ** 2).sum(axis=1).argmin(), width:])
    return np.array(predicted)


def compare(model: str, name: str, files: list[Path]) -> Row:
    (training, test), errors = task(*files), {}

    def ours() -> float:
        result = json.loads(citecast("backtest", *files, "--models", model, "--json"))["models"][0]
        errors["ours"] = result["total"]["rmse"]
        return float(result["seconds"])

    def theirs() -> None:
        predicted = (avr if model == "avr" else gmm)(training, test)
        errors["theirs"] = rmse(predicted.sum(axis=1), test.later.sum(axis=1))

    our_time, their_time = interleaved(ours, lambda: timed(theirs), rounds=3 if model == "avr" else 1)
    note = f"RMSE {errors['ours']:.2f}, the peer's {errors['theirs']:.2f}"
    return Row(model.upper(), f"{name}, {len(test.venues):,} tested", our_time, "scikit-learn", their_time, note)


def measure(context: Context) -> Iterator[Row]:
    for name, files in [*context.real("vis", "hepth"), context.simulated(PPI_PAPERS)]:
        for model in ("avr", "gmm"):
            yield compare(model, name, files)
