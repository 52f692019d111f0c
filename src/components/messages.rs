//! Everything that interrupts: a file that cannot be read, storage that fails, a worker that stopped.

use citecast_worker::messages::STILL_RUNNING;
use leptos::prelude::*;

use super::column_chooser::ColumnChooser;
use crate::saving::{self, Keeping};
use crate::state::{Problem, state};
use crate::workers::pool;

fn message(class: &'static str, text: String, action: &'static str, act: impl Fn() + Send + 'static) -> AnyView {
    view! { <div class=format!("message {class}") role="alert"><p>{text}</p><button on:click=move |_| act()>{action}</button></div> }.into_any()
}

fn problem(problem: Problem) -> AnyView {
    let (class, next) =
        if problem.error.incomplete { ("notice", " Drop or choose it now: this one is kept.") } else { ("error", "") };
    let kept = if state().summary.read_untracked().is_some() { " What was open is unchanged." } else { "" };
    message(class, format!("{}{next}{kept}", problem.error.message), "Dismiss", || state().problem.set(None))
}

#[component]
pub fn Messages() -> impl IntoView {
    let state = state();
    let keeping = Memo::new(move |_| state.summary.read().as_ref().map(|_| state.keeping.get()));
    let storage = move || match keeping.get()? {
        Keeping::Failed => {
            let text = "This browser's storage is full or switched off, so a reload would lose this work.";
            Some(message("notice", text.to_owned(), "Save the project as a file", super::save_menu::save_project))
        }
        Keeping::InOtherTab => {
            let text = "citecast is open in another tab, whose work is now the one that the browser keeps.";
            Some(message("notice", text.to_owned(), "Keep this tab's instead", saving::claim))
        }
        Keeping::Pending | Keeping::Kept => None,
    };
    let is_idle = Memo::new(move |_| state.activities.read().is_empty());
    // A save that had to wait for running work can now be tried again.
    Effect::new(move || {
        if is_idle.get() {
            state.refusal.update(|refusal| _ = refusal.take_if(|text| text.contains(STILL_RUNNING)));
        }
    });
    let told = move |text: String| {
        message("notice", text.clone(), "Dismiss", move || state.messages.write().retain(|other| *other != text))
    };
    view! {
        <div class="messages stack">
            {move || state.problem.get().map(problem)}
            {move || state.refusal.get().map(|text| message("error", text, "Dismiss", move || state.refusal.set(None)))}
            {move || state.messages.get().into_iter().map(told).collect_view()}
            {storage}
            {move || state.can_retry.get().then(|| message("notice", "Some work was cancelled or did not finish.".to_owned(), "Run it again", pool::retry))}
        </div>
        {move || state.problem.get().and_then(|problem| problem.error.preview).map(|preview| view! { <ColumnChooser preview /> })}
        {move || state.is_opening.get().then(|| view! { <p class="waiting" role="status">"Reading…"</p> })}
    }
}
