//! The audit of a corpus and what the user made of its findings.

pub(crate) mod detect;
pub(crate) mod export;
mod findings;
pub(crate) mod format1;
pub(crate) mod listing;
pub(crate) mod planted;
mod reasons;
#[cfg(test)]
pub(crate) mod tests;

use self::detect::{AuditTask, FEWEST_PAPERS, Unscorable};
pub(crate) use self::findings::{Decision, Findings};
use self::planted::trial::TrialTask;
use self::planted::trimming::TrimTrialTask;
use crate::corpus::split::Split;
use crate::corpus::{Basis, Corpus};
use crate::error::{Result, ensure};
use crate::job::{Job, Progress, cores, run_in_group};
use crate::workspace::Workspace;

/// How doubtful a paper's byline is.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct BylineScore {
    /// The record's id.
    pub paper: String,
    /// From 0 to 1, higher for a more doubtful byline. It is 0 for a paper that is not scorable.
    pub score: f64,
    /// The author who belongs least, or why the paper is not scorable.
    pub suspect: Result<String, String>,
}

/// How much the papers under one name look like two people's.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct NamesakeScore {
    pub author: String,
    /// From 0 to 1, higher for likelier two people.
    pub score: f64,
    /// The ids of the records that a split would take away. Empty if the name could not be judged.
    pub apart: Vec<String>,
}

/// Everything that the findings are shown from.
pub(crate) struct Audit<'a> {
    corpus: &'a Corpus,
    revision: u32,
    findings: &'a Findings,
}

impl Findings {
    pub(crate) fn view<'a>(&'a self, workspace: &'a Workspace) -> Audit<'a> {
        Audit { corpus: workspace.corpus(), revision: workspace.revision(), findings: self }
    }
}

pub(crate) fn audit_bylines(workspace: &Workspace, watch: impl FnMut(&Progress)) -> Result<Vec<BylineScore>> {
    let task = audit_task(workspace)?;
    let scores = run_in_group(workspace.group_size(cores()), || Ok(task.clone().byline_scores()), watch)?;
    let scores =
        workspace.corpus().papers().map(|paper| (paper, scores[&paper])).map(|(paper, judged)| BylineScore {
            paper: workspace.corpus().record(paper).id.clone(),
            score: judged.map_or(0.0, |(score, _)| score),
            suspect: judged
                .map(|(_, author)| workspace.corpus().author_name(author).to_owned())
                .map_err(|why| Unscorable::reason(why).to_owned()),
        });
    Ok(scores.collect())
}

pub(crate) fn audit_namesakes(
    workspace: &Workspace,
    watch: impl FnMut(&Progress),
) -> Result<Vec<NamesakeScore>> {
    let corpus = workspace.corpus();
    let mut judged = audit_task(workspace)?.name_scores().run(watch)?;
    let scored = |author| {
        let (score, apart) = judged.remove(&author).unwrap_or_default();
        let apart = apart.into_iter().map(|paper| corpus.record(paper).id.clone()).collect();
        NamesakeScore { author: corpus.author_name(author).to_owned(), score, apart }
    };
    let authors = corpus.authors().filter(|&author| corpus.papers_of(author).len() >= FEWEST_PAPERS);
    let mut scores: Vec<_> = authors.map(scored).collect();
    scores.sort_by(|a, b| b.score.total_cmp(&a.score));
    Ok(scores)
}

pub(crate) fn audit_task(workspace: &Workspace) -> Result<AuditTask> {
    let mut task = AuditTask::new(workspace.corpus(), workspace.current_basis()?, workspace.settings().seed);
    task.reports_namesakes = !workspace.knows_people();
    Ok(task)
}

/// Each round plants its faults with another seed, counting on from the project's.
pub(crate) fn trial_task(workspace: &Workspace, round: u32, with_perplexity: bool) -> Result<TrialTask> {
    let audit = AuditTask::new(
        workspace.corpus(),
        workspace.current_basis()?,
        workspace.settings().seed.wrapping_add(round),
    );
    Ok(TrialTask::new(audit, with_perplexity.then(|| workspace.settings().topics.clone())))
}

/// Tests on about a fifth of the papers, whose bylines stay as they are.
pub(crate) fn trim_trial_task(workspace: &Workspace, percent: u32) -> Result<TrimTrialTask> {
    let corpus = workspace.corpus();
    let Split { train, valid, test } = Split::covering_authors(corpus, workspace.settings().seed);
    let basis = Basis::of_part(corpus, train, |_| true, &workspace.settings().words)?;
    let test = basis.held_out_papers(corpus, &[valid, test].concat());
    ensure!(
        test.words.rows().zip(test.bylines.rows()).any(|(words, byline)| words.len().min(byline.len()) > 0),
        TooLittleData,
        "No paper can be held out for testing, because each of its authors must keep a training paper."
    );
    let training = AuditTask::new(corpus, &basis, workspace.settings().seed);
    TrimTrialTask::new(training, test, workspace.settings().topics.clone(), percent)
}

/// Each round's worker holds the whole corpus, so a large one has fewer at a time.
pub(crate) fn trials_at_once(corpus: &Corpus) -> usize {
    (200_000 / corpus.papers().len().max(1)).max(1)
}
