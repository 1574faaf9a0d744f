//! Scores and assignments as files, in the forms that conference systems read.

use std::collections::BTreeMap;
use std::ops::Range;

use quick_xml::escape::escape;
use serde::Deserialize;
use tsify::Tsify;

use super::affinity::Affinity;
use super::exported::is_invented_id;
use super::reviewer::{Reviewer, ReviewerDetails};
use super::{Conference, ReviewerId, ScoreTable, assign, unmatched};
use crate::corpus::Record;
use crate::error::{Error, Result, ensure, error};
use crate::prose::listed;
use crate::table::{csv_bytes, upload_bytes};

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum AssignmentFormat {
    Csv,
    /// `paper,reviewer,score` without a header.
    Openreview,
    Hotcrp,
    Cmt,
    Easychair,
}

struct Review<'a> {
    paper: &'a Record,
    label: &'a str,
    details: &'a ReviewerDetails,
    affinity: Affinity,
}

impl Conference<'_> {
    pub(crate) fn assignment_file(&self, format: AssignmentFormat) -> Result<Vec<u8>> {
        let outcome = self.outcome()?;
        ensure!(
            self.is_current(),
            OutOfDate,
            "Things have changed since this assignment was made. Solve again."
        );
        self.check_export(!matches!(format, AssignmentFormat::Csv))?;
        let (rows, columns) = self.reviewing.axes();
        let place =
            |(paper, reviewer)| rows.binary_search(&paper).ok().zip(columns.binary_search(&reviewer).ok());
        assign::verify(&self.constraints().0, &outcome.pairs().filter_map(place).collect::<Vec<_>>())?;

        let labels: BTreeMap<_, _> = self.reviewing.committee.keys().zip(self.reviewing.labels()).collect();
        let mut reviews = Vec::new();
        for (&submission, panel) in &outcome.panels {
            for &(reviewer, affinity) in &panel.reviewers {
                let (paper, details) =
                    (self.reviewing.submission(submission)?, &self.reviewing.reviewer(reviewer)?.details);
                reviews.push(Review { paper, label: &labels[&reviewer], details, affinity });
            }
        }

        let rows = |cells: fn(&Review<'_>) -> Vec<String>| reviews.iter().map(cells);
        match format {
            AssignmentFormat::Csv => csv(
                &["paper", "reviewer", "score", "email", "title"],
                rows(|Review { paper, label, details, affinity }| {
                    owned([&paper.id, label, &affinity.value().to_string(), &details.email, &paper.title])
                }),
            ),
            AssignmentFormat::Openreview => upload(
                &[],
                rows(|Review { paper, label, details, affinity }| {
                    owned([&paper.id, openreview_id(details, label), &affinity.value().to_string()])
                }),
            ),
            AssignmentFormat::Hotcrp => {
                require(&reviews, "HotCRP", "e-mail address", |details| &details.email)?;
                upload(
                    &["paper", "action", "email"],
                    rows(|one| owned([&one.paper.id, "primary", &one.details.email])),
                )
            }
            AssignmentFormat::Cmt => {
                require(&reviews, "CMT", "e-mail address", |details| &details.email)?;
                Ok(cmt_xml(&reviews).into_bytes())
            }
            AssignmentFormat::Easychair => {
                require(&reviews, "EasyChair", "id in reviewer.csv", |details| &details.member_id)?;
                upload(&[], rows(|review| owned([&review.details.member_id, &review.paper.id])))
            }
        }
    }

    fn check_export(&self, is_upload: bool) -> Result<()> {
        let remedy = "Correct the file or the committee, or acknowledge them under Constraints.";
        unmatched::refuse(&self.reviewing.unmatched_lines(), remedy)?;
        let mut invented =
            self.reviewing.submissions.values().filter(|record| is_upload && is_invented_id(&record.id));
        invented.next().map_or(Ok(()), |record| Err(no_real_id(&record.id)))
    }

    /// Part of the table of all affinities: the lines of some submissions. The header comes with the first.
    pub(crate) fn score_lines(&self, rows: Range<usize>, for_openreview: bool) -> Result<Vec<u8>> {
        self.check_export(for_openreview)?;
        let (names, barred) = (self.exported_names(for_openreview), self.barred_pairs());
        let papers = self.reviewing.submissions.iter().zip(self.affinities()?.table.rows());
        let lines = papers.skip(rows.start).take(rows.len()).flat_map(|((&id, paper), row)| {
            let barred = &barred;
            names.iter().zip(row).map(move |((&reviewer, name), affinity)| {
                let has_conflict = barred.contains(&(id, reviewer));
                let score =
                    if has_conflict && for_openreview { ScoreTable::CONFLICT } else { affinity.value() };
                let mut cells = owned([&paper.id, name, &score.to_string()]);
                cells.extend((!for_openreview).then(|| u8::from(has_conflict).to_string()));
                cells
            })
        });
        match for_openreview {
            true => upload(&[], lines),
            false => {
                csv(if rows.start == 0 { &["paper", "reviewer", "score", "conflict"] } else { &[] }, lines)
            }
        }
    }

    /// The conflicts and forced pairs as openreview-matcher's constraints, for which its scores have no room.
    pub(crate) fn openreview_constraints(&self) -> Result<Vec<u8>> {
        self.check_export(true)?;
        let (names, barred) = (self.exported_names(true), self.barred_pairs());
        let forced = self.reviewing.marks.forced.difference(&barred).map(|pair| (pair, "1"));
        let lines = barred.iter().map(|pair| (pair, "-1")).chain(forced);
        upload(
            &[],
            lines.map(|((paper, one), value)| {
                owned([&self.reviewing.submissions[paper].id, &names[one], value])
            }),
        )
    }

    fn exported_names(&self, for_openreview: bool) -> BTreeMap<ReviewerId, String> {
        let name = |((&id, reviewer), label): ((_, &Reviewer), String)| match for_openreview {
            true => (id, openreview_id(&reviewer.details, &label).to_owned()),
            false => (id, label),
        };
        self.reviewing.committee.iter().zip(self.reviewing.labels()).map(name).collect()
    }
}

