"""What a user of pandas would write to get from parsed tables to the number of links between their papers."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd

CountLinks = Callable[..., int]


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
