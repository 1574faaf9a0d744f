//! Trials for the calibration: papers set aside, at several lengths, and with their authors set aside too.

use rand::RngExt;
use serde::{Deserialize, Serialize};
use wide::f32x4;

use super::Index;
use super::features::{Block, Evidence, YEAR_FEATURES};
use super::network::{Network, STARTING_WEIGHTS};
use super::overlap::Overlap;
use crate::corpus::{Basis, Corpus, Dataset, Text};
use crate::evaluate::calibration::{Calibration, Disguise, FEWEST_DOCUMENTS, Fit, Trial};
use crate::job::Pace;
use crate::math::{Rng, best};

/// The networks are fitted later. Only those candidates are kept for them whom the starting weights rank highest.
const KEPT_CANDIDATES: usize = 96;
/// Each shorter length is this many times shorter than the last.
const SHORTENING: usize = 3;
const FEWEST_WORDS: usize = 8;
/// Papers are tried in turn at the shorter lengths once there are more than this.
const WANTED_SHORT_TRIALS: usize = 300;
/// The chances suppose that strangers write as much as this many of the corpus's authors, within the limits.
/// A short list of authors was somebody's choice, and does not show how often new ones turn up.
const STRANGERS: f32 = 10.0;
/// A foreign text's words are rarer than usual by this much at least, as a logarithm.
const LEAST_MARGIN: f32 = 0.6;
const STRANGER_SHARES: (f32, f32) = (0.02, 1.0 / 3.0);

/// What a dataset does not say about its papers.
#[derive(Serialize, Deserialize)]
pub(crate) struct Origins {
    /// The number of the text that each is a passage of.
    pub(super) documents: Vec<u32>,
    /// How many of each one's words were too rare for the vocabulary.
    rare_words: Vec<u32>,
}

impl Origins {
    pub(crate) fn new(corpus: &Corpus, basis: &Basis) -> Self {
        let mut documents = vec![0; basis.papers.len()];
        for (number, rows) in (0..).zip(corpus.documents(&basis.papers)) {
            rows.into_iter().for_each(|row| documents[row] = number);
        }
        let (lexicon, vocabulary) = (corpus.lexicon(), &basis.vocabulary);
        let is_rare = |word: &String| vocabulary.number(word).is_none() && !vocabulary.is_stop_word(word);
        let is_rare: Vec<_> = lexicon.words().iter().map(is_rare).collect();
        let count = |&paper| {
            let words = lexicon.tokens(paper, vocabulary.settings().use_titles).into_iter().flatten();
            words.filter(|&&word| is_rare[word as usize]).count() as u32
        };
        Self { documents, rare_words: basis.papers.iter().map(count).collect() }
    }
}

/// A text to be tried on an index, with its true authors.
#[derive(Clone, Copy)]
struct Probe<'a> {
    index: &'a Index,
    text: Text<'a>,
    rare_words: usize,
    byline: &'a [u32],
}

/// A trial that waits for a network.
#[derive(Serialize, Deserialize)]
struct Pending {
    /// Its scores are still missing.
    fit: Fit,
    #[serde(with = "super::features::as_bytes")]
    candidates: Vec<Block>,
    is_author: Vec<bool>,
    is_stranger: bool,
}

/// The trials of one paper.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Tried {
    /// Its document, if it has a known author.
    document: Option<u32>,
    /// Each with the number of its group.
    trials: Vec<(usize, Pending)>,
}

pub(super) struct Trials<'a> {
    dataset: &'a Dataset,
    pub(super) origins: &'a Origins,
    /// The lengths that papers are cut to.
    lengths: Vec<usize>,
    /// For whole papers, and then for each of those.
    groups: Vec<Vec<Pending>>,
    /// The documents tried that have a known author.
    documents: Vec<u32>,
    stride: usize,
}

impl<'a> Trials<'a> {
    /// `papers` is about how many will be tried.
    pub(super) fn new(dataset: &'a Dataset, origins: &'a Origins, papers: usize) -> Self {
        let mut counts: Vec<_> = dataset.words.rows().map(<[u32]>::len).collect();
        counts.sort_unstable();
        let shorter = |length: &usize| Some(length / SHORTENING).filter(|&length| length >= FEWEST_WORDS);
        let lengths: Vec<_> = std::iter::successors(shorter(&counts[counts.len() / 2]), shorter).collect();
        let groups = (0..=lengths.len()).map(|_| Vec::new()).collect();
        let stride = (papers / WANTED_SHORT_TRIALS).max(1);
        Self { dataset, origins, lengths, groups, documents: Vec::new(), stride }
    }

