//! A project file of format 1, and its migration. That format had no log, and edits of names referred to people.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::Project;
use crate::audit::Decision;
use crate::audit::format1::StoredFindings;
use crate::corpus::identity::{Change, Register, Target};
use crate::corpus::{AuthorId, Basis, Corpus, PaperId, Record};
use crate::error::Result;
use crate::import::Import;
use crate::import::report::Report;
use crate::map::MapState;
use crate::models::matching::MatchModel;
use crate::models::ranking::RankingModel;
use crate::people;
use crate::prose::counted;
use crate::reviewers::format1::StoredReviewing;
use crate::topics::GivenNames;
use crate::workspace::{Action, Model, Models, Settings, Topics, Workspace};

#[derive(Deserialize)]
pub(super) struct Contents {
    corpus: StoredCorpus,
    settings: Settings,
    revision: u32,
    models: Option<StoredModels>,
    sources: StoredSources,
    topic_names: GivenNames,
    findings: StoredFindings,
    suggestions: StoredSuggestions,
    reviewing: StoredReviewing,
}

#[derive(Deserialize)]
struct StoredCorpus {
    records: Vec<Record>,
    authorship: Authorship,
}

#[derive(Deserialize)]
struct Authorship {
    register: Register,
    edits: Vec<NameEdit>,
}

