//! The model of Wang, Song and Barabási (2013), which the PPI paper calls PLI_Science.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, TAU};

use nalgebra::Matrix3;
use rayon::prelude::*;

use crate::events::{Event, Timelines};
use crate::newton::{Local, Point, Prior, minimise};
use crate::task::yearly;
use crate::{Fit, Progress, Settings, Task};

/// The citations that every paper is credited with at the start (m).
const HEAD_START: f64 = 30.0;
/// On the log fitness (ln λ), the immediacy (μ) and the log longevity (ln σ).
pub const PRIOR: Prior = Prior { centre: Point::new(-LN_2, 2.0 * LN_2, 0.0), deviation: Point::new(1.0, 0.5, 0.3) };
/// Without the prior the likelihood may have no maximum. These limits keep such a fit finite, though far off.
const BOUNDS: [Point; 2] = [Point::new(-15.0, -5.0, -3.0), Point::new(8.0, 15.0, 3.0)];
const LARGEST_LOG_GROWTH: f64 = 12.0;

pub fn predict(task: &Task, settings: &Settings, progress: Progress) -> Fit {
    let end = task.observe_age as f64 + 1.0;
    let prior = (!settings.as_published).then_some(&PRIOR);
    task.by_cohort(progress, |cohort| {
        let Timelines { groups, events } = Timelines::new(cohort, |_| Vec::new(), |_| ());
        let rows = (0..groups.first.len()).into_par_iter().map(|group| {
            let events = events.get(group);
            let (point, _) = fit(events, end, prior);
            let cited = events.iter().map(|event| event.count).sum();
            yearly(task.horizon, |years| new_citations(&point, cited, end, years)).collect()
        });
        groups.spread(&rows.collect::<Vec<_>>())
    })
}

/// The parameters that best explain `events` up to time `end`, and the objective there.
pub fn fit(events: &[Event], end: f64, prior: Option<&Prior>) -> (Point, f64) {
    let log_times: Vec<_> = events.iter().map(|event| (libm::log(event.time), event.count)).collect();
    let (point, local, ()) = minimise(PRIOR.centre, BOUNDS, |point| {
        let local = negative_log_likelihood(&log_times, libm::log(end), point);
        (prior.map_or(local, |prior| prior.penalise(point, local)), ())
    });
    (point, local.value)
}

fn normal_distribution(z: f64) -> f64 {
    0.5 * libm::erfc(-z * FRAC_1_SQRT_2)
}

fn new_citations(point: &Point, cited: f64, end: f64, years: f64) -> f64 {
    let aged = |time: f64| normal_distribution((libm::log(time) - point[1]) / libm::exp(point[2]));
    let log_growth = libm::exp(point[0]) * (aged(end + years) - aged(end));
    (HEAD_START + cited) * libm::expm1(log_growth.min(LARGEST_LOG_GROWTH))
}

fn negative_log_likelihood(log_times: &[(f64, f64)], log_end: f64, point: &Point) -> Local {
    let (fitness, sharpness) = (libm::exp(point[0]), libm::exp(-point[2]));
    // Weighted sums of Φ(z) and of φ(z) times 1, z, z², z³.
    let mut exposure = [0.0; 5];
    let mut expose = |z: f64, weight: f64| {
        let density = weight * libm::exp(-0.5 * z * z) / TAU.sqrt();
        let terms = [weight * normal_distribution(z), density, density * z, density * z * z, density * z * z * z];
        exposure.iter_mut().zip(terms).for_each(|(sum, term)| *sum += fitness * term);
    };
    let (mut n, mut sum_z, mut sum_zz, mut sum_log) = (0.0, 0.0, 0.0, 0.0);
    for &(log_time, count) in log_times {
        let z = (log_time - point[1]) * sharpness;
        expose(z, -count);
        (n, sum_z, sum_zz, sum_log) =
            (n + count, sum_z + count * z, sum_zz + count * z * z, sum_log + count * log_time);
    }
    expose((log_end - point[1]) * sharpness, HEAD_START + n);
    let [total, p0, p1, p2, p3] = exposure;
    let cross = sharpness * (2.0 * sum_z + p0 - p2);
    Local {
        value: n * (point[2] - point[0] + 0.5 * libm::log(TAU)) + sum_log + 0.5 * sum_zz + total,
        gradient: Point::new(total - n, -sharpness * (sum_z + p0), n - sum_zz - p1),
        hessian: Matrix3::from_columns(&[
            Point::new(total, -sharpness * p0, -p1),
            Point::new(-sharpness * p0, sharpness * sharpness * (n - p1), cross),
            Point::new(-p1, cross, 2.0 * sum_zz + p1 - p3),
        ]),
    }
}

#[cfg(test)]
mod tests {
    use citecast_corpus::Random;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::events::spread_evenly;
    use crate::newton::assert_derivatives;

    #[test]
    fn derivatives_match_finite_differences() {
        let log_times = [(-1.0, 1.0), (0.2, 3.0), (0.9, 1.0), (1.5, 2.0)];
        assert_derivatives(Point::new(0.3, 1.1, -0.2), |point| negative_log_likelihood(&log_times, 1.7, point));
    }

    #[test]
    fn a_simulated_history_gives_back_its_parameters_and_its_future() {
        let (fitness, immediacy, longevity, step) = (5.5, 1.2, 0.8, 1e-5);
        let (mut random, mut events) = (Random::seed_from_u64(4), Vec::new());
        for time in (1..2_000_000).map(|tick| f64::from(tick) * step) {
            let density =
                (-0.5 * ((time.ln() - immediacy) / longevity).powi(2)).exp() / (time * longevity * TAU.sqrt());
            if random.random::<f64>() < fitness * density * (HEAD_START + events.len() as f64) * step {
                events.push(Event { time, count: 1.0, weight: 1.0 });
            }
        }
        let seen = events.partition_point(|event| event.time < 12.0);
        let (point, _) = fit(&events[..seen], 12.0, None);
        assert!((point - Point::new(fitness.ln(), immediacy, longevity.ln())).amax() < 0.1, "{point}");
        let ratio = new_citations(&point, seen as f64, 12.0, 8.0) / (events.len() - seen) as f64;
        assert!((ratio - 1.0).abs() < 0.2, "{ratio}");
    }

    #[test]
    fn no_citations_or_twenty_thousand_give_a_finite_forecast() {
        for (count, prior) in [(0, None), (0, Some(&PRIOR)), (20_000, None), (20_000, Some(&PRIOR))] {
            let events: Vec<Event> = spread_evenly(4, count, 1.0).collect();
            let forecast = new_citations(&fit(&events, 5.0, prior).0, count.into(), 5.0, 10.0);
            assert!(forecast.is_finite() && forecast >= 0.0);
        }
    }
}
