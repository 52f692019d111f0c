//! Runs the steps that the open views are waiting for, on as many workers as there are cores.

use std::cell::RefCell;
use std::collections::BTreeMap;

use citecast_study::{Device, Step, Training};
use citecast_worker::messages::{FromWorker, Parcel, Request, ToWorker};
use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::desk;
use super::link::{Link, Program};
use crate::state::state;

/// Each runner holds a copy of the corpus, so a large one gets fewer.
const MOST_RUNNERS: usize = 6;
const PAPERS_IN_ALL_RUNNERS: usize = 500_000;

/// The steps of one label.
#[derive(Clone, PartialEq)]
pub struct Activity {
    pub label: String,
    /// `None` while it waits for a worker.
    pub done: Option<f32>,
    pub training: Option<Training>,
}

/// A view that waits for steps: its priority (lower first), and a number of its own.
pub type Waiter = (u8, u32);

struct Job {
    step: Step,
    done: f32,
    training: Option<Training>,
    /// Whether the GPU took its worker down, and it is now on the CPU.
    is_fallback: bool,
}

struct Runner {
    id: u32,
    link: Link,
    program: Program,
    has_corpus: bool,
    job: Option<Job>,
}

#[derive(Default)]
struct Pool {
    edition: u32,
    size: usize,
    corpus: Option<Parcel>,
    is_fetching: bool,
    wanted: BTreeMap<Waiter, Vec<Step>>,
    /// Ended, though an answer that was already on its way may still ask for them.
    ended: Vec<Step>,
    runners: Vec<Runner>,
    started: u32,
}

thread_local! {
    static POOL: RefCell<Pool> = RefCell::default();
}

fn change(edit: impl FnOnce(&mut Pool)) {
    let activities = POOL.with_borrow_mut(|pool| {
        edit(pool);
        pool.schedule();
        pool.activities()
    });
    if *state().activities.read_untracked() != activities {
        state().activities.set(activities);
    }
}

/// Drops all work unless it is for this edition of the corpus.
pub fn reset(edition: u32, papers: usize) {
    let cores = window().navigator().hardware_concurrency() as usize;
    let size = cores.clamp(1, (PAPERS_IN_ALL_RUNNERS / papers.max(1)).clamp(2, MOST_RUNNERS));
    change(|pool| {
        if pool.edition != edition {
            *pool = Pool { edition, size, started: pool.started, ..Pool::default() };
        }
    });
}

pub fn want(waiter: Waiter, steps: Vec<Step>) {
    change(|pool| _ = if steps.is_empty() { pool.wanted.remove(&waiter) } else { pool.wanted.insert(waiter, steps) });
}

pub fn has_ended_any(steps: &[Step]) -> bool {
    POOL.with_borrow(|pool| steps.iter().any(|step| pool.ended.contains(step)))
}

pub fn cancel(label: &str) {
    change(|pool| {
        pool.runners.retain(|runner| runner.job.as_ref().is_none_or(|job| job.step.label() != label));
        let steps: Vec<Step> = pool.open_steps().into_iter().filter(|step| step.label() == label).collect();
        steps.into_iter().for_each(|step| pool.end(step, Err("it was cancelled".to_owned())));
    });
}

/// Ends the network's training with its best weights so far.
pub fn stop_training() {
    POOL.with_borrow(|pool| pool.runners.iter().for_each(|runner| runner.link.send(&ToWorker::Stop)));
}

pub fn retry() {
    drop(desk::send(Request::Retry));
    change(|pool| {
        pool.wanted.clear();
        pool.ended.clear();
    });
    state().can_retry.set(false);
    state().epoch.update(|epoch| *epoch += 1);
}

