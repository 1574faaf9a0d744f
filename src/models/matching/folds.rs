//! Examples for the network: some papers are set aside, and an index of the rest is asked who wrote them.

use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Index;
use super::features::Evidence;
use super::network::Example;
use super::trials::Trials;
use crate::corpus::Dataset;
use crate::job::Pace;
use crate::math::{Rng, best};
use crate::vectors::Terms;
use crate::vectors::lsa::Lsa;

pub(super) const WANTED_EXAMPLES: usize = 1500;
/// A fold sets aside a tenth of the papers at most.
const MOST_FOLDS: usize = 10;
/// Further folds are made only while all together index fewer words than this.
const WORD_BUDGET: usize = 16_000_000;
/// When all authors have more papers than this, the corpus is balanced and not cut.
const HIGHEST_CUT: usize = 5;

const MOST_TRUE_AUTHORS: usize = 12;
/// The true authors and their strongest rivals.
const LEADING_CANDIDATES: usize = 80;
/// These stand for everyone else.
const RANDOM_CANDIDATES: usize = 48;

#[derive(Default)]
pub(super) struct HeldOut {
    pub(super) examples: Vec<Example>,
    /// Each held-out paper's cosine with its nearest indexed paper.
    pub(super) closeness: Vec<f64>,
}

pub(super) async fn cross_validate(
    dataset: &Dataset,
    terms: &Terms,
    mut trials: Option<&mut Trials<'_>>,
    rng: &mut Rng,
    pace: &Pace,
) -> HeldOut {
    // A corpus is often cut at some number of papers for a word or an author. Setting papers aside takes
    // some below the cut, and that alone would give away who wrote them. Such words and authors sit out.
    let fewest_for_word = terms.paper_counts()[..dataset.word_count].iter().copied().min().unwrap_or(1);
    let fewest_for_author =
        dataset.papers_by_author().rows().map(<[u32]>::len).min().unwrap_or(1).clamp(1, HIGHEST_CUT);

    let (mut own, mut turns) = (Vec::new(), 0..);
    let parts = folds(dataset, trials.as_ref().map(|trials| &trials.origins.documents[..]), rng);
    for (number, aside) in parts.iter().enumerate() {
        let pace = pace.nth_of(number, parts.len());
        let rest =
            dataset.select((0..dataset.paper_count()).filter(|paper| aside.binary_search(paper).is_err()));
        let terms = Terms::count(&rest, fewest_for_word, &pace.part(0.0..0.1)).await;
        let lsa = Lsa::find(&rest, &terms, rng, &pace.part(0.1..0.3)).await;
        let index = Index::build(Arc::new(rest), terms, lsa, &pace.part(0.3..0.45)).await;
        let is_candidate = |author: &u32| index.papers_of(*author).len() >= fewest_for_author;
        let candidates: Vec<u32> = (0..dataset.author_count as u32).filter(is_candidate).collect();

        let tried = aside.iter().enumerate().step_by(aside.len().div_ceil(2 * WANTED_EXAMPLES));
        for ((done, &paper), turn) in tried.zip(&mut turns) {
            // Each paper has a stream of its own, whichever worker tries it.
            let rng = &mut Rng::from_rng(rng);
            // In pairs, since every second paper takes more trials.
            if !pace.is_own(turn / 2) {
                continue;
            }
            let byline: Vec<u32> = dataset.bylines[paper].iter().copied().filter(is_candidate).collect();
            let overlap = index.overlap(dataset.text(paper));
            let evidence = index.evidence(&overlap);
            let example = (!byline.is_empty()).then(|| example(&evidence, &byline, &candidates, rng));
            let tried =
                trials.as_ref().map(|trials| trials.try_paper(&index, paper, overlap, &evidence, turn, rng));
            own.push((turn, (evidence.closeness, example, tried)));
            pace.part(0.45..1.0).pause("Rehearsing on papers set aside", done, aside.len()).await;
        }
    }
    let mut held_out = HeldOut::default();
    for (closeness, example, tried) in pace.gather(own).await {
        held_out.closeness.push(closeness.into());
        held_out.examples.extend(example);
        trials.as_mut().zip(tried).into_iter().for_each(|(trials, tried)| trials.add(tried));
    }
    held_out
}

