//! The models' predictions for one protocol, beside what really happened.

use std::collections::BTreeMap;

use citecast_corpus::{Corpus, Paper};
use citecast_figures::numbers::whole;
use citecast_models::metrics::Scores;
use citecast_models::ranking::{self, Standing};
use citecast_models::{Fit, Matrix, Model, Share, Split, sum};
use foldhash::HashMap;

use crate::{Done, Output, Protocol, Step, Study, Training};

/// As many as AVR and GMM take neighbours.
const FEWEST_TRAINING_PAPERS: usize = 20;
/// From this many papers on, a fit is worth dividing.
const DIVIDED_FROM: usize = 3000;

/// A model's predictions: one of ours, or the user's.
pub struct Entrant {
    pub name: String,
    pub model: Option<Model>,
    pub fit: Fit,
    pub training: Option<Training>,
    pub seconds: f64,
}

pub struct Backtest<'a> {
    pub corpus: &'a Corpus,
    pub protocol: Protocol,
    pub notices: Vec<String>,
    pub training_papers: usize,
    pub papers: Vec<Paper>,
    /// By test paper and predicted age.
    pub actual: Matrix,
    pub entrants: Vec<Entrant>,
    /// The models that did not run, with the reason.
    pub absent: Vec<(String, String)>,
    /// The first predicted year that is scored, from 0.
    pub first_scored: usize,
    tolerance: f64,
}

/// What `model` needs and the file, or a training set of this size, lacks.
pub(crate) fn lack(model: Model, corpus: &Corpus, training_papers: usize) -> Option<String> {
    let has_authors = || corpus.papers().all().any(|paper| !corpus.papers().authors(paper).is_empty());
    if model == Model::Ppi {
        let lacks = [(!has_authors(), "authors"), (corpus.link_count() == 0, "citation links")];
        let names: Vec<&str> = lacks.into_iter().filter_map(|(lacks, name)| lacks.then_some(name)).collect();
        return (!names.is_empty())
            .then(|| format!("the file has no {}; ppi-necai runs without them", names.join(" and no ")));
    }
    (model.about().learns && training_papers < FEWEST_TRAINING_PAPERS).then(|| {
        format!("it needs at least {FEWEST_TRAINING_PAPERS} older papers to train on, and there are {training_papers}")
    })
}

impl Study {
    /// The back-test that the settings describe, with the models that have finished.
    pub fn backtest(&self) -> Result<Backtest<'_>, String> {
        let (protocol, notices) = Protocol::choose(&self.dataset, &self.settings)?;
        let mut backtest =
            Backtest { notices, ..self.backtest_of(protocol, &self.settings.models, self.settings.score_from)? };
        self.add_outside(&mut backtest);
        Ok(backtest)
    }

    pub(crate) fn backtest_of(
        &self,
        protocol: Protocol,
        models: &[Model],
        score_from: Option<usize>,
    ) -> Result<Backtest<'_>, String> {
        let (corpus, ages) = (&*self.dataset.corpus, protocol.observe_age + 1..=protocol.until_age);
        let score_from = score_from.unwrap_or(*ages.start());
        if !ages.contains(&score_from) {
            return Err(format!("Scoring must start at a predicted age, from {} to {}.", ages.start(), ages.end()));
        }
        let papers = protocol.test_papers(corpus);
        let mut backtest = Backtest {
            corpus,
            protocol,
            notices: Vec::new(),
            training_papers: protocol.training_papers(corpus).len(),
            actual: protocol.later_counts(corpus, &papers),
            papers,
            entrants: Vec::new(),
            absent: Vec::new(),
            first_scored: score_from - ages.start(),
            tolerance: self.settings.tolerance,
        };
        for model in Model::ALL.into_iter().filter(|model| models.contains(model)) {
            match self.entrant(model, protocol, [backtest.training_papers, backtest.papers.len()]) {
                Some(Ok(entrant)) => backtest.entrants.push(entrant),
                Some(Err(reason)) => backtest.absent.push((model.name().to_owned(), reason)),
                None => {}
            }
        }
        Ok(backtest)
    }

    /// A model's whole fit, or why it has none, once each of its shares has run.
    pub(crate) fn entrant(
        &self,
        model: Model,
        protocol: Protocol,
        [training, test]: [usize; 2],
    ) -> Option<Result<Entrant, String>> {
        let neural = (model == Model::Nncp).then_some((self.settings.device, self.network_checksum));
        let is_trained = matches!(neural, Some((_, Some(_))));
        if let Some(reason) = lack(model, &self.dataset.corpus, training).filter(|_| !is_trained) {
            return Some(Err(reason));
        }
        let settings = self.settings.for_models();
        let of = match model.about().split {
            _ if !self.is_divided || training + test < DIVIDED_FROM => 1,
            Split::ByPublicationYear => (protocol.test_through - protocol.test_from + 1).clamp(1, 4) as usize,
            // A search would be repeated in every share.
            Split::ByPredictedYear if !(settings.search || settings.as_published) => protocol.horizon().min(2),
            _ => 1,
        };
        let shares =
            (0..of).map(|index| self.need(Step::Fit { model, protocol, settings, share: Share { index, of }, neural }));
        let outcomes: Vec<_> = shares.collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
        let fit = Matrix::zeros(test, protocol.horizon()).into();
        let mut entrant =
            Entrant { name: model.name().to_owned(), model: Some(model), fit, training: None, seconds: 0.0 };
        for outcome in outcomes {
            match outcome {
                Ok(Done { output: Output::Fit(fit, training), seconds }) => {
                    entrant.fit.join(fit);
                    entrant.training.clone_from(training);
                    entrant.seconds += seconds;
                }
                Ok(_) => return Some(Err("its stored result is damaged".to_owned())),
                Err(reason) => return Some(Err(reason.clone())),
            }
        }
        Some(Ok(entrant))
    }

    /// Scores the user's own predictions only if they cover the same papers and ages as ours.
    fn add_outside(&self, backtest: &mut Backtest) {
        if self.outside.is_empty() {
            return;
        }
        let (height, width) = (backtest.papers.len(), backtest.protocol.horizon());
        let rows: HashMap<&str, usize> =
            backtest.papers.iter().map(|&paper| backtest.corpus.papers().id(paper)).zip(0..).collect();
        let (mut models, mut unused) = (BTreeMap::new(), 0.0);
        for prediction in &self.outside {
            let matrix =
                models.entry(&prediction.model).or_insert_with(|| Matrix::new(width, vec![f32::NAN; height * width]));
            let column = prediction.age.checked_sub(backtest.protocol.observe_age + 1).filter(|&column| column < width);
            match rows.get(prediction.id.as_str()).zip(column) {
                Some((&row, column)) => matrix.row_mut(row)[column] = prediction.predicted as f32,
                None => unused += 1.0,
            }
        }
        if unused > 0.0 {
            backtest
                .notices
                .push(format!("{} of your predictions are for papers or ages outside this test.", whole(unused)));
        }
        for (name, matrix) in models {
            let name = if name.parse::<Model>().is_ok() { format!("{name} (yours)") } else { name.clone() };
            match matrix.values().iter().position(|count| !count.is_finite()) {
                None => backtest.entrants.push(Entrant {
                    name,
                    model: None,
                    fit: matrix.into(),
                    training: None,
                    seconds: 0.0,
                }),
                Some(at) => {
                    let (id, age) =
                        (backtest.corpus.papers().id(backtest.papers[at / width]), backtest.age(at % width));
                    let reason = format!(
                        "it has no prediction for test paper {id} at age {age}; use the same protocol for both"
                    );
                    backtest.absent.push((name, reason));
                }
            }
        }
    }
}

