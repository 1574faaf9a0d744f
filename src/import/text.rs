//! Bytes as text, a block at a time, with every kind of line end as `\n`.

use std::io::{self, BufRead, Read};
use std::rc::Rc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding};
use memchr::{memchr, memchr_iter};

use super::limits::Meter;

const BLOCK: u64 = 1 << 16;
/// How much the detector sees past the first byte that is not ASCII. It reads a few MB a second.
const EVIDENCE: usize = 1 << 15;

/// A whole file as text, in whatever encoding it has.
pub(crate) fn decode(mut bytes: &[u8]) -> String {
    Text::new(&mut bytes).rest()
}

pub(crate) struct Text<'a> {
    input: &'a mut dyn Read,
    /// `None` for as long as all is ASCII, which gives the detector nothing to go by.
    decoder: Option<Decoder>,
    /// Is told of an encoding that is not UTF-8.
    meter: Option<Rc<Meter>>,
    block: String,
    at: usize,
    line: usize,
    ended_on_return: bool,
    is_finished: bool,
}

impl<'a> Text<'a> {
    /// A failure to read ends the text. [`super::limits::Metered`] keeps its cause.
    pub(super) fn new(input: &'a mut dyn Read) -> Self {
        Self {
            input,
            decoder: None,
            meter: None,
            block: String::new(),
            at: 0,
            line: 1,
            ended_on_return: false,
            is_finished: false,
        }
    }

    /// Reads in the encoding that the user chose, if any.
    pub(super) fn of_file(
        input: &'a mut dyn Read,
        chosen: Option<&'static Encoding>,
        meter: Rc<Meter>,
    ) -> Self {
        Self { decoder: chosen.map(Encoding::new_decoder), meter: Some(meter), ..Self::new(input) }
    }

    pub(super) fn of_utf8(input: &'a mut dyn Read) -> Self {
        Self { decoder: Some(encoding_rs::UTF_8.new_decoder()), ..Self::new(input) }
    }

    /// The number of the line that is read next.
    pub(super) fn line(&self) -> usize {
        self.line
    }

    /// The text that comes next, without consuming it. It is empty only at the end.
    pub(super) fn peek(&mut self) -> &str {
        while self.at >= self.block.len() && !self.is_finished {
            self.next_block();
        }
        self.block.get(self.at..).unwrap_or_default()
    }

    pub(super) fn skip(&mut self, bytes: usize) {
        self.line += memchr_iter(b'\n', &self.block.as_bytes()[self.at..][..bytes]).count();
        self.at += bytes;
    }

    /// The next line's number and its text, without the line end.
    pub(super) fn next_line(&mut self) -> Option<(usize, String)> {
        self.peek().chars().next()?;
        let mut line = String::new();
        loop {
            let ahead = self.peek();
            let end = memchr(b'\n', ahead.as_bytes());
            let (length, is_last) = (end.unwrap_or(ahead.len()), end.is_some() || ahead.is_empty());
            line.push_str(&ahead[..length]);
            self.at += length + usize::from(end.is_some());
            if is_last {
                break;
            }
        }
        // Files that were joined end to end keep their byte-order marks.
        if line.starts_with('\u{feff}') {
            line.remove(0);
        }
        self.line += 1;
        Some((self.line - 1, line))
    }

    pub(super) fn rest(mut self) -> String {
        let mut rest = String::new();
        while !self.peek().is_empty() {
            rest.push_str(self.peek());
            self.at = self.block.len();
        }
        rest
    }

    fn next_block(&mut self) {
        let mut bytes = Vec::with_capacity(BLOCK as usize);
        self.fill(&mut bytes);
        if self.decoder.is_none() && !bytes.is_ascii() {
            self.fill(&mut bytes);
            let seen = bytes.len().min(Encoding::ascii_valid_up_to(&bytes) + EVIDENCE);
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes[..seen], false);
            self.decoder = Some(detector.guess(None, Utf8Detection::Allow).new_decoder());
        }
        let mut block = match &mut self.decoder {
            None => String::from_utf8(bytes).unwrap_or_default(),
            Some(decoder) => {
                let mut block =
                    String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
                let _all_read = decoder.decode_to_string(&bytes, &mut block, self.is_finished);
                if decoder.encoding() != encoding_rs::UTF_8
                    && let Some(meter) = self.meter.take_if(|_| !block.is_ascii())
                {
                    meter.decoding.set(Some((decoder.encoding().name(), sample_word(&block))));
                }
                block
            }
        };
        self.at = usize::from(self.ended_on_return && block.starts_with('\n'));
        self.ended_on_return = block.ends_with('\r');
        if memchr(b'\r', block.as_bytes()).is_some() {
            block = block.replace("\r\n", "\n").replace('\r', "\n");
        }
        self.block = block;
    }

    fn fill(&mut self, bytes: &mut Vec<u8>) {
        self.is_finished =
            !self.input.take(BLOCK).read_to_end(bytes).is_ok_and(|count| count as u64 == BLOCK);
    }
}

/// The first word that has a letter beyond ASCII, or else any such character.
fn sample_word(text: &str) -> String {
    let mut words =
        text.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric()).filter(|word| !word.is_ascii());
    let has_letter =
        |word: &&str| word.chars().count() > 2 && word.contains(|c: char| !c.is_ascii() && c.is_alphabetic());
    words.clone().find(has_letter).or_else(|| words.next()).unwrap_or_default().chars().take(24).collect()
}

impl Read for Text<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.skip(count);
        Ok(count)
    }
}

impl BufRead for Text<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.peek();
        Ok(&self.block.as_bytes()[self.at..])
    }

    fn consume(&mut self, count: usize) {
        self.skip(count);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_accent_long_after_the_start_still_decides_the_encoding() {
        let text = format!("{}un café très célèbre à Orléans\n", "plain\n".repeat(50_000));
        assert_eq!(decode(&encoding_rs::WINDOWS_1252.encode(&text).0), text);
    }

    #[test]
    fn line_ends_and_letters_may_lie_across_blocks() {
        for padding in 0..4 {
            let text = format!("{}{}", "x".repeat(padding), "é\r\n".repeat(70_000));
            assert_eq!(decode(text.as_bytes()), text.replace('\r', ""));
        }
    }
}
