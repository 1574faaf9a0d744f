//! The macro that declares what the page may call. The exports and their TypeScript types follow from it.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
pub(super) use serde_bytes::ByteBuf as Bytes;
use wasm_bindgen::prelude::*;

/// An `Err` is thrown in JavaScript, with its message for the user.
pub(super) type Reply<T = JsValue> = Result<T, JsError>;

/// The arguments of a call, taken from the first on.
pub(super) struct Arguments(pub(super) std::vec::IntoIter<JsValue>);

impl Arguments {
    pub(super) fn take<T: DeserializeOwned>(&mut self) -> Reply<T> {
        Ok(serde_wasm_bindgen::from_value(self.0.next().unwrap_or_default())?)
    }
}

pub(super) fn to_js<T: Serialize>(value: T) -> Reply {
    Ok(serde_wasm_bindgen::to_value(&value)?)
}

/// A browser's object, passed as it is.
#[derive(Serialize, Deserialize)]
#[serde(bound = "T: JsCast")]
pub(super) struct Js<T>(#[serde(with = "serde_wasm_bindgen::preserve")] pub(super) T);

/// The declarations are copied into TypeScript as they are written, where these names make sense of them.
#[wasm_bindgen(typescript_custom_section)]
const RUST_TYPES: &str = "
type u32 = number; type usize = number; type f32 = number; type f64 = number; type bool = boolean;
type String = string; type Vec<T> = T[]; type Option<T> = T | undefined; type Js<T> = T;
type Chunks = Bytes[]; type Readable = Blob | Bytes;
type Bytes = Uint8Array<ArrayBuffer>; type Packed<Name> = Bytes & { readonly packs: Name };
";

/// Declares a feature's part of the API. The first line names the parts of the project that it may reach.
///
/// - `questions` read the project.
/// - `edits` are the user's decisions. Each gives an [`Action`](crate::workspace::Action) for the log, or a pair of
///   that and its answer.
/// - `changes` write to the project in ways that are not for undoing. Like edits, they must give the same result
///   when a new worker repeats them.
/// - `functions` need no project, and are quick enough for the page's own thread.
/// - `jobs` make a task from the project, which runs in a worker of its own. `live` is what a job shows
///   meanwhile. Its result is the answer, unless `then` takes it into the project.
/// - `readers` are jobs that start from their arguments alone.
macro_rules! api {
    (
        $parts:pat,
        $(questions {$(
            $(#[doc = $_1:literal])* $question:ident($($q:ident: $Q:ty),*) $(-> $Answer:ty)? = $answer:expr;
        )*})?
        $(edits {$(
            $(#[doc = $_6:literal])* $edit:ident($($e:ident: $E:ty),*) $(-> $Told:ty)? = $action:expr;
        )*})?
        $(changes {$(
            $(#[doc = $_2:literal])* $change:ident($($c:ident: $C:ty),*) $(-> $Receipt:ty)? = $receipt:expr;
        )*})?
        $(functions {$(
            $(#[doc = $_3:literal])* $function:ident($($f:ident: $F:ty),*) $(-> $Value:ty)? = $value:expr;
        )*})?
        $(jobs {$(
            $(#[doc = $_4:literal])* $job:ident($($j:ident: $J:ty),*) $(-> $Result:ty)? = $task:expr
            $(, live($running:pat) -> $Live:ty = $live:expr)? $(, then($output:pat) = $then:expr)?;
        )*})?
        $(readers {$(
            $(#[doc = $_5:literal])* $reader:ident($($r:ident: $R:ty),*) -> $Read:ty = $reading:expr;
        )*})?
    ) => {
        #[allow(unused_mut, unused_variables, reason = "a declaration need not use every part, or any argument")]
        pub(super) fn declare(api: &mut $crate::wasm::Api) {
            $($(api.questions.insert(stringify!($question), |project, mut arguments| {
                let $parts = project;
                $(let $q: $Q = arguments.take()?;)*
                api!(@reply $answer, $($Answer)?)
            });)*)?
            $($(api.changes.insert(stringify!($edit), |project, mut arguments| {
                let $parts = &mut *project;
                $(let $e: $E = arguments.take()?;)*
                let (action, answer) = api!(@pair $action, $($Told)?);
                project.commit(action)?;
                api!(@reply answer, $($Told)?)
            });)*)?
            $($(api.changes.insert(stringify!($change), |project, mut arguments| {
                let $parts = project;
                $(let $c: $C = arguments.take()?;)*
                api!(@reply $receipt, $($Receipt)?)
            });)*)?
            $($(api.functions.insert(stringify!($function), |mut arguments| {
                $(let $f: $F = arguments.take()?;)*
                api!(@reply $value, $($Value)?)
            });)*)?
            $($(
                let job = $crate::wasm::job::Declared::new(|project, mut arguments| {
                    let $parts = project;
                    $(let $j: $J = arguments.take()?;)*
                    Ok($task)
                })$(.showing(|$running| api!(@reply $live, $Live)))?;
                api.jobs.insert(stringify!($job), api!(@end job, $parts, [$($Result)?] $($output, $then)?));
            )*)?
            $($(api.jobs.insert(stringify!($reader), $crate::wasm::job::JobKind::reader::<$Read, _>(|mut arguments| {
                $(let $r: $R = arguments.take()?;)*
                Ok($reading)
            }));)*)?
        }

        #[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
        const TYPES: &str = concat!(
            "export interface Questions {", $($(api!(@method $question($($q: $Q),*) $($Answer)?),)*)? "}\n",
            "export interface Changes {", $($(api!(@method $edit($($e: $E),*) $($Told)?),)*)?
            $($(api!(@method $change($($c: $C),*) $($Receipt)?),)*)? "}\n",
            "export interface Functions {", $($(api!(@method $function($($f: $F),*) $($Value)?),)*)? "}\n",
            "export interface Jobs {", $($(api!(@method $job($($j: $J),*) $($Result)?),)*)?
            $($(api!(@method $reader($($r: $R),*) $Read),)*)? "}\n",
            "export interface LiveViews {", $($($(stringify!($job), ": ", stringify!($Live), ";",)?)*)? "}\n",
        );
    };
    (@pair $action:expr,) => { ($action, ()) };
    (@pair $pair:expr, $Told:ty) => { $pair };
    (@reply $value:expr,) => {{
        let (): () = $value;
        Ok(wasm_bindgen::JsValue::UNDEFINED)
    }};
    (@reply $value:expr, $Value:ty) => { $crate::wasm::api::to_js::<$Value>($value) };
    (@end $job:ident, $parts:pat, []) => { $job.answering::<()>() };
    (@end $job:ident, $parts:pat, [$Result:ty]) => { $job.answering::<$Result>() };
    (@end $job:ident, $parts:pat, [$($Result:ty)?] $output:pat, $then:expr) => {
        $job.installing(|project, $output| {
            let $parts = project;
            api!(@reply $then, $($Result)?)
        })
    };
    (@method $name:ident($($argument:ident: $Type:ty),*) $($Result:ty)?) => {
        concat!("\n  ", stringify!($name), "(", $(stringify!($argument), ": ", stringify!($Type), ", ",)* "): ",
            api!(@type $($Result)?), ";")
    };
    (@type) => { "void" };
    (@type $Type:ty) => { stringify!($Type) };
}
pub(super) use api;
