//! What the detectors look at: the papers' words and years, and who signed with whom.

use rand::seq::IndexedRandom;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::corpus::{Basis, Corpus, Dataset, Ragged};
use crate::job::Pace;
use crate::math::{Rng, best, dot, seeded};
use crate::vectors::lsa::{Lsa, Point};
use crate::vectors::sparse::{self, Entry, InvertedIndex};
use crate::vectors::{Terms, WordWeights};

/// Only this many names of a byline are examined, which keeps the cost linear however long it is.
pub(crate) const TEAM: usize = 32;
/// The most papers of one author that a paper is compared with.
const PAPERS_COMPARED: usize = 128;
/// A paper's nearest this many count as on a similar subject.
const NEIGHBOURS: usize = 10;
/// Neighbours are found by a paper's weightiest words alone, whose postings are short.
const QUERY_WORDS: usize = 25;
/// Broad subjects are found in a sample of at most this many papers.
const LSA_PAPERS: usize = 30_000;

/// Everything about the papers but their bylines.
pub(crate) struct Texts {
    pub(crate) vectors: Ragged<Entry>,
    /// Each paper's mean cosine with all papers: how much likeness to it is only to be expected.
    pub(crate) commonness: Vec<f32>,
    pub(crate) years: Vec<Option<i32>>,
    /// For each paper, the first passage of the document that it is from.
    pub(crate) documents: Vec<u32>,
    /// Each paper's broad subject, as a direction from the corpus's mean.
    pub(crate) subjects: Vec<Point>,
    word_count: usize,
    index: InvertedIndex,
}

impl Texts {
    pub(crate) async fn new(dataset: &Dataset, documents: Vec<u32>, pace: &Pace) -> Self {
        let (papers, word_count) = (dataset.paper_count(), dataset.word_count);
        let weights = WordWeights::new(dataset);
        let mut vectors = Ragged::default();
        for (paper, words) in dataset.words.rows().enumerate() {
            vectors.push(weights.vector(words));
            if paper % 64 == 0 {
                pace.part(0.0..0.3).pause("Weighing words", paper, papers).await;
            }
        }
        let mut mean = vec![0.0; word_count];
        vectors.items().iter().for_each(|&(word, weight)| mean[word as usize] += weight / papers as f32);
        Self {
            commonness: vectors.rows().map(|vector| dot_dense(vector, &mean)).collect(),
            years: (0..papers).map(|paper| dataset.text(paper).year).collect(),
            subjects: subjects(dataset, &vectors, &mean, &pace.part(0.3..1.0)).await,
            index: InvertedIndex::new(&vectors, word_count),
            vectors,
            documents,
            word_count,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.vectors.len()
    }

    pub(crate) fn is_same_document(&self, one: u32, other: u32) -> bool {
        self.documents[one as usize] == self.documents[other as usize]
    }

    /// A cosine that also links papers with few words in common.
    pub(crate) fn lsa_cosine(&self, one: u32, other: u32) -> f32 {
        dot(&self.subjects[one as usize], &self.subjects[other as usize])
    }

    pub(crate) fn years_apart(&self, one: u32, other: u32) -> Option<f32> {
        Some(self.years[one as usize]?.abs_diff(self.years[other as usize]?) as f32)
    }

    /// Papers of other documents on a similar subject, the nearest first.
    pub(crate) fn neighbours(&self, paper: u32) -> Vec<u32> {
        let query = best(self.vectors[paper as usize].iter().copied(), QUERY_WORDS);
        let cosines = (0..).zip(self.index.dots(&query));
        let related = cosines.filter(|&(other, cosine)| cosine > 0.0 && !self.is_same_document(other, paper));
        best(related, NEIGHBOURS).into_iter().map(|(other, _)| other).collect()
    }

    pub(crate) fn centroid(&self, papers: impl Iterator<Item = u32>) -> Vec<Entry> {
        sparse::centroid(papers.map(|paper| &self.vectors[paper as usize]))
    }
}

async fn subjects(dataset: &Dataset, vectors: &Ragged<Entry>, mean: &[f32], pace: &Pace) -> Vec<Point> {
    // LSA leans towards bylines, which would let a wrong one vouch for itself. So these are unsigned.
    let mut sample = Dataset::empty(dataset.word_count, 0);
    for paper in (0..vectors.len()).step_by(vectors.len().div_ceil(LSA_PAPERS)) {
        sample.push(dataset.text(paper), []);
    }
    let terms = Terms::count(&sample, 2, &pace.part(0.0..0.2)).await;
    let lsa = Lsa::find(&sample, &terms, &mut seeded(0, 0), &pace.part(0.2..0.8)).await;
    let centre = lsa.point(&(0..).zip(mean.iter().copied()).collect::<Vec<_>>());
    let mut subjects = Vec::with_capacity(vectors.len());
    for vector in vectors.rows() {
        let mut point = lsa.point(vector);
        point.iter_mut().zip(centre).for_each(|(value, centre)| *value -= centre);
        let length = dot(&point, &point).sqrt().max(1e-6);
        subjects.push(point.map(|value| value / length));
        if subjects.len() % 256 == 0 {
            pace.part(0.8..1.0).pause("Finding broad subjects", subjects.len(), vectors.len()).await;
        }
    }
    subjects
}

/// One paper spread over the vocabulary, so that its cosine with another costs only that one's words.
pub(crate) struct Probe<'a> {
    texts: &'a Texts,
    weights: Vec<f32>,
    paper: usize,
}

