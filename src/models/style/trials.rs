//! Asking the scorers about texts that they have not seen: with the whole text left out, and with its author too.

use super::features::{Features, Tokens, windows};
use super::pieces::Piece;
use super::ridge::Solution;
use super::scorers::{Covering, Scorers, Scores};
use super::{Method, Sample};
use crate::evaluate::calibration::{Calibration, Disguise, FEWEST_DOCUMENTS, Trial};
use crate::job::Pace;

/// The lengths that are tried, as multiples of a piece's.
const LENGTHS: [f32; 6] = [0.0625, 0.125, 0.25, 0.5, 1.0, 3.0];
const FEWEST_WORDS: usize = 40;
const WANTED_TRIALS: usize = 300;
const MOST_TRIALS_OF_A_TEXT: usize = 8;
const MOST_TEXTS: usize = 150;
/// Each text that is left out costs a pass over all authors.
const MOST_PASSES: usize = 400_000;
/// The shares of Delta in the mixture that the corpus chooses from.
const DELTA_SHARES: [f32; 4] = [0.0, 0.3, 0.6, 1.0];
/// A greater share must put the author first in this share of the trials more.
const LEAST_GAIN: f32 = 0.01;
/// Only for rounding errors.
const LEAST_MARGIN: f32 = 1e-3;
const STRANGER_SHARE: f32 = 1.0 / 3.0;

pub(super) struct Rehearsal<'a> {
    pub(super) samples: &'a [Sample],
    pub(super) texts: &'a [Tokens],
    pub(super) features: &'a Features,
    pub(super) pieces: &'a [Piece],
    pub(super) piece_words: usize,
    pub(super) scorers: &'a Scorers,
    pub(super) solution: Option<&'a Solution>,
    pub(super) author_count: usize,
}

struct Outcome<'a> {
    scores: Scores,
    authors: &'a [u32],
    is_stranger: bool,
}

/// For each length.
pub(super) struct Outcomes<'a>(Vec<Vec<Outcome<'a>>>);

impl<'a> Rehearsal<'a> {
    pub(super) async fn run<Live>(&self, pace: &Pace<Live>) -> Outcomes<'a> {
        let turns = self.texts_to_try();
        let chosen: Vec<_> = turns.iter().map(|&(_, sample)| sample).collect();
        let lengths = self.lengths(&chosen);
        let each = WANTED_TRIALS.div_ceil(chosen.len().max(1)).min(MOST_TRIALS_OF_A_TEXT);
        let mut outcomes: Vec<Vec<_>> = lengths.iter().map(|_| Vec::new()).collect();
        let mut unseen = self.without(|_| false);
        for (done, &(turn, sample)) in turns.iter().enumerate() {
            // A text of every author is left out at once. Otherwise the true author alone would be short of one.
            if done == 0 || turns[done - 1].0 != turn {
                let is_in_turn = |piece: &Piece| turns.binary_search(&(turn, piece.sample)).is_ok();
                unseen = self.without(is_in_turn);
            }
            let (text, authors) = (&self.texts[sample], &self.samples[sample].authors[..]);
            let disguise = Disguise::of(authors, self.author_count);
            let unknown = matches!(disguise, Some(Disguise::HeldOut))
                .then(|| self.without(|piece| piece.authors.iter().any(|author| authors.contains(author))));
            for (&length, outcomes) in lengths.iter().zip(&mut outcomes) {
                let count = each.min(text.word_count() / length);
                for (number, window) in windows(text.whole(), length, count).enumerate() {
                    let covering = Covering::new(self.features, text, window, self.piece_words);
                    outcomes.push(Outcome { scores: unseen.score(&covering), authors, is_stranger: false });
                    if let Some(disguise) = disguise.filter(|_| (done + number) % 2 == 0) {
                        let mut scores = unknown.as_ref().unwrap_or(&unseen).score(&covering);
                        if let Disguise::AsCloseAs(rival) = disguise {
                            scores.level_distances(rival);
                        }
                        outcomes.push(Outcome { scores, authors: &[], is_stranger: true });
                    }
                }
                pace.pause("Trying texts and authors that were held out", done, chosen.len()).await;
            }
        }
        Outcomes(outcomes)
    }

    fn without(&self, is_left_out: impl Fn(&Piece) -> bool) -> Scorers {
        let rows: Vec<_> = (0..self.pieces.len()).filter(|&row| is_left_out(&self.pieces[row])).collect();
        self.scorers.without(self.pieces, self.solution, &rows)
    }

    /// Texts of which an author has another, each with its turn. Authors take turns, so that the prolific do not fill the list.
    fn texts_to_try(&self) -> Vec<(usize, usize)> {
        let mut shelves = vec![Vec::new(); self.author_count];
        for run in self.pieces.chunk_by(|a, b| a.sample == b.sample) {
            run[0].authors.iter().for_each(|&author| shelves[author as usize].push(run[0].sample));
        }
        let turns = shelves.iter().filter(|shelf| shelf.len() > 1).flat_map(|shelf| shelf.iter().enumerate());
        let mut turns: Vec<_> = turns.map(|(turn, &sample)| (turn, sample)).collect();
        turns.sort_unstable();
        let mut is_taken = vec![false; self.samples.len()];
        let distinct =
            turns.into_iter().filter(|&(_, sample)| !std::mem::replace(&mut is_taken[sample], true));
        distinct.take(MOST_TEXTS.min(MOST_PASSES / self.author_count)).collect()
    }

    /// None is longer than half of the texts, and enough different texts are as long as each.
    fn lengths(&self, chosen: &[usize]) -> Vec<usize> {
        let mut counts: Vec<_> = chosen.iter().map(|&sample| self.texts[sample].word_count()).collect();
        counts.sort_unstable_by(|a, b| b.cmp(a));
        let Some(&longest) = counts.get((counts.len() / 2).max(FEWEST_DOCUMENTS - 1)) else {
            return Vec::new();
        };
        let mut lengths =
            LENGTHS.map(|factor| longest.min((factor * self.piece_words as f32) as usize)).to_vec();
        lengths.retain(|&length| length >= FEWEST_WORDS);
        lengths.dedup();
        lengths
    }
}

impl Outcomes<'_> {
    /// The share that puts the author first most often in the longer trials.
    pub(super) fn best_delta_share(&self) -> f32 {
        let known = || self.0.iter().rev().take(3).flatten().filter(|outcome| !outcome.is_stranger);
        let mut chosen = (DELTA_SHARES[0], f32::MIN);
        for share in DELTA_SHARES {
            let hits = known().filter(|outcome| outcome.trial(Method::Mixed, share).is_first_right()).count();
            if hits as f32 > chosen.1 + LEAST_GAIN * known().count() as f32 {
                chosen = (share, hits as f32);
            }
        }
        chosen.0
    }

    pub(super) fn calibration(&self, method: Method, delta_share: f32) -> Calibration {
        let trials = |outcomes: &Vec<Outcome<'_>>| {
            outcomes.iter().map(|outcome| outcome.trial(method, delta_share)).collect()
        };
        Calibration::fit(&self.0.iter().map(trials).collect::<Vec<_>>(), STRANGER_SHARE, LEAST_MARGIN)
    }
}

impl Outcome<'_> {
    fn trial(&self, method: Method, delta_share: f32) -> Trial {
        let fit = method.fit(&self.scores, delta_share);
        Trial::new(&fit, |author| self.authors.contains(&author), self.is_stranger)
    }
}
