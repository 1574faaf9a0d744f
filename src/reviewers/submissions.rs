//! The papers to be reviewed. They never enter the corpus, so no model learns from them.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::{Conference, Reviewing, SubmissionId, text_of};
use crate::corpus::Record;
use crate::prose::{counted, listed};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SubmissionLine {
    id: SubmissionId,
    /// What the conference system calls it.
    source_id: String,
    title: String,
    authors: Vec<String>,
    has_abstract: bool,
}

impl Conference<'_> {
    pub(crate) fn submissions(&self) -> impl Iterator<Item = SubmissionLine> {
        self.reviewing.submissions.iter().map(|(&id, record)| SubmissionLine {
            id,
            source_id: record.id.clone(),
            title: record.title.clone(),
            authors: record.authors.iter().map(|name| name.written.clone()).collect(),
            has_abstract: !record.text.trim().is_empty() || record.left_out.is_some(),
        })
    }
}

/// What a newer export leaves out must last, or conflicts would vanish unnoticed.
fn inherit(newer: &mut Record, old: Record) {
    for field in ["emails", "affiliations"] {
        old.values(field).for_each(|value| newer.add_value(field, value));
    }
    newer.fields = old.fields.into_iter().chain(std::mem::take(&mut newer.fields)).collect();
    if newer.authors.is_empty() {
        newer.authors = old.authors;
    }
    if newer.text.is_empty() {
        (newer.text, newer.left_out) = (old.text, old.left_out);
    }
}

/// The id itself if it will do, or else the id with the lowest number that will.
pub(super) fn free_id(id: &str, will_do: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{id} ({number})"));
    std::iter::once(id.to_owned())
        .chain(numbered)
        .find(|id| will_do(id))
        .expect("there are ever more numbers")
}

impl Reviewing {
    /// Adds submissions, and says so if not all were simply new. A newer export of one replaces it, and keeps its marks.
    pub(crate) fn add_submissions(&mut self, records: Vec<Record>) -> Option<String> {
        let mut ids: BTreeMap<_, _> =
            self.submissions.iter().map(|(&id, old)| (old.id.clone(), id)).collect();
        let (mut added, mut updated, mut renamed) = (0, 0, Vec::new());
        for mut record in records {
            let is_version = |old: &Record| {
                let agree = |old: &str, new: &str| !new.is_empty() && old == new;
                agree(&old.title, &record.title)
                    || agree(&old.text, &record.text)
                    || text_of(old) == text_of(&record)
            };
            let source_id =
                free_id(&record.id, |id| ids.get(id).is_none_or(|id| is_version(&self.submissions[id])));
            let is_known = ids.contains_key(&source_id);
            (added, updated) = (added + usize::from(!is_known), updated + usize::from(is_known));
            renamed.extend((!is_known && source_id != record.id).then(|| source_id.clone()));
            record.id = source_id.clone();
            let id = *ids.entry(source_id).or_insert_with(|| SubmissionId(self.new_id()));
            if let Some(old) = self.submissions.remove(&id) {
                inherit(&mut record, old);
            }
            self.submissions.insert(id, record);
        }

        let is_remarkable = updated > 0 || !renamed.is_empty();
        let mut report = format!("Added {}.", counted(added, "submission"));
        if updated > 0 {
            report += &format!(" Updated {updated} already listed.");
        }
        if !renamed.is_empty() {
            report += &format!(
                " These had the id of a different submission, and got a new one: {}.",
                listed(renamed)
            );
        }
        is_remarkable.then_some(report)
    }
}
