//! The training papers, laid out for questions. All of it follows from the dataset, so none of it is saved.

use std::array::from_fn;
use std::collections::BTreeSet;
use std::sync::Arc;

use wide::f32x4;

use crate::corpus::{Dataset, Ragged};
use crate::job::Pace;
use crate::math::{add_scaled, dot};
use crate::vectors::lsa::{self, Lsa, Point};
use crate::vectors::sparse::{self, Entry, InvertedIndex};
use crate::vectors::{SLICE_WORDS, Terms, papers_per_slice};

const STAGE: &str = "Indexing the papers";

pub(crate) struct Index {
    pub(super) dataset: Arc<Dataset>,
    pub(super) terms: Terms,
    pub(super) lsa: Lsa,
    pub(super) papers: InvertedIndex,
    pub(super) papers_by_author: Ragged<u32>,
    pub(super) author_lanes: Vec<AuthorLanes>,
    /// For each term, how much likelier than chance those who use it are to use it again.
    pub(super) loyalties: Vec<f32>,
    /// The distinct years of the papers, and each paper's place among them.
    pub(super) years: Vec<Option<i32>>,
    pub(super) year_places: Vec<u32>,
    /// One over the length of each paper's byline.
    pub(super) credits: Vec<f32>,
    /// The paper of each item of the bylines, and the author of each of `papers_by_author`. A flat loop over these
    /// is several times quicker than one over rows, whose lengths the processor cannot predict.
    pub(super) signed_papers: Vec<u32>,
    pub(super) signers: Vec<u32>,
}

/// What is known of the sum of an author's papers. The sum itself would take too much memory.
struct Author {
    length: f32,
    point: Point,
    papers: f32,
    team_size: f32,
}

/// The same for four authors side by side. Each `per_` is one over a number.
pub(super) struct AuthorLanes {
    points: [f32x4; lsa::ORIGIN.len()],
    pub(super) per_length: f32x4,
    pub(super) per_point_length: f32x4,
    pub(super) per_paper: f32x4,
    pub(super) log_papers: f32x4,
    pub(super) log_team_size: f32x4,
}

impl AuthorLanes {
    fn new(authors: &[Author]) -> Self {
        let lanes = |of: &dyn Fn(&Author) -> f32| {
            f32x4::from_array(from_fn(|lane| authors.get(lane).map_or(0.0, of)))
        };
        Self {
            points: from_fn(|axis| lanes(&|author| author.point[axis])),
            per_length: lanes(&|author| author.length.max(1e-6).recip()),
            per_point_length: lanes(&|author| dot(&author.point, &author.point).sqrt().max(1e-6).recip()),
            per_paper: lanes(&|author| author.papers.recip()),
            log_papers: lanes(&|author| libm::logf(author.papers)),
            log_team_size: lanes(&|author| libm::logf(author.team_size)),
        }
    }

    /// Four sums at once, since each addition has to wait for the last.
    pub(super) fn dots(&self, point: &Point) -> f32x4 {
        let mut sums = [f32x4::ZERO; 4];
        for (own, other) in self.points.as_chunks::<4>().0.iter().zip(point.as_chunks::<4>().0) {
            (0..4).for_each(|axis| sums[axis] += own[axis] * other[axis]);
        }
        (sums[0] + sums[1]) + (sums[2] + sums[3])
    }
}