/// For each fold, its papers in ascending order.
fn folds(dataset: &Dataset, documents: Option<&[u32]>, rng: &mut Rng) -> Vec<Vec<usize>> {
    let size = dataset.paper_count().div_ceil(MOST_FOLDS).clamp(1, WANTED_EXAMPLES);
    let affordable = (WORD_BUDGET / dataset.words.items().len().max(1)).max(1);
    let mut works = works(dataset, documents);
    works.shuffle(rng);
    let mut works = works.into_iter();
    let mut next_part = || {
        let mut part = Vec::new();
        while part.len() < size
            && let Some(work) = works.next()
        {
            part.extend(work);
        }
        part.sort_unstable();
        (1..dataset.paper_count()).contains(&part.len()).then_some(part)
    };
    std::iter::from_fn(&mut next_part).take(WANTED_EXAMPLES.div_ceil(size).min(affordable)).collect()
}

/// The passages of each document. Neighbours with the same byline and year are likely passages of one, too.
fn works(dataset: &Dataset, documents: Option<&[u32]>) -> Vec<Vec<usize>> {
    let origin = |paper: usize| dataset.text(paper).year.map(|year| (year, &dataset.bylines[paper]));
    let mut works: Vec<Vec<usize>> = Vec::new();
    let mut work_of_document = vec![None; dataset.paper_count()];
    for paper in 0..dataset.paper_count() {
        let document = documents.map_or(paper, |documents| documents[paper] as usize);
        let work = *work_of_document[document].get_or_insert_with(|| {
            if paper == 0 || origin(paper).is_none() || origin(paper) != origin(paper - 1) {
                works.push(Vec::new());
            }
            works.len() - 1
        });
        works[work].push(paper);
    }
    works
}

fn example(evidence: &Evidence, byline: &[u32], candidates: &[u32], rng: &mut Rng) -> Example {
    let mut is_taken = vec![false; evidence.votes().len()];
    let mut chosen: Vec<u32> = byline.sample(rng, MOST_TRUE_AUTHORS).copied().collect();
    let true_authors = chosen.len();
    byline.iter().for_each(|&author| is_taken[author as usize] = true);

    let rivals = candidates.iter().copied().filter(|&author| !is_taken[author as usize]);
    let votes = rivals.map(|author| (author, evidence.votes()[author as usize]));
    chosen.extend(best(votes, LEADING_CANDIDATES - true_authors).into_iter().map(|(author, _)| author));
    chosen.iter().for_each(|&author| is_taken[author as usize] = true);
    let mut log_weights = vec![0.0; chosen.len()];

    let others: Vec<u32> = candidates.iter().copied().filter(|&author| !is_taken[author as usize]).collect();
    chosen.extend(others.sample(rng, RANDOM_CANDIDATES));
    let stands_for = (others.len() as f32 / RANDOM_CANDIDATES as f32).max(1.0);
    log_weights.resize(chosen.len(), libm::logf(stands_for));

    chosen.resize(chosen.len().next_multiple_of(4), 0);
    log_weights.resize(chosen.len(), f32::NEG_INFINITY);
    let candidates = chosen.as_chunks().0.iter().map(|&authors| evidence.block_of(authors)).collect();
    Example { candidates, true_authors, log_weights }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Text;
    use crate::math::seeded;

    #[test]
    fn passages_of_one_text_are_set_aside_together_and_only_once() {
        let mut dataset = Dataset::empty(1, 4);
        for passage in 0..120 {
            dataset
                .push(Text { words: &[0], title_length: 0, year: Some(passage / 3) }, [passage as u32 / 30]);
        }
        let parts = folds(&dataset, None, &mut seeded(0, 0));
        assert!(parts.iter().all(|part| part.chunks(3).all(|run| run[0] % 3 == 0 && run[2] == run[0] + 2)));
        let mut all = parts.concat();
        all.sort_unstable();
        assert_eq!(all, Vec::from_iter(0..120));
    }

    #[test]
    fn undated_passages_are_set_aside_with_their_document() {
        let dataset = Dataset::of(1, 1, &[(&[0][..], &[0][..]); 4]);
        assert_eq!(works(&dataset, Some(&[0, 1, 0, 1])), [[0, 2], [1, 3]]);
    }
}
