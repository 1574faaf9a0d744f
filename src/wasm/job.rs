/// Exports a task's job as a class that any disposable worker can drive.
///
/// Give the class a `live` method, in an `impl` of its own, for what the page shows while it runs.
/// A task that the page puts together itself names the constructor's arguments and makes its parcel from them.
macro_rules! export_job {
    ($class:ident, $task:ty) => {
        export_job!($class, $task, |parcel: Vec<u8>| $crate::project::parcel::from_bytes(&parcel)?);
    };
    ($class:ident, $task:ty, |$($argument:ident: $type:ty),+| $parcel:expr) => {
        #[wasm_bindgen]
        pub(crate) struct $class {
            job: <$task as $crate::job::Task>::Job,
            revision: u32,
        }

        #[wasm_bindgen]
        impl $class {
            #[wasm_bindgen(constructor)]
            pub fn new($($argument: $type),+) -> Result<$class, JsError> {
                // In a function of its own, so that the bytes are freed before the job starts.
                fn unpack($($argument: $type),+) -> Result<$crate::project::parcel::Parcel<$task>, JsError> {
                    Ok($parcel)
                }
                let task = unpack($($argument),+)?;
                Ok(Self { job: $crate::job::Task::start(task.contents)?, revision: task.revision })
            }

            /// Works for about this long, and says whether the job is done.
            pub fn step(&mut self, milliseconds: u32) -> bool {
                $crate::job::Job::step(&mut self.job, std::time::Duration::from_millis(milliseconds.into()));
                $crate::job::Job::is_done(&self.job)
            }

            pub fn progress(&self) -> Result<tsify::Ts<$crate::job::Progress>, JsError> {
                $crate::wasm::typed($crate::job::Job::progress(&self.job))
            }

            /// The result so far, as a parcel for the owner.
            pub fn finish(self) -> Result<Vec<u8>, JsError> {
                let contents = $crate::job::Job::finish(self.job)?;
                let parcel = $crate::project::parcel::Parcel { revision: self.revision, contents };
                Ok($crate::project::parcel::to_bytes(&parcel)?)
            }
        }
    };
}
pub(super) use export_job;
