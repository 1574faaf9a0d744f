//! The corpus's words with their counts, for choosing what the models should not see.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::corpus::stop_words::{self, LANGUAGES, StopWords};
use crate::corpus::{PaperId, tokens};
use crate::project::Project;

/// A stop list is suggested if this share of the words that are still counted is on it.
const TELLING_SHARE: f32 = 0.12;
const SAMPLED_PAPERS: usize = 200;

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

#[derive(Serialize, Tsify)]
pub(crate) struct StopList {
    code: &'static str,
    language: &'static str,
}

pub(crate) fn stop_lists() -> impl Iterator<Item = StopList> {
    LANGUAGES.into_iter().map(|(code, language)| StopList { code, language })
}

impl Project {
    /// Counts words under the present settings, whatever the models were trained with.
    pub(crate) fn list_words(&self, state: WordState, query: &str, count: usize) -> WordList {
        let (settings, lexicon) = (&self.settings.words, self.corpus.lexicon());
        let stop_words = StopWords::new(settings);
        // Models are trained on the papers that have authors.
        let papers: Vec<PaperId> =
            self.corpus.papers().filter(|&paper| !self.corpus.byline(paper).is_empty()).collect();
        let paper_counts = lexicon.paper_counts(&papers, settings.use_titles);
        let uses = lexicon.use_counts(&papers, settings.use_titles);
        let (min_papers, query) = (settings.min_papers_among(papers.len()), query.trim().to_lowercase());
        let (mut counts, mut found) = ([0; 3], Vec::new());
        for (place, word) in lexicon.words().iter().enumerate().filter(|&(place, _)| paper_counts[place] > 0)
        {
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

    /// The stop list that is not in use and would take out the most, if the texts seem to be in its language.
    pub(crate) fn suggest_stop_list(&self) -> Option<StopList> {
        let stop_words = StopWords::new(&self.settings.words);
        let sample = self.records().iter().step_by(self.records().len().div_ceil(SAMPLED_PAPERS).max(1));
        let texts =
            sample.flat_map(|record| [&record.title, &record.text[..record.text.floor_char_boundary(600)]]);
        let words: Vec<_> = texts.flat_map(tokens::words).filter(|word| !stop_words.contains(word)).collect();
        let hits = |list: StopList| {
            let listed = stop_words::list(list.code);
            (words.iter().filter(|word| listed.contains(*word)).count(), list)
        };
        let (most, list) = stop_lists().map(hits).max_by_key(|(hits, _)| *hits)?;
        (most as f32 > TELLING_SHARE * words.len() as f32).then_some(list)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Record;

    fn project(texts: &[&str]) -> Project {
        let mut project = Project::default();
        project.add_records(texts.iter().map(|text| Record::new(text, text, ["Ada"])).collect());
        project
    }

    #[test]
    fn words_are_counted_by_paper_and_by_use() {
        let project = project(&["the bees, the bees dance", "bees sting"]);
        let list = project.list_words(WordState::Used, "", 2);
        let rows: Vec<_> = list.rows.iter().map(|row| (row.word.as_str(), row.papers, row.uses)).collect();
        assert_eq!(rows, [("bees", 2, 3), ("dance", 1, 1)]);
        assert_eq!((list.total, list.stopped), (3, 1));
    }

    #[test]
    fn a_stop_list_is_suggested_for_the_language_of_the_texts() {
        let suggestion = |text| project(&[text]).suggest_stop_list().map(|list| list.code);
        assert_eq!(
            suggestion("Die Bienen tanzen auf der Wabe und zeigen den anderen, wo das Futter ist."),
            Some("de")
        );
        assert_eq!(suggestion("The bees dance on the comb and show the others where the food is."), None);
    }
}
