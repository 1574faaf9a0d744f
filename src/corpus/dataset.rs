use super::Ragged;
use crate::math::{in_own_call, kept};
use crate::stored::stored;

/// Papers as models see them: rows of word numbers and rows of author numbers.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Dataset {
    pub(crate) word_count: usize,
    pub(crate) author_count: usize,
    /// Each paper's words in reading order, the title's first.
    pub(crate) words: Ragged<u32>,
    /// Each paper's authors, without repeats.
    pub(crate) bylines: Ragged<u32>,
    title_lengths: Vec<u32>,
    years: Vec<Option<i32>>,
}
stored!(Dataset {
    "word_count": word_count, "author_count": author_count, "words": words, "bylines": bylines,
    "title_lengths": title_lengths, "years": years
});

/// What a scorer may know of a paper: everything but its byline.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Text<'a> {
    pub(crate) words: &'a [u32],
    /// How many of the first words are the title's.
    pub(crate) title_length: usize,
    pub(crate) year: Option<i32>,
}

/// Anything that ranks a dataset's authors for a text.
pub(crate) trait AuthorScorer {
    /// One finite score for each author row, higher for a better fit, also for a text without words.
    fn score_authors(&self, text: Text<'_>) -> Vec<f32>;
}

impl Dataset {
    pub(crate) fn empty(word_count: usize, author_count: usize) -> Self {
        Self { word_count, author_count, ..Self::default() }
    }

    pub(crate) fn with_room_for(self, words: usize) -> Self {
        Self { words: Ragged::with_capacity(words), ..self }
    }

    /// All else, for [`super::in_transit`] to complete.
    pub(super) fn without_words(&self) -> Self {
        let (bylines, title_lengths, years) =
            (self.bylines.clone(), self.title_lengths.clone(), self.years.clone());
        Self { bylines, title_lengths, years, ..Self::empty(self.word_count, self.author_count) }
    }

    pub(crate) fn push(&mut self, text: Text<'_>, byline: impl IntoIterator<Item = u32>) {
        self.words.push(text.words.iter().copied());
        self.bylines.push(byline);
        self.title_lengths.push(text.title_length as u32);
        self.years.push(text.year);
    }

    pub(crate) fn paper_count(&self) -> usize {
        self.words.len()
    }

    pub(crate) fn text(&self, paper: usize) -> Text<'_> {
        Text {
            words: &self.words[paper],
            title_length: self.title_lengths[paper] as usize,
            year: self.years[paper],
        }
    }

    /// Some of the papers, with the same word and author numbers.
    pub(crate) fn select(&self, papers: impl IntoIterator<Item = usize>) -> Self {
        let papers = Vec::from_iter(papers);
        let words = papers.iter().map(|&paper| self.words[paper].len()).sum();
        let mut selection = Self::empty(self.word_count, self.author_count).with_room_for(words);
        for paper in papers {
            selection.push(self.text(paper), self.bylines[paper].iter().copied());
        }
        selection
    }

    /// Sorts the words after each title, so that no text can be read back.
    pub(crate) fn forget_word_order(&mut self) {
        let sorted = |(words, &title_length): (&[u32], &u32)| {
            let mut words = words.to_vec();
            words[title_length as usize..].sort_unstable();
            words
        };
        self.words = self.words.rows().zip(&self.title_lengths).map(sorted).collect();
    }

    pub(crate) fn papers_by_author(&self) -> Ragged<u32> {
        self.bylines.transposed(self.author_count)
    }

    /// Each paper's distinct words with their counts, in order of first use.
    pub(crate) fn bags(&self) -> Ragged<(u32, f32)> {
        let (mut counts, mut bag) = (vec![0.0; self.word_count], Vec::new());
        let mut bags = Ragged::with_capacity(self.words.items().len());
        for words in self.words.rows() {
            in_own_call(|| {
                words.iter().for_each(|&word| counts[word as usize] += 1.0);
                let counted = words.iter().map(|&word| (word, std::mem::take(&mut counts[word as usize])));
                bags.push(kept(counted, |&(_, count)| count > 0.0, &mut bag).iter().copied());
            });
        }
        bags
    }
}

#[cfg(test)]
impl Dataset {
    /// A dataset of `(words, byline)` papers.
    pub(crate) fn of(word_count: usize, author_count: usize, papers: &[(&[u32], &[u32])]) -> Self {
        let mut dataset = Self::empty(word_count, author_count);
        for &(words, byline) in papers {
            dataset.push(Text { words, ..Text::default() }, byline.iter().copied());
        }
        dataset
    }

    /// Papers by `groups` groups of three authors. Each group prefers its own twenty words.
    pub(crate) fn planted(groups: u32, papers: u32, seed: u32) -> Self {
        use rand::RngExt;

        let mut rng = crate::math::seeded(seed, 0);
        let mut dataset = Self::empty(groups as usize * 20, groups as usize * 3);
        for paper in 0..papers {
            let group = paper % groups;
            let mut word = || {
                let source = if rng.random_bool(0.7) { group } else { rng.random_range(0..groups) };
                source * 20 + rng.random_range(0..20)
            };
            let words: Vec<u32> = (0..30).map(|_| word()).collect();
            let byline = (0..rng.random_range(1..=2)).map(|next| group * 3 + (paper / groups + next) % 3);
            dataset.push(Text { words: &words, ..Text::default() }, byline);
        }
        dataset
    }
}
