"""How the two main jobs grow with the papers, and shrink with a second core. This takes some minutes."""

from __future__ import annotations

from collections.abc import Iterator

from harness import Context, Row
from jobs import command
from tasks import PPI_PAPERS


def measure(context: Context) -> Iterator[Row]:
    (name, files), (large_name, large) = context.simulated(PPI_PAPERS), context.simulated(10 * PPI_PAPERS)
    for job, options in (("forecast", ("--output", context.scratch / "out.csv")), ("backtest", ())):
        seconds, memory = command(job, *files, *options)
        yield Row(f"{job}, two threads", name, seconds, "one thread", command(job, *files, *options, threads=1)[0])
        longer, more = command(job, *large, *options)
        note = f"{longer / seconds:.1f} times the time; {more:.0f} MB, {more / memory:.1f} times the memory"
        yield Row(f"{job}, two threads", large_name, longer, note=note)
