//! The analyses of the two papers, on the user's file and for the user's choice of models.

mod nncp;
mod ppi;

use citecast_figures::Block;
pub(crate) use ppi::early_citers;
use serde::{Deserialize, Serialize};

use crate::Study;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Experiment {
    SampleCurves,
    Importance,
    Horizon,
    EarlyCiters,
    HighlyCited,
    Venues,
    Wins,
    Sensitivity,
    Training,
}

impl Experiment {
    pub const ALL: [Self; 9] = {
        use Experiment::*;
        [SampleCurves, Importance, Horizon, EarlyCiters, HighlyCited, Venues, Wins, Sensitivity, Training]
    };

    /// Its name on the command line, and what it shows.
    pub fn about(self) -> (&'static str, &'static str) {
        match self {
            Self::SampleCurves => ("sample-curves", "Citation curves of a random sample (PPI figure 1)"),
            Self::Importance => ("importance", "Which features the trees use (PPI figures 2 and 3)"),
            Self::Horizon => ("horizon", "Five metrics against horizon (PPI figures 4 to 8)"),
            Self::EarlyCiters => ("early-citers", "Do influential early citers matter? (PPI)"),
            Self::HighlyCited => ("highly-cited", "Curves of highly cited papers (NNCP figure 3)"),
            Self::Venues => ("venues", "Errors by venue (NNCP figures 4 and 5)"),
            Self::Wins => ("wins", "Who wins on the most cited papers (NNCP figures 6 and 7)"),
            Self::Sensitivity => ("sensitivity", "How much the observed years matter (NNCP figure 8)"),
            Self::Training => ("training", "The neural network's loss during training"),
        }
    }

    pub(super) fn blocks(self, study: &Study) -> Result<Vec<Block>, String> {
        match self {
            Self::SampleCurves => ppi::sample_curves(study),
            Self::Importance => ppi::importance(study),
            Self::Horizon => ppi::horizon(study),
            Self::EarlyCiters => ppi::ask_early_citers(study),
            Self::HighlyCited => nncp::highly_cited(study),
            Self::Venues => nncp::for_both_ages(study, nncp::venues),
            Self::Wins => nncp::for_both_ages(study, nncp::wins),
            Self::Sensitivity => nncp::sensitivity(study),
            Self::Training => nncp::training(study),
        }
    }
}
