use citecast_figures::Block;
use citecast_study::{Answer, Question};
use leptos::prelude::*;

use super::forecast::{target, years_ahead};
use crate::answers::{Priority, ask};
use crate::components::controls::cumulative;
use crate::components::{Answered, Blocks, Filters, PaperList, SelectionNote};
use crate::opening::configure;
use crate::state::state;

#[component]
pub fn Papers() -> impl IntoView {
    let state = state();
    let picked = Memo::new(move |_| state.viewpoint.read().picked.clone());
    let (has_any, is_one) =
        (Memo::new(move |_| !picked.read().is_empty()), Memo::new(move |_| picked.read().len() == 1));
    let is_cumulative = move || state.viewpoint.read().cumulative;
    let curves = move || {
        let asked =
            ask(Priority::Forecast, move || Question::Papers { ids: picked.get(), cumulative: is_cumulative() });
        view! { <Answered asked /><div><button class="small" on:click=move |_| leave_out(picked.get())>"Leave out and fit again"</button></div> }
    };
    let sums = move || {
        let asked = ask(Priority::Forecast, move || Question::Forecast {
            selection: state.selection(),
            cumulative: is_cumulative(),
        });
        // The notes on the file as a whole are under Forecast.
        let brief =
            |answer: &Answer| answer.blocks.iter().filter(|block| !matches!(block, Block::Note(_))).cloned().collect();
        view! { <Blocks blocks=Signal::derive(move || asked.answer.read().as_ref().map(brief).unwrap_or_default()) /> }
    };
    let explanation = move || {
        let asked =
            ask(Priority::Request, move || Question::Explanation(picked.read().first().cloned().unwrap_or_default()));
        view! { <section class="card" id="explanation"><h2>"Why is it cited?"</h2><Answered asked /></section> }
    };
    view! {
        <section class="card" aria-label="Filter"><Filters /></section>
        <div class="columns list-left">
            <section class="card">
                <h2 class="unseen">"All papers"</h2>
                <PaperList filter=state.filter />
                <p class="muted">"Choose a title to see its forecast. Tick several to compare them and add them up."</p>
            </section>
            <div class="stack">
                <section class="card aside" id="selection" tabindex="-1">
                    <h2 class="unseen">"The selection"</h2>
                    <div class="controls">{years_ahead()}{cumulative()}{target()}</div>
                    <SelectionNote />
                    {move || has_any.get().then(curves)}
                    {move || (!is_one.get()).then(sums)}
                </section>
                {move || is_one.get().then(explanation)}
            </div>
        </div>
    }
}

fn leave_out(ids: Vec<String>) {
    configure(|settings| settings.without_papers.extend(ids));
    state().viewpoint.write().picked.clear();
}
