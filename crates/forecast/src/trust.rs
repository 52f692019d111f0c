//! How the same forecaster did from some years back, on this file.

use citecast_corpus::{AsOf, Paper, Year};
use citecast_models::metrics::deviance;
use citecast_models::{Model, rules, sum};

use crate::Outlook;
use crate::spread::Outcome;

const FEWEST_PAPERS: usize = 20;
const FEWEST_CITATIONS: u64 = 50;
const RULES: [(Model, rules::Rule); 3] =
    [(Model::LastYear, rules::last_year), (Model::Damped, rules::damped), (Model::Mey, rules::mean_of_early_years)];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Errors {
    /// Of the median, which is the best guess by this measure.
    pub mae: f64,
    pub deviance: f64,
}

#[derive(Clone, Debug)]
pub struct Trust {
    pub errors: Errors,
    pub rules: [(Model, Errors); 3],
    /// The shares of papers within their 80% and 95% intervals. An end point counts in part, as far as the interval of
    /// a whole number is wider than its name says.
    pub held: [f64; 2],
    pub outcomes: Vec<Outcome>,
}

/// The papers on which a forecast from `years` back can be scored, with their counts before and after.
fn testable<'a>(now: &AsOf<'a>, years: usize, floor: u64) -> impl Iterator<Item = (Paper, &'a [u32], &'a [u32])> {
    let then = now.rewound(now.year() - years as Year);
    then.papers().filter_map(move |paper| {
        let before = then.history(paper).filter(|past| !past.yearly.is_empty() && past.total() >= floor)?;
        Some((paper, before.yearly, now.history(paper)?.between(then.year() + 1, now.year())?))
    })
}

/// The longest test of up to `years` that leaves the forecaster some past, and enough papers to score.
pub fn test_length(now: &AsOf, years: usize, floor: u64) -> Option<usize> {
    (1..=years).rev().find(|&length| {
        let (mut papers, mut citations, mut past) = (0, 0, 0);
        for (_, before, after) in testable(now, length, floor) {
            (papers, past) = (papers + 1, past.max(before.len()));
            citations += after.iter().copied().map(u64::from).sum::<u64>();
        }
        papers >= FEWEST_PAPERS && citations >= FEWEST_CITATIONS && past > length.min(3)
    })
}

impl Trust {
    /// Scores an outlook from the past, whose years end with the view's.
    pub fn new(now: &AsOf, past: &Outlook, floor: u64) -> Option<Self> {
        let years = past.means.width();
        let (mut errors, mut held, mut outcomes) = ([Errors::default(); 4], [0.0; 2], Vec::new());
        for (paper, before, after) in testable(now, years, floor) {
            let expected = sum(past.means.row(paper.index()));
            if expected.is_nan() {
                continue;
            }
            let (actual, age) = (sum(after), past.origin - now.published(paper));
            let distribution = past.spread.of_paper(0.0, expected, age, &(0..years));
            let by_rules = RULES.map(|(_, rule)| [(1..=years).map(|ahead| rule(before, ahead)).sum(); 2]);
            for (errors, [median, mean]) in
                errors.iter_mut().zip([[distribution.summary().median, expected]].into_iter().chain(by_rules))
            {
                errors.mae += (median - actual).abs();
                errors.deviance += deviance(actual, mean);
            }
            let [above, from] = [actual + 1.0, actual].map(|count| distribution.chance_of_at_least(count));
            for (held, tail) in held.iter_mut().zip([0.1, 0.025]) {
                *held += ((from.min(1.0 - tail) - above.max(tail)) / (from - above).max(1e-12)).clamp(0.0, 1.0);
            }
            outcomes.push(Outcome { expected, actual, age, years });
        }
        let count = outcomes.len() as f64;
        let errors = errors.map(|sums| Errors { mae: sums.mae / count, deviance: sums.deviance / count });
        let rules = std::array::from_fn(|rule| (RULES[rule].0, errors[rule + 1]));
        (outcomes.len() >= FEWEST_PAPERS).then(|| Self {
            errors: errors[0],
            rules,
            held: held.map(|held| held / count),
            outcomes,
        })
    }
}
