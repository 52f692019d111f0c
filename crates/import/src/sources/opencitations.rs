//! The OpenCitations Index: links only, whose dates tell when their papers appeared.

use std::borrow::Cow;

use citecast_corpus::{Record, Year};
use foldhash::HashMap;
use jiff::Span;

use super::{Database, PLAIN};
use crate::report::Log;
use crate::shelf::{NamedLinks, Part, Shelf};
use crate::table::{Dates, Scanner, Table};
use crate::values::date::{self, Parts, YEARS};
use crate::values::text::{before, contains};
use crate::{Error, Field, values};

pub const INDEX: Database = Database {
    format: "OpenCitations links",
    signatures: &["citing cited creation"],
    headers: &[(Field::Creation, "creation"), (Field::Timespan, "timespan")],
    ..PLAIN
};

/// The year, and the day of that year.
type Published = (Year, Option<u16>);

struct Link<'a> {
    /// The citing paper's and the cited paper's.
    ids: [Cow<'a, str>; 2],
    creation: &'a str,
    timespan: &'a str,
    line: u32,
}

#[derive(Clone, Copy)]
struct Dated {
    published: Published,
    /// From a timespan, not from the paper's own date as a citing one.
    is_derived: bool,
}

/// The DOI among a paper's ids, as in `omid:br/0612 doi:10.1000/x pmid:3`, or else the first of them.
fn id(cell: &str) -> Cow<'_, str> {
    values::doi(cell).unwrap_or_else(|| before(value(cell), b' ').into())
}

/// The API over several indexes writes `coci => value; doci => value`.
fn value(cell: &str) -> &str {
    if contains(cell, b'=') { cell.split_once("=> ").map_or(cell, |(_, rest)| before(rest, b';')) } else { cell }
}

impl<'a> Link<'a> {
    fn created(&self, dates: &Dates<'_, 'a>) -> Parts {
        let cell = value(self.creation);
        date::serial(cell).unwrap_or_else(|| dates.parts(cell, Field::Creation))
    }

    fn citing_date(&self, dates: &Dates<'_, 'a>) -> Option<Published> {
        let created = self.created(dates);
        Some((created.year?, created.date().map(|date| date.day_of_year() as u16)))
    }

    /// The timespan is as precise as the less precise of the two dates.
    fn cited_date(&self, dates: &Dates<'_, 'a>) -> Option<Published> {
        let (created, timespan) = (self.created(dates), value(self.timespan));
        let span: Span = timespan.parse().ok()?;
        let start = Parts { month: created.month.or(Some(7)), ..created }.date()?;
        let date = start.checked_sub(span).ok().filter(|date| YEARS.contains(&date.year().into()))?;
        let has_month = created.month.is_some() && timespan.contains('M');
        Some((date.year().into(), has_month.then(|| date.day_of_year() as u16)))
    }
}

/// Shelves every paper that some row dates. A paper's own date, as a citing one, is believed over a derived one.
pub fn read<'a>(table: &Table<'a>, shelf: &mut Shelf<'a>, log: &mut Log) -> Result<Part<'a>, Error> {
    let read_stretch = |body: &mut Scanner<'a>, log: &mut Log| {
        let mut links = Vec::new();
        table.each_row(body, log, |row, _| {
            let cell = |field| table.bare(row, field);
            let ids = [id(cell(Field::Citing)), id(cell(Field::Cited))];
            links.push(Link { ids, creation: cell(Field::Creation), timespan: cell(Field::Timespan), line: row.line });
            Ok(Ok(()))
        })?;
        Ok(links)
    };
    let (dates, mut named) = (Dates::new(table), NamedLinks::default());
    let mut numbers: HashMap<Box<str>, u32> = HashMap::default();
    // What is known of each id, and those that are dated, each with the line that first did so.
    let (mut known, mut order) = (Vec::<Option<Dated>>::new(), Vec::new());
    table.in_stretches(log, read_stretch, |links, first_line| {
        for link in links {
            let line = first_line + link.line;
            let ends = [0, 1].map(|end| {
                let id = &link.ids[end];
                // An export lists one paper's links after another's.
                let above =
                    named.links.last().map(|(ends, _)| ends[end]).filter(|&above| named.ids.get(above as usize) == id);
                let number = above.or_else(|| numbers.get(&**id).copied()).unwrap_or_else(|| {
                    numbers.insert(id.as_ref().into(), known.len() as u32);
                    named.ids.push(id);
                    known.push(None);
                    known.len() as u32 - 1
                });
                let (dated, is_derived) = (&mut known[number as usize], end == 1);
                if !id.is_empty()
                    && dated.is_none_or(|dated| dated.is_derived && !is_derived)
                    && let Some(published) = if is_derived { link.cited_date(&dates) } else { link.citing_date(&dates) }
                    && dated.replace(Dated { published, is_derived }).is_none()
                {
                    order.push((number as usize, line));
                }
                number
            });
            named.links.push((ends, line));
        }
        shelf.limits.check(table.name(), known.len() as u64, shelf.limits.papers as u64, "papers")?;
        shelf.limits.check_links(table.name(), named.links.len())
    })?;
    for (number, line) in order {
        let Some(Dated { published: (year, day), .. }) = known[number] else { continue };
        let id = named.ids.get(number);
        let doi = if id.starts_with("10.") { id } else { "" };
        shelf.push(table.document, line, Record { id, doi, year, day, ..Record::default() })?;
    }
    Ok(Part { named, ..Part::default() })
}
