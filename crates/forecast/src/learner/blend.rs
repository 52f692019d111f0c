//! Fits the members, and weighs them on papers that none of them trained on.

use citecast_models::Progress;
use citecast_models::metrics::deviance;
use citecast_trees::{Binning, Booster, Examples, Loss, Params};
use rayon::prelude::*;

use super::lessons::{Lessons, lot};
use super::network::Network;
use super::scaling::Scaling;
use crate::spread::{Outcome, minimise};

pub const MEMBERS: [&str; 3] = ["ageing curve", "regression network", "boosted trees"];

/// The weights before validation, and how much one unit of its deviance counts against a unit shift in their odds.
const PRIOR_WEIGHTS: [f64; 3] = [0.1, 0.55, 0.35];
const EVIDENCE: f64 = 0.01;
/// The share of papers that validate.
const HELD_BACK: f32 = 0.15;
const NETWORKS: u64 = 2;
const BINS: u8 = 31;
const TREES: Params = Params {
    loss: Loss::Poisson,
    trees: 200,
    learning_rate: 0.08,
    max_depth: 6,
    max_leaves: 16,
    min_leaf_rows: 60,
    row_share: 0.5,
    l2: 60.0,
    patience: 25,
    seed: 0,
};

pub struct Blend {
    scaling: Scaling,
    networks: Vec<Network>,
    binning: Binning,
    booster: Booster,
    /// For each of [`MEMBERS`].
    pub weights: [f64; 3],
    /// The validation papers' forecasts and what followed.
    pub outcomes: Vec<Outcome>,
}

fn sum(values: &[f32]) -> f32 {
    values.iter().sum()
}

impl Blend {
    /// `trust` is the share of the forecast that may rest on learning; the rest stays with the curve.
    pub fn fit(rows: &Lessons, trust: f64, seed: u64, progress: Progress) -> Self {
        let (validation, training): (Vec<u32>, Vec<u32>) =
            (0..rows.len() as u32).partition(|&row| lot(rows.papers[row as usize], seed) < HELD_BACK);
        let scaling = Scaling::learn(rows);
        let fit_networks = || {
            let inputs = scaling.apply(rows);
            let fit = |member: u64| Network::fit(rows, &inputs, &training, seed.wrapping_add(member));
            (0..NETWORKS).into_par_iter().map(fit).inspect(|_| progress(0.5 / NETWORKS as f32)).collect()
        };
        let fit_trees = || {
            let binning = Binning::learn(&rows.features, rows.width(), BINS);
            // Scaling a Poisson row's target and start weighs it.
            let weighed = |counts: &citecast_corpus::Rows<f32>| -> Vec<f32> {
                counts.iter().zip(&rows.weights).map(|(counts, weight)| sum(counts) * weight).collect()
            };
            let (data, targets, start) =
                (&binning.apply(&rows.features), &weighed(&rows.actual), &weighed(&rows.expected));
            let params = Params { seed, ..TREES };
            let booster =
                Booster::fit(Examples { data, targets, start, training: &training, validation: &validation }, &params);
            progress(0.5);
            (binning, booster)
        };
        // The trees take longest, and cannot be shared, so they start first.
        let ((binning, booster), networks) = rayon::join(fit_trees, fit_networks);
        let mut blend = Self { scaling, networks, binning, booster, weights: [0.0; 3], outcomes: Vec::new() };
        blend.validate(&rows.subset(&validation), trust);
        blend
    }

    /// Each member's yearly means for the rows, end to end.
    fn members(&self, rows: &Lessons) -> [Vec<f32>; 3] {
        let inputs = self.scaling.apply(rows);
        let factors = self.booster.predict(&self.binning.apply(&rows.features), &vec![1.0; rows.len()]);
        let (mut networks, mut trees) = (vec![0.0; rows.expected.values().len()], Vec::new());
        for (row, (inputs, factor)) in inputs.chunks_exact(self.scaling.width()).zip(factors).enumerate() {
            let (expected, means) = (rows.expected.get(row), &mut networks[rows.expected.span(row)]);
            for network in &self.networks {
                let corrected = means.iter_mut().zip(network.correct(inputs, expected));
                corrected.for_each(|(mean, own)| *mean += own / self.networks.len() as f32);
            }
            // The trees predict only the sum; the network's shape spreads it over the years.
            let scale = factor * sum(expected) / sum(means).max(f32::MIN_POSITIVE);
            trees.extend(means.iter().map(|count| count * scale));
        }
        [rows.expected.values().to_vec(), networks, trees]
    }

    fn validate(&mut self, rows: &Lessons, trust: f64) {
        let members = self.members(rows);
        let totals = |row| members.each_ref().map(|own| f64::from(sum(&own[rows.expected.span(row)])));
        let totals: Vec<[f64; 3]> = (0..rows.len()).map(totals).collect();
        let actual: Vec<f64> = rows.actual.iter().map(|counts| f64::from(sum(counts))).collect();
        let mixed =
            |weights: [f64; 3], own: &[f64; 3]| weights.iter().zip(own).map(|(weight, own)| weight * own).sum::<f64>();
        let weights = |shifts: &[f64]| {
            let odds: [f64; 3] = std::array::from_fn(|member| PRIOR_WEIGHTS[member] * libm::exp(shifts[member]));
            odds.map(|one| one / odds.iter().sum::<f64>())
        };
        let mut shifts = [0.0; 3];
        minimise(&mut shifts, 0.8, 0.1, |shifts| {
            let weights = weights(shifts);
            let losses = totals.iter().zip(&actual).zip(&rows.weights);
            let loss: f64 =
                losses.map(|((own, &actual), &weight)| f64::from(weight) * deviance(actual, mixed(weights, own))).sum();
            EVIDENCE * loss + shifts.iter().map(|shift| shift * shift).sum::<f64>()
        });
        self.weights = weights(&shifts).map(|weight| weight * trust);
        self.weights[0] += 1.0 - trust;
        let outcome = |row: usize| Outcome {
            expected: mixed(self.weights, &totals[row]),
            actual: actual[row],
            age: rows.ages[row],
            years: rows.actual.get(row).len(),
        };
        self.outcomes = (0..rows.len()).map(outcome).collect();
    }

    /// The rows' yearly means, end to end.
    pub fn predict(&self, rows: &Lessons) -> Vec<f32> {
        let (members, weights) = (self.members(rows), self.weights.map(|weight| weight as f32));
        let mix = |at: usize| members.iter().zip(weights).map(|(own, weight)| own[at] * weight).sum();
        (0..members[0].len()).map(mix).collect()
    }
}
