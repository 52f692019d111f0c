//! Each paper's level: a gamma-Poisson filter over its years, which starts from its cohort and slowly forgets.

use citecast_corpus::Year;
use citecast_models::sum;
use libm::{exp, log};

use super::{Ageing, Track};
use crate::constants::Curve;

/// Older years count as one lump.
const FILTERED_YEARS: Year = 20;
/// The weight of a cohort's evidence for the cohort one year away.
const NEIGHBOURLINESS: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub published: Year,
    /// Times the ageing curve, this gives the expected citations.
    pub level: f64,
    /// The citations' worth of evidence behind it.
    pub shape: f64,
    /// The level of its cohort.
    pub typical: f64,
    /// What a paper of level 1 could have expected over the years of its lump.
    pub lump_exposure: f64,
    /// The last two years' citations, and what the years before them promised.
    pub recent: [f64; 2],
    /// The logarithm of the factor by which it is expected to leave the curve next year.
    pub bend: f64,
}

/// A paper's evidence: a lump, then single years.
struct Evidence<'a> {
    lump: f64,
    lump_exposure: f64,
    lump_years: f64,
    counts: &'a [u32],
    exposures: &'a [f64],
}

/// What a paper of level 1 could expect in each year since one cohort appeared.
struct Exposures {
    yearly: Vec<f64>,
    running: Vec<f64>,
}

impl Exposures {
    fn new(published: Year, ageing: &Ageing) -> Self {
        let yearly: Vec<f64> =
            (published..=ageing.origin.max(published) + 1).map(|year| ageing.past(published, year)).collect();
        let mut running = vec![0.0];
        yearly.iter().for_each(|exposure| running.push(running[running.len() - 1] + exposure));
        Self { yearly, running }
    }

    fn evidence<'a>(&'a self, track: &Track<'a>, origin: Year) -> Evidence<'a> {
        let Track { published, history, .. } = *track;
        let age = |year: Year| ((year - published).max(0) as usize).min(self.yearly.len() - 1);
        let first = history.first_year.max(origin.min(history.last_year()) + 1 - FILTERED_YEARS);
        let counts = history.between(first, history.last_year().min(origin)).unwrap_or_default();
        let known_from = if history.earlier.is_some() { 0 } else { age(history.first_year) };
        let part_year = self.yearly[age(first)] * track.share_of_year((first - published).max(0));
        let part_year = if history.earlier.is_some() && track.is_total { part_year } else { 0.0 };
        Evidence {
            lump: history.through(first - 1).total() as f64,
            lump_exposure: self.running[age(first)] - self.running[known_from] + part_year,
            lump_years: (age(first) - known_from) as f64,
            counts,
            exposures: &self.yearly[age(first)..],
        }
    }
}

/// Every paper's level, and that of a paper yet to be written.
pub(super) fn filter(tracks: &[Track], ageing: &Ageing, constants: &Curve) -> (Vec<Level>, f64) {
    let cohorts: Vec<(&[Track], Exposures)> = (tracks.chunk_by(|one, next| one.published == next.published))
        .map(|cohort| (cohort, Exposures::new(cohort[0].published, ageing)))
        .collect();
    let sums: Vec<(Year, f64, f64)> = (cohorts.iter())
        .map(|(cohort, exposures)| {
            let all = cohort.iter().map(|track| exposures.evidence(track, ageing.origin));
            all.fold((cohort[0].published, 0.0, 0.0), |(year, cited, exposed), own| {
                let cited = cited + own.lump + sum(own.counts);
                (year, cited, exposed + own.lump_exposure + own.exposures[..own.counts.len()].iter().sum::<f64>())
            })
        })
        .collect();
    let typical = |year: Year| {
        // One citation in one year keeps a file with no citations from a forecast of none.
        let (cited, exposed) = sums.iter().fold((1.0, 1.0), |(cited, exposed), sum| {
            let weight = exp(log(NEIGHBOURLINESS) * f64::from((sum.0 - year).abs()));
            (cited + weight * sum.1, exposed + weight * sum.2)
        });
        cited / exposed
    };
    let rates = [constants.log_shape, constants.log_drift, constants.log_pull].map(exp);
    let mut levels = Vec::with_capacity(tracks.len());
    for (cohort, exposures) in &cohorts {
        let (published, typical) = (cohort[0].published, typical(cohort[0].published));
        let evidence = cohort.iter().map(|track| exposures.evidence(track, ageing.origin));
        levels.extend(evidence.map(|evidence| follow(&evidence, published, typical, rates, constants)));
    }
    (levels, typical(sums.last().map_or(ageing.origin, |last| last.0)))
}

fn follow(
    evidence: &Evidence,
    published: Year,
    typical: f64,
    [start, drift, pull]: [f64; 3],
    constants: &Curve,
) -> Level {
    let (mut shape, mut exposure) = (start + evidence.lump, start / typical + evidence.lump_exposure);
    // On average a lump's citations are half its length old.
    let (mut elapsed, mut recent, mut promised) = (1.0 + 0.5 * evidence.lump_years, [0.0; 2], 0.0);
    for ((&count, &exposed), left) in
        evidence.counts.iter().zip(evidence.exposures).zip((0..evidence.counts.len()).rev())
    {
        let kept = 1.0 / (1.0 + drift * elapsed * shape);
        (shape, exposure, elapsed) = (kept * shape + pull, kept * exposure + pull / typical, 1.0);
        if left < 2 {
            promised = if recent[1] == 0.0 { shape / exposure } else { promised };
            recent = [recent[0] + f64::from(count), recent[1] + promised * exposed];
        }
        (shape, exposure) = (shape + f64::from(count), exposure + exposed);
    }
    let level = shape / exposure;
    let standing = log((level / typical).clamp(0.05, 20.0));
    let bend = match evidence.counts.len() {
        0 => constants.totals_advantage * standing,
        1 | 2 => constants.advantage * standing,
        _ => {
            constants.advantage * standing
                + constants.momentum * log((recent[0] + 5.0) / (recent[1] + 5.0)).clamp(-1.0, 1.0)
        }
    };
    Level { published, level, shape, typical, lump_exposure: evidence.lump_exposure, recent, bend }
}
