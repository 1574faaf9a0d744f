//! From files, through gzip and zip, to the streams that hold records.

use std::io::{Cursor, Read};
use std::rc::Rc;

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::documents::Package;
use super::input::{Source, is_hidden};
use super::limits::{Consuming, Metered};
use super::signature::{OLD_OFFICE, ZIP, is_pdf, refuse_by_signature, unreadable};
use super::suspect::Suspect;
use super::text::Text;
use super::{Collector, Input, documents, format, table};
use crate::error::{Result, ensure, error};

const GZIP: &[u8] = b"\x1f\x8b";
/// Enough to reach the signature of a tar archive.
const HEAD: u64 = 262;

pub(super) async fn read_all(inputs: Vec<Input>, out: &mut Collector) -> Result<()> {
    out.folders.note(inputs.iter().map(|input| input.path.as_str()));
    for Input { path, open, .. } in inputs {
        if path.split('/').skip(1).any(is_hidden) {
            continue;
        }
        let outcome = match open() {
            Ok(source) => read_file(&path, &mut Consuming(source, Rc::clone(&out.meter)), out).await,
            Err(error) => Err(unreadable(error)),
        };
        out.close_file(&path, outcome).await?;
    }
    Ok(())
}

async fn read_file(path: &str, source: &mut dyn Source, out: &mut Collector) -> Result<()> {
    let head = head_of(source)?;
    if head.starts_with(ZIP) {
        source.rewind().map_err(unreadable)?;
        return read_zip(path, source, 0, out).await;
    }
    read_stream(path, &mut head.chain(source), 0, out).await
}

async fn read_stream(path: &str, input: &mut dyn Read, depth: usize, out: &mut Collector) -> Result<()> {
    let limits = out.limits;
    ensure!(
        depth <= limits.nesting,
        Limit,
        "Archives lie inside each other deeper than the limit of {}. Unpack them first.",
        limits.nesting
    );
    ensure!(
        !out.options.damaged.iter().any(|damaged| damaged == path),
        InvalidInput,
        "The file is damaged. Download or save it again."
    );
    let head = head_of(input)?;
    refuse_by_signature(&head)?;
    let mut input = head.chain(input);
    if head.starts_with(GZIP) {
        Box::pin(read_stream(path, &mut MultiGzDecoder::new(input), depth + 1, out)).await
    } else if head.starts_with(ZIP) {
        // A zip is read from its end, so one that is itself packed has to be held whole.
        let bytes = held_whole(&mut input, out)?;
        Box::pin(read_zip(path, &mut Cursor::new(bytes), depth, out)).await
    } else if head.starts_with(OLD_OFFICE) {
        let _suspect = Suspect::new(path);
        table::read_sheets(path, table::xls_sheets(&held_whole(&mut input, out)?, limits)?, out).await
    } else if is_pdf(&head) {
        let (bytes, _suspect) = (held_whole(&mut input, out)?, Suspect::new(path));
        documents::read(path, documents::pdf::read(bytes, out).await?, out).await
    } else {
        let mut input = Metered { input: &mut input, meter: Rc::clone(&out.meter), limits };
        format::read(path, Text::of_file(&mut input, out.options.encoding(path), Rc::clone(&out.meter)), out)
            .await
    }
}

async fn read_zip(path: &str, source: &mut dyn Source, depth: usize, out: &mut Collector) -> Result<()> {
    let mut archive = ZipArchive::new(source).map_err(unreadable)?;
    let size = u64::try_from(archive.decompressed_size().unwrap_or(0)).unwrap_or(u64::MAX);
    out.limits.check_unpacked(size)?;
    let holds = |name: &str| archive.index_for_name(name).is_some();
    if holds("xl/workbook.xml") {
        out.limits.check_held(size)?;
        let source = archive.into_inner();
        source.rewind().map_err(unreadable)?;
        return table::read_sheets(path, table::xlsx_sheets(source, out.limits)?, out).await;
    }
    let is_office_file = holds("mimetype") || holds("[Content_Types].xml");
    if let Some(document) = (Package { archive: &mut archive, limits: out.limits }).read()? {
        return documents::read(path, document, out).await;
    }
    ensure!(
        !is_office_file,
        InvalidInput,
        "This is an office file that Byline cannot read. Save a table as .xlsx or CSV, and a text as .docx or .txt."
    );
    let inside = |name: &str| format!("{path}/{}", name.replace('\\', "/"));
    let mut entries: Vec<_> = (0..archive.len())
        .filter_map(|index| Some((inside(&archive.name_for_index(index)?.ok()?), index)))
        .filter(|(name, _)| !name.ends_with('/') && !name.split('/').skip(1).any(is_hidden))
        .collect();
    ensure!(!entries.is_empty(), InvalidInput, "This zip holds no files.");
    entries.sort_unstable();
    out.folders.note(entries.iter().map(|(name, _)| name.as_str()));
    for (name, index) in entries {
        let outcome = match archive.by_index(index) {
            Ok(mut entry) => read_stream(&name, &mut entry, depth + 1, out).await,
            Err(error) => Err(error!(InvalidInput, "It cannot be unpacked here ({error}). Unpack it first.")),
        };
        out.close_file(&name, outcome).await?;
    }
    Ok(())
}

fn held_whole(input: &mut dyn Read, out: &Collector) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(out.limits.held + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    out.meter.unpacked.update(|unpacked| unpacked + bytes.len() as u64);
    out.limits.check_held(bytes.len() as u64)?;
    Ok(bytes)
}

fn head_of(input: &mut dyn Read) -> Result<Vec<u8>> {
    let mut head = Vec::new();
    input.take(HEAD).read_to_end(&mut head).map_err(unreadable)?;
    Ok(head)
}
