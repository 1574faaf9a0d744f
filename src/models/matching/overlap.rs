//! What a text has in common with each paper, summed by author.

use wide::f32x4;

use super::Index;
use crate::corpus::Text;
use crate::vectors::lsa::Point;
use crate::vectors::sparse::Entry;

/// The closeness in time of a paper without a year.
const UNDATED: f32 = 0.25;
/// The cosines of about so many papers stay in the processor's cache.
const PAPER_BLOCK: usize = 1 << 15;

/// The sums over an author's papers of the cosines, of their squares, and of four more kinds of vote.
type Totals = [f32x4; 3];

pub(super) struct Overlap {
    /// For each paper: the cosine, its parts from common and from rare terms, and its loyalty-weighted form.
    pub(super) cosines: Vec<f32x4>,
    /// For each author, filled up to whole blocks.
    pub(super) totals: Vec<Totals>,
    pub(super) point: Point,
    /// The authors who have been left out.
    pub(super) absent: Vec<u32>,
    /// For each of the index's years.
    timeliness: Vec<f32>,
}

impl Index {
    pub(super) fn overlap(&self, text: Text<'_>) -> Overlap {
        let vector = self.terms.vector(text);
        let (cosines, timeliness) = (self.cosines_by_kind(&vector), self.timeliness(text.year));
        let mut totals = vec![Totals::default(); 4 * self.author_lanes.len()];
        for &(paper, author) in &self.signatures {
            self.add_paper(&mut totals[author as usize], paper as usize, &cosines, &timeliness);
        }
        Overlap { cosines, totals, point: self.lsa.point(&vector), absent: Vec::new(), timeliness }
    }

    /// Nearly as if some authors and all their papers were not in the index.
    pub(super) fn without(&self, mut overlap: Overlap, absent: &[u32]) -> Overlap {
        let Overlap { cosines, totals, timeliness, .. } = &mut overlap;
        let mut is_affected = vec![false; self.author_count()];
        for &paper in absent.iter().flat_map(|&author| self.papers_of(author)) {
            cosines[paper as usize] = f32x4::ZERO;
            self.dataset.bylines[paper as usize]
                .iter()
                .for_each(|&author| is_affected[author as usize] = true);
        }
        for author in (0..is_affected.len()).filter(|&author| is_affected[author]) {
            totals[author] = Totals::default();
            for &paper in &self.papers_by_author[author] {
                self.add_paper(&mut totals[author], paper as usize, cosines, timeliness);
            }
        }
        overlap.absent.extend(absent);
        overlap
    }

    #[inline(always)]
    fn add_paper(
        &self,
        [sums, squares, others]: &mut Totals,
        paper: usize,
        cosines: &[f32x4],
        timeliness: &[f32],
    ) {
        let (cosines, credit) = (cosines[paper], self.credits[paper]);
        let timely = timeliness[self.year_places[paper] as usize];
        let vote = cosines.as_array()[0] * cosines.as_array()[0];
        *sums += cosines;
        *squares += cosines * cosines;
        *others += f32x4::from_array([vote * credit, vote * timely, vote * vote, timely]);
    }

    fn cosines_by_kind(&self, vector: &[Entry]) -> Vec<f32x4> {
        let paper_count = self.dataset.paper_count();
        let [rare, common] = [0.3, 0.6].map(|power| libm::powf(paper_count as f32, power));
        let weighted = |&(term, weight): &Entry| {
            let count = self.terms.paper_counts()[term as usize] as f32;
            let kinds =
                [1.0, f32::from(count > common), f32::from(count < rare), self.loyalties[term as usize]];
            (f32x4::from_array(kinds) * weight, self.papers.postings(term))
        };
        let mut terms: Vec<_> = vector.iter().map(weighted).collect();
        let mut cosines = Vec::with_capacity(paper_count);
        while cosines.len() < paper_count {
            cosines.resize(paper_count.min(cosines.len() + PAPER_BLOCK), f32x4::ZERO);
            for (weights, postings) in &mut terms {
                let (weights, mut left) = (*weights, *postings);
                while let [(paper, own_weight), rest @ ..] = left
                    && let Some(cosines) = cosines.get_mut(*paper as usize)
                {
                    *cosines += weights * *own_weight;
                    left = rest;
                }
                *postings = left;
            }
        }
        cosines
    }

    /// For each of the years, halves with each between it and the text. A text from after the corpus counts as of its last year.
    fn timeliness(&self, year: Option<i32>) -> Vec<f32> {
        let Some(year) = year else { return vec![0.0; self.years.len()] };
        let nearest = self.years.iter().flatten().map(|own| own.abs_diff(year)).min().unwrap_or(0);
        let halved = |own: i32| 1.0 / (1 << (own.abs_diff(year) - nearest).min(20)) as f32;
        self.years.iter().map(|own| own.map_or(UNDATED, halved)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Dataset;
    use crate::job::{Job, Script};
    use crate::math::seeded;
    use crate::vectors::Terms;
    use crate::vectors::lsa::Lsa;

    #[test]
    fn totals_are_the_sums_over_the_papers_that_are_left() {
        let mut dataset = Dataset::of(11, 50, &[]);
        for paper in 0..PAPER_BLOCK as u32 + 100 {
            let words = &[paper % 11, paper % 7, paper % 3];
            dataset.push(Text { words, ..Text::default() }, [paper % 20, 20 + paper % 30]);
        }
        let indexing = Script::new(|pace| async move {
            let terms = Terms::count(&dataset, 1, &pace).await;
            let lsa = Lsa::find(&dataset, &terms, &mut seeded(0, 0), &pace).await;
            Ok(Index::build(dataset.into(), terms, lsa, &pace).await)
        });
        let index = indexing.run(|_| {}).unwrap();
        let text = Text { words: &[9, 4, 1], ..Text::default() };
        let cosines = index.paper_cosines(&index.terms.vector(text));
        for absent in [&[][..], &[3], &[3, 24]] {
            let is_left =
                |paper: &usize| !index.dataset.bylines[*paper].iter().any(|own| absent.contains(own));
            let totals = index.without(index.overlap(text), absent).totals;
            for (papers, [sums, ..]) in index.papers_by_author.rows().zip(totals) {
                let left = papers.iter().map(|&paper| paper as usize).filter(is_left);
                assert_eq!(sums.as_array()[0], left.map(|paper| cosines[paper]).sum::<f32>());
            }
        }
    }
}
