//! The experiment's result, and the questions that the page asks of it.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::check_range;
use super::experiment::{Experiment, Person};
use super::part::ListedPaper;
use crate::corpus::identity::fold;
use crate::error::Result;
use crate::job::Pace;
use crate::math::quantile;
use crate::models::topics::trimming::mean_perplexity;
use crate::models::topics::watched::CurvePoint;
use crate::models::topics::{TopicModel, TopicPlan};

/// A few wild perplexities would squeeze all others into one column, so the last takes whatever lies beyond.
const SHOWN_SHARE: f64 = 0.998;
/// A high percentile of fewer validation papers is little more than the largest of them.
const FEWEST_FOR_THRESHOLD: usize = 10;
const SURPRISING_WORDS: usize = 8;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Report {
    pub(super) plan: TopicPlan,
    pub(super) sweeps: Vec<u32>,
    pub(super) seconds: f32,
    pub(super) curve: Vec<CurvePoint>,
    pub(super) people: Vec<Person>,
    /// Training, validation and test, each in the order of its dataset.
    pub(super) parts: [Vec<Scored>; 3],
    pub(super) unscorable: [Vec<(ListedPaper, String)>; 3],
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Scored {
    pub(super) paper: ListedPaper,
    pub(super) perplexity: f64,
    /// Each author's row, and the perplexity had they written the paper alone.
    pub(super) alone: Vec<(u32, f64)>,
    pub(super) explanation: Option<Explanation>,
}

impl Scored {
    pub(super) fn perplexities(papers: &[Self]) -> Vec<f64> {
        papers.iter().map(|paper| paper.perplexity).collect()
    }
}

#[derive(Clone, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Explanation {
    pub(super) words: Vec<String>,
    /// Other authors, with the perplexity had they written the paper alone. `None` if none were looked for.
    pub(super) better_fits: Option<Vec<(Person, f64)>>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct OutlierOverview {
    plan: TopicPlan,
    seconds: f32,
    sweeps: Vec<u32>,
    pub(super) curve: Vec<CurvePoint>,
    pub(super) parts: [PartOverview; 3],
    /// Whether there are enough validation papers to flag any test paper.
    #[serde(rename = "canFlag")]
    can_flag: bool,
}

#[derive(Serialize, Tsify)]
pub(crate) struct PartOverview {
    pub(super) papers: usize,
    pub(super) mean: f64,
    /// The middle of each column, and the share of the part's papers in it.
    pub(super) histogram: Vec<(f64, f64)>,
    unscorable: Vec<(ListedPaper, String)>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct ScoredPaper {
    pub(super) paper: ListedPaper,
    /// 0 for training, 1 for validation, 2 for test.
    part: usize,
    authors: Vec<Person>,
    pub(super) perplexity: f64,
    pub(super) explanation: Option<Explanation>,
}

impl Report {
    /// Every paper's perplexity, and the words that weigh against each test paper's byline.
    pub(super) async fn new(experiment: &Experiment, model: &TopicModel, pace: &Pace) -> Result<Self> {
        let mut parts: [Vec<Scored>; 3] = Default::default();
        for (place, (part, scored)) in experiment.parts.iter().zip(&mut parts).enumerate() {
            for (row, paper) in part.papers.iter().enumerate() {
                let (words, byline) = (&part.dataset.words[row], &part.dataset.bylines[row]);
                let perplexity = model.perplexity(words, byline).expect("the paper is scorable");
                let explanation = (place == 2).then(|| {
                    let words = model.surprising_words(words, byline, SURPRISING_WORDS).into_iter();
                    let words = words.map(|(word, _)| experiment.vocabulary.word(word).to_owned()).collect();
                    Explanation { words, better_fits: None }
                });
                let alone = byline.iter().map(|&author| (author, perplexity)).collect();
                scored.push(Scored { paper: paper.clone(), perplexity, alone, explanation });
                pace.nth_of(place, 3).pause("Measuring perplexity", row, part.papers.len()).await;
            }
        }
        Ok(Self {
            plan: experiment.plan,
            sweeps: model.sweeps(),
            seconds: 0.0,
            curve: Vec::new(),
            people: experiment.people.clone(),
            parts,
            unscorable: experiment.parts.each_ref().map(|part| part.unscorable.clone()),
        })
    }

    pub(crate) fn overview(&self) -> OutlierOverview {
        let by_part = self.parts.each_ref().map(|papers| Scored::perplexities(papers));
        let low = by_part.iter().flatten().copied().fold(f64::MAX, f64::min);
        let high = by_part.iter().filter_map(|part| quantile(part, SHOWN_SHARE)).fold(low * 1.01, f64::max);
        let columns = (3 * by_part[2].len().isqrt()).clamp(12, 60);
        let part = |part: usize| PartOverview {
            papers: by_part[part].len(),
            mean: mean_perplexity(&by_part[part]),
            histogram: histogram(&by_part[part], low, (high - low) / columns as f64, columns),
            unscorable: self.unscorable[part].clone(),
        };
        let (sweeps, curve) = (self.sweeps.clone(), self.curve.clone());
        OutlierOverview {
            plan: self.plan,
            seconds: self.seconds,
            sweeps,
            curve,
            parts: std::array::from_fn(part),
            can_flag: by_part[1].len() >= FEWEST_FOR_THRESHOLD,
        }
    }

    pub(crate) fn threshold(&self, percentile: f64) -> Result<f64> {
        check_range("The percentile", percentile, 0.0, 100.0)?;
        Ok(quantile(&Scored::perplexities(&self.parts[1]), percentile / 100.0).expect("the part was checked"))
    }

    pub(crate) fn training_perplexities(&self) -> Vec<f64> {
        Scored::perplexities(&self.parts[0])
    }

    /// The test papers above a perplexity, the highest first.
    pub(crate) fn test_papers(&self, above: f64) -> Vec<ScoredPaper> {
        self.ranked(|part, paper| (part == 2 && paper.perplexity > above).then_some(paper.perplexity))
    }

    /// An author's papers of all parts, as if they had written each alone, the highest perplexity first.
    pub(crate) fn papers_of(&self, author: u32) -> Vec<ScoredPaper> {
        self.ranked(|_, paper| Some(paper.alone.iter().find(|&&(row, _)| row == author)?.1))
    }

    /// Those whose names hold every part of the query, the shortest names first.
    pub(crate) fn find_people(&self, query: &str, count: usize) -> Vec<Person> {
        let wanted: Vec<_> = query.split([' ', ',']).map(fold).collect();
        let holds_all = |name: String| wanted.iter().all(|part| name.contains(part));
        let mut found: Vec<_> = self.people.iter().filter(|person| holds_all(fold(&person.name))).collect();
        found.sort_by_key(|person| person.name.len());
        found.into_iter().take(count).cloned().collect()
    }

    fn ranked(&self, perplexity_of: impl Fn(usize, &Scored) -> Option<f64>) -> Vec<ScoredPaper> {
        let line = |(part, scored): (usize, &Scored)| {
            Some(ScoredPaper {
                perplexity: perplexity_of(part, scored)?,
                paper: scored.paper.clone(),
                part,
                authors: scored.alone.iter().map(|&(row, _)| self.people[row as usize].clone()).collect(),
                explanation: scored.explanation.clone(),
            })
        };
        let all = self
            .parts
            .iter()
            .enumerate()
            .flat_map(|(part, papers)| papers.iter().map(move |paper| (part, paper)));
        let mut lines: Vec<_> = all.filter_map(line).collect();
        lines.sort_by(|a, b| b.perplexity.total_cmp(&a.perplexity));
        lines
    }
}

fn histogram(values: &[f64], low: f64, width: f64, columns: usize) -> Vec<(f64, f64)> {
    let mut shares: Vec<_> = (0..columns).map(|column| (low + (column as f64 + 0.5) * width, 0.0)).collect();
    for value in values {
        shares[(((value - low) / width) as usize).min(columns - 1)].1 += 1.0 / values.len() as f64;
    }
    shares
}
