//! What every kind of document is reduced to, and how lines become running text.

use rustc_hash::{FxHashMap, FxHashSet};

/// Stands before each character of a superscript.
pub(super) const RAISED: char = '\u{2063}';

/// A line of a page or, in a document that has no pages, a paragraph.
#[derive(Debug, Clone, Default)]
pub(super) struct Line {
    pub(super) text: String,
    pub(super) page: usize,
    pub(super) left: f32,
    pub(super) right: f32,
    /// The baseline, in points from the top.
    pub(super) y: f32,
    pub(super) size: f32,
    pub(super) font: u64,
    /// The font and size of the first letter. A name may stand out from the affiliation after it.
    pub(super) first_type: (u64, u32),
    pub(super) style: Style,
    pub(super) is_running_head: bool,
}

/// What a document's own markup calls a paragraph.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Style {
    #[default]
    Plain,
    Title,
    Author,
    Abstract,
    Heading,
}

impl Line {
    pub(super) fn has_size_of(&self, other: &Self) -> bool {
        (self.size - other.size).abs() <= 0.04 * self.size
    }

    pub(super) fn looks_like(&self, other: &Self) -> bool {
        self.has_size_of(other) && self.font == other.font
    }

    /// Whether this stands under another line, at most so many ems lower.
    pub(super) fn is_under(&self, above: &Self, ems: f32) -> bool {
        let em = self.size.max(above.size);
        self.page == above.page
            && (0.5 * em..=ems * em).contains(&(self.y - above.y))
            && self.left <= above.right
            && above.left <= self.right
    }

    pub(super) fn word_count(&self) -> usize {
        let ideographs = self.text.chars().filter(|c| ('\u{3040}'..='\u{9fff}').contains(c)).count();
        self.text.split_whitespace().count() + ideographs / 2
    }

    /// The text without the superscripts that point to notes. Those of `m2` and `Ca2+` stay.
    pub(super) fn plain(&self) -> String {
        let (mut plain, mut characters) = (String::new(), self.text.chars());
        while let Some(character) = characters.next() {
            if character != RAISED {
                plain.push(character);
                continue;
            }
            let word = plain.chars().rev().take(5).take_while(|c| c.is_alphanumeric()).count();
            let is_exponent = |raised: &char| {
                (1..4).contains(&word) && (raised.is_alphanumeric() || "+-−".contains(*raised))
            };
            plain.extend(characters.next().filter(is_exponent));
        }
        plain.trim().to_owned()
    }
}

/// The size of type that most of the text has.
pub(super) fn usual_size(lines: &[Line]) -> f32 {
    let mut lengths = FxHashMap::<_, usize>::default();
    lines
        .iter()
        .for_each(|line| *lengths.entry((line.size * 4.0).round() as u32).or_default() += line.text.len());
    lengths
        .into_iter()
        .max_by_key(|&(size, length)| (length, size))
        .map_or(0.0, |(size, _)| size as f32 / 4.0)
}

/// Joins lines, and tells the hyphen that breaks a word from that of a compound by the document's other words.
pub(super) struct Joiner {
    words: FxHashSet<String>,
    is_paged: bool,
}

impl Joiner {
    pub(super) fn new(lines: &[Line], is_paged: bool) -> Self {
        let words = lines.iter().filter(|_| is_paged).flat_map(|line| line.text.split(is_outside_word));
        Self { words: words.map(str::to_lowercase).collect(), is_paged }
    }

    pub(super) fn join<'a>(&self, lines: impl IntoIterator<Item = &'a Line>) -> String {
        let (mut text, mut previous) = (String::new(), None);
        for line in lines {
            let more = line.plain();
            match previous.replace(line) {
                None => {}
                Some(above) if !self.is_paged || starts_paragraph(above, line) => text.push_str("\n\n"),
                Some(_) => self.end_line(&mut text, &more),
            }
            text.push_str(&more);
        }
        text
    }

    fn end_line(&self, text: &mut String, next: &str) {
        let broken =
            text.strip_suffix(['-', '\u{ad}', '\u{2010}']).filter(|rest| rest.ends_with(char::is_alphabetic));
        let Some(before) = broken else {
            let is_unspaced = text.ends_with(|c| ('\u{3000}'..='\u{9fff}').contains(&c));
            return text.extend((!is_unspaced).then_some(' '));
        };
        let start = before.rsplit(is_outside_word).next().unwrap_or_default().to_lowercase();
        let end = next.split(is_outside_word).next().unwrap_or_default().to_lowercase();
        let is_compound = !self.words.contains(&format!("{start}{end}"))
            && (self.words.contains(&format!("{start}-{end}"))
                || next.starts_with(|c: char| !c.is_lowercase()));
        if !is_compound {
            text.pop();
        }
    }
}

fn is_outside_word(character: char) -> bool {
    !character.is_alphabetic() && character != '-'
}

fn starts_paragraph(above: &Line, line: &Line) -> bool {
    let is_set_off = !line.is_under(above, 2.4) || line.left - above.left > 0.8 * line.size;
    let ends_short = line.right - above.right > 3.0 * line.size;
    let ends_sentence = above.text.ends_with(['.', '?', '!', ':', '”', '"', '。']);
    !line.text.starts_with(char::is_lowercase)
        && (!line.has_size_of(above) || (ends_sentence && (is_set_off || ends_short)))
}
