"""Runs the groups of benchmarks, and prints each as a Markdown table."""

from __future__ import annotations

import argparse
import importlib
import tempfile
from pathlib import Path

from harness import ROOT, Context, Row, duration, table

GROUPS = ("reading", "trees", "processes", "neighbours", "network", "page", "jobs")
ON_REQUEST = ("scale", "accuracy")


def cells(row: Row) -> list[str]:
    peer = [f"{row.peer_name}, {duration(row.peer)}", f"{row.peer / row.ours:.1f}×"] if row.peer else ["", ""]
    return [row.work, row.data, duration(row.ours), *peer, row.note]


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
            if hasattr(module, "report"):
                module.report(context)
            else:
                table(group, ["work", "data", "citecast", "peer", "ratio", "note"], map(cells, module.measure(context)))


if __name__ == "__main__":
    main()
