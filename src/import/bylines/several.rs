//! Several people in the place of one. They are parted only where no single name could be written so.

use super::commas::{comma_pieces, grouped, has_initials, is_initials, name_length};
use super::shape::{is_ideographic, is_organisation};
use super::{conjunction, outside_brackets, owned};

/// Slashes and dots, and "and" in other languages.
const JOINTS: [&str; 15] = [
    "/", "·", "•", " + ", " with ", " und ", " et ", " y ", " e ", " en ", " och ", " og ", " ja ", " i ",
    " и ",
];
/// After these a capital may stand inside a name.
const PREFIXES: [&str; 13] =
    ["Mc", "Mac", "De", "Di", "Da", "Du", "La", "Le", "Van", "Fitz", "Al", "El", "Del"];
/// The commonest in China.
const SURNAMES: &str = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖董袁潘蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔張劉陳楊黃趙吳";

pub(super) fn people_in(name: &str) -> Vec<String> {
    // Most names are too short to be two.
    if name.is_ascii() && name.matches(' ').count() < 2 && name.matches(',').count() < 2 {
        return vec![name.to_owned()];
    }
    if is_organisation(name)
        && !name.contains(';')
        && comma_pieces(name).iter().filter(|piece| has_initials(piece)).count() < 2
    {
        return vec![name.to_owned()];
    }
    let parts = owned(outside_brackets(name, conjunction));
    let are_people = parts.len() > 1 && parts.iter().all(|part| is_whole(part));
    let parts = if are_people { parts } else { at_other_joints(name) };
    parts.iter().flat_map(|part| at_commas(part)).flat_map(|part| unglued(&part)).collect()
}

pub(super) fn at_other_joints(byline: &str) -> Vec<String> {
    let cut = |joint: &&str| {
        let parts = owned(outside_brackets(byline, |rest| rest.starts_with(joint).then_some(joint.len())));
        // "Ortega y Gasset" is one surname.
        let are_alike = |pair: &[String]| match (&comma_pieces(&pair[0])[..], &comma_pieces(&pair[1])[..]) {
            ([.., before], [after, ..]) if is_whole(before) && is_whole(after) => true,
            (before, after) => before.len() == 2 && after.len() == 2,
        };
        let is_foreign_name = *joint == "·" && parts.iter().all(|part| is_ideographic(part));
        (parts.len() > 1 && !is_foreign_name && !byline.contains("://") && parts.windows(2).all(are_alike))
            .then_some(parts)
    };
    JOINTS
        .iter()
        .filter(|joint| byline.contains(**joint))
        .find_map(cut)
        .unwrap_or_else(|| vec![byline.to_owned()])
}

/// Whether a name still looks like several people, or holds what no name does.
pub(crate) fn is_suspect(name: &str) -> bool {
    if name.contains('@') || name.contains("://") {
        return true;
    }
    let words: Vec<_> = name.split_whitespace().collect();
    let has_digits = words.len() > 1
        && name.contains(|c: char| c.is_ascii_digit())
        && !is_numbered_namesake(words[words.len() - 1]);
    let has_joint = words.len() > 2 && (name.contains(['/', ';', '|', '&']) || words.contains(&"and"));
    let is_long = || {
        words.iter().filter(|word| !is_initials(word)).count() > 6
            || (is_ideographic(name) && name.chars().count() > 9)
    };
    let is_list = || name.matches([',', '，']).count() > 1 && comma_pieces(name).len() > 2;
    (has_digits || has_joint || is_long() || is_list()) && !is_organisation(name)
}

fn is_numbered_namesake(word: &str) -> bool {
    matches!(word, "2nd" | "3rd" | "4th")
        || (word.len() == 4 && word.starts_with('0'))
        || (word.len() <= 4 && word.starts_with('('))
}

fn is_whole(name: &str) -> bool {
    name.contains(',') || name_length(name) > 1 || (is_ideographic(name) && name.chars().count() > 1)
}

fn at_commas(name: &str) -> Vec<String> {
    let pieces = comma_pieces(name);
    let is_chinese = |piece: &String| piece.starts_with(|c| SURNAMES.contains(c));
    let is_list = match &pieces[..] {
        [] | [_] => false,
        _ if pieces.iter().all(|piece| is_ideographic(piece)) => {
            let is_spaced = name.contains(", ");
            pieces.iter().all(|piece| is_whole(piece))
                && (pieces.len() > 2
                    || pieces.iter().all(is_chinese)
                    || (!is_spaced && pieces[0].chars().count() > 2))
        }
        [first, second] => has_initials(first) && is_whole(second) && !is_initials(second),
        _ => pieces.len() > 3 || pieces.iter().all(|piece| is_whole(piece) && !is_initials(piece)),
    };
    if is_list { grouped(pieces) } else { vec![name.to_owned()] }
}

/// `Ada MoorBo Lind`, as SpringerLink writes a byline.
fn unglued(byline: &str) -> Vec<String> {
    let (mut names, mut start) = (Vec::new(), 0);
    let mut previous = ' ';
    for (at, character) in byline.char_indices() {
        if previous.is_lowercase() && character.is_uppercase() {
            let (before, after) = (&byline[start..at], &byline[at..]);
            let surname = before.rsplit_once(' ').map(|(_, surname)| surname);
            let is_prefix =
                |surname: &str| PREFIXES.iter().any(|prefix| surname.rsplit('-').next() == Some(prefix));
            if surname.is_some_and(|surname| !is_prefix(surname) && surname.starts_with(char::is_uppercase))
                && after.split_once(' ').is_some_and(|(_, rest)| !is_initials(rest))
            {
                names.push(before.to_owned());
                start = at;
            }
        }
        previous = character;
    }
    names.push(byline[start..].to_owned());
    if byline.contains(',') { vec![byline.to_owned()] } else { names }
}
