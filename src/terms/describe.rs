//! The terms that describe some papers.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{TermId, TermScore, Terms};
use crate::corpus::PaperId;
use crate::math::best;

/// What a paper counts for if it only mentions a term.
const PASSING_MENTION: f32 = 0.35;
/// What recurs in a person's work comes before the subject of one paper.
const ONE_PAPER: f32 = 0.7;
/// A phrase says more than a word.
const PHRASE_BONUS: f32 = 1.7;
/// Added to a term's papers in the corpus, so that the coinage of one paper does not lead.
const RARE: f32 = 4.0;
/// Two terms, one inside the other, say the same if the longer has this share of the shorter's papers.
const SAME_PAPERS: f32 = 0.6;
/// A name gains terms until they cover this share of its papers, or it has no more room.
const NAME_COVERAGE: f32 = 0.6;
/// Against the fit of the best term.
const WEAKEST_IN_NAME: f32 = 0.15;
const PLAIN_PAPERS: usize = 200;
const PLAIN_ONE_IN: usize = 20;
const PLAIN_IN_NAME: f32 = 0.2;
const NAME_TERMS: usize = 2;
const NAME_CANDIDATES: usize = 30;

/// A term's part in some papers.
#[derive(Default, Clone, Copy)]
struct Tally {
    /// As the user is told.
    holders: usize,
    /// Without those that hold it incidentally.
    papers: usize,
    weight: f32,
    is_spelled_out: bool,
}

type Tallies = FxHashMap<TermId, Tally>;

impl Terms {
    /// The subjects that set some papers apart from the corpus, best first. None repeats another.
    pub(crate) fn distinctive(&self, papers: &[PaperId], count: usize) -> Vec<TermScore> {
        let tallies = self.tallies(papers);
        // A single word that one paper uses once is no description, unless there is no other.
        let is_dwelt_on =
            |&(&term, tally): &(&TermId, &Tally)| self.is_phrase(term) || tally.weight > PASSING_MENTION;
        let has_better = tallies.iter().any(|entry| is_dwelt_on(&entry));
        let telling = tallies.iter().filter(|entry| !has_better || is_dwelt_on(entry));
        let scored = telling.map(|(&term, tally)| (term, self.distinction(term, tally, papers.len())));
        self.listed(scored.collect(), &tallies, count)
    }

    /// The same against other papers, for a comparison of two people or two periods.
    pub(crate) fn contrast(&self, papers: &[PaperId], others: &[PaperId], count: usize) -> Vec<TermScore> {
        let (own, theirs) = (self.tallies(papers), self.tallies(others));
        let scored = own.iter().map(|(&term, tally)| {
            let their_share =
                theirs.get(&term).map_or(0.0, |tally| tally.papers as f32 / others.len() as f32);
            let lead = 1.0 - 2.0 * their_share * papers.len() as f32 / tally.papers as f32;
            (term, lead * self.distinction(term, tally, papers.len()))
        });
        self.listed(scored.collect(), &own, count)
    }

    /// The subjects that set both of two sets of papers apart. Each paper is counted once.
    pub(crate) fn shared(&self, sets: [&[PaperId]; 2], count: usize) -> Vec<TermScore> {
        let [first, second] = sets.map(|papers| self.tallies(papers));
        let scored = first.iter().filter_map(|(&term, tally)| {
            let other = self.distinction(term, second.get(&term)?, sets[1].len());
            Some((term, (other * self.distinction(term, tally, sets[0].len())).sqrt()))
        });
        let mut both = sets.concat();
        both.sort_unstable();
        both.dedup();
        self.listed(scored.collect(), &self.tallies(&both), count)
    }

    /// The most telling of `wanted` that the papers hold: the evidence for a pairing of a text and a person.
    pub(crate) fn in_common(&self, wanted: &[TermId], papers: &[PaperId], count: usize) -> Vec<TermScore> {
        let tallies = self.tallies(papers);
        let scored = |&term: &TermId| Some((term, self.distinction(term, tallies.get(&term)?, papers.len())));
        let (plain, telling): (Vec<_>, Vec<_>) =
            wanted.iter().filter_map(scored).partition(|&(term, _)| self.is_plain(term));
        self.listed(if telling.is_empty() { plain } else { telling }, &tallies, count)
    }

