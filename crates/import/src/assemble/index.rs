//! Finds a paper by its id.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use citecast_corpus::{Paper, Papers};
use foldhash::HashMap;
use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::sources::openalex::short_id;
use crate::values;

/// A short id itself, or the hash of a long one. Most look-ups then touch no memory but the table's.
#[derive(Clone, Copy, PartialEq)]
pub struct Key([u32; 3]);

const HASHED: u32 = u32::MAX;

pub struct Index<'p> {
    papers: &'p Papers,
    table: HashTable<(Key, Paper)>,
    hasher: RandomState,
    /// DOIs and loose forms of ids, with `None` for one that two papers share.
    aliases: OnceLock<HashMap<String, Option<Paper>>>,
}

impl<'p> Index<'p> {
    /// Also gives each paper that has the id of an earlier one, with that one.
    pub fn new(papers: &'p Papers) -> (Self, Vec<(Paper, Paper)>) {
        let mut table = HashTable::with_capacity(papers.len());
        let mut index =
            Self { papers, table: HashTable::new(), hasher: RandomState::default(), aliases: OnceLock::new() };
        let mut repeats = Vec::new();
        for (paper, id) in papers.all().map(|paper| (paper, papers.id(paper))).filter(|(_, id)| !id.is_empty()) {
            let key = index.key(id);
            match table.entry(index.hash(key), |entry| index.matches(entry, key, id), |entry| index.hash(entry.0)) {
                Entry::Occupied(first) => repeats.push((paper, first.get().1)),
                Entry::Vacant(slot) => _ = slot.insert((key, paper)),
            }
        }
        index.table = table;
        (index, repeats)
    }

    #[inline]
    pub fn key(&self, id: &str) -> Key {
        let (bytes, length) = (id.as_bytes(), id.len());
        let word = |at: usize| u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]);
        Key(match length {
            0..4 => [bytes.iter().fold(0, |word, &byte| word << 8 | u32::from(byte)), 0, length as u32],
            4..=8 => [word(0), word(length - 4), length as u32],
            9..12 => [word(0), word(4), word(length - 4) & !0xff | length as u32],
            _ => {
                let hash = self.hasher.hash_one(id);
                [hash as u32, (hash >> 32) as u32, HASHED]
            }
        })
    }

    #[inline]
    fn hash(&self, Key([low, middle, high]): Key) -> u64 {
        self.hasher.hash_one((u64::from(middle) << 32 | u64::from(low), high))
    }

    #[inline]
    fn matches(&self, &(own, paper): &(Key, Paper), key: Key, id: &str) -> bool {
        own == key && (key.0[2] != HASHED || self.papers.id(paper) == id)
    }

    #[inline]
    pub fn find(&self, key: Key, id: &str) -> Option<Paper> {
        self.table.find(self.hash(key), |entry| self.matches(entry, key, id)).map(|entry| entry.1)
    }

    pub fn get(&self, id: &str) -> Option<Paper> {
        self.find(self.key(id), id)
    }

    /// The one paper whose DOI this is, or whose id it is but for what spreadsheets do to ids. `place` tells which
    /// papers are the same.
    pub fn get_loosely(&self, id: &str, place: impl Fn(Paper) -> Paper) -> Option<Paper> {
        let aliases = self.aliases.get_or_init(|| {
            let mut aliases = HashMap::default();
            for paper in self.papers.all() {
                let record = self.papers.record(paper);
                for alias in [loose(record.id), record.doi.to_owned()] {
                    if !alias.is_empty() && alias != record.id {
                        let known = aliases.entry(alias).or_insert(Some(paper));
                        *known = known.filter(|&known| place(known) == place(paper));
                    }
                }
            }
            aliases
        });
        let id = loose(id);
        self.get(&id).or_else(|| *aliases.get(&id)?)
    }
}

fn loose(id: &str) -> String {
    let id = short_id(values::unguarded(id));
    let number = id.strip_suffix(".0").or(id.strip_suffix(",0")).unwrap_or(id);
    match number.bytes().all(|byte| byte.is_ascii_digit()) {
        true if number.bytes().any(|byte| byte != b'0') => number.trim_start_matches('0').to_owned(),
        true => number.to_owned(),
        false => values::doi(id).unwrap_or_else(|| id.to_owned()),
    }
}
