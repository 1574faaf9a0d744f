//! A comma may part two people, or the halves of one name.

use super::shape::PARTICLES;
use super::{length_of, outside_brackets, owned};

const COMMAS: [char; 2] = [',', '，'];

/// What lies between commas, with "Jr." kept on the piece before it.
pub(super) fn comma_pieces(text: &str) -> Vec<String> {
    let mut pieces = owned(outside_brackets(text, |rest| length_of(rest, &COMMAS)));
    pieces.retain(|piece| piece.trim_end_matches('.') != "et al");
    join_where(pieces, |piece| matches!(piece.trim_end_matches('.'), "Jr" | "Sr" | "JR" | "II" | "III"))
}

fn join_where(pieces: Vec<String>, belongs_to_previous: fn(&str) -> bool) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for piece in pieces {
        match joined.last_mut() {
            Some(last) if belongs_to_previous(&piece) => last.extend([", ", &piece]),
            _ => joined.push(piece),
        }
    }
    joined
}

pub(super) fn paired(pieces: Vec<String>) -> Vec<String> {
    pieces.chunks(2).map(|pair| pair.join(", ")).collect()
}

/// Decides whether the pieces between commas are whole names or halves of names.
pub(super) fn grouped(pieces: Vec<String>) -> Vec<String> {
    let pairs = pieces
        .chunks(2)
        .filter(|pair| matches!(pair, [family, given] if is_one_person(family, given)))
        .count();
    // In a long list a few pairs may be two words and two words, which alone says nothing.
    let are_halves = pieces.len().is_multiple_of(2)
        && pairs * 3 >= pieces.len()
        && !pieces.iter().step_by(2).any(|family| has_initials(family));
    if are_halves { paired(pieces) } else { join_where(pieces, is_initials) }
}

/// The words of a name, without particles and notes.
pub(super) fn name_length(piece: &str) -> usize {
    let name = piece.split([',', '(']).next().unwrap_or(piece);
    name.split_whitespace().filter(|word| !PARTICLES.contains(&word.to_lowercase().as_str())).count()
}

fn is_one_person(family: &str, given: &str) -> bool {
    // Chinese and Japanese names are not inverted, but a surname of one character may be set off.
    let is_ideographic = family.starts_with(|c| ('\u{3040}'..='\u{d7af}').contains(&c));
    let ends_with_initial = given.split_whitespace().last().is_some_and(is_initials);
    if is_ideographic {
        return family.chars().count() == 1;
    }
    name_length(family) <= 1 || name_length(given) <= 1 || ends_with_initial
}

pub(super) fn has_initials(piece: &str) -> bool {
    let name = piece.split(',').next().unwrap_or(piece);
    name.contains(' ')
        && name
            .split_whitespace()
            .any(|word| is_initials(word) && (word.contains('.') || name.contains(char::is_lowercase)))
}

/// `A.B.`, `A. B.`, `J.-P.`, `AB`
pub(super) fn is_initials(piece: &str) -> bool {
    let mut groups = piece.split(['.', ' ', '-']).filter(|group| !group.is_empty()).peekable();
    groups.peek().is_some()
        && groups.all(|group| group.chars().count() <= 3 && group.chars().all(char::is_uppercase))
}
