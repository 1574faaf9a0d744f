//! The two long jobs: comparing the texts, which is done again only when they change, and assigning.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::affinity::{Affinities, Affinity, AffinityTask, WordCounts, look_up};
use super::assign::{self, Constraints, Pair, check_counts};
use super::marks::with_bids;
use super::reviewer::{ProfilePaperId, ReviewerDetails};
use super::{Conference, ReviewerId, Reviewing, Stamp, SubmissionId, text_of};
use crate::corpus::{PaperId, Ragged, Record};
use crate::error::{Error, Result, ensure, error};
use crate::job::{Script, Task};
use crate::math::best;
use crate::models::sentence::passage;
use crate::stored::stored;
use crate::workspace::Workspace;

const ALTERNATES: usize = 3;
/// Papers of the corpus fill up a smaller committee's, so that common words can be told from rare ones.
const ENOUGH_TEXTS: usize = 1000;
/// Solving takes about twenty bytes a pair.
const MOST_PAIRS: u64 = 50_000_000;

#[derive(Serialize, Deserialize)]
pub(crate) struct ComparisonTask(Stamp, AffinityTask);

impl Task for ComparisonTask {
    type Job = Script<(Stamp, Affinities)>;

    fn start(self) -> Result<Self::Job> {
        Ok(Script::new(|pace| async move { Ok((self.0, self.1.compare(&pace).await)) }))
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct AssignmentTask {
    stamp: Stamp,
    affinities: Arc<Affinities>,
    constraints: Constraints,
    bids: BTreeMap<Pair, f64>,
    bid_weight: f64,
    fair: bool,
    axes: (Vec<SubmissionId>, Vec<ReviewerId>),
}

#[derive(Clone)]
pub(crate) struct Outcome {
    pub(super) stamp: Stamp,
    pub(super) panels: BTreeMap<SubmissionId, Panel>,
    /// The pairs that were forced on the solver.
    pub(super) forced: BTreeSet<(SubmissionId, ReviewerId)>,
    pub(super) expert_level: Affinity,
    pub(super) word_counts: WordCounts,
}
stored!(Outcome { "stamp": stamp, "panels": panels, "forced": forced, "expert_level": expert_level, "word_counts": word_counts });

#[derive(Clone)]
pub(super) struct Panel {
    /// Best first.
    pub(super) reviewers: Vec<(ReviewerId, Affinity)>,
    /// The best of the others who have no conflict.
    pub(super) alternates: Vec<(ReviewerId, Affinity)>,
    /// The highest affinity of anyone without a conflict.
    pub(super) best: Affinity,
}
stored!(Panel { "reviewers": reviewers, "alternates": alternates, "best": best });

impl Outcome {
    pub(super) fn pairs(&self) -> impl Iterator<Item = (SubmissionId, ReviewerId)> {
        self.panels
            .iter()
            .flat_map(|(&submission, panel)| panel.reviewers.iter().map(move |member| (submission, member.0)))
    }

    pub(super) fn contains(&self, (submission, reviewer): (SubmissionId, ReviewerId)) -> bool {
        self.panels
            .get(&submission)
            .is_some_and(|panel| panel.reviewers.iter().any(|member| member.0 == reviewer))
    }
}

impl Task for AssignmentTask {
    type Job = Script<Outcome>;

    fn start(self) -> Result<Self::Job> {
        Ok(Script::new(|pace| async move {
            let scores = with_bids(self.affinities.table.mapv(Affinity::value), &self.bids, self.bid_weight);
            let assigned = assign::solve(&scores, &self.constraints, self.fair, &pace.part(0.0..0.9)).await?;
            let mut panels = BTreeMap::new();
            for (paper, (&id, reviewers)) in self.axes.0.iter().zip(&assigned).enumerate() {
                panels.insert(id, self.panel(&scores, paper, reviewers));
                pace.part(0.9..1.0).pause("Choosing alternates", paper, assigned.len()).await;
            }
            let Affinities { expert_level, word_counts, .. } = &*self.affinities;
            Ok(Outcome {
                stamp: self.stamp,
                panels,
                forced: self
                    .constraints
                    .forced
                    .iter()
                    .map(|&(row, column)| (self.axes.0[row], self.axes.1[column]))
                    .collect(),
                expert_level: *expert_level,
                word_counts: word_counts.clone(),
            })
        }))
    }
}

impl AssignmentTask {
    fn panel(&self, scores: &Array2<f64>, paper: usize, assigned: &[usize]) -> Panel {
        let (affinities, scores) = (self.affinities.table.row(paper), scores.row(paper));
        let mut is_open: Vec<_> = self.constraints.loads.iter().map(|load| load.max > 0).collect();
        for &(_, reviewer) in self.constraints.barred.range((paper, 0)..(paper + 1, 0)) {
            is_open[reviewer] = false;
        }
        let open = || (0..is_open.len()).filter(|&reviewer| is_open[reviewer]);
        let is_apart = |&other: &usize| {
            assigned.iter().all(|&one| {
                one != other && !self.constraints.apart.contains(&(one.min(other), one.max(other)))
            })
        };
        let others = open().filter(is_apart).map(|other| (other, scores[other] as f32));
        let member = |reviewer: usize| (self.axes.1[reviewer], affinities[reviewer]);
        Panel {
            reviewers: assigned.iter().copied().map(member).collect(),
            alternates: best(others, ALTERNATES).into_iter().map(|(reviewer, _)| member(reviewer)).collect(),
            best: open().map(|reviewer| affinities[reviewer]).max().unwrap_or_default(),
        }
    }
}

impl Conference<'_> {
    pub(super) fn stamp(&self) -> Stamp {
        Stamp(self.workspace.revision(), self.reviewing.checksums.1)
    }

    /// Whether nothing has changed since the assignment was made. Locking its pairs leaves it as good as it was.
    pub(crate) fn is_current(&self) -> bool {
        self.reviewing.outcome.as_ref().is_some_and(|outcome| self.fits(outcome))
    }

    fn fits(&self, outcome: &Outcome) -> bool {
        let forced = &self.reviewing.marks.forced;
        outcome.stamp == self.stamp()
            && outcome.forced.is_subset(forced)
            && forced.iter().all(|&pair| outcome.contains(pair))
    }

    fn text_stamp(&self) -> Stamp {
        Stamp(self.workspace.revision(), self.reviewing.checksums.0)
    }

    pub(crate) fn affinities(&self) -> Result<&Arc<Affinities>> {
        let current = self.reviewing.affinities.as_ref().filter(|(stamp, _)| *stamp == self.text_stamp());
        current.map(|(_, affinities)| affinities).ok_or_else(changed)
    }

    /// The pairs that may not be assigned.
    pub(super) fn barred_pairs(&self) -> BTreeSet<(SubmissionId, ReviewerId)> {
        let marks = &self.reviewing.marks;
        let found = self.found_conflicts().into_keys().filter(|pair| !marks.waived.contains(pair));
        found.chain(marks.forbidden.iter().copied()).collect()
    }

    /// The constraints and the bids, by row and column.
    pub(super) fn constraints(&self) -> (Constraints, BTreeMap<Pair, f64>) {
        self.constraints_with(self.barred_pairs())
    }

    pub(super) fn constraints_with(
        &self,
        barred: impl IntoIterator<Item = (SubmissionId, ReviewerId)>,
    ) -> (Constraints, BTreeMap<Pair, f64>) {
        let reviewing = self.reviewing;
        let (rows, columns) = reviewing.axes();
        let place = |(paper, reviewer)| {
            Some((rows.binary_search(&paper).ok()?, columns.binary_search(&reviewer).ok()?))
        };
        let marks = reviewing.marks.translated(place);
        let column = |reviewer| columns.binary_search(&reviewer).ok();
        let with_own = |limit: fn(&ReviewerDetails) -> Option<usize>| {
            reviewing
                .committee
                .values()
                .enumerate()
                .filter_map(|(column, one)| limit(&one.details).map(|_| column))
                .collect()
        };
        let constraints = Constraints {
            papers: reviewing.submissions.values().map(|record| record.id.clone()).collect(),
            reviewers: reviewing.labels(),
            per_paper: reviewing.rules.per_paper,
            loads: reviewing.loads(),
            barred: barred.into_iter().filter_map(place).collect(),
            forced: marks.forced,
            apart: self
                .kept_apart()
                .into_iter()
                .filter_map(|(one, other)| column(one).zip(column(other)))
                .collect(),
            own_min: with_own(|details| details.min_load),
            own_max: with_own(|details| details.max_load),
        };
        (constraints, marks.bids)
    }

    /// Says what stands in the way of an assignment, as far as that can be told without solving.
    pub(crate) fn check_constraints(&self) -> Result<()> {
        check_counts(&self.constraints().0)
    }

    pub(crate) fn comparison_task(&self) -> Result<ComparisonTask> {
        let (committee, submissions) = (&self.reviewing.committee, &self.reviewing.submissions);
        ensure!(
            submissions.values().all(|record| record.left_out.is_none()),
            TooLittleData,
            "The abstracts of the submissions were left out of this page. Add the submissions again to assign them anew."
        );
        let pairs = committee.len() as u64 * submissions.len() as u64;
        ensure!(
            pairs <= MOST_PAIRS,
            Limit,
            "{} submissions and {} reviewers make more pairs than the {} million that fit in a browser. Remove \
             reviewers, assign one track at a time, or use the command line.",
            submissions.len(),
            committee.len(),
            MOST_PAIRS / 1_000_000
        );

        let (papers, profiles, used) = self.profile_papers();
        let mut embeddings = <[Vec<_>; 2]>::default();
        if self.reviewing.rules.by_meaning {
            let known = self.reviewing.embeddings();
            embeddings = [
                look_up(known, papers.iter().map(|paper| passage(paper)))?,
                look_up(known, submissions.values().map(passage))?,
            ];
        }
        let lacking = ENOUGH_TEXTS.saturating_sub(papers.len() + submissions.len());
        let others: Vec<_> = self.corpus.papers().filter(|paper| !used.contains_key(paper)).collect();
        let spread = others.iter().step_by((others.len() / lacking.max(1)).max(1)).take(lacking);
        let texts = papers
            .iter()
            .map(Cow::as_ref)
            .chain(spread.map(|&paper| self.corpus.record(paper)))
            .map(text_of)
            .collect();

        let (words, submissions) =
            (self.workspace.settings().words.clone(), submissions.values().map(text_of).collect());
        Ok(ComparisonTask(
            self.text_stamp(),
            AffinityTask { words, texts, profiles, submissions, embeddings },
        ))
    }

    /// The distinct papers of the committee, each reviewer's places among them, and the places of the corpus's.
    fn profile_papers(&self) -> (Vec<Cow<'_, Record>>, Ragged<u32>, BTreeMap<PaperId, u32>) {
        let (mut papers, mut profiles, mut places) = (Vec::new(), Ragged::default(), BTreeMap::new());
        let mut add = |paper| {
            papers.push(paper);
            papers.len() as u32 - 1
        };
        for reviewer in self.reviewing.committee.values() {
            let place = |(id, paper)| match id {
                ProfilePaperId::Corpus(id) => *places.entry(id).or_insert_with(|| add(Cow::Borrowed(paper))),
                ProfilePaperId::Given(_) => add(Cow::Borrowed(paper)),
            };
            let own: Vec<_> = self.profile_of(reviewer).map(place).collect();
            profiles
                .push(own.into_iter().chain(reviewer.keywords().map(|keywords| add(Cow::Owned(keywords)))));
        }
        (papers, profiles, places)
    }

    /// What the sentence model must have read to match the submissions.
    pub(crate) fn passages(&self) -> Vec<String> {
        let papers = self.profile_papers().0;
        papers.iter().map(Cow::as_ref).chain(self.reviewing.submissions.values()).map(passage).collect()
    }

    pub(crate) fn assignment_task(&self) -> Result<AssignmentTask> {
        let (constraints, bids) = self.constraints();
        Ok(AssignmentTask {
            stamp: self.stamp(),
            affinities: Arc::clone(self.affinities()?),
            constraints,
            bids,
            bid_weight: self.reviewing.rules.bid_weight,
            fair: self.reviewing.rules.fair,
            axes: self.reviewing.axes(),
        })
    }
}

fn changed() -> Error {
    error!(
        OutOfDate,
        "The committee, the submissions or the constraints changed while this was running. Run it again."
    )
}

impl Reviewing {
    pub(crate) fn install_affinities(
        &mut self,
        workspace: &Workspace,
        (stamp, affinities): (Stamp, Affinities),
    ) -> Result<()> {
        ensure!(stamp == self.view(workspace).text_stamp(), OutOfDate, "{}", changed());
        self.affinities = Some((stamp, Arc::new(affinities)));
        Ok(())
    }

    pub(crate) fn install_assignment(&mut self, workspace: &Workspace, outcome: Outcome) -> Result<()> {
        ensure!(self.view(workspace).fits(&outcome), OutOfDate, "{}", changed());
        self.outcome = Some(outcome.into());
        Ok(())
    }
}
