"""A corpus's yearly counts, read without citecast, and the forecast that one would make of them with LightGBM."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path

import lightgbm
import numpy as np
import pandas as pd
from harness import citecast


@dataclass(frozen=True)
class Past:
    published: pd.Series
    counts: pd.DataFrame
    """By paper and calendar year."""
    lump: pd.Series
    complete_through: int

    @staticmethod
    def read(files: list[Path]) -> Past:
        """From a calendar table, or from links and papers in that order."""
        *links, papers = (pd.read_csv(file, dtype=str, keep_default_na=False) for file in files)
        papers = papers.set_index("id")
        published = papers["year" if "year" in papers else "date"].str[:4].astype(int)
        counts = papers.filter(regex=r"^\d+$").astype(int).rename(columns=int)
        for table in links:
            years = np.maximum(table["citing"].map(published), table["cited"].map(published))
            every_year = range(published.min(), published.max() + 1)
            counts = table.groupby([table["cited"], years]).size().unstack()
            counts = counts.reindex(index=papers.index, columns=every_year).fillna(0).astype(int)
        through = json.loads(citecast("inspect", *files, "--json"))["complete_through"]
        return Past(published, counts, papers.filter(regex="^<").astype(int).sum(axis=1).astype(int), through)

    def between(self, first: int, last: int) -> pd.Series:
        return self.counts.loc[:, first:last].sum(axis=1)

    def total(self, through: int) -> pd.Series:
        return self.lump + self.between(0, through)

    def write_report(self, papers: pd.Index, through: int, file: Path) -> Path:
        first = self.counts.columns[0]
        head = pd.DataFrame({"year": self.published, f"<{first}": self.lump})
        head.join(self.counts.loc[:, :through]).loc[papers].to_csv(file, index_label="id")
        return file


def boosted_trees(past: Past, cut: int, years: int) -> pd.Series:
    """Poisson trees on a paper's age and counts, which correct its recent rate. They train on six earlier origins."""

    def rows(origin: int) -> pd.DataFrame:
        lags = past.counts.reindex(columns=range(origin - 5, origin + 1)).set_axis([*"abcdef"], axis=1)
        age, total = origin - past.published, past.total(origin)
        rate = (past.between(origin - 2, origin) + 0.5) / (age + 1).clip(1, 3)
        known = lags.assign(
            age=age, total=total, mean=total / (age + 1), two=past.between(origin - 1, origin), rate=rate
        )
        return known.assign(target=past.between(origin + 1, origin + years))[age >= 0]

    origins = [origin for origin in range(cut - years - 5, cut - years + 1) if origin in past.counts]
    training, now = pd.concat(map(rows, origins)), rows(cut).drop(columns="target")
    targets = training.pop("target")
    factor = targets.sum() / training["rate"].sum()
    data = lightgbm.Dataset(training, targets, init_score=np.log(factor * training["rate"]))
    settings = {"objective": "poisson", "learning_rate": 0.05, "num_leaves": 15, "min_data_in_leaf": 30, "verbose": -1}
    return factor * now["rate"] * np.exp(lightgbm.train(settings, data, 200).predict(now, raw_score=True))
