//! Models that see a paper's first years and predict its next ones, and the metrics that score them.

mod catalogue;
pub mod events;
pub mod gbdt;
mod groups;
mod matrix;
pub mod metrics;
pub mod neighbours;
pub mod newton;
pub mod ppi;
pub mod ranking;
pub mod rules;
mod task;
pub mod wsb;

pub use catalogue::{About, Model, Split};
pub use matrix::{Matrix, sum};
pub use task::{Cohort, Fit, Importance, Progress, Settings, Share, Task};
