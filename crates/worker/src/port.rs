//! A worker's end of the connection to the page.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

use crate::messages::{FromWorker, Parcel, ToWorker};

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn send(message: &FromWorker) {
    let value = serde_wasm_bindgen::to_value(message).expect("every message can be serialised");
    scope().post_message(&value).expect("every message can be cloned");
}

pub fn listen(mut handle: impl FnMut(ToWorker) + 'static) {
    std::panic::set_hook(Box::new(|panic| send(&FromWorker::Crashed(panic.to_string()))));
    let receive = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        handle(serde_wasm_bindgen::from_value(event.data()).expect("the page is of another release; reload it"));
    });
    scope().set_onmessage(Some(receive.into_js_value().unchecked_ref()));
}

/// Lets waiting messages in.
pub async fn pause() {
    let timer = js_sys::Promise::new(&mut |resolve, _| _ = scope().set_timeout_with_callback(&resolve));
    _ = wasm_bindgen_futures::JsFuture::from(timer).await;
}

impl Parcel {
    pub fn new(bytes: &[u8]) -> Self {
        let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(bytes));
        Self(Blob::new_with_u8_array_sequence(&parts).expect("bytes make a blob"))
    }

    /// Only a worker may wait for the bytes.
    pub fn bytes(&self) -> Result<Vec<u8>, String> {
        let buffer = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(&self.0));
        buffer
            .map(|buffer| js_sys::Uint8Array::new(&buffer).to_vec())
            .map_err(|_| "the browser could not read it".to_owned())
    }

    pub fn encode(value: &impl Serialize) -> Self {
        Self::new(&rmp_serde::to_vec(value).expect("memory accepts every write"))
    }

    pub fn decode<T: DeserializeOwned>(&self) -> Result<T, String> {
        rmp_serde::from_slice(&self.bytes()?).map_err(|error| error.to_string())
    }
}
