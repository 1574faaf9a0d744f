//! Who could have written this?

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::reasons::{AuthorFit, Comparison};
use crate::corpus::{AuthorLine, Record, passages, tokens};
use crate::error::{Result, check_range, ensure};
use crate::models::style::TellingWord;
use crate::workspace::{Judged, Workspace};
use crate::{Caveat, Model, Scorer, Verdict};

const LISTED_AUTHORS: usize = 50;
const SHORTLISTED_AUTHORS: usize = 5;
const COMPARED_AUTHORS: usize = 3;
const TELLING_WORDS: usize = 15;
/// Unless the user chooses, a text is read in about this many sections, of a length within the limits.
const USUAL_SECTIONS: usize = 10;
const SECTION_WORDS: (usize, usize) = (1000, 3000);
const MOST_SECTIONS: usize = 1000;
const OPENING_WORDS: usize = 12;

/// What a text is judged by.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Criterion {
    Subject,
    Style,
    Delta,
}

impl From<Criterion> for Scorer {
    fn from(criterion: Criterion) -> Self {
        match criterion {
            Criterion::Subject => Self::Match,
            Criterion::Style => Self::Style,
            Criterion::Delta => Self::Delta,
        }
    }
}

#[derive(Debug, PartialEq, Serialize, Tsify)]
pub(crate) struct Candidate {
    pub(super) author: AuthorLine,
    pub(super) score: f32,
    pub(super) chance: Option<f32>,
}

/// An attribution without its reasons.
#[derive(Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Shortlist {
    pub(super) candidates: Vec<Candidate>,
    pub(super) verdict: Verdict,
    /// How many of the first candidates the verdict is about.
    pub(super) contenders: usize,
    pub(super) caveat: Option<Caveat>,
    pub(super) track_record: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Attribution {
    criterion: Criterion,
    pub(super) shortlist: Shortlist,
    /// By subject, for each candidate.
    pub(super) reasons: Vec<AuthorFit>,
    /// By style, with rates for the first candidates.
    pub(super) telling_words: Vec<TellingWord>,
    /// The usual length of a section, if the text is long enough to be read in sections.
    section_words: Option<usize>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Section {
    /// Counted from 1.
    pub(super) first_word: usize,
    pub(super) words: usize,
    opening: String,
    pub(super) shortlist: Shortlist,
}

pub(crate) fn who_wrote(workspace: &Workspace, record: &Record, criterion: Criterion) -> Result<Attribution> {
    let judged = workspace.judge(criterion.into())?(record, LISTED_AUTHORS);
    let shortlist = describe(workspace, &judged, criterion)?;
    let ranked = &judged.ranked[..shortlist.candidates.len()];
    let mut answer = Attribution {
        criterion,
        shortlist,
        reasons: Vec::new(),
        telling_words: Vec::new(),
        section_words: None,
    };
    if criterion == Criterion::Subject {
        answer.reasons = shared_subjects(workspace, record, ranked)?;
    } else {
        let leaders: Vec<_> = ranked.iter().take(COMPARED_AUTHORS).map(|&(row, _)| row).collect();
        answer.telling_words = workspace.style()?.telling_words(&record.text, &leaders, TELLING_WORDS);
        let words = word_count(&record.text);
        let usual = (words / USUAL_SECTIONS / 500 * 500).clamp(SECTION_WORDS.0, SECTION_WORDS.1);
        answer.section_words = (2 * words >= 3 * usual).then_some(usual);
    }
    Ok(answer)
}

pub(crate) fn shortlist(workspace: &Workspace, record: &Record, criterion: Criterion) -> Result<Shortlist> {
    describe(workspace, &workspace.judge(criterion.into())?(record, SHORTLISTED_AUTHORS), criterion)
}

/// A verdict on each section of a text, which shows where its style changes hands.
pub(crate) fn sections(
    workspace: &Workspace,
    record: Record,
    criterion: Criterion,
    words: u32,
) -> Result<Vec<Section>> {
    check_range("The words in a section", words, 100, 100_000)?;
    let parts: Vec<_> = passages::cut(record, words as usize).collect();
    ensure!(
        parts.len() <= MOST_SECTIONS,
        Limit,
        "That makes over {MOST_SECTIONS} sections. Choose longer ones."
    );
    let mut next_word = 1;
    let read = |part: Record| {
        let (first_word, words) = (next_word, word_count(&part.text));
        next_word += words;
        let mut ends = Vec::new();
        tokens::for_each_word(&part.text, |_, span| ends.push(span.end));
        let opening = part.text[..ends.get(OPENING_WORDS - 1).copied().unwrap_or(part.text.len())].to_owned();
        Ok(Section { first_word, words, opening, shortlist: shortlist(workspace, &part, criterion)? })
    };
    parts.into_iter().map(read).collect()
}

fn word_count(text: &str) -> usize {
    let mut count = 0;
    tokens::for_each_word(text, |_, _| count += 1);
    count
}

fn describe(workspace: &Workspace, judged: &Judged, criterion: Criterion) -> Result<Shortlist> {
    let ids = &workspace.models_for(criterion.into())?.basis.authors;
    let candidate = |(place, &(row, score)): (usize, &(u32, f32))| Candidate {
        author: workspace.corpus().author_line(ids[row as usize]),
        score,
        chance: judged.chance(place),
    };
    let ranked = if judged.caveat == Some(Caveat::NoKnownWord) { &[] } else { &judged.ranked[..] };
    Ok(Shortlist {
        candidates: ranked.iter().enumerate().map(candidate).collect(),
        verdict: judged.verdict(),
        contenders: judged.assessment.as_ref().map_or(0, |assessment| assessment.contenders),
        caveat: judged.caveat,
        track_record: judged.track_record(),
    })
}

fn shared_subjects(workspace: &Workspace, record: &Record, ranked: &[(u32, f32)]) -> Result<Vec<AuthorFit>> {
    let models = workspace.models(Model::Match)?;
    let index = models.matcher()?.index();
    let vector = index.terms().vector(models.basis.encode(record).text());
    let (terms, paper_cosines) = (workspace.terms(), index.paper_cosines(&vector));
    let comparison = Comparison { models, index, terms, own_terms: terms.of_record(record), paper_cosines };
    Ok(ranked.iter().map(|&(row, score)| comparison.author_fit(workspace.corpus(), row, score)).collect())
}
