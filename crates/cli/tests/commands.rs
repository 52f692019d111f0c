use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// The exit code, standard output and standard error.
fn citecast(folder: &Path, words: &str) -> (i32, String, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_citecast")).current_dir(folder).args(words.split(' ')).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn json(folder: &Path, words: &str) -> Value {
    let (code, output, errors) = citecast(folder, words);
    assert_eq!(code, 0, "{errors}");
    serde_json::from_str(&output).unwrap()
}

fn simulated() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for layout in ["network", "age"] {
        assert_eq!(
            citecast(folder.path(), &format!("simulate --papers 1500 --seed 1 --layout {layout} --output .")).0,
            0
        );
    }
    folder
}

#[test]
fn both_layouts_of_one_corpus_give_the_same_counts_and_scores() {
    let folder = simulated();
    let run = |command: &str| {
        ["citations.csv papers.csv", "counts.csv"]
            .map(|files| json(folder.path(), &format!("{command} {files} --json")))
    };
    let [network, ages] = run("inspect");
    assert_eq!((&network["papers"], &network["complete_through"]), (&1500.into(), &2024.into()));
    assert_eq!(network["dated_citations"], ages["dated_citations"]);
    let [network, ages] = run("backtest --models avr");
    assert_eq!(network["models"][0]["total"], ages["models"][0]["total"]);
    assert_eq!((&network["protocol"]["observe_age"], &network["protocol"]["until_age"]), (&5.into(), &14.into()));
}

#[test]
fn the_forecast_goes_to_standard_output_and_the_words_to_standard_error() {
    let (code, table, words) = citecast(simulated().path(), "forecast counts.csv --years 2");
    assert_eq!(
        table.lines().next(),
        Some("id,title,venue,year,citations,mean,median,lo80,hi80,lo95,hi95,mean_2025,mean_2026,note")
    );
    assert_eq!((code, table.lines().count()), (0, 1501));
    assert!(words.contains("Run from the end of 2022"));
}

#[test]
fn a_forecast_in_excel_reads_back_as_the_one_in_csv_does() {
    let folder = simulated();
    let [excel, csv] = ["out.xlsx", "out.csv"].map(|name| {
        assert_eq!(citecast(folder.path(), &format!("forecast counts.csv --model damped --output {name}")).0, 0);
        citecast(folder.path(), &format!("forecast {name} --counted-on 2024-12-31")).1
    });
    assert_eq!((excel.lines().count(), &excel), (1501, &csv));
}

#[cfg(feature = "nncp")]
#[test]
fn a_saved_network_applies_to_another_file_and_a_damaged_one_is_refused() {
    let folder = simulated();
    let trained = json(folder.path(), "backtest counts.csv --models nncp --json --save-network n.nncp");
    let applied = json(folder.path(), "backtest papers.csv citations.csv --models nncp --json --network n.nncp");
    assert_eq!(trained["models"][0]["total"], applied["models"][0]["total"]);
    let (code, _, errors) = citecast(folder.path(), "backtest counts.csv --models nncp --network papers.csv");
    assert!(code == 2 && errors.contains("papers.csv"), "{errors}");
}

#[test]
fn bad_input_exits_with_two_and_names_the_cause() {
    let folder = simulated();
    std::fs::write(folder.path().join("empty.csv"), "").unwrap();
    let cases = [
        ("inspect missing.csv", "missing.csv"),
        ("inspect empty.csv", "empty.csv"),
        ("forecast counts.csv --years 16", "1 to 15"),
        ("forecast counts.csv --through 1980", "by 1980"),
        ("forecast counts.csv --counted-on 2020-12-31", "--through 2020"),
        ("forecast counts.csv --count total", "no totals"),
        ("forecast counts.csv --output counts.csv", "one of the input files"),
        ("backtest counts.csv --models best", "choose from"),
        ("backtest counts.csv --observe-age 9 --until-age 4", "must be above"),
        ("backtest counts.csv --test-from 2030", "2030 or later"),
    ];
    for (words, cause) in cases {
        let (code, output, errors) = citecast(folder.path(), words);
        assert!(code == 2 && output.is_empty() && errors.contains(cause), "{words}: {errors}");
    }
}
