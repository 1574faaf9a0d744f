//! Scoring and assigning without a project: the command line's way.

use std::collections::BTreeSet;

use ndarray::Array2;
use rustc_hash::FxHashMap;

use super::affinity::{Affinity, AffinityTask, look_up};
use super::assign::{self, Constraints, Load, Pair};
use super::constraint_file::{self, ConstraintKind};
use super::directory::{Directory, loose_key};
use super::export::no_real_id;
use super::exported::is_invented_id;
use super::marks::{Marks, with_bids};
use super::submissions::free_id;
use super::table::{self, title_key};
use super::{Reviewing, text_of, unmatched};
use crate::corpus::{Corpus, Record, WordSettings};
use crate::error::{Result, check_range, ensure, error};
use crate::job::{Job, Progress, Script, Task};
use crate::models::sentence::{SentenceModel, passage};
use crate::workspace::{Settings, Workspace};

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
    /// Whether to go on although some declared conflicts name no paper or reviewer of the table.
    pub allow_unmatched: bool,
}

impl AssignmentSettings {
    /// About the gap between the affinities of a stranger and an expert.
    pub(super) const BID_WEIGHT: f64 = 0.1;

    /// Settings without a minimum load, for the highest total.
    pub fn new(per_paper: usize, max_load: usize) -> Self {
        Self {
            per_paper,
            min_load: 0,
            max_load,
            bid_weight: Self::BID_WEIGHT,
            fair: false,
            allow_unmatched: false,
        }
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
    unmatched: Vec<String>,
    remark: Option<String>,
}

impl ScoreTable {
    /// The score of a pair with a conflict, where a file has no other way to show one. [`Self::read`] bars such
    /// a pair, and any other solver takes it last.
    pub const CONFLICT: f64 = -999_999.0;

    /// The affinity, from 0 to 1, of every author of `papers` for every submission that is not withdrawn. Pairs
    /// with a conflict are marked, and will not be assigned.
    pub fn of_affinities(
        papers: Vec<Record>,
        submissions: &[Record],
        watch: impl FnMut(&Progress),
    ) -> Result<Self> {
        Self::of_affinities_with(None, papers, submissions, watch)
    }

    /// The same, with the sentence model's judgement mixed in if one is given.
    pub fn of_affinities_with(
        model: Option<&mut SentenceModel>,
        papers: Vec<Record>,
        submissions: &[Record],
        mut watch: impl FnMut(&Progress),
    ) -> Result<Self> {
        let workspace = Workspace::of(Corpus::from_iter(papers), Settings::default());
        let (corpus, mut reviewing) = (workspace.corpus(), Reviewing::default());
        ensure!(
            corpus.authors().next().is_some(),
            TooLittleData,
            "None of the reviewers' papers names an author."
        );
        reviewing.add_authors(&workspace, corpus.authors().collect());
        let remark = reviewing.add_submissions(submissions.to_vec())?;
        let submissions = || reviewing.submissions.values();
        ensure!(submissions().len() > 0, TooLittleData, "There are no submissions to compare.");

        let mut embeddings = <[Vec<_>; 2]>::default();
        if let Some(model) = model {
            let known =
                model.embed_all(corpus.records().chain(submissions()).map(passage).collect(), &mut watch);
            embeddings =
                [look_up(known, corpus.records().map(passage))?, look_up(known, submissions().map(passage))?];
        }
        let mut words = WordSettings::default();
        words.stop_lists.extend(words.suggest_stop_list(corpus.records()).map(|list| list.code.to_owned()));
        let task = AffinityTask {
            words,
            texts: corpus.records().map(text_of).collect(),
            profiles: corpus.authors().map(|author| corpus.papers_of(author).map(|paper| paper.0)).collect(),
            submissions: submissions().map(text_of).collect(),
            embeddings,
        };
        Ok(Self {
            papers: submissions().map(|submission| submission.id.clone()).collect(),
            reviewers: told_apart(corpus.authors().map(|author| corpus.author_name(author))),
            scores: task.start()?.run(watch)?.table.mapv(Affinity::value),
            marks: Marks { forbidden: reviewing.view(&workspace).constraints().0.barred, ..Marks::default() },
            remark,
            ..Self::default()
        })
    }

