//! Sums of gradients by bin, and the best split that they offer.

use wide::f32x4;

use crate::loss::Moments;
use crate::{Binned, Params};

/// Every `u16` is a valid index, so the innermost loop has no bounds check.
pub(crate) type Scratch = [Moments; 1 << 16];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Split {
    pub feature: usize,
    /// Rows in this bin or a lower one go left.
    pub bin: u8,
    pub gain: f32,
}

/// Sums `rows` into `histogram`.
pub(crate) fn build(
    data: &Binned,
    moments: &[Moments],
    rows: &[u32],
    scratch: &mut Scratch,
    histogram: &mut Vec<Moments>,
) {
    let (features, slots, size) = (data.features(), data.slots(), data.offsets()[data.features()]);
    scratch[..size].fill(Moments::ZERO);
    for &row in rows {
        let own = moments[row as usize];
        let (fours, rest) = slots[row as usize * features..][..features].as_chunks::<4>();
        for four in fours {
            four.iter().for_each(|&slot| scratch[usize::from(slot)] += own);
        }
        rest.iter().for_each(|&slot| scratch[usize::from(slot)] += own);
    }
    histogram.clear();
    histogram.extend_from_slice(&scratch[..size]);
}

/// Turns a parent's histogram into that of `child`'s sibling.
pub(crate) fn subtract(parent: &mut [Moments], child: &[Moments]) {
    parent.iter_mut().zip(child).for_each(|(sum, &part)| *sum -= part);
}

/// The split with the largest gain that leaves enough rows on each side. Ties go to the first.
pub(crate) fn best_split(histogram: &[Moments], offsets: &[usize], params: &Params) -> Option<Split> {
    let (min_rows, l2, limit) = (params.min_leaf_rows.max(1), f32x4::splat(params.l2), params.loss.largest_step());
    // Twice the fall in the loss that a side's step promises.
    let worth = |gradient: f32x4, hessian: f32x4| {
        let step = (gradient / (hessian + l2)).fast_min(f32x4::splat(limit)).fast_max(f32x4::splat(-limit));
        step * (gradient + gradient - step * (hessian + l2))
    };
    let total = histogram[..offsets[1]].iter().fold(Moments::ZERO, |sum, &bin| sum + bin);
    let [gradient, hessian, rows, _] = total.to_array();
    // Rounding in the subtractions can leave a side's Hessian at zero or below.
    let least_hessian = f32x4::splat(1e-5 * hessian + 1e-9);
    let (fewest, most) = (f32x4::splat(min_rows as f32), f32x4::splat(rows - min_rows as f32));
    let (gradient, hessian) = (f32x4::splat(gradient), f32x4::splat(hessian));
    let unsplit = worth(gradient, hessian).to_array()[0];
    let (mut best, mut best_score) = (None, unsplit * (1.0 + 1e-6) + 1e-12);
    for (feature, ends) in offsets.windows(2).enumerate() {
        let mut running = Moments::ZERO;
        for (block, bins) in histogram[ends[0]..ends[1]].as_chunks::<4>().0.iter().enumerate() {
            let [left_gradient, left_hessian, left_rows, _] = f32x4::transpose(bins.map(|bin| {
                running += bin;
                running
            }));
            let score = worth(left_gradient, left_hessian.fast_max(least_hessian))
                + worth(gradient - left_gradient, (hessian - left_hessian).fast_max(least_hessian));
            let allowed = score & left_rows.simd_ge(fewest) & left_rows.simd_le(most);
            if allowed.simd_gt(f32x4::splat(best_score)).any() {
                for (lane, score) in allowed.to_array().into_iter().enumerate() {
                    if score > best_score {
                        best_score = score;
                        best = Some(Split { feature, bin: (4 * block + lane) as u8, gain: score - unsplit });
                    }
                }
            }
        }
    }
    best
}
