//! The corpus with its corrections, as a file.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use serde::Deserialize;
use tsify::Tsify;

use super::Sources;
use crate::corpus::{Corpus, PaperId};
use crate::import::{self, write_json_lines};
use crate::table::BYTE_ORDER_MARK;
use crate::{Record, TableWriter};

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum CorpusFormat {
    Csv,
    Ris,
    Jsonl,
}

/// The only unused columns that RIS has a tag for.
const LINKS: [&str; 2] = ["url", "link"];

/// The cells of each paper's rows that Byline has no use for. Of a text's passages, the first has them.
type Unused = BTreeMap<PaperId, BTreeMap<String, String>>;

impl Sources {
    /// Every record, with all merges, splits and corrected bylines, and with all else that its table had.
    pub(crate) fn write_corrected(
        &self,
        corpus: &Corpus,
        format: CorpusFormat,
        mut output: impl Write,
    ) -> io::Result<()> {
        let unused =
            self.unused_cells(corpus, |name| !matches!(format, CorpusFormat::Ris) || LINKS.contains(&name));
        let unused_of = |paper| unused.get(&paper).into_iter().flatten();
        let mut records = corpus.corrected_records().zip(corpus.papers()).map(|(mut record, paper)| {
            for (name, cell) in unused_of(paper) {
                let field = record.fields.entry(name.clone()).or_default();
                if !field.contains(cell) {
                    field.extend([if field.is_empty() { "" } else { "; " }, cell]);
                }
            }
            record
        });
        match format {
            CorpusFormat::Csv => {
                let own = corpus.records().flat_map(|record| &record.fields);
                let fields = own.chain(corpus.papers().flat_map(unused_of));
                write_csv(fields.map(|(name, _)| name.as_str()), records, output)
            }
            CorpusFormat::Ris => records.try_for_each(|record| write_ris(&record, &mut output)),
            CorpusFormat::Jsonl => records.try_for_each(|record| write_json_lines(&[record], &mut output)),
        }
    }

    fn unused_cells(&self, corpus: &Corpus, is_wanted: impl Fn(&str) -> bool) -> Unused {
        let (papers, mut unused) = (corpus.papers_by_place(), Unused::new());
        for (number, source) in corpus.sources() {
            let preview = self.files.get(&source.reading).and_then(|file| file.preview.as_ref());
            let Some((first, preview)) = self.files.get(number).zip(preview) else { continue };
            for (line, cells) in import::unused_cells(&first.rows, preview) {
                let Some(&paper) = papers.get(&(*number, line)) else { continue };
                for (name, cell) in cells.into_iter().filter(|(name, _)| is_wanted(name)) {
                    unused.entry(paper).or_default().entry(name).or_insert(cell);
                }
            }
        }
        unused
    }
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
    Record::RIS_FIELDS.iter().try_for_each(|(name, tag)| line(tag, field(name)))?;
    let (first, last) = field("pages").split_once(['-', '–']).unwrap_or((field("pages"), ""));
    if field("first_page").is_empty() {
        line("SP", first)?;
        line("EP", last.trim_start_matches('-'))?;
    }
    line("SN", field("isbn"))?;
    LINKS.iter().try_for_each(|name| line("UR", field(name)))?;
    line("LA", field("language"))?;
    record.values("keywords").try_for_each(|keyword| line("KW", keyword))?;
    record.values("affiliations").try_for_each(|affiliation| line("AD", affiliation))?;
    line("AB", &record.text)?;
    output.write_all(b"ER  - \r\n\r\n")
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
