//! How citations change with age and with the calendar: the built-in curve, moved toward the file's own.

use std::ops::Range;

use citecast_corpus::Year;
use libm::{exp, log};

use super::Track;
use crate::constants::{Curve, share};

/// The years before the origin whose steps are evidence.
const WINDOW: usize = 16;
/// The first age of each group that shares a correction.
const AGE_GROUPS: [usize; 10] = [0, 1, 2, 3, 5, 7, 10, 15, 25, 50];
/// The curve is level from here on.
const OLDEST: usize = 150;
/// Steps compound over the years ahead, so no burst in the past may raise them without limit.
const LARGEST_TILT: f64 = 0.3;
/// How far one file's older cohorts may lead its younger ones, as a variance of the logarithm.
const LEAD_VARIANCE: f64 = 0.08;

#[derive(Clone, Debug)]
pub struct Ageing {
    pub origin: Year,
    /// By age, relative to age 1.
    by_age: Vec<f64>,
    /// By years before the origin: how far the whole year stood above the trend.
    seasons: Vec<f64>,
    /// By years after the origin: what is left of the tilt, as a factor.
    fading: Vec<f64>,
    /// The variance that is left in the tilt.
    pub doubt: f64,
}

/// The same papers' citations in two years running.
#[derive(Clone, Copy, Default)]
struct Steps {
    /// The first year's, times the built-in step.
    expected: f64,
    actual: f64,
    /// The variance of their difference.
    noise: f64,
}

impl Steps {
    fn add(&mut self, other: Self, weight: f64) {
        self.expected += weight * other.expected;
        self.actual += weight * other.actual;
        self.noise += weight * weight * other.noise;
    }

    /// The excess step beyond `known`, and its precision if `shared` variance adds to the noise of counting.
    fn excess(&self, known: f64, shared: f64) -> (f64, f64) {
        let expected = self.expected * exp(known);
        let size = 0.5 * (expected + self.actual);
        if size <= 0.0 {
            return (0.0, 0.0);
        }
        (log((self.actual + 0.5) / (expected + 0.5)), 1.0 / (self.noise / (size * size) + shared))
    }
}

fn built_in_step(age: usize, constants: &Curve) -> f64 {
    match age {
        0 => constants.first_step,
        1 => constants.second_step,
        2 => constants.third_step,
        _ => constants.late_step * (0.5 + 0.5 * exp((3.0 - age as f64) / 15.0)),
    }
}

fn group_of(age: usize) -> usize {
    AGE_GROUPS.partition_point(|&first| first <= age) - 1
}

