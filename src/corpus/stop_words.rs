//! Words that say nothing about a subject.

use rustc_hash::FxHashSet;

use super::{WordSettings, tokens};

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

/// Decides which words a vocabulary leaves out, whatever their counts.
#[derive(Clone)]
pub(crate) struct StopWords {
    listed: FxHashSet<String>,
    drop_short: bool,
}

impl StopWords {
    pub(crate) fn new(settings: &WordSettings) -> Self {
        let english = settings.stop_lists.iter().any(|language| language == "en").then_some(ENGLISH);
        let lists = english.into_iter().chain(settings.stop_words.iter().map(String::as_str));
        Self { listed: lists.flat_map(tokens::words).collect(), drop_short: settings.drop_short }
    }

    pub(crate) fn contains(&self, word: &str) -> bool {
        let is_short = || word.chars().nth(1).is_none() || !word.chars().any(char::is_alphabetic);
        self.listed.contains(word) || (self.drop_short && is_short())
    }
}
