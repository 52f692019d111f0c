//! Lists of authors and their addresses.

/// Longer text is not the name of an institution.
const LONGEST_INSTITUTION: usize = 120;

/// The people on a paper, in the form that a corpus takes.
#[derive(Debug, Default, PartialEq)]
pub struct Byline {
    pub authors: String,
    pub ids: String,
    pub affiliations: String,
}

impl Byline {
    /// Drops placeholders from `names`, and their entries from whichever of the other lists run parallel.
    pub fn new(names: &[&str], ids: &[&str], affiliations: &[&str]) -> Self {
        let joined = |list: &[&str]| {
            let parallel = list.len() == names.len();
            let kept = list.iter().enumerate().filter(|&(at, _)| !parallel || !is_placeholder(names[at].trim()));
            let entries: Vec<String> = kept.map(|(_, entry)| entry.trim().replace(';', ",")).collect();
            if entries.iter().all(String::is_empty) { String::new() } else { entries.join(";") }
        };
        let ids = if ids.len() == names.len() { joined(ids) } else { String::new() };
        Self { authors: joined(names), ids, affiliations: joined(affiliations) }
    }
}

/// The entries of a list, without the empty one that a closing separator leaves.
pub fn entries(list: &str, separator: char) -> Vec<&str> {
    list.split_terminator(separator).map(str::trim).collect()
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
pub fn is_initials(word: &str) -> bool {
    let short = |piece: &str| piece.chars().count() <= 2;
    let dotted = word.ends_with('.') && word.split(['.', '-', ' ']).all(short);
    dotted || (word.chars().count() <= 4 && word.chars().all(char::is_uppercase))
}

/// The fingerprint of the first author's surname, from `Last, First`, `Last F.G.`, `Last FG` or `First Last`.
pub fn first_surname(authors: &str) -> String {
    let name = authors.split(';').next().unwrap_or("").trim();
    if let Some((surname, _)) = name.split_once(',') {
        return super::fingerprint(surname);
    }
    let mut surname = name;
    while let Some((rest, _)) = surname.rsplit_once(' ').filter(|(_, last)| is_initials(last)) {
        surname = rest;
    }
    super::fingerprint(if surname == name { name.rsplit(' ').next().unwrap_or("") } else { surname })
}

/// The part of a postal address that names the institution, so that its departments count as one.
pub fn institution(address: &str) -> &str {
    let parts = || address.split(',').map(str::trim);
    let words = ["Univ", "Institut", "College", "Hospital", "Academy", "Laborator", "Cent"];
    let named = words.iter().find_map(|word| parts().find(|part| part.contains(word)));
    clipped(named.or_else(|| parts().next()).unwrap_or(""))
}

pub fn clipped(institution: &str) -> &str {
    &institution[..institution.floor_char_boundary(LONGEST_INSTITUTION)]
}
