//! What each column of a header row holds.

use citecast_corpus::Year;

use crate::sources::{self, Database};
use crate::values::text::folded;
use crate::values::{date, number};
use crate::{Field, report::quoted};

/// Longer cells are data, or a row split at the wrong separator.
const LONGEST_HEADER: usize = 80;
const COUNT_WORDS: [&str; 12] =
    ["", "c", "x", "y", "t", "yr", "year", "age", "cit", "cites", "citations", "citationsin"];

/// A header that stands for a period in which citations were received.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Period {
    Age(Year),
    Year(Year),
    Before,
    After,
}

impl Period {
    pub fn of(header: &str) -> Option<Self> {
        if header.len() > LONGEST_HEADER {
            return None;
        }
        let header = header.strip_suffix(".0").or(header.strip_suffix(",0")).unwrap_or(header);
        let name = folded(header);
        let word = name.trim_matches(|c: char| c.is_ascii_digit());
        let number = number::digits(name.trim_matches(|c: char| !c.is_ascii_digit())).map(|number| number as Year);
        match (word, number) {
            ("previousyears" | "earlieryears", None) => Some(Self::Before),
            ("followingyears" | "lateryears", None) => Some(Self::After),
            (_, Some(year)) if date::YEARS.contains(&year) => match word {
                "before" | "pre" | "priorto" | "andearlier" | "andbefore" => Some(Self::Before),
                "after" | "post" | "andlater" => Some(Self::After),
                _ if !COUNT_WORDS.contains(&word) => None,
                _ if header.contains(['<', '≤']) => Some(Self::Before),
                _ if header.contains(['>', '≥', '+']) => Some(Self::After),
                _ => Some(Self::Year(year)),
            },
            (_, Some(age @ ..500)) if COUNT_WORDS.contains(&word) => Some(Self::Age(age)),
            _ => None,
        }
    }
}

/// The columns of yearly counts.
#[derive(Clone, Debug, Default)]
pub struct Yearly {
    pub by_age: bool,
    /// Each year or age with its column, in rising order.
    pub columns: Vec<(Year, usize)>,
    pub before: Option<usize>,
    pub after: Option<usize>,
}

impl Yearly {
    fn among(periods: &[(Period, usize)]) -> Option<Self> {
        let find = |wanted| periods.iter().find(|&&(period, _)| period == wanted).map(|&(_, column)| column);
        let by_age = !periods.iter().any(|(period, _)| matches!(period, Period::Year(_)));
        let numbered = |&(period, column): &(Period, usize)| match period {
            Period::Age(age) if by_age => Some((age, column)),
            Period::Year(year) => Some((year, column)),
            _ => None,
        };
        let mut columns: Vec<_> = periods.iter().filter_map(numbered).collect();
        columns.sort_unstable();
        let stray = by_age && columns.len() == 1 && columns[0].0 != 0;
        (!columns.is_empty() && !stray).then(|| Self {
            by_age,
            columns,
            before: find(Period::Before),
            after: find(Period::After),
        })
    }
}

#[derive(Clone)]
pub struct Columns {
    /// Up to the last that is not empty.
    pub headers: Vec<String>,
    /// How many cells the header row has, empty ones included.
    pub written: usize,
    pub database: &'static Database,
    pub yearly: Option<Yearly>,
    names: Vec<String>,
    /// For each field, the columns that could hold it, best first.
    fields: Vec<Vec<usize>>,
}

