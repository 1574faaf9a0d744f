//! Cutting a long text into passages of about equal length.

use crate::corpus::Record;
use crate::corpus::tokens::for_each_word;

/// A text shorter than one and a half passages stays as it is.
pub(super) fn cut(mut record: Record, words: usize) -> impl Iterator<Item = Record> {
    let text = std::mem::take(&mut record.text);
    let bounds = bounds(&text, words);
    let count = bounds.len() - 1;
    (1..=count).map(move |number| {
        let mut passage = record.clone();
        passage.text = text[bounds[number - 1]..bounds[number]].trim().to_owned();
        if count > 1 {
            passage.document.get_or_insert_with(|| record.id.clone());
            passage.id = format!("{}#{number}", record.id);
            passage.title = format!("{} ({number}/{count})", record.title).trim_start().to_owned();
        }
        passage
    })
}

/// Where passages start, and where the last ends. A cut moves to the end of a sentence if one is near.
fn bounds(text: &str, words: usize) -> Vec<usize> {
    let mut starts = Vec::new();
    for_each_word(text, |_, span| starts.push(span.start));
    let count = ((starts.len() + words / 2) / words).max(1);
    let cuts = (1..count).map(|number| {
        let even = (starts.len() as u64 * number as u64 / count as u64) as usize;
        let after_sentence = |word: usize| {
            let before = &text[starts[word - 1]..starts[word]];
            let is_end = |mark: char| matches!(mark, '。' | '！' | '？');
            let space =
                before.rfind(char::is_whitespace).filter(|&space| before[..space].contains(['.', '!', '?']));
            space
                .map(|space| starts[word - 1] + space)
                .or_else(|| before.contains(is_end).then_some(starts[word]))
        };
        (0..words / 5)
            .flat_map(|step| [even + step, even - step])
            .find_map(after_sentence)
            .unwrap_or(starts[even])
    });
    [0].into_iter().chain(cuts).chain([text.len()]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passages_end_with_sentences_and_lose_nothing() {
        let text = "The tide came in over the flats. ".repeat(43);
        let passages: Vec<_> = cut(Record::new("log", &text, ["Ada"]), 50).collect();
        assert_eq!(passages.len(), 6);
        assert!(passages.iter().all(|passage| passage.text.ends_with("flats.")));
        assert!(passages.iter().all(|passage| passage.document.as_deref() == Some("log")));
        let texts: Vec<_> = passages.iter().map(|passage| passage.text.as_str()).collect();
        assert_eq!(texts.join(" "), text.trim());
    }

    #[test]
    fn a_short_text_stays_whole_and_one_without_spaces_is_cut() {
        let short = Record::new("note", "Only a few words.", ["Ada"]);
        assert_eq!(cut(short.clone(), 20).collect::<Vec<_>>(), [short]);
        assert_eq!(cut(Record::new("zh", &"潮水漫过沙滩。".repeat(40), ["Ada"]), 50).count(), 4);
    }
}
