//! One search for people, terms, topics and papers.

mod people;

use std::cmp::Reverse;

use serde::Serialize;
use tsify::Tsify;

use crate::Model;
use crate::corpus::identity::fold;
use crate::corpus::{AuthorLine, Corpus, PaperLine};
use crate::terms::{TermId, Terms};
use crate::workspace::Workspace;

const MOST_PEOPLE: usize = 6;
const MOST_OF_OTHER_KINDS: usize = 4;

#[derive(Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum Hit {
    Person {
        author: AuthorLine,
    },
    /// Spelt much like the query, but perhaps someone else.
    SimilarName {
        author: AuthorLine,
    },
    Term {
        term: String,
        papers: usize,
    },
    Topic {
        topic: usize,
        name: String,
    },
    Paper {
        paper: PaperLine,
    },
}

/// The words of a query or a name, folded.
struct Words(Vec<String>);

impl Words {
    fn new(text: &str) -> Self {
        let is_gap = |letter: char| letter.is_whitespace() || letter.is_ascii_punctuation() && letter != '\'';
        Self(text.split(is_gap).map(fold).filter(|word| !word.is_empty()).collect())
    }

    /// Whether each begins a word of the text. Chinese and Japanese may stand anywhere, having no spaces.
    fn occur_in(&self, text: &str) -> bool {
        let may_occur = |word: &String| {
            text.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
        };
        // Spares most texts the folding.
        if text.is_ascii() && !text.contains('\'') && !self.0.iter().all(may_occur) {
            return false;
        }
        let text = Self::new(text);
        self.0.iter().all(|word| {
            text.0.iter().any(|own| own.starts_with(word) || is_unspaced(word) && own.contains(word))
        })
    }
}

fn is_unspaced(word: &str) -> bool {
    word.starts_with(|letter| letter >= '\u{3040}')
}

/// The likeliest meaning first. A name that is only similar comes after everything that matches.
pub(crate) fn search(workspace: &Workspace, query: &str) -> Vec<Hit> {
    let (corpus, words) = (workspace.corpus(), Words::new(query));
    if words.0.is_empty() {
        return Vec::new();
    }
    let found = people::find(corpus, query, &words);
    let person = |&author| Hit::Person { author: corpus.author_line(author) };
    let mut hits: Vec<_> = found.named.iter().chain(&found.begun).take(MOST_PEOPLE).map(person).collect();
    // "vision" means the subject more likely than someone called Visioni.
    let is_term = workspace.terms().find(query).is_some();
    let place = if is_term { found.named.len().min(hits.len()) } else { hits.len() };
    hits.splice(place..place, terms(workspace.terms(), query, &words));
    hits.extend(topics(workspace, &words));
    hits.extend(papers(corpus, query, &words));
    let similar = found.similar.into_iter().take(MOST_OF_OTHER_KINDS).filter(|_| found.named.is_empty());
    hits.extend(similar.map(|author| Hit::SimilarName { author: corpus.author_line(author) }));
    hits
}

fn terms(terms: &Terms, query: &str, words: &Words) -> Vec<Hit> {
    let exact = terms.find(query);
    let fits =
        |&term: &TermId| Some(term) == exact || terms.is_subject(term) && words.occur_in(terms.name(term));
    let mut found: Vec<_> = (0..terms.len() as u32).map(TermId).filter(fits).collect();
    found.sort_by_key(|&term| (Some(term) != exact, Reverse(terms.papers_with(term).len())));
    let hit = |term| Hit::Term { term: terms.name(term).to_owned(), papers: terms.papers_with(term).len() };
    found.into_iter().take(MOST_OF_OTHER_KINDS).map(hit).collect()
}

fn topics(workspace: &Workspace, words: &Words) -> Vec<Hit> {
    let Ok(models) = workspace.models(Model::Topics) else { return Vec::new() };
    let Ok(topics) = models.topics() else { return Vec::new() };
    let vocabulary = &models.basis.vocabulary;
    let mut found: Vec<_> = topics
        .display_names(topics.described(&models.basis, workspace.terms()))
        .into_iter()
        .enumerate()
        .collect();
    found.retain(|(topic, name)| {
        words.occur_in(&format!("{name} {}", Vec::from_iter(topics.words(*topic, vocabulary)).join(" ")))
    });
    found.sort_by_key(|(_, name)| !words.occur_in(name));
    found.into_iter().take(MOST_OF_OTHER_KINDS / 2).map(|(topic, name)| Hit::Topic { topic, name }).collect()
}

/// By title, id or DOI. The shortest titles are the closest.
fn papers(corpus: &Corpus, query: &str, words: &Words) -> Vec<Hit> {
    let closeness = |paper| {
        let record = corpus.record(paper);
        let is_id = [Some(&record.id), record.doi.as_ref()]
            .into_iter()
            .flatten()
            .any(|id| id.eq_ignore_ascii_case(query.trim()));
        (is_id || words.occur_in(record.label())).then(|| (!is_id, record.label().len(), paper))
    };
    let mut found: Vec<_> = corpus.works().filter_map(closeness).collect();
    found.sort_unstable();
    found
        .into_iter()
        .take(MOST_OF_OTHER_KINDS)
        .map(|(.., paper)| Hit::Paper { paper: corpus.paper_line(paper) })
        .collect()
}
