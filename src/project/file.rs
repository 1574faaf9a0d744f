//! The project file: a signature, a version, then the project as gzipped CBOR.

use std::borrow::Cow::{self, Borrowed};
use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::log::Log;
use super::{Experiments, Findings, LabResults, MapState, Project, format1};
use crate::corpus::StoredCorpus;
use crate::error::{Error, Result, ensure, error};
use crate::reviewers::Reviewing;
use crate::sources::Sources;
use crate::stored;
use crate::workspace::{Models, Workspace};

const SIGNATURE: &[u8; 8] = b"BYLINE\r\n";
const VERSION: u32 = 2;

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
        let mut body = GzEncoder::new(output, Compression::new(2));
        stored::write(&Contents::from(self), &mut body)?;
        body.finish()?.flush()
    }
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
