//! Ranking the authors of records with any of the scorers, and measuring how well that goes.

use crate::corpus::{AuthorScorer, Basis, Record};
use crate::error::Result;
use crate::evaluate::{Metrics, TrueRanks};
use crate::matching::TfIdf;
use crate::math::best_rows;
use crate::project::{Model, Project};

/// A way to rank authors for a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scorer {
    /// The match model, which is the most accurate.
    Match,
    /// The ranking model's word and author vectors.
    Ranking,
    /// The cosine with the TF-IDF centroid of an author's papers.
    TfIdf,
    /// The Author-Topic model's likelihood of the text under a sole author.
    Topics,
    /// The share of the text that the Author-Topic model gives an author when all are candidates.
    Shares,
    /// Cosine Delta on the commonest words, for questions of authorship rather than subject.
    Style,
}

/// An author and how well a text fits them. Scores compare only under one scorer.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct AuthorScore<'a> {
    pub author: &'a str,
    pub score: f32,
}

/// Gives a record one score for each author row.
type RecordScorer<'a> = Box<dyn Fn(&Record) -> Vec<f32> + 'a>;

impl Project {
    /// The most accurate scorer that needs no further training.
    pub fn best_scorer(&self) -> Scorer {
        let has_match = self.models().is_ok_and(|models| models.has(Model::Match));
        if has_match { Scorer::Match } else { Scorer::TfIdf }
    }

    /// For each record in turn, its `count` best-fitting authors, best first. The records' bylines are ignored.
    pub fn attribute<'a>(
        &'a self,
        records: &'a [Record],
        scorer: Scorer,
        count: usize,
    ) -> Result<impl Iterator<Item = Vec<AuthorScore<'a>>>> {
        let authors = &self.models()?.basis.authors;
        let score = self.record_scorer(scorer)?;
        let named =
            |(row, score)| AuthorScore { author: self.corpus.author_name(authors[row as usize]), score };
        Ok(records
            .iter()
            .map(move |record| best_rows(&score(record), count).into_iter().map(named).collect()))
    }

    /// How high the scorer ranks the records' true authors. Authors whom the models have not seen are left out.
    pub fn evaluate(&self, records: &[Record], scorer: Scorer) -> Result<Metrics> {
        let basis = &self.models()?.basis;
        let score = self.record_scorer(scorer)?;
        let bylines = basis.held_out_records(&self.corpus, records).bylines;
        let measurable = records.iter().zip(bylines.rows()).filter(|(_, byline)| !byline.is_empty());
        let ranks: Vec<_> =
            measurable.map(|(record, byline)| TrueRanks::new(&score(record), byline)).collect();
        Metrics::new(ranks.iter(), basis.authors.len())
    }

    fn record_scorer(&self, scorer: Scorer) -> Result<RecordScorer<'_>> {
        let models = self.models()?;
        let basis = &models.basis;
        Ok(match scorer {
            Scorer::Match => by_words(basis, models.matcher()?),
            Scorer::Ranking => by_words(basis, models.ranking()?),
            Scorer::Topics => by_words(basis, models.topics()?.model()),
            Scorer::Shares => {
                let shares = models.topics()?.model().unequal_shares();
                Box::new(move |record| shares.score_authors(basis.encode(record).text()))
            }
            Scorer::TfIdf => {
                let tfidf = TfIdf::new(&basis.dataset);
                Box::new(move |record| tfidf.score_authors(basis.encode(record).text()))
            }
            Scorer::Style => {
                let style = self.style()?;
                Box::new(move |record| style.score_authors(&style.habits(record)))
            }
        })
    }
}

fn by_words<'a>(basis: &'a Basis, scorer: &'a dyn AuthorScorer) -> RecordScorer<'a> {
    Box::new(move |record| scorer.score_authors(basis.encode(record).text()))
}
