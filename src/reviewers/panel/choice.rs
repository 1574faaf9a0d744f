//! Choosing a panel whose members are independent, and know different parts of the manuscript.

use std::collections::BTreeMap;

use super::PanelWishes;
use super::candidates::{Candidate, have_written_together};
use crate::corpus::Corpus;
use crate::corpus::identity::PersonName;

/// The share of their score that someone keeps who adds no subject to the panel.
const WITHOUT_NOVELTY: f32 = 0.6;

pub(super) fn choose<'a>(
    corpus: &Corpus,
    candidates: &'a [Candidate],
    wishes: &PanelWishes,
) -> Vec<&'a Candidate> {
    let (mut panel, mut open) = (Vec::new(), Vec::from_iter(candidates));
    let mut covered: BTreeMap<u32, f32> = BTreeMap::new();
    while panel.len() < wishes.size {
        let gain = |candidate: &Candidate| {
            let fresh = |&(term, weight): &(u32, f32)| (weight - covered.get(&term).unwrap_or(&0.0)).max(0.0);
            let total: f32 = candidate.coverage.iter().map(|&(_, weight)| weight).sum();
            let novelty = candidate.coverage.iter().map(fresh).sum::<f32>() / total.max(f32::MIN_POSITIVE);
            candidate.score * (WITHOUT_NOVELTY + (1.0 - WITHOUT_NOVELTY) * novelty)
        };
        let kept = wishes.kept.iter().find_map(|&author| open.iter().find(|one| one.author == author));
        let best = || open.iter().min_by(|one, other| gain(other).total_cmp(&gain(one)));
        let Some(&next) = kept.or_else(best) else { break };
        for &(term, weight) in &next.coverage {
            covered.entry(term).and_modify(|known| *known = known.max(weight)).or_insert(weight);
        }
        let name = |author| PersonName::new(corpus.author_name(author));
        open.retain(|other| {
            !have_written_together(corpus, next.author, other.author)
                && name(next.author).resemblance(&name(other.author)).is_none()
        });
        panel.push(next);
    }
    panel
}
