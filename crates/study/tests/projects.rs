mod common;

use std::io::{Cursor, Write};

use citecast_figures::Block;
use citecast_import::{File, Limits};
use citecast_models::Model;
use citecast_study::{Inputs, Question, Selection, Settings, Study, layouts, project};
use common::{ask, inputs, open};

fn reopen(bytes: &[u8]) -> Result<(Inputs, Study), String> {
    let project = project::unpack(&File { name: "work.citecast".into(), bytes: bytes.to_vec() }, Limits::NATIVE)?;
    Ok(project.open(Limits::NATIVE).unwrap())
}

fn forecast() -> Question {
    Question::Forecast { selection: Selection::default(), cumulative: false }
}

#[test]
fn a_project_comes_back_with_its_files_settings_and_results() {
    let files = layouts::network(&citecast_corpus::simulate(400, 1));
    let mut study = open(files.clone(), Settings { years: 3, models: vec![Model::Wsb], ..Settings::default() });
    let answers = [forecast(), Question::Ranking].map(|question| ask(&mut study, &question));
    for compress in [false, true] {
        let mut saved = Vec::new();
        project::save(&inputs(files.clone()), &study, compress, &mut saved).unwrap();
        let (kept, reopened) = reopen(&saved).unwrap();
        assert!(project::is_project(&saved) && kept.files == files && reopened.settings == study.settings);
        assert_eq!([forecast(), Question::Ranking].map(|question| reopened.ask(&question)), answers);
    }
}

#[test]
fn results_are_not_kept_for_other_papers() {
    let file = File { name: "work.citecast".into(), bytes: include_bytes!("fixtures/format-1.citecast").to_vec() };
    let mut project = project::unpack(&file, Limits::NATIVE).unwrap();
    project.settings.without_papers.push("sim84".into());
    assert!(!project.open(Limits::NATIVE).unwrap().1.ask(&forecast()).missing.is_empty());
}

/// The fixture was saved by the page, from 400 simulated papers. Never write it again: it stands for users' files.
#[test]
fn format_1_opens_whole() {
    let (inputs, study) = reopen(include_bytes!("fixtures/format-1.citecast")).unwrap();
    assert_eq!((inputs.files.len(), study.summary().papers, study.settings.years), (2, 400, 4));
    for question in [forecast(), Question::Trust, Question::Ranking, Question::Explanation("sim84".into())] {
        let answer = study.ask(&question);
        assert!(
            answer.missing.is_empty() && answer.blocks.iter().any(|block| matches!(block, Block::Figure(_))),
            "{question:?}"
        );
    }
    assert_eq!(study.backtest().unwrap().entrants.len(), 12);
}

#[test]
fn a_damaged_or_newer_project_is_refused() {
    let saved = include_bytes!("fixtures/format-1.citecast");
    let mut flipped = saved.to_vec();
    flipped[saved.len() / 2] ^= 0x10;
    for damaged in [&saved[..saved.len() - 40], &flipped] {
        assert!(reopen(damaged).err().unwrap().contains("work.citecast is a damaged project"));
    }
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("citecast-project.json", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(br#"{"format": 2}"#).unwrap();
    assert!(reopen(&zip.finish().unwrap().into_inner()).err().unwrap().contains("newer citecast"));
}
