//! The papers that a study works on, which of their counts it forecasts, and when those were counted.

use std::sync::Arc;

use citecast_corpus::{Corpus, Count, Counted, Date, Dating, Evidence, Labels, Paper, Record, Year};
use citecast_figures::numbers::{counted, whole};
use citecast_forecast::citation_floor;
use citecast_import::Report;
use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use crate::Settings;

const MOST_LABELS: usize = 300;

pub struct Dataset {
    pub corpus: Arc<Corpus>,
    pub count: Count,
    pub counted: Counted,
    /// The total that a paper needed to be in a capped export; else 0.
    pub floor: u64,
    pub notices: Vec<String>,
}

/// What the page's controls need to know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub files: Vec<String>,
    pub simulated: bool,
    pub papers: usize,
    pub citations: u64,
    pub years: [Year; 2],
    pub count: Count,
    /// Whether there are both dated citations and the database's totals.
    pub has_both_counts: bool,
    pub counted_on: String,
    /// The commonest, with their numbers of papers. The types are those before any is left out.
    pub venues: Vec<(String, usize)>,
    pub types: Vec<(String, usize)>,
    pub retracted: usize,
    pub has_issues: bool,
}

impl Dataset {
    /// The papers of `all` that the settings keep.
    pub fn restrict(all: &Arc<Corpus>, settings: &Settings) -> Result<Arc<Corpus>, String> {
        if settings.has_same_papers(&Settings { columns: settings.columns.clone(), ..Settings::default() }) {
            return Ok(all.clone());
        }
        let ids: HashSet<&str> = settings.without_papers.iter().map(String::as_str).collect();
        let kept = all.restricted(settings.through, |record: &Record| {
            let is_unwanted_type = settings.without_types.iter().any(|kind| kind.eq_ignore_ascii_case(record.kind));
            !(is_unwanted_type || ids.contains(record.id) || (settings.without_retracted && record.retracted))
        });
        match settings.through {
            _ if !kept.papers().is_empty() => Ok(Arc::new(kept)),
            Some(year) if all.published_by(year) == 0 => {
                Err(format!("No paper had appeared by {year}. Choose a later year."))
            }
            _ => Err("Every paper is left out. Put some back.".to_owned()),
        }
    }

    pub fn new(all: &Corpus, corpus: Arc<Corpus>, settings: &Settings, today: Date) -> Result<Self, String> {
        // Under `through` a total may hold later citations, so it must not decide which count is forecast.
        let hides_totals = settings.through.is_some() && corpus.dating() == Dating::YearlyCounts;
        let count = match settings.count {
            Some(Count::Dated) if corpus.dating() == Dating::Undated => {
                return Err("This file has no dated citations. Forecast its totals instead.".to_owned());
            }
            Some(Count::Total) if corpus.reported_citations().is_none() => {
                return Err("This file has no totals of a database. Forecast its dated citations instead.".to_owned());
            }
            Some(count) => count,
            None if hides_totals => Count::Dated,
            None => Count::default_for(&corpus),
        };
        let (found, mut notices) = (Counted::work_out(all, count, today), Vec::new());
        let counted = match (settings.through, settings.counted_on) {
            (Some(year), _) => Counted::end_of(year, Evidence::Given),
            (_, Some(on)) => Counted { on, evidence: Evidence::Given },
            _ => found,
        };
        let papers = corpus.papers();
        if let Some(on) = settings.counted_on {
            let year = Year::from(on.year());
            // A file's first weeks of a year may be citations dated in advance.
            let has_later_counts =
                count == Count::Dated && f64::from(found.complete_through() - year) + found.partial_share() > 0.15;
            if has_later_counts || 5 * (papers.len() - corpus.published_by(year + 1)) > papers.len() {
                return Err(format!(
                    "The file has {} from after {year}, so it was not counted on {on}. To forecast as of that year, hide \
                     the later years instead: under Data on the page, or with --through {year}.",
                    if has_later_counts { "citations" } else { "many papers" }
                ));
            }
        }
        if count == Count::Dated && counted.complete_through() > found.complete_through() {
            let (stop, on) = (found.on, counted.on);
            notices.push(format!(
                "The file's citations seem to stop on {stop}, but are taken as counted on {on}, as you asked."
            ));
        }
        let has_type = |kind: &&String| all.papers().kinds().names().any(|name| name.eq_ignore_ascii_case(kind));
        let mut ids: HashSet<&str> = settings.without_papers.iter().map(String::as_str).collect();
        if !ids.is_empty() {
            all.papers().all().for_each(|paper| _ = ids.remove(all.papers().id(paper)));
        }
        let types = settings.without_types.iter().filter(|kind| !has_type(kind)).map(|kind| format!("the type {kind}"));
        let unmatched =
            settings.without_papers.iter().filter(|id| ids.contains(id.as_str())).map(|id| format!("the id {id}"));
        notices.extend(types.chain(unmatched).map(|what| format!("No paper has {what}, so that leaves none out.")));
        let total = |paper| match count {
            Count::Dated => papers.history(paper).map(|history| history.total()),
            Count::Total => corpus.total(paper).map(u64::from),
        };
        let floor = citation_floor(papers.all().filter_map(total));
        Ok(Self { corpus, count, counted, floor, notices })
    }