impl Index {
    pub(super) async fn build(dataset: Arc<Dataset>, terms: Terms, lsa: Lsa, pace: &Pace) -> Self {
        let mut vectors = Ragged::with_capacity(terms.paper_counts().iter().sum::<u32>() as usize);
        let mut points = Vec::with_capacity(dataset.paper_count());
        let slice = papers_per_slice(&dataset);
        for paper in 0..dataset.paper_count() {
            vectors.push(terms.vector(dataset.text(paper)));
            points.push(lsa.point(&vectors[paper]));
            if paper % slice == 0 {
                pace.nth_of(0, 2).pause(STAGE, paper, dataset.paper_count()).await;
            }
        }

        let papers_by_author = dataset.papers_by_author();
        let mut tally = Tally::new(terms.paper_counts().len());
        let mut authors = Vec::with_capacity(dataset.author_count);
        let mut work = 0;
        for papers in papers_by_author.rows() {
            let (mut point, mut team_sizes) = (lsa::ORIGIN, 0);
            for &paper in papers {
                let (vector, team_size) = (&vectors[paper as usize], dataset.bylines[paper as usize].len());
                tally.add_paper(vector, 1.0 / team_size as f32);
                add_scaled(&mut point, 1.0, &points[paper as usize]);
                team_sizes += team_size;
                work += vector.len();
            }
            let paper_count = papers.len().max(1) as f32;
            authors.push(Author {
                length: tally.close_author(papers.len()),
                point,
                papers: paper_count,
                team_size: team_sizes.max(1) as f32 / paper_count,
            });
            if work > 10 * SLICE_WORDS {
                work = 0;
                pace.nth_of(1, 2).pause(STAGE, authors.len(), dataset.author_count).await;
            }
        }

        let paper_years = || (0..dataset.paper_count()).map(|paper| dataset.text(paper).year);
        let years = Vec::from_iter(BTreeSet::from_iter(paper_years()));
        Self {
            loyalties: tally.loyalties(&terms, dataset.paper_count()),
            papers: InvertedIndex::new(&vectors, terms.paper_counts().len()),
            year_places: paper_years()
                .map(|year| years.partition_point(|&other| other < year) as u32)
                .collect(),
            years,
            credits: dataset.bylines.rows().map(|byline| 1.0 / byline.len().max(1) as f32).collect(),
            signed_papers: dataset.bylines.owners(),
            signers: papers_by_author.owners(),
            dataset,
            terms,
            lsa,
            papers_by_author,
            author_lanes: authors.chunks(4).map(AuthorLanes::new).collect(),
        }
    }

    pub(super) fn author_count(&self) -> usize {
        self.papers_by_author.len()
    }

    pub(crate) fn terms(&self) -> &Terms {
        &self.terms
    }

    pub(crate) fn papers_of(&self, author: u32) -> &[u32] {
        &self.papers_by_author[author as usize]
    }

    /// The direction of the sum of some training papers.
    pub(crate) fn profile(&self, papers: impl IntoIterator<Item = u32>) -> Vec<Entry> {
        let vectors =
            papers.into_iter().flat_map(|paper| self.terms.vector(self.dataset.text(paper as usize)));
        sparse::unit(sparse::summed(vectors))
    }

    /// A unit vector's cosine with every paper.
    pub(crate) fn paper_cosines(&self, vector: &[Entry]) -> Vec<f32> {
        self.papers.dots(vector)
    }

    /// The same vector's cosine with every author's profile.
    pub(crate) fn author_cosines(&self, paper_cosines: &[f32]) -> Vec<f32> {
        let total =
            |papers: &[u32]| papers.iter().fold(0.0, |sum, &paper| sum + paper_cosines[paper as usize]);
        let per_length = self.author_lanes.iter().flat_map(|authors| authors.per_length.to_array());
        self.papers_by_author
            .rows()
            .zip(per_length)
            .map(|(papers, per_length)| total(papers) * per_length)
            .collect()
    }

    /// The unit vector with more weight on terms that their users keep to, and less on turns of phrase.
    pub(crate) fn telling(&self, vector: &[Entry]) -> Vec<Entry> {
        sparse::unit(
            vector.iter().map(|&(term, weight)| (term, weight * self.loyalties[term as usize])).collect(),
        )
    }
}

