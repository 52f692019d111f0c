"""Reading files natively: against pandas, reader by reader, and at ten times the rows.

Our times run from the files on disk to a corpus, with ids matched, duplicates merged and links counted by year, in a
fresh process. pandas runs in this one, whose memory is warm. It only parses, except in the rows "with its links", where
it also does what a user would write to get the same number of links.

Both sides may use the same threads, though pandas shares only a CSV of 5 MB or more among them. The peer is the fastest
of pandas' ways that are installed: pyarrow and python-calamine add faster ones. The note gives pandas without them.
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
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import pandas as pd
from harness import THREADS, Context, Row, example, interleaved, timed

SMALL, LARGE = 200_000, 2_000_000
EXPORTED = 20_000
YEARS = range(2005, 2025)
IDS = {"id": str, "citing": str, "cited": str}
ABSTRACT = "A simulated abstract, of the usual length. " * 25

Cells = dict[str, object]
Parse = Callable[[Path], Any]
Ways = dict[str, Parse]
CountLinks = Callable[..., int]

PLAIN = "pandas"


def ways_for(read: Callable[..., Any], engine: str = "pyarrow", **options: object) -> Ways:
    """How pandas can parse a file with `read`: as it comes, and with the packages that it can use."""

    def plain(file: Path) -> Any:
        with pd.option_context("mode.string_storage", "python"):
            return read(file, **options)

    ways: Ways = {PLAIN: plain}
    if engine == "pyarrow" and find_spec("pyarrow"):
        ways["pandas with pyarrow's strings"] = partial(read, **options)
    if find_spec({"calamine": "python_calamine"}.get(engine, engine)):
        ways[f"pandas with the {engine} engine"] = partial(read, engine=engine, **options)
    return ways


def compare(work: str, data: str, files: list[Path], ways: Ways, count_links: CountLinks | None = None) -> Row:
    found = example("read", *files)

    def ours(threads: int) -> float:
        return float(example("read", *files, threads=threads)["seconds"])

    def theirs(parse: Parse) -> None:
        tables = [parse(file) for file in files]
        if count_links and (links := count_links(*tables)) != found["links"]:
            raise RuntimeError(f"{work}: pandas found {links} links, and we {found['links']}")

    peers = [partial(timed, partial(theirs, parse)) for parse in ways.values()]
    seconds, alone, *times = interleaved(partial(ours, THREADS), partial(ours, 1), *peers)
    by_way = dict(zip(ways, times, strict=True))
    fastest = min(by_way, key=by_way.__getitem__, default="")
    notes = [f"{sum(file.stat().st_size for file in files) / 1e6:.1f} MB"]
    if found["links"]:
        notes.append(f"{found['links']:,} links")
    notes.append(f"ours on one thread {alone * 1e3:,.0f} ms")
    if fastest not in ("", PLAIN):
        notes.append(f"plain pandas {by_way[PLAIN] * 1e3:,.0f} ms, {by_way[PLAIN] / seconds:.1f}×")
    return Row(work, data, seconds, fastest, by_way.get(fastest), "; ".join(notes))


def distinct_links(citing: Any, cited: Any) -> int:
    """Of two arrays of row numbers, in which -1 is an id that was not found."""
    links = pd.DataFrame({"citing": citing, "cited": cited})
    return len(links[(links.citing >= 0) & (links.cited >= 0) & (links.citing != links.cited)].drop_duplicates())


def network_links(links: Any, papers: Any) -> int:
    ids = pd.Index(papers["id"])
    return distinct_links(ids.get_indexer(links["citing"]), ids.get_indexer(links["cited"]))


def opencitations_links(links: Any) -> int:
    numbers, _ = pd.factorize(pd.concat([links["citing"], links["cited"]]))
    return distinct_links(numbers[: len(links)], numbers[len(links) :])


def lens_links(papers: Any) -> int:
    references = papers["References"].dropna().str.split("; ").explode()
    return distinct_links(references.index, pd.Index(papers["Lens ID"]).get_indexer(references))


def described_links(column: str, pattern: str, keys: dict[str, str], papers: Any) -> int:
    """`pattern` takes a reference apart, and `keys` name the papers' column for each part."""
    cited = papers[column].dropna().str.split("; ").explode().str.extract(pattern)
    known = pd.DataFrame({key: papers[own].astype(str) for key, own in keys.items()})
    known["author"] = known["author"].str.split(",").str[0]
    links = cited.reset_index(names="citing").merge(known.reset_index(names="cited"))
    return distinct_links(links["citing"], links["cited"])


