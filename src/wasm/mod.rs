//! The door for the page. Each feature declares its questions, changes and jobs in a file of its own.

mod api;
mod ask;
mod audit;
mod blob;
mod charts;
mod job;
mod lab;
mod lesson;
mod map;
mod outliers;
mod overview;
mod packed;
mod people;
mod project;
mod reviewers;
mod sources;
mod topics;
mod vocabulary;

use std::collections::BTreeMap;

use wasm_bindgen::prelude::*;

use self::api::{Arguments, Reply};
use self::job::{JobKind, RunningJob};
use crate::project::Project;

type Table<T> = BTreeMap<&'static str, T>;

#[derive(Default)]
struct Api {
    questions: Table<fn(&Project, Arguments) -> Reply>,
    changes: Table<fn(&mut Project, Arguments) -> Reply>,
    functions: Table<fn(Arguments) -> Reply>,
    jobs: Table<JobKind>,
}

const FEATURES: &[fn(&mut Api)] = &[
    ask::declare,
    audit::declare,
    charts::declare,
    lab::declare,
    lesson::declare,
    map::declare,
    outliers::declare,
    overview::declare,
    people::declare,
    project::declare,
    reviewers::declare,
    sources::declare,
    topics::declare,
    vocabulary::declare,
];

thread_local! {
    static API: Api = {
        let mut api = Api::default();
        FEATURES.iter().for_each(|declare| declare(&mut api));
        api
    };
}

fn named<'a, T>(table: &'a Table<T>, name: &str) -> &'a T {
    table.get(name).expect("the page's types admit only declared names")
}

/// The open project. One worker holds it.
#[wasm_bindgen]
#[derive(Default)]
pub(crate) struct Owner(Project);

#[wasm_bindgen]
impl Owner {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn ask(&self, name: &str, args: Vec<JsValue>) -> Reply<JsValue> {
        API.with(|api| named(&api.questions, name)(&self.0, Arguments(args.into_iter())))
    }

    pub fn change(&mut self, name: &str, args: Vec<JsValue>) -> Reply<JsValue> {
        API.with(|api| named(&api.changes, name)(&mut self.0, Arguments(args.into_iter())))
    }

    /// What `startJob` needs for a job that starts from the project.
    pub fn task(&self, name: &str, args: Vec<JsValue>) -> Reply<JsValue> {
        API.with(|api| {
            let task = named(&api.jobs, name).task.as_ref().expect("the job starts from the project");
            task(&self.0, Arguments(args.into_iter()))
        })
    }

    /// Takes the result of a job that ends in the project.
    pub fn install(&mut self, name: &str, args: Vec<JsValue>) -> Reply<JsValue> {
        API.with(|api| {
            let install = named(&api.jobs, name).install.as_ref().expect("the job ends in the project");
            install(&mut self.0, Arguments(args.into_iter()))
        })
    }
}

#[wasm_bindgen(js_name = callFunction)]
pub fn call_function(name: &str, args: Vec<JsValue>) -> Reply<JsValue> {
    API.with(|api| named(&api.functions, name)(Arguments(args.into_iter())))
}

#[wasm_bindgen(js_name = startJob)]
pub fn start_job(name: &str, args: Vec<JsValue>) -> Reply<RunningJob> {
    API.with(|api| (named(&api.jobs, name).start)(Arguments(args.into_iter())))
}

#[wasm_bindgen(js_name = startsFromProject)]
pub fn starts_from_project(job: &str) -> bool {
    API.with(|api| named(&api.jobs, job).task.is_some())
}

#[wasm_bindgen(js_name = endsInProject)]
pub fn ends_in_project(job: &str) -> bool {
    API.with(|api| named(&api.jobs, job).install.is_some())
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

/// After a trap, the file whose reading caused it.
#[wasm_bindgen(js_name = suspectFile)]
pub fn suspect_file() -> Option<String> {
    crate::import::suspect::suspect_file()
}
