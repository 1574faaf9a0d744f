//! What the match model sees of a text: its words, and its pairs of neighbouring words.

use std::hint::select_unpredictable;

use super::sparse::{self, Entry};
use super::{SLICE_WORDS, papers_per_slice};
use crate::corpus::{Dataset, Ragged, Text};
use crate::job::Pace;

const STAGE: &str = "Counting words and word pairs";
/// Pairs come from a text's opening only, which bounds their number in full texts.
const OPENING_WORDS: usize = 250;
const PAIR_WEIGHT: f32 = 0.75;
/// A count weighs count / (count + this). Using a word at all says more about a writer than using it often.
const SATURATION: f32 = 0.6;

/// Terms are numbered with the words first and the pairs after them.
#[derive(Clone)]
pub(crate) struct Terms {
    /// For each word, the words that follow it in two papers or more, ascending.
    followers: Ragged<u32>,
    /// The first word of each pair.
    leaders: Vec<u32>,
    paper_counts: Vec<u32>,
    weights: Vec<f32>,
}

impl Terms {
    /// Words in fewer than `fewest_papers` papers get no weight.
    pub(crate) async fn count(dataset: &Dataset, fewest_papers: u32, pace: &Pace) -> Self {
        let mut paper_counts = vec![0; dataset.word_count];
        let mut last_seen = vec![usize::MAX; dataset.word_count];
        let most_pairs = dataset.words.rows().map(|words| words.len().min(OPENING_WORDS)).sum();
        let mut all_pairs = Vec::with_capacity(most_pairs);
        let slice = papers_per_slice(dataset);
        for paper in 0..dataset.paper_count() {
            for &word in &dataset.words[paper] {
                let is_new = std::mem::replace(&mut last_seen[word as usize], paper) != paper;
                paper_counts[word as usize] += u32::from(is_new);
            }
            all_pairs.extend(pairs(dataset.text(paper)));
            if paper % slice == 0 {
                pace.nth_of(0, 2).pause(STAGE, paper, dataset.paper_count()).await;
            }
        }

        let seconds_by_first = Ragged::grouped(dataset.word_count, all_pairs.iter().copied());
        drop(all_pairs);
        let mut followers = Ragged::default();
        for (first, seconds) in seconds_by_first.rows().enumerate() {
            let span = seconds_by_first.span(first);
            if span.start / SLICE_WORDS < span.end / SLICE_WORDS {
                pace.nth_of(1, 2).pause(STAGE, span.start, seconds_by_first.items().len()).await;
            }
            let mut seconds = seconds.to_vec();
            seconds.sort_unstable();
            let repeated = seconds.chunk_by(u32::eq).filter(|run| run.len() > 1);
            paper_counts.extend(repeated.clone().map(|run| run.len() as u32));
            followers.push(repeated.map(|run| run[0]));
        }

        let weight = |(term, &count): (usize, &u32)| {
            let rarity = 1.0 + libm::logf((1 + dataset.paper_count()) as f32 / (1 + count) as f32);
            let kind = if term < dataset.word_count { 1.0 } else { PAIR_WEIGHT };
            if count < fewest_papers { 0.0 } else { rarity * kind }
        };
        let weights = paper_counts.iter().enumerate().map(weight).collect();
        let leaders =
            (0..).zip(followers.rows()).flat_map(|(word, row)| row.iter().map(move |_| word)).collect();
        Self { followers, leaders, paper_counts, weights }
    }

    /// For each term, how many papers hold it.
    pub(crate) fn paper_counts(&self) -> &[u32] {
        &self.paper_counts
    }

    /// For each term, how many of the counted papers have it in their [`Self::vector`].
    pub(crate) fn vector_counts(&self) -> Vec<u32> {
        self.paper_counts
            .iter()
            .zip(&self.weights)
            .map(|(&count, &weight)| if weight > 0.0 { count } else { 0 })
            .collect()
    }

    /// The text's terms, weighted and scaled to length one.
    pub(crate) fn vector(&self, text: Text<'_>) -> Vec<Entry> {
        let mut words = text.words.to_vec();
        words.sort_unstable();
        let mut vector = Vec::with_capacity(2 * words.len().min(OPENING_WORDS));
        vector.extend(words.chunk_by(u32::eq).map(|run| (run[0], run.len() as f32)));
        self.pair_terms(&pairs(text)).for_each(|term| vector.push((term, 1.0)));
        for (term, value) in &mut vector {
            *value = *value / (*value + SATURATION) * self.weights[*term as usize];
        }
        vector.retain(|&(_, weight)| weight > 0.0);
        sparse::unit(vector)
    }

