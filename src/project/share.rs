//! The copy of a project that goes into a shared page. It is built up from nothing, so only what is named goes in.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Project;
use crate::Model;
use crate::corpus::{Corpus, PaperId, Record};
use crate::reviewers::Reviewing;
use crate::workspace::Workspace;

/// What a shared copy holds besides titles, bylines, years and the models with their settings and word counts.
#[derive(Default, Serialize, Deserialize, Tsify)]
pub(crate) struct Sharing {
    pub(crate) texts: bool,
    /// The sources' ids, which may be the names of files, and the titles that are.
    pub(crate) ids: bool,
    pub(crate) dois: bool,
    pub(crate) columns: Vec<String>,
    /// The audit's findings and the decisions on them.
    pub(crate) findings: bool,
    /// The results of the Lab and the outlier experiment.
    pub(crate) experiments: bool,
    /// Submissions, reviewers and their assignment.
    pub(crate) reviewing: bool,
}

impl Project {
    /// All that this project could share.
    pub(crate) fn shareable(&self) -> Sharing {
        let records = || self.workspace.corpus().records();
        let columns: BTreeSet<_> = records().flat_map(|record| record.fields.keys()).collect();
        let results = [
            self.lab.evaluation.latest().is_some(),
            self.lab.study.latest().is_some(),
            self.experiments.finished().is_ok(),
        ];
        Sharing {
            texts: records().any(|record| !record.text.is_empty()),
            ids: true,
            dois: records().any(|record| record.doi.is_some()),
            columns: columns.into_iter().cloned().collect(),
            findings: self.findings.view(&self.workspace).audit_overview().is_some(),
            experiments: results.contains(&true),
            reviewing: !self.reviewing.is_empty(),
        }
    }

    /// Models that are out of date stay behind, since they may know papers that have been removed.
    pub(crate) fn shared(&self, sharing: &Sharing) -> Self {
        let (workspace, corpus) = (&self.workspace, self.workspace.corpus());
        let (findings, decisions, named) =
            if sharing.findings { self.findings.shared(corpus) } else { Default::default() };
        let documents: BTreeSet<_> = corpus.records().filter_map(|record| record.document.as_ref()).collect();
        let documents = Vec::from_iter(documents);
        let title = |paper: PaperId| match corpus.record(paper) {
            record if record.is_named_after_file && !sharing.ids => numbered_title(corpus, paper),
            record => record.title.clone(),
        };
        let keep = |paper: PaperId, record: &Record| {
            let is_left_out = !sharing.texts && !record.text.is_empty() || record.left_out.is_some();
            let words =
                || workspace.current_basis().map(|basis| basis.sorted_words(paper)).unwrap_or_default();
            let numbered =
                |document| format!("text-{}", documents.partition_point(|&other| other <= document));
            let fields = record.fields.iter().filter(|(column, _)| sharing.columns.contains(column));
            Record {
                id: if sharing.ids { record.id.clone() } else { format!("paper-{}", paper.0 + 1) },
                title: title(paper),
                is_named_after_file: record.is_named_after_file,
                year: record.year,
                text: if sharing.texts { record.text.clone() } else { String::new() },
                left_out: is_left_out.then(words),
                left_out_terms: is_left_out.then(|| workspace.terms().left_out(paper)),
                doi: record.doi.clone().filter(|_| sharing.dois),
                document: if sharing.ids {
                    record.document.clone()
                } else {
                    record.document.as_ref().map(numbered)
                },
                fields: fields.map(|(column, value)| (column.clone(), value.clone())).collect(),
                authors: Vec::new(),
            }
        };
        let (flattened, edits) = corpus.flattened(keep, &named);
        let mut models = workspace.generations().to_vec();
        models.retain(|models| models.revision == workspace.revision());
        for models in models.iter_mut().filter(|_| !sharing.texts) {
            Arc::make_mut(&mut models.basis.dataset).forget_word_order();
        }

        let mut copy = Self { workspace: Workspace::new(flattened, models, 0), findings, ..Self::default() };
        if copy.workspace.models(Model::Ranking).is_ok() {
            copy.map = self.map.clone();
        }
        if sharing.experiments {
            (copy.lab, copy.experiments) = (self.lab.clone(), self.experiments.without_texts(title));
        }
        copy.log.extend_base(edits);
        copy.log.extend_base(decisions);
        // The copy's bylines already hold the people.
        copy.log
            .extend_base([crate::Settings { people: crate::People::AsWritten, ..self.settings().clone() }]);
        copy.log.extend_base([self.topic_names.in_use(&copy.workspace)]);
        copy.log.extend_base(self.map.view(workspace).map(|map| map.region_names_in_use()));
        copy.log.extend_base([self.map.options_within(|column| sharing.columns.contains(column))]);
        copy.replay(None);
        copy.workspace.resume_revision(workspace.revision());
        if sharing.reviewing {
            let reviewing = self.reviewing.shared(workspace, copy.workspace.corpus(), sharing.texts);
            copy.start_reviewing(reviewing, self.reviewing.view(workspace).is_current());
        }
        copy
    }

    /// Makes all that was entered part of what the project begins with.
    pub(super) fn start_reviewing(&mut self, mut reviewing: Reviewing, is_current: bool) {
        let patches = reviewing.as_patches();
        reviewing.replay(patches.iter());
        if is_current {
            reviewing.resume_assignment(&self.workspace);
        }
        self.log.extend_base(patches);
        self.reviewing = reviewing;
    }
}

/// A passage keeps the number that follows its text's title.
fn numbered_title(corpus: &Corpus, paper: PaperId) -> String {
    let whole = corpus.whole(paper);
    let passage = corpus.record(paper).title.strip_prefix(&corpus.record(whole).title).unwrap_or_default();
    format!("Text {}{passage}", whole.0 + 1)
}
