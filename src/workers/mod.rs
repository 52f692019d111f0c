//! The page's side of its workers.

pub mod desk;
mod link;
pub mod pool;

pub use link::Program;
