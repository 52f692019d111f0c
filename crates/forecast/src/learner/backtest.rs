//! `auto` in a back-test: the same curve and learner, with the training cohorts as the origins.

use citecast_models::{Cohort, Fit, Matrix, Progress, Task, sum};
use rayon::prelude::*;

use super::features::{Describer, Words};
use super::lessons::Lessons;
use super::origin::Origin;
use super::{LESSONS, PREPARING, correct, fit, named_weights, trust};
use crate::curve::Fitted;

/// Older training cohorts add time and teach little.
const MOST_COHORTS: usize = 40;
const RECENCY: f64 = 0.95;
/// Of the expected ageing, the share that comes from the training papers and not from the curve.
const TAUGHT_SHARE: f32 = 0.7;

/// How one training cohort aged: the sum of its papers' rates at the cut-off, and their citations in each later year.
struct Course {
    weight: f64,
    exposure: f64,
    sums: Vec<f64>,
}

pub fn predict(task: &Task, seed: u64, progress: Progress) -> Fit {
    let years = task.horizon;
    let Some(latest) = task.test.last() else { return Matrix::zeros(0, years).into() };
    let (words, training) = (Words::new(&latest.view), latest_cohorts(task));
    let (cohorts, papers) = (training.len(), training.iter().map(|(cohort, _)| cohort.papers.len()).sum::<usize>());
    let teach = |(index, (cohort, actual)): (usize, (&Cohort, Matrix))| {
        let (curve, weight) = (Fitted::to_counts(&cohort.view, 0), libm::pow(RECENCY, (cohorts - index) as f64));
        let rates = curve.means_of(&cohort.papers, 1);
        let sums = (0..years).map(|year| actual.column_sum(year) + 0.1).collect();
        let course = Course { weight, exposure: sum(rates.values()), sums };
        let expected = aged(&rates, &Vec::from_iter(course.sums.iter().map(|sum| sum / course.exposure)));
        let origin = Origin { papers: cohort.papers.clone(), expected, actual };
        let budget = LESSONS * cohort.papers.len() as f64 / papers as f64;
        let lessons = origin.lessons(cohort.view, &Describer::new(cohort.view, &curve, &words), budget, weight, seed);
        progress(PREPARING / cohorts as f32);
        (lessons, course)
    };
    let (lessons, courses): (Vec<Lessons>, Vec<Course>) = training.into_par_iter().enumerate().map(teach).unzip();
    let (blend, ratios) = (fit(&Lessons::joined(lessons), trust(papers), seed, progress), ratios(&courses, years));

    let parts = task.test.par_iter().map(|cohort| {
        let curve = Fitted::to_counts(&cohort.view, 0);
        let mut expected = curve.means_of(&cohort.papers, years);
        // The training papers' later years show how a cohort ages better than the past at its own cut-off does.
        if papers > 0 {
            let taught = aged(&curve.means_of(&cohort.papers, 1), &ratios);
            let share = papers as f32 / (papers as f32 + 30.0) * TAUGHT_SHARE;
            let pairs = expected.rows_mut().flatten().zip(taught.values());
            pairs.for_each(|(own, taught)| *own += share * (taught - *own));
        }
        match &blend {
            Some(blend) => correct(blend, &Describer::new(cohort.view, &curve, &words), &cohort.papers, &expected),
            None => expected.values().to_vec(),
        }
    });
    let predictions = Matrix::new(years, parts.collect::<Vec<_>>().concat());
    let weights = blend.iter().flat_map(named_weights);
    let chosen = weights.map(|(member, weight)| (member, format!("{:.0}%", 100.0 * weight))).collect();
    Fit { chosen, ..predictions.into() }
}

/// Each with its papers' later counts.
fn latest_cohorts<'a>(task: &'a Task<'a>) -> Vec<(&'a Cohort<'a>, Matrix)> {
    let mut targets = task.targets.rows();
    let mut later = |papers| Matrix::new(task.horizon, targets.by_ref().take(papers).flatten().copied().collect());
    let mut all: Vec<_> = task.training.iter().map(|cohort| (cohort, later(cohort.papers.len()))).collect();
    all.split_off(all.len().saturating_sub(MOST_COHORTS))
}

/// For each year ahead, the citations for each unit of the rate at the cut-off.
fn ratios(courses: &[Course], years: usize) -> Vec<f64> {
    let exposure: f64 = courses.iter().map(|course| course.weight * course.exposure).sum();
    let cited = |year: usize| courses.iter().map(|course| course.weight * course.sums[year]).sum::<f64>();
    (0..years).map(|year| cited(year) / exposure).collect()
}

fn aged(rates: &Matrix, ratios: &[f64]) -> Matrix {
    let row = |&rate: &f32| ratios.iter().map(move |&ratio| rate * ratio as f32);
    Matrix::new(ratios.len(), rates.values().iter().flat_map(row).collect())
}
