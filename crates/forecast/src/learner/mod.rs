//! Corrects the ageing curve with what the file's own past teaches, on rolling origins.

mod blend;
mod features;
mod lessons;
mod network;

use citecast_corpus::{AsOf, Paper, Year};
use citecast_models::{Cohort, Fit, Matrix, Progress, Task, sum};
use rayon::prelude::*;

use crate::BUILT_IN;
use crate::curve::{Fitted, Track};
use crate::spread::Outcome;
use blend::{Blend, MEMBERS};
use features::{Describer, Words};
use lessons::{Lesson, Lessons, chances, lot};

/// Learning starts above this many cited papers, and has half its weight after this many more.
const FEWEST_CITED: f64 = 100.0;
const HALF_TRUSTED: f64 = 150.0;
/// The origins whose whole window has passed. Each further year back counts this much less.
const FINISHED_ORIGINS: usize = 6;
const RECENCY: f64 = 0.75;
/// About this many are kept, however large the file.
const LESSONS: f64 = 120_000.0;
/// How much of each year's miss in the sum is hidden from the learner, as a power.
const LEVELLING: f64 = 0.6;
/// Of a count around its mean, for weighing the lessons.
const DISPERSION: f32 = 0.03;
/// Papers described at once when forecasting.
const BLOCK: usize = 4096;
/// The share of the work that goes into the lessons.
const PREPARING: f32 = 0.3;

pub(crate) struct Learned {
    pub means: Matrix,
    pub outcomes: Vec<Outcome>,
    pub weights: Vec<(String, f64)>,
}

/// How much of the forecast may rest on learning. It rises smoothly from none, so that no size of file is a cliff.
fn trust(cited_papers: usize) -> f64 {
    let spare = (cited_papers as f64 - FEWEST_CITED).max(0.0);
    spare / (spare + HALF_TRUSTED)
}

/// The papers of one origin whose next years are known, with the curve's expectations scaled toward the true sum of
/// each year. So the learner sees how papers differ, and the course of the whole file stays mostly with the curve.
struct Origin {
    papers: Vec<Paper>,
    expected: Matrix,
    actual: Matrix,
}

impl Origin {
    fn new(now: &AsOf, curve: &Fitted, years: usize, floor: u64) -> Self {
        let then = now.rewound(curve.ageing.origin);
        let followed = |paper| now.history(paper)?.between(then.year() + 1, then.year() + years as Year);
        let is_sure = |paper| {
            then.history(paper).is_some_and(|past| !past.yearly.is_empty() && (floor == 0 || past.total() >= floor))
        };
        let papers: Vec<Paper> = then.papers().filter(|&paper| is_sure(paper) && followed(paper).is_some()).collect();
        let actual = Matrix::from_counts(years, papers.iter().filter_map(|&paper| followed(paper)));
        let mut expected =
            Matrix::new(years, papers.iter().flat_map(|paper| curve.expected(paper.index(), years)).collect());
        let scales: Vec<f32> = (0..years)
            .map(|year| {
                libm::pow((column_sum(&actual, year) + 30.0) / (column_sum(&expected, year) + 30.0), LEVELLING) as f32
            })
            .collect();
        expected.rows_mut().for_each(|row| row.iter_mut().zip(&scales).for_each(|(count, scale)| *count *= scale));
        Self { papers, expected, actual }
    }

    fn outcomes<'a>(&'a self, then: AsOf<'a>) -> impl Iterator<Item = Outcome> {
        let rows = self.papers.iter().zip(self.expected.rows().zip(self.actual.rows()));
        rows.map(move |(&paper, (expected, actual))| Outcome {
            expected: expected.iter().sum::<f32>().into(),
            actual: actual.iter().sum::<f32>().into(),
            age: then.age(paper) as i32,
            years: actual.len(),
        })
    }

    /// About `budget` of its papers as lessons, weighed so that they stand for all.
    fn lessons(&self, then: AsOf, describer: &Describer, budget: f64, weight: f64, seed: u64) -> Lessons {
        let totals: Vec<f32> = self.expected.rows().map(|row| row.iter().sum()).collect();
        let mut lessons = Lessons::default();
        for ((row, &paper), chance) in self.papers.iter().enumerate().zip(chances(&totals, budget)) {
            if lot(paper, seed ^ ((then.year() as u64) << 32)) < chance {
                // A famous paper's errors are far larger than counting noise, and must not decide the fit.
                let weight = weight as f32 / chance / (1.0 + DISPERSION * totals[row]);
                let (expected, actual) = (self.expected.row(row), self.actual.row(row));
                lessons.push(describer, Lesson { paper, age: then.age(paper) as i32, expected, actual, weight });
            }
        }
        lessons
    }
}

