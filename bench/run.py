"""Runs the groups of benchmarks, and prints each as a Markdown table."""

from __future__ import annotations

import argparse
import importlib
import tempfile
from pathlib import Path

from harness import ROOT, Context, Row

GROUPS = ("reading", "trees", "processes", "neighbours", "network", "jobs", "page")
ON_REQUEST = ("scale", "accuracy")


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def line(row: Row) -> str:
    peer = [f"{row.peer_name}, {duration(row.peer)}", f"{row.peer / row.ours:.1f}×"] if row.peer else ["", ""]
    return "| " + " | ".join([row.work, row.data, duration(row.ours), *peer, row.note]) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)} (the default), {', '.join(ON_REQUEST)}")
    parser.add_argument("--corpora", type=Path, default=ROOT.parent / "shared" / "data", help="a folder of corpora")
    parser.add_argument("--gpu", action="store_true", help="train the network on the GPU")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        context = Context(Path(scratch), arguments.corpora, arguments.gpu)
        for group in arguments.groups or GROUPS:
            if group not in GROUPS + ON_REQUEST:
                parser.error(f"there is no group {group}")
            module = importlib.import_module(group)
            if group == "accuracy":
                module.report(context)
                continue
            print(f"\n### {group}\n\n| work | data | citecast | peer | ratio | note |\n|---|---|---|---|---|---|")
            for row in module.measure(context):
                print(line(row), flush=True)


if __name__ == "__main__":
    main()
