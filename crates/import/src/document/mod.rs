//! Turns every file into delimited text, whatever it is packed in and however it is encoded.

mod json;
mod tagged;
mod text;
mod workbook;

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use flate2::bufread::MultiGzDecoder;
use memchr::memchr3;
use zip::ZipArchive;

use crate::values::text::contains;
use crate::{Error, File, Limits};
use text::{decode, foreign_format};

const DEEPEST_NESTING: usize = 3;
const MOST_MEMBERS: u64 = 10_000;
/// Tables seldom pack better than this.
const USUAL_RATIO: u64 = 20;
/// How much of a text is looked at to tell what it is.
const SAMPLE: usize = 1 << 16;

/// A file, a member of an archive or a sheet, as delimited text.
pub struct Document<'a> {
    pub name: String,
    pub text: Cow<'a, str>,
    /// For text made from another format: the row there of each line here.
    rows: Vec<u32>,
}

impl Document<'_> {
    /// The row that the user sees for a line of the text.
    pub fn row_of(&self, line: u32) -> u32 {
        self.rows.get((line as usize).wrapping_sub(1)).copied().unwrap_or(line)
    }

    pub fn empty(&self) -> Error {
        empty(&self.name)
    }
}

fn empty(name: &str) -> Error {
    Error::new(name, "it is empty. Export or save it again.")
}

fn damaged(name: &str, what: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(name, format!("this {what} is damaged or cut off ({cause}). Export or download it again."))
}

/// Appends a cell to comma-separated text, keeping the row on one line.
fn push_cell(text: &mut String, cell: &str) {
    if memchr3(b'"', b'\n', b'\r', cell.as_bytes()).is_some() {
        text.extend(["\"", &cell.replace('"', "\"\"").replace(['\n', '\r'], " "), "\","]);
    } else if contains(cell, b',') {
        text.extend(["\"", cell, "\","]);
    } else {
        text.extend([cell, ","]);
    }
}

/// As much of a file as shows its header: all of a zip or a workbook, and the start of anything else.
pub fn head(bytes: &[u8]) -> Vec<u8> {
    let mut head = Vec::new();
    match bytes {
        // Whatever is wrong with the archive is told when it is read in full.
        [0x1f, 0x8b, ..] => _ = MultiGzDecoder::new(bytes).take(SAMPLE as u64).read_to_end(&mut head),
        _ => head.extend(&bytes[..bytes.len().min(SAMPLE)]),
    }
    if is_packed(&head) { bytes.to_vec() } else { head }
}

fn is_packed(bytes: &[u8]) -> bool {
    matches!(bytes, [0x1f, 0x8b, ..] | [b'P', b'K', 3 | 5, 4 | 6, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..])
}

/// What one file holds: documents, and the reasons why its other parts are none.
pub type Contents<'a> = Vec<Result<Document<'a>, Error>>;

/// Opens the files in an order of their own. A file that is given twice is opened once.
pub fn open_all<'a>(files: &'a [File], limits: &Limits, notices: &mut Vec<String>) -> Result<Vec<Contents<'a>>, Error> {
    let mut files: Vec<&File> = files.iter().collect();
    files.sort_by_key(|file| (&file.name, &file.bytes));
    let mut opener = Opener { limits, spent: 0, notices };
    let mut opened = Vec::new();
    for (position, file) in files.iter().enumerate() {
        match files[..position].iter().find(|earlier| earlier.bytes == file.bytes) {
            Some(same) => {
                opener.notices.push(format!("{} is the same as {}, and was read once.", file.name, same.name));
            }
            None => opened.push(opener.open(file.name.clone(), Cow::Borrowed(&file.bytes), 0)?),
        }
    }
    if opened.is_empty() {
        return Err(Error::incomplete("No file was given", "give a table of papers or a database's export."));
    }
    Ok(opened)
}

struct Opener<'o> {
    limits: &'o Limits,
    /// The bytes unpacked so far.
    spent: u64,
    notices: &'o mut Vec<String>,
}

