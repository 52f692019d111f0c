"""Reading in the page's worker, against Papa Parse; and the first screen."""

from __future__ import annotations

import gzip
import os
from collections.abc import Iterator
from pathlib import Path

from exports import EXPORTED, exports
from harness import ROOT, Context, Row, browser
from tasks import PPI_PAPERS

FIRST_SCREEN = ("index.html", "style.css", "icon.svg", "start.js", "citecast-page.js", "citecast-page_bg.wasm")
NOT_FOR_PAPA = ("gzip", "Excel", "Web of Science, tagged", "OpenAlex JSON Lines")


def measure(context: Context) -> Iterator[Row]:
    for name, files in [*context.real("hepth"), context.simulated(PPI_PAPERS)]:
        times = browser("reading.mjs", "race", *files)
        yield Row("read the network layout", name, times["ours"], "Papa Parse", times["peer"])
    for name, file in exports(context.scratch):
        times = browser("reading.mjs", "alone" if name in NOT_FOR_PAPA else "race", file)
        yield Row(f"read {name}", f"{EXPORTED:,} simulated", times["ours"], "Papa Parse", times.get("peer"))
    dist = Path(os.environ.get("CITECAST_DIST", ROOT / "dist"))
    size = sum(len(gzip.compress((dist / name).read_bytes())) for name in FIRST_SCREEN)
    yield Row("first screen", "", times["first_screen"], note=f"{size / 1000:.0f} kB gzipped")
