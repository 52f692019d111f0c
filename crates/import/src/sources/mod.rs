//! What is particular to each database: how its exports are known, and how they name and fill their columns.

mod dimensions;
mod lens;
pub mod openalex;
pub mod opencitations;
mod publish_or_perish;
mod scopus;
pub mod wos;

use crate::Field;
use crate::report::{Fault, Log};
use crate::table::{Columns, Row, Table};
use crate::values::names::Byline;
use crate::values::text::entries;

/// Headers are in the form of [`folded`](crate::values::text::folded), separated by spaces.
pub struct Database {
    /// Empty for the plain layouts.
    pub format: &'static str,
    /// A table is from this database if it has every header of any one of these.
    signatures: &'static [&'static str],
    /// Its own headers, which replace a field's usual synonyms.
    headers: &'static [(Field, &'static str)],
    /// The values within its JSON's nested objects that are read.
    nested_paths: &'static [&'static str],
    /// An empty total is zero.
    pub omits_zeros: bool,
    /// Shortens an id to its usual form.
    pub id: fn(&str) -> &str,
    pub byline: for<'a> fn(&Table<'a>, &Row<'a>, &mut Byline),
    /// What is wrong with a header, where the general checks would not name the cause.
    pub flaw: fn(&Columns) -> Option<String>,
    /// Brings a row's cells back under their headers.
    pub realign: fn(&Columns, &mut Row, &mut Log) -> Result<(), Fault>,
}

const PLAIN: Database = Database {
    format: "",
    signatures: &[],
    headers: &[],
    nested_paths: &[],
    omits_zeros: false,
    id: |id| id,
    byline: |table, row, byline| separated_byline(table, row, b';', byline),
    flaw: |_| None,
    realign: |_, _, _| Ok(()),
};

/// Where two describe one paper, the earlier is believed.
const DATABASES: [&Database; 11] = [
    &PLAIN,
    &wos::TAGGED,
    &wos::RECORDS,
    &scopus::RECORDS,
    &openalex::WORKS,
    &dimensions::PUBLICATIONS,
    &lens::WORKS,
    &wos::REPORT,
    &scopus::OVERVIEW,
    &publish_or_perish::RESULTS,
    &opencitations::INDEX,
];

pub fn recognise(names: &[String]) -> &'static Database {
    let matches = |signature: &&str| signature.split(' ').all(|header| names.iter().any(|name| name == header));
    DATABASES.into_iter().find(|database| database.signatures.iter().any(matches)).unwrap_or(&PLAIN)
}

pub fn nested_paths() -> impl Iterator<Item = &'static str> {
    DATABASES.into_iter().flat_map(|database| database.nested_paths).copied()
}

impl Database {
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.format.is_empty()
    }

    /// Its place among the databases. The forms of one database's records share it.
    pub fn rank(&self) -> usize {
        DATABASES.iter().position(|database| database.format == self.format).unwrap_or(0)
    }

    pub fn synonyms(&self, field: Field) -> impl Iterator<Item = &'static str> {
        let own = self.headers.iter().find(|(own, _)| *own == field);
        own.map_or(field.synonyms(), |(_, headers)| headers).split_ascii_whitespace()
    }
}

fn separated_byline<'a>(table: &Table<'a>, row: &Row<'a>, separator: u8, byline: &mut Byline) {
    let [names, ids, places] = [Field::Authors, Field::AuthorIds, Field::Affiliations].map(|f| table.text(row, f));
    byline.set(entries(&names, separator), entries(&ids, separator), entries(&places, separator));
}
