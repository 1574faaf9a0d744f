//! Cutting a byline that is one string into its people.

mod commas;
mod marks;
mod several;
pub(super) mod shape;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use self::commas::{comma_pieces, grouped, paired};
pub(super) use self::marks::is_degree;
pub(super) use self::several::is_suspect;
use super::{clean, ids, roles};
use crate::corpus::{Name, Record};

/// What stands between the names of a byline.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Separator {
    /// Whatever each byline seems to use.
    Automatic,
    Semicolon,
    Bar,
    Line,
    And,
    /// `Ada Moor, Bo Lind and Cy Park`
    Comma,
    /// `Moor, Ada, Lind, Bo`
    CommaPairs,
    None,
    /// Whatever the user says.
    Other(String),
}

const SEMICOLONS: [char; 3] = [';', '；', '、'];

impl Separator {
    /// The separator of a column, and whether its bylines leave no doubt about it.
    pub(super) fn of_column(bylines: &[&str]) -> (Self, bool) {
        let count = |test: &dyn Fn(&str) -> bool| bylines.iter().filter(|byline| test(byline)).count();
        let with_several = count(&|byline| split(byline, Self::Automatic).len() > 1);
        for separator in [Self::Semicolon, Self::Bar] {
            // Where a column has such a separator, its commas lie inside names.
            let marked =
                count(&|byline| split(byline, separator.clone()).len() > 1 && !ends_with_groups(byline));
            let inverted = count(&|byline| are_inverted(&split(byline, separator.clone())));
            if marked > 0
                && (marked * 2 >= with_several || (inverted == marked && marked * 10 >= with_several))
            {
                return (separator, true);
            }
        }
        let inverted = count(&|byline| are_inverted(&split(byline, Self::And)));
        if inverted > 0
            && inverted == count(&|byline| split(byline, Self::And).len() > 1)
            && inverted * 3 >= with_several
        {
            return (Self::And, true);
        }
        let is_two_parts =
            |byline: &str| split(byline, Self::Comma).len() == 2 && split(byline, Self::And).len() == 1;
        let is_one_name = |byline: &str| split(byline, Self::Automatic).len() == 1;
        let as_one = count(&|byline| is_two_parts(byline) && is_one_name(byline));
        let as_two = count(&|byline| is_two_parts(byline) && !is_one_name(byline));
        if as_two > 0 && as_two == with_several && as_one >= 4 * as_two {
            return (Self::Semicolon, true);
        }
        (Self::Automatic, as_one.min(as_two) * 4 <= as_one.max(as_two))
    }
}

/// Adds the people of a byline to a record, and the affiliations and addresses written with them.
pub(crate) fn add(record: &mut Record, byline: &str, separator: Separator) {
    // An entity ends with a semicolon.
    let byline = html_escape::decode_html_entities(byline);
    let names = match separator {
        Separator::None | Separator::Other(_) => split(&byline, separator),
        _ => split(&marks::remove(&byline), separator)
            .iter()
            .flat_map(|name| several::people_in(name))
            .collect(),
    };
    for written in names {
        let mut written = marks::without_pointers(&written);
        if let Some((name, address)) = with_address(written) {
            roles::append_field(record, "emails", address);
            written = name;
        }
        let mut id = None;
        if let Some((name, note)) = bracketed(written, '(', ')') {
            id = ids::parse(note);
            // After "Last, First" it is another given name, and a small number tells namesakes apart.
            let is_affiliation =
                name.contains(' ') && !name.contains(',') && note.contains(char::is_alphabetic);
            if id.is_none() && is_affiliation {
                roles::append_field(record, "affiliations", note);
            }
            if id.is_some() || is_affiliation {
                written = name;
            }
        }
        record.authors.extend(person(written).map(|name| Name { ids: id.into_iter().collect(), ..name }));
    }
}

