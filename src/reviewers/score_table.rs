//! Scoring and assigning without a project: the command line's way.

use std::collections::BTreeSet;

use ndarray::Array2;
use rustc_hash::FxHashMap;

use super::affinity::{Affinity, AffinityTask};
use super::assign::{self, Constraints, Load, Pair};
use super::constraint_file::{self, ConstraintKind};
use super::directory::Directory;
use super::marks::{Marks, with_bids};
use super::submissions::free_id;
use super::table::{self, title_key};
use super::text_of;
use crate::corpus::{Corpus, Record, WordSettings};
use crate::error::{Result, check_range, ensure, error};
use crate::job::{Job, Progress, Script, Task};

/// A table of more pairs than this is taken for a mistake, such as columns in another order.
const MOST_PAIRS: u64 = 500_000_000;

/// What an assignment must satisfy, for everyone alike.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct AssignmentSettings {
    /// The reviewers that each paper gets.
    pub per_paper: usize,
    /// The fewest papers for a reviewer.
    pub min_load: usize,
    /// The most papers for a reviewer.
    pub max_load: usize,
    /// What the keenest bid adds to a score.
    pub bid_weight: f64,
    /// Whether to lift the worst-served papers before the total is maximised.
    pub fair: bool,
}

impl AssignmentSettings {
    /// About the gap between the affinities of a stranger and an expert.
    pub(super) const BID_WEIGHT: f64 = 0.1;

    /// Settings without a minimum load, for the highest total.
    pub fn new(per_paper: usize, max_load: usize) -> Self {
        Self { per_paper, min_load: 0, max_load, bid_weight: Self::BID_WEIGHT, fair: false }
    }
}

/// A score for every pair of a paper and a reviewer, and any constraints on single pairs and reviewers.
///
/// ```
/// use byline::{AssignmentSettings, ScoreTable};
///
/// let (table, _warnings) = ScoreTable::read("scores.csv", b"1,Ada,0.9\n1,Bo,0.8\n2,Ada,0.7\n2,Bo,0.1\n")?;
/// let assigned = table.assign(&AssignmentSettings::new(1, 1), |_progress| {})?;
/// assert_eq!(assigned, [("1", "Bo", 0.8), ("2", "Ada", 0.7)]);
/// # Ok::<(), byline::Error>(())
/// ```
#[derive(Default)]
pub struct ScoreTable {
    papers: Vec<String>,
    reviewers: Vec<String>,
    scores: Array2<f64>,
    marks: Marks<Pair>,
    limits: Vec<constraint_file::Limits>,
}

impl ScoreTable {
    /// The affinity, from 0 to 1, of every author of `papers` for every submission.
    pub fn of_affinities(
        papers: Vec<Record>,
        submissions: &[Record],
        watch: impl FnMut(&Progress),
    ) -> Result<Self> {
        let corpus = Corpus::from_iter(papers);
        ensure!(
            corpus.authors().next().is_some(),
            TooLittleData,
            "None of the reviewers' papers names an author."
        );
        ensure!(!submissions.is_empty(), TooLittleData, "There are no submissions to compare.");
        let mut words = WordSettings::default();
        words.stop_lists.extend(words.suggest_stop_list(corpus.records()).map(|list| list.code.to_owned()));
        let task = AffinityTask {
            words,
            texts: corpus.records().map(text_of).collect(),
            profiles: corpus.authors().map(|author| corpus.papers_of(author).map(|paper| paper.0)).collect(),
            submissions: submissions.iter().map(text_of).collect(),
        };
        Ok(Self {
            papers: told_apart(submissions.iter().map(|submission| submission.id.as_str())),
            reviewers: told_apart(corpus.authors().map(|author| corpus.author_name(author))),
            scores: task.start()?.run(watch)?.table.mapv(Affinity::value),
            ..Self::default()
        })
    }

