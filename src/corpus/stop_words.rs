//! Words that say nothing about a subject.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use tsify::Tsify;

use super::tokens::{self, Script};
use super::{Record, WordSettings};
use crate::error::{Result, ensure};

/// Grammar only: lists made for search engines drop subject words such as "information" and "system".
const ENGLISH: &str = "a about above across after again against all almost along already also although always am \
    among an and another any are aren around as at be because been before being below between beyond both but by \
    can cannot could couldn did didn do does doesn doing don done down due during each eg either else enough et etc \
    even ever every few for from further had hadn has hasn have haven having he hence her here hers herself him \
    himself his how however i ie if in indeed into is isn it its itself just least less let ll many may me might \
    more moreover most much must my myself namely neither never no nor not now of off often on once one only onto \
    or other others otherwise our ours ourselves out over own per perhaps rather re same several shall she should \
    shouldn since so some still such than that the their theirs them themselves then there thereby therefore these \
    they this those though through throughout thus to together too toward towards two under until up upon us ve \
    very via was wasn we well were weren what whatever when where whereas whether which while who whole whom whose \
    why will with within without would wouldn yet you your yours yourself yourselves";

const POLISH: &str = "aby albo ale ani aż bardzo bez bo by być był była było były będą będzie co czy dla do gdy gdzie \
    go ich im iż ja jak jako je jednak jego jej jest jeszcze jeśli już kiedy kto która które którego której który \
    których którym którzy lecz lub ma mają między mnie mogą może można mu my na nad nam nas nie niej nich nim niż od \
    on ona one oni ono oraz po pod przed przez przy również są się swoich swoje ta tak także tam te tego tej ten też \
    to tu tych tylko tym we więc wśród za zaś ze został została zostały że";

/// The languages that have a stop list, by ISO 639-1 code. The lists that are not above are NLTK's.
#[rustfmt::skip]
pub(crate) const LANGUAGES: [(&str, &str); 20] = [
    ("en", "English"), ("ca", "Catalan"), ("zh", "Chinese"), ("da", "Danish"), ("nl", "Dutch"), ("fi", "Finnish"),
    ("fr", "French"), ("de", "German"), ("el", "Greek"), ("hu", "Hungarian"), ("it", "Italian"), ("no", "Norwegian"),
    ("pl", "Polish"), ("pt", "Portuguese"), ("ro", "Romanian"), ("ru", "Russian"), ("sl", "Slovenian"),
    ("es", "Spanish"), ("sv", "Swedish"), ("tr", "Turkish"),
];

/// A language's stop words in their normal form.
pub(crate) fn list(code: &str) -> FxHashSet<String> {
    let entries = match code {
        "en" => &[ENGLISH],
        "pl" => &[POLISH],
        _ => stop_words::lookup(code).unwrap_or_default(),
    };
    entries.iter().flat_map(|entry| tokens::words(entry)).collect()
}

/// The words of a user's stop list. Lists in use have comments after `#` or, in Snowball's, after a bar.
pub(crate) fn read_list(text: &str) -> Vec<String> {
    text.lines().filter_map(|line| line.split(['#', '|']).next()).flat_map(tokens::words).collect()
}

pub(super) fn check_language(code: &str) -> Result<()> {
    ensure!(
        LANGUAGES.iter().any(|(known, _)| *known == code),
        InvalidArgument,
        "There is no stop list for the language “{code}”. There are lists for {}.",
        LANGUAGES.map(|(code, _)| code).join(", ")
    );
    Ok(())
}

/// Decides which words a vocabulary leaves out, whatever their counts.
#[derive(Clone)]
pub(crate) struct StopWords {
    listed: FxHashSet<String>,
    kept: FxHashSet<String>,
    drop_short: bool,
}

impl StopWords {
    pub(crate) fn new(settings: &WordSettings) -> Self {
        let words_of = |entries: &[String]| entries.iter().flat_map(|entry| tokens::words(entry)).collect();
        let mut listed: FxHashSet<String> = words_of(&settings.stop_words);
        let mut kept: FxHashSet<String> = words_of(&settings.kept_words);
        kept.retain(|word| !listed.contains(word));
        listed.extend(settings.stop_lists.iter().flat_map(|code| list(code)));
        Self { listed, kept, drop_short: settings.drop_short }
    }

