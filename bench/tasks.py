"""A corpus's default back-test as arrays, so that a peer gets exactly what our models get."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from harness import example
from numpy.typing import NDArray

Array = NDArray[Any]
PPI_PAPERS, NNCP_PAPERS = 183_336, 175_432


@dataclass(frozen=True)
class Side:
    features: Array
    observed: Array
    later: Array
    venues: Array


@cache
def task(*files: Path) -> tuple[Side, Side]:
    """The training and the test papers."""
    loaded = example("inputs", "task", *files)

    def side(name: str) -> Side:
        counts, observed = np.array(loaded[name]["counts"], "f4"), loaded["observed"]
        features = np.array(loaded[name]["features"], "f4")
        return Side(features, counts[:, :observed], counts[:, observed:], np.array(loaded[name]["venues"]))

    return side("training"), side("test")


def rmse(predicted: Array, actual: Array) -> float:
    return float(np.sqrt(np.mean((predicted - actual) ** 2)))


def deviance(predicted: Any, actual: Any) -> float:
    """The mean Poisson deviance, with predictions of at least 0.05."""
    floored = np.maximum(predicted, 0.05)
    return float(2 * np.mean(floored - actual + actual * np.log(np.maximum(actual, 1) / floored)))
