//! What every component shares.

use citecast_import::Error;
use citecast_study::{Filter, Selection, Settings, Summary};
use citecast_worker::messages::Upload;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use crate::address::{self, Place, Viewpoint};
use crate::saving::Keeping;
use crate::workers::pool::Activity;

/// Files that could not be opened as they are, kept for when the user adds another or assigns the columns.
#[derive(Clone)]
pub struct Problem {
    pub error: Error,
    pub uploads: Vec<Upload>,
    pub is_addition: bool,
}

#[derive(Clone, Copy)]
pub struct State {
    /// Of the open study, if there is one.
    pub summary: RwSignal<Option<Summary>>,
    pub has_network: RwSignal<bool>,
    /// As the desk has accepted them.
    pub settings: RwSignal<Settings>,
    pub viewpoint: RwSignal<Viewpoint>,
    pub filter: RwSignal<Filter>,
    /// Counts the changes after which every answer is out of date.
    pub epoch: RwSignal<u32>,
    /// Counts the steps that have finished.
    pub results: RwSignal<u32>,
    pub activities: RwSignal<Vec<Activity>>,
    /// Whether a step was cancelled or lost its worker.
    pub can_retry: RwSignal<bool>,
    pub is_opening: RwSignal<bool>,
    pub problem: RwSignal<Option<Problem>, LocalStorage>,
    pub messages: RwSignal<Vec<String>>,
    /// Why the user's latest action was not carried out. The next one clears it.
    pub refusal: RwSignal<Option<String>>,
    pub keeping: RwSignal<Keeping>,
    pub is_dark: RwSignal<bool>,
}

thread_local! {
    static STATE: State = State {
        summary: RwSignal::default(),
        has_network: RwSignal::default(),
        settings: RwSignal::default(),
        viewpoint: RwSignal::default(),
        filter: RwSignal::default(),
        epoch: RwSignal::default(),
        results: RwSignal::default(),
        activities: RwSignal::default(),
        can_retry: RwSignal::default(),
        is_opening: RwSignal::default(),
        problem: RwSignal::new_local(None),
        messages: RwSignal::default(),
        refusal: RwSignal::default(),
        keeping: RwSignal::default(),
        is_dark: RwSignal::default(),
    };
}

/// The workers' callbacks need it too, and they run outside any component.
pub fn state() -> State {
    STATE.with(|state| *state)
}

impl State {
    pub fn tell(self, message: String) {
        self.messages.update(|messages| {
            messages.retain(|other| *other != message);
            messages.push(message);
        });
    }

    pub fn selection(self) -> Selection {
        self.viewpoint.read().selection(self.filter.get())
    }

    pub fn show_paper(self, id: String) {
        self.viewpoint.update(|viewpoint| (viewpoint.view, viewpoint.picked) = (Place::Papers, vec![id]));
        window().scroll_to_with_x_and_y(0.0, 0.0);
        request_animation_frame(|| {
            _ = document().get_element_by_id("selection").map(|panel| panel.unchecked_into::<HtmlElement>().focus())
        });
    }

    /// Takes the view from the URL, and returns its settings.
    pub fn read_address(self) -> Settings {
        let parameters = address::current();
        let (viewpoint, filter, settings) =
            (address::read(&parameters), address::read(&parameters), address::read(&parameters));
        let unusable = [viewpoint.1, filter.1, settings.1].concat();
        if !unusable.is_empty() {
            self.tell(format!("The link has no usable value for {}, so the default applies.", unusable.join(", ")));
        }
        self.viewpoint.set(viewpoint.0);
        self.filter.set(filter.0);
        settings.0
    }

    /// Keeps the URL up to date. Each change of place is a step in the browser's history.
    pub fn write_address(self) {
        Effect::new(move || {
            let (wanted, current) = (address::parameters(""), address::current());
            address::write(&*self.viewpoint.read(), &wanted);
            address::write(&*self.filter.read(), &wanted);
            address::write(&*self.settings.read(), &wanted);
            if wanted.to_string() != current.to_string() {
                address::show(&wanted, address::read::<Viewpoint>(&current).0.view != self.viewpoint.read().view);
            }
        });
    }
}