impl Pool {
    /// What is wanted and has not ended, the most urgent first.
    fn open_steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        for &step in self.wanted.values().flatten() {
            if !self.ended.contains(&step) && !steps.contains(&step) {
                steps.push(step);
            }
        }
        steps
    }

    fn jobs(&self) -> impl Iterator<Item = &Job> {
        self.runners.iter().filter_map(|runner| runner.job.as_ref())
    }

    fn schedule(&mut self) {
        let open = self.open_steps();
        let mut waiting: Vec<Step> =
            open.iter().copied().filter(|&step| self.jobs().all(|job| job.step != step)).collect();
        if waiting.is_empty() {
            return;
        }
        if self.corpus.is_none() {
            return self.fetch_corpus();
        }
        // Work that nobody waits for any more gives way.
        self.runners.retain(|runner| runner.job.as_ref().is_none_or(|job| open.contains(&job.step)));
        // The network is the longest job of a back-test and cannot be divided, so it starts before its rivals.
        let first_rival =
            waiting.iter().position(|step| matches!(step, Step::Fit { protocol, .. } if protocol.is_scored));
        if let Some((first, neural)) =
            first_rival.zip(waiting.iter().position(Step::is_neural)).filter(|_| self.size > 1)
        {
            waiting[first.min(neural)..=neural].rotate_right(1);
        }
        for step in waiting {
            let is_training = self.jobs().any(|job| job.step.is_neural());
            if self.jobs().count() < self.size && !(step.is_neural() && is_training) {
                self.start(step, false);
            }
        }
    }

    fn fetch_corpus(&mut self) {
        let edition = self.edition;
        if !std::mem::replace(&mut self.is_fetching, true) {
            spawn_local(async move {
                let corpus = desk::file(Request::Corpus).await.ok();
                change(|pool| pool.corpus = if pool.edition == edition { corpus } else { pool.corpus.take() });
            });
        }
    }

    fn start(&mut self, step: Step, is_fallback: bool) {
        let program = if step.is_neural() { Program::Neural } else { Program::Ordinary };
        let idle = self.runners.iter().position(|runner| runner.program == program && runner.job.is_none());
        let runner = idle.map(|at| self.runners.remove(at)).unwrap_or_else(|| {
            // An idle runner of the other program makes room.
            let spare = self.runners.iter().position(|runner| runner.job.is_none());
            if let Some(at) = spare.filter(|_| self.runners.len() >= self.size) {
                self.runners.remove(at);
            }
            self.started += 1;
            let id = self.started;
            let link = Link::start(program, move |message| change(|pool| pool.receive(id, message)));
            Runner { id, link, program, has_corpus: false, job: None }
        });
        let mut sent = step;
        if let (true, Step::Fit { neural: Some((device, _)), .. }) = (is_fallback, &mut sent) {
            *device = Device::Cpu;
        }
        runner.link.send(&ToWorker::Run { step: sent, corpus: self.corpus.clone().filter(|_| !runner.has_corpus) });
        self.runners.push(Runner {
            has_corpus: true,
            job: Some(Job { step, done: 0.0, training: None, is_fallback }),
            ..runner
        });
    }

    fn receive(&mut self, id: u32, message: FromWorker) {
        let Some(at) = self.runners.iter().position(|runner| runner.id == id) else { return };
        match (message, self.runners[at].job.take()) {
            (FromWorker::Progress { done, training }, Some(job)) => {
                self.runners[at].job = Some(Job { done, training, ..job })
            }
            (FromWorker::Finished(outcome), Some(job)) => self.end(job.step, Ok(outcome)),
            (FromWorker::Crashed(cause), job) => {
                self.runners.remove(at);
                let Some(job) = job else { return };
                if !job.is_fallback && job.training.is_some_and(|training| training.device.starts_with("GPU")) {
                    state().tell("The GPU failed, so nncp starts again on the CPU.".to_owned());
                    return self.start(job.step, true);
                }
                state().tell(format!(
                    "The worker for {} stopped: {cause}. A new worker carries on with the rest.",
                    job.step.label()
                ));
                self.end(job.step, Err("its worker stopped".to_owned()));
            }
            (_, job) => self.runners[at].job = job,
        }
    }

    fn end(&mut self, step: Step, outcome: Result<Parcel, String>) {
        if outcome.is_err() {
            state().can_retry.set(true);
        }
        self.ended.push(step);
        drop(desk::send(Request::Record { edition: self.edition, step, outcome }));
        state().results.update(|count| *count += 1);
    }

    fn activities(&self) -> Vec<Activity> {
        let mut labels: Vec<String> = Vec::new();
        let open = self.open_steps();
        for label in self
            .jobs()
            .map(|job| job.step)
            .filter(|step| open.contains(step))
            .chain(open.iter().copied())
            .map(|step| step.label())
        {
            if !labels.contains(&label) {
                labels.push(label);
            }
        }
        let activity = |label: String| {
            let jobs = || self.jobs().filter(|job| job.step.label() == label);
            let steps = open.iter().filter(|step| step.label() == label).count();
            let done = jobs().map(|job| job.done / steps as f32).reduce(|sum, part| sum + part);
            let training = jobs().find_map(|job| job.training.clone());
            Activity { label, done, training }
        };
        labels.into_iter().map(activity).collect()
    }
}
