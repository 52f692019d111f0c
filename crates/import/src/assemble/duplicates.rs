//! Tells which rows of the shelf are the same paper.

use citecast_corpus::{Paper, Year};
use foldhash::HashMap;

use crate::Field;
use crate::report::{Log, Reason, quoted};
use crate::shelf::{Details, Shelf};
use crate::table::{Layout, Table};
use crate::values::{self, fingerprint, names::first_surname};

/// Papers with one title and year that are compared with a newcomer. It bounds the work on titles like "Editorial".
const MOST_NAMESAKES: usize = 200;

static SAME_ID: Reason = Reason::merged("The id was given before, and the larger count is kept", "");
static SAME_ID_OTHER_YEAR: Reason = Reason::merged(
    "The id was given before with another year, and the larger count is kept",
    "If these are two papers, give each its own id.",
);
static SAME_DOI: Reason = Reason::merged("The DOI was given before, and the larger count is kept", "");
static SAME_DETAILS: Reason = Reason::merged(
    "Another file has a paper with this title, year and author or place of publication, and the larger count is kept",
    "",
);

/// A row that is the same paper as an earlier one, and the first row of that paper.
pub type Duplicate = (Paper, Paper);

/// `same_ids` are the rows whose id is repeated. The result is in the order of the rows.
pub fn find(shelf: &Shelf, tables: &[Table], same_ids: Vec<Duplicate>, logs: &mut [Log]) -> Vec<Duplicate> {
    let papers = &shelf.papers;
    let mut note = |reason, row: Paper, example: &str| {
        let table = shelf.table_of(row);
        if tables[table].layout != Layout::DatedLinks {
            logs[table].note_with(reason, shelf.lines[row.index()], || quoted(example));
        }
    };
    for &(row, first) in &same_ids {
        note(if papers.year(row) == papers.year(first) { &SAME_ID } else { &SAME_ID_OTHER_YEAR }, row, papers.id(row));
    }
    if tables.iter().all(|table| table.layout == Layout::Links || has_own_ids(table)) {
        return same_ids;
    }
    let mut matcher =
        Matcher { shelf, tables, groups: Vec::new(), dois: HashMap::default(), titles: HashMap::default() };
    let mut same_ids = same_ids.into_iter().peekable();
    let mut duplicates = Vec::new();
    for row in papers.all() {
        let record = papers.record(row);
        let doi = Some(record.doi.to_owned()).filter(|doi| !doi.is_empty()).or_else(|| values::doi(record.id));
        let is_compared = tables.len() > 1 || doi.as_ref().is_some_and(|doi| matcher.dois.contains_key(doi));
        let title = if is_compared { fingerprint(record.title) } else { String::new() };
        let by_id =
            same_ids.next_if(|&(repeat, _)| repeat == row).map(|(_, first)| matcher.groups[first.index()].first);
        let first = by_id.or_else(|| {
            let by_doi = doi.as_ref().and_then(|doi| Some((matcher.by_doi(row, doi, &title)?, &SAME_DOI, &doi[..])));
            let by_details = || Some((matcher.by_details(row, &title)?, &SAME_DETAILS, record.title));
            by_doi.or_else(by_details).map(|(first, reason, example)| {
                note(reason, row, example);
                first
            })
        });
        duplicates.extend(first.map(|first| (row, first)));
        matcher.add(row, first.unwrap_or(row), doi, title);
    }
    duplicates
}

/// In such a table, different ids are different papers.
fn has_own_ids(table: &Table) -> bool {
    table.columns.database.is_plain() && table.columns.has(Field::Id)
}

/// What is known of a paper so far. Only the entry of its first row is kept up.
#[derive(Clone, Copy)]
struct Group {
    first: Paper,
    /// One bit for each database that has it.
    databases: u32,
    latest_table: usize,
    has_own_id: bool,
}

struct Matcher<'s> {
    shelf: &'s Shelf<'s>,
    tables: &'s [Table<'s>],
    groups: Vec<Group>,
    dois: HashMap<String, Vec<Paper>>,
    titles: HashMap<(String, Year), Vec<Paper>>,
}

