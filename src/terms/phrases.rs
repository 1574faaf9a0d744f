//! Which runs of words are terms, and which of those name a subject.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::LONGEST_PHRASE;
use super::reading::Token;
use super::spelling::{Key, Kind, Word};
use super::stress::{Stress, is_stressed};
use crate::job::Pace;

/// Below this burstiness a word belongs to the genre, like "propose".
const STOCK_WORD: f32 = 0.11;
const SUBJECT_WORD: f32 = 0.24;
const SUBJECT_PHRASE: f32 = 0.17;
/// For a phrase that begins or ends with a stock word.
const SUBJECT_DESPITE_STOCK_WORD: f32 = 0.36;
/// A phrase with a stop word inside must account for this share of the uses of one of its ends.
const BOND_OVER_STOP_WORD: f32 = 0.2;
/// A term is a fragment if one longer term has this share of its uses.
const FRAGMENT: f32 = 0.7;
/// A whole term meets a stop word or punctuation, on each side, this often at least against the mean word.
const FREE_ENDS: f32 = 0.4;
/// Where titles say what papers are about, a single word names a subject only if this share of its papers have it there.
const IN_TITLES: f32 = 0.03;
/// A phrase in this share of all titles is the corpus's own subject, which too many repeat for that to stand out.
const OF_THE_CORPUS: f32 = 0.25;
/// The uses that make a term of what only one paper has, unless its title has it too.
const USES_IN_ONE_PAPER: u32 = 4;
/// How often a pass over the texts pauses.
const SLICES: usize = 500;

/// A text's tokens, and the word that each stands for.
pub(super) struct Text<'a> {
    pub(super) tokens: &'a [Token],
    pub(super) words: Vec<Word>,
    pub(super) has_body: bool,
    /// Whether it is of a story or a play.
    pub(super) has_characters: bool,
}

impl Text<'_> {
    /// Visits every run of words within punctuation. A run grows only while `visit` says so.
    pub(super) fn for_each_run(&self, mut visit: impl FnMut(Range<usize>, Key) -> bool) {
        for start in 0..self.words.len() {
            let mut key = Key::EMPTY;
            for last in start..self.words.len().min(start + LONGEST_PHRASE) {
                key = key.then(self.words[last].key);
                let is_broken = last > start && self.tokens[last].is(Token::AFTER_BREAK);
                if is_broken || !visit(start..last + 1, key) {
                    break;
                }
            }
        }
    }

    pub(super) fn ends(&self, run: &Range<usize>) -> [Kind; 2] {
        [self.words[run.start].kind, self.words[run.end - 1].kind]
    }

    /// Not so for "1901, § 3".
    fn has_telling_title(&self) -> bool {
        let title = self.tokens.iter().zip(&self.words).take_while(|(token, _)| token.is(Token::IN_TITLE));
        title.filter(|(_, word)| word.kind == Kind::Content).count() >= 4
    }

    /// Whether no content word touches the run, before it and after it. Unspaced scripts cannot tell.
    fn free_ends(&self, run: &Range<usize>) -> [bool; 2] {
        let parts = |at: usize, neighbour: usize| {
            self.tokens.get(at).is_none_or(|token| token.is(Token::AFTER_BREAK | Token::UNSPACED))
                || self.words[neighbour].kind == Kind::Grammar
        };
        [parts(run.start, run.start.saturating_sub(1)), parts(run.end, run.end)]
    }
}

/// What a run of words is to the corpus.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Role {
    /// A stock word of the genre.
    General,
    /// It tells subjects apart but names none, like "federated" or "large language".
    Part,
    Subject,
}

#[derive(Default)]
struct Candidate {
    words: Vec<Word>,
    uses: u32,
    free_ends: [u32; 2],
    before_stop: u32,
    titles: u32,
    stress: Stress,
    /// The uses of the commonest term that has one more word.
    inside_longer: u32,
}

/// A candidate's uses in the text that is being read.
#[derive(Default)]
struct InText {
    uses: u32,
    is_in_title: bool,
}

