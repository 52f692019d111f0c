//! Turns real features into small integers.

use rayon::prelude::*;

/// The edges come from at most this many rows, evenly spaced.
const SAMPLE: usize = 30_000;

/// The edges of each feature's bins. A missing value (NaN) has the lowest bin to itself.
#[derive(Clone, Debug)]
pub struct Binning {
    edges: Vec<Vec<f32>>,
}

/// Binned features, stored twice: by row for histograms and by column for splitting.
#[derive(Clone, Debug)]
pub struct Binned {
    columns: Vec<Vec<u8>>,
    /// Each row's places in a histogram that holds every feature's bins end to end.
    slots: Vec<u16>,
    /// Where each feature starts in that histogram, and where the last ends. All are multiples of four.
    offsets: Vec<usize>,
}

impl Binning {
    /// `values` holds rows of `features` numbers. There can be up to 256 features and 255 bins.
    pub fn learn(values: &[f32], features: usize, most_bins: u8) -> Self {
        assert!((1..=256).contains(&features) && most_bins >= 2);
        let stride = (values.len() / features).div_ceil(SAMPLE).max(1);
        let edges = (0..features).into_par_iter().map(|feature| {
            let sample = values.chunks_exact(features).step_by(stride).map(|row| row[feature]);
            edges_of(sample.filter(|value| !value.is_nan()).collect(), usize::from(most_bins) - 1)
        });
        Self { edges: edges.collect() }
    }

    pub fn apply(&self, values: &[f32]) -> Binned {
        let columns = self.edges.par_iter().enumerate().map(|(feature, edges)| {
            let column = values.chunks_exact(self.edges.len()).map(|row| row[feature]);
            column.map(|value| edges.partition_point(|&edge| edge < value) as u8).collect()
        });
        Binned::new(columns.collect(), self.edges.iter().map(|edges| edges.len() + 1))
    }
}

/// Cuts the values into runs of about equal size, without splitting equal values.
fn edges_of(mut values: Vec<f32>, most_bins: usize) -> Vec<f32> {
    values.sort_unstable_by(f32::total_cmp);
    let runs: Vec<&[f32]> = values.chunk_by(|one, next| one == next).collect();
    let (mut edges, mut left, mut in_bin) = (vec![f32::NEG_INFINITY], values.len(), 0);
    for (index, pair) in runs.windows(2).enumerate() {
        let bins_left = most_bins + 1 - edges.len();
        in_bin += pair[0].len();
        if bins_left > 1 && (in_bin * bins_left >= left || runs.len() - index <= bins_left) {
            edges.push(pair[0][0].midpoint(pair[1][0]));
            left -= std::mem::take(&mut in_bin);
        }
    }
    edges
}

impl Binned {
    fn new(columns: Vec<Vec<u8>>, widths: impl Iterator<Item = usize>) -> Self {
        let mut offsets = vec![0];
        for width in widths {
            offsets.push(offsets[offsets.len() - 1] + width.next_multiple_of(4));
        }
        let mut slots = Vec::with_capacity(columns.len() * columns[0].len());
        for row in 0..columns[0].len() {
            slots.extend(columns.iter().zip(&offsets).map(|(column, &offset)| offset as u16 + u16::from(column[row])));
        }
        Self { columns, slots, offsets }
    }

    /// The same rows with only these features, of which there must be at least one.
    pub fn select(&self, features: &[usize]) -> Self {
        let columns = features.iter().map(|&feature| self.columns[feature].clone()).collect();
        Self::new(columns, features.iter().map(|&feature| self.offsets[feature + 1] - self.offsets[feature]))
    }

    pub fn rows(&self) -> usize {
        self.columns[0].len()
    }

    pub fn features(&self) -> usize {
        self.columns.len()
    }

    pub(crate) fn column(&self, feature: usize) -> &[u8] {
        &self.columns[feature]
    }

    pub(crate) fn slots(&self) -> &[u16] {
        &self.slots
    }

    pub(crate) fn offsets(&self) -> &[usize] {
        &self.offsets
    }
}
