//! Files of conflicts, forced pairs, bids and load limits, as people and conference systems write them.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use tsify::Tsify;

use super::assign::Pair;
use super::directory::Directory;
use super::marks::PairMark;
use super::submissions::export_of;
use super::table::{self, Row, Table};
use super::unmatched::{self, UnmatchedLine};
use super::{ReviewerId, Reviewing, SubmissionId, bids};
use crate::corpus::identity::fold;
use crate::error::{Error, Result, ensure};
use crate::prose::{counted, listed};

pub(super) const PAPER: &[&str] = &[
    "paper",
    "paperid",
    "pid",
    "submission",
    "submissionid",
    "submissionnumber",
    "papernumber",
    "manuscriptid",
    "forum",
];
/// The surest first. EasyChair's “member #” is not among them: it is not the id of its `reviewer.csv`.
pub(super) const REVIEWER: &[&str] = &[
    "email",
    "revieweremail",
    "emailaddress",
    "pcemail",
    "reviewer",
    "membername",
    "reviewerid",
    "user",
    "userid",
    "reviewername",
    "name",
];
const BID: &[&str] = &["bid", "reviewerbid", "preference", "pref", "score", "value"];
const LOAD: &[&str] = &[
    "min",
    "max",
    "minload",
    "minimum",
    "minimumload",
    "minpapers",
    "maxload",
    "maxpapers",
    "quota",
    "limit",
    "load",
];

/// What a file of constraints holds. Columns are found by their titles, or else by their order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ConstraintKind {
    /// `paper,reviewer`: pairs that must not be assigned. A third column that holds −1 is read as
    /// openreview-matcher does. One with only 0 and 1 is refused, unless a header says what it means.
    Conflicts,
    /// The same, where a 1 in the third column is known to mark a conflict.
    FlaggedConflicts,
    /// `paper,reviewer`: pairs that must be assigned.
    Forced,
    /// `paper,reviewer,bid`: a number, or a word such as `yes`, `maybe` or `not willing`.
    Bids,
    /// `reviewer,max` or `reviewer,min,max`.
    Loads,
}

pub(super) struct Limits {
    pub(super) reviewer: usize,
    pub(super) min: Option<usize>,
    pub(super) max: Option<usize>,
}

#[derive(Default)]
pub(super) struct Contents {
    pub(super) marks: Vec<(Pair, PairMark)>,
    pub(super) limits: Vec<Limits>,
    /// The pairs that have a line, be it only a neutral bid.
    listed: BTreeSet<Pair>,
    /// Conflicts whose paper or reviewer is not known.
    pub(super) unmatched: Vec<UnmatchedLine>,
    /// About other lines that were passed over.
    pub(super) warning: Option<String>,
}

fn tables(kind: ConstraintKind, file_name: &str, contents: &[u8]) -> Result<Vec<Table>> {
    let sheet = match kind {
        ConstraintKind::Conflicts | ConstraintKind::FlaggedConflicts => "conflict",
        ConstraintKind::Forced => "assignment",
        ConstraintKind::Bids => "bid",
        ConstraintKind::Loads => "committee",
    };
    table::read(file_name, contents, sheet, &[PAPER, REVIEWER, LOAD])
}

/// Whether a file of conflicts has a third column in which 1 may as well force a pair, as in openreview-matcher.
pub(crate) fn is_ambiguous(file_name: &str, contents: &[u8]) -> bool {
    let (kind, nobody) = (ConstraintKind::Conflicts, Directory::default());
    tables(kind, file_name, contents)
        .is_ok_and(|all| all.iter().any(|table| Layout::new(kind, table, &nobody).is_ambiguous()))
}

