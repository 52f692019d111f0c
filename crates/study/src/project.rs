//! A study as one file: a zip of the user's files as they came, the settings, and the results. See docs/hosting.md.

use std::io::{self, Cursor, Read, Write};

use citecast_corpus::{Corpus, Date};
use citecast_import::{Error, File, Limits};
use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::{Done, Inputs, Settings, Step, Study, VERSION};

const FORMAT: u32 = 1;
const MANIFEST: &str = "citecast-project.json";
const RESULTS: &str = "results.msgpack";
const NETWORK: &str = "network.nncp";
/// Where the first entry's name lies in a zip file.
const FIRST_NAME: usize = 30;

#[derive(Deserialize)]
struct Version {
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    saved_by: String,
    files: Vec<String>,
    simulated: bool,
    has_network: bool,
    settings: Settings,
    /// The day that stands in for a missing date of counting, so that totals do not age each time they are opened.
    opened_on: Date,
    /// That of the papers which the results are for.
    fingerprint: u32,
}

pub fn is_project(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK") && bytes.get(FIRST_NAME..).is_some_and(|name| name.starts_with(MANIFEST.as_bytes()))
}

/// Without `compress` it is larger, but quick enough to store after every change.
pub fn save(inputs: &Inputs, study: &Study, compress: bool, output: impl Write) -> io::Result<()> {
    let manifest = Manifest {
        format: FORMAT,
        saved_by: VERSION.to_owned(),
        files: inputs.files.iter().map(|file| file.name.clone()).collect(),
        simulated: inputs.simulated,
        has_network: inputs.network.is_some(),
        settings: study.settings.clone(),
        opened_on: study.today,
        fingerprint: study.fingerprint(),
    };
    let results: Vec<(&Step, &Done)> =
        study.results.iter().filter_map(|(step, outcome)| Some((step, outcome.as_ref().ok()?))).collect();
    let options = match compress {
        true => SimpleFileOptions::default().compression_level(Some(2)),
        false => SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
    };
    let (manifest, results) =
        (serde_json::to_vec_pretty(&manifest)?, rmp_serde::to_vec_named(&results).map_err(io::Error::other)?);
    let files = inputs.files.iter().enumerate().map(|(index, file)| (format!("files/{index}"), &file.bytes));
    let network = inputs.network.iter().map(|bytes| (NETWORK.to_owned(), bytes));
    let mut zip = ZipWriter::new_stream(output);
    for (name, bytes) in
        [(MANIFEST.to_owned(), &manifest), (RESULTS.to_owned(), &results)].into_iter().chain(files).chain(network)
    {
        zip.start_file(name, options)?;
        zip.write_all(bytes)?;
    }
    zip.finish()?;
    Ok(())
}

/// A project as it was saved. Its inputs and settings may be changed before it is opened.
pub struct Project {
    pub inputs: Inputs,
    pub settings: Settings,
    opened_on: Date,
    fingerprint: u32,
    results: Vec<(Step, Done)>,
}

impl Project {
    /// Files that have no results yet.
    pub fn new(files: Vec<File>, today: Date) -> Self {
        let inputs = Inputs { files, ..Inputs::default() };
        Self { inputs, settings: Settings::default(), opened_on: today, fingerprint: 0, results: Vec::new() }
    }

    pub fn open(self, limits: Limits) -> Result<(Inputs, Study), Error> {
        let mut study = Study::open(&self.inputs, self.settings, limits, self.opened_on)?;
        // If other settings or a later reader find other papers, the seeded results are worked out again.
        if !self.results.is_empty() && study.fingerprint() == self.fingerprint {
            self.results.into_iter().for_each(|(step, done)| study.record(step, Ok(done)));
        }
        Ok((self.inputs, study))
    }
}

pub fn unpack(file: &File, limits: Limits) -> Result<Project, String> {
    let damaged = |cause: &dyn std::fmt::Display| {
        format!("{} is a damaged project ({cause}). Save it again, or open the original files.", file.name)
    };
    let mut zip = ZipArchive::new(Cursor::new(&file.bytes)).map_err(|error| damaged(&error))?;
    let mut room = limits.bytes;
    let mut entry = |name: &str| {
        let mut bytes = Vec::new();
        zip.by_name(name)
            .map_err(|error| damaged(&error))?
            .take(room + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| damaged(&error))?;
        room = room
            .checked_sub(bytes.len() as u64)
            .ok_or_else(|| format!("{} unpacks to more than can be opened here.", file.name))?;
        Ok::<_, String>(bytes)
    };
    let text = entry(MANIFEST)?;
    let Version { format } = serde_json::from_slice(&text).map_err(|error| damaged(&error))?;
    if format > FORMAT {
        return Err(format!(
            "{} was saved by a newer citecast (format {format}; this one reads {FORMAT}). Open it there.",
            file.name
        ));
    }
    let manifest: Manifest = serde_json::from_slice(&text).map_err(|error| damaged(&error))?;
    let results: Vec<(Step, Done)> = rmp_serde::from_slice(&entry(RESULTS)?).map_err(|error| damaged(&error))?;
    let files = manifest
        .files
        .into_iter()
        .enumerate()
        .map(|(index, name)| Ok(File { name, bytes: entry(&format!("files/{index}"))? }));
    let files = files.collect::<Result<_, String>>()?;
    let inputs = Inputs {
        files,
        network: manifest.has_network.then(|| entry(NETWORK)).transpose()?,
        simulated: manifest.simulated,
    };
    let Manifest { settings, opened_on, fingerprint, .. } = manifest;
    Ok(Project { inputs, settings, opened_on, fingerprint, results })
}

/// A checksum of all that the models can see.
pub(crate) fn fingerprint(corpus: &Corpus) -> u32 {
    let (mut hasher, mut numbers) = (crc32fast::Hasher::new(), Vec::new());
    for paper in corpus.papers().all() {
        let record = corpus.papers().record(paper);
        let counts = record.history.iter().flat_map(|history| history.yearly).copied();
        let own = [record.year as u32, record.day.unwrap_or(0).into(), record.reported.unwrap_or(0)];
        numbers.clear();
        numbers.extend(
            own.into_iter()
                .chain(counts)
                .chain(corpus.citers(paper).iter().map(|citer| citer.0))
                .flat_map(u32::to_le_bytes),
        );
        let texts = [record.id, record.title, record.venue, record.kind, record.authors, record.affiliations];
        texts.map(str::as_bytes).into_iter().chain([&numbers[..]]).for_each(|bytes| hasher.update(bytes));
    }
    hasher.finalize()
}
