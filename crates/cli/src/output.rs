//! Results go to standard output or to files, and notices to standard error.

use std::io::{self, Write};
use std::path::Path;

use citecast_figures::spreadsheet::Sheet;
use citecast_figures::{Block, text};

/// A reader such as `head` may stop listening; that is no failure.
pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), String> {
    struct Forgiving(io::StdoutLock<'static>);

    impl Write for Forgiving {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            match self.0.write(bytes) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
                written => written,
            }
        }

        fn flush(&mut self) -> io::Result<()> {
            self.0.flush()
        }
    }

    write(&mut Forgiving(io::stdout().lock())).map_err(|error| format!("The output could not be written: {error}."))
}

pub fn notify(text: &str) {
    eprintln!("{}", text::printable(text));
}

pub fn print(blocks: &[Block]) -> Result<(), String> {
    blocks.iter().try_for_each(|block| match block {
        Block::Notice(notice) => {
            notify(notice);
            Ok(())
        }
        _ => to_stdout(|output| output.write_all(text::render(block).as_bytes())),
    })
}

pub fn print_json(value: &serde_json::Value) -> Result<(), String> {
    to_stdout(|output| writeln!(output, "{value:#}"))
}

fn failure(path: &Path, error: io::Error) -> String {
    format!("{} could not be written: {error}. Check that its folder exists.", path.display())
}

pub fn save(path: &Path, bytes: &[u8]) -> Result<(), String> {
    std::fs::write(path, bytes).map_err(|error| failure(path, error))
}

/// As Excel if the name ends in `.xlsx`, else as CSV.
pub fn save_sheet(path: &Path, sheet: Sheet) -> Result<(), String> {
    if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("xlsx")) {
        return save(path, &sheet.to_excel()?);
    }
    std::fs::File::create(path).and_then(|file| sheet.write_csv(file)).map_err(|error| failure(path, error))
}

/// A slip of the fingers must not replace a user's data with its forecast.
pub fn refuse_to_overwrite<'a>(
    inputs: &[std::path::PathBuf],
    outputs: impl IntoIterator<Item = &'a Option<std::path::PathBuf>>,
) -> Result<(), String> {
    for output in outputs.into_iter().flatten() {
        if output
            .canonicalize()
            .is_ok_and(|real| inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == real)))
        {
            return Err(format!("{} is one of the input files. Write to another name.", output.display()));
        }
    }
    Ok(())
}
