//! Author disambiguation by the PPI paper's rule: the same last name, a matching first name or initial, and a
//! citation, a co-author or an affiliation in common.
//!
//! Mentions are taken in order of year and every merge is dated, so one pass serves every cut-off. Evidence is looked
//! up by key, never by comparing pairs, so a common name costs no more than a rare one.

use foldhash::{HashMap, HashMapExt};
use rayon::prelude::*;

use super::bylines::{Bylines, Mention};
use crate::{Corpus, Paper, Rows, Year};

/// With a common family name, an initial and one clue would often join strangers.
const CLUES_IF_COMMON: usize = 3;

/// The earlier mention that one was merged into, and the year that showed it.
type Merge = Option<(u32, Year)>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Clue {
    Wrote(Paper),
    Coauthor(u32),
    Institution(u64),
}

/// Which mentions are the same person, and since when.
#[derive(Clone, Debug)]
pub struct Identities {
    /// For each paper and name.
    merges: Rows<Merge>,
}

impl Identities {
    pub(crate) fn resolve(corpus: &Corpus) -> Self {
        let bylines = Bylines::read(corpus);
        let mentions = bylines.mentions.values();
        let blocks = Rows::grouped(bylines.blocks, mentions.iter().zip(0..).map(|(m, at)| (m.block as usize, at)));
        let merge = |block: usize| merge_block(corpus, &bylines, blocks.get(block));
        let by_block: Vec<Merge> = (0..bylines.blocks).into_par_iter().flat_map_iter(merge).collect();
        let mut by_mention = vec![None; mentions.len()];
        blocks.values().iter().zip(by_block).for_each(|(&at, merge)| by_mention[at as usize] = merge);
        let mut merges = Rows::default();
        for paper in corpus.papers().all() {
            merges.push(by_mention[bylines.mentions.span(paper.index())].iter().copied());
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

/// The merge of each of the mentions in `block`.
fn merge_block(corpus: &Corpus, bylines: &Bylines, block: &[u32]) -> Vec<Merge> {
    let mentions: Vec<Mention> = block.iter().map(|&at| bylines.mentions.values()[at as usize]).collect();
    let year = |mention: &Mention| corpus.papers().year(mention.paper);
    if block.len() == 1 || mentions[0].has_id {
        return [None].into_iter().chain(mentions[1..].iter().map(|later| Some((block[0], year(later))))).collect();
    }
    let mut people = People::new(&mentions);
    // The latest mention with each clue: under its own first name or `None`, and under any spelt-out name.
    let mut by_name: HashMap<(Clue, Option<u64>), u32> = HashMap::with_capacity(2 * block.len());
    let mut spelt_out: HashMap<Clue, u32> = HashMap::new();
    // Hardly any cited paper is by this block, and the last digits of its number mostly show that without a look-up.
    let (mut candidates, mut may_have_written) = (Vec::new(), [false; 1024]);
    let digits = |paper: Paper| paper.index() % 1024;
    for ((mention, &number), at) in mentions.iter().zip(block).zip(0..) {
        let Mention { paper, block: own, is_common, given, .. } = *mention;
        let coauthors = bylines.coauthors.get(paper.index()).iter().filter(|&&other| other != own);
        let shared = (coauthors.map(|&other| Clue::Coauthor(other)))
            .chain(bylines.institutions.get(number as usize).iter().map(|&key| Clue::Institution(key)));
        let linked = [corpus.references(paper), corpus.citers(paper)].into_iter();
        let earlier = linked.flat_map(|papers| papers.iter().take_while(|&&other| other < paper));
        let own_work = earlier.filter(|&&other| may_have_written[digits(other)]).map(|&other| Clue::Wrote(other));
        shared.clone().chain(own_work).for_each(|clue| {
            let loose = if given.is_some() { by_name.get(&(clue, None)) } else { spelt_out.get(&clue) };
            let found = [by_name.get(&(clue, given)), loose].map(|other| other.map(|&other| people.root(other)));
            candidates.extend(found[0].into_iter().chain(found[1].filter(|_| found[0] != found[1])));
        });
        candidates.sort_unstable();
        let mut by_person: Vec<&[usize]> = candidates.chunk_by(|one, next| one == next).collect();
        by_person.sort_by_key(|clues| std::cmp::Reverse(clues.len()));
        for clues in by_person {
            let is_named = given.is_some() && people.given[clues[0]] == given;
            if is_named || !is_common || clues.len() >= CLUES_IF_COMMON {
                people.merge(clues[0] as u32, at, paper, year(mention));
            }
        }
        candidates.clear();
        may_have_written[digits(paper)] = true;
        for clue in shared.chain([Clue::Wrote(paper)]) {
            by_name.insert((clue, given), at);
            if given.is_some() {
                spelt_out.insert(clue, at);
            }
        }
    }
    people.merges.into_iter().map(|merge| merge.map(|(earlier, year)| (block[earlier as usize], year))).collect()
}

/// Union-find over the mentions of one block, whose root is always the earliest.
struct People {
    roots: Vec<u32>,
    /// At a root: the person's spelt-out first name, and their latest paper.
    given: Vec<Option<u64>>,
    latest: Vec<Paper>,
    merges: Vec<Merge>,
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