pub(super) fn no_real_id(invented: &str) -> Error {
    error!(
        InvalidInput,
        "No conference system knows the id “{invented}”, which Byline made up because the file gave none. Add the \
         submissions again, with their ids in a column “id”."
    )
}

/// OpenReview knows people by a profile id such as `~Ada_Apis1`, or by e-mail address.
fn openreview_id<'a>(details: &'a ReviewerDetails, label: &'a str) -> &'a str {
    let profile = Some(details.member_id.as_str()).filter(|id| id.starts_with('~'));
    profile.or(Some(details.email.as_str()).filter(|email| !email.is_empty())).unwrap_or(label)
}

fn require(
    reviews: &[Review<'_>],
    system: &str,
    what: &str,
    key: fn(&ReviewerDetails) -> &str,
) -> Result<()> {
    let lacking = reviews.iter().filter(|review| key(review.details).is_empty());
    let mut names: Vec<_> = lacking.map(|review| review.label.to_owned()).collect();
    names.sort_unstable();
    names.dedup();
    ensure!(
        names.is_empty(),
        InvalidArgument,
        "{system} knows reviewers by their {what}, which is missing for {}. Add {system}'s list of reviewers to \
         the committee, or enter it for each.",
        listed(names)
    );
    Ok(())
}

fn cmt_xml(reviews: &[Review<'_>]) -> String {
    let mut xml = "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<assignments>\n".to_owned();
    for panel in reviews.chunk_by(|a, b| a.paper.id == b.paper.id) {
        xml += &format!("  <submission submissionId=\"{}\">\n", escape(&panel[0].paper.id));
        for review in panel {
            xml += &format!("    <user email=\"{}\" />\n", escape(&review.details.email));
        }
        xml += "  </submission>\n";
    }
    xml + "</assignments>\n"
}

fn owned<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(str::to_owned).into()
}

/// An empty header is left out.
fn headed(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> impl Iterator<Item = Vec<String>> {
    let header = (!header.is_empty()).then(|| header.iter().map(|&title| title.to_owned()).collect());
    header.into_iter().chain(rows)
}

fn csv(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    csv_bytes(headed(header, rows))
}

fn upload(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    upload_bytes(headed(header, rows))
}
