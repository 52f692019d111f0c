//! When a table's papers appeared, and when it was exported.

use std::sync::OnceLock;

use citecast_corpus::{Date, Year};

use super::{Row, Table};
use crate::Field;
use crate::report::{Fault, Log, Reason, quoted};
use crate::values::date::{self, Parts};
use crate::values::is_unknown;
use crate::values::number::readings;

static NO_YEAR: Reason = Reason::skipped("The paper has no year", "Fill in its year of publication.");
static BAD_YEAR: Reason =
    Reason::skipped("The year is not one from 1500 to 2100", "Correct it, and write it with four digits.");
static EARLY_ACCESS: Reason = Reason::repaired("The paper is in early access, and is dated by that");
static SERIAL: Reason = Reason::repaired("The date is a number, and was read as a spreadsheet's count of days");
static AMBIGUOUS: Reason =
    Reason::repaired("Day and month cannot be told apart, so only the year is used. YYYY-MM-DD is unambiguous");
static IMPOSSIBLE: Reason = Reason::repaired("The day or month does not exist, so only the year is used");

pub struct Dates<'t, 'a> {
    table: &'t Table<'a>,
    /// For the dates of publication and of export: whether the day comes first, if any row shows it.
    day_first: [OnceLock<Option<bool>>; 2],
}

impl<'t, 'a> Dates<'t, 'a> {
    pub fn new(table: &'t Table<'a>) -> Self {
        Self { table, day_first: Default::default() }
    }

    /// The date in a cell of a field, which stays unordered only if the whole column is ambiguous.
    pub fn parts(&self, cell: &str, field: Field) -> Parts {
        let parts = date::parse(cell);
        if !parts.is_ambiguous() {
            return parts.ordered(parts.shows_day_first().unwrap_or(true));
        }
        let day_first = self.day_first[usize::from(field == Field::ExportedOn)].get_or_init(|| {
            let mut shown = [false; 2];
            self.table.survey(|row| {
                if let Some(day_first) = date::parse(self.table.bare(row, field)).shows_day_first() {
                    shown[usize::from(day_first)] = true;
                }
            });
            (shown[0] != shown[1]).then_some(shown[1])
        });
        day_first.map_or(parts, |day_first| parts.ordered(day_first))
    }

    /// The year of publication and the day of that year.
    #[inline]
    pub fn published(&self, row: &Row<'a>, log: &mut Log) -> Result<(Year, Option<u16>), Fault> {
        let table = self.table;
        let cell = table.bare(row, Field::Year);
        let year = if cell.is_empty() { None } else { date::year(cell) };
        match year {
            Some(year) if cell.len() == 4 && table.bare(row, Field::Date).is_empty() => Ok((year, None)),
            None if !is_missing(cell) => Err(Fault(&BAD_YEAR, table.columns.get(Field::Year))),
            _ => self.published_on(row, year, log),
        }
    }

    fn published_on(&self, row: &Row<'a>, year: Option<Year>, log: &mut Log) -> Result<(Year, Option<u16>), Fault> {
        let table = self.table;
        let fault = |reason, field| Fault(reason, table.columns.get(field));
        let field = match year {
            None if !table.bare(row, Field::EarlyDate).is_empty() => Field::EarlyDate,
            Some(_) if !table.columns.has(Field::Date) => Field::Year,
            _ => Field::Date,
        };
        let cell = table.bare(row, field);
        let mut parts = self.parts(cell, field);
        if field == Field::EarlyDate {
            log.note(&EARLY_ACCESS, row.line);
        } else if field == Field::Year && readings(cell).is_some() {
            parts = Parts::default();
        } else if let Some(serial) = parts.year.is_none().then(|| date::serial(cell)).flatten() {
            table.note(log, row, fault(&SERIAL, field));
            parts = serial;
        }
        let Some(year) = year.or(parts.year) else {
            return Err(if is_missing(cell) { Fault(&NO_YEAR, None) } else { fault(&BAD_YEAR, field) });
        };
        let day = parts.date_in(year);
        if parts.is_ambiguous() {
            table.note(log, row, fault(&AMBIGUOUS, field));
        } else if day.is_none() && parts.month.is_some_and(|month| month != 0) {
            table.note(log, row, fault(&IMPOSSIBLE, field));
        }
        let same_year = parts.year.is_none_or(|own| own == year);
        Ok((year, day.filter(|_| same_year).map(|day| day.day_of_year() as u16)))
    }

    /// The latest date in the column for it, else the one in a title row.
    pub fn exported_on(&self, log: &mut Log) -> Option<Date> {
        let (mut latest, mut ambiguous) = (None, None);
        if self.table.columns.has(Field::ExportedOn) {
            // Spreadsheets that separate cells with semicolons put the day first.
            let day_first = self.table.body.separator() == b';';
            for cell in self.table.changing_cells(Field::ExportedOn) {
                let parts = date::serial(cell).unwrap_or_else(|| self.parts(cell, Field::ExportedOn));
                let date = parts.ordered(day_first).date();
                if date > latest || (latest.is_none() && !cell.is_empty()) {
                    (latest, ambiguous) = (date, (date.is_none() || parts.is_ambiguous()).then_some(cell));
                }
            }
        }
        if let Some(cell) = ambiguous.map(quoted) {
            let taken = latest.map_or("is not used".to_owned(), |date| format!("was read as {date}"));
            log.notices.push(format!("the export date {cell} is ambiguous, and {taken}. YYYY-MM-DD is unambiguous."));
        }
        latest.or_else(|| self.table.title_rows.iter().find_map(|row| date_of_export(&row.cells.join(", "))))
    }
}

fn is_missing(cell: &str) -> bool {
    matches!(cell, "" | "0" | "-") || is_unknown(cell)
}

/// The date in a line such as "About the data: Exported on Nov 04, 2024. Criteria: …".
fn date_of_export(line: &str) -> Option<Date> {
    let line = line.to_lowercase();
    let phrases = ["exported on", "export date", "date of export", "generated on", "date of creation", "date exported"];
    let (_, after) = phrases.iter().find_map(|phrase| line.split_once(phrase))?;
    let words: Vec<&str> = after.trim_start_matches([':', ',', ' ']).split_whitespace().take(4).collect();
    (1..=words.len()).map(|length| date::parse(&words[..length].join(" "))).find(|parts| parts.year.is_some()).and_then(
        |parts| if parts.is_ambiguous() { None } else { parts.ordered(parts.shows_day_first().unwrap_or(true)).date() },
    )
}
