use std::collections::BTreeSet;

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::wasm_bindgen;

use self::bylines::Separator;
use self::duplicates::DuplicateList;
use self::papers::{PaperDraft, PaperList};
use self::stop_words::StopList;
use self::words::{WordList, WordState};
use super::api::{Bytes, api};
use super::blob::{self, BlobReader, Chunks, Readable};
use super::packed::{Packed, make_room};
use crate::corpus::{PaperEdit, Record, stop_words};
use crate::import::report::Decoding;
use crate::import::{self, FrontMatter, Import, ImportOptions, Input, Preview, bylines};
use crate::job::{Pace, Script};
use crate::project::Project;
use crate::sources::export::CorpusFormat;
use crate::sources::{self, SourcesOverview, duplicates, papers, words};

/// For the records of files that are yet to be read, and may be compressed.
const FIRST_ROOM: u64 = 64 << 20;

api! {
    Project { workspace, sources, .. },
    questions {
        sourcesOverview() -> SourcesOverview = sources.overview(workspace.corpus());
        listPapers(query: String, count: usize) -> PaperList = papers::list(workspace.corpus(), &query, count);
        listDuplicates(count: usize) -> DuplicateList = duplicates::list(workspace.corpus(), count);
        paperDraft(paper: u32) -> PaperDraft = papers::draft(workspace.corpus(), workspace.corpus().paper_id(paper)?);
        correctedCorpus(format: CorpusFormat) -> Chunks =
            blob::written(|file| sources.write_corrected(workspace.corpus(), format, file))?;
        listWords(state: WordState, query: String, count: usize) -> WordList =
            words::list_words(workspace, state, &query, count);
        suggestStopList() -> Option<StopList> =
            workspace.settings().words.suggest_stop_list(workspace.corpus().records());
    }
    edits {
        /// Gives the stop list that a new corpus got for its language.
        addImport(papers: PapersRead, passage_words: Option<u32>, replaced: Option<Vec<u32>>) -> Option<StopList> = {
            let (mut action, list) = sources.add(workspace, papers.0, passage_words)?;
            action.papers.extend(replaced.into_iter().flatten().map(PaperEdit::RemoveSource));
            (action, list)
        };
        separateDuplicate(duplicate: u32) = duplicates::separate(workspace.corpus(), duplicate)?;
        removeFile(source: u32) = sources.remove(workspace.corpus(), source)?;
        cutIntoPassages(words: Option<u32>) = sources::cut_into_passages(workspace.corpus(), words)?;
        addPaper(draft: PaperDraft) = papers::add(sources, workspace, draft)?;
        correctPaper(paper: u32, draft: PaperDraft) =
            papers::correct(workspace.corpus(), workspace.corpus().paper_id(paper)?, draft)?;
        removePaper(paper: u32) = papers::remove(workspace.corpus(), workspace.corpus().paper_id(paper)?);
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
        readFiles(paths: Vec<String>, files: Vec<Readable>, options: ImportOptions) -> FilesRead = {
            let input = |(path, file): (_, BlobReader)| Input::new(path, file.size, file);
            let files: Vec<_> = files.into_iter().map(BlobReader::new).collect();
            make_room(files.iter().map(|file| file.size).sum::<u64>().saturating_mul(4).min(FIRST_ROOM) as usize);
            let job = Import::job(paths.into_iter().zip(files).map(input).collect(), options)?;
            Script::new(|pace: Pace| async move { pace.drive("Reading", job).await.map(FilesRead::from) })
        };
        correctDocuments(papers: PapersRead, documents: Vec<FrontMatter>, abstracts_only: bool) -> FilesRead = {
            let Packed(mut import) = papers;
            import.correct_documents(documents, abstracts_only);
            Script::new(|_: Pace| async move { Ok(FilesRead::from(import)) })
        };
    }
}

pub(super) type PapersRead = Packed<Import>;

#[wasm_bindgen(typescript_custom_section)]
const PAPERS_READ: &str = "export type PapersRead = Packed<'papers'>;";

impl PapersRead {
    pub(super) fn records(self) -> Vec<Record> {
        self.0.records
    }
}

/// The papers of some files, and what the page must know to decide whether they go in.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct FilesRead {
    tables: Vec<Preview>,
    documents: Vec<FrontMatter>,
    encodings: Vec<Decoding>,
    /// What may have been read wrongly.
    notes: Vec<String>,
    refusal: Option<String>,
    records: usize,
    without_authors: usize,
    first_problem: Option<String>,
    problems: usize,
    remark: Option<String>,
    papers: PapersRead,
}

impl From<Import> for FilesRead {
    fn from(import: Import) -> Self {
        let Import { records, report, tables, documents, .. } = &import;
        let first_problem = report.problem_lines().next();
        Self {
            tables: tables.iter().map(|table| table.preview.clone()).collect(),
            documents: documents.clone(),
            encodings: report.files.iter().flat_map(|file| file.encodings.clone()).collect(),
            notes: report
                .files
                .iter()
                .flat_map(|file| file.notes.iter().map(|note| format!("{}: {note}", file.name)))
                .collect(),
            records: records.len(),
            without_authors: records.iter().filter(|record| record.authors.is_empty()).count(),
            refusal: report.refusal(),
            first_problem,
            problems: report.problems.len() + report.unlisted_problems,
            remark: report.remarks(),
            papers: Packed(import),
        }
    }
}
