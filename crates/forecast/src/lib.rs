//! `auto`, the default forecaster, and what is done with any model's forecast.
//!
//! An ageing [`curve`] gives a first answer for a file of any size. Where the file's past is rich enough, a
//! [`learner`] corrects it. An [`Outlook`] holds the means, and a [`Forecast`] adds a partial year and answers
//! questions about papers and sums.

mod built_in;
mod capped;
pub mod constants;
pub mod curve;
mod distribution;
mod forecast;
pub mod learner;
mod outlook;
pub mod spread;
mod sums;
pub mod trends;
pub mod trust;

pub use built_in::BUILT_IN;
pub use capped::citation_floor;
pub use distribution::{Distribution, Summary};
pub use forecast::{Basis, Forecast};
pub use outlook::{Effort, Outlook, Request};
pub use sums::HIndex;
