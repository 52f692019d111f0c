//! Scopus: citation overviews and records.

use memchr::{memchr, memchr_iter};

use super::{Database, PLAIN};
use crate::Field::{self, *};
use crate::report::{Log, Reason};
use crate::table::{Columns, Row, Table};
use crate::values::names::{Byline, List, institution, is_initials};
use crate::values::text::{before, contains, entries, folded, trimmed};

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
fn names(mut list: &str) -> impl List<'_> {
    let by_semicolons = contains(list, b';') || !list.ends_with(['.', ']']);
    let continues = |rest: &str| {
        let next = trimmed(before(rest, b','));
        is_initials(next) || ["Jr.", "Sr.", "II", "III"].contains(&next)
    };
    std::iter::from_fn(move || {
        let end = match by_semicolons {
            true => memchr(b';', list.as_bytes()),
            false => memchr_iter(b',', list.as_bytes()).find(|&at| !continues(&list[at + 1..])),
        };
        let name;
        (name, list) = (!list.is_empty()).then(|| end.map_or((list, ""), |at| (&list[..at], &list[at + 1..])))?;
        let name = trimmed(name);
        let id_start = memchr_iter(b'(', name.as_bytes()).find(|&at| by_semicolons && name[..at].ends_with(' '));
        Some(id_start.map_or(name, |at| &name[..at]))
    })
}

fn byline<'a>(table: &Table<'a>, row: &Row<'a>, byline: &mut Byline) {
    /// What follows `Last F.,` or `Last, F.,`.
    fn address(entry: &str) -> &str {
        let (name, rest) = entry.split_once(',').unwrap_or_default();
        if name.ends_with('.') { rest } else { rest.split_once(',').unwrap_or_default().1 }
    }
    let [authors, ids, places] = [Authors, AuthorIds, Affiliations].map(|field| table.text(row, field));
    let with_names = table.columns.named("authorswithaffiliations").next().is_some_and(|at| !row.bare(at).is_empty());
    let place = |entry| institution(if with_names { address(entry) } else { entry });
    byline.set(names(&authors), entries(&ids, b';'), entries(&places, b';').map(place));
}
