//! Papers, their citations and their authors.
//!
//! A [`Corpus`] holds everything that was read. Models never get one: they get an [`AsOf`], which shows only what
//! was known at the end of one year.

mod columns;
mod corpus;
mod history;
mod papers;
mod view;

pub use columns::{Labels, Rows, Texts};
pub use corpus::{Corpus, Dating};
pub use history::History;
pub use jiff::civil::Date;
pub use papers::{Paper, Papers, Record};
pub use view::AsOf;

/// A calendar year.
pub type Year = i32;
