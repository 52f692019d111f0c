//! The OpenCitations Index: links only, whose dates tell when their papers appeared.

use std::borrow::Cow;

use citecast_corpus::{Record, Year};
use foldhash::HashMap;
use jiff::Span;

use super::{Database, PLAIN};
use crate::shelf::{Part, Shelf};
use crate::table::{Dates, Table};
use crate::values::date::{Parts, YEARS};
use crate::{Error, Field, values};

pub const INDEX: Database = Database {
    format: "OpenCitations links",
    signatures: &["citing cited creation"],
    headers: &[(Field::Creation, "creation"), (Field::Timespan, "timespan")],
    ..PLAIN
};

/// The year, and the day of that year.
type Published = (Year, Option<u16>);

struct Found {
    position: usize,
    line: u32,
    published: Published,
    is_derived: bool,
}

/// The DOI among a paper's ids, as in `omid:br/0612 doi:10.1000/x pmid:3`, or else the first of them.
pub fn id(cell: &str) -> Cow<'_, str> {
    values::doi(cell).unwrap_or_else(|| value(cell).split(' ').next().unwrap_or("").into())
}

/// The API over several indexes writes `coci => value; doci => value`.
fn value(cell: &str) -> &str {
    cell.split_once("=> ").map_or(cell, |(_, rest)| rest.split(';').next().unwrap_or(rest))
}

/// When the cited paper appeared. The timespan is as precise as the less precise of the two dates.
fn cited_date(citing: Parts, timespan: &str) -> Option<Published> {
    let span: Span = timespan.parse().ok()?;
    let start = Parts { month: citing.month.or(Some(7)), ..citing }.date()?;
    let date = start.checked_sub(span).ok().filter(|date| YEARS.contains(&date.year().into()))?;
    let has_month = citing.month.is_some() && timespan.contains('M');
    Some((date.year().into(), has_month.then(|| date.day_of_year() as u16)))
}

/// Shelves every paper that some row dates. A paper's own date, as a citing one, is believed over a derived one.
pub fn read_papers<'a>(table: &Table<'a>, shelf: &mut Shelf<'a>) -> Result<Part<'a>, Error> {
    let dates = Dates::new(table);
    let mut found: HashMap<Cow<str>, Found> = HashMap::default();
    table.survey(|row| {
        let cell = table.bare(row, Field::Creation);
        let created = if cell.contains("=>") {
            values::date::parse(value(cell))
        } else {
            values::date::serial(cell).unwrap_or_else(|| dates.parts(row, Field::Creation))
        };
        let citing = created.year.map(|year| (year, created.date().map(|date| date.day_of_year() as u16)));
        let cited = cited_date(created, value(table.bare(row, Field::Timespan)));
        for (field, date) in [(Field::Citing, citing), (Field::Cited, cited)] {
            let (id, is_derived) = (id(table.bare(row, field)), field == Field::Cited);
            let Some(published) = date.filter(|_| !id.is_empty() && found.len() <= shelf.limits.papers) else {
                continue;
            };
            let position = found.len();
            let known = found.entry(id).or_insert(Found { position, line: row.line, published, is_derived });
            if known.is_derived && !is_derived {
                (known.published, known.is_derived) = (published, false);
            }
        }
    });
    let mut papers: Vec<_> = found.into_iter().collect();
    papers.sort_unstable_by_key(|(_, paper)| paper.position);
    for (id, Found { line, published: (year, day), .. }) in papers {
        let doi = if id.starts_with("10.") { &id } else { "" };
        shelf.push(table.document, line, Record { id: &id, doi, year, day, ..Record::default() })?;
    }
    Ok(Part::default())
}
