//! BibTeX, entry by entry, and as loosely as databases write it: keys and field names with spaces,
//! repeated keys, round brackets.

use rustc_hash::FxHashMap;

use super::bylines::{self, Separator};
use super::clean::{self, tex};
use super::kept_rows::Unused;
use super::text::Text;
use super::{Collector, ids, roles};
use crate::corpus::{Name, Record};
use crate::error::Result;

/// Abbreviations may be made of each other, which could double their length line by line.
const MOST_ABBREVIATED_BYTES: usize = 2000;

/// For each thing, the fields that may hold it, the best first.
const FIELDS: [(&str, &[&str]); 17] = [
    ("title", &["title"]),
    ("text", &["abstract"]),
    ("year", &["year", "date"]),
    ("doi", &["doi"]),
    ("venue", &["journal", "journaltitle", "booktitle"]),
    ("category", &["web-of-science-categories", "primaryclass"]),
    ("affiliations", &["affiliations", "affiliation"]),
    ("keywords", &["author_keywords", "keywords"]),
    ("citations", &["times-cited"]),
    ("volume", &["volume"]),
    ("issue", &["number", "issue"]),
    ("pages", &["pages"]),
    ("publisher", &["publisher"]),
    ("issn", &["issn"]),
    ("isbn", &["isbn"]),
    ("language", &["language"]),
    ("type", &["type", "document_type"]),
];

struct Entry {
    kind: String,
    key: String,
    fields: FxHashMap<String, String>,
}

pub(super) async fn read(mut text: Text<'_>, out: &mut Collector) -> Result<()> {
    out.name_format("BibTeX");
    let mut abbreviations = FxHashMap::default();
    let mut next = std::iter::from_fn(|| text.next_line()).find(|(_, line)| entry_kind(line).is_some());
    // A line that starts an entry ends the one before, so a missing brace costs one entry.
    while let Some((line, mut chunk)) = next.take() {
        while let Some((number, more)) = text.next_line() {
            if entry_kind(&more).is_some() {
                next = Some((number, more));
                break;
            }
            chunk.extend(["\n", &more]);
        }
        // Most programs mean `\}` as a character, but a Windows path may end with a backslash.
        let parse = |honours_escapes| {
            Parser { rest: &chunk, abbreviations: &abbreviations, honours_escapes }.entries()
        };
        let Some(entries) = parse(true).or_else(|| parse(false)) else {
            out.skip(line, "The entry lacks a closing brace, a quote or an equals sign.").await?;
            continue;
        };
        for entry in entries {
            match entry.kind.as_str() {
                "string" => abbreviations.extend(entry.fields),
                _ => {
                    let (record, unused) = entry.into_record();
                    out.put_with(line, record, unused).await?;
                }
            }
        }
    }
    Ok(())
}

/// The `article` of a text that starts with `@article{`.
pub(super) fn entry_kind(text: &str) -> Option<&str> {
    let text = text.trim_start().strip_prefix('@')?;
    let (kind, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    (kind.len() > 2 && rest.trim_start().starts_with(['{', '('])).then_some(kind)
}

impl Entry {
    fn into_record(mut self) -> (Record, Unused) {
        let mut record = Record { id: self.key, ..Record::default() };
        self.fields.retain(|_, value| !value.trim().is_empty());
        for (thing, names) in FIELDS {
            // A record has only the year of a date.
            let take = |&name| {
                if name == "date" { self.fields.get(name).cloned() } else { self.fields.remove(name) }
            };
            let value = names.iter().find_map(take);
            if let (Some(value), Some(meaning)) = (value, roles::meaning(thing)) {
                let value = if thing == "doi" { clean::one_line(&value) } else { plain(&value) };
                meaning.role.fill(&mut record, thing, value);
            }
        }
        let byline = self.fields.remove("author").or(self.fields.remove("authors")).unwrap_or_default();
        // Web of Science once wrapped whole bylines in a second pair of braces.
        let inner = byline.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        let byline =
            inner.filter(|inner| inner.matches(',').count() > 1 && !inner.contains('}')).unwrap_or(&byline);
        record.authors =
            bylines::split(byline, Separator::And).iter().flat_map(|name| people(name)).collect();
        if let Some(list) = self.fields.remove("orcid-numbers") {
            ids::hand_out(&mut record.authors, &list.replace('\n', ";"));
        }
        // Another form of the byline.
        self.fields.remove("af");
        let mut unused: Unused = self.fields.into_iter().map(unused_field).collect();
        unused.sort();
        (record, unused)
    }
}

fn unused_field((name, value): (String, String)) -> (String, String) {
    let is_link_or_path =
        ["file", "pdf", "eprint"].contains(&name.as_str()) || name.contains("url") || value.contains("://");
    match name.as_str() {
        "editor" => {
            let editors = bylines::split(&value, Separator::And).into_iter().filter(|one| *one != "others");
            (name, plain(&editors.collect::<Vec<_>>().join("; ")))
        }
        "address" | "location" => ("place".to_owned(), plain(&value)),
        "cited-references" | "researcherid-numbers" => (name, plain(&value.replace('\n', "; "))),
        _ if is_link_or_path => (name, clean::one_line(&value)),
        _ => (name, plain(&value)),
    }
}

/// Without TeX. Not for links and paths, whose `~` and `--` are their own.
fn plain(value: &str) -> String {
    clean::one_line(&tex::remove(value).replace("---", "—").replace("--", "–"))
}

/// One item of an author field. Braces keep a group's name whole.
fn people(item: &str) -> Vec<Name> {
    let plain = tex::remove(item);
    let part = |key: &str| {
        let mut parts = plain.split(',').filter_map(|part| part.split_once('='));
        parts.find(|(own, _)| own.trim() == key).map_or("", |(_, value)| value.trim().trim_matches('"'))
    };
    if !part("family").is_empty() {
        // BibLaTeX's extended form: `family=Wael, given=Piet, prefix=de`
        let family = format!("{} {}", part("prefix"), part("family"));
        bylines::person(&bylines::from_parts(&family, part("suffix"), part("given"))).into_iter().collect()
    } else if item.starts_with('{') && item.ends_with('}') {
        bylines::person(&plain).into_iter().collect()
    } else {
        bylines::people(&plain)
    }
}

struct Parser<'a> {
    rest: &'a str,
    abbreviations: &'a FxHashMap<String, String>,
    honours_escapes: bool,
}

