//! Which papers a view covers: the picked ones, or those that pass a search.

use std::cell::OnceCell;

use citecast_corpus::{Paper, Papers, Texts, Year};
use foldhash::HashSet;
use memchr::memmem::Finder;
use serde::{Deserialize, Serialize};

use crate::Study;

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

/// What makes a second search or sort quick.
#[derive(Default)]
pub(crate) struct Index {
    /// For each paper, its authors, a line break, and its other text, in plain lower case.
    text: OnceCell<Texts>,
    by_title: OnceCell<Vec<u32>>,
}

fn plain(text: &str) -> String {
    deunicode::deunicode_with_tofu_cow(text, "?").to_ascii_lowercase()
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
    pub fn by_title(&self, papers: &Papers) -> &[u32] {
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

    pub(crate) fn filtered(&self, candidates: impl Iterator<Item = Paper>, filter: &Filter) -> Vec<Paper> {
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
}
