use std::path::PathBuf;

use byline::{People, Project};

use crate::console::{Outcome, progress_bar, table};
use crate::import::read_records;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Say who each name of each byline is: paper,position,person
    People {
        /// Files of papers, or one project
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// How names become people [default: resolve, or as the project has it]
        #[arg(long, value_name = "HOW")]
        people: Option<People>,
    },
}

impl Command {
    pub fn run(self) -> Outcome {
        let Self::People { files, people } = self;
        let mut project = Project::default();
        match &files[..] {
            [file] if is_project(file) => project = crate::console::open_project(file)?,
            files => project.add_records(read_records(files)?),
        }
        let mut settings = project.settings().clone();
        settings.people = people.unwrap_or(settings.people);
        project.set_settings(settings)?;
        project.resolve_people(progress_bar())?;
        let mut table = table(&["paper", "position", "person"])?;
        for signer in project.signers() {
            table.row([signer.paper, &signer.position.to_string(), signer.person])?;
        }
        Ok(table.finish()?)
    }
}

fn is_project(path: &std::path::Path) -> bool {
    std::fs::File::open(path).is_ok_and(Project::is_project_file)
}
