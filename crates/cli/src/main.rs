//! The command line: arguments and printing around the same studies that the page runs.

mod arguments;
mod options;
mod output;
mod session;

use std::process::ExitCode;

use arguments::{Arguments, Command, Layout};
use citecast_figures::numbers::counted;
use citecast_figures::{Block, text};
use citecast_study::{Question, Study, exports, layouts};
use clap::Parser;
use output::{notify, print, print_json, refuse_to_overwrite, save, save_sheet, to_stdout};
use session::Session;

const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    match run(Arguments::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            notify(&format!("error: {message}"));
            ExitCode::from(BAD_INPUT)
        }
    }
}

fn run(command: Command) -> Result<(), String> {
    match command {
        Command::Inspect { data, json, rows } => {
            refuse_to_overwrite(&data.files, [&rows])?;
            let mut session = Session::open(&data, None, &[])?;
            rows.iter().try_for_each(|path| save_sheet(path, exports::issues(&session.study)))?;
            if json {
                return print_json(&exports::inspection(&session.study));
            }
            let mut blocks = session.ask(&Question::Data)?;
            blocks.retain(|block| !is_chart(block));
            print(&blocks)
        }
        Command::Forecast { data, outlook, fitting, output, report } => {
            refuse_to_overwrite(&data.files, [&output, &report])?;
            let mut session = Session::open(&data, fitting.network.as_deref(), &[&outlook, &fitting])?;
            report_reading(&session.study);
            let selection = outlook.selection();
            session.complete(Study::require_forecast);
            let mut blocks = session.ask(&Question::Forecast { selection: selection.clone(), cumulative: false })?;
            blocks.extend(session.ask(&Question::Trust)?);
            if let Some(path) = report {
                session.complete(|study| drop(study.backtest()));
                save(&path, exports::report(&session.study, &selection).as_bytes())?;
            }
            let Some(path) = output else {
                blocks.iter().filter(|block| !is_chart(block)).for_each(|block| eprint!("{}", text::render(block)));
                let sheet = exports::forecasts(&session.study, &selection)?;
                return to_stdout(|output| sheet.write_csv(output));
            };
            save_sheet(&path, exports::forecasts(&session.study, &selection)?)?;
            blocks.extend(session.ask(&Question::Standouts(selection))?);
            print(&blocks)
        }
        Command::Backtest { data, test, fitting, json, predictions, metrics, save_network } => {
            refuse_to_overwrite(&data.files, [&predictions, &metrics, &save_network])?;
            let mut session = Session::open(&data, fitting.network.as_deref(), &[&test, &fitting])?;
            report_reading(&session.study);
            session.complete(|study| drop(study.backtest()));
            let backtest = session.study.backtest()?;
            predictions.iter().try_for_each(|path| save_sheet(path, exports::predictions(&backtest)))?;
            metrics.iter().try_for_each(|path| save_sheet(path, exports::metrics(&backtest)))?;
            save_network.iter().try_for_each(|path| save(path, exports::network(&backtest)?))?;
            if !json {
                return print(&session.ask(&Question::Ranking)?);
            }
            backtest.notices.iter().for_each(|notice| notify(notice));
            print_json(&exports::scoreboard(&backtest, &session.study.settings))
        }
        Command::Experiment { name, data, test, fitting } => {
            let mut session = Session::open(&data, fitting.network.as_deref(), &[&test, &fitting])?;
            report_reading(&session.study);
            print(&session.ask(&Question::Experiment(name))?)
        }
        Command::Explain { data, paper } => {
            print(&Session::open(&data, None, &[])?.ask(&Question::Explanation(paper))?)
        }
        Command::Simulate { papers, seed, layout, output } => {
            let corpus = citecast_corpus::simulate(papers as usize, seed);
            let files = match layout {
                Layout::Network => layouts::network(&corpus),
                Layout::Age => layouts::age_table(&corpus),
            };
            std::fs::create_dir_all(&output)
                .map_err(|error| format!("{} could not be made: {error}.", output.display()))?;
            files.iter().try_for_each(|file| save(&output.join(&file.name), &file.bytes))?;
            let [papers, links] = [(papers as usize, "simulated paper"), (corpus.link_count(), "citation")]
                .map(|(n, noun)| counted(n, noun));
            notify(&format!("Wrote {papers} with {links} to {}.", output.display()));
            Ok(())
        }
    }
}

fn is_chart(block: &Block) -> bool {
    matches!(block, Block::Figure(figure) if figure.chart.is_some())
}

/// Nothing is dropped in silence.
fn report_reading(study: &Study) {
    study.report.notices.iter().for_each(|notice| notify(notice));
    for issue in &study.report.issues {
        notify(&format!("{}: {} {}: {}", issue.file, issue.action, counted(issue.rows.len(), "row"), issue.reason));
    }
}
