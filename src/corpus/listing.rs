//! How authors, papers and words are listed and found.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::identity::fold;
use super::{AuthorId, Corpus, PaperId, Vocabulary};
use crate::error::{Result, ensure, error};

/// A word and how strongly it goes with something.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[non_exhaustive]
pub struct WordScore {
    pub word: String,
    pub score: f32,
    /// For a word of an author, how many of their papers hold it.
    #[serde(default)]
    pub papers: Option<usize>,
}

impl WordScore {
    pub(crate) fn list(vocabulary: &Vocabulary, scored: impl IntoIterator<Item = (u32, f32)>) -> Vec<Self> {
        scored
            .into_iter()
            .map(|(word, score)| Self { word: vocabulary.word(word).to_owned(), score, papers: None })
            .collect()
    }
}

/// An author as any list shows them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub(crate) struct AuthorLine {
    pub(crate) id: AuthorId,
    pub(crate) name: String,
    /// The passages of one text count once.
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

impl Corpus {
    pub(crate) fn author_line(&self, id: AuthorId) -> AuthorLine {
        let id = self.heir_of(id).unwrap_or(id);
        AuthorLine { id, name: self.author_name(id).to_owned(), papers: self.text_count(id) }
    }

    pub(crate) fn paper_line(&self, id: PaperId) -> PaperLine {
        let record = self.record(id);
        PaperLine {
            id,
            source_id: record.id.clone(),
            title: record.label().to_owned(),
            year: record.year,
            authors: self.byline(id).iter().map(|&author| self.author_line(author)).collect(),
        }
    }

    /// Checks an id that came from outside, such as from a bookmark.
    pub(crate) fn author_id(&self, number: u32) -> Result<AuthorId> {
        let found = self.heir_of(AuthorId(number));
        found.ok_or_else(|| {
            error!(NotFound, "This author is not in the corpus. Their papers may have been removed.")
        })
    }

    /// Checks an id that came from outside, such as from a bookmark.
    pub(crate) fn paper_id(&self, number: u32) -> Result<PaperId> {
        ensure!(self.has(PaperId(number)), NotFound, "This paper is not in the corpus.");
        Ok(PaperId(number))
    }

    pub(crate) fn paper_ids(&self, numbers: &[u32]) -> Result<Vec<PaperId>> {
        numbers.iter().map(|&number| self.paper_id(number)).collect()
    }

    /// Authors whose names hold every part of the query, whatever the accents, case and order.
    /// Whole-word matches come first, then matches at the start of a word, then the prolific.
    pub(crate) fn search_authors(&self, query: &str, count: usize) -> Vec<AuthorLine> {
        let parts = |text: &str| -> Vec<String> {
            text.split([' ', ',', '.', '_', '-']).map(fold).filter(|part| !part.is_empty()).collect()
        };
        let wanted = parts(query);
        let looseness = |name: &str| -> Option<(u32, usize)> {
            let name = parts(name);
            let joined = name.concat();
            let of_part = |part: &String| match () {
                () if name.contains(part) => Some(0),
                () if name.iter().any(|word| word.starts_with(part)) => Some(1),
                // An initial that merely lies inside a name would offer the wrong person.
                () => (part.len() > 2 && joined.contains(part)).then_some(2),
            };
            Some((wanted.iter().map(of_part).sum::<Option<u32>>()?, usize::from(joined != wanted.concat())))
        };
        let ranked = |(name, author)| Some((looseness(name)?, Reverse(self.papers_of(author).len()), author));
        let mut hits: Vec<_> = self.known_names().filter_map(ranked).collect();
        hits.sort_unstable();
        let mut seen = BTreeSet::new();
        let authors = hits.into_iter().map(|(.., author)| author).filter(|&author| seen.insert(author));
        authors.take(count).map(|author| self.author_line(author)).collect()
    }
}
