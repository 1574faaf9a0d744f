//! A PDF's lines of text, without what its pages repeat in their margins.

mod glyphs;

use std::io::{self, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};

use flate2::read::ZlibDecoder;
use hayro_interpret::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use hayro_interpret::kurbo::Rect;
use hayro_interpret::{Context, InterpreterCache, InterpreterSettings, TransformExt, interpret_page};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Document;
use super::line::Line;
use crate::corpus::identity::fold;
use crate::error::{Error, Result, ensure, error};
use crate::import::Collector;
use crate::import::limits::Limits;

/// The share of a page's height, at its top and at its foot, in which running heads stand.
const MARGIN: f32 = 0.16;
/// With fewer letters on an average page, there is no more text than a library's stamp.
const FEWEST_LETTERS: usize = 20;

pub(in crate::import) async fn read(bytes: Vec<u8>, out: &Collector) -> Result<Document> {
    check_streams(&bytes, out.limits)?;
    let pdf = guarded(|| Pdf::new(bytes))?.map_err(|error| match error {
        LoadPdfError::Decryption(
            DecryptionError::PasswordProtected | DecryptionError::UnsupportedAlgorithm,
        ) => {
            error!(
                InvalidInput,
                "This PDF is locked with a password. Open it, and save or print a copy without one."
            )
        }
        _ => damaged(),
    })?;
    let (cache, settings) = (InterpreterCache::new(), InterpreterSettings::default());
    let (mut lines, mut in_margin) = (Vec::new(), Vec::new());
    let (mut glyphs, mut unknown, mut pages) = (0, 0, 0);
    for (number, page) in guarded(|| pdf.pages())?.iter().enumerate() {
        let (width, height) = page.render_dimensions();
        let mut drawn = glyphs::Page::default();
        guarded(|| {
            let (transform, area) =
                (page.initial_transform(true), Rect::new(0.0, 0.0, width.into(), height.into()));
            let mut context = Context::new(transform.to_kurbo(), area, &cache, pdf.xref(), settings.clone());
            interpret_page(page, &mut context, &mut drawn);
        })?;
        (glyphs, unknown, pages) = (glyphs + drawn.glyph_count(), unknown + drawn.unknown, pages + 1);
        out.limits.check_record(glyphs as u64)?;
        // Lines without a letter are the numbers of pages or lines, or parts of formulas.
        for line in
            drawn.into_lines(number).into_iter().filter(|line| line.text.contains(char::is_alphabetic))
        {
            in_margin.push(!(MARGIN..1.0 - MARGIN).contains(&(line.y / height)));
            lines.push(line);
        }
        out.pause().await;
    }
    if pages == 0 {
        return Err(damaged());
    }
    let letters = lines.iter().flat_map(|line| line.text.chars()).filter(|c| c.is_alphabetic()).count();
    ensure!(
        unknown * 2 <= glyphs && (glyphs < 200 || letters * 3 > glyphs),
        InvalidInput,
        "The fonts of this PDF do not say which letters they show. Run text recognition (OCR) on it."
    );
    mark_running_heads(&mut lines, &in_margin);
    let own = lines.iter().filter(|line| !line.is_running_head).map(|line| line.text.len()).sum::<usize>();
    ensure!(
        own >= FEWEST_LETTERS * pages,
        InvalidInput,
        "This PDF holds no text, so it is probably scanned. Run text recognition (OCR) on it first."
    );
    let title_hint = pdf.metadata().title.as_deref().map(|title| fold(&String::from_utf8_lossy(title)));
    Ok(Document { lines, is_paged: true, title_hint: title_hint.unwrap_or_default(), ..Document::default() })
}

/// In a browser a panic ends the worker instead, and the page reads the other files again.
fn guarded<T>(work: impl FnOnce() -> T) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| damaged())
}

fn damaged() -> Error {
    error!(InvalidInput, "This PDF is damaged or cut off. Download or save it again.")
}

/// The library unpacks a stream whole, however large. Pictures are never unpacked.
fn check_streams(bytes: &[u8], limits: Limits) -> Result<()> {
    let mut total = 0;
    for at in memchr::memmem::find_iter(bytes, b"stream").filter(|&at| !bytes[..at].ends_with(b"end")) {
        let before = &bytes[at.saturating_sub(400)..at];
        let dictionary = &before[memchr::memmem::rfind(before, b"obj").unwrap_or(0)..];
        if memchr::memmem::find(dictionary, b"/BitsPerComponent").is_none() {
            let stream = ZlibDecoder::new(bytes[at + b"stream".len()..].trim_ascii_start());
            let mut stream = stream.take(limits.held - total + 1);
            let _ends_early = io::copy(&mut stream, &mut io::sink());
            total += stream.get_ref().total_out();
            limits.check_held(total)?;
        }
    }
    Ok(())
}

/// A running head stands at the same height on several pages, and differs only in its numbers.
fn mark_running_heads(lines: &mut [Line], in_margin: &[bool]) {
    let key =
        |line: &Line| (fold(&line.text).replace(|c: char| c.is_ascii_digit(), ""), (line.y / 4.0) as i32);
    let mut pages: FxHashMap<_, FxHashSet<_>> = FxHashMap::default();
    for (line, _) in lines.iter().zip(in_margin).filter(|(_, in_margin)| **in_margin) {
        pages.entry(key(line)).or_default().insert(line.page);
    }
    for (line, _) in lines.iter_mut().zip(in_margin).filter(|(_, in_margin)| **in_margin) {
        line.is_running_head = pages[&key(line)].len() > 1;
    }
}
