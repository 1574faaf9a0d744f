//! Turns any change of what the chair has entered into edits for the log, and replays those.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::marks::PairMark;
use super::reviewer::{Identity, Reviewer};
use super::unmatched::UnmatchedLine;
use super::{ReviewRules, ReviewerId, Reviewing, SubmissionId};
use crate::corpus::{Corpus, Record};
use crate::error::Result;
use crate::prose::{counted, listed};
use crate::stored::checksum;
use crate::workspace::{Action, Workspace};

/// `None` and `false` take something away.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Patch {
    Reviewer(ReviewerId, Option<Box<Reviewer>>),
    Submission(SubmissionId, Option<Box<Record>>),
    Withdrawn(String, Option<Box<Record>>),
    /// With whether it is acknowledged.
    Unmatched(UnmatchedLine, Option<bool>),
    Rules(ReviewRules),
    Mark((SubmissionId, ReviewerId), PairMark, bool),
}

impl Reviewing {
    /// Tries a change on a copy, and gives the action that would make it.
    pub(crate) fn propose<T>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(Action<Patch>, T)> {
        let mut draft = self.clone();
        let answer = change(&mut draft)?;
        self.ids_given = draft.ids_given;
        let patches = self.patches_to(&draft);
        Ok((Action::new(self.describe(&patches)).own(patches), answer))
    }

