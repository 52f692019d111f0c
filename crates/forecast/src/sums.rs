//! Sums over papers, and their h-index. Both allow for the papers' errors moving together.

use std::ops::Range;

use citecast_corpus::{Paper, Random, h_index};
use rand::SeedableRng;
use serde::{Deserialize, Serialize};

use crate::distribution::gamma_draw;
use crate::{BUILT_IN, Distribution, Forecast, Summary};

const DRAWS: usize = 200;
/// The papers of one author or venue rise and fall together, beyond the whole file's course. This is the correlation
/// of their own errors; it is judged, not fitted, and fades out as a selection nears the whole file.
const KINSHIP: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HIndex {
    pub now: u32,
    pub projected: Summary,
}

impl Forecast {
    /// For each year in which `per_year` new papers would appear: how many do, and each one's mean within `years`.
    fn newcomers(&self, per_year: u32, years: &Range<usize>) -> Vec<(f64, f64)> {
        let cohort = |born: usize| {
            let count = f64::from(per_year) * if born == 0 { self.first_year_left } else { 1.0 };
            (count, (years.start.max(born)..years.end).map(|year| f64::from(self.newcomer[year - born])).sum())
        };
        (0..years.end).map(cohort).collect()
    }

    /// The new citations of `papers` together within `years`, and of `new_per_year` typical papers yet to be written.
    pub fn of_sum(&self, papers: &[Paper], new_per_year: u32, years: &Range<usize>) -> Distribution {
        let (mut recorded, mut mean, mut own_variance, mut own_deviation, mut by_spread) = (0.0, 0.0, 0.0, 0.0, 0.0);
        let shared = [&self.spread, &self.totals_spread].map(|spread| spread.shared(years));
        for &paper in papers {
            let ((known, own), (spread, age)) = (self.parts(paper, years), self.spread_and_age(paper));
            let variance = spread.own(own, age, years) * own * own;
            (recorded, mean) = (recorded + known, mean + own);
            (own_variance, own_deviation) = (own_variance + variance, own_deviation + variance.sqrt());
            by_spread += own * shared[usize::from(!std::ptr::eq(spread, &self.spread))];
        }
        for (count, each) in self.newcomers(new_per_year, years) {
            (mean, by_spread) = (mean + count * each, by_spread + count * each * shared[0]);
            own_variance += count * each * each * libm::exp(-BUILT_IN.curve.log_shape);
        }
        let kinship = KINSHIP * (1.0 - papers.len() as f64 / self.papers.len().max(1) as f64);
        own_variance += kinship * (own_deviation * own_deviation - own_variance).max(0.0);
        let scale = mean.max(1e-9);
        let (own, shared) = (own_variance / (scale * scale), by_spread / scale);
        Distribution::new(recorded, mean, own + shared + own * shared)
    }

    /// The h-index of `papers` now, and at the end of the period.
    pub fn h_index(&self, papers: &[Paper], new_per_year: u32, seed: u64) -> HIndex {
        let years = 0..self.years();
        let outlook = |&paper: &Paper| {
            let (recorded, mean) = self.parts(paper, &years);
            (self.citations(paper) as f64 + recorded, mean, paper)
        };
        let mut all: Vec<_> = papers.iter().map(outlook).collect();
        let now = h_index(&mut all.iter().map(|&(known, ..)| known as u32).collect::<Vec<_>>());
        // A paper far below today's index cannot reach tomorrow's.
        all.retain(|&(known, mean, _)| known + 6.0 * mean + 10.0 >= f64::from(now));
        let mut contenders: Vec<Distribution> = (all.into_iter())
            .map(|(known, mean, paper)| {
                let (spread, age) = self.spread_and_age(paper);
                Distribution::new(known, mean, spread.own(mean, age, &years))
            })
            .collect();
        for (count, each) in self.newcomers(new_per_year, &years) {
            let newcomer = Distribution::new(0.0, each, libm::exp(-BUILT_IN.curve.log_shape));
            contenders.extend(std::iter::repeat_n(newcomer, count.round() as usize));
        }
        let mut random = Random::seed_from_u64(seed);
        let draw = |_| {
            let factor = gamma_draw(self.spread.shared(&years), &mut random);
            let totals = contenders.iter().map(|paper| paper.draw(factor, &mut random) as u32);
            f64::from(h_index(&mut totals.filter(|&total| total >= now).collect::<Vec<_>>()))
        };
        let mut draws: Vec<f64> = (0..DRAWS).map(draw).collect();
        draws.sort_by(f64::total_cmp);
        let mean = draws.iter().sum::<f64>() / DRAWS as f64;
        HIndex { now, projected: Summary::new(mean, |level| draws[(level * DRAWS as f64) as usize]) }
    }
}