impl Matcher<'_> {
    fn alone(&self, row: Paper) -> Group {
        let number = self.shelf.table_of(row);
        let table = &self.tables[number];
        let has_own_id = has_own_ids(table) && !self.shelf.papers.id(row).is_empty();
        Group { first: row, databases: 1 << table.columns.database.rank(), latest_table: number, has_own_id }
    }

    fn add(&mut self, row: Paper, first: Paper, doi: Option<String>, title: String) {
        let own = self.alone(row);
        self.groups.push(Group { first, ..own });
        let group = &mut self.groups[first.index()];
        group.databases |= own.databases;
        group.has_own_id |= own.has_own_id;
        group.latest_table = own.latest_table;
        if let Some(doi) = doi {
            self.dois.entry(doi).or_default().push(row);
        }
        if !title.is_empty() && self.tables.len() > 1 {
            self.titles.entry((title, self.shelf.papers.year(row))).or_default().push(row);
        }
    }

    /// The earlier rows, each with its paper, that the ids of plain tables do not keep apart from `row`.
    fn candidates(&self, row: Paper, earlier: Option<&Vec<Paper>>) -> impl Iterator<Item = (Paper, Group)> {
        let has_own_id = self.alone(row).has_own_id;
        let earlier = earlier.into_iter().flatten().take(MOST_NAMESAKES);
        earlier
            .map(|&other| (other, self.groups[self.groups[other.index()].first.index()]))
            .filter(move |(_, group)| !(has_own_id && group.has_own_id))
    }

    /// A database can give one DOI to all the abstracts of a meeting or the chapters of a book. So within a
    /// database the titles must agree too.
    fn by_doi(&self, row: Paper, doi: &str, title: &str) -> Option<Paper> {
        let candidates = || self.candidates(row, self.dois.get(doi));
        let same_title = |other: Paper| {
            let other = fingerprint(self.shelf.papers.record(other).title);
            other.starts_with(title) || title.starts_with(&other)
        };
        let database = self.alone(row).databases;
        let found = candidates().find(|&(other, _)| same_title(other));
        found.or_else(|| candidates().find(|(_, group)| group.databases & database == 0)).map(|(_, group)| group.first)
    }

    /// A title and a year are not enough: something else must agree, and nothing may differ.
    fn by_details(&self, row: Paper, title: &str) -> Option<Paper> {
        let own = self.alone(row);
        let namesakes = self.titles.get(&(title.to_owned(), self.shelf.papers.year(row)))?;
        let marks = self.marks(row);
        let is_same = |&(other, group): &(Paper, Group)| {
            if group.latest_table == own.latest_table {
                return false;
            }
            let (record, theirs) = (self.shelf.papers.record(row), self.shelf.papers.record(other));
            let differ = |ours: &str, theirs: &str| !ours.is_empty() && !theirs.is_empty() && ours != theirs;
            let same_database = self.alone(other).databases == own.databases;
            if differ(record.doi, theirs.doi) || (same_database && differ(record.id, theirs.id)) {
                return false;
            }
            let other_marks = self.marks(other);
            let both =
                || marks.iter().zip(&other_marks).filter(|(ours, theirs)| !ours.is_empty() && !theirs.is_empty());
            let same_venue = !record.venue.is_empty() && fingerprint(record.venue) == fingerprint(theirs.venue);
            // `van Beers` is `Beers` where given names come first.
            let same_author = marks[0].ends_with(&other_marks[0]) || other_marks[0].ends_with(&marks[0]);
            let skipped = usize::from(!marks[0].is_empty() && !other_marks[0].is_empty());
            same_author
                && both().skip(skipped).all(|(ours, theirs)| ours == theirs)
                && (same_venue || both().count() > 0)
        };
        self.candidates(row, Some(namesakes)).find(is_same).map(|(_, group)| group.first)
    }

    /// The first author, volume, issue and page.
    fn marks(&self, row: Paper) -> [String; 4] {
        let none = Details::default();
        let details = self.shelf.details(row).unwrap_or(&none);
        let [volume, issue, page] = [details.volume, details.issue, details.page].map(fingerprint);
        [first_surname(self.shelf.papers.authors(row)), volume, issue, page]
    }
}
