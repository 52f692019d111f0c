//! Rules of thumb. Each takes a paper's counts so far, and how many years ahead to look.

use crate::{Cohort, Fit, Matrix, Task, sum};

pub type Rule = fn(&[u32], usize) -> f64;

const DAMPING: f64 = 0.8;

pub fn last_year(counts: &[u32], _ahead: usize) -> f64 {
    mean_of_last(counts, 1)
}

pub fn damped(counts: &[u32], ahead: usize) -> f64 {
    mean_of_last(counts, 2) * (0..ahead).map(|_| DAMPING).product::<f64>()
}

/// MEY (NNCP equation 3).
pub fn mean_of_early_years(counts: &[u32], _ahead: usize) -> f64 {
    mean_of_last(counts, counts.len())
}

fn mean_of_last(counts: &[u32], years: usize) -> f64 {
    let last = &counts[counts.len().saturating_sub(years)..];
    sum(last) / last.len().max(1) as f64
}

pub fn predict(task: &Task, rule: Rule) -> Fit {
    let histories = task.test.iter().flat_map(Cohort::counts);
    let values = histories.flat_map(|counts| (1..=task.horizon).map(move |ahead| rule(counts, ahead) as f32));
    Matrix::new(task.horizon, values.collect()).into()
}
