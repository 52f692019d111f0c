//! The desk, or a runner of every step but NNCP's.

use citecast_worker::desk::Desk;
use citecast_worker::messages::{FromWorker, ToWorker};
use citecast_worker::port;
use citecast_worker::runner::Runner;

fn main() {
    let (mut desk, mut runner) = (Desk::default(), Runner::default());
    port::listen(move |message| match message {
        ToWorker::Desk(request) => port::send(&FromWorker::Reply(desk.handle(*request))),
        ToWorker::Run { step, corpus } => runner.run(step, corpus),
        ToWorker::Stop => {}
    });
}
