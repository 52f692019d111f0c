//! Corrects the ageing curve with what the file's own past teaches, on rolling origins.

mod backtest;
mod blend;
mod features;
mod lessons;
mod network;
mod origin;
mod scaling;

use citecast_corpus::{AsOf, Paper, Year};
use citecast_models::{Matrix, Progress};
use rayon::prelude::*;

use crate::BUILT_IN;
use crate::curve::{Fitted, Track};
use crate::spread::Outcome;
pub use backtest::predict;
use blend::{Blend, MEMBERS};
use features::{Describer, Words};
use lessons::{Lesson, Lessons};
use origin::Origin;

/// Learning starts above this many cited papers, and has half its weight after this many more.
const FEWEST_CITED: f64 = 100.0;
const HALF_TRUSTED: f64 = 150.0;
/// The origins whose whole window has passed. Each further year back counts this much less.
const FINISHED_ORIGINS: usize = 6;
const RECENCY: f64 = 0.75;
/// About this many are kept, however large the file.
const LESSONS: f64 = 120_000.0;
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
