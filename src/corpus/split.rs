//! Dividing a corpus into papers to learn from, to choose settings on, and to measure on.

use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;

use super::{Corpus, PaperId};
use crate::math::seeded;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Split {
    pub(crate) train: Vec<PaperId>,
    pub(crate) valid: Vec<PaperId>,
    pub(crate) test: Vec<PaperId>,
}

impl Split {
    /// 8:1:1 at random, by document.
    pub(crate) fn random(corpus: &Corpus, seed: u32) -> Self {
        let mut documents = documents(corpus);
        documents.shuffle(&mut seeded(seed, 0));
        let mut split = Self::default();
        for (place, papers) in documents.into_iter().enumerate() {
            split.part_for(place).extend(papers);
        }
        split
    }

    /// As near to 8:1:1 as leaves every held-out author a training paper.
    pub(crate) fn covering_authors(corpus: &Corpus, seed: u32) -> Self {
        let mut documents = documents(corpus);
        documents.shuffle(&mut seeded(seed, 0));
        let wanted = documents.len().div_ceil(5);
        let mut in_training: FxHashMap<_, _> =
            corpus.authors().map(|author| (author, corpus.papers_of(author).len())).collect();
        let (mut split, mut held_out) = (Self::default(), 0);
        for papers in documents {
            let mut taken: FxHashMap<_, usize> = FxHashMap::default();
            papers
                .iter()
                .flat_map(|&paper| corpus.byline(paper))
                .for_each(|&a| *taken.entry(a).or_default() += 1);
            if held_out < wanted && taken.iter().all(|(author, &count)| in_training[author] > count) {
                for (author, count) in taken {
                    in_training.entry(author).and_modify(|left| *left -= count);
                }
                split.part_for(held_out % 2 + 1).extend(papers);
                held_out += 1;
            } else {
                split.train.extend(papers);
            }
        }
        split
    }

    /// Deals in turn, so that even three documents fill all three parts.
    fn part_for(&mut self, place: usize) -> &mut Vec<PaperId> {
        match place % 10 {
            1 => &mut self.test,
            2 => &mut self.valid,
            _ => &mut self.train,
        }
    }
}

/// The papers that have authors, with the passages of one document together.
pub(crate) fn documents(corpus: &Corpus) -> Vec<Vec<PaperId>> {
    let mut documents: Vec<Vec<PaperId>> = Vec::new();
    let mut places = FxHashMap::default();
    for paper in corpus.papers().filter(|&paper| !corpus.byline(paper).is_empty()) {
        let next = documents.len();
        let place =
            corpus.record(paper).document.as_ref().map_or(next, |name| *places.entry(name).or_insert(next));
        if place == next {
            documents.push(Vec::new());
        }
        documents[place].push(paper);
    }
    documents
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::corpus::Record;

    fn speeches() -> Corpus {
        let passage = |number: u32| Record {
            document: Some(format!("speech {}", number % 30)),
            ..Record::new(&number.to_string(), "words", [format!("Speaker {}", number % 30 % 17)])
        };
        (0..120).map(passage).collect()
    }

    #[test]
    fn no_document_is_cut_across_parts() {
        let corpus = speeches();
        for seed in 0..20 {
            for Split { train, valid, test } in
                [Split::random(&corpus, seed), Split::covering_authors(&corpus, seed)]
            {
                let names = |part: &[PaperId]| {
                    part.iter().map(|&p| &corpus.record(p).document).collect::<BTreeSet<_>>()
                };
                assert_eq!([&train, &valid, &test].map(|part| names(part).len()), [24, 3, 3]);
                assert_eq!(train.len() + valid.len() + test.len(), 120);
            }
        }
    }

    #[test]
    fn every_held_out_author_has_a_training_paper() {
        let corpus = speeches();
        for seed in 0..20 {
            let split = Split::covering_authors(&corpus, seed);
            let trained: BTreeSet<_> = split.train.iter().flat_map(|&paper| corpus.byline(paper)).collect();
            assert_eq!(trained.len(), 17);
        }
    }
}
