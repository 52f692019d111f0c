//! A history of citations while it is being put together.

use citecast_corpus::{History, Year};

/// The owned form of [`History`].
#[derive(Clone, Debug, Default)]
pub struct Counts {
    pub first_year: Year,
    pub earlier: Option<u32>,
    pub yearly: Vec<u32>,
    pub later: u32,
}

fn sum(counts: &[u32]) -> u32 {
    counts.iter().fold(0, |sum, &count| sum.saturating_add(count))
}

impl Counts {
    pub fn of(History { first_year, earlier, yearly, later }: History) -> Self {
        Self { first_year, earlier, yearly: yearly.to_vec(), later }
    }

    pub fn history(&self) -> History<'_> {
        History { first_year: self.first_year, earlier: self.earlier, yearly: &self.yearly, later: self.later }
    }

    pub fn restart(&mut self, first_year: Year) {
        self.yearly.clear();
        (self.first_year, self.earlier, self.later) = (first_year, None, 0);
    }

    /// Restarts with zeros from `first` to `last`, and fills in the years that are listed.
    pub fn fill(&mut self, first: Year, last: Year, listed: impl Iterator<Item = (Year, u32)>) {
        self.restart(first);
        self.yearly.resize((last + 1 - first).max(0) as usize, 0);
        listed.for_each(|(year, count)| self.yearly[(year - first) as usize] = count);
    }

    /// Moves what precedes publication to age 0. A history that starts late owes the rest of `total` to earlier years.
    pub fn align(&mut self, published: Year, total: Option<u32>) {
        let Ok(early) = usize::try_from(published - self.first_year) else {
            let dated = sum(&self.yearly).saturating_add(self.later);
            self.earlier = self.earlier.or(total.map(|total| total.saturating_sub(dated)));
            return;
        };
        let early = early.min(self.yearly.len());
        let folded = sum(&self.yearly[..early]).saturating_add(self.earlier.unwrap_or(0));
        self.yearly.drain(..early);
        let slot = self.yearly.first_mut().unwrap_or(&mut self.later);
        *slot = slot.saturating_add(folded);
        (self.first_year, self.earlier) = (published, Some(0));
    }

    /// Takes the adjoining years that only `other` has, out of the lumps that held them.
    pub fn widen(&mut self, other: History) {
        let last = self.history().last_year();
        if let Some(after) = other.between(last + 1, other.last_year()).filter(|after| !after.is_empty()) {
            self.later = self.later.saturating_sub(sum(after)).max(other.later);
            self.yearly.extend(after);
        }
        if let Some(before) = other.between(other.first_year, self.first_year - 1).filter(|before| !before.is_empty()) {
            self.earlier = self.earlier.map(|lump| lump.saturating_sub(sum(before))).max(other.earlier);
            self.yearly.splice(..0, before.iter().copied());
            self.first_year = other.first_year;
        }
    }
}
