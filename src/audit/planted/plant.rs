//! Putting known faults into a copy of the bylines.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::corpus::Dataset;
use crate::math::Rng;
use crate::models::same_author::evidence::Signatures;

/// The share of papers that get a wrong byline or co-author.
pub(in crate::audit) const FAULTY_SHARE: f64 = 0.05;
const MOST_PAIRS: usize = 300;
/// How often to draw again before a paper is left as it is.
const TRIES: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Fault {
    /// Papers exchange their bylines, as when rows of a table slip.
    WrongByline,
    /// A paper gains an author from anywhere.
    WrongCoauthor,
    /// One author of a paper is taken for someone else, such as a namesake or a near spelling.
    WrongPerson,
    /// Two authors get one name.
    Namesakes,
}

pub(in crate::audit) struct Planted {
    pub(in crate::audit) signatures: Signatures,
    /// The papers, or for namesakes the authors, to be told apart, and whether each has the fault.
    pub(in crate::audit) cases: Vec<(u32, bool)>,
}

/// Each victim gets the next one's byline, so no byline is left as a copy of another.
pub(in crate::audit) fn wrong_bylines(real: &Signatures, share: f64, rng: &mut Rng) -> Planted {
    let (mut bylines, victims) = (copy(real), victims(real, share, rng));
    for (&paper, &donor) in victims.iter().zip(victims.iter().cycle().skip(1)) {
        bylines[paper] = real.bylines[donor].to_vec();
    }
    Planted::in_papers(real, bylines)
}

/// A stranger is added to each victim's byline, or else takes the place of one of its authors.
pub(in crate::audit) fn strangers(real: &Signatures, are_added: bool, rng: &mut Rng) -> Planted {
    let mut bylines = copy(real);
    for paper in victims(real, FAULTY_SHARE, rng) {
        let draw = |_| real.stranger(paper as u32, rng.random_range(0..real.bylines.len() as u32), rng);
        if let Some(stranger) = (0..TRIES).find_map(draw) {
            let place = rng.random_range(0..bylines[paper].len());
            bylines[paper].splice(place..place + usize::from(!are_added), [stranger]);
        }
    }
    Planted::in_papers(real, bylines)
}

/// Pairs of authors with 3 to 12 papers, against untouched ones with 6 to 24. A corpus that has too few of
/// those takes any who can be judged.
pub(in crate::audit) fn namesakes(real: &Signatures, rng: &mut Rng) -> Planted {
    let author_count = real.papers.len();
    let with_papers = |least, most| -> Vec<u32> {
        let fits = |&author: &u32| (least..=most).contains(&real.papers[author as usize].len());
        (0..author_count as u32).filter(fits).collect()
    };
    let (mut halves, mut wholes) = (with_papers(3, 12), with_papers(6, 24));
    if halves.len().min(wholes.len()) < 8 {
        (halves, wholes) = (with_papers(2, usize::MAX), with_papers(4, usize::MAX));
    }
    halves.shuffle(rng);
    halves.truncate(2 * MOST_PAIRS.min(halves.len().div_ceil(8)));
    wholes.retain(|author| !halves.contains(author));

    let mut names: Vec<u32> = (0..author_count as u32).collect();
    let pairs = halves.as_chunks().0;
    pairs.iter().for_each(|&[kept, lost]| names[lost as usize] = kept);
    let renamed = |byline: &[u32]| {
        let is_repeat =
            |&author: &u32| names[author as usize] != author && byline.contains(&names[author as usize]);
        byline
            .iter()
            .filter(|author| !is_repeat(author))
            .map(|&author| names[author as usize])
            .collect::<Vec<_>>()
    };
    let merged = pairs.iter().map(|&[kept, _]| (kept, true));
    Planted {
        signatures: Signatures::new(real.bylines.rows().map(renamed).collect(), author_count),
        cases: merged.chain(wholes.into_iter().map(|author| (author, false))).collect(),
    }
}

impl Planted {
    /// The papers of `real` with the faulty bylines.
    pub(in crate::audit) fn dataset(&self, real: &Dataset) -> Arc<Dataset> {
        let mut dataset = real.clone();
        dataset.bylines = self.signatures.bylines.clone();
        Arc::new(dataset)
    }

    fn in_papers(real: &Signatures, bylines: Vec<Vec<u32>>) -> Self {
        let is_changed = bylines.iter().zip(real.bylines.rows()).map(|(now, before)| now != before);
        let cases = (0..).zip(is_changed).collect();
        Self { signatures: Signatures::new(bylines.into_iter().collect(), real.papers.len()), cases }
    }
}

fn copy(real: &Signatures) -> Vec<Vec<u32>> {
    real.bylines.rows().map(<[u32]>::to_vec).collect()
}

fn victims(real: &Signatures, share: f64, rng: &mut Rng) -> Vec<usize> {
    let mut papers: Vec<_> = (0..real.bylines.len()).collect();
    papers.shuffle(rng);
    papers.truncate((papers.len() as f64 * share).ceil().max(2.0) as usize);
    papers
}
