//! A table whose cells know whether they are text or numbers.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Colour, numbers};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    Empty,
    Text(String),
    Number(f64),
    Count(f64),
    /// A year, an age or a rank: whole, and written without separators.
    Plain(i32),
    Share(f64),
    /// A model's name, with its colour and what it does.
    Model {
        name: String,
        colour: Colour,
        summary: String,
    },
    /// A paper that the page can open.
    Paper {
        id: String,
        title: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    /// What it means, where the name does not say.
    pub meaning: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(
        columns: impl IntoIterator<Item = impl Into<Column>>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        Self { columns: columns.into_iter().map(Into::into).collect(), rows: rows.into_iter().collect() }
    }

    /// Whether a column is set flush right.
    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row[column].value().is_some())
    }
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub fn value(&self) -> Option<f64> {
        match *self {
            Self::Number(value) | Self::Count(value) | Self::Share(value) => Some(value),
            Self::Plain(value) => Some(value.into()),
            _ => None,
        }
    }
}

impl From<Option<f64>> for Cell {
    fn from(value: Option<f64>) -> Self {
        value.filter(|value| value.is_finite()).map_or(Self::Empty, Self::Number)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Text(text) | Self::Model { name: text, .. } | Self::Paper { title: text, .. } => {
                formatter.write_str(text)
            }
            Self::Number(value) => formatter.write_str(&numbers::number(*value)),
            Self::Count(value) => formatter.write_str(&numbers::whole(*value)),
            Self::Plain(value) => value.fmt(formatter),
            Self::Share(value) => formatter.write_str(&numbers::percent(*value)),
        }
    }
}

impl From<String> for Column {
    fn from(name: String) -> Self {
        Self { name, meaning: String::new() }
    }
}

impl From<&str> for Column {
    fn from(name: &str) -> Self {
        name.to_owned().into()
    }
}

impl From<(&str, &str)> for Column {
    fn from((name, meaning): (&str, &str)) -> Self {
        Self { name: name.to_owned(), meaning: meaning.to_owned() }
    }
}