pub(super) fn read(
    kind: ConstraintKind,
    file_name: &str,
    contents: &[u8],
    directory: &Directory,
) -> Result<Contents> {
    let mut read = Contents::default();
    let (mut strangers, mut line_count) = (Vec::new(), 0);
    for table in tables(kind, file_name, contents)? {
        let layout = Layout::new(kind, &table, directory);
        ensure!(
            !layout.is_ambiguous(),
            InvalidInput,
            "{file_name} has 1 in its third column, which may mark a conflict or, as in openreview-matcher, a forced \
             pair. Give it as the file of forced pairs, or add the header paper,reviewer,conflict."
        );
        for row in &table.rows {
            line_count += 1;
            let in_place = |error| Error::in_file(error, file_name).at_line(row.line);
            let mark =
                if kind == ConstraintKind::Loads { None } else { layout.mark(row).map_err(in_place)? };
            for reviewer in layout.reviewers(row, directory) {
                let paper = row.cell(layout.paper).to_owned();
                let line = UnmatchedLine { place: Some((file_name.to_owned(), row.line)), paper, reviewer };
                let sure = line.reviewer.iter().find_map(|key| directory.reviewer(key));
                match (directory.paper(&line.paper), sure) {
                    _ if mark == Some(PairMark::Forbidden) => match line.pairs(directory) {
                        pairs if pairs.is_empty() => read.unmatched.push(line),
                        pairs => read.marks.extend(pairs.into_iter().map(|pair| (pair, PairMark::Forbidden))),
                    },
                    (_, Some(reviewer)) if kind == ConstraintKind::Loads => {
                        read.limits.push(layout.limits(row, reviewer).map_err(in_place)?);
                    }
                    (Some(paper), Some(reviewer)) => {
                        read.listed.insert((paper, reviewer));
                        read.marks.extend(mark.map(|mark| ((paper, reviewer), mark)));
                    }
                    (None, Some(_)) => {
                        strangers.push(format!("line {}, no submission “{}”", row.line, line.paper))
                    }
                    (_, None) => {
                        let key = line.reviewer.first().map_or("", String::as_str);
                        strangers.push(format!("line {}, no reviewer “{key}”", row.line));
                    }
                }
            }
        }
    }
    bids::scale(&mut read.marks);
    read.warning = (!strangers.is_empty()).then(|| {
        format!(
            "{file_name}: passed over {} of {line_count}: {}.",
            counted(strangers.len(), "line"),
            listed(strangers)
        )
    });
    Ok(read)
}

/// Where a table has what.
struct Layout<'a> {
    kind: ConstraintKind,
    table: &'a Table,
    paper: Option<usize>,
    reviewer: Vec<usize>,
    value: Option<usize>,
    /// HotCRP's table of all preferences marks some of its lines as conflicts.
    conflict_flag: Option<usize>,
    /// Whether the values are openreview-matcher's −1, 0 and 1.
    is_signed: bool,
    /// Whether they are the scores of an earlier assignment instead.
    has_scores: bool,
    /// The cells from this one on have no title, and may name further reviewers, as in `1,Ada,Bo`.
    first_spare: usize,
}

impl<'a> Layout<'a> {
    fn new(kind: ConstraintKind, table: &'a Table, directory: &Directory) -> Self {
        let named: Vec<_> = REVIEWER.iter().filter_map(|title| table.column(&[title])).collect();
        let is_named = !named.is_empty() || table.column(table::LAST_NAME).is_some();
        let (paper, reviewer, value) = match kind {
            ConstraintKind::Loads => (None, if is_named { named } else { vec![0] }, None),
            _ if is_named && let Some(paper) = table.column(PAPER).or(table.column(&["id"])) => {
                let values = if kind == ConstraintKind::Bids { BID } else { &["constraint"] };
                (Some(paper), named, table.column(values))
            }
            _ if reviewer_comes_first(table, directory) => (Some(1), vec![0], Some(2)),
            _ => (Some(0), vec![1], Some(2)),
        };
        let values = || table.rows.iter().map(|row| row.cell(value));
        // In `1,11,12`, the third cell is a reviewer.
        let are_flags =
            values().all(|cell| cell.is_empty() || table::number(cell).is_some_and(|flag| flag.abs() <= 1.0));
        let is_signed = values().any(|cell| table::number(cell) == Some(-1.0));
        let has_scores = values().filter_map(table::number).any(|value| value.fract() != 0.0);
        let conflict_flag = table.column(&["conflict"]).filter(|column| !reviewer.contains(column));
        let conflict_flag = conflict_flag.or(table.column(&["bid", "preference"]));
        let first_spare = match value {
            Some(2) if conflict_flag.is_none() && !are_flags => 2,
            _ => table.width().max(value.map_or(0, |value| value + 1)),
        };
        let value = value.filter(|_| are_flags || kind == ConstraintKind::Bids);
        Self { kind, table, paper, reviewer, value, conflict_flag, is_signed, has_scores, first_spare }
    }

