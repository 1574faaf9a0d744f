//! Who works on this word or phrase?

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::Serialize;
use tsify::Tsify;

use crate::corpus::{AuthorId, AuthorLine, PaperId, PaperLine, tokens};
use crate::error::{Result, ensure};
use crate::math::best;
use crate::workspace::Workspace;

const LISTED_AUTHORS: usize = 200;
const SHOWN_PAPERS: usize = 2;
const SUGGESTED_WORDS: usize = 6;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PhraseUse {
    /// The papers that hold the phrase.
    pub(super) papers: usize,
    /// Whether no paper has the words in a row, so that those with all of them anywhere were counted.
    pub(super) is_scattered: bool,
    /// How many of the papers have it only as an acronym, spelled out, or as a term merged with it.
    pub(super) under_other_names: usize,
    author_count: usize,
    pub(super) authors: Vec<PhraseUser>,
    /// Words of the corpus that begin as the last word does, commonest first.
    pub(super) completions: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct PhraseUser {
    pub(super) author: AuthorLine,
    /// How many of their papers hold the phrase.
    pub(super) uses: usize,
    /// The newest of those.
    papers: Vec<PaperLine>,
}

pub(crate) fn who_works_on(workspace: &Workspace, phrase: &str) -> Result<PhraseUse> {
    let corpus = workspace.corpus();
    let words = tokens::words(phrase);
    ensure!(!words.is_empty(), InvalidArgument, "Type a word or a phrase, in letters or digits.");
    let terms = workspace.terms();
    let mut papers = terms.papers_saying(corpus, phrase);
    // The term knows its acronym, what was merged into it, and the texts that a shared page left out.
    let term = terms
        .find(phrase)
        .filter(|_| !phrase.contains(['+', '#']) || terms.find(&words.join(" ")) != terms.find(phrase));
    let holders = term.iter().flat_map(|&term| terms.papers_with(term));
    let further: Vec<_> = holders.copied().filter(|paper| papers.binary_search(paper).is_err()).collect();
    let count = |papers: &[PaperId]| corpus.count_texts(papers.iter().copied());
    let (unseen, renamed): (Vec<_>, Vec<_>) =
        further.into_iter().partition(|&paper| corpus.record(paper).left_out.is_some());
    papers.extend(unseen);
    let as_typed = count(&papers);
    papers.extend(renamed);
    let under_other_names = count(&papers) - as_typed;
    let is_missing = papers.is_empty();
    if is_missing && words.len() > 1 {
        papers = papers_with_all(workspace, phrase);
    }
    let is_scattered = is_missing && !papers.is_empty();
    papers.sort_by_key(|&paper| Reverse(corpus.record(paper).year));

    let mut by_author: FxHashMap<AuthorId, Vec<PaperId>> = FxHashMap::default();
    for &paper in &papers {
        corpus.byline(paper).iter().for_each(|&author| by_author.entry(author).or_default().push(paper));
    }
    let devotion = |(&author, own): (&AuthorId, &Vec<PaperId>)| {
        let share = own.len() as f32 / corpus.papers_of(author).len() as f32;
        (author, count(own) as f32 * share.sqrt())
    };
    let user = |(author, _)| PhraseUser {
        author: corpus.author_line(author),
        uses: count(&by_author[&author]),
        papers: by_author[&author].iter().take(SHOWN_PAPERS).map(|&paper| corpus.paper_line(paper)).collect(),
    };
    Ok(PhraseUse {
        papers: count(&papers),
        is_scattered,
        under_other_names,
        author_count: by_author.len(),
        authors: best(by_author.iter().map(devotion), LISTED_AUTHORS).into_iter().map(user).collect(),
        completions: completions(workspace, &words[words.len() - 1]),
    })
}

/// The papers that have each of the words somewhere.
fn papers_with_all(workspace: &Workspace, phrase: &str) -> Vec<PaperId> {
    let of_word = |word| workspace.terms().papers_saying(workspace.corpus(), word);
    let words = phrase.split_whitespace().filter(|word| word.contains(char::is_alphanumeric));
    let in_both = |mut papers: Vec<PaperId>, others: Vec<PaperId>| {
        papers.retain(|paper| others.binary_search(paper).is_ok());
        papers
    };
    words.map(of_word).reduce(in_both).unwrap_or_default()
}

fn completions(workspace: &Workspace, start: &str) -> Vec<String> {
    let Some(vocabulary) = workspace.latest_models().ok().map(|models| &models.basis.vocabulary) else {
        return Vec::new();
    };
    let words = (0..vocabulary.len() as u32).map(|word| vocabulary.word(word));
    words
        .filter(|&word| word.starts_with(start) && word != start)
        .take(SUGGESTED_WORDS)
        .map(str::to_owned)
        .collect()
}
