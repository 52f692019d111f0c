//! One ReLU `SimpleRNN` layer with a single input: `state = relu(count × input + bias + state · recurrence)`.
//!
//! Back-propagation through time is written out, so that each weight matrix's gradient is one product over all years.

use burn::tensor::Tensor;
use burn::tensor::activation::relu;

use crate::device::Matrix;

pub(crate) struct Layer {
    /// The input weights above the biases: `[2, units]`.
    projection: Matrix,
    recurrence: Matrix,
}

/// What a pass forward leaves for the pass back. Years are stacked, each as one row for every paper.
pub(crate) struct Trace {
    inputs: Matrix,
    /// The state that the layer was given, if any, and then the state after each year.
    states: Matrix,
    years: usize,
    papers: usize,
}

/// The gradient of the loss with respect to a layer's states.
pub(crate) enum Blame {
    EveryYear(Matrix),
    LastYear(Matrix),
}

impl Layer {
    pub const fn parameters(units: usize) -> usize {
        (units + 2) * units
    }

    pub fn new(weights: Matrix, units: usize) -> Self {
        let rows = weights.reshape([units + 2, units]);
        Self { projection: rows.clone().narrow(0, 0, 2), recurrence: rows.narrow(0, 2, units) }
    }

    /// Reads `counts`, `[years, papers]`, from the given state or from zero.
    pub fn forward(&self, counts: Matrix, initial: Option<Matrix>) -> Trace {
        let [years, papers] = counts.dims();
        let counts = counts.reshape([1, years * papers]);
        let inputs = Tensor::cat(vec![counts.clone(), counts.ones_like()], 0);
        let projected = inputs.clone().transpose().matmul(self.projection.clone());
        let mut states = Vec::from_iter(initial);
        for drive in projected.split(papers, 0) {
            states.push(relu(match states.last() {
                Some(state) => state.clone().matmul(self.recurrence.clone()) + drive,
                None => drive,
            }));
        }
        Trace { inputs, states: Tensor::cat(states, 0), years, papers }
    }

    /// The gradients with respect to the weights, laid out as they are, and to the initial state if there was one.
    pub fn backward(&self, trace: Trace, blame: Blame) -> (Matrix, Option<Matrix>) {
        let Trace { years, papers, .. } = trace;
        let linked = trace.states.dims()[0] - papers;
        let (mut direct, mut carried) = match blame {
            Blame::EveryYear(blame) => (blame.split(papers, 0), None),
            Blame::LastYear(blame) => (Vec::new(), Some(blame)),
        };
        let mut errors = Vec::with_capacity(years);
        for (year, state) in trace.every_year().split(papers, 0).into_iter().enumerate().rev() {
            let blame = carried.take().into_iter().chain(direct.pop()).reduce(|sum, part| sum + part);
            let error = relu_slope(state) * blame.expect("the last year is always blamed");
            if year > 0 || linked == years * papers {
                carried = Some(error.clone().matmul(self.recurrence.clone().transpose()));
            }
            errors.push(error);
        }
        errors.reverse();
        let errors = Tensor::cat(errors, 0);
        let recurrence = if linked == 0 {
            self.recurrence.zeros_like()
        } else {
            trace.states.narrow(0, 0, linked).transpose().matmul(last_rows(&errors, linked))
        };
        (Tensor::cat(vec![trace.inputs.matmul(errors), recurrence], 0).reshape([-1, 1]), carried)
    }
}

impl Trace {
    pub fn every_year(&self) -> Matrix {
        last_rows(&self.states, self.years * self.papers)
    }

    pub fn last_year(&self) -> Matrix {
        last_rows(&self.states, self.papers)
    }
}

/// 1 where a ReLU's output is positive, and 0 elsewhere. On the CPU, this is vectorised and `sign` is not.
pub(crate) fn relu_slope(output: Matrix) -> Matrix {
    (output * 1e20).clamp_max(1.0)
}

pub(crate) fn last_rows(matrix: &Matrix, rows: usize) -> Matrix {
    matrix.clone().narrow(0, matrix.dims()[0] - rows, rows)
}
