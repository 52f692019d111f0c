//! Reads the body of a table in stretches, side by side.

use rayon::prelude::*;

use super::{Row, Scanner, Table};
use crate::report::Log;
use crate::{Error, Field};

const STRETCH_BYTES: usize = 1 << 16;
/// Stretches that are read before their results are gathered, which bounds the memory held twice.
const STRETCHES_AT_ONCE: usize = 16;

impl<'a> Table<'a> {
    /// `read` counts its lines from 0. `gather` gets its results in order, each with the line on which it began.
    pub fn in_stretches<T: Send>(
        &self,
        log: &mut Log,
        read: impl Fn(&mut Scanner<'a>, &mut Log) -> Result<T, Error> + Sync,
        mut gather: impl FnMut(T, u32) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let read_stretch = |text: &&'a str| {
            let (mut body, mut log) = (Scanner::new(text, self.body.separator(), 0), Log::default());
            (read(&mut body, &mut log), log, body)
        };
        let (mut rest, mut line) = (self.body.rest(), self.body.line);
        let mut texts = cut(rest, STRETCH_BYTES);
        let mut next = texts.by_ref().take(STRETCHES_AT_ONCE).collect::<Vec<_>>();
        let mut done = Vec::new();
        while !(next.is_empty() && done.is_empty()) {
            let mut reading = Vec::new();
            let mut was_cut_in_cell = false;
            let gathered = rayon::in_place_scope(|scope| {
                scope.spawn(|_| reading = next.par_iter().map(|text| (text.len(), read_stretch(text))).collect());
                for (length, (outcome, own_log, body)) in done.drain(..) {
                    was_cut_in_cell = Scanner::ended_in_quotes(&body) && length < rest.len();
                    if was_cut_in_cell {
                        break;
                    }
                    gather(outcome?, line)?;
                    log.append(own_log, line);
                    (rest, line) = (&rest[length..], line + body.line);
                }
                Ok(())
            });
            gathered?;
            if was_cut_in_cell {
                // Cells here run over several lines, so there is no telling where a row starts.
                let (outcome, own_log, _) = read_stretch(&rest);
                log.append(own_log, line);
                return gather(outcome?, line);
            }
            (done, next) = (reading, texts.by_ref().take(STRETCHES_AT_ONCE).collect());
        }
        Ok(())
    }

    /// A field's cells, without most of those that repeat the one above.
    pub fn changing_cells(&self, field: Field) -> Vec<&'a str> {
        let read = |body: &mut Scanner<'a>, _: &mut Log| {
            let (mut cells, mut row) = (Vec::new(), Row::default());
            while body.read(&mut row) {
                cells.extend(Some(self.bare(&row, field)).filter(|cell| cells.last() != Some(cell)));
            }
            Ok(cells)
        };
        let mut all = Vec::new();
        let gather = |cells: Vec<_>, _| {
            all.extend(cells);
            Ok(())
        };
        self.in_stretches(&mut Log::default(), read, gather).map_or(Vec::new(), |()| all)
    }
}

/// Pieces that end at the first line end after `bytes`.
fn cut(mut text: &str, bytes: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let from = bytes.min(text.len());
        let end = memchr::memchr(b'\n', &text.as_bytes()[from..]).map_or(text.len(), |at| from + at + 1);
        let piece;
        (piece, text) = text.split_at(end);
        Some(piece).filter(|piece| !piece.is_empty())
    })
}
