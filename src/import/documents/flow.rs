//! The paragraphs of a document that has markup and no pages.

use super::line::{Line, RAISED, Style};
use crate::error::Result;
use crate::import::clean;
use crate::import::limits::Limits;

const USUAL_SIZE: f32 = 11.0;

pub(super) struct Flow {
    lines: Vec<Line>,
    text: String,
    bytes: u64,
    limits: Limits,
    pub(super) style: Style,
    /// In points, where the paragraph states it.
    pub(super) size: Option<f32>,
    pub(super) is_raised: bool,
    /// The element whose content is left out, and how many of its name are open.
    hidden: Option<(String, usize)>,
}

impl Flow {
    pub(super) fn new(limits: Limits) -> Self {
        let (lines, text) = Default::default();
        Self {
            lines,
            text,
            bytes: 0,
            limits,
            style: Style::Plain,
            size: None,
            is_raised: false,
            hidden: None,
        }
    }

    pub(super) fn push(&mut self, text: &str) {
        for character in text.chars() {
            self.text.extend((self.is_raised && !character.is_whitespace()).then_some(RAISED));
            self.text.push(character);
        }
    }

    pub(super) fn end_paragraph(&mut self) -> Result<()> {
        let text = clean::one_line(&std::mem::take(&mut self.text));
        if !text.is_empty() {
            self.bytes += (text.len() + size_of::<Line>()) as u64;
            // As if set on one endless page, each paragraph a block of its own.
            let (y, size) = (self.lines.len() as f32 * 3.0 * USUAL_SIZE, self.size.unwrap_or(USUAL_SIZE));
            self.lines.push(Line { text, y, size, style: self.style, ..Line::default() });
        }
        self.limits.check_record(self.bytes)
    }

    /// Whether an element that opens is left out, because it `is_aside` or lies in one that is.
    pub(super) fn hides_opening(&mut self, name: &str, is_aside: bool) -> bool {
        match &mut self.hidden {
            Some((hidden, depth)) => *depth += usize::from(hidden == name),
            None if is_aside => self.hidden = Some((name.to_owned(), 1)),
            None => {}
        }
        self.is_hiding()
    }

    pub(super) fn hides_closing(&mut self, name: &str) -> bool {
        let Some((hidden, depth)) = &mut self.hidden else { return false };
        *depth -= usize::from(hidden == name);
        self.hidden.take_if(|(_, depth)| *depth == 0);
        true
    }

    pub(super) fn is_hiding(&self) -> bool {
        self.hidden.is_some()
    }

    pub(super) fn finish(mut self) -> Result<Vec<Line>> {
        self.end_paragraph()?;
        Ok(self.lines)
    }
}

impl Style {
    /// What the name of a word processor's style says, in a few languages.
    pub(super) fn named(name: &str) -> Self {
        let name = name.to_lowercase();
        let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
        if has(&["abstract"]) {
            Self::Abstract
        } else if has(&["author", "autor", "auteur"]) {
            Self::Author
        } else if has(&["heading", "berschrift"])
            || name.ends_with(|c: char| c.is_ascii_digit()) && has(&["titre", "tulo"])
        {
            Self::Heading
        } else if has(&["title", "titel", "titre", "tulo"]) {
            Self::Title
        } else {
            Self::Plain
        }
    }
}
