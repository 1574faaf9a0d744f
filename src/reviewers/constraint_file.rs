//! Files of conflicts, forced pairs, bids and load limits, as people and conference systems write them.

use serde::Deserialize;
use tsify::Tsify;

use super::assign::Pair;
use super::directory::Directory;
use super::marks::PairMark;
use super::table::{self, Row, Table};
use super::{Reviewing, bids};
use crate::corpus::identity::fold;
use crate::error::{Error, Result, ensure};
use crate::prose::{counted, listed};

pub(super) const PAPER: &[&str] =
    &["paper", "paperid", "pid", "submission", "submissionid", "submissionnumber"];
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
pub(super) const MIN_LOAD: &[&str] = &["min", "minload", "minimum", "minimumload", "minpapers"];
pub(super) const MAX_LOAD: &[&str] =
    &["max", "maxload", "maximum", "maximumload", "maxpapers", "quota", "limit", "load"];

/// What a file of constraints holds. Columns are found by their titles, or else by their order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ConstraintKind {
    /// `paper,reviewer`: pairs that must not be assigned. A third column of −1, 0 and 1 is read as
    /// openreview-matcher does.
    Conflicts,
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
    pub(super) warning: Option<String>,
}

pub(super) fn read(
    kind: ConstraintKind,
    file_name: &str,
    contents: &[u8],
    directory: &Directory,
) -> Result<Contents> {
    let sheet = match kind {
        ConstraintKind::Conflicts => "conflict",
        ConstraintKind::Forced => "assignment",
        ConstraintKind::Bids => "bid",
        ConstraintKind::Loads => "committee",
    };
    let mut read = Contents::default();
    let (mut strangers, mut line_count) = (Vec::new(), 0);
    for table in table::read(file_name, contents, sheet, &[PAPER, REVIEWER, MAX_LOAD, MIN_LOAD])? {
        let layout = Layout::new(kind, &table, directory);
        for row in &table.rows {
            line_count += 1;
            let reviewer = layout.reviewer_keys(row).find_map(|key| directory.reviewer(&key));
            let paper = directory.paper(row.cell(layout.paper));
            let in_place = |error| Error::in_file(error, file_name).at_line(row.line);
            match (reviewer, paper) {
                (Some(reviewer), _) if kind == ConstraintKind::Loads => {
                    read.limits.push(layout.limits(row, reviewer).map_err(in_place)?);
                }
                (Some(reviewer), Some(paper)) => {
                    read.marks
                        .extend(layout.mark(row).map_err(in_place)?.map(|mark| ((paper, reviewer), mark)));
                }
                (Some(_), None) => {
                    strangers.push(format!("line {}, no submission “{}”", row.line, row.cell(layout.paper)))
                }
                (None, _) => {
                    let key = layout.reviewer_keys(row).next().unwrap_or_default();
                    strangers.push(format!("line {}, no reviewer “{key}”", row.line));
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
        let is_signed = table.rows.iter().any(|row| row.cell(value).parse() == Ok(-1.0));
        let conflict_flag = table.column(&["conflict"]).or(table.column(&["bid", "preference"]));
        Self { kind, table, paper, reviewer, value, conflict_flag, is_signed }
    }

    fn reviewer_keys(&self, row: &Row) -> impl Iterator<Item = String> {
        let keys = self.reviewer.iter().map(|&column| row.cell(Some(column)).to_owned());
        keys.chain([self.table.name(row)]).filter(|key| !key.is_empty())
    }

    fn mark(&self, row: &Row) -> Result<Option<PairMark>> {
        let value = row.cell(self.value);
        let flag = row.cell(self.conflict_flag);
        let is_flagged = match self.table.column(&["conflict"]) {
            Some(_) => !matches!(fold(flag).as_str(), "" | "no" | "none" | "false" | "0"),
            None => bids::parse(flag) == Ok(Some(PairMark::Forbidden)),
        };
        match self.kind {
            ConstraintKind::Bids if is_flagged => Ok(Some(PairMark::Forbidden)),
            ConstraintKind::Bids => bids::parse(value),
            ConstraintKind::Forced => Ok(Some(PairMark::Forced)),
            _ if self.conflict_flag.is_some() => Ok(is_flagged.then_some(PairMark::Forbidden)),
            _ => Ok(match value.parse() {
                Ok(0.0) => None,
                Ok(1.0) if self.is_signed => Some(PairMark::Forced),
                _ => Some(PairMark::Forbidden),
            }),
        }
    }

    fn limits(&self, row: &Row, reviewer: usize) -> Result<Limits> {
        let (min, max) = match (self.table.column(MIN_LOAD), self.table.column(MAX_LOAD)) {
            (None, None) if row.cells.len() > 2 => (Some(1), Some(2)),
            (None, None) => (None, Some(1)),
            named => named,
        };
        Ok(Limits { reviewer, min: row.count(min)?, max: row.count(max)? })
    }
}

/// EasyChair writes the reviewer first. Where both orders fit, its member ids give it away.
fn reviewer_comes_first(table: &Table, directory: &Directory) -> bool {
    let fits = |paper, reviewer| {
        let is_known = |row: &&Row| {
            directory.paper(row.cell(Some(paper))).is_some()
                && directory.reviewer(row.cell(Some(reviewer))).is_some()
        };
        table.rows.iter().filter(is_known).count()
    };
    let has_member_ids = table.rows.iter().all(|row| directory.is_member_id(row.cell(Some(0))));
    fits(1, 0) + usize::from(has_member_ids) > fits(0, 1)
}

impl Reviewing {
    /// Takes in a file of constraints, and says what was done.
    pub(crate) fn add_constraints(
        &mut self,
        kind: ConstraintKind,
        file_name: &str,
        contents: &[u8],
    ) -> Result<String> {
        let Contents { marks, limits, warning } = read(kind, file_name, contents, &self.directory())?;
        let count = marks.len() + limits.len();
        ensure!(
            count > 0,
            InvalidInput,
            "{}",
            warning.unwrap_or_else(|| format!("{file_name} holds no constraints of this kind."))
        );

        let (rows, columns) = self.axes();
        for ((row, column), mark) in marks {
            self.marks.add((rows[row], columns[column]), mark);
        }
        for Limits { reviewer, min, max } in limits {
            let details = &mut self.reviewer_mut(columns[reviewer])?.details;
            (details.min_load, details.max_load) = (min.or(details.min_load), max.or(details.max_load));
        }
        let noun = match kind {
            ConstraintKind::Conflicts => "conflict",
            ConstraintKind::Forced => "forced pair",
            ConstraintKind::Bids => "bid",
            ConstraintKind::Loads => "load limit",
        };
        Ok(format!("Read {} from {file_name}. {}", counted(count, noun), warning.unwrap_or_default()))
    }
}
