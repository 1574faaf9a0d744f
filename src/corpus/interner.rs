use rustc_hash::FxHashMap;

/// Numbers words in the order in which they turn up.
#[derive(Default)]
pub(crate) struct Interner {
    /// Nearly all words fit in their keys, which saves following a pointer for each use.
    short: FxHashMap<(u64, u64), u32>,
    long: FxHashMap<Box<str>, u32>,
}

impl Interner {
    /// A new word gets the number of words before it. It is quicker if the word is the very one at `start` of the text.
    #[inline]
    pub(crate) fn number(&mut self, word: &str, text: &str, start: usize) -> u32 {
        let ahead = &text.as_bytes()[start..];
        let key =
            short_key(if ahead.as_ptr() == word.as_ptr() { ahead } else { word.as_bytes() }, word.len());
        key.and_then(|key| self.short.get(&key)).copied().unwrap_or_else(|| self.number_of_rare(word, key))
    }

    #[cold]
    fn number_of_rare(&mut self, word: &str, key: Option<(u64, u64)>) -> u32 {
        let next = (self.short.len() + self.long.len()) as u32;
        match key {
            Some(key) => *self.short.entry(key).or_insert(next),
            None => {
                self.long.get(word).copied().unwrap_or_else(|| *self.long.entry(word.into()).or_insert(next))
            }
        }
    }
}

/// The first bytes ahead, up to 15, and their count. Masking sixteen takes no branch on the length, which is hard to predict.
#[inline(always)]
fn short_key(ahead: &[u8], length: usize) -> Option<(u64, u64)> {
    const MASKS: [[u8; 16]; 2] = [[0xff; 16], [0; 16]];
    let mask: &[u8; 16] = MASKS.as_flattened()[15_usize.checked_sub(length)? + 1..].first_chunk()?;
    let bytes = ahead.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; 16];
        padded[..ahead.len()].copy_from_slice(ahead);
        padded
    });
    let key = u128::from_le_bytes(bytes) & u128::from_le_bytes(*mask);
    Some((key as u64, (key >> 64) as u64 | (length as u64) << 56))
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
        assert!((0..).zip(&words).all(|(number, word)| interner.number(word, word, 0) == number));
        for (number, word) in (0..).zip(&words) {
            let text = format!("a {word} and whatever comes after it");
            assert_eq!(interner.number(&text[2..][..word.len()], &text, 2), number);
            assert_eq!(interner.number(word, &text, 0), number);
        }
    }
}
