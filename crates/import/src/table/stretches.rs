//! Reads the body of a table in stretches, side by side.

use std::collections::BTreeMap;
use std::sync::Mutex;

use rayon::prelude::*;

use super::{Row, Scanner, Table};
use crate::report::Log;
use crate::{Error, Field};

const STRETCH_BYTES: usize = 1 << 16;

struct Stretch<T> {
    outcome: Result<T, Error>,
    log: Log,
    bytes: usize,
    lines: u32,
    ended_in_quotes: bool,
}

/// Why the stretches were not all gathered.
enum Stop {
    Failed(Error),
    /// Cells here run over several lines, so there is no telling where a row starts.
    CutInCell,
}

impl<'a> Table<'a> {
    /// `read` counts its lines from 0. `gather` gets its results in order, each with the line on which it began.
    pub fn in_stretches<T: Send>(
        &self,
        log: &mut Log,
        read: impl Fn(&mut Scanner<'a>, &mut Log) -> Result<T, Error> + Sync,
        mut gather: impl FnMut(T, u32) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let read_stretch = |text: &'a str| {
            let (mut body, mut log) = (Scanner::new(text, self.body.separator(), 0), Log::default());
            let outcome = read(&mut body, &mut log);
            Stretch { outcome, log, bytes: text.len(), lines: body.line, ended_in_quotes: body.ended_in_quotes() }
        };
        let (mut rest, mut line) = (self.body.rest(), self.body.line);
        let stretches = cut(rest, STRETCH_BYTES).enumerate();
        let (mut waiting, mut next) = (BTreeMap::new(), 0);
        // A thread gathers what it has just read, while that is in its cache, unless an earlier stretch is not done.
        let hand_in = Mutex::new(|number: usize, stretch: Stretch<T>| {
            waiting.insert(number, stretch);
            while let Some(stretch) = waiting.remove(&next) {
                if stretch.ended_in_quotes && stretch.bytes < rest.len() {
                    return Err(Stop::CutInCell);
                }
                stretch.outcome.and_then(|read| gather(read, line)).map_err(Stop::Failed)?;
                log.append(stretch.log, line);
                (rest, line, next) = (&rest[stretch.bytes..], line + stretch.lines, next + 1);
            }
            Ok(())
        });
        let outcome = stretches.par_bridge().try_for_each(|(number, text)| {
            let stretch = read_stretch(text);
            hand_in.lock().expect("no thread has panicked")(number, stretch)
        });
        match outcome {
            Ok(()) => Ok(()),
            Err(Stop::Failed(error)) => Err(error),
            Err(Stop::CutInCell) => {
                let stretch = read_stretch(rest);
                log.append(stretch.log, line);
                gather(stretch.outcome?, line)
            }
        }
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
