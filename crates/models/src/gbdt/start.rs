//! What the trees start from by default. They cannot predict beyond their training range, but this can.

use crate::Matrix;

const LATEST_YEARS: usize = 8;
const ROUNDS: usize = 40;

/// A Poisson regression of the later total on a constant and the latest yearly counts, with no negative weight.
pub(super) struct Start([f64; LATEST_YEARS + 1]);

fn terms(counts: &[f32]) -> [f64; LATEST_YEARS + 1] {
    let mut terms = [0.0; LATEST_YEARS + 1];
    terms.iter_mut().zip([&1.0].into_iter().chain(counts.iter().rev())).for_each(|(term, &count)| *term = count.into());
    terms
}

impl Start {
    /// By EM: each round credits every later citation to the terms, in proportion to what they predict.
    pub fn fit(histories: &Matrix, targets: &Matrix) -> Self {
        let mut start = Self(std::array::from_fn(|term| if term == 0 { 0.3 } else { 1.0 / term as f64 }));
        for _ in 0..ROUNDS {
            // A citation's worth on each side keeps every weight above zero.
            let (mut credited, mut exposed) = ([1.0; LATEST_YEARS + 1], [1.0; LATEST_YEARS + 1]);
            for (counts, later) in histories.rows().zip(targets.rows()) {
                let ratio = f64::from(later.iter().sum::<f32>() / start.level(counts));
                for (at, term) in terms(counts).into_iter().enumerate() {
                    credited[at] += ratio * term * start.0[at];
                    exposed[at] += term;
                }
            }
            start.0 = std::array::from_fn(|at| credited[at] / exposed[at]);
        }
        start
    }

    pub fn level(&self, counts: &[f32]) -> f32 {
        terms(counts).iter().zip(self.0).map(|(term, weight)| term * weight).sum::<f64>() as f32
    }
}

#[test]
fn known_weights_are_recovered() {
    let rows: Vec<[f32; 2]> =
        (0..2000).map(|row| [(row % 7 * (row % 2)) as f32, (row % 11 * (row % 3)) as f32]).collect();
    let later = rows.iter().map(|[older, last]| 1.0 + 0.5 * older + 2.0 * last).collect();
    let start = Start::fit(&Matrix::new(2, rows.concat()), &Matrix::new(1, later));
    assert!(start.0.iter().zip([1.0, 2.0, 0.5]).all(|(found, truth)| (found - truth).abs() < 0.02), "{:?}", start.0);
}
