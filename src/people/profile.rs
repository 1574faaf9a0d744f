//! What the panel of an author or a paper shows.

use std::cmp::Reverse;

use serde::Serialize;
use tsify::Tsify;

use crate::corpus::{AuthorId, AuthorLine, Corpus, PaperId, PaperLine};
use crate::error::{Result, error};
use crate::math::best_rows;
use crate::workspace::Workspace;
use crate::{Model, WordScore};

#[derive(Serialize, Tsify)]
pub(crate) struct AuthorProfile {
    author: AuthorLine,
    /// Empty until a ranking model has seen the author.
    words: Vec<WordScore>,
    /// Newest first.
    papers: Vec<PaperLine>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PaperProfile {
    paper: PaperLine,
    /// One of so many parts.
    text: String,
    parts: usize,
    /// Whether a shared page left the text out.
    is_left_out: bool,
    doi: Option<String>,
    fields: Vec<(String, String)>,
}

pub(crate) fn author_words(workspace: &Workspace, name: &str, count: usize) -> Result<Vec<WordScore>> {
    words_of(workspace, named(workspace.corpus(), name)?, count)
}

pub(crate) fn named(corpus: &Corpus, name: &str) -> Result<AuthorId> {
    corpus.find_author(&name.into()).ok_or_else(|| {
        let hint = corpus.search_authors(name, 1).pop().map(|hit| format!(" Did you mean “{}”?", hit.name));
        error!(NotFound, "No author is called “{name}”.{}", hint.unwrap_or_default())
    })
}

fn words_of(workspace: &Workspace, author: AuthorId, count: usize) -> Result<Vec<WordScore>> {
    let models = workspace.models(Model::Ranking)?;
    let ranking = models.ranking()?;
    let row = models.basis.author_row(author).ok_or_else(|| {
        error!(
            TooLittleData,
            "The models have seen no usable paper by “{}”.",
            workspace.corpus().author_name(author)
        )
    })?;
    let (basis, scored) = (&models.basis, best_rows(&ranking.score_words(ranking.author(row)), count));
    let own: Vec<_> =
        workspace.corpus().papers_of(author).filter_map(|paper| basis.paper_row(paper)).collect();
    let mut words = WordScore::list(&basis.vocabulary, scored.iter().copied());
    for (listed, (word, _)) in words.iter_mut().zip(scored) {
        listed.papers =
            Some(own.iter().filter(|&&row| basis.dataset.words[row as usize].contains(&word)).count());
    }
    Ok(words)
}

pub(crate) fn author_profile(workspace: &Workspace, author: AuthorId, word_count: usize) -> AuthorProfile {
    let corpus = workspace.corpus();
    let mut papers: Vec<_> = corpus.papers_of(author).map(|paper| corpus.paper_line(paper)).collect();
    papers.sort_by_key(|paper| Reverse(paper.year));
    let words = words_of(workspace, author, word_count).unwrap_or_default();
    AuthorProfile { author: corpus.author_line(author), words, papers }
}

pub(crate) fn paper_profile(corpus: &Corpus, paper: PaperId, part: usize) -> PaperProfile {
    let record = corpus.record(paper);
    PaperProfile {
        paper: corpus.paper_line(paper),
        text: record.part(part).to_owned(),
        parts: record.part_count(),
        is_left_out: record.left_out.is_some(),
        doi: record.doi.clone(),
        fields: record.fields.clone().into_iter().collect(),
    }
}
