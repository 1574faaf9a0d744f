//! Plain texts, each by the author that its folder is named after.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Collector;
use super::bylines::{self, Separator};
use super::text::Text;
use crate::corpus::Record;
use crate::error::Result;

pub(super) const FORMAT: &str = "Text files";

/// The folders that hold several other folders. Such a one is the collection, and names no author.
#[derive(Default)]
pub(super) struct Folders {
    collections: FxHashSet<String>,
}

impl Folders {
    pub(super) fn note<'a>(&mut self, paths: impl Iterator<Item = &'a str>) {
        let mut first_child = FxHashMap::default();
        for (parent, child) in paths.filter_map(|path| path.rsplit_once('/')?.0.rsplit_once('/')) {
            if *first_child.entry(parent).or_insert(child) != child {
                self.collections.insert(parent.to_owned());
            }
        }
    }
}

pub(super) async fn read(path: &str, text: Text<'_>, out: &mut Collector) -> Result<()> {
    out.name_format(FORMAT);
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let mut record = Record { id: path.to_owned(), text: text.rest(), ..Record::default() };
    let name = name.trim_end_matches(".gz");
    record.title = name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned();
    if !out.folders.collections.contains(folder) {
        let byline = folder.rsplit('/').next().unwrap_or(folder).trim_end_matches(".zip");
        bylines::add(&mut record, byline, Separator::Automatic);
    }
    out.put(1, record).await
}
