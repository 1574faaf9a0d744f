//! Telling a document's title, byline, abstract and body apart.

use std::ops::Range;

use super::line::{Joiner, Line, Style, usual_size};
use super::{Document, byline, headings};
use crate::corpus::identity::fold;
use crate::import::bylines::shape;
use crate::import::clean;

/// A title page and a cover may come before the abstract.
const FRONT_PAGES: usize = 3;
const FRONT_LINES: usize = 250;
/// In a document without pages, a title is among this many paragraphs.
const FRONT_PARAGRAPHS: usize = 8;
/// In points. A margin with notes is narrower.
const NARROWEST_COLUMN: f32 = 165.0;
const LONGEST_TITLE: usize = 40;
const LONGEST_ABSTRACT: usize = 600;

#[derive(Default)]
pub(super) struct Parts {
    pub(super) title: String,
    pub(super) authors: Vec<String>,
    pub(super) summary: String,
    /// What follows the abstract, without references and without what names the authors.
    pub(super) body: String,
    pub(super) year: Option<i32>,
    pub(super) doi: Option<String>,
}

impl Parts {
    pub(super) fn of(document: &Document) -> Self {
        let Document { lines, is_paged, .. } = document;
        let (joiner, usual) = (Joiner::new(lines, *is_paged), usual_size(lines));
        let front =
            &lines[..lines.iter().take(FRONT_LINES).take_while(|line| line.page < FRONT_PAGES).count()];
        let is_heading = |line: &Line| {
            line.style == Style::Abstract || headings::after_abstract_heading(&line.text).is_some()
        };
        let prose_before = |place: usize| front[..place].iter().filter(|line| line.word_count() > 60).count();
        let heading = front.iter().position(is_heading).filter(|&place| prose_before(place) < 2);

        let head = head(document, front, heading);
        let head_lines: Vec<_> = head.iter().map(|&place| &lines[place]).collect();
        let title = Some(title(document, &head_lines)).filter(|title| !title.is_empty());
        let title = title.or_else(|| title_like_a_name(&head_lines)).unwrap_or_default();
        let is_in_column =
            |line: &Line| is_prose(line) && (!is_paged || line.right - line.left > NARROWEST_COLUMN);
        let byline_end =
            title.end + head_lines[title.end..].iter().take_while(|line| !is_in_column(line)).count();
        let (mut authors, mut signed) = byline::find(&head_lines[title.end..byline_end]);
        signed.iter_mut().for_each(|place| *place += title.end);
        // Essays, and some journals, have the name above the title.
        if authors.is_empty() && !head_lines.iter().any(|line| byline::is_withheld(&line.text)) {
            (authors, signed) = byline::find(&head_lines[..title.start]);
        }
        let last_signed =
            signed.iter().copied().chain(title.clone()).max().map_or(0, |place| head[place] + 1);
        let first_prose = head.get(byline_end).map(|&highest| {
            // Of two columns the right one may start a little higher.
            let is_level =
                |place: &&usize| is_in_column(&lines[**place]) && lines[**place].y < lines[highest].y + 40.0;
            let mut start = *head[byline_end..].iter().filter(is_level).min().unwrap_or(&highest);
            while *is_paged
                && start > last_signed
                && lines[start].is_under(&lines[start - 1], 1.5)
                && lines[start].has_size_of(&lines[start - 1])
                && !byline::is_address(&lines[start - 1].text)
            {
                start -= 1;
            }
            start
        });
        let has_title_page = *is_paged
            && (!authors.is_empty() || head_lines[title.clone()].iter().any(|line| line.size > 1.2 * usual));
        let summary = match (heading, first_prose) {
            (Some(heading), _) => summary(lines, abstract_start(lines, heading, *is_paged), *is_paged),
            (None, Some(start)) if has_title_page && is_set_apart(lines, start) => {
                summary(lines, start, true)
            }
            (None, _) => 0..0,
        };
        let body_start = match first_prose {
            _ if !summary.is_empty() => summary.end,
            Some(start) if *is_paged && !authors.is_empty() => start,
            _ => last_signed,
        };
        let is_head = |place: &usize| {
            let head = if summary.is_empty() { &[] } else { &head[..byline_end] };
            head.contains(place) || Some(*place) == heading
        };
        let is_signed =
            |place: &usize| title.clone().chain(signed.iter().copied()).any(|own| head[own] == *place);
        // A word processor draws a box with the abstract after the text that lies below it.
        let is_below = |place: &usize| {
            let (line, last) = (&lines[*place], &lines[summary.end - 1]);
            *is_paged && line.page == last.page && line.y > last.y && is_in_column(line)
        };
        let early = (0..summary.start).filter(is_below).min().map_or(0..0, |start| start..summary.start);
        let own = early
            .chain(body_start..back_matter(lines))
            .filter(|place| *place >= front.len() || !(is_head(place) || is_signed(place)));
        let body = body(document, own.map(|place| &lines[place]), &joiner, &authors, !summary.is_empty());

        let text = joiner.join(lines[summary.clone()].iter().filter(|line| !line.is_running_head));
        let outside = |(place, line): &(usize, &Line)| {
            line.page == 0
                && !summary.contains(place)
                && (!is_prose(line) || line.size < 0.95 * usual || headings::is_notice(&line.text))
                && (*is_paged || *place < body_start)
        };
        let imprint: Vec<_> =
            front.iter().enumerate().filter(outside).map(|(_, line)| line.text.as_str()).collect();
        let title = clean::one_line(&joiner.join(head_lines[title].iter().copied()));
        Self {
            title: title.trim_end_matches(['*', '∗', '⋆', '†', '‡', '☆', '✩', ' ']).to_owned(),
            authors,
            summary: headings::after_abstract_heading(&text).unwrap_or(&text).trim().to_owned(),
            body,
            year: year(&imprint),
            doi: imprint.iter().find_map(|line| doi(line)),
        }
    }
}

