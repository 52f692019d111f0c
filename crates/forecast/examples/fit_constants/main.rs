//! Fits the constants in `src/built_in.rs`.
//!
//!     cargo run --release --example fit_constants -- [--leave-one-out] FOLDER... > built_in.rs
//!
//! Each folder is one corpus, or holds several that together count as one. With `--leave-one-out` it prints how each
//! fares under constants fitted without it.

mod cases;

use std::path::Path;

use cases::{Case, Source};
use citecast_forecast::Distribution;
use citecast_forecast::constants::{Constants, Curve, Dispersion};
use citecast_forecast::spread::{Outcome, Spread, minimise};
use rayon::prelude::*;

/// Round first guesses, each with the scale on which it is searched and held near that guess.
#[rustfmt::skip]
const CURVE: [(f64, f64); 23] = [
    (1.3, 1.0), (0.1, 0.3), (-0.05, 0.2), (-0.08, 0.1), (0.0, 0.5), (0.0, 0.1), (-4.5, 2.0), (-4.5, 2.0), (-4.0, 2.0),
    (1.5, 2.0), (2.0, 2.0), (0.0, 2.0), (-0.3, 1.0), (-2.5, 2.0), (-3.0, 2.0), (0.0, 0.3), (0.0, 0.1), (0.0, 0.1),
    (0.0, 0.5), (0.0, 0.1), (0.1, 0.3), (0.7, 1.0), (0.0, 0.1),
];
const DISPERSION: [(f64, f64); 6] = [(-1.0, 1.0), (-0.4, 0.3), (0.3, 0.5), (0.5, 1.0), (-4.0, 2.0), (1.0, 1.0)];
const PRIOR_WEIGHT: f64 = 0.003;

fn main() {
    let (flags, folders): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let sources: Vec<Source> = folders.iter().map(|folder| Source::read(Path::new(folder))).collect();
    let cases: Vec<Vec<Case>> = sources.iter().map(Source::cases).collect();
    let all = fit(&cases.iter().map(Vec::as_slice).collect::<Vec<_>>());
    if flags.is_empty() {
        println!("//! Written by the `fit_constants` example; see docs/forecasting.md.\n");
        println!(
            "use crate::constants::{{Constants, Curve, Dispersion}};\n\npub const BUILT_IN: Constants = {all:#.3?};"
        );
        return;
    }
    println!(
        "| corpus | yearly counts: fitted with it | without it | 80% held | totals: with it | without it | 80% held |"
    );
    println!("|---|---|---|---|---|---|---|");
    for (left_out, source) in sources.iter().enumerate() {
        let others = fit(&(0..cases.len()).filter(|&at| at != left_out).map(|at| &cases[at][..]).collect::<Vec<_>>());
        let cells = [false, true].map(|totals| {
            let ratio = |constants: &Constants| log_ratio(&cases[left_out], &constants.curve, totals).exp();
            format!(
                "{:.2} | {:.2} | {:.0}%",
                ratio(&all),
                ratio(&others),
                100.0 * held(&cases[left_out], &others, totals)
            )
        });
        println!("| `{}` | {} |", source.name, cells.join(" | "));
    }
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// The mean logarithm of the deviance over that of the better rule of thumb.
fn log_ratio(cases: &[Case], curve: &Curve, totals: bool) -> f64 {
    mean(cases.par_iter().map(|case| case.log_ratio(curve, totals)).collect::<Vec<_>>())
}

/// The share within the 80% interval, among papers expected to gain five or more. An end point counts half.
fn held(cases: &[Case], constants: &Constants, totals: bool) -> f64 {
    let dispersion = if totals { constants.totals } else { constants.dated };
    mean(cases.iter().flat_map(|case| case.outcomes(&constants.curve, totals)).flat_map(|(doubt, outcomes)| {
        let spread = Spread { dispersion, doubt, tested_years: usize::MAX };
        outcomes.into_iter().filter(|outcome| outcome.expected >= 5.0).map(
            move |Outcome { expected, actual, age, years }| {
                let summary = spread.of_paper(0.0, expected, age, &(0..years)).summary();
                0.5 * (f64::from((summary.lo80..=summary.hi80).contains(&actual))
                    + f64::from(summary.lo80 < actual && actual < summary.hi80))
            },
        )
    }))
}

/// Searches from `guesses` for the values that `set` writes into a group, to minimise `loss`.
fn search<Group: Copy>(
    mut group: Group,
    guesses: &[(f64, f64)],
    each: fn(&mut Group) -> Vec<&mut f64>,
    loss: impl Fn(&Group) -> f64,
) -> Group {
    let set = |group: &mut Group, moves: &[f64]| {
        each(group)
            .into_iter()
            .zip(guesses)
            .zip(moves)
            .for_each(|((value, (guess, scale)), by)| *value = guess + scale * by);
    };
    let mut moves = vec![0.0; guesses.len()];
    minimise(&mut moves, 0.4, 0.04, |moves| {
        let mut trial = group;
        set(&mut trial, moves);
        loss(&trial) + PRIOR_WEIGHT * moves.iter().map(|by| by * by).sum::<f64>()
    });
    set(&mut group, &moves);
    group
}

fn fit(sources: &[&[Case]]) -> Constants {
    let curve = search(citecast_forecast::BUILT_IN.curve, &CURVE, Curve::each_mut, |curve| {
        mean(sources.iter().map(|cases| log_ratio(cases, curve, false) + 0.5 * log_ratio(cases, curve, true)))
    });
    let [dated, totals] = [false, true].map(|totals| {
        let files = |cases: &&[Case]| cases.iter().flat_map(|case| case.outcomes(&curve, totals)).collect::<Vec<_>>();
        let sources: Vec<_> = sources.iter().map(files).collect();
        search(citecast_forecast::BUILT_IN.dated, &DISPERSION, Dispersion::each_mut, |&dispersion| {
            let misfit = |(doubt, outcomes): &(f64, Vec<Outcome>)| {
                misfit(Spread { dispersion, doubt: *doubt, tested_years: usize::MAX }, outcomes)
            };
            mean(sources.iter().map(|files| mean(files.par_iter().map(misfit).collect::<Vec<_>>())))
        })
    });
    Constants { curve, dated, totals }
}

/// The negative log-likelihood of a file's typical paper, with the busier ones counting more, and that of its sum.
fn misfit(spread: Spread, outcomes: &[Outcome]) -> f64 {
    let years = 0..outcomes[0].years;
    let (mut papers, mut weights, mut sums, mut variance) = (0.0, 0.0, [0.0; 2], 0.0);
    for &Outcome { expected, actual, age, .. } in outcomes {
        let weight = expected.min(5.0);
        papers += weight * spread.of_paper(0.0, expected, age, &years).log_likelihood(actual);
        (weights, sums) = (weights + weight, [sums[0] + expected, sums[1] + actual]);
        variance += spread.own(expected, age, &years) * expected * expected;
    }
    let sum = Distribution::new(0.0, sums[0], variance / (sums[0] * sums[0]) + spread.shared(&years));
    -(5.0 * papers / weights + sum.log_likelihood(sums[1]))
}
