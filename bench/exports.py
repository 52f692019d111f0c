"""Simulated papers, written as each database would export them."""

from __future__ import annotations

import csv
import gzip
import json
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

EXPORTED = 20_000
YEARS = range(2005, 2025)
ABSTRACT = "A simulated abstract, of the usual length. " * 25

Cells = dict[str, object]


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


def exports(folder: Path) -> Iterator[tuple[str, Path]]:
    """Each reader's name, and a file for it. The newest paper comes first."""
    papers, table = simulated_papers()[::-1], folder / "export.csv"
    for name, row in [
        ("Scopus citation overview", scopus_overview),
        ("Scopus records", scopus_record),
        ("Dimensions", dimensions),
        ("Lens", lens),
        ("Publish or Perish", publish_or_perish),
        ("Web of Science citation report", wos_report),
    ]:
        yield name, write_table(table, map(row, papers))

    packed, workbook = folder / "export.csv.gz", folder / "export.xlsx"
    packed.write_bytes(gzip.compress(table.read_bytes()))
    yield "gzip", packed
    pd.read_csv(table).to_excel(workbook, index=False)
    yield "Excel", workbook

    write_table(table, map(wos_record, papers), "\t")
    yield "Web of Science, tab-separated", table
    tagged = ("".join(f"{tag} {cell}\n" for tag, cell in wos_record(paper).items()) + "ER\n" for paper in papers)
    table.write_text("".join(tagged).replace("; ", "\n   ") + "EF\n")
    yield "Web of Science, tagged", table
    table.write_text("".join(json.dumps(openalex(paper)) + "\n" for paper in papers))
    yield "OpenAlex JSON Lines", table

    counts: Iterator[Cells] = (
        {"id": paper.doi, "year": paper.year, "citation_year": year, "count": count}
        for paper in papers
        for year, count in paper.counts.items()
    )
    yield "long table", write_table(table, counts)
    links: Iterator[Cells] = (
        {"citing": paper.doi, "cited": other.doi, "creation": paper.year, "timespan": f"P{paper.year - other.year}Y"}
        for paper in papers
        for other in paper.cites
    )
    yield "OpenCitations", write_table(table, links)
