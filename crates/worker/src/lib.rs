//! The page's workers. One is the [`desk`], which holds the study and answers questions. The others are each a
//! [`runner`] of slow steps, so the desk is always quick to answer and a step is cancelled by ending its worker.

pub mod desk;
pub mod messages;
mod parcel;
pub mod port;
pub mod runner;
