use std::collections::BTreeSet;

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::Blob;

use self::bylines::Separator;
use self::export::CorpusFormat;
use self::stop_words::StopList;
use self::words::{WordList, WordState};
use super::api::{Bytes, Js, Packed, api};
use super::blob::{self, BlobReader};
use crate::corpus::{Record, stop_words};
use crate::import::report::Report;
use crate::import::{self, Import, ImportOptions, Input, Preview, bylines};
use crate::job::{Pace, Script};
use crate::project::Project;
use crate::sources::{self, PaperList, Receipt, SourcesOverview, export, words};

api! {
    Project { workspace, sources, .. },
    questions {
        sourcesOverview() -> SourcesOverview = sources.overview(workspace.corpus());
        listPapers(query: String, count: usize) -> PaperList = sources::list_papers(workspace.corpus(), &query, count);
        papersAsJsonLines() -> Js<Blob> =
            blob::written(|lines| import::write_json_lines(workspace.corpus().records(), lines))?;
        correctedCorpus(format: CorpusFormat) -> Js<Blob> =
            blob::written(|file| export::write_corrected(workspace.corpus(), format, file))?;
        listWords(state: WordState, query: String, count: usize) -> WordList =
            words::list_words(workspace, state, &query, count);
        suggestStopList() -> Option<StopList> =
            workspace.settings().words.suggest_stop_list(workspace.corpus().records());
    }
    changes {
        addImport(papers: PapersRead) -> Receipt = sources.add_import(workspace, papers.0.0, papers.0.1)?;
    }
    functions {
        stopLists() -> Vec<StopList> = stop_words::stop_lists().collect();
        stopListWords(code: String) -> Vec<String> = BTreeSet::from_iter(stop_words::list(&code)).into_iter().collect();
        readStopList(file: Bytes) -> Vec<String> = stop_words::read_list(&import::decode(&file));
        /// The people that a cell gives, for the preview of a table.
        splitByline(byline: String, separator: Separator) -> Vec<String> = {
            let mut record = Record::default();
            bylines::add(&mut record, &byline, separator);
            record.authors.into_iter().map(|name| name.written).collect()
        };
    }
    readers {
        readFiles(paths: Vec<String>, files: Vec<Js<Blob>>, options: ImportOptions) -> FilesRead = {
            let input = |(path, Js(file)): (_, Js<Blob>)| Input::new(path, file.size() as u64, BlobReader::new(file));
            let job = Import::job(paths.into_iter().zip(files).map(input).collect(), options)?;
            Script::new(|pace: Pace| async move { pace.drive("Reading", job).await.map(FilesRead::from) })
        };
    }
}

pub(super) type PapersRead = Packed<(Vec<Record>, Report)>;

#[wasm_bindgen(typescript_custom_section)]
const PAPERS_READ: &str = "export type PapersRead = Packed<'papers'>;";

impl PapersRead {
    pub(super) fn records(self) -> Vec<Record> {
        self.0.0
    }
}

/// The papers of some files, and what the page must know to decide whether they go in.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct FilesRead {
    tables: Vec<Preview>,
    refusal: Option<String>,
    has_authors: bool,
    first_problem: Option<String>,
    problems: usize,
    remark: Option<String>,
    papers: PapersRead,
}

impl From<Import> for FilesRead {
    fn from(Import { records, report, tables }: Import) -> Self {
        let first_problem = report.problem_lines().next();
        Self {
            tables,
            refusal: report.refusal(),
            has_authors: records.iter().any(|record| !record.authors.is_empty()),
            first_problem,
            problems: report.problems.len() + report.unlisted_problems,
            remark: report.remarks(),
            papers: Packed((records, report)),
        }
    }
}