/// The words and phrases that recur, in a fixed order.
pub(super) async fn find(texts: &[Text<'_>], min_papers: u32, pace: &Pace) -> Vec<(Key, Role)> {
    let recurring = recurring(texts, &pace.nth_of(0, 2)).await;
    let mut candidates = candidates(texts, recurring, &pace.nth_of(1, 2)).await;
    let papers = || texts.iter().filter(|text| !text.has_characters);
    let paper_count = papers().count();
    let with_body = texts.iter().filter(|text| text.has_body).count();
    let burstiness = |candidate: &Candidate| candidate.stress.burstiness(with_body, texts.len());
    let is_common = |candidate: &Candidate| {
        candidate.stress.papers >= min_papers
            || min_papers <= 2 && (candidate.uses >= USES_IN_ONE_PAPER || candidate.titles > 0)
    };
    candidates.retain(|_, candidate| is_common(candidate));

    let singles = || candidates.values().filter(|candidate| candidate.words.len() == 1);
    let total = |count: fn(&Candidate) -> u32| singles().map(count).sum::<u32>() as f32;
    let usual_free_ends = total(|word| word.free_ends[1]) / total(|word| word.uses).max(1.0);
    let is_whole = |candidate: &Candidate| {
        let least = FREE_ENDS * usual_free_ends * candidate.uses as f32;
        candidate.free_ends.iter().all(|&free| free as f32 >= least)
    };
    let is_bursty = |candidate: &Candidate| {
        let (own, words) = (burstiness(candidate), &candidate.words);
        let ends = [words[0], words[words.len() - 1]].map(|word| candidates.get(&word.key));
        let is_bound = |end: &Candidate| candidate.uses as f32 >= BOND_OVER_STOP_WORD * end.uses as f32;
        let is_stock = |end: &&Candidate| burstiness(end) < STOCK_WORD && !is_bound(end);
        let has_stop_word = words.iter().any(|word| word.kind == Kind::Grammar);
        match ends.iter().flatten() {
            _ if words.len() == 1 => own >= SUBJECT_WORD,
            // "The Same Subject Continued" is in many titles too, but in no text.
            _ if !has_stop_word && candidate.titles as f32 >= OF_THE_CORPUS * paper_count.max(20) as f32 => {
                2 * candidate.uses >= 3 * candidate.titles || own >= SUBJECT_PHRASE
            }
            ends if has_stop_word
                && (candidate.stress.papers < 2 || !ends.clone().any(|end| is_bound(end))) =>
            {
                false
            }
            ends if ends.clone().copied().any(|end| is_stock(&end)) => own >= SUBJECT_DESPITE_STOCK_WORD,
            _ => own >= if has_stop_word { SUBJECT_WORD } else { SUBJECT_PHRASE },
        }
    };
    let bursty: Vec<_> = candidates.iter().map(|(&key, all)| (key, is_bursty(all), is_whole(all))).collect();

    // Even a phrase that is no subject makes a fragment of a word: "art" in "state of the art".
    for &(key, ..) in bursty.iter().filter(|&&(.., is_whole)| is_whole) {
        let (words, uses) = (candidates[&key].words.clone(), candidates[&key].uses);
        let inner = (1..words.len()).flat_map(|length| words.windows(length)).map(Key::of_words);
        for key in inner {
            candidates.entry(key).and_modify(|part| part.inside_longer = part.inside_longer.max(uses));
        }
    }
    let has_titles = 2 * papers().filter(|text| text.has_telling_title()).count() > paper_count;
    let role = |(key, is_bursty, is_whole): (Key, bool, bool)| {
        let candidate = &candidates[&key];
        let is_most = |uses: u32| uses as f32 >= FRAGMENT * candidate.uses as f32;
        let is_word = candidate.words.len() == 1;
        // "Mr." and "Fig." always have their stop.
        let is_abbreviation = is_word && candidate.uses >= 5 && is_most(candidate.before_stop);
        let is_titled =
            !is_word || !has_titles || candidate.titles as f32 >= IN_TITLES * candidate.stress.papers as f32;
        match () {
            () if !is_bursty || is_abbreviation => is_word.then_some((key, Role::General)),
            () if is_whole && is_titled && !is_most(candidate.inside_longer) => Some((key, Role::Subject)),
            () => (candidate.words.len() <= 2).then_some((key, Role::Part)),
        }
    };
    let mut found: Vec<_> = bursty.into_iter().filter_map(role).collect();
    found.sort_unstable_by_key(|&(key, _)| key);
    found
}

/// The runs that occur twice. Longer ones are counted only if their first two words do, which saves memory.
async fn recurring(texts: &[Text<'_>], pace: &Pace) -> FxHashMap<Key, u32> {
    let mut counts: FxHashMap<Key, u32> = FxHashMap::default();
    for (pass, longest) in [2, LONGEST_PHRASE].into_iter().enumerate() {
        for (done, text) in texts.iter().enumerate() {
            pause(&pace.nth_of(pass, 2), done, texts.len()).await;
            text.for_each_run(|run, key| {
                if text.words[run.start].kind != Kind::Content || run.len() > longest {
                    return false;
                }
                if longest == 2 || run.len() > 2 {
                    *counts.entry(key).or_default() += 1;
                    return true;
                }
                counts.contains_key(&key)
            });
        }
        counts.retain(|_, count| *count >= 2 || texts.len() < 20);
    }
    counts
}

async fn candidates(
    texts: &[Text<'_>],
    mut places: FxHashMap<Key, u32>,
    pace: &Pace,
) -> FxHashMap<Key, Candidate> {
    const UNSEEN: u32 = u32::MAX;
    // Each recurring run gets its place among the candidates, so that a use takes one lookup.
    places.values_mut().for_each(|place| *place = UNSEEN);
    let (mut candidates, mut in_text) =
        (Vec::<(Key, Candidate, InText)>::with_capacity(places.len()), Vec::new());
    for (done, text) in texts.iter().enumerate() {
        pause(pace, done, texts.len()).await;
        text.for_each_run(|run, key| {
            let [first, last] = text.ends(&run);
            let Some(place) = (first == Kind::Content).then(|| places.get_mut(&key)).flatten() else {
                return false;
            };
            if last == Kind::Content {
                if *place == UNSEEN {
                    *place = candidates.len() as u32;
                    candidates.push((key, Candidate::default(), InText::default()));
                }
                let (_, candidate, here) = &mut candidates[*place as usize];
                candidate.add_use(text, &run);
                if here.uses == 0 {
                    in_text.push(*place);
                }
                here.uses += 1;
                here.is_in_title |= text.tokens[run.start].is(Token::IN_TITLE);
            }
            true
        });
        for place in in_text.drain(..) {
            let (_, candidate, here) = &mut candidates[place as usize];
            let InText { uses, is_in_title } = std::mem::take(here);
            candidate.stress.add(text.has_body, is_stressed(uses, is_in_title, text.tokens.len()));
            candidate.titles += u32::from(is_in_title);
        }
    }
    candidates.into_iter().map(|(key, candidate, _)| (key, candidate)).collect()
}

impl Candidate {
    fn add_use(&mut self, text: &Text<'_>, run: &Range<usize>) {
        // An acronym is one token, but the phrase that it stands for is judged as a phrase.
        if run.len() > self.words.len() {
            self.words = text.words[run.clone()].to_vec();
        }
        self.uses += 1;
        self.before_stop += u32::from(text.tokens[run.end - 1].is(Token::BEFORE_STOP));
        for (count, is_free) in self.free_ends.iter_mut().zip(text.free_ends(run)) {
            *count += u32::from(is_free);
        }
    }
}

pub(super) async fn pause(pace: &Pace, done: usize, texts: usize) {
    if done.is_multiple_of(texts.div_ceil(SLICES)) {
        pace.pause("Finding terms", done, texts).await;
    }
}