impl<'a> Parser<'a> {
    fn entries(mut self) -> Option<Vec<Entry>> {
        let mut entries = Vec::new();
        while let Some(kind) = entry_kind(self.rest).map(str::to_lowercase) {
            if kind == "comment" || kind == "preamble" {
                break;
            }
            self.until(&['{', '('])?;
            let closer = if self.rest.starts_with('{') { '}' } else { ')' };
            self.rest = &self.rest[1..];
            let has_key = self.rest.find([',', '=', '}']).is_some_and(|at| !self.rest[at..].starts_with('='));
            let key = if has_key { self.until(&[',', '}'])?.trim().to_owned() } else { String::new() };
            entries.push(Entry { kind, key, fields: self.fields(closer)? });
        }
        Some(entries)
    }

    fn fields(&mut self, closer: char) -> Option<FxHashMap<String, String>> {
        let mut fields = FxHashMap::default();
        loop {
            self.rest = self.rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
            if self.eat('%') {
                self.until(&['\n'])?;
            } else if self.eat(closer) {
                return Some(fields);
            } else {
                let name = self.until(&['=', '{', '}'])?.trim().to_lowercase();
                let value = self.eat('=').then(|| self.value(closer))??;
                fields.entry(name).or_insert(value);
            }
        }
    }

    /// Pieces in braces, in quotes or bare, joined by `#`.
    fn value(&mut self, closer: char) -> Option<String> {
        let mut value = String::new();
        loop {
            if self.eat('{') {
                value.push_str(self.enclosed(b'}')?);
            } else if self.eat('"') {
                value.push_str(self.enclosed(b'"')?);
            } else {
                let word = self.until(&[',', '#', '\n', closer])?.trim();
                let full = self.abbreviations.get(&word.to_lowercase());
                value.push_str(
                    full.filter(|full| value.len() + full.len() <= MOST_ABBREVIATED_BYTES)
                        .map_or(word, |full| full),
                );
            }
            if !self.eat('#') {
                return Some(value);
            }
        }
    }

    fn enclosed(&mut self, closer: u8) -> Option<&'a str> {
        let (mut depth, mut is_escaped) = (0usize, false);
        for (at, byte) in self.rest.bytes().enumerate() {
            match byte {
                _ if std::mem::take(&mut is_escaped) => {}
                b'\\' => is_escaped = self.honours_escapes,
                _ if byte == closer && depth == 0 => {
                    let inside = &self.rest[..at];
                    self.rest = &self.rest[at + 1..];
                    return Some(inside);
                }
                b'{' => depth += 1,
                b'}' => depth = depth.checked_sub(1)?,
                _ => {}
            }
        }
        None
    }

    fn until(&mut self, ends: &[char]) -> Option<&'a str> {
        let before;
        (before, self.rest) = self.rest.split_at(self.rest.find(ends)?);
        Some(before)
    }

    fn eat(&mut self, expected: char) -> bool {
        self.rest.trim_start().strip_prefix(expected).map(|rest| self.rest = rest).is_some()
    }
}