impl Ageing {
    /// Learns from the years in which a paper had already passed `floor` citations.
    pub fn from_counts(tracks: &[Track], origin: Year, floor: u64, constants: &Curve) -> Self {
        let (growth, level) = growth_and_level(tracks, origin, floor);
        let cells = tally(tracks, origin, floor, constants);
        let (memory, season_variance) = (share(constants.odds_memory), exp(constants.log_season_variance));
        let mut by_group = [Steps::default(); AGE_GROUPS.len()];
        let (mut weights, mut squares, mut weight) = (1e-9, 1e-9, 1.0);
        for year in &cells {
            by_group.iter_mut().zip(year).for_each(|(sum, &cell)| sum.add(cell, weight));
            let cited = weight * year.iter().map(|cell| cell.actual).sum::<f64>();
            (weights, squares, weight) = (weights + cited, squares + cited * cited, weight * memory);
        }
        let age_variance = |group: usize| exp(constants.log_age_variance) * if group == 0 { 16.0 } else { 1.0 };

        let expected_tilt = constants.tilt_by_growth * growth + constants.tilt_by_level * level;
        let (mut pull, mut precision) = (0.0, 1e-9);
        for (group, steps) in by_group.iter().enumerate() {
            let (excess, weight) = steps.excess(expected_tilt, age_variance(group));
            (pull, precision) = (pull + weight * excess, precision + weight);
        }
        // However many papers there are, a few years can all have been unusual.
        let evidence = 1.0 / (1.0 / precision + season_variance * (squares / (weights * weights)).min(1.0));
        let doubt = 1.0 / (evidence + exp(-constants.log_tilt_variance));
        let tilt = (expected_tilt + pull / precision * evidence * doubt).clamp(-2.0 * LARGEST_TILT, LARGEST_TILT);
        let corrections: [f64; AGE_GROUPS.len()] = std::array::from_fn(|group| {
            let (excess, precision) = by_group[group].excess(tilt, 0.25 * season_variance);
            let limit = 4.0 * age_variance(group).sqrt();
            tilt + (excess * precision / (precision + 1.0 / age_variance(group)))
                .clamp(-limit, limit / (1.0 + 0.1 * AGE_GROUPS[group] as f64))
        });

        let year_excess = |year: &[Steps; AGE_GROUPS.len()]| {
            let mut all = Steps::default();
            for (cell, correction) in year.iter().zip(corrections) {
                all.add(Steps { expected: cell.expected * exp(correction), ..*cell }, 1.0);
            }
            let (excess, precision) = all.excess(0.0, 0.0);
            excess * precision / (precision + 1.0 / season_variance)
        };
        let mut heights = vec![0.0];
        cells.iter().for_each(|year| heights.push(heights[heights.len() - 1] - year_excess(year)));
        let reversion = share(constants.odds_reversion);
        let trend = heights.iter().rev().copied().reduce(|older, height| height + reversion * (older - height));
        let seasons = heights.iter().map(|height| exp(height - trend.unwrap_or(0.0))).collect();
        Self { seasons, doubt, ..Self::shaped(origin, tilt, constants, |age| corrections[group_of(age)]) }
    }

    /// Totals show no steps. They do show how the cohorts compare: where papers age fast, the old ones are hardly ahead
    /// of the young.
    pub fn from_totals(tracks: &[Track], origin: Year, floor: u64, constants: &Curve) -> Self {
        let (growth, level) = growth_and_level(tracks, origin, floor);
        let expected =
            constants.totals_tilt + constants.totals_tilt_by_growth * growth + constants.totals_tilt_by_level * level;
        // Whatever lifts a young paper's citations does not go on for a century.
        let tilted = |tilt: f64, first: f64| {
            Self::shaped(origin, tilt, constants, |age| {
                tilt * exp(-(age as f64) / 20.0) + if age == 0 { first } else { 0.0 }
            })
        };
        let plain = tilted(expected, 0.0);
        let lead = |older, younger| if floor == 0 { plain.lead(tracks, older, younger) } else { 0.0 };
        tilted(
            expected + constants.totals_tilt_by_lead * lead(4..10, 1..3),
            constants.totals_first_step_by_lead * lead(1..3, -1..1),
        )
    }

    /// The logarithm of how far the totals at the `older` ages are ahead of those at the `younger`, beyond what this
    /// curve explains. It shrinks toward 0 where the papers are few.
    fn lead(&self, tracks: &[Track], older: Range<Year>, younger: Range<Year>) -> f64 {
        let [older, younger] = [older, younger].map(|ages| {
            let own = tracks
                .iter()
                .filter(|track| ages.contains(&(self.origin - track.published)) && track.history.earlier.is_some());
            let [cited, squares, exposed] = own.fold([0.5, 1.0, 0.5], |[cited, squares, exposed], track| {
                let (total, age) = (track.history.total() as f64, self.origin - track.published);
                let exposure = (0..=age).map(|age| self.at_age(age)).sum::<f64>()
                    + self.at_age(age + 1) * track.share_of_year(age + 1);
                [cited + total, squares + total * total, exposed + exposure]
            });
            (log(cited / exposed), squares / (cited * cited))
        });
        (older.0 - younger.0).clamp(-1.5, 1.5) * LEAD_VARIANCE / (LEAD_VARIANCE + older.1 + younger.1)
    }