impl<'a> Probe<'a> {
    pub(crate) fn new(texts: &'a Texts) -> Self {
        Self { texts, weights: vec![0.0; texts.word_count], paper: 0 }
    }

    pub(crate) fn load(&mut self, paper: u32) {
        self.texts.vectors[self.paper].iter().for_each(|&(word, _)| self.weights[word as usize] = 0.0);
        self.paper = paper as usize;
        self.texts.vectors[self.paper]
            .iter()
            .for_each(|&(word, weight)| self.weights[word as usize] = weight);
    }

    pub(crate) fn cosine(&self, other: u32) -> f32 {
        dot_dense(&self.texts.vectors[other as usize], &self.weights)
    }
}

fn dot_dense(sparse: &[Entry], dense: &[f32]) -> f32 {
    sparse.iter().fold(0.0, |sum, &(word, weight)| sum + weight * dense[word as usize])
}

/// Who signed what. Planting a fault makes another one of these over the same [`Texts`].
pub(crate) struct Signatures {
    pub(crate) bylines: Ragged<u32>,
    /// Each author's papers, ascending.
    pub(crate) papers: Ragged<u32>,
}

impl Signatures {
    pub(crate) fn new(bylines: Ragged<u32>, author_count: usize) -> Self {
        Self { papers: bylines.transposed(author_count), bylines }
    }

    /// The part of a byline that is examined.
    pub(crate) fn team(&self, paper: u32) -> &[u32] {
        let byline = &self.bylines[paper as usize];
        &byline[..byline.len().min(TEAM)]
    }

    /// An author's papers, or an even sample of them.
    pub(crate) fn some_papers(&self, author: u32) -> impl Iterator<Item = u32> {
        evenly(&self.papers[author as usize], PAPERS_COMPARED)
    }

    /// Someone who signed `donor` but not `paper`.
    pub(crate) fn stranger(&self, paper: u32, donor: u32, rng: &mut Rng) -> Option<u32> {
        let author = *self.team(donor).choose(rng)?;
        self.papers[author as usize].binary_search(&paper).is_err().then_some(author)
    }
}

/// At most `count` of the items, evenly spaced.
pub(crate) fn evenly(items: &[u32], count: usize) -> impl Iterator<Item = u32> {
    let count = count.min(items.len());
    (0..count).map(move |place| items[place * items.len() / count])
}

/// Small cosines differ in ratio, but those near zero are all alike.
pub(crate) fn log_cosine(cosine: f32) -> f32 {
    libm::logf(cosine + 0.005)
}

/// The papers of a basis, in a form that can travel to another worker.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Papers {
    pub(crate) basis: Basis,
    /// For each paper row, the first row of its document.
    documents: Vec<u32>,
}

impl Papers {
    pub(crate) fn new(corpus: &Corpus, basis: &Basis) -> Self {
        let mut first_rows = FxHashMap::default();
        let first_row = |(row, &paper)| match &corpus.record(paper).document {
            Some(document) => *first_rows.entry(document).or_insert(row),
            None => row,
        };
        Self { basis: basis.clone(), documents: (0..).zip(&basis.papers).map(first_row).collect() }
    }

    pub(crate) async fn evidence(&self, pace: &Pace) -> (Texts, Signatures) {
        let dataset = &self.basis.dataset;
        let texts = Texts::new(dataset, self.documents.clone(), pace).await;
        (texts, Signatures::new(dataset.bylines.clone(), dataset.author_count))
    }
}
