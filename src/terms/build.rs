//! From a corpus to its terms.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::acronyms::Acronyms;
use super::dictionary::Dictionary;
use super::fiction::{self, NameCount};
use super::phrases::{self, Role, Text};
use super::reading::{Reading, Token};
use super::spelling::{Key, Kind, Spelling};
use super::stress::Stress;
use super::{Emphasis, Mention, Term, TermId, TermSettings, Terms};
use crate::corpus::{Corpus, PaperId, Ragged, Record, WordSettings, tokens};
use crate::job::{Pace, Script};

/// Phrases are learnt from evenly spread papers with about this many words, and then found in all papers.
const MOST_STUDIED_WORDS: usize = 4_000_000;
/// A subject reads best in the plural and in lower case, so such forms count this many times.
const PREFERENCE: f32 = 2.0;

impl Terms {
    pub(crate) fn find_in(corpus: &Corpus, words: &WordSettings, settings: &TermSettings) -> Script<Self> {
        let (records, papers) = (corpus.records_by_id(), corpus.papers().len());
        let (words, settings) = (words.clone(), settings.clone());
        Script::new(|pace| async move {
            let records: Vec<_> = records.iter().map(Arc::as_ref).collect();
            Ok(Self::of(&records, papers, &words, &settings, &pace).await)
        })
    }

    async fn of(
        records: &[&Record],
        papers: usize,
        words: &WordSettings,
        settings: &TermSettings,
        pace: &Pace,
    ) -> Self {
        let mut reading = Reading::with_capacity(tokens::likely_count(records.iter().copied()));
        for (row, record) in records.iter().enumerate() {
            add(&mut reading, record);
            phrases::pause(&pace.part(0.0..0.3), row, records.len()).await;
        }

        reading.stories = fiction::stories(records);

        let spelling = Spelling::new(&reading, words);
        let forms = spelling.words(&reading);
        let acronyms = Acronyms::new(&reading, &forms);
        let (ids, kept, stopped, characters) = Default::default();
        let dictionary = Dictionary { spelling, acronyms, ids, kept, stopped, characters };
        let mut builder = Builder { dictionary, terms: Vec::new(), spellings: FxHashMap::default() };

        let step = reading.texts.items().len().div_ceil(MOST_STUDIED_WORDS).max(1);
        let (text, mut studied) = (|row| builder.dictionary.text(&reading, &forms, row), Vec::new());
        for rows in fiction::stretches(&reading).into_iter().step_by(step) {
            if reading.stories[rows.start] {
                let words: Vec<_> = rows.clone().flat_map(|row| text(row).words).collect();
                studied.extend(fiction::scenes(&reading, rows, &words));
            } else {
                studied.push(text(rows.start));
            }
        }
        for (key, role) in
            phrases::find(&studied, words.min_papers_among(papers), &pace.part(0.3..0.65)).await
        {
            builder.add(key, role);
        }
        drop(studied);
        let given = builder.add_given(records);
        builder.correct(settings);

        // Few texts have more terms than words.
        let mut mentions = Ragged::with_capacity(reading.texts.items().len());
        let (mut name_count, has_stories) = (NameCount::default(), reading.stories.contains(&true));
        for (row, record) in records.iter().enumerate() {
            let text = builder.dictionary.text(&reading, &forms, row);
            if has_stories || text.has_characters {
                name_count.add(&text.words);
            }
            mentions.push(match &record.left_out_terms {
                Some(terms) => builder.given_mentions(terms, &given),
                None => builder.read(&text),
            });
            phrases::pause(&pace.part(0.65..1.0), row, records.len()).await;
        }
        if has_stories {
            fiction::weigh_mentions(&mut mentions, &reading, builder.terms.len());
        }
        builder.dictionary.characters = name_count.names();
        mentions.shrink();
        let (dictionary, terms) = builder.named(&reading);
        drop(reading);
        Self::counted(dictionary, terms, mentions, records, papers)
    }

    fn counted(
        dictionary: Dictionary,
        mut terms: Vec<Term>,
        mentions: Ragged<Mention>,
        records: &[&Record],
        papers: usize,
    ) -> Self {
        let has_body = |record: &Record| !record.text.is_empty() || record.left_out.is_some();
        let mut stresses = vec![Stress::default(); terms.len()];
        for (record, mentions) in records.iter().zip(mentions.rows()) {
            for mention in mentions.iter().filter(|mention| !mention.is_incidental()) {
                stresses[mention.term.0 as usize].add(has_body(record), mention.is_stressed());
            }
        }
        let with_body = records.iter().filter(|record| has_body(record)).count();
        for (term, stress) in terms.iter_mut().zip(stresses) {
            (term.burstiness, term.papers) = (stress.burstiness(with_body, papers), stress.papers as usize);
        }
        let pairs = (0..).zip(mentions.rows()).flat_map(|(paper, mentions)| {
            mentions.iter().map(move |mention| (mention.term.0, PaperId(paper)))
        });
        Self {
            papers_by_term: Ragged::grouped(terms.len(), pairs),
            by_name: terms.iter().map(|term| (term.name.clone(), dictionary.ids[&term.key])).collect(),
            paper_count: papers,
            mentions,
            dictionary,
            terms,
        }
    }
}

/// Adds what can be read of a record. The sorted words of a text that was left out make no phrases.
pub(super) fn add(reading: &mut Reading, record: &Record) {
    match (&record.left_out_terms, &record.left_out) {
        (Some(_), _) => reading.add("", ""),
        (None, Some(words)) => reading.add(record.own_title(), &words.replace(' ', ", ")),
        (None, None) => reading.add(record.own_title(), &record.text),
    }
}

