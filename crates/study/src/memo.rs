//! Answers that several views share, worked out once.

use std::cell::{OnceCell, RefCell};

use citecast_corpus::Paper;
use citecast_forecast::trends::Standout;

use crate::forecasting::{Forecasted, Tested};
use crate::{ListQuery, Step, Study};

/// All that depends on the settings. It is dropped when they change.
#[derive(Default)]
pub(crate) struct Memos {
    pub forecast: Memo<Result<Forecasted, String>>,
    pub trust: Memo<Tested>,
    pub standouts: OnceCell<Vec<Standout>>,
    /// The latest order of the table of papers, which scrolling reuses.
    pub order: RefCell<Option<(ListQuery, Vec<Paper>)>>,
}

impl Memos {
    pub fn forget_those_awaiting(&mut self, step: &Step) {
        if self.forecast.forget_if_awaiting(step) {
            self.order.take();
        }
        self.trust.forget_if_awaiting(step);
    }
}

/// A value made of the results so far, with the steps that it found missing.
pub(crate) struct Memo<T>(OnceCell<(T, Vec<Step>)>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(OnceCell::new())
    }
}

impl<T> Memo<T> {
    pub fn get(&self, study: &Study, make: impl FnOnce(&Study) -> T) -> &T {
        let (value, missing) = self.0.get_or_init(|| study.attempt(make));
        study.require(missing);
        value
    }

    fn forget_if_awaiting(&mut self, step: &Step) -> bool {
        self.0.get().is_some_and(|(_, missing)| missing.contains(step)) && self.0.take().is_some()
    }
}
