//! The forecasts of single papers.

use citecast_corpus::Paper;
use citecast_figures::numbers::{about, percent, shortened, whole};
use citecast_figures::{Block, Cell, Colour, Column, Mark, Series, Stat, Table};
use citecast_forecast::{Basis, Forecast};

use super::fan::Fan;
use super::forecast::{BANDS, before, last_year, period, so_far};
use super::paper_cell;
use crate::Study;
use crate::listing::title_of;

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
        let chance = study.settings.target.and_then(|target| forecast.chance_of_reaching(paper, target));
        row.extend([Cell::Number(summary.mean), range].into_iter().chain(chance.map(Cell::Share)));
        row
    };
    let before = before(study);
    let columns = ["Paper", "Year", &before, "Expected", "80% interval"].map(Column::from);
    let chance = study.settings.target.map(|target| format!("Chance of {target}").into());
    Table::new(columns.into_iter().chain(chance), papers.iter().map(row))
}

pub(super) fn of_papers(study: &Study, ids: &[String], cumulative: bool) -> Result<Vec<Block>, String> {
    let forecasted = study.forecast()?;
    let (forecast, table_of) = (&forecasted.forecast, study.dataset.corpus.papers());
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
            let chance =
                study.settings.target.and_then(|target| Some((target, forecast.chance_of_reaching(paper, target)?)));
            stats.extend(chance.map(|(target, chance)| {
                Stat::new(
                    format!("Chance of reaching {target}"),
                    percent(chance),
                    format!("by the end of {}", last_year(forecast)),
                )
            }));
            let note =
                Some(forecasted.note_on(paper)).filter(|note| !note.is_empty()).map(|note| format!(" Note: {note}."));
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
