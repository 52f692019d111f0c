use citecast_worker::messages::Source;
use leptos::prelude::*;

use crate::components::{FilePicker, Guides};
use crate::opening;

#[component]
pub fn Welcome() -> impl IntoView {
    view! {
        <div class="welcome stack">
            <h1>"How often will these papers be cited?"</h1>
            <p>"citecast forecasts each paper's citations and shows how far to trust that, and your files never leave this computer."</p>
            <div class="drop-zone">
                <strong>"Drop your citation files here"</strong>
                <p class="muted">
                    "Exports from Web of Science, Scopus, OpenAlex, Dimensions, Lens, Publish or Perish or OpenCitations, a table of your own, or a saved project"
                </p>
                <div class="row">
                    <FilePicker label="Choose files" source=Source::Files primary=true />
                    <button on:click=|_| opening::choose_as_set(Source::Example)>"Try an example"</button>
                </div>
            </div>
            <Guides />
        </div>
    }
}