    /// Reads `paper,reviewer,score` lines, with or without a header, and gives warnings about them too.
    /// A pair that is not listed scores 0, and one that is marked in a column `conflict` or by
    /// [`Self::CONFLICT`] is barred.
    pub fn read(file_name: &str, contents: &[u8]) -> Result<(Self, Vec<String>)> {
        let (mut papers, mut reviewers) = (Names::default(), Names::default());
        let (mut columns, mut marks) = (None, Marks::default());
        let mut listed = Vec::new();
        table::for_each_row(file_name, contents, |_, line, cells| {
            if columns.is_none() {
                columns = Columns::of_header(cells);
                if columns.is_some() {
                    return Ok(());
                }
            }
            let Columns { paper, reviewer, score, conflict, width } = *columns.get_or_insert(Columns::USUAL);
            let cell = |column: usize| cells.get(column).map_or("", |cell| cell.trim());
            ensure!(
                !cell(paper).is_empty() && !cell(reviewer).is_empty(),
                InvalidInput,
                "paper,reviewer,score was expected."
            );
            ensure!(
                (width..cells.len()).all(|spare| cell(spare).is_empty()),
                InvalidInput,
                "It has {} cells where {width} were expected. Write decimals with a point, or put them in quotes.",
                cells.len()
            );
            let value = table::number(cell(score));
            let value = value.ok_or_else(|| error!(InvalidInput, "“{}” is not a score.", cell(score)))?;
            let pair = (papers.place(cell(paper), str::to_owned), reviewers.place(cell(reviewer), loose_key));
            if value == Self::CONFLICT || conflict.is_some_and(|column| constraint_file::is_set(cell(column)))
            {
                marks.forbidden.insert(pair);
            }
            // So large a number would cost the other scores six digits.
            listed.push((pair, if value == Self::CONFLICT { 0.0 } else { value }, line));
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
        Ok((Self { papers, reviewers, scores, marks, ..Self::default() }, warning.into_iter().collect()))
    }

    /// Every `(paper, reviewer, score)`.
    pub fn rows(&self) -> impl Iterator<Item = (&str, &str, f64)> {
        self.scores.indexed_iter().map(|(pair, _)| self.row(pair))
    }

    /// For each of [`Self::rows`], whether the pair has a conflict.
    pub fn conflicts(&self) -> impl Iterator<Item = bool> {
        self.scores.indexed_iter().map(|(pair, _)| self.marks.forbidden.contains(&pair))
    }

    /// What there is to say about the submissions, such as which were left out as withdrawn.
    pub fn remark(&self) -> Option<&str> {
        self.remark.as_deref()
    }

    /// Refuses a table whose papers have ids that Byline made up, which no conference system knows.
    pub fn check_ids(&self) -> Result<()> {
        self.papers.iter().find(|id| is_invented_id(id)).map_or(Ok(()), |id| Err(no_real_id(id)))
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
        let unmatched: Vec<_> = read.unmatched.iter().map(|line| line.describe(&directory)).collect();
        self.unmatched.extend_from_slice(&unmatched);
        Ok(read.warning.into_iter().chain(unmatched).collect())
    }

    /// The `(paper, reviewer, score)` of an optimal assignment, or the reason why there is none.
    pub fn assign(
        &self,
        settings: &AssignmentSettings,
        watch: impl FnMut(&Progress),
    ) -> Result<Vec<(&str, &str, f64)>> {
        check_range("The weight of bids", settings.bid_weight, 0.0, 1e9)?;
        if !settings.allow_unmatched {
            unmatched::refuse(&self.unmatched, "Correct them, or pass --allow-unmatched.")?;
        }
        let with_own = |limit: fn(&constraint_file::Limits) -> Option<usize>| {
            self.limits.iter().filter_map(|limits| limit(limits).map(|_| limits.reviewer)).collect()
        };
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
            apart: BTreeSet::new(),
            own_min: with_own(|limits| limits.min),
            own_max: with_own(|limits| limits.max),
        };
        let given = constraints.clone();
        let (scores, fair) =
            (with_bids(self.scores.clone(), &self.marks.bids, settings.bid_weight), settings.fair);
        let panels = Script::new(|pace| async move { assign::solve(&scores, &given, fair, &pace).await })
            .run(watch)?;
        let pairs =
            panels.iter().enumerate().flat_map(|(paper, panel)| panel.iter().map(move |&one| (paper, one)));
        let pairs: Vec<_> = pairs.collect();
        assign::verify(&constraints, &pairs)?;
        Ok(pairs.into_iter().map(|pair| self.row(pair)).collect())
    }

    fn row(&self, pair: Pair) -> (&str, &str, f64) {
        (&self.papers[pair.0], &self.reviewers[pair.1], self.scores[pair])
    }
}

/// Where a table of scores has what.
#[derive(Clone, Copy)]
struct Columns {
    paper: usize,
    reviewer: usize,
    score: usize,
    conflict: Option<usize>,
    width: usize,
}

impl Columns {
    const USUAL: Self = Self { paper: 0, reviewer: 1, score: 2, conflict: None, width: 3 };

    fn of_header(cells: &[String]) -> Option<Self> {
        let titles: Vec<_> = cells.iter().map(|cell| title_key(cell)).collect();
        let find = |names: &[&str]| table::column(&titles, names);
        let (score, conflict) = (find(&["score", "affinity", "similarity", "weight"])?, find(&["conflict"]));
        let unnamed = |nth| (0..).filter(|&column| column != score && Some(column) != conflict).nth(nth);
        let named = find(constraint_file::PAPER).zip(find(constraint_file::REVIEWER));
        let (paper, reviewer) = named.or(unnamed(0).zip(unnamed(1)))?;
        Some(Self { paper, reviewer, score, conflict, width: cells.len() })
    }
}

/// Numbers the names that [`ScoreTable::read`] would take for one.
fn told_apart<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let unique = |name| {
        let name = free_id(name, |name| !taken.contains(&loose_key(name)));
        taken.insert(loose_key(&name));
        name
    };
    names.map(unique).collect()
}

/// Names in the order of their first use.
#[derive(Default)]
struct Names {
    names: Vec<String>,
    as_written: FxHashMap<String, usize>,
    by_key: FxHashMap<String, usize>,
}

impl Names {
    /// Names with the same key are one.
    fn place(&mut self, name: &str, key: fn(&str) -> String) -> usize {
        self.as_written.get(name).copied().unwrap_or_else(|| {
            let place = *self.by_key.entry(key(name)).or_insert_with(|| {
                self.names.push(name.to_owned());
                self.names.len() - 1
            });
            self.as_written.insert(name.to_owned(), place);
            place
        })
    }
}
