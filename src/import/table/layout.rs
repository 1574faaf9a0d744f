//! Which column of a table holds what, and a row as a record.

use super::exports::{Export, is_own_export};
use super::guess::{is_byline, roles_by_name};
use super::header::Header;
use super::{Preview, PreviewColumn, Row};
use crate::corpus::Record;
use crate::corpus::identity::fold;
use crate::error::{Result, ensure, error};
use crate::import::bylines::{self, Separator};
use crate::import::kept_rows::{Unused, export_name};
use crate::import::options::ColumnChoice;
use crate::import::roles::{self, Role};
use crate::import::{clean, ids};

const MOST_COLUMNS: usize = 2000;
const PREVIEW_BYTES: usize = 400;
const SCOPUS_EID_START: &str = "2-s2.0-";

type CellTest = fn(&str) -> bool;

pub(super) struct Layout {
    header: Header,
    roles: Vec<Role>,
    /// A date gives the year only where a better-named column has none.
    years_by_rank: Vec<usize>,
    separator: Separator,
    doubt: Option<String>,
}

impl Layout {
    pub(super) fn new(
        header: Header,
        sample: &[Row],
        correction: Option<&ColumnChoice>,
        authors_optional: bool,
    ) -> Result<Self> {
        ensure!(
            header.names.len() <= MOST_COLUMNS,
            Limit,
            "The table has more than the limit of {MOST_COLUMNS} columns."
        );
        let cells_of = |column: usize| {
            let cells = sample.iter().filter_map(|row| row.cells.get(column));
            cells.map(String::as_str).filter(|cell| !cell.is_empty()).collect::<Vec<_>>()
        };
        let columns: Vec<_> = (0..header.names.len()).map(cells_of).collect();
        let mut layout = Self {
            roles: roles_by_name(&header, &columns),
            header,
            years_by_rank: Vec::new(),
            separator: Separator::Automatic,
            doubt: None,
        };
        let assigned = correction.map_or(&[][..], |correction| &correction.columns);
        layout.assign(assigned)?;
        let mut doubts =
            if assigned.is_empty() { layout.guess_the_rest(&columns, authors_optional) } else { Vec::new() };
        layout.years_by_rank = layout.columns(Role::Year).collect();
        let rank =
            |&column: &usize| roles::column_meaning(&layout.header.names[column]).map(|meaning| meaning.rank);
        layout.years_by_rank.sort_by_key(rank);
        let bylines: Vec<_> =
            layout.columns(Role::Authors).flat_map(|column| columns[column].clone()).collect();
        let chosen = correction.and_then(|correction| correction.separator.clone());
        let chosen = chosen.or(is_own_export(&layout.header.names).then_some(Separator::Semicolon));
        let (separator, is_sure) =
            chosen.map_or_else(|| Separator::of_column(&bylines), |chosen| (chosen, true));
        layout.separator = separator;
        if !is_sure && layout.header.export.is_none() {
            doubts.push(
                "A comma among the authors could part two people, or a surname from a given name.".to_owned(),
            );
        }
        layout.doubt = (!doubts.is_empty()).then(|| doubts.join(" "));
        Ok(layout)
    }

    /// Gives a row's cells that its record lacks, each with a name for its field.
    pub(super) fn unused_cells(preview: &Preview) -> impl Fn(Row) -> Unused + use<> {
        let unused = |PreviewColumn { name, role, .. }: &PreviewColumn| {
            Some((export_name(name), role.shortest_dropped(name)?))
        };
        let unused: Vec<_> = preview.columns.iter().map(unused).collect();
        let (names, roles): (Vec<_>, _) =
            preview.columns.iter().map(|column| (column.name.clone(), column.role)).unzip();
        let header = Header { export: Export::of(&names), names, cells: Vec::new() };
        let layout =
            Self { header, roles, years_by_rank: Vec::new(), separator: Separator::Automatic, doubt: None };
        move |row| {
            let cells = layout.fitted(row).unwrap_or_default().into_iter().zip(&unused);
            let named = |(cell, unused): (String, &Option<(String, usize)>)| {
                unused
                    .as_ref()
                    .filter(|(_, shortest)| cell.len() >= *shortest)
                    .map(|(name, _)| (name.clone(), cell))
            };
            cells.filter_map(named).collect()
        }
    }

