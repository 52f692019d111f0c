//! A Poisson regression on the log features, with one hidden layer beside it. It multiplies the curve's expectations.
//!
//! It is written in plain vector arithmetic, without fused operations, so the browser and the command line agree.

use citecast_corpus::Random;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use wide::f32x4;

use super::lessons::Lessons;

/// The first two units are linear, and make up the regression.
const UNITS: usize = 32;
const LANES: usize = UNITS / 4;
const BATCH: usize = 128;
const EPOCHS: usize = 4;
const FEWEST_STEPS: usize = 600;
const LEARNING_RATE: f32 = 0.003;
const LARGEST_LOG_FACTOR: f32 = 4.0;

type Layer = [f32x4; LANES];

#[derive(Clone)]
pub struct Network {
    /// A layer of weights for each input, then one for each of the two outputs: the level and its slope over the years.
    weights: Vec<Layer>,
    /// The slope acts no further ahead than the lessons reached.
    leads: Vec<f32>,
}

fn dot(one: &Layer, other: &Layer) -> f32 {
    let [a, b, c, d] = one.iter().zip(other).fold(f32x4::ZERO, |sum, (&one, &other)| sum + one * other).to_array();
    (a + b) + (c + d)
}

#[inline]
fn add_scaled(sum: &mut Layer, layer: &Layer, times: f32) {
    sum.iter_mut().zip(layer).for_each(|(sum, &part)| *sum += part * f32x4::splat(times));
}

/// The lower limit of each unit's activation.
fn floors() -> Layer {
    std::array::from_fn(|lane| f32x4::from_array(if lane == 0 { [f32::MIN, f32::MIN, 0.0, 0.0] } else { [0.0; 4] }))
}

impl Network {
    pub fn fit(rows: &Lessons, inputs: &[f32], training: &[u32], seed: u64) -> Self {
        let width = inputs.len() / rows.len();
        let mut random = Random::seed_from_u64(seed);
        let mut layer =
            |size: f32| std::array::from_fn(|_| f32x4::from_array([(); 4].map(|()| random.random_range(-size..size))));
        let mut weights: Vec<Layer> = (0..width).map(|_| layer(0.6 / (width as f32).sqrt())).collect();
        weights.extend([layer(0.02), layer(0.02)]);
        let longest = rows.actual.iter().map(<[f32]>::len).max().unwrap_or(1);
        let leads = (1..=longest).map(|ahead| 0.7 * libm::logf(2.0 * ahead as f32 / (1 + longest) as f32)).collect();
        let mut network = Self { weights, leads };

        let steps = (EPOCHS * training.len()).div_ceil(BATCH).max(FEWEST_STEPS);
        let mean_weight = training.iter().map(|&row| f64::from(rows.weights[row as usize])).sum::<f64>() as f32
            / training.len() as f32;
        // Few lessons need a firmer pull toward the curve.
        let decay = 0.3 + 5000.0 / training.len() as f32;
        let mut optimiser = Adam::new(width + 2);
        let (mut order, mut next, mut batch) = (training.to_vec(), usize::MAX, Vec::new());
        for step in 0..steps {
            if next >= order.len() {
                order.shuffle(&mut random);
                next = 0;
            }
            let chosen = &order[next..order.len().min(next + BATCH)];
            // Fetched together, the scattered rows wait for memory once and not one by one.
            batch.clear();
            chosen.iter().for_each(|&row| batch.extend_from_slice(&inputs[row as usize * width..][..width]));
            for (&row, inputs) in chosen.iter().zip(batch.chunks_exact(width)) {
                let (row, weight) = (row as usize, rows.weights[row as usize] / mean_weight);
                let lesson = [rows.expected.get(row), rows.actual.get(row)];
                network.learn(inputs, lesson, weight, &mut optimiser.gradients);
            }
            next += BATCH;
            optimiser.step(&mut network.weights, LEARNING_RATE * (1.0 - step as f32 / steps as f32), decay);
        }
        network
    }

    fn hidden(&self, inputs: &[f32]) -> Layer {
        let mut sums = [f32x4::ZERO; LANES];
        self.weights.iter().zip(inputs).for_each(|(layer, &input)| add_scaled(&mut sums, layer, input));
        let floors = floors();
        std::array::from_fn(|lane| sums[lane].fast_max(floors[lane]))
    }

