//! What a column's name or cells suggest that it holds.

use super::header::Header;
use crate::corpus::identity::fold;
use crate::import::bylines::{self, Separator};
use crate::import::roles::{self, Role};

/// Of several columns for one thing, the best-named one that has cells gets the role.
pub(super) fn roles_by_name(header: &Header, columns: &[Vec<&str>]) -> Vec<Role> {
    let meanings: Vec<_> = header.names.iter().map(|name| roles::meaning(name)).collect();
    let standing =
        |column: usize| (columns[column].is_empty(), meanings[column].map(|meaning| meaning.rank), column);
    let role = |column: usize| {
        let Some(meaning) = meanings[column] else {
            let is_numbered_author = fold(&header.names[column])
                .strip_prefix("author")
                .is_some_and(|number| number.parse::<u16>().is_ok());
            return match header.export {
                Some(_) => Role::Ignore,
                None if is_numbered_author => Role::Authors,
                None => Role::Field,
            };
        };
        let is_rival =
            |other: &usize| meanings[*other].is_some_and(|other| other.usual_name == meaning.usual_name);
        let ahead =
            (0..meanings.len()).filter(is_rival).filter(|&other| standing(other) < standing(column)).count();
        match (meaning.role, ahead) {
            (Role::AuthorIds | Role::Year, _) | (_, 0) => meaning.role,
            (Role::Authors, 1) => Role::BackupAuthors,
            (Role::Venue | Role::Category, _) if header.export.is_none() => Role::Field,
            _ => Role::Ignore,
        }
    };
    (0..meanings.len()).map(role).collect()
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
