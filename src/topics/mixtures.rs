//! The topics of an author or a paper, and of each word of a paper.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::TopicView;
use crate::corpus::{AuthorId, AuthorLine, Basis, PaperId, PaperLine, tokens};
use crate::error::{Result, error};
use crate::math::{best, best_rows, dot};
use crate::models::topics::{Estimate, Sampling};
use crate::table::csv_bytes;

/// With fewer words, or with fewer than twice the prior's T·α, a mixture says little about its author.
const FEWEST_WORDS: f32 = 50.0;
const ROWS_PER_PAGE: usize = 400;

#[derive(Serialize, Tsify)]
pub(crate) struct TopicShare {
    topic: u32,
    name: String,
    pub(super) share: f32,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AuthorMixture {
    /// All topics, the largest first.
    pub(super) mixture: Vec<TopicShare>,
    words: f32,
    pub(super) has_little_text: bool,
}

#[derive(Serialize, Tsify)]
pub(crate) struct PaperAlone {
    paper: PaperLine,
    perplexity: f32,
}

/// A stretch of a paper's text. A word that the model knows has a topic, and a place among the authors.
#[derive(Default, Serialize, Tsify)]
pub(crate) struct Piece {
    pub(super) text: String,
    pub(super) topic: Option<u32>,
    author: Option<u32>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct PaperMixture {
    /// All topics, the largest first.
    pub(super) mixture: Vec<TopicShare>,
    /// The authors whom the model knows, with their shares under the unequal-shares model.
    authors: Vec<(AuthorLine, f32)>,
    pub(super) pieces: Vec<Piece>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum MixtureRows {
    Authors,
    Papers,
}

impl TopicView<'_> {
    pub(crate) fn author_mixture(&self, author: AuthorId) -> Result<AuthorMixture> {
        let Self { basis, topics, .. } = self;
        let (estimate, row) = (topics.model().leading(), trained_row(basis, author)?);
        let words: f32 = estimate.author_topics(row).iter().sum();
        let mixture = self.named(&self.author_shares(row));
        Ok(AuthorMixture { mixture, words, has_little_text: words < self.fewest_words() })
    }

    /// An author's papers with their perplexity had the author written each alone, the highest first.
    pub(crate) fn papers_alone(&self, author: AuthorId) -> Result<Vec<PaperAlone>> {
        let Self { basis, topics, .. } = self;
        let row = trained_row(basis, author)?;
        let alone = |paper| {
            let words = &basis.dataset.words[basis.paper_row(paper)? as usize];
            Some((paper, topics.model().perplexity(words, &[row])? as f32))
        };
        let ranked = best(self.corpus.papers_of(author).filter_map(alone), usize::MAX);
        Ok(ranked
            .into_iter()
            .map(|(paper, perplexity)| PaperAlone { paper: self.corpus.paper_line(paper), perplexity })
            .collect())
    }

    /// The mixture is the whole paper's, and the pieces are those of one part.
    pub(crate) fn paper_mixture(&self, paper: PaperId, part: usize) -> Result<PaperMixture> {
        let Self { basis, topics, .. } = self;
        let outside;
        let (dataset, row) = match basis.paper_row(paper) {
            Some(row) => (&*basis.dataset, row as usize),
            None => {
                outside = basis.held_out_papers(self.corpus, &[paper]);
                (&outside, 0)
            }
        };
        let (words, byline) = (&dataset.words[row], &dataset.bylines[row]);
        if words.is_empty() {
            return Err(error!(TooLittleData, "This paper has no word that the topic model knows."));
        }
        let (estimate, shares) = (topics.model().leading(), topics.model().byline_shares(words, byline));
        let authors = byline.iter().map(|&row| self.corpus.author_line(basis.authors[row as usize]));
        let expected = topics.model().expected_topics(byline, basis.paper_row(paper).map(|row| row as usize));
        let mut pieces =
            pieces(self.corpus.record(paper).part(part), basis, estimate, &expected, byline, &shares);
        // The background has no colour.
        pieces.iter_mut().for_each(|piece| {
            _ = piece.topic.take_if(|topic| *topic as usize == self.described.papers.len())
        });
        Ok(PaperMixture {
            mixture: self.named(&topics.model().of_subjects(estimate.paper_mixture(words, &expected))),
            pieces,
            authors: authors.zip(shares).collect(),
        })
    }

    /// Part of a CSV table with a column for each topic. The header is on page 0; pages past the end are empty.
    pub(crate) fn mixture_page(&self, rows: MixtureRows, page: usize) -> Result<Vec<u8>> {
        let Self { basis, topics, .. } = self;
        let (estimate, fewest_words) = (topics.model().leading(), self.fewest_words());
        let (header, count) = match rows {
            MixtureRows::Authors => (["author", "little_text"], basis.authors.len()),
            MixtureRows::Papers => (["paper", "title"], basis.papers.len()),
        };
        let cells = |row: usize| -> Vec<String> {
            let (labels, mixture) = if rows == MixtureRows::Authors {
                let is_little = estimate.author_topics(row as u32).iter().sum::<f32>() < fewest_words;
                let name = self.corpus.name_now(basis.authors[row]).to_owned();
                ([name, is_little.to_string()], self.author_shares(row as u32))
            } else {
                let record = self.corpus.record(basis.papers[row]);
                ([record.id.clone(), record.title.clone()], self.trained_mixture(row))
            };
            labels.into_iter().chain(mixture.iter().map(|share| format!("{share:.6}"))).collect()
        };
        let is_present = |&row: &usize| match rows {
            MixtureRows::Authors => !basis.is_superseded(self.corpus, row as u32),
            MixtureRows::Papers => self.corpus.has(basis.papers[row]),
        };
        let header = [header.map(str::to_owned).into(), topics.display_names(self.described)].concat();
        let body = (0..count).filter(is_present).skip(page * ROWS_PER_PAGE).take(ROWS_PER_PAGE).map(cells);
        csv_bytes((page == 0).then_some(header).into_iter().chain(body))
    }

    pub(super) fn trained_mixture(&self, row: usize) -> Vec<f32> {
        let (model, dataset) = (self.topics.model(), &self.basis.dataset);
        let expected = model.expected_topics(&dataset.bylines[row], Some(row));
        model.of_subjects(model.leading().paper_mixture(&dataset.words[row], &expected))
    }

    /// Guided topics are so many that the prior would hide a person's few subjects, so their counts stand alone.
    pub(super) fn author_shares(&self, row: u32) -> Vec<f32> {
        let model = self.topics.model();
        match model.plan().sampling {
            Sampling::Guided => model.of_subjects(model.leading().author_topics(row).iter().copied()),
            _ => model.leading().theta(row).collect(),
        }
    }

    fn fewest_words(&self) -> f32 {
        let plan = self.topics.model().plan();
        if plan.sampling == Sampling::Guided {
            return FEWEST_WORDS;
        }
        FEWEST_WORDS.max(2.0 * plan.alpha * plan.topics as f32)
    }

    fn named(&self, mixture: &[f32]) -> Vec<TopicShare> {
        let names = self.topics.display_names(self.described);
        let named = |(topic, share)| TopicShare { topic, name: names[topic as usize].clone(), share };
        best_rows(mixture, usize::MAX).into_iter().map(named).collect()
    }
}

fn trained_row(basis: &Basis, author: AuthorId) -> Result<u32> {
    basis
        .author_row(author)
        .ok_or_else(|| error!(TooLittleData, "The topic model has seen no usable paper by this author."))
}

/// The text, cut so that each known word carries its likeliest topic and author.
fn pieces(
    text: &str,
    basis: &Basis,
    estimate: &Estimate,
    expected: &[f32],
    byline: &[u32],
    shares: &[f32],
) -> Vec<Piece> {
    let thetas: Vec<Vec<f32>> = byline.iter().map(|&author| estimate.theta(author).collect()).collect();
    let likeliest = |scores: &[f32]| best_rows(scores, 1).pop().map(|(place, _)| place);
    let plain = |text: &str| Piece { text: text.to_owned(), ..Piece::default() };
    let (mut pieces, mut end) = (Vec::new(), 0);
    tokens::for_each_word(text, |word, span| {
        let Some(word) = basis.vocabulary.number(word) else {
            return;
        };
        let phi = estimate.phi(word);
        let by_author: Vec<f32> =
            thetas.iter().zip(shares).map(|(theta, share)| share * dot(theta, &phi)).collect();
        // The pairs of Chinese characters overlap.
        let span = span.start.max(end)..span.end.max(end);
        pieces.push(plain(&text[end..span.start]));
        end = span.end;
        let topic = likeliest(&estimate.topics_of_word(word, expected));
        pieces.push(Piece { topic, author: likeliest(&by_author), ..plain(&text[span]) });
    });
    pieces.push(plain(&text[end..]));
    pieces
}
