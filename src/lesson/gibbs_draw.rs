//! One draw of the topic model's sampler on the tiny corpus, with every number behind it.

use ndarray::Array2;
use serde::Serialize;
use tsify::Tsify;

use super::tiny::{self, AUTHORS, MOST_STEPS, WORDS};
use crate::error::{Result, check_range};
use crate::models::topics::textbook::TextbookSampler;

const TOPICS: usize = 2;
const ALPHA: f32 = 0.5;
/// Ten times the default, so that no choice is too unlikely to see.
const BETA: f32 = 0.1;

#[derive(Serialize, Tsify)]
pub(crate) struct GibbsDraw {
    pub(super) alpha: f32,
    pub(super) beta: f32,
    pub(super) bylines: Vec<Vec<&'static str>>,
    /// Which of the tokens is drawn.
    pub(super) place: usize,
    /// The counts leave that token out.
    pub(super) before: SamplerState,
    pub(super) choices: Vec<GibbsChoice>,
    pub(super) after: SamplerState,
}

#[derive(Debug, PartialEq, Serialize, Tsify)]
pub(crate) struct SamplerState {
    pub(super) tokens: Vec<LabelledToken>,
    pub(super) words: Vec<TopicCounts>,
    pub(super) authors: Vec<TopicCounts>,
}

#[derive(Debug, PartialEq, Serialize, Tsify)]
pub(crate) struct LabelledToken {
    pub(super) paper: usize,
    pub(super) word: &'static str,
    pub(super) author: &'static str,
    pub(super) topic: usize,
}

/// How many tokens of a word, or of an author, each topic has.
#[derive(Debug, PartialEq, Serialize, Tsify)]
pub(crate) struct TopicCounts {
    pub(super) name: &'static str,
    pub(super) counts: Vec<u32>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GibbsChoice {
    pub(super) author: &'static str,
    pub(super) topic: usize,
    pub(super) of_word: GibbsFactor,
    pub(super) of_author: GibbsFactor,
    pub(super) probability: f32,
}

/// A share of some tokens, smoothed by a prior.
#[derive(Serialize, Tsify)]
pub(crate) struct GibbsFactor {
    pub(super) count: u32,
    pub(super) total: u32,
    pub(super) value: f32,
}

impl GibbsDraw {
    /// The draw that follows `done` others. Tokens take turns in reading order.
    pub(crate) fn new(seed: u32, done: usize) -> Result<Self> {
        check_range("The number of draws", done, 0, MOST_STEPS)?;
        let dataset = tiny::dataset();
        let bylines = dataset.bylines.rows().map(|byline| tiny::named(&AUTHORS, byline)).collect();
        let mut sampler = TextbookSampler::new(dataset, TOPICS, ALPHA, BETA, seed);
        let tokens = sampler.tokens().len();
        for draw in 0..done {
            sampler.redraw(draw % tokens);
        }
        let place = done % tokens;
        let (before, choices) = (state(&sampler, Some(place)), choices(&sampler, place));
        sampler.redraw(place);
        Ok(Self { alpha: ALPHA, beta: BETA, bylines, place, before, choices, after: state(&sampler, None) })
    }
}

fn state(sampler: &TextbookSampler, without: Option<usize>) -> SamplerState {
    let named = |names: &[&'static str], table: Array2<u32>| {
        let rows = names.iter().zip(table.rows());
        rows.map(|(&name, counts)| TopicCounts { name, counts: counts.to_vec() }).collect()
    };
    let tokens = sampler.tokens().iter().map(|token| LabelledToken {
        paper: token.paper,
        word: WORDS[token.word],
        author: AUTHORS[token.author],
        topic: token.topic,
    });
    let (words, authors) = sampler.counts(without);
    SamplerState { tokens: tokens.collect(), words: named(&WORDS, words), authors: named(&AUTHORS, authors) }
}

fn choices(sampler: &TextbookSampler, place: usize) -> Vec<GibbsChoice> {
    let (words, authors) = sampler.counts(Some(place));
    let word = sampler.tokens()[place].word;
    let shown = sampler.choices(place).into_iter().map(|choice| GibbsChoice {
        author: AUTHORS[choice.author],
        topic: choice.topic,
        of_word: GibbsFactor {
            count: words[(word, choice.topic)],
            total: words.column(choice.topic).sum(),
            value: choice.word_factor,
        },
        of_author: GibbsFactor {
            count: authors[(choice.author, choice.topic)],
            total: authors.row(choice.author).sum(),
            value: choice.author_factor,
        },
        probability: choice.probability,
    });
    shown.collect()
}
