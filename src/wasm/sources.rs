use std::time::Duration;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::blob::{self, BlobReader};
use super::{Owner, Reply, typed, typed_list};
use crate::corpus::{Record, stop_words, tokens};
use crate::import::bylines::{self, Separator};
use crate::import::{self, Import, ImportOptions, Input, Preview};
use crate::job::{Job, Progress, Script};
use crate::project::parcel;
use crate::project::sources::words::{self, StopList, WordList, WordState};
use crate::project::sources::{PaperList, Receipt, SourcesOverview};

/// Reads files in a disposable worker. Unlike a task, it starts from what the page holds.
#[wasm_bindgen]
pub(crate) struct ImportJob {
    job: Option<Script<Import>>,
    import: Option<Import>,
    with_report: bool,
}

/// What the page must know to decide whether the papers go in.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Reading {
    tables: Vec<Preview>,
    refusal: Option<String>,
    has_authors: bool,
    first_problem: Option<String>,
    problems: usize,
    remark: Option<String>,
}

#[wasm_bindgen]
impl ImportJob {
    /// With the report, the result is for `addImport`. Without, it is the records alone.
    #[wasm_bindgen(constructor)]
    pub fn new(
        paths: Vec<String>,
        blobs: Vec<Blob>,
        options: Ts<ImportOptions>,
        with_report: bool,
    ) -> Reply<Self> {
        let input =
            |(path, blob): (String, Blob)| Input::new(path, blob.size() as u64, BlobReader::new(blob));
        let job = Import::job(paths.into_iter().zip(blobs).map(input).collect(), options.to_rust()?)?;
        Ok(Self { job: Some(job), import: None, with_report })
    }

    pub fn step(&mut self, milliseconds: u32) -> Reply<bool> {
        self.job.iter_mut().for_each(|job| job.step(Duration::from_millis(milliseconds.into())));
        if let Some(job) = self.job.take_if(|job| job.is_done()) {
            self.import = Some(job.finish()?);
        }
        Ok(self.job.is_none())
    }

    pub fn progress(&self) -> Reply<Ts<Progress>> {
        typed(self.job.as_ref().map_or_else(|| Progress::new(1.0, "Adding the papers"), Job::progress))
    }

    /// There is nothing to show before the end.
    pub fn live(&self) -> Reply<Option<Ts<Reading>>> {
        let reading = |Import { records, report, tables }: &Import| Reading {
            tables: tables.clone(),
            refusal: report.refusal(),
            has_authors: records.iter().any(|record| !record.authors.is_empty()),
            first_problem: report.problem_lines().next(),
            problems: report.problems.len() + report.unlisted_problems,
            remark: report.remarks(),
        };
        self.import.as_ref().map(reading).map(typed).transpose()
    }

    pub fn finish(self) -> Reply<Vec<u8>> {
        let Import { records, report, .. } =
            self.import.ok_or_else(|| JsError::new("Reading was stopped."))?;
        Ok(if self.with_report { parcel::to_bytes(&(records, report)) } else { parcel::to_bytes(&records) }?)
    }
}

#[wasm_bindgen]
impl Owner {
    #[wasm_bindgen(js_name = addImport)]
    pub fn add_import(&mut self, import: Vec<u8>) -> Reply<Ts<Receipt>> {
        let (records, report) = parcel::from_bytes(&import)?;
        drop(import);
        typed(self.project.add_import(records, report)?)
    }

    /// The file of a project in which this import takes the place of a batch and all after it.
    #[wasm_bindgen(js_name = withImportReplaced)]
    pub fn with_import_replaced(&self, batch: usize, import: Vec<u8>) -> Reply<Blob> {
        let mut replacement = Self { project: self.project.before_batch(batch)?, ..Self::default() };
        replacement.add_import(import)?;
        replacement.save()
    }

    #[wasm_bindgen(js_name = sourcesOverview)]
    pub fn sources_overview(&self) -> Reply<Ts<SourcesOverview>> {
        typed(self.project.sources_overview())
    }

    #[wasm_bindgen(js_name = listPapers)]
    pub fn list_papers(&self, query: &str, count: usize) -> Reply<Ts<PaperList>> {
        typed(self.project.list_papers(query, count))
    }

    #[wasm_bindgen(js_name = papersAsJsonLines)]
    pub fn papers_as_json_lines(&self) -> Reply<Blob> {
        blob::written(|lines| import::write_json_lines(self.project.records(), lines))
    }

    #[wasm_bindgen(js_name = listWords)]
    pub fn list_words(&self, state: Ts<WordState>, query: &str, count: usize) -> Reply<Ts<WordList>> {
        typed(self.project.list_words(state.to_rust()?, query, count))
    }

    #[wasm_bindgen(js_name = suggestStopList)]
    pub fn suggest_stop_list(&self) -> Reply<Option<Ts<StopList>>> {
        self.project.suggest_stop_list().map(typed).transpose()
    }
}

#[wasm_bindgen(js_name = stopLists)]
pub fn stop_lists() -> Reply<Vec<Ts<StopList>>> {
    typed_list(words::stop_lists())
}

#[wasm_bindgen(js_name = stopListWords)]
pub fn stop_list_words(code: &str) -> Vec<String> {
    let mut words: Vec<_> = stop_words::list(code).into_iter().collect();
    words.sort_unstable();
    words
}

/// The words of a stop list in any encoding, in their normal form.
#[wasm_bindgen(js_name = readStopList)]
pub fn read_stop_list(file: &[u8]) -> Vec<String> {
    let text = import::decode(file);
    // Lists in use have comments after `#` or, in Snowball's, after a bar.
    text.lines().filter_map(|line| line.split(['#', '|']).next()).flat_map(tokens::words).collect()
}

/// The people that a cell gives, for the preview of a table.
#[wasm_bindgen(js_name = splitByline)]
pub fn split_byline(byline: &str, separator: Ts<Separator>) -> Reply<Vec<String>> {
    let mut record = Record::default();
    bylines::add(&mut record, byline, separator.to_rust()?);
    Ok(record.authors.into_iter().map(|name| name.written).collect())
}
