//! One run of the sampler, which can stop after any sweep and go on exactly.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::estimate::{Blend, Estimate};
use super::guide::{Guide, GuidedSigner, Subjects};
use super::sampler::Sampler;
use super::tokens::{Assignment, Signer, Tokens};
use super::{Sampling, TopicPlan};
use crate::corpus::{Dataset, Ragged};
use crate::error::Result;
use crate::job::{Job, Progress, Script, Task};
use crate::math::Rng;
use crate::stored::stored;

const TOKENS_PER_SLICE: usize = 40_000;
/// A quick chain redraws a word's authors in one sweep of this many. That lets topics form before
/// co-authors divide them up, which gives a lower held-out perplexity in the first hundred sweeps.
const AUTHOR_PERIOD: usize = 4;
/// The part of a guided chain's progress that finding its guide takes.
const GUIDE_SHARE: f32 = 0.4;

/// A chain as its last whole sweep left it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Chain {
    pub(super) plan: TopicPlan,
    pub(super) number: u32,
    pub(super) sweeps: u32,
    /// By word, then by paper. Empty before the first sweep.
    pub(super) assignments: Vec<Assignment>,
    pub(super) estimate: Estimate,
    pub(super) guide: Option<Guide>,
}
stored!(Chain {
    "plan": plan, "number": number, "sweeps": sweeps, "assignments": assignments, "estimate": estimate,
    "guide": guide
});

/// Takes one chain to the plan's number of sweeps.
#[derive(Serialize, Deserialize)]
pub(crate) struct ChainTask {
    #[serde(with = "crate::corpus::in_transit")]
    pub(super) dataset: Arc<Dataset>,
    pub(super) plan: TopicPlan,
    pub(super) number: u32,
    pub(super) earlier: Option<Arc<Chain>>,
    pub(super) subjects: Option<Arc<Subjects>>,
}

impl ChainTask {
    pub(crate) fn new(dataset: Arc<Dataset>, plan: TopicPlan, number: u32) -> Self {
        Self { dataset, plan, number, earlier: None, subjects: None }
    }

    /// A guided chain that has yet to start needs this.
    pub(crate) fn guided_by(self, subjects: impl FnOnce() -> Subjects) -> Self {
        let is_needed = self.plan.sampling == Sampling::Guided && self.earlier.is_none();
        Self { subjects: is_needed.then(|| Arc::new(subjects())), ..self }
    }
}

impl Task for ChainTask {
    type Job = ChainRun;

    fn start(self) -> Result<ChainRun> {
        let Self { dataset, plan, number, earlier, subjects } = self;
        let unstarted = || Chain {
            plan,
            number,
            sweeps: 0,
            assignments: Vec::new(),
            estimate: Estimate::uniform(&dataset, &plan),
            guide: None,
        };
        let chain = Chain { plan, ..earlier.map_or_else(unstarted, Arc::unwrap_or_clone) };
        let mut rng = plan.rng(number, 0);
        let mut home_topics: Vec<_> = (0..dataset.author_count).map(|author| author % plan.topics).collect();
        home_topics.shuffle(&mut rng);
        let tokens = dataset.words.rows().enumerate().flat_map(|(paper, words)| {
            let byline = dataset.bylines.span(paper).start as u32;
            words.iter().map(move |&word| (word, byline))
        });
        Ok(ChainRun {
            guide_search: subjects
                .map(|subjects| Guide::find(subjects, Arc::clone(&dataset), plan.subjects(), rng.clone())),
            bylines_by_word: Ragged::grouped(dataset.word_count, tokens),
            sampler: Sampler::new(&dataset, &plan),
            assignments: Vec::with_capacity(dataset.words.items().len()),
            next_word: 0,
            home_topics,
            rng,
            blend: None,
            first_sweep: chain.sweeps,
            signers: Signer::all(&dataset.bylines),
            papers: if plan.sampling == Sampling::Guided { dataset.bylines.owners() } else { Vec::new() },
            guided_signers: Vec::new(),
            chain,
        })
    }
}

pub(crate) struct ChainRun {
    signers: Vec<Signer>,
    /// Under a guide, the paper of each signer.
    papers: Vec<u32>,
    /// Empty without a guide, and during the first pass.
    guided_signers: Vec<GuidedSigner>,
    chain: Chain,
    /// Comes before the first pass.
    guide_search: Option<Script<Guide>>,
    first_sweep: u32,
    /// For each token, where its byline starts among the signers.
    bylines_by_word: Ragged<u32>,
    sampler: Sampler,
    /// Those of the sweep in progress.
    assignments: Vec<Assignment>,
    next_word: usize,
    /// In a quick chain, half of an author's tokens start in one topic, which gives the topics a direction.
    home_topics: Vec<usize>,
    rng: Rng,
    /// `None` during the first pass, which only counts the tokens.
    blend: Option<Blend>,
}

impl ChainRun {
    pub(super) fn chain(&self) -> &Chain {
        &self.chain
    }

