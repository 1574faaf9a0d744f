//! Who could have written this?

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::reasons::{AuthorFit, Comparison, SHOWN_WORDS};
use crate::Model;
use crate::corpus::{AuthorLine, Basis, Corpus, Record};
use crate::error::Result;
use crate::models::matching::{Matcher, softmax};
use crate::models::style::Style;
use crate::workspace::{Models, Workspace};

const LISTED_AUTHORS: usize = 50;
const SHORTLISTED_AUTHORS: usize = 5;
const FEWEST_KNOWN_WORDS: usize = 10;
/// Below this, the counts of small words are mostly chance.
const FEWEST_WORDS_FOR_STYLE: usize = 500;
const LEAST_FAMILIARITY: f32 = 0.8;
const LEAST_STYLE_COSINE: f32 = 0.1;
const COPY_COSINE: f32 = 0.8;
/// In a corpus of few words, all papers are close to each other.
const COPY_FAMILIARITY: f32 = 3.0;

/// What a text is judged by.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Criterion {
    Subject,
    Style,
}

/// Why a ranking should not be taken at face value.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Caveat {
    NoKnownWord,
    TooShort,
    NothingFits,
    InCorpus,
}

/// The best author rows for a text. By subject a score is a share of the whole fit, by style a cosine.
struct Ranked {
    authors: Vec<(u32, f32)>,
    caveat: Option<Caveat>,
}

impl Ranked {
    const NO_KNOWN_WORD: Self = Self { authors: Vec::new(), caveat: Some(Caveat::NoKnownWord) };

    fn by_subject(matcher: &Matcher, basis: &Basis, corpus: &Corpus, record: &Record, count: usize) -> Self {
        let encoded = basis.encode(record);
        let known = encoded.words.len();
        if known == 0 {
            return Self::NO_KNOWN_WORD;
        }
        let mut judgement = matcher.judge(encoded.text());
        softmax(&mut judgement.scores);
        // The model sees only known words, so a text on something else would look closer than it is.
        let known_share = known as f32 / (known + encoded.unknown_words) as f32;
        let is_little_known = known < FEWEST_KNOWN_WORDS;
        let caveat = if is_little_known && (known_share > 0.5 || encoded.unknown_words < FEWEST_KNOWN_WORDS) {
            Some(Caveat::TooShort)
        } else if is_little_known || judgement.familiarity * known_share < LEAST_FAMILIARITY {
            Some(Caveat::NothingFits)
        } else {
            let is_copy = judgement.closeness > COPY_COSINE && judgement.familiarity > COPY_FAMILIARITY;
            is_copy.then_some(Caveat::InCorpus)
        };
        Self { authors: basis.best_authors(corpus, judgement.scores, count), caveat }
    }

    fn by_style(style: &Style, basis: &Basis, corpus: &Corpus, record: &Record, count: usize) -> Self {
        let habits = style.habits(record);
        if habits.markers_used == 0 {
            return Self::NO_KNOWN_WORD;
        }
        let authors = basis.best_authors(corpus, style.score_authors(&habits), count);
        let caveat = if habits.length < FEWEST_WORDS_FOR_STYLE {
            Some(Caveat::TooShort)
        } else {
            authors.iter().all(|&(_, cosine)| cosine < LEAST_STYLE_COSINE).then_some(Caveat::NothingFits)
        };
        Self { authors, caveat }
    }
}

#[derive(Serialize, Tsify)]
pub(crate) struct Attribution {
    pub(super) criterion: Criterion,
    pub(super) authors: Vec<AuthorFit>,
    pub(super) caveat: Option<Caveat>,
}

/// An attribution without its reasons, for one of many texts.
#[derive(Serialize, Tsify)]
pub(crate) struct Shortlist {
    pub(super) authors: Vec<(AuthorLine, f32)>,
    pub(super) caveat: Option<Caveat>,
}

pub(crate) fn who_wrote(workspace: &Workspace, record: &Record, criterion: Criterion) -> Result<Attribution> {
    let Ranked { authors, caveat } = ranked(workspace, record, criterion, LISTED_AUTHORS)?;
    let authors = match criterion {
        Criterion::Subject => with_shared_subjects(workspace, record, authors)?,
        Criterion::Style => with_shared_habits(workspace, record, authors)?,
    };
    Ok(Attribution { criterion, authors, caveat })
}

pub(crate) fn shortlist(workspace: &Workspace, record: &Record, criterion: Criterion) -> Result<Shortlist> {
    let Ranked { authors, caveat } = ranked(workspace, record, criterion, SHORTLISTED_AUTHORS)?;
    let ids = &models_for(workspace, criterion)?.basis.authors;
    let named = |(row, score): (u32, f32)| (workspace.corpus().author_line(ids[row as usize]), score);
    Ok(Shortlist { authors: authors.into_iter().map(named).collect(), caveat })
}

fn ranked(workspace: &Workspace, record: &Record, criterion: Criterion, count: usize) -> Result<Ranked> {
    let (models, corpus) = (models_for(workspace, criterion)?, workspace.corpus());
    Ok(match criterion {
        Criterion::Subject => Ranked::by_subject(models.matcher()?, &models.basis, corpus, record, count),
        Criterion::Style => Ranked::by_style(workspace.style()?, &models.basis, corpus, record, count),
    })
}

fn with_shared_subjects(
    workspace: &Workspace,
    record: &Record,
    authors: Vec<(u32, f32)>,
) -> Result<Vec<AuthorFit>> {
    let models = workspace.models(Model::Match)?;
    let index = models.matcher()?.index();
    let vector = index.terms().vector(models.basis.encode(record).text());
    let (subject, paper_cosines) = (index.telling(&vector), index.paper_cosines(&vector));
    let comparison = Comparison { models, index, subject, paper_cosines };
    Ok(authors
        .into_iter()
        .map(|(row, share)| comparison.author_fit(workspace.corpus(), row, share))
        .collect())
}

fn with_shared_habits(
    workspace: &Workspace,
    record: &Record,
    authors: Vec<(u32, f32)>,
) -> Result<Vec<AuthorFit>> {
    let (style, ids) = (workspace.style()?, &workspace.latest_models()?.basis.authors);
    let habits = style.habits(record);
    let habit = |(word, is_more)| format!("{} “{word}”", if is_more { "more" } else { "less" });
    let fit = |(row, score)| AuthorFit {
        author: workspace.corpus().author_line(ids[row as usize]),
        score,
        words: style.shared_habits(&habits, row, SHOWN_WORDS).into_iter().map(habit).collect(),
        papers: Vec::new(),
    };
    Ok(authors.into_iter().map(fit).collect())
}

fn models_for(workspace: &Workspace, criterion: Criterion) -> Result<&Models> {
    match criterion {
        Criterion::Subject => workspace.models(Model::Match),
        Criterion::Style => workspace.latest_models(),
    }
}
