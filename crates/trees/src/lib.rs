//! Gradient-boosted trees on binned features, with squared and Poisson losses.
//!
//! One fit runs on one thread and uses only IEEE arithmetic and `libm`, so it gives the same trees natively and in the
//! browser. Callers run several fits side by side on one [`Binned`] matrix.

mod binning;
mod booster;
mod grower;
mod histogram;
mod loss;
mod tree;

pub use binning::{Binned, Binning};
pub use booster::{Booster, Examples, Params};
pub use loss::Loss;