/// Goes through the authors one by one, summing their papers and counting the terms that they use again.
struct Tally {
    current: Vec<Use>,
    used: Vec<u32>,
    /// For each term, the papers that hold it and whose author has another that does.
    repeats: Vec<f32>,
    /// For each number of papers, the share of all papers' authorship that such authors have.
    credit_by_output: Vec<f32>,
    current_credit: f32,
}

/// One author's use of a term.
#[derive(Clone, Copy, Default)]
struct Use {
    weight: f32,
    credit: f32,
    papers: u32,
}

impl Tally {
    /// A term's own record is pulled this many papers' worth towards that of terms as common as it.
    const PRIOR_PAPERS: f32 = 4.0;
    const LEAST_LOYALTY: f32 = 0.01;

    fn new(term_count: usize) -> Self {
        Self {
            current: vec![Use::default(); term_count],
            used: Vec::new(),
            repeats: vec![0.0; term_count],
            credit_by_output: Vec::new(),
            current_credit: 0.0,
        }
    }

    /// `credit` is the author's share of the byline.
    fn add_paper(&mut self, vector: &[Entry], credit: f32) {
        self.current_credit += credit;
        for &(term, weight) in vector {
            let so_far = &mut self.current[term as usize];
            if so_far.papers == 0 {
                self.used.push(term);
            }
            *so_far = Use {
                weight: so_far.weight + weight,
                credit: so_far.credit + credit,
                papers: so_far.papers + 1,
            };
        }
    }

    /// Gives the length of the sum of the author's papers.
    fn close_author(&mut self, papers: usize) -> f32 {
        self.credit_by_output.resize(self.credit_by_output.len().max(papers + 1), 0.0);
        self.credit_by_output[papers] += std::mem::take(&mut self.current_credit);
        let mut squares = 0.0;
        for term in self.used.drain(..) {
            let own = std::mem::take(&mut self.current[term as usize]);
            squares += own.weight * own.weight;
            self.repeats[term as usize] += if own.papers > 1 { own.credit } else { 0.0 };
        }
        squares.sqrt()
    }

    fn loyalties(&self, terms: &Terms, paper_count: usize) -> Vec<f32> {
        let counts = terms.paper_counts();
        let mut chances = vec![None; paper_count + 1];
        // For each term: its repeats beyond chance, and the most there could have been.
        let records: Vec<(f32, f32)> = (counts.iter().zip(&self.repeats))
            .map(|(&count, repeats)| {
                let chance = chances[count as usize].get_or_insert_with(|| self.chance(count, paper_count));
                let expected = count as f32 * *chance;
                ((repeats - expected).max(0.0), (count as f32 - expected).max(0.0))
            })
            .collect();

        let class = |term: usize| counts[term].max(1).ilog2() as usize * 2 + usize::from(terms.is_pair(term));
        let mut classes = [(0.0, 1e-6); 2 * u32::BITS as usize];
        for (term, (beyond, possible)) in records.iter().enumerate() {
            classes[class(term)].0 += beyond;
            classes[class(term)].1 += possible;
        }
        let loyalty = |(term, (beyond, possible)): (usize, &(f32, f32))| {
            let usual = classes[class(term)].0 / classes[class(term)].1;
            Self::LEAST_LOYALTY + (beyond + Self::PRIOR_PAPERS * usual) / (possible + Self::PRIOR_PAPERS)
        };
        records.iter().enumerate().map(loyalty).collect()
    }

    /// How often an author would have another paper with a term, were its `count` papers drawn at random.
    fn chance(&self, count: u32, paper_count: usize) -> f32 {
        let miss = 1.0 - count.saturating_sub(1) as f32 / (paper_count.max(2) - 1) as f32;
        let outputs = self.credit_by_output.iter().enumerate().skip(2).filter(|&(_, &credit)| credit > 0.0);
        let repeats = outputs.map(|(papers, credit)| credit * (1.0 - libm::powf(miss, (papers - 1) as f32)));
        repeats.sum::<f32>() / paper_count.max(1) as f32
    }
}
