//! Flat containers for columns whose entries differ in length. Each keeps where its entries end.

mod rows;
mod texts;

use std::ops::Range;

pub use rows::Rows;
pub use texts::{Labels, Texts};

fn append_ends(ends: &mut Vec<u32>, later: &[u32]) {
    let start = ends.last().copied().unwrap_or(0);
    ends.extend(later.iter().map(|end| start + end));
}

#[inline]
fn span(ends: &[u32], index: usize) -> Range<usize> {
    let start = index.checked_sub(1).map_or(0, |previous| ends[previous]);
    start as usize..ends[index] as usize
}
