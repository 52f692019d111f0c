"""The main jobs and every other step, on the command line and in the page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fronts import JOBS, command, in_page, model_seconds, natively, visit
from harness import Context, browser, duration, example, table
from tasks import NNCP_PAPERS, PPI_PAPERS

# In the page's order.
EXPERIMENTS = (
    *("sample-curves", "importance", "horizon", "early-citers"),
    *("highly-cited", "venues", "wins", "sensitivity", "training"),
)
LISTED_PAPERS = 200_000

Cells = Sequence[object]


def main_jobs(context: Context) -> Iterator[Cells]:
    simulated = [context.simulated(NNCP_PAPERS, "age"), context.simulated(PPI_PAPERS)]
    for name, files in [context.simulated(500, "age"), *context.real("hepth", "scotus"), *simulated]:
        for job, work in JOBS.items():
            yield work, name, natively(job, files, context.scratch), in_page(job, files)


def visits(context: Context) -> Iterator[Cells]:
    for name, files in [context.simulated(60, "age"), *context.real("hepth"), context.simulated(PPI_PAPERS)]:
        run = visit(files)
        longest = f"{run.output['longest']} ms" if run.output["longest"] else "under 50 ms"
        yield name, duration(run.output["first"]), duration(run.output["forecast"]), run, longest


def models(context: Context) -> Iterator[Cells]:
    _, files = context.simulated(PPI_PAPERS)
    native, page = model_seconds(natively("backtest", files, context.scratch)), in_page("backtest", files).output
    published = model_seconds(
        command("backtest", *files, "--json", "--as-published", "--models", "wsb,ppi-necai,ppi,gbdt-all,gbdt-10")
    )
    for model in sorted(native, key=native.__getitem__):
        as_published = duration(published[model]) if model in published else ""
        yield f"`{model}`", duration(native[model]), duration(page["models"][model]), as_published


def steps(context: Context) -> Iterator[Cells]:
    (_, files), project, out = context.simulated(LISTED_PAPERS), context.scratch / "saved.citecast", context.scratch
    page = browser("steps.mjs", '#models=["mey","avr"]', project, *files)

    def both(work: str, seconds: float | None, *words: object) -> Cells:
        return work, command(*words, project) if words else "", "" if seconds is None else duration(seconds)

    sides = example("inputs", "task", *files)
    yield "author disambiguation", duration(example("inputs", "people", *files)["seconds"]), ""
    yield "the trees' features", duration(sides["training"]["seconds"] + sides["test"]["seconds"]), ""
    yield both("reopening", page["reopen"], "inspect")
    yield both("saving the project", page["project"])
    yield both("every paper's intervals, as CSV", page["csv"], "forecast", "--output", out / "out.csv")
    yield both("the same as Excel", page["excel"], "forecast", "--output", out / "out.xlsx")
    yield both("the back-test's predictions", page["predictions"], "backtest", "--predictions", out / "out.csv")
    report = ("--output", out / "out.csv", "--report", out / "out.html")
    yield both("the report, with its charts", page["report"], "forecast", *report)
    yield both("sorting by citations", page["sort"])
    yield both("sorting by title", page["sort by title"])
    yield both("searching", page["search"])
    yield both("choosing a paper, and drawing it", page["choose"])
    yield both("explaining it", page["explain"], "explain", "--paper", "sim100000")
    for name, seconds in zip(EXPERIMENTS, page["experiments"], strict=True):
        yield both(f"experiment `{name}`", seconds, "experiment", name)


def report(context: Context) -> None:
    table("The main jobs", ["work", "data", "command line", "page"], main_jobs(context))
    head = ["data", "first answer", "full forecast", "its test and the back-test", "longest pause"]
    table("A whole visit", head, visits(context))
    table("Each model", ["model", "command line", "page", "as published, command line"], models(context))
    table("Every other step", ["work", "command line", "page"], steps(context))
