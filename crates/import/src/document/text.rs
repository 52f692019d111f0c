//! Bytes as text, and text that is no table.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::SAMPLE;

/// The text, and its encoding if that had to be guessed.
pub fn decode(bytes: Cow<'_, [u8]>) -> (Cow<'_, str>, Option<&'static Encoding>) {
    match bytes {
        Cow::Borrowed(bytes) => decode_borrowed(bytes),
        Cow::Owned(bytes) => match String::from_utf8(bytes) {
            Ok(mut text) => {
                text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
                (text.into(), None)
            }
            Err(error) => {
                let (text, guessed) = decode_borrowed(error.as_bytes());
                (text.into_owned().into(), guessed)
            }
        },
    }
}

fn decode_borrowed(bytes: &[u8]) -> (Cow<'_, str>, Option<&'static Encoding>) {
    if Encoding::for_bom(bytes).is_some() {
        return (UTF_8.decode(bytes).0, None);
    }
    if let Some(text) = UTF_8.decode_without_bom_handling_and_without_replacement(bytes) {
        return (text, None);
    }
    let sample = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(100)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample[..sample.len().min(16 * SAMPLE)], false);
    let encoding = detector.guess(None, Utf8Detection::Allow);
    (encoding.decode(bytes).0, Some(encoding).filter(|&encoding| encoding != UTF_8))
}

/// What is wrong with a text that is something other than a table.
pub fn foreign_format(head: &str) -> Option<&'static str> {
    let starts = |prefixes: &[&str]| {
        let lower = head[..head.floor_char_boundary(20)].to_lowercase();
        prefixes.iter().any(|prefix| lower.starts_with(prefix))
    };
    let controls = head.bytes().filter(|byte| matches!(byte, 0..=8 | 14..=25)).count();
    if (controls > 1 && controls * 50 > head.len()) || starts(&["%pdf"]) {
        Some("it is not a table but binary data, such as an image or a PDF. Give a CSV (UTF-8), Excel or JSON file.")
    } else if starts(&["<!doctype", "<html", "<?xml", "<table", "<svg"]) {
        Some("it is a web page or XML, not a table. Export the data as CSV, or save it from a spreadsheet as .xlsx.")
    } else if starts(&["ty  -", "@article", "@inproceedings", "@book", "pmid- ", "%0 "]) || head.contains("\n@ARTICLE{")
    {
        Some("it is a bibliography (RIS, BibTeX or the like), which is not read. Export the same records as CSV.")
    } else {
        None
    }
}