    fn factors<'a>(&'a self, hidden: &Layer) -> impl Iterator<Item = (f32, f32)> + use<'a> {
        let [level, slope] = [2, 1].map(|from_end| dot(hidden, &self.weights[self.weights.len() - from_end]));
        let leads = self.leads.iter().chain(std::iter::repeat(&self.leads[self.leads.len() - 1]));
        leads
            .map(move |&lead| (libm::expf((level + slope * lead).clamp(-LARGEST_LOG_FACTOR, LARGEST_LOG_FACTOR)), lead))
    }

    /// Adds one lesson's gradient of the Poisson loss.
    fn learn(&self, inputs: &[f32], [expected, actual]: [&[f32]; 2], weight: f32, gradients: &mut [Layer]) {
        let (hidden, mut errors) = (self.hidden(inputs), [0.0; 2]);
        for ((expected, actual), (factor, lead)) in expected.iter().zip(actual).zip(self.factors(&hidden)) {
            let error = weight * (expected * factor - actual);
            errors = [errors[0] + error, errors[1] + error * lead];
        }
        let (first, outputs) = gradients.split_at_mut(inputs.len());
        let mut blame = [f32x4::ZERO; LANES];
        for ((gradient, weights), error) in outputs.iter_mut().zip(&self.weights[inputs.len()..]).zip(errors) {
            add_scaled(gradient, &hidden, error);
            add_scaled(&mut blame, weights, error);
        }
        let floors = floors();
        let blame = std::array::from_fn(|lane| blame[lane] & hidden[lane].simd_gt(floors[lane]));
        first.iter_mut().zip(inputs).for_each(|(gradient, &input)| add_scaled(gradient, &blame, input));
    }

    /// A row's expectations, corrected.
    pub fn correct<'a>(&'a self, inputs: &[f32], expected: &'a [f32]) -> impl Iterator<Item = f32> + use<'a> {
        expected.iter().zip(self.factors(&self.hidden(inputs))).map(|(expected, (factor, _))| expected * factor)
    }
}

/// AdamW.
struct Adam {
    gradients: Vec<Layer>,
    means: Vec<Layer>,
    squares: Vec<Layer>,
    warmth: f32,
}

impl Adam {
    fn new(layers: usize) -> Self {
        let zeros = vec![[f32x4::ZERO; LANES]; layers];
        Self { gradients: zeros.clone(), means: zeros.clone(), squares: zeros, warmth: 0.0 }
    }

    fn step(&mut self, weights: &mut [Layer], rate: f32, decay: f32) {
        self.warmth += 0.005 * (1.0 - self.warmth);
        let moments = self.means.as_flattened_mut().iter_mut().zip(self.squares.as_flattened_mut());
        let slopes = weights.as_flattened_mut().iter_mut().zip(self.gradients.as_flattened_mut());
        for ((weight, gradient), (mean, square)) in slopes.zip(moments) {
            let gradient = std::mem::take(gradient);
            *mean += (gradient - *mean) * 0.1;
            *square += (gradient * gradient - *square) * 0.005;
            *weight -= (*mean / ((*square / self.warmth).sqrt() + 1e-4) + *weight * decay) * rate;
        }
    }
}

#[test]
fn the_gradient_matches_finite_differences() {
    let mut random = Random::seed_from_u64(1);
    let mut layer = || std::array::from_fn(|_| f32x4::from_array([(); 4].map(|()| random.random_range(-0.3..0.3))));
    let network = Network { weights: (0..5).map(|_| layer()).collect(), leads: vec![-0.4, 0.3] };
    let (inputs, expected, actual) = ([0.7, -1.2, 1.0], [2.0, 3.0], [5.0, 1.0]);
    let mut gradients = vec![[f32x4::ZERO; LANES]; 5];
    network.learn(&inputs, [&expected, &actual], 1.0, &mut gradients);
    for (layer, lane) in (0..5).flat_map(|layer| [(layer, 0), (layer, 3)]) {
        let loss = |nudge: f32| {
            let mut moved = network.clone();
            moved.weights[layer][lane] += f32x4::splat(nudge);
            moved.correct(&inputs, &expected).zip(actual).map(|(mean, count)| mean - count * mean.ln()).sum::<f32>()
        };
        let slope = (loss(1e-3) - loss(-1e-3)) / 2e-3;
        assert!((slope - gradients[layer][lane].to_array().iter().sum::<f32>()).abs() < 0.01, "{layer} {lane}");
    }
}