    pub(crate) fn replay<'a>(&mut self, patches: impl Iterator<Item = &'a Patch>) {
        (self.committee, self.submissions, self.rules, self.marks, self.withdrawn, self.unmatched) =
            Default::default();
        for patch in patches.cloned() {
            match patch {
                Patch::Reviewer(id, Some(reviewer)) => _ = self.committee.insert(id, *reviewer),
                Patch::Reviewer(id, None) => _ = self.committee.remove(&id),
                Patch::Submission(id, Some(record)) => _ = self.submissions.insert(id, *record),
                Patch::Submission(id, None) => _ = self.submissions.remove(&id),
                Patch::Withdrawn(id, Some(record)) => _ = self.withdrawn.insert(id, *record),
                Patch::Withdrawn(id, None) => _ = self.withdrawn.remove(&id),
                Patch::Unmatched(line, Some(is_acknowledged)) => {
                    _ = self.unmatched.insert(line, is_acknowledged)
                }
                Patch::Unmatched(line, None) => _ = self.unmatched.remove(&line),
                Patch::Rules(rules) => self.rules = rules,
                Patch::Mark(pair, mark, true) => self.marks.add(pair, mark),
                Patch::Mark(pair, mark, false) => self.marks.remove(pair, mark),
            }
        }
        let profiles = self.committee.iter().map(|(id, one)| {
            (id, &one.name, &one.identity, &one.details.keywords, &one.given, &one.left_out)
        });
        let texts = checksum(&(profiles.collect::<Vec<_>>(), &self.submissions, self.rules.by_meaning));
        let details: Vec<_> = self.committee.values().map(|one| (&one.details, &one.aliases)).collect();
        let marks = (&self.marks.forbidden, &self.marks.waived, &self.marks.bids, self.late_matches());
        self.checksums = (texts, checksum(&(texts, details, &self.rules, marks)));
    }

    /// The edits that enter all of this.
    pub(crate) fn as_patches(&self) -> Vec<Patch> {
        Self::default().patches_to(self)
    }

    /// A copy for a flattened corpus with the same ids. Words of withdrawn or withheld abstracts do not go along.
    pub(crate) fn shared(&self, workspace: &Workspace, flattened: &Corpus, with_texts: bool) -> Self {
        let (mut copy, conference) =
            (Self { affinities: None, embeddings: Arc::default(), ..self.clone() }, self.view(workspace));
        for reviewer in copy.committee.values_mut() {
            let author = conference.author_of(reviewer);
            reviewer.identity = author.map_or(Identity::Nobody, |author| Identity::of(flattened, author));
        }
        // Withdrawn submissions and removed reviewers do not go along.
        let (directory, open) = (self.directory(), self.open_lines());
        copy.unmatched
            .retain(|line, _| !line.pairs(&directory).is_empty() || open.iter().any(|(own, _)| *own == line));
        copy.withdrawn.clear();
        let given = copy.committee.values_mut().flat_map(|reviewer| &mut reviewer.given);
        for record in
            given.chain(copy.submissions.values_mut()).filter(|record| !with_texts && !record.text.is_empty())
        {
            (record.text, record.left_out) = (String::new(), Some(String::new()));
        }
        if let Some(outcome) = copy.outcome.as_mut().filter(|_| !with_texts || !conference.is_current()) {
            Arc::make_mut(outcome).word_counts.forget();
        }
        copy
    }

    /// Says that the assignment was made for the present state, which is only stored in another form.
    pub(crate) fn resume_assignment(&mut self, workspace: &Workspace) {
        let stamp = self.view(workspace).stamp();
        self.outcome.iter_mut().for_each(|outcome| Arc::make_mut(outcome).stamp = stamp);
    }

    fn patches_to(&self, new: &Self) -> Vec<Patch> {
        let mut patches: Vec<_> =
            differences(&self.committee, &new.committee).map(|(id, one)| Patch::Reviewer(id, one)).collect();
        patches.extend(
            differences(&self.submissions, &new.submissions).map(|(id, one)| Patch::Submission(id, one)),
        );
        patches
            .extend(differences(&self.withdrawn, &new.withdrawn).map(|(id, one)| Patch::Withdrawn(id, one)));
        let lines = differences(&self.unmatched, &new.unmatched);
        patches.extend(lines.map(|(line, state)| Patch::Unmatched(line, state.as_deref().copied())));
        patches.extend((self.rules != new.rules).then(|| Patch::Rules(new.rules.clone())));
        for (mark, old, new) in [
            (PairMark::Forbidden, &self.marks.forbidden, &new.marks.forbidden),
            (PairMark::Forced, &self.marks.forced, &new.marks.forced),
            (PairMark::Waived, &self.marks.waived, &new.marks.waived),
        ] {
            patches.extend(
                old.symmetric_difference(new).map(|pair| Patch::Mark(*pair, mark, new.contains(pair))),
            );
        }
        let bid = |(pair, bid): (_, Option<Box<f64>>)| {
            Patch::Mark(
                pair,
                PairMark::Bid { value: bid.as_deref().copied().unwrap_or_default() },
                bid.is_some(),
            )
        };
        patches.extend(differences(&self.marks.bids, &new.marks.bids).map(bid));
        patches
    }

    /// Such as "Added 3 reviewers and 2 conflicts." One reviewer or submission is called by name.
    fn describe(&self, patches: &[Patch]) -> String {
        let verb = |was: bool, is: bool| {
            if !is {
                "removed"
            } else if was {
                "changed"
            } else {
                "added"
            }
        };
        let mut groups: Vec<((&str, &str), Vec<&str>)> = Vec::new();
        for patch in patches {
            let (group, name) = match patch {
                Patch::Reviewer(id, new) => {
                    let old = self.committee.get(id);
                    (
                        (verb(old.is_some(), new.is_some()), "reviewer"),
                        new.as_deref().or(old).map(|one| &one.name),
                    )
                }
                Patch::Submission(id, new) => {
                    let old = self.submissions.get(id);
                    (
                        (verb(old.is_some(), new.is_some()), "submission"),
                        new.as_deref().or(old).map(|one| &one.id),
                    )
                }
                Patch::Withdrawn(_, Some(_)) => (("noted", "withdrawal"), None),
                Patch::Unmatched(_, Some(false)) => (("added", "unmatched conflict"), None),
                Patch::Unmatched(line, _) if self.unmatched.contains_key(line) => {
                    (("acknowledged", "unmatched conflict"), None)
                }
                Patch::Withdrawn(..) | Patch::Unmatched(..) => continue,
                Patch::Rules(_) => return "Changed the rules of the assignment.".to_owned(),
                Patch::Mark(_, mark, is_on) => ((verb(false, *is_on), mark.noun()), None),
            };
            let place = groups.iter().position(|(other, _)| *other == group).unwrap_or(groups.len());
            groups.resize(groups.len().max(place + 1), (group, Vec::new()));
            groups[place].1.push(name.map_or("", String::as_str));
        }
        let told = listed(groups.into_iter().map(|((verb, noun), names)| match names[..] {
            [name] if !name.is_empty() => format!("{verb} {noun} {name}"),
            _ => format!("{verb} {}", counted(names.len(), noun)),
        }));
        told.chars().take(1).flat_map(char::to_uppercase).chain(told.chars().skip(1)).chain(['.']).collect()
    }
}

fn differences<'a, K: Ord + Clone, V: PartialEq + Clone>(
    old: &'a BTreeMap<K, V>,
    new: &'a BTreeMap<K, V>,
) -> impl Iterator<Item = (K, Option<Box<V>>)> {
    let keys: BTreeSet<_> = old.keys().chain(new.keys()).collect();
    keys.into_iter()
        .filter(|key| old.get(key) != new.get(key))
        .map(|key| (key.clone(), new.get(key).cloned().map(Box::new)))
}
