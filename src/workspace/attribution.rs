//! Ranking the authors of a text, with their chances and a verdict. Both doors get theirs here.

use serde::Serialize;
use tsify::Tsify;

use super::{Models, Scorer, Workspace};
use crate::corpus::Record;
use crate::error::Result;
use crate::evaluate::calibration::{Assessment, Calibration, Fit, LEADERS, TrackRecord, Verdict};
use crate::models::style::Method;

/// Why a ranking should not be taken at face value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Caveat {
    /// Nobody can be ranked.
    NoKnownWord,
    /// The text is shorter than any that the verdicts were tested on.
    TooShort,
    /// The corpus has too few texts to test verdicts on.
    SmallCorpus,
    /// The scorer gives no chances, or the match model is from a release that did not test them.
    Untested,
    /// The text is further from the corpus than nearly all of the corpus's own.
    Foreign,
    /// The model has learned from this text.
    InCorpus,
}

impl Caveat {
    /// A few words for a table.
    pub fn title(self) -> &'static str {
        match self {
            Self::NoKnownWord => "No known word",
            Self::TooShort => "Too short to tell",
            Self::SmallCorpus => "Too small a corpus to tell",
            Self::Untested => "Not tested on this corpus",
            Self::Foreign => "Unlike the corpus",
            Self::InCorpus => "Already in the corpus",
        }
    }
}

/// An author and how well a text fits them. Scores compare only under one scorer.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct AuthorScore<'a> {
    pub author: &'a str,
    pub score: f32,
    /// How often such a candidate was an author of a held-out text. The caveat says why there is none.
    pub chance: Option<f32>,
    /// The verdict on this candidate. That on the first is the text's.
    pub verdict: Verdict,
    /// The same for all candidates of a text.
    pub caveat: Option<Caveat>,
}

pub(crate) struct Judged {
    /// Author rows and their scores, best first.
    pub(crate) ranked: Vec<(u32, f32)>,
    pub(crate) assessment: Option<Assessment>,
    pub(crate) caveat: Option<Caveat>,
}

impl Judged {
    pub(crate) fn verdict(&self) -> Verdict {
        match (&self.assessment, self.caveat) {
            (Some(assessment), _) => assessment.verdict,
            (None, Some(Caveat::NoKnownWord | Caveat::Foreign)) => Verdict::None,
            (None, _) => Verdict::Unsure,
        }
    }

    pub(crate) fn chance(&self, place: usize) -> Option<f32> {
        self.assessment.as_ref().map(|assessment| assessment.chances[place])
    }

    /// Only the first can be named, so that a table filtered for names holds no runner-up.
    fn verdict_on(&self, place: usize) -> Verdict {
        match (self.verdict(), &self.assessment) {
            (Verdict::Named, Some(assessment)) if place > 0 && assessment.chances[place] >= 0.5 => {
                Verdict::Unsure
            }
            (_, Some(assessment)) if place >= assessment.contenders => Verdict::None,
            (verdict, _) => verdict,
        }
    }

    /// How the verdict fared on held-out texts, as a sentence.
    pub(crate) fn track_record(&self) -> Option<String> {
        let assessment = self.assessment.as_ref().filter(|_| self.caveat.is_none())?;
        let TrackRecord { right, given } = assessment.record;
        let texts = if assessment.is_longer { "the longest texts tried" } else { "texts of this length" };
        let times = if right == 1 { "time" } else { "times" };
        let outcome =
            if assessment.verdict == Verdict::Unsure { "listed a true author" } else { "was right" };
        let record = match given {
            0 => format!("With {texts}, no trial ended in a verdict like this."),
            _ => format!("With {texts}, a verdict like this {outcome} {right} {times} in {given}."),
        };
        let trials =
            "Each text tried was held out of this corpus, and one in three was tried as a stranger’s.";
        Some(format!("{record} {trials}"))
    }
}

/// Judges a record, listing so many of its best authors.
type Judge<'a> = Box<dyn Fn(&Record, usize) -> Judged + 'a>;

impl Workspace {
    pub(crate) fn attribute<'a>(
        &'a self,
        records: &'a [Record],
        scorer: Scorer,
        count: usize,
    ) -> Result<impl Iterator<Item = Vec<AuthorScore<'a>>>> {
        let (basis, judge) = (&self.models_for(scorer)?.basis, self.judge(scorer)?);
        Ok(records.iter().map(move |record| {
            let judged = judge(record, count);
            let describe = |(place, &(row, score)): (usize, &(u32, f32))| AuthorScore {
                author: self.corpus.name_now(basis.authors[row as usize]),
                score,
                chance: judged.chance(place),
                verdict: judged.verdict_on(place),
                caveat: judged.caveat,
            };
            judged.ranked.iter().enumerate().map(describe).collect()
        }))
    }

    pub(crate) fn judge(&self, scorer: Scorer) -> Result<Judge<'_>> {
        let models = self.models_for(scorer)?;
        let basis = &models.basis;
        Ok(if let Some(method) = scorer.style_method() {
            let style = self.style()?;
            Box::new(move |record, count| {
                let is_copy = models.fingerprints(&self.corpus).hold(record);
                let fit = style.judge(&record.text, method);
                self.assess(models, fit, Some(style.calibration(method)), is_copy, count)
            })
        } else if scorer == Scorer::Match {
            let matcher = models.matcher()?;
            Box::new(move |record, count| {
                let encoded = basis.encode(record);
                let judgement = matcher.judge(encoded.text(), encoded.unknown_words);
                let is_copy = judgement.is_copy || models.fingerprints(&self.corpus).hold(record);
                let mut judged = self.assess(models, judgement.fit, judgement.calibration, is_copy, count);
                if judgement.is_unfamiliar
                    && matches!(judged.caveat, Some(Caveat::SmallCorpus | Caveat::Untested))
                {
                    judged.caveat = Some(Caveat::Foreign);
                }
                judged
            })
        } else {
            let score = self.record_scorer(scorer)?;
            Box::new(move |record, count| Judged {
                ranked: basis.best_authors(&self.corpus, score(record), count),
                assessment: None,
                caveat: Some(Caveat::Untested),
            })
        })
    }

    fn assess(
        &self,
        models: &Models,
        fit: Fit,
        calibration: Option<&Calibration>,
        is_copy: bool,
        count: usize,
    ) -> Judged {
        let mut ranked = models.basis.best_authors(&self.corpus, fit.scores.clone(), count.max(LEADERS));
        let assessment = calibration.and_then(|calibration| calibration.assess(&fit, &ranked, is_copy));
        ranked.truncate(count);
        let caveat = match (&assessment, calibration) {
            _ if fit.length == 0 => Some(Caveat::NoKnownWord),
            _ if is_copy => Some(Caveat::InCorpus),
            (Some(assessment), _) => assessment.is_foreign.then_some(Caveat::Foreign),
            (None, None) => Some(Caveat::Untested),
            (None, Some(calibration)) if calibration.is_empty() => Some(Caveat::SmallCorpus),
            (None, Some(_)) => Some(Caveat::TooShort),
        };
        Judged { ranked, assessment, caveat }
    }
}

impl Scorer {
    pub(crate) fn style_method(self) -> Option<Method> {
        match self {
            Self::Style => Some(Method::Mixed),
            Self::Delta => Some(Method::Classic),
            _ => None,
        }
    }
}
