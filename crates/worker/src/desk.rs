//! The worker that holds the study.

use std::cell::OnceCell;

use citecast_corpus::Date;
use citecast_figures::spreadsheet::Sheet;
use citecast_import::{Error, File, Limits};
use citecast_study::{Inputs, Settings, Study, exports, layouts, project, refusal};

use crate::messages::{Export, Opened, Parcel, Reply, Request, STILL_RUNNING, Source, Upload};

const EXAMPLE_PAPERS: usize = 6000;
const EXAMPLE_SEED: u64 = 0;

#[derive(Default)]
pub struct Desk {
    open: Option<(Inputs, Study)>,
    edition: u32,
    /// Of the open files, for every stored project to share. The user's own could change on the disk.
    copies: OnceCell<Vec<Parcel>>,
}

impl Desk {
    pub fn handle(&mut self, request: Request) -> Reply {
        match request {
            Request::Open { source, settings, today } => self.open(source, settings, today),
            request => self.consult(request).map_err(refusal),
        }
        .unwrap_or_else(Reply::Refused)
    }

    fn consult(&mut self, request: Request) -> Result<Reply, String> {
        let (inputs, study) = self.open.as_mut().ok_or("No file is open.")?;
        match request {
            Request::Ask(question) => return Ok(Reply::Answer(study.ask(&question))),
            Request::Corpus => return Ok(Reply::File(Parcel::encode(&(&*study.dataset.corpus, &inputs.network)))),
            Request::Export(what) => return export(inputs, &self.copies, study, &what).map(Reply::File),
            Request::Configure(settings) => {
                let is_same = settings.has_same_papers(&study.settings);
                study.configure(settings)?;
                self.edition += u32::from(!is_same);
                return Ok(opened(inputs, study, self.edition, None));
            }
            Request::Record { edition, step, outcome } if edition == self.edition => {
                study.record(step, outcome.and_then(|parcel| parcel.decode()?));
            }
            Request::Retry => study.retry(),
            Request::Prepare => study.prepare_listing(),
            Request::Record { .. } | Request::Open { .. } => {}
        }
        Ok(Reply::Done)
    }

    /// What is open stays so unless the new files can be read.
    fn open(&mut self, source: Source, settings: Settings, today: Date) -> Result<Reply, Error> {
        let is_more = matches!(source, Source::MoreFiles(_) | Source::WithoutNetwork);
        let (mut new, keeps_network) = match source {
            Source::Files(uploads) | Source::MoreFiles(uploads) => (read(&uploads).map_err(refusal)?, true),
            Source::WithoutNetwork => (Inputs::default(), false),
            Source::Example => {
                let files = layouts::network(&citecast_corpus::simulate(EXAMPLE_PAPERS, EXAMPLE_SEED));
                (Inputs { files, network: None, simulated: true }, false)
            }
        };
        let mut notice = None;
        let (inputs, mut study) = match &new.files[..] {
            [file] if project::is_project(&file.bytes) => {
                let project = project::unpack(file, Limits::BROWSER).map_err(refusal)?;
                drop(new);
                project.open(Limits::BROWSER).map_err(|error| refusal(error.message))?
            }
            files => {
                let is_addition = is_more || files.iter().all(citecast_import::is_predictions);
                let (settings, today) = match &self.open {
                    Some((old, study)) if is_addition => {
                        let kept =
                            old.files.iter().filter(|file| !new.files.iter().any(|other| is_replaced(file, other)));
                        new.files = kept.cloned().collect::<Vec<_>>().into_iter().chain(new.files).collect();
                        new.network = new.network.or_else(|| old.network.clone().filter(|_| keeps_network));
                        new.simulated = old.simulated;
                        let mut columns = study.settings.columns.clone();
                        columns.retain(|own| !settings.columns.contains(own));
                        columns.extend_from_slice(&settings.columns);
                        (Settings { columns, ..settings }, study.today)
                    }
                    Some(_) => (settings.for_another_file(), today),
                    None => (settings, today),
                };
                // Settings from a link may not suit these files, which must open all the same.
                let plain = Settings { columns: settings.columns.clone(), ..Settings::default() };
                let mut study = Study::open(&new, plain, Limits::BROWSER, today)?;
                notice = study.configure(settings).err().map(|reason| format!("The settings were reset. {reason}"));
                (new, study)
            }
        };
        study.is_divided = true;
        self.open.take().into_iter().for_each(|(_, old)| study.inherit(old));
        self.edition += 1;
        self.copies.take();
        let (inputs, study) = self.open.insert((inputs, study));
        Ok(opened(inputs, study, self.edition, notice))
    }
}

/// Two parts of a search often have one name, so only a new version of some predictions replaces its namesake.
fn is_replaced(old: &File, new: &File) -> bool {
    old.name == new.name && (old.bytes == new.bytes || citecast_import::is_predictions(old))
}

fn opened(inputs: &Inputs, study: &Study, edition: u32, notice: Option<String>) -> Reply {
    let (summary, settings) = (study.summary(), study.settings.clone());
    Reply::Opened(Box::new(Opened { summary, settings, edition, has_network: inputs.network.is_some(), notice }))
}

fn read(uploads: &[Upload]) -> Result<Inputs, String> {
    if uploads.iter().map(|upload| upload.content.0.size()).sum::<f64>() > Limits::BROWSER.bytes as f64 {
        let names = uploads.iter().map(|upload| upload.name.as_str()).collect::<Vec<_>>().join(", ");
        let limit = Limits::BROWSER.bytes / 1_000_000;
        return Err(format!(
            "{names}: the page reads up to {limit} MB. Use a smaller part, or the command line, whose limits are higher."
        ));
    }
    let mut inputs = Inputs::default();
    for Upload { name, content } in uploads {
        let bytes = content
            .bytes()
            .map_err(|cause| format!("{name}: {cause}. If it is a folder, drop the files inside it."))?;
        match name.to_ascii_lowercase().ends_with(".nncp") {
            true => inputs.network = Some(bytes),
            false => inputs.files.push(File { name: name.clone(), bytes }),
        }
    }
    Ok(inputs)
}

fn export(inputs: &Inputs, copies: &OnceCell<Vec<Parcel>>, study: &Study, what: &Export) -> Result<Parcel, String> {
    let table = |sheet: Sheet, excel: bool| match excel {
        true => sheet.to_excel().map(|bytes| Parcel::new(&bytes)),
        false => Ok(Parcel::written(|output| sheet.write_csv(output))),
    };
    let (parcel, missing) = study.attempt(|study| match what {
        Export::Forecast { selection, excel } => table(exports::forecasts(study, selection)?, *excel),
        Export::Metrics { excel } => table(exports::metrics(&study.backtest()?), *excel),
        Export::Predictions => table(exports::predictions(&study.backtest()?), false),
        Export::SkippedRows => table(exports::issues(study), false),
        Export::Report(selection) => Ok(Parcel::new(exports::report(study, selection).as_bytes())),
        Export::Project { compress: true } => Ok(Parcel::written(|output| project::save(inputs, study, true, output))),
        Export::Project { compress: false } => {
            let files = inputs.files.iter().map(|file| &file.bytes[..]);
            let held = Vec::from_iter(files.clone().zip(copies.get_or_init(|| files.map(Parcel::new).collect())));
            Ok(Parcel::written_around(&held, |output| project::save(inputs, study, false, output)))
        }
        Export::Network => exports::network(&study.backtest()?).map(Parcel::new),
    });
    match missing.first() {
        Some(step) => Err(format!("{STILL_RUNNING} ({}). Let it finish, or cancel it.", step.label())),
        None => parcel,
    }
}
