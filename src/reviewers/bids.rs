//! Bids, from the words and numbers of each conference system to one scale.

use rustc_hash::FxHashMap;

use super::assign::Pair;
use super::marks::PairMark;
use super::table;
use crate::corpus::identity::fold;
use crate::error::{Result, error};

/// In HotCRP, a preference this low declares a conflict.
const CONFLICT_PREFERENCE: f64 = -100.0;

/// `None` is a neutral bid.
pub(super) fn parse(written: &str) -> Result<Option<PairMark>> {
    // HotCRP may put a letter for the expertise after the number.
    let number = table::number(written.trim_end_matches(['X', 'Y', 'Z']));
    let words = fold(written.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-'));
    let value = match (number, words.as_str()) {
        (Some(number), _) if number <= CONFLICT_PREFERENCE => return Ok(Some(PairMark::Forbidden)),
        (Some(number), _) => number,
        (_, "conflict") => return Ok(Some(PairMark::Forbidden)),
        (_, "yes" | "eager" | "veryhigh") => 1.0,
        (_, "maybe" | "willing" | "high") => 0.5,
        (_, "" | "neutral" | "nobid" | "notentered") => 0.0,
        (_, "inapinch" | "low" | "reluctant") => -0.5,
        (_, "no" | "notwilling" | "unwilling" | "verylow") => -1.0,
        _ => {
            return Err(error!(
                InvalidInput,
                "“{written}” is not a bid. Use a number, yes, maybe, no or conflict."
            ));
        }
    };
    Ok((value != 0.0).then_some(PairMark::Bid { value }))
}

/// Numbers have no common scale, so each reviewer's are brought within −1 and 1.
pub(super) fn scale(marks: &mut [(Pair, PairMark)]) {
    let mut largest: FxHashMap<usize, f64> = FxHashMap::default();
    for &((_, reviewer), mark) in &*marks {
        if let PairMark::Bid { value } = mark {
            let largest = largest.entry(reviewer).or_insert(1.0);
            *largest = largest.max(value.abs());
        }
    }
    for ((_, reviewer), mark) in marks {
        if let PairMark::Bid { value } = mark {
            *value /= largest[reviewer];
        }
    }
}
