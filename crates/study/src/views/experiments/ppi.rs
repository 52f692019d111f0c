//! The analyses of the PPI paper.

use citecast_corpus::{Corpus, Paper, Random, Year};
use citecast_figures::{Block, Cell, Chart, Colour, Column, Mark, Series, Table};
use citecast_models::metrics::{Metric, correlation};
use citecast_models::{Importance, Model};
use rand::SeedableRng;
use rand::seq::IteratorRandom;

use crate::backtest::{Entrant, lack};
use crate::views::{Counts, absences, compare, curve, from_step};
use crate::{Protocol, Step, Study};

const SAMPLE: usize = 100;
const OLDEST_SAMPLED_AGE: usize = 25;
const EARLY_YEARS: Year = 2;
const LATER_YEARS: [usize; 5] = [5, 8, 10, 12, 15];

pub(super) fn sample_curves(study: &Study) -> Result<Vec<Block>, String> {
    let view = study.dataset.corpus.as_of(study.dataset.dated_through());
    let is_cited =
        |&paper: &Paper| view.history(paper).is_some_and(|history| history.yearly.len() > 1 && history.total() > 0);
    let mut papers = view.papers().filter(is_cited).sample(&mut Random::seed_from_u64(study.settings.seed), SAMPLE);
    papers.sort();
    let (Some(&oldest), Some(&newest)) = (papers.first(), papers.last()) else {
        return Err("This needs cited papers with yearly counts.".to_owned());
    };
    let (first, span) = (view.published(oldest), view.published(newest) - view.published(oldest));
    let (mut series, mut rows) = (Vec::new(), Vec::new());
    for (paper, history) in papers.into_iter().filter_map(|paper| Some((paper, view.history(paper)?))) {
        let (id, published) = (study.dataset.corpus.papers().id(paper), view.published(paper));
        let share = f64::from(published - first) / f64::from(span.max(1));
        let channel = |old: f64, new: f64| (old + share * (new - old)) as u32;
        let colour = Colour::Rgb(channel(0.0, 238.0) << 16 | channel(119.0, 119.0) << 8 | channel(187.0, 51.0));
        series.push(Series::new(
            id,
            colour,
            Mark::Thread,
            curve(history.first_year, history.yearly.iter().copied().map(f64::from), None),
        ));
        let counts = (0..=OLDEST_SAMPLED_AGE)
            .map(|age| history.in_year(published + age as Year).map_or(Cell::Empty, |count| Cell::Count(count.into())));
        rows.push([Cell::text(id), Cell::Plain(published)].into_iter().chain(counts).collect());
    }
    let columns =
        ["id".to_owned(), "year".to_owned()].into_iter().chain((0..=OLDEST_SAMPLED_AGE).map(|age| format!("c{age}")));
    let caption =
        format!("{} cited papers drawn at random, from the oldest (blue) to the newest (orange).", series.len());
    Ok(vec![Block::figure(
        "Every paper has its own curve",
        caption,
        Some(Chart::new("Year", "Citations per year", series)),
        Table::new(columns, rows),
    )])
}

pub(super) fn importance(study: &Study) -> Result<Vec<Block>, String> {
    let (protocol, _) = Protocol::choose(&study.dataset, &study.settings)?;
    let backtest = study.backtest_of(protocol, &[Model::GbdtAll, Model::Gbdt10], None)?;
    let figures = backtest.entrants.iter().map(|entrant| importance_of(entrant, protocol));
    Ok(figures.chain(absences(&backtest)).collect())
}

