//! The frame of the page: the header, the messages, and whichever place is open.

use citecast_figures::numbers::{counted, shortened};
use citecast_study::{Question, Summary};
use citecast_worker::messages::{Request, Source};
use leptos::ev;
use leptos::prelude::*;

use crate::address::Place;
use crate::answers::{Priority, ask};
use crate::components::{ActivityBar, FilePicker, Messages, SaveMenu};
use crate::places::{Compare, Data, Forecast, Papers, Welcome};
use crate::state::state;
use crate::theme::ThemeSwitch;
use crate::workers::desk;
use crate::{browser, offline, opening, saving};

const PLACES: [(Place, &str); 4] = [
    (Place::Forecast, "Forecast"),
    (Place::Papers, "Papers"),
    (Place::Compare, "Compare models"),
    (Place::Data, "Data"),
];

#[component]
pub fn App() -> impl IntoView {
    let state = state();
    state.settings.set(state.read_address());
    state.write_address();
    saving::keep_up();
    offline::prepare_when_idle();
    wasm_bindgen_futures::spawn_local(opening::restore());
    window_event_listener(ev::popstate, |_| opening::follow_address());
    let (is_open, is_dropping) = (Memo::new(move |_| state.summary.read().is_some()), accept_drops());
    let tab = move |(place, name): (Place, &'static str)| {
        let current = move || (state.viewpoint.read().view == place).then_some("page");
        view! { <button aria-current=current on:click=move |_| state.viewpoint.write().view = place>{name}</button> }
    };
    view! {
        <header class:dropping=is_dropping>
            <div class="bar">
                <span class="brand"><img src="icon.svg" alt="" width="26" height="26" />"citecast"</span>
                {move || is_open.get().then(|| view! { <nav aria-label="Places">{PLACES.map(tab)}</nav> })}
                <div class="row">
                    {move || is_open.get().then(|| view! { <FilePicker label="Open…" source=Source::Files /> <SaveMenu /> })}
                    <ThemeSwitch />
                </div>
            </div>
        </header>
        <main>
            <Messages />
            {move || if is_open.get() { Workspace().into_any() } else { Welcome().into_any() }}
        </main>
        <footer class="muted">
            "citecast " {citecast_study::VERSION} ". Your files stay on this computer. "
            {move || (is_open.get() || state.problem.read().is_some()).then(|| view! {
                <button class="plain link" on:click=|_| saving::erase()>"Erase my data from this browser"</button>
            })}
        </footer>
        <ActivityBar />
    }
}

/// Files can be dropped anywhere. The result says whether some are being dragged over the page.
fn accept_drops() -> RwSignal<bool> {
    let is_dropping = RwSignal::new(false);
    window_event_listener(ev::dragover, move |event| {
        if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
            event.prevent_default();
            is_dropping.set(true);
        }
    });
    window_event_listener(ev::dragleave, move |_| is_dropping.set(false));
    window_event_listener(ev::drop, move |event| {
        let uploads = browser::uploads(event.data_transfer().and_then(|data| data.files()));
        is_dropping.set(false);
        if !uploads.is_empty() {
            event.prevent_default();
            opening::choose_as_set(Source::Files(uploads));
        }
    });
    is_dropping
}

fn headline(summary: &Summary) -> String {
    let [first, last] = summary.years;
    let years = if first == last { first.to_string() } else { format!("{first}–{last}") };
    let [papers, citations] =
        [(summary.papers, "paper"), (summary.citations as usize, "citation")].map(|(count, noun)| counted(count, noun));
    format!("{}: {papers} from {years}, {citations}", shortened(&summary.files.join(", "), 70))
}

#[component]
fn Workspace() -> impl IntoView {
    let state = state();
    offline::prepare();
    let place = Memo::new(move |_| state.viewpoint.read().view);
    // These keep the forecast and the back-test running wherever the user is, so each place is ready when they come.
    let trust = ask(Priority::Trust, || Question::Trust);
    ask(Priority::Backtest, || Question::Backtest);
    Effect::new(move || {
        state.epoch.track();
        drop(desk::send(Request::Prepare));
    });
    let summary = move |read: fn(&Summary) -> Option<String>| move || state.summary.read().as_ref().and_then(read);
    let has_issues = summary(|summary| summary.has_issues.then(|| "Some rows were skipped or merged".to_owned()));
    view! {
        <h1 class="unseen">{move || PLACES[place.get() as usize].1}</h1>
        <p class="row muted" id="headline">
            {move || summary(|summary| summary.simulated.then(String::new))().map(|_| view! { <span class="badge">"Simulated data"</span> })}
            {summary(|summary| Some(headline(summary)))}
            {move || has_issues().map(|text| view! {
                <button class="plain link" on:click=move |_| state.viewpoint.write().view = Place::Data>{text}</button>
            })}
        </p>
        {move || match place.get() {
            Place::Forecast => view! { <Forecast trust /> }.into_any(),
            Place::Papers => Papers().into_any(),
            Place::Compare => Compare().into_any(),
            Place::Data => Data().into_any(),
        }}
    }
}
