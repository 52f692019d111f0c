//! The pieces that the places are built from.

mod activity;
mod blocks;
mod chart;
mod column_chooser;
pub mod controls;
mod filters;
mod guides;
mod messages;
mod paper_list;
mod plot;
mod save_menu;
mod table;

pub use activity::ActivityBar;
pub use blocks::{Answered, Blocks};
pub use controls::FilePicker;
pub use filters::{Filters, SelectionNote};
pub use guides::Guides;
pub use messages::Messages;
pub use paper_list::PaperList;
pub use save_menu::{SaveMenu, save};
