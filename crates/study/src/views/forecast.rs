//! The forecast for a selection of papers, and for single papers.

use citecast_corpus::{Count, Paper, Year};
use citecast_figures::numbers::{about, counted, percent, shortened, whole};
use citecast_figures::{Block, Cell, Colour, Column, Mark, Series, Stat, Table};
use citecast_forecast::{Basis, Forecast};

use super::fan::Fan;
use super::paper_cell;
use crate::forecasting::Forecasted;
use crate::listing::title_of;
use crate::{Selection, Study};

pub(super) const CAVEAT: &str =
    "Citation forecasts are uncertain, and citations do not measure the worth of a paper or a person.";

const BANDS: &str = "The bands hold the true count with a chance of 80% and 95%.";

fn last_year(forecast: &Forecast) -> Year {
    forecast.origin + forecast.years() as Year
}

fn period(study: &Study, forecast: &Forecast) -> String {
    let (first, last, counted) = (forecast.origin + 1, last_year(forecast), study.dataset.counted);
    match study.dataset.count {
        Count::Total if counted.partial_share() > 0.0 => format!("from {} to the end of {last}", counted.on),
        _ if first == last => format!("in {first}"),
        _ => format!("in {first}–{last}"),
    }
}

/// What to call the citations from before the period.
pub(crate) fn before(study: &Study) -> String {
    match study.dataset.count {
        Count::Dated if study.dataset.counted.partial_share() > 0.0 => {
            format!("To {}", study.dataset.counted.complete_through())
        }
        _ => "So far".to_owned(),
    }
}

fn so_far(study: &Study, forecast: &Forecast, papers: &[Paper]) -> Stat {
    let sum = |count: &dyn Fn(Paper) -> f64| papers.iter().map(|&paper| count(paper)).sum::<f64>();
    let detail = match sum(&|paper| forecast.recorded(paper).into()) {
        0.0 => format!("counted on {}", study.dataset.counted.on),
        recorded => format!("the {} since then count as new", whole(recorded)),
    };
    Stat::new(
        format!("Citations {}", before(study).to_lowercase()),
        whole(sum(&|paper| forecast.citations(paper) as f64)),
        detail,
    )
}

pub(super) fn of_selection(study: &Study, selection: &Selection, cumulative: bool) -> Result<Vec<Block>, String> {
    let forecasted = study.forecast()?;
    let (forecast, settings) = (&forecasted.forecast, &study.settings);
    let (papers, beyond): (Vec<Paper>, Vec<Paper>) =
        study.select(selection).into_iter().partition(|&paper| forecast.basis(paper) != Basis::None);
    if papers.is_empty() {
        return Err(if beyond.is_empty() {
            "No paper matches this selection.".into()
        } else {
            format!("{} cannot forecast these papers.", settings.model)
        });
    }
    let sum = forecast.of_sum(&papers, settings.new_per_year, &(0..forecast.years())).summary();
    let h_index = forecast.h_index(&papers, settings.new_per_year, settings.seed);
    let (subject, covers) = match (papers.len(), settings.new_per_year) {
        (1, 0) => ("This paper".to_owned(), "existing papers only".to_owned()),
        (count, 0) => (format!("These {}", counted(count, "paper")), "existing papers only".to_owned()),
        (count, new) => (
            format!("With {new} new a year, {}", counted(count, "paper")),
            format!("with {} a year", counted(new as usize, "new paper")),
        ),
    };
    let range =
        |low: f64, high: f64| if low == high { about(low) } else { format!("{} to {}", about(low), about(high)) };
    let fan = Fan { study, forecast, cumulative };
    let chart =
        fan.single(&papers, &fan.ahead(&papers, |years| forecast.of_sum(&papers, settings.new_per_year, years)));
    let mut blocks = vec![
        Block::Lead(format!(
            "{subject} can expect about {} new citations {}, and probably {}.",
            about(sum.mean),
            period(study, forecast),
            range(sum.lo80, sum.hi80)
        )),
        Block::Stats(vec![
            so_far(study, forecast, &papers),
            Stat::new(
                format!("New by the end of {}", last_year(forecast)),
                about(sum.mean),
                format!("80%: {}; {covers}", range(sum.lo80, sum.hi80)),
            ),
            Stat::new(
                format!("h-index in {}", last_year(forecast)),
                whole(h_index.projected.median),
                format!(
                    "now {}; 80%: {}; {covers}",
                    h_index.now,
                    range(h_index.projected.lo80, h_index.projected.hi80)
                ),
            ),
        ]),
    ];
    let skipped = (!beyond.is_empty()).then(|| {
        format!("Not in these sums: {} that {} cannot forecast.", counted(beyond.len(), "paper"), settings.model)
    });
    blocks.extend(warnings(study, forecasted, &papers).chain(skipped).map(Block::Notice));
    let members =
        forecasted.blend.iter().map(|(member, weight)| format!("{member} {}", percent(*weight))).collect::<Vec<_>>();
    let blend = if members.is_empty() { String::new() } else { format!(" ({})", members.join(", ")) };
    let fades = if settings.new_per_year == 0 && papers.len() > 1 {
        " No new papers join, so the curve tends to fade."
    } else {
        ""
    };
    let caption = format!("{BANDS}{fades} Model: {}{blend}.", settings.model);
    blocks.extend([
        Block::chart("Citations, past and forecast", caption, chart),
        Block::Note(format!("{} {CAVEAT}", study.dataset.describe())),
    ]);
    Ok(blocks)
}

