use citecast_figures::numbers::{counted, whole};
use citecast_study::{Question, Summary};
use citecast_worker::messages::{Export, Source};
use leptos::prelude::*;

use super::forecast::counting;
use crate::answers::{Priority, ask};
use crate::components::controls::{Binding, check, entry, member};
use crate::components::{Answered, FilePicker, Guides, save};
use crate::opening::configure;
use crate::saving::{self, Keeping};
use crate::state::state;

fn from_summary<T: Default + PartialEq + Send + Sync + 'static>(read: fn(&Summary) -> T) -> Memo<T> {
    Memo::new(move |_| state().summary.read().as_ref().map(read).unwrap_or_default())
}

#[component]
pub fn Data() -> impl IntoView {
    let (state, has_issues) = (state(), from_summary(|summary| summary.has_issues));
    let keeping = move || match state.keeping.get() {
        _ if state.viewpoint.read().data.is_some() => "These files came from a link, so the browser keeps no copy.",
        Keeping::Kept => "Your files, settings and results are kept in this browser, so a reload brings them back.",
        Keeping::Pending => "Keeping your files, settings and results in this browser…",
        Keeping::Failed | Keeping::InOtherTab => "This work is not being kept in the browser.",
    };
    view! {
        <div class="columns wide-left">
            <section class="card" id="data">
                <h2>"What was read"</h2>
                <div class="row">
                    <FilePicker label="Add more files…" source=Source::MoreFiles />
                    {move || has_issues.get().then(|| view! {
                        <button on:click=|_| save("citecast-rows.csv", Export::SkippedRows)>"Save the list of skipped and merged rows"</button>
                    })}
                </div>
                <Answered asked=ask(Priority::Request, || Question::Data) />
            </section>
            <div class="stack">
                <section class="card"><h2>"When it was counted"</h2><Counting /></section>
                <section class="card"><h2>"Leave papers out"</h2><LeaveOut /></section>
                <section class="card">
                    <h2>"On this computer"</h2>
                    <p class="muted" id="keeping">{keeping}</p>
                    <div><button on:click=|_| saving::erase()>"Erase and start again"</button></div>
                </section>
                <Guides />
            </div>
        </div>
    }
}

#[component]
fn Counting() -> impl IntoView {
    let through = Binding::new(
        || state().settings.read().through,
        |through| configure(|own| (own.through, own.counted_on) = (through, None)),
    );
    view! {
        <div class="controls">{counting()}{entry("Or hide all after", "number", "year", through)}</div>
        <p class="muted">"Empty the date to have it worked out again. Hiding later years shows what would have been forecast then."</p>
    }
}

#[component]
fn LeaveOut() -> impl IntoView {
    let (types, retracted) = (from_summary(|summary| summary.types.clone()), from_summary(|summary| summary.retracted));
    let kind = |(name, papers): (String, usize)| {
        check(
            format!("{name} ({})", whole(papers as f64)),
            member(Binding::setting(|own| &mut own.without_types), name),
        )
    };
    let left_out = Memo::new(|_| state().settings.read().without_papers.len());
    view! {
        <p class="muted">"What is left out here is not fitted or forecast. Single papers can be left out under Papers."</p>
        <div>
            {move || types.get().into_iter().map(kind).collect_view()}
            {move || (retracted.get() > 0).then(|| check(format!("retracted ({})", retracted.get()), Binding::setting(|own| &mut own.without_retracted)))}
            {move || (left_out.get() > 0).then(|| view! {
                <button on:click=|_| configure(|own| own.without_papers.clear())>"Put back " {counted(left_out.get(), "paper")}</button>
            })}
        </div>
    }
}
