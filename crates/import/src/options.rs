//! What the caller can set.

use serde::{Deserialize, Serialize};

use crate::{Error, Field};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// The user's assignment of header texts to fields. It overrides the synonyms in any table with such a header.
    pub columns: Vec<(Field, String)>,
    pub limits: Limits,
}

/// Input past any of these is refused. They keep every offset in a corpus within 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// Of all files together, unpacked.
    pub bytes: u64,
    /// Before duplicates are merged.
    pub papers: usize,
    pub links: usize,
    pub authors_per_paper: usize,
    /// From the first publication to the last publication or yearly count.
    pub years: usize,
    /// Papers times years.
    pub paper_years: u64,
}

impl Limits {
    pub const NATIVE: Self = Self {
        bytes: 4_000_000_000,
        papers: 20_000_000,
        links: 400_000_000,
        authors_per_paper: 20_000,
        years: 500,
        paper_years: 1_000_000_000,
    };

    pub const BROWSER: Self =
        Self { bytes: 500_000_000, papers: 1_000_000, links: 20_000_000, paper_years: 100_000_000, ..Self::NATIVE };

    #[inline]
    pub(crate) fn check_bytes(&self, file: &str, bytes: u64) -> Result<(), Error> {
        self.check(file, bytes, self.bytes, "bytes, unpacked")
    }

    pub(crate) fn check_links(&self, file: &str, links: usize) -> Result<(), Error> {
        self.check(file, links as u64, self.links as u64, "links")
    }

    #[inline]
    pub(crate) fn check(&self, file: &str, found: u64, limit: u64, unit: &str) -> Result<(), Error> {
        if found <= limit { Ok(()) } else { Err(self.refusal(file, limit, unit)) }
    }

    #[cold]
    fn refusal(&self, file: &str, limit: u64, unit: &str) -> Error {
        let elsewhere = if *self == Self::BROWSER { ", or use the command line, whose limits are higher" } else { "" };
        let limit = with_commas(limit);
        Error::new(file, format!("the input is past the limit of {limit} {unit}. Use a smaller part{elsewhere}."))
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::NATIVE
    }
}

fn with_commas(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}