    /// The last complete year of the dated citations, whichever count is forecast.
    pub fn dated_through(&self) -> Year {
        let is_settled = self.count == Count::Dated || self.counted.evidence == Evidence::Given;
        let own = || Counted::work_out(&self.corpus, Count::Dated, self.counted.on);
        if is_settled { self.counted } else { own() }.complete_through()
    }

    /// Which citations are forecast, and when they were counted.
    pub fn describe(&self) -> String {
        let totals = self.corpus.reported_citations().map(|sum| whole(sum as f64));
        let what = match (self.count, self.corpus.dating(), totals) {
            (Count::Total, Dating::Links, _) => format!(
                "The database's totals are forecast, not the {} from within the file",
                counted(self.corpus.link_count(), "citation")
            ),
            (Count::Total, ..) => "The database's totals are forecast".to_owned(),
            (_, Dating::Links, Some(totals)) => {
                format!("Only citations from within the file are forecast, not the database's {totals}")
            }
            (_, Dating::Links, None) => "Citations from within the file are forecast".to_owned(),
            _ => "The file's yearly counts are forecast".to_owned(),
        };
        let (on, last) = (self.counted.on, self.counted.complete_through());
        let when = match self.counted.evidence {
            Evidence::Given => format!("They are taken as counted on {on}"),
            Evidence::ExportDate => format!("They were counted on {on}, the file's export date"),
            Evidence::LatestPaper => format!("They were counted on {on}, the date of the latest paper"),
            Evidence::Fullness if self.counted.partial_share() == 0.0 => format!(
                "They look complete through {last}; if the file was exported before that year ended, give the date"
            ),
            Evidence::Fullness => format!("The year {} looks partial, as if counted on {on}", last + 1),
            Evidence::Today => {
                format!("The file gives no date, so they are taken as counted today, {on}; correct that if it is older")
            }
        };
        format!("{what}. {when}.")
    }

    pub fn summary(&self, all: &Corpus, report: &Report, simulated: bool) -> Summary {
        let (papers, every) = (self.corpus.papers(), all.papers());
        let years = papers.years();
        Summary {
            files: report.sources.iter().map(|source| source.file.clone()).collect(),
            simulated,
            papers: papers.len(),
            citations: match self.count {
                Count::Dated => self.corpus.dated_citations(),
                Count::Total => self.corpus.reported_citations().unwrap_or(0),
            },
            years: [years.first(), years.last()].map(|year| year.copied().unwrap_or(0)),
            count: self.count,
            has_both_counts: self.corpus.dating() != Dating::Undated && self.corpus.reported_citations().is_some(),
            counted_on: self.counted.on.to_string(),
            venues: commonest(papers.venues(), papers.all().filter_map(|paper| papers.venue(paper))),
            types: commonest(every.kinds(), every.all().filter_map(|paper| every.kind(paper))),
            retracted: every.all().filter(|&paper| every.record(paper).retracted).count(),
            has_issues: !report.issues.is_empty(),
        }
    }

    pub fn find(&self, id: &str) -> Option<Paper> {
        self.corpus.papers().all().find(|&paper| self.corpus.papers().id(paper) == id)
    }
}

pub(crate) fn commonest(labels: &Labels, numbers: impl Iterator<Item = usize>) -> Vec<(String, usize)> {
    let mut counts: Vec<(&str, usize)> = labels.names().map(|name| (name, 0)).collect();
    numbers.for_each(|number| counts[number].1 += 1);
    counts.retain(|&(_, count)| count > 0);
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.into_iter().take(MOST_LABELS).map(|(name, count)| (name.to_owned(), count)).collect()
}
