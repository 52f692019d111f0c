"""The two front ends, each run from the files to the finished result."""

from __future__ import annotations

import json
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import RELEASE, THREADS, browser, duration

# The page always starts both jobs. These settings leave it next to nothing to do for the other.
ONLY = {"forecast": '#models=["damped"]', "backtest": "#model=damped"}
JOBS = {"forecast": "forecast, with its test", "backtest": "back-test of every model"}


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: Any = None

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {self.megabytes:,.0f} MB"


def command(*words: object, cores: int = THREADS) -> Run:
    started, environment = time.perf_counter(), {**os.environ, "RAYON_NUM_THREADS": str(cores)}
    # A child's peak starts from its parent's, so GNU time stands between.
    words = ("/usr/bin/time", "--format=%M", RELEASE / "citecast", *words)
    done = subprocess.run([*map(str, words)], capture_output=True, text=True, env=environment, check=True)
    return Run(time.perf_counter() - started, float(done.stderr.split()[-1]) / 1000, done.stdout)


def visit(files: list[Path], settings: str = "#", cores: int = THREADS) -> Run:
    """The whole browser is confined to `cores`. The output is that of bench/browser/visit.mjs."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:cores])
    try:
        found = browser("visit.mjs", settings, *files)
    finally:
        os.sched_setaffinity(0, allowed)
    return Run(found["all"], found["megabytes"], found)


def natively(job: str, files: list[Path], scratch: Path, cores: int = THREADS) -> Run:
    options = ("--output", scratch / "out.csv") if job == "forecast" else ("--json",)
    return command(job, *files, *options, cores=cores)


def in_page(job: str, files: list[Path], cores: int = THREADS) -> Run:
    return visit(files, ONLY[job], cores)


def model_seconds(backtest: Run) -> dict[str, float]:
    return {model["name"]: model["seconds"] for model in json.loads(backtest.output)["models"]}
