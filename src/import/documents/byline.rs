//! The names among the lines between a title and an abstract.
//!
//! An address can look like a name, so a line counts only if it is set like the first names, and does not go on
//! from an affiliation.

use super::line::{Line, RAISED, Style};
use crate::import::bylines::{self, shape};

/// A line at most this many ems under another belongs to its block.
const BLOCK: f32 = 1.65;
const INTRODUCTIONS: [&str; 7] =
    ["written by ", "by ", "authors:", "author:", "name:", "student:", "submitted by "];

/// The names, and the places among `lines` of those that hold them. The lines are in reading order.
pub(super) fn find(lines: &[&Line]) -> (Vec<String>, Vec<usize>) {
    // At the head of an essay, a name with "Ms." or "Dr." is the teacher's.
    let has_student =
        lines.iter().any(|line| !shape::is_teacher(&line.text) && !names(&line.text).is_empty());
    let is_teacher = |line: &Line| has_student && shape::is_teacher(&line.text);
    let is_byline = |&place: &usize| !names(&lines[place].text).is_empty() && !is_teacher(lines[place]);
    let above = |place: usize| (0..place).rev().find(|&other| lines[place].is_under(lines[other], BLOCK));
    let is_sure = |&place: &usize| {
        let line = lines[place];
        let below = lines[place..].iter().find(|other| other.is_under(line, 4.0));
        line.style == Style::Author
            || line.text.contains([RAISED, ',', '.', '∗', '*'])
            || names(&line.text).len() > 1
            || without_introduction(&line.text).len() < line.text.len()
            || below.is_some_and(|below| is_address(&below.text) || below.looks_like(line))
    };
    let end = lines.iter().position(|line| is_withheld(&line.text)).unwrap_or(lines.len());
    let follows_address = |place: usize| above(place).is_some_and(|above| is_address(&lines[above].text));
    let candidates = || (0..end).filter(is_byline).filter(|&place| !follows_address(place));
    // Editors are named in smaller type, in a margin.
    let largest = candidates().filter(is_sure).map(|place| lines[place].size).fold(0.0, f32::max);
    let is_author = |place: &usize| is_sure(place) && lines[*place].size >= 0.8 * largest;
    let Some(first) = candidates().find(is_author).or_else(|| candidates().next()) else {
        return Default::default();
    };
    let (mut places, mut bylines) = (Vec::new(), Vec::<String>::new());
    for (place, line) in lines.iter().enumerate().take(end).skip(first) {
        let above = above(place).filter(|_| place > first);
        let continues_address =
            above.is_some_and(|above| !places.contains(&above) && lines[above].looks_like(line));
        let is_alike = line.looks_like(lines[first])
            || (line.first_type.0 != 0 && line.first_type == lines[first].first_type)
            || line.style == Style::Author;
        if !is_alike
            || continues_address
            || (line.text.starts_with(RAISED) && !lines[first].text.starts_with(RAISED) && !is_byline(&place))
        {
            continue;
        }
        match bylines
            .last_mut()
            .filter(|last| above == places.last().copied() && is_wrapped(last, &line.text))
        {
            Some(last) => last.extend([if last.ends_with('-') { "" } else { " " }, &line.text]),
            None if is_byline(&place) => bylines.push(line.text.clone()),
            None => continue,
        }
        places.push(place);
    }
    let mut found = Vec::new();
    for name in bylines.iter().flat_map(|byline| names(byline)) {
        if !found.contains(&name) {
            found.push(name);
        }
    }
    (found, places)
}

/// The people that a line starts with. An affiliation may follow them.
pub(super) fn names(text: &str) -> Vec<String> {
    let pieces = pieces(text);
    let people = pieces.iter().take_while(|piece| !shape::is_organisation(piece));
    let (names, others): (Vec<_>, Vec<_>) = people.partition(|piece| shape::is_full_name(piece));
    // One name may be cut by the end of the line, and another by its start.
    let is_list =
        others.len() <= names.len().min(2) && others.iter().all(|other| other.split(' ').count() <= 2);
    let is_place = names.len() == 1 && others.len() == 1 && !text.contains(RAISED);
    if is_list && !is_place {
        names.into_iter().map(|name| shape::without_shouting(name)).collect()
    } else {
        Vec::new()
    }
}

/// What a blind submission has in the place of its byline.
pub(super) fn is_withheld(text: &str) -> bool {
    text.len() < 60 && text.to_lowercase().starts_with("anonymous")
}

fn pieces(text: &str) -> Vec<String> {
    let (mut bare, mut characters) = (String::new(), without_introduction(text).chars());
    while let Some(character) = characters.next() {
        match character {
            RAISED => bare.extend(characters.next().map(|_| ',')),
            '(' | '[' | '<' | '{' => bare.extend(characters.find(|c| ")]>}".contains(*c)).map(|_| ',')),
            '’' | '\'' | '.' | '-' | '‐' | ' ' | '@' | ':' | '/' => bare.push(character),
            _ if character.is_ascii_digit() && !bare.ends_with(|c: char| c.is_alphabetic() || c == ',') => {
                bare.push(character)
            }
            '\u{300}'..='\u{36f}' => bare.push(character),
            _ => bare.push(if character.is_alphabetic() { character } else { ',' }),
        }
    }
    let bare = format!(" {bare} ")
        .replace(',', " , ")
        .replace(" and ", ",")
        .replace(" AND ", ",")
        .replace(" und ", ",");
    let is_mark = |piece: &str| {
        piece.chars().filter(|c| c.is_alphabetic()).count() < 2
            || piece.contains('@')
            || piece.ends_with("Member")
            || matches!(piece, "IEEE" | "Fellow" | "Life Fellow" | "Jr." | "Jr" | "ID" | "iD" | "et al.")
            || bylines::is_degree(piece)
    };
    bare.split(',').map(str::trim).filter(|piece| !is_mark(piece)).map(str::to_owned).collect()
}

fn without_introduction(text: &str) -> &str {
    let after =
        |start: &&str| text.split_at_checked(start.len()).filter(|(own, _)| own.eq_ignore_ascii_case(start));
    INTRODUCTIONS.iter().find_map(after).map_or(text, |(_, rest)| rest)
}

pub(super) fn is_address(text: &str) -> bool {
    text.contains('@') || shape::is_organisation(text)
}

/// Whether the end of a line falls inside a name.
fn is_wrapped(above: &str, line: &str) -> bool {
    let (before, after) = (pieces(above), pieces(line));
    let is_part = |piece: Option<&String>| piece.is_some_and(|piece| !shape::is_full_name(piece));
    let is_open = above.ends_with(|c: char| c.is_alphabetic() || ".-".contains(c))
        && above.chars().rev().nth(1) != Some(RAISED);
    before.len() > 1 && is_open && !is_address(line) && (is_part(before.last()) || is_part(after.first()))
}
