//! Cutting the samples into pieces of one length, so that a long book and a short one count alike.

use super::Sample;
use super::features::{Features, Tokens, windows};
use crate::job::Pace;

/// The classifier's work grows with the square of this.
pub(super) const MOST_PIECES: usize = 800;
const USUAL_WORDS: usize = 1000;
const MOST_WORDS: usize = 2000;
const SLICE_PIECES: usize = 100;

pub(super) struct Piece {
    pub(super) sample: usize,
    pub(super) authors: Vec<u32>,
    pub(super) rates: Vec<f32>,
}

impl AsRef<[f32]> for Piece {
    fn as_ref(&self) -> &[f32] {
        &self.rates
    }
}

/// Three quarters of the texts are at least as long as a piece.
pub(super) fn piece_words(texts: &[Tokens]) -> usize {
    let mut lengths: Vec<_> = texts.iter().map(Tokens::word_count).collect();
    lengths.sort_unstable();
    let affordable = (lengths.iter().sum::<usize>() / MOST_PIECES).clamp(USUAL_WORDS, MOST_WORDS);
    affordable.min(lengths[lengths.len() / 4]).max(1)
}

/// Where there would be too many, the authors with the most give up pieces first. Every author keeps one.
pub(super) async fn cut<Live>(
    samples: &[Sample],
    texts: &[Tokens],
    features: &Features,
    words: usize,
    most: usize,
    pace: &Pace<Live>,
) -> Vec<Piece> {
    let wanted = |text: &Tokens| ((text.word_count() + words / 2) / words).max(1);
    let author_count = samples.iter().flat_map(|sample| &sample.authors).max().map_or(0, |last| last + 1);
    let mut totals = vec![0; author_count as usize];
    for (sample, text) in samples.iter().zip(texts) {
        totals[sample.authors[0] as usize] += wanted(text);
    }
    let quotas = Vec::from_iter(1..=totals.iter().copied().max().unwrap_or(1));
    let fits = |quota: &usize| totals.iter().map(|total| total.min(quota)).sum::<usize>() <= most;
    let quota = quotas.partition_point(fits).max(1);

    let (mut pieces, mut passed, mut has_piece) =
        (Vec::new(), vec![0; totals.len()], vec![false; totals.len()]);
    for (number, (sample, text)) in samples.iter().zip(texts).enumerate() {
        let first = sample.authors[0] as usize;
        let due = |passed: usize| (passed * quota.min(totals[first])).div_ceil(totals[first]);
        let is_needed = sample.authors.iter().any(|&author| !has_piece[author as usize]);
        let count = (due(passed[first] + wanted(text)) - due(passed[first])).max(is_needed.into());
        passed[first] += wanted(text);
        for window in windows(text.whole(), words, count) {
            let rates = features.rates(text, &window);
            pieces.push(Piece { sample: number, authors: sample.authors.clone(), rates });
            sample.authors.iter().for_each(|&author| has_piece[author as usize] = true);
            if pieces.len() % SLICE_PIECES == 0 {
                pace.pause("Cutting the texts into pieces", number, samples.len()).await;
            }
        }
    }
    pieces
}
