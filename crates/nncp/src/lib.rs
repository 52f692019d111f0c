//! NNCP, the citation model of Abrishami and Aliakbary (2019): one recurrent layer reads a paper's early yearly
//! counts, and a second writes its later ones.
//!
//! [`train`] turns [`Curves`] into a [`Network`], on the CPU or, with the feature `gpu`, on WebGPU.

mod batches;
mod curves;
mod device;
mod error;
mod file;
#[cfg(feature = "gpu")]
mod gpu;
mod model;
mod network;
mod optimiser;
mod output;
mod progress;
mod recurrent;
mod settings;
mod start;
mod training;

pub use curves::Curves;
pub use device::DeviceChoice;
pub use error::Error;
pub use network::Network;
pub use output::Output;
pub use progress::Status;
pub use settings::{Optimiser, Sampling, Settings, Start};
pub use training::train;
