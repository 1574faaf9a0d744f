//! Scores and assignments as files, in the forms that conference systems read.

use std::collections::BTreeMap;
use std::ops::Range;

use quick_xml::escape::escape;
use serde::Deserialize;
use tsify::Tsify;

use super::Conference;
use super::affinity::Affinity;
use super::reviewer::{Reviewer, ReviewerDetails};
use crate::corpus::Record;
use crate::error::{Result, ensure};
use crate::prose::listed;
use crate::table::csv_bytes;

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
            AssignmentFormat::Openreview => csv(
                &[],
                rows(|Review { paper, label, details, affinity }| {
                    owned([&paper.id, openreview_id(details, label), &affinity.value().to_string()])
                }),
            ),
            AssignmentFormat::Hotcrp => {
                require(&reviews, "HotCRP", "e-mail address", |details| &details.email)?;
                csv(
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
                csv(&[], rows(|review| owned([&review.details.member_id, &review.paper.id])))
            }
        }
    }

    /// Part of the table of all affinities: the lines of some submissions. The header comes with the first.
    pub(crate) fn score_lines(&self, rows: Range<usize>, for_openreview: bool) -> Result<Vec<u8>> {
        let labels = self.reviewing.labels();
        let name = |(reviewer, label): (&Reviewer, &String)| match for_openreview {
            true => openreview_id(&reviewer.details, label).to_owned(),
            false => label.clone(),
        };
        let names: Vec<_> = self.reviewing.committee.values().zip(&labels).map(name).collect();
        let papers = self.reviewing.submissions.values().zip(self.affinities()?.table.rows());
        let lines = papers.skip(rows.start).take(rows.len()).flat_map(|(paper, row)| {
            names
                .iter()
                .zip(row)
                .map(|(name, affinity)| owned([&paper.id, name, &affinity.value().to_string()]))
        });
        csv(if rows.start == 0 && !for_openreview { &["paper", "reviewer", "score"] } else { &[] }, lines)
    }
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
fn csv(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    let header = (!header.is_empty()).then(|| header.iter().map(|&title| title.to_owned()).collect());
    csv_bytes(header.into_iter().chain(rows))
}
