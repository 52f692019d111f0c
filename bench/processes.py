"""PPI's and WSB's default fit of each paper, against the same objective and its gradient compiled with numba and
minimised by SciPy's L-BFGS-B. Both sides use one thread, start at the prior's centre, and fit every paper by itself,
although the product fits identical papers only once."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numba
import numpy as np
from harness import Context, Row, example, interleaved, timed
from scipy.optimize import minimize
from tasks import PPI_PAPERS, Array, task

MOST_PAPERS = 3000


@numba.njit(fastmath=True)
def ppi(point: Array, times: Array, end: float, appeal: float, centre: Array, deviation: Array) -> tuple[float, Array]:
    branching, w1, w2 = np.exp(point)
    alpha, echo, lagged, now = branching * w2, 0.0, 0.0, 0.0
    value, gradient = 0.5 * np.sum(((point - centre) / deviation) ** 2), (point - centre) / deviation**2
    for time in times:
        fading = math.exp(-w2 * (time - now))
        lagged, echo = fading * (lagged + (time - now) * echo), fading * echo
        own = appeal * math.exp(-w1 * time)
        rate = own + alpha * echo
        value -= math.log(rate)
        gradient[0] -= alpha * echo / rate
        gradient[1] += w1 * time * own / rate
        gradient[2] -= alpha * (echo - w2 * lagged) / rate
        echo, now = echo + 1.0, time
    fading = math.exp(-w2 * (end - now))
    from_appeal, triggered = -appeal * math.expm1(-w1 * end) / w1, branching * (len(times) - fading * echo)
    gradient[0] += triggered
    gradient[1] += appeal * end * math.exp(-w1 * end) - from_appeal
    gradient[2] += alpha * fading * (lagged + (end - now) * echo)
    return value + from_appeal + triggered, gradient


@numba.njit(fastmath=True)
def wsb(point: Array, times: Array, end: float, _: float, centre: Array, deviation: Array) -> tuple[float, Array]:
    fitness, width, count = math.exp(point[0]), math.exp(point[2]), len(times)
    value, gradient = 0.5 * np.sum(((point - centre) / deviation) ** 2), (point - centre) / deviation**2
    for index in range(count + 1):
        log_time = math.log(times[index] if index < count else end)
        z, weight = (log_time - point[1]) / width, -fitness if index < count else fitness * (30 + count)
        share, density = 0.5 * math.erfc(-z / math.sqrt(2)), math.exp(-0.5 * z * z) / math.sqrt(2 * math.pi)
        value += weight * share
        gradient[0] += weight * share
        gradient[1] -= weight * density / width
        gradient[2] -= weight * density * z
        if index < count:
            value += point[2] - point[0] + log_time + 0.5 * z * z + 0.5 * math.log(2 * math.pi)
            gradient[0] -= 1
            gradient[1] -= z / width
            gradient[2] += 1 - z * z
    return value, gradient


def compare(model: str, name: str, counts: Array, file: Path) -> Row:
    appeal = float(counts[:, 0].mean() + 1)
    file.write_text(json.dumps([appeal, counts.tolist()]))
    histories = [np.concatenate([age + (np.arange(n) + 0.5) / n for age, n in enumerate(row) if n]) for row in counts]
    ours: dict[str, Any] = example("fit_histories", model, file)
    centre, deviation, theirs = np.array(ours["centre"]), np.array(ours["deviation"]), []
    objective, bounds = (ppi, [(None, math.log(0.9)), (None, None), (None, None)]) if model == "ppi" else (wsb, None)

    def fit(times: Array) -> float:
        fixed = (times, float(counts.shape[1]), appeal, centre, deviation)
        return float(minimize(objective, centre, fixed, "L-BFGS-B", jac=True, bounds=bounds).fun)

    fit(histories[0])
    our_time, their_time = interleaved(
        lambda: float(example("fit_histories", model, file)["seconds"]),
        lambda: timed(lambda: theirs.append([fit(times) for times in histories])),
    )
    gaps = np.array(ours["objectives"]) - theirs[0]
    note = f"our objective less theirs: mean {gaps.mean():.0e}, worst {gaps.max():.0e}"
    size = len(counts)
    return Row(f"{model.upper()} fit, per paper", name, our_time / size, "numba and SciPy", their_time / size, note)


def measure(context: Context) -> Iterator[Row]:
    for name, files in [*context.real("vis", "hepth"), context.simulated(PPI_PAPERS)]:
        counts = np.vstack([side.observed[:, :5] for side in task(*files)]).astype(int)
        cited = counts[counts.sum(axis=1) >= 5][-MOST_PAPERS:]
        for model in ("ppi", "wsb"):
            yield compare(model, name, cited, context.scratch / "histories.json")
