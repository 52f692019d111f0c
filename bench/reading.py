"""Reading files natively: against pandas, reader by reader, and at ten times the rows.

Our times run from the files on disk to a corpus, with ids matched, duplicates merged and links counted by year. pandas
only parses. It is told that ids are text, as it must be to keep their leading zeros; the note gives its time without.
"""

from __future__ import annotations

import csv
import gzip
import json
import random
import statistics
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from harness import Context, Row, example, interleaved, timed

SMALL, LARGE = 200_000, 2_000_000
EXPORTED = 20_000
YEARS = range(2005, 2025)
IDS = {"id": str, "citing": str, "cited": str}
ABSTRACT = "A simulated abstract, of the usual length. " * 25

Cells = dict[str, object]


def ours(files: list[Path]) -> float:
    return float(example("read", *files)["seconds"])


def against_pandas(work: str, data: str, files: list[Path]) -> Row:
    times = interleaved(
        partial(ours, files),
        partial(timed, lambda: [pd.read_csv(file, dtype=IDS) for file in files]),
        partial(timed, lambda: [pd.read_csv(file) for file in files]),
    )
    return Row(work, data, times[0], "pandas", times[1], f"pandas guessing the ids' type: {times[2]:.3f} s")


def scaling(context: Context, layout: str) -> Row:
    (_, small), (name, large) = context.simulated(SMALL, layout), context.simulated(LARGE, layout)
    runs = [[example("read", *files) for files in (small, large)] for _ in range(3)]

    def medians(key: str) -> list[float]:
        return [statistics.median(run[size][key] or 0 for run in runs) for size in (0, 1)]

    seconds, peak = medians("seconds"), medians("peak_bytes")
    size = [sum(file.stat().st_size for file in files) for files in (small, large)]
    note = (
        f"ten times the papers ({size[1] / size[0]:.1f} times the bytes): {seconds[1] / seconds[0]:.1f} times the time"
    )
    if peak[0]:
        note += f", {peak[1] / peak[0]:.1f} times the memory, which is {peak[1] / size[1]:.1f} times the input"
    return Row(f"read the {layout} layout, scaling", name, seconds[1], note=note)


@dataclass(frozen=True)
class Paper:
    """A simulated paper, to be written as each database would write it."""

    number: int
    year: int
    counts: dict[int, int]
    cites: list[Paper]

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def doi(self) -> str:
        return f"10.1000/simulated.{self.number}"

    @property
    def title(self) -> str:
        return f"Simulated paper {self.number}, with a title of the usual length"

    @property
    def author(self) -> str:
        return f"Author{self.number % 3000}"


def simulated_papers() -> list[Paper]:
    generator = random.Random(1)
    papers: list[Paper] = []
    for number in range(EXPORTED):
        year = YEARS[number * len(YEARS) // EXPORTED]
        counts = {later: int(generator.expovariate(0.4)) for later in YEARS if later >= year}
        papers.append(Paper(number, year, counts, generator.sample(papers, min(number, 20))))
    return papers


def shared(paper: Paper) -> Cells:
    return {"Title": paper.title, "Authors": f"{paper.author}, A.; Other, B.", "DOI": paper.doi}


def yearly(paper: Paper) -> Cells:
    return {str(year): paper.counts.get(year, 0) for year in YEARS}


def wos_report(paper: Paper) -> Cells:
    totals = {"Publication Year": paper.year, "Total Citations": paper.total, "Average per Year": 1.5}
    return shared(paper) | totals | yearly(paper)


def wos_record(paper: Paper) -> Cells:
    cited = "; ".join(f"{other.author} A, {other.year}, SIMUL J, V1, P{other.number}" for other in paper.cites)
    described: Cells = {"PT": "J", "AU": f"{paper.author}, A", "TI": paper.title, "AB": ABSTRACT, "CR": cited}
    return described | {"TC": paper.total, "PY": paper.year, "VL": 1, "BP": paper.number, "UT": f"WOS:{paper.number}"}


def scopus_overview(paper: Paper) -> Cells:
    return {"Publication Year": paper.year, "Document Title": paper.title, "Journal Title": "Simulated"} | yearly(paper)


def scopus_record(paper: Paper) -> Cells:
    cited = "; ".join(f"{p.author} A., {p.title}, Simul. J., 1, pp. {p.number}-0, ({p.year})" for p in paper.cites)
    place = {"Year": paper.year, "Volume": 1, "Page start": paper.number, "Cited by": paper.total}
    return shared(paper) | place | {"Abstract": ABSTRACT, "References": cited, "EID": f"2-s2.0-{paper.number}"}


def dimensions(paper: Paper) -> Cells:
    own = {"Publication ID": f"pub.{paper.number}", "PubYear": paper.year, "Times cited": paper.total}
    return shared(paper) | own | {"Abstract": ABSTRACT}


def lens(paper: Paper) -> Cells:
    own = {"Lens ID": f"000-{paper.number}", "Publication Year": paper.year, "Citing Works Count": paper.total}
    return shared(paper) | own | {"References": "; ".join(f"000-{other.number}" for other in paper.cites)}


def publish_or_perish(paper: Paper) -> Cells:
    return shared(paper) | {"Cites": paper.total, "Year": paper.year, "QueryDate": "2025-01-01 12:00:00"}


def openalex(paper: Paper) -> Cells:
    return {
        "id": f"https://openalex.org/W{paper.number}",
        "title": paper.title,
        "publication_year": paper.year,
        "cited_by_count": paper.total,
        "authorships": [{"author": {"id": f"https://openalex.org/A{paper.author}", "display_name": paper.author}}],
        "referenced_works": [f"https://openalex.org/W{other.number}" for other in paper.cites],
        "abstract_inverted_index": {f"word{place}": [place] for place in range(120)},
        "counts_by_year": [{"year": year, "cited_by_count": count} for year, count in paper.counts.items() if count],
    }


def write_table(path: Path, rows: Iterable[Cells], separator: str = ",") -> Path:
    table = list(rows)
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(table[0]), delimiter=separator)
        writer.writeheader()
        writer.writerows(table)
    return path


