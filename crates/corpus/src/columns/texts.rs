//! Columns of strings.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{append_ends, span};

/// A column of strings in one allocation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Texts {
    text: String,
    ends: Vec<u32>,
}

impl Texts {
    pub(crate) fn of<'t>(texts: impl Iterator<Item = &'t str> + Clone) -> Self {
        let (count, bytes) = texts.clone().fold((0, 0), |(count, bytes), text| (count + 1, bytes + text.len()));
        let mut all = Self { text: String::with_capacity(bytes), ends: Vec::with_capacity(count) };
        texts.for_each(|text| all.push(text));
        all
    }

    #[inline]
    pub fn push(&mut self, text: &str) {
        self.push_with(|all| all.push_str(text));
    }

    /// Pushes what `write` appends to the text so far, which it must leave as it is.
    #[inline]
    pub fn push_with(&mut self, write: impl FnOnce(&mut String)) {
        write(&mut self.text);
        self.ends.push(self.text.len() as u32);
    }

    pub fn append(&mut self, later: &Self) {
        append_ends(&mut self.ends, &later.ends);
        self.text.push_str(&later.text);
    }

    #[inline]
    pub fn get(&self, index: usize) -> &str {
        &self.text[span(&self.ends, index)]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.ends.len()).map(|index| self.get(index))
    }
}

/// Numbers distinct strings in the order in which they first appear.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Labels {
    names: Texts,
    numbers: HashMap<String, u32>,
}

impl Labels {
    pub fn number(&mut self, name: &str) -> u32 {
        if let Some(&number) = self.numbers.get(name) {
            return number;
        }
        let number = self.numbers.len() as u32;
        self.names.push(name);
        self.numbers.insert(name.to_owned(), number);
        number
    }

    pub fn name(&self, number: u32) -> &str {
        self.names.get(number as usize)
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names.iter()
    }
}