fn warnings(study: &Study, forecasted: &Forecasted, papers: &[Paper]) -> impl Iterator<Item = String> {
    let (forecast, dataset) = (&forecasted.forecast, &study.dataset);
    let with = |basis| papers.iter().filter(|&&paper| forecast.basis(paper) == basis).count();
    let (on_totals, stopped, tested) = (with(Basis::Total), with(Basis::OldCounts), forecast.spread.tested_years);
    let histories = papers.iter().filter_map(|&paper| dataset.corpus.papers().history(paper));
    let later: usize = histories.map(|history| history.later as usize).sum();
    let warnings = [
        (
            forecasted.is_rough,
            "This is a first rough answer, from the ageing curve alone; the full model has not finished.".to_owned(),
        ),
        (
            study.settings.through.is_some() && study.all.papers().len() > dataset.corpus.papers().len(),
            format!("Everything after {} is hidden, as the settings ask.", forecast.origin),
        ),
        (
            on_totals > 0,
            format!(
                "{} on totals alone, which cannot show whether a paper is rising or fading. An export with yearly counts does \
                 better: a Web of Science Citation Report, a Scopus Citation Overview, or OpenAlex's JSON.",
                if dataset.count == Count::Total {
                    "This forecast rests".to_owned()
                } else {
                    format!("For {} it rests", counted(on_totals, "paper"))
                }
            ),
        ),
        (
            dataset.floor > 0,
            format!(
                "Every paper has at least {}, so the export looks capped at its most cited papers. The years before a paper \
                 reached that total would flatter the forecast, and are not learned from.",
                counted(dataset.floor as usize, "citation")
            ),
        ),
        (
            stopped > 0,
            format!(
                "The yearly counts of {} stop before {}, and are carried on from there.",
                counted(stopped, "paper"),
                forecast.origin
            ),
        ),
        (
            with(Basis::Unknown) > 0,
            format!(
                "The file does not say how often {} had been cited by then; similar papers stand in.",
                counted(with(Basis::Unknown), "paper")
            ),
        ),
        (
            later > 0 && dataset.count == Count::Dated,
            format!("Not used: {} lumped after the last yearly column.", counted(later, "citation")),
        ),
        (
            tested < forecast.years(),
            format!(
                "From {} on the forecast reaches further ahead than the file's own past does: the built-in ageing curve carries on, and the intervals widen.",
                forecast.origin + 1 + tested as Year
            ),
        ),
    ];
    warnings.into_iter().filter_map(|(applies, text)| applies.then_some(text)).chain(dataset.notices.clone())
}

