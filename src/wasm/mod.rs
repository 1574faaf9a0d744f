//! The door for the page. Conversions only: each export calls one method of the project or a job.

mod ask;
mod audit;
mod blob;
mod charts;
mod job;
mod lab;
mod lesson;
mod map;
mod names;
mod outliers;
mod project;
mod ranking;
mod reviewers;
mod sources;
mod topics;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::matching::Indexing;
use crate::project::Project;

/// The open project. One worker holds it and answers the page's questions.
#[wasm_bindgen]
#[derive(Default)]
pub(crate) struct Owner {
    project: Project,
    indexing: Option<Indexing>,
}

/// An `Err` is thrown in JavaScript, with its message for the user.
type Reply<T> = Result<T, JsError>;

fn typed<T: Tsify + Serialize>(value: T) -> Reply<Ts<T>> {
    Ok(Ts::from_rust(&value)?)
}

fn typed_list<T: Tsify + Serialize>(values: impl IntoIterator<Item = T>) -> Reply<Vec<Ts<T>>> {
    values.into_iter().map(typed).collect()
}

/// A panic reaches JavaScript as "unreachable", so its message is handed over first.
#[wasm_bindgen(js_name = onPanic)]
pub fn on_panic(
    #[wasm_bindgen(unchecked_param_type = "(message: string) => void")] report: js_sys::Function,
) {
    thread_local!(static REPORT: std::cell::OnceCell<js_sys::Function> = const { std::cell::OnceCell::new() });
    REPORT.with(|cell| drop(cell.set(report)));
    std::panic::set_hook(Box::new(|panic| {
        REPORT.with(|cell| {
            drop(cell.get().map(|report| report.call1(&JsValue::NULL, &panic.to_string().into())))
        });
    }));
}