    /// The best of any scored subjects, without those that repeat a better one in the corpus's papers.
    pub(crate) fn without_repeats(&self, scored: Vec<(TermId, f32)>, count: usize) -> Vec<(TermId, f32)> {
        self.distinct(scored, count, |term| self.papers_with(term).len())
    }

    /// A short name for each group of papers, such as regions or teams. No two are the same while terms last.
    pub(crate) fn name_groups(&self, groups: &[Vec<PaperId>]) -> Vec<String> {
        let candidates: Vec<_> = groups.iter().map(|papers| self.name_candidates(papers)).collect();
        // A term leads the name of the group that it fits best.
        let claims = candidates.iter().enumerate().flat_map(|(group, candidates)| {
            candidates.iter().enumerate().map(move |(place, &(_, fit))| ((group, place), fit))
        });
        let (mut leaders, mut taken) = (vec![None; groups.len()], FxHashSet::default());
        for ((group, place), _) in best(claims, usize::MAX) {
            let term = candidates[group][place].0;
            if leaders[group].is_none() && taken.insert(term) {
                leaders[group] = Some(term);
            }
        }
        let name = |group: usize| {
            let (papers, candidates) = (&groups[group], &candidates[group]);
            let mut name = Vec::from_iter(leaders[group].or(candidates.first().map(|&(term, _)| term)));
            while name.len() < NAME_TERMS
                && let Some(next) = self.next_in_name(&name, papers, candidates, &taken)
            {
                name.push(next);
            }
            name.iter().map(|&term| self.name(term)).collect::<Vec<_>>().join(", ")
        };
        (0..groups.len()).map(name).collect()
    }

    /// Terms that most of the papers have, and few others.
    fn name_candidates(&self, papers: &[PaperId]) -> Vec<(TermId, f32)> {
        let fit = |(&term, tally): (&TermId, &Tally)| {
            let precision = tally.papers as f32 / (self.term(term).papers as f32 + RARE);
            let chance = papers.len() as f32 / (self.paper_count as f32 + RARE);
            let beyond_chance = (precision - chance).max(1e-3 * precision);
            let aptness = self.aptness(term) * if self.is_plain(term) { PLAIN_IN_NAME } else { 1.0 };
            (term, tally.weight / papers.len() as f32 * libm::powf(beyond_chance, 0.7) * aptness)
        };
        self.best(self.tallies(papers).iter().map(fit), NAME_CANDIDATES)
    }

    /// The term that best covers the papers which a name leaves out, unless those are few.
    fn next_in_name(
        &self,
        name: &[TermId],
        papers: &[PaperId],
        candidates: &[(TermId, f32)],
        taken: &FxHashSet<TermId>,
    ) -> Option<TermId> {
        let holds = |paper: PaperId, term: &TermId| {
            let mentions = self.mentions(paper);
            mentions
                .binary_search_by_key(term, |mention| mention.term)
                .is_ok_and(|at| !mentions[at].is_incidental())
        };
        let is_covered = |paper: PaperId| name.iter().any(|term| holds(paper, term));
        let covered = papers.iter().filter(|&&paper| is_covered(paper)).count();
        // One word, such as "agents", says too little however many of the papers have it.
        let has_phrase = name.iter().any(|&term| self.is_phrase(term));
        if has_phrase && covered as f32 >= NAME_COVERAGE * papers.len() as f32 {
            return None;
        }
        let is_new = |term: TermId| {
            !taken.contains(&term)
                && name.iter().all(|&own| !self.is_inside(term, own) && !self.is_inside(own, term))
        };
        let gain = |&(term, fit): &(TermId, f32)| {
            let holders = || papers.iter().filter(|&&paper| holds(paper, &term));
            let new = holders().filter(|&&paper| !is_covered(paper)).count();
            let bonus = if self.is_phrase(term) { PHRASE_BONUS } else { 1.0 };
            (term, fit * if has_phrase { (new as f32 / holders().count() as f32).sqrt() } else { bonus })
        };
        let least = WEAKEST_IN_NAME * candidates.first()?.1;
        let next = self.best(candidates.iter().filter(|&&(term, _)| is_new(term)).map(gain), 1).pop();
        next.filter(|&(_, gain)| gain >= least).map(|(term, _)| term)
    }

