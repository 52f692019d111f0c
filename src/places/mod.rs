//! The first screen, and the four places of an open study.

mod compare;
mod data;
mod forecast;
mod papers;
mod test_settings;
mod welcome;

pub use compare::Compare;
pub use data::Data;
pub use forecast::Forecast;
pub use papers::Papers;
pub use welcome::Welcome;
