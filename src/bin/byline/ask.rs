use std::io::{self, Write};
use std::path::PathBuf;

use byline::{Caveat, Project, Record, Scorer};
use clap::{Args, Subcommand};

use crate::console::{Outcome, open_project, table};
use crate::import::read_as_listed;

#[derive(Subcommand)]
pub enum Command {
    /// Rank the authors whom each text of a file fits: paper,rank,author,score,chance,verdict,caveat
    Attribute {
        #[command(flatten)]
        question: Question,
        /// How many authors to list for each text [default: all]
        #[arg(long, value_name = "N")]
        top: Option<usize>,
    },
    /// Measure how high a scorer ranks the true authors of a file's papers, as JSON
    Evaluate(Question),
}

#[derive(Args)]
pub struct Question {
    project: PathBuf,
    file: PathBuf,
    /// How to score authors [default: style for essays and books, else match, or tfidf without that model]
    #[arg(long)]
    scorer: Option<Scorer>,
}

impl Question {
    fn open(self) -> Outcome<(Project, Vec<Record>, Scorer)> {
        let project = open_project(&self.project)?;
        let scorer = self.scorer.unwrap_or_else(|| project.best_scorer());
        Ok((project, read_as_listed(&[self.file])?, scorer))
    }
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Attribute { question, top } => {
                let (project, records, scorer) = question.open()?;
                let rankings = project.attribute(&records, scorer, top.unwrap_or(usize::MAX))?;
                let mut table = table(&["paper", "rank", "author", "score", "chance", "verdict", "caveat"])?;
                for (record, ranking) in records.iter().zip(rankings) {
                    for (rank, fit) in (1..).zip(ranking) {
                        let chance = fit.chance.map(|chance| format!("{chance:.4}")).unwrap_or_default();
                        let (verdict, caveat) = (fit.verdict.as_str(), fit.caveat.map_or("", Caveat::title));
                        let (rank, score) = (rank.to_string(), fit.score.to_string());
                        table.row([&record.id, &rank, fit.author, &score, &chance, verdict, caveat])?;
                    }
                }
                Ok(table.finish()?)
            }
            Self::Evaluate(question) => {
                let (project, records, scorer) = question.open()?;
                let metrics = project.evaluate(&records, scorer)?;
                Ok(writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&metrics)?)?)
            }
        }
    }
}
