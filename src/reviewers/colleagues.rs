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

    fn close_coauthors(&self) -> impl Iterator<Item = (ReviewerId, ReviewerId)> {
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
        let (since, mut shared) = (self.coauthors_since(), BTreeMap::new());
        for (year, authors) in papers.values() {
            let weight = if year.is_none() || *year >= since { CLOSE_PAPERS } else { 1 };
            for pair in authors.iter().flat_map(|&other| authors.range(..other).map(move |&one| (one, other)))
            {
                *shared.entry(pair).or_insert(0) += weight;
            }
        }
        shared.into_iter().filter(|&(_, count)| count >= CLOSE_PAPERS).map(|(pair, _)| pair)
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