/// The places of the lines that may hold the title and the byline, from top to bottom and left to right.
fn head(document: &Document, front: &[Line], heading: Option<usize>) -> Vec<usize> {
    if !document.is_paged {
        let opening = || front.iter().take(FRONT_PARAGRAPHS).take_while(|line| !is_prose(line)).count();
        return (0..heading.unwrap_or_else(opening)).collect();
    }
    let page = front.first().map_or(0, |line| line.page);
    let floor = heading
        .map(|place| &front[place])
        .filter(|line| line.page == page)
        .map_or(f32::MAX, |line| line.y - 1.0);
    let mut places: Vec<_> =
        (0..front.len()).filter(|&place| front[place].page == page && front[place].y < floor).collect();
    // The lines of a large title stay together, whatever stands beside them.
    let large = 1.25 * usual_size(&document.lines);
    let mut tops: Vec<&Line> = Vec::new();
    for (place, line) in front.iter().enumerate() {
        let goes_on = place > 0
            && line.size > large
            && line.has_size_of(&front[place - 1])
            && line.is_under(&front[place - 1], 2.1);
        tops.push(if goes_on { tops[place - 1] } else { line });
    }
    places.sort_by(|&one, &other| tops[one].y.total_cmp(&tops[other].y));
    for row in places.chunk_by_mut(|&one, &other| tops[other].y - tops[one].y < 2.0) {
        row.sort_by(|&one, &other| tops[one].left.total_cmp(&tops[other].left));
    }
    places
}

