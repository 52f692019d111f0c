//! The metrics of both papers (PPI equations 18 to 22, NNCP equations 4 and 5), and Poisson deviance.

use serde::{Deserialize, Serialize};

/// In the deviance a smaller prediction counts as this, so that a rule's zeros stay finite.
const LEAST_EXPECTED: f64 = 0.05;

/// A score is `None` where its formula would divide by zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    pub mae: Option<f64>,
    pub rmse: Option<f64>,
    pub nrmse: Option<f64>,
    pub mape: Option<f64>,
    pub accuracy: Option<f64>,
    pub r2: Option<f64>,
    pub deviance: Option<f64>,
    /// The actual counts of zero, which MAPE and accuracy leave out.
    pub zero_actuals: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Metric {
    Mae,
    #[default]
    Rmse,
    Nrmse,
    Mape,
    Accuracy,
    R2,
    Deviance,
}

impl Metric {
    pub const ALL: [Self; 7] =
        [Self::Mae, Self::Rmse, Self::Nrmse, Self::Mape, Self::Accuracy, Self::R2, Self::Deviance];

    /// Its name, and what it means.
    #[rustfmt::skip]
    pub fn about(self) -> (&'static str, &'static str) {
        match self {
            Self::Mae => ("MAE", "The average miss, in citations. Lower is better."),
            Self::Rmse => ("RMSE", "The typical miss in citations, with large misses counting more. Lower is better."),
            Self::Nrmse => ("NRMSE", "RMSE divided by the range of the actual counts. Lower is better."),
            Self::Mape => ("MAPE", "The average miss as a share of the actual count, leaving out zeros. Lower is better."),
            Self::Accuracy => ("Accuracy", "The share of papers predicted within the tolerance, leaving out zeros. Higher is better."),
            Self::R2 => ("R²", "The share of the differences between papers that the model explains. 1 is perfect."),
            Self::Deviance => ("Deviance", "Poisson deviance: misses judged against the noise of counting. Lower is better."),
        }
    }

    pub fn of(self, scores: &Scores) -> Option<f64> {
        [scores.mae, scores.rmse, scores.nrmse, scores.mape, scores.accuracy, scores.r2, scores.deviance][self as usize]
    }
}

pub fn deviance(actual: f64, expected: f64) -> f64 {
    let expected = expected.max(LEAST_EXPECTED);
    2.0 * (expected - actual + if actual > 0.0 { actual * libm::log(actual / expected) } else { 0.0 })
}

impl Scores {
    /// Scores `(actual, predicted)` pairs. A prediction is accurate within `tolerance` times the actual count.
    pub fn of(pairs: impl Iterator<Item = (f64, f64)>, tolerance: f64) -> Self {
        let [mut n, mut cited, mut absolute, mut squared, mut relative, mut hits, mut deviances] = [0.0; 7];
        let (mut sum, mut squares, mut least, mut most) = (0.0, 0.0, f64::INFINITY, 0.0_f64);
        for (actual, predicted) in pairs {
            let error = (predicted - actual).abs();
            (n, absolute, squared) = (n + 1.0, absolute + error, squared + error * error);
            (sum, squares, least, most) =
                (sum + actual, squares + actual * actual, least.min(actual), most.max(actual));
            deviances += deviance(actual, predicted);
            if actual > 0.0 {
                (cited, relative) = (cited + 1.0, relative + error / actual);
                hits += f64::from(error / actual <= tolerance);
            }
        }
        let ratio = |part: f64, whole: f64| (whole > 0.0).then(|| part / whole);
        let rmse = ratio(squared, n).map(f64::sqrt);
        Self {
            mae: ratio(absolute, n),
            rmse,
            nrmse: rmse.and_then(|rmse| ratio(rmse, most - least)),
            mape: ratio(relative, cited),
            accuracy: ratio(hits, cited),
            r2: ratio(squared, squares - sum * sum / n).map(|unexplained| 1.0 - unexplained),
            deviance: ratio(deviances, n),
            zero_actuals: (n - cited) as usize,
        }
    }

    /// The mean of each score over the years that have it, as in the NNCP paper's yearly figures.
    pub fn mean(years: &[Self]) -> Self {
        let [mae, rmse, nrmse, mape, accuracy, r2, deviance] = Metric::ALL.map(|metric| {
            let known: Vec<f64> = years.iter().filter_map(|scores| metric.of(scores)).collect();
            (!known.is_empty()).then(|| known.iter().sum::<f64>() / known.len() as f64)
        });
        let zero_actuals = years.iter().map(|scores| scores.zero_actuals).sum();
        Self { mae, rmse, nrmse, mape, accuracy, r2, deviance, zero_actuals }
    }
}

/// Pearson's correlation, if both sides vary.
pub fn correlation(pairs: &[(f64, f64)]) -> Option<f64> {
    let mean =
        |term: &dyn Fn(f64, f64) -> f64| pairs.iter().map(|&(x, y)| term(x, y)).sum::<f64>() / pairs.len() as f64;
    let (mean_x, mean_y) = (mean(&|x, _| x), mean(&|_, y| y));
    let spread = (mean(&|x, _| (x - mean_x).powi(2)) * mean(&|_, y| (y - mean_y).powi(2))).sqrt();
    (spread > 1e-12).then(|| mean(&|x, y| (x - mean_x) * (y - mean_y)) / spread)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_match_a_worked_example() {
        let scores = Scores::of([(0.0, 1.0), (4.0, 5.0), (8.0, 4.0)].into_iter(), 0.3);
        let deviance = 2.0 * (1.0 + (1.0 + 4.0 * 0.8f64.ln()) + (8.0 * 2f64.ln() - 4.0)) / 3.0;
        let expected = [2.0, 6f64.sqrt(), 6f64.sqrt() / 8.0, 0.375, 0.5, 1.0 - 18.0 / 32.0, deviance];
        for (metric, expected) in Metric::ALL.into_iter().zip(expected) {
            assert!((metric.of(&scores).unwrap() - expected).abs() < 1e-12, "{metric:?}");
        }
        assert_eq!(scores.zero_actuals, 1);
    }

    #[test]
    fn undefined_scores_are_absent() {
        let scores = Scores::of([(0.0, 1.0), (0.0, 3.0)].into_iter(), 0.3);
        assert_eq!((scores.mae, scores.nrmse, scores.mape, scores.r2), (Some(2.0), None, None, None));
        assert_eq!(correlation(&[(1.0, 2.0), (1.0, 3.0)]), None);
        assert!((correlation(&[(0.0, 0.0), (1.0, 2.0), (2.0, 1.0)]).unwrap() - 0.5).abs() < 1e-12);
    }
}
