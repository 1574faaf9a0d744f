//! The corpus with its corrections, as a file.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use serde::Deserialize;
use tsify::Tsify;

use super::Sources;
use crate::corpus::{Corpus, PaperId};
use crate::import::{self, Unused, write_json_lines};
use crate::table::BYTE_ORDER_MARK;
use crate::{Record, TableWriter};

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum CorpusFormat {
    Csv,
    Ris,
    Jsonl,
}

impl Sources {
    /// Every record, with all merges, splits and corrected bylines, and with all else that its file had.
    pub(crate) fn write_corrected(
        &self,
        corpus: &Corpus,
        format: CorpusFormat,
        mut output: impl Write,
    ) -> io::Result<()> {
        let unused = self.unused_fields(corpus);
        let unused_of = |paper| unused.get(&paper).map_or(&[][..], Vec::as_slice);
        let mut records = corpus.corrected_records().zip(corpus.papers().map(unused_of));
        match format {
            CorpusFormat::Csv => {
                let own = corpus.records().flat_map(|record| record.fields.keys());
                let names = own.chain(corpus.papers().flat_map(unused_of).map(|(name, _)| name));
                write_csv(names.map(String::as_str), records.map(with_unused), output)
            }
            CorpusFormat::Ris => {
                records.try_for_each(|(record, unused)| write_ris(&record, unused, &mut output))
            }
            CorpusFormat::Jsonl => {
                records.map(with_unused).try_for_each(|record| write_json_lines(&[record], &mut output))
            }
        }
    }

    /// Of a text's passages, the first has them. A merged paper has those of all its records.
    fn unused_fields(&self, corpus: &Corpus) -> BTreeMap<PaperId, Unused> {
        let (papers, mut unused) = (corpus.papers_by_place(), BTreeMap::<_, Unused>::new());
        for (number, source) in corpus.sources() {
            let Some(first) = self.files.get(number) else { continue };
            let add = |(place, fields): (u32, Unused)| {
                let Some(&paper) = papers.get(&(*number, place)) else { return };
                let known = unused.entry(paper).or_default();
                let mut seen: BTreeSet<_> = known.iter().cloned().collect();
                known.extend(fields.into_iter().filter(|field| seen.insert(field.clone())));
            };
            match self.files.get(&source.reading).and_then(|file| file.preview.as_ref()) {
                Some(preview) => import::unused_cells(&first.rows, preview).for_each(add),
                None => import::unused_fields(&first.rows).for_each(add),
            }
        }
        unused
    }
}

fn with_unused((mut record, unused): (Record, &[(String, String)])) -> Record {
    for (name, value) in unused {
        let field = record.fields.entry(name.clone()).or_default();
        if field != value {
            field.extend([if field.is_empty() { "" } else { "; " }, value]);
        }
    }
    record
}

fn write_csv<'a>(
    fields: impl Iterator<Item = &'a str>,
    records: impl Iterator<Item = Record>,
    mut output: impl Write,
) -> io::Result<()> {
    let fields: BTreeSet<_> = fields.filter(|field| !Record::OWN_COLUMNS.contains(field)).collect();
    output.write_all(BYTE_ORDER_MARK)?;
    let mut table = TableWriter::new(output);
    table.row(Record::OWN_COLUMNS.iter().chain(&fields))?;
    for mut record in records {
        let has_ids = record.authors.iter().any(|name| !name.ids.is_empty());
        let ids: Vec<_> = record.authors.iter().filter(|_| has_ids).map(|name| name.ids.join(" ")).collect();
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

fn write_ris(record: &Record, unused: &[(String, String)], output: &mut impl Write) -> io::Result<()> {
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
    let (first, last) = field("pages").split_once(['-', '–']).unwrap_or((field("pages"), ""));
    if field("first_page").is_empty() {
        line("SP", first)?;
        line("EP", last.trim_start_matches('-'))?;
    }
    for (name, value) in record.fields.iter().chain(unused.iter().map(|(name, value)| (name, value))) {
        match ris_tag(name) {
            Some(tag) if name == "editor" => value.split(';').try_for_each(|editor| line(&tag, editor))?,
            Some(tag) => line(&tag, value)?,
            None => {}
        }
    }
    line("LA", field("language"))?;
    record.values("keywords").try_for_each(|keyword| line("KW", keyword))?;
    record.values("affiliations").try_for_each(|affiliation| line("AD", affiliation))?;
    line("AB", &record.text)?;
    output.write_all(b"ER  - \r\n\r\n")
}

/// The tag for a field that is written as it is, if RIS has one.
fn ris_tag(name: &str) -> Option<String> {
    let tag = match name {
        "url" | "link" => "UR",
        "note" | "notes" | "annote" => "N1",
        "editor" => "A2",
        "date" => "DA",
        "series" | "collection-title" => "T3",
        "place" | "publisher-place" => "CY",
        "isbn" => "SN",
        "edition" => "ET",
        _ if let Some((_, tag)) = Record::RIS_FIELDS.iter().find(|(known, _)| *known == name) => tag,
        _ => name.strip_suffix(" (ris)").filter(|tag| !["ty", "er"].contains(tag))?,
    };
    (tag.len() == 2 && tag.bytes().all(|letter| letter.is_ascii_alphanumeric())).then(|| tag.to_uppercase())
}

/// RIS's code for a type of document, as any database words it.
pub(crate) fn ris_type(kind: &str) -> &str {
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
