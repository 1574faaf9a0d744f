//! The fixed phrases that tell the parts of a paper apart.

use super::line::{Line, Style};
use crate::corpus::identity::fold;

const ABSTRACT: [&str; 11] = [
    "abstract",
    "summary",
    "zusammenfassung",
    "kurzfassung",
    "résumé",
    "resumen",
    "resumo",
    "riassunto",
    "аннотация",
    "摘要",
    "要旨",
];
const AFTER_ABSTRACT: &str = "keyword indexterms categoriesandsubject ccsconcepts generalterms acmreference \
    additionalkeywords jelclass jelcodes pacs msc20 amssubject mathematicssubject schlagworter schlusselworter \
    motscles palabrasclave 关键词";
const BACK_MATTER: &str = "references reference bibliography workscited literaturecited referencesandnotes \
    referencelist literatur literaturverzeichnis bibliographie referencias bibliografia 参考文献 acknowledgments \
    acknowledgements acknowledgment acknowledgement authorcontributions";
/// What journals print above a title, in whole.
const LABELS: &str = "article articles researcharticle originalarticle originalresearch originalpaper research \
    researchpaper review reviewarticle letter letters report openaccess sciencedirect regulararticle \
    originalresearcharticle shortcommunication acceptedmanuscript authormanuscript technicalreport workingpaper \
    nihpublicaccess hhspublicaccess plosone scientificreports preprint draft contents";
const BANNERS: [&str; 14] = [
    "journal of",
    "proceedings of",
    "transactions on",
    "arxiv:",
    "www.",
    "http",
    "contents lists",
    "available online",
    "published as a",
    "published in",
    "under review",
    "submitted to",
    "issn",
    "doi:",
];
const NOTICES: [&str; 16] = [
    "©",
    "copyright",
    "permission to make",
    "permission to copy",
    "all rights reserved",
    "creative commons",
    "corresponding author",
    "correspondence to",
    "equal contribution",
    "contributed equally",
    "manuscript received",
    "was supported",
    "is with the",
    "are with the",
    "proceedings of the",
    "preprint submitted",
];

/// What follows the word "Abstract", if a line starts with that heading. Its letters may be spaced out.
pub(super) fn after_abstract_heading(text: &str) -> Option<&str> {
    ABSTRACT.iter().find_map(|heading| {
        let mut rest = text;
        for letter in heading.chars() {
            rest = rest.trim_start().strip_prefix(|found: char| found.to_lowercase().eq([letter]))?;
        }
        let after = rest.trim_start_matches([' ', '\n', '.', ':', '：', '—', '–', '-', '|']);
        let is_set_off = rest.trim_start().len() > after.len()
            || (rest.starts_with(char::is_whitespace) && after.starts_with(char::is_uppercase));
        (after.is_empty()
            || rest.starts_with('\n')
            || (is_set_off && text.starts_with(|c: char| !c.is_lowercase())))
        .then_some(after)
    })
}

pub(super) fn starts_keywords(line: &Line) -> bool {
    let start = fold(&line.text[..line.text.floor_char_boundary(60)]);
    !line.text.starts_with(char::is_lowercase)
        && AFTER_ABSTRACT.split(' ').any(|heading| start.starts_with(heading))
}

/// Whether a line is the heading of a paper's first section.
pub(super) fn starts_section(line: &Line) -> bool {
    let (number, name) = numbered(line);
    let is_short = line.word_count() <= 8;
    line.style == Style::Heading
        || (is_short
            && matches!(name.as_str(), "introduction" | "einleitung" | "introduccion" | "引言" | "contents"))
        || (is_short
            && matches!(number, "1" | "1." | "I.")
            && line.text[number.len()..].trim_start().starts_with(char::is_uppercase))
}

pub(super) fn starts_back_matter(line: &Line) -> bool {
    let is_run_in = ["Acknowledgments", "Acknowledgements"].iter().any(|word| {
        line.text
            .strip_prefix(word)
            .is_some_and(|rest| rest.starts_with(['.', ':']) || rest.starts_with(" We "))
    });
    is_run_in
        || (line.text.len() < 40
            && !line.text.starts_with(char::is_lowercase)
            && !line.text.ends_with('.')
            && is_among(BACK_MATTER, &numbered(line).1))
}

/// Whether a text names the journal or the kind of article.
pub(super) fn is_banner(text: &str) -> bool {
    let lower = text.to_lowercase();
    is_among(LABELS, &fold(text)) || BANNERS.iter().any(|banner| lower.contains(banner))
}

/// Whether a paragraph of the first page is about the paper's rights or its authors.
pub(super) fn is_notice(text: &str) -> bool {
    let lower = text.to_lowercase();
    text.contains('@') || NOTICES.iter().any(|notice| lower.contains(notice))
}

/// A heading's number, and its folded words.
fn numbered(line: &Line) -> (&str, String) {
    let is_number = |word: &str| word.chars().all(|c| c.is_ascii_digit() || "IVX.".contains(c));
    let text = &line.text[..line.text.floor_char_boundary(80)];
    match text.split_once(' ').filter(|(first, rest)| is_number(first) && !rest.starts_with("N ")) {
        Some((number, name)) => (number, fold(name)),
        None => ("", fold(text)),
    }
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}
