//! A corpus, the user's settings, and the results of the steps that have run.

use std::cell::RefCell;
use std::sync::Arc;

use citecast_corpus::{Corpus, Date};
use citecast_figures::Block;
use citecast_import::{Error, File, Limits, Options, Prediction, Report};
use citecast_models::metrics::Metric;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::memo::Memos;
use crate::selection::Index;
use crate::{Counts, Dataset, Experiment, ListQuery, Listing, Outcome, Selection, Settings, Step, Summary, views};

/// What a user brought.
#[derive(Clone, Default)]
pub struct Inputs {
    /// Papers and citations, and perhaps the predictions of the user's own model.
    pub files: Vec<File>,
    /// A saved NNCP network, to use in place of training one.
    pub network: Option<Vec<u8>>,
    pub simulated: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    Data,
    Forecast {
        selection: Selection,
        cumulative: bool,
    },
    Trust,
    Standouts(Selection),
    List(ListQuery),
    /// The forecasts of a few papers, laid over each other.
    Papers {
        ids: Vec<String>,
        cumulative: bool,
    },
    Explanation(String),
    Ranking,
    Horizon {
        metric: Metric,
        counts: Counts,
    },
    /// One test paper's predicted and actual curves; by default the most cited one's.
    TestPaper {
        id: Option<String>,
        cumulative: bool,
    },
    /// Predicted against actual totals for the model of this name; by default the best.
    Scatter(Option<String>),
    Experiment(Experiment),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub blocks: Vec<Block>,
    pub listing: Option<Listing>,
    /// Why the question has no answer for this file.
    pub refusal: Option<String>,
    /// The answer is complete when this is empty.
    pub missing: Vec<Step>,
}

pub struct Study {
    pub settings: Settings,
    pub dataset: Dataset,
    pub report: Report,
    pub simulated: bool,
    /// Whether a large fit is cut into shares for several workers. Natively, threads share it instead.
    pub is_divided: bool,
    pub(crate) all: Arc<Corpus>,
    pub(crate) outside: Vec<Prediction>,
    pub(crate) network_checksum: Option<u32>,
    pub(crate) results: HashMap<Step, Outcome>,
    pub(crate) memos: Memos,
    pub(crate) index: Index,
    pub today: Date,
    missing: RefCell<Vec<Step>>,
}

/// An error that no further file or column would mend.
pub fn refusal(message: String) -> Error {
    Error { message, preview: None, incomplete: false }
}

impl Study {
    pub fn open(inputs: &Inputs, settings: Settings, limits: Limits, today: Date) -> Result<Self, Error> {
        settings.check().map_err(refusal)?;
        let (predictions, tables): (Vec<&File>, Vec<&File>) =
            inputs.files.iter().partition(|file| citecast_import::is_predictions(file));
        let outside = predictions
            .iter()
            .map(|file| citecast_import::read_predictions(file))
            .collect::<Result<Vec<_>, _>>()?
            .concat();
        if let ([], [file, ..]) = (&tables[..], &predictions[..]) {
            let message = format!("{} holds predictions. Add the citation file that they are for.", file.name);
            return Err(Error { incomplete: true, ..refusal(message) });
        }
        let options = Options { columns: settings.columns.clone(), limits };
        let import = match predictions.is_empty() {
            true => citecast_import::read(&inputs.files, &options)?,
            false => citecast_import::read(&tables.into_iter().cloned().collect::<Vec<_>>(), &options)?,
        };
        let all = Arc::new(import.corpus);
        let dataset = Dataset::restrict(&all, &settings)
            .and_then(|kept| Dataset::new(&all, kept, &settings, today))
            .map_err(refusal)?;
        Ok(Self {
            settings,
            dataset,
            report: import.report,
            simulated: inputs.simulated,
            is_divided: false,
            all,
            outside,
            network_checksum: inputs.network.as_deref().map(crc32fast::hash),
            results: HashMap::default(),
            memos: Memos::default(),
            index: Index::default(),
            today,
            missing: RefCell::default(),
        })
    }

    /// Takes new settings, or leaves everything as it is. Results stay while the papers do.
    pub fn configure(&mut self, settings: Settings) -> Result<(), String> {
        settings.check()?;
        let is_same = settings.has_same_papers(&self.settings);
        let corpus = if is_same { self.dataset.corpus.clone() } else { Dataset::restrict(&self.all, &settings)? };
        self.dataset = Dataset::new(&self.all, corpus, &settings, self.today)?;
        if !is_same {
            (self.results, self.index) = Default::default();
        }
        self.settings = settings;
        self.memos = Memos::default();
        Ok(())
    }

    /// Takes over the results of a study of the same papers.
    pub fn inherit(&mut self, other: Self) {
        if self.dataset.corpus.papers().len() == other.dataset.corpus.papers().len()
            && self.fingerprint() == other.fingerprint()
        {
            self.results.extend(other.results.into_iter().filter(|(_, outcome)| outcome.is_ok()));
        }
    }

    /// A checksum of all that the models can see.
    pub fn fingerprint(&self) -> u32 {
        let (corpus, mut hasher) = (&self.dataset.corpus, crc32fast::Hasher::new());
        let mut numbers = Vec::new();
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

    pub fn summary(&self) -> Summary {
        self.dataset.summary(&self.all, &self.report, self.simulated)
    }

    pub fn record(&mut self, step: Step, outcome: Outcome) {
        self.results.insert(step, outcome);
        self.memos.forget_those_awaiting(&step);
    }

    /// Lets the steps that failed or were cancelled run again.
    pub fn retry(&mut self) {
        self.results.retain(|_, outcome| outcome.is_ok());
        self.memos = Memos::default();
    }

    /// A step's outcome. If it has not run, it is noted as missing.
    pub(crate) fn need(&self, step: Step) -> Option<&Outcome> {
        let outcome = self.results.get(&step);
        if outcome.is_none() && !self.missing.borrow().contains(&step) {
            self.missing.borrow_mut().push(step);
        }
        outcome
    }

    /// Notes as missing those of `steps` that have not run.
    pub fn require(&self, steps: &[Step]) {
        steps.iter().for_each(|&step| _ = self.need(step));
    }

    /// What `work` makes of the results so far, and the steps that it found missing.
    pub fn attempt<'a, T>(&'a self, work: impl FnOnce(&'a Self) -> T) -> (T, Vec<Step>) {
        let outer = self.missing.take();
        (work(self), self.missing.replace(outer))
    }

    pub fn ask(&self, question: &Question) -> Answer {
        let (answer, missing) = self.attempt(|study| match question {
            Question::List(query) => {
                study.list(query).map(|listing| Answer { listing: Some(listing), ..Answer::default() })
            }
            _ => views::blocks(study, question).map(|blocks| Answer { blocks, ..Answer::default() }),
        });
        Answer { missing, ..answer.unwrap_or_else(|reason| Answer { refusal: Some(reason), ..Answer::default() }) }
    }
}
