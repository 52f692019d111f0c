//! Which count a file offers, and when it was counted.

use serde::{Deserialize, Serialize};

use crate::{Corpus, Date, Dating, Year};

/// A last year with less than this share of the citations that the trend promises is partial.
const FULL_SHARE: f64 = 0.8;
/// A last year this empty may hold only advance citations, so the one before it is examined too.
const TRICKLE: f64 = 0.05;

/// Which citations are forecast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Count {
    /// The yearly counts, or the links within the file.
    Dated,
    /// The database's total for each paper.
    Total,
}

impl Count {
    /// The dated citations, unless they are less than half of the totals.
    pub fn default_for(corpus: &Corpus) -> Self {
        let mostly_undated = 2 * corpus.dated_citations() < corpus.reported_citations().unwrap_or(0);
        if corpus.dating() == Dating::Undated || mostly_undated { Self::Total } else { Self::Dated }
    }
}

/// How the date of a [`Counted`] is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    Given,
    ExportDate,
    LatestPaper,
    Fullness,
    Today,
}

/// The day at whose end the citations were counted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counted {
    pub on: Date,
    pub evidence: Evidence,
}

impl Counted {
    pub fn work_out(corpus: &Corpus, count: Count, today: Date) -> Self {
        let exported = corpus.exported_on().map(|on| Self { on, evidence: Evidence::ExportDate });
        let now = Self { on: today, evidence: Evidence::Today };
        let Some(last_year) = last_counted_year(corpus).filter(|_| corpus.dating() != Dating::Undated) else {
            return exported.unwrap_or(now);
        };
        if count == Count::Total && corpus.dating() == Dating::Links {
            return exported.unwrap_or(now);
        }
        let from_counts = latest_paper(corpus, last_year).unwrap_or_else(|| from_fullness(corpus, last_year));
        match exported {
            // Counts that stop before the year of the export say nothing about the years in between.
            Some(exported) if count == Count::Total || Year::from(exported.on.year()) <= last_year => exported,
            _ if from_counts.on > today => now,
            _ => from_counts,
        }
    }

    /// The end of `year`, which must lie between 1 and 9999.
    pub fn end_of(year: Year, evidence: Evidence) -> Self {
        Self { on: Date::new(year as i16, 12, 31).unwrap_or(Date::MAX), evidence }
    }

    pub fn complete_through(&self) -> Year {
        Year::from(self.on.year()) - Year::from(self.on != self.on.last_of_year())
    }

    /// The share of the year after [`Self::complete_through`] that had passed.
    pub fn partial_share(&self) -> f64 {
        f64::from(self.on.day_of_year() % self.on.days_in_year()) / f64::from(self.on.days_in_year())
    }

    fn on_day(year: Year, day: i16, evidence: Evidence) -> Self {
        let end = Self::end_of(year, evidence);
        Self { on: end.on.with().day_of_year(day).build().unwrap_or(end.on), evidence }
    }
}

fn last_counted_year(corpus: &Corpus) -> Option<Year> {
    let histories = corpus.papers().all().filter_map(|paper| corpus.papers().history(paper));
    histories.filter(|history| !history.yearly.is_empty()).map(|history| history.last_year()).max()
}

/// In a network with a steady stream of dated papers, the counting stopped where the stream does.
fn latest_paper(corpus: &Corpus, last_year: Year) -> Option<Counted> {
    let last_day = |year| {
        let days: Vec<u16> = corpus.as_of(year).published_in(year).filter_map(|p| corpus.papers().day(p)).collect();
        days.iter().copied().max().filter(|_| days.len() >= 30)
    };
    let (last, before) = (last_day(last_year)?, last_day(last_year - 1)?);
    let stops_early = corpus.dating() == Dating::Links && last + 31 < before;
    stops_early.then(|| Counted::on_day(last_year, last as i16, Evidence::LatestPaper))
}

fn from_fullness(corpus: &Corpus, last_year: Year) -> Counted {
    let share_of = |year| partial_share(corpus, year);
    let partial = match share_of(last_year) {
        Some(share) if share < TRICKLE => {
            share_of(last_year - 1).map_or(Some((last_year, share)), |before| Some((last_year - 1, before)))
        }
        share => share.map(|share| (last_year, share)),
    };
    partial.map_or(Counted::end_of(last_year, Evidence::Fullness), |(year, share)| {
        Counted::on_day(year, ((share * 365.0) as i16).max(1), Evidence::Fullness)
    })
}

/// The share of `year` that seems to be counted, if it falls short by more than counting noise explains.
fn partial_share(corpus: &Corpus, year: Year) -> Option<f64> {
    let histories = || corpus.papers().all().filter_map(|paper| corpus.papers().history(paper));
    // Each pair of years is compared on the papers that are known in both, or new in the second.
    let step = |to: Year| {
        let pairs =
            histories().filter_map(|history| Some((history.in_year(to - 1).unwrap_or(0), history.in_year(to)?)));
        pairs.fold((0.0, 0.0), |(before, after), (one, next)| (before + f64::from(one), after + f64::from(next)))
    };
    let mut growth = [1, 2, 3].map(|back| step(year - back)).map(|(before, after)| (after + 5.0) / (before + 5.0));
    growth.sort_by(f64::total_cmp);
    let (before, seen) = step(year);
    let expected = before * growth[1].clamp(0.7, 1.1);
    let is_short = seen < FULL_SHARE * expected && expected - seen > 2.0 * (expected + seen).sqrt();
    is_short.then(|| seen / expected)
}