LINK_COUNTERS: dict[str, CountLinks] = {
    "Scopus records": partial(
        described_links,
        "References",
        r"^(?P<author>\S+) .*, (?P<volume>\d+), pp\. (?P<page>\d+)-\d+, \((?P<year>\d{4})\)",
        {"author": "Authors", "year": "Year", "volume": "Volume", "page": "Page start"},
    ),
    "Web of Science, tab-separated": partial(
        described_links,
        "CR",
        r"^(?P<author>\S+) [^,]*, (?P<year>\d{4}), [^,]*, V(?P<volume>\d+), P(?P<page>\d+)",
        {"author": "AU", "year": "PY", "volume": "VL", "page": "BP"},
    ),
    "Lens": lens_links,
    "OpenCitations": opencitations_links,
}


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


def exports(folder: Path) -> Iterator[tuple[str, Path, Ways]]:
    """Each reader's name, a file for it, and how pandas would parse that file. The newest paper comes first."""
    as_csv = ways_for(pd.read_csv)
    papers, table = simulated_papers()[::-1], folder / "export.csv"
    for name, row in [
        ("Scopus citation overview", scopus_overview),
        ("Scopus records", scopus_record),
        ("Dimensions", dimensions),
        ("Lens", lens),
        ("Publish or Perish", publish_or_perish),
        ("Web of Science citation report", wos_report),
    ]:
        yield name, write_table(table, map(row, papers)), as_csv

    packed, workbook = folder / "export.csv.gz", folder / "export.xlsx"
    packed.write_bytes(gzip.compress(table.read_bytes()))
    yield "gzip", packed, as_csv
    pd.read_csv(table).to_excel(workbook, index=False)
    yield "Excel", workbook, ways_for(pd.read_excel, "calamine")

    write_table(table, map(wos_record, papers), "\t")
    yield "Web of Science, tab-separated", table, ways_for(pd.read_table)
    tagged = ("".join(f"{tag} {cell}\n" for tag, cell in wos_record(paper).items()) + "ER\n" for paper in papers)
    table.write_text("".join(tagged).replace("; ", "\n   ") + "EF\n")
    yield "Web of Science, tagged", table, {}
    table.write_text("".join(json.dumps(openalex(paper)) + "\n" for paper in papers))
    yield "OpenAlex JSON Lines", table, ways_for(pd.read_json, lines=True)

    counts: Iterator[Cells] = (
        {"id": paper.doi, "year": paper.year, "citation_year": year, "count": count}
        for paper in papers
        for year, count in paper.counts.items()
    )
    yield "long table", write_table(table, counts), as_csv
    links: Iterator[Cells] = (
        {"citing": paper.doi, "cited": other.doi, "creation": paper.year, "timespan": f"P{paper.year - other.year}Y"}
        for paper in papers
        for other in paper.cites
    )
    yield "OpenCitations", write_table(table, links), as_csv


def measure(context: Context) -> Iterator[Row]:
    pd.set_option("mode.max_threads", THREADS)
    if find_spec("pyarrow"):
        import_module("pyarrow").set_cpu_count(THREADS)
    # pandas must be told that ids are text, to keep their leading zeros.
    as_csv = ways_for(pd.read_csv, dtype=IDS)
    for name, files in context.real("hepth"):
        yield compare("read the network layout, pandas guessing the ids' type", name, files, ways_for(pd.read_csv))
    for name, files in [*context.real("hepth"), context.simulated(SMALL)]:
        yield compare("read the network layout", name, files, as_csv)
        yield compare("read the network layout, with its links", name, files, as_csv, network_links)
    yield scaling(context, "network")
    # These ids are text however they are read, and the pyarrow engine fails on empty cells if it is given any type.
    yield compare("read the age layout", *context.simulated(SMALL, "age"), ways_for(pd.read_csv))
    yield scaling(context, "age")
    data = f"{EXPORTED:,} simulated"
    for name, file, ways in exports(context.scratch):
        if (papers := example("read", file)["papers"]) != EXPORTED:
            raise RuntimeError(f"{name}: read {papers} of {EXPORTED} papers")
        yield compare(f"read {name}", data, [file], ways)
        if name in LINK_COUNTERS:
            yield compare(f"read {name}, with its links", data, [file], ways, LINK_COUNTERS[name])
