//! One earlier year from which the file's past is replayed.

use citecast_corpus::{AsOf, Paper, Year};
use citecast_models::Matrix;

use super::features::Describer;
use super::lessons::{Lesson, Lessons, chances, lot};
use crate::curve::Fitted;
use crate::spread::Outcome;

/// How much of each year's miss in the sum is hidden from the learner, as a power.
const LEVELLING: f64 = 0.6;
/// Of a count around its mean, for weighing the lessons.
const DISPERSION: f32 = 0.03;

/// The papers of one origin whose next years are known, with the curve's expectations scaled toward the true sum of
/// each year. So the learner sees how papers differ, and the course of the whole file stays mostly with the curve.
pub struct Origin {
    pub papers: Vec<Paper>,
    pub expected: Matrix,
    pub actual: Matrix,
}

impl Origin {
    pub fn new(now: &AsOf, curve: &Fitted, years: usize, floor: u64) -> Self {
        let then = now.rewound(curve.ageing.origin);
        let followed = |paper| now.history(paper)?.between(then.year() + 1, then.year() + years as Year);
        let is_sure = |paper| {
            then.history(paper).is_some_and(|past| !past.yearly.is_empty() && (floor == 0 || past.total() >= floor))
        };
        let papers: Vec<Paper> = then.papers().filter(|&paper| is_sure(paper) && followed(paper).is_some()).collect();
        let actual = Matrix::from_counts(years, papers.iter().filter_map(|&paper| followed(paper)));
        let mut expected = curve.means_of(&papers, years);
        let scales: Vec<f32> = (0..years)
            .map(|year| {
                libm::pow((actual.column_sum(year) + 30.0) / (expected.column_sum(year) + 30.0), LEVELLING) as f32
            })
            .collect();
        expected.rows_mut().for_each(|row| row.iter_mut().zip(&scales).for_each(|(count, scale)| *count *= scale));
        Self { papers, expected, actual }
    }

    pub fn outcomes<'a>(&'a self, then: AsOf<'a>) -> impl Iterator<Item = Outcome> {
        let rows = self.papers.iter().zip(self.expected.rows().zip(self.actual.rows()));
        rows.map(move |(&paper, (expected, actual))| Outcome {
            expected: expected.iter().sum::<f32>().into(),
            actual: actual.iter().sum::<f32>().into(),
            age: then.age(paper) as i32,
            years: actual.len(),
        })
    }

    /// About `budget` of its papers as lessons, weighed so that they stand for all.
    pub fn lessons(&self, then: AsOf, describer: &Describer, budget: f64, weight: f64, seed: u64) -> Lessons {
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
