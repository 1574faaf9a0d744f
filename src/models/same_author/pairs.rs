//! How likely two papers under one name are to be by one person.

use rand::seq::IndexedRandom;
use rustc_hash::FxHashMap;

use super::evidence::{Probe, Signatures, Texts, log_cosine};
use super::logistic::Logistic;
use crate::corpus::Ragged;
use crate::job::Pace;
use crate::math::Rng;

/// The most papers that can be compared with at once: one for each bit of a mask.
pub(crate) const PANEL: usize = u64::BITS as usize;
/// How many pairs of people the model learns from.
const EXAMPLES: usize = 2000;

/// What the comparison may use.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FeatureSet {
    All,
    Words,
}

type Features = [f32; 9];

pub(crate) struct Comparer<'a> {
    texts: &'a Texts,
    signatures: &'a Signatures,
    feature_set: FeatureSet,
    probe: Probe<'a>,
}

/// The papers of one name, and some of them to compare the rest with.
pub(crate) struct Panel<'a> {
    /// The name is not its own co-author, and its papers are no link between its co-authors.
    names: &'a [u32],
    own_papers: &'a [u32],
    papers: &'a [u32],
    /// For each person, the panel's papers that they signed, and those whose circle they are in.
    reach: FxHashMap<u32, (u64, u64)>,
    alone: u64,
}

impl<'a> Comparer<'a> {
    pub(crate) fn new(texts: &'a Texts, signatures: &'a Signatures, feature_set: FeatureSet) -> Self {
        Self { texts, signatures, feature_set, probe: Probe::new(texts) }
    }

    /// An author's papers, with the first passage standing for each document.
    pub(crate) fn works(&self, author: u32) -> Vec<u32> {
        let mut works = self.signatures.papers[author as usize].to_vec();
        works.sort_by_key(|&paper| self.texts.documents[paper as usize]);
        works.dedup_by_key(|paper| self.texts.documents[*paper as usize]);
        works
    }

    /// Learns from two people at a time, seen as if they had one name.
    pub(crate) async fn learn(&mut self, rng: &mut Rng, pace: &Pace) -> Option<Logistic> {
        let authors = (0..self.signatures.papers.len() as u32).map(|author| (author, self.works(author)));
        let people: Vec<_> = authors.filter(|(_, works)| works.len() > 1).collect();
        let (mut by_one, mut by_two) = (Ragged::default(), Ragged::default());
        // Drawing the same few papers again and again would only feign certainty.
        let rounds = EXAMPLES.min(2 * self.texts.len());
        for done in 0..rounds {
            let [(one, ones), (other, others)] = people.sample(rng, 2).collect::<Vec<_>>()[..] else { break };
            let mut own_papers = [&ones[..], others].concat();
            own_papers.sort_unstable();
            if own_papers.windows(2).all(|pair| pair[0] != pair[1]) {
                let [a, b] = ones.sample_array(rng)?;
                let [c, d] = others.sample_array(rng)?;
                let (names, papers) = ([*one, *other], [b, d]);
                let panel = self.panel(&names, &own_papers, &papers);
                for (same, paper) in [a, c].into_iter().enumerate() {
                    let features = self.compare(paper, &panel);
                    by_one.push(features[same]);
                    by_two.push(features[1 - same]);
                }
            }
            pace.pause("Learning how one person's papers hang together", done, rounds).await;
        }
        Logistic::fit(&by_one, &by_two)
    }

    /// `own_papers` is ascending, and `papers` no longer than [`PANEL`].
    pub(crate) fn panel<'p>(&self, names: &'p [u32], own_papers: &'p [u32], papers: &'p [u32]) -> Panel<'p> {
        let mut panel = Panel { names, own_papers, papers, reach: FxHashMap::default(), alone: 0 };
        let mut reach: FxHashMap<u32, (u64, u64)> = FxHashMap::default();
        for (place, &paper) in papers.iter().enumerate() {
            let mut is_alone = true;
            self.for_each_in_circle(paper, &panel, |person, is_coauthor| {
                let (signed, near) = reach.entry(person).or_default();
                *signed |= u64::from(is_coauthor) << place;
                *near |= 1 << place;
                is_alone = false;
            });
            panel.alone |= u64::from(is_alone) << place;
        }
        Panel { reach, ..panel }
    }

    /// The features of a paper with each of the panel's.
    pub(crate) fn compare(&mut self, paper: u32, panel: &Panel<'_>) -> Vec<Features> {
        // The panel's papers whose co-authors are at most no, one or two steps from this one's.
        let mut within = [0_u64; 3];
        let mut is_alone = true;
        self.for_each_in_circle(paper, panel, |person, is_coauthor| {
            let (signed, near) = panel.reach.get(&person).copied().unwrap_or_default();
            let steps = usize::from(!is_coauthor);
            within[steps] |= signed;
            within[steps + 1] |= near;
            is_alone = false;
        });
        self.probe.load(paper);
        let commonness = |paper: u32| log_cosine(self.texts.commonness[paper as usize]);
        let features = |(place, &other): (usize, &u32)| {
            let has = |mask: u64| mask >> place & 1 == 1;
            let gap = self.texts.years_apart(paper, other).filter(|_| self.feature_set == FeatureSet::All);
            [
                log_cosine(self.probe.cosine(other) + 0.005),
                self.texts.lsa_cosine(paper, other),
                commonness(paper) + commonness(other),
                f32::from(has(within[0])),
                f32::from(has(within[1])),
                f32::from(has(within[2])),
                f32::from(is_alone || has(panel.alone)),
                f32::from(is_alone && has(panel.alone)),
                libm::log1pf(gap.unwrap_or(0.0)),
            ]
        };
        panel.papers.iter().enumerate().map(features).collect()
    }

    /// Visits a paper's co-authors, and those whom they have signed with elsewhere.
    fn for_each_in_circle(&self, paper: u32, panel: &Panel<'_>, mut visit: impl FnMut(u32, bool)) {
        if self.feature_set == FeatureSet::Words {
            return;
        }
        let signatures = self.signatures;
        // In an export of one name's papers, everyone has signed with that name.
        let is_telling = |person: &&u32| {
            !panel.names.contains(person)
                && signatures.papers[**person as usize].len() * 2 <= self.texts.len()
        };
        for &coauthor in signatures.team(paper).iter().filter(is_telling) {
            visit(coauthor, true);
            for other in signatures.some_papers(coauthor) {
                if panel.own_papers.binary_search(&other).is_err() {
                    signatures.team(other).iter().filter(is_telling).for_each(|&person| visit(person, false));
                }
            }
        }
    }
}
