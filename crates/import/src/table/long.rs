//! Tables with one row for each paper and year of citation.

use std::borrow::Cow;

use citecast_corpus::{Paper, Record, Year};
use foldhash::HashMap;

use super::{Dates, Row, Table, papers};
use crate::counts::Counts;
use crate::report::{Fault, Log, Reason};
use crate::shelf::{Part, Shelf};
use crate::values::{date, number::Count};
use crate::{Error, Field};

/// The oldest papers may well go uncited for this many years. A longer silence means that the counts start late.
const QUIET_YEARS: Year = 2;

static NO_ID: Reason = Reason::skipped("The row has no id", "Repeat the paper's id on each of its rows.");
static BAD_YEAR: Reason =
    Reason::skipped("The citation year is not one from 1500 to 2100", "Correct it, and write it with four digits.");
static OTHER_YEAR: Reason = Reason::skipped(
    "An earlier row gives this id another year of publication",
    "Give each paper its own id and one year.",
);
static REPEATED: Reason =
    Reason::merged("The paper already has a count for this year, and the larger one is kept", "Keep one row.");

struct Entry {
    paper: Paper,
    year: Year,
    /// None where the table says that it is not known.
    count: Option<u32>,
    line: u32,
}

pub fn read<'a>(table: &Table<'a>, shelf: &mut Shelf<'a>, log: &mut Log) -> Result<Part<'a>, Error> {
    let dates = Dates::new(table);
    let (mut seen, mut entries) = (Shelf::new(shelf.limits), Vec::new());
    let mut numbers: HashMap<Cow<str>, Paper> = HashMap::default();
    let mut previous = (Cow::Borrowed(""), Paper(0));
    table.each_row(&mut table.body.clone(), log, |row, log| {
        let id = Some(papers::id(table, row)).filter(|id| !id.is_empty());
        let id = id.unwrap_or_else(|| table.text(row, Field::Title));
        let mut cells = || {
            let (year, day) = papers::published(table, &dates, row, log)?;
            if id.is_empty() { Err(Fault(&NO_ID, None)) } else { Ok((year, day, citations(table, row, year)?)) }
        };
        let (year, day, citations) = match cells() {
            Ok(cells) => cells,
            Err(fault) => return Ok(Err(fault)),
        };
        if id != previous.0 {
            let paper = *numbers.entry(id.clone()).or_insert(Paper(seen.papers.len() as u32));
            if paper.index() == seen.papers.len() {
                let dated = Record { year, day, ..Record::default() };
                papers::with_texts(table, row, dated, &mut Default::default(), |record| {
                    seen.push(table.document, row.line, record)
                })?;
            }
            previous = (id, paper);
        }
        if seen.papers.year(previous.1) != year {
            return Ok(Err(Fault(&OTHER_YEAR, table.columns.get(Field::Year))));
        }
        entries.extend(citations.map(|(year, count)| Entry { paper: previous.1, year, count, line: row.line }));
        Ok(Ok(()))
    })?;
    entries.sort_unstable_by_key(|entry| (entry.paper, entry.year, entry.line));
    entries.dedup_by(|later, kept| {
        let repeated = (later.paper, later.year) == (kept.paper, kept.year);
        if repeated {
            kept.count = kept.count.max(later.count);
            log.note(&REPEATED, later.line);
        }
        repeated
    });
    shelve(table, &seen, &entries, shelf, log)?;
    Ok(Part { exported_on: dates.exported_on(log), ..Part::default() })
}

/// The row's year and count. A row with neither stands for a paper that was never cited.
fn citations<'a>(table: &Table<'a>, row: &Row<'a>, published: Year) -> Result<Option<(Year, Option<u32>)>, Fault> {
    let columns = &table.columns;
    let counted = columns.get(Field::Count).or(columns.get(Field::Citations));
    let count = counted.map_or(Ok(Count::Blank), |column| table.count(row, column))?;
    let column = columns.get(Field::CitationYear).or(columns.get(Field::Age));
    let cell = column.map_or("", |column| row.bare(column));
    let year = match columns.has(Field::CitationYear) {
        true => date::year(cell),
        false => cell.parse().ok().and_then(|age| published.checked_add(age)).filter(|year| date::YEARS.contains(year)),
    };
    match (year, count) {
        (Some(year), Count::Blank) => Ok(Some((year, Some(0)))),
        (Some(year), count) => Ok(Some((year, count.known()))),
        (None, count) if count.known().unwrap_or(0) == 0 && !cell.contains(|c: char| c.is_ascii_digit()) => Ok(None),
        (None, _) => Err(Fault(&BAD_YEAR, column)),
    }
}

/// Within the years that the table covers, a year without a row has no citations.
fn shelve(table: &Table, seen: &Shelf, mut entries: &[Entry], shelf: &mut Shelf, log: &mut Log) -> Result<(), Error> {
    let years = || entries.iter().filter(|entry| entry.count.is_some()).map(|entry| entry.year);
    let oldest = seen.papers.years().iter().copied().min().unwrap_or(0);
    let (first_cited, last) = (years().min().unwrap_or(oldest), years().max().unwrap_or(oldest));
    let first = if first_cited > oldest + QUIET_YEARS { first_cited } else { oldest.min(first_cited) };
    if first > oldest {
        log.notices.push(format!("its counts start in {first}. Earlier years are taken as unknown, not as zero."));
    }
    let mut counts = Counts::default();
    for paper in seen.papers.all() {
        let (own, record);
        (own, entries) = entries.split_at(entries.iter().take_while(|entry| entry.paper == paper).count());
        record = seen.papers.record(paper);
        let known = || own.iter().filter_map(|entry| Some((entry.year, entry.count?)));
        let start = known().next().map_or(record.year, |(year, _)| year.min(record.year)).max(first);
        counts.fill(start, last, known());
        counts.align(record.year, None);
        if let Some(gap) = own.iter().find(|entry| entry.count.is_none() && entry.year >= counts.first_year) {
            let kept = ((gap.year - counts.first_year) as usize).min(counts.yearly.len());
            counts.later = counts.yearly.drain(kept..).fold(counts.later, u32::saturating_add);
        }
        shelf.push(table.document, seen.lines[paper.index()], Record { history: Some(counts.history()), ..record })?;
    }
    Ok(())
}
