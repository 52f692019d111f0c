//! What was known at the end of one year.

use crate::{AuthorImpact, Corpus, Dating, History, Paper, Year};

/// The corpus as of a cut-off. Nothing later can be reached through it, which keeps the answers from the models.
#[derive(Clone, Copy)]
pub struct AsOf<'a> {
    corpus: &'a Corpus,
    year: Year,
    known: u32,
}

impl<'a> AsOf<'a> {
    pub(crate) fn new(corpus: &'a Corpus, year: Year) -> Self {
        Self { corpus, year, known: corpus.published_by(year) as u32 }
    }

    /// The cut-off: the last year that is visible.
    pub fn year(&self) -> Year {
        self.year
    }

    /// The view from an earlier year. A later one gives this view again.
    pub fn rewound(&self, year: Year) -> Self {
        Self::new(self.corpus, year.min(self.year))
    }

    pub fn papers(&self) -> impl ExactSizeIterator<Item = Paper> + DoubleEndedIterator + Clone + use<> {
        (0..self.known).map(Paper)
    }

    pub fn published_in(&self, year: Year) -> impl ExactSizeIterator<Item = Paper> + Clone + use<> {
        (self.rewound(year - 1).known..self.rewound(year).known).map(Paper)
    }

    #[inline]
    pub fn published(&self, paper: Paper) -> Year {
        self.corpus.papers().year(paper)
    }

    #[inline]
    pub fn age(&self, paper: Paper) -> usize {
        (self.year - self.published(paper)) as usize
    }

    /// How far into its year the paper appeared, from 0 to 1.
    #[inline]
    pub fn time_of_year(&self, paper: Paper) -> Option<f64> {
        self.corpus.papers().day(paper).map(|day| (f64::from(day) - 0.5) / 366.0)
    }

    /// Venues are numbered as they first appear, so the number tells nothing about later years.
    pub fn venue(&self, paper: Paper) -> Option<usize> {
        self.corpus.papers().venue(paper)
    }

    pub fn title(&self, paper: Paper) -> &'a str {
        self.corpus.papers().record(paper).title
    }

    pub fn kind(&self, paper: Paper) -> Option<usize> {
        self.corpus.papers().kind(paper)
    }

    #[inline]
    pub fn history(&self, paper: Paper) -> Option<History<'a>> {
        self.corpus.papers().history(paper).map(|history| history.through(self.year))
    }

    /// The citations at every age so far, if each is known.
    pub fn counts_by_age(&self, paper: Paper) -> Option<&'a [u32]> {
        self.history(paper)?.between(self.published(paper), self.year)
    }

    /// In order of year.
    #[inline]
    pub fn citers(&self, paper: Paper) -> &'a [Paper] {
        self.visible(self.corpus.citers(paper))
    }

    #[inline]
    pub fn references(&self, paper: Paper) -> &'a [Paper] {
        self.visible(self.corpus.references(paper))
    }

    /// Every author's record as of the cut-off. This takes a pass over the papers, so keep the result.
    pub fn author_impact(&self) -> AuthorImpact<'a> {
        AuthorImpact::new(self, self.corpus.identities())
    }

    pub fn dating(&self) -> Dating {
        self.corpus.dating()
    }

    #[inline]
    fn visible(&self, sorted: &'a [Paper]) -> &'a [Paper] {
        let is_known = |paper: &Paper| paper.0 < self.known;
        if sorted.last().is_none_or(is_known) { sorted } else { &sorted[..sorted.partition_point(is_known)] }
    }
}
