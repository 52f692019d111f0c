//! A table of numbers with one row for each paper.

use serde::{Deserialize, Serialize};

/// In double precision, and in order.
#[inline]
pub fn sum<T: Copy + Into<f64>>(values: &[T]) -> f64 {
    values.iter().map(|&value| value.into()).sum()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Matrix {
    columns: usize,
    values: Vec<f32>,
}

impl Matrix {
    /// `values` holds whole rows, end to end.
    pub fn new(columns: usize, values: Vec<f32>) -> Self {
        assert!(columns > 0 && values.len().is_multiple_of(columns));
        Self { columns, values }
    }

    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self::new(columns, vec![0.0; rows * columns])
    }

    pub fn from_counts<'a>(columns: usize, rows: impl Iterator<Item = &'a [u32]>) -> Self {
        Self::new(columns, rows.flatten().map(|&count| count as f32).collect())
    }

    pub fn height(&self) -> usize {
        self.values.len() / self.columns
    }

    pub fn width(&self) -> usize {
        self.columns
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.columns..][..self.columns]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.values[row * self.columns..][..self.columns]
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, f32> {
        self.values.chunks_exact(self.columns)
    }

    pub fn rows_mut(&mut self) -> std::slice::ChunksExactMut<'_, f32> {
        self.values.chunks_exact_mut(self.columns)
    }

    pub fn column(&self, column: usize) -> impl ExactSizeIterator<Item = f32> + Clone {
        self.rows().map(move |row| row[column])
    }

    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// This matrix with `other`'s columns to its right.
    pub fn beside(&self, other: &Self) -> Self {
        let values = self.rows().zip(other.rows()).flat_map(|(left, right)| left.iter().chain(right));
        Self::new(self.columns + other.columns, values.copied().collect())
    }

    pub fn add(&mut self, other: &Self) {
        self.values.iter_mut().zip(&other.values).for_each(|(sum, part)| *sum += part);
    }
}
