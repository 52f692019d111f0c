//! The encoder, the decoder and the dense output, as tensor operations on any device.

use burn::tensor::Tensor;
use rayon::prelude::*;

use crate::Output;
use crate::curves::MOST_CITATIONS;
use crate::device::Matrix;
use crate::recurrent::{Blame, Layer, last_rows};

pub(crate) const fn parameters(units: usize) -> usize {
    2 * Layer::parameters(units) + units + 1
}

pub(crate) fn all_finite(values: &[f32]) -> bool {
    values.iter().all(|value| value.is_finite())
}

pub(crate) struct Model {
    encoder: Layer,
    decoder: Layer,
    dense: Matrix,
    dense_bias: Matrix,
    output: Output,
}

/// The papers of one training step: a row for each year and a column for each paper.
pub(crate) struct Batch {
    /// c₀ … c_K.
    pub history: Matrix,
    /// c_K … c_{N−1}: the true counts that the decoder is fed.
    pub forced: Matrix,
    /// c_{K+1} … c_N.
    pub actual: Matrix,
    /// One row: what each paper's losses are multiplied by before all are summed.
    pub shares: Matrix,
}

impl Batch {
    fn split(self, papers: usize) -> Vec<Self> {
        let all = self.shares.dims()[1];
        let part = |first: usize| {
            let cut = |matrix: &Matrix| matrix.clone().narrow(1, first, papers.min(all - first));
            let [history, forced, actual, shares] = [&self.history, &self.forced, &self.actual, &self.shares].map(cut);
            Self { history, forced, actual, shares }
        };
        (0..all).step_by(papers).map(part).collect()
    }
}

impl Model {
    /// `weights` is one column: the encoder's, the decoder's, then the dense layer's and its bias.
    pub fn new(weights: Matrix, units: usize, output: Output) -> Self {
        let layer = Layer::parameters(units);
        let part = |start, length| weights.clone().narrow(0, start, length);
        Self {
            encoder: Layer::new(part(0, layer), units),
            decoder: Layer::new(part(layer, layer), units),
            dense: part(2 * layer, units),
            dense_bias: part(2 * layer + units, 1),
            output,
        }
    }

    /// The paper's figure 2: each predicted count is the decoder's next input.
    pub fn predict(&self, history: Matrix, years: usize) -> Matrix {
        let mut count = last_rows(&history, 1);
        let mut state = self.encoder.forward(history, None).last_year();
        let counts = (0..years).map(|_| {
            state = self.decoder.forward(count.clone(), Some(state.clone())).last_year();
            count = self.output.activate(self.raw_output(state.clone(), 1)).clamp_max(MOST_CITATIONS);
            count.clone()
        });
        Tensor::cat(counts.collect(), 0)
    }

    /// The paper's figure 1, teacher forcing. Gives the loss and its gradient, which is laid out like the weights.
    ///
    /// A batch of more than `shard` papers is shared between threads, and summed in an order that does not depend on them.
    pub fn loss_and_gradient(&self, batch: Batch, shard: usize) -> (Tensor<1>, Matrix) {
        if batch.shares.dims()[1] <= shard {
            return self.back_propagate(batch);
        }
        let parts: Vec<_> = batch.split(shard).into_par_iter().map(|part| self.back_propagate(part)).collect();
        parts.into_iter().reduce(|sum, part| (sum.0 + part.0, sum.1 + part.1)).expect("a batch is never empty")
    }

    fn back_propagate(&self, batch: Batch) -> (Tensor<1>, Matrix) {
        let years = batch.actual.dims()[0];
        let encoded = self.encoder.forward(batch.history, None);
        let decoded = self.decoder.forward(batch.forced, Some(encoded.last_year()));
        let raw = self.raw_output(decoded.every_year(), years);
        let predicted = self.output.activate(raw.clone());
        let loss = (self.output.loss(predicted.clone(), batch.actual.clone()) * batch.shares.clone()).sum();

        let slope = (self.output.slope(raw, predicted, batch.actual) * batch.shares).reshape([-1, 1]);
        let dense = slope.clone().transpose().matmul(decoded.every_year()).reshape([-1, 1]);
        let blame = Blame::EveryYear(slope.clone() * self.dense.clone().reshape([1, -1]));
        let (decoder, handed_over) = self.decoder.backward(decoded, blame);
        let blame = Blame::LastYear(handed_over.expect("the decoder starts from the encoder's state"));
        let (encoder, _) = self.encoder.backward(encoded, blame);
        (loss, Tensor::cat(vec![encoder, decoder, dense, slope.sum().reshape([1, 1])], 0))
    }

    fn raw_output(&self, states: Matrix, years: usize) -> Matrix {
        states.matmul(self.dense.clone()).reshape([years as i32, -1]) + self.dense_bias.clone()
    }
}

#[cfg(all(test, not(target_family = "wasm")))]
mod tests;
