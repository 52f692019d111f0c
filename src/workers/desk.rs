//! Sends requests to the worker that holds the study, one at a time and the most urgent first.

use std::cell::RefCell;

use citecast_import::Error;
use citecast_study::{Question, refusal};
use citecast_worker::messages::{FromWorker, Parcel, Reply, Request, ToWorker};
use futures::channel::oneshot::{self, Sender};

use super::link::{Link, Program};

#[derive(Default)]
struct Desk {
    link: Option<Link>,
    answering: Option<Sender<Reply>>,
    queue: Vec<(Request, Sender<Reply>)>,
}

thread_local! {
    static DESK: RefCell<Desk> = RefCell::default();
}

/// Lower goes first. Changes go before the questions that they affect, and the table of papers must feel immediate.
fn urgency(request: &Request) -> u8 {
    match request {
        Request::Open { .. } | Request::Configure(_) | Request::Record { .. } | Request::Retry => 0,
        Request::Ask(Question::List(_) | Question::Papers { .. }) => 1,
        Request::Corpus | Request::Ask(Question::Forecast { .. }) => 2,
        Request::Ask(_) => 3,
        Request::Prepare | Request::Export(_) => 4,
    }
}

/// The request is queued at once, even if its reply is never awaited.
pub fn send(request: Request) -> impl Future<Output = Result<Reply, Error>> {
    let (sender, receiver) = oneshot::channel();
    let is_urgent = urgency(&request) <= 1;
    DESK.with_borrow_mut(|desk| desk.queue.push((request, sender)));
    let advance = || DESK.with_borrow_mut(Desk::advance);
    // One keystroke can raise several questions, and a slow one must not get in before the table's.
    if is_urgent {
        advance()
    } else {
        leptos::prelude::set_timeout(advance, std::time::Duration::ZERO)
    }
    async {
        match receiver.await.map_err(|_| refusal("The work was interrupted.".to_owned()))? {
            Reply::Refused(error) => Err(error),
            reply => Ok(reply),
        }
    }
}

pub async fn file(request: Request) -> Result<Parcel, String> {
    match send(request).await {
        Ok(Reply::File(parcel)) => Ok(parcel),
        Ok(_) => Err("There is no such file.".to_owned()),
        Err(error) => Err(error.message),
    }
}

/// Ends the worker, and with it the study. The next request starts another.
pub fn close() {
    DESK.take();
}

impl Desk {
    fn advance(&mut self) {
        let next = (0..self.queue.len()).min_by_key(|&at| urgency(&self.queue[at].0));
        if let Some(next) = next.filter(|_| self.answering.is_none()) {
            let (request, sender) = self.queue.remove(next);
            self.answering = Some(sender);
            self.link
                .get_or_insert_with(|| Link::start(Program::Ordinary, receive))
                .send(&ToWorker::Desk(Box::new(request)));
        }
    }
}

fn receive(message: FromWorker) {
    match message {
        FromWorker::Reply(reply) => DESK.with_borrow_mut(|desk| {
            desk.answering.take().map(|sender| sender.send(reply));
            desk.advance();
        }),
        FromWorker::Crashed(cause) => {
            close();
            crate::opening::recover(&cause);
        }
        FromWorker::Progress { .. } | FromWorker::Finished(_) => {}
    }
}
