//! Scopus: citation overviews and records.

use super::{Database, PLAIN};
use crate::Field::{self, *};
use crate::report::{Log, Reason};
use crate::table::{Columns, Row, Table};
use crate::values::folded;
use crate::values::names::{Byline, entries, institution, is_initials};

static SHIFTED: Reason =
    Reason::repaired("The row has more or fewer funding texts than the header, so its later cells were moved back");

pub const OVERVIEW: Database = Database {
    format: "Scopus citation overview",
    signatures: &["documenttitle journaltitle", "documenttitle subtotal"],
    omits_zeros: true,
    byline,
    ..PLAIN
};

pub const RECORDS: Database = Database {
    format: "Scopus records",
    signatures: &["eid sourcetitle", "eid citedby", "citedby sourcetitle pagestart", "citedby authorsid"],
    headers: &[
        (Id, "eid"),
        (Venue, "sourcetitle abbreviatedsourcetitle"),
        (Affiliations, "authorswithaffiliations affiliations"),
    ],
    realign: Some(realign),
    ..OVERVIEW
};

/// Scopus writes one cell for each funding text of a paper, however many the header has. The EID, which comes last,
/// shows by how much the cells after them have moved.
fn realign(columns: &Columns, row: &mut Row, log: &mut Log) {
    let Some(expected) = columns.get(Field::Id).filter(|&column| !row.bare(column).starts_with("2-s2.0-")) else {
        return;
    };
    let Some(found) = row.cells.iter().rposition(|cell| cell.trim().starts_with("2-s2.0-")) else { return };
    let Some(funding) = columns.headers.iter().rposition(|header| folded(header).starts_with("funding")) else {
        return;
    };
    let tail_start = expected.checked_sub(funding + 1).and_then(|length| found.checked_sub(length));
    let Some(from) = tail_start else { return };
    let tail = row.cells.split_off(from);
    row.cells.resize(funding + 1, "");
    row.cells.extend(tail);
    log.note(&SHIFTED, row.line);
}

/// Authors have been written `Last, F., Last, F.`, `Last F., Last F.`, `Last F.; Last F.` and `Last, First (id); …`.
fn names(list: &str) -> Vec<&str> {
    if list.contains(';') || !list.ends_with(['.', ']']) {
        return entries(list, ';').into_iter().map(|name| name.split(" (").next().unwrap_or(name)).collect();
    }
    let continues = |rest: &str| {
        let next = rest.split(',').next().unwrap_or("").trim();
        is_initials(next) || ["Jr.", "Sr.", "II", "III"].contains(&next)
    };
    let (mut names, mut start) = (Vec::new(), 0);
    for (at, _) in list.match_indices(',').filter(|&(at, _)| !continues(&list[at + 1..])) {
        names.push(list[start..at].trim());
        start = at + 1;
    }
    names.push(list[start..].trim());
    names
}

fn byline<'a>(table: &Table<'a>, row: &Row<'a>) -> Byline {
    /// What follows `Last F.,` or `Last, F.,`.
    fn address(entry: &str) -> &str {
        let (name, rest) = entry.split_once(',').unwrap_or_default();
        if name.ends_with('.') { rest } else { rest.split_once(',').unwrap_or_default().1 }
    }
    let [authors, ids, places] = [Authors, AuthorIds, Affiliations].map(|field| table.text(row, field));
    let with_names = table.columns.position("Authors with affiliations").is_some_and(|at| !row.bare(at).is_empty());
    let place = |entry| institution(if with_names { address(entry) } else { entry });
    let affiliations: Vec<&str> = entries(&places, ';').into_iter().map(place).collect();
    Byline::new(&names(&authors), &entries(&ids, ';'), &affiliations)
}
