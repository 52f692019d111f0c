//! Tables as CSV and Excel, in which users' text stays text.

use std::fmt::Write as _;

use rayon::prelude::*;

use crate::{Cell, Column};

const BATCH: usize = 4096;

/// The rows of one table. They arrive one by one, as there may be millions.
pub struct Sheet<'a> {
    pub name: &'static str,
    pub columns: Vec<Column>,
    pub rows: Box<dyn Iterator<Item = Vec<Cell>> + 'a>,
}

impl Sheet<'_> {
    pub fn of(name: &'static str, table: crate::Table) -> Self {
        Self { name, columns: table.columns, rows: Box::new(table.rows.into_iter()) }
    }

    /// Numbers keep six decimals. Text that a spreadsheet would run as a formula gets an apostrophe before it.
    pub fn write_csv(mut self, mut output: impl std::io::Write) -> std::io::Result<()> {
        let mut rows = vec![self.columns.into_iter().map(|column| Cell::Text(column.name)).collect()];
        while !rows.is_empty() {
            // Other threads spell out one batch while this one works out the next.
            let (batch, mut text) = (std::mem::take(&mut rows), Vec::new());
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| text = batch.par_chunks(BATCH / 16).map(csv_lines).collect());
                rows.extend(self.rows.by_ref().take(BATCH));
            });
            text.into_iter().try_for_each(|lines| output.write_all(&lines?))?;
        }
        output.flush()
    }

    pub fn to_csv(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_csv(&mut bytes).expect("memory accepts every write");
        bytes
    }
}

fn csv_lines(rows: &[Vec<Cell>]) -> std::io::Result<Vec<u8>> {
    let (mut writer, mut field) = (csv::Writer::from_writer(Vec::new()), String::new());
    for row in rows {
        for cell in row {
            field.clear();
            let _ = match cell.value().map(|value| (value * 1e6).round() / 1e6) {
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

#[cfg(feature = "excel")]
pub fn workbook(sheets: Vec<Sheet>) -> Result<Vec<u8>, String> {
    use rust_xlsxwriter::{Format, Workbook, XlsxError};
    const LONGEST_CELL: usize = 32_000;

    let write = || {
        let mut workbook = Workbook::new();
        for sheet in sheets {
            let page = workbook.add_worksheet().set_name(sheet.name)?.set_freeze_panes(1, 0)?;
            page.write_row_with_format(
                0,
                0,
                sheet.columns.iter().map(|column| &column.name),
                &Format::new().set_bold(),
            )?;
            for (row, cells) in (1..).zip(sheet.rows) {
                for (column, cell) in (0..).zip(&cells) {
                    match cell.value() {
                        Some(value) => page.write_number(row, column, value)?,
                        None => {
                            page.write_string(row, column, crate::numbers::shortened(&cell.to_string(), LONGEST_CELL))?
                        }
                    };
                }
            }
        }
        workbook.save_to_buffer()
    };
    write().map_err(|error| match error {
        XlsxError::RowColumnLimitError => {
            "Excel holds at most 1,048,576 rows. Save this table as CSV instead.".to_owned()
        }
        error => format!("The Excel file could not be written: {error}"),
    })
}

#[test]
fn a_formula_stays_text_and_a_negative_number_stays_a_number() {
    let row = vec![Cell::text("=SUM(A1)"), Cell::Number(-0.123_456_78), Cell::Count(12_000.0), Cell::Empty];
    let csv = Sheet::of("", crate::Table::new(["@a", "b", "c", "d,e"], [row])).to_csv();
    assert_eq!(String::from_utf8(csv).unwrap(), "'@a,b,c,\"d,e\"\n'=SUM(A1),-0.123457,12000,\n");
}
