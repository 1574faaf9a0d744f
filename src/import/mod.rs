//! Reading the files that people have into records.
//!
//! Archives are unpacked, bytes decoded and the format told from the content. Each format's reader
//! hands its records to one [`Collector`], which cleans, merges and counts them.

mod atom;
mod bibtex;
pub(crate) mod bylines;
mod clean;
mod collector;
mod format;
mod ids;
mod input;
mod json;
mod json_lines;
mod limits;
mod options;
pub(crate) mod passages;
pub(crate) mod report;
mod roles;
mod rows;
mod signature;
mod table;
mod tagged;
#[cfg(test)]
pub(crate) mod tests;
mod text;
mod text_files;
mod unpack;
mod xml;

use std::path::PathBuf;

use self::collector::Collector;
pub(crate) use self::input::Input;
pub use self::json_lines::write_json_lines;
use self::limits::Limits;
pub(crate) use self::limits::check_room;
pub use self::options::ImportOptions;
use self::report::Report;
pub(crate) use self::rows::for_each_row;
pub(crate) use self::table::Preview;
pub(crate) use self::text::decode;
use crate::corpus::Record;
use crate::error::{Result, error};
use crate::job::{Job, Progress, Script};

/// The papers of some files, with duplicates merged, and what there is to say about them.
pub struct Import {
    pub(crate) records: Vec<Record>,
    pub(crate) report: Report,
    /// How each table was understood.
    pub(crate) tables: Vec<Preview>,
}

impl Import {
    /// Reads files and folders in any of the formats that Byline knows.
    ///
    /// A bad record or file becomes a warning. It is an error if nothing at all can be read.
    pub fn read(paths: &[PathBuf], options: ImportOptions, watch: impl FnMut(&Progress)) -> Result<Self> {
        let import = Self::job(Input::from_paths(paths)?, options)?.run(watch)?;
        import.report.refusal().map_or(Ok(import), |refusal| Err(error!(InvalidInput, "{refusal}")))
    }

    /// One line for each file: its format, and how many records were read, merged and skipped.
    pub fn summary(&self) -> Vec<String> {
        self.report.files.iter().map(ToString::to_string).collect()
    }

    /// What was skipped and why, with file and line, and every guess that was unsure.
    pub fn warnings(&self) -> Vec<String> {
        let doubts = self.tables.iter().filter_map(Preview::warning);
        doubts.chain(self.report.problem_lines()).chain(self.report.remarks()).collect()
    }

    /// Every paper, whether or not it can be trained on.
    pub fn into_records(self) -> Vec<Record> {
        self.records
    }

    pub(crate) fn job(inputs: Vec<Input>, options: ImportOptions) -> Result<Script<Self>> {
        Self::job_within(Limits::DEFAULT, inputs, options)
    }

    fn job_within(limits: Limits, inputs: Vec<Input>, options: ImportOptions) -> Result<Script<Self>> {
        options.check()?;
        let size = inputs.iter().map(|input| input.size).sum();
        limits.check_unpacked(size)?;
        Ok(Script::new(|pace| async move {
            let mut collector = Collector::new(options, limits, size, pace);
            unpack::read_all(inputs, &mut collector).await?;
            Ok(collector.finish())
        }))
    }
}