#[derive(Deserialize)]
struct NameEdit {
    number: u32,
    changes: Vec<NameChange>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum NameChange {
    Merge { from: AuthorId, into: AuthorId },
    Split { from: AuthorId, papers: Vec<PaperId>, into: AuthorId },
    Ignore { author: AuthorId },
    Remove { author: AuthorId, paper: PaperId },
    Add { author: AuthorId, paper: PaperId },
}

#[derive(Deserialize)]
struct StoredModels {
    revision: u32,
    basis: Basis,
    with_old_settings: BTreeSet<Model>,
    ranking: Option<RankingModel>,
    matching: Option<MatchModel>,
    topics: Option<Topics>,
    map: MapState,
}

#[derive(Deserialize)]
struct StoredSources {
    batches: Vec<Batch>,
}

/// The files that were added at one time.
#[derive(Deserialize)]
struct Batch {
    papers_before: usize,
    report: Report,
}

#[derive(Deserialize)]
struct StoredSuggestions {
    rejected: Vec<[AuthorId; 2]>,
}

impl Contents {
    pub(super) fn migrated(self) -> Result<Project> {
        let StoredCorpus { mut records, authorship } = self.corpus;
        let mut project = Project { findings: self.findings.findings(), ..Project::default() };
        let mut generations = Vec::new();
        if let Some(old) = self.models {
            // A page shared without texts kept their words in the basis alone.
            for (paper, record) in
                (0..).map(PaperId).zip(&mut records).filter(|(_, record)| record.text.is_empty())
            {
                record.left_out = Some(old.basis.sorted_words(paper)).filter(|words| !words.is_empty());
            }
            let is_current = |model| !old.with_old_settings.contains(&model);
            let mut models = Models::untrained(old.revision, old.basis);
            (models.ranking, models.matching, models.topics) = (old.ranking, old.matching, old.topics);
            models.ranking_settings = is_current(Model::Ranking).then(|| self.settings.ranking.clone());
            models.topic_settings = is_current(Model::Topics).then(|| self.settings.topics.clone());
            generations.push(models);
            project.map = old.map;
        }
        for record in &mut records {
            record.is_named_after_file = is_file_name(&record.title, &record.id);
        }
        let id_count = records.len();
        let sources = by_file(&mut project, records, self.sources.batches);
        let (corpus, edits) = Corpus::with_ids(sources, id_count, authorship.register);
        project.workspace = Workspace::new(corpus, generations, 0);
        project.log.extend_base(edits);
        project.log.extend_base([self.settings]);
        project.log.extend_base([self.topic_names]);
        project.log.extend_base([project.map.options_within(|_| true)]);
        project.replay(None);

        for NameEdit { number, changes } in authorship.edits {
            let action = name_action(project.workspace.corpus(), &changes);
            let outcome = Some(action.description.clone());
            project.commit(
                action.own(self.findings.accepted_by(number).map(|finding| Decision { finding, outcome })),
            )?;
        }
        for pair in self.suggestions.rejected {
            let corpus = project.workspace.corpus();
            project.commit(people::keep_apart(
                corpus,
                pair.map(|author| corpus.heir_of(author).unwrap_or(author)),
            ))?;
        }
        self.findings
            .dismissals(project.workspace.corpus())
            .into_iter()
            .try_for_each(|action| project.commit(action))?;
        project.workspace.resume_revision(self.revision);

        let (reviewing, is_current) = self.reviewing.migrated(project.workspace.corpus(), self.revision);
        project.start_reviewing(reviewing, is_current);
        Ok(project)
    }
}

/// Parts the papers by the file that first had each, and notes the files' reports.
fn by_file(project: &mut Project, records: Vec<Record>, batches: Vec<Batch>) -> Vec<Vec<(PaperId, Record)>> {
    let (total, mut sources) = (records.len(), Vec::new());
    let mut papers = (0..).map(PaperId).zip(records);
    let mut taken = 0;
    for Batch { papers_before, report } in
        batches.into_iter().chain([Batch { papers_before: total, report: Report::default() }])
    {
        // Papers from the command line had no report.
        let (ids, unreported): (Vec<_>, Vec<_>) =
            papers.by_ref().take(papers_before.saturating_sub(taken)).unzip();
        if !ids.is_empty() {
            let Import { records, report, .. } = Import::of_records("Papers added by a program", unreported);
            project.sources.note(&[sources.len() as u32], report);
            sources.push(ids.into_iter().zip(records).collect());
        }
        let first = sources.len() as u32;
        sources.extend(
            report
                .files
                .iter()
                .map(|file| papers.by_ref().take(file.read.saturating_sub(file.merged)).collect()),
        );
        project.sources.note(&Vec::from_iter(first..sources.len() as u32), report);
        taken = sources.iter().map(Vec::len).sum();
    }
    sources
}

/// The same edit in terms of signatures, for the corpus as it was just before.
fn name_action(corpus: &Corpus, changes: &[NameChange]) -> Action<Decision> {
    let now = |author| corpus.heir_of(author).unwrap_or(author);
    let name = |author| corpus.name_now(author);
    let (mut merges, mut wrong, mut missing, mut corrected) = (Vec::new(), Vec::new(), Vec::new(), None);
    let mut told = String::new();
    for change in changes {
        match *change {
            NameChange::Merge { from, into } => {
                told = format!("Merged “{}” into “{}”.", name(from), name(into));
                merges.push((now(from), corpus.target(now(into))));
            }
            NameChange::Ignore { author } => {
                told = format!("Took “{}” off all bylines.", name(author));
                merges.push((now(author), Target::Nobody));
            }
            NameChange::Split { from, ref papers, into } => {
                let moved =
                    corpus.signatures(now(from)).filter(|signature| papers.contains(&signature.paper));
                let told =
                    format!("Moved {} of the papers of “{}” to “{}”.", papers.len(), name(from), name(into));
                return Action::new(told).names([Change::Move(moved.collect(), corpus.target(into))]);
            }
            NameChange::Remove { author, paper } => {
                corrected = Some(paper);
                wrong.push(now(author));
            }
            NameChange::Add { author, paper } => {
                corrected = Some(paper);
                missing.push(name(author));
            }
        }
    }
    if let Some(paper) = corrected {
        let (told, edit) = corpus.correct_byline(paper, &wrong, &missing);
        return Action::new(told).papers([edit]);
    }
    let told =
        if merges.len() > 1 { format!("Changed {} at once.", counted(merges.len(), "name")) } else { told };
    Action::new(told).names(corpus.merge_all(merges))
}

/// Format 1 gave a text file its path as id, and its name as title.
fn is_file_name(title: &str, id: &str) -> bool {
    let file = id.rsplit('/').next().and_then(|name| name.split_once(".txt"));
    file.is_some_and(|(stem, _)| title.starts_with(stem))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_text_files_title_counts_as_its_name() {
        assert!(is_file_name("Emma", "novels/Austen/Emma.txt"));
        assert!(is_file_name("Emma (part 2)", "Austen/Emma.txt#2"));
        assert!(!is_file_name("On bees", "Austen/Emma.txt"));
        assert!(!is_file_name("Emma", "Emma"));
    }
}