    /// Reads `paper,reviewer,score` lines, with or without a header, and gives warnings about them too.
    /// A pair that is not listed scores 0.
    pub fn read(file_name: &str, contents: &[u8]) -> Result<(Self, Vec<String>)> {
        let (mut papers, mut reviewers) = (Names::default(), Names::default());
        let mut columns = None;
        let mut listed = Vec::new();
        table::for_each_row(file_name, contents, |_, line, cells| {
            if columns.is_none() {
                columns = header_columns(cells);
                if columns.is_some() {
                    return Ok(());
                }
            }
            let [paper, reviewer, score] = *columns.get_or_insert([0, 1, 2]);
            let cell = |column: usize| cells.get(column).map_or("", |cell| cell.trim());
            ensure!(
                !cell(paper).is_empty() && !cell(reviewer).is_empty(),
                InvalidInput,
                "paper,reviewer,score was expected."
            );
            let value = cell(score).parse().ok().filter(|value: &f64| value.is_finite());
            let value = value.ok_or_else(|| error!(InvalidInput, "“{}” is not a score.", cell(score)))?;
            listed.push(((papers.place(cell(paper)), reviewers.place(cell(reviewer))), value, line));
            Ok(())
        })?;
        ensure!(!listed.is_empty(), InvalidInput, "{file_name} holds no scores.");
        let (papers, reviewers) = (papers.names, reviewers.names);
        ensure!(
            papers.len() as u64 * reviewers.len() as u64 <= MOST_PAIRS,
            Limit,
            "{file_name} names {} papers and {} reviewers, which are too many pairs. Assign one track at a time.",
            papers.len(),
            reviewers.len()
        );

        let mut scores = Array2::from_elem((papers.len(), reviewers.len()), f64::NAN);
        for (pair, value, line) in listed {
            let earlier = std::mem::replace(&mut scores[pair], value);
            if !earlier.is_nan() && earlier != value {
                let (paper, reviewer) = (&papers[pair.0], &reviewers[pair.1]);
                let error = error!(InvalidInput, "{paper} and {reviewer} already have another score.");
                return Err(error.in_file(file_name).at_line(line));
            }
        }
        let missing = scores.iter_mut().filter(|score| score.is_nan()).map(|score| *score = 0.0).count();
        let warning =
            (missing > 0).then(|| format!("{file_name}: {missing} pairs have no score, and count as 0."));
        Ok((Self { papers, reviewers, scores, ..Self::default() }, warning.into_iter().collect()))
    }

    /// Every `(paper, reviewer, score)`.
    pub fn rows(&self) -> impl Iterator<Item = (&str, &str, f64)> {
        self.scores.indexed_iter().map(|(pair, _)| self.row(pair))
    }

    /// Takes in a file of constraints, and gives warnings about the lines that were passed over.
    pub fn constrain(
        &mut self,
        kind: ConstraintKind,
        file_name: &str,
        contents: &[u8],
    ) -> Result<Vec<String>> {
        let directory = Directory::new(&self.papers, &self.reviewers);
        let read = constraint_file::read(kind, file_name, contents, &directory)?;
        read.marks.into_iter().for_each(|(pair, mark)| self.marks.add(pair, mark));
        self.limits.extend(read.limits);
        Ok(read.warning.into_iter().collect())
    }

    /// The `(paper, reviewer, score)` of an optimal assignment, or the reason why there is none.
    pub fn assign(
        &self,
        settings: &AssignmentSettings,
        watch: impl FnMut(&Progress),
    ) -> Result<Vec<(&str, &str, f64)>> {
        check_range("The weight of bids", settings.bid_weight, 0.0, 1e9)?;
        let mut loads = vec![Load { min: settings.min_load, max: settings.max_load }; self.reviewers.len()];
        for limits in &self.limits {
            loads[limits.reviewer] = loads[limits.reviewer].with(limits.min, limits.max);
        }
        let constraints = Constraints {
            papers: self.papers.clone(),
            reviewers: self.reviewers.clone(),
            per_paper: settings.per_paper,
            loads,
            barred: self.marks.forbidden.clone(),
            forced: self.marks.forced.clone(),
        };
        let (scores, fair) =
            (with_bids(self.scores.clone(), &self.marks.bids, settings.bid_weight), settings.fair);
        let panels =
            Script::new(|pace| async move { assign::solve(&scores, &constraints, fair, &pace).await })
                .run(watch)?;
        let pairs =
            panels.iter().enumerate().flat_map(|(paper, panel)| panel.iter().map(move |&one| (paper, one)));
        Ok(pairs.map(|pair| self.row(pair)).collect())
    }

    fn row(&self, pair: Pair) -> (&str, &str, f64) {
        (&self.papers[pair.0], &self.reviewers[pair.1], self.scores[pair])
    }
}

/// The places of paper, reviewer and score, if these cells are a header.
fn header_columns(cells: &[String]) -> Option<[usize; 3]> {
    let titles: Vec<_> = cells.iter().map(|cell| title_key(cell)).collect();
    let find = |names: &[&str]| table::column(&titles, names);
    let score = find(&["score", "affinity", "similarity", "weight"])?;
    let unnamed = |nth| (0..).filter(|&column| column != score).nth(nth);
    let named = find(constraint_file::PAPER).zip(find(constraint_file::REVIEWER));
    let (paper, reviewer) = named.or(unnamed(0).zip(unnamed(1)))?;
    Some([paper, reviewer, score])
}

fn told_apart<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let unique = |name| {
        let name = free_id(name, |name| !taken.contains(name));
        taken.insert(name.clone());
        name
    };
    names.map(unique).collect()
}

/// Names in the order of their first use.
#[derive(Default)]
struct Names {
    names: Vec<String>,
    places: FxHashMap<String, usize>,
}

impl Names {
    fn place(&mut self, name: &str) -> usize {
        self.places.get(name).copied().unwrap_or_else(|| {
            self.places.insert(name.to_owned(), self.names.len());
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }
}
