//! Labelled inputs. Each shows a value and reports a change, and keeps no state of its own.

use std::str::FromStr;
use std::sync::Arc;

use citecast_study::Settings;
use citecast_worker::messages::{Source, Upload};
use leptos::prelude::*;
use web_sys::HtmlInputElement;

use crate::address::Viewpoint;
use crate::state::state;
use crate::{browser, opening};

/// How a control reads and changes its value.
pub struct Binding<T> {
    pub get: Arc<dyn Fn() -> T + Send + Sync>,
    pub set: Arc<dyn Fn(T) + Send + Sync>,
}

impl<T: Clone + 'static> Binding<T> {
    pub fn new(get: impl Fn() -> T + Send + Sync + 'static, set: impl Fn(T) + Send + Sync + 'static) -> Self {
        Self { get: Arc::new(get), set: Arc::new(set) }
    }

    /// One field of what `signal` holds.
    pub fn field<Whole: Clone + Send + Sync + 'static>(
        signal: RwSignal<Whole>,
        field: fn(&mut Whole) -> &mut T,
    ) -> Self {
        Self::new(move || field(&mut signal.get()).clone(), move |value| signal.update(|whole| *field(whole) = value))
    }

    pub fn setting(field: fn(&mut Settings) -> &mut T) -> Self {
        Self {
            set: Arc::new(move |value| opening::configure(|settings| *field(settings) = value)),
            ..Self::field(state().settings, field)
        }
    }

    pub fn viewpoint(field: fn(&mut Viewpoint) -> &mut T) -> Self {
        Self::field(state().viewpoint, field)
    }

    /// For an input that can be left empty, which then means `default`.
    pub fn or(self, default: T) -> Binding<Option<T>>
    where
        T: Send + Sync,
    {
        Binding::new(move || Some((self.get)()), move |value| (self.set)(value.unwrap_or_else(|| default.clone())))
    }
}

/// Whether `item` is in a list.
pub fn member<T: Clone + PartialEq + Send + Sync + 'static>(list: Binding<Vec<T>>, item: T) -> Binding<bool> {
    let (get, wanted) = (list.get.clone(), item.clone());
    Binding::new(
        move || get().contains(&wanted),
        move |is_in| {
            let others = (list.get)().into_iter().filter(|other| *other != item);
            (list.set)(others.chain(is_in.then(|| item.clone())).collect());
        },
    )
}

pub fn check(label: impl Into<String>, Binding { get, set }: Binding<bool>) -> AnyView {
    let change = move |event| set(event_target_checked(&event));
    view! { <label class="check"><input type="checkbox" prop:checked=move || get() on:change=change />{label.into()}</label> }.into_any()
}

pub fn choice<T: Clone + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    options: Vec<(T, String)>,
    Binding { get, set }: Binding<T>,
) -> AnyView {
    let (values, names): (Vec<T>, Vec<String>) = options.into_iter().unzip();
    let known = values.clone();
    let index = Binding::new(
        move || known.iter().position(|value| *value == get()).unwrap_or(0),
        move |index: usize| set(values[index].clone()),
    );
    select(label, names, index)
}

fn select(label: &'static str, names: Vec<String>, Binding { get, set }: Binding<usize>) -> AnyView {
    let chosen = Memo::new(move |_| get());
    let options = names.into_iter().enumerate().map(|(index, name)| {
        view! { <option value=index.to_string() prop:selected=move || chosen.get() == index>{name}</option> }
    });
    let change = move |event| set(event_target_value(&event).parse().unwrap_or(0));
    view! { <label class="field"><span>{label}</span><select on:change=change>{options.collect_view()}</select></label> }.into_any()
}

/// A number or a date, as `kind` says. It reports when the user has finished typing.
pub fn entry<T: FromStr + ToString + 'static>(
    label: &'static str,
    kind: &'static str,
    hint: &'static str,
    Binding { get, set }: Binding<Option<T>>,
) -> AnyView {
    let parse = move |text: String| match text.parse() {
        Ok(value) => set(Some(value)),
        Err(_) if text.is_empty() => set(None),
        Err(_) => {
            state().refusal.set(Some(format!("“{label}” cannot be {text}. Give a whole number that is not negative.")))
        }
    };
    input(label, kind, hint, Binding::new(move || get().map(|value| value.to_string()).unwrap_or_default(), parse))
}

/// A search reports each keystroke, and anything else when it is entered. A refused value does not stay in the box.
pub fn input(
    label: &'static str,
    kind: &'static str,
    hint: &'static str,
    Binding { get, set }: Binding<String>,
) -> AnyView {
    let (shown, accepted) = (get.clone(), get.clone());
    let report = move |now: bool| {
        let (get, set) = (get.clone(), set.clone());
        move |element: HtmlInputElement| {
            if now && element.value() != untrack(&*get) {
                set(element.value());
            }
        }
    };
    // A date that is being typed passes through years such as 0002.
    let is_whole = move |element: &HtmlInputElement| kind != "date" || !element.value().starts_with('0');
    let restore = move |element: HtmlInputElement| element.set_value(&untrack(&*accepted));
    let (typed, entered) = (report(kind == "search"), report(true));
    view! {
        <label class="field">
            <span>{label}</span>
            <input
                type=kind
                step="any"
                placeholder=hint
                prop:value=move || shown()
                on:input=move |event| typed(event_target(&event))
                on:blur=move |event| restore(event_target(&event))
                on:change=move |event| Some(event_target(&event)).filter(is_whole).into_iter().for_each(&entered)
            />
        </label>
    }
    .into_any()
}

/// A button that opens the system's file dialog.
#[component]
pub fn FilePicker(
    label: &'static str,
    source: fn(Vec<Upload>) -> Source,
    #[prop(optional)] primary: bool,
) -> impl IntoView {
    let open = move |event| {
        let input: HtmlInputElement = event_target(&event);
        opening::choose_as_set(source(browser::uploads(input.files())));
        // So that choosing the same file again, after mending it, is a change.
        input.set_value("");
    };
    view! { <label class="button" class:primary=primary>{label}<input class="unseen" type="file" multiple on:change=open /></label> }
}

/// Charts of citations show each year's, or the running total.
pub fn cumulative() -> AnyView {
    let options = vec![(false, "Per year".to_owned()), (true, "Cumulative".to_owned())];
    choice("Citations", options, Binding::viewpoint(|viewpoint| &mut viewpoint.cumulative))
}
