use std::io;
use std::path::PathBuf;

use byline::{Import, ImportOptions, Record};

use crate::console::{self, Outcome};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Read exports, tables, documents and folders of texts, merge duplicates, and print JSON Lines.
    Import {
        /// Files in any known format, plain, gzipped or zipped, and folders of them.
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// What a table's column holds, by its name or number: `--column text=Summary`. The roles are title, text,
        /// authors, backup-authors, given-names, surnames, author-ids, year, id, doi, document, venue, category, affiliations, field
        /// and ignore.
        #[arg(long = "column", value_name = "ROLE=COLUMN")]
        columns: Vec<String>,
        /// What stands between the names in a table's cell: automatic, semicolon, bar, line, and, comma,
        /// comma-pairs, none, or any mark itself, such as " / ".
        #[arg(long, value_name = "SEPARATOR")]
        author_separator: Option<String>,
        /// Cut long texts into passages of about this many words.
        #[arg(long, value_name = "WORDS")]
        passages: Option<u32>,
        /// The first row of a table is a paper.
        #[arg(long)]
        no_header: bool,
        /// A file that looks like a table is one text.
        #[arg(long)]
        plain_text: bool,
        /// Leave out the body of a document that has an abstract.
        #[arg(long)]
        abstracts_only: bool,
        /// The encoding of the files, such as utf-8 or windows-1250, where the guess is wrong.
        #[arg(long, value_name = "NAME")]
        encoding: Option<String>,
    },
}

impl Command {
    pub fn run(self) -> Outcome {
        let Self::Import {
            files,
            columns,
            author_separator,
            passages,
            no_header,
            plain_text,
            abstracts_only,
            encoding,
        } = self;
        let mut options = ImportOptions::default();
        for assignment in &columns {
            let malformed =
                || format!("`--column {assignment}` should be ROLE=COLUMN, such as text=Summary.");
            let (role, column) = assignment.split_once('=').ok_or_else(malformed)?;
            options.assign_column(column, role)?;
        }
        if let Some(separator) = author_separator {
            options.separate_authors_by(&separator)?;
        }
        if let Some(words) = passages {
            options.cut_into_passages(words);
        }
        if no_header {
            options.expect_no_header();
        }
        if plain_text {
            options.take_tables_as_text();
        }
        if abstracts_only {
            options.keep_abstracts_only();
        }
        if let Some(encoding) = encoding {
            options.decode_as(&encoding);
        }
        let import = read(&files, options)?;
        import.summary().iter().for_each(|line| eprintln!("{line}"));
        Ok(byline::write_json_lines(&import.into_records(), io::stdout().lock())?)
    }
}

/// Reads files as one corpus, with warnings on standard error.
pub fn read_records(paths: &[PathBuf]) -> Outcome<Vec<Record>> {
    Ok(read(paths, ImportOptions::default())?.into_records())
}

/// Reads papers that get an answer each, so none is merged with another.
pub fn read_as_listed(paths: &[PathBuf]) -> Outcome<Vec<Record>> {
    let mut options = ImportOptions::default();
    options.take_as_listed();
    Ok(read(paths, options)?.into_records())
}

fn read(paths: &[PathBuf], options: ImportOptions) -> Outcome<Import> {
    let import = Import::read(paths, options, console::progress_bar())?;
    warn(&import.warnings());
    Ok(import)
}

pub fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
}
