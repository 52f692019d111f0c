//! Cells as people and databases write them.

pub mod date;
pub mod names;
pub mod number;

/// Letters and digits in lower case: what two spellings of a header share.
pub fn folded(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// As [`folded`], in ASCII and without markup: what two databases' spellings of a title or name share.
pub fn fingerprint(text: &str) -> String {
    let mut plain = deunicode::deunicode_with_tofu_cow(text, "");
    if plain.contains('<') && plain.contains("</") {
        plain = plain.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, after)| after)).collect();
    }
    let mut letters = String::with_capacity(plain.len());
    letters.extend(plain.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| char::from(byte.to_ascii_lowercase())));
    letters
}

/// Whether a cell says that its value is not known.
pub fn is_unknown(cell: &str) -> bool {
    ["na", "n/a", "#n/a", "n.a.", "n.d.", "nan", "null", "none", "unknown", "?", "\\n", "<na>"]
        .iter()
        .any(|word| cell.eq_ignore_ascii_case(word))
}

pub fn is_true(cell: &str) -> bool {
    ["true", "yes", "y", "1", "1.0", "retracted", "wahr", "vrai", "verdadero"]
        .iter()
        .any(|word| cell.eq_ignore_ascii_case(word))
}

/// Takes off the wrappings that keep a spreadsheet from changing a text: `="007"` and `'=x`.
#[inline]
pub fn unguarded(cell: &str) -> &str {
    match cell.as_bytes() {
        [b'\'', b'=' | b'+' | b'-' | b'@', ..] => &cell[1..],
        [b'=', b'"', .., b'"'] => &cell[2..cell.len() - 1],
        _ => cell,
    }
}

/// Every DOI in a text, bare and in lower case.
pub fn dois(text: &str) -> impl Iterator<Item = String> {
    // Most references have none, and are not split into words.
    let text = if text.contains("10.") { text } else { "" };
    text.split(|c: char| c.is_whitespace() || c == '|').filter_map(|word| {
        let starts_word = |&at: &usize| !word[..at].ends_with(|c: char| c.is_ascii_alphanumeric());
        let start = word.match_indices("10.").map(|(at, _)| at).find(starts_word)?;
        let doi = word[start..].trim_end_matches([',', ';', '.', ']']).to_lowercase().replace("%2f", "/");
        let (prefix, suffix) = doi.split_once('/')?;
        let registered = prefix.len() > 3 && prefix.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        (registered && !suffix.is_empty()).then_some(doi)
    })
}

pub fn doi(text: &str) -> Option<String> {
    dois(text).next()
}

/// One name for what the databases call a document type, in lower case. Of several types the most telling is taken.
pub fn kind(cell: &str) -> String {
    let lower = cell.to_lowercase().replace(['-', '_'], " ");
    let is_status =
        |kind: &&str| kind.starts_with("retracted") || ["early access", "withdrawn publication"].contains(kind);
    let kind = lower.split(';').map(str::trim).find(|kind| !is_status(kind)).unwrap_or("");
    match kind {
        "journal article" | "research article" | "article in press" => "article",
        "proceedings paper" | "proceedings article" | "proceeding" | "conference proceedings article" => {
            "conference paper"
        }
        "review article" | "short survey" => "review",
        "conference abstract" | "abstract report" => "meeting abstract",
        "editorial material" => "editorial",
        "letter to the editor" => "letter",
        "erratum" | "correction erratum" | "correction, addition" => "correction",
        "chapter" => "book chapter",
        "monograph" | "edited book" => "book",
        "posted content" => "preprint",
        "news item" => "news",
        // Google Scholar gives the format of the full text in place of a type.
        "pdf" | "html" | "doc" | "citation" | "unknown" => "",
        other => other,
    }
    .to_owned()
}

/// Databases flag a retracted paper in its type or at the start of its title.
#[inline]
pub fn marks_retraction(kind: &str, title: &str) -> bool {
    let is_mark = |kind: &str| kind.trim().get(..9).is_some_and(|word| word.eq_ignore_ascii_case("retracted"));
    title.starts_with("RETRACTED")
        || title.starts_with("Retracted:")
        || (kind.len() >= 9 && kind.split(';').any(is_mark))
}