/// The run of lines that is largest, where one counts as larger if names follow it.
fn title(document: &Document, head: &[&Line]) -> Range<usize> {
    let usual = usual_size(&document.lines);
    let mut best = (0.0, 0..0);
    let (mut start, mut prose) = (0, 0);
    while start < head.len() && prose < 8 {
        let goes_on = |pair: &&[&Line]| {
            let (above, line) = (pair[0], pair[1]);
            let is_beside = (line.y - above.y).abs() < 2.0 && line.has_size_of(above);
            let is_open = above.text.ends_with(':') && line.size > usual;
            let is_alike =
                line.has_size_of(above) && (line.font == above.font || byline::names(&line.text).is_empty());
            let is_subtitle = above.style == Style::Title && line.style == Style::Title;
            is_subtitle
                || (document.is_paged
                    && line.size > 1.05 * usual
                    && (is_beside || (line.is_under(above, 2.1) && (is_alike || is_open))))
                || (document.is_paged
                    && line.looks_like(above)
                    && line.is_under(above, 1.5)
                    && byline::names(&line.text).is_empty())
        };
        let run = start..start + 1 + head[start..].windows(2).take_while(goes_on).count();
        let (first, lines) = (head[start], &head[run.clone()]);
        let text = lines.iter().map(|line| line.plain()).collect::<Vec<_>>().join(" ");
        let words: usize = lines.iter().map(|line| line.word_count()).sum();
        let letters = text.chars().filter(|c| c.is_alphabetic()).count();
        let next = || head[run.end..].iter().take(3);
        let is_journal = next().any(|line| line.text.starts_with("journal homepage"));
        let is_stated = first.style == Style::Title || (words > 1 && fold(&text) == document.title_hint);
        let is_large = first.size > 1.05 * usual || first.style == Style::Heading;
        let is_labelled = text.split_once(':').is_some_and(|(label, _)| !label.contains(' ')) && words < 5;
        let is_plain_text = text.ends_with(['.', ','])
            || is_labelled
            || !byline::names(&text).is_empty()
            || shape::is_class_detail(&text);
        let is_code = words == 1 && text.contains(|c: char| c.is_ascii_digit());
        let fits = !is_code
            && letters >= 3
            && letters * 2 > text.chars().count()
            && words <= LONGEST_TITLE
            && (is_large || !is_plain_text);
        if is_stated
            || (fits
                && !is_journal
                && !headings::is_banner(&text)
                && !headings::starts_section(&Line { style: Style::Plain, ..first.clone() }))
        {
            let is_signed =
                next().any(|line| byline::is_withheld(&line.text) || !byline::names(&line.text).is_empty());
            let factors = [
                (is_stated, 3.0),
                (is_signed, 1.4),
                (words < 3, 0.75),
                (first.is_running_head, 0.6),
                (first.style == Style::Heading, 1.2),
            ];
            let merit = factors
                .iter()
                .filter(|(applies, _)| *applies)
                .fold(first.size, |merit, (_, factor)| merit * factor);
            if merit > best.0 {
                best = (merit, run.clone());
            }
        }
        prose += lines.iter().filter(|line| is_prose(line) && line.size <= 1.05 * usual).count();
        start = run.end;
    }
    best.1
}

/// "Climate Change Matters" has the shape of a name. It follows the class and the date, or else it comes first.
fn title_like_a_name(head: &[&Line]) -> Option<Range<usize>> {
    let start = head.iter().rposition(|line| shape::is_class_detail(&line.text)).map_or(0, |last| last + 1);
    let line = head.get(start)?;
    let is_title =
        shape::is_full_name(&line.text) && !line.text.contains('.') && !line.text.starts_with("Name");
    is_title.then_some(start..start + 1)
}

/// Whether a line is part of a sentence: long, and mostly in small letters.
fn is_prose(line: &Line) -> bool {
    let small = line
        .text
        .split(' ')
        .filter(|word| word.starts_with(char::is_lowercase) && !word.contains('@'))
        .count();
    line.word_count() >= 25 && !line.text.contains(',')
        || (small >= 6 && small * 5 >= line.word_count() * 3 && line.size < 13.0)
}

/// Whether a first paragraph without a heading is an abstract: it is set unlike the text, or a section follows it.
fn is_set_apart(lines: &[Line], start: usize) -> bool {
    let next = lines.get(summary(lines, start, true).end);
    next.is_some_and(|next| next.page == lines[start].page)
}

/// The first line of an abstract. Another column may be drawn between it and its heading.
fn abstract_start(lines: &[Line], heading: usize, is_paged: bool) -> usize {
    if headings::after_abstract_heading(&lines[heading].text) != Some("") {
        return heading;
    }
    let near = heading.saturating_sub(40)..lines.len().min(heading + 40);
    let below = near.filter(|&place| is_paged && lines[place].is_under(&lines[heading], 4.0));
    below.min_by(|&one, &other| lines[one].y.total_cmp(&lines[other].y)).unwrap_or(heading + 1)
}

