//! The project file: a signature, a version, then the project as gzipped CBOR.

use std::borrow::Cow::{self, Borrowed};
use std::io::{self, Read, Write};

use flate2::read::GzDecoder;
use flate2::{Compression, GzBuilder, GzHeader};
use serde::{Deserialize, Serialize};

use super::log::Log;
use super::{Experiments, Findings, LabResults, MapState, Project, format1};
use crate::corpus::{Corpus, MOST_WORDS_IN_PAGE, StoredCorpus};
use crate::error::{Error, Result, ensure, error};
use crate::import::{MOST_HELD_IN_PAGE, size_of_record};
use crate::reviewers::Reviewing;
use crate::sources::Sources;
use crate::stored;
use crate::workspace::{Models, Workspace};

const SIGNATURE: &[u8; 8] = b"BYLINE\r\n";
const VERSION: u32 = 2;
/// Starts the gzip comment of a file that the page could not hold.
const OVERSIZE: &str = "Too large for a browser: ";

/// What a file holds. [`Project`] has no serialisation, so that none can be stored without a version.
#[derive(Serialize, Deserialize)]
struct Contents<'a> {
    corpus: StoredCorpus<'a>,
    sources: Cow<'a, Sources>,
    log: Cow<'a, Log>,
    revision_offset: u32,
    models: Cow<'a, [Models]>,
    map: Cow<'a, MapState>,
    findings: Cow<'a, Findings>,
    reviewing: Cow<'a, Reviewing>,
    lab: Cow<'a, LabResults>,
    outliers: Cow<'a, Experiments>,
}

impl<'a> From<&'a Project> for Contents<'a> {
    fn from(project: &'a Project) -> Self {
        Self {
            corpus: project.workspace.corpus().into(),
            sources: Borrowed(&project.sources),
            log: Borrowed(&project.log),
            revision_offset: project.workspace.revision_offset(),
            models: Borrowed(project.workspace.generations()),
            map: Borrowed(&project.map),
            findings: Borrowed(&project.findings),
            reviewing: Borrowed(&project.reviewing),
            lab: Borrowed(&project.lab),
            outliers: Borrowed(&project.experiments),
        }
    }
}

impl From<Contents<'_>> for Project {
    fn from(file: Contents<'_>) -> Self {
        let mut project = Self {
            workspace: Workspace::new(file.corpus.into(), file.models.into_owned(), file.revision_offset),
            sources: file.sources.into_owned(),
            log: file.log.into_owned(),
            map: file.map.into_owned(),
            findings: file.findings.into_owned(),
            reviewing: file.reviewing.into_owned(),
            lab: file.lab.into_owned(),
            experiments: file.outliers.into_owned(),
            ..Self::default()
        };
        project.replay(None);
        project
    }
}

impl Project {
    /// Writes the project file.
    pub fn save(&self, mut output: impl Write) -> Result<()> {
        self.write(&mut output).map_err(|error| error!(Io, "The project could not be written: {error}."))
    }

    /// Reads a project file written by this version of Byline or an earlier one.
    pub fn open(mut input: impl Read) -> Result<Self> {
        Self::read(&mut input)
    }

    /// Whether a file starts as a project file does.
    pub fn is_project_file(mut input: impl Read) -> bool {
        let mut signature = [0; SIGNATURE.len()];
        input.read_exact(&mut signature).is_ok() && &signature == SIGNATURE
    }

    fn read(input: &mut dyn Read) -> Result<Self> {
        ensure!(Self::is_project_file(&mut *input), InvalidInput, "This is not a Byline project file.");
        let mut version = [0; 4];
        input.read_exact(&mut version).map_err(|_| damaged())?;
        let version = u32::from_le_bytes(version);
        ensure!(
            version <= VERSION,
            InvalidInput,
            "This project was saved by a newer Byline (format {version}; this one reads up to {VERSION}). \
             Open it with that version."
        );
        ensure!(version > 0, InvalidInput, "{}", damaged());
        let body = &mut GzDecoder::new(input);
        match version {
            1 => stored::read::<format1::Contents>(body).map_err(|_| damaged())?.migrated(),
            _ => Ok(stored::read::<Contents<'_>>(body).map_err(|_| damaged())?.into()),
        }
    }

    fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        output.write_all(SIGNATURE)?;
        output.write_all(&VERSION.to_le_bytes())?;
        let mut header = GzBuilder::new();
        // What the page has saved, it must open again.
        if cfg!(not(target_arch = "wasm32"))
            && let Some(size) = oversize(self.workspace.corpus(), MOST_HELD_IN_PAGE, MOST_WORDS_IN_PAGE)
        {
            header = header.comment(format!("{OVERSIZE}{size}"));
        }
        let mut body = header.write(output, Compression::new(2));
        stored::write(&Contents::from(self), &mut body)?;
        body.finish()?.flush()
    }
}