def exports(folder: Path) -> Iterator[tuple[str, Path, Callable[[Path], Any] | None]]:
    """Each reader's name, a file for it, and how pandas would parse that file."""
    papers, table = simulated_papers(), folder / "export.csv"
    for name, row in [
        ("Scopus citation overview", scopus_overview),
        ("Scopus records", scopus_record),
        ("Dimensions", dimensions),
        ("Lens", lens),
        ("Publish or Perish", publish_or_perish),
        ("Web of Science citation report", wos_report),
    ]:
        yield name, write_table(table, map(row, papers)), pd.read_csv

    packed, workbook = folder / "export.csv.gz", folder / "export.xlsx"
    packed.write_bytes(gzip.compress(table.read_bytes()))
    yield "gzip", packed, pd.read_csv
    pd.read_csv(table).to_excel(workbook, index=False)
    yield "Excel", workbook, pd.read_excel

    yield "Web of Science, tab-separated", write_table(table, map(wos_record, papers), "\t"), pd.read_table
    tagged = ("".join(f"{tag} {cell}\n" for tag, cell in wos_record(paper).items()) + "ER\n" for paper in papers)
    table.write_text("".join(tagged).replace("; ", "\n   ") + "EF\n")
    yield "Web of Science, tagged", table, None
    table.write_text("".join(json.dumps(openalex(paper)) + "\n" for paper in papers))
    yield "OpenAlex JSON Lines", table, partial(pd.read_json, lines=True)

    counts: Iterator[Cells] = (
        {"id": paper.doi, "year": paper.year, "citation_year": year, "count": count}
        for paper in papers
        for year, count in paper.counts.items()
    )
    yield "long table", write_table(table, counts), pd.read_csv
    links: Iterator[Cells] = (
        {"citing": paper.doi, "cited": other.doi, "creation": paper.year, "timespan": f"P{paper.year - other.year}Y"}
        for paper in papers
        for other in paper.cites
    )
    yield "OpenCitations", write_table(table, links), pd.read_csv


def measure(context: Context) -> Iterator[Row]:
    for name, files in context.real("hepth"):
        yield against_pandas("read the network layout", name, files)
    for layout in ("network", "age"):
        yield against_pandas(f"read the {layout} layout", *context.simulated(LARGE, layout))
        yield scaling(context, layout)
    for name, file, peer in exports(context.scratch):
        found = example("read", file)
        if found["papers"] != EXPORTED:
            raise RuntimeError(f"{name}: read {found['papers']} of {EXPORTED} papers")
        contenders = [partial(ours, [file]), *([partial(timed, partial(peer, file))] if peer else [])]
        seconds, *peers = interleaved(*contenders)
        note = f"{file.stat().st_size / 1e6:.0f} MB, {found['links']:,} links resolved"
        yield Row(
            f"read {name}", f"{EXPORTED:,} simulated", seconds, "pandas" if peer else "", next(iter(peers), None), note
        )
