//! What a model is given, and what it returns.

use citecast_corpus::{AsOf, Paper};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Matrix;

/// Told of each further share of the work that is done. The shares add up to 1.
pub type Progress<'a> = &'a (dyn Fn(f32) + Sync);

/// Papers of one publication year, with the view as of their cut-off. Each has a count for every age so far.
pub struct Cohort<'a> {
    pub view: AsOf<'a>,
    pub papers: Vec<Paper>,
}

/// Predict the next `horizon` years of the test papers. The only later counts here are the training papers'.
pub struct Task<'a> {
    /// The last age that is shown (K).
    pub observe_age: usize,
    pub horizon: usize,
    /// In order of year.
    pub training: Vec<Cohort<'a>>,
    /// For each training paper, the citations in each predicted year.
    pub targets: Matrix,
    pub test: Vec<Cohort<'a>>,
    pub share: Share,
}

/// One worker's part of a task. The predictions outside it stay zero, so the parts add up to the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Share {
    pub index: usize,
    pub of: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Settings {
    /// The paper's own settings in place of the defaults.
    pub as_published: bool,
    /// Search the boosted trees' parameters even with the default loss.
    pub search: bool,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fit {
    /// For each test paper, the citations in each predicted year.
    pub predictions: Matrix,
    pub importance: Vec<Importance>,
    /// What the model chose or ran on, as names and values.
    pub chosen: Vec<(String, String)>,
}

/// A feature's share of the gain of the trees for one predicted age.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Importance {
    pub age: usize,
    pub feature: String,
    pub share: f64,
}

impl Share {
    pub const WHOLE: Self = Self { index: 0, of: 1 };

    pub fn takes(self, item: usize) -> bool {
        item % self.of == self.index
    }
}

impl From<Matrix> for Fit {
    fn from(predictions: Matrix) -> Self {
        Self { predictions, importance: Vec::new(), chosen: Vec::new() }
    }
}

impl Fit {
    /// Adds another share of the same task.
    pub fn join(&mut self, other: &Self) {
        self.predictions.add(&other.predictions);
        self.chosen.clone_from(&other.chosen);
        self.importance.extend_from_slice(&other.importance);
        self.importance.sort_by_key(|importance| importance.age);
    }
}

impl<'a> Cohort<'a> {
    pub fn counts(&self) -> impl Iterator<Item = &'a [u32]> {
        self.papers.iter().map(|&paper| self.view.counts_by_age(paper).expect("a cohort's counts are known"))
    }
}

impl Task<'_> {
    /// The counts at the observed ages, for the papers of `cohorts` in order.
    pub fn histories(&self, cohorts: &[Cohort]) -> Matrix {
        Matrix::from_counts(self.observe_age + 1, cohorts.iter().flat_map(Cohort::counts))
    }

    /// Predicts each test cohort of this share by itself.
    pub(crate) fn by_cohort(&self, progress: Progress, predict: impl Fn(&Cohort) -> Vec<f32> + Sync) -> Fit {
        let taken = (0..self.test.len()).filter(|&index| self.share.takes(index)).count();
        let parts = self.test.par_iter().enumerate().map(|(index, cohort)| {
            if !self.share.takes(index) {
                return vec![0.0; cohort.papers.len() * self.horizon];
            }
            let predicted = predict(cohort);
            progress(1.0 / taken as f32);
            predicted
        });
        Matrix::new(self.horizon, parts.collect::<Vec<_>>().concat()).into()
    }
}

/// The yearly counts that a curve of new citations within h years implies.
pub(crate) fn yearly(horizon: usize, within: impl Fn(f64) -> f64) -> impl Iterator<Item = f32> {
    (1..=horizon).scan(0.0, move |before, years| {
        let now = within(years as f64);
        Some((now - std::mem::replace(before, now)).max(0.0) as f32)
    })
}
