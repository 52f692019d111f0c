"""How the two main jobs shrink with a second core, and grow with the papers. This takes about ten minutes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from fronts import JOBS, Run, in_page, natively, visit
from harness import Context, duration, interleaved, table
from tasks import NNCP_PAPERS, PPI_PAPERS

PAGE_LIMIT = 1_000_000


def seconds_on(front: Callable[..., Run], cores: int) -> float:
    return front(cores=cores).seconds


def second_core(context: Context) -> Iterator[Sequence[object]]:
    for name, files in [context.simulated(PPI_PAPERS), context.simulated(NNCP_PAPERS, "age")]:
        for job, work in JOBS.items():
            cells = []
            for front in (partial(natively, job, files, context.scratch), partial(in_page, job, files)):
                one, two = interleaved(partial(seconds_on, front, 1), partial(seconds_on, front, 2))
                cells.append(f"{duration(one)} to {duration(two)}, {one / two:.2f}×")
            yield work, name, *cells


def ten_times(context: Context) -> Iterator[Sequence[object]]:
    (_, usual), (_, large) = context.simulated(PPI_PAPERS), context.simulated(10 * PPI_PAPERS)
    for job, work in JOBS.items():
        less, more = (natively(job, files, context.scratch) for files in (usual, large))
        yield work, less, more, f"{more.seconds / less.seconds:.1f}×", f"{more.megabytes / less.megabytes:.1f}×"


def report(context: Context) -> None:
    table("From one core to two", ["work", "data", "command line", "page"], second_core(context))
    head = ["work", f"{PPI_PAPERS:,} papers", f"{10 * PPI_PAPERS:,} papers", "time", "memory"]
    table("Ten times the papers", head, ten_times(context))
    name, files = context.simulated(PAGE_LIMIT)
    print(f"\nA whole visit with {name} papers: {visit(files)}.")
