//! Finds the separator and the header row, below whatever title rows there are.

use super::columns::{Columns, Period};
use super::scan::{Row, Scanner};
use crate::document::Document;
use crate::report::{quoted, shortened};
use crate::{Error, Field, Preview};

const SEPARATORS: [u8; 4] = *b",\t;|";
const MOST_TITLE_ROWS: usize = 60;
const MOST_COLUMNS: usize = 2000;
const PREVIEW_ROWS: usize = 8;
/// The header is looked for in this many bytes.
const HEAD: usize = 1 << 18;

#[derive(Clone)]
pub struct Header<'a> {
    pub columns: Columns,
    pub title_rows: Vec<Row<'a>>,
    /// Placed after the header.
    pub body: Scanner<'a>,
    line: u32,
}

/// The first row that `fits`, with the separator that gives it most known columns; else the likeliest row.
pub fn find<'a>(
    text: &'a str,
    assigned: &[(Field, String)],
    fits: impl Fn(&Columns) -> bool,
) -> Result<Header<'a>, Option<Box<Header<'a>>>> {
    let head = &text[..text.floor_char_boundary(HEAD)];
    let mut searches = SEPARATORS.map(|separator| (Scanner::new(head, separator, 1), Vec::new()));
    let mut likeliest: Option<((bool, usize, usize), Header)> = None;
    for _ in 0..MOST_TITLE_ROWS {
        for (scanner, title_rows) in &mut searches {
            let mut row = Row::default();
            if !scanner.read(&mut row) {
                continue;
            }
            let columns = Columns::new(headers(&row, title_rows.last()), assigned);
            let filled = columns.headers.iter().filter(|header| !header.is_empty()).count();
            // One known word may be chance. Among rows without two, the first that is widest is the header.
            let score = (fits(&columns), columns.recognised().max(1), filled);
            if likeliest.as_ref().is_none_or(|(best, _)| score > *best) {
                let body = Scanner::new(&text[head.len() - scanner.rest().len()..], scanner.separator(), scanner.line);
                likeliest = Some((score, Header { columns, title_rows: title_rows.clone(), body, line: row.line }));
            }
            title_rows.push(row);
        }
        if let Some((_, header)) = likeliest.take_if(|((fits, ..), _)| *fits) {
            return Ok(header);
        }
    }
    Err(likeliest.map(|(_, header)| Box::new(header)))
}

/// A Scopus citation overview names its years on the row above, and has their sums in the header's own row.
fn headers(row: &Row, above: Option<&Row>) -> Vec<String> {
    let mut headers: Vec<String> = (0..row.cells.len().min(MOST_COLUMNS)).map(|at| row.text(at).into_owned()).collect();
    let Some(above) = above else { return headers };
    let is_period = |at: usize| Period::of(above.bare(at)).is_some_and(|period| !matches!(period, Period::Age(_)));
    let is_sum = |header: &String| !header.contains(|c: char| c.is_alphabetic() || c == '<');
    let periods: Vec<usize> = (0..headers.len()).filter(|&at| is_period(at)).collect();
    let sums = periods.iter().filter(|&&at| is_sum(&headers[at])).count();
    let heads_others = headers.iter().enumerate().any(|(at, header)| !is_sum(header) && above.bare(at).is_empty());
    if periods.len() > 1 && 2 * sums > periods.len() && heads_others {
        for (at, header) in headers.iter_mut().enumerate() {
            if is_period(at) || (is_sum(header) && !above.bare(at).is_empty()) {
                *header = above.text(at).into_owned();
            }
        }
    }
    headers
}

impl Header<'_> {
    /// An error that shows the header and the first rows.
    pub fn refusal(&self, document: &Document, lack: &str) -> Error {
        let headers = &self.columns.headers;
        let mut shown: Vec<String> = headers.iter().take(8).map(|header| quoted(header)).collect();
        shown.extend((headers.len() > shown.len()).then(|| "…".to_owned()));
        let problem = format!("{lack} The header seems to be row {}: {}.", self.line, shown.join(", "));
        Error { preview: preview(document, &self.columns, &self.body), ..Error::new(&document.name, problem) }
    }
}

/// None for a single column, which no assignment could make a table.
pub fn preview(document: &Document, columns: &Columns, body: &Scanner) -> Option<Preview> {
    let headers = columns.headers.clone();
    let (mut body, mut row, mut rows) = (body.clone(), Row::default(), Vec::new());
    while rows.len() < PREVIEW_ROWS && body.read(&mut row) {
        rows.push((0..headers.len()).map(|column| shortened(&row.text(column), 200)).collect());
    }
    (headers.len() > 1).then(|| Preview { file: document.name.clone(), headers, rows })
}