impl Columns {
    pub fn new(mut headers: Vec<String>, assigned: &[(Field, String)]) -> Self {
        let written = headers.len();
        headers.truncate(headers.iter().rposition(|header| !header.is_empty()).map_or(0, |last| last + 1));
        let name = |header: &String| if header.len() > LONGEST_HEADER { String::new() } else { folded(header) };
        let names: Vec<String> = headers.iter().map(name).collect();
        let database = sources::recognise(&names);
        let mut columns = Self { headers, written, database, yearly: None, names, fields: Vec::new() };
        let chosen: Vec<(Field, usize)> =
            assigned.iter().filter_map(|(field, header)| Some((*field, columns.position(header)?))).collect();
        let is_free = |column: &usize| chosen.iter().all(|(_, taken)| taken != column);
        let named = |field: Field| match chosen.iter().find(|(assigned, _)| *assigned == field) {
            Some(&(_, column)) => vec![column],
            None => database.synonyms(field).flat_map(|synonym| columns.named(synonym)).filter(is_free).collect(),
        };
        columns.fields = Field::ALL.iter().copied().map(named).collect();
        let periods = columns.headers.iter().zip(0..).filter_map(|(header, at)| Some((Period::of(header)?, at)));
        let periods: Vec<_> = periods.filter(|(_, column)| is_free(column)).collect();
        // Web of Science has the tags C1 and C3.
        let is_counts = |yearly: &Yearly| database.is_plain() || !yearly.by_age || yearly.columns[0].0 == 0;
        columns.yearly = Yearly::among(&periods).filter(is_counts);
        columns.tell_two_years_apart(&chosen);
        columns
    }

    /// Beside `publication year` and a count, a bare `year` is the year of the citations.
    fn tell_two_years_apart(&mut self, chosen: &[(Field, usize)]) {
        let counted = self.has_any(&[Field::Count, Field::Citations]) && self.yearly.is_none();
        let is_qualified = self.get(Field::Year).is_some_and(|column| self.names[column].contains("pub"));
        let bare = self.named("year").next();
        if counted && is_qualified && chosen.is_empty() && self.database.is_plain() {
            self.fields[Field::CitationYear as usize].extend(bare);
        }
    }

    /// The columns whose folded header is `name`.
    pub fn named(&self, name: &str) -> impl Iterator<Item = usize> {
        (0..self.names.len()).filter(move |&column| self.names[column] == name)
    }

    pub fn last_starting_with(&self, start: &str) -> Option<usize> {
        self.names.iter().rposition(|name| name.starts_with(start))
    }

    /// The column with a header as the user gave it.
    pub fn position(&self, header: &str) -> Option<usize> {
        let name = folded(header);
        let exact = self.headers.iter().position(|own| own == header.trim());
        exact.or_else(|| self.named(&name).next().filter(|_| !name.is_empty()))
    }

    #[inline]
    pub fn all(&self, field: Field) -> &[usize] {
        &self.fields[field as usize]
    }

    #[inline]
    pub fn get(&self, field: Field) -> Option<usize> {
        self.all(field).first().copied()
    }

    pub fn has(&self, field: Field) -> bool {
        self.get(field).is_some()
    }

    pub fn has_any(&self, fields: &[Field]) -> bool {
        fields.iter().any(|&field| self.has(field))
    }

    /// How much this row looks like a header.
    pub fn recognised(&self) -> usize {
        (0..self.names.len()).filter(|column| self.fields.iter().any(|columns| columns.first() == Some(column))).count()
    }

    /// What would make the columns mean two things, or leave a hole in the yearly counts.
    pub fn conflict(&self) -> Option<String> {
        let decisive = [Field::Id, Field::Year, Field::Citations, Field::Count, Field::Citing, Field::Cited];
        let doubled = decisive.iter().find_map(|&field| match *self.all(field) {
            [first, second, ..] if self.names[first] == self.names[second] => Some(second),
            _ => None,
        });
        let yearly = self.yearly.as_ref().map_or(&[][..], |yearly| &yearly.columns);
        let step = yearly.windows(2).find(|pair| pair[1].0 != pair[0].0 + 1);
        let header = |column: usize| quoted(&self.headers[column]);
        match (doubled, step) {
            (None, Some(&[(from, left), (to, right)])) if from != to => Some(format!(
                "the yearly columns jump from {} to {}. Add the years between them.",
                header(left),
                header(right)
            )),
            (Some(column), _) | (_, Some(&[_, (_, column)])) => {
                Some(format!("two columns are headed {}. Remove or rename one.", header(column)))
            }
            _ => None,
        }
    }
}
