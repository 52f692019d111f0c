//! Reads tables of links.

use std::borrow::Cow;

use citecast_corpus::{Corpus, Paper};

use super::finder::Finder;
use super::index::BATCH;
use crate::report::{Log, Reason, quoted};
use crate::shelf::NamedLinks;
use crate::table::{Scanner, Table};
use crate::values::text::trimmed;
use crate::{Error, Field, Limits};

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

struct Stretch {
    pairs: Vec<(Paper, Paper)>,
    runs: Vec<(usize, u32)>,
    next_line: Option<u32>,
}

impl Stretch {
    fn with_capacity(links: usize) -> Self {
        Self { pairs: Vec::with_capacity(links), runs: Vec::new(), next_line: None }
    }

    /// `ends` are papers of the corpus.
    #[inline]
    fn push(&mut self, [citing, cited]: [Paper; 2], line: u32, log: &mut Log) {
        if citing == cited {
            return log.note(&SELF_LINK, line);
        }
        if self.next_line.replace(line + 1) != Some(line) {
            self.runs.push((self.pairs.len(), line));
        }
        self.pairs.push((citing, cited));
    }
}

impl Links {
    /// `number` is the table's place among the tables.
    pub fn read(
        &mut self,
        table: &Table,
        number: usize,
        finder: &Finder,
        limits: &Limits,
        log: &mut Log,
    ) -> Result<(), Error> {
        let read = |body: &mut _, log: &mut _| read_stretch(table, finder, body, log);
        table.in_stretches(log, read, |stretch, line| {
            self.append(stretch, number, line);
            limits.check_links(table.name(), self.pairs.len())
        })
    }

    pub fn add_named(&mut self, named: &NamedLinks, number: usize, finder: &Finder, log: &mut Log) {
        let find = |id| finder.ids.get(id).or_else(|| finder.loosely(id)).map(|row| finder.place(row));
        let papers: Vec<Option<Paper>> = named.ids.iter().map(find).collect();
        let mut stretch = Stretch::with_capacity(named.links.len());
        for &(ends, line) in &named.links {
            match ends.map(|end| papers[end as usize]) {
                [Some(citing), Some(cited)] => stretch.push([citing, cited], line, log),
                _ if ends.iter().any(|&end| named.ids.get(end as usize).is_empty()) => log.note(&NO_ID, line),
                _ => log.note(&UNDATED, line),
            }
        }
        self.append(stretch, number, 0);
    }

    fn append(&mut self, stretch: Stretch, table: usize, first_line: u32) {
        let start = self.pairs.len();
        self.runs.extend(stretch.runs.iter().map(|&(position, line)| (start + position, table, first_line + line)));
        if start == 0 {
            self.pairs = stretch.pairs
        } else {
            self.pairs.extend(stretch.pairs)
        }
        self.listed = self.pairs.len();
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

/// The ids of each row, and the rows' lines unless they follow one another from 0.
fn ids<'a>(table: &Table<'a>, body: &mut Scanner<'a>, log: &mut Log) -> Result<(Vec<[&'a str; 2]>, Vec<u32>), Error> {
    let columns = [Field::Citing, Field::Cited].map(|field| table.columns.get(field).unwrap_or(0));
    let (mut rows, mut lines) = (Vec::new(), Vec::new());
    if columns[0] + columns[1] == 1
        && let Some(pairs) = body.read_pairs()
    {
        rows = pairs;
        log.rows += rows.len();
        if columns[0] == 1 {
            rows.iter_mut().for_each(|pair| pair.reverse());
        }
    }
    table.each_row(body, log, |row, _| {
        rows.push(columns.map(|column| row.bare(column)));
        lines.push(row.line);
        Ok(Ok(()))
    })?;
    Ok((rows, lines))
}

fn read_stretch<'a>(
    table: &Table<'a>,
    finder: &Finder,
    body: &mut Scanner<'a>,
    log: &mut Log,
) -> Result<Stretch, Error> {
    let (rows, lines) = ids(table, body, log)?;
    let (mut stretch, mut position) = (Stretch::with_capacity(rows.len()), 0);
    for batch in rows.chunks(BATCH / 2) {
        for (ids, &exact) in batch.iter().zip(finder.ids.get_batch(batch.as_flattened()).as_chunks::<2>().0) {
            let line = lines.get(position).copied().unwrap_or(position as u32);
            position += 1;
            let ends = match exact {
                [Some(citing), Some(cited)] => Some([citing, cited]),
                _ => second_look(finder, ids, line, log),
            };
            if let Some([citing, cited]) = ends {
                stretch.push([finder.place(citing), finder.place(cited)], line, log);
            }
        }
    }
    Ok(stretch)
}

/// For a row whose ids do not match as they stand.
#[cold]
fn second_look(finder: &Finder, ids: &[&str; 2], line: u32, log: &mut Log) -> Option<[Paper; 2]> {
    let (ids, mut loosely_matched) = (ids.map(trimmed), None);
    let ends = ids.map(|id| {
        let id = if id.contains('"') { Cow::Owned(id.replace("\"\"", "\"")) } else { id.into() };
        finder.ids.get(&id).or_else(|| finder.loosely(&id).inspect(|_| loosely_matched = Some(id.clone())))
    });
    match (ends, loosely_matched) {
        ([Some(_), Some(_)], Some(id)) => log.note_with(&LOOSE, line, || quoted(&id)),
        ([Some(_), Some(_)], None) => {}
        _ if ids.contains(&"") => log.note(&NO_ID, line),
        ([citing, _], _) => log.note_with(&UNKNOWN, line, || quoted(ids[usize::from(citing.is_some())])),
    }
    Some([ends[0]?, ends[1]?])
}