    fn is_ambiguous(&self) -> bool {
        let has_ones = self.table.rows.iter().any(|row| table::number(row.cell(self.value)) == Some(1.0));
        self.kind == ConstraintKind::Conflicts && self.conflict_flag.is_none() && !self.is_signed && has_ones
    }

    /// Each reviewer of a line, as all that the line calls them by.
    fn reviewers(&self, row: &Row, directory: &Directory) -> Vec<Vec<String>> {
        let keys = self.reviewer.iter().map(|&column| row.cell(Some(column)).to_owned());
        let keys: Vec<_> = keys.chain([self.table.name(row)]).filter(|key| !key.is_empty()).collect();
        if matches!(self.kind, ConstraintKind::Bids | ConstraintKind::Loads) {
            return vec![keys];
        }
        let several = |cell: &str| -> Vec<Vec<String>> {
            let is_whole =
                !cell.contains(';') && (cell.matches('@').count() < 2 || directory.reviewer(cell).is_some());
            let marks: &[char] = if is_whole {
                &[]
            } else if cell.contains('@') {
                &[';', ',', ' ']
            } else {
                &[';']
            };
            cell.split(marks)
                .map(str::trim)
                .filter(|key| !key.is_empty())
                .map(|key| vec![key.to_owned()])
                .collect()
        };
        let mut reviewers = keys.first().map(|key| several(key)).unwrap_or_default();
        if reviewers.len() == 1 {
            reviewers = vec![keys];
        }
        // With the reviewer first, the spare cells are papers or remarks.
        let spare =
            row.cells.iter().skip(self.first_spare).filter(|_| self.paper < self.reviewer.first().copied());
        let is_person =
            |keys: &Vec<String>| !directory.possible_reviewers(keys).is_empty() || !is_remark(&keys[0]);
        reviewers.extend(spare.flat_map(|cell| several(cell)).filter(is_person));
        reviewers
    }

    fn mark(&self, row: &Row) -> Result<Option<PairMark>> {
        let (value, flag) = (row.cell(self.value), row.cell(self.conflict_flag));
        let is_flagged = match self.table.column(&["conflict"]) {
            Some(_) => is_set(flag),
            None => bids::parse(flag) == Ok(Some(PairMark::Forbidden)),
        } || fold(row.cell(self.table.column(&["notes"]))).starts_with("conflict");
        let flagged = is_flagged.then_some(PairMark::Forbidden);
        Ok(match (self.kind, table::number(value)) {
            (ConstraintKind::Bids, _) if !is_flagged => bids::parse(value)?,
            (ConstraintKind::Bids, _) => flagged,
            (ConstraintKind::Forced, Some(-1.0)) => Some(PairMark::Forbidden),
            (ConstraintKind::Forced, Some(0.0)) if !self.has_scores => None,
            (ConstraintKind::Forced, _) => Some(PairMark::Forced),
            _ if self.conflict_flag.is_some() => flagged,
            (_, Some(0.0)) => None,
            (_, Some(1.0)) if self.is_signed => Some(PairMark::Forced),
            _ => Some(PairMark::Forbidden),
        })
    }

    fn limits(&self, row: &Row, reviewer: usize) -> Result<Limits> {
        let (min, max) = match (self.table.load_column("min"), self.table.load_column("max")) {
            (None, None) if row.cells.len() > 2 => {
                ensure!(
                    !self.table.has_header(),
                    InvalidInput,
                    "Call the columns of the limits min and max."
                );
                (Some(1), Some(2))
            }
            (None, None) => (None, Some(1)),
            named => named,
        };
        Ok(Limits { reviewer, min: row.count(min)?, max: row.count(max)? })
    }
}

/// Whether a cell of a column “conflict” says that there is one.
pub(super) fn is_set(flag: &str) -> bool {
    !matches!(fold(flag).as_str(), "" | "no" | "none" | "false" | "0")
}

/// Whether a cell gives the reason for a conflict, and so is no unknown reviewer.
fn is_remark(cell: &str) -> bool {
    const REASONS: [&str; 14] = [
        "author",
        "advis",
        "supervis",
        "student",
        "collab",
        "colleague",
        "instit",
        "affil",
        "personal",
        "family",
        "conflict",
        "same",
        "other",
        "yes",
    ];
    !cell.contains('@') && REASONS.iter().any(|word| fold(cell).contains(word))
}

