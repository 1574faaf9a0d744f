//! The papers of one part of the experiment, sorted into those that have a perplexity and those that cannot.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::corpus::{Basis, Corpus, Dataset, PaperId, Record};
use crate::error::{Result, ensure};

/// A paper of the experiment, which need not be in the corpus.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ListedPaper {
    pub(super) id: Option<PaperId>,
    pub(super) source_id: String,
    pub(super) title: String,
    pub(super) unknown_words: usize,
}

impl ListedPaper {
    fn new(id: Option<PaperId>, record: &Record, unknown_words: usize) -> Self {
        Self { id, source_id: record.id.clone(), title: record.title.clone(), unknown_words }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Part {
    pub(super) dataset: Arc<Dataset>,
    /// One for each row of the dataset.
    pub(super) papers: Vec<ListedPaper>,
    /// With the reason.
    pub(super) unscorable: Vec<(ListedPaper, String)>,
}

/// The name of each author, with their row if the training papers have them.
type Byline<'a> = Vec<(&'a str, Option<u32>)>;

impl Part {
    /// The papers of a basis. Those among `offered` that it passed over are not scorable.
    pub(super) fn training(basis: &Basis, corpus: &Corpus, offered: &[PaperId]) -> Self {
        let passed_over: Vec<_> =
            offered.iter().copied().filter(|&paper| basis.paper_row(paper).is_none()).collect();
        let listed = |&paper: &PaperId| ListedPaper::new(Some(paper), corpus.record(paper), 0);
        Self {
            dataset: Arc::clone(&basis.dataset),
            papers: basis.papers.iter().map(listed).collect(),
            ..Self::of_papers(basis, corpus, &passed_over)
        }
    }

    pub(super) fn of_papers(basis: &Basis, corpus: &Corpus, papers: &[PaperId]) -> Self {
        let byline = |paper| {
            corpus
                .byline(paper)
                .iter()
                .map(|&author| (corpus.author_name(author), basis.author_row(author)))
                .collect()
        };
        Self::new(basis, papers.iter().map(|&paper| (Some(paper), corpus.record(paper), byline(paper))))
    }

    pub(super) fn of_records(basis: &Basis, corpus: &Corpus, records: &[Record]) -> Self {
        let papers = records.iter().map(|record| {
            let names = record.authors.iter().map(|name| name.written.as_str());
            (None, record, names.zip(basis.byline_rows(corpus, record)).collect())
        });
        Self::new(basis, papers)
    }

    /// Refuses a part in which nothing can be scored.
    pub(super) fn check(&self, name: &str) -> Result<()> {
        let example =
            self.unscorable.first().map(|(paper, reason)| format!(" “{}”: {reason}.", paper.source_id));
        ensure!(
            !self.papers.is_empty(),
            TooLittleData,
            "No {name} paper can be scored.{}",
            example.unwrap_or_default()
        );
        Ok(())
    }

    fn new<'a>(
        basis: &Basis,
        papers: impl Iterator<Item = (Option<PaperId>, &'a Record, Byline<'a>)>,
    ) -> Self {
        let mut dataset = Dataset::empty(basis.vocabulary.len(), basis.authors.len());
        let (mut scorable, mut unscorable) = (Vec::new(), Vec::new());
        for (id, record, byline) in papers {
            let encoded = basis.encode(record);
            let paper = ListedPaper::new(id, record, encoded.unknown_words);
            let unseen = byline.iter().find(|(_, row)| row.is_none());
            let reason = match unseen {
                _ if encoded.words.is_empty() && encoded.unknown_words == 0 => {
                    "it has no text to score".to_owned()
                }
                _ if encoded.words.is_empty() => "none of its words is in the training vocabulary".to_owned(),
                _ if byline.is_empty() => "it has no authors".to_owned(),
                Some((name, _)) => format!("{name} has no training paper"),
                None => {
                    let rows = byline
                        .iter()
                        .enumerate()
                        .filter(|&(at, (_, row))| byline[..at].iter().all(|(_, earlier)| earlier != row));
                    dataset.push(encoded.text(), rows.filter_map(|(_, &(_, row))| row));
                    scorable.push(paper);
                    continue;
                }
            };
            unscorable.push((paper, reason));
        }
        Self { dataset: Arc::new(dataset), papers: scorable, unscorable }
    }
}
