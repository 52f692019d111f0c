//! Journal impact factors as of a cut-off.

use crate::AsOf;

impl AsOf<'_> {
    /// By venue number: the cut-off year's citations per paper of the two years before it, where there were any.
    pub fn journal_impact_factors(&self) -> Vec<Option<f64>> {
        let mut sums: Vec<(f64, f64)> = Vec::new();
        for paper in self.published_in(self.year() - 2).chain(self.published_in(self.year() - 1)) {
            let cited = self.history(paper).and_then(|history| history.in_year(self.year()));
            if let Some((venue, cited)) = self.venue(paper).zip(cited) {
                sums.resize(sums.len().max(venue + 1), (0.0, 0.0));
                sums[venue].0 += f64::from(cited);
                sums[venue].1 += 1.0;
            }
        }
        sums.into_iter().map(|(cited, papers)| (papers > 0.0).then(|| cited / papers)).collect()
    }
}
