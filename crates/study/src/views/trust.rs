//! "How far can I trust this?"

use citecast_figures::numbers::{counted, number, percent};
use citecast_figures::{Block, Cell, Chart, Mark, Series, Table};
use citecast_models::Model;

use super::{model_cell, model_style};
use crate::Study;
use crate::forecasting::Tested;

pub(super) fn trust(study: &Study) -> Vec<Block> {
    study.require_forecast();
    let (trust, origin) = match study.trust() {
        Tested::Waiting => return Vec::new(),
        Tested::Yes(trust, origin) => (trust, origin),
        Tested::No(reason) => {
            let text = format!(
                "The forecast could not be tested on this file: {reason}. Its intervals rest on how other files turned out."
            );
            return vec![Block::Note(text)];
        }
    };
    let (model, years) = (study.settings.model, trust.outcomes[0].years);
    let rules = trust.rules.into_iter().filter(|&(rule, _)| rule != model);
    let all: Vec<_> = [(model, trust.errors)].into_iter().chain(rules).collect();
    let best_rule = all[1..].iter().map(|(_, errors)| errors.mae).fold(f64::INFINITY, f64::min);
    let sentence = format!(
        "Run from the end of {origin}, the same forecaster's median missed a paper's next {} by {} citations on average, against {} for \
         the best rule of thumb, and its 80% intervals held {} of the time.",
        counted(years, "year"),
        number(trust.errors.mae),
        number(best_rule),
        percent(trust.held[0]),
    );
    let bars = (0..).zip(&all).map(|(row, (model, errors))| {
        Series::new(model.name(), model_style(*model).0, Mark::Bars, [[row.into(), errors.mae]])
    });
    let in_words = |other: Model| match other {
        _ if other == model => "this forecast",
        Model::LastYear => "like last year",
        Model::Damped => "fading by a fifth",
        _ => "average so far",
    };
    let categories = all.iter().map(|&(model, _)| in_words(model).to_owned()).collect();
    let chart = Chart { categories, ..Chart::new("Model", "Average miss per paper, in citations", bars) };
    let rows = all
        .iter()
        .map(|(model, errors)| vec![model_cell(*model), Cell::Number(errors.mae), Cell::Number(errors.deviance)]);
    let [expected, actual] =
        trust.outcomes.iter().fold([0.0; 2], |[expected, actual], one| [expected + one.expected, actual + one.actual]);
    let capped = if study.dataset.floor > 0 { " that were already sure of a place in this capped export" } else { "" };
    let caption = format!(
        "Shorter is better; the other bars are rules of thumb. Nothing after {origin} was used. Tested on {}{capped}: {} citations \
         were expected and {} came. The 95% intervals held {} of the time.",
        counted(trust.outcomes.len(), "paper"),
        number(expected),
        number(actual),
        percent(trust.held[1]),
    );
    vec![
        Block::Lead(sentence),
        Block::figure(
            "Tested on this file's own past",
            caption,
            Some(chart),
            Table::new(["Model", "MAE", "Deviance"], rows),
        ),
    ]
}
