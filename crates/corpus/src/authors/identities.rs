//! Author disambiguation by the PPI paper's rule: the same last name, a matching first name or initial, and a
//! citation, a co-author or an affiliation in common.
//!
//! Mentions are taken in order of year and every merge is dated, so one pass serves every cut-off. Evidence is looked
//! up by key, never by comparing pairs, so a common name costs no more than a rare one.

use foldhash::{HashMap, HashMapExt};

use super::affiliation::institution;
use super::{Name, fingerprint};
use crate::{Corpus, Paper, Rows, Year};

/// A longer byline is represented by the co-authors whose keys are lowest. Two papers of one large collaboration
/// choose mostly the same ones.
const MOST_COAUTHORS: usize = 16;
/// A family name with this many different initials is common. An initial and one clue would then often join strangers.
const COMMON_INITIALS: u32 = 8;
const CLUES_IF_COMMON: usize = 3;
const MOST_SHARED_AFFILIATIONS: usize = 3;

/// One name on one paper.
#[derive(Clone, Copy, Default)]
struct Mention {
    paper: Paper,
    /// Only mentions of one block can be one person: the author id, else the family name and initial.
    block: u32,
    has_id: bool,
    /// Whether many initials had been seen with its family name by then.
    is_common: bool,
    given: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Clue {
    Wrote(Paper),
    Coauthor(u32),
    Institution(u64),
}

/// Which mentions are the same person, and since when.
#[derive(Clone, Debug)]
pub struct Identities {
    /// For each paper and name: the earlier mention that it was merged into, and the year that showed it.
    merges: Rows<Option<(u32, Year)>>,
}

impl Identities {
    pub(crate) fn resolve(corpus: &Corpus) -> Self {
        let bylines = Bylines::read(corpus);
        let mentions = bylines.mentions.values();
        let blocks = Rows::grouped(bylines.blocks, mentions.iter().zip(0..).map(|(m, at)| (m.block as usize, at)));
        let mut people = People::new(mentions);
        for block in blocks.iter().filter(|block| block.len() > 1) {
            people.merge_block(corpus, &bylines, block);
        }
        let mut merges = Rows::default();
        for paper in corpus.papers().all() {
            merges.push(people.merges[bylines.mentions.span(paper.index())].iter().copied());
        }
        Self { merges }
    }

    /// A number for the person behind each mention on the first `papers` papers, as known at the end of `year`.
    /// People are numbered from 0 as they first appear.
    pub fn people(&self, papers: usize, year: Year) -> Vec<u32> {
        let mentions = papers.checked_sub(1).map_or(0, |last| self.merges.span(last).end);
        let (mut people, mut count) = (Vec::with_capacity(mentions), 0);
        for merge in &self.merges.values()[..mentions] {
            people.push(match *merge {
                Some((earlier, since)) if since <= year => people[earlier as usize],
                _ => {
                    count += 1;
                    count - 1
                }
            });
        }
        people
    }

    /// Where a paper's authors lie in [`Self::people`], in the order of [`super::names`].
    #[inline]
    pub fn byline(&self, paper: Paper) -> std::ops::Range<usize> {
        self.merges.span(paper.index())
    }
}

/// Every byline, parsed.
struct Bylines {
    mentions: Rows<Mention>,
    /// For each mention.
    institutions: Rows<u64>,
    /// For each paper, the blocks that stand for its authors.
    coauthors: Rows<u32>,
    blocks: usize,
}

impl Bylines {
    fn read(corpus: &Corpus) -> Self {
        let (mut mentions, mut institutions, mut coauthors) = (Rows::default(), Rows::default(), Rows::default());
        let mut blocks: HashMap<(u64, u8), u32> = HashMap::new();
        let mut initials: HashMap<u64, u32> = HashMap::new();
        let mut known_addresses: HashMap<&str, Option<u64>> = HashMap::new();
        let (mut byline, mut addresses, mut keys) = (Vec::new(), Vec::new(), Vec::new());
        for paper in corpus.papers().all() {
            let record = corpus.papers().record(paper);
            addresses.clear();
            addresses.extend(
                (record.affiliations.split(';'))
                    .map(|text| *known_addresses.entry(text).or_insert_with(|| institution(text))),
            );
            let one_each = addresses.len() == record.authors.split(';').count();
            let ids = record.author_ids.split(';').map(str::trim).chain(std::iter::repeat(""));
            keys.clear();
            for (place, (text, id)) in record.authors.split(';').zip(ids).enumerate() {
                if text.trim().is_empty() {
                    continue;
                }
                let name = Name::parse(text);
                let key = if id.is_empty() { (name.family, name.initial) } else { (fingerprint(id), u8::MAX) };
                let next = blocks.len() as u32;
                let block = *blocks.entry(key).or_insert(next);
                let seen = initials.entry(name.family).or_default();
                *seen |= 1 << (name.initial % 32);
                let is_common = seen.count_ones() >= COMMON_INITIALS;
                byline.push(Mention { paper, block, has_id: !id.is_empty(), is_common, given: name.given });
                keys.push((key, block));
                let own = if one_each { &addresses[place..=place] } else { &addresses[..] };
                institutions.push(own.iter().take(MOST_SHARED_AFFILIATIONS).flatten().copied());
            }
            keys.sort_unstable();
            coauthors.push(keys.iter().take(MOST_COAUTHORS).map(|&(_, block)| block));
            mentions.push(byline.drain(..));
        }
        Self { mentions, institutions, coauthors, blocks: blocks.len() }
    }
}

/// Union-find over mentions, whose root is always the earliest.
struct People {
    roots: Vec<u32>,
    /// At a root: the person's spelt-out first name, and their latest paper.
    given: Vec<Option<u64>>,
    latest: Vec<Paper>,
    merges: Vec<Option<(u32, Year)>>,
}

impl People {
    fn new(mentions: &[Mention]) -> Self {
        Self {
            roots: (0..mentions.len() as u32).collect(),
            given: mentions.iter().map(|mention| mention.given).collect(),
            latest: mentions.iter().map(|mention| mention.paper).collect(),
            merges: vec![None; mentions.len()],
        }
    }

