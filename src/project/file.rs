//! The project file: a signature, a version, then the project as gzipped CBOR.

use std::borrow::Cow::{self, Borrowed};
use std::collections::BTreeSet;
use std::io::{self, BufReader, BufWriter, Read, Write};

use cbor4ii::core::utils::IoWriter;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::{Findings, MapState, Project, Suggestions};
use crate::Model;
use crate::corpus::{Basis, Corpus};
use crate::error::{Error, Result, ensure, error};
use crate::models::matching::MatchModel;
use crate::models::ranking::RankingModel;
use crate::reviewers::Reviewing;
use crate::sources::Sources;
use crate::topics::GivenNames;
use crate::workspace::{Models, Settings, Topics, Workspace};

const SIGNATURE: &[u8; 8] = b"BYLINE\r\n";
const VERSION: u32 = 1;

/// What a file holds. [`Project`] has no serialisation, so that none can be stored without a version.
#[derive(Serialize, Deserialize)]
struct Contents<'a> {
    corpus: Cow<'a, Corpus>,
    settings: Cow<'a, Settings>,
    revision: u32,
    models: Option<StoredModels<'a>>,
    sources: Cow<'a, Sources>,
    topic_names: Cow<'a, GivenNames>,
    findings: Cow<'a, Findings>,
    suggestions: Cow<'a, Suggestions>,
    reviewing: Cow<'a, Reviewing>,
}

#[derive(Serialize, Deserialize)]
struct StoredModels<'a> {
    revision: u32,
    basis: Cow<'a, Basis>,
    with_old_settings: Cow<'a, BTreeSet<Model>>,
    ranking: Cow<'a, Option<RankingModel>>,
    matching: Cow<'a, Option<MatchModel>>,
    topics: Cow<'a, Option<Topics>>,
    map: Cow<'a, MapState>,
}

impl<'a> From<&'a Project> for Contents<'a> {
    fn from(project: &'a Project) -> Self {
        let stored = |models: &'a Models| StoredModels {
            revision: models.revision,
            basis: Borrowed(&models.basis),
            with_old_settings: Borrowed(&models.with_old_settings),
            ranking: Borrowed(&models.ranking),
            matching: Borrowed(&models.matching),
            topics: Borrowed(&models.topics),
            map: Borrowed(&project.map),
        };
        Self {
            corpus: Borrowed(project.workspace.corpus()),
            settings: Borrowed(project.settings()),
            revision: project.workspace.revision(),
            models: project.workspace.models().ok().map(stored),
            sources: Borrowed(&project.sources),
            topic_names: Borrowed(&project.topic_names),
            findings: Borrowed(&project.findings),
            suggestions: Borrowed(&project.suggestions),
            reviewing: Borrowed(&project.reviewing),
        }
    }
}

impl From<Contents<'_>> for Project {
    fn from(file: Contents<'_>) -> Self {
        let working = |stored: StoredModels<'_>| {
            let models = Models {
                revision: stored.revision,
                basis: stored.basis.into_owned(),
                with_old_settings: stored.with_old_settings.into_owned(),
                ranking: stored.ranking.into_owned(),
                matching: stored.matching.into_owned(),
                topics: stored.topics.into_owned(),
                style: Default::default(),
            };
            (models, stored.map.into_owned())
        };
        let (models, map) = file.models.map(working).unzip();
        Self {
            workspace: Workspace::new(
                file.corpus.into_owned(),
                file.settings.into_owned(),
                file.revision,
                models,
            ),
            sources: file.sources.into_owned(),
            suggestions: file.suggestions.into_owned(),
            findings: file.findings.into_owned(),
            map: map.unwrap_or_default(),
            topic_names: file.topic_names.into_owned(),
            reviewing: file.reviewing.into_owned(),
            ..Self::default()
        }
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

    // Neither this nor `write` is generic, so that the project's (de)serialisers are compiled once.
    fn read(input: &mut dyn Read) -> Result<Self> {
        let (mut signature, mut version) = ([0; 8], [0; 4]);
        let is_project = input.read_exact(&mut signature).is_ok() && &signature == SIGNATURE;
        ensure!(is_project, InvalidInput, "This is not a Byline project file.");
        input.read_exact(&mut version).map_err(|_| damaged())?;
        let version = u32::from_le_bytes(version);
        ensure!(
            version <= VERSION,
            InvalidInput,
            "This project was saved by a newer Byline (format {version}; this one reads up to {VERSION}). \
             Open it with that version."
        );
        ensure!(version > 0, InvalidInput, "{}", damaged());
        let mut body = BufReader::with_capacity(1 << 16, GzDecoder::new(input));
        let contents: Contents<'_> = cbor4ii::serde::from_reader(&mut body).map_err(|_| damaged())?;
        // The checksum is only verified at the end of the stream.
        ensure!(matches!(body.read(&mut [0]), Ok(0)), InvalidInput, "{}", damaged());
        Ok(contents.into())
    }

    fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        output.write_all(SIGNATURE)?;
        output.write_all(&VERSION.to_le_bytes())?;
        let mut body = BufWriter::with_capacity(1 << 16, GzEncoder::new(output, Compression::new(2)));
        let mut serializer = cbor4ii::serde::Serializer::new(IoWriter::new(&mut body));
        Contents::from(self).serialize(&mut serializer).map_err(io::Error::other)?;
        body.into_inner()?.finish()?.flush()
    }
}

fn damaged() -> Error {
    error!(InvalidInput, "This project file is cut off or damaged. Copy or save it again.")
}

#[cfg(test)]
mod tests {
    use cbor4ii::core::Value;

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

    /// Fails when a stored field is renamed or dropped, which serde would pass over in silence.
    #[test]
    fn a_released_file_keeps_all_that_it_holds() {
        let released = include_bytes!("../../tests/fixtures/format-1.byline");
        let contents =
            |file: &[u8]| cbor4ii::serde::from_reader(BufReader::new(GzDecoder::new(&file[12..]))).unwrap();
        let saved_again = file_of(&Project::open(&released[..]).unwrap());
        assert_holds(&contents(&saved_again), &contents(released), "");
    }

    fn assert_holds(new: &Value, old: &Value, path: &str) {
        match (new, old) {
            (Value::Map(new), Value::Map(old)) => {
                for (key, old) in old {
                    let path = format!("{path}/{key:?}");
                    let (_, new) = new.iter().find(|(other, _)| other == key).expect(&path);
                    assert_holds(new, old, &path);
                }
            }
            (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
                new.iter().zip(old).for_each(|(new, old)| assert_holds(new, old, path));
            }
            _ => assert!(new == old, "{path}"),
        }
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