/// The people in a field that is meant for one.
pub(super) fn people(field: &str) -> Vec<Name> {
    let names = split(&marks::remove(&html_escape::decode_html_entities(field)), Separator::Semicolon);
    names.iter().flat_map(|name| several::people_in(name)).filter_map(|name| person(&name)).collect()
}

/// One name without its markup and address, unless it stands for nobody.
pub(super) fn person(written: &str) -> Option<Name> {
    let written = clean::line(written);
    let written = with_address(&written).map_or(written.as_str(), |(name, _)| name);
    // Programs write "null" for a missing part. The surname Null has a capital.
    let is_missing = |word: &&str| matches!(word.trim_end_matches(','), "null" | "undefined");
    let written = written.split(' ').filter(|word| !is_missing(word)).collect::<Vec<_>>().join(" ");
    let written = written.trim_matches([',', ';', ' ']);
    // Chinese puts nothing between a surname and a given name.
    let unparted = written.replacen([',', '，'], "", 1).replace(' ', "");
    let is_chinese =
        written.chars().nth(1).is_some_and(|c| ",，".contains(c)) && shape::is_ideographic(&unparted);
    let is_group = written.ends_with('.') && shape::is_organisation(written) && !written.ends_with("Inc.");
    as_written(if is_chinese {
        &unparted
    } else if is_group {
        written.trim_end_matches('.')
    } else {
        written
    })
}

/// A name, and the e-mail address after it.
fn with_address(written: &str) -> Option<(&str, &str)> {
    let enclosed = [('<', '>'), ('(', ')'), ('[', ']')]
        .into_iter()
        .find_map(|(open, close)| bracketed(written, open, close));
    enclosed.or(written.rsplit_once(' ')).filter(|(_, address)| address.contains('@'))
}

/// Whether there are several names, all as `Last, First`.
fn are_inverted(names: &[String]) -> bool {
    names.len() > 1
        && names.iter().all(|name| comma_pieces(name).len() == 2)
        && names.iter().any(|name| grouped(comma_pieces(name)).len() == 1)
}

/// Whether semicolons only set off groups from a list of people, as in PubMed's bylines.
fn ends_with_groups(byline: &str) -> bool {
    let parts = split(byline, Separator::Semicolon);
    parts.len() > 1
        && parts[1..].iter().all(|part| shape::is_organisation(part))
        && grouped(comma_pieces(&parts[0])).len() > 1
}

pub(super) fn as_written(written: &str) -> Option<Name> {
    let bare = written.trim().trim_matches(['[', ']', '.']);
    let is_nobody = ["others", "et al", "anonymous"].iter().any(|word| bare.eq_ignore_ascii_case(word));
    (!is_nobody && !clean::is_placeholder(written)).then(|| written.trim().into())
}

/// `Last, First`, or `Last, Jr., First`, from whichever parts there are.
pub(super) fn from_parts(family: &str, suffix: &str, given: &str) -> String {
    [family, suffix, given]
        .map(str::trim)
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(", ")
}

pub(super) fn split(byline: &str, separator: Separator) -> Vec<String> {
    let byline = byline.replace('\u{a0}', " ");
    let byline = byline.trim();
    let at = |marks: &[char]| owned(outside_brackets(byline, |rest| length_of(rest, marks)));
    let at_commas = |group: fn(Vec<String>) -> Vec<String>| {
        outside_brackets(byline, conjunction).into_iter().flat_map(|part| group(comma_pieces(part))).collect()
    };
    let names = match separator {
        Separator::Automatic => return split_automatically(byline),
        Separator::Semicolon => at(&SEMICOLONS),
        Separator::Bar => at(&['|']),
        Separator::Line => at(&['\n']),
        Separator::And => owned(outside_brackets(byline, conjunction)),
        Separator::Comma => at_commas(|pieces| pieces),
        Separator::CommaPairs => at_commas(paired),
        Separator::None => owned(vec![byline]),
        Separator::Other(mark) if mark.is_empty() => owned(vec![byline]),
        Separator::Other(mark) => owned(byline.split(&mark).collect()),
    };
    let bare = |name: String| {
        let name = name.strip_prefix("and ").or(name.strip_prefix("& ")).unwrap_or(&name);
        name.trim_end_matches('.').strip_suffix(" et al").unwrap_or(name).to_owned()
    };
    names.into_iter().map(bare).collect()
}

