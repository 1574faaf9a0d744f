//! The audit of a corpus and what the user made of its findings.

pub(crate) mod export;
mod findings;
pub(crate) mod listing;
mod reasons;
#[cfg(test)]
pub(super) mod tests;

pub(super) use self::findings::Findings;
use super::Project;
use crate::audit::{AuditTask, FEWEST_PAPERS, TrialTask, TrimTrialTask, Unscorable};
use crate::corpus::Basis;
use crate::corpus::split::Split;
use crate::error::{Result, ensure};
use crate::job::{Job, Progress};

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

impl Project {
    /// Scores every paper's byline, in the order of [`Self::records`]. No trained model is needed.
    pub fn audit_bylines(&self, watch: impl FnMut(&Progress)) -> Result<Vec<BylineScore>> {
        let scores =
            self.audit_task()?.byline_scores().run(watch)?.into_iter().map(|(paper, judged)| BylineScore {
                paper: self.corpus.record(paper).id.clone(),
                score: judged.map_or(0.0, |(score, _)| score),
                suspect: judged
                    .map(|(_, author)| self.corpus.author_name(author).to_owned())
                    .map_err(|why| Unscorable::reason(why).to_owned()),
            });
        Ok(scores.collect())
    }

    /// Scores every author who has four or more papers, the likeliest namesakes first.
    pub fn audit_namesakes(&self, watch: impl FnMut(&Progress)) -> Result<Vec<NamesakeScore>> {
        let mut judged = self.audit_task()?.name_scores().run(watch)?;
        let scored = |author| {
            let (score, apart) = judged.remove(&author).unwrap_or_default();
            let apart = apart.into_iter().map(|paper| self.corpus.record(paper).id.clone()).collect();
            NamesakeScore { author: self.corpus.author_name(author).to_owned(), score, apart }
        };
        let authors =
            self.corpus.authors().filter(|&author| self.corpus.papers_of(author).len() >= FEWEST_PAPERS);
        let mut scores: Vec<_> = authors.map(scored).collect();
        scores.sort_by(|a, b| b.score.total_cmp(&a.score));
        Ok(scores)
    }

    pub(crate) fn audit_task(&self) -> Result<AuditTask> {
        Ok(AuditTask::new(&self.corpus, self.current_basis()?, self.settings.seed))
    }

    /// Each round plants its faults with another seed, counting on from the project's.
    pub(crate) fn trial_task(&self, round: u32, with_perplexity: bool) -> Result<TrialTask> {
        let audit =
            AuditTask::new(&self.corpus, self.current_basis()?, self.settings.seed.wrapping_add(round));
        Ok(TrialTask::new(audit, with_perplexity.then(|| self.settings.topics.clone())))
    }

    /// Tests on about a fifth of the papers, whose bylines stay as they are.
    pub(crate) fn trim_trial_task(&self, percent: u32) -> Result<TrimTrialTask> {
        let Split { train, valid, test } = Split::covering_authors(&self.corpus, self.settings.seed);
        let basis = Basis::of_part(&self.corpus, train, |_| true, &self.settings.words)?;
        let test = basis.held_out_papers(&self.corpus, &[valid, test].concat());
        ensure!(
            test.words
                .rows()
                .zip(test.bylines.rows())
                .any(|(words, byline)| words.len().min(byline.len()) > 0),
            "No paper can be held out for testing, because each of its authors must keep a training paper."
        );
        let training = AuditTask::new(&self.corpus, &basis, self.settings.seed);
        TrimTrialTask::new(training, test, self.settings.topics.clone(), percent)
    }
}
