//! The settings and the current view, as the part of the URL after `#`. Browsers do not send that part to the host.

use citecast_models::metrics::Metric;
use citecast_study::{Counts, Experiment, Filter, Selection, Sort};
use js_sys::{JSON, Object, Reflect};
use leptos::prelude::window;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{History, UrlSearchParams};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Place {
    #[default]
    Forecast,
    Papers,
    Compare,
    Data,
}

/// What is looked at, as opposed to what is computed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Viewpoint {
    /// Files beside the page, separated by commas, that a link opens.
    pub data: Option<String>,
    pub view: Place,
    pub picked: Vec<String>,
    pub cumulative: bool,
    pub sort: Sort,
    pub ascending: bool,
    pub metric: Metric,
    pub counts: Counts,
    pub test_paper: Option<String>,
    pub scatter: Option<String>,
    pub experiment: Option<Experiment>,
}

impl Viewpoint {
    pub fn selection(&self, filter: Filter) -> Selection {
        Selection { filter, picked: self.picked.clone() }
    }
}

pub fn parameters(hash: &str) -> UrlSearchParams {
    UrlSearchParams::new_with_str(hash.trim_start_matches('#')).expect("any text is a query")
}

pub fn current() -> UrlSearchParams {
    parameters(&window().location().hash().unwrap_or_default())
}

/// Puts `parameters` in the address bar, as a new step of the history or in place of the current one.
pub fn show(parameters: &UrlSearchParams, is_step: bool) -> Option<()> {
    let (hash, location, history) =
        (String::from(parameters.to_string()), window().location(), window().history().ok()?);
    let address = location.pathname().ok()? + &location.search().ok()? + if hash.is_empty() { "" } else { "#" } + &hash;
    let change = if is_step { History::push_state_with_url } else { History::replace_state_with_url };
    change(&history, &JsValue::TRUE, "", Some(&address)).ok()
}

/// Whether the page itself wrote the current address, as opposed to a user who followed or pasted a link.
pub fn is_own() -> bool {
    window().history().and_then(|history| history.state()).is_ok_and(|state| state.is_truthy())
}

fn object(value: &impl Serialize) -> Object {
    value
        .serialize(&serde_wasm_bindgen::Serializer::json_compatible())
        .map_or_else(|_| Object::new(), JsCast::unchecked_into)
}

/// Adds each field of `value` that differs from its default.
pub fn write<T: Serialize + Default>(value: &T, parameters: &UrlSearchParams) {
    let (own, default) = (object(value), object(&T::default()));
    let text = |object: &Object, key: &JsValue| {
        let value = Reflect::get(object, key).ok()?;
        value.as_string().or_else(|| JSON::stringify(&value).ok()?.as_string())
    };
    for key in Object::keys(&own) {
        if let Some((name, changed)) =
            key.as_string().zip(text(&own, &key).filter(|own| Some(own) != text(&default, &key).as_ref()))
        {
            parameters.set(&name, &changed);
        }
    }
}

/// The default, with each field that `parameters` gives a usable value; and the names of the unusable ones.
pub fn read<T: Serialize + DeserializeOwned + Default>(parameters: &UrlSearchParams) -> (T, Vec<String>) {
    let (mut found, mut unusable) = (T::default(), Vec::new());
    for key in Object::keys(&object(&found)) {
        let Some((name, text)) = key.as_string().and_then(|name| parameters.get(&name).map(|text| (name, text))) else {
            continue;
        };
        let with = |value: JsValue| {
            let trial = object(&found);
            Reflect::set(&trial, &key, &value).ok()?;
            serde_wasm_bindgen::from_value(trial.into()).ok()
        };
        match with(JsValue::from_str(&text)).or_else(|| with(JSON::parse(&text).ok()?)) {
            Some(changed) => found = changed,
            None => unusable.push(name),
        }
    }
    (found, unusable)
}

#[cfg(all(test, target_arch = "wasm32"))]
mod tests {
    use citecast_models::Model;
    use citecast_study::Settings;
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

    #[wasm_bindgen_test]
    fn settings_and_text_survive_the_url() {
        let settings = Settings {
            years: 9,
            models: vec![Model::Gbdt10],
            counted_on: "2020-03-04".parse().ok(),
            ..Settings::default()
        };
        let filter =
            Filter { find: "a&b=#c <img>".into(), venue: Some("2020".into()), from: Some(2020), ..Filter::default() };
        let written = parameters("");
        write(&settings, &written);
        write(&filter, &written);
        let text = String::from(written.to_string());
        assert!(text.contains("years=9") && !text.contains("seed") && !text.contains('<'), "{text}");
        assert_eq!((read(&parameters(&text)), read(&parameters(&text))), ((settings, vec![]), (filter, vec![])));
    }

    #[wasm_bindgen_test]
    fn an_unusable_value_is_named_and_the_rest_is_kept() {
        let (settings, unusable) = read::<Settings>(&parameters("#years=soon&seed=4"));
        assert_eq!((settings, unusable), (Settings { seed: 4, ..Settings::default() }, vec!["years".to_owned()]));
    }
}
