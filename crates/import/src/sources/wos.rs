//! Web of Science: citation reports, and records under two-letter tags or, from Excel, full headers.

use std::iter::empty;

use foldhash::HashMap;

use super::{Database, PLAIN};
use crate::Field::{self, *};
use crate::table::{Row, Table};
use crate::values::names::{Byline, clipped};
use crate::values::text::entries;

pub const REPORT: Database = Database {
    format: "Web of Science citation report",
    signatures: &["totalcitations averageperyear", "totalcitations corporateauthors", "合计引用次数"],
    ..PLAIN
};

pub const RECORDS: Database = Database {
    format: "Web of Science records",
    signatures: &["utuniquewosid", "utuniqueid", "timescitedwoscore"],
    headers: &[
        (Id, "utuniquewosid utuniqueid"),
        (Kind, "documenttype"),
        (Affiliations, "addresses"),
        (Citations, "timescitedwoscore timescitedalldatabases"),
    ],
    byline,
    ..PLAIN
};

pub const TAGGED: Database = Database {
    signatures: &["pt ti py", "ut ti py", "au ti so py"],
    headers: &[
        (Kind, "dt"),
        (Id, "ut"),
        (Doi, "di"),
        (Year, "py"),
        (Date, "pd"),
        (EarlyDate, "ea"),
        (Title, "ti"),
        (Venue, "so"),
        (Authors, "af au"),
        (Affiliations, "c1"),
        (Citations, "tc z9"),
        (References, "cr"),
        (ExportedOn, "da"),
        (Volume, "vl"),
        (Issue, "is"),
        (Page, "bp"),
        (ArticleNumber, "ar"),
    ],
    ..RECORDS
};

/// The tags that are read, in lower case.
pub fn tags() -> impl Iterator<Item = &'static str> {
    std::iter::once("pt").chain(TAGGED.headers.iter().flat_map(|(_, tags)| tags.split(' ')))
}

/// Addresses read `[Name; Name] Institution, Department, City; [Name] …`, or before 2008 have no names.
fn byline<'a>(table: &Table<'a>, row: &Row<'a>, byline: &mut Byline) {
    fn institution(address: &str) -> &str {
        clipped(address.split([',', ';']).next().unwrap_or("").trim())
    }
    let (authors, addresses) = (table.text(row, Field::Authors), table.text(row, Field::Affiliations));
    let names = entries(&authors, b';');
    let mut places = HashMap::default();
    for (people, address) in addresses.split('[').filter_map(|group| group.split_once(']')) {
        let institution = institution(address);
        people.split(';').for_each(|person| _ = places.entry(person.trim()).or_insert(institution));
    }
    match places.is_empty() {
        true => byline.set(names, empty(), addresses.split_terminator(';').map(institution)),
        false => byline.set(names.clone(), empty(), names.map(|name| places.get(name).copied().unwrap_or(""))),
    }
}
