use std::path::{Path, PathBuf};
use std::{fs, io};

use byline::{AssignmentSettings, ConstraintKind, ProposedReviewer, ScoreTable, SentenceModel, TableWriter};

use crate::console::{Outcome, about, open_project, progress_bar, table};
use crate::import::{read_as_listed, read_records};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Score every reviewer for every submission, from 0 to 1, and mark conflicts
    Affinity {
        /// The reviewers' papers; each of their authors is a reviewer
        #[arg(long, required = true, num_args = 1.., value_name = "FILE")]
        reviewers: Vec<PathBuf>,
        /// The papers to be reviewed, with or without authors
        #[arg(long, required = true, num_args = 1.., value_name = "FILE")]
        submissions: Vec<PathBuf>,
        /// Also write the conflicts as paper,reviewer,-1, for openreview-matcher
        #[arg(long, value_name = "FILE")]
        conflicts_out: Option<PathBuf>,
        #[command(flatten)]
        meaning: Meaning,
        #[command(flatten)]
        output: Output,
    },
    /// Propose a panel from a project's authors for each manuscript: paper,rank,reviewer,score
    Reviewers {
        project: PathBuf,
        /// The manuscripts, with their authors
        file: PathBuf,
        /// How many reviewers a panel has
        #[arg(long, value_name = "N", default_value_t = ProposedReviewer::USUAL_PANEL)]
        top: usize,
        #[command(flatten)]
        meaning: Meaning,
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
    /// Go on although some lines of the conflict files name no paper or reviewer of the scores
    #[arg(long)]
    allow_unmatched: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct Meaning {
    /// Match by meaning too, with a copy of Xenova/all-MiniLM-L6-v2 as Hugging Face lays it out
    #[arg(long, value_name = "FOLDER")]
    model: Option<PathBuf>,
    /// Keep the model's vectors in this file, so that no text is read twice
    #[arg(long, value_name = "FILE", requires = "model")]
    vectors: Option<PathBuf>,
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
            Self::Affinity { reviewers, submissions, conflicts_out, meaning, output } => {
                let (papers, submissions) = (read_records(&reviewers)?, read_as_listed(&submissions)?);
                let scores = meaning.with(|model| {
                    ScoreTable::of_affinities_with(model, papers, &submissions, progress_bar())
                })?;
                scores.remark().inspect(|remark| eprintln!("{remark}"));
                output.print_affinities(&scores, conflicts_out.as_deref())
            }
            Self::Reviewers { project, file, top, meaning } => {
                let (project, manuscripts) = (open_project(&project)?, read_as_listed(&[file])?);
                let proposed = meaning
                    .with(|model| project.propose_reviewers(&manuscripts, top, model, progress_bar()))?;
                let mut lines = table(&["paper", "rank", "reviewer", "score"])?;
                for one in proposed {
                    if one.is_foreign && one.rank == 1 {
                        eprintln!(
                            "warning: No paper is near {}, so its panel is unlikely to be expert.",
                            one.paper
                        );
                    }
                    lines.row([
                        one.paper,
                        one.rank.to_string(),
                        one.reviewer,
                        format!("{:.4}", one.score),
                    ])?;
                }
                Ok(lines.finish()?)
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
        if self.output.no_header {
            scores.check_ids()?;
        }
        warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));

        let mut settings = AssignmentSettings::new(self.per_paper, self.max_load);
        settings.min_load = self.min_load;
        settings.bid_weight = self.bid_weight.unwrap_or(settings.bid_weight);
        settings.fair = self.fair;
        settings.allow_unmatched = self.allow_unmatched;
        let assigned = scores.assign(&settings, progress_bar())?;
        self.output.print(assigned.into_iter())
    }
}

impl Meaning {
    fn with<T>(&self, work: impl FnOnce(Option<&mut SentenceModel>) -> byline::Result<T>) -> Outcome<T> {
        let Some(folder) = &self.model else { return Ok(work(None)?) };
        let mut model = SentenceModel::open(folder)?;
        if let Some(path) = self.vectors.as_ref().filter(|path| path.exists()) {
            model.restore_vectors(&contents(path)?).map_err(about(path))?;
        }
        let result = work(Some(&mut model))?;
        if let Some(path) = &self.vectors {
            fs::write(path, model.vectors()?).map_err(about(path))?;
        }
        Ok(result)
    }
}

impl Output {
    fn print_affinities(&self, scores: &ScoreTable, conflicts_out: Option<&Path>) -> Outcome {
        if self.no_header || conflicts_out.is_some() {
            scores.check_ids()?;
        }
        let rows = || scores.rows().zip(scores.conflicts());
        if let Some(path) = conflicts_out {
            let mut conflicts = rows().filter(|&(_, has_conflict)| has_conflict);
            let mut lines = TableWriter::for_upload(fs::File::create(path).map_err(about(path))?);
            conflicts.try_for_each(|((paper, reviewer, _), _)| lines.row([paper, reviewer, "-1"]))?;
            lines.finish()?;
        }
        if self.no_header {
            return self.print(rows().map(|((paper, reviewer, score), has_conflict)| {
                (paper, reviewer, if has_conflict { ScoreTable::CONFLICT } else { score })
            }));
        }
        let mut lines = table(&["paper", "reviewer", "score", "conflict"])?;
        for ((paper, reviewer, score), has_conflict) in rows() {
            lines.row([paper, reviewer, &score.to_string(), if has_conflict { "1" } else { "0" }])?;
        }
        Ok(lines.finish()?)
    }

    fn print<'a>(&self, rows: impl Iterator<Item = (&'a str, &'a str, f64)>) -> Outcome {
        let mut lines = match self.no_header {
            true => TableWriter::for_upload(io::stdout().lock()),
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
