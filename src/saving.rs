//! Keeps the open study in the browser's storage, as a project file, so that a reload brings it back.

use std::time::Duration;

use citecast_worker::messages::{Export, Request};
use idb::{Database, DatabaseEvent, Factory, ObjectStoreParams, TransactionMode};
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, BroadcastChannel, MessageEvent};

use crate::browser;
use crate::state::state;
use crate::workers::desk;

const STORE: &str = "projects";
const CLAIM: &str = "claim";
const YIELD: &str = "yield";
const AFTER_OPENING: Duration = Duration::from_millis(300);
const AFTER_CHANGES: Duration = Duration::from_millis(1200);
/// Storing a large study holds up the desk, so a run of results is stored once.
const BETWEEN_RESULTS: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Keeping {
    #[default]
    Pending,
    Kept,
    /// The browser's storage is full or switched off.
    Failed,
    /// Only one tab keeps its work, or each would overwrite the other's.
    InOtherTab,
}

thread_local! {
    static TABS: Option<BroadcastChannel> = BroadcastChannel::new(&format!("citecast {}", key())).ok();
}

/// Two copies of the page on one host keep their work apart.
fn key() -> String {
    window().location().pathname().unwrap_or_default().trim_end_matches("index.html").to_owned()
}

async fn database() -> Result<Database, idb::Error> {
    let mut request = Factory::new()?.open("citecast", Some(1))?;
    request.on_upgrade_needed(|event| {
        _ = event.database().and_then(|database| database.create_object_store(STORE, ObjectStoreParams::new()))
    });
    request.await
}

pub async fn load() -> Option<Blob> {
    let transaction = database().await.ok()?.transaction(&[STORE], TransactionMode::ReadOnly).ok()?;
    transaction.object_store(STORE).ok()?.get(JsValue::from(key())).ok()?.await.ok()??.dyn_into().ok()
}

/// Stores the project, or erases it. Says whether the browser did so.
async fn write(project: Option<&Blob>) -> bool {
    let attempt = async {
        let transaction = database().await?.transaction(&[STORE], TransactionMode::ReadWrite)?;
        let (store, key) = (transaction.object_store(STORE)?, JsValue::from(key()));
        match project {
            Some(project) => drop(store.put(project, Some(&key))?.await?),
            None => store.delete(key)?.await?,
        }
        transaction.await
    };
    attempt.await.is_ok_and(|result| result.is_committed())
}

async fn store() {
    let state = state();
    let is_ours = || state.keeping.get_untracked() != Keeping::InOtherTab && state.summary.read_untracked().is_some();
    // Linked files are on the host, and must not push the visitor's own work out.
    if !is_ours() || state.viewpoint.read_untracked().data.is_some() {
        return;
    }
    let version = || (state.epoch.get_untracked(), state.results.get_untracked());
    let (saved, project) = (version(), desk::file(Request::Export(Export::Project { compress: false })).await);
    if let Some(project) = project.ok().filter(|_| is_ours()) {
        match write(Some(&project.0)).await {
            true if saved == version() && is_ours() => state.keeping.set(Keeping::Kept),
            true => {}
            false => state.keeping.set(Keeping::Failed),
        }
    }
}

/// Erases the data, settings and results from this browser, and returns to the first screen.
pub fn erase() {
    let state = state();
    crate::opening::close();
    state.problem.set(None);
    state.settings.set(Default::default());
    state.viewpoint.set(Default::default());
    state.filter.set(Default::default());
    claim();
    spawn_local(async move {
        if !write(None).await && load().await.is_some() {
            state.tell("The browser did not erase the kept work. Clear this site's data in its settings.".to_owned());
        }
    });
}

/// Makes this the tab whose work is kept.
pub fn claim() {
    state().keeping.set(Keeping::Pending);
    announce(CLAIM);
    spawn_local(store());
}

fn announce(message: &str) {
    TABS.with(|tabs| tabs.as_ref().map(|tabs| tabs.post_message(&message.into())));
}

/// Stores the study soon after it opens, and whenever changes and results have settled.
pub fn keep_up() {
    let state = state();
    let hear = browser::callback(move |event: MessageEvent| match event.data().as_string().as_deref() {
        Some(CLAIM) if state.keeping.get_untracked() != Keeping::InOtherTab => {
            state.keeping.set(Keeping::InOtherTab);
            announce(YIELD);
        }
        Some(YIELD) => state.tell(
            "citecast is open in another tab too. From now on, this tab's work is the one that is kept.".to_owned(),
        ),
        _ => {}
    });
    TABS.with(|tabs| tabs.as_ref().inspect(|tabs| tabs.set_onmessage(Some(&hear))).is_some());
    announce(CLAIM);
    let files = Memo::new(move |_| state.summary.read().as_ref().map(|summary| summary.files.clone()));
    Effect::new(move || {
        files.track();
        set_timeout(|| spawn_local(store()), AFTER_OPENING);
    });
    Effect::new(move |timer: Option<Timer>| {
        state.epoch.track();
        store_after(AFTER_CHANGES, timer.flatten())
    });
    let is_busy = Memo::new(move |_| !state.activities.read().is_empty());
    Effect::new(move |timer: Option<Timer>| {
        state.results.track();
        store_after(if is_busy.get() { BETWEEN_RESULTS } else { AFTER_CHANGES }, timer.flatten())
    });
}

type Timer = Option<TimeoutHandle>;

fn store_after(delay: Duration, replaced: Timer) -> Timer {
    replaced.inspect(|timer| timer.clear());
    if state().keeping.get_untracked() == Keeping::Kept {
        state().keeping.set(Keeping::Pending);
    }
    set_timeout_with_handle(|| spawn_local(store()), delay).ok()
}
