//! Publish or Perish results, as CSV or JSON.

use super::{Database, PLAIN, separated_byline};
use crate::Field::*;
use crate::values::text::contains;

pub const RESULTS: Database = Database {
    format: "Publish or Perish results",
    signatures: &["cites gsrank", "cites querydate", "cites citesperyear", "cites ecc"],
    // Its JSON has a `uid`, which its CSV lacks. Without it the two give the same ids.
    headers: &[(Id, ""), (Citations, "cites"), (Venue, "source")],
    omits_zeros: true,
    byline: |table, row, byline| {
        let authors = table.bare(row, Authors);
        separated_byline(
            table,
            row,
            b"|;".iter().copied().find(|&mark| contains(authors, mark)).unwrap_or(b','),
            byline,
        )
    },
    ..PLAIN
};
