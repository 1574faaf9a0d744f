//! The audit's report as a table.

use std::io::{self, Write};

use super::Audit;
use super::findings::FindingStatus;
use super::listing::FindingHead;
use crate::corpus::Record;
use crate::table::{BYTE_ORDER_MARK, TableWriter};

const REPORT_COLUMNS: [&str; 9] =
    ["finding", "status", "score", "author", "papers", "title", "to check", "reasons", "correction"];

impl Audit<'_> {
    /// One row for each finding, and one for each paper that is not scorable.
    pub(crate) fn write_audit_report(&self, mut output: impl Write) -> io::Result<()> {
        output.write_all(BYTE_ORDER_MARK)?;
        let mut table = TableWriter::new(output);
        table.row(REPORT_COLUMNS)?;
        for found in self.byline_findings() {
            let about = [found.suspect.name, found.paper.source_id, found.paper.title];
            table.row(report_row("doubtful byline", found.head, about))?;
        }
        for mut found in self.namesakes_findings() {
            for (which, group) in ["first", "second"].iter().zip(&found.groups) {
                found.head.reasons.push(format!("The {which} group’s words: {}.", group.words.join(", ")));
            }
            let apart: Vec<_> = found.groups[1].papers.iter().map(|paper| paper.source_id.as_str()).collect();
            table.row(report_row(
                "namesakes",
                found.head,
                [found.author.name, apart.join("; "), String::new()],
            ))?;
        }
        for (paper, why) in self.findings.audited.iter().flat_map(|(_, coverage)| &coverage.unscorable) {
            let Record { id, title, .. } = self.corpus.record(*paper);
            table.row(["not scorable", "", "", "", id, title, "", why.reason(), ""])?;
        }
        table.finish()
    }
}

fn report_row(kind: &str, head: FindingHead, [author, papers, title]: [String; 3]) -> [String; 9] {
    let status = match head.status {
        FindingStatus::Open => "open",
        FindingStatus::Accepted => "accepted",
        FindingStatus::Dismissed => "dismissed",
        FindingStatus::Overtaken => "overtaken",
    };
    let (score, reasons) = (format!("{:.3}", head.score), head.reasons.join(" "));
    [
        kind.into(),
        status.into(),
        score,
        author,
        papers,
        title,
        head.question,
        reasons,
        head.outcome.unwrap_or_default(),
    ]
}
