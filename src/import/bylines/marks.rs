//! What a pasted byline has beside its names: degrees, and the marks that point to affiliations.

use super::commas::{is_initials, name_length};

const DEGREES: [&str; 22] = [
    "PhD", "MSc", "BSc", "DPhil", "MPhil", "PharmD", "PsyD", "EdD", "DrPH", "ScD", "DSc", "MEng", "MBBS",
    "MBChB", "FRCP", "FRCS", "FACS", "FAAN", "MRCP", "MSCE", "Esq", "MPH",
];
/// These can also be initials.
const SHORT_DEGREES: [&str; 13] =
    ["MD", "MA", "MS", "BA", "BS", "RN", "DO", "JD", "MBA", "DDS", "DVM", "MSN", "MSW"];
/// With a number, these are all that tells two labels apart.
const LABELS: [&str; 8] = ["author", "student", "reviewer", "user", "person", "name", "writer", "speaker"];

pub(crate) fn is_degree(word: &str) -> bool {
    let word = word.trim().replace('.', "");
    DEGREES.contains(&word.as_str()) || SHORT_DEGREES.contains(&word.as_str())
}

pub(super) fn remove(byline: &str) -> String {
    let mut pieces: Vec<_> = byline.split_inclusive([',', ';']).map(Piece::new).collect();
    let is_sure =
        |piece: &Piece| piece.text.split(' ').any(|word| DEGREES.contains(&word.replace('.', "").as_str()));
    let is_degrees = |piece: &Piece| !piece.text.is_empty() && piece.text.split(' ').all(is_degree);
    // After whole names only, short capitals are no initials.
    let names =
        || pieces.iter().filter(|piece| !is_degrees(piece) && piece.text.contains(char::is_uppercase));
    let has_degrees = names().all(|piece| name_length(piece.text) > 1 && !is_initials(piece.text))
        && (pieces.iter().any(is_sure)
            || (names().count() > 1
                && pieces.iter().filter(|piece| is_degrees(piece)).all(|piece| piece.text == "MD")));
    let mut bare = String::with_capacity(byline.len());
    let mut follows_mark = false;
    for piece in &mut pieces {
        let text = without_pointers(piece.text);
        let is_pointer = follows_mark
            && piece.text.len() <= 4
            && !piece.text.contains(char::is_uppercase)
            && piece.text.chars().filter(|c| c.is_alphabetic()).count() <= 1;
        follows_mark = is_pointer || text.len() < piece.text.len();
        let mut words: Vec<_> = text.split(' ').collect();
        while words
            .pop_if(|word| {
                DEGREES.contains(&word.replace('.', "").as_str())
                    && (has_degrees || word.len() > 3 || word.contains('h'))
            })
            .is_some()
        {}
        if is_pointer || (has_degrees && words.iter().all(|word| is_degree(word))) || words.is_empty() {
            bare.truncate(bare.trim_end_matches(',').len());
        } else {
            bare.extend([piece.indent, &words.join(" ")]);
        }
        bare.push_str(piece.end);
    }
    bare
}

/// What lies between two commas or semicolons.
struct Piece<'a> {
    indent: &'a str,
    text: &'a str,
    end: &'a str,
}

impl<'a> Piece<'a> {
    fn new(piece: &'a str) -> Self {
        let (indent, rest) = piece.split_at(piece.len() - piece.trim_start().len());
        let (text, end) = rest.split_at(rest.trim_end_matches([',', ';']).len());
        Self { indent, text: text.trim_end(), end }
    }
}

/// `Ada Moor1`, `Ada Moor 2*` or `Ada Moor³`. DBLP's four digits tell namesakes apart, and stay.
pub(super) fn without_pointers(name: &str) -> &str {
    let is_symbol = |c: char| "*∗†‡§¶✉ ⁰¹²³⁴⁵⁶⁷⁸⁹".contains(c);
    let name = name.trim_end_matches(is_symbol);
    let bare = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let mut words = bare.split_whitespace();
    let is_surname = |word: &str| {
        word.starts_with(char::is_uppercase)
            && word.ends_with(char::is_lowercase)
            && !LABELS.contains(&word.to_lowercase().as_str())
    };
    let is_pointer =
        name.len() - bare.len() <= 2 && words.next_back().is_some_and(is_surname) && words.next().is_some();
    if is_pointer { bare.trim_end() } else { name }
}
