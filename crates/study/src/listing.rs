//! The table of papers: searched, filtered and sorted here, so that the page holds only the rows in sight.

use std::cell::{OnceCell, RefCell};

use citecast_corpus::{Paper, Papers, Texts, Year};
use citecast_figures::numbers::shortened;
use citecast_forecast::Basis;
use foldhash::HashSet;
use memchr::memmem::Finder;
use serde::{Deserialize, Serialize};

use crate::{Protocol, Study};

const SPARKLINE_YEARS: usize = 15;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Filter {
    /// Words that must all be in the title, id, DOI, venue or authors, whatever their case or accents.
    pub find: String,
    /// Words that must all be in one author's name.
    pub author: String,
    pub venue: Option<String>,
    pub from: Option<Year>,
    pub to: Option<Year>,
}

/// The picked papers if there are any, else those that pass the filter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    pub filter: Filter,
    pub picked: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sort {
    Title,
    Year,
    Citations,
    #[default]
    Outlook,
    Chance,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ListQuery {
    pub filter: Filter,
    pub sort: Sort,
    pub ascending: bool,
    /// Only the back-test's test papers, with their observed and their later citations.
    pub tested: bool,
    pub start: usize,
    pub count: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub total: usize,
    pub start: usize,
    /// The headings of the citations so far, and of those to come.
    pub headings: [String; 2],
    pub rows: Vec<PaperRow>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PaperRow {
    pub id: String,
    pub title: String,
    pub doi: String,
    /// The authors and the venue.
    pub source: String,
    pub year: Year,
    pub retracted: bool,
    pub citations: f64,
    /// The citations to come.
    pub outlook: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub chance: Option<f64>,
    pub past: Vec<f32>,
    pub future: Vec<f32>,
}

/// What makes a second search or sort quick.
#[derive(Default)]
pub(crate) struct Index {
    /// For each paper, its authors, a line break, and its other text, in plain lower case.
    text: OnceCell<Texts>,
    by_title: OnceCell<Vec<u32>>,
    /// The latest order, which scrolling reuses.
    latest: RefCell<Option<(Circumstances, Vec<Paper>)>>,
}

/// All that an order depends on: the query, the settings and the number of results.
type Circumstances = (ListQuery, crate::Settings, usize);

fn plain(text: &str) -> String {
    deunicode::deunicode_with_tofu_cow(text, "?").to_ascii_lowercase()
}

pub(crate) fn title_of(papers: &Papers, paper: Paper) -> &str {
    let record = papers.record(paper);
    if record.title.is_empty() { record.id } else { record.title }
}

impl Index {
    fn text(&self, papers: &Papers) -> &Texts {
        self.text.get_or_init(|| {
            let mut texts = Texts::default();
            for own in papers.all().map(|paper| papers.record(paper)) {
                let rest = plain(&[own.title, own.id, own.doi, own.venue].join(" "));
                texts.push(&[&plain(own.authors).replace('\n', " "), "\n", &rest].concat());
            }
            texts
        })
    }

    /// Each paper's place in alphabetical order.
    fn by_title(&self, papers: &Papers) -> &[u32] {
        self.by_title.get_or_init(|| {
            let titles =
                self.text(papers).iter().map(|text| text.split_once('\n').map_or(text, |(_, rest)| rest.trim_start()));
            let mut order: Vec<(&str, usize)> = titles.zip(0..).collect();
            order.sort_unstable();
            let mut places = vec![0; papers.len()];
            order.into_iter().zip(0..).for_each(|((_, paper), place)| places[paper] = place);
            places
        })
    }
}

impl Study {
    /// Builds what searching and sorting need, so that the first keystroke is as quick as the next.
    pub fn prepare_listing(&self) {
        self.index.by_title(self.dataset.corpus.papers());
    }

    pub(crate) fn select(&self, selection: &Selection) -> Vec<Paper> {
        let papers = self.dataset.corpus.papers();
        if selection.picked.is_empty() {
            return self.filtered(papers.all(), &selection.filter);
        }
        let picked: HashSet<&str> = selection.picked.iter().map(String::as_str).collect();
        papers.all().filter(|&paper| picked.contains(papers.id(paper))).collect()
    }

    fn filtered(&self, candidates: impl Iterator<Item = Paper>, filter: &Filter) -> Vec<Paper> {
        let papers = self.dataset.corpus.papers();
        let (find, author) = (plain(&filter.find), plain(&filter.author));
        let mut words: Vec<Finder> = find.split_whitespace().map(Finder::new).collect();
        // The rarest word goes first, and spares most papers the others.
        let sample = || self.index.text(papers).iter().step_by(papers.len().div_ceil(200));
        words.sort_by_cached_key(|word| sample().filter(|text| word.find(text.as_bytes()).is_some()).count());
        let name_parts = |name| {
            str::split(name, |letter: char| !letter.is_ascii_alphanumeric()).filter(|part: &&str| !part.is_empty())
        };
        let wanted: Vec<&str> = name_parts(&author).collect();
        let venue = filter
            .venue
            .as_ref()
            .map(|wanted| papers.venues().names().position(|name| name.eq_ignore_ascii_case(wanted)));
        let years = filter.from.unwrap_or(Year::MIN)..=filter.to.unwrap_or(Year::MAX);
        // `Li` must not find Lindqvist, but `J` may find John.
        let is_wanted = |name| {
            let has = |wanted: &&str| {
                name_parts(name).any(|part| part == *wanted || (wanted.len() == 1 && part.starts_with(wanted)))
            };
            wanted.iter().all(has)
        };
        let passes = |&paper: &Paper| {
            let text = || self.index.text(papers).get(paper.index());
            let authors = || text().split('\n').next().unwrap_or_default();
            years.contains(&papers.year(paper))
                && venue.is_none_or(|venue| venue.is_some() && papers.venue(paper) == venue)
                && words.iter().all(|word| word.find(text().as_bytes()).is_some())
                && (wanted.is_empty()
                    || (wanted.iter().all(|part| authors().contains(part)) && authors().split(';').any(is_wanted)))
        };
        candidates.filter(passes).collect()
    }

    pub(crate) fn list(&self, query: &ListQuery) -> Result<Listing, String> {
        let corpus = &*self.dataset.corpus;
        let source = match query.tested {
            true => Source::Tested(corpus, Protocol::choose(&self.dataset, &self.settings)?.0),
            false => Source::Forecast(self, &self.forecast()?.forecast),
        };
        let now = (ListQuery { start: 0, count: 0, ..query.clone() }, self.settings.clone(), self.results.len());
        let mut latest = self.index.latest.borrow_mut();
        latest.take_if(|(then, _)| *then != now);
        let (_, order) = latest.get_or_insert_with(|| (now, self.order(query, &source)));
        let start = query.start.min(order.len().saturating_sub(query.count));
        let rows = order[start..].iter().take(query.count).map(|&paper| source.row(corpus.papers(), paper)).collect();
        let headings = if query.tested {
            ["Seen".into(), "Later".into()]
        } else {
            [crate::views::before(self), "Expected".into()]
        };
        Ok(Listing { total: order.len(), start, headings, rows })
    }

    fn order(&self, query: &ListQuery, source: &Source) -> Vec<Paper> {
        let papers = self.dataset.corpus.papers();
        let found = match source {
            Source::Tested(corpus, protocol) => self.filtered(protocol.test_papers(corpus).into_iter(), &query.filter),
            Source::Forecast(..) => self.filtered(papers.all(), &query.filter),
        };
        // No key is negative, so its bits sort as it does.
        let key = |paper: Paper| match query.sort {
            Sort::Title => self.index.by_title(papers)[paper.index()],
            Sort::Year => papers.year(paper) as u32,
            Sort::Citations => source.counts(paper).0 as u32,
            Sort::Outlook => (source.counts(paper).1.unwrap_or(0.0) as f32).to_bits(),
            Sort::Chance => (source.chance(paper).unwrap_or(0.0).max(0.0) as f32).to_bits(),
        };
        let flip = if query.ascending { 0 } else { u32::MAX };
        let mut keyed: Vec<u64> =
            found.into_iter().map(|paper| u64::from(key(paper) ^ flip) << 32 | u64::from(paper.0)).collect();
        keyed.sort_unstable();
        keyed.into_iter().map(|keyed| Paper(keyed as u32)).collect()
    }

    /// The chance that a paper has the settings' target by the end of the forecast.
    pub(crate) fn chance(&self, forecast: &citecast_forecast::Forecast, paper: Paper) -> Option<f64> {
        let target = self.settings.target.filter(|_| forecast.basis(paper) != Basis::None)?;
        let total = forecast.of_paper(paper, &(0..forecast.years())).above(forecast.citations(paper) as f64);
        Some(total.chance_of_at_least(target.into()))
    }
}

/// Where a row's numbers come from.
enum Source<'a> {
    Forecast(&'a Study, &'a citecast_forecast::Forecast),
    Tested(&'a citecast_corpus::Corpus, Protocol),
}

impl Source<'_> {
    /// The citations so far, and those to come.
    fn counts(&self, paper: Paper) -> (f64, Option<f64>) {
        match self {
            Self::Forecast(_, forecast) => {
                (forecast.citations(paper) as f64, (forecast.basis(paper) != Basis::None).then(|| forecast.mean(paper)))
            }
            Self::Tested(..) => {
                let [past, future] = self.curves(paper).map(|counts| counts.into_iter().map(f64::from).sum());
                (past, Some(future))
            }
        }
    }

    fn chance(&self, paper: Paper) -> Option<f64> {
        if let Self::Forecast(study, forecast) = self { study.chance(forecast, paper) } else { None }
    }

    fn curves(&self, paper: Paper) -> [Vec<f32>; 2] {
        let floats = |counts: &[u32]| counts.iter().map(|&count| count as f32).collect();
        match self {
            Self::Forecast(study, forecast) => {
                let history =
                    study.dataset.corpus.papers().history(paper).filter(|_| forecast.basis(paper) != Basis::Total);
                let past = history.map_or(&[][..], |history| history.through(forecast.origin).yearly);
                [
                    floats(&past[past.len().saturating_sub(SPARKLINE_YEARS)..]),
                    forecast.yearly_means(paper).map(|mean| mean as f32).collect(),
                ]
            }
            Self::Tested(corpus, protocol) => {
                let (past, future) = Protocol::counts(corpus, paper, protocol.until_age)
                    .unwrap_or_default()
                    .split_at(protocol.observe_age + 1);
                [floats(past), floats(future)]
            }
        }
    }

    fn row(&self, papers: &Papers, paper: Paper) -> PaperRow {
        let (record, (citations, outlook), [past, future]) =
            (papers.record(paper), self.counts(paper), self.curves(paper));
        let interval = match self {
            Self::Forecast(_, forecast) => outlook.map(|_| forecast.of_paper(paper, &(0..forecast.years())).summary()),
            Self::Tested(..) => None,
        };
        let source = [shortened(record.authors, 60), record.venue.to_owned()];
        PaperRow {
            id: record.id.to_owned(),
            title: shortened(title_of(papers, paper), 300),
            doi: record.doi.to_owned(),
            source: source.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · "),
            year: record.year,
            retracted: record.retracted,
            citations,
            outlook,
            interval: interval.map(|summary| [summary.lo80, summary.hi80]),
            chance: self.chance(paper),
            past,
            future,
        }
    }
}
