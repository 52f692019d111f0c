//! How close each model came.

use citecast_models::metrics::Scores;
use citecast_models::ranking::{self, Standing};
use citecast_models::{Matrix, sum};

use super::{Backtest, Entrant};
use crate::Protocol;

impl Backtest<'_> {
    pub fn age(&self, year: usize) -> usize {
        self.protocol.observe_age + 1 + year
    }

    pub fn scored_years(&self) -> std::ops::Range<usize> {
        self.first_scored..self.protocol.horizon()
    }

    pub fn all_rows(&self) -> Vec<usize> {
        (0..self.papers.len()).collect()
    }

    /// A test paper's counts at the observed ages.
    pub fn observed(&self, row: usize) -> &[u32] {
        Protocol::counts(self.corpus, self.papers[row], self.protocol.observe_age).unwrap_or_default()
    }

    /// Each test paper's sum over the scored ages.
    pub fn totals(&self, counts: &Matrix) -> Vec<f64> {
        counts.rows().map(|row| sum(&row[self.scored_years()])).collect()
    }

    fn score(&self, entrant: &Entrant, rows: &[usize], measure: impl Fn(usize, &[f32]) -> f64) -> Scores {
        let pairs = rows
            .iter()
            .map(|&row| (measure(row, self.actual.row(row)), measure(row, entrant.fit.predictions.row(row))));
        Scores::of(pairs, self.tolerance)
    }

    pub fn total(&self, entrant: &Entrant, rows: &[usize]) -> Scores {
        self.score(entrant, rows, |_, counts| sum(&counts[self.scored_years()]))
    }

    /// For each scored age, on that year's citations.
    pub fn yearly(&self, entrant: &Entrant, rows: &[usize]) -> Vec<Scores> {
        self.scored_years().map(|year| self.score(entrant, rows, |_, counts| counts[year].into())).collect()
    }

    /// For each scored age, on all citations since publication, the observed ones included.
    pub fn cumulative(&self, entrant: &Entrant, rows: &[usize]) -> Vec<Scores> {
        let seen: Vec<f64> = (0..self.papers.len()).map(|row| sum(self.observed(row))).collect();
        self.scored_years()
            .map(|year| self.score(entrant, rows, |row, counts| seen[row] + sum(&counts[..=year])))
            .collect()
    }

    /// The entrants, best first.
    pub fn ranked(&self, settings: &crate::Settings) -> Vec<(&Entrant, Standing)> {
        let totals: Vec<_> = self.entrants.iter().map(|entrant| self.totals(&entrant.fit.predictions)).collect();
        let standings = ranking::rank(&self.totals(&self.actual), &totals, settings.rank_by, settings.seed);
        let mut ranked: Vec<_> = self.entrants.iter().zip(standings).collect();
        ranked.sort_by(|one, other| one.1.score.total_cmp(&other.1.score));
        ranked
    }
}