impl Opener<'_> {
    fn open<'a>(&mut self, name: String, bytes: Cow<'a, [u8]>, depth: usize) -> Result<Contents<'a>, Error> {
        if depth > 0 && is_packed(&bytes) {
            self.spend(&name, bytes.len())?;
        }
        self.check(&name, bytes.len())?;
        let contents = match *bytes {
            _ if is_packed(&bytes) && depth >= DEEPEST_NESTING => {
                return Err(Error::new(&name, "archives are nested too deeply. Unpack it first."));
            }
            [0x1f, 0x8b, ..] => self.open(name.clone(), self.gunzip(&name, &bytes)?.into(), depth + 1)?,
            [b'P', b'K', 3 | 5, 4 | 6, ..] => self.open_zip(&name, &bytes, depth)?,
            [0xd0, 0xcf, 0x11, 0xe0, ..] => workbook::xls(&name, &bytes, self)?,
            _ => vec![self.open_text(&name, bytes)?],
        };
        if contents.is_empty() { Err(empty(&name)) } else { Ok(contents) }
    }

    fn check(&self, name: &str, more: usize) -> Result<(), Error> {
        self.limits.check_bytes(name, self.spent.saturating_add(more as u64))
    }

    fn spend(&mut self, name: &str, bytes: usize) -> Result<(), Error> {
        self.check(name, bytes)?;
        self.spent += bytes as u64;
        Ok(())
    }

    /// The unpacked size. It stops just past the limit, whatever size an archive claims.
    fn measure(&self, name: &str, packed: impl Read) -> Result<usize, Error> {
        let room = (self.limits.bytes - self.spent).saturating_add(1);
        let size =
            io::copy(&mut packed.take(room), &mut io::sink()).map_err(|cause| damaged(name, "archive", cause))?;
        self.limits.check_bytes(name, self.spent + size)?;
        Ok(size as usize)
    }

    /// Gzip does not tell its size reliably. One that unpacks to more than usual is measured first, which keeps a bomb
    /// out of memory.
    fn gunzip(&self, name: &str, packed: &[u8]) -> Result<Vec<u8>, Error> {
        let (mut bytes, usual) = (Vec::new(), (packed.len() as u64 * USUAL_RATIO).min(self.limits.bytes - self.spent));
        MultiGzDecoder::new(packed)
            .take(usual)
            .read_to_end(&mut bytes)
            .map_err(|cause| damaged(name, "archive", cause))?;
        if (bytes.len() as u64) < usual {
            return Ok(bytes);
        }
        drop(bytes);
        unpack(name, MultiGzDecoder::new(packed), self.measure(name, MultiGzDecoder::new(packed))?)
    }

    fn open_zip(&mut self, name: &str, bytes: &[u8], depth: usize) -> Result<Contents<'static>, Error> {
        let unreadable = |cause| damaged(name, "archive or workbook", cause);
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        self.limits.check(name, archive.len() as u64, MOST_MEMBERS, "files in an archive")?;
        let claimed = archive.decompressed_size().unwrap_or(0);
        self.limits.check_bytes(name, self.spent.saturating_add(claimed.try_into().unwrap_or(u64::MAX)))?;
        let has = |member| archive.index_for_name(member).is_some();
        let is_workbook = has("xl/workbook.xml");
        if !is_workbook && (has("[Content_Types].xml") || has("mimetype")) {
            return Err(Error::new(name, "this kind of office file is not read. Save the table as .xlsx or CSV."));
        }
        let mut contents = Vec::new();
        for index in 0..archive.len() {
            let member = archive.by_index(index).map_err(unreadable)?;
            let path = String::from_utf8_lossy(member.name_raw()).into_owned();
            let hidden =
                path.split('/').any(|part| part == "__MACOSX" || part.starts_with("._") || part == ".DS_Store");
            if is_workbook {
                self.spend(name, self.measure(name, member)?)?;
            } else if !member.is_dir() && !hidden {
                let name = format!("{name}/{path}");
                let size = member.size() as usize;
                let unpacked = unpack(&name, member, size)?;
                contents.extend(self.open(name, unpacked.into(), depth + 1)?);
            }
        }
        if is_workbook { workbook::xlsx(name, bytes, self) } else { Ok(contents) }
    }

    /// The outer error ends the reading; the inner one says that this is no table.
    fn open_text<'a>(&mut self, name: &str, bytes: Cow<'a, [u8]>) -> Result<Result<Document<'a>, Error>, Error> {
        let size = bytes.len();
        let (text, guessed) = decode(bytes);
        self.spend(name, size.max(text.len()))?;
        let head = text[..text.floor_char_boundary(SAMPLE)].trim_start();
        if let Some(problem) = foreign_format(head) {
            return Ok(Err(Error::new(name, problem)));
        }
        if let Some(encoding) = guessed {
            let encoding = encoding.name();
            self.notices.push(format!("{name}: it is not in UTF-8, and was read as {encoding}."));
        }
        let (text, rows) = if json::is_json(head) {
            json::to_table(name, &text, self).map(|(text, rows)| (text.into(), rows))?
        } else if tagged::is_tagged(head) {
            let (text, rows) = tagged::to_table(name, &text, self.notices);
            (text.into(), rows)
        } else {
            (text, Vec::new())
        };
        Ok(Ok(Document { name: name.to_owned(), text, rows }))
    }
}

fn unpack(name: &str, packed: impl Read, size: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::with_capacity(size);
    packed.take(size as u64 + 1).read_to_end(&mut bytes).map_err(|cause| damaged(name, "archive", cause))?;
    if bytes.len() == size { Ok(bytes) } else { Err(damaged(name, "archive", "a wrong size")) }
}
