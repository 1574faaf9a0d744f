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
    let (mut papers, is_scattered) = papers_with(workspace, &words);
    papers.sort_by_key(|&paper| Reverse(corpus.record(paper).year));

    let mut by_author: FxHashMap<AuthorId, Vec<PaperId>> = FxHashMap::default();
    for &paper in &papers {
        corpus.byline(paper).iter().for_each(|&author| by_author.entry(author).or_default().push(paper));
    }
    let devotion = |(&author, own): (&AuthorId, &Vec<PaperId>)| {
        let share = own.len() as f32 / corpus.papers_of(author).len() as f32;
        (author, own.len() as f32 * share.sqrt())
    };
    let user = |(author, _)| PhraseUser {
        author: corpus.author_line(author),
        uses: by_author[&author].len(),
        papers: by_author[&author].iter().take(SHOWN_PAPERS).map(|&paper| corpus.paper_line(paper)).collect(),
    };
    Ok(PhraseUse {
        papers: papers.len(),
        is_scattered,
        author_count: by_author.len(),
        authors: best(by_author.iter().map(devotion), LISTED_AUTHORS).into_iter().map(user).collect(),
        completions: completions(workspace, &words[words.len() - 1]),
    })
}

/// The papers with the words in a row or, failing any, with all of them; and whether it was the latter.
fn papers_with(workspace: &Workspace, words: &[String]) -> (Vec<PaperId>, bool) {
    let lexicon = workspace.corpus().lexicon();
    let place =
        |word: &String| lexicon.words().iter().position(|known| known == word).map(|place| place as u32);
    let places: Option<Vec<u32>> = words.iter().map(place).collect();
    let (mut in_a_row, mut anywhere) = (Vec::new(), Vec::new());
    for paper in workspace.corpus().papers() {
        let parts = lexicon.tokens(paper, true);
        match &places {
            Some(places) if places.iter().all(|place| parts.iter().any(|part| part.contains(place))) => {
                // Of a text that was left out, only the words are known and not their order.
                let in_order = if workspace.corpus().record(paper).left_out.is_some() && places.len() > 1 {
                    &parts[..1]
                } else {
                    &parts
                };
                let is_in_a_row =
                    in_order.iter().any(|part| part.windows(places.len()).any(|run| run == places));
                if is_in_a_row { &mut in_a_row } else { &mut anywhere }.push(paper);
            }
            _ => {}
        }
    }
    if in_a_row.is_empty() && !anywhere.is_empty() { (anywhere, true) } else { (in_a_row, false) }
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
