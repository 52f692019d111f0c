"""The built page in Chromium, from the drop to what is on the screen."""

from __future__ import annotations

import gzip
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import ROOT, Context, Row, browser
from tasks import PPI_PAPERS

FIRST_SCREEN = ("index.html", "style.css", "icon.svg", "start.js", "citecast-page.js", "citecast-page_bg.wasm")


def visit(name: str, files: list[Path], hash: str = "", cores: int = 2) -> Iterator[Row]:
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:cores])
    try:
        steps: list[dict[str, Any]] = browser("page.mjs", hash or "#", *files)
    finally:
        os.sched_setaffinity(0, allowed)
    for step in steps:
        yield Row(step["work"] + ", one core" * (cores == 1), name, step["seconds"], note=step.get("note", ""))


def measure(context: Context) -> Iterator[Row]:
    dist = Path(os.environ.get("CITECAST_DIST", ROOT / "dist"))
    size = sum(len(gzip.compress((dist / name).read_bytes())) for name in FIRST_SCREEN)
    large = context.simulated(PPI_PAPERS)
    for name, files in [*context.real("hepth"), large]:
        times = browser("reading.mjs", *files)
        yield Row("reading, in a worker", name, times["ours"], "Papa Parse", times["peer"], "we also link and sort")
    yield Row("first screen", "", times["first_screen"], note=f"{size / 1000:.0f} kB gzipped")
    for name, files in [context.simulated(60, "age"), *context.real("hepth"), large]:
        yield from visit(name, files)
    yield from visit(*large, cores=1)
    yield from visit(*context.simulated(200_000), "#interact")
