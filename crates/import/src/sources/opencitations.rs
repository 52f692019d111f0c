//! The OpenCitations Index: links only, whose dates tell when their papers appeared.

use std::borrow::Cow;

use citecast_corpus::{Record, Texts, Year};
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
    cells: [&'a str; 2],
    creation: &'a str,
    timespan: &'a str,
    line: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Citing,
    Cited,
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

/// Numbers the papers that the links name, and dates them.
struct Register<'t, 'a> {
    dates: Dates<'t, 'a>,
    /// By id, and by each cell in which that was found.
    numbers: HashMap<Box<str>, u32>,
    /// The last cell at each end. An export lists one paper's links after another's.
    above: [Option<(&'a str, u32)>; 2],
    ids: Texts,
    /// Each paper's date, and the end of a link at which it was found.
    known: Vec<Option<(Published, End)>>,
    /// The papers that are dated, each with the line that first did so.
    order: Vec<(usize, u32)>,
}

impl<'t, 'a> Register<'t, 'a> {
    fn new(dates: Dates<'t, 'a>) -> Self {
        Self {
            dates,
            numbers: HashMap::default(),
            above: [None; 2],
            ids: Texts::default(),
            known: Vec::new(),
            order: Vec::new(),
        }
    }

    fn number(&mut self, cell: &'a str) -> u32 {
        if let Some(&number) = self.numbers.get(cell) {
            return number;
        }
        let number = *self.numbers.entry(id(cell).into()).or_insert_with_key(|id| {
            self.ids.push(id);
            self.known.push(None);
            self.known.len() as u32 - 1
        });
        self.numbers.insert(cell.into(), number);
        number
    }

    /// A paper's own date, as a citing one, is believed over one derived from a timespan.
    #[inline]
    fn enter(&mut self, link: &Link<'a>, end: End, line: u32) -> u32 {
        let cell = link.cells[end as usize];
        let number = match self.above[end as usize] {
            Some((above, number)) if above == cell => number,
            _ => self.number(cell),
        };
        self.above[end as usize] = Some((cell, number));
        let known = &mut self.known[number as usize];
        if known.is_none_or(|(_, found_at)| (found_at, end) == (End::Cited, End::Citing))
            && !self.ids.get(number as usize).is_empty()
            && let Some(date) =
                if end == End::Cited { link.cited_date(&self.dates) } else { link.citing_date(&self.dates) }
            && known.replace((date, end)).is_none()
        {
            self.order.push((number as usize, line));
        }
        number
    }
}

/// Shelves every paper that some row dates.
pub fn read<'a>(table: &Table<'a>, shelf: &mut Shelf<'a>, log: &mut Log) -> Result<Part<'a>, Error> {
    let read_stretch = |body: &mut Scanner<'a>, log: &mut Log| {
        let mut links = Vec::new();
        table.each_row(body, log, |row, _| {
            let cell = |field| table.bare(row, field);
            let cells = [cell(Field::Citing), cell(Field::Cited)];
            links.push(Link {
                cells,
                creation: cell(Field::Creation),
                timespan: cell(Field::Timespan),
                line: row.line,
            });
            Ok(Ok(()))
        })?;
        Ok(links)
    };
    let (mut register, mut links) = (Register::new(Dates::new(table)), Vec::new());
    table.in_stretches(log, read_stretch, |stretch, first_line| {
        for link in stretch {
            let line = first_line + link.line;
            links.push(([End::Citing, End::Cited].map(|end| register.enter(&link, end, line)), line));
        }
        shelf.limits.check(table.name(), register.known.len() as u64, shelf.limits.papers as u64, "papers")?;
        shelf.limits.check_links(table.name(), links.len())
    })?;
    for &(number, line) in &register.order {
        let Some(((year, day), _)) = register.known[number] else { continue };
        let id = register.ids.get(number);
        let doi = if id.starts_with("10.") { id } else { "" };
        shelf.push(table.document, line, Record { id, doi, year, day, ..Record::default() })?;
    }
    Ok(Part { named: NamedLinks { ids: register.ids, links }, ..Part::default() })
}
