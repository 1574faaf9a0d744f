//! What the first bytes of a file say about it.

use std::io;

use crate::error::{Error, Result, error};

pub(super) const ZIP: &[u8] = b"PK\x03\x04";

pub(super) const WORD_ADVICE: &str = "This is a word processor's file. Save each text as plain text (.txt) in a \
    folder named after its author, or export a list of papers as RIS, BibTeX or CSV.";

/// Refuses the kinds of file that people try and that hold no text Byline can get at.
pub(super) fn refuse_by_signature(head: &[u8]) -> Result<()> {
    let advice = match head {
        [b'%', b'P', b'D', b'F', ..] => {
            "This is a PDF. Export your library as RIS, BibTeX or CSV with abstracts (in Zotero: File, Export \
             Library), or save each text as plain text (.txt) in a folder named after its author."
        }
        [b'{', b'\\', b'r', b't', b'f', ..] => WORD_ADVICE,
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            "This is an old Word or Excel file, or one with a password. Save a table as .xlsx or CSV, and a text \
             as plain text (.txt)."
        }
        _ if head.starts_with(b"BYLINE\r\n") => {
            "This is a Byline project, not a list of papers. Open it by itself."
        }
        _ if head.starts_with(b"PK\x05\x06") => "This zip holds no files.",
        _ if head.starts_with(b"7z\xbc\xaf")
            || head.starts_with(b"Rar!\x1a")
            || head.get(257..) == Some(b"ustar") =>
        {
            "Byline unpacks zip and gzip only. Unpack this archive first."
        }
        _ => return Ok(()),
    };
    Err(error!(InvalidInput, "{advice}"))
}

pub(super) fn unreadable(error: impl Into<io::Error>) -> Error {
    error!(InvalidInput, "The file is cut off, damaged or cannot be read ({}).", error.into())
}
