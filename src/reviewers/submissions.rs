//! The papers to be reviewed. They never enter the corpus, so no model learns from them.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use tsify::Tsify;

use super::exported::{as_submission, is_invented_id, is_withdrawn};
use super::{Conference, Reviewing, SubmissionId};
use crate::corpus::Record;
use crate::corpus::identity::fold;
use crate::error::{Result, ensure};
use crate::prose::{counted, listed};

/// The field that says which export a submission last came in. No column can have this name.
const EXPORT: &str = "Export";

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SubmissionLine {
    id: SubmissionId,
    /// What the conference system calls it.
    source_id: String,
    title: String,
    authors: Vec<String>,
    has_abstract: bool,
    /// Whether the file gave no id, so that no conference system would know this one.
    has_invented_id: bool,
}

impl Conference<'_> {
    pub(crate) fn submissions(&self) -> impl Iterator<Item = SubmissionLine> {
        self.reviewing.submissions.iter().map(|(&id, record)| SubmissionLine {
            id,
            source_id: record.id.clone(),
            title: record.title.clone(),
            authors: record.authors.iter().map(|name| name.written.clone()).collect(),
            has_abstract: !record.text.trim().is_empty() || record.left_out.is_some(),
            has_invented_id: is_invented_id(&record.id),
        })
    }
}

/// What a newer export leaves out must last, or conflicts would vanish unnoticed.
fn inherit(newer: &mut Record, old: Record) {
    for field in ["emails", "authorids", "affiliations", "pc_conflicts"] {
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

/// Whether two records share half the words of their titles, or else of their texts.
fn are_alike(one: &Record, other: &Record) -> bool {
    let agree = |one: &str, other: &str| {
        let [one, other] =
            [one, other].map(|text| text.split_whitespace().map(fold).collect::<BTreeSet<_>>());
        2 * one.intersection(&other).count() > one.len().max(other.len())
    };
    agree(&one.title, &other.title) || agree(&one.text, &other.text)
}

/// The distinct submissions of an export. A real id stands for one submission, and an invented one for nothing.
fn distinct(records: Vec<Record>) -> Result<Vec<Record>> {
    let (mut places, mut distinct) = (BTreeMap::new(), Vec::<Record>::new());
    for mut record in records.into_iter().map(as_submission) {
        if is_invented_id(&record.id) {
            distinct.push(record);
        } else if let Some(&place) = places.get(&record.id) {
            let earlier: Record = std::mem::take(&mut distinct[place]);
            ensure!(
                are_alike(&earlier, &record),
                InvalidInput,
                "Two different submissions have the id {}. Give each its own id, or assign one track at a time.",
                record.id
            );
            inherit(&mut record, earlier);
            distinct[place] = record;
        } else {
            places.insert(record.id.clone(), distinct.len());
            distinct.push(record);
        }
    }
    Ok(distinct)
}

impl Reviewing {
    /// Adds submissions, and says so if not all were simply new. A newer export of one replaces it and keeps its
    /// marks, or withdraws it.
    pub(crate) fn add_submissions(&mut self, records: Vec<Record>) -> Result<Option<String>> {
        let records = distinct(records)?;
        let known = self.earlier_versions(&records);
        let mut leaving = self.missing_from(&known);
        let export = self.submissions.values().filter_map(export_of).max().map_or(0, |last| last + 1);
        let mut taken: BTreeSet<_> = self.submissions.values().map(|old| old.id.clone()).collect();
        let (mut added, mut updated, mut rewritten) = (0, 0, Vec::new());
        for (mut record, known) in records.into_iter().zip(known) {
            let id = known.unwrap_or_else(|| SubmissionId(self.new_id()));
            let old = self.submissions.remove(&id);
            if is_invented_id(&record.id) {
                record.id = match &old {
                    Some(old) => old.id.clone(),
                    None => free_id(&record.id, |id| !taken.contains(id)),
                };
                taken.insert(record.id.clone());
            }
            match (is_withdrawn(&record), &old) {
                (true, _) => leaving.push(id),
                (false, None) => added += 1,
                (false, Some(old)) => {
                    updated += 1;
                    rewritten.extend((!are_alike(old, &record)).then(|| record.id.clone()));
                }
            }
            if let Some(old) = old.or_else(|| self.withdrawn.remove(&record.id)) {
                inherit(&mut record, old);
            }
            record.fields.insert(EXPORT.to_owned(), export.to_string());
            self.submissions.insert(id, record);
        }

        let mut told = vec![format!("Added {}.", counted(added, "submission"))];
        told.extend((updated > 0).then(|| format!("Updated {updated} already listed.")));
        if !rewritten.is_empty() {
            told.push(format!(
                "These now have another title and abstract: {}. If they are different submissions, undo this and \
                 give them ids of their own.",
                listed(rewritten)
            ));
        }
        if !leaving.is_empty() {
            let ids = listed(leaving.iter().map(|id| &self.submissions[id].id));
            told.push(format!("Left out as withdrawn, or missing from this newer export: {ids}."));
        }
        self.withdraw(&leaving);
        Ok((told.len() > 1).then(|| told.join(" ")))
    }

    /// For each record, the submission that it is a newer version of.
    fn earlier_versions(&self, records: &[Record]) -> Vec<Option<SubmissionId>> {
        let mut by_id: BTreeMap<_, _> = self.submissions.iter().map(|(&id, old)| (&old.id, id)).collect();
        let key = |record: &Record| fold(if record.title.is_empty() { &record.text } else { &record.title });
        let mut by_title: BTreeMap<_, _> = self.submissions.iter().map(|(&id, old)| (key(old), id)).collect();
        let mut claimed = BTreeSet::new();
        let earlier = |record: &Record| {
            let is_invented = is_invented_id(&record.id);
            let same_id = by_id
                .remove(&record.id)
                .filter(|id| !is_invented || are_alike(&self.submissions[id], record));
            // The same file may come again with its lines in another order, or with its ids.
            let same_title = by_title
                .remove(&key(record))
                .filter(|id| is_invented || is_invented_id(&self.submissions[id].id));
            let found = if is_invented { same_title.or(same_id) } else { same_id.or(same_title) };
            found.filter(|&id| claimed.insert(id))
        };
        records.iter().map(earlier).collect()
    }

    /// What a newer export lacks of an earlier one, most of which it repeats. Systems leave withdrawn papers out.
    fn missing_from(&self, known: &[Option<SubmissionId>]) -> Vec<SubmissionId> {
        let repeated: BTreeSet<_> = known.iter().flatten().collect();
        let mut exports: BTreeMap<_, Vec<_>> = BTreeMap::new();
        self.submissions
            .iter()
            .for_each(|(&id, record)| exports.entry(export_of(record)).or_default().push(id));
        let missing = |ids: Vec<SubmissionId>| {
            let (again, missing): (Vec<_>, Vec<_>) = ids.into_iter().partition(|id| repeated.contains(id));
            // A file of one submission is a correction.
            (known.len() > 1 && again.len() >= missing.len()).then_some(missing)
        };
        exports.into_values().filter_map(missing).flatten().collect()
    }

    /// Keeps what ties reviewers to the submissions, in case they come back.
    fn withdraw(&mut self, ids: &[SubmissionId]) {
        for Record { id, authors, fields, .. } in ids.iter().map(|id| self.submissions[id].clone()) {
            self.withdrawn.insert(id.clone(), Record { id, authors, fields, ..Record::default() });
        }
        self.remove(ids, &[]);
    }
}

pub(super) fn export_of(record: &Record) -> Option<u32> {
    record.fields.get(EXPORT)?.parse().ok()
}