    pub(crate) fn contains(&self, word: &str) -> bool {
        (self.listed.contains(word) || (self.drop_short && says_too_little(word)))
            && !self.kept.contains(word)
    }
}

/// Numbers, single letters, and the endings and particles that Japanese writes in hiragana.
fn says_too_little(word: &str) -> bool {
    match word.chars().next().map(Script::of) {
        Some(Script::Han) => false,
        Some(Script::Hiragana) => true,
        _ => word.chars().nth(1).is_none() || !word.chars().any(char::is_alphabetic),
    }
}

/// A stop list is suggested if this share of the words that are still counted is on it.
const TELLING_SHARE: f32 = 0.12;

const SAMPLED_PAPERS: usize = 200;

#[derive(Serialize, Tsify)]
pub(crate) struct StopList {
    pub(crate) code: &'static str,
    language: &'static str,
}

pub(crate) fn stop_lists() -> impl Iterator<Item = StopList> {
    LANGUAGES.into_iter().map(|(code, language)| StopList { code, language })
}

impl WordSettings {
    pub(crate) fn has_default_stop_lists(&self) -> bool {
        self.stop_lists == Self::default().stop_lists
    }

    /// The stop list that is not in use and would take out the most, if the texts seem to be in its language.
    pub(crate) fn suggest_stop_list<'a>(
        &self,
        records: impl ExactSizeIterator<Item = &'a Record>,
    ) -> Option<StopList> {
        let stop_words = StopWords::new(self);
        let step = records.len().div_ceil(SAMPLED_PAPERS).max(1);
        let sample = records.step_by(step);
        let texts =
            sample.flat_map(|record| [&record.title, &record.text[..record.text.floor_char_boundary(600)]]);
        let mut counts = FxHashMap::<_, usize>::default();
        texts.flat_map(tokens::words).for_each(|word| *counts.entry(word).or_default() += 1);
        counts.retain(|word, _| !stop_words.contains(word));
        let hits = |language: StopList| {
            (list(language.code).iter().filter_map(|word| counts.get(word)).sum::<usize>(), language)
        };
        let (most, list) = stop_lists().map(hits).max_by_key(|(hits, _)| *hits)?;
        (most as f32 > TELLING_SHARE * counts.values().sum::<usize>() as f32).then_some(list)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_a_list_and_no_other_is_accepted() {
        assert!(LANGUAGES.iter().all(|(code, _)| list(code).len() > 50 && check_language(code).is_ok()));
        assert!(check_language("xx").unwrap_err().to_string().contains("“xx”"));
    }

    #[test]
    fn a_list_works_whatever_its_line_ends_case_and_composition() {
        for line_end in ["\r\n", "\n", "\r"] {
            let list = ["\u{feff}Bees", "λο\u{301}γος", "ΚΑΊ", "hive"].join(line_end);
            let stop_words =
                StopWords::new(&WordSettings { stop_words: vec![list], ..WordSettings::default() });
            assert!(tokens::words("bees Λόγος και\u{301} hive").iter().all(|word| stop_words.contains(word)));
        }
    }

    #[test]
    fn a_word_can_be_taken_off_a_list() {
        let kept_words = vec!["Who".to_owned(), "R".to_owned()];
        let stop_words = StopWords::new(&WordSettings { kept_words, ..WordSettings::default() });
        assert_eq!(
            ["who", "r", "what", "x"].map(|word| stop_words.contains(word)),
            [false, false, true, true]
        );
    }

    #[test]
    fn a_stop_list_is_suggested_for_the_language_of_the_texts() {
        let suggestion = |text| {
            WordSettings::default()
                .suggest_stop_list([Record::new("1", text, ["Ada"])].iter())
                .map(|list| list.code)
        };
        assert_eq!(
            suggestion("Die Bienen tanzen auf der Wabe und zeigen den anderen, wo das Futter ist."),
            Some("de")
        );
        assert_eq!(suggestion("The bees dance on the comb and show the others where the food is."), None);
    }
}
