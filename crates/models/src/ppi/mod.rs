//! The Paper Potential Index of Bai, Zhang and Lee (2019): citations as a self-exciting process.

mod explain;
mod inputs;
pub mod penalised;
mod process;
pub mod published;
#[cfg(test)]
mod tests;

pub use explain::{Explanation, explain};
pub use inputs::{Features, Subject};
pub use process::{Attribution, Process};

use crate::task::yearly;
use crate::{Fit, Progress, Settings, Task};
use inputs::Inputs;

/// One paper's fitted process, ready to forecast.
#[derive(Clone, Copy, Debug)]
pub struct Fitted {
    pub process: Process,
    pub attribution: Attribution,
    future_weight: f64,
}

impl Fitted {
    pub fn new_citations(&self, end: f64, years: f64) -> f64 {
        self.process.new_citations(self.attribution.echo_left, end, self.future_weight, years)
    }
}

/// PPI if `weigh_citers`, else PPI_NECAI. Whatever papers share is fitted within each publication year, since a
/// younger cohort's cut-off lies in an older one's future.
pub fn predict(task: &Task, weigh_citers: bool, settings: &Settings, progress: Progress) -> Fit {
    let end = task.observe_age as f64 + 1.0;
    task.by_cohort(progress, |cohort| {
        let inputs = Inputs::new(cohort, &cohort.view.author_impact(), weigh_citers);
        let fitted = match settings.as_published {
            true => published::fit(&inputs.subjects(), end, published::SPARSITY).1,
            false => penalised::fit(&inputs.subjects(), end, &penalised::prior_for(&cohort.view, task.observe_age)),
        };
        let forecast = |paper: &Fitted| yearly(task.horizon, |years| paper.new_citations(end, years)).collect();
        inputs.timelines.groups.spread(&fitted.iter().map(forecast).collect::<Vec<_>>())
    })
}

/// The two sums over papers that update β: the citations credited to each feature (C), and its exposure (E).
fn feature_sums(subjects: &[Subject], fitted: &[Fitted], beta: &Features, end: f64) -> (Features, Features) {
    let (mut credited, mut exposure) = (Features::zeros(), Features::zeros());
    for (subject, Fitted { process, attribution, .. }) in subjects.iter().zip(fitted) {
        credited += subject.features * (subject.copies * attribution.own / process.appeal);
        exposure += subject.features * (subject.copies * process::faded(process.appeal_decay, end));
    }
    (credited.component_mul(beta), exposure)
}

fn appeal(beta: &Features, subject: &Subject) -> f64 {
    beta.dot(&subject.features).max(1e-12)
}
