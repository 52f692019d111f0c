//! Reads tables of links, in parallel stretches.

use std::borrow::Cow;

use citecast_corpus::{Corpus, Paper};
use rayon::prelude::*;

use super::Finder;
use crate::report::{Fault, Log, Reason, quoted};
use crate::sources::opencitations;
use crate::table::{Layout, Scanner, Table};
use crate::{Error, Field, Limits};

const STRETCH_BYTES: usize = 1 << 16;
/// Stretches that are read before their links are gathered, which bounds the memory held twice.
const STRETCHES_AT_ONCE: usize = 128;

static UNKNOWN: Reason =
    Reason::skipped("The link names a paper that is not among the papers", "Add the paper, or correct the id.");
static UNDATED: Reason = Reason::skipped(
    "The link has no “creation” date or “timespan”, so a paper of it cannot be dated",
    "Export it with those columns filled, or add a table of the papers with their years.",
);
static NO_ID: Reason = Reason::skipped("The link lacks one of its two ids", "Fill it in.");
static SELF_LINK: Reason = Reason::skipped("The paper cites itself", "");
static REPEATED: Reason = Reason::merged("The link was given before, and counts once", "");
static LOOSE: Reason = Reason::repaired("An id was matched by DOI, or in spite of leading zeros or a trailing “.0”");

/// The links of all tables, and where each was read.
#[derive(Default)]
pub struct Links {
    pub pairs: Vec<(Paper, Paper)>,
    /// Runs of links on consecutive lines: the first one's position in `pairs`, its table and its line.
    runs: Vec<(usize, usize, u32)>,
    /// How many of `pairs` come from tables of links.
    listed: usize,
}

#[derive(Default)]
struct Stretch {
    pairs: Vec<(Paper, Paper)>,
    runs: Vec<(usize, u32)>,
    lines: u32,
    log: Log,
}

impl Links {
    pub fn read(
        &mut self,
        table: &Table,
        number: usize,
        finder: &Finder,
        limits: &Limits,
        log: &mut Log,
    ) -> Result<(), Error> {
        let mut line = table.body.line;
        for texts in stretches(table.body.rest()).chunks(STRETCHES_AT_ONCE) {
            let read: Vec<_> = texts.par_iter().map(|text| read_stretch(table, text, finder)).collect();
            for stretch in read {
                let (stretch, start) = (stretch?, self.pairs.len());
                limits.check_links(table.name(), start + stretch.pairs.len())?;
                self.runs
                    .extend(stretch.runs.iter().map(|&(position, first)| (start + position, number, line + first)));
                self.pairs.extend(stretch.pairs);
                log.append(stretch.log, line);
                line += stretch.lines;
            }
        }
        self.listed = self.pairs.len();
        Ok(())
    }

    /// Logs the rows whose links the corpus took only once.
    pub fn log_repeats(&self, corpus: &Corpus, logs: &mut [Log]) {
        if corpus.link_count() == self.pairs.len() || self.listed == 0 {
            return;
        }
        let starts: Vec<usize> = corpus
            .papers()
            .all()
            .scan(0, |total, paper| Some(std::mem::replace(total, *total + corpus.references(paper).len())))
            .collect();
        let mut seen = vec![false; corpus.link_count()];
        for (position, &(citing, cited)) in self.pairs[..self.listed].iter().enumerate() {
            let slot = starts[citing.index()] + corpus.references(citing).partition_point(|&other| other < cited);
            if std::mem::replace(&mut seen[slot], true) {
                let (first, table, line) = self.runs[self.runs.partition_point(|run| run.0 <= position) - 1];
                logs[table].note(&REPEATED, line + (position - first) as u32);
            }
        }
    }
}

/// Cuts text at line ends that lie outside quotes.
fn stretches(mut text: &str) -> Vec<&str> {
    let mut stretches = Vec::new();
    while !text.is_empty() {
        let bytes = text.as_bytes();
        let (mut end, mut quotes) = (0, 0);
        while end < bytes.len() && (end == 0 || quotes % 2 == 1) {
            let from = (end.max(STRETCH_BYTES)).min(bytes.len());
            let next = memchr::memchr(b'\n', &bytes[from..]).map_or(bytes.len(), |at| from + at + 1);
            quotes += memchr::memchr_iter(b'"', &bytes[end..next]).count();
            end = next;
        }
        let (stretch, rest) = text.split_at(end);
        stretches.push(stretch);
        text = rest;
    }
    stretches
}

fn read_stretch<'a>(table: &Table<'a>, text: &'a str, finder: &Finder) -> Result<Stretch, Error> {
    let mut stretch = Stretch::default();
    let mut body = Scanner::new(text, table.body.separator(), 0);
    let [citing, cited] = [Field::Citing, Field::Cited].map(|field| table.columns.get(field).unwrap_or(0));
    let dated = table.layout == Layout::DatedLinks;
    let mut rows: Vec<([Cow<str>; 2], u32)> = Vec::with_capacity(STRETCH_BYTES / 8);
    table.each_row(&mut body, &mut stretch.log, |row, _| {
        let id = |column| if dated { opencitations::id(row.bare(column)) } else { row.text(column) };
        let ids = [id(citing), id(cited)];
        if ids[0].is_empty() || ids[1].is_empty() {
            return Ok(Err(Fault(&NO_ID, None)));
        }
        rows.push((ids, row.line));
        Ok(Ok(()))
    })?;
    stretch.lines = body.line;
    // Look-ups in a loop of their own overlap their cache misses.
    let index = finder.index;
    let keys: Vec<_> = rows.iter().map(|(ids, _)| [index.key(&ids[0]), index.key(&ids[1])]).collect();
    let find = |(keys, (ids, _)): (&[_; 2], &([Cow<str>; 2], u32))| {
        [index.find(keys[0], &ids[0]), index.find(keys[1], &ids[1])]
    };
    let found: Vec<[Option<Paper>; 2]> = keys.iter().zip(&rows).map(find).collect();
    stretch.pairs.reserve(rows.len());
    let mut next_line = None;
    for ((ids, line), exact) in rows.iter().zip(found) {
        let end = |end: usize| exact[end].or_else(|| finder.loosely(&ids[end])).map(|paper| finder.place(paper));
        match (end(0), end(1)) {
            (Some(citing), Some(cited)) if citing == cited => stretch.log.note(&SELF_LINK, *line),
            (Some(citing), Some(cited)) => {
                if let Some(end) = exact.iter().position(Option::is_none).filter(|_| !dated) {
                    stretch.log.note_with(&LOOSE, *line, || quoted(&ids[end]));
                }
                if next_line.replace(line + 1) != Some(*line) {
                    stretch.runs.push((stretch.pairs.len(), *line));
                }
                stretch.pairs.push((citing, cited));
            }
            _ if dated => stretch.log.note(&UNDATED, *line),
            (citing, _) => stretch.log.note_with(&UNKNOWN, *line, || quoted(&ids[usize::from(citing.is_some())])),
        }
    }
    Ok(stretch)
}
