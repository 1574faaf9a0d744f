use std::path::{Path, PathBuf};
use std::{fs, io};

use byline::{AssignmentSettings, ConstraintKind, ScoreTable, TableWriter};

use crate::console::{Outcome, about, progress_bar, table};
use crate::import::{read_as_listed, read_records};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Score every reviewer for every submission, from 0 to 1
    Affinity {
        /// The reviewers' papers; each of their authors is a reviewer
        #[arg(long, required = true, num_args = 1.., value_name = "FILE")]
        reviewers: Vec<PathBuf>,
        /// The papers to be reviewed, with or without authors
        #[arg(long, required = true, num_args = 1.., value_name = "FILE")]
        submissions: Vec<PathBuf>,
        #[command(flatten)]
        output: Output,
    },
    /// Assign reviewers for the highest total score
    Assign(Assign),
}

#[derive(clap::Args)]
pub struct Assign {
    /// Lines of paper,reviewer,score; a pair that is not listed scores 0
    scores: PathBuf,
    /// The reviewers that each paper gets
    #[arg(long, value_name = "N")]
    per_paper: usize,
    /// The most papers for a reviewer
    #[arg(long, value_name = "N")]
    max_load: usize,
    /// The fewest papers for a reviewer
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_load: usize,
    /// Lines of paper,reviewer that must not be assigned
    #[arg(long, value_name = "FILE")]
    conflicts: Vec<PathBuf>,
    /// Lines of paper,reviewer that must be assigned
    #[arg(long, value_name = "FILE")]
    forced: Vec<PathBuf>,
    /// Lines of paper,reviewer,bid
    #[arg(long, value_name = "FILE")]
    bids: Vec<PathBuf>,
    /// What the keenest bid adds to a score [default: 0.1]
    #[arg(long, value_name = "X")]
    bid_weight: Option<f64>,
    /// Personal limits, as lines of reviewer,max or reviewer,min,max
    #[arg(long, value_name = "FILE")]
    loads: Vec<PathBuf>,
    /// Lift the worst-served papers first, at some cost to the total
    #[arg(long)]
    fair: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct Output {
    /// Leave out the header, as openreview-matcher expects
    #[arg(long)]
    no_header: bool,
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Affinity { reviewers, submissions, output } => {
                let (papers, submissions) = (read_records(&reviewers)?, read_as_listed(&submissions)?);
                let scores = ScoreTable::of_affinities(papers, &submissions, progress_bar())?;
                output.print(scores.rows())
            }
            Self::Assign(assign) => assign.run(),
        }
    }
}

impl Assign {
    fn run(self) -> Outcome {
        let (mut scores, mut warnings) =
            ScoreTable::read(&self.scores.to_string_lossy(), &contents(&self.scores)?)?;
        for (kind, paths) in [
            (ConstraintKind::Conflicts, &self.conflicts),
            (ConstraintKind::Forced, &self.forced),
            (ConstraintKind::Bids, &self.bids),
            (ConstraintKind::Loads, &self.loads),
        ] {
            for path in paths {
                warnings.extend(scores.constrain(kind, &path.to_string_lossy(), &contents(path)?)?);
            }
        }
        warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));

        let mut settings = AssignmentSettings::new(self.per_paper, self.max_load);
        settings.min_load = self.min_load;
        settings.bid_weight = self.bid_weight.unwrap_or(settings.bid_weight);
        settings.fair = self.fair;
        let assigned = scores.assign(&settings, progress_bar())?;
        self.output.print(assigned.into_iter())
    }
}

impl Output {
    fn print<'a>(&self, rows: impl Iterator<Item = (&'a str, &'a str, f64)>) -> Outcome {
        let mut lines = match self.no_header {
            true => TableWriter::new(io::stdout().lock()),
            false => table(&["paper", "reviewer", "score"])?,
        };
        for (paper, reviewer, score) in rows {
            lines.row([paper, reviewer, &score.to_string()])?;
        }
        Ok(lines.finish()?)
    }
}

fn contents(path: &Path) -> Outcome<Vec<u8>> {
    Ok(fs::read(path).map_err(about(path))?)
}