    fn shaped(origin: Year, tilt: f64, constants: &Curve, correction: impl Fn(usize) -> f64) -> Self {
        let mut by_age = vec![1.0];
        (0..OLDEST).for_each(|age| by_age.push(by_age[age] * exp(built_in_step(age, constants) + correction(age))));
        let (unit, persistence) = (by_age[1], share(constants.odds_persistence));
        let fading = (0..32).scan((1.0, 0.0), |(left, lost), _| {
            *left *= persistence;
            *lost += 1.0 - *left;
            Some(exp(-tilt * *lost))
        });
        let by_age = by_age.into_iter().map(|height| height / unit).collect();
        Self { origin, by_age, seasons: vec![1.0], fading: fading.collect(), doubt: 0.0 }
    }

    /// The same curve as it stood in an earlier year, knowing how the years since then turned out.
    pub fn rewound(&self, origin: Year) -> Self {
        let back = ((self.origin - origin) as usize).min(self.seasons.len() - 1);
        let fading = (1..=back).map(|ahead| self.seasons[back - ahead]).chain([1.0]).collect();
        Self { origin, seasons: self.seasons[back..].to_vec(), fading, ..self.clone() }
    }

    #[inline]
    pub fn at_age(&self, age: Year) -> f64 {
        usize::try_from(age).map_or(0.0, |age| self.by_age[age.min(OLDEST)])
    }

    /// What a paper of level 1 could expect in a year up to the origin.
    #[inline]
    pub fn past(&self, published: Year, year: Year) -> f64 {
        let back = ((self.origin - year).max(0) as usize).min(self.seasons.len() - 1);
        self.at_age(year - published) * self.seasons[back]
    }

    /// The same for a year after it.
    #[inline]
    pub fn future(&self, published: Year, ahead: usize) -> f64 {
        self.at_age(self.origin + ahead as Year - published) * self.fading[(ahead - 1).min(self.fading.len() - 1)]
    }
}

/// The steps into each of the latest years, latest first, by the age group that they start from.
fn tally(tracks: &[Track], origin: Year, floor: u64, constants: &Curve) -> Vec<[Steps; AGE_GROUPS.len()]> {
    let by_age: Vec<(usize, f64)> =
        (0..=OLDEST).map(|age| (group_of(age), exp(built_in_step(age, constants)))).collect();
    let drift = exp(constants.log_drift);
    let mut cells = vec![[Steps::default(); AGE_GROUPS.len()]; WINDOW];
    for Track { published, history, .. } in tracks {
        let first = history.first_year.max(origin - WINDOW as Year);
        let mut total = if floor == 0 { 0 } else { history.through(first - 1).total() };
        let counts = history.between(first, history.last_year()).unwrap_or_default();
        for (pair, year) in counts.windows(2).zip(first..origin) {
            if total >= floor && pair != [0, 0] {
                let (group, step) = by_age[((year - published) as usize).min(OLDEST)];
                let (expected, actual) = (step * f64::from(pair[0]), f64::from(pair[1]));
                let noise = step * expected + actual + drift * (0.5 * (expected + actual)).powi(2);
                cells[(origin - year - 1) as usize][group].add(Steps { expected, actual, noise }, 1.0);
            }
            total += u64::from(pair[0]);
        }
    }
    cells
}

/// The yearly growth in the number of papers, and the logarithm of the citations per paper and year.
/// A capped file shows neither.
fn growth_and_level(tracks: &[Track], origin: Year, floor: u64) -> (f64, f64) {
    if floor > 0 {
        return (0.0, 0.0);
    }
    let by = |year: Year| tracks.partition_point(|track| track.published <= year) as f64;
    let (recent, older) = (by(origin) - by(origin - 4), by(origin - 4) - by(origin - 8));
    // A file that begins lately may be a search for recent years, not a field that has just been born.
    let is_long = tracks.first().is_some_and(|first| first.published <= origin - 6);
    let growth = if is_long { log((recent + 5.0) / (older + 5.0)) / 4.0 } else { 0.0 };
    let (cited, years) = tracks.iter().fold((20.0, 20.0), |(cited, years), track| {
        (cited + track.history.total() as f64, years + (f64::from(origin - track.published) + 0.5).clamp(0.0, 20.0))
    });
    (growth.clamp(-0.15, 0.15), log(cited / years).clamp(-1.5, 1.5))
}
