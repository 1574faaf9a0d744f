use rustc_hash::FxHashMap;

/// Numbers words in the order in which they turn up.
#[derive(Default)]
pub(crate) struct Interner {
    /// Nearly all words fit in their keys, which saves following a pointer for each use.
    short: FxHashMap<(u64, u64), u32>,
    long: FxHashMap<Box<str>, u32>,
}

impl Interner {
    /// A new word gets the number of words before it.
    #[inline]
    pub(crate) fn number(&mut self, word: &str) -> u32 {
        let known = short_key(word.as_bytes()).and_then(|key| self.short.get(&key));
        known.copied().unwrap_or_else(|| self.number_of_rare(word))
    }

    #[cold]
    fn number_of_rare(&mut self, word: &str) -> u32 {
        let next = (self.short.len() + self.long.len()) as u32;
        match short_key(word.as_bytes()) {
            Some(key) => *self.short.entry(key).or_insert(next),
            None => {
                self.long.get(word).copied().unwrap_or_else(|| *self.long.entry(word.into()).or_insert(next))
            }
        }
    }
}

/// Up to 15 bytes and their count. The two ends may overlap, so that no loop is needed.
#[inline]
fn short_key(word: &[u8]) -> Option<(u64, u64)> {
    let length = word.len();
    let [head, tail] = match length {
        0 => [0, 0],
        1..4 => [u32::from_le_bytes([word[0], word[length / 2], word[length - 1], 0]).into(), 0],
        4..8 => [word.first_chunk()?, word.last_chunk()?].map(|&end| u32::from_le_bytes(end).into()),
        8..16 => [word.first_chunk()?, word.last_chunk()?].map(|&end| u64::from_le_bytes(end)),
        _ => return None,
    };
    // The tail's lowest byte is also in the head, unless the tail is a half-word or nothing.
    Some((head, if length < 8 { tail << 8 } else { tail & !0xff } | length as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_that_differ_in_any_byte_or_in_length_get_numbers_of_their_own() {
        let word =
            |length: usize, odd: usize| (0..length).map(|at| if at == odd { 'b' } else { 'a' }).collect();
        let words: Vec<String> =
            (0..20).flat_map(|length| (0..=length).map(move |odd| word(length, odd))).collect();
        let mut interner = Interner::default();
        for _ in 0..2 {
            assert!((0..).zip(&words).all(|(number, word)| interner.number(word) == number));
        }
    }
}
