//! Everything that interrupts: a file that cannot be read, storage that fails, a worker that stopped.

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
    let text =
        message(class, format!("{}{next}{kept}", problem.error.message), "Dismiss", || state().problem.set(None));
    view! { {text}{problem.error.preview.map(|preview| view! { <ColumnChooser preview /> })} }.into_any()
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
    let told = move |text: String| {
        message("notice", text.clone(), "Dismiss", move || state.messages.write().retain(|other| *other != text))
    };
    view! {
        {move || state.problem.get().map(problem)}
        {move || state.messages.get().into_iter().map(told).collect_view()}
        {storage}
        {move || state.can_retry.get().then(|| message("notice", "Some work was cancelled or did not finish.".to_owned(), "Run it again", pool::retry))}
        {move || state.is_opening.get().then(|| view! { <p class="waiting" role="status">"Reading…"</p> })}
    }
}
