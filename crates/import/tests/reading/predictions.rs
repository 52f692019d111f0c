use citecast_import::{Prediction, is_predictions, read_predictions};

use crate::support::*;

fn prediction(id: &str, model: &str, age: usize, predicted: f64) -> Prediction {
    Prediction { id: id.to_owned(), model: model.to_owned(), age, predicted }
}

#[test]
fn predictions_are_read_in_any_form() {
    let text = "id,model,age,actual,predicted\n'=a,mine,6,2,1.234\nb,mine,7,0,0.5\n";
    let german = "Notes\r\nID;Model;Age;Predicted\r\n'=a;mine;6,0;1,234\r\nb;mine;7;0,5\r\n";
    for bytes in [text.into(), german.into(), gzip(text), xlsx(&[("Sheet1", text)])] {
        let file = file("p.csv", bytes);
        assert!(is_predictions(&file));
        assert_eq!(
            read_predictions(&file).unwrap(),
            [prediction("=a", "mine", 6, 1.234), prediction("b", "mine", 7, 0.5)]
        );
    }
}

#[test]
fn the_model_is_named_for_the_file() {
    let file = file("runs/my.lstm.csv", "id,age,predicted\n007,6,-1e-2\n");
    assert_eq!(read_predictions(&file).unwrap(), [prediction("007", "my.lstm", 6, -0.01)]);
}

#[test]
fn citations_are_not_predictions() {
    assert!(FIXTURES.iter().chain(&["", "id,year,age,count\n"]).all(|text| !is_predictions(&file("a", text))));
}

#[test]
fn a_bad_row_is_an_error() {
    for (text, words) in [
        ("id,age,predicted\na,6,1\na,7,NaN\n", ["row 3", "not a number"]),
        ("id,age,predicted\na,6.5,1\n", ["row 2", "age"]),
        ("id;age;predicted\na;6;1,234\n", ["row 2", "ambiguous"]),
        ("id,year\na,2000\n", ["p.csv", "“predicted”"]),
    ] {
        assert_mentions(&read_predictions(&file("p.csv", text)).unwrap_err().message, &words);
    }
}
