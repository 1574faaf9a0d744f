use std::path::{Path, PathBuf};

use crate::console::{Outcome, open_project, progress_bar, table};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Score every paper, higher for a more doubtful byline
    Audit {
        /// A project, with any models
        project: PathBuf,
    },
    /// Score every author with four or more papers, higher for likelier two people
    Namesakes {
        /// A project, with any models
        project: PathBuf,
    },
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Audit { project } => audit(&project),
            Self::Namesakes { project } => namesakes(&project),
        }
    }
}

fn audit(project: &Path) -> Outcome {
    let scores = open_project(project)?.audit_bylines(progress_bar())?;
    let mut table = table(&["paper", "score", "suspect", "not_scorable"])?;
    for byline in scores {
        let [suspect, reason] = match &byline.suspect {
            Ok(name) => [name.as_str(), ""],
            Err(reason) => ["", reason],
        };
        table.row([&byline.paper, &byline.score.to_string(), suspect, reason])?;
    }
    Ok(table.finish()?)
}

fn namesakes(project: &Path) -> Outcome {
    let scores = open_project(project)?.audit_namesakes(progress_bar())?;
    let mut table = table(&["author", "score", "second_group"])?;
    for name in scores {
        table.row([name.author, name.score.to_string(), name.apart.join("; ")])?;
    }
    Ok(table.finish()?)
}
