use std::path::{Path, PathBuf};

use crate::console::{Outcome, open_project, table};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the terms whose share of the papers rises or falls by more than chance, the strongest first
    Trends {
        /// A project, with any models
        project: PathBuf,
    },
    /// Sort the authors into teams, by who writes with whom
    Groups {
        /// A project, with any models
        project: PathBuf,
        /// 1 is plain modularity, and higher gives smaller groups [default: that of research groups]
        #[arg(long)]
        resolution: Option<f64>,
    },
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Trends { project } => trends(&project),
            Self::Groups { project, resolution } => groups(&project, resolution),
        }
    }
}

fn trends(project: &Path) -> Outcome {
    let trends = open_project(project)?.trends()?;
    let mut table = table(&["term", "direction", "papers", "share_before", "share_after", "evidence"])?;
    for trend in trends {
        let direction = if trend.is_rising { "rising" } else { "falling" };
        let [before, after] = [trend.before, trend.after].map(|share| format!("{share:.5}"));
        let evidence = format!("{:.1}", trend.evidence);
        table.row([trend.name, direction.to_owned(), trend.papers.to_string(), before, after, evidence])?;
    }
    Ok(table.finish()?)
}

fn groups(project: &Path, resolution: Option<f64>) -> Outcome {
    let project = open_project(project)?;
    let groups = project.groups(resolution)?;
    let mut table = table(&["author", "group"])?;
    for (author, group) in groups {
        table.row([author, &group.to_string()])?;
    }
    Ok(table.finish()?)
}
