"""What every group of benchmarks shares: inputs, interleaved timing and the rows of the report."""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
RELEASE = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release"
THREADS = 2


@dataclass(frozen=True)
class Row:
    """One line of the report. Times are in seconds; `note` says how good the answers were."""

    work: str
    data: str
    ours: float
    peer_name: str = ""
    peer: float | None = None
    note: str = ""


@dataclass(frozen=True)
class Context:
    scratch: Path
    corpora: Path
    """A folder of real networks, each a sub-folder with papers.csv and citations.csv. It need not exist."""
    gpu: bool = False

    def real(self, *names: str) -> Iterator[tuple[str, list[Path]]]:
        for name in names:
            if files := sorted((self.corpora / name).glob("*.csv")):
                yield name, files

    def simulated(self, papers: int, layout: str = "network") -> tuple[str, list[Path]]:
        folder = self.scratch / f"simulated-{layout}-{papers}"
        if not folder.exists():
            citecast("simulate", "--papers", papers, "--layout", layout, "--output", folder)
        return f"{papers:,} simulated", sorted(folder.glob("*.csv"))


def run(*command: object, threads: int = THREADS) -> str:
    environment = {**os.environ, "RAYON_NUM_THREADS": str(threads)}
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, env=environment, cwd=ROOT, check=False)
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed: {done.stderr[-2000:]}")
    return done.stdout


def citecast(*arguments: object, threads: int = THREADS) -> str:
    return run(RELEASE / "citecast", *arguments, threads=threads)


def example(name: str, *arguments: object, threads: int = THREADS) -> Any:
    """Runs one of the crates' Cargo examples, which prints JSON."""
    return json.loads(run(RELEASE / "examples" / name, *arguments, threads=threads))


def browser(script: str, *arguments: object) -> Any:
    """Runs a script of bench/browser, which prints JSON."""
    return json.loads(run("node", ROOT / "bench" / "browser" / script, *arguments))


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def interleaved(*contenders: Callable[[], float], rounds: int = 3) -> list[float]:
    """The median of the seconds that each contender reports, run in turns so that all meet the same noise."""
    times = [[contender() for contender in contenders] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def table(title: str, head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n\n| " + " | ".join(head) + " |\n" + "|---" * len(head) + "|")
    for row in rows:
        print(
            "| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row) + " |",
            flush=True,
        )
