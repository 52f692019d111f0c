//! Predictions made elsewhere, in the layout that a back-test writes.

use serde::{Deserialize, Serialize};

use crate::document::{self, Document};
use crate::report::{Fault, Log, Reason};
use crate::table::{Columns, Layout, Row, Table, header};
use crate::values::{number, unguarded};
use crate::{Error, Field, File, Limits};

static NO_ID: Reason = Reason::skipped("The id is missing", "Fill it in.");
static BAD_AGE: Reason = Reason::skipped("The age is not a whole number of years", "Correct it.");
static BAD_NUMBER: Reason = Reason::skipped("The prediction is not a number", "Correct it, or remove the row.");
static AMBIGUOUS: Reason = Reason::skipped(
    "The prediction is ambiguous, as its mark could be a decimal or a thousands separator",
    "Write the numbers without thousands separators, and one of them with other than three decimals.",
);

/// The citations that a model expects for a paper in one year of its age.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    pub id: String,
    pub model: String,
    pub age: usize,
    pub predicted: f64,
}

fn fits(columns: &Columns) -> bool {
    columns.has_any(&[Field::Id, Field::Doi]) && columns.has(Field::Age) && columns.has(Field::Predicted)
}

fn open(file: &File) -> Result<Vec<Result<Document<'_>, Error>>, Error> {
    let opened = document::open_all(std::slice::from_ref(file), &Limits::NATIVE, &mut Vec::new())?;
    Ok(opened.into_iter().flatten().collect())
}

/// Whether the file is a table with `id`, `age` and `predicted`.
pub fn is_predictions(file: &File) -> bool {
    let head = File { name: String::new(), bytes: document::head(&file.bytes) };
    let has_header = |document: &Document| header::find(&document.text, &[], fits).is_ok();
    open(&head).is_ok_and(|documents| documents.iter().flatten().any(has_header))
}

/// Any row that cannot be read is an error, as scores over part of a model's predictions would mislead.
pub fn read_predictions(file: &File) -> Result<Vec<Prediction>, Error> {
    let documents = open(file)?;
    let found = documents
        .iter()
        .flatten()
        .find_map(|document| Some(Table::new(document, header::find(&document.text, &[], fits).ok()?, Layout::Papers)));
    let Some(table) = found else {
        let lack =
            Error::new(&file.name, "predictions need the columns “id”, “age” and “predicted”. Add or rename them.");
        return Err(documents.into_iter().find_map(Result::err).unwrap_or(lack));
    };
    let name = file.name.rsplit(['/', '\\']).next().unwrap_or("");
    let stem = name.trim_end_matches(".gz").rsplit_once('.').map_or(name, |(stem, _)| stem);
    let (mut predictions, mut log, mark) = (Vec::new(), Log::default(), decimal_mark(&table));
    table.each_row(&mut table.body.clone(), &mut log, |row, _| {
        Ok(prediction(&table, row, stem, mark).map(|prediction| predictions.push(prediction)))
    })?;
    match table.issues(&log).first() {
        Some(issue) => Err(Error::new(table.name(), format!("row {}: {}", issue.rows[0], issue.reason))),
        None if predictions.is_empty() => Err(Error::new(table.name(), "it has a header but no rows. Save it again.")),
        None => Ok(predictions),
    }
}

/// The mark of the first prediction that has only one reading, else the one that the separator implies.
fn decimal_mark(table: &Table) -> Option<char> {
    let mut shown = None;
    table.survey(|row| {
        let cell = table.bare(row, Field::Predicted);
        shown = shown.or_else(|| {
            let (value, grouped) = number::readings(cell)?;
            cell.chars().rfind(|c| matches!(c, '.' | ',')).filter(|_| grouped.is_none() && value < 1e6)
        });
    });
    shown.or(table.decimal_mark())
}

fn prediction<'a>(table: &Table<'a>, row: &Row<'a>, stem: &str, mark: Option<char>) -> Result<Prediction, Fault> {
    let fault = |reason, field| Fault(reason, table.columns.get(field));
    let id = table.text(row, if table.columns.has(Field::Id) { Field::Id } else { Field::Doi });
    if id.is_empty() {
        return Err(Fault(&NO_ID, None));
    }
    let age = number::count(table.bare(row, Field::Age), |_| Some(true)).ok().and_then(number::Count::known);
    let age = age.ok_or(fault(&BAD_AGE, Field::Age))? as usize;
    let cell = table.bare(row, Field::Predicted);
    let predicted = match (number::readings(cell).ok_or(fault(&BAD_NUMBER, Field::Predicted))?, mark) {
        ((_, Some(_)), None) => return Err(fault(&AMBIGUOUS, Field::Predicted)),
        ((_, Some(grouped)), Some(mark)) if !cell.contains(mark) => grouped,
        ((decimal, _), _) => decimal,
    };
    let model = table.text(row, Field::Model);
    let model = if model.is_empty() { stem } else { unguarded(&model) };
    Ok(Prediction { id: unguarded(&id).to_owned(), model: model.to_owned(), age, predicted })
}
