//! The training papers, laid out for questions. All of it follows from the dataset, so none of it is saved.

use std::array::from_fn;
use std::collections::BTreeSet;
use std::sync::Arc;

use wide::f32x4;

use super::tally::Tally;
use crate::corpus::{Dataset, Filling, Ragged};
use crate::job::Pace;
use crate::math::{add_scaled, dot};
use crate::vectors::lsa::{self, Lsa, Point};
use crate::vectors::sparse::{self, Entry, InvertedIndex};
use crate::vectors::{SLICE_WORDS, Terms, papers_per_slice};

const STAGE: &str = "Indexing the papers";
/// The sums of about so many authors stay in the processor's cache.
const AUTHOR_BLOCK: u32 = 1 << 16;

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
    /// Each paper with each of its authors, by [`AUTHOR_BLOCK`] and then by paper. A flat loop over these is several
    /// times quicker than one over rows, whose lengths the processor cannot predict.
    pub(super) signatures: Vec<(u32, u32)>,
    /// The author of each item of `papers_by_author`.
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
        let mut postings = Filling::new(terms.vector_counts());
        let mut author_points = vec![lsa::ORIGIN; dataset.author_count];
        let slice = papers_per_slice(&dataset);
        for (paper, byline) in dataset.bylines.rows().enumerate() {
            let vector = terms.vector(dataset.text(paper));
            vector.iter().for_each(|&(term, weight)| postings.add(term, (paper as u32, weight)));
            let point = lsa.point(&vector);
            byline.iter().for_each(|&author| add_scaled(&mut author_points[author as usize], 1.0, &point));
            if paper % slice == 0 {
                pace.part(0.0..0.7).pause(STAGE, paper, dataset.paper_count()).await;
            }
        }
        let postings = postings.finish();

        let mut tally = Tally::new(dataset.author_count);
        for term in 0..postings.len() {
            tally.add_term(&postings, &dataset.bylines);
            let span = postings.span(term);
            if span.start / (4 * SLICE_WORDS) < span.end / (4 * SLICE_WORDS) {
                pace.part(0.7..1.0).pause(STAGE, span.start, postings.items().len()).await;
            }
        }
        let papers_by_author = dataset.papers_by_author();
        let team_size = |&paper: &u32| dataset.bylines[paper as usize].len();
        let author = |((papers, point), square): ((&[u32], Point), &f32)| {
            let count = papers.len().max(1) as f32;
            let team_sizes: usize = papers.iter().map(team_size).sum();
            Author {
                length: square.sqrt(),
                point,
                papers: count,
                team_size: team_sizes.max(1) as f32 / count,
            }
        };
        let authors: Vec<_> =
            papers_by_author.rows().zip(author_points).zip(&tally.squares).map(author).collect();
        let credits: Vec<_> = dataset.bylines.rows().map(|byline| 1.0 / byline.len().max(1) as f32).collect();

        let mut signatures: Vec<_> =
            dataset.bylines.owners().into_iter().zip(dataset.bylines.items().iter().copied()).collect();
        signatures.sort_by_key(|(_, author)| author / AUTHOR_BLOCK);

        let paper_years = || (0..dataset.paper_count()).map(|paper| dataset.text(paper).year);
        let years = Vec::from_iter(BTreeSet::from_iter(paper_years()));
        Self {
            loyalties: tally.loyalties(&terms, &papers_by_author, &credits),
            papers: InvertedIndex::of_postings(postings, dataset.paper_count()),
            year_places: paper_years()
                .map(|year| years.partition_point(|&other| other < year) as u32)
                .collect(),
            years,
            credits,
            signatures,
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
