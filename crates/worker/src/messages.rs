//! What the page and its workers say to each other.

use citecast_corpus::Date;
use citecast_import::Error;
use citecast_study::{Answer, Question, Selection, Settings, Step, Summary, Training};
use serde::{Deserialize, Serialize};

pub use crate::parcel::Parcel;

/// How the refusal of an export that must wait begins.
pub const STILL_RUNNING: &str = "This needs work that is still running";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Upload {
    pub name: String,
    pub content: Parcel,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Source {
    /// They replace what is open, unless they are only predictions or a saved network.
    Files(Vec<Upload>),
    MoreFiles(Vec<Upload>),
    WithoutNetwork,
    Example,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Export {
    Forecast { selection: Selection, excel: bool },
    Metrics { excel: bool },
    Predictions,
    SkippedRows,
    Report(Selection),
    Project { compress: bool },
    Network,
}

/// The desk gives one [`Reply`] to each.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    Open {
        source: Source,
        settings: Settings,
        today: Date,
    },
    Configure(Settings),
    Ask(Question),
    /// An encoded outcome, or why there is none. It counts only for the edition of the corpus that it ran on.
    Record {
        edition: u32,
        step: Step,
        outcome: Result<Parcel, String>,
    },
    Retry,
    /// What a runner needs.
    Corpus,
    Prepare,
    Export(Export),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Opened {
    pub summary: Summary,
    pub settings: Settings,
    /// Changes whenever the papers do.
    pub edition: u32,
    pub has_network: bool,
    pub notice: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Reply {
    Opened(Box<Opened>),
    Answer(Answer),
    File(Parcel),
    Refused(Error),
    Done,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToWorker {
    Desk(Box<Request>),
    /// The corpus comes with a runner's first step on it.
    Run {
        step: Step,
        corpus: Option<Parcel>,
    },
    /// Ends a network's training, and keeps its best weights.
    Stop,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum FromWorker {
    Reply(Reply),
    Progress {
        done: f32,
        training: Option<Training>,
    },
    Finished(Parcel),
    /// The worker can do no more.
    Crashed(String),
}
