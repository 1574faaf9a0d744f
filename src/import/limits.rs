//! What an import may cost, and the count of what it has cost so far.

use std::cell::{Cell, RefCell};
use std::io::{self, Read, Seek, SeekFrom};
use std::rc::Rc;

use crate::corpus::Record;
use crate::error::{Result, ensure};

const MB: u64 = 1_000_000;
/// A browser gives a worker 4 GB at most, and the models take several times the text.
pub(crate) const MOST_HELD_IN_PAGE: u64 = 750 * MB;
/// What a record or a name takes in memory, apart from its text.
const OVERHEAD: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// The bytes of one record, or of one text file.
    pub(super) record: u64,
    /// The bytes of all files once unpacked.
    pub(super) unpacked: u64,
    /// The bytes that are held: the papers, or a workbook, or an archive inside another.
    pub(super) held: u64,
    pub(super) records: u64,
    /// Archives inside archives.
    pub(super) nesting: usize,
}

impl Limits {
    pub(super) const DEFAULT: Self = Self {
        record: 64 * MB,
        unpacked: 16_000 * MB,
        held: if cfg!(target_arch = "wasm32") { MOST_HELD_IN_PAGE } else { 4_000 * MB },
        records: 3_000_000,
        nesting: 4,
    };

    pub(super) fn check_unpacked(&self, bytes: u64) -> Result<()> {
        ensure!(
            bytes <= self.unpacked,
            Limit,
            "The files unpack to more than the limit of {} MB. Import a part of them.",
            self.unpacked / MB
        );
        Ok(())
    }

    pub(super) fn check_held(&self, bytes: u64) -> Result<()> {
        ensure!(
            bytes <= self.held,
            Limit,
            "That makes more than the limit of {} MB of text. Import a part of it{}.",
            self.held / MB,
            if cfg!(target_arch = "wasm32") { ", or use the command line" } else { "" }
        );
        Ok(())
    }

    pub(super) fn check_record(&self, bytes: u64) -> Result<()> {
        ensure!(
            bytes <= self.record,
            Limit,
            "A record is longer than the limit of {} MB, so reading stopped there.",
            self.record / MB
        );
        Ok(())
    }

    pub(super) fn check_records(&self, count: u64) -> Result<()> {
        ensure!(
            count <= self.records,
            Limit,
            "The files hold more than the limit of {} records for one import. Import a part of them.",
            self.records
        );
        Ok(())
    }
}

/// Refuses a corpus that several imports together have made too large.
pub(crate) fn check_room<'a>(records: impl Iterator<Item = &'a Record>) -> Result<()> {
    Limits::DEFAULT.check_held(records.map(size_of_record).sum())
}

pub(crate) fn size_of_record(record: &Record) -> u64 {
    let names = record.authors.iter().map(|name| &name.written);
    let texts =
        [&record.id, &record.title, &record.text].into_iter().chain(names).chain(record.fields.values());
    texts.map(|text| (text.len() + OVERHEAD) as u64).sum()
}

/// Counts that the readers of bytes keep for the collector of records.
#[derive(Default)]
pub(super) struct Meter {
    /// Bytes taken from the files as they lie, which is the measure of progress.
    pub(super) consumed: Cell<u64>,
    pub(super) unpacked: Cell<u64>,
    pub(super) since_last_record: Cell<u64>,
    /// The present file's encoding unless it is UTF-8, and its first word that is not ASCII.
    pub(super) decoding: Cell<Option<(&'static str, String)>>,
    /// Why the present file ended early.
    pub(super) failure: RefCell<Option<io::Error>>,
}

/// Counts the bytes of a file as it lies.
pub(super) struct Consuming<R>(pub(super) R, pub(super) Rc<Meter>);

impl<R: Read> Read for Consuming<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.consumed.update(|consumed| consumed + count as u64);
        Ok(count)
    }
}

impl<R: Seek> Seek for Consuming<R> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.0.seek(position)
    }
}

/// Counts unpacked bytes. A failure or a limit ends the stream, so that what came before is kept.
pub(super) struct Metered<'a> {
    pub(super) input: &'a mut dyn Read,
    pub(super) meter: Rc<Meter>,
    pub(super) limits: Limits,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let meter = &self.meter;
        let is_over =
            meter.since_last_record.get() > self.limits.record || meter.unpacked.get() > self.limits.unpacked;
        if is_over || meter.failure.borrow().is_some() {
            return Ok(0);
        }
        let count = self.input.read(buffer).unwrap_or_else(|error| {
            meter.failure.replace(Some(error));
            0
        });
        meter.unpacked.update(|bytes| bytes + count as u64);
        meter.since_last_record.update(|bytes| bytes + count as u64);
        Ok(count)
    }
}
