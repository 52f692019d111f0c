//! Narrows the papers by words, author, venue and year.

use citecast_figures::numbers::{counted, shortened};
use citecast_study::Filter;
use leptos::prelude::*;

use super::controls::{Binding, choice, entry, input};
use crate::state::state;

#[component]
pub fn Filters() -> impl IntoView {
    let filter = state().filter;
    let venues =
        Memo::new(move |_| state().summary.read().as_ref().map(|summary| summary.venues.clone()).unwrap_or_default());
    let venue = move || {
        let named = venues
            .get()
            .into_iter()
            .map(|(name, papers)| (Some(name.clone()), format!("{} ({papers})", shortened(&name, 30))));
        let options: Vec<_> = [(None, "All venues".to_owned())].into_iter().chain(named).collect();
        (options.len() > 2).then(|| choice("Venue", options, Binding::field(filter, |filter| &mut filter.venue)))
    };
    view! {
        <div class="controls">
            {input("Search", "search", "Title, DOI or any word", Binding::field(filter, |filter| &mut filter.find))}
            {input("Author", "search", "Name", Binding::field(filter, |filter| &mut filter.author))}
            {venue}
            {entry("Published from", "number", "first", Binding::field(filter, |filter| &mut filter.from))}
            {entry("Published to", "number", "last", Binding::field(filter, |filter| &mut filter.to))}
        </div>
    }
    .into_any()
}

/// Says that only some papers are meant, with the way back to all.
#[component]
pub fn SelectionNote() -> impl IntoView {
    let state = state();
    let text = Memo::new(move |_| match state.viewpoint.read().picked.len() {
        0 => (*state.filter.read() != Filter::default())
            .then(|| "Only the papers that pass the filter are counted.".to_owned()),
        picked => Some(format!("{} selected.", counted(picked, "paper"))),
    });
    let clear = move |_| match state.selection().picked.is_empty() {
        true => state.filter.set(Filter::default()),
        false => state.viewpoint.write().picked.clear(),
    };
    move || {
        text.get().map(|text| view! { <p class="row">{text}<button class="small" on:click=clear>"Clear"</button></p> })
    }
}