/// A row for each paper, with its numbers for the whole period.
pub(super) fn table(study: &Study, forecast: &Forecast, papers: &[Paper]) -> Table {
    let row = |&paper: &Paper| {
        let (corpus, summary) = (&study.dataset.corpus, forecast.of_paper(paper, &(0..forecast.years())).summary());
        let range = Cell::text(format!("{}–{}", whole(summary.lo80), whole(summary.hi80)));
        let mut row = vec![
            paper_cell(corpus, paper),
            Cell::Plain(corpus.papers().year(paper)),
            Cell::Count(forecast.citations(paper) as f64),
        ];
        row.extend(
            [Cell::Number(summary.mean), range].into_iter().chain(study.chance(forecast, paper).map(Cell::Share)),
        );
        row
    };
    let before = before(study);
    let columns = ["Paper", "Year", &before, "Expected", "80% interval"].map(Column::from);
    let chance = study.settings.target.map(|target| format!("Chance of {target}").into());
    Table::new(columns.into_iter().chain(chance), papers.iter().map(row))
}

pub(super) fn of_papers(study: &Study, ids: &[String], cumulative: bool) -> Result<Vec<Block>, String> {
    let (forecast, table_of) = (&study.forecast()?.forecast, study.dataset.corpus.papers());
    let mut papers: Vec<Paper> =
        ids.iter().take(Colour::PALETTE.len()).filter_map(|id| study.dataset.find(id)).collect();
    papers.retain(|&paper| forecast.basis(paper) != Basis::None);
    let fan = Fan { study, forecast, cumulative };
    let ahead = |paper: Paper| fan.ahead(&[paper], |years| forecast.of_paper(paper, years));
    match papers[..] {
        [] => Err(format!("There is no forecast by {} for this paper.", study.settings.model)),
        [paper] => {
            let summary = forecast.of_paper(paper, &(0..forecast.years())).summary();
            let range = |low, high| format!("{}–{}", whole(low), whole(high));
            let mut stats = vec![
                so_far(study, forecast, &papers),
                Stat::new(
                    format!("Expected {}", period(study, forecast)),
                    about(summary.mean),
                    format!(
                        "median {}; 80%: {}; 95%: {}",
                        whole(summary.median),
                        range(summary.lo80, summary.hi80),
                        range(summary.lo95, summary.hi95)
                    ),
                ),
            ];
            let chance = study.settings.target.zip(study.chance(forecast, paper));
            stats.extend(chance.map(|(target, chance)| {
                Stat::new(
                    format!("Chance of reaching {target}"),
                    percent(chance),
                    format!("by the end of {}", last_year(forecast)),
                )
            }));
            let note = Some(study.note_on(forecast.basis(paper)))
                .filter(|note| !note.is_empty())
                .map(|note| format!(" Note: {note}."));
            let caption = format!("Published in {}. {BANDS}{}", table_of.year(paper), note.unwrap_or_default());
            Ok(vec![
                Block::chart(title_of(table_of, paper), caption, fan.single(&papers, &ahead(paper))),
                Block::Stats(stats),
            ])
        }
        _ => {
            let series = papers.iter().zip(Colour::PALETTE).zip(1..).flat_map(|((&paper, colour), number)| {
                let (name, ahead) = (format!("{number}. {}", shortened(title_of(table_of, paper), 36)), ahead(paper));
                let means = ahead.iter().map(|(year, summary)| [*year, summary.mean]);
                [
                    Series::new(name, colour, Mark::Line, fan.history(&[paper]).into_iter().chain(means)),
                    Series::band(
                        format!("80% interval of {number}"),
                        colour,
                        ahead.iter().map(|(year, summary)| [*year, summary.lo80, summary.hi80]),
                    ),
                ]
            });
            let caption = format!("Up to {} papers: what they got, then what they can expect.", Colour::PALETTE.len());
            Ok(vec![Block::chart("Papers side by side", caption, fan.chart(series))])
        }
    }
}
