//! Starts a worker, and carries messages to and from it.

use std::cell::RefCell;
use std::rc::Rc;

use citecast_worker::messages::{FromWorker, ToWorker};
use futures::FutureExt;
use futures::future::{LocalBoxFuture, Shared};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{MessageEvent, Url, Worker};

use crate::browser;

/// The first message to a worker is its compiled code.
const BOOTSTRAP: &str = "\n;self.onmessage = ({ data }) => wasm_bindgen.initSync({ module: data });";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Program {
    Ordinary,
    Neural,
}

/// The `blob:` address of a worker's script, and its WebAssembly module.
type Code = Result<(String, JsValue), JsValue>;
type Loading = Shared<LocalBoxFuture<'static, Code>>;

thread_local! {
    static LOADING: RefCell<[Option<Loading>; 2]> = RefCell::default();
}

impl Program {
    /// Fetched and compiled once for all workers. A worker started from a `blob:` is under the page's content
    /// security policy, which one started from the host's own file would not be.
    pub async fn load(self) -> Code {
        let name = if self == Self::Neural { "neural-worker" } else { "worker" };
        let fetch = async move {
            let (script, binary) = (format!("{name}.js"), format!("{name}_bg.wasm"));
            let (script, binary) = futures::future::try_join(browser::fetch(&script), browser::fetch(&binary)).await?;
            let module =
                JsFuture::from(js_sys::WebAssembly::compile(&JsFuture::from(binary.array_buffer()).await?)).await?;
            Ok((
                Url::create_object_url_with_blob(&browser::blob(&[&script, &BOOTSTRAP.into()], "text/javascript"))?,
                module,
            ))
        };
        let code = LOADING
            .with_borrow_mut(|loading| {
                loading[self as usize].get_or_insert_with(|| fetch.boxed_local().shared()).clone()
            })
            .await;
        if code.is_err() {
            LOADING.with_borrow_mut(|loading| loading[self as usize] = None);
        }
        code
    }
}

enum Connection {
    /// With the messages that wait for it.
    Starting(Vec<JsValue>),
    Open(Worker),
    Closed,
}

/// Dropping it ends the worker, whatever that is doing.
pub struct Link(Rc<RefCell<Connection>>);

impl Link {
    pub fn start(program: Program, receive: impl Fn(FromWorker) + Clone + 'static) -> Self {
        let connection = Rc::new(RefCell::new(Connection::Starting(Vec::new())));
        let shared = connection.clone();
        spawn_local(async move {
            let code = program.load().await;
            let Connection::Starting(waiting) = shared.replace(Connection::Closed) else { return };
            match code.and_then(|code| connect(&code, &waiting, receive.clone())) {
                Ok(worker) => *shared.borrow_mut() = Connection::Open(worker),
                Err(error) => {
                    receive(FromWorker::Crashed(format!("its code could not be loaded: {}", browser::describe(&error))))
                }
            }
        });
        Self(connection)
    }

    pub fn send(&self, message: &ToWorker) {
        let value = serde_wasm_bindgen::to_value(message).expect("every message can be serialised");
        match &mut *self.0.borrow_mut() {
            Connection::Starting(waiting) => waiting.push(value),
            Connection::Open(worker) => worker.post_message(&value).expect("every message can be cloned"),
            Connection::Closed => {}
        }
    }
}

fn connect(
    (script, module): &(String, JsValue),
    waiting: &[JsValue],
    receive: impl Fn(FromWorker) + Clone + 'static,
) -> Result<Worker, JsValue> {
    let (worker, report) = (Worker::new(script)?, receive.clone());
    worker.set_onmessage(Some(&browser::callback(move |event: MessageEvent| {
        receive(
            serde_wasm_bindgen::from_value(event.data())
                .unwrap_or_else(|_| FromWorker::Crashed("it is of another release".into())),
        );
    })));
    // A panic has sent its own message by now. What is left is mostly a failed allocation.
    worker.set_onerror(Some(&browser::callback(move |event: web_sys::Event| {
        event.prevent_default();
        report(FromWorker::Crashed("it may have run out of memory".into()));
    })));
    [module].into_iter().chain(waiting).try_for_each(|message| worker.post_message(message))?;
    Ok(worker)
}

impl Drop for Link {
    fn drop(&mut self) {
        if let Connection::Open(worker) = self.0.replace(Connection::Closed) {
            worker.set_onmessage(None);
            worker.set_onerror(None);
            worker.terminate();
        }
    }
}
