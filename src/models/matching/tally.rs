//! Goes through the terms one by one, and sums what each author has of them.

use crate::corpus::Ragged;
use crate::math::prefetch;
use crate::vectors::Terms;

/// A term's own record is pulled this many papers' worth towards that of terms as common as it.
const PRIOR_PAPERS: f32 = 4.0;
const LEAST_LOYALTY: f32 = 0.01;
/// About so many bylines stay in the processor's cache. With more, those of a batch of postings are fetched together.
const CACHED_BYLINES: usize = 50_000;
const BATCH: usize = 128;

pub(super) struct Tally {
    /// By author, and zero between terms.
    uses: Vec<Use>,
    users: Vec<u32>,
    /// For each author, the squared length of the sum of their papers.
    pub(super) squares: Vec<f32>,
    /// For each term, the papers that hold it and whose author has another that does.
    repeats: Vec<f32>,
}

/// One author's use of a term.
#[derive(Clone, Copy, Default)]
struct Use {
    weight: f32,
    credit: f32,
    papers: u32,
}

impl Tally {
    pub(super) fn new(authors: usize) -> Self {
        Self {
            uses: vec![Use::default(); authors],
            users: Vec::new(),
            squares: vec![0.0; authors],
            repeats: Vec::new(),
        }
    }

    /// Takes the next term. `postings` has each term's papers, with its weight in them.
    pub(super) fn add_term(&mut self, postings: &Ragged<(u32, f32)>, bylines: &Ragged<u32>) {
        for place in postings.span(self.repeats.len()) {
            if place % BATCH == 0 && bylines.len() > CACHED_BYLINES {
                let ahead = postings.items()[place..].iter().take(BATCH);
                let leads = ahead.filter_map(|&(paper, _)| bylines[paper as usize].first());
                prefetch(leads.map(|&author| self.uses[author as usize].papers));
            }
            let (paper, weight) = postings.items()[place];
            let byline = &bylines[paper as usize];
            let credit = 1.0 / byline.len() as f32;
            for &author in byline {
                let own = &mut self.uses[author as usize];
                if own.papers == 0 {
                    self.users.push(author);
                }
                *own =
                    Use { weight: own.weight + weight, credit: own.credit + credit, papers: own.papers + 1 };
            }
        }
        let mut repeats = 0.0;
        for author in self.users.drain(..) {
            let own = std::mem::take(&mut self.uses[author as usize]);
            self.squares[author as usize] += own.weight * own.weight;
            repeats += if own.papers > 1 { own.credit } else { 0.0 };
        }
        self.repeats.push(repeats);
    }

    /// `credits` has an author's share of each paper.
    pub(super) fn loyalties(
        &self,
        terms: &Terms,
        papers_by_author: &Ragged<u32>,
        credits: &[f32],
    ) -> Vec<f32> {
        let (counts, paper_count) = (terms.paper_counts(), credits.len());
        let mut credit_by_output =
            vec![0.0; papers_by_author.rows().map(<[u32]>::len).max().unwrap_or(0) + 1];
        for papers in papers_by_author.rows() {
            credit_by_output[papers.len()] +=
                papers.iter().map(|&paper| credits[paper as usize]).sum::<f32>();
        }
        let mut chances = vec![None; paper_count + 1];
        // For each term: its repeats beyond chance, and the most there could have been.
        let records: Vec<(f32, f32)> = (counts.iter().zip(&self.repeats))
            .map(|(&count, repeats)| {
                let chance = chances[count as usize]
                    .get_or_insert_with(|| chance(&credit_by_output, count, paper_count));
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
            LEAST_LOYALTY + (beyond + PRIOR_PAPERS * usual) / (possible + PRIOR_PAPERS)
        };
        records.iter().enumerate().map(loyalty).collect()
    }
}

/// How often an author would have another paper with a term, were its `count` papers drawn at random.
/// `credit_by_output` has, for each number of papers, the share of all authorship that such authors have.
fn chance(credit_by_output: &[f32], count: u32, paper_count: usize) -> f32 {
    let miss = 1.0 - count.saturating_sub(1) as f32 / (paper_count.max(2) - 1) as f32;
    let outputs = credit_by_output.iter().enumerate().skip(2).filter(|&(_, &credit)| credit > 0.0);
    let repeats = outputs.map(|(papers, credit)| credit * (1.0 - libm::powf(miss, (papers - 1) as f32)));
    repeats.sum::<f32>() / paper_count.max(1) as f32
}
