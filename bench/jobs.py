"""Whole commands, from the files to the written result, and the steps inside them."""

from __future__ import annotations

import os
import subprocess
import time
from collections.abc import Iterator

from harness import RELEASE, THREADS, Context, Row, example
from tasks import PPI_PAPERS


def command(*words: object, threads: int = THREADS) -> tuple[float, float]:
    """Its seconds, and its peak memory in megabytes."""
    started, environment = time.perf_counter(), {**os.environ, "RAYON_NUM_THREADS": str(threads)}
    # A child's peak starts from its parent's, so GNU time stands between.
    words = ("/usr/bin/time", "--format=%M", RELEASE / "citecast", *words)
    done = subprocess.run([*map(str, words)], capture_output=True, text=True, env=environment, check=True)
    return time.perf_counter() - started, float(done.stderr.split()[-1]) / 1000


def row(work: str, name: str, *words: object) -> Row:
    seconds, megabytes = command(*words)
    return Row(work, name, seconds, note=f"{megabytes:.0f} MB")


def measure(context: Context) -> Iterator[Row]:
    table, large = context.scratch / "out.csv", context.simulated(PPI_PAPERS)
    for name, files in [context.simulated(60, "age"), *context.real("hepth"), large]:
        yield row("forecast, with its test", name, "forecast", *files, "--output", table)
    for name, files in [*context.real("hepth"), large]:
        yield row("back-test of every model", name, "backtest", *files)
    name, files = large
    yield Row("author disambiguation", name, example("inputs", "people", *files)["seconds"])
    sides = example("inputs", "task", *files)
    yield Row("the trees' features", name, sides["training"]["seconds"] + sides["test"]["seconds"])
    quick = ("--model", "damped", "--output")
    yield row("read, intervals and CSV, for `damped`", name, "forecast", *files, *quick, table)
    yield row("the same to Excel", name, "forecast", *files, *quick, table.with_suffix(".xlsx"))
    yield row("one paper's explanation", name, "explain", *files, "--paper", "sim100000")
    for experiment in ("sample-curves", "early-citers", "venues", "wins", "sensitivity"):
        work = f"experiment {experiment}, with `mey` and `avr`"
        yield row(work, name, "experiment", experiment, *files, "--models", "mey,avr")
