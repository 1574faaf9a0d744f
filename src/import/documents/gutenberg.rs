//! Project Gutenberg's header and licence, which are not the author's words.

use super::line::Line;

const CREDITS: [&str; 6] =
    ["produced by", "e-text prepared", "etext prepared", "this etext", "transcribed from", "transcriber"];

pub(super) struct Book<'a> {
    pub(super) title: Option<&'a str>,
    pub(super) author: Option<&'a str>,
    pub(super) text: &'a str,
}

pub(in crate::import) fn is_gutenberg(head: &str) -> bool {
    head.lines().take(500).any(ends_header)
}

/// Any other text is returned whole.
pub(super) fn parts(whole: &str) -> Book<'_> {
    let mut lines = whole.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((*end - line.len()..*end, line))
    });
    let start =
        lines.clone().take(500).filter(|(_, line)| ends_header(line)).last().map_or(0, |(span, _)| span.end);
    let end = lines.find(|(span, line)| span.start >= start && starts_licence(line));
    let (header, mut text) =
        (&whole[..start], &whole[start..end.map_or(whole.len(), |(span, _)| span.start)]);
    while let Some((_, rest)) =
        text.trim_start().split_once("\n\n").filter(|(first, _)| start > 0 && is_credit(first))
    {
        text = rest;
    }
    let field = |name: &str| header.lines().find_map(|line| line.strip_prefix(name)).map(str::trim);
    Book {
        title: field("Title:"),
        author: field("Author:").filter(|name| !matches!(*name, "Various" | "Unknown")),
        text,
    }
}

pub(super) fn trim(lines: &mut Vec<Line>) {
    if let Some(last) = lines.iter().take(500).rposition(|line| ends_header(&line.text)) {
        let credits = lines[last + 1..].iter().take_while(|line| is_credit(&line.text)).count();
        lines.drain(..=last + credits);
    }
    lines.truncate(lines.iter().position(|line| starts_licence(&line.text)).unwrap_or(lines.len()));
}

fn ends_header(line: &str) -> bool {
    starts_with_any(
        line,
        &[
            "start of the project gutenberg",
            "start of this project gutenberg",
            "end*the small print",
            "end the small print",
        ],
    )
}

fn starts_licence(line: &str) -> bool {
    starts_with_any(
        line,
        &["end of the project gutenberg", "end of this project gutenberg", "end of project gutenberg"],
    )
}

fn is_credit(paragraph: &str) -> bool {
    starts_with_any(paragraph, &CREDITS) || (paragraph.len() < 200 && paragraph.trim_end().ends_with("***"))
}

fn starts_with_any(line: &str, starts: &[&str]) -> bool {
    let line = line.trim_start_matches(['*', ' ', '[']);
    starts.iter().any(|start| line.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start)))
}
