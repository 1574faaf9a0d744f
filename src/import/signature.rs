//! What the first bytes of a file say about it.

use std::io;

use crate::error::{Error, Result, error};

pub(super) const ZIP: &[u8] = b"PK\x03\x04";

/// The container of Office's files before 2007, and of later ones that have a password.
pub(super) const OLD_OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";

/// Some servers put a line or two before the signature.
pub(super) fn is_pdf(head: &[u8]) -> bool {
    head.starts_with(b"%PDF")
        || memchr::memmem::find(head, b"\n%PDF-").is_some()
        || head.starts_with(b"\xef\xbb\xbf%PDF")
}

/// Refuses the kinds of file that people try and that hold no text Byline can get at.
pub(super) fn refuse_by_signature(head: &[u8]) -> Result<()> {
    let advice = match head {
        _ if head.starts_with(br"{\rtf") => {
            "This is a word processor's RTF file. Save it as .docx or as plain text (.txt)."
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
