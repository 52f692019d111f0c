//! The one list of models. It describes them and links none, so the page can show it without carrying their code.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Model {
    LastYear,
    Damped,
    Mey,
    Avr,
    Gmm,
    Wsb,
    PpiNecai,
    Ppi,
    GbdtAll,
    #[serde(rename = "gbdt-10")]
    Gbdt10,
    Auto,
    Nncp,
}

/// How a model's work divides between workers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    Whole,
    ByPublicationYear,
    ByPredictedYear,
}

pub struct About {
    pub name: &'static str,
    pub summary: &'static str,
    /// Whether it needs older papers to train on.
    pub learns: bool,
    pub split: Split,
}

impl Model {
    /// Roughly from the quickest to the slowest.
    pub const ALL: [Self; 12] = {
        use Model::*;
        [LastYear, Damped, Mey, Avr, Gmm, Wsb, PpiNecai, Ppi, GbdtAll, Gbdt10, Auto, Nncp]
    };

    #[rustfmt::skip]
    pub fn about(self) -> About {
        use Split::*;
        let (name, learns, split, summary) = match self {
            Self::LastYear => ("last-year", false, Whole, "Rule of thumb: every year will be like the last one."),
            Self::Damped => ("damped", false, Whole, "Rule of thumb: the mean of the last two years, falling by a fifth each year."),
            Self::Mey => ("mey", false, Whole, "Rule of thumb: the mean of the years so far."),
            Self::Avr => ("avr", true, Whole, "The average of the 20 older papers of the same venue that started most alike."),
            Self::Gmm => ("gmm", true, Whole, "Sorts those 20 papers into three groups, and follows the closest group."),
            Self::Wsb => ("wsb", false, ByPublicationYear, "Wang, Song and Barabási's curve: fitness, ageing, and success that breeds success."),
            Self::PpiNecai => ("ppi-necai", false, ByPublicationYear, "PPI with every citing paper given the same weight."),
            Self::Ppi => ("ppi", false, ByPublicationYear, "A paper's own fading appeal, plus the citations that earlier ones trigger, weighted by who cited."),
            Self::GbdtAll => ("gbdt-all", true, ByPredictedYear, "Boosted decision trees on early citations, the venue and the authors' records."),
            Self::Gbdt10 => ("gbdt-10", true, ByPredictedYear, "The same trees, refitted on each year's ten most useful features."),
            Self::Auto => ("auto", false, Whole, "citecast's own forecaster: an ageing curve, corrected by what the file's past teaches."),
            Self::Nncp => ("nncp", true, Whole, "A recurrent neural network that reads the early years and writes the later ones."),
        };
        About { name, summary, learns, split }
    }

    pub fn name(self) -> &'static str {
        self.about().name
    }
}

impl fmt::Display for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Model {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wanted = text.trim().to_ascii_lowercase().replace('_', "-");
        let found = Self::ALL.into_iter().find(|model| model.name() == wanted);
        found.ok_or_else(|| format!("there is no model `{text}`; choose from {}", Self::ALL.map(Self::name).join(", ")))
    }
}
