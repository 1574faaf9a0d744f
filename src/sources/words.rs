//! The corpus's words with their counts, for choosing what the models should not see.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::corpus::PaperId;
use crate::corpus::stop_words::StopWords;
use crate::workspace::Workspace;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum WordState {
    Used,
    Stopped,
    Rare,
}

#[derive(Serialize, Tsify)]
pub(crate) struct WordRow {
    word: String,
    papers: u32,
    uses: u32,
}

#[derive(Serialize, Tsify)]
pub(crate) struct WordList {
    /// The commonest words that have the state and hold the query.
    rows: Vec<WordRow>,
    total: usize,
    used: usize,
    stopped: usize,
    rare: usize,
}

/// Counts words under the present settings, whatever the models were trained with.
pub(crate) fn list_words(workspace: &Workspace, state: WordState, query: &str, count: usize) -> WordList {
    let corpus = workspace.corpus();
    let (settings, lexicon) = (&workspace.settings().words, corpus.lexicon());
    let stop_words = StopWords::new(settings);
    // Models are trained on the papers that have authors.
    let papers: Vec<PaperId> = corpus.papers().filter(|&paper| !corpus.byline(paper).is_empty()).collect();
    let paper_counts = lexicon.paper_counts(&papers, settings.use_titles);
    let uses = lexicon.use_counts(&papers, settings.use_titles);
    let (min_papers, query) = (settings.min_papers_among(papers.len()), query.trim().to_lowercase());
    let (mut counts, mut found) = ([0; 3], Vec::new());
    for (place, word) in lexicon.words().iter().enumerate().filter(|&(place, _)| paper_counts[place] > 0) {
        let its_state = match paper_counts[place] {
            _ if stop_words.contains(word) => WordState::Stopped,
            papers if papers < min_papers => WordState::Rare,
            _ => WordState::Used,
        };
        counts[its_state as usize] += 1;
        if its_state == state && word.contains(&query) {
            found.push((Reverse(paper_counts[place]), Reverse(uses[place]), word));
        }
    }
    let total = found.len();
    if count < total {
        found.select_nth_unstable(count);
        found.truncate(count);
    }
    found.sort_unstable();
    let row = |(Reverse(papers), Reverse(uses), word): (_, _, &String)| WordRow {
        word: word.clone(),
        papers,
        uses,
    };
    let [used, stopped, rare] = counts;
    WordList { rows: found.into_iter().map(row).collect(), total, used, stopped, rare }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Project;
    use crate::corpus::Record;

    fn project(texts: &[&str]) -> Project {
        let mut project = Project::default();
        project.add_records(texts.iter().map(|text| Record::new(text, text, ["Ada"])).collect());
        project
    }

    #[test]
    fn words_are_counted_by_paper_and_by_use() {
        let project = project(&["the bees, the bees dance", "bees sting"]);
        let list = list_words(&project.workspace, WordState::Used, "", 2);
        let rows: Vec<_> = list.rows.iter().map(|row| (row.word.as_str(), row.papers, row.uses)).collect();
        assert_eq!(rows, [("bees", 2, 3), ("dance", 1, 1)]);
        assert_eq!((list.total, list.stopped), (3, 1));
    }

    #[test]
    fn a_new_corpus_gets_the_stop_list_of_its_language() {
        let project = project(&["Die Bienen tanzen auf der Wabe und zeigen den anderen, wo das Futter ist."]);
        assert_eq!(list_words(&project.workspace, WordState::Stopped, "und", 1).total, 1);
    }
}