struct Builder<'a> {
    dictionary: Dictionary,
    terms: Vec<Term>,
    /// By term and a hash of its written forms: the weight of its uses, and one of them.
    spellings: FxHashMap<(Key, u64), (f32, &'a [Token])>,
}

impl<'a> Builder<'a> {
    fn add(&mut self, key: Key, role: Role) -> &mut Term {
        let id = *self.dictionary.ids.entry(key).or_insert_with(|| {
            self.terms.push(Term { key, name: String::new(), role, burstiness: 0.0, papers: 0 });
            TermId(self.terms.len() as u32 - 1)
        });
        let term = &mut self.terms[id.0 as usize];
        term.role = role;
        term
    }

    /// The terms that a shared page lists in place of its texts, with their keys.
    fn add_given<'r>(&mut self, records: &[&'r Record]) -> FxHashMap<&'r str, Key> {
        let mut keys = FxHashMap::default();
        for (name, marks) in
            records.iter().filter_map(|record| record.left_out_terms.as_deref()).flat_map(given)
        {
            keys.entry(name).or_insert_with(|| {
                let words = self.dictionary.words_of(name);
                for word in words.iter().filter(|word| word.kind == Kind::Content) {
                    if !self.dictionary.ids.contains_key(&word.key) {
                        self.add(word.key, Role::Part);
                    }
                }
                let is_general = marks.contains('g') || words.iter().all(|word| word.kind == Kind::Grammar);
                let (key, role) =
                    (Key::of_words(&words), if is_general { Role::General } else { Role::Subject });
                name.clone_into(&mut self.add(key, role).name);
                key
            });
        }
        keys
    }

    fn given_mentions(&self, terms: &str, keys: &FxHashMap<&str, Key>) -> Vec<Mention> {
        let mention = |(name, marks): (&str, &str)| {
            let (emphasis, uses) = match () {
                () if marks.contains('s') => (Emphasis::Stressed, 2),
                () if marks.contains('i') => (Emphasis::Incidental, 1),
                () => (Emphasis::Passing, 1),
            };
            Mention {
                term: self.dictionary.ids[&keys[name]],
                uses,
                emphasis,
                is_spelled_out: !marks.contains('a'),
            }
        };
        let mut mentions: Vec<_> = given(terms).map(mention).collect();
        mentions.sort_by_key(|mention| (mention.term, mention.emphasis));
        mentions.dedup_by_key(|mention| mention.term);
        mentions
    }

    fn correct(&mut self, settings: &TermSettings) {
        for name in settings.kept.iter().chain(settings.merged.iter().flat_map(|(from, into)| [from, into])) {
            let key = self.dictionary.key_of(name);
            self.dictionary.kept.insert(key);
            self.add(key, Role::Subject);
        }
        for (from, into) in &settings.merged {
            let [from_id, into_id] =
                [from, into].map(|name| self.dictionary.ids[&self.dictionary.key_of(name)]);
            self.dictionary.ids.values_mut().filter(|id| **id == from_id).for_each(|id| *id = into_id);
            if self.terms[into_id.0 as usize].name.is_empty() {
                into.clone_into(&mut self.terms[into_id.0 as usize].name);
            }
        }
        for name in &settings.stopped {
            let key = self.dictionary.key_of(name);
            self.add(key, Role::General);
            self.dictionary.stopped.insert(self.dictionary.ids[&key]);
        }
    }

    fn read(&mut self, text: &Text<'a>) -> Vec<Mention> {
        self.dictionary.mentions(text, |key, run| {
            let tokens = &text.tokens[run.clone()];
            let forms = tokens
                .iter()
                .fold(1u64, |hash, token| hash.wrapping_mul(0x0100_0000_01b3) ^ token.form() as u64);
            // A term is shown as running text has it, and spelled out if any text does that.
            let weight = match () {
                () if text.words[run].iter().any(|word| word.is_expanded) => 1e-7,
                () if tokens[0].is(Token::IN_TITLE) => 1e-3,
                () if tokens[0].is(Token::CAPITALS_FORCED) => 0.03,
                () => 1.0,
            };
            self.spellings.entry((key, forms)).or_insert((0.0, tokens)).0 += weight;
        })
    }

    /// Gives each term its commonest spelling.
    fn named(self, reading: &Reading) -> (Dictionary, Vec<Term>) {
        let Self { dictionary, mut terms, spellings } = self;
        let mut commonest: FxHashMap<Key, (f32, u64, &[Token])> = FxHashMap::default();
        for ((key, forms), (weight, tokens)) in spellings {
            let last = &reading.forms[tokens[tokens.len() - 1].form()];
            let is_plural = dictionary.spelling.singular(&last.normal) != last.normal;
            let is_lower_case = last.written == last.normal;
            let weight = weight * libm::powf(PREFERENCE, f32::from(is_plural) + f32::from(is_lower_case));
            let best = commonest.entry(key).or_insert((weight, forms, tokens));
            if (weight, forms) > (best.0, best.1) {
                *best = (weight, forms, tokens);
            }
        }
        for term in terms.iter_mut().filter(|term| term.name.is_empty()) {
            term.name =
                commonest.get(&term.key).map(|(.., tokens)| reading.written(tokens)).unwrap_or_default();
        }
        (dictionary, terms)
    }
}

/// The names and marks that [`Terms::left_out`] wrote.
pub(super) fn given(lines: &str) -> impl Iterator<Item = (&str, &str)> {
    lines.lines().map(|line| line.split_once('\t').unwrap_or((line, "")))
}
