//! What all commands share: opening a project, printing a table, showing progress.

use std::error::Error;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, StdoutLock};
use std::path::Path;

use byline::{Progress, Project, TableWriter};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Puts the file's name before an error about it.
pub fn about<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", path.display())
}

pub fn open_project(path: &Path) -> Outcome<Project> {
    Ok(Project::open(File::open(path).map_err(about(path))?).map_err(about(path))?)
}

/// A table on standard output, with its header written.
pub fn table(header: &[&str]) -> Outcome<TableWriter<StdoutLock<'static>>> {
    let mut table = TableWriter::new(io::stdout().lock());
    table.row(header)?;
    Ok(table)
}

/// A bar on standard error, if that is a terminal. It goes when the watcher is dropped.
pub fn progress_bar() -> impl FnMut(&Progress) {
    const STEPS: u64 = 1000;
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {msg}").expect("the template is valid");
    let bar = ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
    move |progress| {
        bar.set_message(progress.stage.clone());
        bar.set_position((progress.fraction * STEPS as f32) as u64);
    }
}
