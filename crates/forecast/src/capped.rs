//! Exports that hold only the most cited papers of a search.
//!
//! Such a file's past is selected on its future: a paper is there because it went on to be cited. From the year in
//! which a paper passed the file's least total, though, it was sure to be included. Only those years may teach or test.

const FEWEST_PAPERS: usize = 40;

/// The total that a paper needed in order to be in the file, or 0 if the file does not look capped.
pub fn citation_floor(totals: impl Iterator<Item = u64> + Clone) -> u64 {
    let (papers, least) = (totals.clone().count(), totals.clone().min().unwrap_or(0));
    // A cut through a skewed distribution leaves a crowd just above it.
    let crowd = totals.filter(|&total| total <= 2 * least).count();
    if papers >= FEWEST_PAPERS && least > 1 && crowd * 10 >= papers { least } else { 0 }
}