    fn merge_block(&mut self, corpus: &Corpus, bylines: &Bylines, block: &[u32]) {
        // The latest mention with each clue: under its own first name or `None`, and under any spelt-out name.
        let mut by_name: HashMap<(Clue, Option<u64>), u32> = HashMap::new();
        let mut spelt_out: HashMap<Clue, u32> = HashMap::new();
        let mut candidates = Vec::new();
        for &at in block {
            let Mention { paper, block: own, has_id, is_common, given } = bylines.mentions.values()[at as usize];
            let year = corpus.papers().year(paper);
            if has_id {
                self.merges[at as usize] = (at != block[0]).then_some((block[0], year));
                continue;
            }
            let coauthors = bylines.coauthors.get(paper.index()).iter().filter(|&&other| other != own);
            let shared = (coauthors.map(|&other| Clue::Coauthor(other)))
                .chain(bylines.institutions.get(at as usize).iter().map(|&key| Clue::Institution(key)));
            let linked = [corpus.references(paper), corpus.citers(paper)].into_iter();
            let earlier = linked.flat_map(|papers| papers.iter().take_while(|&&other| other < paper));
            for clue in shared.clone().chain(earlier.map(|&other| Clue::Wrote(other))) {
                let loose = if given.is_some() { by_name.get(&(clue, None)) } else { spelt_out.get(&clue) };
                let found = [by_name.get(&(clue, given)), loose].map(|other| other.map(|&other| self.root(other)));
                candidates.extend(found[0].into_iter().chain(found[1].filter(|_| found[0] != found[1])));
            }
            candidates.sort_unstable();
            let mut people: Vec<&[usize]> = candidates.chunk_by(|one, next| one == next).collect();
            people.sort_by_key(|clues| std::cmp::Reverse(clues.len()));
            for clues in people {
                let is_named = given.is_some() && self.given[clues[0]] == given;
                if is_named || !is_common || clues.len() >= CLUES_IF_COMMON {
                    self.merge(clues[0] as u32, at, paper, year);
                }
            }
            candidates.clear();
            for clue in shared.chain([Clue::Wrote(paper)]) {
                by_name.insert((clue, given), at);
                if given.is_some() {
                    spelt_out.insert(clue, at);
                }
            }
        }
    }

    fn root(&mut self, mention: u32) -> usize {
        let mut at = mention as usize;
        while self.roots[at] as usize != at {
            self.roots[at] = self.roots[self.roots[at] as usize];
            at = self.roots[at] as usize;
        }
        at
    }

    fn merge(&mut self, earlier: u32, current: u32, paper: Paper, year: Year) {
        let (one, other) = (self.root(earlier), self.root(current));
        let differ = self.given[one].zip(self.given[other]).is_some_and(|(one, other)| one != other);
        // Two names on one paper are two people.
        if one == other || differ || self.latest[one] == paper {
            return;
        }
        let (kept, merged) = (one.min(other), one.max(other));
        self.roots[merged] = kept as u32;
        self.merges[merged] = Some((kept as u32, year));
        self.given[kept] = self.given[one].or(self.given[other]);
        self.latest[kept] = paper;
    }
}
