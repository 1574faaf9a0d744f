//! Cutting a long text into passages of about equal length.

use super::Record;
use super::tokens::for_each_word;
use crate::error::{Result, check_range};

pub(crate) fn check_words(words: Option<u32>) -> Result<()> {
    words.map_or(Ok(()), |words| check_range("The words in a passage", words, 20, 100_000))
}

/// A text shorter than one and a half passages stays as it is.
pub(crate) fn cut(mut record: Record, words: usize) -> impl Iterator<Item = Record> {
    let text = std::mem::take(&mut record.text);
    let bounds = bounds(&text, words);
    let count = bounds.len() - 1;
    (1..=count).map(move |number| {
        let mut passage = record.clone();
        passage.text = text[bounds[number - 1]..bounds[number]].trim().to_owned();
        if count > 1 {
            passage.document.get_or_insert_with(|| record.id.clone());
            passage.id = format!("{}#{number}", record.id);
            passage.title = format!("{} {}", record.title, numbering(number, count)).trim_start().to_owned();
        }
        passage
    })
}

/// The text that two or more passages were cut from.
pub(crate) fn rejoin(passages: &[&Record]) -> Option<Record> {
    let [first @ Record { document: Some(id), .. }, _, ..] = passages else { return None };
    Some(Record {
        id: id.clone(),
        document: None,
        title: first.title.trim_end_matches(&numbering(1, passages.len())).trim_end().to_owned(),
        text: passages.iter().map(|passage| passage.text.as_str()).collect::<Vec<_>>().join("\n"),
        ..(*first).clone()
    })
}

fn numbering(number: usize, count: usize) -> String {
    format!("({number}/{count})")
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
    fn passages_rejoin_under_their_own_id_and_title() {
        let text = "The tide came in. ".repeat(60);
        let whole = Record { title: "Log (1/2)".to_owned(), ..Record::new("log", text.trim(), ["Ada"]) };
        let passages: Vec<_> = cut(whole.clone(), 50).collect();
        let rejoined = rejoin(&passages.iter().collect::<Vec<_>>()).unwrap();
        assert_eq!(Record { text: rejoined.text.replace('\n', " "), ..rejoined }, whole);
        assert_eq!(rejoin(&[&whole]), None);
    }

    #[test]
    fn a_short_text_stays_whole_and_one_without_spaces_is_cut() {
        let short = Record::new("note", "Only a few words.", ["Ada"]);
        assert_eq!(cut(short.clone(), 20).collect::<Vec<_>>(), [short]);
        assert_eq!(cut(Record::new("zh", &"潮水漫过沙滩。".repeat(40), ["Ada"]), 50).count(), 4);
    }
}
