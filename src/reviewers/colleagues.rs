//! Members of the committee who should not sit on one panel: one person listed twice, and close co-authors.

use std::collections::{BTreeMap, BTreeSet};

use super::names::NameIndex;
use super::reviewer::ProfilePaperId;
use super::{Conference, ReviewerId, Reviewing};
use crate::corpus::identity::fold;
use crate::error::{Result, ensure};

/// Co-authors are close if they share this many papers, or one recent one.
const CLOSE_PAPERS: usize = 2;

impl Conference<'_> {
    /// The pairs of entries that may be one person, the earlier first. Two authors of the corpus are two people.
    pub(super) fn doubles(&self) -> BTreeSet<(ReviewerId, ReviewerId)> {
        let committee = &self.reviewing.committee;
        let authors: BTreeMap<_, _> = committee.iter().map(|(&id, one)| (id, self.author_of(one))).collect();
        let (mut doubles, mut by_author, mut by_email) = (BTreeSet::new(), BTreeMap::new(), BTreeMap::new());
        let mut strangers = NameIndex::default();
        for (&id, reviewer) in committee {
            let mut meet = |earlier: &mut Vec<_>| {
                doubles.extend(earlier.iter().map(|&other| (other, id)));
                earlier.push(id);
            };
            match authors[&id] {
                Some(author) => meet(by_author.entry(author).or_default()),
                None => strangers.insert(&reviewer.name, id),
            }
            reviewer.emails().for_each(|email| meet(by_email.entry(email.to_lowercase()).or_default()));
        }
        for (&id, reviewer) in committee {
            doubles.extend(
                strangers.find(&reviewer.name).into_iter().map(|other| (id.min(other), id.max(other))),
            );
        }
        doubles.retain(|(one, other)| one != other);
        doubles
    }

    /// The pairs who may not review the same submission, the earlier first.
    pub(super) fn kept_apart(&self) -> BTreeSet<(ReviewerId, ReviewerId)> {
        let mut pairs = self.doubles();
        if self.reviewing.rules.coauthors_apart {
            pairs.extend(self.close_coauthors());
        }
        pairs
    }

    fn close_coauthors(&self) -> Vec<(ReviewerId, ReviewerId)> {
        // Given papers have no common id, so a paper is known by its title.
        let mut papers: BTreeMap<_, (Option<i32>, BTreeSet<ReviewerId>)> = BTreeMap::new();
        for (&id, reviewer) in &self.reviewing.committee {
            for (own_id, paper) in self.papers_by(reviewer) {
                let key = match (fold(&paper.title), own_id) {
                    (title, _) if !title.is_empty() => (title, None),
                    (title, ProfilePaperId::Corpus(paper)) => (title, Some(paper)),
                    _ => continue,
                };
                papers.entry(key).or_insert((paper.year, BTreeSet::new())).1.insert(id);
            }
        }
        let (since, ids) = (self.coauthors_since(), self.reviewing.axes().1);
        let column = |id| ids.partition_point(|&other| other < id);
        let weighed = |(year, authors): (Option<i32>, BTreeSet<_>)| {
            let weight = if year.is_none() || year >= since { CLOSE_PAPERS } else { 1 };
            (weight, authors.into_iter().map(column).collect::<Vec<_>>())
        };
        let papers: Vec<_> = papers.into_values().map(weighed).collect();
        let mut earlier_coauthors = vec![Vec::new(); ids.len()];
        for (weight, authors) in &papers {
            for (place, &author) in authors.iter().enumerate() {
                earlier_coauthors[author].push((*weight, &authors[..place]));
            }
        }
        let (mut shared, mut pairs) = (vec![0; ids.len()], Vec::new());
        for (&id, bylines) in ids.iter().zip(earlier_coauthors) {
            let coauthors = || {
                bylines.iter().flat_map(|&(weight, others)| others.iter().map(move |&other| (other, weight)))
            };
            coauthors().for_each(|(other, weight)| shared[other] += weight);
            let close = coauthors().filter(|&(other, _)| std::mem::take(&mut shared[other]) >= CLOSE_PAPERS);
            pairs.extend(close.map(|(other, _)| (ids[other], id)));
        }
        pairs
    }
}

impl Reviewing {
    /// Makes one reviewer of two, with the names, addresses, papers, conflicts and bids of both.
    pub(super) fn merge_reviewers(&mut self, kept: ReviewerId, merged: ReviewerId) -> Result<()> {
        ensure!(kept != merged, InvalidArgument, "Choose two different reviewers to merge.");
        let other = self.reviewer(merged)?.clone();
        self.reviewer_mut(kept)?.absorb(other);
        self.committee.remove(&merged);
        self.marks.waived.retain(|&(_, reviewer)| reviewer != merged);
        self.marks = self
            .marks
            .translated(|(submission, one)| Some((submission, if one == merged { kept } else { one })));
        self.marks.forced = &self.marks.forced - &self.marks.forbidden;
        Ok(())
    }
}