    pub(super) fn format(&self) -> &'static str {
        self.header.export.map_or("Table", Export::name)
    }

    pub(super) fn check(&self) -> Result<()> {
        ensure!(
            self.has(Role::Title) || self.has(Role::Text),
            InvalidInput,
            "No column holds titles or texts. The columns are: {}.",
            self.listed_names()
        );
        Ok(())
    }

    pub(super) fn preview(&self, table: &str, rows: &[Row]) -> Preview {
        let rows: Vec<_> =
            rows.iter().map(|row| self.fitted(row.clone()).unwrap_or_else(|_| row.cells.clone())).collect();
        let column = |(column, (name, &role)): (usize, (&String, &Role))| {
            let cells = rows.iter().map(|cells| cells.get(column).map_or("", String::as_str));
            let cells =
                cells.map(|cell| cell[..cell.floor_char_boundary(PREVIEW_BYTES)].to_owned()).collect();
            PreviewColumn { name: name.clone(), role, cells }
        };
        let columns = self.header.names.iter().zip(&self.roles).enumerate().map(column).collect();
        Preview {
            table: table.to_owned(),
            columns,
            separator: self.separator.clone(),
            has_header: !self.header.cells.is_empty(),
            doubt: self.doubt.clone(),
        }
    }

    /// `None` is a repeat of the header. An error is the reason to skip the row.
    pub(super) fn record(&self, row: Row) -> Result<Option<Record>> {
        if row.cells == self.header.cells {
            return Ok(None);
        }
        let cells = self.fitted(row)?;
        let is_deleted =
            |(name, cell): (&String, &String)| name == "deleted?" && !matches!(cell.as_str(), "" | "no");
        ensure!(
            !self.header.names.iter().zip(&cells).any(is_deleted),
            InvalidInput,
            "It is marked as deleted."
        );
        let year = self.years_by_rank.iter().find_map(|&column| clean::year(cells.get(column)?));
        let mut record = Record { year, ..Record::default() };
        let cells_of = |role: Role| self.columns(role).filter_map(|column| cells.get(column));
        for role in [Role::Authors, Role::BackupAuthors] {
            if record.authors.is_empty() {
                for byline in cells_of(role) {
                    // A column of co-authors may list the first author again.
                    let earlier = record.authors.clone();
                    bylines::add(&mut record, byline, self.separator.clone());
                    let added = record.authors.split_off(earlier.len());
                    record.authors.extend(added.into_iter().filter(|name| !earlier.contains(name)));
                }
            }
        }
        let mut given = cells_of(Role::GivenNames).flat_map(|cell| cell.split([';', '|', '\n']));
        for family in cells_of(Role::Surnames).flat_map(|cell| cell.split([';', '|', '\n'])) {
            record.authors.extend(bylines::person(&bylines::from_parts(
                family,
                "",
                given.next().unwrap_or_default(),
            )));
        }
        cells_of(Role::AuthorIds).for_each(|list| ids::hand_out(&mut record.authors, list));
        for ((cell, name), role) in cells.into_iter().zip(&self.header.names).zip(&self.roles) {
            if !cell.is_empty() {
                role.fill(&mut record, name, cell);
            }
        }
        Ok(Some(record))
    }

    /// The cells under their columns, unless nothing says which is whose.
    fn fitted(&self, Row { mut cells, has_stray_quote, .. }: Row) -> Result<Vec<String>> {
        let (width, found) = (self.roles.len(), cells.len());
        ensure!(!has_stray_quote || found == width, InvalidInput, "A quotation mark is not closed.");
        ensure!(found > 1 || width < 3, InvalidInput, "It is a line of text, not a row of {width} cells.");
        while cells.len() > width && cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if cells.len() > width && self.header.export == Some(Export::Scopus) {
            // Scopus adds a cell for each further funding text, but no column.
            let funding = self.header.names.iter().rposition(|name| fold(name).starts_with("fundingtext"));
            let start = funding.map_or(width, |column| column + 1);
            cells.drain(start..start + cells.len() - width);
            let eid = self.header.names.iter().position(|name| fold(name) == "eid");
            ensure!(
                eid.is_none_or(|column| cells[column].starts_with(SCOPUS_EID_START)),
                InvalidInput,
                "It has {found} cells where the header has {width}, and its EID is out of place. Export it again."
            );
        } else if cells.len() > width && self.roles.last() == Some(&Role::Text) {
            let text = cells.split_off(width - 1).join(", ");
            cells.push(text);
        }
        ensure!(
            cells.len() <= width,
            InvalidInput,
            "It has {} cells where the header has {width}. Put quotes round a cell that holds the delimiter.",
            cells.len()
        );
        Ok(cells)
    }

    /// A column that is given a role takes it from those that had it by their name.
    fn assign(&mut self, assigned: &[(String, Role)]) -> Result<()> {
        for role in self.roles.iter_mut().filter(|role| **role != Role::Field) {
            let is_names = |role: Role| {
                matches!(role, Role::Authors | Role::BackupAuthors | Role::GivenNames | Role::Surnames)
            };
            if assigned.iter().any(|&(_, given)| {
                given == *role
                    || (given == Role::Authors && is_names(*role))
                    || (given == Role::Surnames && *role == Role::Authors)
            }) {
                *role = Role::Ignore;
            }
        }
        for (name, role) in assigned {
            let names = &self.header.names;
            let by_name = names.iter().position(|known| known.to_lowercase() == name.to_lowercase());
            let by_number = || {
                name.trim_start_matches('#')
                    .parse::<usize>()
                    .ok()?
                    .checked_sub(1)
                    .filter(|&column| column < names.len())
            };
            let missing = || {
                error!(
                    InvalidArgument,
                    "There is no column “{name}”. The columns are: {}.",
                    self.listed_names()
                )
            };
            let column = by_name
                .filter(|_| !name.starts_with('#') || by_number().is_none())
                .or_else(by_number)
                .ok_or_else(missing)?;
            self.roles[column] = *role;
        }
        Ok(())
    }

    /// Looks in the cells for what no name gave away, and says what it took.
    fn guess_the_rest(&mut self, columns: &[Vec<&str>], authors_optional: bool) -> Vec<String> {
        if self.header.export.is_some() {
            return Vec::new();
        }
        let is_nameless = !self.has(Role::Text) && !self.has(Role::Title);
        let guesses: [(Role, &str, bool, CellTest); 4] = [
            (Role::Text, "text", true, |cell| cell.len() > 120 && !is_byline(cell) && cell.contains(' ')),
            (Role::Authors, "authors", !authors_optional && !self.has(Role::Surnames), is_byline),
            (Role::Title, "title", is_nameless, |cell| cell.split(' ').count() > 2),
            (Role::Year, "year", is_nameless, |cell| cell.len() == 4 && clean::year(cell).is_some()),
        ];
        let mut doubts = Vec::new();
        for (role, what, is_wanted, fits) in guesses {
            if !is_wanted || self.has(role) {
                continue;
            }
            let fitting = |column: usize| columns[column].iter().filter(|cell| fits(cell)).count();
            let free =
                self.columns(Role::Field).filter(|&column| fitting(column) * 2 > columns[column].len());
            if let Some(column) = free.min_by_key(|&column| std::cmp::Reverse(fitting(column))) {
                self.roles[column] = role;
                doubts.push(format!("“{}” was taken for the {what}.", self.header.names[column]));
            } else if role == Role::Authors {
                doubts.push("No column seems to hold authors.".to_owned());
            }
        }
        if self.check().is_err() {
            doubts.push("No column seems to hold titles or texts.".to_owned());
        }
        doubts
    }

    fn columns(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.roles.len()).filter(move |&column| self.roles[column] == role)
    }

    fn has(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    fn listed_names(&self) -> String {
        self.header.names.iter().take(20).map(|name| format!("“{name}”")).collect::<Vec<_>>().join(", ")
    }
}