    /// The papers' subjects. Where they have none, as in a tiny corpus, their other words stand in.
    fn tallies(&self, papers: &[PaperId]) -> Tallies {
        let tally = |is_wanted: &dyn Fn(TermId) -> bool| {
            let mut tallies = Tallies::default();
            let mentions = papers.iter().flat_map(|&paper| self.mentions(paper));
            for mention in mentions.filter(|mention| is_wanted(mention.term)) {
                let tally = tallies.entry(mention.term).or_default();
                tally.holders += 1;
                if !mention.is_incidental() {
                    tally.papers += 1;
                    tally.weight += if mention.is_stressed() { 1.0 } else { PASSING_MENTION };
                    tally.is_spelled_out |= mention.is_spelled_out;
                }
            }
            // Nobody is described by a phrase that they know only by its acronym.
            tallies.retain(|_, tally| tally.is_spelled_out);
            tallies
        };
        let subjects = tally(&|term| self.is_subject(term));
        if subjects.is_empty() { tally(&|term| !self.is_stopped(term)) } else { subjects }
    }

    fn distinction(&self, term: TermId, tally: &Tally, papers: usize) -> f32 {
        let usual = (self.term(term).papers as f32 + RARE) / (self.paper_count as f32 + RARE);
        let lift = libm::logf(tally.papers as f32 / papers as f32 / usual);
        // Where the papers are most of the corpus, nothing stands out, and the commonest subjects are left.
        let recurrence = if tally.papers > 1 { 1.0 } else { ONE_PAPER };
        libm::powf(tally.weight, 0.8) * lift.max(0.01) * recurrence * self.aptness(term)
    }

    /// Whether a word is in so many papers that sharing it says nothing, like "problem".
    fn is_plain(&self, term: TermId) -> bool {
        !self.is_phrase(term) && self.term(term).papers > PLAIN_PAPERS.max(self.paper_count / PLAIN_ONE_IN)
    }

    /// How well a term would describe anything.
    fn aptness(&self, term: TermId) -> f32 {
        self.term(term).burstiness.max(0.1).sqrt() * if self.is_phrase(term) { PHRASE_BONUS } else { 1.0 }
    }

    fn listed(&self, mut scored: Vec<(TermId, f32)>, tallies: &Tallies, count: usize) -> Vec<TermScore> {
        scored.retain(|(term, score)| *score > 0.0 && tallies.contains_key(term));
        let line = |(term, score)| TermScore {
            term: self.name(term).to_owned(),
            papers: tallies[&term].holders,
            score,
        };
        self.distinct(scored, count, |term| tallies[&term].papers).into_iter().map(line).collect()
    }

    fn distinct(
        &self,
        scored: Vec<(TermId, f32)>,
        count: usize,
        papers: impl Fn(TermId) -> usize,
    ) -> Vec<(TermId, f32)> {
        let says_the_same = |short, long| papers(long) as f32 >= SAME_PAPERS * papers(short) as f32;
        let mut kept: Vec<(TermId, f32)> = Vec::new();
        for (term, score) in self.best(scored, count.saturating_mul(8)) {
            let repeats = |&(other, _): &(TermId, f32)| {
                self.is_inside(term, other) && (!self.is_phrase(term) || says_the_same(term, other))
                    || self.is_inside(other, term) && self.is_phrase(other) && says_the_same(other, term)
            };
            if kept.iter().any(repeats) {
                continue;
            }
            // A phrase takes the place of its own word, if that has few other uses.
            match kept
                .iter()
                .position(|&(other, _)| self.is_inside(other, term) && says_the_same(other, term))
            {
                Some(place) => kept[place].0 = term,
                None if kept.len() < count => kept.push((term, score)),
                None => break,
            }
        }
        kept
    }

    /// Ties go by name, since ids differ in a shared copy.
    fn best(&self, scored: impl IntoIterator<Item = (TermId, f32)>, count: usize) -> Vec<(TermId, f32)> {
        let by_name = scored.into_iter().map(|(term, score)| ((self.name(term), term), score));
        best(by_name, count).into_iter().map(|((_, term), score)| (term, score)).collect()
    }

    fn is_inside(&self, short: TermId, long: TermId) -> bool {
        let words = |term| -> Vec<_> {
            let name = self.name(term).to_lowercase();
            name.split([' ', '-']).map(|word| self.dictionary.spelling.word(word).key).collect()
        };
        let (inner, name) = (words(short), self.name(short));
        let is_unspaced = name.chars().all(|c| c >= '\u{3040}');
        words(long).windows(inner.len()).any(|run| run == inner)
            || is_unspaced && self.name(long).contains(name)
    }
}
