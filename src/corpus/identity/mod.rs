//! Which names stand for the same person.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::{AuthorId, Corpus, Name, PaperId, Ragged, Record};

/// The people of a corpus, and each paper's byline in terms of them.
#[derive(Default, Clone, Serialize, Deserialize)]
pub(super) struct Authorship {
    names: Vec<String>,
    by_key: BTreeMap<String, AuthorId>,
    bylines: Ragged<AuthorId>,
    papers: Ragged<u32>,
}

impl Authorship {
    pub(super) fn update(&mut self, records: &[Record]) {
        self.bylines = Ragged::default();
        for record in records {
            let mut byline = Vec::new();
            for name in &record.authors {
                let author = *self.by_key.entry(name_key(&name.written)).or_insert_with(|| {
                    self.names.push(name.written.clone());
                    AuthorId(self.names.len() as u32 - 1)
                });
                if !byline.contains(&author) {
                    byline.push(author);
                }
            }
            self.bylines.push(byline);
        }
        let rows: Ragged<u32> =
            self.bylines.rows().map(|byline| byline.iter().map(|author| author.0)).collect();
        self.papers = rows.transposed(self.names.len());
    }
}

impl Corpus {
    /// Everyone who has a paper.
    pub(crate) fn authors(&self) -> impl Iterator<Item = AuthorId> {
        (0..self.authorship.names.len() as u32).map(AuthorId)
    }

    /// The name of anyone who ever had an id, also after a merge or a split.
    pub(crate) fn author_name(&self, author: AuthorId) -> &str {
        &self.authorship.names[author.0 as usize]
    }

    pub(crate) fn find_author(&self, name: &Name) -> Option<AuthorId> {
        self.authorship.by_key.get(&name_key(&name.written)).copied()
    }

    /// A paper's authors in order, without repeats.
    pub(crate) fn byline(&self, paper: PaperId) -> &[AuthorId] {
        &self.authorship.bylines[paper.0 as usize]
    }

    pub(crate) fn papers_of(&self, author: AuthorId) -> impl ExactSizeIterator<Item = PaperId> {
        self.authorship.papers[author.0 as usize].iter().map(|&paper| PaperId(paper))
    }
}

/// Equal for names that differ only in case, accents, punctuation or "Last, First" order.
pub(crate) fn name_key(written: &str) -> String {
    written.rsplit(',').map(fold).collect()
}

/// The letters and digits of a text, without case or accents.
pub(crate) fn fold(text: &str) -> String {
    text.nfkd().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
