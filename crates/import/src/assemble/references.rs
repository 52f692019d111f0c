//! Turns reference lists into links: by id or DOI, else by what the reference says of the paper.

use std::sync::OnceLock;

use citecast_corpus::Paper;
use memchr::memchr_iter;
use rayon::prelude::*;

use super::catalogue::Catalogue;
use super::finder::Finder;
use crate::shelf::Shelf;
use crate::sources::openalex::short_id;
use crate::values;
use crate::values::names::is_initials;
use crate::values::text::{contains, has_digit, trimmed};

/// Longer text is not one reference.
const LONGEST_REFERENCE: usize = 4000;
const LISTS_AT_ONCE: usize = 64;

/// The links that the shelf's reference lists hold, in batches. There is no batch if it has no such lists.
pub fn resolve(shelf: &Shelf, finder: &Finder) -> Vec<Vec<(Paper, Paper)>> {
    let lists: Vec<(Paper, &str)> = (shelf.parts.iter())
        .flat_map(|part| part.rows.clone().zip(&part.details))
        .filter(|(_, details)| !details.references.is_empty())
        .map(|(row, details)| (finder.place(Paper(row as u32)), &*details.references))
        .collect();
    // Lists of ids need no catalogue.
    let built = OnceLock::new();
    let catalogue = || built.get_or_init(|| Catalogue::new(shelf, finder));
    let links = |lists: &[(Paper, &str)]| {
        let (mut links, mut scratch) = (Vec::new(), Vec::new());
        for &(citing, list) in lists {
            for (author, reference) in references(list) {
                let row = match by_id(finder, reference) {
                    None if reference.contains([',', ')']) => catalogue().find(author, reference, &mut scratch),
                    row => row,
                };
                links.extend(row.map(|row| (citing, finder.place(row))).filter(|&(_, cited)| cited != citing));
            }
        }
        links
    };
    lists.par_chunks(LISTS_AT_ONCE).map(links).collect()
}

#[inline]
fn by_id(finder: &Finder, reference: &str) -> Option<Paper> {
    fn bare(id: &str) -> &str {
        short_id(id.trim_matches(['[', ']', '\'', ' ']))
    }
    let by_id = match contains(reference, b'|') {
        true => reference.split('|').map(bare).filter(|id| id.starts_with("pub.")).find_map(|id| finder.ids.get(id)),
        false => finder.ids.get(bare(reference)),
    };
    by_id.or_else(|| values::dois(reference).find_map(|doi| finder.by_alias(&doi)))
}

/// Each reference, after the text that starts with its first author.
///
/// Lists are separated by `;`, or by `|` where they hold only ids. Dimensions has `|` within its references.
fn references(list: &str) -> impl Iterator<Item = (&str, &str)> {
    let separator = match list.as_bytes() {
        // A Python list, as pandas saves one.
        [b'[', b'\'', ..] => b',',
        _ if contains(list, b';') || list.starts_with('[') => b';',
        _ => b'|',
    };
    // A DOI can hold a semicolon, as in `…>3.0.CO;2-A`.
    let in_doi = |&at: &usize| list[at + 1..].starts_with("2-") && list[..at].ends_with(['O', 'o']);
    let mut ends = memchr_iter(separator, list.as_bytes()).filter(move |at| !in_doi(at));
    let mut start = 0;
    std::iter::from_fn(move || {
        // Scopus may separate a reference's authors with semicolons too. The first of them is kept for the rest.
        let mut first_author = None;
        while start < list.len() {
            let end = ends.next().unwrap_or(list.len());
            let entry = trimmed(&list[start..end]);
            start = end + 1;
            if is_name(entry) {
                first_author = first_author.or(Some(entry));
            } else if (1..LONGEST_REFERENCE).contains(&entry.len()) {
                return Some((first_author.unwrap_or(entry), entry));
            }
        }
        None
    })
}

#[inline]
fn is_name(entry: &str) -> bool {
    entry.ends_with('.') && entry.len() < 40 && !has_digit(entry) && entry.rsplit(' ').next().is_some_and(is_initials)
}
