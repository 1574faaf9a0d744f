//! The outlier experiment: held-out papers whose words are unlikely under their bylines.

pub(crate) mod experiment;
mod part;
pub(crate) mod report;
pub(crate) mod tasks;
#[cfg(test)]
mod tests;

use self::part::Part;
use super::Project;
use crate::corpus::Record;
use crate::error::{Result, check_range};
use crate::math::quantile;

const SURPRISING_WORDS: usize = 8;

/// The test papers of [`Project::outliers`], and the line that they were held to.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Outliers {
    /// The chosen percentile of the validation papers' perplexities.
    pub threshold: f64,
    /// The highest perplexity first, and papers without one last.
    pub papers: Vec<Outlier>,
}

/// How well a test paper fits its byline.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Outlier {
    /// The record's id.
    pub paper: String,
    pub title: String,
    /// Or else the reason why the paper cannot be scored.
    pub perplexity: Result<f64, String>,
    /// Whether the perplexity is above the threshold.
    pub flagged: bool,
    /// The words that weigh most against the byline.
    pub surprising_words: Vec<String>,
    /// How many words were skipped because the model does not know them.
    pub unknown_words: usize,
}

impl Project {
    /// Flags the `test` papers whose perplexity under the topic model exceeds a percentile of the `valid` ones'.
    pub fn outliers(&self, valid: &[Record], test: &[Record], percentile: f64) -> Result<Outliers> {
        let models = self.models()?;
        let (basis, model) = (&models.basis, models.topics()?.model());
        let [valid, test] = [valid, test].map(|records| Part::of_records(basis, &self.corpus, records));
        valid.check("validation")?;
        let perplexities = |part: &Part| -> Vec<f64> {
            let papers = part.dataset.words.rows().zip(part.dataset.bylines.rows());
            papers.filter_map(|(words, byline)| model.perplexity(words, byline)).collect()
        };
        let threshold = threshold(&perplexities(&valid), percentile)?;

        let mut scored: Vec<_> = perplexities(&test).into_iter().enumerate().collect();
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        let scored = scored.into_iter().map(|(row, perplexity)| {
            let words = model.surprising_words(
                &test.dataset.words[row],
                &test.dataset.bylines[row],
                SURPRISING_WORDS,
            );
            (&test.papers[row], Ok(perplexity), words)
        });
        let unscorable =
            test.unscorable.iter().map(|(paper, reason)| (paper, Err(reason.clone()), Vec::new()));
        let papers = scored.chain(unscorable).map(|(paper, perplexity, words)| Outlier {
            paper: paper.source_id.clone(),
            title: paper.title.clone(),
            flagged: perplexity.as_ref().is_ok_and(|&perplexity| perplexity > threshold),
            perplexity,
            surprising_words: words.iter().map(|&(word, _)| basis.vocabulary.word(word).to_owned()).collect(),
            unknown_words: paper.unknown_words,
        });
        Ok(Outliers { threshold, papers: papers.collect() })
    }
}

fn threshold(of_valid: &[f64], percentile: f64) -> Result<f64> {
    check_range("The percentile", percentile, 0.0, 100.0)?;
    Ok(quantile(of_valid, percentile / 100.0).expect("the part was checked"))
}
