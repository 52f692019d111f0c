//! Lens scholarly works, as CSV, JSON or JSON Lines.

use super::{Database, PLAIN, separated_byline};
use crate::Field::*;
use crate::table::{Row, Table};
use crate::values::names::Byline;

pub const WORKS: Database = Database {
    format: "Lens scholarly works",
    signatures: &["lensid"],
    headers: &[
        (Id, "lensid"),
        (Doi, "doi externalidsvalue"),
        (Authors, "authors authorslastname"),
        (GivenNames, "authorsfirstname"),
        (Affiliations, "authorsaffiliationsname"),
        (Citations, "citingworkscount scholarlycitationscount scholarlycitationcount"),
        (References, "references referenceslensid"),
    ],
    nested_paths: &[
        "source.title",
        "external_ids.value",
        "authors.first_name",
        "authors.last_name",
        "authors.affiliations.name",
        "references.lens_id",
    ],
    omits_zeros: true,
    byline,
    ..PLAIN
};

fn byline<'a>(table: &Table<'a>, row: &Row<'a>, byline: &mut Byline) {
    if !table.columns.has(GivenNames) {
        return separated_byline(table, row, b';', byline);
    }
    let [surnames, given, places] = [Authors, GivenNames, Affiliations].map(|field| table.text(row, field));
    let full = |(surname, given): (&str, &str)| format!("{surname}, {given}").trim_matches([',', ' ']).to_owned();
    let names: Vec<String> = surnames.split('|').zip(given.split('|').chain(std::iter::repeat(""))).map(full).collect();
    byline.set(names.iter().map(String::as_str), std::iter::empty(), places.split('|'));
}