/// EasyChair writes `reviewer,paper`, both as numbers, so a file may fit either order.
fn reviewer_comes_first(table: &Table, directory: &Directory) -> bool {
    let fits = |paper, reviewer| {
        let is_known = |row: &&Row| {
            directory.paper(row.cell(Some(paper))).is_some()
                && directory.reviewer(row.cell(Some(reviewer))).is_some()
        };
        table.rows.iter().filter(is_known).count()
    };
    let (as_easychair, as_usual) = (fits(1, 0), fits(0, 1));
    let is_numbered = |row: &Row| [0, 1].iter().all(|&column| row.cell(Some(column)).parse::<u64>().is_ok());
    let is_from_easychair =
        directory.has_member_numbers() && !table.has_header() && table.rows.iter().all(is_numbered);
    as_easychair > as_usual || is_from_easychair && (as_easychair == as_usual || as_usual < table.rows.len())
}

impl Reviewing {
    /// Takes in a file of constraints, and says what was done.
    pub(crate) fn add_constraints(
        &mut self,
        kind: ConstraintKind,
        file_name: &str,
        contents: &[u8],
    ) -> Result<String> {
        let Contents { marks, limits, listed, unmatched, warning } =
            read(kind, file_name, contents, &self.directory())?;
        let count = marks.len() + limits.len();
        ensure!(
            count + unmatched.len() > 0 || kind == ConstraintKind::Bids && !listed.is_empty(),
            InvalidInput,
            "{}",
            warning.unwrap_or_else(|| format!("{file_name} holds no constraints of this kind."))
        );

        let (rows, columns) = self.axes();
        let old_bids = self.marks.bids.clone();
        if kind == ConstraintKind::Bids {
            self.drop_outdated_bids(
                &listed.iter().map(|&(row, column)| (rows[row], columns[column])).collect(),
            );
        }
        for ((row, column), mark) in marks {
            self.marks.add((rows[row], columns[column]), mark);
        }
        for Limits { reviewer, min, max } in limits {
            let details = &mut self.reviewer_mut(columns[reviewer])?.details;
            (details.min_load, details.max_load) = (min.or(details.min_load), max.or(details.max_load));
        }
        let noun = match kind {
            ConstraintKind::Conflicts | ConstraintKind::FlaggedConflicts => "conflict",
            ConstraintKind::Forced => "forced pair",
            ConstraintKind::Bids => "bid",
            ConstraintKind::Loads => "load limit",
        };
        let mut told = vec![format!("Read {} from {file_name}.", counted(count, noun))];
        let dropped = old_bids.keys().filter(|pair| !self.marks.bids.contains_key(pair)).count();
        told.extend(
            (dropped > 0)
                .then(|| format!("Withdrew {} that it no longer has.", counted(dropped, "earlier bid"))),
        );
        unmatched.into_iter().for_each(|line| _ = self.unmatched.entry(line).or_default());
        told.extend(unmatched::refuse(&self.unmatched_lines(), "").err().map(|open| open.to_string()));
        told.extend(warning);
        Ok(told.join(" "))
    }

    /// A file that repeats half of the bids is a newer export of them, and so is one that repeats half of a
    /// reviewer's. Submissions from other files than the ones it names are another track's, and keep theirs.
    fn drop_outdated_bids(&mut self, listed: &BTreeSet<(SubmissionId, ReviewerId)>) {
        let track = |(paper, _): &(SubmissionId, ReviewerId)| self.submissions.get(paper).and_then(export_of);
        let tracks: BTreeSet<_> = listed.iter().map(track).collect();
        let mut surplus: BTreeMap<ReviewerId, isize> = BTreeMap::new();
        for pair in self.marks.bids.keys().filter(|pair| tracks.contains(&track(pair))) {
            *surplus.entry(pair.1).or_default() += if listed.contains(pair) { 1 } else { -1 };
        }
        let is_newer_export = surplus.values().sum::<isize>() >= 0;
        self.marks.bids.retain(|pair, _| {
            !tracks.contains(&track(pair))
                || !is_newer_export && surplus[&pair.1] < 0 && !listed.contains(pair)
        });
    }
}
