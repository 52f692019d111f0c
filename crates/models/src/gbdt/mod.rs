//! GBDT_All and GBDT_10 of the PPI paper: boosted trees, one model for each predicted year.

pub mod features;
mod search;
mod start;

use citecast_trees::{Binned, Binning, Booster, Examples, Loss, Params};
use rayon::prelude::*;

use crate::{Fit, Importance, Matrix, Progress, Settings, Task, sum};

const BINS: u8 = 63;
const TOP_FEATURES: usize = 10;
/// The latest fifth of the training papers validates.
const VALIDATION_PART: usize = 5;
const DEFAULTS: Params = Params {
    loss: Loss::Poisson,
    trees: 400,
    learning_rate: 0.06,
    max_depth: 5,
    max_leaves: 16,
    min_leaf_rows: 20,
    row_share: 0.7,
    l2: 1.0,
    patience: 20,
    seed: 0,
};
/// More rows than this bear larger steps, and so need no more trees.
const AMPLE_ROWS: f64 = 30_000.0;
/// Enough for the importances to mean something, even where validation would stop at once.
const FEWEST_TREES: usize = 10;

/// The training or the test papers.
struct Side {
    data: Binned,
    /// What the trees start from, up to a factor.
    level: Vec<f32>,
}

/// GBDT_10 if `top_ten`, else GBDT_All.
pub fn predict(task: &Task, top_ten: bool, settings: &Settings, progress: Progress) -> Fit {
    let described = [&task.training, &task.test].map(|cohorts| features::describe(cohorts, task.observe_age));
    let names = features::names(task.observe_age);
    let supplied: Vec<usize> =
        (0..names.len()).filter(|&at| described[0].column(at).any(|value| !value.is_nan())).collect();
    let start = start::Start::fit(&task.histories(&task.training), &task.targets);
    let binning = Binning::learn(described[0].values(), names.len(), BINS);
    let [training, test] =
        [(&task.training, &described[0]), (&task.test, &described[1])].map(|(cohorts, values)| Side {
            data: binning.apply(values.values()).select(&supplied),
            level: task
                .histories(cohorts)
                .rows()
                .map(|counts| if settings.as_published { 1.0 } else { start.level(counts) })
                .collect(),
        });
    drop(described);

    let loss = if settings.as_published { Loss::Squared } else { Loss::Poisson };
    let learning_rate = DEFAULTS.learning_rate * (training.data.rows() as f64 / AMPLE_ROWS).sqrt().clamp(1.0, 5.0);
    let mut params = Params { loss, learning_rate, seed: settings.seed, ..DEFAULTS };
    let searching = settings.as_published || settings.search;
    if searching {
        let totals: Vec<f32> = task.targets.rows().map(|row| row.iter().sum()).collect();
        let target = Target::new(&totals, &training.level);
        params = search::search(target.held_back(&training.data), params, &|done| progress(done / 2.0));
    }

    let years: Vec<usize> = (0..task.horizon).filter(|&year| task.share.takes(year)).collect();
    let fit_year = |&year: &usize| {
        let counts: Vec<f32> = task.targets.column(year).collect();
        let target = Target::new(&counts, &training.level);
        let start: Vec<f32> = test.level.iter().map(|level| level * target.factor).collect();
        let mut used: Vec<usize> = (0..supplied.len()).collect();
        let mut booster = target.fit(&training.data, params, !searching);
        let predicted = if top_ten {
            used.sort_by(|&one, &other| booster.gains()[other].total_cmp(&booster.gains()[one]));
            used.truncate(TOP_FEATURES);
            booster = target.fit(
                &training.data.select(&used),
                Params { seed: params.seed.wrapping_add(1), ..params },
                !searching,
            );
            booster.predict(&test.data.select(&used), &start)
        } else {
            booster.predict(&test.data, &start)
        };
        progress(if searching { 0.5 } else { 1.0 } / years.len() as f32);
        let total = booster.gains().iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let importance = used.iter().zip(booster.gains()).map(|(&at, gain)| Importance {
            age: task.observe_age + 1 + year,
            feature: names[supplied[at]].clone(),
            share: gain / total,
        });
        (year, predicted, importance.collect::<Vec<_>>())
    };

    let mut fit = Fit::from(Matrix::zeros(test.data.rows(), task.horizon));
    for (year, predicted, importance) in years.par_iter().map(fit_year).collect::<Vec<_>>() {
        fit.predictions.rows_mut().zip(predicted).for_each(|(row, count)| row[year] = count.max(0.0));
        fit.importance.extend(importance);
    }
    if searching {
        fit.chosen = search::describe(&params);
    }
    fit
}

/// One column of training targets, with the start that matches their sum.
struct Target<'a> {
    counts: &'a [f32],
    factor: f32,
    start: Vec<f32>,
    rows: Vec<u32>,
}

impl<'a> Target<'a> {
    fn new(counts: &'a [f32], level: &[f32]) -> Self {
        let factor = (sum(counts).max(0.1) / sum(level)) as f32;
        let start = level.iter().map(|level| level * factor).collect();
        Self { counts, factor, start, rows: (0..counts.len() as u32).collect() }
    }

    fn held_back<'b>(&'b self, data: &'b Binned) -> Examples<'b> {
        let (training, validation) = self.rows.split_at(self.rows.len() - self.rows.len() / VALIDATION_PART);
        Examples { data, targets: self.counts, start: &self.start, training, validation }
    }

    /// Fits every row. With `stop_early`, a first fit on the older rows settles the number of trees.
    fn fit(&self, data: &Binned, mut params: Params, stop_early: bool) -> Booster {
        let examples = self.held_back(data);
        if stop_early {
            params.trees = Booster::fit(examples, &params).best_length().max(FEWEST_TREES);
        }
        Booster::fit(Examples { training: &self.rows, validation: &[], ..examples }, &params)
    }
}
