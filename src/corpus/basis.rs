use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{AuthorId, Corpus, Dataset, PaperId, Record, Text, Vocabulary, WordSettings, tokens};
use crate::error::{Result, ensure};
use crate::math::{best, in_own_call, kept};
use crate::stored::stored;

/// What a set of models is trained on, and what their row numbers mean.
#[derive(Clone)]
pub(crate) struct Basis {
    pub(crate) vocabulary: Vocabulary,
    /// The id of each paper row, ascending.
    pub(crate) papers: Vec<PaperId>,
    /// The id of each author row, ascending.
    pub(crate) authors: Vec<AuthorId>,
    /// Every paper has a word and an author, and every author has a paper.
    pub(crate) dataset: Arc<Dataset>,
}
stored!(Basis { "vocabulary": vocabulary, "papers": papers, "authors": authors, "dataset": dataset });

/// A text from outside, in a basis's word numbers.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Encoded {
    pub(crate) words: Vec<u32>,
    pub(crate) title_length: usize,
    pub(crate) year: Option<i32>,
    /// Words that are neither known nor stop words.
    pub(crate) unknown_words: usize,
}

impl Encoded {
    pub(crate) fn text(&self) -> Text<'_> {
        Text { words: &self.words, title_length: self.title_length, year: self.year }
    }
}

/// A browser gives a worker 4 GB, and the models and the audit need some 35 bytes for each word of the corpus.
pub(crate) const MOST_WORDS_IN_PAGE: usize = 90_000_000;
const MOST_WORDS: usize = if cfg!(target_arch = "wasm32") { MOST_WORDS_IN_PAGE } else { usize::MAX };

fn check_size(words: usize, most: usize) -> Result<()> {
    ensure!(
        words <= most,
        Limit,
        "These papers have {} million words, and a browser can work on {} million. Add fewer papers or only \
         their abstracts, or train on the command line.",
        words.div_ceil(1_000_000),
        most / 1_000_000
    );
    Ok(())
}

impl Basis {
    /// The basis of the whole corpus.
    pub(crate) fn new(corpus: &Corpus, settings: &WordSettings) -> Result<Self> {
        Self::of_part(corpus, corpus.papers(), |_| true, settings)
    }

    /// The basis of some papers and authors. Papers left without an author or a word are passed over.
    pub(crate) fn of_part(
        corpus: &Corpus,
        papers: impl IntoIterator<Item = PaperId>,
        keep_author: impl Fn(AuthorId) -> bool,
        settings: &WordSettings,
    ) -> Result<Self> {
        let byline = |paper| corpus.byline(paper).iter().copied().filter(|&author| keep_author(author));
        let mut papers: Vec<_> = papers.into_iter().filter(|&paper| byline(paper).next().is_some()).collect();
        papers.sort_unstable();
        ensure!(
            !papers.is_empty(),
            TooLittleData,
            "No paper has an author, so there is nothing to learn from."
        );

        let lexicon = corpus.lexicon();
        let length = |&paper: &PaperId| lexicon.tokens(paper, true).map(<[u32]>::len).iter().sum::<usize>();
        let most_words = papers.iter().map(length).sum();
        check_size(most_words, MOST_WORDS)?;
        let vocabulary = Vocabulary::new(lexicon, &papers, settings);
        let numbers: Vec<_> =
            lexicon.words().iter().map(|word| vocabulary.number(word).unwrap_or(u32::MAX)).collect();
        let (number, is_known) = (|token: &u32| numbers[*token as usize], |number: &u32| *number != u32::MAX);
        let tokens = |paper| lexicon.tokens(paper, settings.use_titles);
        papers.retain(|&paper| tokens(paper).into_iter().flatten().any(|token| is_known(&number(token))));
        ensure!(
            !papers.is_empty(),
            TooLittleData,
            "No word is left once stop words and rare words are taken out. Add papers with more text, or lower the \
             fewest papers for a word in the settings."
        );

        let mut authors: Vec<_> = papers.iter().flat_map(|&paper| byline(paper)).collect();
        authors.sort_unstable();
        authors.dedup();

        let mut dataset = Dataset::empty(vocabulary.len(), authors.len()).with_room_for(most_words);
        let (mut words, mut buffer) = (Vec::new(), Vec::new());
        for &paper in &papers {
            let [title, body] = tokens(paper);
            words.clear();
            words.extend(kept(title.iter().map(number), is_known, &mut buffer));
            let title_length = words.len();
            in_own_call(|| words.extend(kept(body.iter().map(number), is_known, &mut buffer)));
            let text = Text { words: &words, title_length, year: corpus.record(paper).year };
            dataset.push(text, byline(paper).filter_map(|author| row_of(&authors, author)));
        }
        dataset.words.shrink();
        Ok(Self { vocabulary, papers, authors, dataset: Arc::new(dataset) })
    }

    pub(crate) fn author_row(&self, author: AuthorId) -> Option<u32> {
        row_of(&self.authors, author)
    }

    /// Whether an author row is of someone who has gone since, or been merged into another row's author.
    pub(crate) fn is_superseded(&self, corpus: &Corpus, row: u32) -> bool {
        let author = self.authors[row as usize];
        corpus.heir_of(author).is_none_or(|heir| heir != author && self.author_row(heir).is_some())
    }

