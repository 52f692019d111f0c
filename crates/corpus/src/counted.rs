//! Which count a file offers, and when it was counted.

use serde::{Deserialize, Serialize};

use crate::{Corpus, Date, Dating, History, Year};

/// A last year with less than this share of the citations that the trend promises is partial.
const FULL_SHARE: f64 = 0.8;
/// A year with less than this share of an earlier one's citations has hardly been counted.
const TRICKLE: f64 = 0.05;
/// From age 0, age 1 and any later age to the next: the least, the usual and the largest factor that is believed.
const USUAL_STEPS: [[f64; 3]; 3] = [[1.0, 2.0, 5.0], [0.7, 1.1, 1.7], [0.7, 0.95, 1.25]];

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
    histories(corpus).filter(|(_, history)| !history.yearly.is_empty()).map(|(_, history)| history.last_year()).max()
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
    let (year, trickle) = last_substantial_year(corpus, last_year);
    let partial = partial_share(corpus, year).map(|share| (year, share)).or(trickle.map(|share| (year + 1, share)));
    partial.map_or(Counted::end_of(year, Evidence::Fullness), |(year, share)| {
        Counted::on_day(year, ((share * 365.0) as i16).max(1), Evidence::Fullness)
    })
}

fn histories(corpus: &Corpus) -> impl Iterator<Item = (Year, History<'_>)> {
    corpus.papers().all().filter_map(|paper| Some((corpus.papers().year(paper), corpus.papers().history(paper)?)))
}

/// The year after which every year holds only a trickle, if there is one, with the next year's share of it.
/// Such years are empty columns, advance citations or a mistyped paper.
fn last_substantial_year(corpus: &Corpus, last_year: Year) -> (Year, Option<f64>) {
    let mut totals: Vec<f64> = Vec::new();
    for (_, history) in histories(corpus) {
        let (first, skipped) = ((last_year - history.first_year + 1).max(0), (last_year - history.last_year()).max(0));
        totals.resize(totals.len().max(first as usize), 0.0);
        let latest_first = totals.iter_mut().skip(skipped as usize).zip(history.yearly.iter().rev());
        latest_first.for_each(|(total, &count)| *total += f64::from(count));
    }
    let is_before_trickle = |&back: &usize| totals[..back].iter().all(|&later| later.max(1.0) < TRICKLE * totals[back]);
    let back = (1..totals.len()).rfind(is_before_trickle);
    back.map_or((last_year, None), |back| (last_year - back as Year, Some(totals[back - 1] / totals[back])))
}

/// The share of `year` that seems to be counted, if it falls short by more than counting noise explains.
/// Each paper is expected to follow its own last year as papers of its age did in the years before.
fn partial_share(corpus: &Corpus, year: Year) -> Option<f64> {
    // By years back and age in the earlier year: the citations in that year and in the next.
    let mut steps = [[[0.0; 2]; USUAL_STEPS.len()]; 4];
    for (published, history) in histories(corpus) {
        for (to, by_age) in (year - 3..=year).rev().zip(&mut steps) {
            if let Some(&[before, after]) = history.between(to - 1, to) {
                let sums = &mut by_age[((to - 1 - published) as usize).min(USUAL_STEPS.len() - 1)];
                *sums = [sums[0] + f64::from(before), sums[1] + f64::from(after)];
            }
        }
    }
    let (mut expected, mut seen, mut variance) = (0.0, 0.0, 0.0);
    for (age, [least, usual, most]) in USUAL_STEPS.into_iter().enumerate() {
        let earlier = |side: usize| steps[1..].iter().map(|by_age| by_age[age][side]).sum::<f64>();
        let (step, [before, after]) =
            (((earlier(1) + 5.0 * usual) / (earlier(0) + 5.0)).clamp(least, most), steps[0][age]);
        (expected, seen, variance) = (expected + step * before, seen + after, variance + step * step * before + after);
    }
    (seen < FULL_SHARE * expected && expected - seen > 2.0 * variance.sqrt()).then(|| seen / expected)
}