fn importance_of(entrant: &Entrant, protocol: Protocol) -> Block {
    let all = &entrant.fit.importance;
    let mut by_rank: Vec<&Importance> = all.iter().collect();
    by_rank.sort_by(|one, other| other.age.cmp(&one.age).then(other.share.total_cmp(&one.share)));
    let last: Vec<_> = by_rank.iter().take_while(|own| own.age == protocol.until_age).collect();
    let bars = Series::new(
        "share of the gain",
        entrant.style().0,
        Mark::Bars,
        (0..).zip(&last).map(|(row, own)| [row.into(), own.share]),
    );
    let chart = Chart {
        categories: last.iter().map(|own| own.feature.clone()).collect(),
        ..Chart::new("Feature", "Share of the gain", [bars])
    };
    let mut features: Vec<&str> = Vec::new();
    for own in by_rank {
        if !features.contains(&own.feature.as_str()) {
            features.push(&own.feature);
        }
    }
    let ages = protocol.observe_age + 1..=protocol.until_age;
    let rows = features.into_iter().map(|feature| {
        let shares = ages
            .clone()
            .map(|age| all.iter().find(|own| own.age == age && own.feature == feature).map(|own| own.share).into());
        [Cell::text(feature)].into_iter().chain(shares).collect()
    });
    let table =
        Table::new(["Feature".to_owned()].into_iter().chain(ages.clone().map(|age| format!("Age {age}"))), rows);
    let caption = "How much each feature's splits lowered the error; the table has every predicted age. Q, h-index and AIF (author impact \
                   factor) describe the authors, JIF the venue. By default the trees correct a regression on the counts, which is not counted here.";
    Block::figure(format!("What {} relies on at age {}", entrant.name, protocol.until_age), caption, Some(chart), table)
}

pub(super) fn horizon(study: &Study) -> Result<Vec<Block>, String> {
    let backtest = study.backtest()?;
    let metrics = [Metric::Mae, Metric::Rmse, Metric::Nrmse, Metric::Mape, Metric::Accuracy];
    Ok(metrics
        .into_iter()
        .filter_map(|metric| compare::horizon(&backtest, metric, Counts::Cumulative))
        .chain(absences(&backtest))
        .collect())
}

pub(super) fn ask_early_citers(study: &Study) -> Result<Vec<Block>, String> {
    match lack(Model::Ppi, &study.dataset.corpus, 0) {
        Some(_) => Err("This analysis needs authors and citation links.".to_owned()),
        None => from_step(study, Step::EarlyCiters { through: study.dataset.dated_through() }),
    }
}

/// Correlates each paper's largest citer Q within two years with its later citations, above and below the median Q.
pub(crate) fn early_citers(corpus: &Corpus, through: Year) -> Vec<Block> {
    let (mut years, mut papers) = (corpus.papers().years().to_vec(), Vec::new());
    years.dedup();
    for year in years.into_iter().filter(|year| year + LATER_YEARS[0] as Year - 1 <= through) {
        let view = corpus.as_of(year + EARLY_YEARS - 1);
        let impact = view.author_impact();
        let largest = |paper| view.citers(paper).iter().filter_map(|&citer| impact.largest_q(citer)).reduce(f64::max);
        papers.extend(view.published_in(year).filter_map(|paper| Some((largest(paper)?, paper))));
    }
    papers.sort_by(|one, other| one.0.total_cmp(&other.0));
    let groups = papers.split_at(papers.len() / 2);
    let after = |years: usize, group: &[(f64, Paper)]| -> Vec<(f64, f64)> {
        let old_enough = group.iter().filter(|&&(_, paper)| corpus.papers().year(paper) + years as Year - 1 <= through);
        old_enough
            .filter_map(|&(q, paper)| Some((q, citecast_models::sum(Protocol::counts(corpus, paper, years - 1)?))))
            .collect()
    };
    let pairs = LATER_YEARS.map(|years| (years, [after(years, groups.1), after(years, groups.0)]));
    let series =
        [("high-impact citers", 1), ("low-impact citers", 0)].into_iter().enumerate().map(|(group, (name, colour))| {
            let points = pairs.iter().filter_map(|(years, groups)| Some([*years as f64, correlation(&groups[group])?]));
            Series::new(name, Colour::PALETTE[colour], Mark::Line, points)
        });
    let rows = pairs.iter().map(|(years, groups)| {
        let cells = groups.iter().flat_map(|group| [correlation(group).into(), Cell::Count(group.len() as f64)]);
        [Cell::Plain(*years as i32)].into_iter().chain(cells).collect()
    });
    let table = Table::new(
        ["Years", "High: correlation", "High: papers", "Low: correlation", "Low: papers"].map(Column::from),
        rows,
    );
    let caption = "Pearson's correlation between the largest Q among a paper's citers in its first two years and its later citations. \
                   Papers are split into high and low at the median of that Q.";
    vec![Block::figure(
        "Early citers and later citations",
        caption,
        Some(Chart::new("Years since publication", "Correlation", series)),
        table,
    )]
}