    /// Tries a paper that the index does not have, given what all of it shows. `turn` counts the papers tried.
    pub(super) fn try_paper(
        &self,
        index: &Index,
        paper: usize,
        overlap: Overlap,
        evidence: &Evidence,
        turn: usize,
        rng: &mut Rng,
    ) -> Tried {
        let (whole, byline) = (self.dataset.text(paper), &self.dataset.bylines[paper]);
        let has_known_author = byline.iter().any(|&author| !index.papers_of(author).is_empty());
        let mut tried =
            Tried { document: has_known_author.then(|| self.origins.documents[paper]), trials: Vec::new() };
        // Every second text is also tried as a stranger's.
        let disguise =
            |turn: usize| Disguise::of(byline, self.dataset.author_count).filter(|_| turn % 2 == 1);
        let rare_words = self.origins.rare_words[paper] as usize;
        tried.add(0, Probe { index, text: whole, rare_words, byline }, overlap, evidence, disguise(turn));
        let body = &whole.words[whole.title_length..];
        for place in (0..self.lengths.len()).skip(turn % self.stride).step_by(self.stride) {
            let Some(room) = body.len().checked_sub(self.lengths[place]) else { continue };
            let words = &body[rng.random_range(0..=room as u32) as usize..][..self.lengths[place]];
            let share = words.len() as f64 / whole.words.len() as f64;
            let rare_words = (0..rare_words).filter(|_| rng.random_bool(share)).count();
            let text = Text { words, title_length: 0, ..whole };
            let probe = Probe { index, text, rare_words, byline };
            let overlap = index.overlap(text);
            let evidence = index.evidence(&overlap);
            tried.add(place + 1, probe, overlap, &evidence, disguise(turn / self.stride));
        }
        tried
    }

    pub(super) fn add(&mut self, Tried { document, trials }: Tried) {
        self.documents.extend(document);
        trials.into_iter().for_each(|(group, trial)| self.groups[group].push(trial));
    }

    pub(super) fn forget_years(&mut self) {
        for block in self.groups.iter_mut().flatten().flat_map(|trial| &mut trial.candidates) {
            YEAR_FEATURES.iter().for_each(|&feature| block[feature as usize] = f32x4::ZERO);
        }
    }

    pub(super) async fn calibration(&mut self, network: &Network, pace: &Pace) -> Calibration {
        self.documents.sort_unstable();
        self.documents.dedup();
        if self.documents.len() < FEWEST_DOCUMENTS {
            return Calibration::default();
        }
        let (mut groups, count) = (Vec::new(), self.groups.len());
        for group in &mut self.groups {
            groups.push(group.iter_mut().map(|trial| trial.finish(network)).collect());
            pace.pause("Working out the chances", groups.len(), count).await;
        }
        let (least, most) = STRANGER_SHARES;
        Calibration::fit(
            &groups,
            (STRANGERS / self.dataset.author_count as f32).clamp(least, most),
            LEAST_MARGIN,
        )
    }
}

impl Tried {
    fn add(
        &mut self,
        group: usize,
        probe: Probe<'_>,
        overlap: Overlap,
        evidence: &Evidence,
        disguise: Option<Disguise>,
    ) {
        self.trials.push((group, Pending::new(probe, evidence, None)));
        if disguise.is_some() {
            let without = matches!(disguise, Some(Disguise::HeldOut))
                .then(|| probe.index.evidence(&probe.index.without(overlap, probe.byline)));
            self.trials.push((group, Pending::new(probe, without.as_ref().unwrap_or(evidence), disguise)));
        }
    }
}

impl Pending {
    fn new(
        Probe { index, text, rare_words, byline }: Probe<'_>,
        evidence: &Evidence,
        disguise: Option<Disguise>,
    ) -> Self {
        let is_stranger = disguise.is_some();
        let (absent, rival) = match disguise {
            Some(Disguise::HeldOut) => (byline, None),
            Some(Disguise::AsCloseAs(rival)) => (&[][..], Some(rival)),
            None => (&[][..], None),
        };
        let rough = (0..index.author_count() as u32).zip(evidence.weighted(&STARTING_WEIGHTS));
        let present =
            rough.filter(|(author, _)| !index.papers_of(*author).is_empty() && !absent.contains(author));
        let mut authors: Vec<u32> =
            best(present, KEPT_CANDIDATES).into_iter().map(|(author, _)| author).collect();
        let is_author = authors.iter().map(|author| !is_stranger && byline.contains(author)).collect();
        let length = text.words.len() + rare_words;
        let known_share = text.words.len() as f32 / length as f32;
        let fit = Fit {
            length,
            scores: Vec::new(),
            closeness: authors
                .iter()
                .map(|&author| evidence.nearest(rival.unwrap_or(author), known_share))
                .collect(),
            distance: index.surprise(text, rare_words),
        };
        authors.resize(authors.len().next_multiple_of(4), 0);
        let candidates = authors.as_chunks().0.iter().map(|&authors| evidence.block_of(authors)).collect();
        Self { fit, candidates, is_author, is_stranger }
    }

    fn finish(&mut self, network: &Network) -> Trial {
        self.fit.scores = network.scores(self.candidates.iter());
        self.fit.scores.truncate(self.is_author.len());
        Trial::new(&self.fit, |place| self.is_author[place as usize], self.is_stranger)
    }
}
