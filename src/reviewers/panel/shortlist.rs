//! The papers of the corpus that are nearest to a manuscript.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::corpus::{Basis, Corpus, PaperId, Ragged, Record};
use crate::error::{Result, ensure};
use crate::job::{Pace, Script, Task};
use crate::math::{best_rows, dot, quantile};
use crate::models::sentence::{Embeddings, passage};
use crate::reviewers::Conference;
use crate::reviewers::affinity::{blend, not_embedded};
use crate::reviewers::texts::{comparable_length, shortened, text_of};
use crate::vectors::sparse::{self, Entry, InvertedIndex};
use crate::vectors::{Terms, papers_per_slice};

const PAPERS: usize = 600;
/// How many of them the sentence model reads.
const RERANKED: usize = 150;
const TERMS_A_PAPER: usize = 24;
/// A manuscript is foreign if its nearest paper is further than this share of the corpus's papers are from theirs.
const FOREIGN_QUANTILE: f64 = 0.02;
const FOREIGN_SAMPLE: usize = 100;
/// A paper this near is related, however alike the papers of the corpus are.
const RELATED: f64 = 0.15;

#[derive(Serialize, Deserialize)]
pub(crate) struct ShortlistTask {
    basis: Basis,
    /// How much of a manuscript is compared.
    length: usize,
    manuscripts: Vec<Record>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Shortlist {
    pub(super) manuscript: Record,
    /// How many words and word pairs it has.
    pub(super) term_count: usize,
    /// The nearest first.
    pub(super) papers: Vec<NearPaper>,
    pub(super) is_foreign: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct NearPaper {
    pub(super) id: PaperId,
    pub(super) cosine: f32,
    /// Words and word pairs, with what each adds to the cosine.
    pub(super) shared: Vec<Entry>,
}

impl Conference<'_> {
    pub(crate) fn shortlist_task(&self, manuscripts: Vec<Record>) -> Result<ShortlistTask> {
        let has_words = |record: &Record| !passage(record).is_empty();
        ensure!(manuscripts.iter().any(has_words), TooLittleData, "Give the manuscript's title or abstract.");
        let basis = self.workspace.current_basis()?.clone();
        Ok(ShortlistTask { basis, length: comparable_length(self.corpus.records()), manuscripts })
    }
}

impl Task for ShortlistTask {
    type Job = Script<Vec<Shortlist>>;

    fn start(self) -> Result<Self::Job> {
        Ok(Script::new(|pace| async move { Ok(self.search(&pace).await) }))
    }
}

impl ShortlistTask {
    async fn search(self, pace: &Pace) -> Vec<Shortlist> {
        let (basis, dataset) = (&self.basis, Arc::clone(&self.basis.dataset));
        let (terms, mut vectors) = (Terms::count(&dataset, 1, &pace.part(0.0..0.4)).await, Ragged::default());
        let slice = papers_per_slice(&dataset);
        for paper in 0..dataset.paper_count() {
            vectors.push(terms.vector(dataset.text(paper)));
            if paper % slice == 0 {
                pace.part(0.4..0.8).pause("Indexing the papers", paper, dataset.paper_count()).await;
            }
        }
        let index = InvertedIndex::new(&vectors, terms.paper_counts().len());
        let sample = (0..vectors.len()).step_by(vectors.len().div_ceil(FOREIGN_SAMPLE));
        let nearest_other =
            |paper: usize| Some(f64::from(best_rows(&index.dots(&vectors[paper]), 2).get(1)?.1));
        let usual =
            quantile(&sample.filter_map(nearest_other).collect::<Vec<_>>(), FOREIGN_QUANTILE).unwrap_or(0.0);

        let (count, mut shortlists) = (self.manuscripts.len(), Vec::new());
        for manuscript in self.manuscripts {
            pace.part(0.8..1.0).pause("Finding the nearest papers", shortlists.len(), count).await;
            let text = shortened(text_of(&manuscript), self.length);
            let vector = terms.vector(basis.encode(&text).text());
            let near = |(row, cosine): (u32, f32)| {
                let shared = sparse::shared_terms(&vector, &vectors[row as usize], TERMS_A_PAPER);
                NearPaper { id: basis.papers[row as usize], cosine, shared }
            };
            let nearest =
                best_rows(&index.dots(&vector), PAPERS).into_iter().filter(|&(_, cosine)| cosine > 0.0);
            let papers: Vec<_> = nearest.map(near).collect();
            let is_foreign =
                papers.first().is_none_or(|nearest| f64::from(nearest.cosine) < usual.min(RELATED));
            shortlists.push(Shortlist { term_count: vector.len(), papers, is_foreign, manuscript });
        }
        shortlists
    }
}

impl Shortlist {
    /// The nearest passage of each text that is still in the corpus.
    fn distinct<'a>(&'a self, corpus: &Corpus) -> impl Iterator<Item = &'a NearPaper> {
        let mut seen = BTreeSet::new();
        self.papers.iter().filter(move |paper| corpus.has(paper.id) && seen.insert(corpus.whole(paper.id)))
    }

    /// What the sentence model must have read.
    pub(crate) fn passages(&self, corpus: &Corpus) -> Vec<String> {
        let papers = self.distinct(corpus).take(RERANKED).map(|paper| corpus.record(paper.id));
        papers.chain([&self.manuscript]).map(passage).collect()
    }

    /// The papers with their relevance, the highest first.
    pub(super) fn relevant(
        &self,
        corpus: &Corpus,
        embeddings: Option<&Embeddings>,
    ) -> Result<Vec<(&NearPaper, f32)>> {
        let Some(embeddings) = embeddings else {
            return Ok(above_chance(self.distinct(corpus).map(|paper| (paper, paper.cosine)).collect()));
        };
        let direction =
            |record| embeddings.get(&passage(record)).map(|found| found.direction()).ok_or_else(not_embedded);
        let (own, mut relevant) = (direction(&self.manuscript)?, Vec::new());
        for paper in self.distinct(corpus).take(RERANKED) {
            relevant.push((paper, blend(paper.cosine, dot(&own, &direction(corpus.record(paper.id))?))));
        }
        relevant.sort_by(|one, other| other.1.total_cmp(&one.1));
        Ok(above_chance(relevant))
    }
}

/// Any two papers of a field share something. Were that to count, many unrelated papers would beat a few near ones.
fn above_chance(mut relevant: Vec<(&NearPaper, f32)>) -> Vec<(&NearPaper, f32)> {
    let chance = relevant.last().filter(|_| relevant.len() >= RERANKED).map_or(0.0, |&(_, least)| least);
    relevant.iter_mut().for_each(|(_, relevance)| *relevance -= chance);
    relevant
}