fn column_sum(matrix: &Matrix, column: usize) -> f64 {
    matrix.column(column).map(f64::from).sum()
}

/// The yearly means of the view's papers, from `curve` and from what its past teaches.
pub(crate) fn learn(view: &AsOf, curve: &Fitted, years: usize, floor: u64, seed: u64, progress: Progress) -> Learned {
    let is_cited = |&paper: &Paper| view.history(paper).is_some_and(|history| history.total() > 0);
    let trust = trust(view.rewound(view.year() - 1).papers().filter(is_cited).count());
    let words = Words::new(view);
    let origins = years.min(10) + FINISHED_ORIGINS;
    let weight = |back: usize| libm::pow(RECENCY, back.saturating_sub(years) as f64);
    let total_weight: f64 = (1..=origins).map(weight).sum();
    let teach = |back: usize| {
        let then = view.rewound(view.year() - back as Year);
        let curve = Fitted::new(&Track::all_in(&then), curve.ageing.rewound(then.year()), &BUILT_IN.curve);
        let origin = Origin::new(view, &curve, years.min(back), floor);
        progress(PREPARING / origins as f32);
        if trust == 0.0 || origin.papers.is_empty() {
            return (Lessons::default(), origin.outcomes(then).collect());
        }
        let budget = LESSONS * weight(back) / total_weight;
        (origin.lessons(then, &Describer::new(then, &curve, &words), budget, weight(back), seed), Vec::new())
    };
    let (lessons, outcomes): (Vec<Lessons>, Vec<Vec<Outcome>>) = (1..=origins).into_par_iter().map(teach).unzip();
    let lessons = Lessons::joined(lessons);
    let means = curve.means(years);
    let Some(blend) = fit(&lessons, trust, seed, progress) else {
        return Learned { means, outcomes: outcomes.concat(), weights: vec![(MEMBERS[0].to_owned(), 1.0)] };
    };
    let papers: Vec<Paper> = view.papers().collect();
    let means = Matrix::new(years, correct(&blend, &Describer::new(*view, curve, &words), &papers, &means));
    Learned { means, weights: named_weights(&blend), outcomes: blend.outcomes }
}

fn fit(lessons: &Lessons, trust: f64, seed: u64, progress: Progress) -> Option<Blend> {
    let trust = trust.min(self::trust(lessons.len()));
    (trust > 0.0).then(|| Blend::fit(lessons, trust, seed, &|done| progress(done * (1.0 - PREPARING))))
}

fn named_weights(blend: &Blend) -> Vec<(String, f64)> {
    MEMBERS.map(str::to_owned).into_iter().zip(blend.weights).collect()
}

/// `expected` has a row for each of `papers`.
fn correct(blend: &Blend, describer: &Describer, papers: &[Paper], expected: &Matrix) -> Vec<f32> {
    let blocks = papers.par_chunks(BLOCK).enumerate().map(|(block, papers)| {
        let mut rows = Lessons::default();
        for (row, &paper) in (block * BLOCK..).zip(papers) {
            rows.push(describer, Lesson { paper, age: 0, expected: expected.row(row), actual: &[], weight: 1.0 });
        }
        blend.predict(&rows)
    });
    blocks.collect::<Vec<_>>().concat()
}

