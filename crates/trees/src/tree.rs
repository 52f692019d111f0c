//! A fitted tree, walked without branches.

use crate::Binned;

/// Rows walked together, so that their memory accesses overlap.
const BLOCK: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub feature: u16,
    /// Rows in a later slot than this go to the child after `left`.
    pub slot: u16,
    pub left: u32,
}

impl Node {
    /// A leaf leads to itself.
    pub fn leaf(index: usize) -> Self {
        Self { feature: 0, slot: u16::MAX, left: index as u32 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub nodes: Vec<Node>,
    /// By node; only the leaves' are used.
    pub effects: Vec<f32>,
    pub depth: usize,
}

impl Tree {
    /// Calls `reached` with each of `rows` and the effect of its leaf.
    pub fn walk(&self, data: &Binned, rows: &[u32], mut reached: impl FnMut(usize, f32)) {
        let (slots, features) = (data.slots(), data.features());
        for block in rows.chunks(BLOCK) {
            let mut at = [0u32; BLOCK];
            for _ in 0..self.depth {
                for (at, &row) in at.iter_mut().zip(block) {
                    let node = self.nodes[*at as usize];
                    *at = node.left + u32::from(slots[row as usize * features + usize::from(node.feature)] > node.slot);
                }
            }
            at.iter().zip(block).for_each(|(&at, &row)| reached(row as usize, self.effects[at as usize]));
        }
    }
}