    /// The word of a term, and the second word of a pair.
    pub(crate) fn words_of(&self, term: u32) -> (u32, Option<u32>) {
        match (term as usize).checked_sub(self.followers.len()) {
            None => (term, None),
            Some(place) => (self.leaders[place], Some(self.followers.items()[place])),
        }
    }

    pub(crate) fn is_pair(&self, term: usize) -> bool {
        term >= self.followers.len()
    }

    /// The binary searches for all pairs go in step, so that their cache misses overlap.
    fn pair_terms(&self, pairs: &[(u32, u32)]) -> impl Iterator<Item = u32> + use<'_> {
        let followers = self.followers.items();
        let search = |&(first, second): &(u32, u32)| {
            let span = self.followers.span(first as usize);
            (span.start, span.len(), second)
        };
        let mut searches: Vec<_> = pairs.iter().map(search).collect();
        searches.retain(|&(_, length, _)| length > 0);
        let longest = searches.iter().map(|&(_, length, _)| length).max().unwrap_or(1);
        for _ in 0..longest.next_power_of_two().ilog2() {
            for (start, length, second) in &mut searches {
                let half = *length / 2;
                *start = select_unpredictable(followers[*start + half] <= *second, *start + half, *start);
                *length -= half;
            }
        }
        let found = searches.into_iter().filter(|&(place, _, second)| followers[place] == second);
        found.map(|(place, ..)| (self.followers.len() + place) as u32)
    }
}

/// The distinct pairs of a text, ascending.
fn pairs(text: Text<'_>) -> Vec<(u32, u32)> {
    let (title, body) = text.words.split_at(text.title_length);
    let body = if is_bag(body) { &[] } else { &body[..body.len().min(OPENING_WORDS)] };
    let mut pairs: Vec<_> = title.windows(2).chain(body.windows(2)).map(|pair| (pair[0], pair[1])).collect();
    pairs.retain(|(first, second)| first != second);
    // One comparison for both words takes no branch.
    pairs.sort_unstable_by_key(|&(first, second)| u64::from(first) << 32 | u64::from(second));
    pairs.dedup();
    pairs
}

/// Some sources give texts as sorted words. Neighbours mean nothing there.
fn is_bag(words: &[u32]) -> bool {
    let stutters = words.windows(2).filter(|pair| pair[0] == pair[1]).count();
    words.len() >= 8 && (words.is_sorted() || stutters * 5 > words.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::{Job, Script};

    fn terms_of(words: &[u32], papers: &[(&[u32], &[u32])]) -> Vec<(u32, Option<u32>)> {
        let dataset = Dataset::of(9, 1, papers);
        let counting = Script::new(|pace| async move { Ok(Terms::count(&dataset, 1, &pace).await) });
        let terms = counting.run(|_| {}).unwrap();
        let vector = terms.vector(Text { words, ..Text::default() });
        assert!(vector.is_sorted_by_key(|&(term, _)| term));
        vector.into_iter().map(|(term, _)| terms.words_of(term)).collect()
    }

    #[test]
    fn a_pair_is_a_term_once_two_papers_hold_it() {
        let terms = terms_of(&[2, 0, 1], &[(&[2, 0, 1, 0, 1], &[0]), (&[3, 2, 0], &[0])]);
        assert_eq!(terms, [(0, None), (1, None), (2, None), (2, Some(0))]);
    }

    #[test]
    fn each_pair_is_found_among_any_number_of_followers() {
        // Word n is followed by all smaller ones.
        let known: Vec<_> = (0..9).flat_map(|first| (0..first).map(move |second| [first, second])).collect();
        let papers: Vec<(&[u32], &[u32])> =
            known.iter().chain(&known).map(|pair| (&pair[..], &[0][..])).collect();
        for (first, second) in (0..81).map(|number| (number / 9, number % 9)) {
            let terms = terms_of(&[8, 7, first, second], &papers);
            assert_eq!(terms.contains(&(first, Some(second))), second < first, "{first} {second}");
        }
    }

    #[test]
    fn sorted_texts_have_no_pairs() {
        for bag in [[0, 1, 2, 3, 4, 5, 6, 7], [5, 5, 2, 7, 7, 7, 1, 1]] {
            let terms = terms_of(&bag, &[(&bag, &[0]), (&bag, &[0])]);
            assert!(terms.iter().all(|(_, second)| second.is_none()));
        }
    }
}
