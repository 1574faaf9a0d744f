//! The audit's report, and the corpus with its corrections.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::Deserialize;
use tsify::Tsify;

use super::findings::FindingStatus;
use super::listing::FindingHead;
use crate::corpus::Record;
use crate::import::write_json_lines;
use crate::project::Project;
use crate::table::TableWriter;

/// Makes spreadsheets read a file as UTF-8.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const REPORT_COLUMNS: [&str; 9] =
    ["finding", "status", "score", "author", "papers", "title", "to check", "reasons", "correction"];

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum CorpusFormat {
    Csv,
    Ris,
    Jsonl,
}

impl Project {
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

    /// Every record, with all merges, splits and corrected bylines.
    pub(crate) fn write_corrected(&self, format: CorpusFormat, mut output: impl Write) -> io::Result<()> {
        let mut records = self.corpus.corrected_records();
        match format {
            CorpusFormat::Csv => self.write_csv(records, output),
            CorpusFormat::Ris => records.try_for_each(|record| write_ris(&record, &mut output)),
            CorpusFormat::Jsonl => records.try_for_each(|record| write_json_lines(&[record], &mut output)),
        }
    }

    fn write_csv(&self, records: impl Iterator<Item = Record>, mut output: impl Write) -> io::Result<()> {
        let fields = self.records().iter().flat_map(|record| record.fields.keys().map(String::as_str));
        let fields: BTreeSet<_> = fields.filter(|field| !Record::OWN_COLUMNS.contains(field)).collect();
        output.write_all(BYTE_ORDER_MARK)?;
        let mut table = TableWriter::new(output);
        table.row(Record::OWN_COLUMNS.iter().chain(&fields))?;
        for mut record in records {
            let has_ids = record.authors.iter().any(|name| !name.ids.is_empty());
            let ids: Vec<_> =
                record.authors.iter().filter(|_| has_ids).map(|name| name.ids.join(" ")).collect();
            let names: Vec<_> = record.authors.into_iter().map(|name| name.written).collect();
            let year = record.year.map(|year| year.to_string());
            let [year, doi, document] = [year, record.doi, record.document].map(Option::unwrap_or_default);
            let cells =
                [record.id, record.title, names.join("; "), ids.join("; "), year, doi, document, record.text];
            let more = fields.iter().map(|&field| record.fields.remove(field).unwrap_or_default());
            table.row(cells.into_iter().chain(more))?;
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

fn write_ris(record: &Record, output: &mut impl Write) -> io::Result<()> {
    let field = |name: &str| record.fields.get(name).map_or("", String::as_str);
    // A line break in a value could start another tag.
    let mut line = |tag: &str, value: &str| match value.split_whitespace().collect::<Vec<_>>().join(" ") {
        value if value.is_empty() => Ok(()),
        value => write!(output, "{tag}  - {value}\r\n"),
    };
    line("TY", ris_type(field("type")))?;
    line("ID", &record.id)?;
    line("TI", &record.title)?;
    record.authors.iter().try_for_each(|name| line("AU", &name.written))?;
    line("PY", &record.year.map(|year| year.to_string()).unwrap_or_default())?;
    line("DO", record.doi.as_deref().unwrap_or_default())?;
    line("T2", field("venue"))?;
    line("LA", field("language"))?;
    record.values("keywords").try_for_each(|keyword| line("KW", keyword))?;
    record.values("affiliations").try_for_each(|affiliation| line("AD", affiliation))?;
    line("AB", &record.text)?;
    output.write_all(b"ER  - \r\n\r\n")
}

/// RIS's code for a type of document, as any database words it.
pub(super) fn ris_type(kind: &str) -> &str {
    const CODES: [(&[&str], &str); 5] = [
        (&["conference", "proceedings"], "CPAPER"),
        (&["chapter", "section", "incollection", "inbook"], "CHAP"),
        (&["thesis", "dissertation"], "THES"),
        (&["review"], "JOUR"),
        (&["book"], "BOOK"),
    ];
    if (1..=7).contains(&kind.len()) && kind.bytes().all(|letter| letter.is_ascii_uppercase()) {
        return kind;
    }
    let kind = kind.to_lowercase();
    CODES
        .iter()
        .find(|(words, _)| words.iter().any(|word| kind.contains(word)))
        .map_or("JOUR", |&(_, code)| code)
}
