//! Ranking the authors of records with any of the scorers, and measuring how well that goes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Model, Models, Workspace};
use crate::corpus::{AuthorScorer, Basis, Dataset, Name, Record};
use crate::error::Result;
use crate::evaluate::{Metrics, TrueRanks};
use crate::job::{Job, Pace, Script};
use crate::models::baselines::{Forest, MostProlific, TfIdf};

/// A way to rank authors for a text. The Lab takes them in this order, which leaves the slowest for last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum), value(rename_all = "lower"))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Scorer {
    /// Authors by their number of papers, whatever the text.
    Prolific,
    /// The cosine with the TF-IDF centroid of an author's papers.
    TfIdf,
    /// Cosine Delta on the 200 commonest words, as textbooks of stylometry have it.
    Delta,
    /// Common words, punctuation and their pairs, for questions of authorship rather than subject.
    Style,
    /// The match model, which is the most accurate on subjects.
    Match,
    /// The ranking model's word and author vectors.
    Ranking,
    /// One decision tree over the words.
    Tree,
    /// A random forest of such trees.
    Forest,
    /// The Author-Topic model's likelihood of the text under a sole author.
    Topics,
    /// The share of the text that the Author-Topic model gives an author when all are candidates.
    Shares,
}

impl Scorer {
    pub(crate) const ALL: [Self; 10] = {
        use Scorer::*;
        [Prolific, TfIdf, Delta, Style, Match, Ranking, Tree, Forest, Topics, Shares]
    };

    /// Fits a scorer that no project keeps. `None` for the others.
    pub(crate) async fn baseline<Live>(
        self,
        dataset: &Dataset,
        trees: u32,
        seed: u32,
        pace: &Pace<Live>,
    ) -> Option<Box<dyn AuthorScorer>> {
        Some(match self {
            Self::Prolific => Box::new(MostProlific::new(dataset)),
            Self::TfIdf => Box::new(TfIdf::new(dataset)),
            Self::Tree => Box::new(Forest::single_tree(dataset, pace).await),
            Self::Forest => Box::new(Forest::random(dataset, trees, seed, pace).await),
            _ => return None,
        })
    }
}

/// About a thousand words.
const ESSAY_BYTES: usize = 6000;

/// Gives a record one score for each author row.
type RecordScorer<'a> = Box<dyn Fn(&Record) -> Vec<f32> + 'a>;

impl Workspace {
    pub(crate) fn best_scorer(&self) -> Scorer {
        match self.models(Model::Match) {
            _ if self.holds_essays() => Scorer::Style,
            Ok(_) => Scorer::Match,
            Err(_) => Scorer::TfIdf,
        }
    }

    pub(crate) fn models_for(&self, scorer: Scorer) -> Result<&Models> {
        match scorer {
            Scorer::Match => self.models(Model::Match),
            Scorer::Ranking => self.models(Model::Ranking),
            Scorer::Topics | Scorer::Shares => self.models(Model::Topics),
            _ => self.latest_models(),
        }
    }

    /// Style is the better test for long texts by one writer each. Unsigned texts are what will be asked about.
    pub(crate) fn holds_essays(&self) -> bool {
        let (corpus, unsigned) = (&self.corpus, self.corpus.unsigned_documents());
        let (texts, bytes): (_, usize) = match unsigned.len() {
            0 => (corpus.document_count(), corpus.records().map(|record| record.text.len()).sum()),
            count => (count, unsigned.iter().flatten().map(|record| record.text.len()).sum()),
        };
        let joint = corpus.papers().filter(|&paper| corpus.byline(paper).len() > 1).count();
        bytes / texts.max(1) >= ESSAY_BYTES && joint * 4 < corpus.papers().len()
    }

    pub(crate) fn evaluate(&self, records: &[Record], scorer: Scorer) -> Result<Metrics> {
        let basis = &self.models_for(scorer)?.basis;
        let score = self.record_scorer(scorer)?;
        let bylines = basis.held_out_records(&self.corpus, records).bylines;
        let measurable = records.iter().zip(bylines.rows()).filter(|(_, byline)| !byline.is_empty());
        let rank = |(record, byline): (&Record, &[u32])| {
            let scores = score(record);
            let mut rows: Vec<_> =
                byline.iter().map(|&row| self.best_bearer(basis, row, record, &scores)).collect();
            rows.sort_unstable();
            rows.dedup();
            TrueRanks::new(&scores, &rows)
        };
        let ranks: Vec<_> = measurable.map(rank).collect();
        Metrics::new(ranks.iter(), basis.authors.len())
    }

    /// A name without an id or a number does not say which of its bearers signed, so the best placed one counts.
    fn best_bearer(&self, basis: &Basis, row: u32, record: &Record, scores: &[f32]) -> u32 {
        let author = basis.authors[row as usize];
        let is_bare = |name: &&Name| name.ids.is_empty() && !name.written.ends_with(')');
        let is_open =
            record.authors.iter().filter(is_bare).any(|name| self.corpus.find_author(name) == Some(author));
        let others =
            self.corpus.namesakes(author).filter(|_| is_open).filter_map(|other| basis.author_row(other));
        others.fold(
            row,
            |best, other| if scores[other as usize] > scores[best as usize] { other } else { best },
        )
    }

    pub(super) fn record_scorer(&self, scorer: Scorer) -> Result<RecordScorer<'_>> {
        let models = self.models_for(scorer)?;
        let basis = &models.basis;
        Ok(match scorer {
            Scorer::Match => by_words(basis, models.matcher()?),
            Scorer::Ranking => by_words(basis, models.ranking()?),
            Scorer::Topics => by_words(basis, models.topics()?.model()),
            Scorer::Shares => {
                let shares = models.topics()?.model().unequal_shares();
                Box::new(move |record| shares.score_authors(basis.encode(record).text()))
            }
            Scorer::Prolific | Scorer::TfIdf | Scorer::Tree | Scorer::Forest => {
                let (dataset, seed) = (Arc::clone(&basis.dataset), self.settings.seed);
                let fitting = Script::new(|pace: Pace| async move {
                    Ok(scorer.baseline(&dataset, Forest::USUAL_TREES, seed, &pace).await)
                });
                let baseline = fitting.run(|_| {})?.expect("these scorers are baselines");
                Box::new(move |record| baseline.score_authors(basis.encode(record).text()))
            }
            Scorer::Style | Scorer::Delta => {
                let (style, method) = (self.style()?, scorer.style_method().expect("these go by style"));
                Box::new(move |record| style.judge(&record.text, method).scores)
            }
        })
    }
}

fn by_words<'a>(basis: &'a Basis, scorer: &'a dyn AuthorScorer) -> RecordScorer<'a> {
    Box::new(move |record| scorer.score_authors(basis.encode(record).text()))
}
