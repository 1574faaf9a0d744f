//! The documents that are zip files: DOCX, ODT and EPUB.

use std::io::Read;

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;
use zip::ZipArchive;

use super::flow::Flow;
use super::{Document, html, office};
use crate::corpus::Record;
use crate::error::{Result, ensure, error};
use crate::import::input::Source;
use crate::import::limits::Limits;
use crate::import::signature::unreadable;
use crate::import::text::Text;
use crate::import::xml::{Nodes, Tree};
use crate::import::{bylines, clean};

const DOCX: &str = "word/document.xml";
const EPUB: &str = "META-INF/container.xml";

pub(in crate::import) struct Package<'a, 'b> {
    pub(in crate::import) archive: &'a mut ZipArchive<&'b mut dyn Source>,
    pub(in crate::import) limits: Limits,
}

impl Package<'_, '_> {
    /// `None` if the zip is no document.
    pub(in crate::import) fn read(&mut self) -> Result<Option<Document>> {
        let limits = self.limits;
        Ok(Some(if self.holds(DOCX) {
            office::docx(&self.part(DOCX)?, limits)?
        } else if self.holds(EPUB) {
            self.epub()?
        } else if self.holds("mimetype")
            && self.part("mimetype")?.starts_with(b"application/vnd.oasis.opendocument.text")
        {
            office::odt(&self.part("content.xml")?, limits)?
        } else {
            return Ok(None);
        }))
    }

    fn epub(&mut self) -> Result<Document> {
        ensure!(
            !self.holds("META-INF/rights.xml"),
            InvalidInput,
            "This e-book is locked against copying (DRM)."
        );
        let container = self.tree(EPUB)?;
        let path = container
            .all("rootfiles/rootfile")
            .into_iter()
            .find_map(|file| file.element.attribute("full-path"));
        let path =
            path.ok_or_else(|| error!(InvalidInput, "This e-book is damaged: it lists no content."))?;
        let (book, folder) = (self.tree(path)?, path.rfind('/').map_or("", |end| &path[..=end]));
        let is_author = |creator: &&Tree| creator.element.attribute("role").is_none_or(|role| role == "aut");
        let creators = book.all("metadata/creator").into_iter().filter(is_author);
        let stated = Record {
            title: book.text_at("metadata/title"),
            authors: creators.flat_map(|creator| bylines::people(&creator.text())).collect(),
            // Project Gutenberg gives the date of its own edition.
            year: clean::year(&book.text_at("metadata/date"))
                .filter(|_| !book.text_at("metadata/identifier").contains("gutenberg")),
            ..Record::default()
        };
        let items = book.all("manifest/item");
        let mut files: FxHashMap<_, _> =
            items.iter().map(|item| (item.element.attribute("id"), &item.element)).collect();
        let mut flow = Flow::new(self.limits);
        for entry in
            book.all("spine/itemref").iter().filter(|entry| entry.element.attribute("linear") != Some("no"))
        {
            let file = files
                .remove(&entry.element.attribute("idref"))
                .filter(|file| file.attribute("properties") != Some("nav"));
            let Some(link) = file.and_then(|file| file.attribute("href")) else { continue };
            let chapter = self.part(&format!("{folder}{}", percent_decode_str(link).decode_utf8_lossy()))?;
            let mut chapter = &chapter[..];
            let mut nodes = Nodes::new(Text::of_utf8(&mut chapter));
            while let Some(node) = nodes.next()? {
                html::add(&mut flow, node)?;
            }
        }
        Ok(Document { lines: flow.finish()?, stated, ..Document::default() })
    }

    fn holds(&self, name: &str) -> bool {
        self.archive.index_for_name(name).is_some()
    }

    fn part(&mut self, name: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let entry = self.archive.by_name(name).map_err(unreadable)?;
        entry.take(self.limits.record + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        self.limits.check_record(bytes.len() as u64)?;
        Ok(bytes)
    }

    fn tree(&mut self, name: &str) -> Result<Tree> {
        let bytes = self.part(name)?;
        let tree = Nodes::new(Text::of_utf8(&mut &bytes[..])).next_tree(|_| true)?;
        tree.map(|(_, tree)| tree)
            .ok_or_else(|| error!(InvalidInput, "This e-book is damaged: {name} is empty."))
    }
}
