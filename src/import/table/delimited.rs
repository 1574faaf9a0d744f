//! Rows of delimited text.
//!
//! A CSV library reads an unclosed quote up to the next one, and takes good rows with it. Here a cell
//! runs over several lines only if its quotes are sound, so a stray quote harms one row at most.

use std::collections::VecDeque;

use super::Row;
use super::header::{Header, SEARCHED_ROWS};
use crate::import::text::Text;
use crate::table::as_meant;

/// How the start of a text looks as a table, with the delimiter that suits it best.
pub(crate) struct Shape {
    pub(crate) delimiter: u8,
    /// How many different things the likeliest header names.
    pub(crate) known_columns: usize,
    /// Whether there are several rows and columns, and nearly all rows are equally long.
    pub(crate) is_regular: bool,
}

impl Shape {
    pub(crate) fn of(head: &str) -> Self {
        let shape = |delimiter: u8| {
            let mut bytes = head.as_bytes();
            let rows: Vec<_> =
                Delimited::new(Text::of_utf8(&mut bytes), delimiter).take(SEARCHED_ROWS).collect();
            let width = Header::usual_width(&rows);
            // A tab may only indent a paragraph.
            let has_two_cells = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
            let even_rows = rows
                .iter()
                .filter(|row| {
                    width > 1 && row.cells.len() == width && has_two_cells(row) && !row.has_stray_quote
                })
                .count();
            let is_regular = even_rows > 1 && even_rows * 5 >= rows.len() * 4;
            let known_columns = Header::likeliest(&rows).map_or(0, |(_, known)| known);
            // Commas lie inside names and numbers, and semicolons inside bylines, but tabs inside nothing.
            let merit = (known_columns, even_rows, delimiter == b'\t' && width > 1, width);
            (merit, Self { delimiter, known_columns, is_regular })
        };
        // Of equals the last wins.
        let shapes = [b'|', b';', b',', b'\t'].map(shape);
        shapes.into_iter().max_by_key(|(merit, _)| *merit).expect("there are four").1
    }
}

pub(crate) struct Delimited<'a> {
    text: Text<'a>,
    delimiter: char,
    /// Lines that were read in search of a closing quote.
    ahead: VecDeque<(usize, String)>,
}

/// How a quoted cell goes on in one line.
enum Quoted {
    /// With the place after the closing quote.
    Ends(usize),
    Continues,
    Broken,
}

impl<'a> Delimited<'a> {
    pub(crate) fn new(text: Text<'a>, delimiter: u8) -> Self {
        Self { text, delimiter: delimiter.into(), ahead: VecDeque::new() }
    }

    fn next_row(&mut self) -> Option<Row> {
        let (number, mut line) = self.ahead.pop_front().or_else(|| self.text.next_line())?;
        let mut row = Row { line: number, cells: Vec::new(), has_stray_quote: false };
        let mut at = 0;
        // Between tabs, a quote that does not enclose its cell is text. Databases write them so.
        let mut may_find_closer = self.delimiter != '\t';
        while at <= line.len() {
            let start = line.len() - line[at..].trim_start_matches(' ').len();
            let mut cell = None;
            if line[start..].starts_with('"') {
                cell = self.quoted_cell(&mut line, start + 1);
                if cell.is_none() && self.delimiter != '\t' {
                    row.has_stray_quote = true;
                    cell = may_find_closer.then(|| self.loosely_quoted_cell(&line, start + 1)).flatten();
                    may_find_closer = cell.is_some();
                }
            }
            let (cell, end) = cell.unwrap_or_else(|| {
                let end = line[at..].find(self.delimiter).map_or(line.len(), |length| at + length);
                (line[at..end].to_owned(), end)
            });
            let meant = as_meant(cell.trim()).trim_start();
            row.cells.push(if meant.len() == cell.len() { cell } else { meant.to_owned() });
            at = end + 1;
        }
        Some(row)
    }

    /// A soundly quoted cell and where it ends. `line` becomes the line in which it ends.
    fn quoted_cell(&mut self, line: &mut String, start: usize) -> Option<(String, usize)> {
        let mut cell = String::new();
        match self.unquote(&line[start..], &mut cell) {
            Quoted::Ends(end) => return Some((cell, start + end)),
            Quoted::Broken => return None,
            Quoted::Continues => {}
        }
        for index in 0.. {
            if index == self.ahead.len() {
                self.ahead.push_back(self.text.next_line()?);
            }
            cell.push('\n');
            match self.unquote(&self.ahead[index].1, &mut cell) {
                Quoted::Ends(end) => {
                    *line = self.ahead.drain(..=index).next_back()?.1;
                    return Some((cell, end));
                }
                Quoted::Broken => break,
                Quoted::Continues => {}
            }
        }
        None
    }

    fn unquote(&self, text: &str, cell: &mut String) -> Quoted {
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('"') {
            cell.push_str(before);
            let Some(after) = after.strip_prefix('"') else {
                let after = after.trim_start_matches(' ');
                return if self.is_cell_end(after) {
                    Quoted::Ends(text.len() - after.len())
                } else {
                    Quoted::Broken
                };
            };
            cell.push('"');
            rest = after;
        }
        cell.push_str(rest);
        Quoted::Continues
    }

    /// A cell whose inner quotes were not doubled.
    fn loosely_quoted_cell(&self, line: &str, start: usize) -> Option<(String, usize)> {
        let text = &line[start..];
        let (length, _) = text.match_indices('"').find(|(at, _)| self.is_cell_end(&text[at + 1..]))?;
        Some((text[..length].to_owned(), start + length + 1))
    }

    fn is_cell_end(&self, rest: &str) -> bool {
        rest.is_empty() || rest.starts_with(self.delimiter)
    }
}

impl Iterator for Delimited<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        std::iter::from_fn(|| self.next_row()).find(|row| row.cells.iter().any(|cell| !cell.is_empty()))
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn rows(mut bytes: &[u8], delimiter: u8) -> Vec<Vec<String>> {
        Delimited::new(Text::new(&mut bytes), delimiter).map(|row| row.cells).collect()
    }

    #[test]
    fn whatever_the_csv_crate_writes_is_read_back() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for delimiter in [b',', b';', b'\t'].repeat(100) {
            let mut cell = || {
                let inner = (0..random.random_range(0..6))
                    .map(|_| *["\"", ",", ";", "\t", "\n", " ", "a"].choose(&mut random).unwrap());
                format!("\"{}\"", inner.collect::<String>())
            };
            let table: Vec<Vec<_>> = (0..4).map(|_| (0..3).map(|_| cell()).collect()).collect();
            let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
            table.iter().for_each(|row| writer.write_record(row).unwrap());
            assert_eq!(rows(&writer.into_inner().unwrap(), delimiter), table);
        }
    }

    #[test]
    fn a_stray_quote_stays_in_its_row() {
        assert_eq!(rows(b"\"a,b\nc,d\n\"e\",f", b','), [["\"a", "b"], ["c", "d"], ["e", "f"]]);
        assert_eq!(rows(b"\"a \"b\" c, d\",e", b','), [["a \"b\" c, d", "e"]]);
        assert_eq!(rows(b"\"a\" b\t\"c\nd\te", b'\t'), [["\"a\" b", "\"c"], ["d", "e"]]);
    }
}
