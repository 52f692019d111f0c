//! The predictions of a user's own model.

use std::collections::BTreeMap;

use citecast_figures::numbers::whole;
use citecast_import::Prediction;
use citecast_models::{Matrix, Model};
use foldhash::HashMap;

use super::{Backtest, Entrant};

impl Backtest<'_> {
    /// Scores the user's own predictions only if they cover the same papers and ages as ours.
    pub(super) fn add_outside(&mut self, predictions: &[Prediction]) {
        if predictions.is_empty() {
            return;
        }
        let (height, width) = (self.papers.len(), self.protocol.horizon());
        let rows: HashMap<&str, usize> =
            self.papers.iter().map(|&paper| self.corpus.papers().id(paper)).zip(0..).collect();
        let (mut models, mut unused) = (BTreeMap::new(), 0.0);
        for prediction in predictions {
            let matrix =
                models.entry(&prediction.model).or_insert_with(|| Matrix::new(width, vec![f32::NAN; height * width]));
            let column = prediction.age.checked_sub(self.protocol.observe_age + 1).filter(|&column| column < width);
            match rows.get(prediction.id.as_str()).zip(column) {
                Some((&row, column)) => matrix.row_mut(row)[column] = prediction.predicted as f32,
                None => unused += 1.0,
            }
        }
        if unused > 0.0 {
            self.notices
                .push(format!("{} of your predictions are for papers or ages outside this test.", whole(unused)));
        }
        for (name, matrix) in models {
            let name = if name.parse::<Model>().is_ok() { format!("{name} (yours)") } else { name.clone() };
            match matrix.values().iter().position(|count| !count.is_finite()) {
                None => {
                    self.entrants.push(Entrant { name, model: None, fit: matrix.into(), training: None, seconds: 0.0 })
                }
                Some(at) => {
                    let (id, age) = (self.corpus.papers().id(self.papers[at / width]), self.age(at % width));
                    let reason = format!(
                        "it has no prediction for test paper {id} at age {age}; use the same protocol for both"
                    );
                    self.absent.push((name, reason));
                }
            }
        }
    }
}
