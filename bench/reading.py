"""Reading files natively: against pandas, reader by reader, and at ten times the rows.

Our times run from the files on disk to a corpus, with ids matched, duplicates merged and links counted by year, in a
fresh process. pandas runs in this one, whose memory is warm. It only parses, except in the rows "with its links", where
it also does what a user would write to get the same number of links.

Both sides may use the same threads, though pandas by itself shares only a CSV of 5 MB or more among them.
"""

from __future__ import annotations

import statistics
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow
from exports import EXPORTED, exports
from harness import THREADS, Context, duration, example, interleaved, table, timed
from linking import LINK_COUNTERS, CountLinks, network_links

SMALL, LARGE = 200_000, 2_000_000

Parse = Callable[[Path], Any]


def ways(read: Callable[..., Any], engine: str = "pyarrow", **options: object) -> list[Parse]:
    """How pandas can parse a file with `read`: first by itself, then with the packages that it can use."""

    def plain(file: Path) -> Any:
        with pd.option_context("mode.string_storage", "python"):
            return read(file, **options)

    return [plain, partial(read, **options), partial(read, engine=engine, **options)]


NOT_CSV = {
    "Excel": ways(pd.read_excel, "calamine"),
    "Web of Science, tab-separated": ways(pd.read_table),
    "Web of Science, tagged": [],
    "OpenAlex JSON Lines": ways(pd.read_json, lines=True),
}


def compare(files: list[Path], parsers: list[Parse], count_links: CountLinks | None = None) -> list[str]:
    """The files' size, our time, and that of pandas alone and in its fastest way."""
    found = example("read", *files)

    def theirs(parse: Parse) -> None:
        tables = [parse(file) for file in files]
        if count_links and (links := count_links(*tables)) != found["links"]:
            raise RuntimeError(f"{files[0]}: pandas found {links} links, and we {found['links']}")

    peers = [partial(timed, partial(theirs, parse)) for parse in parsers]
    ours, *times = interleaved(lambda: float(example("read", *files)["seconds"]), *peers)
    cells = [f"{duration(peer)}, {peer / ours:.1f}×" for peer in (times[0], min(times))] if times else ["", ""]
    return [f"{sum(file.stat().st_size for file in files) / 1e6:.1f} MB", duration(ours), *cells]


def against_pandas(context: Context) -> Iterator[Sequence[object]]:
    # pandas must be told that ids are text, to keep their leading zeros.
    as_text, guessing = ways(pd.read_csv, dtype={"id": str, "citing": str, "cited": str}), ways(pd.read_csv)
    for name, files in [*context.real("vis", "hepth"), context.simulated(SMALL)]:
        yield f"network, {name}", *compare(files, as_text)
        yield "— with its links", *compare(files, as_text, network_links)
    # These ids are text however they are read, and the pyarrow engine fails on empty cells if it is given any type.
    name, files = context.simulated(SMALL, "age")
    yield f"age table, {name}", *compare(files, guessing)
    for name, file in exports(context.scratch):
        if (papers := example("read", file)["papers"]) != EXPORTED:
            raise RuntimeError(f"{name}: read {papers} of {EXPORTED} papers")
        yield name, *compare([file], NOT_CSV.get(name, guessing))
        if name in LINK_COUNTERS:
            yield "— with its links", *compare([file], NOT_CSV.get(name, guessing), LINK_COUNTERS[name])


def growth(context: Context, layout: str) -> Sequence[object]:
    inputs = [context.simulated(papers, layout)[1] for papers in (SMALL, LARGE)]
    runs = [[example("read", *files) for files in inputs] for _ in range(3)]
    seconds, peak = (
        [statistics.median(run[size][key] or float("nan") for run in runs) for size in (0, 1)]
        for key in ("seconds", "peak_bytes")
    )
    size = [sum(file.stat().st_size for file in files) for files in inputs]
    return layout, duration(seconds[1]), *(f"{large / small:.1f}×" for small, large in (size, seconds, peak))


def report(context: Context) -> None:
    pd.set_option("mode.max_threads", THREADS)
    pyarrow.set_cpu_count(THREADS)
    table("Reading", ["file", "size", "citecast", "pandas", "with pyarrow or calamine"], against_pandas(context))
    head = ["layout", f"{LARGE:,} papers", "bytes", "time", "memory"]
    table("Reading ten times the papers", head, (growth(context, layout) for layout in ("network", "age")))
