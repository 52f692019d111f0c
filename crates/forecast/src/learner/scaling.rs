//! Turns features into the network's inputs.

use super::lessons::Lessons;

/// Centres and scales the features. What is unknown becomes the mean, and features that never vary are dropped,
/// as is the number of years ahead: the network predicts each year.
pub struct Scaling(Vec<(usize, f32, f32)>);

impl Scaling {
    pub fn learn(rows: &Lessons) -> Self {
        let mut sums = vec![[0.0_f64; 3]; rows.width() - 1];
        for row in rows.features.chunks_exact(rows.width()) {
            for (sum, value) in sums.iter_mut().zip(row).filter(|(_, value)| !value.is_nan()) {
                let value = f64::from(*value);
                *sum = [sum[0] + 1.0, sum[1] + value, sum[2] + value * value];
            }
        }
        let scales = sums.into_iter().enumerate().filter_map(|(feature, [count, sum, squares])| {
            let deviation = (squares / count - (sum / count).powi(2)).sqrt();
            (deviation > 1e-4).then(|| (feature, (sum / count) as f32, 1.0 / deviation.max(0.05) as f32))
        });
        Self(scales.collect())
    }

    /// The inputs of each row, ending in a 1 for the biases.
    pub fn apply(&self, rows: &Lessons) -> Vec<f32> {
        let mut inputs = Vec::with_capacity(rows.len() * self.width());
        for row in rows.features.chunks_exact(rows.width().max(1)) {
            let scaled = self.0.iter().map(|&(feature, mean, scale)| (row[feature] - mean) * scale);
            inputs.extend(scaled.map(|value| if value.is_nan() { 0.0 } else { value.clamp(-5.0, 5.0) }).chain([1.0]));
        }
        inputs
    }

    pub fn width(&self) -> usize {
        self.0.len() + 1
    }
}
