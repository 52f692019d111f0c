//! The learner's examples: papers as they stood at earlier origins, and what followed.

use citecast_corpus::{Paper, Rows};

use super::features::Describer;

/// Papers with their features and the curve's expectations. In lessons, what followed too.
#[derive(Default)]
pub struct Lessons {
    pub papers: Vec<Paper>,
    pub ages: Vec<i32>,
    /// Each row ends in the number of years ahead, since the trees predict their sum.
    pub features: Vec<f32>,
    /// By row and year ahead.
    pub expected: Rows<f32>,
    pub actual: Rows<f32>,
    pub weights: Vec<f32>,
}

/// One paper at one origin.
pub struct Lesson<'a> {
    pub paper: Paper,
    pub age: i32,
    pub expected: &'a [f32],
    pub actual: &'a [f32],
    pub weight: f32,
}

impl Lessons {
    pub fn push(&mut self, describer: &Describer, lesson: Lesson) {
        describer.describe(lesson.paper, &mut self.features);
        self.features.push(lesson.expected.len() as f32);
        self.push_outcome(lesson);
    }

    fn push_outcome(&mut self, lesson: Lesson) {
        self.papers.push(lesson.paper);
        self.ages.push(lesson.age);
        self.expected.push(lesson.expected.iter().copied());
        self.actual.push(lesson.actual.iter().copied());
        self.weights.push(lesson.weight);
    }

    fn copy_from(&mut self, other: &Self, row: usize) {
        self.features.extend_from_slice(&other.features[row * other.width()..][..other.width()]);
        let (expected, actual) = (other.expected.get(row), other.actual.get(row));
        self.push_outcome(Lesson {
            paper: other.papers[row],
            age: other.ages[row],
            expected,
            actual,
            weight: other.weights[row],
        });
    }

    pub fn joined(parts: Vec<Self>) -> Self {
        let mut all = Self::default();
        all.features.reserve_exact(parts.iter().map(|part| part.features.len()).sum());
        for part in parts {
            (0..part.len()).for_each(|row| all.copy_from(&part, row));
        }
        all
    }

    pub fn subset(&self, rows: &[u32]) -> Self {
        let mut some = Self::default();
        rows.iter().for_each(|&row| some.copy_from(self, row as usize));
        some
    }

    pub fn len(&self) -> usize {
        self.papers.len()
    }

    pub fn width(&self) -> usize {
        self.features.len() / self.len().max(1)
    }
}

/// A number from 0 to 1 that depends only on the paper and the salt, so that no result depends on the threads.
pub fn lot(paper: Paper, salt: u64) -> f32 {
    let mixed = (u64::from(paper.0) ^ salt.wrapping_mul(0xd1b5_4a32_d192_ed03)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) as f32 / (1 << 24) as f32
}

/// The chance with which to keep each example, so that about `budget` remain. The quiet ones are thinned most.
pub fn chances(expected: &[f32], budget: f64) -> Vec<f32> {
    let chance = |scale: f32, expected: f32| (scale * (expected + 0.1).sqrt()).min(1.0);
    let mut scale = 100.0;
    for _ in 0..20 {
        let kept: f64 = expected.iter().map(|&expected| f64::from(chance(scale, expected))).sum();
        if kept <= 1.02 * budget {
            break;
        }
        scale *= (budget / kept).powi(if scale > 1.0 { 2 } else { 1 }).max(0.2) as f32;
    }
    expected.iter().map(|&expected| chance(scale, expected)).collect()
}
