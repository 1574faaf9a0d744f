//! What a column's name or cells suggest that it holds.

use super::header::Header;
use crate::corpus::identity::fold;
use crate::import::bylines::{self, Separator};
use crate::import::roles::{self, Role};

/// Of several columns for one thing, the best-named one that has cells gets the role.
pub(super) fn roles_by_name(header: &Header, columns: &[Vec<&str>]) -> Vec<Role> {
    let meanings: Vec<_> = header.names.iter().map(|name| roles::column_meaning(name)).collect();
    let has_byline = meanings.iter().flatten().any(|meaning| meaning.role == Role::Authors);
    let standing =
        |column: usize| (columns[column].is_empty(), meanings[column].map(|meaning| meaning.rank), column);
    let role = |column: usize| {
        let Some(meaning) = meanings[column] else {
            let name = &header.names[column];
            return match header.export {
                Some(export) => export.own_role(name).unwrap_or(Role::Ignore),
                None if holds_some_authors(name, has_byline) => Role::Authors,
                None => Role::Field,
            };
        };
        let is_rival =
            |other: &usize| meanings[*other].is_some_and(|other| other.usual_name == meaning.usual_name);
        let ahead =
            (0..meanings.len()).filter(is_rival).filter(|&other| standing(other) < standing(column)).count();
        match (meaning.role, ahead) {
            (Role::GivenNames | Role::Surnames, _) if has_byline => Role::Field,
            (Role::AuthorIds | Role::Year, _) | (_, 0) => meaning.role,
            (Role::Authors, 1) => Role::BackupAuthors,
            (Role::Venue | Role::Category, _) if header.export.is_none() => Role::Field,
            _ => Role::Ignore,
        }
    };
    (0..meanings.len()).map(role).collect()
}

/// `Author 2` or `Co-authors`. Beside a whole byline, `First author` only repeats it.
fn holds_some_authors(name: &str, has_byline: bool) -> bool {
    let name = fold(name.split(" (column").next().unwrap_or(name));
    let Some((before, after)) = name.split_once("author") else { return false };
    let after = after.trim_start_matches('s').trim_end_matches("names").trim_end_matches("name");
    let is_further = ["", "co", "other", "additional", "further", "second", "third", "fourth", "2nd", "3rd"]
        .contains(&before);
    let is_first = ["first", "1st", "lead", "last", "senior", "presenting"].contains(&before);
    after.bytes().all(|byte| byte.is_ascii_digit()) && (is_further || (is_first && !has_byline))
}

/// Whether a cell is made of short runs of capitalised words.
pub(super) fn is_byline(cell: &str) -> bool {
    let is_name = |name: &String| {
        let starts: Vec<_> = name.split_whitespace().filter_map(|word| word.chars().next()).collect();
        starts.len() <= 4
            && starts.iter().filter(|start| start.is_uppercase()).count() * 3 >= starts.len() * 2
    };
    cell.contains(' ')
        && !cell.contains(|c: char| c.is_ascii_digit())
        && bylines::split(cell, Separator::Automatic).iter().all(is_name)
}
