//! A study as one file: a zip of the user's files as they came, the settings, and the results. See docs/hosting.md.

use std::io::{Cursor, Read, Write};

use citecast_corpus::Date;
use citecast_import::{File, Limits};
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
pub fn save(inputs: &Inputs, study: &Study, compress: bool) -> Vec<u8> {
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
    let write = || -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let (manifest, results) = (serde_json::to_vec_pretty(&manifest)?, rmp_serde::to_vec_named(&results)?);
        let files = inputs.files.iter().enumerate().map(|(index, file)| (format!("files/{index}"), &file.bytes));
        let network = inputs.network.iter().map(|bytes| (NETWORK.to_owned(), bytes));
        let options = match compress {
            true => SimpleFileOptions::default().compression_level(Some(2)),
            false => SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
        };
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in
            [(MANIFEST.to_owned(), &manifest), (RESULTS.to_owned(), &results)].into_iter().chain(files).chain(network)
        {
            zip.start_file(name, options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().expect("memory accepts every write")
}

pub fn open(file: &File, limits: Limits) -> Result<(Inputs, Study), String> {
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
    let mut study =
        Study::open(&inputs, manifest.settings, limits, manifest.opened_on).map_err(|error| error.message)?;
    // If a later reader finds other papers in the same files, the seeded results are worked out again.
    if study.fingerprint() == manifest.fingerprint {
        results.into_iter().for_each(|(step, done)| study.record(step, Ok(done)));
    }
    Ok((inputs, study))
}
