//! Dividing a corpus into papers to learn from, to choose settings on, and to measure on.

use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;

use super::{Corpus, PaperId};
use crate::error::{Result, ensure, error};
use crate::math::seeded;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Split {
    pub(crate) train: Vec<PaperId>,
    pub(crate) valid: Vec<PaperId>,
    pub(crate) test: Vec<PaperId>,
}

/// The first year of the validation part and of the test part. When they are equal, there is no validation part.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct YearCuts {
    pub(crate) valid_from: i32,
    pub(crate) test_from: i32,
}

impl YearCuts {
    /// Fills in the years that are not given, as near to 8:1:1 as whole years allow.
    pub(crate) fn choose(corpus: &Corpus, valid_from: Option<i32>, test_from: Option<i32>) -> Result<Self> {
        let mut years: Vec<i32> =
            documents(corpus).iter().filter_map(|papers| year_of(corpus, papers)).collect();
        years.sort_unstable();
        // Each year but the first, with the number of documents before it.
        let starts = (1..years.len()).filter(|&at| years[at - 1] != years[at]).map(|at| (years[at], at));
        let nearest = |tenths: usize, allowed: &dyn Fn(i32) -> bool| {
            let allowed = starts.clone().filter(|&(year, _)| allowed(year));
            allowed
                .min_by_key(|&(_, before)| (before * 10).abs_diff(years.len() * tenths))
                .map(|(year, _)| year)
        };
        ensure!(
            starts.clone().next().is_some(),
            TooLittleData,
            "A split by year needs papers from at least two years."
        );
        let test_from = test_from
            .or_else(|| nearest(9, &|year| valid_from.is_none_or(|first| year > first)))
            .ok_or_else(|| {
                error!(TooLittleData, "No year is left for the test papers. Start the validation earlier.")
            })?;
        let valid_from = valid_from.or_else(|| nearest(8, &|year| year < test_from)).unwrap_or(test_from);
        ensure!(
            valid_from <= test_from,
            InvalidArgument,
            "The validation years must come before the test years."
        );
        ensure!(
            years[0] < valid_from,
            TooLittleData,
            "No paper is from before {valid_from}, so none is left to train on."
        );
        Ok(Self { valid_from, test_from })
    }
}

impl Split {
    /// The past for training and the latest years for testing. Documents without a year are in no part.
    pub(crate) fn by_year(corpus: &Corpus, cuts: YearCuts) -> Self {
        let mut split = Self::default();
        for papers in documents(corpus) {
            match year_of(corpus, &papers) {
                Some(year) if year >= cuts.test_from => split.test.extend(papers),
                Some(year) if year >= cuts.valid_from => split.valid.extend(papers),
                Some(_) => split.train.extend(papers),
                None => {}
            }
        }
        split
    }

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

fn year_of(corpus: &Corpus, document: &[PaperId]) -> Option<i32> {
    document.iter().filter_map(|&paper| corpus.record(paper).year).max()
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

    fn dated(years: impl IntoIterator<Item = Option<i32>>) -> Corpus {
        let paper = |(number, year): (usize, _)| Record {
            year,
            ..Record::new(&number.to_string(), &format!("text {number}"), ["Ada"])
        };
        years.into_iter().enumerate().map(paper).collect()
    }

    #[test]
    fn the_latest_years_are_held_out_and_undated_papers_left_aside() {
        let corpus = dated((2001..=2020).map(Some).chain([None]));
        let cuts = YearCuts::choose(&corpus, None, None).unwrap();
        assert_eq!(cuts, YearCuts { valid_from: 2017, test_from: 2019 });
        let Split { train, valid, test } = Split::by_year(&corpus, cuts);
        assert_eq!([train.len(), valid.len(), test.len()], [16, 2, 2]);
        assert_eq!(test, [PaperId(18), PaperId(19)]);
    }

    #[test]
    fn years_that_leave_nothing_to_train_on_are_refused() {
        let two_years = dated([Some(2001), Some(2002)]);
        assert_eq!(
            YearCuts::choose(&two_years, None, None),
            Ok(YearCuts { valid_from: 2002, test_from: 2002 })
        );
        assert!(YearCuts::choose(&two_years, None, Some(2001)).is_err());
        assert!(YearCuts::choose(&two_years, Some(2003), Some(2002)).is_err());
        assert!(YearCuts::choose(&dated([Some(2001), None]), None, None).is_err());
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
