//! Finds a paper by its id.

use std::hash::BuildHasher;
use std::hint::black_box;
use std::sync::OnceLock;

use citecast_corpus::{Paper, Papers};
use foldhash::HashMap;
use foldhash::quality::RandomState;
use wide::u32x4;

use crate::sources::openalex::short_id;
use crate::values;

/// Ids that are looked up together, so that their cache misses overlap.
pub const BATCH: usize = 64;
const SLOTS: usize = 4;
const HASHED: u32 = u32::MAX;

/// A short id itself, or the hash of a long one. Most look-ups then touch no memory but the table's.
type Key = [u32; 3];

/// One cache line, whose slots are compared at once. A slot is free while the last word of its key is 0.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket {
    keys: [[u32; SLOTS]; 3],
    papers: [Paper; SLOTS],
}

/// A general hash map takes two cache misses for an id and cannot overlap them, which was most of the time of reading
/// a large network.
pub struct Index<'p> {
    papers: &'p Papers,
    buckets: Vec<Bucket>,
    hasher: RandomState,
    /// DOIs and loose forms of ids, with `None` for one that two papers share.
    aliases: OnceLock<HashMap<String, Option<Paper>>>,
}

impl<'p> Index<'p> {
    /// Also gives each paper that has the id of an earlier one, with that one.
    pub fn new(papers: &'p Papers) -> (Self, Vec<(Paper, Paper)>) {
        let buckets = vec![Bucket::default(); papers.len() * 2 / SLOTS + 1];
        let mut index = Self { papers, buckets, hasher: RandomState::default(), aliases: OnceLock::new() };
        let (mut repeats, mut ids) = (Vec::new(), Vec::new());
        for start in (0..papers.len()).step_by(BATCH) {
            ids.clear();
            ids.extend((start..papers.len().min(start + BATCH)).map(|row| papers.id(Paper(row as u32))));
            let probes = index.probes(&ids);
            for ((id, (key, home)), row) in
                ids.iter().zip(probes).zip(start as u32..).filter(|((id, _), _)| !id.is_empty())
            {
                match index.find(key, home, id) {
                    Ok(first) => repeats.push((Paper(row), first)),
                    Err(free) => {
                        let bucket = &mut index.buckets[free];
                        let slot = bucket.keys[2].iter().filter(|&&word| word != 0).count();
                        (0..3).for_each(|word| bucket.keys[word][slot] = key[word]);
                        bucket.papers[slot] = Paper(row);
                    }
                }
            }
        }
        (index, repeats)
    }

    /// An id's key, and the bucket in which its search starts.
    #[inline(always)]
    fn probe(&self, id: &str) -> (Key, usize) {
        let (bytes, length) = (id.as_bytes(), id.len());
        let word = |at: usize| bytes[at..].first_chunk().map_or(0, |&word| u32::from_le_bytes(word));
        let key = match length {
            0..4 => [bytes.iter().fold(0, |word, &byte| word << 8 | u32::from(byte)), 0, length as u32 + 1],
            4..12 => [word(0), word(4.min(length - 4)), word(length - 4) & !0xff | (length as u32 + 1)],
            _ => {
                let hash = self.hasher.hash_one(id);
                [hash as u32, (hash >> 32) as u32, HASHED]
            }
        };
        let hash = self.hasher.hash_one((u64::from(key[1]) << 32 | u64::from(key[0]), key[2]));
        (key, (((hash >> 32) * self.buckets.len() as u64) >> 32) as usize)
    }

    /// The probes of a batch of ids, with their buckets brought into the cache.
    #[inline(always)]
    fn probes(&self, ids: &[&str]) -> [(Key, usize); BATCH] {
        let mut probes = [([0; 3], 0); BATCH];
        for (probe, id) in probes.iter_mut().zip(ids) {
            *probe = self.probe(id);
        }
        black_box(probes.iter().fold(0, |touched, &(_, home)| touched ^ self.buckets[home].papers[0].0));
        probes
    }

    /// The paper, or else the first bucket with room.
    #[inline(always)]
    fn find(&self, key: Key, mut at: usize, id: &str) -> Result<Paper, usize> {
        loop {
            let bucket = &self.buckets[at];
            let same = |word: usize| u32x4::from_array(bucket.keys[word]).simd_eq(u32x4::splat(key[word]));
            let mut slots = (same(0) & same(1) & same(2)).to_bitmask();
            while slots != 0 {
                let paper = bucket.papers[slots.trailing_zeros() as usize % SLOTS];
                if key[2] != HASHED || self.papers.id(paper) == id {
                    return Ok(paper);
                }
                slots &= slots - 1;
            }
            if bucket.keys[2][SLOTS - 1] == 0 {
                return Err(at);
            }
            at = if at + 1 == self.buckets.len() { 0 } else { at + 1 };
        }
    }

    pub fn get(&self, id: &str) -> Option<Paper> {
        let (key, home) = self.probe(id);
        self.find(key, home, id).ok()
    }

    /// Looks up at most [`BATCH`] ids.
    pub fn get_batch(&self, ids: &[&str]) -> [Option<Paper>; BATCH] {
        let mut found = [None; BATCH];
        for ((found, id), &(key, home)) in found.iter_mut().zip(ids).zip(&self.probes(ids)) {
            *found = self.find(key, home, id).ok();
        }
        found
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
