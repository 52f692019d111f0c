//! Counts are small integers, so many papers are identical to a model. Each kind is worked out once.

use std::hash::Hash;

use foldhash::{HashMap, HashMapExt};

/// A row of counts as a key.
pub fn bits(counts: &[f32]) -> &[u32] {
    bytemuck::cast_slice(counts)
}

pub struct Groups {
    /// The first item of each group.
    pub first: Vec<usize>,
    pub sizes: Vec<usize>,
    /// The group of each item.
    pub of: Vec<usize>,
}

impl Groups {
    pub fn by<Key: Hash + Eq>(keys: impl Iterator<Item = Key>) -> Self {
        let (mut groups, mut seen) = (Self { first: Vec::new(), sizes: Vec::new(), of: Vec::new() }, HashMap::new());
        for (item, key) in keys.enumerate() {
            let group = *seen.entry(key).or_insert_with(|| {
                groups.first.push(item);
                groups.sizes.push(0);
                groups.first.len() - 1
            });
            groups.sizes[group] += 1;
            groups.of.push(group);
        }
        groups
    }

    /// Gives each item its group's row, end to end.
    pub fn spread(&self, rows: &[Vec<f32>]) -> Vec<f32> {
        self.of.iter().flat_map(|&group| &rows[group]).copied().collect()
    }
}