fn split_automatically(byline: &str) -> Vec<String> {
    if let Some(names) = quoted_list(byline) {
        return names;
    }
    let holds = |marks: &[char]| outside_brackets(byline, |rest| length_of(rest, marks)).len() > 1;
    let parts = outside_brackets(byline, conjunction);
    let is_wrapped = parts.len() > 1 || byline.contains(",\n");
    let separator = if holds(&SEMICOLONS) {
        if ends_with_groups(byline) {
            let mut parts = split(byline, Separator::Semicolon);
            let people = grouped(comma_pieces(&parts.remove(0)));
            return [people, parts].concat();
        }
        Separator::Semicolon
    } else if holds(&['|']) {
        Separator::Bar
    } else if holds(&['\n']) && !is_wrapped {
        Separator::Line
    } else if parts.len() > 1 && parts.iter().all(|part| comma_pieces(part).len() == 2) {
        Separator::And
    } else {
        let parts = parts.into_iter().flat_map(several::at_other_joints);
        let names = parts.flat_map(|part| grouped(comma_pieces(&part)));
        return names.flat_map(|name| split(&name, Separator::None)).collect();
    };
    split(byline, separator)
}

/// `['Ada Moor', "Bo O'Lind"]`, as data frames write a list into a cell.
fn quoted_list(byline: &str) -> Option<Vec<String>> {
    let mut rest = byline.strip_prefix('[')?.strip_suffix(']')?.trim();
    let mut names = Vec::new();
    while let Some(quote) = rest.chars().next() {
        let (name, after) = rest.strip_prefix(['\'', '"'])?.split_once(quote)?;
        names.push(name.to_owned());
        rest = after.trim_start_matches([',', ' ']);
    }
    Some(names)
}

/// Cuts where `separator_length` finds one, but not inside brackets or braces.
fn outside_brackets(text: &str, separator_length: impl Fn(&str) -> Option<usize>) -> Vec<&str> {
    // A bracket that is never closed protects nothing.
    let last_closer = text.rfind([')', '}', ']']).unwrap_or(0);
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0usize);
    for (at, character) in text.char_indices() {
        match character {
            '(' | '{' | '[' => depth += 1,
            ')' | '}' | ']' => depth = depth.saturating_sub(1),
            _ if at >= start && (depth == 0 || at > last_closer) => {
                if let Some(length) = separator_length(&text[at..]) {
                    parts.push(&text[start..at]);
                    start = at + length;
                }
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts
}

fn length_of(text: &str, marks: &[char]) -> Option<usize> {
    text.chars().next().filter(|first| marks.contains(first)).map(char::len_utf8)
}

fn conjunction(text: &str) -> Option<usize> {
    let rest = text.strip_prefix(char::is_whitespace)?;
    let after = ["and", "AND", "&"].iter().find_map(|word| rest.strip_prefix(word))?;
    after.starts_with(char::is_whitespace).then_some(text.len() - after.len())
}

fn owned(parts: Vec<&str>) -> Vec<String> {
    parts.into_iter().map(str::trim).filter(|part| !part.is_empty()).map(str::to_owned).collect()
}

/// The text before a closing pair of brackets, and the text inside them.
fn bracketed(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    let (text, mut depth) = (text.strip_suffix(close)?, 1);
    let start = text.rfind(|character| {
        depth += i32::from(character == close) - i32::from(character == open);
        depth == 0
    })?;
    let (before, inside) = (&text[..start], &text[start + open.len_utf8()..]);
    (!before.trim().is_empty()).then_some((before.trim_end_matches(['*', ' ']), inside))
}

#[cfg(test)]
mod tests;
