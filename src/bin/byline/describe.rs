use std::path::PathBuf;

use clap::Subcommand;

use crate::console::{Outcome, open_project, table};

#[derive(Subcommand)]
pub enum Command {
    /// List the terms that set an author's papers apart: term,papers,score
    Terms {
        project: PathBuf,
        author: String,
        /// How many terms to list
        #[arg(long, value_name = "N", default_value_t = 10)]
        top: usize,
    },
    /// List the topics: topic,name,share,terms,papers,area
    Topics {
        project: PathBuf,
        /// List each paper's leading topic instead: paper,topic
        #[arg(long)]
        papers: bool,
    },
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Terms { project, author, top } => {
                let terms = open_project(&project)?.author_terms(&author, top)?;
                let mut table = table(&["term", "papers", "score"])?;
                for term in terms {
                    table.row([term.term, term.papers.to_string(), term.score.to_string()])?;
                }
                Ok(table.finish()?)
            }
            Self::Topics { project, papers: true } => {
                let project = open_project(&project)?;
                let leading = project.leading_topics()?;
                let mut table = table(&["paper", "topic"])?;
                for (record, topic) in leading {
                    table.row([&record.id, &topic.as_ref().map(usize::to_string).unwrap_or_default()])?;
                }
                Ok(table.finish()?)
            }
            Self::Topics { project, papers: false } => {
                let topics = open_project(&project)?.topics()?;
                let mut table = table(&["topic", "name", "share", "terms", "papers", "area"])?;
                for topic in topics {
                    table.row([
                        topic.number.to_string(),
                        topic.name,
                        topic.share.to_string(),
                        topic.terms.join("; "),
                        topic.papers.to_string(),
                        topic.area.unwrap_or_default(),
                    ])?;
                }
                Ok(table.finish()?)
            }
        }
    }
}
