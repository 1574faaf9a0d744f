//! Who could have written this?

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::reasons::{AuthorFit, Comparison, SHOWN_WORDS};
use crate::corpus::{Basis, Record};
use crate::error::{Result, ensure};
use crate::matching::{Matcher, Style, softmax};
use crate::math::best_rows;
use crate::project::Project;

const LISTED_AUTHORS: usize = 50;
const FEWEST_KNOWN_WORDS: usize = 10;
/// Below this, the counts of small words are mostly chance.
const FEWEST_WORDS_FOR_STYLE: usize = 500;
const LEAST_FAMILIARITY: f32 = 0.8;
const LEAST_STYLE_COSINE: f32 = 0.1;
const COPY_COSINE: f32 = 0.8;

/// What a text is judged by.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Likeness {
    Subject,
    Style,
}

/// Why a ranking should not be taken at face value.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Caveat {
    NoKnownWord,
    TooShort,
    NothingFits,
    InCorpus,
}

/// The best author rows for a text. By subject a score is a share of the whole fit, by style a cosine.
#[derive(Serialize, Deserialize)]
pub(super) struct Shortlist {
    pub(super) authors: Vec<(u32, f32)>,
    pub(super) caveat: Option<Caveat>,
}

impl Shortlist {
    const NO_KNOWN_WORD: Self = Self { authors: Vec::new(), caveat: Some(Caveat::NoKnownWord) };

    pub(super) fn by_subject(matcher: &Matcher, basis: &Basis, record: &Record, count: usize) -> Self {
        let encoded = basis.encode(record);
        let known = encoded.words.len();
        if known == 0 {
            return Self::NO_KNOWN_WORD;
        }
        let mut judgement = matcher.judge(encoded.text());
        softmax(&mut judgement.scores);
        // The model sees only known words, so a text on something else would look closer than it is.
        let known_share = known as f32 / (known + encoded.unknown_words) as f32;
        let caveat = match () {
            () if known + encoded.unknown_words < FEWEST_KNOWN_WORDS => Some(Caveat::TooShort),
            () if known < FEWEST_KNOWN_WORDS && known_share > 0.5 => Some(Caveat::TooShort),
            () if known < FEWEST_KNOWN_WORDS => Some(Caveat::NothingFits),
            () if judgement.familiarity * known_share < LEAST_FAMILIARITY => Some(Caveat::NothingFits),
            () => {
                (judgement.closeness > COPY_COSINE && judgement.familiarity > 3.0).then_some(Caveat::InCorpus)
            }
        };
        Self { authors: best_rows(&judgement.scores, count), caveat }
    }

    pub(super) fn by_style(style: &Style, record: &Record, count: usize) -> Self {
        let habits = style.habits(record);
        if habits.markers_used == 0 {
            return Self::NO_KNOWN_WORD;
        }
        let authors = best_rows(&style.score_authors(&habits), count);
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
    pub(super) likeness: Likeness,
    pub(super) authors: Vec<AuthorFit>,
    pub(super) caveat: Option<Caveat>,
}

impl Project {
    pub(crate) fn who_wrote(&self, record: &Record, likeness: Likeness) -> Result<Attribution> {
        let models = self.models()?;
        let basis = &models.basis;
        let (authors, caveat) = match likeness {
            Likeness::Subject => {
                let matcher = models.matcher()?;
                let Shortlist { authors, caveat } =
                    Shortlist::by_subject(matcher, basis, record, LISTED_AUTHORS);
                let index = matcher.index();
                let vector = index.terms().vector(basis.encode(record).text());
                let (subject, paper_cosines) = (index.telling(&vector), index.paper_cosines(&vector));
                let comparison = Comparison { models, index, subject, paper_cosines };
                (
                    authors.into_iter().map(|(row, share)| comparison.author_fit(self, row, share)).collect(),
                    caveat,
                )
            }
            Likeness::Style => {
                let style = self.style()?;
                let Shortlist { authors, caveat } = Shortlist::by_style(&style, record, LISTED_AUTHORS);
                let habits = style.habits(record);
                let habit = |(word, is_more)| format!("{} “{word}”", if is_more { "more" } else { "less" });
                let fit = |(row, score)| AuthorFit {
                    author: self.author_line(basis.authors[row as usize]),
                    score,
                    words: style.shared_habits(&habits, row, SHOWN_WORDS).into_iter().map(habit).collect(),
                    papers: Vec::new(),
                };
                (authors.into_iter().map(fit).collect(), caveat)
            }
        };
        Ok(Attribution { likeness, authors, caveat })
    }

    pub(super) fn style(&self) -> Result<Style> {
        let basis = &self.models()?.basis;
        let has_texts = basis.papers.iter().any(|&paper| !self.corpus.record(paper).text.is_empty());
        ensure!(has_texts, "Style is judged from the papers' texts, and this project has only their titles.");
        Ok(Style::new(&self.corpus, basis))
    }
}
