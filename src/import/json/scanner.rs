//! Finding the objects of a JSON text one at a time, so that none but the present one is held
//! and a broken one does not take the rest with it.

use crate::import::text::Text;

/// The keys under which services and programs put their list of papers.
const LIST_KEYS: [&str; 12] = [
    "hit",
    "results",
    "papers",
    "data",
    "items",
    "works",
    "records",
    "documents",
    "articles",
    "publications",
    "submissions",
    "notes",
];
/// Crossref, DBLP and others put the list further in, under these.
const WRAPPERS: [&str; 4] = ["\"message\"", "\"hits\"", "\"response\"", "\"result\""];
/// An object with one of these is a paper, whatever lists it has.
const PAPER_KEYS: [&str; 4] = ["\"authors\"", "\"authorships\"", "\"text\"", "\"abstract\""];
/// A list that starts later than this in its object is not looked for.
const LONGEST_PREAMBLE: usize = 1 << 16;

pub(super) enum Piece<'a> {
    /// The source of what should be an object.
    Object(&'a str),
    Other(&'a str),
    UnclosedList,
}

pub(super) struct Scanner<'a> {
    text: Text<'a>,
    source: String,
    place: Place,
    /// How many blanks there have been on this line, if nothing else.
    indent: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Top,
    InList,
    /// In a list that is the value of a key, inside this many objects.
    InWrappedList(usize),
}

/// Why the scan of an object stopped.
#[derive(PartialEq)]
enum Stop {
    Closed,
    /// The next object starts before this one is closed.
    Interrupted,
    /// At a list inside this many objects.
    AtList(usize),
}

/// The state of the scan of one object, which may lie across blocks.
#[derive(Default)]
struct Scan {
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
    indent: Option<usize>,
    /// An opening brace with this indent starts the next object.
    sibling_indent: Option<usize>,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: Text<'a>) -> Self {
        Self { text, source: String::new(), place: Place::Top, indent: Some(0) }
    }

    /// The next piece, and the line on which it starts.
    pub(super) fn next(&mut self) -> Option<(usize, Piece<'_>)> {
        loop {
            let line = self.text.line();
            let Some(first) = self.text.peek().chars().next() else {
                return (std::mem::replace(&mut self.place, Place::Top) != Place::Top)
                    .then_some((line, Piece::UnclosedList));
            };
            let indent = self.indent.take();
            self.source.clear();
            if first == '{' {
                // With no indent at all, an inner object looks like the next one.
                let is_flat = indent == Some(0) && self.text.peek().starts_with("{\n\"");
                match self.scan(Scan { sibling_indent: indent.filter(|_| !is_flat), ..Scan::default() }) {
                    Stop::AtList(depth) => self.place = Place::InWrappedList(depth),
                    stop => {
                        self.indent = indent.filter(|_| stop == Stop::Interrupted);
                        return Some((line, Piece::Object(&self.source)));
                    }
                }
                continue;
            }
            if !first.is_whitespace() && !"[],\u{feff}\u{1a}".contains(first) {
                return Some((line, Piece::Other(self.other())));
            }
            self.text.skip(first.len_utf8());
            match (first, self.place) {
                ('\n', _) => self.indent = Some(0),
                (' ' | '\t', _) => self.indent = indent.map(|blanks| blanks + 1),
                ('[', Place::Top) => self.place = Place::InList,
                (']', Place::InList) => self.place = Place::Top,
                (']', Place::InWrappedList(depth)) => {
                    self.place = Place::Top;
                    if let Stop::AtList(depth) = self.scan(Scan { depth, ..Scan::default() }) {
                        self.place = Place::InWrappedList(depth);
                    }
                }
                _ => {}
            }
        }
    }

    /// Takes what is no object, up to the end of its item or line.
    fn other(&mut self) -> &str {
        let ends: &[char] = if self.place == Place::Top { &['\n'] } else { &['\n', ',', ']', '{'] };
        loop {
            let ahead = self.text.peek();
            let length = ahead.find(ends).unwrap_or(ahead.len());
            if length == 0 {
                return self.source.trim();
            }
            self.source.push_str(&ahead[..length]);
            self.text.skip(length);
        }
    }

    fn scan(&mut self, mut scan: Scan) -> Stop {
        loop {
            let ahead = self.text.peek();
            if ahead.is_empty() {
                return Stop::Closed;
            }
            let (length, stop) = scan.advance(ahead, self.place == Place::Top);
            self.source.push_str(&ahead[..length]);
            self.text.skip(length);
            match stop {
                Some(Stop::AtList(depth)) if !self.is_list_of_papers(depth) => {}
                Some(stop) => return stop,
                None => {}
            }
        }
    }

    fn is_list_of_papers(&mut self, depth: usize) -> bool {
        let key =
            || self.source.strip_suffix('[')?.trim_end().strip_suffix(':')?.trim_end().strip_suffix('"');
        let is_list_key = |before: &str| {
            LIST_KEYS.iter().any(|key| before.strip_suffix(key).is_some_and(|rest| rest.ends_with('"')))
        };
        self.source.len() < LONGEST_PREAMBLE
            && key().is_some_and(is_list_key)
            && self.text.peek().trim_start().chars().next().is_none_or(|first| "{n]".contains(first))
            && (depth == 1 || WRAPPERS.iter().any(|key| self.source.contains(key)))
            && (self.source.contains("\"hits\"") || !PAPER_KEYS.iter().any(|key| self.source.contains(key)))
    }
}

impl Scan {
    /// How much of `text` belongs to the object, and why no more does.
    fn advance(&mut self, text: &str, stops_at_lists: bool) -> (usize, Option<Stop>) {
        let bytes = text.as_bytes();
        let mut at = 0;
        while at < bytes.len() {
            if self.is_in_string && !self.is_escaped {
                let Some(length) = memchr::memchr3(b'"', b'\\', b'\n', &bytes[at..]) else { break };
                at += length;
            }
            let indent = self.indent.take();
            match bytes[at] {
                // No string holds a line end, so one that was left open ends here.
                b'\n' => (self.is_in_string, self.is_escaped, self.indent) = (false, false, Some(0)),
                _ if self.is_escaped => self.is_escaped = false,
                b'\\' => self.is_escaped = self.is_in_string,
                b'"' => self.is_in_string = !self.is_in_string,
                b' ' | b'\t' => self.indent = indent.map(|blanks| blanks + 1),
                b'{' if indent.is_some() && indent == self.sibling_indent => {
                    return (at, Some(Stop::Interrupted));
                }
                b'{' | b'[' => {
                    self.depth += 1;
                    if stops_at_lists && (2..=4).contains(&self.depth) && bytes[at] == b'[' {
                        return (at + 1, Some(Stop::AtList(self.depth - 1)));
                    }
                }
                b'}' | b']' => {
                    self.depth -= 1;
                    if self.depth == 0 {
                        return (at + 1, Some(Stop::Closed));
                    }
                }
                _ => {}
            }
            at += 1;
        }
        (bytes.len(), None)
    }
}