impl Backtest<'_> {
    pub fn age(&self, year: usize) -> usize {
        self.protocol.observe_age + 1 + year
    }

    pub fn scored_years(&self) -> std::ops::Range<usize> {
        self.first_scored..self.protocol.horizon()
    }

    pub fn all_rows(&self) -> Vec<usize> {
        (0..self.papers.len()).collect()
    }

    /// A test paper's counts at the observed ages.
    pub fn observed(&self, row: usize) -> &[u32] {
        Protocol::counts(self.corpus, self.papers[row], self.protocol.observe_age).unwrap_or_default()
    }

    /// Each test paper's sum over the scored ages.
    pub fn totals(&self, counts: &Matrix) -> Vec<f64> {
        counts.rows().map(|row| sum(&row[self.scored_years()])).collect()
    }

    fn score(&self, entrant: &Entrant, rows: &[usize], measure: impl Fn(usize, &[f32]) -> f64) -> Scores {
        let pairs = rows
            .iter()
            .map(|&row| (measure(row, self.actual.row(row)), measure(row, entrant.fit.predictions.row(row))));
        Scores::of(pairs, self.tolerance)
    }

    pub fn total(&self, entrant: &Entrant, rows: &[usize]) -> Scores {
        self.score(entrant, rows, |_, counts| sum(&counts[self.scored_years()]))
    }

    /// For each scored age, on that year's citations.
    pub fn yearly(&self, entrant: &Entrant, rows: &[usize]) -> Vec<Scores> {
        self.scored_years().map(|year| self.score(entrant, rows, |_, counts| counts[year].into())).collect()
    }

    /// For each scored age, on all citations since publication, the observed ones included.
    pub fn cumulative(&self, entrant: &Entrant, rows: &[usize]) -> Vec<Scores> {
        let seen: Vec<f64> = (0..self.papers.len()).map(|row| sum(self.observed(row))).collect();
        self.scored_years()
            .map(|year| self.score(entrant, rows, |row, counts| seen[row] + sum(&counts[..=year])))
            .collect()
    }

    /// The entrants, best first.
    pub fn ranked(&self, settings: &crate::Settings) -> Vec<(&Entrant, Standing)> {
        let totals: Vec<_> = self.entrants.iter().map(|entrant| self.totals(&entrant.fit.predictions)).collect();
        let standings = ranking::rank(&self.totals(&self.actual), &totals, settings.rank_by, settings.seed);
        let mut ranked: Vec<_> = self.entrants.iter().zip(standings).collect();
        ranked.sort_by(|one, other| one.1.score.total_cmp(&other.1.score));
        ranked
    }
}
