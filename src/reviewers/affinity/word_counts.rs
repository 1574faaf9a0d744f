//! The words of profiles and submissions. They need a vocabulary of their own, since submissions and given
//! papers bring words that the corpus lacks.

use super::NEAREST;
use crate::corpus::{Dataset, Lexicon, PaperId, Ragged, Record, Text, Vocabulary, WordSettings, tokens};
use crate::math::best_rows;
use crate::stored::stored;
use crate::vectors::{WordWeights, sparse};

/// How common words were among the compared texts: enough to explain any pairing later.
#[derive(Clone)]
pub(crate) struct WordCounts {
    text_count: usize,
    vocabulary: Vocabulary,
}
stored!(WordCounts { "text_count": text_count, "vocabulary": vocabulary });

impl WordCounts {
    /// Also gives the texts in its word numbers, with the reviewers as their authors.
    pub(super) fn new(texts: Vec<Record>, profiles: &Ragged<u32>, settings: WordSettings) -> (Self, Dataset) {
        let (text_count, lexicon) = (texts.len(), Lexicon::new(texts.iter()));
        drop(texts);
        let papers: Vec<_> = (0..text_count as u32).map(PaperId).collect();
        // A title, or a few keywords, may be all that there is. Words of one text show how foreign it is.
        let settings = WordSettings { use_titles: true, min_papers: Some(1), ..settings };
        let vocabulary = Vocabulary::new(&lexicon, &papers, &settings);
        let numbers: Vec<_> = lexicon.words().iter().map(|word| vocabulary.number(word)).collect();
        let known = |tokens: &[u32]| tokens.iter().filter_map(|&token| numbers[token as usize]).collect();

        let mut dataset = Dataset::empty(vocabulary.len(), profiles.len());
        for (&paper, reviewers) in papers.iter().zip(profiles.transposed(text_count).rows()) {
            let parts: [Vec<u32>; 2] = lexicon.tokens(paper, true).map(known);
            let text = Text { words: &parts.concat(), title_length: parts[0].len(), year: None };
            dataset.push(text, reviewers.iter().copied());
        }
        (Self { text_count, vocabulary }, dataset)
    }

    /// The words that a submission shares most with the nearest of some papers, and those papers' places.
    pub(crate) fn explain(
        &self,
        submission: &Record,
        papers: &[Record],
        word_count: usize,
    ) -> (Vec<String>, Vec<usize>) {
        let weights = WordWeights::from_counts(self.vocabulary.paper_counts(), self.text_count);
        let submission = weights.vector(&self.numbers(submission));
        let papers: Vec<_> = papers.iter().map(|paper| weights.vector(&self.numbers(paper))).collect();
        let cosines: Vec<_> = papers.iter().map(|paper| sparse::dot(&submission, paper)).collect();
        let related = best_rows(&cosines, NEAREST).into_iter().filter(|&(_, cosine)| cosine > 0.0);
        let nearest: Vec<_> = related.map(|(paper, _)| paper as usize).collect();
        let centroid = sparse::centroid(nearest.iter().map(|&paper| &papers[paper][..]));
        let shared = sparse::shared_terms(&submission, &centroid, word_count);
        (shared.into_iter().map(|(word, _)| self.vocabulary.word(word).to_owned()).collect(), nearest)
    }

    /// Drops the words, which may be confidential. Pairings then have no explanation.
    pub(crate) fn forget(&mut self) {
        self.vocabulary = Vocabulary::new(&Lexicon::default(), &[], self.vocabulary.settings());
    }

    pub(crate) fn is_forgotten(&self) -> bool {
        self.vocabulary.len() == 0
    }

    fn numbers(&self, record: &Record) -> Vec<u32> {
        let mut numbers = Vec::new();
        for part in [&record.title, &record.text] {
            tokens::for_each_word(part, |word, _| numbers.extend(self.vocabulary.number(word)));
        }
        numbers
    }
}
