//! Lists of authors and their addresses.

use super::text::{before, contains, entries, split_once, trimmed};

/// Longer text is not the name of an institution.
const LONGEST_INSTITUTION: usize = 120;

/// The people on a paper, in the form that a corpus takes. One serves for row after row.
#[derive(Debug, Default, PartialEq)]
pub struct Byline {
    pub authors: String,
    pub ids: String,
    pub affiliations: String,
}

/// The entries of a list in a cell.
pub trait List<'t>: Iterator<Item = &'t str> + Clone {}

impl<'t, T: Iterator<Item = &'t str> + Clone> List<'t> for T {}

impl Byline {
    /// Drops placeholders from `names`, and their entries from whichever of the other lists run parallel.
    pub fn set<'t>(&mut self, names: impl List<'t>, ids: impl List<'t>, affiliations: impl List<'t>) {
        let (mut count, mut dropped) = (0, Vec::new());
        let real_names = names.filter(|name| {
            let is_real = !is_placeholder(trimmed(name));
            dropped.extend((!is_real).then_some(count));
            count += 1;
            is_real
        });
        join(&mut self.authors, real_names, &[]);
        if join(&mut self.ids, ids, &dropped) != count {
            self.ids.clear();
        }
        let is_parallel = dropped.is_empty() || affiliations.clone().count() == count;
        join(&mut self.affiliations, affiliations, if is_parallel { &dropped } else { &[] });
    }
}

/// Writes a list without the entries at the `dropped` places, and tells how many it had. One of blanks is left empty.
fn join<'t>(text: &mut String, list: impl Iterator<Item = &'t str>, dropped: &[usize]) -> usize {
    text.clear();
    let (mut count, mut kept) = (0, 0);
    for entry in list.map(trimmed) {
        if dropped.get(count - kept) != Some(&count) {
            if contains(entry, b';') {
                text.push_str(&entry.replace(';', ","))
            } else {
                text.push_str(entry)
            }
            text.push(';');
            kept += 1;
        }
        count += 1;
    }
    text.truncate(if text.len() == kept { 0 } else { text.len() - 1 });
    count
}

/// A quick test of a list, for the places where a placeholder usually stands: at its end, or alone.
#[inline]
pub fn ends_in_placeholder(list: &str) -> bool {
    let is_lone_word = list.len() < 12 && !list.contains(',');
    ["...", "…", "]", "et al."].iter().any(|end| list.ends_with(end)) || (is_lone_word && is_placeholder(list))
}

fn is_placeholder(name: &str) -> bool {
    let bare = name.trim_matches(['[', ']', '.', '…', ' ']);
    let words = ["", "anonymous", "anon", "et al", "no author name available", "unknown", "n/a"];
    words.iter().any(|word| bare.eq_ignore_ascii_case(word))
}

/// Whether a word is initials, such as `F.G.`, `J.-B.` or `FG`.
#[inline]
pub fn is_initials(word: &str) -> bool {
    match word.ends_with('.') {
        true => word.split(['.', '-', ' ']).all(|piece| piece.chars().nth(2).is_none()),
        false => word.chars().enumerate().all(|(at, c)| at < 4 && c.is_uppercase()),
    }
}

/// The first author's surname, from `Last, First`, `Last F.G.`, `Last FG` or `First Last`.
pub fn first_surname(authors: &str) -> &str {
    let name = trimmed(before(authors, b';'));
    if let Some((surname, _)) = split_once(name, b',') {
        return surname;
    }
    let mut surname = name;
    while let Some(space) = surname.bytes().rposition(|byte| byte == b' ') {
        match &surname[space + 1..] {
            last if is_initials(last) => surname = &surname[..space],
            last if surname.len() == name.len() => return last,
            _ => break,
        }
    }
    surname
}

/// The part of a postal address that names the institution, so that its departments count as one.
pub fn institution(address: &str) -> &str {
    let parts = || entries(address, b',');
    let words = ["Univ", "Institut", "College", "Hospital", "Academy", "Laborator", "Cent"];
    let named = words.iter().find_map(|word| parts().find(|part| part.contains(word)));
    clipped(named.or_else(|| parts().next()).unwrap_or(""))
}

pub fn clipped(institution: &str) -> &str {
    &institution[..institution.floor_char_boundary(LONGEST_INSTITUTION)]
}
