//! The project file: a signature, a version, then the project as gzipped MessagePack.

use std::io::{self, BufReader, BufWriter, Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use super::Project;
use crate::error::{Error, Result, ensure};

const SIGNATURE: &[u8; 8] = b"BYLINE\r\n";
const VERSION: u32 = 1;

impl Project {
    /// Writes the project file.
    pub fn save(&self, output: impl Write) -> Result<()> {
        self.write(output).map_err(|error| Error::new(format!("The project could not be written: {error}.")))
    }

    /// Reads a project file written by this version of Byline or an earlier one.
    pub fn open(mut input: impl Read) -> Result<Self> {
        let (mut signature, mut version) = ([0; 8], [0; 4]);
        let is_project = input.read_exact(&mut signature).is_ok() && &signature == SIGNATURE;
        ensure!(is_project, "This is not a Byline project file.");
        input.read_exact(&mut version).map_err(|_| damaged())?;
        let version = u32::from_le_bytes(version);
        ensure!(
            version <= VERSION,
            "This project was saved by a newer Byline (format {version}; this one reads up to {VERSION}). \
             Open it with that version."
        );
        ensure!(version > 0, "{}", damaged());
        let mut body = BufReader::with_capacity(1 << 16, GzDecoder::new(input));
        let project = rmp_serde::from_read(&mut body).map_err(|_| damaged())?;
        // The checksum is only verified at the end of the stream.
        ensure!(matches!(body.read(&mut [0]), Ok(0)), "{}", damaged());
        Ok(project)
    }

    fn write(&self, mut output: impl Write) -> io::Result<()> {
        output.write_all(SIGNATURE)?;
        output.write_all(&VERSION.to_le_bytes())?;
        let mut body = BufWriter::with_capacity(1 << 16, GzEncoder::new(output, Compression::new(2)));
        rmp_serde::encode::write_named(&mut body, self).map_err(io::Error::other)?;
        body.into_inner()?.finish()?.flush()
    }
}

fn damaged() -> Error {
    Error::new("This project file is cut off or damaged. Copy or save it again.")
}