    fn visit(&mut self, word: usize) {
        let (span, bylines) = (self.bylines_by_word.span(word), &self.bylines_by_word[word]);
        let (signers, is_quick) = (&self.signers[..], self.chain.plan.sampling != Sampling::Plain);
        if let Some(blend) = &mut self.blend {
            let mut tokens = Tokens { bylines, assignments: &mut self.assignments[span], signers };
            if !is_quick || (word + self.chain.sweeps as usize).is_multiple_of(AUTHOR_PERIOD) {
                self.sampler.redraw_authors(&mut tokens, &mut self.rng);
            }
            match &self.chain.guide {
                Some(guide) => self.sampler.redraw_guided(
                    guide.is_general[word],
                    &self.guided_signers,
                    tokens,
                    &mut self.rng,
                ),
                None => self.sampler.redraw_topics(tokens, &mut self.rng),
            }
            blend.add_word(&self.chain.estimate, self.sampler.word_topics());
            return;
        }
        for (token, &byline) in span.clone().zip(bylines) {
            let saved = self.chain.assignments.get(token).copied();
            let assignment = saved.unwrap_or_else(|| {
                let place = self.rng.random_range(0..=signers[byline as usize].coauthors) as usize;
                if let Some(guide) = &self.chain.guide {
                    return Assignment::new(
                        place,
                        guide.first_topic(word, self.papers[byline as usize] as usize),
                    );
                }
                let anywhere = self.rng.random_range(0..self.chain.plan.topics as u32) as usize;
                let home = self.home_topics[signers[byline as usize + place].author as usize];
                Assignment::new(place, if is_quick && self.rng.random() { home } else { anywhere })
            });
            self.assignments.push(assignment);
        }
        self.sampler.count(&Tokens { bylines, assignments: &mut self.assignments[span], signers });
    }

    fn end_pass(&mut self) {
        if let Some(blend) = self.blend.take() {
            blend.finish(&mut self.chain.estimate, self.sampler.author_topics());
            self.chain.assignments.clone_from(&self.assignments);
            self.chain.sweeps += 1;
        } else if let Some(guide) = &self.chain.guide {
            let signers = self.signers.iter().zip(&self.papers);
            self.guided_signers =
                signers.map(|(signer, &paper)| guide.for_signer(signer.author, paper)).collect();
        }
        self.next_word = 0;
        self.sampler.set_beta(self.chain.plan.beta_after(self.chain.sweeps));
        self.rng = self.chain.plan.rng(self.chain.number, self.chain.sweeps + 1);
        self.blend = Some(Blend::new(self.chain.sweeps, self.chain.plan.topics));
    }
}

impl Job for ChainRun {
    type Output = Chain;

    /// Never goes past the end of a sweep.
    fn advance(&mut self) {
        if let Some(search) = &mut self.guide_search {
            search.advance();
            self.chain.guide =
                self.guide_search.take_if(|search| search.is_done()).and_then(|done| done.finish().ok());
            return;
        }
        let mut work = 0;
        while work < TOKENS_PER_SLICE && self.next_word < self.bylines_by_word.len() {
            self.visit(self.next_word);
            work += self.bylines_by_word[self.next_word].len() + 1;
            self.next_word += 1;
        }
        if self.next_word == self.bylines_by_word.len() {
            self.end_pass();
        }
    }

    fn is_done(&self) -> bool {
        self.chain.is_complete()
    }

    fn progress(&self) -> Progress {
        let tokens_done =
            if self.blend.is_some() { self.bylines_by_word.span(self.next_word).start } else { 0 };
        let within = tokens_done as f32 / self.bylines_by_word.items().len() as f32;
        let planned = self.chain.plan.sweeps.saturating_sub(self.first_sweep).max(1);
        let sampled = ((self.chain.sweeps - self.first_sweep) as f32 + within) / planned as f32;
        let fraction = match &self.guide_search {
            Some(search) => GUIDE_SHARE * search.progress().fraction,
            None if self.chain.guide.is_some() && self.first_sweep == 0 => {
                GUIDE_SHARE + (1.0 - GUIDE_SHARE) * sampled
            }
            None => sampled,
        };
        Progress::new(fraction, "Finding topics")
    }

    /// A sweep in progress is dropped.
    fn finish(self) -> Result<Chain> {
        Ok(self.chain)
    }
}

impl Chain {
    pub(crate) fn plan(&self) -> TopicPlan {
        self.plan
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.sweeps >= self.plan.sweeps
    }

    pub(crate) fn number(&self) -> u32 {
        self.number
    }

    /// The first chain numbers the topics.
    pub(crate) fn is_leading(&self) -> bool {
        self.number == 0
    }

    /// A chain that was stopped within its first sweep holds nothing.
    pub(crate) fn has_swept(&self) -> bool {
        self.sweeps > 0
    }

    /// Calls `visit` with the topic of each token of each paper.
    pub(super) fn for_each_paper(&self, dataset: &Dataset, mut visit: impl FnMut(usize, &[usize])) {
        let mut next = vec![0; dataset.word_count + 1];
        dataset.words.items().iter().for_each(|&word| next[word as usize + 1] += 1);
        (1..next.len()).for_each(|word| next[word] += next[word - 1]);
        let mut topics = Vec::new();
        for (paper, words) in dataset.words.rows().enumerate() {
            topics.clear();
            for &word in words {
                topics.push(self.assignments[next[word as usize]].topic());
                next[word as usize] += 1;
            }
            visit(paper, &topics);
        }
    }
}