/// `auto` in a back-test: the same curve and learner, with the training cohorts as the origins.
pub fn predict(task: &Task, seed: u64, progress: Progress) -> Fit {
    /// Older training cohorts add time and teach little.
    const MOST_COHORTS: usize = 40;
    const COHORT_RECENCY: f64 = 0.95;
    /// Of the expected ageing, the share that comes from the training papers and not from the curve.
    const TAUGHT_SHARE: f32 = 0.7;
    let years = task.horizon;
    let fitted = |cohort: &Cohort| Fitted::to_counts(&cohort.view, 0);
    // The training papers' later years show how a cohort ages better than the past at its own cut-off does.
    let rates = |cohort: &Cohort, curve: &Fitted| -> Vec<f32> {
        cohort.papers.iter().flat_map(|paper| curve.expected(paper.index(), 1)).collect()
    };
    let scaled = |rates: &[f32], ratios: &[f64]| {
        Matrix::new(
            years,
            rates.iter().flat_map(|&rate| ratios.iter().map(move |&ratio| rate * ratio as f32)).collect(),
        )
    };
    let Some(latest) = task.test.last() else { return Matrix::zeros(0, years).into() };
    let words = Words::new(&latest.view);
    let mut targets = task.targets.rows();
    let mut training: Vec<(&Cohort, Matrix)> = (task.training.iter())
        .map(|cohort| {
            (cohort, Matrix::new(years, targets.by_ref().take(cohort.papers.len()).flatten().copied().collect()))
        })
        .collect();
    training.drain(..training.len().saturating_sub(MOST_COHORTS));
    let papers: usize = training.iter().map(|(cohort, _)| cohort.papers.len()).sum();
    let count = training.len();
    let teach = |(index, (cohort, actual)): (usize, (&Cohort, Matrix))| {
        let curve = fitted(cohort);
        let rates = rates(cohort, &curve);
        let exposure = sum(&rates);
        let sums: Vec<f64> = (0..years).map(|year| column_sum(&actual, year) + 0.1).collect();
        let expected = scaled(&rates, &sums.iter().map(|sum| sum / exposure).collect::<Vec<_>>());
        let origin = Origin { papers: cohort.papers.clone(), expected, actual };
        let budget = LESSONS * cohort.papers.len() as f64 / papers as f64;
        let back = (count - index) as f64;
        let lessons = origin.lessons(
            cohort.view,
            &Describer::new(cohort.view, &curve, &words),
            budget,
            libm::pow(COHORT_RECENCY, back),
            seed,
        );
        progress(PREPARING / count as f32);
        (lessons, (libm::pow(COHORT_RECENCY, back), exposure, sums))
    };
    let (lessons, courses): (Vec<Lessons>, Vec<_>) = training.into_par_iter().enumerate().map(teach).unzip();
    let exposure: f64 = courses.iter().map(|(weight, exposure, _)| weight * exposure).sum();
    let ratios: Vec<f64> = (0..years)
        .map(|year| courses.iter().map(|(weight, _, sums)| weight * sums[year]).sum::<f64>() / exposure)
        .collect();
    let blend = fit(&Lessons::joined(lessons), trust(papers), seed, progress);

    let parts = task.test.par_iter().map(|cohort| {
        let curve = fitted(cohort);
        let mut expected =
            Matrix::new(years, cohort.papers.iter().flat_map(|paper| curve.expected(paper.index(), years)).collect());
        if papers > 0 {
            let taught = scaled(&rates(cohort, &curve), &ratios);
            let share = papers as f32 / (papers as f32 + 30.0) * TAUGHT_SHARE;
            expected = Matrix::new(
                years,
                expected
                    .values()
                    .iter()
                    .zip(taught.values())
                    .map(|(own, taught)| own + share * (taught - own))
                    .collect(),
            );
        }
        match &blend {
            Some(blend) => correct(blend, &Describer::new(cohort.view, &curve, &words), &cohort.papers, &expected),
            None => expected.values().to_vec(),
        }
    });
    let mut fit = Fit::from(Matrix::new(years, parts.collect::<Vec<_>>().concat()));
    let weights = blend.iter().flat_map(named_weights);
    fit.chosen = weights.map(|(member, weight)| (member, format!("{:.0}%", 100.0 * weight))).collect();
    fit
}
