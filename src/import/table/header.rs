//! Finding the row that names the columns, under whatever titles and notices lie above it.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::Row;
use super::exports::{self, Export};
use crate::import::clean;
use crate::import::roles::{self, Role};

pub(super) const SEARCHED_ROWS: usize = 30;
const LONGEST_NAME: usize = 60;

pub(super) struct Header {
    /// One for each column, all different.
    pub(super) names: Vec<String>,
    /// The row as it was written, since files that were joined end to end repeat it.
    pub(super) cells: Vec<String>,
    pub(super) export: Option<Export>,
}

impl Header {
    /// Takes the header, and all above it, out of the first rows. A table may have none.
    pub(super) fn take_from(rows: &mut Vec<Row>, has_none: bool) -> Self {
        let width = Self::usual_width(rows);
        let filled = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
        let first_full = rows.iter().position(|row| filled(row) * 2 > width).unwrap_or(0);
        let is_label = |cell: &String| cell.len() <= LONGEST_NAME && cell.parse::<f64>().is_err();
        let place = match Self::likeliest(rows) {
            _ if has_none => None,
            Some((place, known)) if known > 1 || place == first_full => Some(place),
            _ => rows.get(first_full).filter(|row| row.cells.iter().all(is_label)).map(|_| first_full),
        };
        let cells = match place {
            Some(place) => rows.drain(..=place).next_back().map(|row| row.cells).unwrap_or_default(),
            None => {
                rows.drain(..first_full);
                Vec::new()
            }
        };
        let mut taken = FxHashSet::default();
        let name = |(cell, number): (String, usize)| match cell {
            _ if cell.is_empty() => format!("Column {number}"),
            _ if taken.insert(cell.to_lowercase()) => cell,
            _ => format!("{cell} (column {number})"),
        };
        let mut names = column_names(&cells);
        names.resize(if cells.is_empty() { width } else { cells.len() }, String::new());
        let export = Export::of(&names);
        // In a table made by hand, a column without a name may still hold something.
        while export.is_some() && names.pop_if(|name| name.is_empty()).is_some() {}
        Self { export, names: names.into_iter().zip(1..).map(name).collect(), cells }
    }

    /// The place of the row that names the most known things, and their number.
    pub(super) fn likeliest(rows: &[Row]) -> Option<(usize, usize)> {
        let counts = rows.iter().take(SEARCHED_ROWS).map(|row| known_roles(row).len()).enumerate();
        counts.filter(|&(_, known)| known > 0).max_by_key(|&(place, known)| (known, Reverse(place)))
    }

    pub(super) fn names_papers(rows: &[Row]) -> bool {
        let roles = Self::likeliest(rows).map(|(place, _)| known_roles(&rows[place])).unwrap_or_default();
        roles.len() > 1 && (roles.contains(&Role::Title) || roles.contains(&Role::Text))
    }

    pub(super) fn usual_width(rows: &[Row]) -> usize {
        let widths = || rows.iter().take(SEARCHED_ROWS).map(|row| row.cells.len());
        widths().max_by_key(|&width| (widths().filter(|&other| other == width).count(), width)).unwrap_or(0)
    }
}

fn column_names(cells: &[String]) -> Vec<String> {
    let has = |tag: &str| cells.iter().any(|cell| cell.eq_ignore_ascii_case(tag));
    let is_tagged = has("AU") && has("TI");
    let name = |cell: &String| match exports::web_of_science_column(&cell.to_uppercase()) {
        Some(name) if is_tagged => name.to_owned(),
        _ => clean::one_line(cell),
    };
    cells.iter().map(name).collect()
}

fn known_roles(row: &Row) -> Vec<Role> {
    let mut known = Vec::new();
    let labels: Vec<_> = row.cells.iter().filter(|cell| cell.len() <= LONGEST_NAME).cloned().collect();
    for meaning in column_names(&labels).iter().filter_map(|name| roles::column_meaning(name)) {
        if !known.contains(&meaning.role) {
            known.push(meaning.role);
        }
    }
    known
}
