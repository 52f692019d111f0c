//! Keeps the answer to a question up to date.

use std::sync::atomic::{AtomicU32, Ordering};

use citecast_study::{Answer, Question};
use citecast_worker::messages::{Reply, Request};
use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::state::state;
use crate::workers::{desk, pool};

/// Whose missing steps run first.
#[derive(Clone, Copy)]
pub enum Priority {
    Forecast,
    /// What the user has just asked to see.
    Request,
    Trust,
    Backtest,
}

#[derive(Clone, Copy)]
pub struct Asked {
    /// The latest answer. An older one stays in sight until the next arrives.
    pub answer: ReadSignal<Option<Answer>>,
    pub is_busy: Signal<bool>,
}

/// Asks `question`, and asks again when it or the settings change, or a step that it waits for has finished.
pub fn ask(priority: Priority, question: impl Fn() -> Question + Send + Sync + 'static) -> Asked {
    static WAITERS: AtomicU32 = AtomicU32::new(0);
    let (state, waiter) = (state(), (priority as u8, WAITERS.fetch_add(1, Ordering::Relaxed)));
    let (answer, set_answer) = signal(None::<Answer>);
    let wanted = Memo::new(move |_| (question(), state.epoch.get()));
    // What was last asked, and how many steps had finished by then.
    let (asked, is_asking) = (StoredValue::new(None), RwSignal::new(false));
    let is_incomplete = move || answer.read().as_ref().is_none_or(|answer| !answer.missing.is_empty());
    Effect::new(move || {
        let (wanted, results) = (wanted.get(), state.results.get());
        let has_news = || answer.read_untracked().as_ref().is_none_or(|answer| pool::has_ended_any(&answer.missing));
        let is_current = asked
            .read_value()
            .as_ref()
            .is_some_and(|(last, seen)| *last == wanted && (*seen == results || !has_news()));
        if is_asking.get() || is_current {
            return;
        }
        asked.set_value(Some((wanted.clone(), results)));
        is_asking.set(true);
        spawn_local(async move {
            let reply = desk::send(Request::Ask(wanted.0)).await;
            if is_asking.try_set(false).is_some() || wanted.1 != state.epoch.get_untracked() {
                return;
            }
            let answer = match reply {
                Ok(Reply::Answer(answer)) => answer,
                other => Answer { refusal: other.err().map(|error| error.message), ..Answer::default() },
            };
            pool::want(waiter, answer.missing.clone());
            set_answer.set(Some(answer));
        });
    });
    on_cleanup(move || pool::want(waiter, Vec::new()));
    Asked { answer, is_busy: Signal::derive(move || is_asking.get() || is_incomplete()) }
}