    /// The best author rows as people are known now. Someone who was merged passes their score on.
    pub(crate) fn best_authors(
        &self,
        corpus: &Corpus,
        mut scores: Vec<f32>,
        count: usize,
    ) -> Vec<(u32, f32)> {
        for row in (0..scores.len()).filter(|&row| self.is_superseded(corpus, row as u32)) {
            let score = std::mem::replace(&mut scores[row], f32::NEG_INFINITY);
            if let Some(heir) = corpus.heir_of(self.authors[row]).and_then(|heir| self.author_row(heir)) {
                scores[heir as usize] = scores[heir as usize].max(score);
            }
        }
        best((0..).zip(scores).filter(|(_, score)| score.is_finite()), count)
    }

    /// A paper's known words after its title, sorted, so that no text can be read back.
    pub(crate) fn sorted_words(&self, paper: PaperId) -> String {
        let text = self.paper_row(paper).map(|row| self.dataset.text(row as usize)).unwrap_or_default();
        let mut words = text.words[text.title_length..].to_vec();
        words.sort_unstable();
        words.into_iter().map(|word| self.vocabulary.word(word)).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn paper_row(&self, paper: PaperId) -> Option<u32> {
        row_of(&self.papers, paper)
    }

    pub(crate) fn encode(&self, record: &Record) -> Encoded {
        let mut encoded = Encoded { year: record.year, ..Encoded::default() };
        if self.vocabulary.settings().use_titles {
            self.append(record.own_title(), &mut encoded);
            encoded.title_length = encoded.words.len();
        }
        self.append(record.body(), &mut encoded);
        encoded
    }

    /// The row of each name in a record's byline, or `None` for someone this basis has not seen.
    pub(crate) fn byline_rows(&self, corpus: &Corpus, record: &Record) -> Vec<Option<u32>> {
        record.authors.iter().map(|name| self.author_row(corpus.find_author(name)?)).collect()
    }

    /// Records from outside, one row each, without their unknown words and authors.
    pub(crate) fn held_out_records(&self, corpus: &Corpus, records: &[Record]) -> Dataset {
        self.held_out(records.iter().map(|record| (record, self.byline_rows(corpus, record))))
    }

    /// Papers of the corpus, one row each, without their unknown words and authors.
    pub(crate) fn held_out_papers(&self, corpus: &Corpus, papers: &[PaperId]) -> Dataset {
        let rows = |paper| corpus.byline(paper).iter().map(|&author| self.author_row(author)).collect();
        self.held_out(papers.iter().map(|&paper| (corpus.record(paper), rows(paper))))
    }

    fn held_out<'a>(&self, papers: impl Iterator<Item = (&'a Record, Vec<Option<u32>>)>) -> Dataset {
        let mut dataset = Dataset::empty(self.vocabulary.len(), self.authors.len());
        for (record, mut byline) in papers {
            byline.sort_unstable();
            byline.dedup();
            dataset.push(self.encode(record).text(), byline.into_iter().flatten());
        }
        dataset
    }

    fn append(&self, text: &str, encoded: &mut Encoded) {
        tokens::for_each_word(text, |word, _| match self.vocabulary.number(word) {
            Some(number) => encoded.words.push(number),
            None => encoded.unknown_words += usize::from(!self.vocabulary.is_stop_word(word)),
        });
    }
}

fn row_of<Id: Ord>(ids: &[Id], id: Id) -> Option<u32> {
    ids.binary_search(&id).ok().map(|row| row as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn corpus() -> Corpus {
        Corpus::from_iter([
            Record::new("unsigned", "glaciers retreat", [""; 0]),
            Record::new("empty", "of the", ["Cy"]),
            Record::new("kept", "The bees dance, and bees sting", ["Ada", "Bo"]),
        ])
    }

    #[test]
    fn papers_without_authors_or_words_are_passed_over() {
        let basis = Basis::new(&corpus(), &WordSettings::default()).unwrap();
        assert_eq!(basis.papers, [PaperId(2)]);
        assert_eq!((basis.dataset.author_count, basis.dataset.word_count), (2, 3));
    }

    #[test]
    fn a_training_paper_encodes_to_its_own_row() {
        let corpus = corpus();
        let basis = Basis::new(&corpus, &WordSettings::default()).unwrap();
        assert_eq!(basis.held_out_papers(&corpus, &basis.papers), *basis.dataset);
    }

    #[test]
    fn too_many_words_are_refused_with_advice() {
        assert!(check_size(90_000_000, 90_000_000).is_ok());
        let refusal = check_size(90_000_001, 90_000_000).unwrap_err().to_string();
        assert!(refusal.contains("have 91 million words") && refusal.contains("command line"), "{refusal}");
    }

    #[test]
    fn stop_words_do_not_count_as_unknown() {
        let basis = Basis::new(&corpus(), &WordSettings::default()).unwrap();
        let encoded = basis.encode(&Record::new("new", "the bees and the glaciers", ["Ada"]));
        assert_eq!((encoded.words.len(), encoded.unknown_words), (1, 1));
    }
}