/// The lines of an abstract, from its first to the next heading, or to where the type changes.
fn summary(lines: &[Line], first: usize, is_paged: bool) -> Range<usize> {
    let Some(model) = lines.iter().skip(first).take(3).max_by_key(|line| line.text.len()) else {
        return 0..0;
    };
    let mut words = 0;
    let goes_on = |&place: &usize| {
        let (above, line) = (&lines[place - 1], &lines[place]);
        words += above.word_count();
        let has_ended = above.text.ends_with(['.', '?', '!', '。', ')']) || above.plain().ends_with('.');
        let is_apart = if is_paged {
            let is_far = line.page == above.page && line.y > above.y && !line.is_under(above, 2.6);
            let is_other_type = !line.has_size_of(model)
                || (line.font != model.font && line.word_count() < 4 && !line.text.ends_with('.'));
            has_ended
                && words > 15
                && (is_other_type || is_far)
                && !is_subheading(line)
                && !is_subheading(above)
        } else {
            (above.style == Style::Abstract && line.style != Style::Abstract && words > 15)
                || (words > 40 && line.word_count() < 6 && !is_subheading(line))
        };
        words < LONGEST_ABSTRACT
            && !is_apart
            && !headings::starts_keywords(line)
            && !headings::starts_section(line)
    };
    first..first + 1 + (first + 1..lines.len()).take_while(goes_on).count()
}

/// The headings inside a medical abstract.
fn is_subheading(line: &Line) -> bool {
    let starts = ["Background", "Objective", "Purpose", "Method", "Result", "Finding", "Conclusion"];
    starts.iter().any(|start| line.text.starts_with(start))
}

/// Where thanks and references start. A book has them after each chapter, so only the last ones count.
fn back_matter(lines: &[Line]) -> usize {
    let mut places =
        (lines.len() / 5..lines.len()).rev().filter(|&place| headings::starts_back_matter(&lines[place]));
    let Some(last) = places.next() else { return lines.len() };
    places.take_while(|place| last - place < 60).last().unwrap_or(last)
}

fn body<'a>(
    document: &Document,
    lines: impl Iterator<Item = &'a Line>,
    joiner: &Joiner,
    authors: &[String],
    is_paper: bool,
) -> String {
    // Notes, captions and tables are in smaller type.
    let smallest = if document.is_paged { 0.92 * usual_size(&document.lines) } else { 0.0 };
    let lines: Vec<_> = lines.filter(|line| !line.is_running_head && line.size >= smallest).collect();
    let names: Vec<_> = authors.iter().map(|name| fold(name)).collect();
    let is_about_authors = |block: &[&Line]| {
        let words: usize = block.iter().map(|line| line.word_count()).sum();
        let is_signature = |line: &&Line| names.iter().any(|name| fold(&line.text).contains(name));
        let is_first_page = block[0].page == 0 && (document.is_paged || words < 40);
        (words < 25 && block.iter().any(is_signature))
            || (is_paper
                && is_first_page
                && words < 110
                && block.iter().any(|line| headings::is_notice(&line.text) || is_signature(line)))
    };
    let blocks = lines
        .chunk_by(|above, line| document.is_paged && line.has_size_of(above) && line.is_under(above, 1.5));
    joiner.join(blocks.filter(|block| !is_about_authors(block)).flatten().copied())
}

/// The year of a copyright notice, a date of publication or the name of the proceedings.
fn year(imprint: &[&str]) -> Option<i32> {
    let cues = [
        "©",
        "copyright",
        "published",
        "proceedings",
        "conference",
        "vol.",
        "volume",
        "accepted",
        "preprint",
        "to appear",
    ];
    let years = |line: &str| {
        let numbers = line.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| word.len() == 4);
        numbers.filter_map(|word| word.parse().ok()).find(|year| (1900..2100).contains(year))
    };
    let cued = |cue: &&str| {
        imprint
            .iter()
            .filter(|line| !line.contains("et al") && line.to_lowercase().contains(cue))
            .find_map(|line| years(line))
    };
    let dated = || imprint.iter().take(30).filter(|line| shape::is_date(line)).find_map(|line| years(line));
    cues.iter().find_map(cued).or_else(dated)
}

fn doi(line: &str) -> Option<String> {
    clean::doi(&line[line.to_ascii_lowercase().find("doi")?..])
}
