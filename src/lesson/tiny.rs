//! A corpus small enough to follow by hand: bees and chess, with a queen in both.

use crate::corpus::{Dataset, Text};

pub(super) const WORDS: [&str; 7] = ["bee", "hive", "honey", "queen", "king", "pawn", "rook"];
pub(super) const AUTHORS: [&str; 4] = ["Ada", "Bo", "Cy", "Di"];

/// Bylines and texts. The first draw is in the first paper, so that one has most to show.
const PAPERS: [(&str, &str); 6] = [
    ("Ada Cy", "queen hive pawn honey"),
    ("Di", "king rook queen pawn"),
    ("Ada", "bee hive honey queen"),
    ("Cy Di", "pawn rook king pawn"),
    ("Ada Bo", "honey bee hive bee"),
    ("Cy", "rook king pawn rook"),
];

/// Each step is replayed from the start, which stays instant up to here.
pub(super) const MOST_STEPS: usize = 10_000;

pub(super) fn dataset() -> Dataset {
    let rows = |names: &[&str], text: &str| -> Vec<u32> {
        let row = |name| names.iter().position(|&known| known == name).expect("the lists hold every name");
        text.split(' ').map(|name| row(name) as u32).collect()
    };
    let mut dataset = Dataset::empty(WORDS.len(), AUTHORS.len());
    for (byline, text) in PAPERS {
        dataset.push(Text { words: &rows(&WORDS, text), ..Text::default() }, rows(&AUTHORS, byline));
    }
    dataset
}

pub(super) fn named(names: &[&'static str], rows: &[u32]) -> Vec<&'static str> {
    rows.iter().map(|&row| names[row as usize]).collect()
}
