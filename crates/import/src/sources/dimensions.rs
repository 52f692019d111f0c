//! Dimensions: the full export and the one for bibliometric mapping.

use std::iter::empty;

use super::{Database, PLAIN};
use crate::Field::*;
use crate::table::{Row, Table};
use crate::values::names::{Byline, clipped};
use crate::values::text::entries;

pub const PUBLICATIONS: Database = Database {
    format: "Dimensions publications",
    signatures: &["publicationid pubyear timescited", "dimensionsurl"],
    headers: &[
        (Id, "publicationid"),
        (Venue, "sourcetitle sourcetitleanthologytitle anthologytitle"),
        (Affiliations, "authorsaffiliations authorsaffiliationsnameofresearchorganization"),
        (References, "citedreferences publicationidsofcitedreferences"),
    ],
    byline,
    ..PLAIN
};

/// Affiliations read `Name (Institution; Institution); Name (Institution)`, or are a bare list.
fn byline<'a>(table: &Table<'a>, row: &Row<'a>, byline: &mut Byline) {
    fn first_institution(entry: &str) -> &str {
        let inside = entry.split_once('(').map_or("", |(_, rest)| rest.strip_suffix(')').unwrap_or(rest));
        clipped(inside.split(';').next().unwrap_or(""))
    }
    let (authors, places) = (table.text(row, Authors), table.text(row, Affiliations));
    let names = entries(&authors, b';');
    if !names.clone().next().is_some_and(|first| places.starts_with(first)) {
        return byline.set(names, empty(), entries(&places, b';'));
    }
    let mut depth = 0;
    let ends_entry = move |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ';' && depth <= 0
    };
    byline.set(names, empty(), places.split(ends_entry).map(first_institution));
}