/// What a corpus has more of than the limits allow.
fn oversize(corpus: &Corpus, most_bytes: u64, most_words: usize) -> Option<String> {
    let bytes: u64 = corpus.records().map(size_of_record).sum();
    if bytes > most_bytes {
        return Some(format!("{} MB of text", bytes.div_ceil(1_000_000)));
    }
    // A word takes two bytes at least, which spares most corpora the count.
    let words = (bytes / 2 > most_words as u64).then(|| corpus.lexicon().token_count())?;
    (words > most_words).then(|| format!("{} million words", words.div_ceil(1_000_000)))
}

/// Refuses by its first bytes a project that would exhaust the page's memory after a long wait.
pub(crate) fn check_fits_page(start: &[u8]) -> Result<()> {
    let body = GzDecoder::new(start.get(SIGNATURE.len() + size_of_val(&VERSION)..).unwrap_or_default());
    let comment = String::from_utf8_lossy(body.header().and_then(GzHeader::comment).unwrap_or_default());
    let Some(size) = comment.strip_prefix(OVERSIZE) else { return Ok(()) };
    Err(error!(
        Limit,
        "This project has {size}, and a browser can work on {} MB and {} million words. Ask your questions on the \
         command line, or train a project on a part of the papers.",
        MOST_HELD_IN_PAGE / 1_000_000,
        MOST_WORDS_IN_PAGE / 1_000_000
    ))
}

fn damaged() -> Error {
    error!(InvalidInput, "This project file is cut off or damaged. Copy or save it again.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Model, Record};

    fn file_of(project: &Project) -> Vec<u8> {
        let mut file = Vec::new();
        project.save(&mut file).unwrap();
        file
    }

    fn trained(repeats: usize) -> Project {
        let mut project = Project::default();
        let text = |words: &str| words.repeat(repeats);
        project.add_records(vec![
            Record::new("1", &text("μέλισσα 蜜蜂 nectar "), ["Ada"]),
            Record::new("2", &text("glacier névé "), ["Bo"]),
        ]);
        project.train(&Model::ALL, |_| {}).unwrap();
        project
    }

    #[test]
    fn a_reopened_project_saves_to_the_same_bytes() {
        // Long enough for letters to straddle the reader's buffers.
        let file = file_of(&trained(6000));
        assert_eq!(file_of(&Project::open(&file[..]).unwrap()), file);
    }

    #[test]
    fn a_project_is_oversize_by_its_text_or_its_words() {
        let project = trained(6000);
        let over = |bytes, words| oversize(project.workspace.corpus(), bytes, words);
        assert_eq!(over(100_000, 30_000).as_deref(), Some("1 MB of text"));
        assert_eq!(over(1_000_000, 29_999).as_deref(), Some("1 million words"));
        assert_eq!(over(1_000_000, 30_000), None);
        assert!(check_fits_page(&file_of(&project)[..200]).is_ok() && check_fits_page(b"").is_ok());
    }

    #[test]
    fn a_file_cut_off_or_changed_anywhere_is_refused() {
        let file = file_of(&trained(3));
        // The gzip header, which ends at byte 22, has fields that nothing checks.
        for place in (0..12).chain((22..file.len()).step_by(37)) {
            assert!(Project::open(&file[..place]).is_err(), "cut at {place}");
            let mut changed = file.clone();
            changed[place] ^= 0x55;
            assert!(Project::open(&changed[..]).is_err(), "changed at {place}");
        }
    }
}
