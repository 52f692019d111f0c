//! Turns reference lists into links: by id or DOI, else by first author, year, volume and page, else by title.

use citecast_corpus::{Paper, Year};
use foldhash::HashMap;
use rayon::prelude::*;

use super::Finder;
use crate::shelf::Shelf;
use crate::sources::openalex::short_id;
use crate::values::names::{first_surname, is_initials};
use crate::values::{self, date, fingerprint};

/// A shorter title could be part of another, or the name of a journal.
const SHORTEST_TITLE: usize = 20;
/// Longer text is not one reference.
const LONGEST_REFERENCE: usize = 4000;

/// The links that the shelf's reference lists hold, unless it has no such lists.
pub fn resolve(shelf: &Shelf, finder: &Finder) -> Option<Vec<(Paper, Paper)>> {
    let lists: Vec<(Paper, &str)> = (shelf.parts.iter())
        .flat_map(|part| part.rows.clone().zip(&part.details))
        .filter(|(_, details)| !details.references.is_empty())
        .map(|(row, details)| (finder.place(Paper(row as u32)), &*details.references))
        .collect();
    if lists.is_empty() {
        return None;
    }
    let catalogue = Catalogue::new(shelf, finder);
    let links =
        lists.par_iter().flat_map_iter(|&(citing, list)| catalogue.cited_in(list).map(move |cited| (citing, cited)));
    Some(links.filter(|(citing, cited)| citing != cited).collect())
}

struct Catalogue<'s> {
    shelf: &'s Shelf<'s>,
    finder: &'s Finder<'s>,
    /// By first author and year, then by `volume/page` or the start of the title. `None` where two papers share a key.
    rows: HashMap<(String, Year), HashMap<String, Option<Paper>>>,
}

/// A reference and a title are cut at the same marks, so that a title's first piece is a piece of the reference.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', '(']).map(str::trim).filter(|piece| !piece.is_empty())
}

fn place_key(volume: &str, page: &str) -> String {
    format!("{}/{}", fingerprint(volume), fingerprint(page))
}

impl<'s> Catalogue<'s> {
    fn new(shelf: &'s Shelf, finder: &'s Finder) -> Self {
        let mut rows: HashMap<_, HashMap<_, _>> = HashMap::default();
        for row in shelf.papers.all().filter(|&row| !shelf.papers.authors(row).is_empty()) {
            let record = shelf.papers.record(row);
            let mut keys: Vec<String> = pieces(record.title).take(1).map(fingerprint).collect();
            if let Some(details) = shelf.details(row) {
                let pages = [details.page, details.article_number].into_iter().filter(|page| !page.is_empty());
                keys.extend(pages.map(|page| place_key(details.volume, page)));
            }
            let known = rows.entry((first_surname(record.authors), record.year)).or_default();
            for key in keys {
                let entry: &mut Option<Paper> = known.entry(key).or_insert(Some(row));
                *entry = entry.filter(|&other| finder.place(other) == finder.place(row));
            }
        }
        Self { shelf, finder, rows }
    }

    fn cited_in(&self, list: &str) -> impl Iterator<Item = Paper> {
        // Scopus may separate a reference's authors with semicolons too. The first of them is kept for the rest.
        let mut first_author = None;
        references(list).filter_map(move |reference| {
            let is_name = reference.len() < 40 && reference.rsplit(' ').next().is_some_and(is_initials);
            if is_name && reference.ends_with('.') && !reference.contains(|c: char| c.is_ascii_digit()) {
                first_author = first_author.or(Some(reference));
                return None;
            }
            let author = first_author.take().unwrap_or(reference);
            self.by_id(reference).or_else(|| self.by_description(author, reference)).map(|row| self.finder.place(row))
        })
    }

    fn by_id(&self, reference: &str) -> Option<Paper> {
        let index = self.finder.index;
        let ids = reference.split('|').map(|id| short_id(id.trim_matches(['[', ']', '\'', ' '])));
        let by_id = ids.filter(|id| id.starts_with("pub.") || !reference.contains('|')).find_map(|id| index.get(id));
        by_id.or_else(|| values::dois(reference).find_map(|doi| self.finder.loosely(&doi)))
    }

    fn by_description(&self, author: &str, reference: &str) -> Option<Paper> {
        let pieces: Vec<&str> = pieces(reference).collect();
        // Scopus writes `(2015)`, and Web of Science has the year second.
        let in_brackets = pieces.iter().filter_map(|piece| piece.split_once(')')).map(|(year, _)| year);
        let years = in_brackets.chain(pieces.get(1).copied()).filter(|year| year.len() == 4).filter_map(date::year);
        let name = author.split(',').next()?.trim();
        let whole = fingerprint(name);
        let surnames = [first_surname(name), whole, fingerprint(name.split(' ').next()?)];
        years.take(3).find_map(|year| {
            let mut known = surnames.iter().filter_map(|surname| self.rows.get(&(surname.clone(), year)));
            known.find_map(|known| {
                let by_place = place_keys(&pieces).into_iter().find_map(|key| *known.get(&key)?);
                by_place.or_else(|| {
                    let mut titled = pieces.iter().filter_map(|piece| *known.get(&fingerprint(piece))?);
                    titled.find(|&row| {
                        let title = fingerprint(self.shelf.papers.record(row).title);
                        title.len() >= SHORTEST_TITLE && fingerprint(reference).contains(&title)
                    })
                })
            })
        })
    }
}

/// Lists are separated by `;`, or by `|` where they hold only ids. Dimensions has `|` within its references.
fn references(list: &str) -> impl Iterator<Item = &str> {
    let separator = match list.as_bytes() {
        // A Python list, as pandas saves one.
        [b'[', b'\'', ..] => ',',
        _ if list.contains(';') || list.starts_with('[') => ';',
        _ => '|',
    };
    let mut rest = list;
    let ends = move || {
        // A DOI can hold a semicolon, as in `…>3.0.CO;2-A`.
        let mut marks = rest.match_indices(separator).map(|(at, _)| at);
        let in_doi = |&at: &usize| rest[at + 1..].starts_with("2-") && rest[..at].ends_with(['O', 'o']);
        let end = marks.find(|at| !in_doi(at)).unwrap_or(rest.len());
        let reference = (!rest.is_empty()).then(|| rest[..end].trim());
        rest = rest.get(end + 1..).unwrap_or("");
        reference
    };
    std::iter::from_fn(ends).filter(|reference| (1..LONGEST_REFERENCE).contains(&reference.len()))
}

/// The readings of `V12, P345` (Web of Science) and of `12 (3), pp. 345-350` or `12, 3, pp. 345-350` (Scopus).
fn place_keys(pieces: &[&str]) -> Vec<String> {
    let has_digit = |piece: &&str| piece.contains(|c: char| c.is_ascii_digit());
    let mut keys = Vec::new();
    for (position, piece) in pieces.iter().enumerate().skip(2) {
        let prefixes = ["pp. ", "p. ", "art. no. ", "ARTN ", "P", "p"];
        let page = prefixes.iter().find_map(|prefix| piece.strip_prefix(prefix)).filter(has_digit);
        let Some(page) = page.and_then(|page| page.split(['-', '–']).next()) else { continue };
        let before =
            pieces[position - 2..position].iter().copied().filter(|piece| has_digit(piece) && piece.len() < 10);
        let volumes =
            before.filter(|piece| !piece.ends_with(')')).map(|piece| piece.strip_prefix('V').unwrap_or(piece));
        keys.extend(volumes.chain([""]).map(|volume| place_key(volume, page)));
    }
    keys
}
