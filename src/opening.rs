//! Opens files, changes the settings, and closes the study.

use citecast_study::{Filter, Settings, refusal};
use citecast_worker::messages::{Opened, Parcel, Reply, Request, Source, Upload};
use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::address::{self, Place, Viewpoint};
use crate::state::{Problem, state};
use crate::workers::{desk, pool};
use crate::{browser, saving};

fn accept(opened: Opened) {
    let state = state();
    pool::reset(opened.edition, opened.summary.papers);
    opened.notice.into_iter().for_each(|notice| state.tell(notice));
    state.settings.set(opened.settings);
    state.has_network.set(opened.has_network);
    state.summary.set(Some(opened.summary));
    state.epoch.update(|epoch| *epoch += 1);
}

/// Says whether it opened. If not, what was open stays, and the problem is shown.
async fn open(source: Source, settings: Settings) -> bool {
    let state = state();
    let (uploads, is_addition) = match &source {
        Source::Files(uploads) => (uploads.clone(), false),
        Source::MoreFiles(uploads) => (uploads.clone(), true),
        Source::Example | Source::WithoutNetwork => (Vec::new(), false),
    };
    state.is_opening.set(true);
    state.problem.set(None);
    state.refusal.set(None);
    let reply = desk::send(Request::Open { source, settings, today: browser::today() }).await;
    state.is_opening.set(false);
    match reply {
        Ok(Reply::Opened(opened)) => {
            state.can_retry.set(false);
            accept(*opened);
            true
        }
        other => {
            state.problem.set(other.err().map(|error| Problem { error, uploads, is_addition }));
            false
        }
    }
}

/// Opens what the user chose. Files that were waiting for another join it.
pub fn choose(source: Source, settings: Settings) {
    let state = state();
    let waiting = state.problem.get_untracked().filter(|problem| problem.error.incomplete);
    let source = match (source, waiting) {
        (Source::Files(uploads) | Source::MoreFiles(uploads), _) if uploads.is_empty() => return,
        (
            Source::Files(uploads) | Source::MoreFiles(uploads),
            Some(Problem { uploads: mut earlier, is_addition, .. }),
        ) => {
            earlier.retain(|old| uploads.iter().all(|new| new.name != old.name));
            earlier.extend(uploads);
            if is_addition { Source::MoreFiles(earlier) } else { Source::Files(earlier) }
        }
        (source, _) => source,
    };
    spawn_local(async move {
        let before = state.summary.get_untracked();
        if !open(source, settings).await {
            return;
        }
        state.viewpoint.update(|viewpoint| viewpoint.data = None);
        let files = state.summary.read_untracked().as_ref().map(|summary| summary.files.clone()).unwrap_or_default();
        if before.is_some_and(|before| !before.files.iter().all(|file| files.contains(file))) {
            state.viewpoint.set(Viewpoint { view: Place::Forecast, ..Viewpoint::default() });
            state.filter.set(Filter::default());
        }
    });
}

/// With the current settings. Columns that were assigned for the open files do not apply to others.
pub fn choose_as_set(source: Source) {
    let mut settings = state().settings.get_untracked();
    if state().summary.read_untracked().is_some() {
        settings.columns.clear();
    }
    choose(source, settings);
}

/// Shows the change at once, and takes it back with the reason if the desk refuses it.
pub fn configure(edit: impl FnOnce(&mut Settings)) {
    let (state, before) = (state(), state().settings.get_untracked());
    let mut settings = before.clone();
    edit(&mut settings);
    if settings == before {
        return;
    }
    state.refusal.set(None);
    state.settings.set(settings.clone());
    if state.summary.read_untracked().is_none() {
        return;
    }
    let reply = desk::send(Request::Configure(settings));
    spawn_local(async move {
        match reply.await {
            Ok(Reply::Opened(opened)) => accept(Opened { settings: state.settings.get_untracked(), ..*opened }),
            other => {
                state.refusal.set(other.err().map(|error| error.message));
                state.settings.set(before);
            }
        }
    });
}

/// Opens the files that the URL links to, else the work that this browser has kept. The URL's settings apply to either.
pub async fn restore() {
    let state = state();
    let settings = state.read_address();
    let has_settings = address::is_own() || settings != Settings::default();
    state.settings.set(settings.clone());
    let link = state.viewpoint.read_untracked().data.clone();
    state.is_opening.set(link.is_some());
    let uploads = match link {
        Some(link) => fetch_linked(&link).await,
        None => Ok(Vec::from_iter(
            saving::load()
                .await
                .map(|blob| Upload { name: "The work kept in this browser".into(), content: Parcel(blob) }),
        )),
    };
    state.is_opening.set(false);
    match uploads {
        Ok(uploads) if uploads.is_empty() || state.summary.read_untracked().is_some() => {}
        Ok(uploads) => {
            if open(Source::Files(uploads), settings.clone()).await && has_settings {
                configure(|kept| *kept = Settings { columns: kept.columns.clone(), ..settings });
            }
        }
        Err(message) => {
            state.problem.set(Some(Problem { error: refusal(message), uploads: Vec::new(), is_addition: false }))
        }
    }
}

async fn fetch_linked(link: &str) -> Result<Vec<Upload>, String> {
    let fetch = async |name: &str| match browser::fetch(name).await {
        Ok(blob) => Ok(Upload { name: name.to_owned(), content: Parcel(blob) }),
        Err(error) => Err(format!(
            "The linked file {name} could not be loaded ({}). It must lie on the same host as this page.",
            browser::describe(&error)
        )),
    };
    futures::future::try_join_all(link.split(',').map(fetch)).await
}

/// Back and Forward change only the place, since an old address may hold another file's settings. A pasted link applies whole.
pub fn follow_address() {
    if address::is_own() {
        state().viewpoint.write().view = address::read::<Viewpoint>(&address::current()).0.view;
        return;
    }
    let link = state().viewpoint.read_untracked().data.clone();
    let settings = state().read_address();
    let linked = state().viewpoint.read_untracked().data.clone();
    if linked.is_some() && linked != link {
        close();
        return spawn_local(restore());
    }
    state().viewpoint.update(|viewpoint| viewpoint.data = link);
    configure(|own| *own = Settings { columns: own.columns.clone(), ..settings });
}

pub fn close() {
    desk::close();
    pool::reset(0, 0);
    state().summary.set(None);
    state().can_retry.set(false);
}

/// Starts again from the kept work after the desk's worker is lost, unless it was lost in doing just that.
pub fn recover(cause: &str) {
    let was_open = state().summary.read_untracked().is_some();
    let is_repeat = state().messages.read_untracked().iter().any(|message| message.contains(cause));
    close();
    state().tell(format!("The worker that held your papers stopped: {cause}. It was restarted."));
    if was_open && !is_repeat {
        spawn_local(restore());
    }
}
