//! Grows one tree, best leaf first.

use std::ops::Range;

use crate::histogram::{self, Scratch, Split};
use crate::loss::Moments;
use crate::tree::{Node, Tree};
use crate::{Binned, Params};

struct Leaf {
    node: usize,
    /// Its part of the row list.
    rows: Range<usize>,
    depth: usize,
    /// Kept, with its histogram, while the leaf can still be split.
    split: Option<(Split, Vec<Moments>)>,
}

/// The buffers that every tree of a fit reuses.
pub(crate) struct Grower<'a> {
    data: &'a Binned,
    params: &'a Params,
    scratch: Box<Scratch>,
    spare: Vec<Vec<Moments>>,
    right_rows: Vec<u32>,
}

impl<'a> Grower<'a> {
    pub fn new(data: &'a Binned, params: &'a Params) -> Self {
        let scratch = vec![Moments::ZERO; 1 << 16].try_into().expect("the length is that of Scratch");
        Self { data, params, scratch, spare: Vec::new(), right_rows: vec![0; data.rows()] }
    }

    /// Fits a tree to `rows`, which it reorders, and advances their `moments`. Adds each split's gain to `gains`.
    pub fn grow(&mut self, rows: &mut [u32], moments: &mut [Moments], gains: &mut [f64]) -> Tree {
        let mut nodes = vec![Node::leaf(0)];
        let mut leaves = vec![Leaf { node: 0, rows: 0..rows.len(), depth: 0, split: None }];
        let root = self.histogram(rows, moments);
        self.examine(&mut leaves[0], root);
        while leaves.len() < self.params.max_leaves {
            let gain = |leaf: &Leaf| leaf.split.as_ref().map_or(0.0, |(split, _)| split.gain);
            let best = (0..leaves.len()).max_by(|&one, &other| gain(&leaves[one]).total_cmp(&gain(&leaves[other])));
            let Some((best, (split, mut larger))) = best.and_then(|at| Some((at, leaves[at].split.take()?))) else {
                break;
            };
            let parent = leaves.swap_remove(best);
            gains[split.feature] += f64::from(split.gain);
            let middle = parent.rows.start + self.partition(&mut rows[parent.rows.clone()], split);
            let slot = self.data.offsets()[split.feature] as u16 + u16::from(split.bin);
            nodes[parent.node] = Node { feature: split.feature as u16, slot, left: nodes.len() as u32 };
            let mut children = [parent.rows.start..middle, middle..parent.rows.end].map(|rows| {
                nodes.push(Node::leaf(nodes.len()));
                Leaf { node: nodes.len() - 1, rows, depth: parent.depth + 1, split: None }
            });
            children.sort_by_key(|child| child.rows.len());
            if leaves.len() + 2 < self.params.max_leaves && self.can_split(&children[1]) {
                let smaller = self.histogram(&rows[children[0].rows.clone()], moments);
                histogram::subtract(&mut larger, &smaller);
                self.examine(&mut children[0], smaller);
                self.examine(&mut children[1], larger);
            } else {
                self.spare.push(larger);
            }
            leaves.extend(children);
        }
        let mut tree = Tree { effects: vec![0.0; nodes.len()], nodes, depth: 0 };
        for leaf in leaves {
            tree.effects[leaf.node] = self.settle(&rows[leaf.rows], moments);
            tree.depth = tree.depth.max(leaf.depth);
            self.spare.extend(leaf.split.map(|(_, histogram)| histogram));
        }
        tree
    }

    fn can_split(&self, leaf: &Leaf) -> bool {
        leaf.depth < self.params.max_depth && leaf.rows.len() >= 2 * self.params.min_leaf_rows
    }

    fn histogram(&mut self, rows: &[u32], moments: &[Moments]) -> Vec<Moments> {
        let mut sums = self.spare.pop().unwrap_or_default();
        histogram::build(self.data, moments, rows, &mut self.scratch, &mut sums);
        sums
    }

    fn examine(&mut self, leaf: &mut Leaf, sums: Vec<Moments>) {
        let search = || histogram::best_split(&sums, self.data.offsets(), self.params);
        match self.can_split(leaf).then(search).flatten() {
            Some(split) => leaf.split = Some((split, sums)),
            None => self.spare.push(sums),
        }
    }

    /// Moves the left child's rows to the front, keeping both sides in order, and counts them.
    fn partition(&mut self, rows: &mut [u32], split: Split) -> usize {
        let (column, right_rows) = (self.data.column(split.feature), &mut self.right_rows[..rows.len()]);
        let mut left = 0;
        for index in 0..rows.len() {
            // Writing to both sides is cheaper than a branch that cannot be predicted.
            let row = rows[index];
            rows[left] = row;
            right_rows[index - left] = row;
            left += usize::from(column[row as usize] <= split.bin);
        }
        let right = rows.len() - left;
        rows[left..].copy_from_slice(&right_rows[..right]);
        left
    }

    /// A leaf's effect, from sums in double precision, which it also applies to the leaf's rows.
    fn settle(&self, rows: &[u32], moments: &mut [Moments]) -> f32 {
        let (gradient, hessian) = rows.iter().fold((0.0, 1e-12), |(gradient, hessian), &row| {
            let own = moments[row as usize].as_array();
            (gradient + f64::from(own[0]), hessian + f64::from(own[1]))
        });
        let Params { loss, l2, learning_rate, .. } = *self.params;
        let effect = loss.effect(-gradient / (hessian + f64::from(l2)), learning_rate);
        rows.iter().for_each(|&row| loss.advance(&mut moments[row as usize], effect));
        effect
    }
}
