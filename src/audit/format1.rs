//! The findings of a project file of format 1.

use serde::Deserialize;

use super::detect::Coverage;
use super::findings::{self, Decision, Finding, Findings, Subject};
use crate::corpus::Corpus;
use crate::workspace::Action;

#[derive(Deserialize)]
pub(crate) struct StoredFindings {
    audited: Option<(u32, Coverage)>,
    list: Vec<StoredFinding>,
    numbered: u32,
}

#[derive(Deserialize)]
struct StoredFinding {
    number: u32,
    subject: Subject,
    decision: Option<StoredDecision>,
}

#[derive(PartialEq, Deserialize)]
enum StoredDecision {
    Dismissed,
    /// With the number of an edit of the names.
    Accepted(u32),
}

impl StoredFindings {
    pub(crate) fn findings(&self) -> Findings {
        let list = self.list.iter().map(|old| Finding { number: old.number, subject: old.subject.clone() });
        Findings {
            audited: self.audited.clone(),
            list: list.collect(),
            numbered: self.numbered,
            ..Findings::default()
        }
    }

    pub(crate) fn accepted_by(&self, edit: u32) -> Option<u32> {
        self.list
            .iter()
            .find(|old| old.decision == Some(StoredDecision::Accepted(edit)))
            .map(|old| old.number)
    }

    pub(crate) fn dismissals(&self, corpus: &Corpus) -> Vec<Action<Decision>> {
        let dismissed = self.list.iter().filter(|old| old.decision == Some(StoredDecision::Dismissed));
        dismissed.map(|old| findings::dismissed(corpus, old.number, &old.subject)).collect()
    }
}
