//! Saves results and projects as files.

use citecast_study::Selection;
use citecast_worker::messages::{Export, Request};
use leptos::html;
use leptos::prelude::*;

use crate::browser;
use crate::state::state;
use crate::workers::desk;

pub fn save(name: &'static str, export: Export) {
    state().refusal.set(None);
    wasm_bindgen_futures::spawn_local(async move {
        match desk::file(Request::Export(export)).await {
            Ok(file) => browser::download(name, &file.0),
            Err(reason) => state().refusal.set(Some(reason)),
        }
    });
}

pub fn save_project() {
    save("project.citecast", Export::Project { compress: true });
}

#[component]
pub fn SaveMenu() -> impl IntoView {
    let menu = NodeRef::<html::Details>::new();
    let close = move || _ = menu.get().map(|menu| menu.remove_attribute("open"));
    let item = move |label: &'static str, act: fn()| {
        view! { <button on:click=move |_| { close(); act(); }>{label}</button> }
    };
    let outside = window_event_listener(leptos::ev::pointerdown, move |event| {
        if !menu.get().is_some_and(|menu| menu.contains(Some(&event_target(&event)))) {
            close();
        }
    });
    on_cleanup(|| outside.remove());
    let has_selection = Memo::new(|_| state().selection() != Selection::default());
    fn all(excel: bool) -> Export {
        Export::Forecast { selection: Selection::default(), excel }
    }
    let selected = || save("citecast-selection.csv", Export::Forecast { selection: state().selection(), excel: false });
    view! {
        <details class="menu" node_ref=menu on:keydown=move |event| if event.key() == "Escape" { close() }>
            <summary class="button">"Save…"</summary>
            <div>
                {item("Forecasts as Excel", || save("citecast-forecast.xlsx", all(true)))}
                {item("Forecasts as CSV", || save("citecast-forecast.csv", all(false)))}
                {move || has_selection.get().then(|| item("The selection's forecasts as CSV", selected))}
                {item("Model scores as Excel", || save("citecast-scores.xlsx", Export::Metrics { excel: true }))}
                {item("Model scores as CSV", || save("citecast-scores.csv", Export::Metrics { excel: false }))}
                {item("Back-test predictions as CSV", || save("citecast-predictions.csv", Export::Predictions))}
                {item("Report to print or send (HTML)", || save("citecast-report.html", Export::Report(state().selection())))}
                {item("Project: files, settings and results", save_project)}
            </div>
        </details>
    }
}
