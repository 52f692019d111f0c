//! The crate through its public interface. Every fixture is made up.

mod bad_input;
mod containers;
mod help;
mod large;
mod layouts;
mod merging;
mod mutation;
mod predictions;
mod properties;
mod sources;
mod support;
