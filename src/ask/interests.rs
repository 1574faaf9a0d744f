//! What someone works on, and so what they should read and whom they should meet.

use rustc_hash::FxHashSet;
use serde::Serialize;
use tsify::Tsify;

use super::reasons::{AuthorFit, Comparison, spelled};
use crate::corpus::{AuthorId, Corpus, PaperLine, Record, Text};
use crate::error::{Result, ensure, error};
use crate::math::{best, best_rows};
use crate::terms::TermId;
use crate::vectors::sparse::{self, Entry};
use crate::workspace::{Models, Workspace};
use crate::{Caveat, Model, Scorer};

const LISTED_PAPERS: usize = 100;
const LISTED_AUTHORS: usize = 50;
const PROFILE_WORDS: usize = 20;
/// A paper is the newcomer's own if it shares this much of the shorter text's runs of words with one of theirs.
const OWN_SHARE: f32 = 0.5;
const RUN_WORDS: usize = 3;
/// With more papers, a term that is in only one of them is no interest.
const FEW_PAPERS: usize = 8;

pub(super) struct Interests<'a> {
    pub(super) comparison: Comparison<'a>,
    /// Weighted towards the subject, away from turns of phrase.
    pub(super) subject: Vec<Entry>,
    /// The rows of their own papers, ascending.
    own_papers: Vec<u32>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct SuggestedPaper {
    pub(super) paper: PaperLine,
    score: f32,
    words: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SuggestedAuthor {
    pub(super) fit: AuthorFit,
    pub(super) joint_papers: usize,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct NewcomerProfile {
    pub(super) words: Vec<String>,
    pub(super) authors: Vec<AuthorFit>,
    pub(super) papers: Vec<SuggestedPaper>,
    known_words: usize,
    unknown_words: usize,
    /// How many papers were left out as unlike the corpus.
    pub(super) foreign_papers: usize,
}

impl<'a> Interests<'a> {
    /// `terms` has each term once for each of their papers that holds it.
    fn new(
        workspace: &'a Workspace,
        profile: &[Entry],
        mut terms: Vec<TermId>,
        own_papers: Vec<u32>,
    ) -> Result<Self> {
        let models = workspace.models(Model::Match)?;
        let index = models.matcher()?.index();
        let subject = index.telling(profile);
        let paper_cosines = index.paper_cosines(&subject);
        terms.sort_unstable();
        let is_own = |uses: &&[TermId]| uses.len() > 1 || own_papers.len() <= FEW_PAPERS;
        let own_terms = terms.chunk_by(TermId::eq).filter(is_own).map(|uses| uses[0]).collect();
        let comparison = Comparison { models, index, terms: workspace.terms(), own_terms, paper_cosines };
        Ok(Self { comparison, subject, own_papers })
    }

    fn reading(&self, corpus: &Corpus) -> Vec<SuggestedPaper> {
        let Comparison { models, paper_cosines, .. } = &self.comparison;
        let is_new = |&(paper, cosine): &Entry| {
            cosine > 0.0
                && self.own_papers.binary_search(&paper).is_err()
                && corpus.has(models.basis.papers[paper as usize])
        };
        let suggest = |(paper, score): Entry| SuggestedPaper {
            paper: corpus.paper_line(models.basis.papers[paper as usize]),
            score,
            words: self.comparison.words_shared_with([paper]),
        };
        best((0..).zip(paper_cosines.iter().copied()).filter(is_new), LISTED_PAPERS)
            .into_iter()
            .map(suggest)
            .collect()
    }

    fn nearest_authors(&self, corpus: &Corpus, is_wanted: impl Fn(AuthorId) -> bool) -> Vec<AuthorFit> {
        let Comparison { models, index, paper_cosines, .. } = &self.comparison;
        let cosines = (0..).zip(index.author_cosines(paper_cosines));
        let wanted = cosines
            .filter(|&(row, cosine): &Entry| cosine > 0.0 && is_wanted(models.basis.authors[row as usize]));
        let fit = |(row, cosine)| self.comparison.author_fit(corpus, row, cosine);
        best(wanted, LISTED_AUTHORS).into_iter().map(fit).collect()
    }
}

pub(crate) fn what_to_read(workspace: &Workspace, reader: AuthorId) -> Result<Vec<SuggestedPaper>> {
    Ok(interests_of(workspace, reader)?.reading(workspace.corpus()))
}

pub(crate) fn whom_to_meet(
    workspace: &Workspace,
    author: AuthorId,
    with_coauthors: bool,
) -> Result<Vec<SuggestedAuthor>> {
    let corpus = workspace.corpus();
    let mut coauthors: Vec<AuthorId> =
        corpus.papers_of(author).flat_map(|paper| corpus.byline(paper)).copied().collect();
    coauthors.sort_unstable();
    let joint_papers =
        |other| coauthors.partition_point(|&id| id <= other) - coauthors.partition_point(|&id| id < other);
    let is_wanted =
        |other| other != author && has_author(corpus, other) && (with_coauthors || joint_papers(other) == 0);
    let suggest = |fit: AuthorFit| SuggestedAuthor { joint_papers: joint_papers(fit.author.id), fit };
    Ok(interests_of(workspace, author)?.nearest_authors(corpus, is_wanted).into_iter().map(suggest).collect())
}

/// The profile of someone whom the models have not seen. Nothing is trained or kept.
pub(crate) fn newcomer(workspace: &Workspace, papers: &[Record]) -> Result<NewcomerProfile> {
    let corpus = workspace.corpus();
    let models = workspace.models(Model::Match)?;
    let (basis, terms) = (&models.basis, models.matcher()?.index().terms());
    let judge = workspace.judge(Scorer::Match)?;
    let (foreign, papers): (Vec<_>, Vec<_>) =
        papers.iter().partition(|paper| judge(paper, 1).caveat == Some(Caveat::Foreign));
    ensure!(
        !papers.is_empty(),
        TooLittleData,
        "These papers are unlike those of the corpus, so nobody in it is near them."
    );
    let encoded: Vec<_> = papers.iter().map(|paper| basis.encode(paper)).collect();
    let profile = sparse::unit(sparse::summed(encoded.iter().flat_map(|paper| terms.vector(paper.text()))));
    ensure!(
        !profile.is_empty(),
        TooLittleData,
        "No word of these papers is known from the corpus, so they give no profile."
    );

    let own_terms = papers.iter().flat_map(|paper| workspace.terms().of_record(paper)).collect();
    let own_papers = copies(models, encoded.iter().map(|paper| paper.text()))?;
    let interests = Interests::new(workspace, &profile, own_terms, own_papers)?;
    let heaviest = best(interests.subject.iter().copied(), 3 * PROFILE_WORDS);
    Ok(NewcomerProfile {
        words: spelled(&heaviest, PROFILE_WORDS, terms, &basis.vocabulary),
        authors: interests.nearest_authors(corpus, |other| has_author(corpus, other)),
        papers: interests.reading(corpus),
        foreign_papers: foreign.len(),
        known_words: encoded.iter().map(|paper| paper.words.len()).sum(),
        unknown_words: encoded.iter().map(|paper| paper.unknown_words).sum(),
    })
}

/// The rows of the papers that are these texts, or passages of them, with or without their titles. Ascending.
fn copies<'a>(models: &Models, texts: impl Iterator<Item = Text<'a>>) -> Result<Vec<u32>> {
    let (index, mut rows) = (models.matcher()?.index(), Vec::new());
    for text in texts {
        let runs: FxHashSet<_> = text.words.windows(RUN_WORDS).collect();
        let mut sorted = text.words[text.title_length..].to_vec();
        sorted.sort_unstable();
        let is_copy = |&row: &u32| {
            let paper = models.basis.dataset.text(row as usize);
            let own: FxHashSet<_> = paper.words.windows(RUN_WORDS).collect();
            let shared = own.intersection(&runs).count() as f32;
            // A shared page without texts has the words sorted.
            shared > OWN_SHARE * own.len().min(runs.len()).max(RUN_WORDS) as f32
                || paper.words == text.words
                || !sorted.is_empty() && paper.words[paper.title_length..] == sorted
        };
        let nearest = best_rows(&index.paper_cosines(&index.terms().vector(text)), LISTED_PAPERS);
        rows.extend(nearest.into_iter().map(|(row, _)| row).filter(is_copy));
    }
    rows.sort_unstable();
    Ok(rows)
}

/// Until they are trained again, the models also know people who have been merged into others.
fn has_author(corpus: &Corpus, author: AuthorId) -> bool {
    corpus.heir_of(author) == Some(author)
}

pub(super) fn interests_of(workspace: &Workspace, author: AuthorId) -> Result<Interests<'_>> {
    let models = workspace.models(Model::Match)?;
    let index = models.matcher()?.index();
    // By the bylines as they are now, so that a merge or a split of names counts at once.
    let mut papers: Vec<u32> =
        workspace.corpus().papers_of(author).filter_map(|paper| models.basis.paper_row(paper)).collect();
    papers.sort_unstable();
    if papers.is_empty() {
        let name = workspace.corpus().author_name(author);
        return Err(error!(TooLittleData, "The match model has seen no usable paper by “{name}”."));
    }
    let terms = papers.iter().flat_map(|&row| workspace.terms().of_paper(models.basis.papers[row as usize]));
    Interests::new(workspace, &index.profile(papers.iter().copied()), terms.collect(), papers)
}
