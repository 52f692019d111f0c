//! Tables as CSV and Excel, in which users' text stays text.

use std::fmt::Write as _;
use std::io;
use std::ops::Range;

use rayon::prelude::*;

use crate::{Cell, Column, Table};

#[cfg(feature = "excel")]
mod excel;

/// Rows that one thread works out at a time, and that all hold in memory together.
const PART: usize = 256;
const BATCH: usize = 64 * PART;

/// A table whose rows are worked out as they are written, as there may be millions.
pub struct Sheet<'a> {
    name: &'static str,
    columns: Vec<Column>,
    height: usize,
    row: Box<dyn Fn(usize) -> Vec<Cell> + Sync + 'a>,
}

impl<'a> Sheet<'a> {
    pub fn new(
        name: &'static str,
        columns: impl IntoIterator<Item = impl Into<Column>>,
        height: usize,
        row: impl Fn(usize) -> Vec<Cell> + Sync + 'a,
    ) -> Self {
        Self { name, columns: columns.into_iter().map(Into::into).collect(), height, row: Box::new(row) }
    }

    pub fn of(name: &'static str, Table { columns, rows }: Table) -> Self {
        Self::new(name, columns, rows.len(), move |row| rows[row].clone())
    }

    /// Text that a spreadsheet would run as a formula gets an apostrophe before it.
    pub fn write_csv(&self, mut output: impl io::Write) -> io::Result<()> {
        output.write_all(&csv_lines([self.columns.iter().map(|column| Cell::text(&column.name)).collect()])?)?;
        self.parts(|rows| csv_lines(rows.map(&self.row))).try_for_each(|lines| output.write_all(&lines?))?;
        output.flush()
    }

    pub fn to_csv(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_csv(&mut bytes).expect("memory accepts every write");
        bytes
    }

    /// What `work` makes of each run of rows, in order.
    fn parts<T: Send>(&self, work: impl Fn(Range<usize>) -> T + Sync) -> impl Iterator<Item = T> {
        let runs = |rows: Range<usize>, size| rows.clone().step_by(size).map(move |at| at..rows.end.min(at + size));
        runs(0..self.height, BATCH)
            .flat_map(move |batch| Vec::from_iter(runs(batch, PART)).into_par_iter().map(&work).collect::<Vec<T>>())
    }
}

/// Numbers keep six decimals.
fn rounded(cell: &Cell) -> Option<f64> {
    cell.value().map(|value| (value * 1e6).round() / 1e6)
}

fn csv_lines(rows: impl IntoIterator<Item = Vec<Cell>>) -> io::Result<Vec<u8>> {
    let (mut writer, mut field) = (csv::Writer::from_writer(Vec::new()), String::new());
    for row in rows {
        for cell in &row {
            field.clear();
            let _ = match rounded(cell) {
                Some(value) if value.fract() == 0.0 => write!(field, "{}", value as i64),
                Some(value) => write!(field, "{value}"),
                None => write!(field, "{cell}"),
            };
            if cell.value().is_none() && field.starts_with(['=', '+', '-', '@', '\t', '\r']) {
                field.insert(0, '\'');
            }
            writer.write_field(&field)?;
        }
        writer.write_record(None::<&[u8]>)?;
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

#[test]
fn a_formula_stays_text_and_a_negative_number_stays_a_number() {
    let row = vec![Cell::text("=SUM(A1)"), Cell::Number(-0.123_456_78), Cell::Count(12_000.0), Cell::Empty];
    let csv = Sheet::of("", Table::new(["@a", "b", "c", "d,e"], [row])).to_csv();
    assert_eq!(String::from_utf8(csv).unwrap(), "'@a,b,c,\"d,e\"\n'=SUM(A1),-0.123457,12000,\n");
}

#[test]
fn every_row_is_written_once_and_in_order() {
    for height in [0, 1, PART, 2 * BATCH + 1] {
        let csv = Sheet::new("", ["n"], height, |row| vec![Cell::Plain(row as i32)]).to_csv();
        let rows = String::from_utf8(csv).unwrap().lines().skip(1).map(str::parse).collect::<Result<Vec<usize>, _>>();
        assert_eq!(rows.unwrap(), Vec::from_iter(0..height));
    }
}
