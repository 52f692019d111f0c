//! Light or dark: the system's choice, until the user makes one.

use leptos::prelude::*;
use wasm_bindgen::JsValue;

use crate::browser;
use crate::state::state;

const KEY: &str = "citecast-theme";

fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}

#[component]
pub fn ThemeSwitch() -> impl IntoView {
    let is_dark = state().is_dark;
    let chosen = RwSignal::new(storage().and_then(|storage| storage.get_item(KEY).ok()?).map(|theme| theme == "dark"));
    let system_is_dark = RwSignal::new(false);
    if let Ok(Some(query)) = window().match_media("(prefers-color-scheme: dark)") {
        system_is_dark.set(query.matches());
        let watched = query.clone();
        query.set_onchange(Some(&browser::callback(move |_: JsValue| system_is_dark.set(watched.matches()))));
    }
    let name = |is_dark: bool| if is_dark { "dark" } else { "light" };
    Effect::new(move || {
        let now = chosen.get().unwrap_or(system_is_dark.get());
        is_dark.set(now);
        document().document_element().map(|root| root.set_attribute("data-theme", name(now)));
    });
    let switch = move |_| {
        chosen.set(Some(!is_dark.get()));
        storage().map(|storage| storage.set_item(KEY, name(!is_dark.get())));
    };
    let label = move || format!("Switch to the {} theme", name(!is_dark.get()));
    view! { <button aria-label=label title=label on:click=switch>"◐"</button> }
}
