//! How far the truth may lie from a mean: each paper's own dispersion, and a factor that all papers share.

use std::ops::Range;

use libm::{exp, log};
use serde::{Deserialize, Serialize};

use crate::Distribution;
use crate::constants::Dispersion;

/// The variance that the shared factor gains with each year that the file's own past could not test.
const UNTESTED_VARIANCE: f64 = 0.01;
/// Of a file's departure from the built-in intercept and slope.
const PRIOR_DEVIATIONS: [f64; 2] = [0.3, 0.08];
const MOST_OUTCOMES: usize = 8000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    pub dispersion: Dispersion,
    /// The variance of the ageing curve's tilt.
    pub doubt: f64,
    /// The years ahead that the file's own past could test.
    pub tested_years: usize,
}

/// A forecast from the past for the first `years` after its origin, and what followed.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub expected: f64,
    pub actual: f64,
    pub age: i32,
    pub years: usize,
}

fn lead(years: &Range<usize>) -> f64 {
    0.5 * (years.start + years.end + 1) as f64
}

impl Spread {
    /// One paper's own dispersion, for a `mean` over `years`, which count from 0.
    pub fn own(&self, mean: f64, age: i32, years: &Range<usize>) -> f64 {
        let Dispersion { intercept, by_rate, by_lead, by_youth, .. } = self.dispersion;
        let rate = (mean / years.len() as f64).clamp(0.02, 30.0);
        exp(intercept + by_rate * log(rate) + by_lead * log(lead(years)) + by_youth / f64::from(1 + age.max(0)))
    }

    /// The variance of the factor that moves all papers together.
    pub fn shared(&self, years: &Range<usize>) -> f64 {
        let lead = lead(years);
        let untested = years.clone().map(|year| (year + 1).saturating_sub(self.tested_years)).sum::<usize>();
        let wandering = exp(self.dispersion.log_shared_variance + self.dispersion.shared_by_lead * log(lead));
        wandering + self.doubt * lead * lead + UNTESTED_VARIANCE * untested as f64 / years.len() as f64
    }

    pub fn of_paper(&self, recorded: f64, mean: f64, age: i32, years: &Range<usize>) -> Distribution {
        let (own, shared) = (self.own(mean, age, years), self.shared(years));
        Distribution::new(recorded, mean, own + shared + own * shared)
    }

    /// Moves the papers' own dispersion toward what `outcomes` show, as far as their number warrants.
    pub fn refitted(self, outcomes: &[Outcome]) -> Self {
        let sample = outcomes.iter().step_by(outcomes.len().div_ceil(MOST_OUTCOMES).max(1));
        let moved = |[intercept, by_rate]: [f64; 2]| {
            let (intercept, by_rate) = (self.dispersion.intercept + intercept, self.dispersion.by_rate + by_rate);
            Self { dispersion: Dispersion { intercept, by_rate, ..self.dispersion }, ..self }
        };
        let misfit = |shift: [f64; 2]| {
            let spread = moved(shift);
            let fit = |&Outcome { expected, actual, age, years }| {
                Distribution::new(0.0, expected, spread.own(expected, age, &(0..years))).log_likelihood(actual)
            };
            let prior: f64 =
                shift.iter().zip(PRIOR_DEVIATIONS).map(|(shift, deviation)| (shift / deviation).powi(2)).sum();
            // Outcomes of one paper from neighbouring origins overlap, so each is worth less than one.
            0.5 * prior - 0.3 * sample.clone().map(fit).sum::<f64>()
        };
        let mut shift = [0.0; 2];
        minimise(&mut shift, 0.4, 0.04, |shift| misfit([shift[0], shift[1]]));
        moved(shift)
    }
}

/// A compass search: tries each coordinate up and down, and halves the step when none helps.
pub fn minimise(point: &mut [f64], mut step: f64, least_step: f64, objective: impl Fn(&[f64]) -> f64) {
    let mut best = objective(point);
    while step >= least_step {
        let before = best;
        for axis in 0..point.len() {
            for direction in [step, -step] {
                point[axis] += direction;
                let trial = objective(point);
                if trial < best - 1e-5 {
                    best = trial;
                    break;
                }
                point[axis] -= direction;
            }
        }
        if best == before {
            step /= 2.0;
        }
    }
}
