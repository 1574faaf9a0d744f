//! How authors and papers are shown and found.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Project;
use crate::corpus::identity::fold;
use crate::corpus::{AuthorId, PaperId, Vocabulary};
use crate::error::{Error, Result, ensure};
use crate::math::best_rows;

/// A word and how strongly it goes with something.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[non_exhaustive]
pub struct WordScore {
    pub word: String,
    pub score: f32,
}

impl WordScore {
    pub(crate) fn list(vocabulary: &Vocabulary, scored: impl IntoIterator<Item = (u32, f32)>) -> Vec<Self> {
        scored
            .into_iter()
            .map(|(word, score)| Self { word: vocabulary.word(word).to_owned(), score })
            .collect()
    }
}

/// An author as any list shows them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub(crate) struct AuthorLine {
    pub(crate) id: AuthorId,
    pub(crate) name: String,
    pub(crate) papers: usize,
}

/// A paper as any list shows it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PaperLine {
    pub(crate) id: PaperId,
    pub(crate) source_id: String,
    /// The source's id where there is no title.
    pub(crate) title: String,
    pub(crate) year: Option<i32>,
    pub(crate) authors: Vec<AuthorLine>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct AuthorProfile {
    author: AuthorLine,
    /// Empty until a ranking model has seen the author.
    words: Vec<WordScore>,
    /// Newest first.
    papers: Vec<PaperLine>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct PaperProfile {
    paper: PaperLine,
    text: String,
    doi: Option<String>,
    fields: Vec<(String, String)>,
}

impl Project {
    /// The words that the ranking model scores highest for an author.
    pub fn author_words(&self, name: &str, count: usize) -> Result<Vec<WordScore>> {
        let author = self.corpus.find_author(&name.into()).ok_or_else(|| {
            let hint = self.search_authors(name, 1).pop().map(|hit| format!(" Did you mean “{}”?", hit.name));
            Error::new(format!("No author is called “{name}”.{}", hint.unwrap_or_default()))
        })?;
        self.words_of(author, count)
    }

    fn words_of(&self, author: AuthorId, count: usize) -> Result<Vec<WordScore>> {
        let models = self.models()?;
        let ranking = models.ranking()?;
        let row = models.basis.author_row(author).ok_or_else(|| {
            Error::new(format!(
                "The models have seen no usable paper by “{}”.",
                self.corpus.author_name(author)
            ))
        })?;
        Ok(WordScore::list(
            &models.basis.vocabulary,
            best_rows(&ranking.score_words(ranking.author(row)), count),
        ))
    }

    pub(crate) fn author_line(&self, id: AuthorId) -> AuthorLine {
        AuthorLine {
            id,
            name: self.corpus.author_name(id).to_owned(),
            papers: self.corpus.papers_of(id).len(),
        }
    }

    pub(crate) fn paper_line(&self, id: PaperId) -> PaperLine {
        let record = self.corpus.record(id);
        PaperLine {
            id,
            source_id: record.id.clone(),
            title: if record.title.is_empty() { &record.id } else { &record.title }.clone(),
            year: record.year,
            authors: self.corpus.byline(id).iter().map(|&author| self.author_line(author)).collect(),
        }
    }

    /// Checks an id that came from outside, such as from a bookmark.
    pub(crate) fn author_id(&self, number: u32) -> Result<AuthorId> {
        let found = self.corpus.authors().find(|author| author.0 == number);
        found.ok_or_else(|| {
            Error::new("This author is not in the corpus. Their name may have been merged or split.")
        })
    }

    /// Checks an id that came from outside, such as from a bookmark.
    pub(crate) fn paper_id(&self, number: u32) -> Result<PaperId> {
        ensure!((number as usize) < self.corpus.papers().len(), "This paper is not in the corpus.");
        Ok(PaperId(number))
    }

    pub(crate) fn author_profile(&self, author: AuthorId, word_count: usize) -> AuthorProfile {
        let mut papers: Vec<_> = self.corpus.papers_of(author).map(|paper| self.paper_line(paper)).collect();
        papers.sort_by_key(|paper| Reverse(paper.year));
        let words = self.words_of(author, word_count).unwrap_or_default();
        AuthorProfile { author: self.author_line(author), words, papers }
    }

    pub(crate) fn paper_profile(&self, paper: PaperId) -> PaperProfile {
        let record = self.corpus.record(paper);
        PaperProfile {
            paper: self.paper_line(paper),
            text: record.text.clone(),
            doi: record.doi.clone(),
            fields: record.fields.clone().into_iter().collect(),
        }
    }

    /// Authors whose names hold every part of the query, whatever the accents, case and order.
    /// Whole-word matches come first, then matches at the start of a word, then the prolific.
    pub(crate) fn search_authors(&self, query: &str, count: usize) -> Vec<AuthorLine> {
        let parts = |text: &str| -> Vec<String> {
            text.split([' ', ',', '.', '_', '-']).map(fold).filter(|part| !part.is_empty()).collect()
        };
        let wanted = parts(query);
        let looseness = |author: AuthorId| -> Option<(u32, usize)> {
            let name = parts(self.corpus.author_name(author));
            let joined = name.concat();
            let of_part = |part: &String| match () {
                () if name.contains(part) => Some(0),
                () if name.iter().any(|word| word.starts_with(part)) => Some(1),
                () => joined.contains(part).then_some(2),
            };
            Some((wanted.iter().map(of_part).sum::<Option<u32>>()?, usize::from(joined != wanted.concat())))
        };
        let ranked =
            |author| Some((looseness(author)?, Reverse(self.corpus.papers_of(author).len()), author));
        let mut hits: Vec<_> = self.corpus.authors().filter_map(ranked).collect();
        hits.sort_unstable();
        hits.into_iter().take(count).map(|(.., author)| self.author_line(author)).collect()
    }
}
