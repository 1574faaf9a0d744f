//! The terms as the user lists and corrects them.

use std::cmp::Reverse;

use serde::Serialize;
use tsify::Tsify;

use crate::corpus::identity::fold;
use crate::corpus::{AuthorId, PaperId, PaperLine, tokens};
use crate::error::{Result, ensure, error};
use crate::math::best;
use crate::terms::{LONGEST_PHRASE, TermId, TermScore, TermSettings};
use crate::workspace::{Action, Workspace};

/// Terms, with the papers that they describe.
#[derive(Serialize, Tsify)]
pub(crate) struct Description {
    terms: Vec<TermScore>,
    papers: Vec<PaperId>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct TermTable {
    /// Each term with its number of papers, the commonest first.
    rows: Vec<(String, usize)>,
    total: usize,
}

pub(crate) fn describe(workspace: &Workspace, papers: Vec<PaperId>, count: usize) -> Description {
    Description { terms: workspace.terms().distinctive(&papers, count), papers }
}

pub(crate) fn describe_author(workspace: &Workspace, author: AuthorId, count: usize) -> Description {
    describe(workspace, workspace.corpus().papers_of(author).collect(), count)
}

/// Those of the papers that hold a term, newest first.
pub(crate) fn papers_with(workspace: &Workspace, name: &str, among: &[PaperId]) -> Vec<PaperLine> {
    let (corpus, terms) = (workspace.corpus(), workspace.terms());
    let holders = terms.find(name).map_or(&[][..], |term| terms.papers_with(term));
    let held = among.iter().filter(|paper| holders.binary_search(paper).is_ok());
    let mut papers: Vec<_> = held.map(|&paper| corpus.paper_line(paper)).collect();
    papers.sort_by_key(|paper| Reverse(paper.year));
    papers
}

/// The terms that name subjects, or else those that do not.
pub(crate) fn list(workspace: &Workspace, are_subjects: bool, query: &str, count: usize) -> TermTable {
    let (terms, query) = (workspace.terms(), fold(query));
    let papers = |term| terms.papers_with(term).len();
    let is_listed = |&term: &TermId| {
        terms.is_subject(term) == are_subjects
            && papers(term) > 0
            && (query.is_empty() || fold(terms.name(term)).contains(&query))
    };
    let all = (0..terms.len() as u32).map(TermId).filter(is_listed);
    let counted: Vec<_> = all.map(|term| (terms.name(term), papers(term) as f32)).collect();
    let total = counted.len();
    TermTable {
        rows: best(counted, count)
            .into_iter()
            .map(|(name, papers)| (name.to_owned(), papers as usize))
            .collect(),
        total,
    }
}

pub(crate) fn stop(workspace: &Workspace, name: &str) -> Result<Action> {
    let name = known(workspace, name)?;
    edit(workspace, format!("Stopped the term “{name}”."), |terms| {
        terms.kept.retain(|kept| kept != name);
        terms.stopped.retain(|stopped| stopped != name);
        terms.stopped.push(name.to_owned());
    })
}

/// Any word or phrase of the papers can be kept.
pub(crate) fn keep(workspace: &Workspace, name: &str) -> Result<Action> {
    let name = in_papers(workspace, name)?;
    edit(workspace, format!("Kept the term “{name}”."), |terms| {
        terms.stopped.retain(|stopped| stopped != name);
        terms.kept.retain(|kept| kept != name);
        terms.kept.push(name.to_owned());
    })
}

pub(crate) fn merge(workspace: &Workspace, from: &str, into: &str) -> Result<Action> {
    let (from, into) = (in_papers(workspace, from)?, in_papers(workspace, into)?);
    ensure!(from != into, InvalidArgument, "Both are already the term “{into}”.");
    edit(workspace, format!("Merged the term “{from}” into “{into}”."), |terms| {
        terms.merged.push((from.to_owned(), into.to_owned()));
    })
}

/// Takes back all that the user has decided about a term.
pub(crate) fn restore(workspace: &Workspace, name: &str) -> Result<Action> {
    edit(workspace, format!("Restored the term “{name}”."), |terms| {
        terms.stopped.retain(|stopped| stopped != name);
        terms.kept.retain(|kept| kept != name);
        terms.merged.retain(|(from, _)| from != name);
    })
}

fn known<'a>(workspace: &'a Workspace, name: &str) -> Result<&'a str> {
    let terms = workspace.terms();
    terms
        .find(name)
        .map(|term| terms.name(term))
        .ok_or_else(|| error!(NotFound, "No paper has the term “{name}”."))
}

/// The name of a term, or else the phrase as it was typed.
fn in_papers<'a>(workspace: &'a Workspace, name: &'a str) -> Result<&'a str> {
    let is_short = (1..=LONGEST_PHRASE).contains(&tokens::words(name).len());
    ensure!(is_short, InvalidArgument, "A term has from 1 to {LONGEST_PHRASE} words.");
    let is_said = || !workspace.terms().papers_saying(workspace.corpus(), name).is_empty();
    known(workspace, name).or_else(|error| if is_said() { Ok(name.trim()) } else { Err(error) })
}

fn edit(
    workspace: &Workspace,
    description: String,
    change: impl FnOnce(&mut TermSettings),
) -> Result<Action> {
    let mut settings = workspace.settings().clone();
    change(&mut settings.terms);
    Ok(Action { description, ..workspace.change_settings(settings)? })
}
