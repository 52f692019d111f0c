//! Every name on every paper, with the clues that it brings.

use foldhash::{HashMap, HashMapExt};

use super::affiliation::institution;
use super::{Name, fingerprint};
use crate::{Corpus, Paper, Rows};

/// A longer byline is represented by the co-authors whose keys are lowest. Two papers of one large collaboration
/// choose mostly the same ones.
const MOST_COAUTHORS: usize = 16;
/// A family name with this many different initials is common.
const COMMON_INITIALS: u32 = 8;
const MOST_SHARED_AFFILIATIONS: usize = 3;

/// One name on one paper.
#[derive(Clone, Copy, Default)]
pub(super) struct Mention {
    pub paper: Paper,
    /// Only mentions of one block can be one person: the author id, else the family name and initial.
    pub block: u32,
    pub has_id: bool,
    /// Whether many initials had been seen with its family name by then.
    pub is_common: bool,
    pub given: Option<u64>,
}

pub(super) struct Bylines {
    pub mentions: Rows<Mention>,
    /// For each mention.
    pub institutions: Rows<u64>,
    /// For each paper, the blocks that stand for its authors.
    pub coauthors: Rows<u32>,
    pub blocks: usize,
}

impl Bylines {
    pub fn read(corpus: &Corpus) -> Self {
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
